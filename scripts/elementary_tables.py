"""Writes elementary/src/tables.rs, from series summed in whole numbers."""

import subprocess
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import factorial, floor
from pathlib import Path

OUTPUT = Path(__file__).parent.parent / "elementary/src/tables.rs"
# Enough to reduce the largest double by whole turns.
PLACES = 1400
ONE = 1 << PLACES


def main() -> None:
    pi, ln2 = 4 * arctangent(Fraction(1)), logarithm(Fraction(2))
    inverses = [round(Fraction(1024 * 64, 64 + step)) for step in range(64)]
    powers = [power_entry(exponential(ln2 * step / 128)) for step in range(128)]
    turns = floor(2 ** (37 * 32) / (2 * pi))
    step_head = Fraction(floor(ln2 / 128 * 2**44), 2**44)
    parts = [
        "//! Written by scripts/elementary_tables.py. Qn says that a number has n binary places.\n",
        "use crate::extended::Extended;\nuse crate::fixed::Table;\n",
        constant("ln 2, in Q116.", "LN_2", "i128", round(ln2 * 2**116)),
        constant("1 / ln 2, in Q62.", "LOG2_E", "i64", round(2**62 / ln2)),
        constant("The first 37 bits of ln 2 / 128, in Q71.", "STEP_HEAD", "u64", round(step_head * 2**71)),
        constant("The rest of it, in Q90.", "STEP_TAIL", "i64", round((ln2 / 128 - step_head) * 2**90)),
        constant("pi, in Q120.", "PI", "i128", round(pi * 2**120)),
        constant("pi / 4 - 1, in Q64.", "QUARTER_PI_LESS_ONE", "i64", round((pi / 4 - 1) * 2**64)),
        f"pub const TURN: Extended = Extended {{ significand: {round(pi * 2**62):#x}, exponent: 2 }};",
        f"pub const LOG2_E_EXTENDED: Extended = Extended {{ significand: {round(2**63 / ln2):#x}, exponent: 0 }};",
        array("64 / (64 + i), in Q10.", "INVERSES", "u16", inverses),
        table("-ln of each of `INVERSES`.", "LOGARITHMS", [logarithm(Fraction(1024, each)) for each in inverses]),
        table("sin(i pi / 128).", "SINES", [sine(pi * step / 128) for step in range(65)]),
        table("atan(i / 64).", "ARCTANGENTS", [arctangent(Fraction(step, 64)) for step in range(65)]),
        array(
            "The fraction of the double nearest 2**(i / 128), then the low 12 bits of its relative error in Q71.",
            "POWERS",
            "u64",
            [fraction << 12 | error & 0xFFF for fraction, error in powers],
        ),
        array("The high bits of each error.", "POWER_ERRORS", "i8", [error >> 12 for _, error in powers]),
        array(
            "The places of 1 / (2 pi), after three words of zeros.",
            "TURNS_PER_RADIAN",
            "u32",
            [turns >> 32 * word & 0xFFFF_FFFF for word in reversed(range(40))],
        ),
        series("(ln(1 + x) - x) / (2 x**2)", "LOGARITHM", [Fraction(-((-1) ** n), 2 * n) for n in range(2, 11)]),
        series("(sin x - x) / x**3, by x**2", "SINE", [Fraction((-1) ** n, factorial(2 * n + 1)) for n in range(1, 5)]),
        series("(cos x - 1) / x**2, by x**2", "COSINE", [Fraction((-1) ** n, factorial(2 * n)) for n in range(1, 5)]),
        series("(atan x - x) / x**3, by x**2", "ARCTANGENT", [Fraction((-1) ** n, 2 * n + 1) for n in range(1, 5)]),
    ]
    OUTPUT.write_text("\n".join(parts) + "\n")
    subprocess.run(["rustfmt", "--edition", "2024", OUTPUT], check=True)


def summed(first: Fraction, ratio: Callable[[int], Fraction]) -> Fraction:
    """The series in which term n, from 1, is `ratio(n)` times the one before."""
    total, term, index = 0, round(first * ONE), 0
    while term:
        index += 1
        total, term = total + term, int(term * ratio(index))
    return Fraction(total, ONE)


def exponential(x: Fraction) -> Fraction:
    return summed(Fraction(1), lambda n: x / n)


def sine(x: Fraction) -> Fraction:
    return summed(x, lambda n: -x * x / (2 * n * (2 * n + 1)))


def logarithm(x: Fraction) -> Fraction:
    z = (x - 1) / (x + 1)
    return summed(2 * z, lambda n: z * z * (2 * n - 1) / (2 * n + 1))


def arctangent(x: Fraction) -> Fraction:
    """Euler's series, which converges at 1 too."""
    return summed(x / (1 + x * x), lambda n: x * x / (1 + x * x) * 2 * n / (2 * n + 1))


def power_entry(power: Fraction) -> tuple[int, int]:
    significand = round(power * 2**52)
    return significand - 2**52, round((power * 2**52 / significand - 1) * 2**71)


def constant(meaning: str, name: str, kind: str, number: int) -> str:
    return f"/// {meaning}\npub const {name}: {kind} = {number:#x};"


def listed(numbers: Iterable[int]) -> str:
    return "[" + ", ".join(f"{number:#x}" for number in numbers) + "]"


def array(meaning: str, name: str, kind: str, numbers: list[int]) -> str:
    return f"/// {meaning}\n#[rustfmt::skip]\npub static {name}: [{kind}; {len(numbers)}] = {wrapped(numbers)};"


def wrapped(numbers: list[int]) -> str:
    across = 115 // (max(len(f"{number:#x}") for number in numbers) + 2)
    rows = (listed(numbers[start : start + across])[1:-1] for start in range(0, len(numbers), across))
    return "[\n" + "".join(f"    {row},\n" for row in rows) + "]"


def table(meaning: str, name: str, numbers: list[Fraction]) -> str:
    heads, tails = zip(*(divmod(round(number * 2**78), 2**16) for number in numbers), strict=True)
    fields = f"heads: {wrapped(list(heads))}, tails: {wrapped(list(tails))}"
    return f"/// {meaning}\n#[rustfmt::skip]\npub static {name}: Table<{len(numbers)}> = Table {{ {fields} }};"


def series(meaning: str, name: str, coefficients: list[Fraction]) -> str:
    numbers = [round(coefficient * 2**64) for coefficient in reversed(coefficients)]
    return array(f"The series of {meaning}, in Q64, highest power first.", f"{name}_SERIES", "i64", numbers)


if __name__ == "__main__":
    main()

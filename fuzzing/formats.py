"""Formats values by random specifications and templates, and compares the texts and errors with CPython's."""

import sys
from collections.abc import Callable
from random import Random

from fuzzing.cases import damaged, maybe, run_images

# Cases in each image. xc reads a literal format while compiling, and any other on the device, by different code.
LITERAL_CASES = 50
RUN_TIME_CASES = 950

PRELUDE = """
inf, nan = float("inf"), float("nan")

def show(function, *arguments):
    try:
        print(ascii(function(*arguments)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
"""


def program(random: Random) -> str:
    """Each result follows its case, so that a difference explains itself."""
    kinds: list[tuple[str, Callable[[Random], str]]] = [
        ("format({value}, {form})", specification),
        ("{form} % ({value},)", percent_template),
        ("{form}.format({value}, 7, key='é')", brace_template),
    ]
    lines = [PRELUDE]
    for _ in range(LITERAL_CASES):
        call, make_form = random.choice(kinds)
        form, subject = pair(random, make_form)
        case = call.format(value=f"({subject})", form=form)
        lines.append(f"print({ascii(case)!r}, end=' ')\nshow(lambda: {case})")
    for index, (call, make_form) in enumerate(kinds):
        cases = ("({}, {})".format(*pair(random, make_form)) for _ in range(index, RUN_TIME_CASES, len(kinds)))
        lines.append(f"for form, value in [{', '.join(cases)}]:")
        lines.append("    print(ascii(form), ascii(value), end=' ')")
        lines.append(f"    show(lambda form, value: {call.format(value='value', form='form')}, form, value)")
    return "\n".join(lines) + "\n"


def pair(random: Random, make_form: Callable[[Random], str]) -> tuple[str, str]:
    form, subject = make_form(random), value(random)
    # `%d` makes an int of a float, and an int holds 64 bits.
    if make_form is percent_template and set(form) & set("diu") and "e+" in subject.replace("e308", "e+"):
        return pair(random, make_form)
    return repr(form), subject


def value(random: Random) -> str:
    # No number falls among the surrogates, which `c` would turn into a character that a str cannot hold.
    whole = random.choice([random.randrange(300), random.getrandbits(15), random.getrandbits(63) | 1 << 16])
    real = random.choice([random.random() * 10.0 ** random.randint(-12, 22), random.getrandbits(12) / 16])
    sign = random.choice(["", "-"])
    edge = random.choice(["0.0", "inf", "nan", "5e-324", "1.7976931348623157e308", "9.9999995", "1e16", "0.0001"])
    other = random.choice(["True", "None", "''", "'a'", "'aé€😀'", f"complex({sign}{edge}, {real})", f"{real}j"])
    return random.choice([f"{sign}{whole}", f"{sign}{whole}", f"{sign}{real}", f"{sign}{real}", sign + edge, other])


def specification(random: Random) -> str:
    fill = maybe(random, 0.5, "*0 é😀<x") + random.choice("<>^=") if random.random() < 0.35 else ""
    flags = maybe(random, 0.3, "+- ") + maybe(random, 0.07, "z") + maybe(random, 0.2, "#") + maybe(random, 0.25, "0")
    size = digits(random, 0.6) + maybe(random, 0.25, ",_") + ("." + digits(random, 1) if random.random() < 0.4 else "")
    return damaged(random, fill + flags + size + maybe(random, 0.8, "bcdddeEfffFggGnosxX%"), "<=+#0,_.dé ")


def percent_template(random: Random) -> str:
    flags = "".join(random.choices("-+ #0", k=random.randrange(3)))
    size = digits(random, 0.6) + ("." + digits(random, 0.9) if random.random() < 0.4 else "")
    field = "%" + flags + size + maybe(random, 0.05, "hlL") + random.choice("acddiueEffFgGorssxX")
    return damaged(random, maybe(random, 0.3, ["é", "%%"]) + field + maybe(random, 0.3, ["|", "%%"]), "%().é")


def brace_template(random: Random) -> str:
    name = maybe(random, 0.5, ["0", "1", "2", "key", "other"])
    spec = (
        ":" + random.choice([specification(random), ">{1}" if name else ">{}", ".{1}"]) if random.random() < 0.7 else ""
    )
    field = "{" + name + maybe(random, 0.2, ["!r", "!s", "!a"]) + spec + "}"
    # A damaged field could reach for an attribute, whose name must be known at compile time, or a vast width.
    damage = str if "." in field or "{" in spec else lambda text: damaged(random, text, "{}!:é")
    return damage(maybe(random, 0.3, ["é", "{{", "}}"]) + field + maybe(random, 0.3, ["{}", "{0}", "}}"]))


def digits(random: Random, chance: float) -> str:
    return maybe(random, chance, [str(number) for number in range(26)])


if __name__ == "__main__":
    sys.exit(run_images("formats", __doc__, program, LITERAL_CASES + RUN_TIME_CASES))

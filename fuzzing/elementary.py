"""Counts how often `**` and the functions of `math` differ from CPython's in the last bits, and prints a table."""

import argparse
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path

from fuzzing.cases import ROOT, in_cpython
from fuzzing.compare import INTERPRETER, run_xc

# Each expression, with the least and greatest power of ten of `x`, and whether `x` may be negative.
# `y` is between -10 and 10, and `k` is a whole number between -100 and 100.
CASES = [
    ("x**y", -2, 3, False),
    ("x**k", -1, 1, True),
    ("x**2", -3, 6, True),
    ("x**3", -3, 6, True),
    ("x**0.5", -3, 6, False),
    ("x**-1", -3, 6, True),
    *[(f"{name}(x)", -1, 2, True) for name in ("exp", "exp2", "expm1")],
    *[(f"{name}(x)", -3, 6, False) for name in ("log", "log2", "log10", "log1p")],
    *[(f"{name}(x)", -1, 4, True) for name in ("sin", "cos", "tan", "atan")],
    *[(f"{name}(x)", -1, 0, True) for name in ("asin", "acos", "atanh")],
    *[(f"{name}(x, y)", -1, 2, True) for name in ("atan2", "hypot")],
    *[(f"{name}(x)", -1, 1, True) for name in ("sinh", "cosh", "tanh", "asinh", "erf", "erfc")],
    ("acosh(1 + x)", -1, 3, False),
    *[(f"{name}(x)", -1, 2, False) for name in ("cbrt", "gamma", "lgamma")],
]

# The arguments come from multiplication and division alone, which are the same everywhere.
PRELUDE = """
from array import array
from math import *
from random import Random

random = Random({seed})

def number(power, signed, short):
    fraction = random.randrange(1, 10000) / 10000 if short else random.random()
    size = fraction * 10**power if power >= 0 else fraction / 10**-power
    return -size if signed and random.getrandbits(1) else size

def show(function, least, greatest, signed):
    for short in True, False:
        results = array("d")
        for _ in range({count}):
            x = number(random.randint(least, greatest), signed, short)
            results.append(function(x, number(1, True, short), random.randint(-100, 100) if abs(x) > 0.001 else 1))
        print(results.tobytes().hex())
"""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.elementary", description=__doc__)
    parser.add_argument("count", type=int, help="how many arguments of each kind, for each function")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--target", default="riscv32", help="a processor, or `interpreter`")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    text = PRELUDE.format(seed=options.seed, count=options.count)
    text += "".join(f"show(lambda x, y, k: {expression}, *{tuple(rest)})\n" for expression, *rest in CASES)
    lines = zip(in_cpython(text).split(), in_xc(options.xc, options.target, text).split(), strict=True)
    print("| | Four digits | Random | Largest gap, in last places |\n|---|--:|--:|--:|")
    for expression, *_ in CASES:
        short, random = gaps(*next(lines)), gaps(*next(lines))
        print(f"| `{expression}` | {len(short):,} | {len(random):,} | {max(short + random, default=0):,} |")
    return 0


def in_xc(xc: Path, target: str, text: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "generated.py")
        source.write_text(text)
        result = run_xc([xc, *(INTERPRETER if target == "interpreter" else ["run", "--target", target]), source])
    if result.returncode:
        sys.stderr.buffer.write(result.stderr)
        raise subprocess.CalledProcessError(result.returncode, result.args)
    return result.stdout.decode()


def gaps(expected: str, found: str) -> list[int]:
    """For each result that differs, how many doubles away it is."""
    pairs = zip(array("q", bytes.fromhex(expected)), array("q", bytes.fromhex(found)), strict=True)
    return [abs(wanted - given) for wanted, given in pairs if wanted != given]


if __name__ == "__main__":
    sys.exit(main())

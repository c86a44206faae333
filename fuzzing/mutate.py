"""Damages the test programs at random and gives them to xc, which must accept or refuse each one in good order."""

import argparse
import io
import keyword
import sys
import tempfile
import tokenize
from pathlib import Path
from random import Random

from fuzzing.compare import run_xc

ROOT = Path(__file__).resolve().parent.parent
WORDS = [*keyword.kwlist, "self", "super()", "print", "int", "list", "type", "object", "property", "__init__", "match"]
VALUES = ["None", "()", "[]", "{}", "''", "0", "-1", "2**64", "0.5", "1j", "b''", "...", "(yield)", "(lambda: 0)"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.mutate", description=__doc__)
    parser.add_argument("count", type=int, help="how many programs to try")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--seed", type=int, default=0, help="the first program's seed")
    parser.add_argument("--keep", type=Path, default=ROOT / "target/mutants", help="where programs that fail go")
    options = parser.parse_args()
    originals = sorted(path.with_suffix(".py") for path in ROOT.glob("hil-tests/*/*.out"))
    originals = [
        path for path in originals if path.parent.name not in ("builtins", "limits", "micropython", "modules", "numpy")
    ]
    outcomes = {"accepted": 0, "refused": 0, "failed": 0}
    for seed in range(options.seed, options.seed + options.count):
        random = Random(seed)
        text = mutated(random.choice(originals).read_text(encoding="utf-8"), random)
        outcome, details = try_program(options.xc, text)
        outcomes[outcome] += 1
        if outcome == "failed":
            options.keep.mkdir(parents=True, exist_ok=True)
            (path := options.keep / f"mutant_{seed}.py").write_text(text, encoding="utf-8")
            print(f"{path}: {details}", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.items()))
    return int(outcomes["failed"] > 0)


def mutated(text: str, random: Random) -> str:
    """Most changes keep the syntax, so that they reach the solver."""
    tokens = [token for token in tokenize.generate_tokens(io.StringIO(text).readline) if token.string.strip()]
    tokens = [token for token in tokens if token.start[0] == token.end[0]]
    names = [token for token in tokens if token.type == tokenize.NAME and not keyword.iskeyword(token.string)]
    literals = [token for token in tokens if token.type in (tokenize.NUMBER, tokenize.STRING)]
    lines = text.splitlines(keepends=True)
    for _ in range(random.randint(1, 3)):
        victims, words = random.choices(
            [
                (names, [name.string for name in names]),
                (literals, VALUES),
                (names, VALUES),
                (tokens, WORDS + [""] * 20),
            ],
            weights=[5, 5, 1, 1],
        )[0]
        victim = random.choice(victims)
        (row, start), (_, end) = victim.start, victim.end
        line = lines[row - 1]
        if random.random() < 0.8:
            lines[row - 1] = line[:start] + random.choice(words) + line[end:]
        else:
            lines[row - 1] = line[: len(line) - len(line.lstrip())] + random.choice(lines).lstrip(" ")
    return "".join(lines)


def try_program(xc: Path, text: str) -> tuple[str, str]:
    """What `xc check` accepts must also give IL that passes the checker."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "mutant.py")
        source.write_text(text, encoding="utf-8")
        for command in (["check"], ["build", "-O0", "--emit", "ssa"]):
            result = run_xc([xc, *command, source])
            stderr = result.stderr.decode(errors="replace")
            if result.returncode == 2 and "mutant.py:" in stderr and "internal error" not in stderr:
                return "refused", ""
            if result.returncode:
                errors = [line for line in stderr.splitlines() if line.startswith("error")]
                return "failed", f"status {result.returncode}: {errors[-1] if errors else stderr[-200:]}"
    return "accepted", ""


if __name__ == "__main__":
    sys.exit(main())

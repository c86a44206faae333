"""Host scripts with shared objects, numpy's types, exceptions and RPCs that change things.

Each must print what it does in CPython with decorators that do nothing.
"""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from fuzzing.cases import ROOT
from fuzzing.statements import Lines, indented

DO_NOTHING = """
kernel = portable = lambda function: function
rpc = lambda function=None, flags=(): function or kernel
class Device:
    def __init__(self, *arguments, **options): pass
    def __enter__(self): pass
    def __exit__(self, *exception): pass
"""
DEVICES = [("riscv32", "0"), ("cortex-m4f", "0"), ("riscv32", "2")]
DTYPES = ["float64", "int64", "int32", "uint8", "float32", "int16"]
HEAD = """\
import collections, dataclasses, enum, random, warnings
{numpy}
import xc
warnings.simplefilter("ignore")
class Fault(Exception):
    def __init__(self, code):
        super().__init__(code)
        self.code = code
class Mode(enum.Enum):
    IDLE = 0
    BUSY = 1
@dataclasses.dataclass
class Reading:
    shot: int
    level: float
total, history, SCALE = 0, [1], 3
class Base:
    calls = 0
    def __init__(self, name):
        self.name, self.count, self.level, self.is_on, self.mode = name, len(name), 0.5, False, Mode.IDLE
        self.ints, self.floats, self.table, self.seen = [1, 2, 3], [0.25, 1.5], {{"a": 1}}, {{1}}
        self.rows, self.queue, self.raw = [[1], [2, 3]], collections.deque([1], 3), bytearray(b"abc")
        self.pair, self.reading, self.made, self.peer, self.peers = (1, 2.5), Reading(1, 0.5), [0], self, [self]
"""
TAIL = """\
def show():
    for node in nodes:
        print({{name: brief(item) for name, item in vars(node).items()}})
        print([[getattr(node, name) is getattr(it, name) for it in nodes] for name in {shared}])
    print(total, history, Base.calls, random.random())
def brief(item):
    if isinstance(item, Base):
        return item.name
    return [*map(brief, item)] if type(item) is list else sorted(item) if type(item) is set else item
random.seed(1)
"""
# `<name>` stands for one of the choices of that name.
CHOICES = {
    "node": ["self", "self", "self.peer", "other", "other.peer", "self.peers[-1]", "nodes[<digit> % len(nodes)]"],
    "digit": list("0123456789"),
    "int": [
        *("<digit>", "n", "<node>.count", "len(<ints>)", "<ints>[-1]", "sum(<ints>) % 97", "total", "SCALE"),
        *("(<int> + <int>)", "(<int> * <digit> % 101)", "<node>.table.get(<key>, 0)", "<node>.pair[0]", "Base.calls"),
        *("<node>.reading.shot", "<node>.queue[0]", "<node>.raw[1]", "random.randrange(9)", "<node>.made[0]"),
        *("len(<node>.seen)", "<node>.mode.value"),
    ],
    "float": [
        "<digit>.5",
        "<node>.level",
        "<node>.floats[-1]",
        "<int> / 4",
        "(<float> - <float>)",
        "<node>.reading.level",
    ],
    "test": [
        *("<int> % 2 == 0", "<float> < <float>", "<node>.is_on", "<node> is <node>", "<ints> is <ints>"),
        *("<key> in <node>.table", "<node>.mode is Mode.BUSY", "isinstance(<node>, Node0)"),
    ],
    "ints": ["<node>.ints", "<node>.ints", "<node>.rows[0]", "<node>.rows[-1]", "history"],
    "key": ['"a"', '"b"', "<node>.name"],
    "statement": [
        *("<node>.count = <int> % 1000", "<node>.count += 1", "<node>.level = <float>", "<node>.is_on = <test>"),
        *("<ints>.append(<int> % 1000)", "<ints>[0] = <int> % 1000", "<ints>.reverse()", "<ints>.sort()"),
        *("del <ints>[2:]", "<ints>.insert(1, <digit>)", "<node>.floats.append(<float>)", "<node>.floats[0] = <float>"),
        *("<node>.table[<key>] = <int> % 1000", "<node>.table.pop(<key>, 0)", "<node>.seen.add(<int> % 5)"),
        *("<node>.seen.discard(<digit>)", "<node>.queue.append(<int> % 50)", "<node>.raw[<digit> % 3] = <int> % 256"),
        *("<node>.raw.append(<digit>)", "<node>.pair = (<int> % 9, <float>)", "<node>.reading.shot += 1"),
        *("<node>.reading = <node>.reading", "<node>.peer = <node>", "<node>.peers.append(<node>)"),
        *("<node>.ints = <node>.ints", "<node>.rows.reverse()", "<node>.mode = Mode.BUSY", "<node>.name += 'é'"),
        *("total = <int> % 1000", "Base.calls += 1", "<node>.made = [<int> % 9, <digit>]"),
        *("print(<int>, <float>, <test>)", "print(<ints>, <node>.table, <node>.reading, <node>.made)"),
    ],
    "leaving": ["raise Fault(<int>)", "raise ValueError(<key>)", "<node>.table['none']"],
}
WITH_NUMPY = {
    "array": ["<node>.samples", "<node>.samples", "<node>.column", "<node>.grid[1]"],
    "float": ["float(<array>[1])"],
    "statement": [
        *("<array>[<digit> % 2] = <int> % 100", "<array>[:] += 1", "<node>.grid[:, 0] = <digit>"),
        *("<node>.peak = <array>.max()", "<node>.samples = <node>.samples"),
        *("print([<node>.peak, <array>[0]], <node>.grid.tolist())", "<node>.is_on = <array>[0] > 3"),
    ],
}
RESULTS = {"int": "<int>", "float": "<float>", "bool": "<test>", "str": "<key>", "tuple[int, float]": "<node>.pair"}
NUMPY_RESULTS = {"float": "<array>.mean()", "bool": "<array>.max() > 5", "np.ndarray": "<array> * np.float64(2)"}
COMPOUND = [
    ["if <test>:", "else:"],
    ["for turn in range(2):"],
    ["try:", "except Fault as error:\n    print('caught', error.code)"],
    ["try:", "except (ValueError, KeyError) as error:\n    print(repr(error))"],
    ["try:", "finally:"],
]


class Writer:
    def __init__(self, seed: int) -> None:
        self._random = random = Random(seed)
        self._device = DEVICES[seed % len(DEVICES)]
        self._dtype = random.choice(DTYPES) if random.random() < 0.4 else None
        extra = WITH_NUMPY if self._dtype else {}
        self._choices = {name: CHOICES.get(name, []) + 3 * extra.get(name, []) for name in {*CHOICES, *extra}}
        # A function calls only later ones. One that runs on the host calls no kernel, which would need another device.
        count = 200 if seed % 50 == 49 else random.randint(4, 9)
        self._marks = ["kernel", *random.choices(["kernel", "portable", "", "", "rpc"], k=count - 1)]
        self._depth = 2 if count < 100 else 0

    def script(self) -> str:
        random = self._random
        lines = HEAD.format(numpy="import numpy as np" if self._dtype else "").splitlines()
        if self._dtype:
            lines.append(f"        self.grid = np.arange(6, dtype=np.{self._dtype}).reshape(2, 3)")
            lines.append(
                "        self.samples, self.column, self.peak = self.grid[0].copy(), self.grid[:, 1], self.grid.max()"
            )
        for number in range(len(self._marks)):
            lines += indented(self._function(number))
        classes = [f"Node{number}" for number in range(random.randint(1, 3))]
        lines += [f"class {name}({random.choice(['Base', *classes[:at]])}): pass" for at, name in enumerate(classes)]
        names = "abcd"[: random.randint(2, 4)]
        lines.append(f"nodes = [{', '.join(f'{random.choice(classes)}({name!r})' for name in names)}]")
        shared = ["ints", "floats", "table", "seen", "rows", "reading", "made", *["samples"] * bool(self._dtype)]
        for _ in range(random.randint(0, 6)):
            name, (first, second) = random.choice(shared), random.sample(range(len(names)), 2)
            lines += [f"nodes[{first}].{name} = nodes[{second}].{name}", f"nodes[{first}].peer = nodes[{second}]"]
        lines += TAIL.format(shared=shared).splitlines()
        lines += ["with xc.Device({!r}, optimisation={!r}):".format(*self._device), "    for n in range(3):"]
        call = ["try:", "    print([nodes[0].step0(nodes[1], n)])", "except Exception as error:"]
        call += ["    if type(error).__module__ == 'xc': raise", "    print(repr(error))", "show()"]
        return "\n".join(lines + indented(indented(call))) + "\n"

    def _function(self, number: int) -> Lines:
        mark = self._marks[number]
        results = RESULTS | (NUMPY_RESULTS if self._dtype and self._random.random() < 0.7 else {})
        annotation, result = self._random.choice(list(results.items()))
        body = ["global total", *self._block(number, self._depth), *self._calls(number), f"return {self._fill(result)}"]
        return [
            *([f"@xc.{mark}"] if mark else []),
            f"def step{number}(self, other, n) -> {annotation}:",
            *indented(body),
        ]

    def _calls(self, number: int) -> Lines:
        """Those of a binary tree, so that each function is reached."""
        may_be_on_host = self._marks[number] != "kernel"
        callees = [it for it in (2 * number + 1, 2 * number + 2) if it < len(self._marks)]
        for callee in [it for it in callees if may_be_on_host and self._marks[it] == "kernel"]:
            self._marks[callee] = "portable"
        lines = []
        for callee in callees:
            call = self._fill(f"print([<node>.step{callee}(<node>, <digit>)])")
            guarded = ["try:", f"    {call}", "except Exception as error:", "    print(repr(error))"]
            lines += self._random.choice(
                [[call], guarded, ["for turn in range(2):", *indented(guarded)]][: 2 + bool(self._depth)]
            )
            lines += self._block(number, 0)
        return lines

    def _block(self, number: int, depth: int) -> Lines:
        random, lines = self._random, []
        for _ in range(random.randint(1, 2 + depth)):
            if depth and random.random() < 0.25:
                for header in random.choice(COMPOUND):
                    lines += [*self._fill(header).splitlines(), *indented(self._block(number, depth - 1))]
            elif number and random.random() < 0.08:
                lines += [self._fill("if <test>:"), self._fill("    <leaving>")]
            else:
                lines.append(self._fill("<statement>"))
        return lines

    def _fill(self, text: str) -> str:
        def choose(hole: re.Match[str]) -> str:
            return self._fill(self._random.choice(self._choices[hole[1]]))

        return re.sub(r"<(\w+)>", choose, text)


def difference(text: str, xc: Path) -> str | None:
    with tempfile.TemporaryDirectory() as name:
        script, stand_in = Path(name, "script.py"), Path(name, "nothing")
        script.write_text(text, encoding="utf-8")
        stand_in.mkdir()
        (stand_in / "xc.py").write_text(DO_NOTHING)
        settings = os.environ | {"XC_BINARY": str(xc), "XC_CHECK_IL": "1", "XC_CACHE_DIR": name}
        expected, found = (
            subprocess.run(
                [sys.executable, script], env=settings | {"PYTHONPATH": str(path)}, capture_output=True, text=True
            )
            for path in (stand_in, ROOT / "host/python")
        )
    expected.check_returncode()
    if found.returncode:
        return found.stderr[-1500:]
    pairs = itertools.zip_longest(expected.stdout.splitlines(), found.stdout.splitlines())
    return next((f"expected {wanted!r}\n     got {got!r}" for wanted, got in pairs if wanted != got), None)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.host_scripts", description=__doc__)
    parser.add_argument("scripts", type=int, help="how many to run")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--seed", type=int, default=0, help="the first script's seed")
    parser.add_argument("--show", action="store_true", help="print the scripts instead")
    options = parser.parse_args()
    failures = 0
    for seed in range(options.seed, options.seed + options.scripts):
        text = Writer(seed).script()
        if options.show:
            print(text)
        elif details := difference(text, options.xc):
            failures += 1
            print(f"seed {seed}: {details}", flush=True)
    print(f"{options.scripts - failures} of {options.scripts} scripts agree" * (not options.show))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())

"""Writes one script from a seed."""

import re
from random import Random

from fuzzing.host_scripts.features import FEATURES
from fuzzing.statements import Lines, indented

DEVICES = [("riscv32", "0"), ("cortex-m4f", "0")] * 2 + [("riscv32", "2"), ("riscv32", "0"), ("cortex-m4f", "2")]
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
{features}class Base:
    calls = 0
    def __init__(self, name):
        self.name, self.count, self.level, self.is_on, self.mode = name, len(name), 0.5, False, Mode.IDLE
        self.ints, self.floats, self.table, self.seen = [1, 2, 3], [0.25, 1.5], {{"a": 1}}, {{1}}
        self.rows, self.queue, self.raw = [[1], [2, 3]], collections.deque([1], 3), bytearray(b"abc")
        self.pair, self.reading, self.made, self.peer, self.peers = (1, 2.5), Reading(1, 0.5), [0], self, [self]
"""
TAIL = """\
def show():
{shown}    for node in nodes:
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
        self._features = [it for it in FEATURES if random.random() < it.share and (self._dtype or not it.needs_numpy)]
        for name, choices in [pair for feature in self._features for pair in feature.choices.items()]:
            self._choices[name] = self._choices.get(name, []) + 3 * choices
        self.refusal = "|".join(it.refusal for it in self._features if it.refusal) or None
        # A function calls only later ones. One that runs on the host calls no kernel, which would need another device.
        count = 200 if seed % 50 == 49 else random.randint(4, 9)
        self._marks = ["kernel", *random.choices(["kernel", "portable", "", "", "rpc"], k=count - 1)]
        self._depth = 2 if count < 100 else 0

    def script(self) -> str:
        random = self._random
        heads = "".join(feature.head for feature in self._features)
        lines = HEAD.format(numpy="import numpy as np" if self._dtype else "", features=heads).splitlines()
        lines += [f"        {feature.fields}" for feature in self._features if feature.fields]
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
        shown = "".join(f"    {feature.shown}\n" for feature in self._features if feature.shown)
        lines += TAIL.format(shared=shared, shown=shown).splitlines()
        lines += ["with xc.Device({!r}, optimisation={!r}):".format(*self._device), "    for n in range(3):"]
        call = ["try:", "    print([nodes[0].step0(nodes[1], n)])", "except Exception as error:"]
        call += ["    if type(error).__module__ == 'xc': raise", "    print(repr(error))", "show()"]
        return "\n".join(lines + indented(indented(call))) + "\n"

    def _function(self, number: int) -> Lines:
        mark = self._marks[number]
        results = RESULTS | (NUMPY_RESULTS if self._dtype and self._random.random() < 0.7 else {})
        results |= {name: text for feature in self._features for name, text in feature.results.items()}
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
            elif self._marks[number] == "kernel" and "kernel_statement" in self._choices and random.random() < 0.4:
                lines += self._fill("<kernel_statement>").splitlines()
            else:
                lines += self._fill("<statement>").splitlines()
        return lines

    def _fill(self, text: str) -> str:
        def choose(hole: re.Match[str]) -> str:
            return self._fill(self._random.choice(self._choices[hole[1]]))

        return re.sub(r"<(\w+)>", choose, text)

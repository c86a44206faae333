"""What only some scripts have: one way each for the two sides to fall out of step."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Feature:
    share: float
    # Lines before the classes, in `Base.__init__`, and in `show`.
    head: str = ""
    fields: str = ""
    shown: str = ""
    # A `kernel_statement` stands only in a function that always runs on the device.
    choices: dict[str, list[str]] = field(default_factory=dict)
    results: dict[str, str] = field(default_factory=dict)
    needs_numpy: bool = False
    # The error that such a script may draw in place of agreeing, as a pattern.
    refusal: str | None = None


FEATURES = [
    # An RPC keeps what the kernel made.
    Feature(
        0.25,
        head="""\
archive = []
def keep(item):
    archive.append(item)
def look(forgets):
    print(archive, [item is archive[0] for item in archive])
    del archive[:forgets]
""",
        shown="look(0)",
        choices={
            "kernel_statement": [
                *("keep(<node>.made)", "<node>.made.append(<digit>)", "<node>.made[0] += 1", "look(<digit> % 3)"),
                "row = [<digit>]\nkeep(row)\nlook(0)\nlook(0)\nrow.append(<int> % 9)",
                "note = Reading(1, <float>)\nkeep({'notes': (note, note)})\nlook(0)\nnote.shot += 1\nlook(0)",
            ]
        },
    ),
    # An RPC keeps an exception that the kernel made.
    Feature(
        0.1,
        head="""\
faults = []
def report(fault):
    faults.append(fault)
def review(forgets):
    print([(fault.code, fault.args, fault is faults[0]) for fault in faults])
    del faults[:forgets]
""",
        shown="review(0)",
        choices={
            "kernel_statement": [
                "fault = Fault(<digit>)\nreport(fault)\nreview(<digit> % 2)\nfault.code += <int>\nreport(fault)\nreview(0)",
                "try:\n    raise Fault(n)\nexcept Fault as caught:\n    report(caught)\n    caught.code = 7\n    if <test>: raise",
            ]
        },
    ),
    # An RPC rearranges containers of what the kernel made.
    Feature(
        0.2,
        fields="self.stack, self.index = [[0]], {0: [0]}",
        choices={
            "statement": [
                *("<node>.stack.append([<digit>])", "<node>.stack.reverse()", "<node>.stack.sort()"),
                *("del <node>.stack[1:-1]", "<node>.stack.insert(0, [<digit>])", "<node>.index[<digit>] = [n]"),
                *("<node>.index.pop(<digit>, None)", "print(<node>.stack, <node>.index)"),
            ],
            "kernel_statement": [
                "top = <node>.stack[-1]\nshuffle(<node>)\ntop.append(<digit>)\nprint(self.stack, other.stack)",
                "<node>.stack[0][0] += 1",
            ],
        },
        head="""\
def shuffle(self):
    self.stack.insert(0, self.stack.pop())
    self.index.update(zip(list(self.index), reversed(list(self.index.values()))))
""",
    ),
    # An RPC returns a container that the kernel has.
    Feature(
        0.2,
        head="def same(items) -> list[int]:\n    return items\n",
        results={"list[int]": "<ints>"},
        choices={"kernel_statement": ["same(<ints>).append(<digit>)", "row = [n]\nsame(row).append(1)\nprint(row)"]},
    ),
    # An RPC keeps, reads and writes views of an array that the kernel made.
    Feature(
        0.3,
        head="""\
views = []
def hold(view):
    views.append(view)
def bump():
    print([view.tolist() for view in views])
    for view in views[-2:]:
        view += 1
""",
        shown="bump()",
        choices={
            "part": ["block[1]", "block[:, 1]", "block[0, ::-1]", "block[1, 1:]"],
            "kernel_statement": [
                "block = <node>.grid.copy()\nhold(<part>)\nbump()\n<part>[0] = n\nhold(<part>)\nbump()\nprint(block.tolist())",
                "bump()",
            ],
        },
        needs_numpy=True,
    ),
    Feature(
        0.15,
        head='np.seterr(all="raise")\n',
        choices={
            "extreme": ["1e308", "1e-200", "-1e308", "np.inf", "2.0", "0.0"],
            "outcome": ["sum()", "prod()", "cumsum()[1]", "astype(np.int32)[0]", "astype(np.float32)[1]"],
            "statement": [
                "try:\n    print([np.array([<extreme>, <extreme>]).<outcome>])\n"
                "except FloatingPointError as error:\n    print(error)"
            ],
        },
        needs_numpy=True,
    ),
    # A `__getattr__` that counts, and one that only looks up.
    Feature(
        0.1,
        head="""\
class Meter:
    reads = 0
    def __getattr__(self, name):
        if name != "volts":
            raise AttributeError(name)
        Meter.reads += 1
        return Meter.reads / 2
class Settings:
    def __init__(self):
        self._values = {"gain": 2}
    def __getattr__(self, name):
        if name in self._values:
            return self._values[name]
        raise AttributeError(name)
    def step(self):
        self._values["gain"] += 1
meter, settings = Meter(), Settings()
""",
        shown="print(Meter.reads)",
        choices={"float": ["meter.volts"], "int": ["settings.gain"], "statement": ["settings.step()"]},
    ),
    Feature(0.01, head="import math\nmath.tau = 6.0\n", choices={"float": ["math.tau"]}, refusal="is patched"),
    Feature(
        0.02,
        head="class Lease:\n    def __del__(self):\n        print('returned')\n",
        fields="self.lease = None",
        choices={"statement": ["<node>.lease = Lease()"]},
        shown="for node in nodes: node.lease = None",
        refusal="__del__",
    ),
]

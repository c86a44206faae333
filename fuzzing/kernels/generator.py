"""Writes a kernel from a seed: a class, a part of it, and functions through which integers of both widths flow.

It does not know the widths, which is what is being tested, so ARTIQ refuses a share of what it writes. Nothing in a
kernel raises, converts a float that is out of range, or meets one of the faults of ARTIQ's that xc does not copy.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

HEADER = """\
import numpy as np
from numpy import int32, int64
from fuzzing.kernels.marks import kernel, see

SMALL, MASK, LARGE, step = 1000, 0xFFFFFFFF, 5_000_000_000, 70_000
WORD, TIME = int32(-123_456), int64(77)

def fetch_word() -> int32:
    return 2_000_000_011

def fetch_time() -> int64:
    return 9_000_000_007
"""

_SMALL = ["0", "1", "2", "3", "7", "255", "1000", "-1", "-5", "SMALL", "step"]
_LARGE = ["100000", "1000000007", "2147483647", "-2000000000", "0x40000000"]
_HUGE = ["0x80000000", "0xffffffff", "-2147483648", "3000000000", "0x123456789ab", "-7000000000", "MASK", "LARGE"]
_FLOATS = ["0.0", "0.5", "2.5", "-1.5", "3.0", "-8.0", "1e-9", "6e-6", "1e200", "self.level"]
_BOUNDED = ["2.5", "-3.5", "1e9", "123456.789", "self.level", "self.level * 1e6"]
_FIELDS = {
    "count": "{small}",
    "word": "int32({large})",
    "time": "int64({large})",
    "far": "6_000_000_000",
    "level": "{real}",
    "words": "[{small}, {large}, 3]",
    "times": "[int64({large}), 8, -9]",
    "pair": "({large}, int64({small}))",
    "codes": "np.array([-7, {large}, {small}], dtype=int32)",
    "stamps": "np.array([-9, {large}, 1 << 40], dtype=int64)",
    "levels": "np.array([-7.5, {real}, 6e-6])",
}
_PLACES = {
    "narrow": ["self.count", "self.word", "self.words[1]", "self.codes[1]", "self.part.word"],
    "wide": ["self.time", "self.far", "self.times[0]", "self.stamps[1]", "self.part.time"],
}
_SOURCES = {
    "narrow": ["self.pair[0]", "WORD", "fetch_word()", "len(self.words)", "self.SHIFT", "self.fixed"],
    "wide": ["self.pair[1]", "TIME", "fetch_time()", "now_mu()"],
}
_COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


@dataclass
class _Scope:
    has_self: bool
    integers: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    # Each with how many arguments it must have, and may have.
    functions: list[tuple[str, int, int]] = field(default_factory=list)


def kernel_source(seed: int) -> str:
    """It defines `CASE_<seed>`, whose `run` is the kernel."""
    return _Writer(seed).source()


class _Writer:
    def __init__(self, seed: int) -> None:
        self._seed, self._random, self._names = seed, Random(seed), 0
        self._scope = _Scope(False)

    def source(self) -> str:
        seed, lines, functions = self._seed, [], []
        for name, owner in ((f"function_{seed}", None), ("helper", "self"), ("other", "self")):
            if self._chance(0.45):
                text, arity = self._function(name, owner is not None, functions)
                lines.append((owner, text))
                functions = [*functions, (f"{owner}.{name}" if owner else name, *arity)]
        self._scope = _Scope(True, functions=functions)
        body = ["at_mu(0)", *(line for _ in range(self._random.randint(2, 5)) for line in self._statement(1))]
        shown = [*self._scope.integers, *(f"{name}[1]" for name in self._scope.lists), "now_mu()"]
        run = ["@kernel", "def run(self):", *_indented([*body, f"see({', '.join(shown)})"])]
        methods = [line for owner, text in lines if owner for line in text] + run
        fields = {**_FIELDS, "part": f"Part_{seed}()", "fixed": "{large}"}
        used = [name for name in fields if any(f"self.{name}" in line for line in methods)]
        initialiser = [f"self.{name} = {self._filled(fields[name])}" for name in used] or ["pass"]
        members = ["SHIFT = 20", *(["kernel_invariants = {'fixed'}"] if "fixed" in used else [])]
        part = [f"class Part_{seed}:", "    def __init__(self):", "        self.word, self.time = 70001, int64(-80001)"]
        return "\n".join(
            [
                *(line for owner, text in lines if not owner for line in text),
                *(part if "part" in used else []),
                f"class Case_{seed}:",
                *_indented([*members, "def __init__(self):", *_indented(initialiser), *methods]),
                f"CASE_{seed} = Case_{seed}()\n",
            ]
        )

    def _filled(self, template: str) -> str:
        return template.format(small=self._pick(_SMALL), large=self._pick(_LARGE), real=self._pick(_FLOATS[:-2]))

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _pick(self, choices: list[str]) -> str:
        return self._random.choice(choices)

    def _one_of(self, *weighted: tuple[float, Callable[[], str]]) -> str:
        weights, makers = zip(*weighted)
        return self._random.choices(makers, weights)[0]()

    def _new_name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def _function(
        self, name: str, has_self: bool, functions: list[tuple[str, int, int]]
    ) -> tuple[list[str], tuple[int, int]]:
        annotations = ["", "", "", ": int32", ": int64"]
        parameters = [f"a{self._pick(annotations)}"]
        if self._chance(0.4):
            parameters.append(f"b{self._pick(annotations)} = {self._literal()}")
        self._scope = _Scope(has_self, [it[0] for it in parameters], functions=functions)
        body = [line for _ in range(self._random.randint(0, 1)) for line in self._statement(0)]
        result = self._pick(["", "", "", " -> int32", " -> int64"])
        header = f"def {name}({', '.join(['self'] * has_self + parameters)}){result}:"
        return ["@kernel", header, *_indented([*body, f"return {self._operation(2)}"])], (1, len(parameters))

    def _statement(self, depth: int) -> list[str]:
        scope = self._scope
        text = self._one_of(
            (5, self._definition),
            (1.2, self._list_definition),
            (2 * bool(scope.integers or scope.has_self), lambda: f"{self._target()} = {self._stored()}"),
            (2 * bool(scope.integers or scope.has_self), self._update),
            (1.5, lambda: f"{self._pick(['delay_mu', 'at_mu'])}({self._stored()})"),
            (2, lambda: f"see({self._integer(3)})"),
            (1.2 * scope.has_self, lambda: f"see({self._float(2)})"),
            (1.2, lambda: f"see({self._condition()})"),
            (1.2 * scope.has_self, self._array_statement),
            (0.5, self._unpacking),
            (1.2 * depth, self._loop),
            (0.8 * depth, lambda: self._block(f"if {self._condition()}:")),
            (0.4 * depth, self._inner_function),
        )
        return text.split("\n")

    def _definition(self) -> str:
        value, name = self._integer(2), self._new_name("x")
        self._scope.integers.append(name)
        return f"{name} = {value}"

    def _list_definition(self) -> str:
        value = self._one_of(
            (3, lambda: f"[{self._integer(1)}, {self._stored()}]"),
            (1, lambda: f"[{self._literal()}] * 2"),
            (1, lambda: f"[each * {self._pick(_LARGE)} for each in range(2, 4)]"),
            (1, lambda: f"[{self._literal()}] + [{self._stored()}]"),
            (self._scope.has_self, lambda: self._pick(["self.words", "self.times", "self.times[0:2]"])),
        )
        self._scope.lists.append(self._new_name("items"))
        return f"{self._scope.lists[-1]} = {value}"

    def _unpacking(self) -> str:
        is_pair = self._scope.has_self and self._chance(0.3)
        value = "self.pair" if is_pair else f"{self._integer(1)}, {self._integer(1)}"
        names = [self._new_name("x"), self._new_name("x")]
        self._scope.integers += names
        return f"{', '.join(names)} = {value}"

    def _update(self) -> str:
        operator = self._pick(["+", "+", "-", "*", "|", "^", "&", "<<", ">>", "//", "%"])
        return f"{self._target()} {operator}= {self._right_operand(operator, 1)}"

    def _loop(self) -> str:
        name, lists = self._new_name("i"), self._scope.lists
        items = self._pick(["range(3)", "range(70000, 70002)", f"[{self._literal()}, {self._literal()}]", *lists])
        return self._block(f"for {name} in {items}:", name)

    def _block(self, header: str, *names: str) -> str:
        outer = self._scope
        self._scope = _Scope(outer.has_self, [*outer.integers, *names], [*outer.lists], outer.functions)
        body = [*self._statement(0), f"see({self._operation(1)})"]
        self._scope = outer
        return "\n".join([header, *_indented(body)])

    def _inner_function(self) -> str:
        name, outer = self._new_name("inner"), self._scope
        self._scope = _Scope(outer.has_self, [*outer.integers, "given", "given"], outer.lists)
        body = self._operation(1)
        self._scope = outer
        definition = self._pick([f"def {name}(given):\n    return {body}", f"{name} = lambda given: {body}"])
        return f"{definition}\nsee({name}({self._stored()}))"

    def _array_statement(self) -> str:
        name = self._new_name("array")
        first = self._one_of(
            (4, lambda: self._pick(["self.codes", "self.stamps", "self.levels"])),
            (1, lambda: f"np.array([{self._literal()}, {self._stored()}, -3])"),
            (1, lambda: f"np.full(3, {self._integer(1)})"),
        )
        operator = self._pick(["+", "-", "*", "//", "//", "%", "/"])
        operand = self._right_operand("//" if operator == "/" else operator, 0)
        value = self._one_of(
            (4, lambda: f"{first} {operator} {operand}"),
            (1, lambda: f"{first} {self._pick(['+', '*'])} {self._pick(['self.codes', 'self.stamps'])}"),
            (1, lambda: f"{first} {self._pick(['//', '%', '*'])} {self._pick(['2.5', '-1e-9'])}"),
            (1, lambda: f"({first} % 9) ** {self._pick(['2', '3', '0.5'])}"),
            (1, lambda: f"-{first}"),
        )
        update = [f"{name} {self._pick(['+', '*', '//', '%'])}= {self._pick(['-2', '100000'])}"] * self._chance(0.3)
        compared = f"{name} {self._pick(_COMPARISONS)} {name} * {self._pick(['1', '2'])}"
        return "\n".join([f"{name} = {value}", *update, f"see({name}[0], {name}[1], {name}[2], {compared})"])

    def _target(self) -> str:
        scope = self._scope
        places = [*scope.integers * 3, *(f"{name}[1]" for name in scope.lists * 2)]
        return self._pick(places + [self._pick(it) for it in _PLACES.values()] * scope.has_self)

    def _stored(self) -> str:
        """More often than any integer, it can take the width of its place."""
        return self._one_of((3, lambda: self._operation(2)), (1, self._literal), (2, lambda: self._integer(1)))

    def _literal(self) -> str:
        return self._pick(self._random.choices([_SMALL, _LARGE, _HUGE], [4, 4, 1.5])[0])

    def _atom(self) -> str:
        scope, width = self._scope, self._pick(["narrow", "wide"])
        return self._one_of(
            (3, self._literal),
            (5 * bool(scope.integers), lambda: self._pick(scope.integers)),
            (2 * bool(scope.lists), lambda: f"{self._pick(scope.lists)}[{self._pick(['0', '1'])}]"),
            (2 * scope.has_self, lambda: self._pick(_PLACES[width] + _SOURCES[width])),
        )

    def _integer(self, depth: int) -> str:
        if depth == 0:
            return self._atom()
        scope, inner = self._scope, lambda: self._integer(depth - 1)
        bounded = self._pick([it for it in _BOUNDED if scope.has_self or "self" not in it])
        return self._one_of(
            (3, self._atom),
            (6, lambda: self._operation(depth)),
            (1.5, lambda: f"{self._pick(['int32', 'int64', 'int64', 'int'])}({inner()})"),
            (0.8, lambda: f"{self._pick(['round', 'int'])}({bounded})"),
            (0.2, lambda: f"int64({self._pick(['round', 'int'])}({self._pick(['3e9', '-2.5e12'])}))"),
            (0.8, lambda: f"{self._pick(['-', '~', 'abs'])}({inner()})"),
            (0.6, lambda: f"{self._pick(['min', 'max'])}({inner()}, {self._stored()})"),
            (0.5, lambda: f"({inner()} if {self._condition()} else {self._literal()})"),
            (3 * bool(scope.functions), lambda: self._call(depth)),
        )

    def _call(self, depth: int) -> str:
        name, least, most = self._random.choice(self._scope.functions)
        arguments = [self._integer(depth - 1) for _ in range(self._random.randint(least, most))]
        if self._chance(0.3):
            arguments = [f"{keyword}={argument}" for keyword, argument in zip("ab", arguments)]
        return f"{name}({', '.join(arguments)})"

    def _operation(self, depth: int) -> str:
        operator = self._pick(["+", "+", "-", "*", "*", "*", "&", "|", "^", "<<", "<<", ">>", "//", "%", "**"])
        left = self._integer(depth - 1)
        if operator == "**":
            return f"(({left} % 30) ** {self._pick(['0', '2', '5'])})"
        return f"({left} {operator} {self._right_operand(operator, depth - 1)})"

    def _right_operand(self, operator: str, depth: int) -> str:
        if operator in ("<<", ">>"):
            return (
                f"({self._atom()} & 63)" if self._chance(0.2) else self._pick(["1", "8", "24", "31", "32", "40", "64"])
            )
        if operator in ("//", "%"):
            return f"(({self._atom()} & 255) + 1)" if self._chance(0.2) else self._pick(["2", "-3", "7", *_LARGE])
        return self._integer(depth)

    def _float(self, depth: int) -> str:
        if depth == 0:
            return f"({self._pick(_FLOATS)})"
        inner, divisor = lambda: self._float(depth - 1), self._pick(["2", "-1.5", "1e-9", "0.5"])
        return self._one_of(
            (2, lambda: f"({inner()} {self._pick(['+', '-', '*'])} {self._pick([inner(), self._integer(1)])})"),
            (2, lambda: f"({inner()} {self._pick(['/', '//', '%'])} {divisor})"),
            (2, lambda: f"({inner()} ** {self._pick(['2', '3', '-1', '0.5', '400.0', '-2.5'])})"),
            (1, lambda: f"({self._integer(1)} / {divisor})"),
            (1, lambda: f"{self._pick(['-', 'abs'])}({inner()})"),
            (1, lambda: f"{self._pick(['min', 'max'])}({inner()}, {inner()})"),
        )

    def _condition(self) -> str:
        def sequence(brackets: str, length: int) -> str:
            return brackets.format(", ".join(self._pick(["0", "1", "2", self._atom()]) for _ in range(length)))

        test, texts = self._pick(_COMPARISONS), ["'ab'", "'b'", "'bc'", "'ac'"]
        return self._one_of(
            (5, lambda: f"{self._integer(1)} {test} {self._atom()}"),
            (2, lambda: f"{sequence('[{}]', 2)} {test} {sequence('[{}]', self._random.choice([1, 2, 2, 2, 3]))}"),
            (1, lambda: f"{sequence('({})', 2)} {test} {sequence('({})', 2)}"),
            (0.5, lambda: f"{self._pick(texts)} {test} {self._pick(texts)}"),
            (1, lambda: f"{self._integer(1)} in [{self._literal()}, {self._atom()}]"),
        )


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]

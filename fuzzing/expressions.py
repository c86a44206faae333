"""Random expressions of a wanted type, from templates whose holes name the types of their parts."""

import re
from random import Random

from fuzzing.scope import Function, Kind, Scope, Variable

EDGES = [
    edge + step for bits in (7, 8, 15, 16, 30, 31, 32, 53, 62) for edge in (2**bits, -(2**bits)) for step in (-1, 0, 1)
]
EDGES += [2**63 - 1, -(2**63), 46340, 46341, 3037000499, 3037000500, 10**9]
WIDE_EDGES = [sign * 2**bits + step for bits in (63, 64, 96) for sign in (1, -1) for step in (-1, 0, 1)] + [7**50]
MASKS = [1, 3, 15, 255, 2**16 - 1, 2**31 - 1, 2**32 - 1, 2**33 - 1, 2**63 - 1]

# `<KIND>` is any expression of that kind and `<$KIND>` a variable. After `<x>`, which is a new name, `<x:KIND>` is an
# expression that may use it. The holes in lower case are those of `Expressions.fill_hole`.
TEMPLATES = {
    Kind.INT: [
        *["(<varying> + <INT>)", "(<varying> - <INT>)", "(<INT> + <varying>)", "(<varying> * <INT>)"] * 2,
        *["(<varying> // <divisor>)", "(<varying> % <divisor>)", "(<varying> >> <shift>)", "(<varying> & <mask>)"] * 2,
        *["(<varying> << <shift>)", "(<varying> & <INT>)", "(<varying> | <INT>)", "(<varying> ^ <INT>)"],
        *["((<varying> * <INT> + <INT>) & <mask>)", "((<varying> << <shift> ^ <INT>) % 4294967296)"],
        *["(-<varying>)", "(~<varying>)", "abs(<INT>)", "min(<INT>, <INT>)", "max(<INT>, <INT>)"],
        *["max(<small>, min(<INT>, <edge>))", "divmod(<INT>, <divisor>)[1]", "(<varying>).bit_length()"],
        *["(<INT> if <BOOL> else <INT>)", "(<BOOL> + <INT>)", "(<OPTIONAL> or <INT>)", "note(<INT>)"],
        *["len(<STR>)", "len(<INTS>)", "sum(<INTS>)", "<INTS>[<index>]", "<$INTS>[<INT> % len(<same>)]"],
        *["<$INTS>.pop()", "<$BYTES>[<index>]", "<$ROWS>[<index>][<index>]", "<PAIR>[0]", "max(<INTS>, default=<INT>)"],
        *["<COUNTS>.get(<INT>, <INT>)", "<$COUNTS>[<small>]", "<OBJECT>.number", "<OBJECT>.step(<INT>)"],
        *["<FUNCTION>(<INT>)", "int(<FLOAT>)", "round(<NUMBER>)", "sum(<x:INT> for <x> in <ints>)"],
        "(<$MIXED> if isinstance(<same>, int) else len(<same> or ''))",
        *["(<varying> ** 3)", "(3 ** (<varying> & 63))", "pow(<INT>, <varying> & 255, <divisor>)", "hash(<INT>)"],
        *["((<varying> * <edge>) & 0xFFFFFFFFFFFFFFFF)", "int(hex(<INT>), 16)", "int.from_bytes(<BYTES>[:12], 'big')"],
        "(<INT> if <$OPTIONAL> is None else <same>)",
        *["<bounded>", "(<bounded> <arithmetic> <bounded>)", "(<bounded> <arithmetic> <bounded>)"] * 2,
        *["(<bounded> >> <shift>)", "(<bounded> << <shift>)", "(<bounded> // <divisor>)", "(<bounded> % <divisor>)"]
        * 2,
    ],
    Kind.BOOL: [
        *["(<INT> <compare> <INT>)", "(<INT> <compare> <INT>)", "(<bounded> <compare> <bounded>)"] * 3,
        *["(<small> <= <INT> < <edge>)", "(<NUMBER> <compare> <INT>)", "(<FLOAT> <compare> <FLOAT>)"],
        *["(<STR> <compare> <STR>)", "(<INTS> <compare> <INTS>)", "(<PAIR> <compare> <PAIR>)", "(<MIXED> == <MIXED>)"],
        *["(not <BOOL>)", "(<BOOL> and <BOOL>)", "(<BOOL> or <BOOL>)", "bool(<MIXED>)", "(<$OPTIONAL> is None)"],
        *["(<INT> in <INTS>)", "(<INT> in <COUNTS>)", "(<$INTS> is <$INTS>)", "(<OBJECT> is <OBJECT>.link)"],
        *["isinstance(<OBJECT>, Derived<id>)", "isinstance(<NUMBER>, int)", "any(<x:BOOL> for <x> in <ints>)"],
    ],
    Kind.FLOAT: [
        *["(<FLOAT> + <NUMBER>)", "(<INT> - <FLOAT>)", "(<FLOAT> * <NUMBER>)", "(<NUMBER> / <divisor>)"],
        *["(<FLOAT> // <NUMBER>)", "(<FLOAT> % <NUMBER>)", "float(<INT>)", "abs(<FLOAT>)", "(-<FLOAT>)"],
    ],
    Kind.STR: [
        *["(<STR> + <STR>)", "str(<MIXED>)", "str(<INT>)", "<STR>[<slice>]", "<STR>[<index>]", "<STR>.upper()"],
        *["(<STR> * (<varying> % 3))", "<OBJECT>.text", "(<STR> or <STR>)", "'-'.join(str(<x>) for <x> in <ints>)"],
    ],
    Kind.OPTIONAL: ["<INT>", "(<INT> if <BOOL> else None)", "<COUNTS>.get(<INT>)"],
    Kind.NUMBER: ["<INT>", "<FLOAT>", "(<INT> if <BOOL> else <FLOAT>)", "(<$NUMBER> + <NUMBER>)", "(<$NUMBER> * 2)"],
    Kind.MIXED: ["<OPTIONAL>", "<STR>", "<INTS>", "(<MIXED> or <MIXED>)", "(<MIXED> if <BOOL> else <MIXED>)"],
    Kind.INTS: [
        *["[<INT>, <INT>, <INT>]", "(<INTS> + <INTS>)", "<INTS>[<slice>]", "sorted(<INTS>)", "list(<ints>)"],
        *["[<x:INT> for <x> in <ints> if <x:BOOL>]", "([<INT>] * 4)", "(<INTS> if <BOOL> else <INTS>)"],
        *["<ROWS>[<index>]", "<PAIR>[1]", "<OBJECT>.items", "<$GROUPS>.setdefault(<STR>, <INTS>)", "list(<generator>)"],
        *["sorted(<INTS>, key=<FUNCTION>)", "sorted(set(<INTS>))"],
    ],
    Kind.BYTES: ["<BYTES>[<slice>]", "(<BYTES> + <BYTES>)", "bytearray([<varying> & 255, <INT>])"],
    Kind.ROWS: ["[<INTS>, <INTS>]", "([<INTS>] * 2)", "[<x:INTS> for <x> in <ints>]", "list(<$GROUPS>.values())"],
    Kind.COUNTS: ["{<INT>: <INT>, <INT>: <INT>}", "{<x>: <x:INT> for <x> in <ints>}", "dict(<COUNTS>)"],
    Kind.GROUPS: ["{<STR>: <INTS>}", "{**<GROUPS>, <STR>: <INTS>}"],
    Kind.PAIR: ["(<INT>, <INTS>)", "(<PAIR> if <BOOL> else <PAIR>)"],
    Kind.OBJECT: [
        *["Base<id>(<INT>, <INTS>)", "Derived<id>(<INT>, <INTS>)", "(<OBJECT>.link or <OBJECT>)"],
        *["<OBJECTS>[<index>]", "(<OBJECT> if <BOOL> else <OBJECT>)"],
    ],
    Kind.OBJECTS: ["[<OBJECT>, <OBJECT>]", "(<OBJECTS> + <OBJECTS>)", "[<x:OBJECT> for <x> in <ints>]"],
    Kind.FUNCTION: ["(lambda <x>: <x:INT>)", "<OBJECT>.step", "(<FUNCTION> if <BOOL> else <FUNCTION>)"],
}
LITERALS = {
    Kind.INT: ["<small>", "<small>", "<edge>"],
    Kind.BOOL: ["True", "False"],
    Kind.FLOAT: ["0.0", "0.1", "(-2.5)", "3.0", "1e18", "1e300", "2147483648.5"],
    Kind.STR: ["''", "'a'", "'bc'", "'µs'"],
    Kind.OPTIONAL: ["None", "<small>"],
    Kind.NUMBER: ["0.5", "int(<small>)"],
    Kind.MIXED: ["None", "'m'", "[<small>]", "<edge>"],
    Kind.INTS: ["[<small>, <edge>, <small>]", "[<small>, <small>, <small>, <small>]", "[]"],
    Kind.BYTES: ["bytearray(b'\\x00\\x7f\\x80\\xff')"],
    Kind.ROWS: ["[[<small>, <small>], [<edge>, 1]]"],
    Kind.COUNTS: ["{}", "{0: <edge>, 1: <small>}"],
    Kind.GROUPS: ["{}", "{'a': [<small>]}"],
    Kind.PAIR: ["(<small>, [<small>])"],
    Kind.OBJECT: ["Base<id>(<small>, [1, 2])", "Derived<id>(<edge>, [3])"],
    Kind.OBJECTS: ["[Base<id>(1, [2]), Derived<id>(<small>, [])]"],
    Kind.FUNCTION: ["abs", "note"],
}
# The parts that are not values of a kind.
FRAGMENTS = {
    "compare": ["<", "<=", "==", "!=", ">", ">="],
    "arithmetic": ["+", "-", "*", "//", "%", "&", "|", "^"],
    # Ints whose range the optimiser can prove, most of them at an edge of 32 bits.
    "bounded": [
        *["(<varying> % 7 - 3)", "(<varying> % 1000 - 500)", "(<varying> & 255)", "(<varying> & 65535)"],
        *["(<varying> & 4294967295)", "((<varying> & 4294967295) - 2147483648)", "(-(<varying> & 2147483647) - 1)"],
        *["(<varying> >> 32)", "(<varying> % 2147483649)", "max(<edge>, min(<INT>, <edge>))", "(<varying> % 2 - 1)"],
    ],
    "index": ["0", "0", "1", "-1", "<varying> % 2", "<varying> & 3"],
    "shift": ["1", "3", "8", "31", "32", "33", "(<varying> & 7)", "(<varying> % 67)"],
    "divisor": ["2", "3", "7", "10", "256", "(-1)", "(-4)", "<edge>", "(<varying> | 1)", "<INT>"],
    "slice": ["1:", ":-1", "::-1", ":", "<INT>:<INT>", "<small>::2"],
    "ints": [
        *["range(3)", "range(<varying> % 6)", "range(4, -3, -2)", "range(len(<$INTS>))", "range(<near_edge>)"],
        *["<INTS>", "<INTS>", "reversed(<INTS>)", "<$BYTES>", "<$COUNTS>", "(<INT>, <INT>)"],
    ],
}
HOLE = re.compile(r"<([$\w:]+)>")
NEEDS = re.compile(r"<(?:x:)?(\$?)([A-Z]+)>")


class Expressions:
    def __init__(self, random: Random, program: int) -> None:
        self.random, self.program = random, program
        self.names = 0
        self.edges = EDGES + WIDE_EDGES if random.random() < 0.25 else EDGES

    def new_name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def of(self, kind: Kind, scope: Scope, depth: int) -> str:
        variables = scope.of_kind(kind)
        if depth <= 0 or self.random.random() < 0.25:
            if variables and self.random.random() < 0.8:
                return self.random.choice(variables).name
            return self.fill(self.random.choice(LITERALS[kind]), scope, 0)
        functions = [function for function in scope.functions if function.result is kind]
        if functions and self.random.random() < 0.25:
            return self.call(self.random.choice(functions), scope, depth - 1)
        return self.fill(self.choose(TEMPLATES[kind] + LITERALS[kind][:1], scope), scope, depth - 1)

    def varying(self, scope: Scope, depth: int) -> str:
        """An int that is no constant, since xc folds constants at full precision."""
        text = self.of(Kind.INT, scope, depth)
        return text if re.search("[a-z]", text) else f"int({text})"

    def call(self, function: Function, scope: Scope, depth: int) -> str:
        return f"{function.name}({', '.join(self.of(kind, scope, depth) for kind in function.parameters)})"

    def choose(self, templates: list[str], scope: Scope) -> str:
        """One that the scope has the kinds and the variables for."""
        while True:
            template = self.random.choice(templates)
            needs = NEEDS.findall(template)
            has_parts = all(scope.of_kind(Kind[kind]) if named else Kind[kind] in scope.kinds for named, kind in needs)
            if has_parts and ("<generator>" not in template or generators(scope)):
                return template

    def fill(self, template: str, scope: Scope, depth: int) -> str:
        bound = Variable(self.new_name("x") if "<x>" in template else "", Kind.INT, assignable=False)
        last_variable = ""

        def replacement(hole: re.Match[str]) -> str:
            nonlocal last_variable
            name = hole[1]
            if name.startswith("$"):
                last_variable = self.random.choice(scope.of_kind(Kind[name[1:]])).name
            if name.startswith("$") or name == "same":
                return last_variable
            if name.startswith("x:"):
                return self.of(Kind[name[2:]], scope.inner(bound, bound), depth)
            return bound.name if name == "x" else self.fill_hole(name, scope, depth)

        return HOLE.sub(replacement, template)

    def fill_hole(self, name: str, scope: Scope, depth: int) -> str:
        match name:
            case "id":
                return str(self.program)
            case "small":
                return f"({self.random.randint(-3, 9)})"
            case "edge":
                return f"({self.random.choice(self.edges)})"
            case "mask":
                return str(self.random.choice(MASKS))
            case "near_edge":
                edge = self.random.choice([2**15, 2**31, -(2**31), 2**32, 2**63 - 3])
                return f"{edge - 2}, {edge + 2}"
            case "varying":
                return self.varying(scope, depth)
            case "generator":
                return self.call(self.random.choice(generators(scope)), scope, depth)
            case _ if name in FRAGMENTS:
                return self.fill(self.choose(FRAGMENTS[name], scope), scope, depth - 1)
        return self.of(Kind[name], scope, depth)


def generators(scope: Scope) -> list[Function]:
    return [function for function in scope.functions if function.result is None]

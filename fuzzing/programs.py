"""A whole program from a seed, and many of them packed into one file."""

from dataclasses import dataclass, replace
from random import Random

from fuzzing.attributes import attributes_program
from fuzzing.lifetimes import lifetimes_program
from fuzzing.scope import Kind, Scope, Variable
from fuzzing.slices import slices_program
from fuzzing.statements import Lines, Statements, indented, shown
from fuzzing.tables import tables_program
from fuzzing.unions import unions_program

PRELUDE = """\
class Fault(Exception):
    pass
class Guard:
    def __init__(self, swallows, items):
        self.swallows, self.items = swallows, items
    def __enter__(self):
        return self.items
    def __exit__(self, kind, error, traceback):
        print("exit", kind is None, len(self.items))
        return self.swallows
def note(number):
    print("note", number)
    return number
def report(error):
    print(type(error).__name__, error.args if isinstance(error, Fault) else "")
"""
CLASSES = """\
class Base<id>:
    text = 'base'
    def __init__(self, number, items):
        self.number, self.items, self.link = number, items, None
    def __repr__(self):
        return str([self.number, len(self.text), int(self.link is None)] + self.items)
    def step(self, amount):
        self.number = <INT>
        return self.number
class Derived<id>(Base<id>):
    def step(self, amount):
        self.items.append(amount)
        return super().step(<INT>)
"""
# Each program has only some families of kinds, so that their values meet often.
FAMILIES = [
    [Kind.FLOAT, Kind.NUMBER],
    [Kind.STR, Kind.OPTIONAL, Kind.MIXED],
    [Kind.OPTIONAL, Kind.COUNTS],
    [Kind.BYTES],
    [Kind.ROWS, Kind.PAIR],
    [Kind.STR, Kind.GROUPS],
    [Kind.STR, Kind.OBJECT, Kind.OBJECTS],
    [Kind.OBJECT, Kind.FUNCTION],
    [Kind.FUNCTION],
]
BASIC = [Kind.INT, Kind.BOOL, Kind.INTS]
# By the remainder of the seed, divided by 20.
SPECIAL_WRITERS = {0: lifetimes_program, 10: lifetimes_program, 5: tables_program, 15: unions_program}
SPECIAL_WRITERS |= dict.fromkeys([3, 8, 13, 18], slices_program)
# These come in runs, since a computed name makes xc assume less of every class in its file.
ATTRIBUTES = range(42, 67)
ATTRIBUTES_EVERY = 250


@dataclass(frozen=True)
class Program:
    seed: int
    # It needs the prelude before it. Its names end in its seed, so it can share a file with others.
    text: str


def generate(seed: int, only_slices: bool = False) -> Program:
    if only_slices:
        lines = slices_program(seed)
    elif seed % ATTRIBUTES_EVERY in ATTRIBUTES:
        lines = attributes_program(seed)
    else:
        lines = SPECIAL_WRITERS.get(seed % 20, general_program)(seed)
    return Program(seed, "".join(line + "\n" for line in [f"print('program {seed}')", *lines]))


def general_program(seed: int) -> Lines:
    random = Random(seed)
    writer = Statements(random, seed)
    families = random.sample(FAMILIES, random.randint(0, 2))
    scope = Scope(BASIC + [kind for family in families for kind in family])
    lines = classes(writer) if Kind.OBJECT in scope.kinds else []
    shared = Variable(f"shared{seed}", writer.new_variable(scope).kind)
    value = "int(<INT>)" if shared.kind is Kind.INT else f"<{shared.kind.name}>"
    lines.append(f"{shared.name} = {writer.expressions.fill(value, scope, 0)}")
    for number in range(random.randint(0, 2)):
        assigns = random.random() < 0.3
        header, *body = writer.function(f"helper{seed}_{number}", scope, [replace(shared, assignable=assigns)], 2)
        lines += [header, *[f"    global {shared.name}"] * assigns, *body]
    scope.variables.append(replace(shared, assignable=False))
    return [*lines, f"def main{seed}():", *indented(main_body(writer, scope)), *writer.guarded([f"main{seed}()"])]


def classes(writer: Statements) -> Lines:
    scope = Scope(BASIC, [Variable("self.number", Kind.INT), Variable("amount", Kind.INT)])
    return writer.fill(CLASSES, scope).splitlines()


def main_body(writer: Statements, scope: Scope) -> Lines:
    lines = []
    for kind in [Kind.INT, *writer.random.sample(scope.kinds, 3)]:
        variable = Variable(writer.expressions.new_name("v"), kind)
        value = "<varying>" if kind is Kind.INT else f"<{kind.name}>"
        lines.append(f"{variable.name} = {writer.expressions.fill(value, scope, 0)}")
        scope.variables.append(variable)
    for function in scope.functions:
        lines += writer.use(function, scope)
    for _ in range(2):
        inner = scope.inner()
        lines += writer.guarded(writer.block(inner, 2) + shown(inner.variables[len(scope.variables) :]))
    return lines + shown(scope.variables)


def pack(programs: list[Program]) -> str:
    return PRELUDE + "".join(program.text for program in programs)

"""Random statements and functions, as lines of text."""

from dataclasses import replace
from random import Random
from typing import Any

from fuzzing.expressions import Expressions, generators
from fuzzing.scope import Function, Kind, Scope, Variable

Lines = list[str]

EFFECTS = [
    *["<$INTS>.append(<INT>)", "<$INTS>[<index>] = <INT>", "<$INTS>[<index>] += <INT>", "<$INTS>[<slice>] = <INTS>"],
    *["<$INTS>.extend(<INTS>)", "del <$INTS>[<slice>]", "<$INTS>.insert(<INT> % 5, <INT>)", "<$INTS>.reverse()"],
    *["<$BYTES>[<index>] = <varying> & 255", "<$BYTES>.append(<INT>)", "<$ROWS>.append(<INTS>)"],
    *["<$ROWS>[<index>] = <INTS>", "<$ROWS>[0], <same>[-1] = <same>[-1], <same>[0]", "<$ROWS>[<index>].append(<INT>)"],
    *["<$COUNTS>[<INT>] = <INT>", "<$COUNTS>.pop(<INT>, None)", "<$GROUPS>[<STR>] = <INTS>", "<$GROUPS>.clear()"],
    *["<$OBJECT>.number = <INT>", "<$OBJECT>.number += <INT>", "<$OBJECT>.items = <INTS>", "<$OBJECT>.text = <STR>"],
    *["<OBJECT>.link = <OBJECT>", "<$OBJECT>.link = None", "<$OBJECTS>.append(<OBJECT>)", "<$OBJECTS>.pop()"],
    *["<$OBJECTS>[<index>] = <OBJECT>", "<$PAIR>[1].append(<INT>)", "print(<INT>)", "print(<BOOL>)"],
]
UPDATES = {
    Kind.INT: ["+= <INT>", "+= 1", "-= <INT>", "*= <INT>", "//= <divisor>", "^= <INT>", "<<= 1", "&= <mask>"],
    Kind.NUMBER: ["+= <NUMBER>"],
    Kind.FLOAT: ["+= <NUMBER>", "*= <FLOAT>"],
    Kind.STR: ["+= <STR>"],
    Kind.INTS: ["+= <INTS>"],
}
RAISED = ["Fault(<INT>)", "Fault(<INTS>)", "ValueError(<INT>)", "KeyError"]
CAUGHT = ["Fault", "ArithmeticError", "ZeroDivisionError", "(LookupError, ValueError)", "Exception", "Exception"]
EXPRESSION_DEPTH = 2


def indented(lines: Lines) -> Lines:
    return ["    " + line for line in lines]


def shown(variables: list[Variable]) -> Lines:
    return [f"print({variable.name})" for variable in variables if variable.kind is not Kind.FUNCTION]


class Statements:
    def __init__(self, random: Random, program: int) -> None:
        self.random = random
        self.expressions = Expressions(random, program)
        self.simple = [self.declare, self.declare, self.assign, self.update, self.update, self.effect, self.effect]
        self.simple += [self.leave, self.suspend]
        self.compound = [self.branch, self.count, self.count, self.repeat, self.attempt, self.manage, self.closure]
        self.compound += [self.narrow, self.swap]

    def fill(self, template: str, scope: Scope) -> str:
        return self.expressions.fill(template, scope, EXPRESSION_DEPTH)

    def block(self, scope: Scope, depth: int, most: int = 3) -> Lines:
        lines = []
        for _ in range(self.random.randint(max(1, most // 2), most)):
            writers = self.compound if depth > 0 and self.random.random() < 0.45 else self.simple
            lines += self.random.choice(writers)(scope, depth - 1) or self.declare(scope, 0)
        return lines

    def suite(self, header: str, scope: Scope, depth: int, *variables: Variable, **changes: Any) -> Lines:
        return [header, *indented(self.block(scope.inner(*variables, **changes), depth))]

    def new_variable(self, scope: Scope) -> Variable:
        kind = Kind.INT if self.random.random() < 0.4 else self.random.choice(scope.kinds)
        return Variable(self.expressions.new_name("v"), kind)

    def target(self, scope: Scope, kinds: list[Kind]) -> Variable | None:
        targets = [variable for variable in scope.variables if variable.assignable and variable.kind in kinds]
        return self.random.choice(targets) if targets else None

    def declare(self, scope: Scope, _depth: int) -> Lines:
        variable = self.new_variable(scope)
        value = self.fill("<varying>" if variable.kind is Kind.INT else f"<{variable.kind.name}>", scope)
        scope.variables.append(variable)
        return [f"{variable.name} = {value}"]

    def assign(self, scope: Scope, _depth: int) -> Lines:
        target = self.target(scope, scope.kinds)
        return [self.fill(f"{target.name} = <{target.kind.name}>", scope)] if target else []

    def update(self, scope: Scope, _depth: int) -> Lines:
        target = self.target(scope, list(UPDATES))
        return [self.fill(f"{target.name} {self.random.choice(UPDATES[target.kind])}", scope)] if target else []

    def swap(self, scope: Scope, _depth: int) -> Lines:
        first = self.target(scope, scope.kinds)
        if not first or not (second := self.target(scope, [first.kind])):
            return []
        return [self.fill(f"{first.name}, {second.name} = <{first.kind.name}>, {first.name}", scope)]

    def effect(self, scope: Scope, _depth: int) -> Lines:
        return [self.fill(self.expressions.choose(EFFECTS, scope), scope)]

    def leave(self, scope: Scope, _depth: int) -> Lines:
        ways = [f"raise {self.random.choice(RAISED)}", *["break", "continue"] * 2 * scope.in_loop]
        ways += [f"return <{scope.result.name}>"] * 2 if scope.result else ["return"] * scope.in_generator
        return [self.fill("if <INT> % 3 == 1:", scope), *indented([self.fill(self.random.choice(ways), scope)])]

    def suspend(self, scope: Scope, _depth: int) -> Lines:
        ways = ["yield <INT>", "yield from <INTS>", "yield from <generator>"]
        return [self.fill(self.expressions.choose(ways, scope), scope)] if scope.in_generator else []

    def otherwise(self, header: str, scope: Scope, depth: int) -> Lines:
        return self.suite(header, scope, depth) if self.random.random() < 0.3 else []

    def branch(self, scope: Scope, depth: int) -> Lines:
        return self.suite(self.fill("if <BOOL>:", scope), scope, depth) + self.otherwise("else:", scope, depth)

    def narrow(self, scope: Scope, depth: int) -> Lines:
        if not scope.of_kind(Kind.MIXED):
            return []
        lines = [self.fill("match <$MIXED>:", scope)]
        for pattern, kind in [("int({})", Kind.INT), ("str({})", Kind.STR), ("[_, *{}]", Kind.INTS)]:
            part = Variable(self.expressions.new_name("m"), kind)
            lines += indented(self.suite(f"case {pattern.format(part.name)}:", scope, depth - 1, part))
        return lines

    def count(self, scope: Scope, depth: int) -> Lines:
        item = Variable(self.expressions.new_name("i"), Kind.INT)
        source = "<generator>" if generators(scope) and self.random.random() < 0.5 else "<ints>"
        header = self.fill(f"for {item.name} in {source}:", scope)
        return self.suite(header, scope, depth, item, item, in_loop=True) + self.otherwise("else:", scope, 0)

    def repeat(self, scope: Scope, depth: int) -> Lines:
        counter = Variable(self.expressions.new_name("w"), Kind.INT, assignable=False)
        start, step = self.random.choice([(0, 1), (0, 1), (-2, 1), (2**31 - 3, 1), (1, 2**29), (-(2**31) + 2, -1)])
        test = f"{counter.name} {'<' if step > 0 else '>'} {start + step * self.random.choice([2, 5, 40])}"
        header, *body = self.suite(f"while {test}:", scope, depth, counter, counter, in_loop=True)
        return [f"{counter.name} = {start}", header, f"    {counter.name} += {step}", *body]

    def attempt(self, scope: Scope, depth: int) -> Lines:
        lines = self.suite("try:", scope, depth)
        if self.random.random() < 0.25:
            return lines + self.suite("finally:", scope, depth - 1)
        error = self.expressions.new_name("e")
        header, *body = self.suite(f"except {self.random.choice(CAUGHT)} as {error}:", scope, depth - 1)
        lines += [header, f"    report({error})", *body, *["    raise"] * (self.random.random() < 0.1)]
        return lines + self.otherwise("else:", scope, 0) + self.otherwise("finally:", scope, 0)

    def manage(self, scope: Scope, depth: int) -> Lines:
        entered = Variable(self.expressions.new_name("g"), Kind.INTS)
        return self.suite(self.fill(f"with Guard(<BOOL>, <INTS>) as {entered.name}:", scope), scope, depth, entered)

    def closure(self, scope: Scope, depth: int) -> Lines:
        shared = self.target(scope, scope.kinds)
        outer = [replace(variable, assignable=variable == shared) for variable in scope.variables]
        header, *body = self.function(self.expressions.new_name("inner"), scope, outer, depth)
        function = scope.functions[-1]
        if function.parameters == (Kind.INT,) and function.result is Kind.INT:
            scope.variables.append(Variable(function.name, Kind.FUNCTION, assignable=False))
        is_global = shared is not None and shared.name.startswith("shared")
        declaration = [f"    {'global' if is_global else 'nonlocal'} {shared.name}"] if shared else []
        return [header, *declaration, *body, *self.use(function, scope)]

    def function(self, name: str, scope: Scope, outer: list[Variable], depth: int) -> Lines:
        """Adds the function to the scope, after its body, so that nothing recurses."""
        parameters = [self.new_variable(scope) for _ in range(self.random.randint(1, 3))]
        result = None if self.random.random() < 0.25 else self.new_variable(scope).kind
        inner = Scope(scope.kinds, outer + parameters, [*scope.functions], result, in_generator=result is None)
        body = self.block(inner, depth, most=4)
        body.append(self.fill(f"return <{result.name}>" if result else "yield <INT>", inner))
        scope.functions.append(Function(name, tuple(parameter.kind for parameter in parameters), result))
        return [f"def {name}({', '.join(parameter.name for parameter in parameters)}):", *indented(body)]

    def use(self, function: Function, scope: Scope) -> Lines:
        call = self.expressions.call(function, scope, 1)
        shown_call = {None: f"list({call})", Kind.FUNCTION: f"{call}(2)"}.get(function.result, call)
        return self.guarded([f"print({shown_call})"])

    def guarded(self, lines: Lines) -> Lines:
        error = self.expressions.new_name("e")
        return ["try:", *indented(lines), f"except Exception as {error}:", f"    report({error})"]

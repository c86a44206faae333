"""A recursive descent calculator whose syntax tree is nested tuples."""

import math

FUNCTIONS = {"sqrt": math.sqrt, "abs": abs, "max": max}


def tokenize(text):
    i = 0
    while i < len(text):
        c = text[i]
        if c.isspace():
            i += 1
        elif c.isdigit() or c.isalpha():
            j = i
            while j < len(text) and (text[j].isalnum() or text[j] == "."):
                j += 1
            word = text[i:j]
            yield ("name", word) if c.isalpha() else ("num", float(word) if "." in word else int(word))
            i = j
        else:
            yield "op", c
            i += 1
    yield "end", None


class Parser:
    def __init__(self, text):
        self.tokens = tokenize(text)
        self.advance()

    def advance(self):
        self.kind, self.value = next(self.tokens)

    def accept(self, *symbols):
        if self.kind == "op" and self.value in symbols:
            symbol = self.value
            self.advance()
            return symbol

    def expression(self):
        node = self.term()
        while op := self.accept("+", "-"):
            node = (op, node, self.term())
        return node

    def term(self):
        node = self.factor()
        while op := self.accept("*", "/"):
            node = (op, node, self.factor())
        return node

    def factor(self):
        if self.accept("-"):
            return ("neg", self.factor())
        if self.accept("("):
            node = self.expression()
            if not self.accept(")"):
                raise SyntaxError("expected )")
            return node
        kind, value = self.kind, self.value
        if kind not in ("num", "name"):
            raise SyntaxError(f"unexpected {value!r}")
        self.advance()
        if kind == "name" and self.accept("("):
            argument = self.expression()
            self.accept(")")
            return ("call", value, argument)
        return (kind, value)


def evaluate(node, env):
    tag = node[0]
    if tag == "num":
        return node[1]
    if tag == "name":
        return env[node[1]]
    if tag == "neg":
        return -evaluate(node[1], env)
    if tag == "call":
        return FUNCTIONS[node[1]](evaluate(node[2], env))
    a, b = evaluate(node[1], env), evaluate(node[2], env)
    return a + b if tag == "+" else a - b if tag == "-" else a * b if tag == "*" else a / b


for source in ["1 + 2 * 3", "-(x - 4.5) / 2", "sqrt(x * 8) + abs(-1)", "(1 +", "y", "1/0"]:
    try:
        tree = Parser(source).expression()
        print(tree, "=", evaluate(tree, {"x": 2}))
    except (SyntaxError, KeyError, ZeroDivisionError) as e:
        print(source, "->", type(e).__name__, e)

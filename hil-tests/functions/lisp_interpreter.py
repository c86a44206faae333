"""Evaluates s-expressions, with closures and environments."""

import operator as op


class Env(dict):
    def __init__(self, names=(), values=(), outer=None):
        super().__init__(zip(names, values))
        self.outer = outer

    def find(self, name):
        if name in self:
            return self
        if self.outer is None:
            raise NameError(name)
        return self.outer.find(name)


class Procedure:
    def __init__(self, params, body, env):
        self.params, self.body, self.env = params, body, env

    def __call__(self, *args):
        return run(self.body, Env(self.params, args, self.env))


def read(tokens):
    token = tokens.pop(0)
    if token == "(":
        items = []
        while tokens[0] != ")":
            items.append(read(tokens))
        tokens.pop(0)
        return items
    return int(token) if token.lstrip("-").isdigit() else token


top = Env()
top.update(
    {
        "+": op.add,
        "-": op.sub,
        "*": op.mul,
        "<": op.lt,
        "list": lambda *x: list(x),
        "car": lambda x: x[0],
        "cdr": lambda x: x[1:],
        "cons": lambda x, y: [x] + y,
        "null?": lambda x: x == [],
    }
)


def run(x, env=top):
    if isinstance(x, str):
        return env.find(x)[x]
    if not isinstance(x, list):
        return x
    head, *rest = x
    if head == "if":
        test, yes, no = rest
        return run(yes if run(test, env) else no, env)
    if head == "define":
        env[rest[0]] = run(rest[1], env)
    elif head == "lambda":
        return Procedure(rest[0], rest[1], env)
    else:
        return run(head, env)(*[run(arg, env) for arg in rest])


def show(x):
    return "(" + " ".join(map(show, x)) + ")" if isinstance(x, list) else str(x)


for source in [
    "(define fact (lambda (n) (if (< n 2) 1 (* n (fact (- n 1))))))",
    "(define map (lambda (f xs) (if (null? xs) xs (cons (f (car xs)) (map f (cdr xs))))))",
    "(map fact (list 1 5 10))",
    "(oops 1)",
]:
    try:
        print(show(run(read(source.replace("(", " ( ").replace(")", " ) ").split()))))
    except NameError as e:
        print("unbound:", e)

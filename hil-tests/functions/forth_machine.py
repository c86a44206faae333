class ForthError(Exception):
    pass


class Forth:
    def __init__(self):
        self.stack = []
        self.out = []
        push, pop = self.stack.append, self.stack.pop
        self.words = {
            "dup": lambda: push(self.stack[-1]),
            "drop": pop,
            "swap": lambda: self.stack.extend([pop(), pop()]),
            "over": lambda: push(self.stack[-2]),
            ".": lambda: self.out.append(str(pop())),
        }
        for name, fn in [
            ("+", int.__add__),
            ("*", lambda a, b: a * b),
            ("-", lambda a, b: a - b),
            ("<", lambda a, b: -(a < b)),
            ("/mod", divmod),
        ]:
            self.words[name] = self.binary(fn)

    def binary(self, fn):
        def run():
            b, a = self.stack.pop(), self.stack.pop()
            r = fn(a, b)
            self.stack.extend(reversed(r) if isinstance(r, tuple) else [r])

        return run

    def compile(self, tokens, until=()):
        code = []
        for t in tokens:
            if t in until:
                return code, t
            if t == ":":
                name = next(tokens)
                body, _ = self.compile(tokens, (";",))
                self.words[name] = lambda body=body: self.run(body)
            elif t == "if":
                yes, end = self.compile(tokens, ("else", "then"))
                no = self.compile(tokens, ("then",))[0] if end == "else" else []
                code.append(("if", yes, no))
            else:
                code.append(int(t) if t.lstrip("-").isdigit() else t)
        return code, None

    def run(self, code):
        for item in code:
            if type(item) is int:
                self.stack.append(item)
            elif type(item) is tuple:
                self.run(item[1] if self.stack.pop() else item[2])
            elif item in self.words:
                self.words[item]()
            else:
                raise ForthError(item + " ?")


f = Forth()
for line in [
    ": fact dup 2 < if drop 1 else dup 1 - fact * then ; 10 fact .",
    "-7 2 /mod . .",
    "1 2 frob",
    "drop drop drop",
]:
    try:
        f.run(f.compile(iter(line.split()))[0])
    except (ForthError, IndexError) as e:
        f.out.append(f"<{e}>")
print(" ".join(f.out), f.stack)

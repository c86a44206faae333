"""Code that would fail for these types, behind a test that keeps it from running."""


def f(x):
    if isinstance(x, int):

        def g():
            return x + 1

        return g()
    return [c for c in x]


print([f(v) for v in (1, "ab")])


class H:
    def __init__(s, v):
        s.v = v

    def get(s):
        if s.v is None:
            return 0
        if isinstance(s.v, str):
            return len(s.v)
        return s.v + 1


print(H(None).get(), H("ab").get(), H(1).get())


def size(kind, x):
    if kind == "text":
        return text(x)
    return x + 1


def text(x):
    return x.upper()


print(size("text", "a"), size("n", 1))
DEBUG = False


def log(o):
    if DEBUG:
        print(o.details)


log(1)
print("ok")


def opt(items=None, key=None):
    if items:
        return items[0]
    if key:
        return key(1)
    return 0


print(opt(), opt([]), opt(()), opt(key=str))


class N:
    def __init__(self):
        self.cb = None
        self.child = None

    def run(self):
        if self.cb:
            self.cb()
        if self.child is not None:
            self.child.run()
        while self.child:
            self.child = self.child.child


N().run()

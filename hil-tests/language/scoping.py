"""Which variable a name means, and what happens when it has no value."""

x = "global"


def shadow():
    x = "local"

    def inner():
        global x
        x += "!"
        return x

    return inner(), x


print(shadow(), x)


class Body:
    x = x + " in class"
    seen = [x for _ in range(1)]
    first = [c for c in x[:2]]

    def method(self):
        return x


print(Body.x, Body.seen, Body.first, Body().method())
i = 10
print([i for i in range(3)], i, {i: i for i in (1, 2)}, i)
for i in range(0):
    pass
print(i)
for i in range(3):
    i *= 10
print(i)


def unbound(flag):
    if flag:
        value = 1
    try:
        return value
    except UnboundLocalError as error:
        return str(error)


print(unbound(True), unbound(False))


def deleted():
    value = [1]
    del value
    try:
        print(value)
    except NameError as error:
        print(type(error).__name__)
    value = "again"
    return value


print(deleted())


def handler_name():
    error = "before"
    try:
        raise KeyError(1)
    except KeyError as error:
        kept = error
    try:
        print(error)
    except NameError:
        print("gone", repr(kept))


handler_name()


def early():
    try:
        return later
    except NameError as error:
        return str(error)


print(early())
later = 5
print(early())
del later
print(early())


def makes_global():
    global made
    made = 3


makes_global()
print(made + 1)


def uses_builtin():
    return abs(-3)


print(uses_builtin())
abs = lambda value: "mine"
print(uses_builtin())
del abs
print(uses_builtin())


def walrus(data):
    squares = [last := n * n for n in data]
    if any((big := n) > 2 for n in data):
        print(big)
    while (size := len(data)) > 1:
        data.pop()
    return squares, last, size


print(walrus([1, 2, 3, 4]))
LIMIT = 4


def twice():
    return LIMIT * 2


print(twice())
LIMIT = 5
print(twice())


class Settings:
    RATE = 10
    DEPTH = 2


setattr(Settings, "RATE", 20)
print(Settings.RATE * 2, Settings.DEPTH * 2)


def retyped(value):
    value = str(value)
    value = [value]
    value = len(value) / 2
    return value


print(retyped(1))


def redefined():
    return 1


first = redefined


def redefined():
    return 2


print(first(), redefined())
if len(x) > 100:

    def chosen():
        return "long"
else:

    def chosen():
        return "short"


print(chosen())


class Private:
    __count = 1

    def __init__(self):
        self.__value = 2

    def show(self):
        return self.__value, self.__count, Private.__count, self.__helper()

    def __helper(self):
        return 3


class Derived(Private):
    def __init__(self):
        super().__init__()
        self.__value = "own"


print(Derived().show(), Derived()._Derived__value, Derived()._Private__value)


def class_in_function(scale):
    class Local:
        def times(self, n):
            return n * scale

    return Local()


print(class_in_function(3).times(2))

"""An exception keeps the variables of the frames that it has left, until it is dropped."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("deleted", self.name)


def source(name):
    try:
        yield name
        yield name
    finally:
        print("closed", name)


def inner(argument):
    own = source("variable")
    next(own)
    for _ in source("loop"):
        raise ValueError(argument.name)


def outer():
    own = Noisy("outer")
    inner(Noisy("argument"))
    return own


try:
    outer()
except ValueError:
    print("handler")
print("after")

kept = None
try:
    outer()
except ValueError as error:
    kept = error
print("kept")
del kept


def translated():
    own = Noisy("translating")
    try:
        outer()
    except ValueError as error:
        raise KeyError(own.name) from error


try:
    translated()
except KeyError:
    print("handler of the second")

try:
    print([1 // len(item[13:]) for item in source("comprehension")])
except ZeroDivisionError:
    print("handler of the comprehension")


def stubborn():
    own = Noisy("stubborn")
    try:
        yield
    finally:
        raise ValueError(own.name)


next(stubborn())
print("goes on")

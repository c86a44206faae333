"""Decorators on functions, methods and classes."""

import functools
from contextlib import contextmanager


def traced(function):
    @functools.wraps(function)
    def wrapper(*arguments, **keywords):
        wrapper.calls += 1
        result = function(*arguments, **keywords)
        print(function.__name__, keywords, "->", result)
        return result

    wrapper.calls = 0
    return wrapper


def tagged(tag):
    print("made", tag)

    def decorate(function):
        print("applied", tag)
        return lambda *arguments: f"<{tag}>{function(*arguments)}</{tag}>"

    return decorate


@tagged("a")
@tagged("b")
@traced
def greet(name):
    return "hi " + name


@traced
def factorial(n):
    """Multiplies."""
    return 1 if n < 2 else n * factorial(n - 1)


print(
    greet("x"),
    factorial(n=3),
    factorial.calls,
    factorial.__name__,
    factorial.__doc__,
    greet.__name__,
    factorial.__wrapped__(1),
)


class Device:
    level = 1

    @traced
    def read(self, channel=0):
        return self.level + channel

    @staticmethod
    @traced
    def version():
        return "1.0"

    @classmethod
    @traced
    def default(cls):
        return cls.level

    @property
    @traced
    def doubled(self):
        return self.level * 2

    @functools.cached_property
    def serial(self):
        print("computed")
        return 42

    @functools.lru_cache(maxsize=None)
    def slow(self, n):
        print("slow", n)
        return n


device = Device()
print(
    device.read(channel=2), Device.read(device), device.version(), Device.default(), device.doubled, device.read.calls
)
print(device.serial, device.serial, device.slow(1), device.slow(1), device.read.__name__)
del device.serial
print(device.serial)


class Counted:
    def __init__(self, function):
        self.function, self.count = function, 0

    def __call__(self, *arguments):
        self.count += 1
        return self.function(*arguments)


@Counted
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print(fibonacci(8), fibonacci.count)
commands = {}


def command(function=None, *, name=None):
    if function is None:
        return functools.partial(command, name=name)
    commands[name or function.__name__] = function
    return function


@command
def start():
    return 1


@command(name="halt")
def stop():
    return "stopped"


print({name: action() for name, action in commands.items()})


def register(cls):
    cls.label = cls.__name__.lower()
    commands[cls.label] = cls
    return cls


@register
class Motor:
    def __repr__(self):
        return "a " + self.label


print(commands["motor"]())


@lambda function: function()
def computed():
    return [1, 2]


print(computed)


@contextmanager
def section(name):
    print("open", name)
    try:
        yield name.upper()
    except KeyError as error:
        print("swallowed", error)
    finally:
        print("close", name)


with section("a") as label, section("b"):
    raise KeyError(label)


@section("decorating")
def inside():
    return 3


print(inside(), inside())


@functools.total_ordering
class Version:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __lt__(self, other):
        return self.n < other.n


print(Version(1) <= Version(1), Version(2) > Version(1), Version(1) >= Version(2), max(Version(3), Version(4)).n)

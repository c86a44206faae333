"""Exceptions through try, finally and with."""


def show(error):
    print(repr(error), "cause", repr(error.__cause__), "context", repr(error.__context__), error.__suppress_context__)


def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except Exception as error:
        show(error)


def overrides(n):
    for turn in range(3):
        try:
            if n == 0:
                return "try"
            if n == 1:
                raise ValueError(turn)
            if n == 2:
                break
            continue
        finally:
            if turn == 0:
                continue
            if n == 1:
                return "swallowed"
    return "end", turn


print([overrides(n) for n in range(4)])


def value_is_kept():
    n = 1
    try:
        return n
    finally:
        n = 2


print(value_is_kept())


def chained(how):
    try:
        {}["key"]
    except KeyError as error:
        if how == 0:
            raise ValueError("plain")
        if how == 1:
            raise ValueError("from") from error
        if how == 2:
            raise ValueError("none") from None
        if how == 3:
            raise error
        if how == 4:
            raise ValueError from OSError
        return 1 // (how - 5)


for how in range(6):
    attempt(chained, how)


def in_finally():
    try:
        raise KeyError("first")
    finally:
        raise IndexError("second")


attempt(in_finally)


def in_else():
    try:
        pass
    except ValueError:
        print("not here")
    else:
        raise ValueError("else")


attempt(in_else)


def reraise():
    raise


def nested():
    try:
        raise KeyError("outer")
    except KeyError:
        try:
            raise ValueError("inner")
        except ValueError:
            pass
        reraise()


attempt(nested)
attempt(reraise)


class Base(Exception):
    code = 0


class Timeout(Base, TimeoutError):
    code = 7

    def __init__(self, device, after):
        super().__init__(f"{device} after {after}")
        self.device = device


class Quiet(Base):
    def __init__(self, a, b):
        self.total = a + b


class Worded(Base):
    def __str__(self):
        return "worded " + super().__str__()


for error in [
    Base(),
    Base(1, "two"),
    Timeout("adc", 3),
    Quiet(1, 2),
    Worded("x"),
    KeyError("k"),
    OSError(2, "gone"),
    StopIteration(3),
]:
    try:
        raise error
    except (KeyError, OSError) as caught:
        print("first", caught, caught.args, caught is error, type(caught).__name__)
    except Base as caught:
        print("second", caught, repr(caught), caught.code)
    except BaseException as caught:
        print("third", f"{caught} {caught!r}")
for kind in (ValueError, ZeroDivisionError, Base):
    for wanted in (ArithmeticError, Exception):
        try:
            try:
                raise kind
            except wanted:
                print("caught", end=" ")
        except Exception:
            print("missed", end=" ")
print()


class Manager:
    def __init__(self, name, swallow=False, fail=""):
        self.name, self.swallow, self.fail = name, swallow, fail

    def __enter__(self):
        print("enter", self.name)
        if self.fail == "enter":
            raise OSError("enter")
        return self.name, 1

    def __exit__(self, kind, value, traceback):
        print("exit", self.name, kind and kind.__name__, repr(value), traceback is None)
        if self.fail == "exit":
            raise OSError("exit")
        return self.swallow


def managed(swallow, fail, raises):
    with Manager("a", swallow) as (name, number), Manager("b", fail=fail):
        if raises:
            raise ValueError(name)
        return number
    return "after"


for case in [
    (False, "", False),
    (True, "", True),
    (False, "enter", False),
    (False, "exit", True),
    (True, "exit", False),
]:
    attempt(managed, *case)


def progress():
    step = 0
    try:
        step = 1
        step, other = 2, [][step]
    except IndexError:
        return step


print(progress())


def partial_unpack():
    a = b = 0
    items = []
    try:
        a, items[3], b = 1, 2, 3
    except IndexError as error:
        print(a, b, error)


partial_unpack()


def check(n):
    assert n, ("message", n)
    assert n > 1
    return n


for n in range(3):
    attempt(check, n)
try:
    try:
        raise KeyboardInterrupt
    except Exception:
        print("wrong")
except KeyboardInterrupt:
    print("not an Exception")
try:
    raise SystemExit(3)
except SystemExit as stop:
    print(stop.code)
error = ValueError("noted")
error.add_note("a note")
error.extra = [1]
print(error.__notes__, error.extra, hasattr(ValueError("other"), "extra"))

"""The exception being handled, and when a generator that is dropped runs its `finally`."""


def f():
    try:
        raise KeyError(1)
    finally:
        try:
            raise ValueError(2)
        except ValueError as e:
            print(repr(e.__context__))


try:
    f()
except KeyError as e:
    print(repr(e.__context__))


class M:
    def __enter__(self):
        return self

    def __exit__(self, *a):
        raise


try:
    with M():
        raise OSError("in")
except OSError as e:
    print(e)
try:
    try:
        1 / 0
    except ZeroDivisionError:
        assert False
except AssertionError as e:
    print(repr(e.__context__))
try:
    try:
        1 / 0
    except ZeroDivisionError:
        [][1]
except IndexError as e:
    print(repr(e.__context__))


def g():
    print("start")
    yield 1


x = g()
print("made")


def h(a=[]):
    a.append(1)
    yield len(a)


print(list(h()), list(h()))


def f():
    gen = fin()
    next(gen)
    print("end of f")


def fin():
    try:
        yield 1
    finally:
        print("closed")


f()
print("after")


def k():
    gen = fin()
    next(gen)
    del gen
    print("deleted")
    l = [fin()]
    next(l[0])
    l.clear()
    print("cleared")


k()


def f(n):
    try:
        return 10 // n
    except ZeroDivisionError:
        return "z"
    finally:
        n = None


print(f(0), f(2))


def g():
    for i in range(3):
        try:
            try:
                continue
            finally:
                print("a", i)
                if i == 1:
                    break
        finally:
            print("b", i)
    while True:
        with open_ctx():
            break


from contextlib import nullcontext as open_ctx

g()

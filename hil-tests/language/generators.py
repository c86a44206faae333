"""Generators: sending, throwing, closing and delegating."""


def averager():
    total = count = 0
    average = None
    while True:
        value = yield average
        if value is None:
            return count, average
        total += value
        count += 1
        average = total / count


def delegator(results):
    while True:
        results.append((yield from averager()))


results = []
g = delegator(results)
print(next(g), g.send(1), g.send(2.5), g.send(None), g.send(4), next(g), results)


def attempt(action):
    try:
        print("gives", action())
    except BaseException as error:
        print("raises", repr(error))


def guarded(name):
    try:
        yield 1
        yield 2
    except ValueError as error:
        yield str(error)
    finally:
        print("finally", name)


g = guarded("a")
attempt(lambda: g.send(1))
attempt(lambda: next(g))
attempt(lambda: g.throw(ValueError("thrown")))
attempt(lambda: g.throw(KeyError))
attempt(lambda: next(g))
attempt(lambda: g.throw(KeyError("after")))
attempt(g.close)
g = guarded("never started")
g.close()
print(list(g))
g = guarded("dropped")
next(g)
g = guarded("unstarted")
print("after drop")
for item in guarded("break"):
    break
print("after break")


def returns_early():
    for item in guarded("return"):
        return item


print(returns_early())


def raises_in_loop():
    try:
        for item in guarded("unwound"):
            raise KeyError(item)
    except KeyError:
        print("caught")


raises_in_loop()
print(next(guarded("temporary")))


def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2


s = stubborn()
next(s)
attempt(s.close)


def leaks_stop():
    yield next(iter([]))


attempt(lambda: list(leaks_stop()))


def reentrant():
    yield next(me)


me = reentrant()
attempt(lambda: next(me))


def result():
    return 5
    yield


try:
    next(result())
except StopIteration as stop:
    print(stop.value, stop.args)


def outer():
    try:
        yield from guarded("inner")
        yield from [7, 8]
    finally:
        print("finally outer")


o = outer()
print(next(o), o.throw(ValueError("through")), next(o))
attempt(lambda: o.send(3))
o = outer()
next(o)
o.close()


def walk(tree):
    if isinstance(tree, list):
        for branch in tree:
            yield from walk(branch)
    else:
        yield tree


print(list(walk([1, [2, [3, "four"], []], [[5.0]]])))


def in_expressions():
    print([(yield 1), (yield 2)], (yield 3) + (yield 4), {(yield 5): (yield 6)})


e = in_expressions()
print([next(e)] + [e.send(n * 10) for n in range(1, 6)])
attempt(lambda: e.send(60))


def yields_in_finally():
    try:
        return "returned"
    finally:
        yield "late"


def show_result(inner):
    print((yield from inner))


print(list(show_result(yields_in_finally())))


def handling():
    try:
        raise KeyError("own")
    except KeyError:
        yield 1
        raise


h = handling()
next(h)
try:
    raise ValueError("caller")
except ValueError as error:
    print(error.__context__)
    attempt(lambda: next(h))
numbers = (n for n in range(6))
print(2 in numbers, list(zip(numbers, numbers)), list(numbers), iter(numbers) is numbers, next(numbers, "done"))


def sieve(source):
    prime = next(source)
    yield prime
    if prime < 20:
        yield from sieve(n for n in source if n % prime)


print(list(sieve(iter(range(2, 100)))))


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration("end")
        self.n -= 1
        return self.n


class Squares:
    def __getitem__(self, index):
        if index > 3:
            raise IndexError(index)
        return index * index


print(list(show_result(Countdown(2))), list(Squares()), 9 in Squares(), [*Countdown(3)], sum(Squares()))


def changes_type():
    value = 1
    yield value
    value = str(value)
    yield value
    value = [value]
    yield value


print(list(changes_type()), list((lambda: (yield 4))()))

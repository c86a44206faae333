"""An exception that outlives its handler keeps the frame that caught it, and those of its callers."""

import gc


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("deleted", self.name)


errors = []


def attempt(name, keeps):
    own = Noisy(name)
    try:
        raise ValueError(own.name)
    except ValueError as error:
        if keeps:
            errors.append(error)


def between(name, keeps):
    attempt(name, keeps)


def quiet():
    own = Noisy("sibling")
    return own.name


def caller(keeps):
    first = Noisy("first")
    between("catcher", keeps)
    quiet()
    last = Noisy("last")
    return first.name + last.name


def failing_caller():
    own = Noisy("failing caller")
    between("its catcher", True)
    raise KeyError(own.name)


def results():
    own = Noisy("generator")
    for number in range(2):
        try:
            yield 1 // number
        except ZeroDivisionError as error:
            yield error
    yield own.name


def start(source):
    own = Noisy("starter")
    errors.append(next(source))
    return own.name


def finish(source):
    own = Noisy("finisher")
    print(own.name, list(source))


def in_a_cycle():
    own, last = Noisy("cycle"), None
    try:
        raise ValueError(own.name)
    except ValueError as error:
        last = error
    return last is None


def drop():
    print("dropping")
    errors.clear()
    print("dropped")


for keeps in (False, True):
    caller(keeps)
    drop()

try:
    failing_caller()
except KeyError:
    print("handler")
drop()

source = results()
start(source)
finish(source)
drop()


def abandoned(own, is_inside):
    try:
        raise ValueError
    except ValueError as error:
        errors.append(error)
        if is_inside:
            yield 1
    yield 2


def abandoned_later(own):
    try:
        raise ValueError
    except ValueError as error:
        errors.append(error)
    yield 1


class Keeper:
    def __enter__(self):
        pass

    def __exit__(self, kind, error, traceback):
        errors.append(error)
        return True


def abandoned_after_with(own):
    with Keeper():
        raise ValueError
    yield 1


next(abandoned_after_with(Noisy("abandoned after with")))
drop()
for is_inside in (True, False):
    next(abandoned(Noisy("abandoned"), is_inside))
    drop()
next(abandoned_later(Noisy("abandoned later")))
drop()

in_a_cycle()
print("collecting")
gc.collect()
print("collected")

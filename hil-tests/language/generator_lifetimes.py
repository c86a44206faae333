"""A generator is closed when its last holder lets go, however the code is left."""

import contextlib


def source(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)


def started(name):
    made = source(name)
    next(made)
    return made


def fail(message):
    print(message)
    raise ValueError(message)


def check(holds):
    print("checking")
    if not holds:
        fail("failed")


def show(value):
    print("showing", value)
    return value


def loop_raises():
    for _ in source("loop"):
        print("in the loop")
        raise ValueError


def loop_returns():
    for outer in source("outer"):
        for inner in source("inner"):
            return show(outer + inner)


def loop_returns_through_finally():
    try:
        for item in source("loop"):
            return show(item)
    finally:
        print("finally")


def loop_calls_what_raises():
    for _ in enumerate(source("loop")):
        fail("called")


def loop_is_left_before_the_handler():
    try:
        for _ in source("loop"):
            fail("called")
    except ValueError:
        print("handled")


def variable_and_raise():
    kept = started("variable")
    if next(kept) == 2:
        print("in the branch")
        raise ValueError
    print("never")


def variable_and_a_check_that_folds():
    kept = started("variable")
    print(next(kept))
    check(False)


def variable_and_endless_loop():
    first, second, turns = started("first"), started("second"), 0
    print(first is second)
    while True:
        turns += 1
        check(turns < 3)


def variable_is_replaced():
    kept = started("old")
    print(next(kept))
    kept = started("new")
    fail("replaced")


def variable_in_a_list():
    kept = [(started("listed"), 1)]
    print(len(kept))
    fail("called")


def parameter():
    def take(given):
        fail("called")

    take(started("argument"))


def captured():
    def make():
        kept = started("captured")

        def use():
            print(next(kept))
            print("used")

        return use

    make()()
    print("returned")


def comprehension_raises():
    return [fail("item") for _ in source("comprehension")]


def comprehension_variable():
    for _ in range(2):
        print([show(next(each)) for each in map(source, "ab")])


def builtin_argument():
    print(next(map(show, source("mapped"))))
    print(list(map(fail, map(str, source("mapped")))))


def endless_generator():
    def ticks():
        kept = started("held by a generator")
        yield next(kept)
        while True:
            yield 0

    for turn, tick in enumerate(ticks()):
        print(tick)
        if turn == 2:
            break


def view_locks_until_the_raise():
    data = bytearray(2)
    view = memoryview(data)
    print(len(view))
    try:
        data.append(1)
    except BufferError:
        print("locked")
    raise ValueError


for case in (
    loop_raises,
    loop_returns,
    loop_returns_through_finally,
    loop_calls_what_raises,
    loop_is_left_before_the_handler,
    variable_and_raise,
    variable_and_a_check_that_folds,
    variable_and_endless_loop,
    variable_is_replaced,
    variable_in_a_list,
    parameter,
    captured,
    comprehension_raises,
    comprehension_variable,
    builtin_argument,
    endless_generator,
    view_locks_until_the_raise,
):
    print("--", case.__name__)
    with contextlib.suppress(ValueError):
        case()

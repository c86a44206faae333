"""Coroutines run by hand, with no event loop."""


class Suspend:
    def __init__(self, label):
        self.label = label

    def __await__(self):
        answer = yield self.label
        return answer


def drive(coroutine, answer=None):
    try:
        print("yields", coroutine.send(None))
        while True:
            print("yields", coroutine.send(answer))
    except StopIteration as stop:
        print("returns", stop.value)


async def add(left, right):
    return left + (await Suspend("add") or 0) + right


async def nested(depth):
    return depth if depth == 0 else await nested(depth - 1) + await add(depth, 1)


drive(add(1, 2), 10)
drive(nested(3), 100)


async def guarded():
    try:
        await Suspend("first")
    except KeyError as error:
        print("caught", error)
        await Suspend("second")
    finally:
        print("cleans up")


running = guarded()
print(running.send(None), running.throw(KeyError("k")))
running.close()
try:
    running.send(None)
except RuntimeError as error:
    print(error)

dropped = guarded()
dropped.send(None)
del dropped
print("dropped")


async def stubborn():
    try:
        await Suspend(1)
    except GeneratorExit:
        await Suspend(2)


async def stops():
    raise StopIteration


async def awaits(other):
    return await other


shared = add(0, 0)
shared.send(None)
for action in (
    lambda: add(1, 1).send(5),
    lambda: stops().send(None),
    lambda: awaits(shared).send(None),
    lambda: add(1, 1).throw(ValueError("early")),
):
    try:
        action()
    except (TypeError, RuntimeError, ValueError) as error:
        print(type(error).__name__, error)

resisting = stubborn()
resisting.send(None)
try:
    resisting.close()
except RuntimeError as error:
    print(error)


class Manager:
    def __init__(self, name, swallows):
        self.name, self.swallows = name, swallows

    async def __aenter__(self):
        await Suspend("enter " + self.name)
        return self.name

    async def __aexit__(self, cls, error, frames):
        await Suspend(f"exit {self.name} {error!r}")
        return self.swallows


async def managed():
    for turn in range(3):
        async with Manager("a", False) as first, Manager("b", True) as second:
            print(first, second)
            if turn == 0:
                continue
            if turn == 1:
                raise IndexError(turn)
            return "left"


drive(managed())


class Countdown:
    def __init__(self, count):
        self.count = count

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self.count:
            raise StopAsyncIteration
        self.count -= 1
        await Suspend("next")
        return self.count


async def loops():
    async for number in Countdown(2):
        print(number)
    else:
        print("ended")
    async for number in Countdown(5):
        if number == 3:
            break
    squares = {number: number**2 async for number in Countdown(3) if number}
    return squares, [await add(number, 0) for number in range(2)], await anext(aiter(Countdown(0)), "none")


drive(loops(), 1)


class Wrapper:
    def __await__(self):
        return add(5, 6).__await__()


drive(awaits(Wrapper()), 1)
print(type(shared).__name__)

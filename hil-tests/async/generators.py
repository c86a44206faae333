"""Asynchronous generators."""

import asyncio
import contextlib


async def ticks(count):
    try:
        for number in range(count):
            await asyncio.sleep(0)
            yield number
    finally:
        await asyncio.sleep(0)
        print("ticks end", count)


async def echo():
    heard = None
    while True:
        try:
            heard = yield heard
        except KeyError:
            heard = "key"


async def resists():
    try:
        yield 1
    except GeneratorExit:
        yield 2


@contextlib.asynccontextmanager
async def opened(name):
    print("open", name)
    try:
        yield name.upper()
    except LookupError as error:
        print("swallows", repr(error))
    finally:
        await asyncio.sleep(0)
        print("close", name)


async def farewell(word):
    print(word)


async def main():
    print([number async for number in ticks(3)])
    print([pair async for pair in ((number, -number) async for number in ticks(2))])
    async for number in ticks(5):
        if number == 1:
            break
    print("left")
    for _ in range(4):
        await asyncio.sleep(0)
        print("turn")
    async with contextlib.aclosing(ticks(7)) as source:
        print(await anext(source))
    print(await anext(source, "spent"))

    talker = echo()
    print(await talker.asend(None), await talker.asend("a"), await talker.athrow(KeyError))
    await talker.aclose()
    try:
        await talker.asend("b")
    except StopAsyncIteration:
        print("stopped")

    stubborn = resists()
    await anext(stubborn)
    try:
        await stubborn.aclose()
    except RuntimeError as error:
        print(error)
    print(await anext(stubborn, None))

    async with opened("a") as name:
        print(name)
        raise IndexError(3)
    async with contextlib.AsyncExitStack() as stack:
        print(await stack.enter_async_context(opened("b")))
        stack.push_async_callback(farewell, "bye")
        stack.callback(print, "plain")


asyncio.run(main())

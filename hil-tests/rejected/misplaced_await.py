"""What may stand only in an `async def`, and what may not."""


def read(lock, source):
    await lock.acquire()  # error: outside async function
    async with lock:  # error: outside async function
        pass
    return [item async for item in source]  # error: outside of an asynchronous function


async def items():
    yield 1
    yield from [2]  # error: inside async function
    return 3  # error: with value in async generator


def leave():
    try:
        pass
    except* OSError:
        return  # error: except* block

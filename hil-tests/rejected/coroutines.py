"""A coroutine that nothing awaits never runs, and only some things can be awaited."""

import asyncio


async def blink():
    pass


async def main():
    blink()  # error: never awaited
    asyncio.sleep(1)  # error: never awaited
    await print("ready")  # error: can't be used in 'await'


asyncio.run(main())

"""`TaskGroup`, and what is reported of a task that nobody awaits."""

import asyncio


async def work(delay, error=None):
    try:
        await asyncio.sleep(delay)
    except asyncio.CancelledError:
        print("cancelled", delay)
        raise
    if error:
        raise error
    return delay


async def main():
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(work(delay)) for delay in (0.1, 0)]
    print([task.result() for task in tasks])
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(work(0, KeyError("k")))
            group.create_task(work(0, ValueError("v")))
            group.create_task(work(60))
            await work(30)
    except* KeyError as caught:
        print(repr(caught))
    except* ValueError as caught:
        print(caught, asyncio.current_task().cancelling())

    loop = asyncio.get_running_loop()
    loop.set_exception_handler(lambda loop, context: print(context["message"], repr(context["exception"])))
    asyncio.create_task(work(0, OSError(5)))
    await asyncio.sleep(0.1)
    kept = asyncio.create_task(work(0, OSError(6)))
    await asyncio.sleep(0.1)
    print(repr(kept.exception()))


asyncio.run(main())

"""The order in which tasks run, end and are cancelled."""

import asyncio


async def count(name, turns, delay=0):
    for turn in range(turns):
        print(name, turn)
        await asyncio.sleep(delay)
    return turns


async def word():
    await asyncio.sleep(0.1)
    return "word"


async def fails(delay):
    await asyncio.sleep(delay)
    raise ValueError(delay)


async def patient(name):
    try:
        await asyncio.sleep(3600)
    except asyncio.CancelledError as error:
        print(name, "cancelled", error.args)
        await asyncio.sleep(0)
        raise
    finally:
        print(name, "ends")


async def main():
    first, second = asyncio.create_task(count("a", 3)), asyncio.create_task(word(), name="talker")
    first.add_done_callback(lambda task: print("done", task.result()))
    print(first.get_name(), second.get_name(), first.done(), asyncio.current_task().get_name())
    print(await count("b", 2), await first + 1, (await second).upper())
    print(await asyncio.gather(count("c", 2, 0.1), word(), count("d", 1)))
    print(await asyncio.gather(fails(0), word(), return_exceptions=True), await asyncio.gather())
    try:
        await asyncio.gather(*[fails(0.1 * delay) for delay in (2, 1)])
    except ValueError as error:
        print("gather", error)

    sleeper = asyncio.create_task(patient("e"))
    await asyncio.sleep(0)
    print(sleeper.cancel("why"), sleeper.cancelling(), sleeper.cancelled())
    try:
        await sleeper
    except asyncio.CancelledError as error:
        print("awaited", error.args, sleeper.cancelled(), sleeper.cancel())

    print(await asyncio.wait_for(word(), 60), await asyncio.wait_for(asyncio.sleep(0, 5), None))
    try:
        await asyncio.wait_for(patient("f"), 0.1)
    except asyncio.TimeoutError:
        print("timed out")
    try:
        async with asyncio.timeout(0.1) as limit:
            await patient("g")
    except TimeoutError:
        print("expired", limit.expired())

    tasks = [asyncio.create_task(count(name, 1, delay)) for name, delay in (("h", 0.1), ("i", 1))]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    print(tasks[0] in done, tasks[1] in pending, len(asyncio.all_tasks()))
    for following in asyncio.as_completed([asyncio.create_task(asyncio.sleep(delay, delay)) for delay in (0.3, 0.1)]):
        print(await following)
    try:
        await asyncio.wait_for(asyncio.shield(tasks[1]), 0.1)
    except TimeoutError:
        print("shielded", await tasks[1])

    loop = asyncio.get_running_loop()
    future = loop.create_future()
    loop.call_later(0.1, future.set_result, 2.5)
    loop.call_soon(print, "soon", 1)
    loop.call_soon(print, "never").cancel()
    print(await future * 2)
    try:
        future.set_result(1.0)
    except asyncio.InvalidStateError as error:
        print(error)
    asyncio.create_task(patient("left behind"))
    await asyncio.sleep(0)
    return "result"


print(asyncio.run(main()))
try:
    asyncio.run(fails(0))
except ValueError as error:
    print(repr(error))
try:
    asyncio.get_running_loop()
except RuntimeError as error:
    print(error)

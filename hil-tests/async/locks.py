"""Events, locks, conditions, semaphores, barriers and queues are fair, also when a waiter is cancelled."""

import asyncio


async def hold(guard, name):
    async with guard:
        print(name, "in")
        await asyncio.sleep(0)
        print(name, "out")


async def contend(guard):
    tasks = [asyncio.create_task(hold(guard, name)) for name in "abcde"]
    await asyncio.sleep(0)
    tasks[2].cancel()
    await asyncio.sleep(0)
    tasks[3].cancel()
    print([type(it).__name__ for it in await asyncio.gather(*tasks, return_exceptions=True)], guard.locked())


async def listen(event, name):
    print(name, await event.wait())


async def take(condition, items, name):
    async with condition:
        await condition.wait_for(lambda: items)
        print(name, "takes", items.pop())


async def meet(barrier, name):
    print(name, "passes as", await barrier.wait())


async def consume(queue):
    while True:
        print("got", await queue.get(), queue.qsize())
        queue.task_done()


async def produce(queue):
    consumer = asyncio.create_task(consume(queue))
    for number in (3, 1, 2, 0):
        await queue.put(number)
        print("put", number, queue.full())
    await queue.join()
    consumer.cancel()
    try:
        queue.get_nowait()
    except asyncio.QueueEmpty:
        print("empty")


async def main():
    await contend(asyncio.Lock())
    await contend(asyncio.BoundedSemaphore(2))
    event = asyncio.Event()
    listeners = asyncio.gather(listen(event, "x"), listen(event, "y"))
    await asyncio.sleep(0)
    event.set()
    event.clear()
    await listeners

    condition, items = asyncio.Condition(), []
    takers = asyncio.gather(*(take(condition, items, name) for name in "pq"))
    for number in range(2):
        await asyncio.sleep(0)
        async with condition:
            items.append(number)
            condition.notify_all()
    await takers

    barrier = asyncio.Barrier(2)
    await asyncio.gather(*(meet(barrier, name) for name in "klmn"))
    for queue in (asyncio.Queue(2), asyncio.LifoQueue(), asyncio.PriorityQueue(3)):
        await produce(queue)
    try:
        asyncio.Lock().release()
    except RuntimeError as error:
        print(error)


asyncio.run(main())

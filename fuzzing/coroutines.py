"""Generates programs of tasks that wait for, cancel and time out one another, and compares their order with CPython's."""

import re
import sys
from random import Random

from fuzzing.cases import run_images
from fuzzing.compare import CONFIGURATIONS
from fuzzing.statements import Lines, indented

CASES = 4
# The loop counts the owners of a failed task, which the IL's interpreter does not show.
ON_EMULATORS = [configuration for configuration in CONFIGURATIONS if configuration.target]
# CPython's loop is given a clock that jumps over each wait, as an emulator's does.
INSTANT_WAITS = """\
import asyncio, selectors
clock = [0.0]
def jump(self, timeout):
    assert timeout is not None, "a generated program hangs"
    clock[0] += timeout + 1e-6
    return []
selectors.DefaultSelector.select = jump
asyncio.BaseEventLoop.time = lambda self: clock[0]
"""
HELPERS = """\
import asyncio
class Fault(Exception):
    pass
class World:
    def __init__(self):
        self.loop = asyncio.get_running_loop()
        self.start, self.taken, self.tasks, self.fuel = self.loop.time(), set(), [], 40
        self.lock, self.event, self.gate = asyncio.Lock(), asyncio.Event(), asyncio.Semaphore(2)
        self.queue, self.condition = asyncio.Queue(1), asyncio.Condition()
        self.futures = [self.loop.create_future() for _ in range(3)]
    def later(self, seconds):
        # No two waits end together, so that their order does not depend on the speed of the code.
        now = self.loop.time() - self.start
        second = round(now) + seconds
        while second in self.taken:
            second += 1
        self.taken.add(second)
        return second - now
    def spawn(self, coroutine):
        task = asyncio.create_task(coroutine)
        self.tasks.append(task)
        return task
    def task(self, number):
        return self.tasks[number % len(self.tasks)]
    def settle(self, number, how):
        future = self.futures[number]
        if future.done():
            self.futures[number] = self.loop.create_future()
        elif how == 0:
            future.set_result(number)
        elif how == 1:
            future.set_exception(Fault(number))
        else:
            future.cancel()
class Manager:
    def __init__(self, swallows):
        self.swallows = swallows
    async def __aenter__(self):
        await asyncio.sleep(0)
        print("enter")
    async def __aexit__(self, cls, error, frames):
        print("exit", repr(error))
        await asyncio.sleep(0)
        return self.swallows and cls is Fault
async def ticks(count):
    for number in range(count):
        await asyncio.sleep(0)
        yield number
def shown(result):
    return type(result).__name__ if isinstance(result, BaseException) else result
async def oversee(first):
    w = World()
    w.loop.set_exception_handler(lambda loop, context: None)
    w.spawn(first(w, 0))
    await asyncio.sleep(10_000.5)
    w.fuel = 0
    while waiting := [task for task in w.tasks if not task.done()]:
        for task in waiting:
            task.cancel()
        await asyncio.sleep(0)
    print([shown(result) for result in await asyncio.gather(*w.tasks, return_exceptions=True)])
"""
# `<name>` stands for one of the choices of that name.
CHOICES = {
    "digit": list("012"),
    "delay": ["0", "w.later(1)", "w.later(2)", "w.later(5)"],
    "call": ["<function>(w, n + <digit>)"],
    "other": ["w.futures[<digit>]", "w.spawn(<call>)", "w.spawn(<call>)"],
    "awaitable": [
        *("asyncio.sleep(0, n)", "asyncio.sleep(<delay>, 7)", "<call>", "<call>", "<other>", "w.queue.get()"),
        *("asyncio.wait_for(<other>, <delay>)", "asyncio.wait_for(w.event.wait(), <delay>)", "asyncio.shield(<other>)"),
    ],
    "statement": [
        *("await asyncio.sleep(0)", "await asyncio.sleep(0)", "await asyncio.sleep(<delay>)", "w.spawn(<call>)"),
        *("n += await <awaitable>", "print(await <awaitable>)", "await w.queue.put(n)", "w.event.set()"),
        *("w.event.clear()", "await w.event.wait()", "print(w.task(n + <digit>).cancel())", "w.spawn(<call>)"),
        *("w.settle(<digit>, <digit>)", "w.loop.call_soon(print, 'soon', n)", "print(w.task(n).done())"),
        *("w.loop.call_later(w.later(2), w.task(n).cancel)", "w.loop.call_later(w.later(1), w.settle, <digit>, 0)"),
        "w.task(n).add_done_callback(lambda task: print('done', task.cancelled()))",
        "print(await asyncio.gather(<other>, <other>))",
        "print([shown(it) for it in await asyncio.gather(<other>, <other>, return_exceptions=True)])",
        "print([len(it) for it in await asyncio.wait([<other>, <other>], timeout=w.later(3), return_when=<when>)])",
        "print([n * it async for it in ticks(<digit>)])",
        "async with w.condition:\n    w.condition.notify(<digit>)",
        "async with w.condition:\n    await w.condition.wait()",
        "if n % 3 == <digit>:\n    raise Fault(n)",
        "if n % 4 == <digit>:\n    return n",
        "print(asyncio.current_task().cancelling())",
    ],
    "when": ["asyncio.FIRST_COMPLETED", "asyncio.FIRST_EXCEPTION", "asyncio.ALL_COMPLETED"],
}
COMPOUND = [
    ["async with w.lock:"],
    ["async with w.gate:"],
    ["async with Manager(n % 2 == 0):"],
    ["async with asyncio.timeout(<delay>):"],
    ["async for turn in ticks(2):"],
    ["for turn in range(2):"],
    ["try:", "except (Fault, TimeoutError) as error:\n    print(repr(error))"],
    ["try:", "except asyncio.CancelledError:\n    print('cancelled')"],
    ["try:", "finally:"],
    # CPython cancels a group's tasks in the order of their addresses, so it has only one.
    ["async with asyncio.TaskGroup() as group:\n    w.tasks.append(group.create_task(<call>))"],
]


class Writer:
    def __init__(self, random: Random, case: int) -> None:
        self._random = random
        self._names = [f"step{case}_{number}" for number in range(random.randint(2, 4))]
        self._marks = 0

    def case(self) -> Lines:
        lines = []
        for name in self._names:
            body = ["w.fuel -= 1", "if w.fuel < 0:", "    return 0", *self._block(2), "return n"]
            lines += [f"async def {name}(w, n):", *indented(body)]
        first = self._names[0]
        start = [f"w.spawn({self._random.choice(self._names)}(w, {number}))" for number in range(1, 4)]
        lines += [f"async def {first}_start(w, n):", *indented([*start, f"return await {first}(w, n)"])]
        return [*lines, f"asyncio.run(oversee({first}_start))"]

    def _block(self, depth: int) -> Lines:
        random, lines = self._random, []
        for _ in range(random.randint(1, 2 + depth)):
            if depth and random.random() < 0.35:
                for header in random.choice(COMPOUND):
                    lines += [*self._fill(header).splitlines(), *indented(self._block(depth - 1))]
            else:
                self._marks += 1
                lines += [*self._fill("<statement>").splitlines(), f"print({self._marks}, n)"]
        return lines

    def _fill(self, text: str) -> str:
        def choose(hole: re.Match[str]) -> str:
            return self._fill(self._random.choice(self._names if hole[1] == "function" else CHOICES[hole[1]]))

        return re.sub(r"<(\w+)>", choose, text)


def program(random: Random) -> str:
    return HELPERS + "".join(f"{line}\n" for case in range(CASES) for line in Writer(random, case).case())


if __name__ == "__main__":
    sys.exit(run_images("coroutines", __doc__, program, CASES, INSTANT_WAITS, ON_EMULATORS))

"""`queue` and `timeit`."""

import queue
import timeit

from lib_report import fails, show

for jobs in queue.Queue(3), queue.LifoQueue(3), queue.PriorityQueue(3):
    for job in (2, "b"), (3, "c"), (1, "a"):
        jobs.put(job)
    fails(lambda: jobs.put_nowait((4, "d")))
    show(jobs.full(), jobs.qsize(), jobs.queue, [jobs.get() for _ in range(3)], jobs.empty())
    fails(lambda: jobs.get(timeout=0.001))
    for _ in range(4):
        fails(jobs.task_done)
    jobs.join()

simple = queue.SimpleQueue()
simple.put("x")
show(simple.get(), simple.empty())
fails(simple.get_nowait)
fails(lambda: simple.get(timeout=-1))

calls = []
show(timeit.timeit(lambda: calls.append("run"), lambda: calls.append("setup"), lambda: len(calls), 3), calls)
show(timeit.repeat(calls.pop, timer=lambda: len(calls), repeat=2, number=1), timeit.timeit(number=2) >= 0.0)
show(timeit.Timer(lambda: calls.append("run"), timer=lambda: len(calls) / 64).autorange())

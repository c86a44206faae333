"""Queues. There is one thread, so a call that would wait for another can only time out."""

import time
from collections import deque
from heapq import heappop, heappush
from typing import Any

from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported


class Empty(Exception): ...


class Full(Exception): ...


def _wait(block: Any, timeout: Any) -> None:
    if block:
        if timeout is None:
            stop_unsupported("this call would wait for ever, since there is no other thread to use the queue")
        time.sleep(timeout)


def _check_timeout(block: Any, timeout: Any) -> None:
    if block and timeout is not None and timeout < 0:
        fail(ValueError, "'timeout' must be a non-negative number")


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.unfinished_tasks = 0
        self.queue = self._new_store()

    def _new_store(self) -> Any:
        return deque()

    def _add(self, item: Any) -> None:
        self.queue.append(item)

    def _take(self) -> Any:
        return self.queue.popleft()

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return len(self.queue) == 0

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self.queue)

    def put(self, item: Any, block: bool = True, timeout: Any = None) -> None:
        if self.maxsize > 0:
            _check_timeout(block, timeout)
        if self.full():
            _wait(block, timeout)
            raise Full
        self._add(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: Any = None) -> Any:
        _check_timeout(block, timeout)
        if self.empty():
            _wait(block, timeout)
            raise Empty
        return self._take()

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)

    def task_done(self) -> None:
        if self.unfinished_tasks == 0:
            fail(ValueError, "task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        _wait(self.unfinished_tasks > 0, None)


class LifoQueue(Queue):
    def _new_store(self) -> Any:
        return []

    def _take(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _new_store(self) -> Any:
        return []

    def _add(self, item: Any) -> None:
        heappush(self.queue, item)

    def _take(self) -> Any:
        return heappop(self.queue)


class SimpleQueue:
    def __init__(self) -> None:
        self._waiting = deque()

    def qsize(self) -> int:
        return len(self._waiting)

    def empty(self) -> bool:
        return len(self._waiting) == 0

    def put(self, item: Any, block: bool = True, timeout: Any = None) -> None:
        self._waiting.append(item)

    def get(self, block: bool = True, timeout: Any = None) -> Any:
        _check_timeout(block, timeout)
        if self.empty():
            _wait(block, timeout)
            raise Empty
        return self._waiting.popleft()

    def put_nowait(self, item: Any) -> None:
        self.put(item)

    def get_nowait(self) -> Any:
        return self.get(False)

"""Queues between tasks."""

from asyncio._outcomes import CANCELLED
from asyncio.locks import Event, join
from collections import deque
from heapq import heappop, heappush
from typing import Any

from _xc.control.raising import fail

__lang__ = ("generic_classes",)


class QueueEmpty(Exception): ...


class QueueFull(Exception): ...


def wake_one(waiters: Any) -> None:
    while waiters:
        waiter = waiters.popleft()
        if not waiter._is_done():
            return waiter._release()


def withdraw(waiter: Any, waiters: Any, is_wanted: bool) -> None:
    """A turn that came too late for it goes to the next."""
    waiter._cancel(None)
    if waiter in waiters:
        waiters.remove(waiter)
    if is_wanted and waiter._phase != CANCELLED:
        wake_one(waiters)


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self._most = maxsize
        self._items = self._new_store()
        self._getters, self._putters = deque(), deque()
        self._unfinished = 0
        self._finished = Event()
        self._finished.set()

    def _new_store(self) -> Any:
        return deque()

    def _add(self, item: Any) -> None:
        self._items.append(item)

    def _take(self) -> Any:
        return self._items.popleft()

    @property
    def maxsize(self) -> int:
        return self._most

    def qsize(self) -> int:
        return len(self._items)

    def empty(self) -> bool:
        return not self._items

    def full(self) -> bool:
        return 0 < self._most <= len(self._items)

    async def put(self, item: Any) -> None:
        while self.full():
            waiter = join(self._putters)
            try:
                await waiter
            except BaseException:
                withdraw(waiter, self._putters, not self.full())
                raise
        self.put_nowait(item)

    def put_nowait(self, item: Any) -> None:
        if self.full():
            raise QueueFull
        self._add(item)
        self._unfinished += 1
        self._finished.clear()
        wake_one(self._getters)

    async def get(self) -> Any:
        while self.empty():
            waiter = join(self._getters)
            try:
                await waiter
            except BaseException:
                withdraw(waiter, self._getters, not self.empty())
                raise
        return self.get_nowait()

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueEmpty
        item = self._take()
        wake_one(self._putters)
        return item

    def task_done(self) -> None:
        if self._unfinished <= 0:
            fail(ValueError, "task_done() called too many times")
        self._unfinished -= 1
        if self._unfinished == 0:
            self._finished.set()

    async def join(self) -> None:
        if self._unfinished > 0:
            await self._finished.wait()


class LifoQueue(Queue):
    def _take(self) -> Any:
        return self._items.pop()


class PriorityQueue(Queue):
    def _new_store(self) -> Any:
        return []

    def _add(self, item: Any) -> None:
        heappush(self._items, item)

    def _take(self) -> Any:
        return heappop(self._items)

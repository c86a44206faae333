"""Events, locks and their kin."""

from asyncio import _polls
from asyncio._outcomes import CANCELLED, Outcome
from asyncio.exceptions import BrokenBarrierError, CancelledError
from collections import deque
from typing import Any

from _xc.control.raising import fail


def join(waiters: Any) -> Outcome:
    waiter = Outcome()
    waiters.append(waiter)
    return waiter


class Event:
    def __init__(self) -> None:
        self._is_set = False
        self._waiters = deque()

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        for waiter in self._waiters:
            waiter._release()

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            waiter = join(self._waiters)
            try:
                await waiter
            finally:
                self._waiters.remove(waiter)
        return True


class ThreadSafeFlag:
    """MicroPython's. An interrupt's handler may set it."""

    _interrupts = True

    def __init__(self) -> None:
        self._is_set = False

    def set(self) -> None:
        self._is_set = True

    def clear(self) -> None:
        self._is_set = False

    def _is_ready(self) -> bool:
        return self._is_set

    async def wait(self) -> None:
        if not self._is_set:
            await _polls.when_ready(self)
        self._is_set = False


class Held:
    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, cls: Any, error: Any, frames: Any) -> None:
        self.release()


def has_queue(waiters: Any) -> bool:
    return any(waiter._phase != CANCELLED for waiter in waiters)


class Lock(Held):
    def __init__(self) -> None:
        self._is_locked = False
        self._waiters = deque()

    def locked(self) -> bool:
        return self._is_locked

    async def acquire(self) -> bool:
        if self._is_locked or has_queue(self._waiters):
            waiter = join(self._waiters)
            try:
                await waiter
            except BaseException:
                self._waiters.remove(waiter)
                self._offer()
                raise
            self._waiters.remove(waiter)
        self._is_locked = True
        return True

    def release(self) -> None:
        if not self._is_locked:
            fail(RuntimeError, "Lock is not acquired.")
        self._is_locked = False
        self._offer()

    def _offer(self) -> None:
        if self._waiters and not self._is_locked:
            self._waiters[0]._release()


class Semaphore(Held):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            fail(ValueError, "Semaphore initial value must be >= 0")
        self._free = value
        self._waiters = deque()

    def locked(self) -> bool:
        return self._free == 0 or has_queue(self._waiters)

    async def acquire(self) -> bool:
        if not self.locked():
            self._free -= 1
            return True
        waiter = join(self._waiters)
        try:
            await waiter
        except BaseException:
            self._waiters.remove(waiter)
            # Its turn had come, and goes to the next.
            if waiter._is_done() and waiter._phase != CANCELLED:
                self._free += 1
                self._offer()
            raise
        self._waiters.remove(waiter)
        if self._free > 0:
            self._offer()
        return True

    def release(self) -> None:
        self._free += 1
        self._offer()

    def _offer(self) -> None:
        for waiter in self._waiters:
            if not waiter._is_done():
                self._free -= 1
                return waiter._release()


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._most = value

    def release(self) -> None:
        if self._free >= self._most:
            fail(ValueError, "BoundedSemaphore released too many times")
        super().release()


class Condition(Held):
    def __init__(self, lock: Any = None) -> None:
        self._lock = Lock() if lock is None else lock
        self._waiters = deque()

    def locked(self) -> bool:
        return self._lock.locked()

    def acquire(self) -> Any:
        return self._lock.acquire()

    def release(self) -> None:
        self._lock.release()

    async def wait(self) -> bool:
        if not self.locked():
            fail(RuntimeError, "cannot wait on un-acquired lock")
        self.release()
        waiter = join(self._waiters)
        try:
            await waiter
        finally:
            self._waiters.remove(waiter)
            await self._insist()
        return True

    async def _insist(self) -> None:
        """The lock is held again when a wait ends, however it ends."""
        was_cancelled = False
        while True:
            try:
                await self.acquire()
                break
            except CancelledError:
                was_cancelled = True
        if was_cancelled:
            raise CancelledError

    async def wait_for(self, predicate: Any) -> Any:
        while not (result := predicate()):
            await self.wait()
        return result

    def notify(self, n: int = 1) -> None:
        if not self.locked():
            fail(RuntimeError, "cannot notify on un-acquired lock")
        for waiter in self._waiters:
            if n > 0 and not waiter._is_done():
                n -= 1
                waiter._release()

    def notify_all(self) -> None:
        self.notify(len(self._waiters))


FILLING = 0
DRAINING = 1
RESETTING = 2
BROKEN = 3


class Barrier:
    def __init__(self, parties: int) -> None:
        if parties < 1:
            fail(ValueError, "parties must be > 0")
        self._parties = parties
        self._condition = Condition()
        self._stage = FILLING
        self._count = 0

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: Any) -> None:
        pass

    async def wait(self) -> int:
        async with self._condition:
            while self._stage == DRAINING or self._stage == RESETTING:
                await self._condition.wait()
            if self._stage == BROKEN:
                raise BrokenBarrierError("Barrier aborted")
            index = self._count
            self._count += 1
            try:
                if self._count == self._parties:
                    self._change_to(DRAINING)
                while self._stage == FILLING:
                    await self._condition.wait()
                if self._stage != DRAINING:
                    raise BrokenBarrierError("Abort or reset of barrier")
                return index
            finally:
                self._count -= 1
                if self._count == 0:
                    self._change_to(BROKEN if self._stage == BROKEN else FILLING)

    def _change_to(self, stage: int) -> None:
        self._stage = stage
        self._condition.notify_all()

    async def reset(self) -> None:
        async with self._condition:
            self._change_to(RESETTING if self._count > 0 else FILLING)

    async def abort(self) -> None:
        async with self._condition:
            self._change_to(BROKEN)

    @property
    def parties(self) -> int:
        return self._parties

    @property
    def n_waiting(self) -> int:
        return self._count if self._stage == FILLING else 0

    @property
    def broken(self) -> bool:
        return self._stage == BROKEN

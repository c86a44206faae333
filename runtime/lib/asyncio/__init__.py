"""CPython's `asyncio` without its networks, with what MicroPython adds. docs/async.md describes it."""

# ruff: noqa: F401

from asyncio._jobs import Handle, TimerHandle
from asyncio._loop import EventLoop as AbstractEventLoop
from asyncio._loop import get_event_loop, get_running_loop, new_event_loop, run, set_event_loop
from asyncio._waiting import (
    ALL_COMPLETED,
    FIRST_COMPLETED,
    FIRST_EXCEPTION,
    as_completed,
    gather,
    shield,
    wait,
    wait_for,
    wait_for_ms,
)
from asyncio.exceptions import BrokenBarrierError, CancelledError, IncompleteReadError, InvalidStateError, TimeoutError
from asyncio.futures import Future, isfuture
from asyncio.locks import Barrier, BoundedSemaphore, Condition, Event, Lock, Semaphore, ThreadSafeFlag
from asyncio.queues import LifoQueue, PriorityQueue, Queue, QueueEmpty, QueueFull
from asyncio.streams import StreamReader, StreamWriter, open_connection, start_server
from asyncio.taskgroups import TaskGroup
from asyncio.tasks import (
    Task,
    all_tasks,
    create_task,
    current_task,
    ensure_future,
    iscoroutine,
    iscoroutinefunction,
    sleep,
    sleep_ms,
)
from asyncio.timeouts import Timeout, timeout, timeout_at

Loop = AbstractEventLoop

"""Knows what a kernel has written to. The compiler calls `note_write` for whatever has the field `_host_stop`."""

from typing import Any

from _xc.binary.growable import Growable
from _xc.containers.indexing import MAX_LENGTH
from _xc.intrinsics import Memory, exact_add, get_attribute, has_method, inline, lang, shared, split

anything_written = False


@lang("WatchedMemory")
@shared
class WatchedMemory:
    """The intrinsics take this in place of a `Memory`."""

    _memory: Memory

    def __init__(self, memory: Memory) -> None:
        self._memory = memory


@lang("note_write")
@inline
def note_write(target: Any, start: int, count: int) -> None:
    global anything_written
    stop = get_attribute(target, "_host_stop", None)
    if stop is not None and count != 0:
        anything_written = True
        target._host_stop = max(stop, exact_add(start, count))
        target._host_start = min(get_attribute(target, "_host_start", 0), start)


def note_unwatched() -> None:
    global anything_written
    anything_written = True


def take_anything_written() -> bool:
    global anything_written
    written, anything_written = anything_written, False
    return written


@inline
def written_start(part: Any) -> int:
    return get_attribute(part, "_host_start", 0)


@inline
def written_stop(part: Any) -> int:
    """What has never been watched counts as written from end to end."""
    return get_attribute(part, "_host_stop", MAX_LENGTH)


@inline
def watch_part(part: Any) -> None:
    part._host_start = MAX_LENGTH
    part._host_stop = 0


@inline
@split
def parts_of(subject: Any) -> Any:
    """The buffers that hold a container's contents."""
    if isinstance(subject, dict):
        return subject._keys, subject._values
    if isinstance(subject, (list, set)) or has_method(subject, "_is_deque"):
        return (subject._items,)
    return ()


@split
def watch(subject: Any) -> None:
    if isinstance(subject, Growable):
        data = subject._data
        data = data if isinstance(data, WatchedMemory) else WatchedMemory(data)
        subject._data = data
        watch_part(data)
    else:
        watch_each(parts_of(subject))
    watch_part(subject)


@inline
def watch_each(parts: Any) -> None:
    if len(parts):
        watch_part(parts[0])
        watch_each(parts[1:])


@split
def is_written(subject: Any) -> bool:
    parts = (subject._data,) if isinstance(subject, Growable) else parts_of(subject)
    return written_stop(subject) != 0 or any_written(parts)


@inline
def any_written(parts: Any) -> bool:
    return len(parts) != 0 and (written_stop(parts[0]) != 0 or any_written(parts[1:]))

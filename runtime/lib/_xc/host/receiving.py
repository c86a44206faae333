"""What the readers that the host writes for its values are made of."""

from typing import Any, NoReturn

from _xc.host.wire import read_byte, read_int, read_memory, read_size
from _xc.intrinsics import allocate, buffer_new, buffer_set, fresh, has_method, inline, make, memory_length, value
from _xc.raising import fail
from _xc.tuples import tuple_from


def read_nothing() -> NoReturn:
    """For a place that has never held a value."""
    fail(SystemError, "the host sent a value of no known type")


def read_tuple(read_item: Any) -> Any:
    count = read_size()
    items = buffer_new(count)
    for index in range(count):
        buffer_set(items, index, read_item())
    return tuple_from(items)


@inline
def make_room(target: Any) -> int:
    """Empties a list unless the host only adds to it, and gives how many items follow."""
    only_adds, count = read_byte(), read_size()
    if not only_adds:
        target._size = 0
        target._items = buffer_new(count)
    return count


def fill_items(target: Any, count: int, read_item: Any) -> None:
    for _ in range(count):
        target.append(read_item())


def fill_set(target: Any, read_item: Any) -> None:
    target.clear()
    for _ in range(read_size()):
        target.add(read_item())


def fill_deque(target: Any, read_item: Any) -> None:
    target.clear()
    fill_items(target, read_size(), read_item)


def fill_dict(target: Any, read_key: Any, read_value: Any) -> None:
    only_stores = read_byte()
    if not only_stores:
        target.clear()
    for _ in range(read_size()):
        key = read_key()
        target._store(key, read_value())


def fill_bytes(target: Any) -> None:
    """For a `bytearray` or an `array`."""
    data = read_memory()
    if target._views != 0:
        fail(BufferError, "an RPC changed a buffer that the kernel has a memoryview of")
    target._data = data
    target._size = memory_length(data)


@fresh
def new_object(cls: Any) -> Any:
    return allocate(cls)


@fresh
def construct(cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    made = allocate(cls)
    made.__init__(*arguments, **keywords)
    return made


@fresh
def new_exception(cls: Any) -> Any:
    error = allocate(cls)
    error._prepare()
    return error


@inline
def is_sent() -> bool:
    """Whether the host sends a field's value, which it does if that is new."""
    return read_byte() != 0


def read_member(cls: Any) -> Any:
    """Of an enum, by its position, or of a flag by its bits."""
    return cls(read_int()) if has_method(cls._named[0][1], "_known_bits") else cls._named[read_size()][1]


@inline
def bind(function: Any, receiver: Any) -> Any:
    return make(BoundMethod, function, receiver)


@value
class BoundMethod:
    __func__: Any
    __self__: Any

    @inline
    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.__func__(self.__self__, *arguments, **keywords)

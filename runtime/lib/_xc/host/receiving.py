"""What the readers that the host writes for its values are made of."""

from typing import Any, NoReturn

from _xc.binary.octets import span_of
from _xc.containers.tuples import tuple_from
from _xc.control.raising import fail
from _xc.host.wire import add_item, read_byte, read_bytes, read_int, read_memory, read_size
from _xc.intrinsics import (
    allocate,
    buffer_get,
    buffer_length,
    buffer_new,
    buffer_set,
    exact_add,
    fresh,
    has_method,
    inline,
    lang,
    make,
    memory_length,
    value,
)
from _xc.numbers.big import from_whole
from _xc.numerals.wholes import whole_from_bytes

# How a container's contents follow.
ANEW = 0
ADDED_TO = 1
REARRANGED = 2


@lang("read_nothing")
def read_nothing() -> NoReturn:
    """For a place that has never held a value."""
    fail(SystemError, "the host sent a value of no known type")


@lang("read_tuple")
def read_tuple(read_item: Any) -> Any:
    count = read_size()
    items = buffer_new(count)
    for index in range(count):
        buffer_set(items, index, read_item())
    return tuple_from(items)


@lang("make_room")
@inline
def make_room(target: Any) -> int:
    """In a list, which is emptied if it is sent anew. Gives how many items follow, inverted if some are old ones."""
    manner, count = read_byte(), read_size()
    if manner == ANEW:
        target._size = 0
        target._items = buffer_new(count)
    elif manner == ADDED_TO and exact_add(target._size, count) > buffer_length(target._items):
        target._grow(exact_add(target._size, count))
    return ~count if manner == REARRANGED else count


@lang("fill_items")
def fill_items(target: Any, count: int, read_item: Any) -> None:
    old, is_rearranged = target._items, count < 0
    if is_rearranged:
        count, target._size = ~count, 0
        target._items = buffer_new(count)
    while count:
        add_item(target, old_or_new(old, is_rearranged, read_item))
        count = exact_add(count, -1)


@inline
def old_or_new(old: Any, is_rearranged: bool, read_item: Any) -> Any:
    """The host names an item by its old position, since it has no other name for what the kernel made."""
    index = read_size() if is_rearranged else -1
    return buffer_get(old, index) if index >= 0 else read_item()


@fresh
def set_aside(items: Any, count: int) -> Any:
    old = buffer_new(count)
    if count:
        for index, item in enumerate(items):
            buffer_set(old, index, item)
    return old


@lang("fill_set")
def fill_set(target: Any, read_item: Any) -> None:
    target.clear()
    for _ in range(read_size()):
        target.add(read_item())


@lang("fill_deque")
def fill_deque(target: Any, read_item: Any) -> None:
    is_rearranged = read_byte() == REARRANGED
    old = set_aside(target, len(target) * is_rearranged)
    target.clear()
    for _ in range(read_size()):
        target.append(old_or_new(old, is_rearranged, read_item))


@lang("fill_dict")
def fill_dict(target: Any, read_key: Any, read_value: Any) -> None:
    manner = read_byte()
    is_rearranged = manner == REARRANGED
    old_keys = set_aside(target, len(target) * is_rearranged)
    old_values = set_aside(target.values(), len(target) * is_rearranged)
    if manner != ADDED_TO:
        target.clear()
    for _ in range(read_size()):
        key = old_or_new(old_keys, is_rearranged, read_key)
        target._store(key, old_or_new(old_values, is_rearranged, read_value))


@lang("fill_bytes")
def fill_bytes(target: Any) -> None:
    """For a `bytearray` or an `array`."""
    data = read_memory()
    if target._views != 0:
        fail(BufferError, "an RPC changed a buffer that the kernel has a memoryview of")
    target._data = data
    target._size = memory_length(data)


@lang("new_object")
@fresh
def new_object(cls: Any) -> Any:
    return allocate(cls)


@lang("construct_on_device")
@fresh
def construct(cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    made = allocate(cls)
    made.__init__(*arguments, **keywords)
    return made


@lang("new_exception")
@fresh
def new_exception(cls: Any) -> Any:
    error = allocate(cls)
    error._prepare()
    return error


@lang("is_sent")
@inline
def is_sent() -> bool:
    """Whether the host sends a field's value, which it does if that is new."""
    return read_byte() != 0


@lang("read_member")
def read_member(cls: Any) -> Any:
    """Of an enum, by its position, or of a flag by its bits."""
    return cls(read_int()) if has_method(cls._named[0][1], "_known_bits") else cls._named[read_size()][1]


@lang("bind_method")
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


@lang("read_wide_int")
def read_wide_int() -> Any:
    return from_whole(whole_from_bytes(span_of(read_bytes()), True, True))

"""Sends a value with a tag before each part. `host/python/xc/_wire/decode.py` reads it."""

from typing import Any

from _xc.binary.growable import Growable
from _xc.control.exceptions import traceback
from _xc.control.reporting import print_frames
from _xc.host import calls, kept
from _xc.host.arrays import send_numpy, send_written_bytes
from _xc.host.receiving import BoundMethod
from _xc.host.watching import WatchedMemory, is_written, watch, written_start, written_stop
from _xc.host.wire import flush, write_byte, write_float, write_int, write_memory, write_row, write_size, write_str
from _xc.intrinsics import (
    ABSENT,
    Const,
    address_of,
    class_of,
    cold,
    each_stored_field,
    f64,
    get_attribute,
    has_method,
    i64,
    inline,
    is_fixed_tuple,
    memory_length,
    never_inline,
    split,
    unsupported,
)
from _xc.model.objects import method
from _xc.numbers.big import Wide

NONE = 0
FALSE = 1
TRUE = 2
INT = 3
FLOAT = 4
STR = 5
BYTES = 6
TUPLE = 7
# A class, and the arguments that make the value of it.
BUILT = 8
GIVEN = 9
LIBRARY_CLASS = 10
METHOD = 11
MEMBER = 12
HOSTS = 13
MADE = 14
SEEN = 15
EXCEPTION = 16
NUMPY = 17
UNSET = 18
UNFIT = 19
WIDE = 20
TRACEBACK = 21
# In place of a tag, for the items of a list that are not all numbers of one class.
MIXED = 255
CHANGED = 1

# Messages are numbered, so that an exception can say whether the host saw it in this one.
message = 1
# What has this number, the host has a copy of. It changes when the host forgets them all.
generation = 1
# Whether the host's containers are sent as copies, since the host has not been told of their changes.
copies = False
is_last = False


def begin_message(as_copies: bool, ends_call: bool) -> None:
    global message, generation, copies, is_last
    message += 1
    generation += is_last or not calls.the_glue().keeps_in_step
    copies, is_last = as_copies, ends_call


@inline
def is_keeping() -> bool:
    return calls.the_glue().keeps_in_step and not is_last


@never_inline
@split
def send(subject: Any) -> None:
    if subject is None or subject is ABSENT:
        write_byte(NONE if subject is None else UNSET)
    elif calls.number_of(subject) >= 0:
        write_byte(GIVEN)
        write_size(calls.number_of(subject))
    elif isinstance(subject, BaseException):
        send_exception(subject, True)
    elif calls.number_of(class_of(subject)) >= 0:
        send_instance(subject)
    elif has_method(subject, "astype"):
        write_byte(NUMPY)
        send_numpy(subject)
    elif isinstance(subject, bool):
        write_byte(TRUE if subject else FALSE)
    elif isinstance(subject, Wide):
        write_byte(WIDE)
        write_str(hex(subject))
    elif isinstance(subject, int):
        write_byte(INT)
        write_int(subject)
    elif isinstance(subject, float):
        write_byte(FLOAT)
        write_float(subject)
    elif isinstance(subject, (str, bytes)):
        write_byte(STR if isinstance(subject, str) else BYTES)
        write_memory(subject._data, 0, memory_length(subject._data))
    elif isinstance(subject, tuple):
        send_tuple(subject)
    elif isinstance(subject, (list, dict, set, Growable)) or has_method(subject, "_is_deque"):
        send_mutable(subject)
    else:
        send_rare(subject)


def send_rare(subject: Any) -> None:
    if isinstance(subject, complex):
        send_built(complex, (subject.real, subject.imag))
    elif isinstance(subject, (range, slice)):
        send_built(class_of(subject), (subject.start, subject.stop, subject.step))
    elif isinstance(subject, frozenset):
        send_built(frozenset, (tuple(subject),))
    elif isinstance(subject, traceback):
        write_byte(TRACEBACK)
    elif isinstance(subject, type):
        send_class(subject)
    elif isinstance(subject, (method, BoundMethod)):
        write_byte(METHOD)
        send((subject.__func__, subject.__self__))
    elif isinstance(subject, calls.UntypedResult):
        unsupported("the result of an RPC is used, so the RPC needs a return annotation", "add one, as in '-> float'")
    else:
        write_byte(UNFIT)
        write_str(class_of(subject).__name__)


def send_built(cls: Any, arguments: Any) -> None:
    write_byte(BUILT)
    send(cls)
    send_tuple(arguments)


@split
def send_tuple(items: Any) -> None:
    write_byte(TUPLE)
    write_size(len(items))
    send_each(items)


@inline
def send_each(items: Any) -> None:
    if not is_fixed_tuple(items):
        for item in items:
            send(item)
    elif len(items):
        send(items[0])
        send_each(items[1:])


def send_instance(subject: Any) -> None:
    if isinstance(subject, tuple):
        send_built(class_of(subject), subject._as_tuple())
    elif has_method(subject, "_define"):
        write_byte(MEMBER)
        send(class_of(subject))
        send((subject._name_, subject._value_))
    else:
        send_mutable(subject)


def send_mutable(subject: Any) -> None:
    handle = get_attribute(subject, "_host_handle", None)
    is_copied = copies and calls.number_of(class_of(subject)) < 0
    if handle is not None and not is_copied:
        write_byte(HOSTS)
        write_size(handle)
        return
    is_seen = get_attribute(subject, "_host_generation", 0) == generation
    write_byte(SEEN if is_seen else MADE)
    write_size(address_of(subject))
    if is_seen:
        return
    subject._host_generation = generation
    if is_keeping():
        kept.keep(subject)
    send(class_of(subject))
    send(creation_arguments(subject))
    send_contents(subject, True)


def creation_arguments(subject: Any) -> Any:
    if has_method(subject, "_is_deque"):
        return (), subject.maxlen
    if isinstance(subject, Growable) and not isinstance(subject, bytearray):
        return (subject.typecode,)
    if isinstance(subject, dict) and class_of(subject).__name__ == "defaultdict":
        return (subject.default_factory,)
    return ()


def send_change(subject: Any) -> None:
    """For something that the host has a handle for."""
    if is_written(subject):
        write_byte(CHANGED)
        write_size(get_attribute(subject, "_host_handle", 0))
        send_contents(subject, False)


@inline
def is_container(subject: Any) -> bool:
    """Of anything else, `send_contents` sends only the fields that some code stores."""
    return isinstance(subject, (list, dict, set, Growable, WatchedMemory)) or has_method(subject, "_is_deque")


def send_contents(subject: Any, is_whole: bool) -> None:
    if isinstance(subject, list):
        send_list(subject, is_whole)
    elif isinstance(subject, Growable):
        send_written_bytes(subject._data, subject._size, is_whole)
    elif isinstance(subject, WatchedMemory):
        send_written_bytes(subject, memory_length(subject), is_whole)
    elif isinstance(subject, dict):
        write_size(len(subject))
        for key, item in subject.items():
            send(key)
            send(item)
    elif isinstance(subject, set) or has_method(subject, "_is_deque"):
        write_size(len(subject))
        for item in subject:
            send(item)
    else:
        is_made = get_attribute(subject, "_host_handle", None) is None
        each_stored_field(subject, lambda name, item: send_field(name, item) and is_made)
        write_str("")
    if not copies and (calls.the_glue().keeps_in_step or is_container(subject)):
        watch(subject)


def send_field(name: str, item: Any) -> bool:
    write_str(name)
    send(item)
    return True


def send_list(items: Any, is_whole: bool) -> None:
    stop = len(items) if is_whole else min(written_stop(items._items), len(items))
    start = 0 if is_whole else min(written_start(items._items), stop)
    write_size(len(items))
    write_size(start)
    write_size(stop - start)
    if are_all(items, start, stop, int):
        write_byte(INT)
        write_row(items, start, stop, int, i64)
    elif are_all(items, start, stop, float):
        write_byte(FLOAT)
        write_row(items, start, stop, float, f64)
    else:
        write_byte(MIXED)
        for index in range(start, stop):
            send(items[index])


@never_inline
def are_all(items: Any, start: int, stop: int, cls: Any) -> bool:
    if start == stop or class_of(items[start]) is not cls:
        return False
    for index in range(start, stop):
        if class_of(items[index]) is not cls or isinstance(items[index], Wide):
            return False
    return True


@cold
def send_exception(error: Any, may_keep: Const) -> None:
    """It takes the opaque form too, so that there is one instance for all classes."""
    write_byte(EXCEPTION)
    write_size(address_of(error))
    is_seen = get_attribute(error, "_host_message", -1) == message
    write_byte(is_seen)
    if is_seen:
        return
    error._host_message = message
    send(error._was_raised)
    if error._was_raised:
        flush()
        print_frames(address_of(error), False)
    handle = get_attribute(error, "_host_handle", None)
    send(handle)
    if handle is None:
        introduce_exception(error, may_keep)
    send(error._args)
    each_stored_field(error, send_field)
    write_str("")
    send(error._notes)
    send(error._hides_context)
    send_link(error._cause, may_keep)
    send_link(error._context, may_keep)


@inline
def introduce_exception(error: Any, may_keep: Const) -> None:
    is_known = get_attribute(error, "_host_generation", 0) == generation
    write_byte(is_known)
    if not is_known:
        send_class(class_of(error))
        if may_keep and is_keeping():
            error._host_generation = generation
            kept.keep(error)


def send_class(cls: Any) -> None:
    number = calls.number_of(cls)
    write_byte(GIVEN if number >= 0 else LIBRARY_CLASS)
    if number >= 0:
        write_size(number)
    else:
        write_str(cls.__module__)
        write_str(cls.__name__)


def send_link(raised: Any, may_keep: Const) -> None:
    if raised is None:
        write_byte(NONE)
    else:
        send_exception(raised, may_keep)

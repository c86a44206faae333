"""`*` and `**` in calls, where the types do not say how they bind."""

from typing import Any, NoReturn

from _xc.containers.lists import list_for_a_few
from _xc.containers.sequences import copied_items
from _xc.containers.tuples import concatenate, tuple_from
from _xc.control.raising import fail
from _xc.intrinsics import (
    UNBOUND,
    buffer_get,
    class_of,
    cold,
    fresh,
    has_method,
    inline,
    is_overridden,
    keyword_names,
    keyword_values,
    keywords_override,
    lang,
    mistake,
    split,
    tuple_length,
)

# The longest starred display that keeps a type for each item. A recursion that adds one at each level must reach this
# before the solver takes it to be endless.
MAX_FIXED_DISPLAY = 12


@lang("Keywords")
class Keywords:
    """A record of keyword arguments, whose names are part of its type."""

    @inline
    def __len__(self) -> int:
        return tuple_length(keyword_names(self))


@lang("splat")
@fresh
@split
def splat(iterable: Any) -> Any:
    if isinstance(iterable, tuple) and not is_overridden(iterable, "__iter__"):
        return iterable._as_tuple()
    if class_of(iterable) is list:
        return tuple_from(copied_items(iterable._items, iterable._size))
    items = [] if has_method(iterable, "__len__") else list_for_a_few()
    items._extend(iterable)
    return items._frozen()


@lang("splat_concat")
@inline
def splat_concat(first: Any, second: Any) -> Any:
    return concatenate(first, second, MAX_FIXED_DISPLAY)


@lang("argument_count")
def argument_count(items: Any, least: int, most: int, before: int, name: str, required: str) -> None:
    if len(items) < least:
        refuse_too_few(len(items), least, name, required)
    if 0 <= most < len(items):
        refuse_too_many(before + len(items), before + least, before + most, name)


@cold
def refuse_too_few(given: int, least: int, name: str, required: str) -> NoReturn:
    names, separator = "", ""
    position = start = 0
    for end in range(len(required) + 1):
        if end == len(required) or required[end] == ",":
            if position >= given:
                names += separator + required[start:end]
                separator = ", " if position + 2 < least else ", and " if position > given else " and "
            position, start = position + 1, end + 2
    missing = least - given
    fail(TypeError, f"{name}() missing {missing} required positional argument{'' if missing == 1 else 's'}: {names}")


@cold
def refuse_too_many(given: int, least: int, most: int, name: str) -> NoReturn:
    takes = f"{most}" if least == most else f"from {least} to {most}"
    noun = "argument" if least == most == 1 else "arguments"
    fail(TypeError, f"{name}() takes {takes} positional {noun} but {given} {'was' if given == 1 else 'were'} given")


@lang("argument_at")
@inline
def argument_at(items: Any, index: int) -> Any:
    return buffer_get(items._items, index)


@lang("optional_argument_at")
@inline
def optional_argument_at(items: Any, index: int) -> Any:
    return buffer_get(items._items, index) if index < len(items) else UNBOUND


@lang("arguments_from")
def arguments_from(items: Any, index: int) -> Any:
    return items[index:]


@lang("keywords_dict")
@fresh
def keywords_dict(keywords: Any) -> Any:
    result = dict()
    if isinstance(keywords, Keywords) or has_method(keywords, "keys"):
        add_keywords(result, keywords)
        for key in result:
            if not isinstance(key, str):
                fail(TypeError, "keywords must be strings")
        return result
    mistake(TypeError, "argument after ** must be a mapping, not {}", keywords)


def add_keywords(target: Any, keywords: Any) -> None:
    if isinstance(keywords, Keywords):
        store_each(target, keyword_names(keywords), keyword_values(keywords))
    else:
        target._merge(keywords)


@split
def store_each(target: Any, names: Any, values: Any) -> None:
    if len(names):
        target._store(names[0], values[0])
        store_each(target, names[1:], values[1:])


@lang("merge_keywords")
@fresh
def merge_keywords(first: Any, second: Any) -> Any:
    if isinstance(first, Keywords) and isinstance(second, Keywords):
        record = keywords_override(first, second)
        if len(record) == len(first) + len(second):
            return record
    merged = keywords_dict(first)
    for key, item in keywords_dict(second).items():
        if key in merged:
            fail(TypeError, f"got multiple values for keyword argument '{key}'")
        merged[key] = item
    return merged


@lang("take_keyword")
def take_keyword(keywords: Any, key: str, name: str) -> Any:
    if key not in keywords:
        fail(TypeError, f"{name}() missing 1 required positional argument: '{key}'")
    return keywords.pop(key)


@lang("take_optional_keyword")
def take_optional_keyword(keywords: Any, key: str) -> Any:
    return keywords.pop(key) if key in keywords else UNBOUND


@lang("reject_keyword")
def reject_keyword(keywords: Any, key: str, name: str) -> None:
    if key in keywords:
        fail(TypeError, f"{name}() got multiple values for argument '{key}'")


@lang("no_keywords_left")
def no_keywords_left(keywords: Any, name: str) -> None:
    for key in keywords:
        if not isinstance(key, str):
            fail(TypeError, "keywords must be strings")
        fail(TypeError, f"{name}() got an unexpected keyword argument '{key}'")


@lang("keywords_of")
@inline
def keywords_of(**keywords: Any) -> Any:
    return keywords

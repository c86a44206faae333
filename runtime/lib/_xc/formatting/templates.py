"""`str.format`. Each field is a turn of a recursion, which the compiler unrolls for a literal template."""

from typing import Any

from _xc.control.arguments import Keywords
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.formatting.literals import (
    closing_bracket,
    digits_end,
    find_any,
    first_position,
    joined,
    length_of,
    number_between,
    preceded,
    symbol_at,
)
from _xc.formatting.spec import shown_symbol
from _xc.intrinsics import (
    Const,
    class_of,
    get_attribute,
    has_method,
    has_template_paths,
    is_constant,
    keyword_names,
    keyword_values,
    make,
    split,
    tuple_length,
    value,
)
from _xc.model.objects import method
from _xc.text.conversions import format_field

# In place of the number of the next automatic field.
NUMBERED_BY_USER = -1


@value
class Sources:
    """`arguments` is None for `format_map`."""

    arguments: Any
    keywords: Any


@value
class Filled:
    parts: Any
    counter: Const


def filled(template: Const, arguments: Any, keywords: Any) -> str:
    start = first_position(template)
    return joined(fill_from(template, start, make(Sources, arguments, keywords), start, 0).parts)


def fill_from(template: Const, start: Const, sources: Sources, counter: Const, depth: Const) -> Filled:
    mark = find_any(template, "{}", start)
    if mark == length_of(template):
        return make(Filled, preceded(template[start:], (), template), counter)
    brace = template[mark]
    if symbol_at(template, mark + 1) == brace:
        rest = fill_from(template, mark + 2, sources, counter, depth)
        return make(Filled, preceded(template[start : mark + 1], rest.parts, template), rest.counter)
    if brace == "}" or mark + 1 == length_of(template):
        fail(ValueError, "Single '" + brace + "' encountered in format string")
    return fill_field(template[start:mark], template, mark + 1, sources, counter, depth)


def fill_field(head: Const, template: Const, start: Const, sources: Sources, counter: Const, depth: Const) -> Filled:
    index = name_end(template, start)
    name = template[start:index]
    conversion = ""
    if template[index] == "!":
        if index + 1 == length_of(template):
            fail(ValueError, "end of string while looking for conversion specifier")
        conversion = template[index + 1]
        index = index + 2
        if index < length_of(template) and template[index] not in ":}":
            fail(ValueError, "expected ':' after conversion specifier")
    end = index if symbol_at(template, index) == "}" else closing_bracket(template, index, "{}")
    if end < 0:
        fail(ValueError, "unmatched '{' in format spec")
    first = name[: find_any(name, ".[", 0)]
    item = followed(first_item(first, sources, counter), name, length_of(first))
    shown = converted_item(item, conversion)
    spec, counter = template[index + 1 : end], next_counter(first, counter)
    if "{" in spec:
        if depth > 0:
            fail(ValueError, "Max string recursion exceeded")
        inner = fill_from(spec, first_position(spec), sources, counter, 1)
        spec, counter = joined(inner.parts), inner.counter
    field = format_field(shown, spec)
    rest = fill_from(template, end + 1, sources, counter, depth)
    return make(Filled, preceded(head, preceded(field, rest.parts, template), template), rest.counter)


def name_end(template: Const, start: Const) -> int:
    index = find_any(template, "{}[:!", start)
    if index == length_of(template):
        fail(ValueError, "expected '}' before end of string")
    if template[index] == "{":
        fail(ValueError, "unexpected '{' in field name")
    if template[index] == "[":
        return name_end(template, find_any(template, "]", index))
    return index


def is_number(text: Const) -> bool:
    return length_of(text) > 0 and digits_end(text, 0) == length_of(text)


def next_counter(first: Const, counter: Const) -> int:
    if first == "":
        return counter + 1
    return NUMBERED_BY_USER if is_number(first) else counter


def first_item(first: Const, sources: Sources, counter: Const) -> Any:
    if first == "":
        if counter == NUMBERED_BY_USER:
            fail(ValueError, "cannot switch from manual field specification to automatic field numbering")
        return positional_item(sources.arguments, counter)
    if is_number(first):
        if counter > 0:
            fail(ValueError, "cannot switch from automatic field numbering to manual field specification")
        return positional_item(sources.arguments, number_between(first, 0, length_of(first)))
    keywords = sources.keywords
    if isinstance(keywords, Keywords):
        return named_item(keyword_names(keywords), keyword_values(keywords), first)
    return keywords[first]


def positional_item(arguments: Any, index: Const) -> Any:
    if arguments is None:
        fail(ValueError, "Format string contains positional fields")
    if index >= len(arguments):
        fail(IndexError, f"Replacement index {index} out of range for positional args tuple")
    return arguments[index]


def named_item(names: Any, items: Any, name: Const) -> Any:
    if tuple_length(names) == 0:
        fail(KeyError, name)
    return items[0] if names[0] == name else named_item(names[1:], items[1:], name)


def followed(item: Any, name: Const, start: Const) -> Any:
    """Follows the attributes and subscripts of a field's name."""
    if start == length_of(name):
        return item
    if not is_constant(name):
        return followed_at_run_time(item, name, start)
    if name[start] not in ".[":
        fail(ValueError, "Only '.' or '[' may follow ']' in format field specifier")
    end = find_any(name, ".[" if name[start] == "." else "]", start + 1)
    key = name[start + 1 : end]
    if key == "":
        fail(ValueError, "Empty attribute in format string")
    if name[start] == ".":
        return followed(getattr(item, key), name, end)
    if is_number(key):
        return followed(item[number_between(key, 0, length_of(key))], name, end + 1)
    return followed(item[key], name, end + 1)


def followed_at_run_time(item: Any, name: str, start: int) -> Any:
    """A loop, in which the item takes every type that a step can lead to."""
    if not has_template_paths():
        stop_unsupported("a template with an attribute or a subscript in a field must be written in the program")
    while start < len(name):
        if name[start] not in ".[":
            fail(ValueError, "Only '.' or '[' may follow ']' in format field specifier")
        end = find_any(name, ".[" if name[start] == "." else "]", start + 1)
        key = name[start + 1 : end]
        if key == "":
            fail(ValueError, "Empty attribute in format string")
        if name[start] == ".":
            item, start = data_attribute(item, key), end
        else:
            item, start = item_under(item, number_between(key, 0, len(key)) if is_number(key) else key), end + 1
    return item


def data_attribute(item: Any, key: str) -> Any:
    found = get_attribute(item, key)
    if isinstance(found, method):
        stop_unsupported("a computed template cannot show a method")
    return found


@split
def item_under(container: Any, key: Any) -> Any:
    if not has_method(container, "__getitem__"):
        fail(TypeError, "'" + class_of(container).__name__ + "' object is not subscriptable")
    try:
        return container[key]
    except TypeError:
        # Caught, so that a key which no template may ask for is not reported.
        raise


def converted_item(item: Any, conversion: Const) -> Any:
    if conversion == "":
        return item
    if conversion == "s":
        return str(item)
    if conversion == "r":
        return repr(item)
    if conversion == "a":
        return ascii(item)
    fail(ValueError, "Unknown conversion specifier " + shown_symbol(conversion))

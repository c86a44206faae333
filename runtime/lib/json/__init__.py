"""JavaScript Object Notation."""

from json._reading import document_text
from json._writing import Style, text_of_value, write_chunks
from json.decoder import JSONDecodeError, JSONDecoder
from json.encoder import JSONEncoder, refuse_object
from typing import Any

from _xc.intrinsics import Const, is_overridden

__all__ = ["dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder"]


def dumps(
    obj: Any,
    *,
    skipkeys: Any = False,
    ensure_ascii: Any = True,
    check_circular: Any = True,
    allow_nan: Any = True,
    cls: Any = None,
    indent: Any = None,
    separators: Any = None,
    default: Any = None,
    sort_keys: Const = False,
    **kw: Any,
) -> str:
    if cls is None and not kw:
        convert = refuse_object if default is None else default
        style = Style(skipkeys, ensure_ascii, check_circular, allow_nan, sort_keys, indent, separators, convert)
        return text_of_value(obj, style)
    encoder = encoder_of(
        cls, skipkeys, ensure_ascii, check_circular, allow_nan, indent, separators, default, sort_keys, kw
    )
    return encoder.encode(obj)


def dump(
    obj: Any,
    fp: Any,
    *,
    skipkeys: Any = False,
    ensure_ascii: Any = True,
    check_circular: Any = True,
    allow_nan: Any = True,
    cls: Any = None,
    indent: Any = None,
    separators: Any = None,
    default: Any = None,
    sort_keys: Const = False,
    **kw: Any,
) -> None:
    if cls is None and not kw:
        convert = refuse_object if default is None else default
        style = Style(skipkeys, ensure_ascii, check_circular, allow_nan, sort_keys, indent, separators, convert)
        write_chunks(obj, style, fp.write)
        return
    encoder = encoder_of(
        cls, skipkeys, ensure_ascii, check_circular, allow_nan, indent, separators, default, sort_keys, kw
    )
    if is_overridden(encoder, "iterencode"):
        for chunk in encoder.iterencode(obj):
            fp.write(chunk)
    else:
        write_chunks(obj, encoder._style(), fp.write)


def encoder_of(
    cls: Any,
    skipkeys: Any,
    ensure_ascii: Any,
    check_circular: Any,
    allow_nan: Any,
    indent: Any,
    separators: Any,
    default: Any,
    sort_keys: Any,
    others: Any,
) -> Any:
    return (JSONEncoder if cls is None else cls)(
        skipkeys=skipkeys,
        ensure_ascii=ensure_ascii,
        check_circular=check_circular,
        allow_nan=allow_nan,
        indent=indent,
        separators=separators,
        default=default,
        sort_keys=sort_keys,
        **others,
    )


def loads(
    s: Any,
    *,
    cls: Any = None,
    object_hook: Any = None,
    parse_float: Any = None,
    parse_int: Any = None,
    parse_constant: Any = None,
    object_pairs_hook: Any = None,
    **kw: Any,
) -> Any:
    text = document_text(s)
    cls = JSONDecoder if cls is None else cls
    return decoder_of(cls, object_hook, parse_float, parse_int, parse_constant, object_pairs_hook, **kw).decode(text)


def load(fp: Any, **kw: Any) -> Any:
    return loads(fp.read(), **kw)


def decoder_of(cls: Any, objects: Any, floats: Any, ints: Any, constants: Any, pairs: Any, /, **kw: Any) -> Any:
    """A subclass is given only the hooks that the caller gave, so that it can add the others."""
    if objects is not None:
        return decoder_of(cls, None, floats, ints, constants, pairs, object_hook=objects, **kw)
    if floats is not None:
        return decoder_of(cls, None, None, ints, constants, pairs, parse_float=floats, **kw)
    if ints is not None:
        return decoder_of(cls, None, None, None, constants, pairs, parse_int=ints, **kw)
    if constants is not None:
        return decoder_of(cls, None, None, None, None, pairs, parse_constant=constants, **kw)
    if pairs is not None:
        return cls(object_pairs_hook=pairs, **kw)
    return cls(**kw)

"""Comparison operators."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    ask_operand,
    class_of,
    cold,
    has_method,
    inline,
    is_constant,
    is_identical,
    is_subclass,
    lang,
    mistake,
    split,
    takes_wide_pairs,
)


class Less:
    """An ordering, passed as a class so that it is part of the type."""

    method = "__lt__"
    reflected = "__gt__"
    symbol = "<"


class LessOrEqual:
    method = "__le__"
    reflected = "__ge__"
    symbol = "<="


class Greater:
    method = "__gt__"
    reflected = "__lt__"
    symbol = ">"


class GreaterOrEqual:
    method = "__ge__"
    reflected = "__le__"
    symbol = ">="


@inline
def ask_operands(left: Any, right: Any, method: Const, reflected: Const) -> Any:
    """The first answer of the two operands, or `NotImplemented`."""
    right_leads = class_of(left) is not class_of(right) and is_subclass(class_of(right), class_of(left))
    if right_leads:
        result = ask_operand(right, reflected, left)
        if result is not NotImplemented:
            return result
    result = ask_operand(left, method, right)
    if result is not NotImplemented:
        return result
    return NotImplemented if right_leads else ask_operand(right, reflected, left)


@lang("eq")
@split
@takes_wide_pairs
def eq(left: Any, right: Any) -> Any:
    result = ask_operands(left, right, "__eq__", "__eq__")
    return left is right if result is NotImplemented else result


@lang("ne")
@split
@takes_wide_pairs
def ne(left: Any, right: Any) -> Any:
    result = ask_operands(left, right, "__ne__", "__ne__")
    return left is not right if result is NotImplemented else result


@inline
@split
@takes_wide_pairs
def order(left: Any, right: Any, ordering: Any) -> Any:
    result = ask_operands(left, right, ordering.method, ordering.reflected)
    if result is NotImplemented:
        if is_constant(class_of(left)):
            mistake(TypeError, "'{!c}' not supported between instances of '{}' and '{}'", ordering.symbol, left, right)
        refuse_order(ordering.symbol, class_of(left).__name__, class_of(right).__name__)
    return result


@split
@takes_wide_pairs
def order_items(left: Any, right: Any, ordering: Any) -> Any:
    """For the items of two sequences. Those with no order are no mistake, since earlier items may always decide."""
    result = ask_operands(left, right, ordering.method, ordering.reflected)
    if result is NotImplemented:
        refuse_order(ordering.symbol, class_of(left).__name__, class_of(right).__name__)
    return result


@cold
def refuse_order(symbol: str, left: str, right: str) -> NoReturn:
    fail(TypeError, f"'{symbol}' not supported between instances of '{left}' and '{right}'")


@lang("lt")
def lt(left: Any, right: Any) -> Any:
    return order(left, right, Less)


@lang("le")
def le(left: Any, right: Any) -> Any:
    return order(left, right, LessOrEqual)


@lang("gt")
def gt(left: Any, right: Any) -> Any:
    return order(left, right, Greater)


@lang("ge")
def ge(left: Any, right: Any) -> Any:
    return order(left, right, GreaterOrEqual)


@inline
def same(held: Any, sought: Any) -> bool:
    """Equality as containers see it: an object matches itself, whatever its `__eq__` says."""
    if not isinstance(held, (int, str, bytes, tuple)) and is_identical(held, sought):
        return True
    return True if held == sought else False


@inline
def same_key(held: Any, sought: Any) -> bool:
    """For two of one hash. One of numpy's numbers would take a sequence for an array."""
    if has_method(held, "astype"):
        return not has_method(sought, "__len__") and same(held, sought)
    if has_method(sought, "astype"):
        return not has_method(held, "__len__") and same(held, sought)
    return same(held, sought)


@inline
def opposite(equal: Any) -> Any:
    """For a builtin's `__ne__`, which does not follow a subclass's `__eq__`."""
    return NotImplemented if equal is NotImplemented else not equal

"""Arithmetic operators: which operand's method runs, and what is said when none fits."""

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
    is_overridden,
    is_subclass,
    lang,
    mistake,
    same_method,
    split,
    takes_wide_pairs,
)


@inline
@split
@takes_wide_pairs
def binary(left: Any, right: Any, method: Const, reflected: Const, symbol: Const) -> Any:
    same_class = class_of(left) is class_of(right)
    right_leads = is_subclass(class_of(right), class_of(left)) and not same_method(left, right, reflected)
    if right_leads:
        result = ask_operand(right, reflected, left)
        if result is not NotImplemented:
            return result
    result = ask_operand(left, method, right)
    if result is not NotImplemented:
        return result
    if not same_class and not right_leads:
        result = ask_operand(right, reflected, left)
        if result is not NotImplemented:
            return result
    refuse_operands(left, right, method, symbol)


@inline
@split
@takes_wide_pairs
def in_place(left: Any, right: Any, updating: Const, method: Const, reflected: Const, symbol: Const) -> Any:
    result = ask_operand(left, updating, right)
    if result is not NotImplemented:
        return result
    return binary(left, right, method, reflected, symbol)


@cold
def refuse_operands(left: Any, right: Any, method: Const, symbol: Const) -> NoReturn:
    if not is_constant(class_of(left)):
        # Two wide unions have too many pairs for a message each.
        names = f"'{class_of(left).__name__}' and '{class_of(right).__name__}'"
        fail(TypeError, f"unsupported operand type(s) for {symbol}: {names}")
    if method == "__add__":
        if isinstance(left, str):
            mistake(TypeError, 'can only concatenate str (not "{}") to str', right)
        if isinstance(left, list):
            mistake(TypeError, 'can only concatenate list (not "{}") to list', right)
        if isinstance(left, tuple):
            mistake(TypeError, 'can only concatenate tuple (not "{}") to tuple', right)
        if isinstance(left, (bytes, bytearray)):
            mistake(TypeError, "can't concat {} to {}", right, left)
    if method == "__mul__":
        if isinstance(left, (str, bytes, bytearray, list, tuple)):
            mistake(TypeError, "can't multiply sequence by non-int of type '{}'", right)
        if isinstance(right, (str, bytes, bytearray, list, tuple)):
            mistake(TypeError, "can't multiply sequence by non-int of type '{}'", left)
    mistake(TypeError, "unsupported operand type(s) for {!c}: '{}' and '{}'", symbol, left, right)


@lang("add")
def add(left: Any, right: Any) -> Any:
    return binary(left, right, "__add__", "__radd__", "+")


@lang("iadd")
def iadd(left: Any, right: Any) -> Any:
    return in_place(left, right, "__iadd__", "__add__", "__radd__", "+=")


@lang("sub")
def sub(left: Any, right: Any) -> Any:
    return binary(left, right, "__sub__", "__rsub__", "-")


@lang("isub")
def isub(left: Any, right: Any) -> Any:
    return in_place(left, right, "__isub__", "__sub__", "__rsub__", "-=")


@lang("mul")
def mul(left: Any, right: Any) -> Any:
    return binary(left, right, "__mul__", "__rmul__", "*")


@lang("imul")
def imul(left: Any, right: Any) -> Any:
    return in_place(left, right, "__imul__", "__mul__", "__rmul__", "*=")


@lang("matmul")
def matmul(left: Any, right: Any) -> Any:
    return binary(left, right, "__matmul__", "__rmatmul__", "@")


@lang("imatmul")
def imatmul(left: Any, right: Any) -> Any:
    return in_place(left, right, "__imatmul__", "__matmul__", "__rmatmul__", "@=")


@lang("truediv")
def truediv(left: Any, right: Any) -> Any:
    return binary(left, right, "__truediv__", "__rtruediv__", "/")


@lang("itruediv")
def itruediv(left: Any, right: Any) -> Any:
    return in_place(left, right, "__itruediv__", "__truediv__", "__rtruediv__", "/=")


@lang("floordiv")
def floordiv(left: Any, right: Any) -> Any:
    return binary(left, right, "__floordiv__", "__rfloordiv__", "//")


@lang("ifloordiv")
def ifloordiv(left: Any, right: Any) -> Any:
    return in_place(left, right, "__ifloordiv__", "__floordiv__", "__rfloordiv__", "//=")


@lang("mod")
def mod(left: Const, right: Any) -> Any:
    # A literal template has to reach `str.__mod__`, so that the compiler reads it.
    if is_constant(left) and isinstance(left, str) and not is_overridden(right, "__rmod__"):
        return left.__mod__(right)
    return binary(left, right, "__mod__", "__rmod__", "%")


@lang("imod")
def imod(left: Any, right: Any) -> Any:
    return in_place(left, right, "__imod__", "__mod__", "__rmod__", "%=")


@lang("lshift")
def lshift(left: Any, right: Any) -> Any:
    return binary(left, right, "__lshift__", "__rlshift__", "<<")


@lang("ilshift")
def ilshift(left: Any, right: Any) -> Any:
    return in_place(left, right, "__ilshift__", "__lshift__", "__rlshift__", "<<=")


@lang("rshift")
def rshift(left: Any, right: Any) -> Any:
    return binary(left, right, "__rshift__", "__rrshift__", ">>")


@lang("irshift")
def irshift(left: Any, right: Any) -> Any:
    return in_place(left, right, "__irshift__", "__rshift__", "__rrshift__", ">>=")


@lang("and")
def and_(left: Any, right: Any) -> Any:
    return binary(left, right, "__and__", "__rand__", "&")


@lang("iand")
def iand(left: Any, right: Any) -> Any:
    return in_place(left, right, "__iand__", "__and__", "__rand__", "&=")


@lang("or")
def or_(left: Any, right: Any) -> Any:
    return binary(left, right, "__or__", "__ror__", "|")


@lang("ior")
def ior(left: Any, right: Any) -> Any:
    return in_place(left, right, "__ior__", "__or__", "__ror__", "|=")


@lang("xor")
def xor(left: Any, right: Any) -> Any:
    return binary(left, right, "__xor__", "__rxor__", "^")


@lang("ixor")
def ixor(left: Any, right: Any) -> Any:
    return in_place(left, right, "__ixor__", "__xor__", "__rxor__", "^=")


@lang("pow")
def pow(left: Any, right: Const) -> Any:
    # Where an operand may be a float, so may the result, and then a negative exponent needs no refusal.
    return power(left, right, not (is_constant(isinstance(left, float)) and is_constant(isinstance(right, float))))


@inline
@split
def power(left: Any, right: Const, may_be_float: Const) -> Any:
    # A literal exponent has to reach `int.__pow__`, whose result is a float if it is negative.
    if class_of(left) is int and class_of(right) is int:
        return float(left) ** right if may_be_float and right < 0 else left.__pow__(right)
    return binary(left, right, "__pow__", "__rpow__", "** or pow()")


@lang("ipow")
@split
def ipow(left: Any, right: Const) -> Any:
    if class_of(left) is int and class_of(right) is int:
        return left.__pow__(right)
    return in_place(left, right, "__ipow__", "__pow__", "__rpow__", "**=")


@lang("neg")
@inline
def neg(operand: Any) -> Any:
    if has_method(operand, "__neg__"):
        return operand.__neg__()
    mistake(TypeError, "bad operand type for unary -: '{}'", operand)


@lang("pos")
@inline
def pos(operand: Any) -> Any:
    if has_method(operand, "__pos__"):
        return operand.__pos__()
    mistake(TypeError, "bad operand type for unary +: '{}'", operand)


@lang("invert")
@inline
def invert(operand: Any) -> Any:
    if has_method(operand, "__invert__"):
        return operand.__invert__()
    mistake(TypeError, "bad operand type for unary ~: '{}'", operand)

"""`dtype`, and the ways to name a scalar type."""

from typing import Any

from _xc.intrinsics import (
    Const,
    class_of,
    get_attribute,
    inline,
    is_constant,
    is_subclass,
    make,
    mistake,
    split,
    unsupported,
    value,
)

from numpy._scalars import (
    bool_,
    complex128,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    uint8,
    uint16,
    uint32,
    uint64,
)


@value(distinct=True)
class dtype:
    type: Const

    @inline
    def __new__(cls, dtype: Const) -> Any:
        return make(cls, scalar_type(dtype))

    @property
    def name(self) -> str:
        return self.type._name

    @property
    def kind(self) -> str:
        return self.type._kind

    @property
    def itemsize(self) -> int:
        return self.type._size

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, str):
            return is_name_of(self.type, other)
        return isinstance(other, (dtype, type)) and (other is not str and other is not object) and self._is(other)

    def _is(self, other: Any) -> bool:
        return self.type is scalar_type(other)

    def __hash__(self) -> int:
        return hash(self.type._name)

    def __str__(self) -> str:
        return self.type._name

    def __repr__(self) -> str:
        return "dtype('" + self.type._name + "')"


@inline
@split
def scalar_type(name: Const) -> Any:
    """The class that a `dtype` argument names."""
    if name is None or name is float:
        return float64
    if name is int:
        return int64
    if name is bool:
        return bool_
    if name is complex:
        return complex128
    if isinstance(name, dtype):
        return name.type
    if isinstance(name, str):
        if not is_constant(name):
            unsupported("a dtype's name must be known at compile time", "pass the type itself, such as np.float32")
        return named_type(name, (float64, int64, float32, int32, int16, int8, uint8, uint16, uint32, uint64, bool_))
    if isinstance(name, type) and get_attribute(name, "_size", None) is not None:
        return name
    refuse_dtype()


def named_type(name: Const, candidates: Any) -> Any:
    if len(candidates) == 0:
        if is_name_of(complex128, name):
            return complex128
        refuse_dtype()
    if is_name_of(candidates[0], name):
        return candidates[0]
    return named_type(name, candidates[1:])


@inline
def is_name_of(cls: Any, name: Const) -> bool:
    code = cls._kind + ("16" if cls._size == 16 else "012345678"[cls._size])
    if name == cls._name or name == code or name == "<" + code or name == "=" + code:
        return True
    if cls is float64:
        return name == "float" or name == "double" or name == "d"
    if cls is float32:
        return name == "single" or name == "f"
    return (cls is int64 and name == "int") or (cls is complex128 and name == "complex")


def refuse_dtype() -> Any:
    unsupported(
        "this dtype is not supported", "use bool, int8 to uint64, float32, float64 or complex128, little-endian"
    )


@inline
def weak_type(number: Any) -> Any:
    """A scalar's class, or for Python's own numbers `int`, `float` or `complex`, which yield to the other operand."""
    if get_attribute(number, "_zero", None) is not None:
        return class_of(number)
    if isinstance(number, bool):
        return bool_
    if isinstance(number, float):
        return float
    if isinstance(number, complex):
        return complex
    if isinstance(number, int):
        return int
    if number is None:
        # Not refused outright, since an optional field is often known to be set.
        mistake(TypeError, "numpy takes only numbers in xc, not None")
    unsupported("numpy takes only numbers in xc, and no text or other objects", "use a list")


@inline
def promote(first: Any, second: Any) -> Any:
    """numpy 2's common type. It is weak only if both are."""
    if first is second:
        return first
    if is_weak(first):
        if is_weak(second):
            return complex if first is complex or second is complex else float
        return promote_weak(second, first)
    if is_weak(second):
        return promote_weak(first, second)
    if first._kind == "b" or second._kind == "c":
        return second
    if second._kind == "b" or first._kind == "c":
        return first
    if first._kind == second._kind:
        return first if first._size > second._size else second
    if first._kind == "f" or second._kind == "f":
        return float32 if first._size + second._size <= 6 else float64
    return promote_signs(first, second) if first._kind == "i" else promote_signs(second, first)


@inline
def is_weak(cls: Any) -> bool:
    return cls is int or cls is float or cls is complex


@inline
def promote_weak(strong: Any, weak: Any) -> Any:
    if weak is int:
        return int64 if strong is bool_ else strong
    if weak is float:
        return strong if strong._kind in "fc" else float64
    if strong is float32:
        refuse_complex64()
    return complex128


@inline
def promote_signs(signed: Any, unsigned: Any) -> Any:
    if signed._size > unsigned._size:
        return signed
    return int16 if unsigned is uint8 else int32 if unsigned is uint16 else int64 if unsigned is uint32 else float64


@inline
def inexact_type(cls: Any) -> Any:
    """What a function such as `sqrt` computes in."""
    if cls._kind in "fc":
        return cls
    if cls._size == 1:
        unsupported("this gives a float16 in numpy, which is not supported", "convert it first, with astype(float)")
    return float32 if cls._size == 2 else float64


def refuse_complex64() -> Any:
    unsupported("this gives a complex64 in numpy, which is not supported", "convert it first, with astype(float)")


def result_type(first: Const, *others: Any) -> Any:
    return dtype(promote_all(operand_type(first), others))


def promote_all(cls: Any, others: Any) -> Any:
    return promote_all(promote(cls, operand_type(others[0])), others[1:]) if len(others) else cls


def operand_type(operand: Const) -> Any:
    if isinstance(operand, (type, dtype, str)):
        return scalar_type(operand)
    if get_attribute(operand, "_axes", None) is not None:
        return operand._type
    return weak_type(operand)


def promote_types(first: Const, second: Const, /) -> Any:
    return dtype(promote(scalar_type(first), scalar_type(second)))


def issubdtype(first: Const, second: Const, /) -> bool:
    is_abstract = isinstance(second, type) and not is_weak(second) and second is not bool
    return is_subclass(scalar_type(first), second if is_abstract else scalar_type(second))


@value(distinct=True)
class iinfo:
    dtype: Any

    def __new__(cls, int_type: Const) -> Any:
        if scalar_type(int_type)._kind not in "iu":
            mistake(ValueError, "Invalid integer data type '{!c}'.", scalar_type(int_type)._kind)
        return make(cls, dtype(int_type))

    @property
    def bits(self) -> int:
        return self.dtype.itemsize * 8

    @property
    def min(self) -> int:
        return -1 << self.bits - 1 if self.dtype.kind == "i" else 0

    @property
    def max(self) -> int:
        if self.dtype.type is uint64:
            return 0xFFFF_FFFF_FFFF_FFFF
        return ~self.min if self.dtype.kind == "i" else (1 << self.bits) - 1


@value(distinct=True)
class finfo:
    dtype: Any
    bits: int
    precision: int
    eps: Any
    resolution: Any
    tiny: Any
    smallest_normal: Any
    min: Any
    max: Any

    def __new__(cls, float_type: Const) -> Any:
        scalar = scalar_type(float_type)
        if scalar is float32:
            bits, precision, eps, resolution, tiny, most = 32, 6, 2.0**-23, 1e-6, 2.0**-126, 3.4028234663852886e38
        elif scalar is float64:
            bits, precision, eps, resolution, tiny, most = 64, 15, 2.0**-52, 1e-15, 2.0**-1022, 1.7976931348623157e308
        else:
            unsupported("finfo() takes float32 or float64", "for integers, use iinfo()")
        of = scalar._of
        return make(
            cls, dtype(scalar), bits, precision, of(eps), of(resolution), of(tiny), of(tiny), of(-most), of(most)
        )

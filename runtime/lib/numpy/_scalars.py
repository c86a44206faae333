"""The scalar types. Each keeps a *raw* number: a `bool`, an `int`, a `float` or a `complex`.

A `uint64`'s raw number is its bit pattern. `_of(raw)` wraps or rounds, `_cast(x)` converts a scalar as C would, and
`_convert(x)` takes anything that the class can be called with, checking the range of Python's numbers.
"""

import builtins
from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail, overflow
from _xc.formatting.literals import length_of
from _xc.formatting.numbers import format_float, format_magnitude
from _xc.intrinsics import (
    Const,
    Memory,
    class_of,
    cold,
    count_ones,
    exact_add,
    f32,
    f64,
    float_to_int,
    has_method,
    i8,
    i16,
    i32,
    i64,
    inline,
    int_ne,
    int_to_float,
    int_value,
    lang,
    make,
    memory_get,
    memory_set,
    mistake,
    split,
    u8,
    u16,
    u32,
    unsigned_rem,
    unsigned_to_float,
    value,
    wrap,
    wrapping_add,
)
from _xc.numbers.big import Unsigned, Wide
from _xc.numbers.complexes import pair, to_complex
from _xc.numbers.floats import TWO_TO_63, float_hash, is_whole, not_a_number, truncated, truncated_single
from _xc.numbers.integers import HASH_MODULUS, MIN_INT, magnitude
from _xc.numerals.integers import decimal_text

from numpy import _reductions, _selecting
from numpy._array import ndarray
from numpy._conversion import SEQUENCES, array
from numpy._dtype import dtype, scalar_type
from numpy._errors import may_raise, note_cast
from numpy._operators import Operators
from numpy._rounding import around
from numpy._scalar_text import single_text


class generic:
    pass


class number(generic):
    _is_number = True
    _is_complex_number = True


class integer(number):
    _is_real_number = True
    _is_rational_number = True
    _is_integral_number = True


class signedinteger(integer):
    pass


class unsignedinteger(integer):
    pass


class inexact(number):
    pass


class floating(inexact):
    _is_real_number = True


class complexfloating(inexact):
    pass


class Scalar(Operators, generic):
    ndim = 0
    size = 1
    shape = ()

    @inline
    def __new__(cls, source: Any = 0, /) -> Any:
        return array(source, cls)._result() if isinstance(source, SEQUENCES) else cls._convert(source)

    @classmethod
    @inline
    @split
    def _assigned(cls, source: Any) -> Any:
        """What storing into an element makes of it. A signed type checks the range of numpy's scalars too."""
        if isinstance(source, SEQUENCES):
            if not isinstance(source, ndarray) or source.ndim:
                mistake(ValueError, "setting an array element with a sequence.")
            return cls._cast(source._result())
        if cls._kind == "i" and isinstance(source, generic) and class_of(source) is not cls:
            return cls._convert(source.item())
        return cls._convert(source)

    @classmethod
    @inline
    def _of(cls, raw: Any) -> Any:
        return make(cls, wrap(cls._storage, raw))

    @classmethod
    @inline
    def _load(cls, data: Memory, offset: int) -> Any:
        return make(cls, memory_get(data, cls._storage, offset))

    @inline
    def _store(self, data: Memory, offset: int) -> None:
        memory_set(data, self._storage, offset, self._value_)

    @inline
    def _to_c(self) -> Any:
        return self._value_

    @classmethod
    @inline
    def _from_c(cls, raw: Any) -> Any:
        return cls._of(raw)

    @inline
    def item(self) -> Any:
        return self._value_

    @inline
    def tolist(self) -> Any:
        return self.item()

    @inline
    def astype(self, dtype: Const, *, copy: Any = True) -> Any:
        return scalar_type(dtype)._cast(self)

    @inline
    def copy(self) -> Any:
        return self

    @inline
    def round(self, decimals: Any = 0) -> Any:
        return around(self, decimals)

    @property
    def dtype(self) -> Any:
        return dtype(class_of(self))

    @property
    def itemsize(self) -> int:
        return self._size

    nbytes = itemsize

    @property
    def real(self) -> Any:
        return self

    @property
    def imag(self) -> Any:
        return self._of(self._zero)

    @inline
    def conjugate(self) -> Any:
        return self

    conj = conjugate
    all = _reductions.all
    any = _reductions.any
    max = _reductions.max
    mean = _reductions.mean
    min = _reductions.min
    sum = _reductions.sum

    def clip(self, min: Any = None, max: Any = None) -> Any:
        return _selecting.clip(self, min, max)

    def tobytes(self) -> bytes:
        return array(self).tobytes()

    def view(self, dtype: Const) -> Any:
        if scalar_type(dtype)._size != self._size:
            mistake(ValueError, "Changing the dtype of a 0d array is only supported if the itemsize is unchanged")
        return array(self).view(dtype)._result()

    @inline
    def __bool__(self) -> builtins.bool:
        return True if self._value_ else False

    def __hash__(self) -> int:
        return hash(self._value_)

    def __str__(self) -> str:
        return str(self._value_)

    def __repr__(self) -> str:
        return "np." + self._name + "(" + self.__str__() + ")"

    def __format__(self, spec: Const) -> str:
        return self._value_.__format__(spec)


@lang("NumpyBool")
@value
class bool(Scalar):
    _value_: builtins.bool
    _name = "bool"
    _kind = "b"
    _size = 1
    _zero = False

    @classmethod
    @inline
    def _of(cls, raw: Any) -> Any:
        return make(cls, int_ne(raw, 0))

    @classmethod
    @inline
    def _convert(cls, source: Any) -> Any:
        return make(cls, True if source else False)

    _cast = _convert

    @classmethod
    @inline
    @split
    def _pin(cls, source: Any) -> Any:
        if not isinstance(source, (builtins.bool, bool)):
            mistake(TypeError, "a numpy.bool cannot hold a '{}'", source)
        return cls._convert(source)

    @classmethod
    @inline
    def _load(cls, data: Memory, offset: int) -> Any:
        return cls._of(memory_get(data, u8, offset))

    @inline
    def _store(self, data: Memory, offset: int) -> None:
        memory_set(data, u8, offset, self._value_)

    @inline
    def __int__(self) -> int:
        return int_value(self._value_)

    @inline
    def __float__(self) -> float:
        return 1.0 if self._value_ else 0.0

    def __repr__(self) -> str:
        return "np.True_" if self._value_ else "np.False_"


class Integer(Scalar):
    _zero = 0

    @classmethod
    @inline
    @split
    def _convert(cls, source: Any) -> Any:
        if isinstance(source, generic):
            return cls._cast(source)
        if isinstance(source, Wide):
            return cls._from_wide(source)
        if isinstance(source, float) and cls is uint64 and TWO_TO_63 <= source < 2.0 * TWO_TO_63:
            return cls._cast(float64._of(source))
        return cls._checked(int(source))

    @classmethod
    @inline
    @split
    def _pin(cls, source: Any) -> Any:
        if class_of(source) is cls:
            return source
        if isinstance(source, Wide):
            return cls._from_wide(source)
        if isinstance(source, uint64) and source._value_ < 0:
            refuse_bounds(source.__str__(), cls._name)
        return cls._checked(int(source) if isinstance(source, bool) else to_index(source))

    @classmethod
    @inline
    def _checked(cls, whole: int) -> Any:
        if whole < 0 if cls is uint64 else wrap(cls._storage, whole) != whole:
            refuse_integer(whole, cls._name)
        return cls._of(whole)

    @classmethod
    @inline
    def _from_wide(cls, source: Any) -> Any:
        if not isinstance(source, Unsigned) or (cls is not uint64 and cls is not uint32):
            fail(OverflowError, "Python int too large to convert to C long")
        if cls is uint32:
            refuse_bounds(repr(source), cls._name)
        return cls._of(source._low_bits())

    @classmethod
    @inline
    def _cast(cls, source: Any) -> Any:
        if source._kind in "biu":
            return cls._of(source._value_)
        # C leaves a float that does not fit undefined. These are the answers of x86-64.
        real = source.real._value_
        if may_raise():
            note_cast(source, cls._of(0))
        if cls is uint64 and real >= TWO_TO_63:
            return cls._of(wrapping_add(float_to_int(real - TWO_TO_63), MIN_INT) if real < 2.0 * TWO_TO_63 else 0)
        if cls._size == 8 or cls is uint32:
            return cls._of(float_to_int(real) if abs(real) < TWO_TO_63 else MIN_INT)
        return cls._of(float_to_int(real) if abs(real) < 2147483648.0 else -2147483648)

    @inline
    def __int__(self) -> int:
        return self._value_

    @inline
    def __index__(self) -> int:
        return self.__int__()

    @inline
    def __float__(self) -> float:
        return int_to_float(self._value_)

    def __round__(self, digits: Any = None, /) -> Any:
        return self.__int__() if digits is None else around(self, digits)

    def bit_count(self) -> int:
        return count_ones(magnitude(self._value_) if self._kind == "i" else self._value_)

    def is_integer(self) -> builtins.bool:
        return True


@lang("Int8")
@value
class int8(Integer, signedinteger):
    _value_: i8
    _storage = i8
    _name = "int8"
    _kind = "i"
    _size = 1


@lang("Int16")
@value
class int16(Integer, signedinteger):
    _value_: i16
    _storage = i16
    _name = "int16"
    _kind = "i"
    _size = 2


@lang("Int32")
@value
class int32(Integer, signedinteger):
    _value_: i32
    _storage = i32
    _name = "int32"
    _kind = "i"
    _size = 4


@lang("Int64")
@value
class int64(Integer, signedinteger):
    _value_: i64
    _storage = i64
    _name = "int64"
    _kind = "i"
    _size = 8


@lang("Uint8")
@value
class uint8(Integer, unsignedinteger):
    _value_: u8
    _storage = u8
    _name = "uint8"
    _kind = "u"
    _size = 1


@lang("Uint16")
@value
class uint16(Integer, unsignedinteger):
    _value_: u16
    _storage = u16
    _name = "uint16"
    _kind = "u"
    _size = 2


@lang("Uint32")
@value
class uint32(Integer, unsignedinteger):
    _value_: u32
    _storage = u32
    _name = "uint32"
    _kind = "u"
    _size = 4


@lang("Uint64")
@value
class uint64(Integer, unsignedinteger):
    _value_: i64
    _storage = i64
    _name = "uint64"
    _kind = "u"
    _size = 8

    @inline
    def __int__(self) -> int:
        if self._value_ < 0:
            overflow()
        return self._value_

    item = __int__

    @inline
    def __float__(self) -> float:
        return unsigned_to_float(self._value_)

    def __hash__(self) -> int:
        return unsigned_rem(self._value_, HASH_MODULUS)

    def __str__(self) -> str:
        return decimal_text(self._value_, False)

    def __format__(self, spec: Const) -> str:
        return self.__str__() if length_of(spec) == 0 else format_magnitude(self._value_, False, spec, "int")


class Floating(Scalar):
    _kind = "f"
    _zero = 0.0

    @classmethod
    @inline
    @split
    def _convert(cls, source: Any) -> Any:
        if isinstance(source, generic):
            return cls._cast(source)
        number = not_a_number() if source is None else float(source)
        if cls is float32 and may_raise():
            note_cast(number, cls._of(number))
        return cls._of(number)

    @classmethod
    @inline
    def _pin(cls, source: Any) -> Any:
        if not has_method(source, "__float__"):
            mistake(TypeError, "must be real number, not {}", source)
        return cls._convert(source)

    @classmethod
    @inline
    def _cast(cls, source: Any) -> Any:
        if cls is float32 and source._kind in "iu" and source._size == 8:
            return cls._of(rounded_to_odd(source).__float__())
        if cls is float32 and may_raise():
            note_cast(source, cls._of(source.real.__float__()))
        return cls._of(source.real.__float__())

    @inline
    def __int__(self) -> int:
        return truncated(self._value_)

    @inline
    def __float__(self) -> float:
        return self._value_

    @inline
    def __round__(self, digits: Any = None, /) -> Any:
        return self._value_.__round__() if digits is None else around(self, digits)

    def __hash__(self) -> int:
        return float_hash(self._value_)

    def __format__(self, spec: Const) -> str:
        return format_float(self._value_, spec)

    def is_integer(self) -> builtins.bool:
        return is_whole(self._value_)

    def as_integer_ratio(self) -> Any:
        return self._value_.as_integer_ratio()


@lang("Float32")
@value
class float32(Floating, floating):
    _value_: f32
    _storage = f32
    _name = "float32"
    _size = 4

    @inline
    def __int__(self) -> int:
        return truncated_single(self._value_)

    def __str__(self) -> str:
        return single_text(self._value_)


@lang("Float64")
@value
class float64(Floating, floating, float):
    _value_: f64
    _storage = f64
    _name = "float64"
    _size = 8


@value
class complex128(Scalar, complexfloating, complex):
    _value_: complex
    _name = "complex128"
    _kind = "c"
    _size = 16
    _zero = 0j

    @inline
    def __new__(cls, source: Any = 0.0, imag: Any = None, /) -> Any:
        return Scalar.__new__(cls, source if imag is None else complex(source, imag))

    @classmethod
    @inline
    def _of(cls, raw: Any) -> Any:
        return make(cls, raw)

    @classmethod
    @inline
    def _convert(cls, source: Any) -> Any:
        return make(cls, complex(source) if isinstance(source, str) else to_complex(source))

    _cast = _convert

    @classmethod
    @inline
    def _load(cls, data: Memory, offset: int) -> Any:
        return make(cls, pair(memory_get(data, f64, offset), memory_get(data, f64, exact_add(offset, 8))))

    @inline
    def _store(self, data: Memory, offset: int) -> None:
        memory_set(data, f64, offset, self._value_.real)
        memory_set(data, f64, exact_add(offset, 8), self._value_.imag)

    @inline
    def __complex__(self) -> complex:
        return self._value_

    @inline
    def __float__(self) -> float:
        return self._value_.real

    @property
    def real(self) -> Any:
        return float64._of(self._value_.real)

    @property
    def imag(self) -> Any:
        return float64._of(self._value_.imag)

    @inline
    def conjugate(self) -> Any:
        return complex128._of(self._value_.conjugate())

    conj = conjugate

    def __repr__(self) -> str:
        text = self.__str__()
        return "np.complex128" + (text if text[0] == "(" else "(" + text + ")")


bool_ = bool


@inline
def rounded_to_odd(whole: Any) -> Any:
    """A 64-bit integer that a double holds exactly and that rounds to the same single, so nothing is rounded twice."""
    raw = whole._value_
    if wrap(i32, raw >> 22) == raw >> 22 and (raw >= 0 or whole._kind == "i"):
        return whole
    return whole._of(raw & -2048 | (2048 if raw & 2047 else 0))


@cold
def refuse_integer(whole: int, name: str) -> NoReturn:
    refuse_bounds(str(whole), name)


@cold
def refuse_bounds(digits: str, name: str) -> NoReturn:
    fail(OverflowError, "Python integer " + digits + " out of bounds for " + name)

"""`ndarray`."""

from typing import Any

from _xc.binary.octets import Span
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    STOP,
    Const,
    Memory,
    exact_add,
    exact_mul,
    fresh,
    has_method,
    i32,
    inline,
    lang,
    make,
    memory_new,
    memory_unfilled,
    mistake,
    size,
    tuple_concat,
    unsupported,
    value,
    wrapping_add,
    wrapping_mul,
)

from numpy import _arithmetic, _bitwise, _indexing, _ordering, _printing, _products, _reductions, _selecting, _shaping
from numpy._axes import is_packed, lengths, packed, strides, unravel, volume
from numpy._conversion import is_operand
from numpy._dtype import dtype, scalar_type
from numpy._loops import converted, copy_into
from numpy._operators import Operators
from numpy._rounding import around
from numpy._scalars import float64


@lang("Ndarray")
@value(distinct=True)
class ndarray(Operators):
    """A window on a `Memory`. The element type and the number of axes are in its type, and a view allocates nothing."""

    _data: Memory
    _offset: i32
    _axes: Any
    _type: Const
    _writeable: Const
    # How many views lie between this and the array that was allocated, so that `a[:] is a` is false.
    _depth: i32

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        unsupported("calling ndarray() is not supported", "use np.zeros(), np.empty() or np.array()")

    @inline
    def _view(self, offset: int, axes: Any) -> Any:
        return make(ndarray, self._data, offset, axes, self._type, self._writeable, wrapping_add(self._depth, 1))

    @inline
    def _with_axes(self, axes: Any) -> Any:
        return self._view(self._offset, axes)

    @inline
    def _offset_of(self, index: int) -> int:
        return wrapping_add(self._offset, wrapping_mul(index, self._axes[0].stride))

    @inline
    def _row(self, index: int) -> Any:
        """A view, even when it has no axis left. Like `_get` and `_set`, it checks nothing."""
        return self._view(self._offset_of(index), self._axes[1:])

    @inline
    def _get(self, index: int) -> Any:
        return self._row(index)._result()

    @inline
    def _set(self, index: int, item: Any) -> None:
        item._store(self._data, self._offset_of(index))

    @inline
    def _result(self) -> Any:
        """A scalar if there is no axis, as numpy's functions return."""
        return self if len(self._axes) else self._type._load(self._data, self._offset)

    @inline
    def _check_writeable(self) -> None:
        if not self._writeable:
            mistake(ValueError, "assignment destination is read-only")

    @inline
    def _is_contiguous(self) -> bool:
        return is_packed(self._axes, self._type._size) or self.size == 0

    def _span(self) -> Span:
        if not self._is_contiguous():
            fail(ValueError, "ndarray is not C-contiguous")
        return (
            Span(self._data, self._offset, exact_add(self._offset, self.nbytes))
            if self.size
            else Span(self._data, 0, 0)
        )

    @property
    @inline
    def shape(self) -> Any:
        return lengths(self._axes)

    @shape.setter
    def shape(self, shape: Any) -> None:
        unsupported("an array's shape cannot be assigned", "write a = a.reshape(...)")

    @property
    def strides(self) -> Any:
        return strides(self._axes)

    @property
    @inline
    def ndim(self) -> int:
        return len(self._axes)

    @property
    @inline
    def size(self) -> int:
        return volume(self.shape)

    @property
    def itemsize(self) -> int:
        return self._type._size

    @property
    def nbytes(self) -> int:
        return exact_mul(self.size, self._type._size)

    @property
    def dtype(self) -> Any:
        return dtype(self._type)

    @property
    @inline
    def T(self) -> Any:
        return self._with_axes(self._axes[::-1])

    @property
    def flat(self) -> Any:
        return FlatIterator(self)

    @property
    def real(self) -> Any:
        return self._part(0) if self._type._kind == "c" else self

    @property
    def imag(self) -> Any:
        return self._part(8) if self._type._kind == "c" else read_only(new_array(self._type, self.shape))

    def _part(self, offset: int) -> Any:
        return make(ndarray, self._data, self._offset + offset, self._axes, float64, self._writeable, 1)

    @inline
    def __len__(self) -> int:
        if len(self._axes) == 0:
            mistake(TypeError, "len() of unsized object")
        return self._axes[0].length

    @inline
    def _loop(self) -> Any:
        if len(self._axes) == 0:
            mistake(TypeError, "iteration over a 0-d array")
        return make(RowLoop, self, 0)

    def __iter__(self) -> Any:
        return (row for row in self)

    def __contains__(self, item: Any) -> bool:
        return bool(_reductions.any(self == item))

    __getitem__ = _indexing.get_item
    __setitem__ = _indexing.set_item
    __hash__ = None
    __str__ = _printing.array_str
    __repr__ = _printing.array_repr

    def __format__(self, spec: Const) -> str:
        if len(self._axes) == 0:
            return self._result().__format__(spec)
        if spec != "":
            fail(TypeError, "unsupported format string passed to numpy.ndarray.__format__")
        return self.__str__()

    def __bool__(self) -> bool:
        if self.size == 0:
            fail(
                ValueError,
                "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty.",
            )
        if self.size > 1:
            fail(
                ValueError,
                "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()",
            )
        return bool(self._type._load(self._data, self._offset))

    def __int__(self) -> int:
        return int(self._only())

    def __float__(self) -> float:
        return float(self._only())

    def _only(self) -> Any:
        if len(self._axes):
            mistake(TypeError, "only 0-dimensional arrays can be converted to Python scalars")
        return self._result()

    def item(self, *index: Any) -> Any:
        if len(index) > 1:
            return self[index].item()
        if len(index):
            return self.flat[index[0]].item()
        if self.size != 1:
            fail(ValueError, "can only convert an array of size 1 to a Python scalar")
        return self._type._load(self._data, self._offset).item()

    @fresh
    def tolist(self) -> Any:
        if len(self._axes) == 0:
            return self._result().item()
        items = []
        for row in self:
            items.append(row.tolist())
        return items

    def tobytes(self) -> bytes:
        return bytes(_shaping.ascontiguousarray(self))

    def astype(self, dtype: Const, *, copy: Const = True) -> Any:
        if not copy and scalar_type(dtype) is self._type:
            return self
        return converted(self, scalar_type(dtype))

    def copy(self) -> Any:
        result = new_array(self._type, self.shape)
        copy_into(result, self)
        return result

    def __copy__(self) -> Any:
        return converted(self, self._type)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.__copy__()

    def fill(self, value: Any) -> None:
        self[...] = self._type._assigned(value)

    def reshape(self, shape: Any, *more: Any) -> Any:
        return _shaping.reshape(self, tuple_concat((shape,), more) if len(more) else shape)

    def transpose(self, *axes: Any) -> Any:
        return _shaping.transpose(self, None if len(axes) == 0 else axes[0] if len(axes) == 1 else axes)

    def flatten(self) -> Any:
        return self.copy().ravel()

    def sort(self, axis: Any = -1, kind: Any = None) -> None:
        _ordering.sort_in_place(self, to_index(axis))

    def clip(self, min: Any = None, max: Any = None, out: Any = None) -> Any:
        return _selecting.clip(self, min, max, out=out)

    def conjugate(self) -> Any:
        return _arithmetic.conjugate(self) if self._type._kind == "c" else self

    conj = conjugate
    round = around
    ravel = _shaping.ravel
    squeeze = _shaping.squeeze
    swapaxes = _shaping.swapaxes
    view = _shaping.view
    all = _reductions.all
    any = _reductions.any
    argmax = _reductions.argmax
    argmin = _reductions.argmin
    cumprod = _reductions.cumprod
    cumsum = _reductions.cumsum
    max = _reductions.max
    mean = _reductions.mean
    min = _reductions.min
    prod = _reductions.prod
    std = _reductions.std
    sum = _reductions.sum
    var = _reductions.var
    argsort = _ordering.argsort
    searchsorted = _ordering.searchsorted
    nonzero = _selecting.nonzero
    repeat = _selecting.repeat
    take = _selecting.take
    diagonal = _products.diagonal
    dot = _products.dot
    trace = _products.trace

    def __matmul__(self, other: Any) -> Any:
        return _products.matmul(self, other) if is_operand(other) else NotImplemented

    def __rmatmul__(self, other: Any) -> Any:
        return _products.matmul(other, self) if is_operand(other) else NotImplemented

    def __imatmul__(self, other: Any) -> Any:
        return _arithmetic.positive(self @ other, out=self)

    def __iadd__(self, other: Any) -> Any:
        return _arithmetic.add(self, other, self)

    def __isub__(self, other: Any) -> Any:
        return _arithmetic.subtract(self, other, self)

    def __imul__(self, other: Any) -> Any:
        return _arithmetic.multiply(self, other, self)

    def __itruediv__(self, other: Any) -> Any:
        return _arithmetic.divide(self, other, self)

    def __ifloordiv__(self, other: Any) -> Any:
        return _arithmetic.floor_divide(self, other, self)

    def __imod__(self, other: Any) -> Any:
        return _arithmetic.remainder(self, other, self)

    def __ipow__(self, other: Any) -> Any:
        return _arithmetic.power(self, other, self)

    def __ilshift__(self, other: Any) -> Any:
        return _bitwise.left_shift(self, other, self)

    def __irshift__(self, other: Any) -> Any:
        return _bitwise.right_shift(self, other, self)

    def __iand__(self, other: Any) -> Any:
        return _bitwise.bitwise_and(self, other, self)

    def __ior__(self, other: Any) -> Any:
        return _bitwise.bitwise_or(self, other, self)

    def __ixor__(self, other: Any) -> Any:
        return _bitwise.bitwise_xor(self, other, self)


@value
class RowLoop:
    _array: Any
    _index: size

    @inline
    def _step(self) -> Any:
        if self._index >= len(self._array):
            return STOP
        return self._array._get(self._index), make(RowLoop, self._array, exact_add(self._index, 1))

    @inline
    def _steps_taken(self) -> int:
        return self._index


class FlatIterator:
    def __init__(self, array: Any) -> None:
        self._array = array
        self._index = 0

    def __len__(self) -> int:
        return self._array.size

    def __iter__(self) -> Any:
        return self

    def _next(self) -> Any:
        if self._index >= self._array.size:
            return STOP
        self._index += 1
        return self[self._index - 1]

    def __next__(self) -> Any:
        item = self._next()
        if item is STOP:
            raise StopIteration
        return item

    def _position(self, index: Any) -> Any:
        if not has_method(index, "__index__"):
            unsupported("`flat` takes only an integer as its index", "index the result of ravel()")
        position, count = to_index(index), self._array.size
        if not -count <= position < count:
            fail(IndexError, f"index {position} is out of bounds for size {count}")
        return unravel(position % count, self._array.shape)

    def __getitem__(self, index: Any) -> Any:
        return self._array[self._position(index)]

    def __setitem__(self, index: Any, item: Any) -> None:
        self._array[self._position(index)] = item


def new_array(scalar: Any, shape: Any, is_cleared: bool = True) -> Any:
    """In C order. Unless it is cleared, the caller must set every element."""
    axes, length = packed(shape, scalar._size)
    length = length if volume(shape) else 0
    return make(ndarray, memory_new(length) if is_cleared else memory_unfilled(length), 0, axes, scalar, True, 0)


@inline
def read_only(array: Any) -> Any:
    return make(ndarray, array._data, array._offset, array._axes, array._type, False, array._depth)

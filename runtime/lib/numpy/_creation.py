"""New arrays."""

from typing import Any

from _xc.containers.indexing import MAX_LENGTH, to_index
from _xc.control.raising import fail, out_of_memory
from _xc.intrinsics import Const, float_ceil, has_method, lang, make, mistake, split, tuple_concat, unsupported
from _xc.numbers.floats import is_nan

from numpy._arithmetic import power
from numpy._array import ndarray, new_array
from numpy._axes import Axis, filled, replaced, to_shape
from numpy._conversion import NUMBERS, array, asarray
from numpy._dtype import promote, scalar_type, weak_type
from numpy._elementary import log10
from numpy._errors import Watch, needs_watch
from numpy._indexing import assign
from numpy._loops import as_type, copy_into, new_like
from numpy._products import diagonal, diagonal_view
from numpy._rounding import floor
from numpy._scalars import float64, int64


@split
def zeros(shape: Any, dtype: Const = None) -> Any:
    return new_array(scalar_type(dtype), to_shape(shape))


empty = zeros


def ones(shape: Any, dtype: Const = None) -> Any:
    return full(shape, 1, scalar_type(dtype))


@lang("numpy_full")
@split
def full(shape: Any, fill_value: Any, dtype: Const = None) -> Any:
    if dtype is not None:
        return filled_with(zeros(shape, dtype), fill_value)
    if isinstance(fill_value, NUMBERS):
        return full(shape, fill_value, scalar_type(weak_type(fill_value)))
    return full_of(shape, asarray(fill_value))


@split
def full_of(shape: Any, values: Any) -> Any:
    return filled_with(zeros(shape, values._type), values)


@split
def filled_with(out: Any, source: Any) -> Any:
    assign(out, float64(source) if isinstance(source, float) and out._type._kind == "u" else source)
    return out


def zeros_like(a: Any, dtype: Const = None) -> Any:
    return like(asarray(a), dtype)


empty_like = zeros_like


@split
def like(model: Any, dtype: Const) -> Any:
    return new_like(model._type if dtype is None else scalar_type(dtype), model.shape, (model,), True)


def ones_like(a: Any, dtype: Const = None) -> Any:
    return full_like(a, 1, dtype)


def full_like(a: Any, fill_value: Any, dtype: Const = None) -> Any:
    return filled_with(zeros_like(a, dtype), fill_value)


def copy(a: Any) -> Any:
    return array(a)


@split
def arange(start: Any, stop: Any = None, step: Any = 1, dtype: Const = None) -> Any:
    if stop is None:
        return arange(0, start, step, dtype)
    common = promote(promote(int64, strong_type(start)), promote(strong_type(stop), strong_type(step)))
    scalar = common if dtype is None else scalar_type(dtype)
    if scalar._kind in "bc":
        unsupported("arange() gives only integers and floats", "convert the result with astype()")
    steps = float((stop - start) / step)
    if is_nan(steps):
        fail(ValueError, "arange: cannot compute length")
    if steps > MAX_LENGTH:
        out_of_memory()
    out = new_array(scalar, (int(float_ceil(steps)) if steps > 0.0 else 0,))
    if len(out) > 0:
        first = scalar._assigned(start)
        out._set(0, first)
        if len(out) > 1:
            # The spacing is what the first two elements show, rounding included.
            second = scalar._assigned(start + step)
            out._set(1, second)
            for index in range(2, len(out)):
                out._set(index, first + scalar._cast(int64._of(index)) * (second - first))
    return out


def strong_type(number: Any) -> Any:
    return scalar_type(weak_type(number))


@split
def linspace(
    start: Any, stop: Any, num: Any = 50, endpoint: Any = True, retstep: Const = False, dtype: Const = None
) -> Any:
    if not isinstance(start, NUMBERS) or not isinstance(stop, NUMBERS):
        unsupported(
            "linspace() takes only numbers as its ends", "write start + np.linspace(0, 1, n)[:, None] * (stop - start)"
        )
    if needs_watch():
        with Watch("multiply"):
            return linspace(start, stop, num, endpoint, retstep, dtype)
    count = to_index(num)
    if count < 0:
        fail(ValueError, f"Number of samples, {count}, must be non-negative.")
    scalar = scalar_type(promote(promote(weak_type(start), weak_type(stop)), float))
    first, last = scalar(start), scalar(stop)
    intervals = count - 1 if endpoint else count
    step = (last - first) / intervals if intervals > 0 else last - first
    out = new_array(scalar, (count,))
    for index in range(count):
        out._set(index, scalar._convert(index) * step + first)
    if endpoint and count > 1:
        out._set(count - 1, last)
    if dtype is not None:
        out = as_type(floor(out) if scalar_type(dtype)._kind in "iu" else out, scalar_type(dtype))
    return (out, step if intervals > 0 else float("nan")) if retstep else out


def logspace(start: Any, stop: Any, num: Any = 50, endpoint: Any = True, base: Any = 10.0, dtype: Const = None) -> Any:
    return asarray(power(base, linspace(start, stop, num, endpoint)), dtype)


def geomspace(start: Any, stop: Any, num: Any = 50, endpoint: Any = True, dtype: Const = None) -> Any:
    if start == 0 or stop == 0:
        fail(ValueError, "Geometric sequence cannot include zero")
    sign = -1.0 if start < 0 else 1.0
    out = logspace(log10(sign * float(start)), log10(sign * float(stop)), num, endpoint) * sign
    if len(out) > 0:
        out[-1] = stop if endpoint else out[-1]
        out[0] = start
    return asarray(out, dtype)


def eye(N: Any, M: Any = None, k: Any = 0, dtype: Const = None) -> Any:
    out = zeros((N, N if M is None else M), dtype)
    assign(diagonal_view(out, to_index(k)), 1)
    return out


def identity(n: Any, dtype: Const = None) -> Any:
    return eye(n, dtype=dtype)


def diag(v: Any, k: Any = 0) -> Any:
    source = asarray(v)
    if source.ndim == 2:
        return diagonal(source, k)
    if source.ndim != 1:
        mistake(ValueError, "Input must be 1- or 2-d.")
    side = len(source) + abs(to_index(k))
    out = new_array(source._type, (side, side))
    copy_into(diagonal_view(out, to_index(k)), source)
    return out


def fill_diagonal(a: Any, val: Any) -> None:
    diagonal_view(a, 0)[:] = val


def meshgrid(*xi: Any, indexing: str = "xy") -> Any:
    if indexing != "xy" and indexing != "ij":
        fail(ValueError, "Valid values for `indexing` are 'xy' and 'ij'.")
    swapped = indexing == "xy" and len(xi) > 1
    shape = sizes(xi)
    if len(xi) > 1 and swapped:
        shape = tuple_concat((shape[1], shape[0]), shape[2:])
    return grids(xi, shape, 0, swapped)


def sizes(vectors: Any) -> Any:
    return tuple_concat((asarray(vectors[0]).size,), sizes(vectors[1:])) if len(vectors) else ()


def grids(vectors: Any, shape: Any, number: int, swapped: bool) -> Any:
    if len(vectors) == 0:
        return ()
    vector = asarray(vectors[0]).ravel()
    axes = replaced(filled(shape, Axis(1, 0)), 1 - number if swapped and number < 2 else number, vector._axes[0])
    return tuple_concat((full_of(shape, vector._with_axes(axes)),), grids(vectors[1:], shape, number + 1, swapped))


def fromiter(iter: Any, dtype: Const, count: Any = -1) -> Any:
    items = []
    if count != 0:
        for item in iter:
            items.append(scalar_type(dtype)._assigned(item))
            if len(items) == count:
                break
    if len(items) < count:
        fail(ValueError, f"iterator too short: Expected {count} but iterator had only {len(items)} items.")
    out = zeros(len(items), dtype)
    for index, element in enumerate(items):
        out._set(index, element)
    return out


@split
def frombuffer(buffer: Any, dtype: Const = None, count: Any = -1, offset: Any = 0) -> Any:
    if not has_method(buffer, "_span"):
        mistake(TypeError, "a bytes-like object is required, not '{}'", buffer)
    scalar, span, count, offset = scalar_type(dtype), buffer._span(), to_index(count), to_index(offset)
    if not 0 <= offset <= span.length():
        fail(ValueError, f"offset must be non-negative and no greater than buffer length ({span.length()})")
    available = span.length() - offset
    if count < 0:
        if available % scalar._size:
            fail(ValueError, "buffer size must be a multiple of element size")
        count = available // scalar._size
    elif count > available // scalar._size:
        fail(ValueError, "buffer is smaller than requested size")
    data, start = span.data, span.start + offset
    writeable = buffer._writeable if isinstance(buffer, ndarray) else not isinstance(buffer, (bytes, memoryview))
    if start % min(scalar._size, 8):
        # These processors cannot read a number at any address. A copy of what cannot change is as good.
        if not isinstance(buffer, bytes):
            fail(ValueError, "xc needs an array's elements to be aligned: copy the bytes first, with bytes()")
        data, start = buffer[offset:]._data, 0
    return make(ndarray, data, start, (Axis(count, scalar._size),), scalar, writeable, 1)

"""Averages, quantiles and histograms."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import Const, has_method, mistake, unsupported
from _xc.numbers.floats import INFINITY, is_finite, not_a_number

from numpy._array import ndarray, new_array
from numpy._axes import Axis, filled, replaced, to_axis
from numpy._conversion import NUMBERS, asarray
from numpy._creation import diag, linspace
from numpy._dtype import promote, weak_type
from numpy._elementary import isnan, sqrt
from numpy._errors import EVERY_KIND, Watch, needs_watch
from numpy._joining import stack, vstack
from numpy._loops import as_type
from numpy._ordering import insertion_point, sort
from numpy._reductions import along, mean_type
from numpy._scalars import float64, int64
from numpy._selecting import where
from numpy._shaping import atleast_2d, elements


def average(a: Any, axis: Any = None, weights: Any = None) -> Any:
    array = asarray(a)
    if weights is None:
        return array.mean(axis)
    factors = asarray(weights)
    scalar = promote(mean_type(array._type, None), factors._type)
    if axis is not None and factors.ndim == 1:
        position = to_axis(axis, array.ndim)
        if len(factors) != array.shape[position]:
            fail(ValueError, "Shape of weights must be consistent with shape of a along specified axis.")
        factors = factors._with_axes(replaced(filled(array._axes, Axis(1, 0)), position, factors._axes[0]))
    elif factors.shape != array.shape:
        fail(TypeError, "Axis must be specified when shapes of a and weights differ.")
    total = factors.sum(axis, scalar)
    if 0 in asarray(total):
        fail(ZeroDivisionError, "Weights sum to zero, can't be normalized")
    return (as_type(array, scalar) * factors).sum(axis) / total


def median(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    array = asarray(a)
    return along(array, axis, keepdims, mean_type(array._type, None), lane_median)


def lane_median(lane: Any) -> Any:
    items = sort(lane)
    if len(items) and isnan(items[-1]):
        return items[-1:].mean()
    return items[(len(items) - 1) // 2 : len(items) // 2 + 1].mean()


def quantile(a: Any, q: Any, axis: Any = None) -> Any:
    if not isinstance(q, NUMBERS):
        return stack([quantile(a, fraction, axis) for fraction in asarray(q)])
    if not 0 <= q <= 1:
        fail(ValueError, "Quantiles must be in the range [0, 1]")
    array = asarray(a)
    if not isinstance(q, float) and array._type._kind != "f":
        unsupported("a quantile of integers needs a float as its fraction", "write 1.0 for 1")
    return along(array, axis, False, promote(mean_type(array._type, None), weak_type(q)), lane_quantile, q)


def percentile(a: Any, q: Any, axis: Any = None) -> Any:
    if not asarray((asarray(q) >= 0) & (asarray(q) <= 100)).all():
        fail(ValueError, "Percentiles must be in the range [0, 100]")
    return quantile(a, (q if isinstance(q, NUMBERS) else asarray(q)) / 100, axis)


def lane_quantile(lane: Any, fraction: Any) -> Any:
    items = sort(lane)
    last, position = items[-1], (len(items) - 1) * fraction
    below = int(position)
    low, high, share = items[below], items[min(below + 1, len(items) - 1)], position - below
    if isnan(last):
        low = high = last
    return high - (high - low) * (1.0 - share) if share >= 0.5 else low + (high - low) * float(share)


def without_nan(a: Any, axis: Any, function: Any, *arguments: Any) -> Any:
    array = asarray(a)
    return along(
        array,
        axis,
        False,
        function(new_array(array._type, (1,)), *arguments).dtype.type,
        on_numbers,
        function,
        arguments,
    )


def on_numbers(lane: Any, function: Any, arguments: Any) -> Any:
    numbers = lane[~isnan(lane)]
    return function(numbers if len(numbers) else lane, *arguments)


def nanmax(a: Any, axis: Any = None) -> Any:
    return without_nan(a, axis, ndarray.max)


def nanmin(a: Any, axis: Any = None) -> Any:
    return without_nan(a, axis, ndarray.min)


def nanargmax(a: Any, axis: Any = None) -> Any:
    return nan_replaced(asarray(a), axis, -INFINITY).argmax(axis)


def nanargmin(a: Any, axis: Any = None) -> Any:
    return nan_replaced(asarray(a), axis, INFINITY).argmin(axis)


def nan_replaced(array: Any, axis: Any, stand_in: float) -> Any:
    if array._type._kind != "f":
        return array
    if array.size and isnan(array).all(axis).any():
        fail(ValueError, "All-NaN slice encountered")
    return where(isnan(array), stand_in, array)


def nanmedian(a: Any, axis: Any = None) -> Any:
    return without_nan(a, axis, lane_median)


def nansum(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    array = asarray(a)
    return where(isnan(array), array._type(0), array).sum(axis, keepdims=keepdims)


def nanmean(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    array = asarray(a)
    count = (~isnan(array)).sum(axis, keepdims=keepdims)
    return (nansum(array, axis, keepdims=keepdims) / count).astype(mean_type(array._type, None))


def nanvar(a: Any, axis: Any = None, *, ddof: Any = 0) -> Any:
    array = asarray(a)
    deviations, count = array - nanmean(array, axis, keepdims=True), (~isnan(array)).sum(axis) - ddof
    spread = where(isnan(array), 0.0, deviations * deviations).sum(axis) / count
    return where(count > 0, spread, not_a_number()).astype(deviations._type)._result()


def nanstd(a: Any, axis: Any = None, *, ddof: Any = 0) -> Any:
    return sqrt(nanvar(a, axis, ddof=ddof))


def cov(m: Any, y: Any = None, rowvar: Any = True, bias: Any = False, ddof: Any = None) -> Any:
    """The result for one vector has no axis, as in numpy. That for a matrix of one row keeps both."""
    rows = variables(m, rowvar) if y is None else vstack((variables(m, rowvar), variables(y, rowvar)))
    centred = rows - rows.mean(1, keepdims=True)
    freedom = rows.shape[1] - ((0 if bias else 1) if ddof is None else ddof)
    result = centred @ centred.T.conj() * (1.0 / float64(max(freedom, 0)))
    if y is None and asarray(m).ndim == 1:
        return result.reshape(())
    if len(rows) == 1:
        fail(ValueError, "xc fixes an array's dimensions at compile time: give one variable as a vector")
    return result


def variables(m: Any, rowvar: Any) -> Any:
    array = asarray(m)
    rows = atleast_2d(as_type(array, promote(array._type, float64)))
    return rows if rowvar or array.ndim == 1 else rows.T


def corrcoef(x: Any, y: Any = None, rowvar: Any = True) -> Any:
    covariance = cov(x, y, rowvar)
    deviations = sqrt(diag(covariance))
    return (covariance / deviations[:, None] / deviations).clip(-1, 1)


def bincount(x: Any, /, weights: Any = None, minlength: Any = 0) -> Any:
    if needs_watch():
        with Watch("bincount", EVERY_KIND):
            return bincount(x, weights, minlength)
    items = asarray(x)
    if items.ndim != 1 or items._type._kind in "fc":
        mistake(TypeError, "bincount() takes a vector of integers")
    if len(items) and items.min() < 0:
        fail(ValueError, "'list' argument must have no negative elements")
    if minlength < 0:
        fail(ValueError, "'minlength' must not be negative")
    length = max(to_index(minlength), int(items.max()) + 1 if len(items) else 0)
    out = new_array(int64 if weights is None else float64, (length,))
    if weights is not None and len(weights) != len(items):
        fail(ValueError, "The weights and list don't have the same length.")
    for index, item in enumerate(items):
        out[int(item)] += 1 if weights is None else weights[index]
    return out


def histogram(a: Any, bins: Any = 10, range: Any = None, density: Const = None, weights: Any = None) -> Any:
    if isinstance(bins, str):
        unsupported("histogram() cannot choose the bins itself", "give their number or their edges")
    items = elements(asarray(a))
    edges = even_edges(items, to_index(bins), range) if has_method(bins, "__index__") else asarray(bins)
    if (edges[:-1] > edges[1:]).any():
        fail(ValueError, "`bins` must increase monotonically, when an array")
    factors = None if weights is None else elements(asarray(weights))
    if factors is not None and asarray(weights).shape != asarray(a).shape:
        fail(ValueError, "weights should have the same shape as a.")
    counts = new_array(int64 if factors is None else factors._type, (len(edges) - 1,))
    for index, item in enumerate(items):
        if edges[0] <= item <= edges[-1]:
            counts[min(int(insertion_point(item, (edges,), True)), len(counts)) - 1] += (
                1 if factors is None else factors[index]
            )
    return counts / (edges[1:] - edges[:-1]).astype(float64) / counts.sum() if density else counts, edges


def even_edges(items: Any, count: int, limits: Any) -> Any:
    if count < 1:
        fail(ValueError, "`bins` must be positive, when an integer")
    scalar = mean_type(items._type, None)
    if limits is None:
        low, high = (scalar(items.min()), scalar(items.max())) if len(items) else (scalar(0), scalar(1))
    else:
        low, high = float(limits[0]), float(limits[1])
        if low > high:
            fail(ValueError, "max must be larger than min in range parameter.")
    if not is_finite(float(low)) or not is_finite(float(high)):
        fail(ValueError, f"{'autodetected' if limits is None else 'supplied'} range of [{low}, {high}] is not finite")
    if low == high:
        low, high = low - 0.5, high + 0.5
    return linspace(low, high, count + 1, dtype=scalar)

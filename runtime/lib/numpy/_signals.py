"""Differences, integrals, interpolation, convolution and windows."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import mistake, tuple_concat, unsupported
from _xc.numbers.floats import is_nan

from numpy._array import new_array
from numpy._conversion import NUMBERS, asarray
from numpy._creation import arange, ones
from numpy._dtype import promote
from numpy._elementary import PI, arctan2, cos, sin
from numpy._errors import EVERY_KIND, Watch, needs_watch
from numpy._joining import concatenate
from numpy._loops import as_type, mapped_to
from numpy._ordering import insertion_point
from numpy._products import lane_product
from numpy._reductions import mean_type
from numpy._scalars import bool_, float64
from numpy._selecting import where
from numpy._shaping import atleast_1d, broadcast_to, moveaxis


def diff(a: Any, n: Any = 1, axis: Any = -1, prepend: Any = None, append: Any = None) -> Any:
    if n < 0:
        fail(ValueError, f"order must be non-negative but got {n}")
    lanes = moveaxis(a, axis, -1)
    if prepend is not None:
        lanes = concatenate((end_piece(prepend, lanes, axis), lanes), -1)
    if append is not None:
        lanes = concatenate((lanes, end_piece(append, lanes, axis)), -1)
    for _ in range(n):
        lanes = lanes[..., 1:] != lanes[..., :-1] if lanes._type is bool_ else lanes[..., 1:] - lanes[..., :-1]
    return moveaxis(lanes, -1, axis)


def end_piece(values: Any, lanes: Any, axis: Any) -> Any:
    piece = asarray(values)
    return moveaxis(piece, axis, -1) if piece.ndim else broadcast_to(piece, tuple_concat(lanes.shape[:-1], (1,)))


def gradient(f: Any, *spacings: Any, axis: Any = None) -> Any:
    array = asarray(f)
    if axis is not None or array.ndim == 1:
        return slope(array, spacings[0] if len(spacings) else 1.0, 0 if axis is None else axis)
    if len(spacings) > 1 and len(spacings) != array.ndim:
        mistake(TypeError, "invalid number of arguments")
    return slopes(array, spacings if len(spacings) else (1.0,), array._axes)


def slopes(array: Any, spacings: Any, remaining: Any) -> Any:
    if len(remaining) == 0:
        return ()
    first = slope(array, spacings[0], array.ndim - len(remaining))
    return tuple_concat((first,), slopes(array, spacings[1:] if len(spacings) > 1 else spacings, remaining[1:]))


def slope(array: Any, spacing: Any, axis: Any) -> Any:
    out = new_array(mean_type(array._type, None), array.shape)
    y, result = moveaxis(as_type(array, out._type), axis, -1), moveaxis(out, axis, -1)
    if y.shape[-1] < 2:
        fail(
            ValueError,
            "Shape of array too small to calculate a numerical gradient, at least (edge_order + 1) elements are required.",
        )
    if isinstance(spacing, NUMBERS):
        first = last = spacing
        result[..., 1:-1] = (y[..., 2:] - y[..., :-2]) / (2.0 * spacing)
    else:
        steps = diff(asarray(spacing, mean_type(asarray(spacing)._type, None)))
        if len(steps) != y.shape[-1] - 1:
            fail(ValueError, "when 1d, distances must match the length of the corresponding dimension")
        first, last, before, after = steps[0], steps[-1], steps[:-1], steps[1:]
        if (steps == first).all():
            return slope(array, first, axis)
        span = before + after
        a, b, c = -after / (before * span), (after - before) / (before * after), before / (after * span)
        result[..., 1:-1] = a * y[..., :-2] + b * y[..., 1:-1] + c * y[..., 2:]
    result[..., 0] = (y[..., 1] - y[..., 0]) / first
    result[..., -1] = (y[..., -1] - y[..., -2]) / last
    return out


def trapezoid(y: Any, x: Any = None, dx: Any = 1.0, axis: Any = -1) -> Any:
    lanes = moveaxis(y, axis, -1)
    steps = dx if x is None else diff(x) if asarray(x).ndim == 1 else diff(moveaxis(x, axis, -1))
    return (steps * (lanes[..., 1:] + lanes[..., :-1]) / 2.0).sum(-1)


def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None, period: Any = None) -> Any:
    if needs_watch():
        with Watch("interp", EVERY_KIND):
            return interp(x, xp, fp, left, right, period)
    if asarray(fp)._type._kind == "c":
        unsupported("interp() is not supported for complex numbers", "apply it to .real and .imag")
    xs, ys = asarray(xp, float64), asarray(fp, float64)
    if len(xs) == 0:
        fail(ValueError, "array of sample points is empty")
    if len(xs) != len(ys):
        fail(ValueError, "fp and xp are not of the same length.")
    if period is not None:
        if period == 0:
            fail(ValueError, "period must be a non-zero value")
        turn = abs(period)
        order = (xs % turn).argsort()
        xs, ys = xs[order] % turn, ys[order]
        xs, ys = concatenate((xs[-1:] - turn, xs, xs[:1] + turn)), concatenate((ys[-1:], ys, ys[:1]))
        return interp(asarray(x, float64) % turn, xs, ys)
    table = xs, ys, ys[0] if left is None else float64(left), ys[-1] if right is None else float64(right)
    return mapped_to(float64, interpolated, (asarray(x), table))._result()


def interpolated(point: Any, table: Any) -> Any:
    x, (xs, ys, left, right) = float64(point), table
    if is_nan(x._value_):
        return x
    if x < xs[0] or x > xs[-1]:
        return left if x < xs[0] else right
    index = max(int(insertion_point(x, (xs,), True)) - 1, 0)
    if index == len(xs) - 1 or x == xs[index]:
        return ys[index]
    rate = (ys[index + 1] - ys[index]) / (xs[index + 1] - xs[index])
    y = rate * (x - xs[index]) + ys[index]
    if y != y:
        y = rate * (x - xs[index + 1]) + ys[index + 1]
    return ys[index] if y != y and ys[index] == ys[index + 1] else y


def convolve(a: Any, v: Any, mode: str = "full") -> Any:
    return slide(atleast_1d(a), atleast_1d(v)[::-1], mode, False)


def correlate(a: Any, v: Any, mode: str = "valid") -> Any:
    return slide(atleast_1d(a), atleast_1d(v).conj(), mode, len(a) < len(v))


def slide(signal: Any, kernel: Any, mode: str, leans_late: bool) -> Any:
    if needs_watch():
        with Watch("convolve", EVERY_KIND):
            return slide(signal, kernel, mode, leans_late)
    if signal.ndim != 1 or kernel.ndim != 1:
        mistake(ValueError, "object too deep for desired array")
    if len(signal) == 0 or len(kernel) == 0:
        fail(ValueError, ("v" if len(signal) else "a") + " cannot be empty")
    short, long = min(len(signal), len(kernel)), max(len(signal), len(kernel))
    if mode == "full":
        first, count = 0, long + short - 1
    elif mode == "same":
        first, count = short // 2 if leans_late else (short - 1) // 2, long
    elif mode == "valid":
        first, count = short - 1, long - short + 1
    else:
        fail(ValueError, f"mode must be one of 'valid', 'same', or 'full' (got '{mode}')")
    out = new_array(promote(signal._type, kernel._type), (count,))
    for index in range(count):
        start = first + index - len(kernel) + 1
        out._set(index, lane_product(signal[max(start, 0) : start + len(kernel)], kernel[max(-start, 0) :]))
    return out


def unwrap(p: Any, discont: Any = None, axis: Any = -1, *, period: Any = 2 * PI) -> Any:
    array = asarray(p)
    if array._type._kind != "f" and not isinstance(period, float):
        unsupported("unwrap() of integers needs a float as its period", "write 360.0 for 360")
    out = array.astype(mean_type(array._type, None))
    lanes, half = moveaxis(out, axis, -1), period / 2
    steps = diff(lanes)
    folded = (steps + half) % period - half
    folded[(folded == -half) & (steps > 0)] = half
    lanes[..., 1:] += where(abs(steps) < (half if discont is None else discont), 0.0, folded - steps).cumsum(-1)
    return out


def iscomplexobj(x: Any) -> bool:
    return asarray(x)._type._kind == "c"


def isrealobj(x: Any) -> bool:
    return not iscomplexobj(x)


def real(val: Any) -> Any:
    return val.real if isinstance(val, NUMBERS) else asarray(val).real


def imag(val: Any) -> Any:
    return val.imag if isinstance(val, NUMBERS) else asarray(val).imag


def angle(z: Any, deg: Any = False) -> Any:
    result = arctan2(imag(z), real(z))
    return result * (180 / PI) if deg else result


def sinc(x: Any) -> Any:
    phase = PI * asarray(x)
    phase = where(phase, phase, 1e-20)
    return sin(phase) / phase


def window_phase(length: Any) -> Any:
    return PI * arange(1.0 - length, length, 2) / (length - 1)


def hanning(M: Any) -> Any:
    return ones(1) if M == 1 else 0.5 + 0.5 * cos(window_phase(M))


def hamming(M: Any) -> Any:
    return ones(1) if M == 1 else 0.54 + 0.46 * cos(window_phase(M))


def blackman(M: Any) -> Any:
    return ones(1) if M == 1 else 0.42 + 0.5 * cos(window_phase(M)) + 0.08 * cos(2.0 * window_phase(M))

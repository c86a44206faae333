"""Discrete Fourier transforms, by Cooley and Tukey's method over the prime factors of the length."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.numbers.complexes import pair
from _xc.numbers.libm import c_cos, c_sin

from numpy._array import new_array
from numpy._axes import replaced, to_axis
from numpy._conversion import asarray
from numpy._creation import arange
from numpy._dtype import refuse_complex64
from numpy._elementary import PI, sqrt
from numpy._errors import EVERY_KIND, Watch, needs_watch
from numpy._joining import concatenate, roll
from numpy._scalars import complex128, float32
from numpy._shaping import moveaxis


def fft(a: Any, n: Any = None, axis: Any = -1, norm: Any = None) -> Any:
    return _transformed(asarray(a), n, axis, norm, False)


def ifft(a: Any, n: Any = None, axis: Any = -1, norm: Any = None) -> Any:
    return _transformed(asarray(a), n, axis, norm, True)


def fft2(a: Any, *, norm: Any = None) -> Any:
    return fft(fft(a, norm=norm), axis=-2, norm=norm)


def ifft2(a: Any, *, norm: Any = None) -> Any:
    return ifft(ifft(a, norm=norm), axis=-2, norm=norm)


def rfft(a: Any, n: Any = None, axis: Any = -1, norm: Any = None) -> Any:
    if asarray(a)._type._kind == "c":
        fail(TypeError, "rfft() takes only real numbers")
    lanes = moveaxis(fft(a, n, axis, norm), axis, -1)
    if lanes.shape[-1] % 2 == 0:
        lanes.imag[..., lanes.shape[-1] // 2] = 0.0
    return moveaxis(lanes[..., : lanes.shape[-1] // 2 + 1], -1, axis).copy()


def irfft(a: Any, n: Any = None, axis: Any = -1, norm: Any = None) -> Any:
    lanes = moveaxis(a, axis, -1)
    length = 2 * (lanes.shape[-1] - 1) if n is None else to_index(n)
    half = _fitted(lanes, _checked(length) // 2 + 1)
    whole = concatenate((half, half[..., 1 : (length + 1) // 2][..., ::-1].conj()), -1)
    return moveaxis(ifft(whole, norm=norm).real, -1, axis).copy()


def fftfreq(n: Any, d: Any = 1.0) -> Any:
    return ifftshift(arange(-(n // 2), (n + 1) // 2)) * (1.0 / (n * d))


def rfftfreq(n: Any, d: Any = 1.0) -> Any:
    return arange(n // 2 + 1) * (1.0 / (n * d))


def fftshift(x: Any, axes: Any = None) -> Any:
    return _shifted(asarray(x), axes, 1)


def ifftshift(x: Any, axes: Any = None) -> Any:
    return _shifted(asarray(x), axes, -1)


def _shifted(array: Any, axes: Any, direction: int) -> Any:
    for axis in range(array.ndim) if axes is None else asarray(axes).ravel():
        array = roll(array, direction * (array.shape[axis] // 2), axis)
    return array


def _checked(length: int) -> int:
    if length < 1:
        fail(ValueError, f"Invalid number of FFT data points ({length}) specified.")
    return length


def _fitted(lanes: Any, length: int) -> Any:
    """Complex, and cut or padded with zeros."""
    if lanes._type is float32:
        refuse_complex64()
    out = new_array(complex128, replaced(lanes.shape, lanes.ndim - 1, length))
    out[..., : lanes.shape[-1]] = lanes[..., :length]
    return out


def _transformed(array: Any, n: Any, axis: Any, norm: Any, inverse: bool) -> Any:
    if needs_watch():
        with Watch("fft", doubted=EVERY_KIND):
            return _transformed(array, n, axis, norm, inverse)
    if norm is not None and norm != "backward" and norm != "ortho" and norm != "forward":
        fail(ValueError, f'Invalid norm value {norm}; should be "backward", "ortho" or "forward".')
    length = _checked(array.shape[to_axis(axis, array.ndim)] if n is None else to_index(n))
    lanes, roots = _fitted(moveaxis(array, axis, -1), length), _roots(length, inverse)
    for lane in lanes.reshape(-1, length):
        _transform(lane, lane.copy(), roots)
    if norm == "ortho" or inverse != (norm == "forward"):
        parts = lanes.view(float)
        parts *= 1.0 / sqrt(length) if norm == "ortho" else 1.0 / length
    return moveaxis(lanes, -1, axis)


def _roots(length: int, inverse: bool) -> Any:
    """Of unity. Each comes from an angle within an eighth of a turn of an axis, so those on the axes are exact."""
    roots = new_array(complex128, (length,))
    for index in range(length):
        quarters = (8 * index + length) // (2 * length)
        angle = PI / 2 * (4 * index - quarters * length) / length
        x, y = c_cos(angle), c_sin(angle)
        for _ in range(quarters):
            x, y = 0.0 - y, x
        roots[index] = pair(x, y if inverse else 0.0 - y)
    return roots


def _transform(out: Any, source: Any, roots: Any) -> None:
    """All three have one length. The source is used up."""
    length, factor = len(out), 2
    if length == 1:
        out._set(0, source._get(0))
        return
    while length % factor:
        factor += 1
    part = length // factor
    for index in range(factor):
        _transform(out[index * part : (index + 1) * part], source[index::factor], roots[::factor])
    for k in range(part):
        if factor == 2:
            even, odd = out._get(k), out._get(k + part) * roots._get(k)
            out._set(k, even + odd)
            out._set(k + part, even - odd)
        else:
            _butterfly(out[k::part], source, roots, k)


def _butterfly(items: Any, scratch: Any, roots: Any, k: int) -> None:
    factor = len(items)
    for index in range(factor):
        scratch._set(index, items._get(index) * roots._get(index * k))
    turns = roots[:: len(roots) // factor]
    for row in range(factor):
        total = scratch._get(0)
        for index in range(1, factor):
            total += scratch._get(index) * turns._get(index * row % factor)
        items._set(row, total)

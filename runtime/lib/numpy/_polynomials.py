"""Polynomials, as vectors of coefficients with the highest power first."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import mistake, unsupported

from numpy._conversion import asarray
from numpy._creation import arange, ones, zeros, zeros_like
from numpy._dtype import promote
from numpy._elementary import sqrt
from numpy._scalars import float64, int64
from numpy._selecting import flatnonzero
from numpy.linalg import lstsq


def polyval(p: Any, x: Any) -> Any:
    coefficients, points = asarray(p), asarray(x)
    y = zeros_like(points, promote(coefficients._type, points._type))._result()
    for coefficient in coefficients:
        y = y * points + coefficient
    return y


def polyder(p: Any, m: Any = 1) -> Any:
    if m < 0:
        fail(ValueError, "Order of derivative must be positive (see polyint)")
    coefficients = asarray(p, promote(asarray(p)._type, int64))
    for _ in range(m):
        coefficients = coefficients[:-1] * arange(len(coefficients) - 1, 0, -1)
    return coefficients


def vander(x: Any, N: Any = None, increasing: Any = False) -> Any:
    points = asarray(x)
    out = ones((len(points), len(points) if N is None else N), promote(points._type, int64))
    powers = out if increasing else out[:, ::-1]
    for power in range(1, out.shape[1]):
        powers[:, power] = powers[:, power - 1] * points
    return out


def polyfit(x: Any, y: Any, deg: Any, *, w: Any = None) -> Any:
    points, values = asarray(x, float64), asarray(y) + 0.0
    if deg < 0:
        fail(ValueError, "expected deg >= 0")
    if points.ndim != 1:
        mistake(TypeError, "expected 1D vector for x")
    if len(points) == 0:
        fail(TypeError, "expected non-empty vector for x")
    if len(points) != len(values):
        fail(TypeError, "expected x and y to have same length")
    design = vander(points, to_index(deg) + 1)
    if w is not None:
        design, values = (design.T * w).T, (values.T * w).T
    scale = sqrt((design * design).sum(0))
    return (lstsq(design / scale, values)[0].T / scale).T


class poly1d:
    """Only for evaluating and differentiating."""

    def __init__(self, c_or_r: Any) -> None:
        given = asarray(c_or_r)
        leading = flatnonzero(given)
        self.coeffs = given[leading[0] :] if len(leading) else zeros(1, given._type)

    @property
    def c(self) -> Any:
        return self.coeffs

    coef = c
    coefficients = c

    @property
    def order(self) -> int:
        return len(self.coeffs) - 1

    def __call__(self, val: Any) -> Any:
        return polyval(self.coeffs, val)

    def deriv(self, m: Any = 1) -> "poly1d":
        return poly1d(polyder(self.coeffs, m))

    def _refuse(self, *operands: Any) -> NoReturn:
        unsupported("a poly1d can only be called and differentiated", "use its coeffs")

    __repr__ = _refuse
    __eq__ = _refuse
    __len__ = _refuse
    __getitem__ = _refuse
    __add__ = _refuse
    __sub__ = _refuse
    __mul__ = _refuse

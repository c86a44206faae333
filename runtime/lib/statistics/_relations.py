"""How two inputs vary together."""

from math import fsum, sqrt
from statistics._exact import StatisticsError
from typing import Any

from _xc.intrinsics import allocate


def covariance(x: Any, y: Any, /) -> float:
    _check(x, y, "covariance")
    return _dot(_centred(x), _centred(y)) / (len(x) - 1)


def correlation(x: Any, y: Any, /) -> float:
    _check(x, y, "correlation")
    across, up = _centred(x), _centred(y)
    scale = sqrt(_dot(across, across) * _dot(up, up))
    if scale == 0.0:
        raise StatisticsError("at least one of the inputs is constant")
    return _dot(across, up) / scale


def linear_regression(x: Any, y: Any, /, *, proportional: bool = False) -> Any:
    _check(x, y, "linear regression")
    across, up = (x, y) if proportional else (_centred(x), _centred(y))
    scale = _dot(across, across)
    if scale == 0.0:
        raise StatisticsError("x is constant")
    slope = _dot(across, up) / scale
    return LinearRegression(slope, 0.0 if proportional else fsum(y) / len(y) - slope * (fsum(x) / len(x)))


def _check(x: Any, y: Any, subject: str) -> None:
    if len(x) != len(y):
        raise StatisticsError(subject + " requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(subject + " requires at least two data points")


def _centred(numbers: Any) -> Any:
    centre = fsum(numbers) / len(numbers)
    return [number - centre for number in numbers]


def _dot(first: Any, second: Any) -> float:
    return fsum([left * right for left, right in zip(first, second)])


class LinearRegression(tuple):
    def __new__(cls, slope: float, intercept: float) -> Any:
        line = allocate(cls)
        line._contents = slope, intercept
        return line

    @property
    def slope(self) -> float:
        return self._contents[0]

    @property
    def intercept(self) -> float:
        return self._contents[1]

    def __repr__(self) -> str:
        return f"LinearRegression(slope={self.slope!r}, intercept={self.intercept!r})"

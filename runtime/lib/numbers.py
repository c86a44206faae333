"""The tower of abstract numbers. A class is on a level if it has that level's mark, as the built-in numbers do."""

from abc import ABC, abstractmethod
from typing import Any

from _xc.intrinsics import structural


@structural("_is_number")
class Number(ABC):
    _is_number = True
    __hash__ = None


@structural("_is_complex_number")
class Complex(Number):
    _is_complex_number = True

    @abstractmethod
    def __complex__(self) -> complex:
        raise NotImplementedError

    def __bool__(self) -> bool:
        return self != 0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other


@structural("_is_real_number")
class Real(Complex):
    _is_real_number = True

    @abstractmethod
    def __float__(self) -> float:
        raise NotImplementedError

    def __complex__(self) -> complex:
        return complex(float(self))

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    @property
    def real(self) -> Any:
        return +self

    @property
    def imag(self) -> int:
        return 0

    def conjugate(self) -> Any:
        return +self


@structural("_is_rational_number")
class Rational(Real):
    _is_rational_number = True

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


@structural("_is_integral_number")
class Integral(Rational):
    _is_integral_number = True

    @abstractmethod
    def __int__(self) -> int:
        raise NotImplementedError

    def __index__(self) -> int:
        return int(self)

    def __float__(self) -> float:
        return float(int(self))

    @property
    def numerator(self) -> Any:
        return +self

    @property
    def denominator(self) -> int:
        return 1

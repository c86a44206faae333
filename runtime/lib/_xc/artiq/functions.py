"""The functions of `scipy.special` that ARTIQ's kernels have, and its `rint`, which rounds a half away from zero."""

from numpy._elementary import Elementary

from _xc.intrinsics import extern, lang
from _xc.numbers import libm


@extern("round", pure=True)
def c_round(x: float) -> float: ...


@extern("j0", pure=True)
def c_j0(x: float) -> float: ...


@extern("j1", pure=True)
def c_j1(x: float) -> float: ...


@extern("y0", pure=True)
def c_y0(x: float) -> float: ...


@extern("y1", pure=True)
def c_y1(x: float) -> float: ...


@lang("ArtiqRint")
class rint(Elementary):
    _function = c_round


class erf(Elementary):
    _function = libm.c_erf


class erfc(Elementary):
    _function = libm.c_erfc


class gamma(Elementary):
    _function = libm.c_tgamma


class gammaln(Elementary):
    _function = libm.c_lgamma


class j0(Elementary):
    _function = c_j0


class j1(Elementary):
    _function = c_j1


class y0(Elementary):
    _function = c_y0


class y1(Elementary):
    _function = c_y1

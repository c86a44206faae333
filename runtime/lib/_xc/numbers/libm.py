"""The C maths library, which checks no domain."""

from _xc.intrinsics import extern, f32, i32


@extern("exp", pure=True)
def c_exp(x: float) -> float: ...


@extern("exp2", pure=True)
def c_exp2(x: float) -> float: ...


@extern("expm1", pure=True)
def c_expm1(x: float) -> float: ...


@extern("log", pure=True)
def c_log(x: float) -> float: ...


@extern("log2", pure=True)
def c_log2(x: float) -> float: ...


@extern("log10", pure=True)
def c_log10(x: float) -> float: ...


@extern("log1p", pure=True)
def c_log1p(x: float) -> float: ...


@extern("sin", pure=True)
def c_sin(x: float) -> float: ...


@extern("cos", pure=True)
def c_cos(x: float) -> float: ...


@extern("sinf", pure=True)
def c_sinf(x: f32) -> f32: ...


@extern("cosf", pure=True)
def c_cosf(x: f32) -> f32: ...


@extern("tan", pure=True)
def c_tan(x: float) -> float: ...


@extern("asin", pure=True)
def c_asin(x: float) -> float: ...


@extern("acos", pure=True)
def c_acos(x: float) -> float: ...


@extern("atan", pure=True)
def c_atan(x: float) -> float: ...


@extern("sinh", pure=True)
def c_sinh(x: float) -> float: ...


@extern("cosh", pure=True)
def c_cosh(x: float) -> float: ...


@extern("tanh", pure=True)
def c_tanh(x: float) -> float: ...


@extern("asinh", pure=True)
def c_asinh(x: float) -> float: ...


@extern("acosh", pure=True)
def c_acosh(x: float) -> float: ...


@extern("atanh", pure=True)
def c_atanh(x: float) -> float: ...


@extern("cbrt", pure=True)
def c_cbrt(x: float) -> float: ...


@extern("erf", pure=True)
def c_erf(x: float) -> float: ...


@extern("erfc", pure=True)
def c_erfc(x: float) -> float: ...


@extern("tgamma", pure=True)
def c_tgamma(x: float) -> float: ...


@extern("lgamma", pure=True)
def c_lgamma(x: float) -> float: ...


@extern("pow", pure=True)
def c_pow(x: float, y: float) -> float: ...


@extern("fmod", pure=True)
def c_fmod(x: float, y: float) -> float: ...


@extern("remainder", pure=True)
def c_remainder(x: float, y: float) -> float: ...


@extern("atan2", pure=True)
def c_atan2(x: float, y: float) -> float: ...


@extern("hypot", pure=True)
def c_hypot(x: float, y: float) -> float: ...


@extern("nextafter", pure=True)
def c_nextafter(x: float, y: float) -> float: ...


@extern("nextafterf", pure=True)
def c_nextafterf(x: f32, y: f32) -> f32: ...


@extern("ldexp", pure=True)
def c_ldexp(x: float, exponent: i32) -> float: ...

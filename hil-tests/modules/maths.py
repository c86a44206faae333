"""`math` and `cmath`."""

import cmath
import math

from lib_report import fails, show


INF, NAN = math.inf, math.nan
EDGES = [0.0, -0.0, 0.5, 1, -1, 2.5, -1000.0, 1000.0, INF, -INF, NAN]


def outcomes(function, arguments):
    """To twelve digits, since the last bit is unspecified."""
    results = []
    for argument in arguments:
        try:
            results.append(format(function(argument), ".12g"))
        except (ValueError, OverflowError, ZeroDivisionError) as error:
            results.append(str(error))
    return " ".join(results)


PAIRS = [(a, b) for a in (0.0, -2.5, INF, NAN) for b in (-0.0, 2, -0.5, -INF)]
POINTS = [complex(a, b) for a in (-0.0, 0.5, -2, INF, NAN) for b in (0.0, -0.0, 1, -INF)]


show(
    [
        outcomes(f, EDGES)
        for f in (
            math.sqrt,
            math.exp,
            math.expm1,
            math.exp2,
            math.log,
            math.log2,
            math.log10,
            math.log1p,
            math.cbrt,
            math.fabs,
            math.ulp,
        )
    ]
)
show(
    [
        outcomes(f, EDGES)
        for f in (
            math.sin,
            math.cos,
            math.tan,
            math.asin,
            math.acos,
            math.atan,
            math.sinh,
            math.cosh,
            math.tanh,
            math.asinh,
            math.acosh,
            math.atanh,
        )
    ]
)
show(
    [
        outcomes(f, EDGES)
        for f in (
            math.erf,
            math.erfc,
            math.gamma,
            math.lgamma,
            math.degrees,
            math.radians,
            math.floor,
            math.ceil,
            math.trunc,
        )
    ]
)
show(
    [
        outcomes(lambda pair: f(*pair), PAIRS)
        for f in (math.pow, math.atan2, math.fmod, math.remainder, math.copysign, math.hypot, math.nextafter, math.log)
    ]
)
show([(math.modf(x), math.frexp(x), math.isfinite(x), math.isinf(x), math.isnan(x)) for x in EDGES])
show(math.ldexp(1, -1074), math.exp(1) == math.e, math.log(8, 2), math.log10(1000))
fails(lambda: math.ldexp(1, 1024))
fails(lambda: math.sqrt("1"))
fails(lambda: math.sin())
fails(lambda: math.floor(None))
show(math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.fsum([]), math.prod([2, 2.5]), math.hypot())
show(math.hypot(1e200, 1e200, 0), math.dist((0, 0), [3, 4]))
fails(lambda: math.fsum([INF, -INF]))
fails(lambda: math.fsum([1e308, 1e308]))
fails(lambda: math.dist([1], []))
show(math.isclose(1, 1 + 1e-10), math.isclose(0, 1e-10), math.isclose(INF, INF), math.isclose(0, 0.1, abs_tol=0.1))
fails(lambda: math.isclose(1, 1, rel_tol=-1))
show(math.gcd(), math.gcd(-12, 18, 0), math.lcm(4, -6), math.isqrt(2**63 - 1), math.factorial(20), math.comb(66, 33))
show(math.comb(2, 3), math.perm(5, 2))
fails(lambda: math.isqrt(-1))
fails(lambda: math.factorial(-1))
fails(lambda: math.factorial(2.0))
fails(lambda: math.comb(-1, 1))
fails(lambda: math.gcd(1.0))

# Complex functions
show([outcomes(f, POINTS) for f in (cmath.sqrt, cmath.exp, cmath.log, cmath.log10, cmath.phase)])
show([outcomes(f, POINTS) for f in (cmath.sin, cmath.cos, cmath.tan, cmath.sinh, cmath.cosh, cmath.tanh)])
show([outcomes(f, POINTS) for f in (cmath.asin, cmath.acos, cmath.atan, cmath.asinh, cmath.acosh, cmath.atanh)])
show(cmath.polar(-2), cmath.rect(2, 0), cmath.isclose(1j, 1e-12 + 1j), cmath.isnan(cmath.nanj))
show(cmath.isinf(cmath.infj))
fails(lambda: cmath.exp(1000))
fails(lambda: cmath.sqrt("1"))

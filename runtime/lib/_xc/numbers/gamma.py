"""The gamma function by Lanczos's approximation. CPython does not ask the C library, and these have its parameters."""

from _xc.intrinsics import float_abs, float_copysign, float_div
from _xc.numbers.floats import INFINITY, is_finite, is_nan, is_whole
from _xc.numbers.libm import c_cos, c_exp, c_fmod, c_log, c_pow, c_sin

PI = 3.141592653589793
LOG_PI = 1.1447298858494002
SHIFT = 6.02468004077673
# The coefficients of a numerator and of x (x + 1) ... (x + 11), from the constant term up.
TERMS = (
    (23531376880.410759688572, 0.0),
    (42919803642.649098768958, 39916800.0),
    (35711959237.355668049440, 120543840.0),
    (17921034426.037209699920, 150917976.0),
    (6039542586.3520280050643, 105258076.0),
    (1439720407.3117216736632, 45995730.0),
    (248874557.86205415651146, 13339535.0),
    (31426415.585400194380614, 2637558.0),
    (2876370.6289353724412254, 357423.0),
    (186056.26539522349504029, 32670.0),
    (8071.6720023658162106380, 1925.0),
    (210.82427775157934587251, 66.0),
    (2.5066282746310002701649, 1.0),
)
# Below this, gamma is 1 / x.
TINY = 1e-20


def gamma(x: float) -> float:
    """`x` is no pole."""
    size = float_abs(x)
    if is_nan(x) or x > 200.0:
        return x * INFINITY
    if x < -200.0:
        return float_copysign(0.0, -sine_of_half_turns(size))
    if size < TINY:
        return float_div(1.0, x)
    if is_whole(x) and x <= 23.0:
        product = 1.0
        for factor in range(2, int(x)):
            product *= factor
        return product
    base = size + (SHIFT - 0.5)
    # What rounding added to the base would be magnified by the power.
    drift = (base - max(size, SHIFT - 0.5) - min(size, SHIFT - 0.5)) * SHIFT / base
    # A large power is taken in two halves, each of which is finite.
    first = c_pow(base, size - 0.5 if size < 140.0 else size / 2.0 - 0.25)
    second = 1.0 if size < 140.0 else first
    if x < 0.0:
        reflected = -PI / sine_of_half_turns(size) / size * c_exp(base) / rational_part(size)
        return (reflected - drift * reflected) / first / second
    scaled = rational_part(size) / c_exp(base)
    return (scaled + drift * scaled) * first * second


def log_gamma(x: float) -> float:
    """`x` is no pole."""
    size = float_abs(x)
    if not is_finite(x):
        return size
    if x == 1.0 or x == 2.0:
        return 0.0
    if size < TINY:
        return -c_log(size)
    result = c_log(rational_part(size)) - SHIFT + (size - 0.5) * (c_log(size + SHIFT - 0.5) - 1.0)
    return result if x > 0.0 else LOG_PI - c_log(float_abs(sine_of_half_turns(size))) - c_log(size) - result


def rational_part(x: float) -> float:
    """For a large `x` both polynomials are in 1 / x, so that neither overflows."""
    above = below = 0.0
    for index in range(len(TERMS)):
        if x < 5.0:
            upper, lower = TERMS[len(TERMS) - 1 - index]
            above, below = above * x + upper, below * x + lower
        else:
            upper, lower = TERMS[index]
            above, below = above / x + upper, below / x + lower
    return above / below


def sine_of_half_turns(x: float) -> float:
    """sin(pi x) for a positive `x`, reduced exactly."""
    within_turn = c_fmod(x, 2.0)
    quarters = int(2.0 * within_turn + 0.5)
    angle = PI * (within_turn - 0.5 * quarters)
    value = c_cos(angle) if quarters & 1 else c_sin(angle)
    return -value if quarters & 2 else value

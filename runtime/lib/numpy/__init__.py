"""numpy's scalars and arrays. See docs/numpy.md."""

from _xc.numbers.floats import INFINITY as inf
from _xc.numbers.floats import not_a_number as _not_a_number

from numpy import exceptions, fft, linalg, random, typing
from numpy._arithmetic import (
    absolute,
    add,
    conjugate,
    divide,
    floor_divide,
    fmod,
    gcd,
    multiply,
    negative,
    positive,
    power,
    reciprocal,
    remainder,
    sign,
    square,
    subtract,
)
from numpy._array import ndarray
from numpy._bitwise import (
    bitwise_and,
    bitwise_or,
    bitwise_xor,
    invert,
    left_shift,
    logical_and,
    logical_not,
    logical_or,
    logical_xor,
    packbits,
    right_shift,
    unpackbits,
)
from numpy._comparisons import equal, fmax, fmin, greater, greater_equal, less, less_equal, maximum, minimum, not_equal
from numpy._conversion import array, asarray
from numpy._creation import (
    arange,
    copy,
    diag,
    empty,
    empty_like,
    eye,
    fill_diagonal,
    frombuffer,
    fromiter,
    full,
    full_like,
    geomspace,
    identity,
    linspace,
    logspace,
    meshgrid,
    ones,
    ones_like,
    zeros,
    zeros_like,
)
from numpy._dtype import dtype, finfo, iinfo, issubdtype, promote_types, result_type
from numpy._elementary import PI as pi
from numpy._elementary import (
    arccos,
    arccosh,
    arcsin,
    arcsinh,
    arctan,
    arctan2,
    arctanh,
    cbrt,
    copysign,
    cos,
    cosh,
    degrees,
    exp,
    exp2,
    expm1,
    fabs,
    heaviside,
    hypot,
    isfinite,
    isinf,
    isnan,
    log,
    log1p,
    log2,
    log10,
    nextafter,
    radians,
    signbit,
    sin,
    sinh,
    sqrt,
    tan,
    tanh,
)
from numpy._functional import select, vectorize
from numpy._grids import c_, diag_indices, indices, mgrid, r_, tril, tril_indices, triu, triu_indices
from numpy._joining import (
    append,
    array_split,
    column_stack,
    concatenate,
    delete,
    hstack,
    insert,
    pad,
    roll,
    stack,
    tile,
    vstack,
)
from numpy._joining import split_evenly as split
from numpy._ordering import argsort, digitize, isin, searchsorted, sort, unique
from numpy._outputs import copyto
from numpy._polynomials import poly1d, polyder, polyfit, polyval, vander
from numpy._printing import array2string, array_repr, array_str, printoptions, set_printoptions
from numpy._products import cross, diagonal, dot, inner, kron, matmul, outer, trace, vdot
from numpy._reductions import (
    all,
    any,
    argmax,
    argmin,
    count_nonzero,
    cumprod,
    cumsum,
    max,
    mean,
    min,
    prod,
    ptp,
    std,
    sum,
    var,
)
from numpy._rounding import around, ceil, floor, rint, trunc
from numpy._scalars import (
    bool,
    bool_,
    complex128,
    complexfloating,
    float32,
    float64,
    floating,
    generic,
    inexact,
    int8,
    int16,
    int32,
    int64,
    integer,
    number,
    signedinteger,
    uint8,
    uint16,
    uint32,
    uint64,
    unsignedinteger,
)
from numpy._selecting import argwhere, clip, flatnonzero, nonzero, repeat, take, unravel_index, where
from numpy._shaping import (
    ascontiguousarray,
    atleast_1d,
    atleast_2d,
    broadcast_to,
    expand_dims,
    flip,
    fliplr,
    flipud,
    moveaxis,
    ndim,
    ravel,
    reshape,
    shape,
    size,
    squeeze,
    swapaxes,
    transpose,
)
from numpy._signals import (
    angle,
    blackman,
    convolve,
    correlate,
    diff,
    gradient,
    hamming,
    hanning,
    imag,
    interp,
    iscomplexobj,
    isrealobj,
    real,
    sinc,
    trapezoid,
    unwrap,
)
from numpy._statistics import (
    average,
    bincount,
    corrcoef,
    cov,
    histogram,
    median,
    nanargmax,
    nanargmin,
    nanmax,
    nanmean,
    nanmedian,
    nanmin,
    nanstd,
    nansum,
    nanvar,
    percentile,
    quantile,
)
from numpy._tolerance import allclose, array_equal, errstate, isclose, nan_to_num, seterr

__lang__ = ("numpy",)

e = 2.718281828459045
euler_gamma = 0.5772156649015329
nan = _not_a_number()
newaxis = None
False_ = bool_(False)
True_ = bool_(True)

byte = int8
short = int16
intc = int32
int_ = int64
intp = int64
ubyte = uint8
ushort = uint16
uintc = uint32
uint = uint64
single = float32
double = float64
cdouble = complex128

abs = absolute
amax = max
amin = min
asanyarray = asarray
concat = concatenate
acos = arccos
asin = arcsin
atan = arctan
atan2 = arctan2
bitwise_not = invert
conj = conjugate
deg2rad = radians
fix = trunc
mod = remainder
pow = power
rad2deg = degrees
round = around
true_divide = divide

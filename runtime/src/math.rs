//! `libm` under its C names, for the `math` module, for numpy's `float32` and for the calls that LLVM makes.

macro_rules! export {
    ($($double:ident $single:ident),+: $parameters:tt) => {
        $(export!(@one $double f64 $parameters); export!(@one $single f32 $parameters);)+
    };
    (@one $name:ident $float:ident ($($parameter:ident),+ $(; $integer:ident)?)) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($parameter: $float),+ $(, $integer: i32)?) -> $float {
            libm::$name($($parameter),+ $(, $integer)?)
        }
    };
}

export!(sin sinf, cos cosf, tan tanf, asin asinf, acos acosf, atan atanf: (x));
export!(sinh sinhf, cosh coshf, tanh tanhf, asinh asinhf, acosh acoshf, atanh atanhf: (x));
export!(exp expf, exp2 exp2f, exp10 exp10f, expm1 expm1f, log logf, log2 log2f, log10 log10f, log1p log1pf: (x));
export!(sqrt sqrtf, cbrt cbrtf, erf erff, erfc erfcf, tgamma tgammaf, lgamma lgammaf: (x));
export!(j0 j0f, j1 j1f, y0 y0f, y1 y1f: (x));
export!(fabs fabsf, floor floorf, ceil ceilf, trunc truncf, rint rintf, round roundf, roundeven roundevenf: (x));
export!(atan2 atan2f, pow powf, hypot hypotf, fmod fmodf, remainder remainderf: (x, y));
export!(copysign copysignf, nextafter nextafterf, fmin fminf, fmax fmaxf: (x, y));
export!(fma fmaf: (x, y, z));
export!(ldexp ldexpf, scalbn scalbnf: (x; exponent));

#[unsafe(no_mangle)]
pub extern "C" fn ilogb(x: f64) -> i32 {
    libm::ilogb(x)
}

#[unsafe(no_mangle)]
pub extern "C" fn frexp(x: f64, exponent: &mut i32) -> f64 {
    let fraction;
    (fraction, *exponent) = libm::frexp(x);
    fraction
}

#[unsafe(no_mangle)]
pub extern "C" fn modf(x: f64, whole: &mut f64) -> f64 {
    let fraction;
    (fraction, *whole) = libm::modf(x);
    fraction
}

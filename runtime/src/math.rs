//! The C maths library, for the `math` module, for numpy's `float32` and for the calls that LLVM makes.

/// Each double's function comes from `$library`, and each single's from `libm`.
macro_rules! export {
    ($library:ident: $($double:ident $single:ident),+: $parameters:tt) => {
        $(export!(@one $library $double f64 $parameters); export!(@one libm $single f32 $parameters);)+
    };
    (@one $library:ident $name:ident $float:ident ($($parameter:ident),+ $(; $integer:ident)?)) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($parameter: $float),+ $(, $integer: i32)?) -> $float {
            $library::$name($($parameter),+ $(, $integer)?)
        }
    };
}

export!(xc_elementary: tan tanf, asin asinf, acos acosf, atan atanf: (x));
export!(xc_elementary: sinh sinhf, cosh coshf, tanh tanhf, asinh asinhf, acosh acoshf: (x));
export!(xc_elementary: exp expf, exp2 exp2f, log logf, log2 log2f, log10 log10f: (x));
export!(xc_elementary: atan2 atan2f, pow powf, fmod fmodf: (x, y));
export!(libm: atanh atanhf, exp10 exp10f, expm1 expm1f, log1p log1pf: (x));
export!(xc_elementary: sqrt sqrtf: (x));
export!(xc_elementary: fma fmaf: (x, y, z));
export!(libm: cbrt cbrtf, erf erff, erfc erfcf, tgamma tgammaf, lgamma lgammaf: (x));
export!(libm: j0 j0f, j1 j1f, y0 y0f, y1 y1f: (x));
export!(libm: fabs fabsf, floor floorf, ceil ceilf, trunc truncf, rint rintf, round roundf, roundeven roundevenf: (x));
export!(libm: hypot hypotf, remainder remainderf: (x, y));
export!(libm: copysign copysignf, nextafter nextafterf, fmin fminf, fmax fmaxf: (x, y));
export!(libm: ldexp ldexpf, scalbn scalbnf: (x; exponent));

export!(@one xc_elementary sin f64 (x));
export!(@one xc_elementary cos f64 (x));

#[unsafe(no_mangle)]
pub extern "C" fn sinf(x: f32) -> f32 {
    xc_elementary::sinf(x, fused)
}

#[unsafe(no_mangle)]
pub extern "C" fn cosf(x: f32) -> f32 {
    xc_elementary::cosf(x, fused)
}

#[cfg(all(cortex_m, target_abi = "eabihf"))]
fn fused(x: f32, y: f32, sum: f32) -> f32 {
    // Stable Rust cannot name these registers as operands on every such processor.
    #[unsafe(naked)]
    extern "C" fn instruction(sum: f32, x: f32, y: f32) -> f32 {
        core::arch::naked_asm!(".fpu fpv4-sp-d16", "vfma.f32 s0, s1, s2", "bx lr")
    }
    instruction(sum, x, y)
}

#[cfg(not(all(cortex_m, target_abi = "eabihf")))]
fn fused(x: f32, y: f32, sum: f32) -> f32 {
    fmaf(x, y, sum)
}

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

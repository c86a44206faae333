//! Stand-ins for the functions of the device's runtime.

use super::heap::Contents;
use super::memory::span;
use super::scalars::{float, float_bits};
use super::value::Value;
use super::{Machine, Step, Stop, trap};
use crate::il::{Extern, ExternId, PositionId};

const STDERR: i64 = 2;
/// What a service gives on a device with no host, as in `runtime/src/protocol.rs`.
const UNAVAILABLE: i64 = -19;

impl Machine<'_> {
    /// Gives the bits of the result.
    pub fn call_extern(&mut self, id: ExternId, arguments: &[Value]) -> Step<i64> {
        let callee = &self.program.externs[id];
        if self.is_isolated && !callee.pure {
            trap!("`{}` has an effect", callee.symbol);
        }
        match (callee.symbol.as_str(), arguments) {
            (Extern::WRITE, [stream, data, start, length]) => {
                let array = self.heap.get(data.handle()?)?;
                let Contents::Bytes { bytes, .. } = &array.contents else { trap!("only bytes can be written") };
                let text = bytes[span(array, start.bits()?, length.bits()?)?].to_vec();
                self.write(stream.bits()?, &text)?;
            }
            ("xc_exit", [status]) => return Err(Stop::Exit(status.bits()? as i32)),
            ("xc_traceback", [exception, in_flight]) => {
                self.print_traceback(exception.bits()?, in_flight.bits()? != 0)?
            }
            ("xc_trace_extend", [exception]) => self.extended_trace = Some(exception.bits()?),
            ("xc_note_overflow", []) => self.write(STDERR, b"note: an int overflowed 64 bits\n")?,
            ("xc_order_survivors", [variables]) => self.order_survivors(variables.handle()?)?,
            ("xc_cancel_finalizers", []) => self.collector.finalizers_cancelled = true,
            ("xc_finalize_survivors", []) => self.finalize_survivors()?,
            // The library asks only to keep files open, and there are none here.
            ("xc_is_ending", []) => {}
            (Extern::POLL, [_]) | (Extern::SHARE_BYTES, []) => {}
            (Extern::NOTE_CHARACTER | Extern::IS_CHARACTER | Extern::CHARACTER_CODE, _) => {}
            ("xc_service", _) => return Ok(UNAVAILABLE),
            ("xc_sleep_ns", [duration]) => self.clock = self.clock.saturating_add(duration.bits()?),
            ("xc_monotonic_ns", []) => {
                self.clock = self.clock.saturating_add(1_000);
                return Ok(self.clock);
            }
            ("xc_collect", []) => return Ok(self.collect_cycles()? as i64),
            ("xc_collector_enable", [on]) => self.collector.is_enabled = on.bits()? != 0,
            ("xc_collector_enabled", []) => return Ok(self.collector.is_enabled.into()),
            ("xc_heap_used", []) => return Ok(self.heap.used_bytes as i64),
            ("xc_heap_free", []) => return Ok(self.limits.heap_bytes.saturating_sub(self.heap.used_bytes) as i64),
            (symbol, _) => return Ok(float_bits(mathematics(symbol, arguments)?, callee.result)),
        }
        Ok(0)
    }

    fn write(&mut self, stream: i64, text: &[u8]) -> Step {
        let written = self.streams[usize::from(stream == STDERR)].write_all(text);
        written.map_err(|error| Stop::Trap(format!("the output cannot be written: {error}")))
    }

    /// As the host shows it, without the lines of source.
    fn print_traceback(&mut self, exception: i64, in_flight: bool) -> Step {
        let positions = &self.program.positions;
        let open = self.frames.iter().rev().map(|frame| frame.position).filter(|_| in_flight);
        let calls = self.traces.get(&exception).into_iter().flatten().copied().chain(open);
        let with_inlined = |call: PositionId| std::iter::successors(Some(call), |&inner| positions[inner].inlined_at);
        let mut lines = Vec::new();
        for position in calls.flat_map(with_inlined).map(|position| positions[position]) {
            let origin = &positions.origins[position.origin];
            // Only the call that reports an exception has no column, and the trace has its frame already.
            if !origin.is_library() && position.column != 0 {
                lines.push(format!("  File \"{}\", line {}, in {}\n", origin.file, position.line, origin.name));
            }
        }
        lines.push("Traceback (most recent call last):\n".to_owned());
        self.write(STDERR, lines.into_iter().rev().collect::<String>().as_bytes())
    }
}

/// The same library as on a device, so even the last bit agrees.
fn mathematics(symbol: &str, arguments: &[Value]) -> Step<f64> {
    macro_rules! named {
        ($library:ident: $($name:ident)*; $operands:tt) => {
            match symbol {
                $(stringify!($name) => return Ok($library::$name$operands.into()),)*
                _ => {}
            }
        };
    }
    match arguments {
        [x] if symbol == "sinf" => return Ok(xc_elementary::sinf(float(x)? as f32, f32::mul_add).into()),
        [x] if symbol == "cosf" => return Ok(xc_elementary::cosf(float(x)? as f32, f32::mul_add).into()),
        [x] => {
            let x = float(x)?;
            named!(xc_elementary: acos acosh asin asinh atan cos cosh exp exp2 log log10 log2 sin sinh tan tanh; (x));
            named!(libm: atanh cbrt erf erfc expm1 lgamma log1p tgamma; (x));
            let x = x as f32;
            named!(libm: acosf acoshf asinf asinhf atanf coshf expf exp2f logf log10f log2f sinhf tanf tanhf; (x));
            named!(libm: atanhf cbrtf erff erfcf expm1f lgammaf log1pf tgammaf; (x));
        }
        [x, exponent] if symbol == "ldexp" => return Ok(libm::ldexp(float(x)?, exponent.bits()? as i32)),
        [x, exponent] if symbol == "ldexpf" => {
            return Ok(libm::ldexpf(float(x)? as f32, exponent.bits()? as i32).into());
        }
        [x, y] => {
            let (x, y) = (float(x)?, float(y)?);
            named!(xc_elementary: atan2 pow; (x, y));
            named!(libm: fmod hypot nextafter remainder; (x, y));
            let (x, y) = (x as f32, y as f32);
            named!(libm: atan2f powf fmodf hypotf nextafterf remainderf; (x, y));
        }
        _ => {}
    }
    trap!("the interpreter has no function `{symbol}`")
}

//! Calls, returns, and exceptions on their way to a handler.

use inkwell::IntPredicate;
use inkwell::attributes::AttributeLoc;
use inkwell::values::{CallSiteValue, InstructionOpcode as Opcode};
use xc_ssa::{Edge, Extern, ExternId, FunctionId, PositionId, Type, ValueId};

use super::Unit;
use super::body::Body;
use super::code::{Leaves, PURE, Value, result_of};
use super::memory::Region;
use crate::plan::convention::Status;
use crate::plan::layout::{ELEMENTS_OFFSET, Leaf};

impl<'c> Unit<'_, 'c> {
    /// Gives the call, the leaves of its result, and the exception or null if the callee can raise.
    pub fn call(
        &self,
        callee: FunctionId,
        arguments: &[Value<'c>],
    ) -> (CallSiteValue<'c>, Leaves<'c>, Option<Value<'c>>) {
        let code = self.code;
        let call = code.call(self.function(callee), arguments);
        call.set_call_convention(self.function(callee).get_call_conventions());
        let mut results: Leaves = match call.try_as_basic_value().basic() {
            Some(parts @ Value::StructValue(structure)) => {
                (0..structure.get_type().count_fields()).map(|index| code.part(parts, index)).collect()
            }
            single => single.into_iter().collect(),
        };
        let exception = match self.plan.status(callee) {
            Status::Absent => None,
            Status::Returned => results.pop(),
            Status::InVariable => Some(self.load(self.exception_variable(), Leaf::POINTER, Region::Variable)),
        };
        (call, results, exception)
    }
}

impl<'c> Body<'_, 'c> {
    pub fn call(
        &mut self,
        callee: FunctionId,
        arguments: &[ValueId],
        next: Option<&Edge>,
        handler: Option<&Edge>,
        position: PositionId,
    ) {
        let (unit, code) = (self.unit, self.code);
        if let (true, Some(next)) = (unit.plan.program.interrupt == Some(callee), next) {
            unit.barrier();
            return self.jump(next, &[]);
        }
        let (call, results, exception) = unit.call(callee, &self.flatten(arguments));
        let is_shown = self.is_in_traceback(position);
        if is_shown {
            // The return address names the line, so calls from two lines must stay two calls.
            code.mark(call, &["nomerge"]);
            if exception.is_some() {
                // Inlined by LLVM, the callee's entries in the trace would repeat the frames of this call's entry.
                code.mark(call, &["noinline"]);
            }
        }
        let mut unwind = |mut exception| {
            if unit.plan.status(callee) == Status::InVariable {
                unit.store(unit.exception_variable(), Leaf::POINTER, Region::Variable, code.null());
            }
            if is_shown {
                exception = self.trace("xc_trace_add", exception);
            }
            self.unwind(exception, handler);
        };
        match (exception, next) {
            (Some(exception), Some(next)) => {
                code.rarely(code.compare(IntPredicate::NE, exception, code.null()), || unwind(exception));
                self.jump(next, &results);
            }
            (Some(exception), None) => unwind(exception),
            (None, Some(next)) => self.jump(next, &results),
            (None, None) => code.unreachable(),
        }
    }

    pub fn raise(&mut self, exception: ValueId, fresh: bool, handler: Option<&Edge>) {
        let exception = self.scalar(exception);
        self.unwind(if fresh { self.trace("xc_trace_begin", exception) } else { exception }, handler);
    }

    pub fn give_back(&self, value: ValueId) {
        self.variables.release(self.unit);
        let mut results = Leaves::from_slice(self.leaves(value));
        results.extend((self.unit.plan.status(self.id) == Status::Returned).then(|| self.code.null()));
        self.code.give_back(&results);
    }

    pub fn call_extern(&self, id: ExternId, arguments: &[ValueId]) -> Leaves<'c> {
        let (unit, code) = (self.unit, self.code);
        let callee = &unit.plan.program.externs[id];
        if callee.symbol == Extern::POLL {
            let address = code.index(unit.polled_words(), 1, self.scalar(arguments[0]));
            return Leaves::from_slice(&[unit.load(address, Leaf::Int(32), Region::Polled)]);
        }
        if callee.symbol == Extern::SHARE_BYTES {
            return Leaves::new();
        }
        if callee.symbol == Extern::POLLED_ADDRESS {
            return Leaves::from_slice(&[code.cast(Opcode::PtrToInt, unit.polled_words(), Leaf::Int(32))]);
        }
        let mut leaves = Leaves::new();
        for &argument in arguments {
            match unit.types[self.type_of(argument)] {
                Type::Array(_) => leaves.push(code.offset(self.scalar(argument), ELEMENTS_OFFSET)),
                _ => leaves.extend_from_slice(self.leaves(argument)),
            }
        }
        let call = code.call_symbol(&callee.symbol, &leaves, unit.layouts.leaves(callee.result));
        for (index, leaf) in (0..).zip(&leaves) {
            if let Value::IntValue(integer) = leaf
                && let bits @ ..32 = integer.get_type().get_bit_width()
            {
                let extension = if bits == 1 { "zeroext" } else { "signext" };
                call.add_attribute(AttributeLoc::Param(index), code.attribute(extension));
            }
        }
        // LLVM would fold `sin` with the host's library, and rewrite `pow` into functions that round differently.
        code.mark(call, &["nobuiltin"]);
        code.mark(call, if callee.pure { PURE } else { &["nomerge"] });
        call.try_as_basic_value().basic().into_iter().collect()
    }

    fn unwind(&mut self, exception: Value<'c>, handler: Option<&Edge>) {
        if let Some(handler) = handler {
            return self.jump(handler, &[exception]);
        }
        let unit = self.unit;
        self.variables.release(unit);
        let mut results: Leaves = unit.plan.result_leaves(self.id).iter().map(|&leaf| self.code.unused(leaf)).collect();
        match unit.plan.status(self.id) {
            Status::Absent => unreachable!("a function that lets an exception out has a status"),
            Status::Returned => results.push(exception),
            Status::InVariable => unit.store(unit.exception_variable(), Leaf::POINTER, Region::Variable, exception),
        }
        self.code.give_back(&results);
    }

    /// The runtime notes its return address. It gives the exception back, so that no register need be saved for it.
    fn trace(&self, symbol: &str, exception: Value<'c>) -> Value<'c> {
        let call = self.code.call_symbol(symbol, &[exception], &[Leaf::POINTER]);
        self.code.mark(call, &["nomerge", "cold"]);
        call.add_attribute(AttributeLoc::Return, self.code.attribute("nonnull"));
        result_of(call)
    }

    /// Whether a traceback could show a frame for this position: its own, or that of a caller it is inlined into.
    fn is_in_traceback(&self, position: PositionId) -> bool {
        let positions = &self.unit.plan.program.positions;
        std::iter::successors(Some(position), |&position| positions[position].inlined_at)
            .any(|position| !positions.origins[positions[position].origin].is_library())
    }
}

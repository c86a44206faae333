//! What the runtime needs of a program. Each has a section of its own, so the linker drops those that it never uses.
//!
//! These functions are also the only way to the collector and the heap's statistics, so a program that has no need of
//! those does not link them.

use inkwell::IntPredicate;
use inkwell::values::FunctionValue;
use xc_ssa::{FunctionId, Type, TypeId};

use super::Unit;
use super::code::{Value, built, result_of};
use super::memory::Region;
use crate::plan::layout::{FIELDS_OFFSET, Leaf, NUMBER_OFFSET};
use crate::plan::usage::{finalizer_of, is_permanent};

// The flags of a descriptor, as in `runtime/src/memory`.
const ARRAY: i64 = 1;
const FINALIZER: i64 = 2;
const TRACED: i64 = 4;
const ORDERED: i64 = 8;
const FORWARDS: i64 = 16;
const PERMANENT: i64 = 32;

impl<'c> Unit<'_, 'c> {
    pub fn define_entry_points(&self) {
        self.define_main();
        self.define_interrupt();
        self.define_descriptors();
        self.define_finalize();
        self.define_for_finalizers("xc_destroy_ordered", "xc_destroy_in_order", &[Leaf::POINTER]);
        self.define_for_finalizers("xc_finalize_unreached", "xc_finalize_garbage", &[]);
        self.define_collect_garbage();
        if self.plan.statistics && !self.plan.usage.allocated.is_empty() {
            self.define_heap_statistics();
        }
    }

    fn define_main(&self) {
        let (code, program) = (self.code, self.plan.program);
        self.begin("xc_main", &[], &[]);
        if program.interrupt.is_some() {
            code.call_symbol("xc_interrupts_begin", &[], &[]);
        }
        if let (Some(exception), Some(uncaught)) = (self.call_root(program.main, &[]), program.uncaught) {
            code.rarely(code.compare(IntPredicate::NE, exception, code.null()), || {
                self.report(uncaught, exception);
            });
        }
        if self.finalizers().next().is_some() {
            code.call_symbol("xc_finalize_survivors", &[], &[]);
        }
        if program.interrupt.is_some() {
            code.call_symbol("xc_exit_to_handlers", &[], &[]);
        }
        code.give_back(&[]);
    }

    /// Whatever the report itself raises is reported in turn.
    fn report(&self, uncaught: FunctionId, first: Value<'c>) {
        let code = self.code;
        let (before, again) = (code.here(), code.new_block());
        code.goto(again);
        code.enter(again);
        let exception = built(code.builder.build_phi(first.get_type(), ""));
        exception.add_incoming(&[(&first, before)]);
        if self.plan.statistics {
            self.store(self.uncaught_variable(), Leaf::POINTER, Region::Variable, exception.as_basic_value());
        }
        let Some(next) = self.call_root(uncaught, &[exception.as_basic_value()]) else { return code.unreachable() };
        if !self.plan.has_arena {
            code.call_symbol("xc_release", &[exception.as_basic_value()], &[]);
        }
        exception.add_incoming(&[(&next, again)]);
        code.goto(again);
    }

    /// The table that tells the runtime, by type number, where the references in an object are.
    fn define_descriptors(&self) {
        let code = self.code;
        let descriptor = |&ty: &TypeId| {
            let record = self.layouts.record(ty);
            let forwards = matches!(self.types[ty], Type::Object(object) if self.types.objects[object].forwards);
            let flags = ARRAY * i64::from(matches!(self.types[ty], Type::Array(_)))
                + FINALIZER * i64::from(finalizer_of(self.plan.program, ty).is_some())
                + TRACED * i64::from(self.plan.traced.contains(ty))
                + ORDERED * i64::from(self.plan.ordered.contains(ty))
                + FORWARDS * i64::from(forwards)
                + PERMANENT * i64::from(is_permanent(self.types, ty));
            let half = |value| code.integer(Leaf::Int(16), value);
            [code.word(record.size), half(record.references.into()), half(flags)]
        };
        let descriptors =
            code.context.const_struct(&self.plan.usage.allocated.iter().flat_map(descriptor).collect::<Vec<_>>(), true);
        let table = code.module.add_global(descriptors.get_type(), None, "xc_descriptors");
        table.set_initializer(&descriptors);
        table.set_constant(true);
        table.set_alignment(4);
        table.set_section(Some(".rodata.xc_descriptors"));
    }

    fn define_finalize(&self) {
        let code = self.code;
        let object = self.begin("xc_finalize", &[Leaf::POINTER], &[]).get_params()[0];
        let (start, done) = (code.here(), code.new_block());
        let mut cases = Vec::new();
        for (ty, finalizer) in self.finalizers() {
            let block = code.new_block();
            cases.push((self.layouts.number(ty), block));
            code.enter(block);
            self.call_root(finalizer, &[object]);
            code.goto(done);
        }
        code.enter(start);
        code.switch(self.load(code.offset(object, NUMBER_OFFSET), Leaf::Number, Region::Number), &cases, done);
        code.enter(done);
        code.give_back(&[]);
    }

    /// A function that calls the runtime's only if the program has finalizers, so that no other links it.
    fn define_for_finalizers(&self, name: &str, callee: &str, parameters: &[Leaf]) {
        let arguments = self.begin(name, parameters, &[]).get_params();
        if !self.plan.ordered.is_empty() {
            self.code.call_symbol(callee, &arguments, &[]);
        }
        self.code.give_back(&[]);
    }

    fn define_collect_garbage(&self) {
        let code = self.code;
        self.begin("xc_collect_garbage", &[], &[Leaf::Int(32)]);
        let collect = || result_of(code.call_symbol("xc_collect_cycles", &[], &[Leaf::Int(32)]));
        code.give_back(&[if self.plan.traced.is_empty() { code.word(0) } else { collect() }]);
    }

    /// For the host to call at exit. It releases what the variables hold, so whatever then remains has leaked.
    fn define_heap_statistics(&self) {
        let (code, usage) = (self.code, &self.plan.usage);
        self.begin("xc_heap_statistics", &[], &[Leaf::Int(64)]);
        code.call_symbol("xc_cancel_finalizers", &[], &[]);
        if self.plan.has_arena {
            return code.give_back(&[result_of(code.call_symbol("xc_measure_arena", &[], &[Leaf::Int(64)]))]);
        }
        let release = |address| {
            code.call_symbol("xc_release", &[self.load(address, Leaf::POINTER, Region::Variable)], &[]);
        };
        release(self.uncaught_variable());
        for &global in &usage.globals {
            let leaves = self.global(global).into_iter().zip(self.layouts.leaves(self.plan.program.globals[global].ty));
            leaves.filter(|(_, leaf)| leaf.is_reference()).for_each(|(address, _)| release(address));
        }
        for &ty in &usage.statics {
            for index in 0..u32::from(self.layouts.record(ty).references) {
                release(code.offset(self.static_object(ty), FIELDS_OFFSET + index * Leaf::POINTER.size()));
            }
        }
        if usage.allocated.iter().any(|&ty| is_permanent(self.types, ty)) {
            code.call_symbol("xc_discount_permanent", &[], &[]);
        }
        code.give_back(&[result_of(code.call_symbol("xc_measure_heap", &[], &[Leaf::Int(64)]))]);
    }

    fn finalizers(&self) -> impl Iterator<Item = (TypeId, FunctionId)> {
        self.plan.usage.allocated.iter().filter_map(|&ty| Some((ty, finalizer_of(self.plan.program, ty)?)))
    }

    pub(super) fn begin(&self, name: &str, parameters: &[Leaf], results: &[Leaf]) -> FunctionValue<'c> {
        let code = self.code;
        let parameters: Vec<_> = parameters.iter().map(|&leaf| code.leaf_type(leaf)).collect();
        let function = code.module.add_function(name, code.function_type(&parameters, results), None);
        function.set_section(Some(&format!(".text.{name}")));
        self.describe(function, false);
        code.enter(code.context.append_basic_block(function, ""));
        function
    }

    /// Gives the exception, if the callee can raise.
    pub(super) fn call_root(&self, callee: FunctionId, arguments: &[Value<'c>]) -> Option<Value<'c>> {
        let (call, _, exception) = self.call(callee, arguments);
        // Inlined into a function with no debug information, the callee would lose its own.
        self.code.mark(call, &["noinline"]);
        exception
    }
}

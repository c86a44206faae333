//! The way into a program's interrupt handlers, and what keeps other code in step with them.

use super::Unit;
use super::code::built;
use super::memory::Region;
use crate::plan::layout::Leaf;

impl<'c> Unit<'_, 'c> {
    pub fn define_interrupt(&self) {
        let Some(interrupt) = self.plan.program.interrupt else { return };
        self.begin("xc_interrupt", &[], &[]);
        // The interrupted code may be passing an exception to its caller.
        let passing = self.load(self.exception_variable(), Leaf::POINTER, Region::Variable);
        self.store(self.exception_variable(), Leaf::POINTER, Region::Variable, self.code.null());
        self.call_root(interrupt, &[]);
        self.store(self.exception_variable(), Leaf::POINTER, Region::Variable, passing);
        self.code.give_back(&[]);
    }

    /// No instruction, but LLVM must take it to read and write all memory.
    pub fn barrier(&self) {
        let (code, ty) = (self.code, self.code.function_type(&[], &[]));
        let nothing = code.context.create_inline_asm(ty, String::new(), "~{memory}".into(), true, false, None, false);
        built(code.builder.build_indirect_call(ty, nothing, &[], ""));
    }
}

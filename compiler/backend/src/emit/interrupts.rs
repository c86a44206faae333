//! The way into a program's interrupt handlers, and what keeps other code in step with them.

use super::Unit;
use super::code::built;

impl<'c> Unit<'_, 'c> {
    pub fn define_interrupt(&self) {
        let Some(interrupt) = self.plan.program.interrupt else { return };
        self.begin("xc_interrupt", &[], &[]);
        self.call_root(interrupt, &[]);
        self.code.give_back(&[]);
    }

    /// A handler that raises allocates, and so must find the lists of blocks whole.
    pub fn barrier_for_handlers(&self) {
        if self.plan.program.interrupt.is_some() {
            self.barrier();
        }
    }

    /// No instruction, but LLVM must take it to read and write all memory.
    pub fn barrier(&self) {
        let (code, ty) = (self.code, self.code.function_type(&[], &[]));
        let nothing = code.context.create_inline_asm(ty, String::new(), "~{memory}".into(), true, false, None, false);
        built(code.builder.build_indirect_call(ty, nothing, &[], ""));
    }
}

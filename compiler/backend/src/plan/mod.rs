//! Everything that is decided for the whole program before any code is emitted. Nothing here sees LLVM.

mod arena;
pub mod convention;
mod cycles;
pub mod heat;
pub mod layout;
mod ordering;
mod partition;
pub mod pool;
pub mod reuse;
pub mod unrolling;
pub mod usage;

use cranelift_entity::EntitySet;
use xc_ssa::analysis::raising_functions;
use xc_ssa::{FunctionId, OptimisationLevel, Program, TypeId};

use crate::machine::Architecture;
use crate::{Error, Options};
use heat::Heat;
use layout::Layouts;
use partition::Partition;
use pool::Pool;
use usage::Usage;

pub struct ImagePlan<'p> {
    pub program: &'p Program,
    pub architecture: Architecture,
    pub has_double_unit: bool,
    /// As ARMv6-M does.
    pub lacks_long_multiply: bool,
    pub level: OptimisationLevel,
    pub statistics: bool,
    /// Nothing is freed, so nothing is counted.
    pub has_arena: bool,
    pub usage: Usage,
    pub layouts: Layouts,
    pub pool: Pool,
    /// The types that the cycle collector follows. Empty if no cycle can form.
    pub traced: EntitySet<TypeId>,
    /// The types that are freed in CPython's order. Empty if there is no finalizer.
    pub ordered: EntitySet<TypeId>,
    pub heat: Heat,
    pub partition: Partition,
    raising: EntitySet<FunctionId>,
    in_handlers: EntitySet<FunctionId>,
}

impl<'p> ImagePlan<'p> {
    pub fn is_in_handler(&self, function: FunctionId) -> bool {
        self.in_handlers.contains(function)
    }

    pub fn new(program: &'p Program, architecture: Architecture, options: &Options) -> Result<ImagePlan<'p>, Error> {
        assert!(program.counted, "code is generated from IL with explicit counts");
        let usage = Usage::new(program);
        let has_double_unit = options.target.processor.has_double_unit();
        let layouts = Layouts::new(&program.types, &usage, has_double_unit)?;
        let heat = Heat::new(program, &usage);
        let is_optimised = |function| !options.optimises_hot_code_only || heat.has_hot_code(function);
        let (raising, target) = (raising_functions(program), options.target);
        let room = options.heap_size.unwrap_or(u32::MAX).min(target.ram.size.saturating_sub(target.stack_size));
        let has_arena = usage.allocated.is_empty()
            || (options.level != OptimisationLevel::None
                && arena::suffices(program, &usage, &layouts, &raising, room / 2));
        Ok(ImagePlan {
            has_arena,
            program,
            architecture,
            has_double_unit,
            lacks_long_multiply: options.target.processor.triple.starts_with("thumbv6m"),
            level: options.level,
            statistics: options.statistics,
            traced: cycles::traced_types(&program.types, &usage),
            ordered: ordering::ordered_types(program, &usage),
            partition: Partition::new(program, &usage, is_optimised),
            pool: Pool::new(program, &usage, &layouts),
            heat,
            raising,
            in_handlers: convention::in_handlers(program),
            usage,
            layouts,
        })
    }
}

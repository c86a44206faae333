//! Everything that is decided for the whole program before any code is emitted. Nothing here sees LLVM.

pub mod census;
pub mod convention;
mod cycles;
pub mod heat;
pub mod layout;
mod ordering;
mod partition;
pub mod unrolling;

use cranelift_entity::EntitySet;
use xc_ssa::analysis::raising_functions;
use xc_ssa::{FunctionId, OptimisationLevel, Program, TypeId};

use crate::machine::Architecture;
use crate::{Error, Options};
use census::Census;
use heat::Heat;
use layout::Layouts;
use partition::Partition;

pub struct Plan<'p> {
    pub program: &'p Program,
    pub architecture: Architecture,
    pub has_double_unit: bool,
    pub level: OptimisationLevel,
    pub statistics: bool,
    pub census: Census,
    pub layouts: Layouts,
    /// The types that the cycle collector follows. Empty if no cycle can form.
    pub traced: EntitySet<TypeId>,
    /// The types that are freed in CPython's order. Empty if there is no finalizer.
    pub ordered: EntitySet<TypeId>,
    pub heat: Heat,
    pub partition: Partition,
    raising: EntitySet<FunctionId>,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program, architecture: Architecture, options: &Options) -> Result<Plan<'p>, Error> {
        assert!(program.counted, "code is generated from IL with explicit counts");
        let census = Census::new(program);
        let has_double_unit = options.target.processor.has_double_unit();
        let layouts = Layouts::new(&program.types, &census, has_double_unit)?;
        let heat = Heat::new(program, &census);
        let is_optimised = |function| !options.hurried || heat.has_hot_code(function);
        Ok(Plan {
            program,
            architecture,
            has_double_unit,
            level: options.level,
            statistics: options.statistics,
            traced: cycles::traced_types(&program.types, &census),
            ordered: ordering::ordered_types(program, &census),
            partition: Partition::new(program, &census, is_optimised),
            heat,
            raising: raising_functions(program),
            census,
            layouts,
        })
    }
}

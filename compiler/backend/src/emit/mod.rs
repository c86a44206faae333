//! Translates one unit of the program into an LLVM module.

mod allocation;
mod arithmetic;
mod body;
mod calls;
mod code;
mod constants;
mod counts;
mod debug;
mod division;
mod doubles;
mod entry;
mod freeing;
mod interrupts;
mod memory;
mod statements;
mod unions;
mod variables;

use std::cell::RefCell;

use inkwell::attributes::AttributeLoc;
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::values::{FunctionValue, MetadataValue};
use rustc_hash::FxHashMap;
use xc_ssa::activity::Activity;
use xc_ssa::{FunctionId, Inlining, OptimisationLevel, Transfer, Types};

use crate::machine::Machine;
use crate::plan::ImagePlan;
use crate::plan::convention::Status;
use crate::plan::layout::{Layouts, Leaf};
use code::Code;
pub use code::built;
use debug::Debug;
use memory::Region;

/// LLVM's `fastcc`.
const FAST_CONVENTION: u32 = 8;
/// LLVM's `preserve_mostcc`, with which a call that is seldom made costs the code around it no registers.
const PRESERVING_CONVENTION: u32 = 14;

pub fn emit_unit<'c>(context: &'c Context, machine: &Machine, plan: &ImagePlan, index: usize) -> Module<'c> {
    let code = Code { context, module: machine.new_module(context), builder: context.create_builder() };
    let mut debug = Debug::new(&code, plan);
    let unit = Unit {
        code: &code,
        plan,
        types: &plan.program.types,
        layouts: &plan.layouts,
        is_first: index == 0,
        functions: RefCell::default(),
        regions: RefCell::default(),
    };
    if unit.is_first {
        unit.define_variables();
        unit.define_entry_points();
        variables::describe_globals(&unit, &debug);
    }
    for &function in &plan.partition.units[index] {
        let _activity = Activity::function(&plan.program.functions[function].name);
        body::define(&unit, &mut debug, function);
    }
    debug.finish();
    code.module
}

/// What the functions of one module share.
struct Unit<'a, 'c> {
    code: &'a Code<'c>,
    plan: &'a ImagePlan<'a>,
    types: &'a Types,
    layouts: &'a Layouts,
    is_first: bool,
    functions: RefCell<FxHashMap<FunctionId, FunctionValue<'c>>>,
    regions: RefCell<FxHashMap<Region, MetadataValue<'c>>>,
}

impl<'c> Unit<'_, 'c> {
    fn function(&self, id: FunctionId) -> FunctionValue<'c> {
        *self.functions.borrow_mut().entry(id).or_insert_with(|| self.declare(id))
    }

    fn declare(&self, id: FunctionId) -> FunctionValue<'c> {
        let (code, function) = (self.code, &self.plan.program.functions[id]);
        let leaves =
            function.parameters().iter().flat_map(|&parameter| self.layouts.leaves(function.values[parameter]));
        let parameters: Vec<_> = leaves.map(|&leaf| code.leaf_type(leaf)).collect();
        let mut results = self.plan.result_leaves(id).to_vec();
        results.extend((self.plan.status(id) == Status::Returned).then_some(Leaf::POINTER));

        // The prefix keeps a user's `memcpy` apart from the runtime's.
        let own_name = || format!("py.{}", function.name.escape_debug());
        let name = function.vector.map_or_else(own_name, |number| format!("xc_vector_{number}"));
        let is_exported = function.vector.is_some() || self.plan.partition.exported.contains(id);
        let linkage = if is_exported { Linkage::External } else { Linkage::Internal };
        let declared = code.module.add_function(&name, code.function_type(&parameters, &results), Some(linkage));
        let is_interlude = function.inlining == Inlining::Cold
            && parameters.is_empty()
            && results.is_empty()
            && function.blocks.values().any(|block| matches!(block.transfer, Transfer::Return(_)));
        declared.set_call_conventions(if is_interlude { PRESERVING_CONVENTION } else { FAST_CONVENTION });
        for (index, _) in (0..).zip(&parameters).filter(|(_, ty)| **ty == code.leaf_type(Leaf::Bool)) {
            declared.add_attribute(AttributeLoc::Param(index), code.attribute("zeroext"));
        }
        if results == [Leaf::Bool] {
            declared.add_attribute(AttributeLoc::Return, code.attribute("zeroext"));
        }

        let inlining: &[&str] = match function.inlining {
            Inlining::Auto | Inlining::Always => &[],
            Inlining::Never | Inlining::Precomputed => &["noinline"],
            Inlining::Cold => &["noinline", "cold"],
        };
        inlining.iter().for_each(|name| declared.add_attribute(AttributeLoc::Function, code.attribute(name)));
        self.describe(declared, self.plan.heat.has_hot_code(id));
        declared
    }

    /// Adds the attributes that every generated function has.
    fn describe(&self, function: FunctionValue<'c>, is_hot: bool) {
        let add = |attribute| function.add_attribute(AttributeLoc::Function, attribute);
        let add_text = |key, value| add(self.code.context.create_string_attribute(key, value));
        add(self.code.attribute("nounwind"));
        // A tail call would drop a frame from tracebacks, and let endless recursion pass every stack check.
        add_text("disable-tail-calls", "true");
        // An outlined call has no source line.
        add_text("nooutline", "");
        // The runtime has neither, so loops must not be turned into them.
        add_text("no-builtin-strlen", "");
        add_text("no-builtin-wcslen", "");
        if self.plan.level == OptimisationLevel::Size || !is_hot {
            add(self.code.attribute("optsize"));
        }
        if !is_hot {
            add(self.code.attribute("minsize"));
        }
    }
}

//! Finalizes what is still alive when the program ends, in the order that CPython finds it from the main module.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use xc_ssa::analysis::finalizing_types;
use xc_ssa::{self as il, TypeId};

use super::Lowering;
use super::builder::Builder;
use super::lifetimes::Finalizers;
use crate::semantics::{Machine, Register, Variable};

#[derive(Default)]
pub struct Survivors {
    /// Where the top-level code leaves each of its variables, by its number and the type that it has there.
    variables: IndexMap<(usize, TypeId), il::GlobalId, FxBuildHasher>,
    order: Option<il::FunctionId>,
}

impl Builder<'_, '_> {
    pub(super) fn keep_until_the_end(&mut self, variables: &[(usize, Register)]) {
        for &(number, register) in variables {
            let (lowering, ty) = (&mut *self.lowering, self.function.values[register]);
            let known = lowering.lifetimes.survivors.variables.get(&(number, ty)).copied();
            let global = known.unwrap_or_else(|| {
                let name = lowering.unique("<survivor>".to_owned());
                lowering.program.globals.push(il::Global { name, ty })
            });
            lowering.lifetimes.survivors.variables.insert((number, ty), global);
            self.put(il::Place::Global(global), register);
        }
    }

    pub(super) fn order_survivors(&mut self) {
        if let Some(order) = self.lowering.lifetimes.survivors.order {
            self.call_service(order, &[]);
        }
    }

    pub(super) fn finalize_survivors(&mut self) {
        self.order_survivors();
        if self.lowering.lifetimes.finalizers >= Finalizers::Library {
            self.call_runtime("xc_finalize_survivors", &[]);
        }
    }

    fn call_runtime(&mut self, symbol: &str, arguments: &[Register]) {
        let parameters = arguments.iter().map(|&argument| self.function.values[argument]).collect();
        let declaration = il::Extern { symbol: symbol.to_owned(), parameters, result: TypeId::NONE, pure: false };
        self.declare_extern(declaration, arguments);
    }

    fn write_order(&mut self, globals: &[il::GlobalId]) {
        let mut roots = Vec::new();
        for &global in globals {
            let ty = self.lowering.program.globals[global].ty;
            let value = self.statement(ty, il::Operation::Load(il::Place::Global(global)));
            // A tuple is an object to CPython, so its items are one step further away.
            let is_tuple = matches!(self.lowering.program.types[ty], il::Type::Tuple { .. });
            roots.push(if is_tuple { self.bundle(&[value]) } else { value });
        }
        let variables = self.bundle(&roots);
        self.call_runtime("xc_order_survivors", &[variables]);
        self.keep_alive(&[variables]);
        self.return_none();
    }

    fn bundle(&mut self, values: &[Register]) -> Register {
        let types: Vec<_> = values.iter().map(|&value| self.function.values[value]).collect();
        let (object, _) = self.lowering.new_holder("variables", &types);
        self.allocate_or_return(object, values)
    }
}

impl Lowering<'_> {
    pub(super) fn declare_ending(&mut self) {
        if self.lifetimes.finalizers == Finalizers::User {
            self.lifetimes.survivors.order = Some(self.declare_service("<order survivors>", TypeId::NONE));
        }
    }

    /// Once all other code is written.
    pub(super) fn write_ending(&mut self) {
        if let Some(order) = self.lifetimes.survivors.order {
            let globals = self.finalizing_globals();
            self.define_service(order, |builder| builder.write_order(&globals));
        }
    }

    /// The main module's variables in their order, and then all others.
    fn finalizing_globals(&mut self) -> Vec<il::GlobalId> {
        let main = self.solution.instance(self.solution.main()).routine.definition();
        let (mut globals, mut next) = (Vec::new(), 0);
        for variable in self.env.module_variables(self.env.definitions[main].module) {
            if let Some(global) = variable {
                globals.extend(self.layouts.variables.get(&Variable::Declared(global)).and_then(|home| home.value));
            } else {
                let homes = self.lifetimes.survivors.variables.iter();
                globals.extend(homes.filter(|((number, _), _)| *number == next).map(|(_, &global)| global));
                next += 1;
            }
        }
        let finalizing = finalizing_types(&self.program.types);
        let all: indexmap::IndexSet<_> = globals.into_iter().chain(self.program.globals.keys()).collect();
        all.into_iter().filter(|&global| finalizing.contains(self.program.globals[global].ty)).collect()
    }
}

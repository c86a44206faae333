//! A place on the stack for each Python variable that a debugger is to show.

use indexmap::IndexMap;
use inkwell::values::{AsValueRef, GlobalValue, PointerValue};
use xc_ssa::{Function, Operation, OptimisationLevel, Program, SHOW_PREFIX, Statement, TypeId};

use super::Unit;
use super::code::{Value, built};
use super::debug::Debug;

/// By name. A variable has no place unless it always holds one kind of number.
pub struct Variables<'a, 'c>(IndexMap<&'a str, Option<PointerValue<'c>>>);

impl<'a, 'c> Variables<'a, 'c> {
    pub fn declare(unit: &Unit<'a, 'c>, debug: &Debug<'_, 'c>, function: &Function) -> Self {
        let mut types: IndexMap<&str, Option<TypeId>> = IndexMap::new();
        let statements = function.blocks.values().flat_map(|block| &block.statements);
        for statement in statements.filter(|statement| is_own(unit, statement)) {
            if let Some((name, shown)) = shown_by(unit.plan.program, &statement.operation) {
                let ty = shown.map(|value| function.values[value]);
                types.entry(name).and_modify(|known| *known = ty.filter(|_| *known == ty)).or_insert(ty);
            }
        }
        let places = types.into_iter().map(|(name, ty)| {
            let place =
                ty.map(|ty| built(unit.code.builder.build_alloca(unit.code.leaf_type(unit.layouts.leaves(ty)[0]), "")));
            debug.variable(unit.code, name, ty.zip(place));
            (name, place)
        });
        Variables(places.collect())
    }

    pub fn assign(&self, unit: &Unit<'_, 'c>, statement: &Statement, name: &str, value: Value<'c>) {
        if is_own(unit, statement)
            && let Some(place) = self.0[name]
        {
            built(unit.code.builder.build_store(place, value)).set_volatile(true).expect("it is a store");
        }
    }
}

/// An inlined function's variables are not shown.
fn is_own(unit: &Unit, statement: &Statement) -> bool {
    unit.plan.program.positions[statement.position].inlined_at.is_none()
}

/// With optimisation a global may be narrowed or left stale, so only `-O0` describes them.
pub fn describe_globals<'c>(unit: &Unit<'_, 'c>, debug: &Debug<'_, 'c>) {
    for &id in unit.plan.usage.globals.iter().filter(|_| unit.plan.level == OptimisationLevel::None) {
        let global = &unit.plan.program.globals[id];
        if let [place] = unit.global(id)[..] {
            // SAFETY: each leaf of a global is a global variable of LLVM's.
            debug.global(&global.name, global.ty, unsafe { GlobalValue::new(place.as_value_ref()) });
        }
    }
}

/// The variable that an operation shows, and its value if that is a number.
pub fn shown_by<'a>(program: &'a Program, operation: &Operation) -> Option<(&'a str, Option<xc_ssa::ValueId>)> {
    let Operation::Extern(id, arguments) = operation else { return None };
    Some((program.externs[*id].symbol.strip_prefix(SHOW_PREFIX)?, arguments.first().copied()))
}

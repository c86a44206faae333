//! A place on the stack for each Python variable that a debugger is to show.
//!
//! A variable that always holds one kind of number is that number. Any other has cells of `CELL` bytes: one more than
//! the index of its value's type, and then that value's leaves. `value_layouts` says what to make of them.

use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use inkwell::types::BasicType;
use inkwell::values::{AsValueRef, GlobalValue, PointerValue};
use xc_ssa::{FunctionId, Operation, OptimisationLevel, Program, SHOW_PREFIX, Statement, TypeId, ValueId};

use super::Unit;
use super::code::{Value, built};
use super::debug::{Debug, Described};
use crate::plan::layout::Leaf;

const CELL: u32 = 8;

#[derive(Default)]
pub struct Variables<'a, 'c>(IndexMap<&'a str, Place<'c>>);

enum Place<'c> {
    Nowhere,
    Number(PointerValue<'c>),
    /// A value is otherwise freed at its last use, so the variable counts as an owner of its references.
    Cells {
        cells: PointerValue<'c>,
        owned: Vec<PointerValue<'c>>,
    },
}

impl<'a, 'c> Variables<'a, 'c> {
    pub fn declare(unit: &Unit<'a, 'c>, debug: &Debug<'_, 'c>, id: FunctionId) -> Self {
        let (code, function) = (unit.code, &unit.plan.program.functions[id]);
        let mut types: IndexMap<&str, Vec<Option<TypeId>>> = IndexMap::new();
        let statements = unit.plan.usage.blocks[id].iter().flat_map(|&block| &function.blocks[block].statements);
        for statement in statements.filter(|statement| is_own(unit, statement)) {
            if let Some((name, shown)) = shown_by(unit.plan.program, &statement.operation) {
                types.entry(name).or_default().push(shown.map(|value| function.values[value]));
            }
        }
        let cleared = |leaf, count| {
            let place = built(code.builder.build_alloca(code.leaf_type(leaf).array_type(count), ""));
            store(unit, place, code.zero(leaf));
            place
        };
        let places = types.into_iter().map(|(name, types)| {
            let (place, described) = match Option::<Vec<_>>::from_iter(types) {
                Some(types) if is_number(types[0]) && types.iter().all(|&ty| ty == types[0]) => {
                    let place = cleared(unit.layouts.leaves(types[0])[0], 1);
                    (Place::Number(place), Some((Described::Number(types[0]), place)))
                }
                Some(types) if unit.plan.level == OptimisationLevel::None => {
                    let count = 1 + types.iter().map(|&ty| unit.layouts.leaves(ty).len()).max().unwrap_or(0) as u32;
                    // A handler's objects outlive it, and it must not change their counts.
                    let owned =
                        types.iter().filter(|_| !unit.plan.is_in_handler(id)).map(|&ty| owned_leaves(unit, ty).len());
                    let owned = (0..owned.max().unwrap_or(0)).map(|_| cleared(Leaf::POINTER, 1)).collect();
                    let cells = cleared(Leaf::Int(64), count);
                    (
                        Place::Cells { cells, owned },
                        Some((Described::Opaque("xc local".to_owned(), count * CELL), cells)),
                    )
                }
                _ => (Place::Nowhere, None),
            };
            debug.variable(code, name, described);
            (name, place)
        });
        Variables(places.collect())
    }

    pub fn assign(&self, unit: &Unit<'_, 'c>, statement: &Statement, name: &str, ty: TypeId, leaves: &[Value<'c>]) {
        let code = unit.code;
        match self.0.get(name).filter(|_| is_own(unit, statement)) {
            None | Some(Place::Nowhere) => {}
            Some(&Place::Number(place)) => store(unit, place, leaves[0]),
            Some(Place::Cells { cells, owned }) => {
                store(unit, *cells, code.word(ty.index() as u32 + 1));
                for (cell, &leaf) in (1..).zip(leaves) {
                    store(unit, code.offset((*cells).into(), cell * CELL).into_pointer_value(), leaf);
                }
                let new =
                    owned_leaves(unit, ty).iter().map(|&index| leaves[index]).chain(std::iter::repeat(code.null()));
                let pairs: Vec<_> = owned.iter().zip(new).collect();
                pairs.iter().for_each(|&(_, object)| _ = code.call_symbol("xc_retain", &[object], &[]));
                for (&place, object) in pairs {
                    release(unit, place);
                    store(unit, place, object);
                }
            }
        }
    }

    /// Where the function ends.
    pub fn release(&self, unit: &Unit<'_, 'c>) {
        for place in self.0.values() {
            if let Place::Cells { cells, owned } = place {
                store(unit, *cells, unit.code.word(0u32));
                owned.iter().for_each(|&place| release(unit, place));
            }
        }
    }
}

fn is_number(ty: TypeId) -> bool {
    matches!(ty, TypeId::I64 | TypeId::F64 | TypeId::F32 | TypeId::BOOL)
}

/// What can reach a finalizer already lives as long as in CPython, and must live no longer.
fn owned_leaves<'u>(unit: &'u Unit, ty: TypeId) -> &'u [usize] {
    if unit.plan.has_arena || unit.plan.usage.finalizing.contains(ty) { &[] } else { unit.layouts.references(ty) }
}

fn store<'c>(unit: &Unit<'_, 'c>, place: PointerValue<'c>, value: Value<'c>) {
    built(unit.code.builder.build_store(place, value)).set_volatile(true).expect("it is a store");
}

fn release<'c>(unit: &Unit<'_, 'c>, place: PointerValue<'c>) {
    let object = built(unit.code.builder.build_load(unit.code.leaf_type(Leaf::POINTER), place, ""));
    unit.code.call_symbol("xc_release", &[object], &[]);
}

/// An inlined function's variables are not shown.
fn is_own(unit: &Unit, statement: &Statement) -> bool {
    unit.plan.program.positions[statement.position].inlined_at.is_none()
}

/// With optimisation a global may be narrowed or left stale, so only `-O0` describes them. The leaves of one lie apart,
/// so each after the first has a name of its own.
pub fn describe_globals<'c>(unit: &Unit<'_, 'c>, debug: &Debug<'_, 'c>) {
    let shows_objects = !unit.plan.program.positions.appearances.is_empty();
    for &id in unit.plan.usage.globals.iter().filter(|_| unit.plan.level == OptimisationLevel::None) {
        let global = &unit.plan.program.globals[id];
        for (index, place) in unit.global(id).into_iter().enumerate().filter(|_| shows_objects || is_number(global.ty))
        {
            let name = if index == 0 { global.name.clone() } else { format!("xc_leaf_{}_{index}", id.index()) };
            let described = match is_number(global.ty) {
                true => Described::Number(global.ty),
                false => Described::Opaque(format!("xc global {} {}", id.index(), global.ty.index()), 1),
            };
            // SAFETY: each leaf of a global is a global variable of LLVM's.
            debug.global(&name, described, unsafe { GlobalValue::new(place.as_value_ref()) });
        }
    }
}

/// The variable that an operation shows, and its value if that can be shown.
pub fn shown_by<'a>(program: &'a Program, operation: &Operation) -> Option<(&'a str, Option<ValueId>)> {
    let Operation::Extern(id, arguments) = operation else { return None };
    Some((program.externs[*id].symbol.strip_prefix(SHOW_PREFIX)?, arguments.first().copied()))
}

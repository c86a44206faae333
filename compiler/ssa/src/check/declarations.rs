//! The rules for what stands outside functions.

use rustc_hash::FxHashSet;

use super::operations::is_constant_of;
use super::{Checked, Functions, require};
use crate::il::*;

pub(super) fn check(program: &Program, raising: &Functions) -> Checked {
    let types = &program.types;
    unique("functions", program.functions.values().map(|function| &function.name))?;
    unique("objects", types.objects.values().map(|object| &object.name))?;
    unique("globals", program.globals.values().map(|global| &global.name))?;
    for (id, data) in &program.data {
        if data.element == TypeId::MEMORY {
            let is_earlier_bytes = |&array: &DataId| array < id && program.data[array].element == TypeId::I8;
            require!(data.arrays.iter().all(is_earlier_bytes), "{id} holds something other than earlier data of bytes");
            continue;
        }
        let size = types.scalar_size(data.element);
        require!(size.is_some_and(|size| data.bytes.len() % size == 0), "{id} is not a whole number of scalars");
    }
    for (id, frozen) in &program.frozen {
        let wanted: Vec<_> = match types[frozen.ty] {
            Type::Object(object) => types.objects[object].fields.iter().map(|field| field.ty).collect(),
            Type::Array(element) if types.scalar_size(element).is_none() => vec![element; frozen.parts.len()],
            _ => return Err(format!("{id} is neither an object nor an array that data could not hold")),
        };
        require!(parts_fit(program, id, &frozen.parts, &wanted), "the parts of {id} do not fit its type");
    }
    for declared in program.externs.values().filter(|declared| !declared.symbol.starts_with(SHOW_PREFIX)) {
        let is_scalar = |ty: TypeId| types.scalar_size(ty).is_some();
        let crosses = |&ty: &TypeId| is_scalar(ty) || types.is_reference(ty) || ty == TypeId::NONE;
        let fits =
            declared.parameters.iter().all(crosses) && (is_scalar(declared.result) || declared.result == TypeId::NONE);
        require!(fits, "the signature of `{}` does not fit the C ABI", declared.symbol);
    }
    let are_objects = types.members(&program.exception).iter().all(|&member| matches!(types[member], Type::Object(_)));
    require!(are_objects || program.exception == TypeId::NONE, "an exception must be an object");

    let main = program.functions.get(program.main);
    let starts = main.is_some_and(|main| main.parameters().is_empty() && main.result == TypeId::NONE);
    require!(starts, "the main function must take nothing and return None");
    if let Some(uncaught) = program.uncaught {
        // `stop-early` gives its exceptions somewhere to go.
        let raising = if program.counted { raising } else { &Functions::new() };
        check_callback(program, raising, uncaught, &types[program.exception])?;
    }
    for (id, object) in &types.objects {
        object
            .finalizer
            .into_iter()
            .try_for_each(|finalizer| check_callback(program, raising, finalizer, &Type::Object(id)))?;
    }
    Ok(())
}

fn parts_fit(program: &Program, owner: FrozenId, parts: &[Part], wanted: &[TypeId]) -> bool {
    let is_sound = |part: &Part| match (part, &program.types[part.ty()]) {
        (Part::Constant(_, Constant::Frozen(id)), _) if *id >= owner => false,
        (&Part::Constant(ty, constant), _) => is_constant_of(program, constant, ty),
        (Part::Tuple(_, parts), Type::Tuple { fields, .. }) => parts_fit(program, owner, parts, fields),
        (Part::Tuple(..), _) => false,
    };
    let fits =
        |(part, &ty): (&Part, &TypeId)| is_sound(part) && (part.ty() == ty || program.types.includes(ty, part.ty()));
    parts.len() == wanted.len() && parts.iter().zip(wanted).all(fits)
}

fn unique<'a>(kind: &str, names: impl Iterator<Item = &'a String>) -> Checked {
    let mut seen = FxHashSet::default();
    for name in names {
        require!(seen.insert(name), "two {kind} are named `{name}`");
    }
    Ok(())
}

/// For a function that the runtime calls.
fn check_callback(program: &Program, raising: &Functions, id: FunctionId, argument: &Type) -> Checked {
    let Some(function) = program.functions.get(id) else { return Err(format!("{id} does not exist")) };
    let name = &function.name;
    let fits = matches!(*function.parameters(), [only] if program.types[function.values[only]] == *argument);
    require!(fits, "`{name}` does not take what the runtime gives it");
    require!(!function.owned.contains(function.parameters()[0]), "`{name}` must borrow its argument");
    require!(!raising.contains(id), "the runtime calls `{name}`, so it must not raise");
    Ok(())
}

//! How each type's values lie in memory, for the script that shows them in a debugger.

use cranelift_entity::EntityRef;
use serde_json::{Map, Value, json};
use xc_ssa::{Program, Type, TypeId};

use crate::machine::Architecture;
use crate::plan::ImagePlan;
use crate::plan::layout::{ELEMENTS_OFFSET, FIELDS_OFFSET, Form, LENGTH_OFFSET, NUMBER_OFFSET};
use crate::{Error, Options};

/// JSON that describes the executable which the same arguments give. Types go by their indices.
pub fn value_layouts(program: &Program, options: &Options) -> Result<String, Error> {
    let plan = ImagePlan::new(program, Architecture::of(options.target)?, options)?;
    let laid_out: Map<_, _> = plan.usage.types.iter().map(|&ty| (ty.index().to_string(), layout(&plan, ty))).collect();
    let appearances = program.positions.appearances.iter().map(|(ty, it)| {
        let parts: Vec<_> = it.parts.iter().map(|(name, only)| json!([name, only.map(TypeId::index)])).collect();
        (ty.index().to_string(), json!({"name": it.name, "bases": it.bases, "is_users": it.is_users, "parts": parts}))
    });
    let header =
        json!({"number": NUMBER_OFFSET, "fields": FIELDS_OFFSET, "length": LENGTH_OFFSET, "elements": ELEMENTS_OFFSET});
    Ok(json!({"header": header, "layouts": laid_out, "appearances": Map::from_iter(appearances)}).to_string())
}

fn layout(ImagePlan { program, layouts, .. }: &ImagePlan, ty: TypeId) -> Value {
    let indices = |types: &[TypeId]| Vec::from_iter(types.iter().map(|ty| ty.index()));
    let offsets = |field: usize| layouts.record(ty).offsets[field].to_vec();
    let mut layout = match &program.types[ty] {
        Type::Bool => json!({"kind": "bool"}),
        Type::Int(_) => json!({"kind": "int"}),
        Type::Float(_) => json!({"kind": "float"}),
        Type::Tag(_) => json!({"kind": "tuple", "fields": []}),
        Type::Tuple { fields, .. } => json!({"kind": "tuple", "fields": indices(fields)}),
        Type::Array(element) => {
            json!({"kind": "array", "element": element.index(), "offsets": offsets(0), "stride": layouts.record(ty).size})
        }
        &Type::Object(object) => {
            let fields = program.types.objects[object].fields.iter().enumerate();
            let fields = fields.map(|(index, field)| (field.name.clone(), json!([field.ty.index(), offsets(index)])));
            json!({"kind": "object", "fields": Map::from_iter(fields)})
        }
        Type::Union(members) => {
            let numbers: Vec<_> = members.iter().map(|&member| layouts.number(member)).collect();
            let mut union = json!({"kind": "union", "members": indices(members), "numbers": numbers});
            match layouts.form(ty) {
                Form::Tagged { slots } => union["slots"] = slots.iter().map(|slots| slots.to_vec()).collect(),
                Form::Word { null } => union["null"] = null.map(TypeId::index).into(),
                Form::Plain => {}
            }
            union
        }
    };
    layout["sizes"] = layouts.leaves(ty).iter().map(|leaf| leaf.size()).collect();
    layout
}

//! Passes an object that no longer changes from block to block as a tuple of its fields. That leaves each of its
//! allocations in a web of its own.

use super::webs::{Fate, Web, Webs};
use crate::analysis::reverse_postorder;
use crate::il::*;
use crate::passes::rewrite::append;

pub fn run(function: &mut Function, types: &mut Types, webs: &Webs) {
    let copied = |value: ValueId| webs.of(value, Fate::IsCopied).filter(|_| !webs.is_allocation(value)).map(|it| it.1);
    for id in reverse_postorder(function) {
        function.blocks[id].statements.retain_mut(|statement| match statement.operation {
            Operation::Load(place) => {
                if let Some((object, index)) = webs.part(place).filter(|part| copied(part.0).is_some()) {
                    statement.operation = Operation::Select(object, index as u32);
                }
                true
            }
            Operation::KeepAlive(value) => copied(value).is_none(),
            _ => true,
        });
        let mut transfer = std::mem::replace(&mut function.blocks[id].transfer, Transfer::Bug);
        for edge in transfer.edges_mut() {
            let bindings: Vec<_> = edge.bindings(&function.blocks[edge.block]).collect();
            for ((parameter, _), argument) in bindings.into_iter().zip(&mut edge.arguments) {
                let Some(web) = copied(parameter) else { continue };
                let ty = types.intern(Type::Tuple { label: String::new(), fields: web.parts.clone() });
                function.values[parameter] = ty;
                if webs.is_allocation(*argument) {
                    let fields = load_all(function, types, id, *argument, web);
                    *argument = append(function, id, ty, Operation::Tuple(fields));
                } else if copied(*argument).is_none() {
                    *argument = append(function, id, ty, Operation::Constant(Constant::Vacant));
                }
            }
        }
        function.blocks[id].transfer = transfer;
    }
}

fn load_all(function: &mut Function, types: &Types, block: BlockId, object: ValueId, web: &Web) -> Values {
    let is_array = matches!(types[function.values[object]], Type::Array(_));
    let load = |(index, &ty): (u32, &TypeId)| {
        let place = if is_array {
            let index = append(function, block, TypeId::I32, Operation::Constant(Constant::Int(index.into())));
            Place::Element(object, index)
        } else {
            Place::Field(object, index)
        };
        append(function, block, ty, Operation::Load(place))
    };
    (0..).zip(&web.parts).map(load).collect()
}

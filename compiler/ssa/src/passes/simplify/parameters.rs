//! Block parameters that can be dropped or given a simpler type.

use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use crate::analysis::Flow;
use crate::il::*;
use crate::passes::rewrite::{append, bindings, definitions, made_value};

/// A longer tuple stays whole.
const MOST_FIELDS: usize = 16;

/// The parameters that always receive one value, each with that value. Cycles of parameters are seen through.
pub fn find_redundant(function: &Function, flow: &Flow) -> Vec<(ValueId, ValueId)> {
    let mut inputs = SecondaryMap::<ValueId, Values>::new();
    for &block in &flow.order {
        for edge in function.blocks[block].transfer.edges() {
            bindings(function, edge).for_each(|(parameter, argument)| inputs[parameter].push(argument));
            if let Some(made) = made_value(function, edge) {
                inputs[made].push(made);
            }
        }
    }
    let is_made = made_values(function, &flow.order);
    let parameters = flow.order[1..].iter().flat_map(|&block| &function.blocks[block].parameters);
    let parameters: Vec<ValueId> = parameters.copied().filter(|&parameter| !is_made[parameter]).collect();
    if parameters.is_empty() {
        return Vec::new();
    }
    // Each is taken to equal what first reaches it, until another input proves it distinct. Then the rest start again,
    // since what they were taken to equal is out of date.
    let mut equal: Vec<Option<ValueId>> = function.values.keys().map(Some).collect();
    let mut open = parameters;
    loop {
        open.iter().for_each(|parameter| equal[parameter.index()] = None);
        let agreed = |parameter: ValueId, equal: &[Option<ValueId>]| {
            let mut known = inputs[parameter].iter().filter_map(|input| equal[input.index()]);
            known.next().filter(|&first| known.all(|other| other == first))
        };
        for &parameter in &open {
            equal[parameter.index()] = agreed(parameter, &equal).or(Some(parameter));
        }
        open.retain(|&parameter| equal[parameter.index()] != Some(parameter));
        let disproved: Vec<_> = open.extract_if(.., |parameter| agreed(*parameter, &equal).is_none()).collect();
        if disproved.is_empty() {
            break;
        }
        disproved.into_iter().for_each(|parameter| equal[parameter.index()] = Some(parameter));
    }
    open.into_iter().filter_map(|parameter| Some((parameter, equal[parameter.index()]?))).collect()
}

fn made_values(function: &Function, blocks: &[BlockId]) -> SecondaryMap<ValueId, bool> {
    let mut is_made = SecondaryMap::new();
    let edges = blocks.iter().flat_map(|&block| function.blocks[block].transfer.edges());
    edges.filter_map(|edge| made_value(function, edge)).for_each(|made| is_made[made] = true);
    is_made
}

#[derive(Clone, Copy, PartialEq)]
enum Split {
    Fields,
    /// A union that only ever holds this smaller type.
    Members(TypeId),
}

/// Passes tuples field by field, and unions as just the members that they can hold. The function is tidy.
pub fn split(function: &mut Function, types: &mut Types) -> bool {
    let blocks: Vec<BlockId> = function.blocks.keys().collect();
    let plan = plan_splits(function, &blocks, types);
    if plan.values().all(Option::is_none) {
        return false;
    }
    for &block in &blocks {
        let mut transfer = std::mem::replace(&mut function.blocks[block].transfer, Transfer::Bug);
        // Only a `Goto` may take a union apart on the spot: other transfers may be what establishes its member.
        let is_goto = matches!(transfer, Transfer::Goto(_));
        for edge in transfer.edges_mut() {
            if bindings(function, edge).any(|(parameter, _)| plan[parameter].is_some()) {
                split_edge(function, types, &plan, block, edge, is_goto);
            }
        }
        function.blocks[block].transfer = transfer;
    }
    for &block in &blocks {
        split_block_parameters(function, types, &plan, block);
    }
    true
}

fn plan_splits(function: &Function, blocks: &[BlockId], types: &mut Types) -> SecondaryMap<ValueId, Option<Split>> {
    let mut plan = SecondaryMap::new();
    let is_made = made_values(function, blocks);
    let edges = blocks.iter().flat_map(|&block| function.blocks[block].transfer.edges());
    let is_compound = |value| matches!(types[function.values[value]], Type::Tuple { .. } | Type::Union(_));
    let flows = edges.flat_map(|edge| bindings(function, edge));
    let flows: Vec<_> = flows.filter(|&(parameter, _)| is_compound(parameter) && !is_made[parameter]).collect();
    if flows.is_empty() {
        return plan;
    }
    let definitions = definitions(function, blocks);
    let mut is_open = SecondaryMap::<ValueId, bool>::new();
    flows.iter().for_each(|&(parameter, _)| is_open[parameter] = true);
    let mut held = SecondaryMap::<ValueId, SmallVec<[TypeId; 4]>>::new();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(parameter, argument) in &flows {
            let ty = function.values[parameter];
            if let Type::Tuple { fields, .. } = &types[ty] {
                let is_built = matches!(definitions[argument], Some(Operation::Tuple(_))) || plan[argument].is_some();
                if is_built && fields.len() <= MOST_FIELDS {
                    changed |= plan[parameter].replace(Split::Fields).is_none();
                }
                continue;
            }
            let arriving = match definitions[argument] {
                Some(Operation::Cast(source)) => types.members(&function.values[*source]).into(),
                _ if is_open[argument] => held[argument].clone(),
                _ => types.members(&ty).into(),
            };
            for member in arriving {
                if types.includes(ty, member) && !held[parameter].contains(&member) {
                    held[parameter].push(member);
                    changed = true;
                }
            }
        }
    }
    for (parameter, members) in held.iter().filter(|(_, members)| !members.is_empty()) {
        if members.len() < types.members(&function.values[parameter]).len() {
            plan[parameter] = Some(Split::Members(types.union(members.iter().copied())));
        }
    }
    plan
}

fn split_edge(
    function: &mut Function,
    types: &Types,
    plan: &SecondaryMap<ValueId, Option<Split>>,
    block: BlockId,
    edge: &mut Edge,
    is_goto: bool,
) {
    let pairs: Vec<_> = bindings(function, edge).collect();
    let mut place = block;
    let mut arguments = Values::new();
    let needs_block = !is_goto && pairs.iter().any(|pair| matches!(plan[pair.0], Some(Split::Members(_))));
    if needs_block {
        place = crate::passes::rewrite::add_block(function, Transfer::Bug, function.blocks[block].position);
        if let Some(made) = made_value(function, edge) {
            arguments.push(function.values.push(function.values[made]));
            function.blocks[place].parameters = arguments.clone();
        }
    }
    for (parameter, argument) in pairs {
        match plan[parameter] {
            None => arguments.push(argument),
            Some(Split::Members(ty)) => arguments.push(append(function, place, ty, Operation::Cast(argument))),
            Some(Split::Fields) => {
                for (index, &ty) in fields_of(types, function.values[parameter]).iter().enumerate() {
                    arguments.push(append(function, place, ty, Operation::Select(argument, index as u32)));
                }
            }
        }
    }
    edge.arguments = arguments;
    if needs_block {
        function.blocks[place].transfer = Transfer::Goto(std::mem::replace(edge, Edge::to(place)));
    }
}

fn split_block_parameters(
    function: &mut Function,
    types: &Types,
    plan: &SecondaryMap<ValueId, Option<Split>>,
    block: BlockId,
) {
    let position = function.blocks[block].position;
    let mut parameters = Values::new();
    let mut rebuilt = Vec::new();
    for result in std::mem::take(&mut function.blocks[block].parameters) {
        let first = parameters.len();
        let operation = match plan[result] {
            None => {
                parameters.push(result);
                continue;
            }
            Some(Split::Members(ty)) => {
                parameters.push(function.values.push(ty));
                Operation::Cast(parameters[first])
            }
            Some(Split::Fields) => {
                parameters.extend(fields_of(types, function.values[result]).iter().map(|&ty| function.values.push(ty)));
                Operation::Tuple(parameters[first..].into())
            }
        };
        rebuilt.push(Statement { result, operation, position });
    }
    function.blocks[block].parameters = parameters;
    function.blocks[block].statements.splice(0..0, rebuilt);
}

fn fields_of(types: &Types, tuple: TypeId) -> &[TypeId] {
    match &types[tuple] {
        Type::Tuple { fields, .. } => fields,
        other => panic!("only a tuple is split into fields, not {other:?}"),
    }
}

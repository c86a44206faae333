//! What is left on each of the user's lines, after optimisation, that C would not pay for.

use std::collections::BTreeSet;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::{CallGraph, Flow, Loops};
use crate::il::*;
use crate::passes::inline::cold_blocks;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Cost {
    /// With the class, unless that is a matter for the library.
    Allocation(Option<String>),
    WideArithmetic,
    /// Only the slow copy of its loop computes in 64 bits.
    GuardedArithmetic,
    BigIntegers,
    Doubles,
    /// With the members.
    Union(String),
    DynamicCall(String),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct LineCost {
    pub file: String,
    pub line: u32,
    pub cost: Cost,
    pub is_in_loop: bool,
}

/// In the order of the source. Paths that raise are left out.
pub fn line_costs(program: &Program) -> Vec<LineCost> {
    let graph = CallGraph::new(program);
    let mut survey =
        CostFinder { program, allocates: SecondaryMap::new(), float_bits: EntitySet::new(), found: BTreeSet::new() };
    graph.components().iter().flatten().for_each(|&id| survey.function(id));
    for (file, line) in program.positions.widened.iter().cloned() {
        survey.found.insert(LineCost { file, line, cost: Cost::BigIntegers, is_in_loop: false });
    }
    let mut costs: Vec<_> = survey.found.into_iter().rev().collect();
    costs.dedup_by(|once, looped| (&once.file, once.line, &once.cost) == (&looped.file, looped.line, &looped.cost));
    costs.reverse();
    costs.dedup_by(|later, earlier| {
        (&later.file, later.line) == (&earlier.file, earlier.line)
            && (&earlier.cost, &later.cost) == (&Cost::WideArithmetic, &Cost::GuardedArithmetic)
    });
    costs
}

struct CostFinder<'a> {
    program: &'a Program,
    /// For the library's functions.
    allocates: SecondaryMap<FunctionId, bool>,
    /// In the function at hand. The library tests a float by its bits, which no integer annotation would change.
    float_bits: EntitySet<ValueId>,
    found: BTreeSet<LineCost>,
}

impl CostFinder<'_> {
    fn function(&mut self, id: FunctionId) {
        let (function, positions) = (&self.program.functions[id], &self.program.positions);
        let flow = Flow::new(function);
        let (loops, is_cold) = (Loops::new(&flow), cold_blocks(self.program, function, &flow.order));
        self.float_bits.clear();
        for Statement { result, operation, .. } in flow.order.iter().flat_map(|&it| &function.blocks[it].statements) {
            let is_bits = match *operation {
                Operation::Binary(_, left, _) => self.float_bits.contains(left),
                _ => matches!(operation, Operation::Convert(Conversion::Bits, _)),
            };
            self.float_bits.extend(is_bits.then_some(*result));
        }
        let mut usual = EntitySet::new();
        usual.insert(function.entry);
        for &block_id in &flow.order {
            let block = &function.blocks[block_id];
            let (is_usual, is_in_loop) = (usual.contains(block_id) && !is_cold[block_id], loops.depth(block_id) > 0);
            usual.extend(block.transfer.edges().iter().map(|edge| edge.block).filter(|_| is_usual));
            let statements = block.statements.iter().map(|it| (self.of_statement(function, it), it.position));
            let costs: Vec<_> =
                statements.chain([(self.of_transfer(function, &block.transfer), block.position)]).collect();
            for (cost, position) in costs.into_iter().filter_map(|(cost, position)| Some((cost?, positions[position])))
            {
                let origin = &positions.origins[position.origin];
                let cost = match cost {
                    _ if is_usual => cost,
                    Cost::WideArithmetic if is_in_loop => Cost::GuardedArithmetic,
                    _ => continue,
                };
                if origin.is_library() {
                    self.allocates[id] |= matches!(cost, Cost::Allocation(_));
                } else {
                    self.found.insert(LineCost { file: origin.file.clone(), line: position.line, cost, is_in_loop });
                }
            }
        }
    }

    fn of_statement(&self, function: &Function, statement: &Statement) -> Option<Cost> {
        match statement.operation {
            Operation::Binary(_, left, _) if self.float_bits.contains(left) => None,
            Operation::Binary(..) if function.values[statement.result] == TypeId::I64 => Some(Cost::WideArithmetic),
            Operation::Binary(..) | Operation::Extern(..) if function.values[statement.result] == TypeId::F64 => {
                Some(Cost::Doubles)
            }
            Operation::Is(value, _) => self.of_union(function.values[value]),
            _ => None,
        }
    }

    fn of_transfer(&self, function: &Function, transfer: &Transfer) -> Option<Cost> {
        match *transfer {
            Transfer::Case { value, .. } => self.of_union(function.values[value]),
            Transfer::Try { ref operation, .. } => match *operation {
                Fallible::Checked(_, left, _) => (function.values[left] == TypeId::I64).then_some(Cost::WideArithmetic),
                Fallible::New(object, _) | Fallible::NewClosure(object, _) => {
                    Some(Cost::Allocation(Some(plain(&self.program.types.objects[object].name).to_owned())))
                }
                Fallible::NewArray { .. } => Some(Cost::Allocation(None)),
                Fallible::CheckStack => None,
            },
            Transfer::Call { callee, .. } if self.allocates[callee] => Some(Cost::Allocation(None)),
            Transfer::Call { callee, ref arguments, .. } => {
                let is_library = self.program.positions.origins[self.program.functions[callee].origin].is_library();
                arguments.iter().filter(|_| is_library).find_map(|&argument| self.of_union(function.values[argument]))
            }
            Transfer::Bug
            | Transfer::Goto(_)
            | Transfer::Branch { .. }
            | Transfer::Raise { .. }
            | Transfer::Return(_) => None,
        }
    }

    /// A test for `None`, for the end of a loop or for an exception's class is one that C would make too.
    fn of_union(&self, ty: TypeId) -> Option<Cost> {
        let types = &self.program.types;
        let is_marker =
            |name: &str| name == "None" || name == "STOP" || name.starts_with("Resume(") || name == "NOT_STARTED";
        let names: BTreeSet<&str> = types.members(&ty).iter().map(|&member| name_of(types, member)).collect();
        let names: Vec<&str> = names.into_iter().filter(|name| !is_marker(name)).collect();
        if names.len() < 2 || types.includes(self.program.exception, ty) {
            return None;
        }
        let has_methods = |&member: &TypeId| matches!(types[member], Type::Object(_) | Type::Tag(_));
        let cost = if types.members(&ty).iter().all(has_methods) { Cost::DynamicCall } else { Cost::Union };
        Some(cost(names.join(" | ")))
    }
}

fn name_of(types: &Types, ty: TypeId) -> &str {
    match &types[ty] {
        Type::Bool => "bool",
        Type::Int(_) => "int",
        Type::Float(_) => "float",
        Type::Tuple { label, .. } if label.starts_with("tuple") => "tuple",
        Type::Tag(label) | Type::Tuple { label, .. } => plain(label),
        Type::Object(object) => plain(&types.objects[*object].name),
        Type::Union(_) | Type::Array(_) => "buffer",
    }
}

/// Without the number that made it unique.
fn plain(name: &str) -> &str {
    name.split('#').next().unwrap_or(name)
}

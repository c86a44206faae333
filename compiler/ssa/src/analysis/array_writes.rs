//! Which arrays a call may write, apart from those that it makes itself.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::{CallGraph, reverse_postorder};
use crate::il::*;

/// Where the arrays that a value holds have come from.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub enum Origin {
    #[default]
    Unknown,
    /// It holds none, or only constants.
    Nowhere,
    /// Made by the transfer that ends this block.
    Made(BlockId),
    Parameter(usize),
}

#[derive(Clone, Default, PartialEq)]
struct Summary {
    /// The types of the arrays that it may write, and how it reaches them.
    unknown: FxHashSet<TypeId>,
    parameters: FxHashSet<(usize, TypeId)>,
    gives_older_arrays: bool,
}

pub struct ArrayWrites(SecondaryMap<FunctionId, Summary>);

impl ArrayWrites {
    pub fn new(program: &Program) -> ArrayWrites {
        let (calls, mut writes) = (CallGraph::new(program), ArrayWrites(SecondaryMap::new()));
        for component in calls.components() {
            let mut has_grown = true;
            while std::mem::take(&mut has_grown) {
                for &id in component {
                    let summary = writes.summarise(program, &program.functions[id], calls.is_recursive(id));
                    has_grown |=
                        std::mem::replace(&mut writes.0[id], summary) != writes.0[id] && calls.is_recursive(id);
                }
            }
        }
        writes
    }

    /// For a function that does what another does.
    pub fn copy(&mut self, original: FunctionId, copy: FunctionId) {
        self.0[copy] = self.0[original].clone();
    }

    /// Whether a finalizer writes such an array, which can happen wherever anything is freed.
    pub fn at_any_time(&self, program: &Program, ty: TypeId) -> bool {
        program.types.objects.values().filter_map(|it| it.finalizer).any(|it| self.0[it].unknown.contains(&ty))
    }

    fn summarise(&self, program: &Program, function: &Function, is_recursive: bool) -> Summary {
        let origins = self.origins(program, function);
        let mut summary = Summary { gives_older_arrays: is_recursive, ..Summary::default() };
        for block in reverse_postorder(function).into_iter().map(|block| &function.blocks[block]) {
            let by_statements =
                block.statements.iter().flat_map(|it| written_by(program, function, &it.operation, &origins));
            for (origin, ty) in by_statements.chain(self.written_by_call(&block.transfer, &origins)) {
                match origin {
                    Origin::Unknown => _ = summary.unknown.insert(ty),
                    Origin::Parameter(index) => _ = summary.parameters.insert((index, ty)),
                    Origin::Nowhere | Origin::Made(_) => {}
                }
            }
            if let Transfer::Return(value) = block.transfer {
                summary.gives_older_arrays |= matches!(origins[value], Origin::Unknown | Origin::Parameter(_));
            }
        }
        summary
    }

    pub fn origins(&self, program: &Program, function: &Function) -> SecondaryMap<ValueId, Origin> {
        let mut origins = SecondaryMap::new();
        function.parameters().iter().enumerate().for_each(|(index, &it)| origins[it] = Origin::Parameter(index));
        let order = reverse_postorder(function);
        let mut ways_in = SecondaryMap::<BlockId, u32>::new();
        order.iter().flat_map(|&block| function.blocks[block].transfer.edges()).for_each(|it| ways_in[it.block] += 1);
        for id in order {
            let block = &function.blocks[id];
            for Statement { result, operation, .. } in &block.statements {
                let counted = |value: &&ValueId| program.types.is_counted(function.values[**value]);
                origins[*result] = match operation {
                    Operation::Constant(Constant::Static(_)) | Operation::Load(_) => Origin::Unknown,
                    _ => operation
                        .operands()
                        .into_iter()
                        .filter(counted)
                        .map(|&it| origins[it])
                        .fold(Origin::Nowhere, either),
                };
            }
            let success = match &block.transfer {
                Transfer::Try { operation: Fallible::NewArray { .. }, success, .. } => success,
                Transfer::Call { callee, next: Some(next), .. } if !self.0[*callee].gives_older_arrays => next,
                _ => continue,
            };
            if ways_in[success.block] == 1 {
                origins[function.blocks[success.block].parameters[0]] = Origin::Made(id);
            }
        }
        origins
    }

    pub fn written_by_call(
        &self,
        transfer: &Transfer,
        origins: &SecondaryMap<ValueId, Origin>,
    ) -> Vec<(Origin, TypeId)> {
        let Transfer::Call { callee, arguments, .. } = transfer else { return Vec::new() };
        let Summary { unknown, parameters, .. } = &self.0[*callee];
        let given = parameters.iter().map(|&(index, ty)| (origins[arguments[index]], ty));
        unknown.iter().map(|&ty| (Origin::Unknown, ty)).chain(given).collect()
    }
}

/// Hardware and foreign code may write any bytes whose address they were once given.
pub fn written_by(
    program: &Program,
    function: &Function,
    operation: &Operation,
    origins: &SecondaryMap<ValueId, Origin>,
) -> Option<(Origin, TypeId)> {
    match *operation {
        Operation::Store(Place::Element(array, _) | Place::Bytes(array, _), _)
        | Operation::Copy { target: array, .. } => Some((origins[array], function.values[array])),
        Operation::Store(Place::Address(_), _) => Some((Origin::Unknown, TypeId::MEMORY)),
        Operation::Extern(id, _) if !program.externs[id].pure => Some((Origin::Unknown, TypeId::MEMORY)),
        _ => None,
    }
}

fn either(first: Origin, second: Origin) -> Origin {
    match (first, second) {
        (Origin::Nowhere, other) | (other, Origin::Nowhere) => other,
        _ if first == second => first,
        _ => Origin::Unknown,
    }
}

//! Which uses of an array may lead to a write, or to something that tells it from an equal one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::reverse_postorder;
use crate::il::*;

/// What may hold an array, alone or in a tuple or union.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(FunctionId, ValueId),
    Result(FunctionId),
    Global(GlobalId),
    Field(ObjectId, u32),
    Elements(TypeId),
    Writer,
}

/// A function, a value, and the block and index of the statement or transfer that uses it.
type Use = (FunctionId, ValueId, BlockId, usize);

pub struct Written(FxHashSet<Use>);

impl Written {
    pub fn new(program: &Program) -> Written {
        let mut sources = FxHashMap::<Holder, Vec<(Holder, Option<Use>)>>::default();
        for (id, function) in &program.functions {
            let flows = Flows { program, id, function };
            let is_constant =
                |it: &&Statement| matches!(it.operation, Operation::Constant(Constant::Vacant | Constant::EmptyArray));
            let constants =
                function.blocks[function.entry].statements.iter().filter(is_constant).map(|it| it.result).collect();
            for block_id in reverse_postorder(function) {
                let block = &function.blocks[block_id];
                let steps = block.statements.iter().map(|it| flows.of_statement(it, &constants));
                for (index, step) in steps.chain([flows.of_transfer(&block.transfer)]).enumerate() {
                    for (source, target) in
                        step.into_iter().filter(|&(source, target)| flows.matters(source) && flows.matters(target))
                    {
                        let place = if let Holder::Value(_, value) = source {
                            Some((id, value, block_id, index))
                        } else {
                            None
                        };
                        sources.entry(target).or_default().push((source, place));
                    }
                }
            }
        }
        let (mut written, mut pending) = (FxHashSet::default(), vec![Holder::Writer]);
        while let Some(holder) = pending.pop() {
            for (source, place) in sources.remove(&holder).unwrap_or_default() {
                written.extend(place);
                pending.push(source);
            }
        }
        Written(written)
    }

    pub fn through(&self, function: FunctionId, value: ValueId, block: BlockId, index: usize) -> bool {
        self.0.contains(&(function, value, block, index))
    }
}

struct Flows<'a> {
    program: &'a Program,
    id: FunctionId,
    function: &'a Function,
}

impl Flows<'_> {
    /// What an object holds is followed by its fields.
    fn matters(&self, holder: Holder) -> bool {
        let Holder::Value(function, value) = holder else { return true };
        let ty = self.program.functions[function].values[value];
        self.program.types.is_counted(ty) && !matches!(self.program.types[ty], Type::Object(_))
    }

    fn value(&self, value: ValueId) -> Holder {
        Holder::Value(self.id, value)
    }

    fn place(&self, place: Place) -> Holder {
        match place {
            Place::Global(global) => Holder::Global(global),
            Place::Field(object, index) => match self.program.types[self.function.values[object]] {
                Type::Object(object) => Holder::Field(object, index),
                _ => unreachable!("only objects have fields"),
            },
            Place::Element(array, _) | Place::Bytes(array, _) => Holder::Elements(self.function.values[array]),
            Place::Address(_) => Holder::Writer,
        }
    }

    fn of_statement(&self, statement: &Statement, constants: &FxHashSet<ValueId>) -> Vec<(Holder, Holder)> {
        let all_into =
            |target| statement.operation.operands().into_iter().map(|&it| (self.value(it), target)).collect();
        match statement.operation {
            Operation::Load(place) => vec![(self.place(place), self.value(statement.result))],
            Operation::Store(place @ (Place::Element(array, _) | Place::Bytes(array, _)), value) => {
                vec![(self.value(array), Holder::Writer), (self.value(value), self.place(place))]
            }
            Operation::Store(place, value) => vec![(self.value(value), self.place(place))],
            Operation::Copy { target, .. } => vec![(self.value(target), Holder::Writer)],
            Operation::Compare(_, left, right) if constants.contains(&left) || constants.contains(&right) => Vec::new(),
            Operation::Compare(..) | Operation::Extern(..) | Operation::AddressOf(_) => all_into(Holder::Writer),
            _ => all_into(self.value(statement.result)),
        }
    }

    fn of_transfer(&self, transfer: &Transfer) -> Vec<(Holder, Holder)> {
        let blocks = &self.function.blocks;
        let bindings = transfer.edges().into_iter().flat_map(|edge| edge.bindings(&blocks[edge.block]));
        let mut flows: Vec<_> =
            bindings.map(|(parameter, argument)| (self.value(argument), self.value(parameter))).collect();
        match transfer {
            Transfer::Call { callee, arguments, next, .. } => {
                let parameters =
                    self.program.functions[*callee].parameters().iter().map(|&it| Holder::Value(*callee, it));
                flows.extend(arguments.iter().map(|&it| self.value(it)).zip(parameters));
                flows.extend(
                    next.iter().map(|next| (Holder::Result(*callee), self.value(blocks[next.block].parameters[0]))),
                );
            }
            Transfer::Try {
                operation: Fallible::New(object, values) | Fallible::NewClosure(object, values), ..
            } => {
                flows.extend((0..).zip(values).map(|(index, &it)| (self.value(it), Holder::Field(*object, index))));
            }
            Transfer::Return(value) => flows.push((self.value(*value), Holder::Result(self.id))),
            _ => {}
        }
        flows
    }
}

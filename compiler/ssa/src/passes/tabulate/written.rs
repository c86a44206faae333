//! Which uses of a reference may lead to a write, or to something that tells it from an equal one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::reverse_postorder;
use crate::il::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Arrays,
    /// Objects too, and a use counts if it leads to a write of anything that the reference leads to.
    Graphs,
}

/// What may hold a reference, alone or in a tuple or union.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(FunctionId, ValueId),
    /// Stands for a value that is a tuple, so that what is passed together stays apart.
    Item(FunctionId, ValueId, u32),
    Result(FunctionId),
    Global(GlobalId),
    Field(ObjectId, u32),
    Elements(TypeId),
    Writer,
    /// Only of the objects in graphs.
    Comparer,
}

/// A function, a value, and the block and index of the statement or transfer that uses it.
type Use = (FunctionId, ValueId, BlockId, usize);

pub struct Written {
    written: FxHashSet<Use>,
    compared: FxHashSet<Use>,
}

impl Written {
    pub fn new(program: &Program, subject: Subject) -> Written {
        let mut sources = FxHashMap::<Holder, Vec<(Holder, Option<Use>)>>::default();
        for (id, function) in &program.functions {
            let flows = Flows { program, subject, id, function };
            let is_constant =
                |it: &&Statement| matches!(it.operation, Operation::Constant(Constant::Vacant | Constant::EmptyArray));
            let constants =
                function.blocks[function.entry].statements.iter().filter(is_constant).map(|it| it.result).collect();
            for block_id in reverse_postorder(function) {
                let block = &function.blocks[block_id];
                let steps = block.statements.iter().map(|it| flows.of_statement(it, &constants));
                for (index, step) in steps.chain([flows.of_transfer(&block.transfer)]).enumerate() {
                    for (source, target) in step.into_iter().flat_map(|flow| flows.by_item(flow)) {
                        let place = match source {
                            Holder::Value(_, value) | Holder::Item(_, value, _) => Some((id, value, block_id, index)),
                            _ => None,
                        };
                        sources.entry(target).or_default().push((source, place));
                    }
                }
            }
        }
        let mut leading_to = |sink| {
            let (mut uses, mut pending) = (FxHashSet::default(), vec![sink]);
            while let Some(holder) = pending.pop() {
                for (source, place) in sources.remove(&holder).unwrap_or_default() {
                    uses.extend(place);
                    pending.push(source);
                }
            }
            uses
        };
        Written { written: leading_to(Holder::Writer), compared: leading_to(Holder::Comparer) }
    }

    /// What is made only once cannot be told from an equal one.
    pub fn through(
        &self,
        function: FunctionId,
        (value, block, index): (ValueId, BlockId, usize),
        is_unique: bool,
    ) -> bool {
        let place = (function, value, block, index);
        self.written.contains(&place) || (!is_unique && self.compared.contains(&place))
    }
}

struct Flows<'a> {
    program: &'a Program,
    subject: Subject,
    id: FunctionId,
    function: &'a Function,
}

impl Flows<'_> {
    /// What an object holds is followed by its fields.
    fn matters(&self, holder: Holder) -> bool {
        let Holder::Value(function, value) = holder else { return true };
        let ty = self.program.functions[function].values[value];
        self.program.types.is_counted(ty) && (self.subject == Subject::Graphs || !self.is_object(ty))
    }

    fn by_item(&self, (source, target): (Holder, Holder)) -> Vec<(Holder, Holder)> {
        if !self.matters(source) || !self.matters(target) {
            return Vec::new();
        }
        let (sources, targets) = (self.items(source), self.items(target));
        match (source, target) {
            (Holder::Value(from, old), Holder::Value(to, new))
                if self.program.functions[from].values[old] == self.program.functions[to].values[new] =>
            {
                sources.into_iter().zip(targets).collect()
            }
            _ => sources.iter().flat_map(|&source| targets.iter().map(move |&target| (source, target))).collect(),
        }
    }

    fn items(&self, holder: Holder) -> Vec<Holder> {
        let types = &self.program.types;
        if let Holder::Value(function, value) = holder
            && let Type::Tuple { fields, .. } = &types[self.program.functions[function].values[value]]
        {
            let counted = (0..).zip(fields).filter(|(_, field)| types.is_counted(**field));
            return counted.map(|(index, _)| Holder::Item(function, value, index)).collect();
        }
        vec![holder]
    }

    fn is_object(&self, ty: TypeId) -> bool {
        matches!(self.program.types[ty], Type::Object(_))
    }

    fn holds_references(&self, array: ValueId) -> bool {
        let types = &self.program.types;
        matches!(types[self.function.values[array]], Type::Array(element) if types.is_counted(element))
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
        let is_deep = self.subject == Subject::Graphs;
        match statement.operation {
            Operation::Load(place @ (Place::Field(holder, _) | Place::Element(holder, _))) if is_deep => {
                [self.place(place), self.value(holder)].map(|source| (source, self.value(statement.result))).into()
            }
            Operation::Copy { target, source, .. } if is_deep && self.holds_references(source) => {
                let elements = Holder::Elements(self.function.values[target]);
                vec![(self.value(target), Holder::Writer), (self.value(source), elements)]
            }
            Operation::Extern(id, _) if is_deep && self.program.externs[id].symbol == Extern::WRITE => Vec::new(),
            Operation::Select(tuple, index) => {
                vec![(Holder::Item(self.id, tuple, index), self.value(statement.result))]
            }
            Operation::Tuple(ref items) => (0..)
                .zip(items)
                .map(|(index, &it)| (self.value(it), Holder::Item(self.id, statement.result, index)))
                .collect(),
            Operation::Load(place) => vec![(self.place(place), self.value(statement.result))],
            Operation::Store(
                place @ (Place::Element(holder, _) | Place::Bytes(holder, _) | Place::Field(holder, _)),
                value,
            ) => {
                vec![(self.value(holder), Holder::Writer), (self.value(value), self.place(place))]
            }
            Operation::Store(place, value) => vec![(self.value(value), self.place(place))],
            Operation::Copy { target, .. } => vec![(self.value(target), Holder::Writer)],
            Operation::Compare(_, left, right) if constants.contains(&left) || constants.contains(&right) => Vec::new(),
            Operation::Compare(_, left, _) if is_deep => match self.program.types[self.function.values[left]] {
                Type::Array(_) => Vec::new(),
                _ => all_into(Holder::Comparer),
            },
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
            Transfer::Raise { exception, .. } => flows.push((self.value(*exception), Holder::Writer)),
            Transfer::Return(value) => flows.push((self.value(*value), Holder::Result(self.id))),
            _ => {}
        }
        flows
    }
}

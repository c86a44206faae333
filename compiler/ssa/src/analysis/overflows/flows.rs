//! A graph of where each 64-bit number can go, through the whole program.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{LARGEST_START, LARGEST_STEP};
use crate::analysis::ranges::{ArrayClass, ArrayClasses, Cell, Interval};
use crate::il::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Value(FunctionId, ValueId),
    Cell(Cell),
    Class(ArrayClass),
    Elements(TypeId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node(u32);
cranelift_entity::entity_impl!(Node);

/// How a number reaches another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Link {
    /// Unchanged, or by a small step.
    Copies,
    Feeds,
    /// Through a division, as in a filter.
    Fades,
}

/// Where numbers that may be large can go.
#[derive(Default)]
pub(super) struct Flows {
    pub holders: IndexSet<Holder, FxBuildHasher>,
    links: Vec<(Node, Node, Link)>,
    /// Where a number without a bound comes from, and where any large one does.
    pub unbounded: Vec<Node>,
    pub large: Vec<Node>,
}

impl Flows {
    fn node(&mut self, holder: Holder) -> Node {
        Node::new(self.holders.insert_full(holder).0)
    }

    pub fn successors(&self, weakest: Link) -> SecondaryMap<Node, Vec<Node>> {
        let mut successors = SecondaryMap::<_, Vec<_>>::with_capacity(self.holders.len());
        self.links.iter().filter(|link| link.2 <= weakest).for_each(|&(from, to, _)| successors[from].push(to));
        successors
    }

    pub fn reached(&self, starts: &[Node], weakest: Link) -> EntitySet<Node> {
        let (successors, mut reached, mut pending) = (self.successors(weakest), EntitySet::new(), starts.to_vec());
        while let Some(node) = pending.pop() {
            if reached.insert(node) {
                pending.extend(&successors[node]);
            }
        }
        reached
    }
}

pub(super) struct Linker<'a> {
    pub flows: &'a mut Flows,
    pub program: &'a Program,
    pub arrays: &'a ArrayClasses,
    pub id: FunctionId,
    pub function: &'a Function,
    /// Of the user's checks.
    pub operands: &'a FxHashMap<(FunctionId, BlockId), [Interval; 2]>,
}

impl Linker<'_> {
    /// It is 64 bits wide, or may hold that without a reference.
    fn matters(&self, value: ValueId) -> bool {
        let ty = self.function.values[value];
        ty == TypeId::I64 || matches!(self.program.types[ty], Type::Tuple { .. } | Type::Union(_))
    }

    fn link(&mut self, from: Holder, to: Holder, link: Link) {
        if [from, to]
            .iter()
            .all(|holder| !matches!(*holder, Holder::Value(id, value) if id == self.id && !self.matters(value)))
        {
            let (from, to) = (self.flows.node(from), self.flows.node(to));
            self.flows.links.push((from, to, link));
        }
    }

    fn pass(&mut self, from: ValueId, to: ValueId, link: Link) {
        self.link(Holder::Value(self.id, from), Holder::Value(self.id, to), link);
    }

    fn note_large(&mut self, value: ValueId, is_unbounded: bool) {
        if self.function.values[value] == TypeId::I64 {
            let node = self.flows.node(Holder::Value(self.id, value));
            self.flows.large.push(node);
            self.flows.unbounded.extend(is_unbounded.then_some(node));
        }
    }

    fn holder(&self, place: Place) -> Option<Holder> {
        match place {
            Place::Element(array, _) => Some(
                self.arrays
                    .of_value(self.id, array)
                    .map_or(Holder::Elements(self.function.values[array]), Holder::Class),
            ),
            _ => Cell::of_place(&self.program.types, self.function, place).map(Holder::Cell),
        }
    }

    pub fn link_function(&mut self) {
        let (id, function) = (self.id, self.function);
        let constant = |it: &Statement| match it.operation {
            Operation::Constant(Constant::Int(number)) => Some((it.result, number)),
            _ => None,
        };
        let constants: FxHashMap<_, _> =
            function.blocks[function.entry].statements.iter().filter_map(constant).collect();
        for (block_id, block) in &function.blocks {
            block.statements.iter().for_each(|statement| self.link_statement(statement, &constants));
            for (parameter, argument) in
                block.transfer.edges().into_iter().flat_map(|edge| edge.bindings(&function.blocks[edge.block]))
            {
                self.pass(argument, parameter, Link::Copies);
            }
            let made = |edge: &Edge| function.blocks[edge.block].parameters[0];
            match &block.transfer {
                Transfer::Try { operation: Fallible::Checked(operator, left, right), success, .. } => {
                    let is_step = |(index, value): (usize, &ValueId)| {
                        let range = self.operands.get(&(id, block_id)).map(|ranges| ranges[index]);
                        range
                            .or(constants.get(value).copied().map(Interval::point))
                            .is_some_and(|it| it.magnitude() <= LARGEST_STEP)
                    };
                    let counts = matches!(operator, CheckedOp::Add | CheckedOp::Sub)
                        && [left, right].into_iter().enumerate().any(is_step);
                    let link = match operator {
                        // It is how a division by -1 is done.
                        CheckedOp::Sub if constants.get(left) == Some(&0) => Link::Fades,
                        _ if counts => Link::Copies,
                        _ => Link::Feeds,
                    };
                    [*left, *right].into_iter().for_each(|it| self.pass(it, made(success), link));
                    let node = self.flows.node(Holder::Value(id, made(success)));
                    self.flows.unbounded.push(node);
                    self.flows.large.extend((!counts).then_some(node));
                }
                Transfer::Try {
                    operation: Fallible::New(object, values) | Fallible::NewClosure(object, values),
                    ..
                } => {
                    for (index, &value) in (0..).zip(values) {
                        self.link(Holder::Value(id, value), Holder::Cell(Cell::Field(*object, index)), Link::Copies);
                    }
                }
                Transfer::Call { callee, arguments, next, .. } => {
                    for (&argument, &parameter) in arguments.iter().zip(self.program.functions[*callee].parameters()) {
                        self.link(Holder::Value(id, argument), Holder::Value(*callee, parameter), Link::Copies);
                    }
                    next.iter().for_each(|next| {
                        self.link(Holder::Cell(Cell::Result(*callee)), Holder::Value(id, made(next)), Link::Copies)
                    });
                }
                Transfer::Return(value) => {
                    self.link(Holder::Value(id, *value), Holder::Cell(Cell::Result(id)), Link::Copies)
                }
                _ => {}
            }
        }
    }

    fn link_statement(
        &mut self,
        &Statement { result, ref operation, .. }: &Statement,
        constants: &FxHashMap<ValueId, i64>,
    ) {
        use BinaryOp::*;
        let is_small = |value: ValueId| constants.get(&value).is_some_and(|it| it.unsigned_abs() <= LARGEST_START);
        let is_mask = |value: ValueId| constants.get(&value).is_some_and(|&it| it >= 0);
        match *operation {
            Operation::Constant(Constant::Int(_)) if !is_small(result) => self.note_large(result, false),
            Operation::Constant(Constant::Data(_)) => {
                let node = self.arrays.of_value(self.id, result).map(|class| self.flows.node(Holder::Class(class)));
                self.flows.large.extend(node);
            }
            Operation::Assume { low, high, .. } if Interval::new(low, high).magnitude() <= LARGEST_START => {}
            Operation::Binary(And, left, right) if is_mask(left) || is_mask(right) => {
                if !is_small(left) && !is_small(right) {
                    self.note_large(result, false);
                }
            }
            Operation::Binary(FloorMod | RemUnsigned, _, right) => self.pass(right, result, Link::Copies),
            Operation::Binary(operator, left, right) => {
                let fades = matches!(operator, Shr | ShrUnsigned | FloorDiv | DivUnsigned);
                [left, right]
                    .into_iter()
                    .for_each(|it| self.pass(it, result, if fades { Link::Fades } else { Link::Feeds }));
                self.note_large(result, matches!(operator, Add | Sub | Mul | Shl));
            }
            Operation::Load(place) => match self.holder(place) {
                Some(holder) => self.link(holder, Holder::Value(self.id, result), Link::Copies),
                None => self.note_large(result, true),
            },
            Operation::Store(place, value) => {
                self.holder(place)
                    .into_iter()
                    .for_each(|holder| self.link(Holder::Value(self.id, value), holder, Link::Copies));
            }
            Operation::Extern(..) | Operation::Convert(Conversion::FloatToSigned | Conversion::Bits, _) => {
                self.note_large(result, true)
            }
            _ => operation.operands().into_iter().for_each(|&it| self.pass(it, result, Link::Copies)),
        }
    }
}

//! Which of the user's operations may leave 64 bits, and how strongly the program shows that they will.
//!
//! It reads a program whose ranges have been applied, so whatever is still checked has not been proved small.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ranges::{ArrayClass, ArrayClasses, Cell, Interval, Ranges, Structure};
use super::{CallGraph, strongly_connected_components};
use crate::il::*;

/// A counter that starts below the first and moves by the second at most does not reach 2**63 in a machine's life.
const LARGEST_START: u64 = 1 << 48;
const LARGEST_STEP: u64 = 1 << 8;

/// What the library calls where 64 bits, or an `int`, may not do.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Doubt {
    Overflow,
    /// From bytes, or in a function such as `factorial`.
    TooWide,
    LargePower,
    NegativePower,
    ComplexPower,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Finding {
    /// Nothing bounds the operands.
    Possible,
    /// A shift is given its own results.
    ShiftsOn,
    /// A product is, or both terms of a sum are, or else two words or constants are enough.
    Grows,
    Certain,
    TooWide,
    LargePower,
    NegativePower,
    ComplexPower,
}

/// Each position is the user's, whatever was inlined there.
pub fn overflows(program: &Program, doubts: &FxHashMap<OriginId, Doubt>) -> Vec<(PositionId, Finding)> {
    let is_users = |position: PositionId| !program.positions.origins[program.positions[position].origin].is_library();
    let (mut found, mut checks) = (Vec::new(), Vec::new());
    // What a call of each function leads to in the library.
    let mut hidden = SecondaryMap::<FunctionId, Vec<Finding>>::new();
    for &id in CallGraph::new(program).components().iter().flatten() {
        let function = &program.functions[id];
        let unchecked = reached_without_overflow(function);
        for (block_id, block) in &function.blocks {
            let findings = match block.transfer {
                Transfer::Try { operation: Fallible::Checked(..), .. } if is_users(block.position) => {
                    checks.push((id, block_id));
                    continue;
                }
                Transfer::Try { operation: Fallible::Checked(..), .. } => vec![Finding::Possible],
                Transfer::Call { callee, .. } => match doubts.get(&program.functions[callee].origin) {
                    Some(Doubt::Overflow) if !unchecked.contains(block_id) => continue,
                    Some(Doubt::Overflow) if is_users(block.position) => vec![Finding::Certain],
                    Some(Doubt::Overflow) => vec![Finding::Possible],
                    Some(Doubt::TooWide) => vec![Finding::TooWide],
                    Some(Doubt::LargePower) => vec![Finding::LargePower],
                    Some(Doubt::NegativePower) => vec![Finding::NegativePower],
                    Some(Doubt::ComplexPower) => vec![Finding::ComplexPower],
                    None if program.functions[callee].inlining == Inlining::Cold => continue,
                    None => hidden[callee].clone(),
                },
                _ => continue,
            };
            for finding in findings {
                if is_users(block.position) {
                    found.push((block.position, finding));
                } else if !hidden[id].contains(&finding) {
                    hidden[id].push(finding);
                }
            }
        }
    }
    if !checks.is_empty() {
        found.extend(weigh(program, &checks));
    }
    found
}

fn reached_without_overflow(function: &Function) -> EntitySet<BlockId> {
    let (mut reached, mut pending) = (EntitySet::new(), vec![function.entry]);
    while let Some(block) = pending.pop() {
        match &function.blocks[block].transfer {
            _ if !reached.insert(block) => {}
            Transfer::Try { operation: Fallible::Checked(..), success, .. } => pending.push(success.block),
            transfer => pending.extend(transfer.edges().into_iter().map(|edge| edge.block)),
        }
    }
    reached
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(FunctionId, ValueId),
    Cell(Cell),
    Class(ArrayClass),
    Elements(TypeId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node(u32);
cranelift_entity::entity_impl!(Node);

/// How a number reaches another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Link {
    /// Unchanged, or by a small step.
    Copies,
    Feeds,
    /// Through a division, as in a filter.
    Fades,
}

/// Where numbers that may be large can go.
#[derive(Default)]
struct Flows {
    holders: IndexSet<Holder, FxBuildHasher>,
    links: Vec<(Node, Node, Link)>,
    /// Where a number without a bound comes from, and where any large one does.
    unbounded: Vec<Node>,
    large: Vec<Node>,
}

/// The checks come grouped by function.
fn weigh(program: &Program, checks: &[(FunctionId, BlockId)]) -> Vec<(PositionId, Finding)> {
    let (arrays, mut flows) = (ArrayClasses::new(program), Flows::default());
    let mut operands = FxHashMap::default();
    for group in checks.chunk_by(|first, second| first.0 == second.0) {
        let ranges = Ranges::new(&Structure::new(&program.types, &program.functions[group[0].0]));
        operands
            .extend(group.iter().map(|&check| (check, [0, 1].map(|index| ranges.transfer_operand(check.1, index)))));
    }
    for (id, function) in &program.functions {
        Linker { flows: &mut flows, program, arrays: &arrays, id, function, operands: &operands }.link_function();
    }
    let onward = flows.successors(Link::Feeds);
    let mut cycle_of = SecondaryMap::<Node, usize>::new();
    for (number, cycle) in
        strongly_connected_components(flows.holders.len(), |node: Node| &onward[node][..]).into_iter().enumerate()
    {
        cycle.into_iter().for_each(|node| cycle_of[node] = number);
    }
    let (unbounded, large) = (flows.reached(&flows.unbounded, Link::Fades), flows.reached(&flows.large, Link::Copies));
    let weigh_one = |&(id, block_id): &(FunctionId, BlockId)| {
        let (function, ranges) = (&program.functions[id], operands[&(id, block_id)]);
        let block = &function.blocks[block_id];
        let Transfer::Try { operation: Fallible::Checked(operator, left, right), success, .. } = &block.transfer else {
            return None;
        };
        let node = |value| flows.holders.get_index_of(&Holder::Value(id, value)).map(Node::new);
        let (result, nodes) = (node(function.blocks[success.block].parameters[0])?, [*left, *right].map(node));
        let is_small = |index: usize, most| ranges[index].magnitude() <= most;
        let is_among = |index: usize, set: &EntitySet<Node>| {
            !is_small(index, LARGEST_START) && nodes[index].is_some_and(|it| set.contains(it))
        };
        let returns = |index: usize| {
            !is_small(index, LARGEST_START) && nodes[index].is_some_and(|it| cycle_of[it] == cycle_of[result])
        };
        let is_bounded = |index: usize| {
            let Interval { low, high } = ranges[index];
            low == high || (low != i64::MIN && high != i64::MAX && !is_among(index, &unbounded))
        };
        // Larger bounds are mostly the sums of worst cases that never meet.
        let is_word =
            |index: usize| is_bounded(index) && (is_small(index, 1 << 32) || ranges[index].low == ranges[index].high);
        let finding = match operator {
            _ if is_word(0) && is_word(1) && *operator != CheckedOp::Shl => Finding::Grows,
            CheckedOp::Shl if returns(0) || is_bounded(0) => Finding::ShiftsOn,
            CheckedOp::Mul if (0..2).any(|index| returns(index) && !is_small(1 - index, 1)) => Finding::Grows,
            CheckedOp::Add | CheckedOp::Sub if returns(0) && returns(1) => Finding::Grows,
            CheckedOp::Add | CheckedOp::Sub
                if (0..2).any(|index| is_small(index, LARGEST_STEP) && !is_among(1 - index, &large)) =>
            {
                return None;
            }
            _ => Finding::Possible,
        };
        Some((block.position, finding))
    };
    checks.iter().filter_map(weigh_one).collect()
}

impl Flows {
    fn node(&mut self, holder: Holder) -> Node {
        Node::new(self.holders.insert_full(holder).0)
    }

    fn successors(&self, weakest: Link) -> SecondaryMap<Node, Vec<Node>> {
        let mut successors = SecondaryMap::<_, Vec<_>>::with_capacity(self.holders.len());
        self.links.iter().filter(|link| link.2 <= weakest).for_each(|&(from, to, _)| successors[from].push(to));
        successors
    }

    fn reached(&self, starts: &[Node], weakest: Link) -> EntitySet<Node> {
        let (successors, mut reached, mut pending) = (self.successors(weakest), EntitySet::new(), starts.to_vec());
        while let Some(node) = pending.pop() {
            if reached.insert(node) {
                pending.extend(&successors[node]);
            }
        }
        reached
    }
}

struct Linker<'a> {
    flows: &'a mut Flows,
    program: &'a Program,
    arrays: &'a ArrayClasses,
    id: FunctionId,
    function: &'a Function,
    /// Of the user's checks.
    operands: &'a FxHashMap<(FunctionId, BlockId), [Interval; 2]>,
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

    fn link_function(&mut self) {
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

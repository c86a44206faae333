//! What range analysis needs to know of a function, and what stays the same however often it is run.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Interval;
use crate::analysis::Flow;
use crate::il::*;

#[derive(Clone, Copy)]
pub enum Definition<'a> {
    /// A parameter of the function, or something that a transfer makes.
    Opaque,
    Operation(&'a Operation),
    /// The result of the checked arithmetic that ends a block.
    Checked(BlockId, CheckedOp, ValueId, ValueId),
    /// A block's parameter, and its place counted from the last.
    Joined(BlockId, usize),
}

pub struct Structure<'a> {
    pub function: &'a Function,
    pub flow: Flow,
    definitions: Vec<Definition<'a>>,
    /// 0 for anything but an integer or a `Bool`.
    widths: Vec<u8>,
    /// The blocks that retreating edges lead to.
    pub headers: Vec<BlockId>,
}

impl<'a> Structure<'a> {
    pub fn new(types: &Types, function: &'a Function) -> Self {
        let flow = Flow::new(function);
        let mut definitions = vec![Definition::Opaque; function.values.len()];
        for &id in &flow.order {
            let block = &function.blocks[id];
            for (place, parameter) in block.parameters.iter().rev().enumerate().filter(|_| id != function.entry) {
                definitions[parameter.index()] = Definition::Joined(id, place);
            }
            for statement in &block.statements {
                definitions[statement.result.index()] = Definition::Operation(&statement.operation);
            }
        }
        for &id in &flow.order {
            let transfer = &function.blocks[id].transfer;
            for edge in transfer.edges() {
                let Some(made) = edge.made_parameter(&function.blocks[edge.block]) else { continue };
                definitions[made.index()] = match *transfer {
                    Transfer::Try { operation: Fallible::Checked(operator, left, right), .. }
                        if flow.predecessors[edge.block].len() == 1 =>
                    {
                        Definition::Checked(id, operator, left, right)
                    }
                    _ => Definition::Opaque,
                };
            }
        }
        let widths = function.values.values().map(|&ty| width(&types[ty])).collect();
        let headers = flow.order.iter().copied().filter(|&block| flow.is_header(block)).collect();
        Structure { function, flow, definitions, widths, headers }
    }

    pub fn definition(&self, value: ValueId) -> Definition<'a> {
        self.definitions[value.index()]
    }

    pub fn width(&self, value: ValueId) -> u8 {
        self.widths[value.index()]
    }

    /// Every number that the value's type holds.
    pub fn limits(&self, value: ValueId) -> Interval {
        match self.width(value) {
            0 => Interval::ALL,
            bits => Interval::of_width(bits),
        }
    }

    /// The arguments that a joined parameter receives, each with the block that passes it.
    pub fn inputs(&self, parameter: ValueId) -> SmallVec<[(BlockId, ValueId); 4]> {
        let mut inputs = SmallVec::new();
        if let Definition::Joined(block, place) = self.definition(parameter) {
            for sources in self.flow.predecessors[block].chunk_by(|first, second| first == second) {
                let edges = self.function.blocks[sources[0]].transfer.edges().into_iter();
                let edges = edges.filter(|edge| edge.block == block);
                inputs.extend(edges.map(|edge| (sources[0], edge.arguments[edge.arguments.len() - 1 - place])));
            }
        }
        inputs
    }

    /// The value as arithmetic that does not wrap, whether it is checked or known to be exact.
    pub fn arithmetic(&self, value: ValueId) -> Option<(CheckedOp, ValueId, ValueId)> {
        match self.definition(value) {
            Definition::Checked(_, operator, left, right) => Some((operator, left, right)),
            Definition::Operation(&Operation::Binary(operator, left, right)) => match operator {
                BinaryOp::AddExact => Some((CheckedOp::Add, left, right)),
                BinaryOp::SubExact => Some((CheckedOp::Sub, left, right)),
                BinaryOp::MulExact => Some((CheckedOp::Mul, left, right)),
                _ => None,
            },
            _ => None,
        }
    }

    /// For `start + ((target - start) >> n)` or the same with `//`, the usual smoothing filter, gives `start` and
    /// `target`. The sum lies between them, which no arithmetic on ranges would show.
    pub fn ends_of_step(&self, start: ValueId, step: ValueId) -> Option<[ValueId; 2]> {
        let Definition::Operation(&Operation::Binary(operator, gap, by)) = self.definition(step) else { return None };
        let is_positive = matches!(self.definition(by), Definition::Operation(Operation::Constant(Constant::Int(1..))));
        let (CheckedOp::Sub, target, subtracted) = self.arithmetic(gap)? else { return None };
        let shrinks = operator == BinaryOp::Shr || (operator == BinaryOp::FloorDiv && is_positive);
        (shrinks && subtracted == start).then_some([start, target])
    }
}

pub fn width(ty: &Type) -> u8 {
    match *ty {
        Type::Bool => 1,
        Type::Int(bits) => bits,
        _ => 0,
    }
}

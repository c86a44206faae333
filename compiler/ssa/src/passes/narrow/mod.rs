//! Computes 64-bit integers in 32 bits, where they fit or where nothing needs their upper half.

mod forms;
mod quotients;
mod sums;
#[cfg(test)]
mod tests;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::parallel::change_each;
use super::rewrite::{append, take_block};
use crate::OptimisationLevel;
use crate::analysis::ranges::{Definition, Interval, Narrow, Ranges, Structure};
use crate::il::*;

/// The functions are simplified. Their `Assume`s go, having served their purpose.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    change_each(program, level, |_, function, types| {
        if !function.values.values().any(|&ty| ty == TypeId::I64) {
            return false;
        }
        let structure = Structure::new(types, function);
        let ranges = Ranges::new(&structure);
        let narrowing = Narrowing::new(&structure, &ranges);
        Narrower::new(function, &ranges, narrowing).run();
        true
    });
}

struct Narrowing {
    /// For a statement, what computes it from its operands' lower halves.
    forms: SecondaryMap<ValueId, Option<Operation>>,
    /// The block parameters that receive only a lower half.
    halved: EntitySet<ValueId>,
}

impl Narrowing {
    /// Starts with everything in 32 bits, and widens what has to give its upper half to something wide.
    fn new(structure: &Structure, ranges: &Ranges) -> Narrowing {
        let function = structure.function;
        let mut narrowing = Narrowing { forms: SecondaryMap::new(), halved: EntitySet::new() };
        let mut needed = Vec::new();
        let wide_operands = |result, operation: &Operation, needed: &mut Vec<ValueId>| {
            let operands = operation.operands().into_iter().enumerate();
            needed
                .extend(operands.filter(|&(index, _)| ranges.operand(result, index).narrow().is_none()).map(|o| *o.1));
        };
        for (id, block) in &function.blocks {
            let is_joined = |&value: &ValueId| matches!(structure.definition(value), Definition::Joined(..));
            narrowing
                .halved
                .extend(block.parameters.iter().copied().filter(|&v| structure.width(v) == 64).filter(is_joined));
            for statement in &block.statements {
                narrowing.forms[statement.result] = forms::in_32_bits(structure, ranges, statement);
                if narrowing.forms[statement.result].is_none() {
                    wide_operands(statement.result, &statement.operation, &mut needed);
                }
            }
            let operands = block.transfer.operands().into_iter().enumerate();
            needed.extend(operands.filter(|o| ranges.transfer_operand(id, o.0).narrow().is_none()).map(|o| *o.1));
            for edge in block.transfer.edges() {
                let bindings = edge.bindings(&function.blocks[edge.block]);
                needed.extend(bindings.filter(|(parameter, _)| !is_joined(parameter)).map(|(_, argument)| argument));
            }
        }
        while let Some(value) = needed.pop() {
            if structure.width(value) != 64 || ranges.of(value).narrow().is_some() {
                continue;
            }
            if let Definition::Operation(operation) = structure.definition(value) {
                if narrowing.forms[value].take().is_some() {
                    wide_operands(value, operation, &mut needed);
                }
            } else if narrowing.halved.contains(value) {
                narrowing.halved.remove(value);
                needed.extend(structure.inputs(value).into_iter().map(|(_, input)| input));
            }
        }
        narrowing
    }
}

struct Narrower<'a> {
    function: &'a mut Function,
    ranges: &'a Ranges,
    narrowing: Narrowing,
    /// Of every 64-bit value.
    lower_halves: SecondaryMap<ValueId, Option<ValueId>>,
}

impl<'a> Narrower<'a> {
    fn new(function: &'a mut Function, ranges: &'a Ranges, narrowing: Narrowing) -> Self {
        let mut lower_halves = SecondaryMap::new();
        for value in function.values.keys() {
            if function.values[value] == TypeId::I64 {
                lower_halves[value] = Some(function.values.push(TypeId::I32));
            }
        }
        Narrower { function, ranges, narrowing, lower_halves }
    }

    fn run(mut self) {
        for id in self.function.blocks.keys() {
            let Block { parameters, statements, mut transfer, position } = take_block(self.function, id);
            for parameter in parameters {
                if !self.narrowing.halved.contains(parameter) {
                    self.define_lower_half(id, parameter);
                }
            }
            for statement in statements {
                self.function.blocks[id].position = statement.position;
                self.statement(id, statement);
            }
            self.function.blocks[id].position = position;
            self.transfer(id, &mut transfer);
            self.function.blocks[id].transfer = transfer;
            sums::cheapen_check(self.function, self.ranges, id);
        }
        for parameter in self.function.blocks.values_mut().flat_map(|block| &mut block.parameters) {
            if self.narrowing.halved.contains(*parameter) {
                *parameter = self.lower_halves[*parameter].expect("only 64-bit parameters are halved");
            }
        }
    }

    fn lower_half(&self, value: ValueId) -> ValueId {
        self.lower_halves[value].unwrap_or(value)
    }

    fn define_lower_half(&mut self, block: BlockId, value: ValueId) {
        if let Some(result) = self.lower_halves[value] {
            let (block, operation) =
                (&mut self.function.blocks[block], Operation::Convert(Conversion::Truncate, value));
            block.statements.push(Statement { result, operation, position: block.position });
        }
    }

    /// The value at its full width. It is extended where it is used, so that a rare path pays for its own.
    fn whole(&mut self, block: BlockId, value: ValueId, narrow: Option<Narrow>) -> ValueId {
        match (self.lower_halves[value], narrow.or(self.ranges.of(value).narrow())) {
            (Some(half), Some(narrow)) => {
                append(self.function, block, TypeId::I64, Operation::Convert(narrow.extension(), half))
            }
            _ => value,
        }
    }

    fn statement(&mut self, block: BlockId, mut statement: Statement) {
        let result = statement.result;
        if let Some(mut operation) = self.narrowing.forms[result].take() {
            operation.operands_mut().into_iter().for_each(|value| *value = self.lower_half(*value));
            if let Operation::Binary(..) = operation {
                let ranges = [0, 1].map(|index| self.ranges.operand(result, index));
                operation = quotients::by_multiplying(self.function, block, &operation, ranges).unwrap_or(operation);
            }
            let statement = Statement { result: self.lower_half(result), operation, ..statement };
            return self.function.blocks[block].statements.push(statement);
        }
        // Multiplying two halves takes one instruction only if they are extended alike.
        let is_signed_product =
            matches!(statement.operation, Operation::Binary(BinaryOp::Mul | BinaryOp::MulExact, ..))
                && [0, 1].iter().all(|&index| self.ranges.operand(result, index).is_within(Interval::I32));
        for (index, value) in statement.operation.operands_mut().into_iter().enumerate() {
            let narrow = self.ranges.operand(result, index).narrow();
            *value = self.whole(block, *value, if is_signed_product { Some(Narrow::Signed) } else { narrow });
        }
        if let Operation::Assume { value, .. } = statement.operation {
            statement.operation = Operation::Cast(value);
        }
        self.function.blocks[block].statements.push(statement);
        self.define_lower_half(block, result);
    }

    fn transfer(&mut self, block: BlockId, transfer: &mut Transfer) {
        for (index, value) in transfer.operands_mut().into_iter().enumerate() {
            *value = self.whole(block, *value, self.ranges.transfer_operand(block, index).narrow());
        }
        for edge in transfer.edges_mut() {
            let bindings: Vec<_> = edge.bindings(&self.function.blocks[edge.block]).collect();
            for (argument, (parameter, value)) in edge.arguments.iter_mut().zip(bindings) {
                let is_halved = self.narrowing.halved.contains(parameter);
                *argument = if is_halved { self.lower_half(value) } else { self.whole(block, value, None) };
            }
        }
    }
}

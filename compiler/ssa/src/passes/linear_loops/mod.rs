//! Turns a loop that only shifts, masks and flips bits, such as the eight turns of any CRC, into tables.
//!
//! Each bit of such a loop's result is the exclusive or of some bits of its inputs. So each *digit* of an input can be looked
//! up by itself, and a digit that is only moved needs no table.

mod forms;
mod running;
#[cfg(test)]
mod tests;

use cranelift_entity::{EntitySet, PrimaryMap};

use self::forms::{Form, MOST_INPUT_BITS, ONE};
use self::running::{Forms, Runner};
use super::parallel::map_each;
use super::rewrite::{append, bindings, defined_values, for_each_use};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::ranges::{Ranges, Structure};
use crate::analysis::{Flow, Loop, Loops};
use crate::il::*;

/// Every path through a turn is run, so there must be few.
const MOST_BLOCKS: usize = 8;
const LEAST_TURNS: usize = 5;
/// In all the loop's tables.
const MOST_LOOKED_UP_BITS: u32 = 16;

/// Some bits of a value, and what each of them flips in a result.
struct Digit {
    input: ValueId,
    lowest: u32,
    flips: Vec<i64>,
}

impl Digit {
    /// How far left it goes, if that is all that happens to it.
    fn shift(&self) -> Option<u32> {
        let shift = self.flips[0].trailing_zeros();
        (shift..).zip(&self.flips).all(|(bit, &flip)| Some(flip) == 1_i64.checked_shl(bit)).then_some(shift)
    }
}

/// A value that is used after the loop.
struct Output {
    value: ValueId,
    constant: i64,
    digits: Vec<Digit>,
}

struct Replacement {
    header: BlockId,
    exit: Edge,
    outputs: Vec<Output>,
}

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let digit_bits = if level == OptimisationLevel::Size { 4 } else { 8 };
    let plans = map_each(program, |_, function| plan_function(&program.types, function, digit_bits));
    for (id, replacements) in program.functions.keys().zip(plans).filter(|(_, plans)| !plans.is_empty()) {
        for replacement in replacements {
            replace(&mut program.functions[id], &mut program.types, &mut program.data, replacement);
        }
        simplify(program, id, level);
    }
}

fn plan_function(types: &Types, function: &Function, digit_bits: u32) -> Vec<Replacement> {
    if !function.has_cycle() || function.inlining == Inlining::Cold {
        return Vec::new();
    }
    let only_computes = |block: &Block| {
        let touches_memory = |it: &Statement| matches!(it.operation, Operation::Load(_) | Operation::Store(..));
        matches!(block.transfer, Transfer::Goto(_) | Transfer::Branch { .. })
            && !block.statements.iter().any(touches_memory)
    };
    let mut loops = Loops::new(&Flow::new(function)).loops;
    loops.retain(|found| {
        found.is_innermost
            && found.blocks.len() <= MOST_BLOCKS
            && found.blocks.iter().all(|&block| only_computes(&function.blocks[block]))
    });
    if loops.is_empty() {
        return Vec::new();
    }
    let structure = Structure::new(types, function);
    let ranges = Ranges::new(&structure);
    let plan = |found: &Loop| plan_loop(&Runner { function, types, found }, &structure.flow, &ranges, digit_bits);
    loops.iter().filter_map(plan).collect()
}

fn plan_loop(runner: &Runner, flow: &Flow, ranges: &Ranges, digit_bits: u32) -> Option<Replacement> {
    let Runner { function, found, .. } = *runner;
    let outside = flow.predecessors[found.header].iter().filter(|block| !found.blocks.contains(block));
    let mut entries =
        outside.flat_map(|&it| function.blocks[it].transfer.edges()).filter(|it| it.block == found.header);
    let entry = entries.next().filter(|_| entries.next().is_none())?;
    let constant = |statement: &Statement| match statement.operation {
        Operation::Constant(Constant::Int(number)) => Some((statement.result, number)),
        Operation::Constant(Constant::Bool(truth)) => Some((statement.result, truth.into())),
        _ => None,
    };
    let mut used = EntitySet::new();
    found.blocks.iter().for_each(|&block| for_each_use(&function.blocks[block], |value| _ = used.insert(value)));
    used.extend(entry.arguments.iter().copied());
    let constants = function.blocks[function.entry].statements.iter().filter(|it| used.contains(it.result));
    let mut forms: Forms = constants
        .filter_map(constant)
        .filter_map(|(value, number)| Some((value, Form::constant(number, runner.width(value)?))))
        .collect();

    // Each parameter that is no constant, with its first term and how many it has.
    let (mut inputs, mut terms) = (Vec::new(), 0);
    for &parameter in &function.blocks[found.header].parameters {
        let argument = bindings(function, entry).find(|binding| binding.0 == parameter).map(|binding| binding.1);
        let form = argument.and_then(|it| forms.get(&it).cloned()).or_else(|| {
            let (range, width) = (ranges.of(parameter), runner.width(parameter).filter(|&width| width > 1)?);
            let count = if range.is_natural() { 64 - range.high.leading_zeros() } else { width.into() };
            (terms + count <= MOST_INPUT_BITS).then(|| inputs.push((parameter, terms, count)))?;
            terms += count;
            Some(Form((0..width.into()).map(|bit| if bit < count { 1 << (terms - count + bit) } else { 0 }).collect()))
        })?;
        forms.insert(parameter, form);
    }
    let (_, exit, forms) = runner.run(forms).filter(|&(turns, ..)| turns >= LEAST_TURNS)?;

    let output = |value: ValueId| {
        let form = forms.get(&value).filter(|form| form.0.len() > 1)?;
        let mut digits = Vec::new();
        for &(input, first, count) in &inputs {
            let flips: Vec<_> = (first..first + count).map(|term| form.bits_with(1 << term)).collect();
            digits.extend(digits_of(input, &flips, digit_bits));
        }
        Some(Output { value, constant: form.bits_with(ONE), digits })
    };
    let outputs: Vec<_> = used_after(function, found, exit).into_iter().map(output).collect::<Option<_>>()?;
    let tables = outputs.iter().flat_map(|it| &it.digits).filter(|digit| digit.shift().is_none());
    let pays = tables.map(|digit| digit.flips.len() as u32).sum::<u32>() <= MOST_LOOKED_UP_BITS;
    pays.then(|| Replacement { header: found.header, exit: exit.clone(), outputs })
}

/// Neighbours that move alike become one, and those that flip nothing are left out.
fn digits_of(input: ValueId, flips: &[i64], digit_bits: u32) -> Vec<Digit> {
    let mut digits = Vec::<Digit>::new();
    for (lowest, flips) in (0..).step_by(digit_bits as usize).zip(flips.chunks(digit_bits as usize)) {
        let digit = Digit { input, lowest, flips: flips.to_vec() };
        let continues = |last: &Digit| {
            let length = last.flips.len() as u32;
            last.lowest + length == lowest && last.shift().is_some_and(|shift| digit.shift() == Some(shift + length))
        };
        match digits.last_mut() {
            _ if flips.iter().all(|&flip| flip == 0) => {}
            Some(last) if continues(last) => last.flips.extend(flips),
            _ => digits.push(digit),
        }
    }
    digits
}

fn used_after(function: &Function, found: &Loop, exit: &Edge) -> Vec<ValueId> {
    let mut used = EntitySet::new();
    used.extend(exit.arguments.iter().copied());
    for (_, block) in function.blocks.iter().filter(|(id, _)| !found.blocks.contains(id)) {
        for_each_use(block, |value| _ = used.insert(value));
    }
    found.blocks.iter().flat_map(|&it| defined_values(&function.blocks[it])).filter(|&it| used.contains(it)).collect()
}

/// The header computes the outputs and leaves. The other blocks are left for the simplifier.
fn replace(function: &mut Function, types: &mut Types, data: &mut PrimaryMap<DataId, Data>, plan: Replacement) {
    let header = plan.header;
    let old = function.blocks[header].parameters.clone();
    let new: Values = old.iter().map(|&it| function.values.push(function.values[it])).collect();
    let block = &mut function.blocks[header];
    (block.parameters, block.statements, block.transfer) = (new.clone(), Vec::new(), Transfer::Goto(plan.exit));
    let mut writer = Writer { function, header };
    for Output { value, constant, digits } in plan.outputs {
        let mut total = writer.number(constant);
        for digit in digits {
            let input = new[old.iter().position(|&it| it == digit.input).expect("each input is a parameter")];
            let input = writer.converted(Conversion::ZeroExtend, input, TypeId::I64);
            let lowered = writer.with(BinaryOp::ShrUnsigned, input, digit.lowest.into());
            let bits = writer.with(BinaryOp::And, lowered, (u64::MAX >> (64 - digit.flips.len())) as i64);
            let flips = match digit.shift() {
                Some(shift) => writer.with(BinaryOp::Shl, bits, shift.into()),
                None => writer.looked_up(types, data, &digit.flips, bits),
            };
            total = writer.add(TypeId::I64, Operation::Binary(BinaryOp::Xor, total, flips));
        }
        let operation = Operation::Cast(writer.converted(Conversion::Truncate, total, writer.function.values[value]));
        let block = &mut writer.function.blocks[header];
        block.statements.push(Statement { result: value, operation, position: block.position });
    }
}

struct Writer<'a> {
    function: &'a mut Function,
    header: BlockId,
}

impl Writer<'_> {
    fn add(&mut self, ty: TypeId, operation: Operation) -> ValueId {
        append(self.function, self.header, ty, operation)
    }

    fn number(&mut self, number: i64) -> ValueId {
        self.add(TypeId::I64, Operation::Constant(Constant::Int(number)))
    }

    fn with(&mut self, operator: BinaryOp, left: ValueId, right: i64) -> ValueId {
        let right = self.number(right);
        self.add(TypeId::I64, Operation::Binary(operator, left, right))
    }

    fn converted(&mut self, conversion: Conversion, value: ValueId, ty: TypeId) -> ValueId {
        if self.function.values[value] == ty { value } else { self.add(ty, Operation::Convert(conversion, value)) }
    }

    fn looked_up(
        &mut self,
        types: &mut Types,
        data: &mut PrimaryMap<DataId, Data>,
        flips: &[i64],
        index: ValueId,
    ) -> ValueId {
        let (element, size) = match flips.iter().fold(0, |all, &flip| all | flip as u64) {
            ..=0xFF => (TypeId::I8, 1),
            0x100..=0xFFFF => (TypeId::I16, 2),
            0x1_0000..=0xFFFF_FFFF => (TypeId::I32, 4),
            _ => (TypeId::I64, 8),
        };
        let mut entries = vec![0];
        flips.iter().for_each(|flip| entries.extend(entries.clone().into_iter().map(|entry| entry ^ flip)));
        let bytes = entries.into_iter().flat_map(|entry: i64| entry.to_le_bytes().into_iter().take(size));
        let table = data.push(Data::of_scalars(element, bytes.collect()));
        let table = self.add(types.intern(Type::Array(element)), Operation::Constant(Constant::Data(table)));
        let index = self.converted(Conversion::Truncate, index, TypeId::I32);
        let entry = self.add(element, Operation::Load(Place::Element(table, index)));
        self.converted(Conversion::ZeroExtend, entry, TypeId::I64)
    }
}

//! Ranges across the program. Integers pass between functions through *cells*, each with one range.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{ArrayClass, ArrayClasses, Interval, Ranges, Structure};
use crate::analysis::CallGraph;
use crate::il::*;

/// In how many rounds a cell may grow before it is widened.
const FREE_GROWTHS: u32 = 4;
const WIDENING_POWERS: &[u32] = &[16, 24, 31, 32];
/// After this many rounds whatever is empty or still grows is given up on, and after twice as many everything is.
const PATIENCE: u32 = 40;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Cell {
    Parameter(FunctionId, u32),
    Result(FunctionId),
    Global(GlobalId),
    Field(ObjectId, u32),
    /// Of every tuple of a type.
    TupleField(TypeId, u32),
    /// The integer member of every union of a type.
    Payload(TypeId, TypeId),
    Elements(ArrayClass),
    Length(ArrayClass),
}

impl Cell {
    /// For a global or a field.
    pub fn of_place(types: &Types, function: &Function, place: Place) -> Option<Cell> {
        match place {
            Place::Global(global) => Some(Cell::Global(global)),
            Place::Field(object, index) => match types[function.values[object]] {
                Type::Object(object) => Some(Cell::Field(object, index)),
                _ => panic!("only an object has fields"),
            },
            Place::Element(..) | Place::Bytes(..) | Place::Address(_) => None,
        }
    }
}

pub struct ProgramRanges {
    pub arrays: ArrayClasses,
    pub functions: PrimaryMap<FunctionId, Ranges>,
    cells: Cells,
}

type Cells = IndexMap<Cell, State, FxBuildHasher>;

#[derive(Default)]
struct State {
    range: Interval,
    readers: Vec<FunctionId>,
    growths: u32,
    last_round: u32,
}

/// What a function puts into a cell.
#[derive(Clone, Copy)]
enum Source {
    Operand(ValueId, usize),
    TransferOperand(BlockId, usize),
    Cell(usize),
    Fixed(Interval),
}

impl ProgramRanges {
    pub fn new(program: &Program) -> ProgramRanges {
        let arrays = ArrayClasses::new(program);
        let mut cells = Cells::default();
        let survey = |(id, function)| Traffic::new(program, &arrays, &mut cells, id, function);
        let traffic: PrimaryMap<FunctionId, Traffic> = program.functions.iter().map(survey).collect();
        let mut order: Vec<FunctionId> = CallGraph::new(program).components().concat();
        let mut solver = Solver { cells, is_stale: SecondaryMap::with_default(true), round: 0 };
        for root in crate::passes::rewrite::roots(program) {
            let parameters = (0..program.functions[root].parameters().len() as u32).map(|i| Cell::Parameter(root, i));
            for cell in parameters.chain([Cell::Result(root)]) {
                solver.cells.entry(cell).or_default().range = Interval::ALL;
            }
        }
        let mut functions: PrimaryMap<FunctionId, Option<Ranges>> = traffic.keys().map(|_| None).collect();
        while order.iter().any(|&function| solver.is_stale[function]) {
            // Arguments travel down the call graph in one round, and results up in the next.
            order.reverse();
            solver.begin_round();
            for &function in &order {
                if std::mem::take(&mut solver.is_stale[function]) {
                    functions[function] = Some(solver.visit(&traffic[function]));
                }
            }
        }
        let functions = functions.into_iter().map(|(_, ranges)| ranges.expect("every function starts stale")).collect();
        ProgramRanges { arrays, functions, cells: solver.cells }
    }

    /// A range is empty if no integer reaches its cell.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Interval)> {
        self.cells.iter().map(|(&cell, state)| (cell, state.range))
    }
}

struct Solver {
    cells: Cells,
    is_stale: SecondaryMap<FunctionId, bool>,
    round: u32,
}

impl Solver {
    fn begin_round(&mut self) {
        self.round += 1;
        if self.round.is_multiple_of(PATIENCE) {
            for cell in 0..self.cells.len() {
                if self.round > PATIENCE || self.cells[cell].range.is_empty() {
                    self.grow(cell, Interval::ALL);
                }
            }
        }
    }

    fn visit(&mut self, traffic: &Traffic) -> Ranges {
        let mut inputs = vec![Interval::ALL; traffic.structure.function.values.len()];
        for &(value, cell) in &traffic.reads {
            inputs[value.index()] = self.cells[cell].range;
        }
        for &length in &traffic.lengths {
            inputs[length.index()] = inputs[length.index()].meet(Interval::NATURAL);
        }
        let ranges = Ranges::with_inputs(&traffic.structure, &inputs);
        for &(source, cell) in &traffic.writes {
            let range = match source {
                Source::Operand(result, index) => ranges.operand(result, index),
                Source::TransferOperand(block, index) => ranges.transfer_operand(block, index),
                Source::Cell(other) => self.cells[other].range,
                Source::Fixed(range) => range,
            };
            self.grow(cell, range);
        }
        ranges
    }

    fn grow(&mut self, cell: usize, range: Interval) {
        let state = &mut self.cells[cell];
        if state.range.contains(range) {
            return;
        }
        state.growths += u32::from(std::mem::replace(&mut state.last_round, self.round) != self.round);
        state.range = match state.growths {
            _ if self.round > PATIENCE => Interval::ALL,
            ..=FREE_GROWTHS => state.range.hull(range),
            _ => state.range.widened(range, WIDENING_POWERS),
        };
        state.readers.iter().for_each(|&reader| self.is_stale[reader] = true);
    }
}

/// What a function reads from cells and writes to them. Cells are given by their indices.
struct Traffic<'a> {
    structure: Structure<'a>,
    reads: Vec<(ValueId, usize)>,
    writes: Vec<(Source, usize)>,
    lengths: Vec<ValueId>,
}

impl<'a> Traffic<'a> {
    fn new(
        program: &Program,
        arrays: &ArrayClasses,
        cells: &mut Cells,
        id: FunctionId,
        function: &'a Function,
    ) -> Self {
        let structure = Structure::new(&program.types, function);
        let order = structure.flow.order.clone();
        let traffic = Traffic { structure, reads: Vec::new(), writes: Vec::new(), lengths: Vec::new() };
        let mut survey = TrafficFinder { program, arrays, cells, id, function, traffic };
        for (index, &parameter) in (0..).zip(function.parameters()) {
            survey.read(parameter, Cell::Parameter(id, index));
        }
        for block in order {
            function.blocks[block].statements.iter().for_each(|statement| survey.statement(statement));
            survey.transfer(block);
        }
        survey.traffic
    }
}

struct TrafficFinder<'a, 'b> {
    program: &'b Program,
    arrays: &'b ArrayClasses,
    cells: &'b mut Cells,
    id: FunctionId,
    function: &'a Function,
    traffic: Traffic<'a>,
}

impl TrafficFinder<'_, '_> {
    fn is_integer(&self, value: ValueId) -> bool {
        self.traffic.structure.width(value) > 1
    }

    fn index(&mut self, cell: Cell) -> usize {
        let entry = self.cells.entry(cell);
        let index = entry.index();
        entry.or_default();
        index
    }

    fn watch(&mut self, cell: Cell) -> usize {
        let index = self.index(cell);
        let readers = &mut self.cells[index].readers;
        if readers.last() != Some(&self.id) {
            readers.push(self.id);
        }
        index
    }

    fn read(&mut self, value: ValueId, cell: Cell) {
        if self.is_integer(value) {
            let index = self.watch(cell);
            self.traffic.reads.push((value, index));
        }
    }

    fn put(&mut self, source: Source, cell: Cell) {
        let index = self.index(cell);
        self.traffic.writes.push((source, index));
    }

    fn write(&mut self, value: ValueId, source: Source, cell: Cell) {
        if self.is_integer(value) {
            self.put(source, cell);
        }
    }

    /// Bytes are left out, because they start as zeros and are also written several at a time.
    fn place(&self, place: Place) -> Option<Cell> {
        match place {
            Place::Element(array, _) if self.function.values[array] != TypeId::MEMORY => {
                self.arrays.of_value(self.id, array).filter(|&class| !self.arrays.is_exposed(class)).map(Cell::Elements)
            }
            _ => Cell::of_place(&self.program.types, self.function, place),
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let (result, values) = (statement.result, &self.function.values);
        match statement.operation {
            Operation::Constant(constant) => self.constant(result, constant),
            Operation::Tuple(ref fields) => {
                for (index, &field) in fields.iter().enumerate() {
                    self.write(field, Source::Operand(result, index), Cell::TupleField(values[result], index as u32));
                }
            }
            Operation::Select(tuple, index) => self.read(result, Cell::TupleField(values[tuple], index)),
            Operation::Cast(source) => self.cast(result, source),
            Operation::Length(array) => {
                self.traffic.lengths.push(result);
                if let Some(class) = self.arrays.of_value(self.id, array) {
                    self.read(result, Cell::Length(class));
                }
            }
            Operation::Extern(_, ref arguments) => arguments.iter().for_each(|&argument| self.expose(argument)),
            Operation::Load(place) => self.place(place).into_iter().for_each(|cell| self.read(result, cell)),
            Operation::Store(place, value) => {
                let source = Source::Operand(result, place.operands().len());
                self.place(place).into_iter().for_each(|cell| self.write(value, source, cell));
            }
            _ => {}
        }
    }

    /// Foreign code may write the fields of an object that it is given, and expects them at their declared types.
    fn expose(&mut self, value: ValueId) {
        if let Type::Object(object) = self.program.types[self.function.values[value]] {
            for index in 0..self.program.types.objects[object].fields.len() {
                self.put(Source::Fixed(Interval::ALL), Cell::Field(object, index as u32));
            }
        }
    }

    fn constant(&mut self, result: ValueId, constant: Constant) {
        if let (Constant::Data(table), Some(class)) = (constant, self.arrays.of_elements(TypeId::MEMORY)) {
            let data = &self.program.data;
            let lengths = data[table].arrays.iter().map(|&array| Interval::point(data[array].bytes.len() as i64));
            if let Some(lengths) = lengths.reduce(Interval::hull) {
                self.put(Source::Fixed(lengths), Cell::Length(class));
            }
        }
        let Some(class) = self.arrays.of_value(self.id, result) else { return };
        let mut length = 0;
        if let Constant::Data(data) = constant {
            let data = &self.program.data[data];
            let size = usize::from(super::structure::width(&self.program.types[data.element]) / 8);
            length = data.bytes.len() / size;
            if size > 1 {
                let number = |bytes: &[u8]| {
                    let (&top, rest) = bytes.split_last().expect("an element has bytes");
                    rest.iter().rev().fold(i64::from(top as i8), |number, &byte| number << 8 | i64::from(byte))
                };
                let points = data.bytes.chunks(size).map(|bytes| Interval::point(number(bytes)));
                self.put(Source::Fixed(points.fold(Interval::EMPTY, Interval::hull)), Cell::Elements(class));
            }
        }
        self.put(Source::Fixed(Interval::point(length as i64)), Cell::Length(class));
    }

    fn cast(&mut self, result: ValueId, source: ValueId) {
        let (types, from, to) = (&self.program.types, self.function.values[source], self.function.values[result]);
        let is_shared = |member: &&TypeId| matches!(types[**member], Type::Int(_)) && types.includes(to, **member);
        for &member in types.members(&from).iter().filter(is_shared).filter(|_| from != to) {
            if member == from {
                self.put(Source::Operand(result, 0), Cell::Payload(to, member));
            } else if member == to {
                self.read(result, Cell::Payload(from, member));
            } else {
                let source = self.watch(Cell::Payload(from, member));
                self.put(Source::Cell(source), Cell::Payload(to, member));
            }
        }
    }

    fn transfer(&mut self, block: BlockId) {
        let blocks = &self.function.blocks;
        let operand = |index: u32| Source::TransferOperand(block, index as usize);
        match &blocks[block].transfer {
            Transfer::Call { callee, arguments, next, .. } => {
                for (index, &argument) in (0..).zip(arguments) {
                    self.write(argument, operand(index), Cell::Parameter(*callee, index));
                }
                if let Some(next) =
                    next.as_ref().filter(|next| self.traffic.structure.flow.predecessors[next.block].len() == 1)
                {
                    self.read(blocks[next.block].parameters[0], Cell::Result(*callee));
                }
            }
            Transfer::Try {
                operation: Fallible::New(object, values) | Fallible::NewClosure(object, values), ..
            } => {
                for (index, &value) in (0..).zip(values) {
                    self.write(value, operand(index), Cell::Field(*object, index));
                }
            }
            Transfer::Try { operation: Fallible::NewArray { .. }, success, .. } => {
                if let Some(class) = self.arrays.of_value(self.id, blocks[success.block].parameters[0]) {
                    self.put(operand(0), Cell::Length(class));
                }
            }
            Transfer::Return(value) => self.write(*value, operand(0), Cell::Result(self.id)),
            _ => {}
        }
    }
}

//! Gives fields, globals, elements, parameters and results a smaller type where their ranges allow it.

use rustc_hash::FxHashMap;

use crate::analysis::ranges::{ArrayClass, Cell, Interval, ProgramRanges};
use crate::il::*;
use crate::passes::rewrite::{append, receive_apart, take_block};

/// How a cell keeps its 64-bit numbers.
#[derive(Clone, Copy)]
struct Packing {
    ty: TypeId,
    extension: Conversion,
}

#[derive(Default)]
struct Packings {
    packings: FxHashMap<Cell, Packing>,
    array_types: FxHashMap<ArrayClass, TypeId>,
}

pub fn run(program: &mut Program, ranges: &ProgramRanges) {
    let mut plan = Packings::default();
    for (cell, range) in ranges.cells() {
        if let Some(packing) = packing(program, ranges, cell, range) {
            plan.packings.insert(cell, packing);
            if let Cell::Elements(class) = cell {
                plan.array_types.insert(class, program.types.intern(Type::Array(packing.ty)));
            }
        }
    }
    let Program { types, functions, data, .. } = program;
    for (id, function) in functions {
        Repacker { plan: &plan, ranges, types, data, id, function }.run();
    }
    let retype = |cell, ty: &mut TypeId| {
        let as_array = ranges.arrays.of_cell(cell).and_then(|class| plan.array_types.get(&class).copied());
        *ty = plan.packings.get(&cell).map(|packing| packing.ty).or(as_array).unwrap_or(*ty);
    };
    program.globals.iter_mut().for_each(|(id, global)| retype(Cell::Global(id), &mut global.ty));
    program.functions.iter_mut().for_each(|(id, function)| retype(Cell::Result(id), &mut function.result));
    for (id, object) in &mut program.types.objects {
        (0..).zip(&mut object.fields).for_each(|(index, field)| retype(Cell::Field(id, index), &mut field.ty));
    }
}

fn packing(program: &Program, ranges: &ProgramRanges, cell: Cell, range: Interval) -> Option<Packing> {
    const WORD: &[(TypeId, u8)] = &[(TypeId::I32, 32)];
    let (ty, choices) = match cell {
        Cell::Parameter(id, index) => {
            let function = &program.functions[id];
            (function.values[function.parameters()[index as usize]], WORD)
        }
        Cell::Result(id) => (program.functions[id].result, WORD),
        Cell::Global(id) => (program.globals[id].ty, WORD),
        Cell::Field(id, index) => (program.types.objects[id].fields[index as usize].ty, WORD),
        Cell::Elements(class) if !ranges.arrays.is_fixed(class) => {
            (ranges.arrays.element(class), &[(TypeId::I8, 8), (TypeId::I16, 16), (TypeId::I32, 32)][..])
        }
        Cell::Elements(_) | Cell::TupleField(..) | Cell::Payload(..) | Cell::Length(_) => return None,
    };
    choices.iter().filter(|_| ty == TypeId::I64).find_map(|&(ty, bits)| {
        let signed = range.is_within(Interval::of_width(bits)).then_some(Conversion::SignExtend);
        let unsigned = range.is_within(Interval::new(0, (1 << bits) - 1)).then_some(Conversion::ZeroExtend);
        Some(Packing { ty, extension: signed.or(unsigned)? })
    })
}

struct Repacker<'a> {
    plan: &'a Packings,
    ranges: &'a ProgramRanges,
    types: &'a Types,
    data: &'a mut cranelift_entity::PrimaryMap<DataId, Data>,
    id: FunctionId,
    function: &'a mut Function,
}

impl Repacker<'_> {
    fn run(mut self) {
        for id in self.function.blocks.keys() {
            let Block { statements, mut transfer, position, .. } = take_block(self.function, id);
            if id == self.function.entry {
                self.parameters();
            }
            for statement in statements {
                self.function.blocks[id].position = statement.position;
                self.statement(id, statement);
            }
            self.function.blocks[id].position = position;
            self.transfer(id, &mut transfer);
            self.function.blocks[id].transfer = transfer;
        }
        for value in self.function.values.keys() {
            if let Some(ty) = self.array_type(value) {
                self.function.values[value] = ty;
            }
        }
    }

    fn array_type(&self, value: ValueId) -> Option<TypeId> {
        let is_array = matches!(self.types[self.function.values[value]], Type::Array(_));
        let class = is_array.then(|| self.ranges.arrays.of_value(self.id, value))??;
        self.plan.array_types.get(&class).copied()
    }

    fn packing(&self, cell: Cell) -> Option<Packing> {
        self.plan.packings.get(&cell).copied()
    }

    fn packing_of_elements(&self, array: ValueId) -> Option<Packing> {
        self.packing(Cell::Elements(self.ranges.arrays.of_value(self.id, array)?))
    }

    fn packing_at(&self, place: Place) -> Option<Packing> {
        match place {
            Place::Element(array, _) => self.packing_of_elements(array),
            _ => self.packing(Cell::of_place(self.types, self.function, place)?),
        }
    }

    fn pack(&mut self, block: BlockId, value: &mut ValueId, packing: Option<Packing>) {
        if let Some(packing) = packing {
            *value = append(self.function, block, packing.ty, Operation::Convert(Conversion::Truncate, *value));
        }
    }

    fn parameters(&mut self) {
        for index in 0..self.function.parameters().len() {
            let Some(packing) = self.packing(Cell::Parameter(self.id, index as u32)) else { continue };
            let packed = self.function.values.push(packing.ty);
            let entry = &mut self.function.blocks[self.function.entry];
            let result = std::mem::replace(&mut entry.parameters[index], packed);
            let operation = Operation::Convert(packing.extension, packed);
            entry.statements.push(Statement { result, operation, position: entry.position });
        }
    }

    fn statement(&mut self, block: BlockId, mut statement: Statement) {
        match &mut statement.operation {
            &mut Operation::Load(place) => {
                if let Some(packing) = self.packing_at(place) {
                    let packed = append(self.function, block, packing.ty, Operation::Load(place));
                    statement.operation = Operation::Convert(packing.extension, packed);
                }
            }
            Operation::Store(place, value) => self.pack(block, value, self.packing_at(*place)),
            Operation::Constant(Constant::Data(id)) => {
                if let Some(Packing { ty, .. }) = self.packing_of_elements(statement.result) {
                    let size = self.types.scalar_size(ty).expect("an integer is a scalar");
                    let bytes = self.data[*id].bytes.chunks(8).flat_map(|number| &number[..size]).copied().collect();
                    *id = self.data.push(Data::of_scalars(ty, bytes));
                }
            }
            _ => {}
        }
        self.function.blocks[block].statements.push(statement);
    }

    fn transfer(&mut self, block: BlockId, transfer: &mut Transfer) {
        match transfer {
            Transfer::Call { callee, arguments, next, .. } => {
                for (index, argument) in (0..).zip(arguments) {
                    self.pack(block, argument, self.packing(Cell::Parameter(*callee, index)));
                }
                if let (Some(next), Some(Packing { ty, extension })) = (next, self.packing(Cell::Result(*callee))) {
                    let position = self.function.blocks[block].position;
                    receive_apart(self.function, next, ty, position, |packed| Operation::Convert(extension, packed));
                }
            }
            Transfer::Try {
                operation: Fallible::New(object, values) | Fallible::NewClosure(object, values), ..
            } => {
                for (index, value) in (0..).zip(values) {
                    self.pack(block, value, self.packing(Cell::Field(*object, index)));
                }
            }
            Transfer::Try { operation: Fallible::NewArray { element, .. }, success, .. } => {
                let array = self.function.blocks[success.block].parameters[0];
                *element = self.packing_of_elements(array).map_or(*element, |packing| packing.ty);
            }
            Transfer::Return(value) => self.pack(block, value, self.packing(Cell::Result(self.id))),
            _ => {}
        }
    }
}

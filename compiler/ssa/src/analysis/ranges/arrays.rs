//! Sorts arrays of integers into classes, such that no array is ever seen through two of them.

use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Cell;
use crate::analysis::reverse_postorder;
use crate::il::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ArrayClass(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(FunctionId, ValueId),
    Cell(Cell),
    /// Any union or array that holds arrays of this type.
    Container(TypeId),
}

#[derive(Default)]
pub struct ArrayClasses {
    holders: IndexSet<Holder, FxBuildHasher>,
    parents: Vec<usize>,
    /// The holders whose arrays are part of some other type, and those whose arrays foreign code sees.
    nested: Vec<usize>,
    exposed: Vec<usize>,
    /// Of the holders that are values.
    elements: Vec<(usize, TypeId)>,
    element: Vec<TypeId>,
    is_fixed: Vec<bool>,
    is_exposed: Vec<bool>,
}

impl ArrayClasses {
    pub fn new(program: &Program) -> ArrayClasses {
        let mut classes = ArrayClasses::default();
        for (id, function) in &program.functions {
            let mut linker = Linker { classes: &mut classes, program, id, function, is_array: SecondaryMap::new() };
            linker.link_function();
        }
        for index in 0..classes.parents.len() {
            classes.parents[index] = classes.find(index);
        }
        classes.element = vec![TypeId::NONE; classes.parents.len()];
        for &(index, element) in &classes.elements {
            classes.element[classes.parents[index]] = element;
        }
        classes.is_fixed = vec![false; classes.parents.len()];
        classes.is_exposed = classes.is_fixed.clone();
        for &index in classes.nested.iter().chain(&classes.exposed) {
            classes.is_fixed[classes.parents[index]] = true;
        }
        for &index in &classes.exposed {
            classes.is_exposed[classes.parents[index]] = true;
        }
        classes
    }

    pub fn of_value(&self, function: FunctionId, value: ValueId) -> Option<ArrayClass> {
        self.class(Holder::Value(function, value))
    }

    pub fn of_cell(&self, cell: Cell) -> Option<ArrayClass> {
        self.class(Holder::Cell(cell))
    }

    /// Of the arrays of this type that are elements of other arrays.
    pub fn of_elements(&self, ty: TypeId) -> Option<ArrayClass> {
        self.class(Holder::Container(ty))
    }

    pub fn element(&self, class: ArrayClass) -> TypeId {
        self.element[class.0]
    }

    /// Whether the arrays have to keep their type.
    pub fn is_fixed(&self, class: ArrayClass) -> bool {
        self.is_fixed[class.0]
    }

    /// Whether something other than the IL's stores can write to the arrays.
    pub fn is_exposed(&self, class: ArrayClass) -> bool {
        self.is_exposed[class.0]
    }

    fn class(&self, holder: Holder) -> Option<ArrayClass> {
        Some(ArrayClass(self.parents[self.holders.get_index_of(&holder)?]))
    }

    fn index(&mut self, holder: Holder) -> usize {
        let (index, is_new) = self.holders.insert_full(holder);
        if is_new {
            self.parents.push(index);
            if matches!(holder, Holder::Container(_) | Holder::Cell(Cell::TupleField(..))) {
                self.nested.push(index);
            }
        }
        index
    }

    fn find(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }
}

struct Linker<'a> {
    classes: &'a mut ArrayClasses,
    program: &'a Program,
    id: FunctionId,
    function: &'a Function,
    is_array: SecondaryMap<ValueId, bool>,
}

impl Linker<'_> {
    fn link_function(&mut self) {
        let (function, types) = (self.function, &self.program.types);
        for (value, &ty) in &function.values {
            if let Type::Array(element) = types[ty]
                && matches!(types[element], Type::Int(_))
            {
                self.is_array[value] = true;
                let index = self.classes.index(Holder::Value(self.id, value));
                self.classes.elements.push((index, element));
            }
        }
        for (index, &parameter) in function.parameters().iter().enumerate() {
            self.link(parameter, Holder::Cell(Cell::Parameter(self.id, index as u32)));
        }
        for block in reverse_postorder(function).into_iter().map(|block| &function.blocks[block]) {
            block.statements.iter().for_each(|statement| self.link_statement(statement));
            self.link_transfer(&block.transfer);
        }
    }

    fn link(&mut self, value: ValueId, holder: Holder) {
        if self.is_array[value] {
            let [first, second] = [Holder::Value(self.id, value), holder].map(|holder| {
                let index = self.classes.index(holder);
                self.classes.find(index)
            });
            self.classes.parents[first.max(second)] = first.min(second);
        }
    }

    fn link_values(&mut self, value: ValueId, other: ValueId) {
        let is_alike = self.is_array[other];
        self.link(
            value,
            if is_alike { Holder::Value(self.id, other) } else { Holder::Container(self.function.values[value]) },
        );
    }

    fn link_place(&mut self, value: ValueId, place: Place) {
        let cell = Cell::of_place(&self.program.types, self.function, place);
        self.link(value, cell.map_or(Holder::Container(self.function.values[value]), Holder::Cell));
    }

    fn expose(&mut self, value: ValueId) {
        if self.is_array[value] {
            let index = self.classes.index(Holder::Value(self.id, value));
            self.classes.exposed.push(index);
        }
    }

    fn link_statement(&mut self, statement: &Statement) {
        let (result, values) = (statement.result, &self.function.values);
        match statement.operation {
            Operation::Tuple(ref fields) => {
                for (index, &field) in (0..).zip(fields) {
                    self.link(field, Holder::Cell(Cell::TupleField(values[result], index)));
                }
            }
            Operation::Select(tuple, index) => self.link(result, Holder::Cell(Cell::TupleField(values[tuple], index))),
            Operation::Cast(source) => {
                self.link_values(source, result);
                self.link_values(result, source);
            }
            Operation::Compare(_, left, right) | Operation::Copy { target: left, source: right, .. } => {
                self.link_values(left, right);
            }
            Operation::Load(place) => self.link_place(result, place),
            Operation::Store(place, value) => self.link_place(value, place),
            Operation::Extern(_, ref arguments) => arguments.iter().for_each(|&argument| self.expose(argument)),
            Operation::AddressOf(value) => self.expose(value),
            _ => {}
        }
    }

    fn link_transfer(&mut self, transfer: &Transfer) {
        let blocks = &self.function.blocks;
        for edge in transfer.edges() {
            edge.bindings(&blocks[edge.block]).for_each(|(parameter, argument)| self.link_values(parameter, argument));
        }
        match transfer {
            Transfer::Call { callee, arguments, next, .. } => {
                for (index, &argument) in (0..).zip(arguments) {
                    self.link(argument, Holder::Cell(Cell::Parameter(*callee, index)));
                }
                if let Some(next) = next {
                    self.link(blocks[next.block].parameters[0], Holder::Cell(Cell::Result(*callee)));
                }
            }
            Transfer::Try {
                operation: Fallible::New(object, values) | Fallible::NewClosure(object, values), ..
            } => {
                for (index, &value) in values.iter().enumerate() {
                    self.link(value, Holder::Cell(Cell::Field(*object, index as u32)));
                }
            }
            Transfer::Return(value) => self.link(*value, Holder::Cell(Cell::Result(self.id))),
            _ => {}
        }
    }
}

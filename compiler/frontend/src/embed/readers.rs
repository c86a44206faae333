//! The glue's functions that receive the host's data, as the package's `_wire/encode.py` writes it.

use super::glue::{Purpose, Writer, listed};
use super::schema::{Fields, Scalar, Shape, SlotId, Table, TableId, Value};
use super::template::own_name;
use crate::Form::HostClass;
use crate::GlueMember::Receive;
use crate::Hook::{
    ArrayInMemory, ArtiqLowHalf, BindMethod, FillBytes, FillDeque, FillDict, FillItems, FillSet, FillWatched, IsSent,
    MakeRoom, NewException, NewObject, NewWatched, ReadBool, ReadByte, ReadBytes, ReadFloat, ReadInt, ReadMember,
    ReadNothing, ReadRow, ReadScalar, ReadSize, ReadStr, ReadTuple, ReadWideInt,
};
use crate::Intrinsic::{PutField, WhenRead};
use crate::KnownClass::HostTable;
use crate::{Dialect, Protocol};

impl Writer<'_> {
    pub(super) fn readers(&mut self) {
        self.line(format!("@{HostClass}(name='module')\nclass Variables: pass"));
        self.schema.slots.iter().enumerate().for_each(|(number, shapes)| self.slot(number, shapes));
        self.schema.tables.iter().enumerate().for_each(|(number, table)| self.table(number, table));
    }

    pub(super) fn reader(&mut self, slot: SlotId) -> String {
        self.numbered("slot", slot, self.schema.slots.len())
    }

    fn read(&mut self, slot: SlotId) -> String {
        self.reader(slot) + "()"
    }

    /// The host sends ARTIQ's wider ones as `int64`. Reading only the low half tells the optimiser so.
    fn has_narrow_ints(&self) -> bool {
        self.schema.dialect == Dialect::Artiq
    }

    fn read_each(&mut self, slots: &[SlotId]) -> String {
        listed(slots.iter().map(|&slot| self.read(slot)))
    }

    fn slot(&mut self, number: SlotId, shapes: &[Shape]) {
        self.line(format!("def slot_{number}():"));
        match shapes.len() {
            0 => self.line(format!("    {ReadNothing}()")),
            1 => {}
            2..=256 => self.line(format!("    choice = {ReadByte}()")),
            _ => self.line(format!("    choice = {ReadSize}()")),
        }
        for (choice, shape) in shapes.iter().enumerate() {
            let test = if choice + 1 < shapes.len() { format!("if choice == {choice}: ") } else { String::new() };
            let value = self.shape(shape);
            self.line(format!("    {test}return {value}"));
        }
    }

    fn shape(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Scalar(Scalar::Int) if self.has_narrow_ints() => format!("{ArtiqLowHalf}({ReadInt}())"),
            Shape::Scalar(scalar) => read_scalar(*scalar),
            Shape::NumpyScalar(dtype) => format!("{ReadScalar}({})", self.library("numpy", dtype)),
            Shape::Constant(value) => self.shared(value),
            Shape::Tuple(items) => format!("({})", self.read_each(items)),
            Shape::LongTuple(item) => format!("{ReadTuple}({})", self.reader(*item)),
            Shape::Frozenset(item) => format!("frozenset({ReadTuple}({}))", self.reader(*item)),
            Shape::NamedTuple(class, items) => format!("{}({})", self.value(class), self.read_each(items)),
            Shape::Slice(start, stop, step) => format!("slice({})", self.read_each(&[*start, *stop, *step])),
            Shape::Member(class) => format!("{ReadMember}({})", self.value(class)),
            Shape::Method(function, receiver) => {
                format!("{BindMethod}({}, {})", self.value(function), self.read(*receiver))
            }
            Shape::BuiltinMethod(name, receiver) => format!("{}.{}", self.read(*receiver), self.name(name)),
            Shape::Partial(parts) => {
                let parts = listed(parts.iter().map(|(name, slot)| self.keyword(name) + &self.read(*slot)));
                format!("{}({parts})", self.library("functools", "partial"))
            }
            Shape::Ndarray(table, dtype, rank, is_writeable) => {
                let is_memory = matches!(self.schema.tables.get(*table), Some(Table::Memory));
                self.require(is_memory, || format!("table number {table} is not one for arrays"));
                let dtype = self.library("numpy", dtype);
                let (memory, is_writeable) = (self.tabled(*table), self.value(&Value::Bool(*is_writeable)));
                let axes = format!("({ReadSize}(), {ReadSize}()), ").repeat(usize::from(*rank));
                format!("{ArrayInMemory}({memory}, {dtype}, {is_writeable}, {ReadSize}(), ({axes}))")
            }
            Shape::Tabled(table) => self.tabled(*table),
        }
    }

    pub(super) fn tabled(&mut self, table: TableId) -> String {
        format!("{}.{Receive}(create_{table}, fill_{table})", self.numbered("table", table, self.schema.tables.len()))
    }

    fn table(&mut self, number: TableId, table: &Table) {
        let (create, fill) = (self.create(number, table), self.fill(number, table));
        self.line(format!("def create_{number}(): {create}"));
        self.line(format!("def fill_{number}(subject):\n    {}", fill.join("\n    ")));
        self.line(format!("table_{number} = {HostTable}()"));
    }

    fn create(&mut self, number: TableId, table: &Table) -> String {
        match table {
            Table::Variables(_) => format!("return {NewObject}(Variables)"),
            Table::List(_) => "return []".to_owned(),
            Table::Set(empty, _) | Table::Deque(empty, _) | Table::Dict(empty, ..) | Table::Bytes(empty) => {
                format!("return {}", self.value(empty))
            }
            Table::Memory => format!("return {NewWatched}()"),
            Table::Object(class, _) => format!("return {NewObject}({})", self.value(&Value::Class(*class))),
            Table::Exception(class, arguments, _) => {
                let class = self.value(class);
                self.new_exception(&class, *arguments) + "; return error"
            }
            Table::StandIn(base, name, arguments, _) => {
                let class = format!("stand_in_{number}");
                self.exception_stand_in(&class, base, name);
                let [shown_name, text, shown] = self.stand_in_texts();
                let texts = format!("{class}.{shown_name}, error.{text}, error.{shown}");
                let error = self.new_exception(&class, *arguments);
                format!("{error}; {texts} = {ReadStr}(), {ReadStr}(), {ReadStr}(); return error")
            }
        }
    }

    fn new_exception(&mut self, class: &str, arguments: SlotId) -> String {
        format!(
            "error = {NewException}({class}); error.{} = {ReadTuple}({})",
            self.private(Protocol::Args),
            self.reader(arguments)
        )
    }

    fn fill(&mut self, number: TableId, table: &Table) -> Vec<String> {
        vec![match table {
            Table::List(item) => return self.fill_list(*item),
            Table::Set(_, item) => format!("{FillSet}(subject, {})", self.reader(*item)),
            Table::Deque(_, item) => format!("{FillDeque}(subject, {})", self.reader(*item)),
            Table::Dict(_, key, item) => format!("{FillDict}(subject, {}, {})", self.reader(*key), self.reader(*item)),
            Table::Bytes(_) => format!("{FillBytes}(subject)"),
            Table::Memory => format!("{FillWatched}(subject)"),
            Table::Variables(fields)
            | Table::Object(_, fields)
            | Table::Exception(.., fields)
            | Table::StandIn(.., fields) => return self.fill_fields(number, fields),
        }]
    }

    /// Items that are all integers, or all floats, may come as one row.
    fn fill_list(&mut self, item: SlotId) -> Vec<String> {
        let mut lines = vec![format!("count, row = {MakeRoom}(subject), {ReadByte}()")];
        for shape in self.schema.slots.get(item).into_iter().flatten() {
            match shape {
                Shape::Scalar(Scalar::Int) => {
                    let kind = if self.has_narrow_ints() { "i32" } else { "i64" };
                    lines.push(format!("if row == 1: return {ReadRow}(subject, {kind}, count)"))
                }
                Shape::Scalar(Scalar::Float) => {
                    lines.push(format!("if row == 2: return {ReadRow}(subject, f64, count)"))
                }
                _ => {}
            }
        }
        lines.push(format!("{FillItems}(subject, count, {})", self.reader(item)));
        lines
    }

    /// The host sends a field only if the kernel reads it, and its slot can hold something.
    fn fill_fields(&mut self, table: TableId, fields: &Fields) -> Vec<String> {
        self.glue.purposes.insert(own_name(&format!("fill_{table}")), Purpose::Fill(table));
        let mut lines = vec!["pass".to_owned()];
        for (number, (field, slot)) in fields.iter().enumerate() {
            if self.schema.slots.get(*slot).is_some_and(Vec::is_empty) {
                continue;
            }
            let (receiver, name, value) =
                (format!("field_{table}_{number}"), self.quoted_name(field), self.read(*slot));
            self.line(format!("def {receiver}(subject):\n    if {IsSent}(): {PutField}(subject, {name}, {value})"));
            lines.push(format!("{WhenRead}(subject, {name}, {receiver})"));
        }
        lines
    }
}

fn read_scalar(scalar: Scalar) -> String {
    match scalar {
        Scalar::None => "None".to_owned(),
        Scalar::Bool => format!("{ReadBool}()"),
        Scalar::Int => format!("{ReadInt}()"),
        Scalar::WideInt => format!("{ReadWideInt}()"),
        Scalar::Float => format!("{ReadFloat}()"),
        Scalar::Str => format!("{ReadStr}()"),
        Scalar::Bytes => format!("{ReadBytes}()"),
        Scalar::Complex => format!("complex({ReadFloat}(), {ReadFloat}())"),
        Scalar::Range => format!("range({ReadInt}(), {ReadInt}(), {ReadInt}())"),
    }
}

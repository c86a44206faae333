//! The glue's functions that receive the host's data, as the package's `_wire/encode.py` writes it.

use super::glue::{Purpose, Writer, listed};
use super::schema::{Fields, PlaceId, Scalar, Shape, Table, TableId, Value};
use super::template::own_name;

impl Writer<'_> {
    pub(super) fn readers(&mut self) {
        self.line("@host_class(name='module')\nclass Variables: pass");
        self.schema.places.iter().enumerate().for_each(|(number, shapes)| self.place(number, shapes));
        self.schema.tables.iter().enumerate().for_each(|(number, table)| self.table(number, table));
    }

    pub(super) fn reader(&mut self, place: PlaceId) -> String {
        self.numbered("place", place, self.schema.places.len())
    }

    fn read(&mut self, place: PlaceId) -> String {
        self.reader(place) + "()"
    }

    fn read_each(&mut self, places: &[PlaceId]) -> String {
        listed(places.iter().map(|&place| self.read(place)))
    }

    fn place(&mut self, number: PlaceId, shapes: &[Shape]) {
        self.line(format!("def place_{number}():"));
        match shapes.len() {
            0 => self.line("    read_nothing()"),
            1 => {}
            2..=256 => self.line("    choice = read_byte()"),
            _ => self.line("    choice = read_size()"),
        }
        for (choice, shape) in shapes.iter().enumerate() {
            let test = if choice + 1 < shapes.len() { format!("if choice == {choice}: ") } else { String::new() };
            let value = self.shape(shape);
            self.line(format!("    {test}return {value}"));
        }
    }

    fn shape(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Scalar(scalar) => read_scalar(*scalar).to_owned(),
            Shape::NumpyScalar(dtype) => format!("read_scalar({})", self.library("numpy", dtype)),
            Shape::Constant(value) => self.shared(value),
            Shape::Tuple(items) => format!("({})", self.read_each(items)),
            Shape::LongTuple(item) => format!("read_tuple({})", self.reader(*item)),
            Shape::Frozenset(item) => format!("frozenset(read_tuple({}))", self.reader(*item)),
            Shape::NamedTuple(class, items) => format!("{}({})", self.value(class), self.read_each(items)),
            Shape::Slice(start, stop, step) => format!("slice({})", self.read_each(&[*start, *stop, *step])),
            Shape::Member(class) => format!("read_member({})", self.value(class)),
            Shape::Method(function, receiver) => format!("bind({}, {})", self.value(function), self.read(*receiver)),
            Shape::BuiltinMethod(name, receiver) => format!("{}.{}", self.read(*receiver), self.name(name)),
            Shape::Partial(parts) => {
                let parts = listed(parts.iter().map(|(name, place)| self.keyword(name) + &self.read(*place)));
                format!("{}({parts})", self.library("functools", "partial"))
            }
            Shape::Ndarray(table, dtype, rank, is_writeable) => {
                let is_memory = matches!(self.schema.tables.get(*table), Some(Table::Memory));
                self.require(is_memory, || format!("table number {table} is not one for arrays"));
                let (view, dtype) = (self.library("numpy._exchange", "from_memory"), self.library("numpy", dtype));
                let (memory, is_writeable) = (self.tabled(*table), self.value(&Value::Bool(*is_writeable)));
                let axes = "(read_size(), read_size()), ".repeat(usize::from(*rank));
                format!("{view}({memory}, {dtype}, {is_writeable}, read_size(), ({axes}))")
            }
            Shape::Tabled(table) => self.tabled(*table),
        }
    }

    pub(super) fn tabled(&mut self, table: TableId) -> String {
        format!("{}.receive(create_{table}, fill_{table})", self.numbered("table", table, self.schema.tables.len()))
    }

    fn table(&mut self, number: TableId, table: &Table) {
        let (create, fill) = (self.create(number, table), self.fill(number, table));
        self.line(format!("def create_{number}(): {create}"));
        self.line(format!("def fill_{number}(subject):\n    {}", fill.join("\n    ")));
        self.line(format!("table_{number} = Table()"));
    }

    fn create(&mut self, number: TableId, table: &Table) -> String {
        match table {
            Table::Variables(_) => "return new_object(Variables)".to_owned(),
            Table::List(_) => "return []".to_owned(),
            Table::Set(empty, _) | Table::Deque(empty, _) | Table::Dict(empty, ..) | Table::Bytes(empty) => {
                format!("return {}", self.value(empty))
            }
            Table::Memory => "return new_watched()".to_owned(),
            Table::Object(class, _) => format!("return new_object({})", self.value(&Value::Class(*class))),
            Table::Exception(class, arguments, _) => {
                let class = self.value(class);
                self.new_exception(&class, *arguments) + "; return error"
            }
            Table::StandIn(base, name, arguments, _) => {
                let class = format!("stand_in_{number}");
                self.exception_stand_in(&class, base, name);
                let [shown_name, text, shown] = ["shown_name", "text", "shown"].map(|name| self.private(name));
                let texts = format!("{class}.{shown_name}, error.{text}, error.{shown}");
                let error = self.new_exception(&class, *arguments);
                format!("{error}; {texts} = read_str(), read_str(), read_str(); return error")
            }
        }
    }

    fn new_exception(&mut self, class: &str, arguments: PlaceId) -> String {
        format!(
            "error = new_exception({class}); error.{} = read_tuple({})",
            self.private("args"),
            self.reader(arguments)
        )
    }

    fn fill(&mut self, number: TableId, table: &Table) -> Vec<String> {
        vec![match table {
            Table::List(item) => return self.fill_list(*item),
            Table::Set(_, item) => format!("fill_set(subject, {})", self.reader(*item)),
            Table::Deque(_, item) => format!("fill_deque(subject, {})", self.reader(*item)),
            Table::Dict(_, key, item) => format!("fill_dict(subject, {}, {})", self.reader(*key), self.reader(*item)),
            Table::Bytes(_) => "fill_bytes(subject)".to_owned(),
            Table::Memory => "fill_watched(subject)".to_owned(),
            Table::Variables(fields)
            | Table::Object(_, fields)
            | Table::Exception(.., fields)
            | Table::StandIn(.., fields) => return self.fill_fields(number, fields),
        }]
    }

    /// Items that are all integers, or all floats, may come as one row.
    fn fill_list(&mut self, item: PlaceId) -> Vec<String> {
        let mut lines = vec!["count, row = make_room(subject), read_byte()".to_owned()];
        for shape in self.schema.places.get(item).into_iter().flatten() {
            match shape {
                Shape::Scalar(Scalar::Int) => lines.push("if row == 1: return read_row(subject, i64, count)".into()),
                Shape::Scalar(Scalar::Float) => lines.push("if row == 2: return read_row(subject, f64, count)".into()),
                _ => {}
            }
        }
        lines.push(format!("fill_items(subject, count, {})", self.reader(item)));
        lines
    }

    /// The host sends a field only if the kernel reads it, and its place can hold something.
    fn fill_fields(&mut self, table: TableId, fields: &Fields) -> Vec<String> {
        self.glue.purposes.insert(own_name(&format!("fill_{table}")), Purpose::Fill(table));
        let mut lines = vec!["pass".to_owned()];
        for (number, (field, place)) in fields.iter().enumerate() {
            if self.schema.places.get(*place).is_some_and(Vec::is_empty) {
                continue;
            }
            let (receiver, name, value) =
                (format!("field_{table}_{number}"), self.quoted_name(field), self.read(*place));
            self.line(format!("def {receiver}(subject):\n    if is_sent(): put_field(subject, {name}, {value})"));
            lines.push(format!("when_read(subject, {name}, {receiver})"));
        }
        lines
    }
}

fn read_scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::None => "None",
        Scalar::Bool => "read_bool()",
        Scalar::Int => "read_int()",
        Scalar::Float => "read_float()",
        Scalar::Str => "read_str()",
        Scalar::Bytes => "read_bytes()",
        Scalar::Complex => "complex(read_float(), read_float())",
        Scalar::Range => "range(read_int(), read_int(), read_int())",
    }
}

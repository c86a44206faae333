//! Prints a program. The alternate form, `{:#}`, adds source positions.

use std::fmt;

use cranelift_entity::EntitySet;

use super::mnemonics::Mnemonic;
use super::print_types::{TypePrinter, name, quoted};
use crate::analysis::reverse_postorder;
use crate::il::*;

/// A longer type is given a short name.
const LONGEST_TYPE: usize = 40;

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut printer = Printer::new(self, LONGEST_TYPE, formatter.alternate());
        printer.declarations();
        for function in self.functions.values() {
            printer.lines.push(String::new());
            printer.function(function);
        }
        printer.types.aliases.iter().chain(&printer.lines).try_for_each(|line| writeln!(formatter, "{line}"))
    }
}

/// One function, with its types in full.
pub fn function_text(program: &Program, function: &Function) -> String {
    let mut printer = Printer::new(program, usize::MAX, false);
    printer.function(function);
    printer.lines.join("\n") + "\n"
}

struct Printer<'a> {
    program: &'a Program,
    types: TypePrinter<'a>,
    with_positions: bool,
    lines: Vec<String>,
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program, longest_type: usize, with_positions: bool) -> Self {
        Printer { program, types: TypePrinter::new(&program.types, longest_type), with_positions, lines: Vec::new() }
    }

    fn declarations(&mut self) {
        let program = self.program;
        for object in program.types.objects.values() {
            self.object(object);
        }
        for global in program.globals.values() {
            self.lines.push(format!("global ${}: {}", name(&global.name), self.types.text(global.ty)));
        }
        for (id, data) in &program.data {
            let contents = match data.element {
                TypeId::MEMORY => {
                    format!("({})", data.arrays.iter().map(DataId::to_string).collect::<Vec<_>>().join(", "))
                }
                _ => quoted(&data.bytes),
            };
            self.lines.push(format!("data {id}: {} = {contents}", self.types.text(data.element)));
        }
        for (id, frozen) in &program.frozen {
            let (ty, parts) = (self.types.text(frozen.ty), commas(&frozen.parts, |part| self.part(part)));
            self.lines.push(format!("frozen {id}: {ty} = ({parts})"));
        }
        for (id, declared) in &program.externs {
            let (label, symbol) = (self.extern_name(id), name(&declared.symbol));
            let names = if label == symbol { label } else { format!("{label} = {symbol}") };
            let (parameters, result) =
                (self.types.joined(&declared.parameters, ", "), self.types.text(declared.result));
            let pure = if declared.pure { " pure" } else { "" };
            self.lines.push(format!("extern {names}({parameters}) -> {result}{pure}"));
        }
        for (id, origin) in program.positions.origins.iter().filter(|_| self.with_positions) {
            self.lines.push(format!("origin {id} = {} {} {}", name(&origin.name), name(&origin.file), origin.line));
        }
        self.lines.push(format!("start {}", self.function_name(program.main)));
        self.lines.push(format!("exception {}", self.types.text(program.exception)));
        if let Some(interrupt) = program.interrupt {
            self.lines.push(format!("interrupt {}", self.function_name(interrupt)));
        }
        if let Some(uncaught) = program.uncaught {
            self.lines.push(format!("uncaught {}", self.function_name(uncaught)));
        }
        self.lines.extend(program.counted.then(|| "counted".to_owned()));
    }

    fn object(&mut self, object: &Object) {
        let kind = match object.kind {
            ObjectKind::Instance => "object",
            ObjectKind::Closure => "closure",
        };
        let fields = commas(&object.fields, |field| format!("{}: {}", name(&field.name), self.types.text(field.ty)));
        let finalizer = object.finalizer.map(|id| format!(" finalizer {}", self.function_name(id))).unwrap_or_default();
        let marks = [
            (object.forwards, " forwards"),
            (object.exits, " exits"),
            (object.permanent, " permanent"),
            (object.is_identified, " identified"),
            (object.is_frame, " frame"),
        ];
        let mut marks: String = marks.into_iter().filter_map(|(has_it, word)| has_it.then_some(word)).collect();
        if !object.nests.is_empty() {
            marks += &format!(" nests ({})", commas(&object.nests, |&ty| self.types.text(ty)));
        }
        self.lines.push(format!("{kind} @{} {{{fields}}}{marks}{finalizer}", name(&object.name)));
    }

    fn part(&mut self, part: &Part) -> String {
        let value = match part {
            Part::Constant(_, constant) => self.constant(*constant),
            Part::Tuple(_, parts) => format!("({})", commas(parts, |part| self.part(part))),
        };
        format!("{} = {value}", self.types.text(part.ty()))
    }

    fn function_name(&self, id: FunctionId) -> String {
        self.program.functions.get(id).map_or_else(|| id.to_string(), |function| name(&function.name))
    }

    fn object_name(&self, id: ObjectId) -> String {
        format!("@{}", name(&self.program.types.objects[id].name))
    }

    /// One symbol can be declared with several signatures.
    fn extern_name(&self, id: ExternId) -> String {
        let symbol = &self.program.externs[id].symbol;
        let repeated = self.program.externs.iter().any(|(other, declared)| other < id && declared.symbol == *symbol);
        if repeated { name(&format!("{symbol} {id}")) } else { name(symbol) }
    }

    fn function(&mut self, function: &Function) {
        let inlining = match function.inlining {
            Inlining::Auto => "",
            Inlining::Always => " inline",
            Inlining::Never => " never_inline",
            Inlining::Cold => " cold",
            Inlining::Precomputed => " precomputed",
        };
        let origin = if self.with_positions { format!(" at {}", function.origin) } else { String::new() };
        let (parameters, result) = (self.parameters(function, function.parameters()), self.types.text(function.result));
        let vector = function.vector.map(|number| format!(" vector {number}")).unwrap_or_default();
        self.lines.push(format!("fn {}({parameters}) -> {result}{inlining}{vector}{origin} {{", name(&function.name)));
        let order = reverse_postorder(function);
        let mut used = EntitySet::new();
        used.extend(order.iter().flat_map(|&block| function.blocks[block].uses()));
        for id in order {
            self.block(function, id, &used);
        }
        self.lines.push("}".to_owned());
    }

    fn block(&mut self, function: &Function, id: BlockId, used: &EntitySet<ValueId>) {
        let block = &function.blocks[id];
        let bare = id == function.entry || block.parameters.is_empty();
        let parameters =
            if bare { String::new() } else { format!("({})", self.parameters(function, &block.parameters)) };
        self.lines.push(format!("{id}{parameters}:"));
        for Statement { result, operation, position } in &block.statements {
            let ty = function.values[*result];
            let is_named = ty != TypeId::NONE || used.contains(*result);
            let target = if is_named { format!("{result}: {} = ", self.types.text(ty)) } else { String::new() };
            let operation = self.operation(function, operation);
            self.lines.push(format!("    {target}{operation}{}", self.position(*position)));
        }
        let transfer = self.transfer(&block.transfer);
        self.lines.push(format!("    {transfer}{}", self.position(block.position)));
    }

    fn parameters(&mut self, function: &Function, parameters: &[ValueId]) -> String {
        commas(parameters, |&value| {
            let owned = if function.owned.contains(value) { "owned " } else { "" };
            format!("{owned}{value}: {}", self.types.text(function.values[value]))
        })
    }

    fn position(&self, position: PositionId) -> String {
        let mut text = String::new();
        let mut next = self.with_positions.then_some(position);
        while let Some(Position { origin, line, column, inlined_at }) = next.map(|id| self.program.positions[id]) {
            text.insert_str(0, &format!(" at {origin}:{line}:{column}"));
            next = inlined_at;
        }
        text
    }

    fn operation(&mut self, function: &Function, operation: &Operation) -> String {
        let vacancy = |may_be_vacant: &bool| if *may_be_vacant { "?" } else { "" };
        match operation {
            Operation::Constant(constant) => self.constant(*constant),
            Operation::Unary(operator, value) => format!("{} {value}", operator.word()),
            Operation::Binary(operator, left, right) => format!("{} {left}, {right}", operator.word()),
            Operation::Compare(operator, left, right) => format!("{} {left}, {right}", operator.word()),
            Operation::Convert(conversion, value) => format!("{} {value}", conversion.word()),
            Operation::Choose { condition, then, otherwise } => format!("choose {condition}, {then}, {otherwise}"),
            Operation::Assume { value, low, high } => format!("assume {value}, {low}, {high}"),
            Operation::Tuple(fields) => format!("tuple{}", arguments(fields)),
            Operation::Select(value, index) => format!("select {value}, {index}"),
            Operation::Cast(value) => format!("cast {value}"),
            Operation::Is(value, ty) => format!("is {value}, {}", self.types.text(*ty)),
            Operation::Length(value) => format!("length {value}"),
            Operation::Nested(value) => format!("nested {value}"),
            Operation::AddressOf(value) => format!("address_of {value}"),
            Operation::Load(place) => format!("load {}", self.place(function, *place)),
            Operation::Store(place, value) => format!("store {}, {value}", self.place(function, *place)),
            Operation::Copy { target, target_start, source, source_start, count, is_settled } => {
                let word = if *is_settled { "copy_settled" } else { "copy" };
                format!("{word} {target}[{target_start}], {source}[{source_start}], {count}")
            }
            Operation::Extern(id, values) => format!("extern {}{}", self.extern_name(*id), arguments(values)),
            Operation::Unlikely => "unlikely".to_owned(),
            Operation::KeepAlive(value) => format!("keep_alive {value}"),
            Operation::Retain { value, may_be_vacant } => format!("retain{} {value}", vacancy(may_be_vacant)),
            Operation::Release { value, may_be_vacant } => format!("release{} {value}", vacancy(may_be_vacant)),
        }
    }

    fn constant(&self, constant: Constant) -> String {
        match constant {
            Constant::Bool(value) => value.to_string(),
            Constant::Int(value) => value.to_string(),
            Constant::Float(bits) if f64::from_bits(bits).is_finite() => format!("{:?}", f64::from_bits(bits)),
            Constant::Float(bits) => format!("float_bits {bits}"),
            Constant::Tag => "tag".to_owned(),
            Constant::Vacant => "vacant".to_owned(),
            Constant::Data(id) => format!("data {id}"),
            Constant::Frozen(id) => format!("frozen {id}"),
            Constant::EmptyArray => "empty_array".to_owned(),
            Constant::Static(object) => format!("static {}", self.object_name(object)),
        }
    }

    fn place(&self, function: &Function, place: Place) -> String {
        match place {
            Place::Global(global) => format!("${}", name(&self.program.globals[global].name)),
            Place::Field(object, index) => {
                let field = function.values.get(object).and_then(|&ty| self.field_name(ty, index as usize));
                format!("{object}.{}", field.unwrap_or_else(|| index.to_string()))
            }
            Place::Element(array, index) => format!("{array}[{index}]"),
            Place::Bytes(array, offset) => format!("{array} bytes[{offset}]"),
            Place::Address(address) => format!("*{address}"),
        }
    }

    /// Its name, if that finds it again.
    fn field_name(&self, ty: TypeId, index: usize) -> Option<String> {
        let Type::Object(object) = self.program.types[ty] else { return None };
        let fields = &self.program.types.objects[object].fields;
        let wanted = &fields.get(index)?.name;
        fields[..index].iter().all(|field| field.name != *wanted).then(|| name(wanted))
    }

    fn transfer(&mut self, transfer: &Transfer) -> String {
        let marked = |marker: &str, target: &Option<Edge>| {
            target.as_ref().map(|target| format!(" {marker} {}", edge(target))).unwrap_or_default()
        };
        match transfer {
            Transfer::Bug => "bug".to_owned(),
            Transfer::Goto(target) => format!("goto {}", edge(target)),
            Transfer::Branch { condition, then, otherwise } => {
                format!("branch {condition} -> {} else {}", edge(then), edge(otherwise))
            }
            Transfer::Case { value, arms } => {
                let arms = commas(arms, |(ty, target)| format!("{} -> {}", self.types.text(*ty), edge(target)));
                format!("case {value} {{{arms}}}")
            }
            Transfer::Try { operation, success, failure } => {
                format!("try {} -> {} else {}", self.fallible(operation), edge(success), edge(failure))
            }
            Transfer::Call { callee, arguments: values, next, handler } => {
                let callee = self.function_name(*callee);
                format!("call {callee}{}{}{}", arguments(values), marked("->", next), marked("catch", handler))
            }
            Transfer::Raise { exception, fresh, handler } => {
                format!("{} {exception}{}", if *fresh { "raise" } else { "reraise" }, marked("catch", handler))
            }
            Transfer::Return(value) => format!("return {value}"),
        }
    }

    fn fallible(&mut self, operation: &Fallible) -> String {
        match operation {
            Fallible::Checked(operator, left, right) => format!("{} {left}, {right}", operator.word()),
            Fallible::New(object, values) => format!("new {}{}", self.object_name(*object), arguments(values)),
            Fallible::NewClosure(object, values) => {
                format!("new_closure {}{}", self.object_name(*object), arguments(values))
            }
            Fallible::NewArray { element, length, unfilled } => {
                format!("new_{} {}, {length}", if *unfilled { "unfilled" } else { "array" }, self.types.text(*element))
            }
            Fallible::CheckStack => "check_stack".to_owned(),
        }
    }
}

fn commas<Item>(items: &[Item], text: impl FnMut(&Item) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(", ")
}

fn arguments(values: &[ValueId]) -> String {
    format!("({})", commas(values, ValueId::to_string))
}

fn edge(edge: &Edge) -> String {
    if edge.arguments.is_empty() {
        edge.block.to_string()
    } else {
        format!("{}{}", edge.block, arguments(&edge.arguments))
    }
}

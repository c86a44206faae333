//! Makes the main module of a kernel's image from its schema, and checks each part of the schema as it uses it.
//!
//! What does not depend on the schema is in the library. The text names those parts as language items, and imports only
//! the public modules that the script names.

use indexmap::{IndexMap, IndexSet};
use ruff_python_stdlib::identifiers::is_identifier;
use rustc_hash::FxHashMap;

use super::schema::{Description, Reply, Rpc, Schema, Table, TableId, Value};
use super::template::{Holes, own_name};
use crate::Form::{Cold, Embedded, HostVariable, Inline};
use crate::GlueMember::*;
use crate::Hook::{AwaitReply, ExchangeChanges, ReadSize, SendRequest, ServeCalls};
use crate::Intrinsic::Unsupported;
use crate::KnownClass::UntypedResult;
use crate::{HiddenField, Protocol, Symbol};

/// What the host learns from the kernel's reaching one of the glue's functions.
pub(super) enum Purpose {
    /// It fills an object of this table.
    Fill(TableId),
    Rpc(usize),
    Attention,
}

pub(super) struct Glue {
    pub text: String,
    pub holes: Holes,
    /// The variable of each value that has one.
    pub names: FxHashMap<Value, Symbol>,
    pub purposes: FxHashMap<Symbol, Purpose>,
    /// The script's name for the function that each stub stands for.
    pub stubs: Vec<(Symbol, Symbol)>,
}

pub(super) struct Writer<'a> {
    pub schema: &'a Schema,
    pub glue: Glue,
    variables: IndexSet<&'a str>,
    libraries: IndexSet<String>,
    constants: IndexMap<Value, String>,
    complaint: Option<String>,
}

/// Fails with the first thing that is wrong with the schema.
pub(super) fn write(schema: &Schema) -> Result<Glue, String> {
    let Some(Table::Variables(variables)) = schema.tables.first() else {
        return Err("the first table is not that of the variables".to_owned());
    };
    let (names, purposes) = Default::default();
    let mut writer = Writer {
        schema,
        glue: Glue { text: String::new(), holes: Holes::default(), names, purposes, stubs: Vec::new() },
        variables: variables.iter().map(|(name, _)| name.as_str()).collect(),
        libraries: IndexSet::new(),
        constants: IndexMap::new(),
        complaint: None,
    };
    writer.functions();
    writer.stubs();
    writer.classes();
    writer.modules();
    writer.readers();
    writer.numbers();
    writer.changes();
    writer.entry();
    writer.finish()
}

/// Each item with a comma after it, which in parentheses is a tuple for any number of them.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| item + ", ").collect()
}

impl Writer<'_> {
    fn functions(&mut self) {
        for (number, function) in self.schema.functions.iter().enumerate() {
            self.line(format!("function_{number} = {Embedded}({number})"));
            // The function takes the library's names from the library, where one that is missing costs nothing.
            for (_, value) in function.names.iter().filter(|(_, value)| !matches!(value, Value::Library(..))) {
                self.shared(value);
            }
        }
        for (number, name) in self.variables.clone().into_iter().enumerate() {
            let field = self.quoted_name(name);
            self.line(format!("variable_{number} = {HostVariable}({field})"));
        }
    }

    fn stubs(&mut self) {
        for (number, Rpc(description, reply)) in self.schema.rpcs.iter().enumerate() {
            let [call, post] =
                ["True", "False"].map(|waits| format!("{SendRequest}({number}, {waits}, arguments, keywords)"));
            let body = match reply {
                Reply::Result(slot) => format!("{call}; return {AwaitReply}({})", self.reader(*slot)),
                Reply::ResultOrArgument(slot) => {
                    format!("{call}; return {AwaitReply}({}, arguments)", self.reader(*slot))
                }
                Reply::Untyped => format!("{call}; return {AwaitReply}({UntypedResult})"),
                Reply::NotAwaited => post,
                Reply::Refused(reason) => self.refusal(reason),
            };
            // An argument that the kernel has no more use for is then freed before the answer, which may send it back.
            if self.schema.entry.keeps_in_step && !matches!(reply, Reply::Refused(_)) {
                self.line(format!("@{Inline}"));
            }
            self.stub(&format!("rpc_{number}"), description, &body);
            self.glue.purposes.insert(own_name(&format!("rpc_{number}")), Purpose::Rpc(number));
        }
        for (number, (description, function)) in self.schema.managers.iter().enumerate() {
            let (decorator, function) = (self.library("contextlib", "contextmanager"), self.value(function));
            let body = format!("return {decorator}({function})(*arguments, **keywords)");
            self.stub(&format!("manager_{number}"), description, &body);
        }
    }

    fn stub(&mut self, name: &str, description: &Description, body: &str) {
        self.line(format!("def {name}(*arguments, **keywords): {body}"));
        self.glue.stubs.push((own_name(name), description.qualified_name.as_str().into()));
        for (attribute, value) in &description.attributes {
            let (attribute, value) = (self.name(attribute), self.value(value));
            self.line(format!("{name}.{attribute} = {value}"));
        }
    }

    /// The first two tests spare each instance of `number_of` most of the others.
    fn numbers(&mut self) {
        let (mut classes, mut functions) = (String::new(), String::new());
        for (number, subject) in self.schema.given.iter().enumerate() {
            let test = format!("if subject is {}: return {number}\n", self.value(subject));
            match subject {
                Value::Class(_) => classes += &format!("        {test}"),
                _ => functions += &format!("    {test}"),
            }
        }
        self.line(format!("def {NumberOf}(subject):\n    if not callable(subject): return -1"));
        self.line(format!("    if isinstance(subject, type):\n{classes}        return -1\n{functions}    return -1"));
    }

    fn changes(&mut self) {
        let each_table = |line: &dyn Fn(usize) -> String| (0..self.schema.tables.len()).map(line).collect::<String>();
        let sends = each_table(&|table| format!("    table_{table}.{SendChanges}(sweeps)\n"));
        let updates =
            each_table(&|table| format!("        if table == {table}: table_{table}.{Update}(fill_{table})\n"));
        let clears = each_table(&|table| format!("    table_{table}.{Clear}()\n"));
        let (mut saves, mut restores) = (String::new(), String::new());
        for (variable, module) in &self.schema.entry.generators {
            let (variable, module) = (self.value(&Value::Variable(variable.clone())), self.library_module(module));
            saves += &format!("    global {variable}\n    {variable} = {module}.getstate()\n");
            restores += &format!("    {module}.setstate({variable})\n");
        }
        self.line(format!("def {SendChanges}(sweeps):\n{sends}"));
        self.line(format!("def {BeforeChanges}():\n{saves}    pass"));
        self.line(format!(
            "@{Cold}\ndef {ReceiveChanges}():\n    while (table := {ReadSize}()) >= 0:\n{updates}{restores}"
        ));
        self.line(format!("@{Cold}\ndef {ClearTables}():\n{clears}"));
        self.line(format!("@{Cold}\ndef {Attend}(): {ExchangeChanges}()"));
        self.glue.purposes.insert(own_name(Attend.into()), Purpose::Attention);
    }

    /// The class that the library is given.
    fn entry(&mut self) {
        let entry = &self.schema.entry;
        let received = listed(entry.arguments.iter().map(|argument| self.reader(argument.slot) + "()"));
        let passed = entry.arguments.iter().enumerate();
        let passed = listed(passed.map(|(index, it)| format!("{}arguments[{index}]", self.keyword(&it.keyword))));
        let preparations = listed(entry.preparations.iter().map(|call| self.value(call)));
        let (kernel, variables, exception) = (self.value(&entry.kernel), self.tabled(0), self.reader(entry.exceptions));
        self.line(format!("@{Cold}\ndef {ReadVariables}(): return {variables}"));
        self.line(format!("@{Cold}\ndef {ReadArguments}(): return ({received})"));
        self.line(format!("def {ReadException}(): return {exception}()"));
        self.line(format!("def {Prepare}(): ({preparations})"));
        self.line(format!("@{Inline}\ndef {Call}(arguments): return {kernel}({passed})"));

        self.line("class Glue:");
        let functions = [
            NumberOf,
            SendChanges,
            BeforeChanges,
            ReceiveChanges,
            ClearTables,
            Attend,
            ReadVariables,
            ReadArguments,
            ReadException,
            Prepare,
            Call,
        ];
        let settings = [
            (KeepsInStep, self.value(&Value::Bool(entry.keeps_in_step))),
            (Extension, self.library_module(&entry.extension)),
        ];
        for (name, value) in functions.map(|name| (name, format!("staticmethod({name})"))).into_iter().chain(settings) {
            let name = self.name(name.into());
            self.line(format!("    {name} = {value}"));
        }
    }

    fn finish(mut self) -> Result<Glue, String> {
        let mut imports = String::new();
        for (number, module) in self.libraries.iter().enumerate() {
            imports += &format!("import {} as library_{number}\n", self.glue.holes.add(module));
        }
        for (number, expression) in std::mem::take(&mut self.constants).into_values().enumerate() {
            self.line(format!("constant_{number} = {expression}"));
        }
        self.line(format!("{ServeCalls}(Glue)"));
        self.glue.text.insert_str(0, &imports);
        self.complaint.map_or(Ok(self.glue), Err)
    }

    /// An expression, which may stand anywhere after the statements of what it names.
    pub fn value(&mut self, value: &Value) -> String {
        let schema = self.schema;
        let variable = match value {
            Value::None => return "None".to_owned(),
            Value::Ellipsis => return "...".to_owned(),
            Value::NotImplemented => return self.name("NotImplemented"),
            Value::Bool(truth) => return if *truth { "True" } else { "False" }.to_owned(),
            Value::Int(number) => return number.0.to_string(),
            Value::Float(bits) => return float_literal(f64::from_bits(*bits)),
            Value::Str(text) => return self.text(text),
            Value::Bytes(bytes) => return format!("b'{}'", bytes.escape_ascii()),
            Value::Tuple(items) => return format!("({})", listed(items.iter().map(|item| self.value(item)))),
            Value::Library(module, name) => return self.library(module, name),
            Value::Member(class, name) => return format!("{}.{}", self.value(class), self.name(name)),
            Value::Call(callee, arguments) => {
                let arguments = listed(arguments.iter().map(|(name, it)| self.keyword(name) + &self.value(it)));
                return format!("{}({arguments})", self.value(callee));
            }
            Value::LibraryModule(module) => self.library_module(module),
            Value::Function(number) => self.numbered("function", *number, schema.functions.len()),
            Value::Rpc(number) => self.numbered("rpc", *number, schema.rpcs.len()),
            Value::Manager(number) => self.numbered("manager", *number, schema.managers.len()),
            Value::Class(number) => self.numbered("class", *number, schema.classes.len()),
            Value::Module(number) => self.numbered("module", *number, schema.modules.len()),
            Value::Variable(name) => {
                let number = self.variables.get_index_of(name.as_str());
                self.require(number.is_some(), || format!("there is no variable '{name}'"));
                format!("variable_{}", number.unwrap_or_default())
            }
        };
        self.glue.names.entry(value.clone()).or_insert_with(|| own_name(&variable));
        variable
    }

    /// For a function's body: an expression that gives the same object each time.
    pub fn shared(&mut self, value: &Value) -> String {
        let expression = self.value(value);
        let has_a_name = self.glue.names.contains_key(value) && !self.constants.contains_key(value);
        if has_a_name || matches!(value, Value::Library(..)) {
            return expression;
        }
        let variable = format!("constant_{}", self.constants.insert_full(value.clone(), expression).0);
        self.glue.names.insert(value.clone(), own_name(&variable));
        variable
    }

    pub fn library(&mut self, module: &str, name: &str) -> String {
        format!("{}.{}", self.library_module(module), self.name(name))
    }

    fn library_module(&mut self, module: &str) -> String {
        self.require(module.split('.').all(is_identifier), || format!("'{module}' is not the name of a module"));
        format!("library_{}", self.libraries.insert_full(module.to_owned()).0)
    }

    pub fn numbered(&mut self, kind: &str, number: usize, count: usize) -> String {
        self.require(number < count, || format!("there is no {kind} number {number}"));
        format!("{kind}_{number}")
    }

    /// Of an attribute or a member.
    pub fn name(&mut self, name: &str) -> String {
        self.require(!name.starts_with('$'), || format!("the name '{name}' begins with '$', which is reserved"));
        self.glue.holes.add(name)
    }

    pub fn quoted_name(&mut self, name: &str) -> String {
        format!("'{}'", self.name(name))
    }

    /// Of one of the library's private attributes.
    pub fn private(&mut self, name: Protocol) -> String {
        self.glue.holes.add(name.symbol().as_str())
    }

    /// The attributes with the name, the `str` and the `repr` of an exception's stand-in.
    pub fn stand_in_texts(&mut self) -> [String; 3] {
        [Protocol::ShownName.symbol(), Protocol::Text.symbol(), HiddenField::Shown.symbol()]
            .map(|name| self.glue.holes.add(name.as_str()))
    }

    pub fn text(&mut self, text: &str) -> String {
        format!("'{}'", self.glue.holes.add(text))
    }

    /// What stands before an argument.
    pub fn keyword(&mut self, keyword: &Option<String>) -> String {
        keyword.as_ref().map_or_else(String::new, |name| self.glue.holes.add(name) + "=")
    }

    pub fn refusal(&mut self, reason: &str) -> String {
        format!("{Unsupported}({}, '')", self.text(reason))
    }

    pub fn require(&mut self, holds: bool, complaint: impl FnOnce() -> String) {
        if !holds {
            self.complaint.get_or_insert_with(complaint);
        }
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.glue.text += line.as_ref();
        self.glue.text.push('\n');
    }
}

fn float_literal(number: f64) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    match number.abs() {
        f64::INFINITY => format!("{sign}1e999"),
        size if size.is_nan() => format!("{sign}float('nan')"),
        size => format!("{sign}{size:?}"),
    }
}

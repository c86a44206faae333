//! The glue's classes, which stand in for the script's classes and modules.

use ruff_python_stdlib::identifiers::is_identifier;

use super::glue::{Writer, listed};
use super::schema::{Class, Construction, DataField, Form, Member, Value};
use crate::Form::{HostClass, HostVariable};
use crate::Hook::{ConstructOnDevice, ReadNothing};
use crate::KnownClass::UntypedResult;
use crate::Protocol;

impl Writer<'_> {
    pub(super) fn classes(&mut self) {
        let mut is_begun = vec![false; self.schema.classes.len()];
        (0..is_begun.len()).for_each(|number| self.class_after_its_needs(number, &mut is_begun));
    }

    fn class_after_its_needs(&mut self, number: usize, is_begun: &mut [bool]) {
        let Some(class) = self.schema.classes.get(number).filter(|_| !is_begun[number]) else { return };
        is_begun[number] = true;
        let mut pending = evaluated_by_statement(class);
        while let Some(value) = pending.pop() {
            match value {
                Value::Class(needed) => self.class_after_its_needs(*needed, is_begun),
                Value::Tuple(items) => pending.extend(items),
                Value::Member(class, _) => pending.push(class),
                Value::Call(callee, arguments) => pending.extend(arguments.iter().map(|it| &it.1).chain([&**callee])),
                _ => {}
            }
        }
        self.class(number, class);
    }

    fn class(&mut self, number: usize, class: &Class) {
        let [name, qualified_name] = [&class.name, &class.qualified_name].map(|name| self.text(name));
        let [present, fields, invariants] = [&class.present, &class.computable, &class.invariants]
            .map(|names| listed(names.iter().map(|name| self.quoted_name(name))));
        self.line(format!(
            "@{HostClass}(name={name}, qualified_name={qualified_name}, \
            present=({present}), fields=({fields}), invariants=({invariants}))"
        ));
        if let Form::Dataclass(options, _) = &class.form {
            let options = listed(options.iter().map(|(name, value)| self.option(name, value)));
            let decorator = self.library("dataclasses", "dataclass");
            self.line(format!("@{decorator}({options})"));
        }
        let (name, bases) = (self.value(&Value::Class(number)), listed(class.bases.iter().map(|it| self.value(it))));
        self.line(format!("class {name}({bases}):\n    pass"));
        self.fields(&class.form);
        self.construction(&class.construction);
        class.members.iter().for_each(|(member_name, member)| self.member(&name, member_name, member));
    }

    fn option(&mut self, name: &str, value: &Value) -> String {
        match value {
            // It has no value until a call begins.
            Value::Variable(_) if name == "default" => format!("default_factory=lambda: {}", self.value(value)),
            _ => format!("{}={}", self.name(name), self.value(value)),
        }
    }

    fn fields(&mut self, form: &Form) {
        match form {
            Form::Plain => {}
            Form::Dataclass(_, fields) => fields.iter().for_each(|field| self.data_field(field)),
            Form::Enum(members) => {
                for (name, value) in members {
                    // A value that the device cannot have gives way to one that no operation accepts.
                    let value = match value {
                        Some(value) => self.value(value),
                        None => format!("({UntypedResult}(), {})", self.text(name)),
                    };
                    let name = self.name(name);
                    self.line(format!("    {name} = {value}"));
                }
            }
            Form::NamedTuple(fields) => {
                for (name, default) in fields {
                    let default = default.as_ref().map_or_else(String::new, |it| format!(" = {}", self.value(it)));
                    let name = self.parameter(name);
                    self.line(format!("    {name}: object{default}"));
                }
            }
        }
    }

    fn data_field(&mut self, field: &DataField) {
        let annotation =
            if field.is_passing { self.library("dataclasses", "InitVar") + "[object]" } else { "object".to_owned() };
        let options = listed(field.options.iter().map(|(name, value)| self.option(name, value)));
        let (name, maker) = (self.parameter(&field.name), self.library("dataclasses", "field"));
        self.line(format!("    {name}: {annotation} = {maker}({options})"));
    }

    /// The name of a field that is also a parameter of its class's constructor.
    fn parameter(&mut self, name: &str) -> String {
        self.require(is_identifier(name), || format!("the name of the field '{name}' is not an identifier"));
        self.name(name)
    }

    fn construction(&mut self, construction: &Construction) {
        let constructor = match construction {
            Construction::Inherited => return,
            Construction::OnDevice => ConstructOnDevice.to_string(),
            Construction::OnHost(rpc) => self.value(rpc),
            Construction::Refused(reason) => format!("lambda *arguments, **keywords: {}", self.refusal(reason)),
        };
        let name = self.private(Protocol::Construct);
        self.line(format!("    {name} = classmethod({constructor})"));
    }

    fn member(&mut self, class: &str, name: &str, member: &Member) {
        let name = self.name(name);
        let value = match member {
            Member::Value(variable @ Value::Variable(field)) => {
                self.value(variable);
                format!("{HostVariable}({})", self.quoted_name(field))
            }
            Member::Value(value) => self.value(value),
            Member::StaticMethod(function) => format!("staticmethod({})", self.value(function)),
            Member::ClassMethod(function) => format!("classmethod({})", self.value(function)),
            Member::Property(getter, setter) => format!("property({}, {})", self.value(getter), self.value(setter)),
            Member::ComputedProperty(field) => format!("property(lambda self: self.{})", self.name(field)),
            Member::Refused(reason) => format!("property(lambda self: {})", self.refusal(reason)),
            Member::OfMembers(values) => {
                let choice = |(member, value): &(String, Value)| {
                    format!("{} if self is {class}.{} else ", self.value(value), self.name(member))
                };
                format!("property(lambda self: {}{ReadNothing}())", values.iter().map(choice).collect::<String>())
            }
            Member::ComputedMethod(field) => {
                let field = self.name(field);
                return self.line(format!("    def {name}(self): return self.{field}"));
            }
            Member::Cached(getter, field) => {
                let (getter, field) = (self.value(getter), self.name(field));
                self.line(format!("    @property\n    def {name}(self):"));
                self.line(format!("        if not hasattr(self, '{field}'): self.{field} = {getter}(self)"));
                self.line(format!("        return self.{field}"));
                return self.line(format!("    @{name}.setter\n    def {name}(self, item): self.{field} = item"));
            }
        };
        self.line(format!("    {name} = {value}"));
    }

    pub(super) fn modules(&mut self) {
        for (number, module) in self.schema.modules.iter().enumerate() {
            let name = self.text(&module.name);
            self.line(format!("@{HostClass}(name={name})\nclass class_of_module_{number}:\n    pass"));
            for (name, value) in &module.members {
                let (name, expression) = (self.name(name), self.shared(value));
                self.line(format!("    @property\n    def {name}(self): return {expression}"));
                if let Value::Variable(_) = value {
                    self.line(format!("    @{name}.setter\n    def {name}(self, item):"));
                    self.line(format!("        global {expression}\n        {expression} = item"));
                }
            }
            self.line(format!("module_{number} = class_of_module_{number}()"));
        }
    }

    /// A class for the exceptions that the kernel knows only by this base. They show as they do on the host.
    pub(super) fn exception_stand_in(&mut self, class: &str, base: &Value, name: &str) {
        let (base, name) = (self.value(base), self.text(name));
        let [shown_name, text, shown] = self.stand_in_texts();
        let [to_str, to_repr] = ["__str__", "__repr__"].map(|name| self.name(name));
        self.line(format!("@{HostClass}(name={name})\nclass {class}({base}):\n    {shown_name} = ''"));
        self.line(format!("    def {to_str}(self): return self.{text}\n    def {to_repr}(self): return self.{shown}"));
    }
}

fn evaluated_by_statement(class: &Class) -> Vec<&Value> {
    let mut values = Vec::from_iter(&class.bases);
    match &class.form {
        Form::Plain => {}
        Form::Dataclass(_, fields) => values.extend(fields.iter().flat_map(|field| &field.options).map(|it| &it.1)),
        Form::Enum(fields) | Form::NamedTuple(fields) => values.extend(fields.iter().flat_map(|it| &it.1)),
    }
    for (_, member) in &class.members {
        match member {
            Member::Value(value) | Member::StaticMethod(value) | Member::ClassMethod(value) => values.push(value),
            Member::Property(getter, setter) => values.extend([getter, setter]),
            _ => {}
        }
    }
    values
}

//! `namedtuple` and `NamedTuple`. What does not depend on the fields' names is in `collections/_named.py`.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_python_stdlib::identifiers::is_identifier;
use ruff_text_size::Ranged;

use super::{Generated, tuple_text};
use crate::declare::Declarer;
use crate::declare::{ClassInfo, Static};
use crate::parsed::scopes::ScopeId;
use crate::syntax::{items_of, name_of};
use crate::*;

struct Field {
    name: Symbol,
    annotation: Option<Annotation>,
    default: Option<Static>,
}

impl<'t> Declarer<'t> {
    /// `None` unless the name, the fields and the defaults are constants.
    pub(crate) fn named_tuple_from_call(&mut self, scope: ScopeId, call: &'t ast::ExprCall) -> Option<ClassId> {
        let arguments = &call.arguments;
        let name = self.constant_text(scope, arguments.find_argument_value("typename", 0)?)?;
        let mut fields = Vec::new();
        for item in items_of(arguments.find_argument_value("field_names", 1)?) {
            let (names, annotation) = match items_of(item) {
                [name, annotation] => (name, Some(self.annotation(scope, annotation))),
                _ => (item, None),
            };
            let names = self
                .constant_text(scope, names)?
                .as_str()
                .split([',', ' ', '\t', '\n'])
                .filter(|name| !name.is_empty());
            fields.extend(names.map(|name| Field { name: name.into(), annotation: annotation.clone(), default: None }));
        }
        let defaults = arguments.find_keyword("defaults").map_or(&[][..], |defaults| items_of(&defaults.value));
        let first_default = fields.len().checked_sub(defaults.len())?;
        for (field, default) in fields[first_default..].iter_mut().zip(defaults) {
            field.default = Some(self.meaning(scope, default)?);
        }
        if arguments.find_keyword("rename").is_some() {
            return None;
        }
        let base = self.declared_class(KnownClass::NamedTupleBase);
        let class = self.new_class(scope, name, call.range(), vec![base], ClassInfo::default());
        self.add_tuple_fields(class, &fields);
        Some(class)
    }

    pub(super) fn constant_text(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Symbol> {
        match self.meaning(scope, expression)? {
            Static::Constant(Constant::Str(text)) => Some(Symbol::from(&*text)),
            _ => None,
        }
    }

    pub(super) fn expand_named_tuple(&mut self, class: ClassId, scope: ScopeId, node: &'t ast::StmtClassDef) {
        let mut fields = Vec::new();
        for statement in node.body.iter().filter_map(Stmt::as_ann_assign_stmt) {
            let Some(name) = name_of(&statement.target).map(Symbol::from) else { continue };
            let variable = self.parsed.scopes[scope].variables.get(&name).copied();
            let default = variable.map(|variable| Static::Global(self.global_of(variable)));
            fields.push(Field { name, annotation: Some(self.annotation(scope, &statement.annotation)), default });
        }
        self.classes[class].fields.clear();
        self.add_tuple_fields(class, &fields);
    }

    fn add_tuple_fields(&mut self, class: ClassId, fields: &[Field]) {
        if let Some(message) = complaint(fields) {
            return self.report(Diagnostic::error(self.classes[class].span, message));
        }
        let mut generated = Generated::default();
        let tuple = generated.class(self.declared_class(KnownClass::Tuple));
        let (mut parameters, mut optional, mut defaults) = (String::new(), String::new(), String::new());
        for (index, Field { name, default, .. }) in fields.iter().enumerate() {
            generated.line(format!("@__xc.inline\ndef __xc_item_{index}(self):\n    return self.__items__()[{index}]"));
            parameters += &format!(", {name}");
            optional += &format!(", {name}=__xc.ABSENT");
            if let Some(default) = default.clone().map(|default| generated.preset(default)) {
                parameters += &format!("={default}");
                defaults += &format!("'{name}': {default}, ");
            }
        }
        let each = |write: &dyn Fn(Symbol) -> String| tuple_text(fields.iter().map(|field| write(field.name)));
        generated.line(format!("@__xc.fresh\n@__xc.inline\ndef __new__(__xc_class{parameters}):"));
        generated.line(format!("    return {tuple}.__new__(__xc_class, {})", each(&|name| name.to_string())));
        generated.line(format!("@__xc.fresh\ndef _replace(__xc_self, /{optional}):"));
        let kept = each(&|name| format!("__xc_self.{name} if {name} is __xc.ABSENT else {name}"));
        generated.line(format!("    return {tuple}.__new__(__xc.class_of(__xc_self), {kept})"));
        let shown: Vec<_> = fields.iter().map(|field| format!("{0}={{self.{0}!r}}", field.name)).collect();
        generated.line(format!("def __repr__(self):\n    return f'{{type(self).__name__}}({})'", shown.join(", ")));
        generated.line(format!("_fields = {}\n_field_defaults = {{{defaults}}}", each(&|name| format!("'{name}'"))));

        let functions = self.generate(class, generated);
        let (getters, methods) = functions.split_at(fields.len());
        for (field, &(_, getter)) in fields.iter().zip(getters) {
            self.classes[class]
                .members
                .insert(field.name, ClassMember::Property { getter, setter: None, deleter: None });
        }
        for &(name, method) in methods {
            self.classes[class].members.entry(name).or_insert(ClassMember::Method(method));
        }
        let constructor = methods[0].1;
        for (parameter, field) in self.definitions[constructor].parameters[1..].iter_mut().zip(fields) {
            parameter.annotation = field.annotation.clone();
        }
        for name in ["_fields", "_field_defaults"].map(Symbol::from) {
            if let Some(Static::Global(global)) = self.static_member(self.definitions[constructor].module, name) {
                self.classes[class].members.insert(name, ClassMember::Variable(global));
            }
        }
        self.classes[class].slots = Some(Vec::new());
        self.info(class).match_args = Some(fields.iter().map(|field| field.name).collect());
    }
}

fn complaint(fields: &[Field]) -> Option<String> {
    fields.iter().enumerate().find_map(|(index, Field { name, default, .. })| {
        if !is_identifier(name.as_str()) {
            Some(format!("field names must be valid identifiers: '{name}'"))
        } else if name.as_str().starts_with('_') {
            Some(format!("field names cannot start with an underscore: '{name}'"))
        } else if fields[..index].iter().any(|earlier| earlier.name == *name) {
            Some(format!("encountered duplicate field name: '{name}'"))
        } else {
            let follows_default = default.is_none() && fields[..index].iter().any(|earlier| earlier.default.is_some());
            follows_default.then(|| format!("non-default namedtuple field {name} cannot follow a default field"))
        }
    })
}

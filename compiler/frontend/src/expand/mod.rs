//! Writes the methods that `dataclass`, `NamedTuple`, `total_ordering` and `cached_property` stand for.
//!
//! They are written as Python text and read like a library module, except that no attribute in them is private.
//! In them, `__xc` is the module of intrinsics.

mod dataclass;
mod enumeration;
mod named_tuple;

use ruff_python_ast::StmtClassDef;

pub use dataclass::Field;

use crate::declare::Declarer;
use crate::declare::{Static, callee};
use crate::parsed::scopes::ScopeId;
use crate::*;

/// The text of some functions, and the names that it uses without defining them.
#[derive(Default)]
struct Generated {
    text: String,
    presets: NameMap<Static>,
}

impl Generated {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    /// A name for the value that no field or parameter can have.
    fn preset(&mut self, value: Static) -> Symbol {
        let name = Symbol::from(format!("__xc_{}", self.presets.len()));
        self.presets.insert(name, value);
        name
    }

    fn class(&mut self, class: ClassId) -> Symbol {
        self.preset(Static::Constant(Constant::Class(class)))
    }
}

/// `(a, b, )`, which is a tuple for any number of items.
fn tuple_text(items: impl IntoIterator<Item = String>) -> String {
    format!("({})", items.into_iter().map(|item| item + ", ").collect::<String>())
}

impl<'t> Declarer<'t> {
    pub(crate) fn expand_class(&mut self, class: ClassId, scope: ScopeId, node: &'t StmtClassDef) {
        if self.info(class).is_named_tuple {
            self.expand_named_tuple(class, scope, node);
        }
        if self.is_enum(class) {
            self.prefer_enum_text(class);
        }
        for decorator in node.decorator_list.iter().rev().map(|decorator| &decorator.expression) {
            match self.form(self.parent_of(scope), callee(decorator)) {
                Some(Form::Dataclass) => self.expand_dataclass(class, scope, node, decorator),
                Some(Form::TotalOrdering) => self.complete_ordering(class),
                _ => {}
            }
        }
    }

    /// The functions that the text defines, in order, as the class's own.
    fn generate(&mut self, class: ClassId, mut generated: Generated) -> Vec<(Symbol, DefinitionId)> {
        let intrinsics = Constant::Module(self.module_with(ModuleRole::Intrinsics));
        generated.presets.insert(static_symbol!("__xc"), Static::Constant(intrinsics));
        let module = self.parsed.add_generated(self.classes[class].module, generated.text);
        self.declarations.presets.insert(module, generated.presets);
        let mut functions = Vec::new();
        for (name, variable) in self.parsed.scopes[self.parsed.units[module].scope].variables.clone() {
            if let Some(Static::Constant(Constant::Function(id))) = self.variable_meaning(variable) {
                let definition = &mut self.definitions[id];
                definition.qualified_name = format!("{}.{name}", self.classes[class].qualified_name).into();
                definition.owner = Some(class);
                functions.push((name, id));
            }
        }
        functions
    }

    /// Adds the functions as methods, where the class's body has none of that name.
    fn add_methods(&mut self, class: ClassId, generated: Generated) {
        for (name, method) in self.generate(class, generated) {
            self.classes[class].members.entry(name).or_insert(ClassMember::Method(method));
        }
    }

    /// A member shows as a member, although the type that it is mixed with comes first in the order.
    fn prefer_enum_text(&mut self, class: ClassId) {
        for name in ["__repr__", "__str__", "__format__"].map(Symbol::from) {
            let candidates =
                self.classes[class].order.iter().filter(|&&base| !self.classes[base].library || self.is_enum(base));
            if let Some(method) = candidates.filter_map(|&base| self.classes[base].members.get(&name)).next().cloned() {
                self.classes[class].members.insert(name, method);
            }
        }
    }

    fn complete_ordering(&mut self, class: ClassId) {
        // For each root: its converse, the one that adds or drops equality, and its negation.
        const FAMILIES: [(&str, [&str; 3], bool); 4] = [
            ("lt", ["gt", "le", "ge"], true),
            ("le", ["ge", "lt", "gt"], false),
            ("gt", ["lt", "ge", "le"], true),
            ("ge", ["le", "gt", "lt"], false),
        ];
        let defines = |name: &str| {
            let name = Symbol::from(format!("__{name}__"));
            self.classes[class].order.iter().any(|&base| self.classes[base].members.contains_key(&name))
        };
        let Some((root, derived, is_strict)) = FAMILIES.into_iter().find(|(root, ..)| defines(root)) else {
            let message = "must define at least one ordering operation: < > <= >=";
            let (kind, span) = (self.raising(KnownClass::ValueError), self.classes[class].span);
            return self.fail_class(class, Fault { kind, span, message: message.to_owned(), hint: Hint::default() });
        };
        let results = match is_strict {
            true => ["not result and self != other", "result or self == other", "not result"],
            false => ["not result or self == other", "result and self != other", "not result"],
        };
        let mut generated = Generated::default();
        for (name, result) in derived.into_iter().zip(results).filter(|(name, _)| !defines(name)) {
            generated.line(format!("def __{name}__(self, other):\n    result = self.__{root}__(other)"));
            generated.line(format!("    return NotImplemented if result is NotImplemented else {result}"));
        }
        self.add_methods(class, generated);
    }

    pub(crate) fn cached_property(&mut self, class: ClassId, compute: DefinitionId) -> ClassMember {
        let mut generated = Generated::default();
        let field = format!("'{}'", cache_of(self.definitions[compute].name));
        let compute = generated.preset(Static::Constant(Constant::Function(compute)));
        generated.line(format!(
            "def read(self):
    kept = __xc.own_field(self, {field}, __xc.ABSENT)
    if kept is __xc.ABSENT:
        kept = {compute}(self)
        write(self, kept)
    return kept
def write(self, item):
    __xc.set_attribute(self, {field}, item)
def forget(self):
    write(self, __xc.ABSENT)"
        ));
        let [(_, getter), (_, setter), (_, deleter)] = self.generate(class, generated)[..] else {
            unreachable!("the text has three functions")
        };
        ClassMember::Property { getter, setter: Some(setter), deleter: Some(deleter) }
    }

    /// For a property or a static or class method with more decorators: a function that calls what those made.
    pub(crate) fn forwarder(&mut self, class: ClassId, function: ScopeId) -> DefinitionId {
        let mut generated = Generated::default();
        let target = generated.preset(Static::Global(self.decorated_global(function)));
        let name = self.parsed.scopes[function].name;
        generated.line(format!("def {name}(*arguments, **keywords):\n    return {target}(*arguments, **keywords)"));
        self.generate(class, generated)[0].1
    }

    pub(crate) fn decorated_global(&mut self, function: ScopeId) -> GlobalId {
        let parsed::scopes::Node::Function(node) = self.parsed.scopes[function].node else {
            unreachable!("only a def has decorators")
        };
        self.hidden_global(function, &node.name, node.name.as_str())
    }
}

//! The one contract between the compiler and the library: the table of language items.
//!
//! The library marks each item where it defines it, so no decision rests on how a name is spelt or where a file lies.

mod classes;
mod forms;
mod hooks;
mod intrinsics;
mod members;
mod public;
#[cfg(test)]
mod tests;

use std::path::Path;

use ruff_python_ast::{Decorator, Expr, Stmt};
use rustc_hash::FxHashMap;
use strum::{EnumString, VariantArray};

pub use classes::KnownClass;
pub use forms::Form;
pub use hooks::Hook;
pub use intrinsics::Intrinsic;
pub use members::*;
pub use public::{Builtin, BuiltinMethod};

use crate::declare::Declarer;
use crate::declare::Static;
use crate::parsed::prefixes;
use crate::parsed::scopes::{Node, ScopeId};
use crate::syntax::{name_of, text_of};
use crate::*;

/// A function or a class that the compiler knows.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum LangItem {
    Hook(Hook),
    Class(KnownClass),
    Intrinsic(Intrinsic),
}

/// What a library module is to the compiler. It lists these in `__lang__`, and those of a package hold for all of it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ModuleRole {
    /// A class that derives from one of its classes cannot be made while it has abstract methods.
    AbstractBases,
    /// Its arithmetic gives integers of any size, in a program whose conversions do.
    BigSums,
    /// The target's own takes its place.
    Board,
    /// What it defines is in CPython's `builtins`, or serves that.
    BuiltIn,
    /// Its names are the ones that need no import.
    BuiltinNames,
    /// What its classes keep in fields, CPython's keep outside `__dict__`.
    Exceptions,
    /// CPython has no such module, and a program that imports it may have callbacks that wait for a safe point.
    Firmware,
    /// Its classes all take type arguments.
    GenericClasses,
    Intrinsics,
    /// What a library module imports from it is not among that module's names.
    LendsNoNames,
    #[strum(serialize = "micropython")]
    MicroPython,
    #[strum(serialize = "micropython_variants")]
    MicroPythonVariants,
    /// CPython's messages name its classes with the module.
    NamedInMessages,
    /// CircuitPython lacks it, so its drivers fall back on Adafruit's module of the same name, which has more.
    #[strum(serialize = "not_in_circuitpython")]
    NotInCircuitPython,
    Numpy,
    /// ARTIQ's, whose annotations give the widths of integers.
    Syscalls,
    /// CPython words its functions' complaints in another way, and gives them another class.
    WrittenInC,
}

/// Which module has each mark. It is read off the text, since only the modules that a program needs are parsed.
#[derive(Default)]
pub struct LangIndex {
    homes: FxHashMap<LangItem, Symbol>,
    roles: Vec<(Symbol, ModuleRole)>,
}

impl LangItem {
    fn marked(mark: &str) -> LangItem {
        let item = mark.parse().map(LangItem::Hook).or_else(|_| mark.parse().map(LangItem::Class));
        item.unwrap_or_else(|_| panic!("`{mark}` is no language item"))
    }

    /// The item that a library definition with these decorators is.
    pub(crate) fn of(decorators: &[Decorator]) -> Option<LangItem> {
        let call = decorators.first()?.expression.as_call_expr()?;
        (name_of(&call.func)?.parse() == Ok(Form::Lang)).then_some(())?;
        Some(LangItem::marked(text_of(call.arguments.args.first()?)?))
    }
}

impl LangIndex {
    /// The path is from the library's root.
    pub fn add_file(&mut self, path: &Path, text: &str) {
        if path.extension().is_some_and(|it| it == "py" || it == "pyi") {
            let stem = path.with_extension("");
            let parts: Vec<_> = stem.iter().map(|part| part.to_string_lossy()).filter(|it| it != "__init__").collect();
            self.add_module(&parts.join("."), text);
        }
    }

    fn add_module(&mut self, module: &str, text: &str) {
        for mark in quoted_after("\n@lang(", text) {
            let earlier = self.homes.insert(LangItem::marked(mark), module.into());
            assert!(earlier.is_none(), "the library has two language items `{mark}`");
        }
        for role in quoted_after("\n__lang__ = ", text) {
            self.roles.push((module.into(), role.parse().unwrap_or_else(|_| panic!("`{role}` is no module's role"))));
        }
    }

    /// For a role that one module has.
    pub fn module_with(&self, role: ModuleRole) -> Option<Symbol> {
        self.roles.iter().find(|&&(_, other)| other == role).map(|&(name, _)| name)
    }

    pub(crate) fn roles_of(&self, module: Symbol) -> Vec<ModuleRole> {
        let own = |prefix| self.roles.iter().filter(move |&&(module, _)| module == prefix).map(|&(_, role)| role);
        prefixes(module).flat_map(own).collect()
    }
}

/// The quoted words on the rest of each line that has this start.
fn quoted_after<'a>(start: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = memchr::memmem::find_iter(text.as_bytes(), start).flat_map(|at| text[at + 1..].lines().next());
    lines.flat_map(|line| line.split('"').skip(1).step_by(2))
}

impl<'t> Declarer<'t> {
    pub fn hook(&mut self, hook: Hook) -> DefinitionId {
        match self.lang_item(LangItem::Hook(hook)) {
            Constant::Function(definition) => definition,
            _ => panic!("the hook {hook:?} is no function"),
        }
    }

    /// The class may still lack its members.
    pub(crate) fn declared_class(&mut self, class: KnownClass) -> ClassId {
        match self.lang_item(LangItem::Class(class)) {
            Constant::Class(id) => id,
            _ => panic!("the language item {class:?} is no class"),
        }
    }

    /// A missing one is a broken invariant.
    pub(crate) fn lang_item(&mut self, item: LangItem) -> Constant {
        if let Some(known) = self.declarations.lang_items.get(&item) {
            return known.clone();
        }
        let Some(Static::Constant(constant)) = self.find_lang_item(item) else {
            panic!("the library lacks the language item {item:?}")
        };
        self.declarations.lang_items.insert(item, constant.clone());
        constant
    }

    fn find_lang_item(&mut self, item: LangItem) -> Option<Static> {
        if let LangItem::Intrinsic(intrinsic) = item {
            let module = self.module_with(ModuleRole::Intrinsics);
            return self.static_member(module, <&str>::from(intrinsic).into());
        }
        let module = self.parsed.find_module(*self.parsed.lang.homes.get(&item)?, true).ok()?;
        let Node::Module(body) = self.parsed.scopes[self.parsed.units[module].scope].node else { return None };
        let name = body.iter().find_map(|statement| match statement {
            Stmt::FunctionDef(it) if LangItem::of(&it.decorator_list) == Some(item) => Some(&it.name),
            Stmt::ClassDef(it) if LangItem::of(&it.decorator_list) == Some(item) => Some(&it.name),
            _ => None,
        })?;
        self.static_member(module, name.as_str().into())
    }

    pub(crate) fn module_with(&mut self, role: ModuleRole) -> ModuleId {
        let name = self.parsed.lang.module_with(role);
        let module = name.and_then(|name| self.parsed.find_module(name, true).ok());
        module.unwrap_or_else(|| panic!("the library has no module for {role:?}"))
    }

    /// The language item that a constant is, if any.
    pub fn item_of(&self, constant: &Constant) -> Option<LangItem> {
        match *constant {
            Constant::Function(id) => match self.definitions[id].kind {
                DefinitionKind::Intrinsic(intrinsic) => Some(LangItem::Intrinsic(intrinsic)),
                _ => self.definitions[id].hook.map(LangItem::Hook),
            },
            Constant::Class(id) => self.classes[id].known.map(LangItem::Class),
            _ => None,
        }
    }

    /// The language item that an expression names, if any.
    pub(crate) fn named_item(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<LangItem> {
        let Static::Constant(constant) = self.meaning(scope, expression)? else { return None };
        self.item_of(&constant)
    }

    pub fn has_role(&self, module: ModuleId, role: ModuleRole) -> bool {
        self.parsed.units[module].roles.contains(&role)
    }
}

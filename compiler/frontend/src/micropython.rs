//! What is different in a module that shows it was written for MicroPython. `docs/micropython.md` lists the rules.

use ruff_python_ast::Expr;
use rustc_hash::FxHashMap;

use crate::declare::Declarer;
use crate::declare::{Static, callee};
use crate::parsed::Unit;
use crate::parsed::scopes::{Node, ScopeId};
use crate::*;

const OWN_MODULES: &[&str] = &[
    "framebuf",
    "pyb",
    "micropython",
    "rp2",
    "uarray",
    "uasyncio",
    "ubinascii",
    "ucollections",
    "uctypes",
    "uerrno",
    "uhashlib",
    "uheapq",
    "uio",
    "ujson",
    "umachine",
    "uos",
    "uplatform",
    "urandom",
    "ure",
    "uselect",
    "ustruct",
    "usys",
];

/// A user's own programs for xc import `machine` and `utime`, and expect CPython's rules.
pub fn is_micropythons_own(module: Symbol, importer: &Unit) -> bool {
    OWN_MODULES.contains(&module.as_str()) || (importer.installed && matches!(module.as_str(), "machine" | "utime"))
}

/// A library that is handed its bus may import nothing but `time`.
pub fn is_micropythons_clock(name: &str, user: &Unit) -> bool {
    user.installed && matches!(name, "sleep_ms" | "sleep_us" | "ticks_ms" | "ticks_us")
}

impl<'t> Declarer<'t> {
    pub(crate) fn is_micropython(&self, scope: ScopeId) -> bool {
        self.parsed.units[self.parsed.scopes[scope].module].micropython
    }

    /// What MicroPython's compiler makes of a name that no enclosing scope assigns.
    pub(crate) fn micropython_meaning(&mut self, scope: ScopeId, name: Symbol) -> Option<Static> {
        match name.as_str() {
            "const" => Some(Static::Constant(Constant::Function(self.hook(Hook::Const)))),
            "micropython" => Some(Static::Constant(Constant::Module(self.module_with(ModuleRole::MicroPython)))),
            // A constant is replaced all through its module, even if a class's body defines it.
            _ => {
                let module = self.parsed.scopes[scope].module;
                let (home, value) = *self.parsed.units[module].constants.get(&name)?;
                self.declarations.open_constants.insert((module, name)).then_some(())?;
                let meaning = self.meaning(home, value);
                self.declarations.open_constants.remove(&(module, name));
                meaning
            }
        }
    }

    pub(crate) fn is_const(&mut self, scope: ScopeId, function: &'t Expr) -> bool {
        self.is_micropython(scope) && self.named_item(scope, function) == Some(LangItem::Hook(Hook::Const))
    }

    pub fn variant_of(&mut self, function: DefinitionId) -> Option<DefinitionId> {
        if self.declarations.micropython_variants.is_none() {
            self.declarations.micropython_variants = Some(self.read_variants());
        }
        self.declarations.micropython_variants.as_ref()?.get(&function).copied()
    }

    fn read_variants(&mut self) -> FxHashMap<DefinitionId, DefinitionId> {
        let module = self.module_with(ModuleRole::MicroPythonVariants);
        let scope = self.parsed.units[module].scope;
        let Node::Module(body) = self.parsed.scopes[scope].node else { unreachable!("a unit's scope is a module") };
        let mut variants = FxHashMap::default();
        for function in body.iter().filter_map(|statement| statement.as_function_def_stmt()) {
            for decorator in function.decorator_list.iter().map(|decorator| &decorator.expression) {
                if let (Some(Form::Replaces), Expr::Call(call)) = (self.form(scope, callee(decorator)), decorator) {
                    let variant = self.definition_of(self.parsed.scopes.opened_by(function));
                    for original in &call.arguments.args {
                        let original = self.library_function(scope, original);
                        variants.insert(original.expect("`replaces` names a function or a method"), variant);
                    }
                }
            }
        }
        variants
    }

    fn library_function(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<DefinitionId> {
        if let Some(Static::Constant(Constant::Function(function))) = self.meaning(scope, expression) {
            return Some(function);
        }
        self.complete_classes();
        match self.member_of_base(scope, expression)? {
            ClassMember::Method(id) | ClassMember::ClassMethod(id) | ClassMember::StaticMethod(id) => Some(id),
            _ => None,
        }
    }
}

//! What is different in a module that shows it was written for MicroPython. `docs/micropython.md` lists the rules.

use ruff_python_ast::Expr;
use rustc_hash::FxHashMap;

use crate::declare::{Static, callee};
use crate::scopes::{Node, ScopeId};
use crate::*;

const OWN_MODULES: &[&str] = &[
    "framebuf",
    "pyb",
    "micropython",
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
pub fn is_micropythons_own(module: Symbol, importer: &Module) -> bool {
    OWN_MODULES.contains(&module.as_str()) || (importer.installed && matches!(module.as_str(), "machine" | "utime"))
}

/// A library that is handed its bus may import nothing but `time`.
pub fn is_micropythons_clock(name: &str, user: &Module) -> bool {
    user.installed && matches!(name, "sleep_ms" | "sleep_us" | "ticks_ms" | "ticks_us")
}

impl Environment {
    pub(crate) fn is_micropython(&self, scope: ScopeId) -> bool {
        self.modules[self.scopes[scope].module].micropython
    }

    /// What MicroPython's compiler makes of a name that no enclosing scope assigns.
    pub(crate) fn micropython_meaning(&mut self, scope: ScopeId, name: Symbol) -> Option<Static> {
        match name.as_str() {
            "const" => Some(Static::Constant(Constant::Function(self.hook(Hook::Const)))),
            "micropython" => Some(Static::Constant(Constant::Module(self.module_with(ModuleRole::MicroPython)))),
            // A constant is replaced all through its module, even if a class's body defines it.
            _ => {
                let (home, value) = self.units[self.scopes[scope].module].constants.swap_remove(&name)?;
                let meaning = self.meaning(home, value);
                self.units[self.scopes[scope].module].constants.insert(name, (home, value));
                meaning
            }
        }
    }

    pub(crate) fn is_const(&mut self, scope: ScopeId, function: &'static Expr) -> bool {
        self.is_micropython(scope) && self.named_item(scope, function) == Some(LangItem::Hook(Hook::Const))
    }

    /// The library function that a call from this module runs in place of another.
    pub fn variant_for(&mut self, caller: ModuleId, function: DefinitionId) -> Option<DefinitionId> {
        if !self.modules[caller].micropython {
            return None;
        }
        if self.micropython_variants.is_none() {
            self.micropython_variants = Some(self.read_variants());
        }
        self.micropython_variants.as_ref()?.get(&function).copied()
    }

    fn read_variants(&mut self) -> FxHashMap<DefinitionId, DefinitionId> {
        let module = self.module_with(ModuleRole::MicroPythonVariants);
        let scope = self.units[module].scope;
        let Node::Module(body) = self.scopes[scope].node else { unreachable!("a unit's scope is a module") };
        let mut variants = FxHashMap::default();
        for function in body.iter().filter_map(|statement| statement.as_function_def_stmt()) {
            for decorator in function.decorator_list.iter().map(|decorator| &decorator.expression) {
                if let (Some(Form::Replaces), Expr::Call(call)) = (self.form(scope, callee(decorator)), decorator) {
                    let variant = self.definition_of(self.scopes.opened_by(function));
                    for original in &call.arguments.args {
                        let original = self.library_function(scope, original);
                        variants.insert(original.expect("`replaces` names a function or a method"), variant);
                    }
                }
            }
        }
        variants
    }

    fn library_function(&mut self, scope: ScopeId, expression: &'static Expr) -> Option<DefinitionId> {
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

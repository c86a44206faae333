//! What code may assign on a class or a module after it has been made.

use super::Declarer;
use crate::parsed::scopes::ScopeId;
use crate::*;

impl<'t> Declarer<'t> {
    /// Whether the variable has a value from the end of its module's code on.
    pub(crate) fn stays_bound(&mut self, module: ModuleId, name: Symbol) -> bool {
        let Some(&variable) = self.parsed.scopes[self.parsed.units[module].scope].variables.get(&name) else {
            return false;
        };
        !self.parsed.scopes.variables[variable].deleted
            && self.assignments(variable).iter().any(|it| it.clause.is_none())
    }

    /// Gives the class a variable for each special method that it inherits, and that code may replace.
    pub(crate) fn adopt_replaced_specials(&mut self, class: ClassId, scope: ScopeId) {
        for (name, owner) in self.parsed.scopes.reflection.patched_specials.clone() {
            let mut inherited =
                self.classes[class].order.iter().filter_map(|&base| self.classes[base].members.get(&name));
            if let Some(&ClassMember::Method(method)) = inherited.next()
                && !self.classes[class].members.contains_key(&name)
                && matches!(name.as_str(), "__repr__" | "__str__" | "__eq__" | "__ne__" | "__hash__" | "__format__")
                && self.classes[class].bases.len() == 1
                && self.parsed.may_be_called(scope, owner)
            {
                let global = self.new_global(scope, name);
                self.globals[global].initial = Initial::Constant(Constant::Function(method));
                self.classes[class].members.insert(name, ClassMember::Variable(global));
            }
        }
    }

    pub fn module_attributes(&mut self, module: ModuleId) -> Vec<(Symbol, bool)> {
        let names = match self.parsed.units[module].runs() {
            true => self.parsed.scopes[self.parsed.units[module].scope].variables.keys().copied().collect(),
            false => self.parsed.exports(module).names,
        };
        let is_assignable = |env: &mut Declarer, name| {
            env.parsed.units[module].runs()
                && matches!(env.member_binding(module, name), Some(Binding::Global(it)) if !env.declarations.is_fixed(it))
        };
        names.into_iter().map(|name| (name, is_assignable(self, name))).collect()
    }
}

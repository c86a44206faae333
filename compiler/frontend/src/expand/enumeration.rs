//! The class that a call such as `Enum("State", "IDLE BUSY")` makes.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use crate::declare::Declarer;
use crate::declare::{ClassInfo, Static};
use crate::parsed::scopes::ScopeId;
use crate::syntax::items_of;
use crate::*;

impl<'t> Declarer<'t> {
    /// `None` for any other call, and unless all the names are constants.
    pub(crate) fn enum_from_call(&mut self, scope: ScopeId, call: &'t ast::ExprCall) -> Option<ClassId> {
        let [name, members] = &call.arguments.args[..] else { return None };
        if call.arguments.keywords.iter().any(|keyword| keyword.arg.as_deref() != Some("start")) {
            return None;
        }
        let Static::Constant(Constant::Class(base)) = self.meaning(scope, &call.func)? else { return None };
        if !self.classes[base].library || !self.is_enum(base) {
            return None;
        }
        let (name, members) = (self.constant_text(scope, name)?, self.listed_members(scope, members)?);
        let class = self.new_class(scope, name, call.range(), vec![base], ClassInfo::default());
        for (name, value) in members {
            let global = self.new_global(scope, name);
            self.classes[class].members.insert(name, ClassMember::Variable(global));
            self.info(class).listed_members.push((global, value));
        }
        Some(class)
    }

    fn listed_members(&mut self, scope: ScopeId, members: &'t Expr) -> Option<Vec<(Symbol, Option<&'t Expr>)>> {
        if let Some(names) = self.constant_text(scope, members) {
            let names = names.as_str().split([',', ' ', '\t', '\n']).filter(|name| !name.is_empty());
            return Some(names.map(|name| (name.into(), None)).collect());
        }
        let pairs: Vec<_> = match members {
            Expr::Dict(dict) => dict.items.iter().map(|item| (item.key.as_ref(), Some(&item.value))).collect(),
            _ => items_of(members).iter().map(items_of).map(|pair| (pair.first(), pair.get(1))).collect(),
        };
        pairs.into_iter().map(|(name, value)| Some((self.constant_text(scope, name?)?, value))).collect()
    }
}

//! The outcome of a test that asks only about constants, and about what xc is.

use std::cmp::Ordering;

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, UnaryOp};
use ruff_text_size::Ranged;

use super::{Origin, Static};
use crate::declare::Declarer;
use crate::parsed::scopes::{ScopeId, Source, VariableId};
use crate::syntax::{address, text_of};
use crate::*;

/// A value that is known without running anything, and that nothing can change.
#[derive(Clone)]
enum Known {
    Constant(Constant),
    Tuple(Vec<Known>),
    /// One of the library's records of constants, such as `sys.version_info`, by the scope of its class.
    Record(ScopeId),
}

impl<'t> Declarer<'t> {
    pub(crate) fn decided(&mut self, scope: ScopeId, test: &'t Expr) -> Option<bool> {
        // ARTIQ's arithmetic and comparisons are not Python's.
        if !self.parsed.unit_of(scope).runs() || self.is_artiq(scope) {
            return None;
        }
        if let Some(&known) = self.declarations.decisions.get(&address(test)) {
            return known;
        }
        self.declarations.decisions.insert(address(test), None);
        let decision = self.truth(scope, test);
        self.declarations.decisions.insert(address(test), decision);
        decision
    }

    fn truth(&mut self, scope: ScopeId, test: &'t Expr) -> Option<bool> {
        if let Expr::BoolOp(operation) = test {
            let decisive = operation.op == BoolOp::Or;
            let outcomes: Vec<_> = operation.values.iter().map(|value| self.decided(scope, value)).collect();
            let is_decisive = outcomes.contains(&Some(decisive));
            return (is_decisive || !outcomes.contains(&None)).then_some(is_decisive == decisive);
        }
        match self.known(scope, test)? {
            Known::Constant(Constant::None) => Some(false),
            Known::Constant(Constant::Bool(truth)) => Some(truth),
            Known::Constant(Constant::Int(number)) => Some(number != 0),
            Known::Constant(Constant::Str(text)) => Some(!text.is_empty()),
            Known::Constant(Constant::Module(_) | Constant::Function(_)) => Some(true),
            _ => None,
        }
    }

    fn known(&mut self, scope: ScopeId, expression: &'t Expr) -> Option<Known> {
        let boolean = |truth| Known::Constant(Constant::Bool(truth));
        match (expression, self.meaning(scope, expression)) {
            (_, Some(Static::Constant(constant))) => Some(Known::Constant(constant)),
            (_, Some(Static::Global(global))) => self.known_in_library(global),
            (Expr::Tuple(tuple), _) => self.known_items(scope, &tuple.elts),
            (Expr::Name(name), _) => {
                self.known_variable(self.parsed.scopes.lookup(scope, name.id.as_str().into(), name.start())?)
            }
            (Expr::Attribute(attribute), _) => {
                let Known::Record(class) = self.known(scope, &attribute.value)? else { return None };
                self.known_variable(*self.parsed.scopes[class].variables.get(&Symbol::from(attribute.attr.as_str()))?)
            }
            (Expr::Subscript(subscript), _) => self.known_item(scope, subscript),
            (Expr::UnaryOp(unary), _) if unary.op == UnaryOp::Not => {
                Some(boolean(!self.decided(scope, &unary.operand)?))
            }
            (Expr::BoolOp(operation), _) => {
                let is_boolean = |known| matches!(known, Some(Known::Constant(Constant::Bool(_))));
                operation.values.iter().all(|value| is_boolean(self.known(scope, value))).then_some(())?;
                self.truth(scope, expression).map(boolean)
            }
            (Expr::Compare(compare), _) => self.compared(scope, compare).map(boolean),
            (Expr::Call(call), _) if call.arguments.keywords.is_empty() => self.asked(scope, call).map(boolean),
            _ => None,
        }
    }

    fn known_items(&mut self, scope: ScopeId, items: &'t [Expr]) -> Option<Known> {
        items.iter().map(|item| self.known(scope, item)).collect::<Option<_>>().map(Known::Tuple)
    }

    fn known_variable(&mut self, id: VariableId) -> Option<Known> {
        let Source::Value(value) = self.only_source(id)? else { return None };
        if self.is_patched(id) || !self.declarations.being_evaluated.insert(id) {
            return None;
        }
        let known = self.known(self.parsed.scopes.variables[id].scope, value);
        self.declarations.being_evaluated.remove(&id);
        known
    }

    fn known_in_library(&mut self, global: GlobalId) -> Option<Known> {
        let Initial::Lazy(initialiser) = self.globals[global].initial else { return None };
        let Origin::Initialiser(scope, Expr::Call(call)) = self.declarations.origins[&initialiser] else { return None };
        let [class] = &call.arguments.args[..] else { return None };
        match self
            .meaning(scope, class)
            .filter(|_| self.named_item(scope, &call.func) == Some(LangItem::Intrinsic(Intrinsic::Make)))?
        {
            Static::Constant(Constant::Class(class)) => self.info(class).scope.map(Known::Record),
            _ => None,
        }
    }

    /// A record that is a tuple has its public constants for items.
    fn items(&mut self, known: Known) -> Option<Vec<Known>> {
        match known {
            Known::Tuple(items) => Some(items),
            Known::Record(class) => {
                let (id, tuple) = (self.class_of(class)?, self.declared_class(KnownClass::Tuple));
                self.classes[id].order.contains(&tuple).then_some(())?;
                let variables = self.parsed.scopes[class].variables.clone().into_iter();
                let public = variables.filter(|(name, _)| !name.as_str().starts_with('_'));
                public.map(|(_, variable)| self.known_variable(variable)).collect()
            }
            Known::Constant(_) => None,
        }
    }

    fn known_item(&mut self, scope: ScopeId, subscript: &'t ast::ExprSubscript) -> Option<Known> {
        let items = self.known(scope, &subscript.value).and_then(|known| self.items(known))?;
        let mut position = |index| match self.meaning(scope, index)? {
            Static::Constant(Constant::Int(index)) => usize::try_from(index).ok(),
            _ => None,
        };
        match &*subscript.slice {
            Expr::Slice(ast::ExprSlice { lower, upper: Some(upper), step: None, .. }) => {
                let start = lower.as_deref().map_or(Some(0), &mut position)?;
                Some(Known::Tuple(items.get(start..position(upper)?)?.to_vec()))
            }
            index => items.get(position(index)?).cloned(),
        }
    }

    fn compared(&mut self, scope: ScopeId, compare: &'t ast::ExprCompare) -> Option<bool> {
        let ([operator], [right]) = (&compare.ops[..], &compare.comparators[..]) else { return None };
        let left = self.known(scope, &compare.left)?;
        let is_search = matches!(operator, CmpOp::In | CmpOp::NotIn);
        let right = match right {
            Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. }) if is_search => {
                self.known_items(scope, elts)?
            }
            _ => self.known(scope, right)?,
        };
        let is_none = |known: &Known| matches!(known, Known::Constant(Constant::None));
        Some(match operator {
            CmpOp::In | CmpOp::NotIn => self.contains(right, left)? == (*operator == CmpOp::In),
            CmpOp::Is | CmpOp::IsNot => is_none(&right).then(|| is_none(&left))? == (*operator == CmpOp::Is),
            CmpOp::Eq => self.order(left, right)?.is_eq(),
            CmpOp::NotEq => self.order(left, right)?.is_ne(),
            CmpOp::Lt => self.order(left, right)?.is_lt(),
            CmpOp::LtE => self.order(left, right)?.is_le(),
            CmpOp::Gt => self.order(left, right)?.is_gt(),
            CmpOp::GtE => self.order(left, right)?.is_ge(),
        })
    }

    fn contains(&mut self, container: Known, item: Known) -> Option<bool> {
        if let (Known::Constant(Constant::Str(text)), Known::Constant(Constant::Str(part))) = (&container, &item) {
            return Some(text.contains(&**part));
        }
        let orders = self.items(container)?.into_iter().map(|other| self.order(item.clone(), other));
        Some(orders.collect::<Option<Vec<_>>>()?.contains(&Ordering::Equal))
    }

    fn order(&mut self, left: Known, right: Known) -> Option<Ordering> {
        use Constant::{Bool, Int, Str};
        match (&left, &right) {
            (Known::Constant(left), Known::Constant(right)) => {
                matches!((left, right), (Bool(_), Bool(_)) | (Int(_), Int(_)) | (Str(_), Str(_)))
                    .then(|| left.cmp(right))
            }
            _ => {
                let (left, right) = (self.items(left)?, self.items(right)?);
                let by_length = left.len().cmp(&right.len());
                let mut orders = left.into_iter().zip(right).map(|(left, right)| self.order(left, right));
                orders.find(|&order| order != Some(Ordering::Equal)).unwrap_or(Some(by_length))
            }
        }
    }

    /// `hasattr` on one of xc's modules, and how a text starts.
    fn asked(&mut self, scope: ScopeId, call: &'t ast::ExprCall) -> Option<bool> {
        match (&*call.func, &call.arguments.args[..]) {
            (Expr::Attribute(method), [prefix]) if method.attr.parse() == Ok(BuiltinMethod::Startswith) => {
                let Known::Constant(Constant::Str(text)) = self.known(scope, &method.value)? else { return None };
                Some(text.starts_with(text_of(prefix)?))
            }
            (function, [module, name]) => {
                let name = text_of(name).filter(|name| !name.starts_with("__"))?;
                let Known::Constant(Constant::Module(module)) = self.known(scope, module)? else { return None };
                (self.named_item(scope, function) == Some(LangItem::Hook(Hook::Hasattr))
                    && self.parsed.units[module].is_library())
                .then(|| self.static_member(module, name.into()).is_some())
            }
            _ => None,
        }
    }
}

//! The items of a list that is annotated with one of numpy's scalar types. Each is converted where it is written: in
//! a display, a comprehension, an assignment to a subscript, or a call of `append` or `insert`.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use crate::flow::Local;
use crate::syntax::name_of;
use crate::*;

impl<'t> Translator<'_, 't> {
    /// Has the items of a new list converted when `value`, which is bound for `target`, is lowered.
    pub(super) fn pin_items(&mut self, target: &'t Expr, value: &'t Expr) {
        if let Some(annotation) = self.annotation_of(target) {
            self.mark_items(value, &annotation);
        }
    }

    pub(super) fn pin_added_item(&mut self, call: &'t ast::ExprCall) {
        if let Expr::Attribute(method) = &*call.func
            && let ("append", [item]) | ("insert", [_, item]) = (method.attr.as_str(), &call.arguments.args[..])
            && let Some(annotation) = self.annotation_of(&method.value).and_then(|list| self.items_of_list(&list))
        {
            self.mark(item, annotation);
        }
    }

    /// The value as the element that `target` names keeps it.
    pub(super) fn pinned_element(&mut self, target: &'t Expr, value: Local) -> Local {
        let annotation = self.annotation_of(target);
        self.at(target).pinned(value, annotation.as_ref())
    }

    pub(super) fn pinned_if_marked(&mut self, item: &'t Expr, value: Local) -> Local {
        match self.pinned_items.get(&item.range()).cloned() {
            Some(annotation) => self.at(item).pinned(value, Some(&annotation)),
            None => value,
        }
    }

    fn mark(&mut self, item: &'t Expr, annotation: Annotation) {
        self.mark_items(item, &annotation);
        if !item.is_starred_expr() && self.env.pinned_class(&annotation).is_some() {
            self.pinned_items.insert(item.range(), annotation);
        }
    }

    fn mark_items(&mut self, value: &'t Expr, list: &Annotation) {
        let Some(annotation) = self.items_of_list(list) else { return };
        match value {
            Expr::List(display) => display.elts.iter().for_each(|item| self.mark(item, annotation.clone())),
            Expr::ListComp(comprehension) => self.mark(&comprehension.elt, annotation),
            Expr::BinOp(joined) => {
                [&joined.left, &joined.right].into_iter().for_each(|part| self.mark_items(part, list))
            }
            _ => {}
        }
    }

    fn items_of_list(&mut self, annotation: &Annotation) -> Option<Annotation> {
        let Annotation::Class(class, arguments) = annotation else { return None };
        arguments.first().filter(|_| *class == self.env.declared_class(KnownClass::List)).cloned()
    }

    /// Of a variable, of a field of `self`, or of an element of one of those.
    fn annotation_of(&mut self, place: &'t Expr) -> Option<Annotation> {
        match place {
            _ if !self.is_user || self.env.is_installed(self.scope) => None,
            Expr::Name(name) => {
                let variable = self.env.parsed.scopes.lookup(self.scope, name.id.as_str().into(), name.start())?;
                let variable = &self.env.parsed.scopes.variables[variable];
                let owner = &self.env.parsed.scopes[variable.scope];
                let parameter = owner.node.parameters().and_then(|all| all.find(&name.id));
                let (scope, written) = match parameter.and_then(|parameter| parameter.annotation()) {
                    Some(written) => (owner.parent?, written),
                    None => (variable.scope, variable.annotation?),
                };
                Some(self.env.annotation(scope, written))
            }
            Expr::Attribute(field) => {
                let (scopes, owner) = (&self.env.parsed.scopes, name_of(&field.value)?);
                let method = &scopes[scopes[self.scope].frame];
                method.node.parameters()?.iter().next().filter(|receiver| receiver.name() == owner)?;
                let mut fields = scopes[method.parent?].annotated_attributes.iter();
                let &(scope, _, written) = fields.find(|(_, name, _)| name.as_str() == field.attr.as_str())?;
                Some(self.env.annotation(scope, written))
            }
            Expr::Subscript(element) if !element.slice.is_slice_expr() => {
                self.annotation_of(&element.value).and_then(|list| self.items_of_list(&list))
            }
            _ => None,
        }
    }
}

//! Assignments and `del`.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use super::expression::binary_operator;
use crate::flow::Local;
use crate::syntax::items_of;
use crate::*;

fn is_sequence(expression: &Expr) -> bool {
    matches!(expression, Expr::Tuple(_) | Expr::List(_))
}

impl<'t> Translator<'_, 't> {
    pub(super) fn assign_statement(&mut self, targets: &'t [Expr], value: &'t Expr) {
        if self.env.form(self.scope, declare::callee(value)) == Some(Form::HostVariable) {
            return;
        }
        if let [Expr::Name(name)] = targets
            && (self.defines_type(name, value) || self.class_assignment(name, value))
        {
            return;
        }
        if let [target] = targets
            && is_sequence(target)
            && is_sequence(value)
            && let (targets, values) = (items_of(target), items_of(value))
            && targets.len() == values.len()
            && !targets.iter().chain(values).any(Expr::is_starred_expr)
        {
            targets.iter().zip(values).for_each(|(target, value)| self.note_native(target, value));
            let values: Values = values.iter().map(|value| self.expression(value)).collect();
            let mut pairs: Vec<_> = targets.iter().zip(values).collect();
            if self.assigns_backwards(targets) {
                pairs.reverse();
            }
            return pairs.into_iter().for_each(|(target, value)| self.assign(target, value));
        }
        targets.iter().for_each(|target| self.note_native(target, value));
        self.pin_items(&targets[0], value);
        let value = self.expression(value);
        targets.iter().for_each(|target| self.assign(target, value));
    }

    /// Whether the name is a type alias or a type variable, which no code has to store.
    fn defines_type(&mut self, name: &ast::ExprName, value: &'t Expr) -> bool {
        let meaning = self.target(&name.id).and_then(|variable| self.env.variable_meaning(variable));
        let defines_type = meaning.is_some_and(|meaning| meaning.is_compile_time_only());
        if defines_type {
            self.check_annotation_names(value);
        }
        defines_type
    }

    pub(super) fn annotated_statement(&mut self, statement: &'t ast::StmtAnnAssign) {
        if !matches!(self.env.parsed.scopes[self.scope].node, parsed::scopes::Node::Function(_)) {
            self.check_annotation_names(&statement.annotation);
        }
        if let Some(value) = &statement.value {
            self.assign_statement(std::slice::from_ref(&statement.target), value);
        }
    }

    pub(super) fn assign(&mut self, target: &'t Expr, value: Local) {
        match target {
            Expr::Name(name) if self.add_enum_member(name, value) => {}
            Expr::Name(name) => self.at(name).store_name(&name.id, value),
            Expr::Attribute(attribute) => {
                let (object, name) = (self.expression(&attribute.value), self.attribute_name(attribute));
                self.at(attribute).emit(Operation::SetAttribute { object, name, value });
            }
            Expr::Subscript(subscript) => {
                let (container, index) = (self.changed_container(&subscript.value), self.expression(&subscript.slice));
                let operands = [container, index, self.pinned_element(target, value)];
                self.at(subscript).operator(Operator::SetItem, &operands);
            }
            Expr::Tuple(_) | Expr::List(_) => self.at(target).unpack(items_of(target), value),
            _ => _ = self.error(target, "starred assignment target must be in a list or tuple", ""),
        }
    }

    fn unpack(&mut self, targets: &'t [Expr], value: Local) {
        if targets.iter().filter(|target| target.is_starred_expr()).count() > 1 {
            self.error(self.range, "multiple starred expressions in assignment", "");
        }
        let star = targets.iter().position(Expr::is_starred_expr);
        let count = self.integer(targets.len() as i64 - i64::from(star.is_some()));
        let items = self.hook(if star.is_some() { Hook::UnpackAtLeast } else { Hook::Unpack }, &[value, count]);
        let values: Values = (0..targets.len()).map(|index| self.unpacked(items, index, targets.len(), star)).collect();
        for (target, value) in targets.iter().zip(values) {
            self.assign(target.as_starred_expr().map_or(target, |starred| &starred.value), value);
        }
    }

    /// What the target at this index takes from a sequence that is long enough.
    pub(super) fn unpacked(&mut self, items: Local, index: usize, count: usize, star: Option<usize>) -> Local {
        match star {
            Some(star) if index == star => {
                let arguments = [items, self.integer(star as i64), self.integer((count - star - 1) as i64)];
                self.hook(Hook::StarredItems, &arguments)
            }
            Some(star) if index > star => self.item(items, index as i64 - count as i64),
            _ => self.item(items, index as i64),
        }
    }

    pub(super) fn augmented_statement(&mut self, statement: &'t ast::StmtAugAssign) {
        let update = |this: &mut Self, old: Local| {
            let operand = this.expression(&statement.value);
            let word = this.at(statement).viper_update(statement, [old, operand]);
            word.unwrap_or_else(|| {
                this.dialect_operator(Operator::InPlace(binary_operator(statement.op)), &[old, operand])
            })
        };
        match &*statement.target {
            Expr::Attribute(attribute) => {
                let (object, name) = (self.expression(&attribute.value), self.attribute_name(attribute));
                let old = self.at(attribute).emit(Operation::GetAttribute { object, name });
                let value = update(self, old);
                self.at(attribute).emit(Operation::SetAttribute { object, name, value });
            }
            Expr::Subscript(subscript) => {
                let (container, index) = (self.changed_container(&subscript.value), self.expression(&subscript.slice));
                let old = self.at(subscript).operator(Operator::GetItem, &[container, index]);
                let value = update(self, old);
                let value = self.pinned_element(&statement.target, value);
                self.at(subscript).operator(Operator::SetItem, &[container, index, value]);
            }
            target => {
                let old = self.expression(target);
                let value = update(self, old);
                self.assign(target, value);
            }
        }
    }

    pub(super) fn delete(&mut self, target: &'t Expr) {
        match target {
            Expr::Name(name) => {
                let Some(variable) = self.target(&name.id) else { return };
                if !self.env.variable_meaning(variable).is_some_and(|meaning| meaning.is_compile_time_only()) {
                    self.at(name).load_variable(variable);
                    self.unbind(variable);
                }
            }
            Expr::Attribute(attribute) => {
                let (object, name) = (self.expression(&attribute.value), self.attribute_name(attribute));
                self.at(attribute).emit(Operation::DeleteAttribute { object, name });
            }
            Expr::Subscript(subscript) => {
                let operands = [self.changed_container(&subscript.value), self.expression(&subscript.slice)];
                self.at(subscript).operator(Operator::DeleteItem, &operands);
            }
            Expr::Tuple(_) | Expr::List(_) => items_of(target).iter().for_each(|target| self.delete(target)),
            _ => _ = self.error(target.range(), "cannot delete this", ""),
        }
    }
}

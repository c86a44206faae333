//! `@micropython.viper`, whose integers are machine words. Which values are words is read off the text, as MicroPython
//! does, and `_xc.micropython.viper` has the operations.

use ruff_python_ast::{self as ast, Expr, UnaryOp};

use super::Translator;
use super::expression::{binary_operator, unary_operator};
use super::wrapping::wrapping_hook;
use crate::declare::Declarer;
use crate::declare::Static;
use crate::flow::Local;
use crate::parsed::scopes::{Node, VariableId};
use crate::syntax::name_of;
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Native {
    Signed,
    Unsigned,
    Pointer,
}

/// The library's function for a cast or an annotation, and what it gives.
fn cast(name: &str) -> Option<(Hook, Native)> {
    Some(match name {
        "int" => (Hook::ViperSigned, Native::Signed),
        "uint" => (Hook::ViperUnsigned, Native::Unsigned),
        "ptr" | "ptr8" => (Hook::ViperPtr8, Native::Pointer),
        "ptr16" => (Hook::ViperPtr16, Native::Pointer),
        "ptr32" => (Hook::ViperPtr32, Native::Pointer),
        _ => return None,
    })
}

impl<'t> Declarer<'t> {
    pub(crate) fn is_viper(&mut self, scope: parsed::scopes::ScopeId) -> bool {
        let (Node::Function(function), Some(outer)) =
            (self.parsed.scopes[scope].node, self.parsed.scopes[scope].parent)
        else {
            return false;
        };
        function.decorator_list.iter().any(|decorator| self.form(outer, &decorator.expression) == Some(Form::Viper))
    }
}

impl<'t> Translator<'_, 't> {
    /// `None` where the expression means what it does in Python.
    pub(super) fn viper_expression(&mut self, expression: &'t Expr) -> Option<Local> {
        self.natives.as_ref()?;
        match expression {
            Expr::Call(call)
                if let ([argument], Some((function, _))) = (&call.arguments.args[..], cast(name_of(&call.func)?)) =>
            {
                let argument = self.expression(argument);
                Some(self.at(call).hook(function, &[argument]))
            }
            _ if self.env.meaning(self.scope, expression).is_some() => None,
            Expr::BinOp(binary) => {
                let native = self.native(expression)?;
                let operands = [self.expression(&binary.left), self.expression(&binary.right)];
                Some(self.at(binary).word_operation(native, binary.op, operands))
            }
            Expr::UnaryOp(unary) => {
                let native = self.native(expression)?;
                let operand = self.expression(&unary.operand);
                let result = self.at(unary).operator(unary_operator(unary.op), &[operand]);
                Some(self.as_word(native, result))
            }
            _ => None,
        }
    }

    /// An augmented assignment to a word.
    pub(super) fn viper_update(&mut self, statement: &'t ast::StmtAugAssign, operands: [Local; 2]) -> Option<Local> {
        let native = self.native(&statement.target).filter(|&native| native != Native::Pointer)?;
        Some(self.word_operation(native, statement.op, operands))
    }

    /// A variable keeps the kind that it is first given.
    pub(super) fn note_native(&mut self, target: &'t Expr, value: &'t Expr) {
        let native = self.native(value);
        self.declare_native(target, native);
    }

    pub(super) fn note_counter(&mut self, statement: &'t ast::StmtFor) {
        let is_range = Builtin::called_by(&statement.iter) == Some(Builtin::Range);
        self.declare_native(&statement.target, is_range.then_some(Native::Signed));
    }

    fn declare_native(&mut self, target: &'t Expr, native: Option<Native>) {
        let variable = name_of(target).and_then(|name| self.target(name));
        let own = variable.filter(|&variable| self.env.parsed.scopes.variables[variable].scope == self.scope);
        if let (Some(variable), Some(natives)) = (own, &mut self.natives) {
            natives.entry(variable).or_insert(native);
        }
    }

    /// A parameter or a result, as its annotation casts it.
    pub(super) fn viper_cast(
        &mut self,
        variable: Option<VariableId>,
        annotation: Option<&Expr>,
        value: Local,
    ) -> Local {
        let Some(natives) = &mut self.natives else { return value };
        let cast = annotation.and_then(name_of).and_then(cast);
        natives.extend(variable.map(|variable| (variable, cast.map(|(_, native)| native))));
        match cast {
            Some((_, Native::Pointer)) if variable.is_none() => self.hook(Hook::ViperUnsigned, &[value]),
            Some((function, _)) => self.hook(function, &[value]),
            None => value,
        }
    }

    fn native_variable(&self, name: &str) -> Option<Option<Native>> {
        self.natives.as_ref()?.get(&self.target(name)?).copied()
    }

    fn native(&mut self, expression: &'t Expr) -> Option<Native> {
        self.natives.as_ref()?;
        match (expression, self.env.meaning(self.scope, expression)) {
            (Expr::Name(name), _) if let Some(native) = self.native_variable(&name.id) => native,
            (_, Some(Static::Constant(Constant::Int(_)))) => Some(Native::Signed),
            (Expr::Call(call), _) => Some(cast(name_of(&call.func)?)?.1),
            (Expr::Subscript(item), _) => (self.native(&item.value)? == Native::Pointer).then_some(Native::Signed),
            (Expr::UnaryOp(unary), _) if unary.op != UnaryOp::Not => self.native(&unary.operand),
            (Expr::If(choice), _) => self.native(&choice.body),
            (Expr::BinOp(binary), _) if !matches!(binary.op, ast::Operator::Div | ast::Operator::Pow) => {
                let (left, right) = (self.native(&binary.left)?, self.native(&binary.right)?);
                Some(if left == Native::Signed && right != Native::Pointer { left } else { Native::Unsigned })
            }
            _ => None,
        }
    }

    fn word_operation(&mut self, native: Native, operator: ast::Operator, operands: [Local; 2]) -> Local {
        let operands = operands.map(|operand| self.as_word(native, operand));
        let result = match wrapping_hook(operator) {
            Some(hook) => self.hook(hook, &operands),
            None => self.operator(Operator::Binary(binary_operator(operator)), &operands),
        };
        self.as_word(native, result)
    }

    fn as_word(&mut self, native: Native, value: Local) -> Local {
        self.hook(if native == Native::Signed { Hook::ViperSigned } else { Hook::ViperUnsigned }, &[value])
    }
}

//! Tuple, list, set and dict displays, and their comprehensions.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use crate::flow::Local;
use crate::*;

/// The longest tuple that keeps a type for each item.
const LONGEST_FIXED_TUPLE: usize = 16;
/// A longer tuple of numbers is a table, which code indexes with a variable.
const LONGEST_FIXED_NUMBERS: usize = 8;

fn is_number(expression: &Expr) -> bool {
    expression.as_unary_op_expr().map_or(expression, |unary| &unary.operand).is_number_literal_expr()
}

fn is_int(expression: &Expr) -> bool {
    let number = expression.as_unary_op_expr().map_or(expression, |unary| &unary.operand).as_number_literal_expr();
    number.is_some_and(|number| number.value.is_int())
}

impl<'t> Translator<'_, 't> {
    pub(super) fn expressions(&mut self, expressions: &'t [Expr]) -> Values {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    pub(super) fn tuple_display(&mut self, tuple: &'t ast::ExprTuple) -> Local {
        if tuple.elts.iter().any(Expr::is_starred_expr) {
            return self.spread(&tuple.elts);
        }
        if self.is_fixed_tuple(tuple) {
            let values = self.expressions(&tuple.elts);
            let made = self.at(tuple).emit(Operation::Tuple(values));
            self.keep_alive(made);
            return made;
        }
        self.filled(tuple, &tuple.elts, Hook::TupleFrom)
    }

    /// For a display with no starred item.
    pub(super) fn is_fixed_tuple(&self, tuple: &ast::ExprTuple) -> bool {
        let longest = if tuple.iter().all(is_number) { LONGEST_FIXED_NUMBERS } else { LONGEST_FIXED_TUPLE };
        tuple.len() <= longest || self.env.parsed.unit_of(self.scope).kind == parsed::UnitKind::Generated
    }

    /// The right side of `in`, where a short display needs no allocation.
    pub(super) fn container_to_search(&mut self, container: &'t Expr) -> Local {
        let items = match container {
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => &elts[..],
            _ => return self.expression(container),
        };
        if items.len() > LONGEST_FIXED_TUPLE || items.iter().any(Expr::is_starred_expr) {
            return self.expression(container);
        }
        let values = self.expressions(items);
        self.at(container).emit(Operation::Tuple(values))
    }

    /// An argument of a numpy function, which reads a list as it reads a tuple. As a tuple, a short display keeps its
    /// length and its items' types, which settle the dimensions and the dtype of an array.
    pub(super) fn array_like(&mut self, argument: &'t Expr) -> Local {
        let (Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. })) = argument else {
            return self.expression(argument);
        };
        let is_table = elts.len() > LONGEST_FIXED_NUMBERS
            && elts.iter().all(is_number)
            && elts.iter().all(|item| is_int(item) == is_int(&elts[0]));
        if is_table || elts.len() > LONGEST_FIXED_TUPLE || elts.iter().any(Expr::is_starred_expr) {
            return self.expression(argument);
        }
        let values = elts.iter().map(|item| self.array_like(item)).collect();
        self.at(argument).emit(Operation::Tuple(values))
    }

    fn filled(&mut self, whole: impl Ranged, items: &'t [Expr], hook: Hook) -> Local {
        let buffer = self.table_of_items(&whole, items).unwrap_or_else(|| {
            let values = self.expressions(items);
            self.at(&whole).emit(Operation::Buffer(values))
        });
        self.at(whole).hook(hook, &[buffer])
    }

    pub(super) fn new_list(&mut self) -> Local {
        self.filled(self.range, &[], Hook::ListFrom)
    }

    pub(super) fn list_display(&mut self, list: &'t ast::ExprList) -> Local {
        self.collection(list, &list.elts, Hook::ListFrom, ["append", "extend"])
    }

    pub(super) fn set_display(&mut self, set: &'t ast::ExprSet) -> Local {
        self.collection(set, &set.elts, Hook::SetFrom, ["add", "update"])
    }

    /// From the first starred item on, it grows by the two methods.
    fn collection(
        &mut self,
        whole: impl Ranged,
        items: &'t [Expr],
        hook: Hook,
        [add_one, add_many]: [&str; 2],
    ) -> Local {
        let (plain, rest) = items.split_at(items.iter().take_while(|item| !item.is_starred_expr()).count());
        let collection = self.filled(whole, plain, hook);
        for item in rest {
            let (method, operand) =
                item.as_starred_expr().map_or((add_one, item), |starred| (add_many, &starred.value));
            let operand = self.expression(operand);
            self.at(item).call_method(collection, method, &[operand]);
        }
        collection
    }

    pub(super) fn dict_display(&mut self, display: &'t ast::ExprDict) -> Local {
        let (plain, rest) = display.items.split_at(display.items.iter().take_while(|item| item.key.is_some()).count());
        let dict = if plain.is_empty() {
            self.at(display).construct(KnownClass::Dict, &[])
        } else {
            let buffers = self.table_of_entries(display, plain).unwrap_or_else(|| {
                let (keys, values): (Values, Values) =
                    plain.iter().map(|item| (self.optional(item.key.as_ref()), self.expression(&item.value))).unzip();
                [keys, values].map(|values| self.at(display).emit(Operation::Buffer(values)))
            });
            self.at(display).hook(Hook::DictFrom, &buffers)
        };
        for item in rest {
            let (key, value) = (item.key.as_ref().map(|key| self.expression(key)), self.expression(&item.value));
            match key {
                Some(key) => self.at(item).operator(Operator::SetItem, &[dict, key, value]),
                None => self.at(item).hook(Hook::AddMapping, &[dict, value]),
            };
        }
        dict
    }

    pub(super) fn comprehension(&mut self, whole: &'t Expr) -> Local {
        let scopes = &self.env.parsed.scopes;
        let (scope, clauses, key, item) = match whole {
            Expr::ListComp(list) => (scopes.opened_by(list), &list.generators, None, &list.elt),
            Expr::SetComp(set) => (scopes.opened_by(set), &set.generators, None, &set.elt),
            Expr::DictComp(dict) => (scopes.opened_by(dict), &dict.generators, dict.key.as_deref(), &dict.value),
            _ => unreachable!("this is a comprehension"),
        };
        let state = self.clause_state(&clauses[0]);
        let is_plain = clauses.len() == 1 && clauses[0].ifs.is_empty() && !clauses[0].is_async;
        let (result, method) = match whole {
            Expr::ListComp(_) if is_plain => (self.at(whole).hook(Hook::ListBuilderFor, &[state]), "append"),
            Expr::ListComp(_) => (self.at(whole).hook(Hook::ListBuilder, &[]), "append"),
            Expr::SetComp(_) => (self.at(whole).construct(KnownClass::Set, &[]), "add"),
            _ => (self.at(whole).construct(KnownClass::Dict, &[]), "__setitem__"),
        };
        self.in_scope(scope, |this| {
            this.open_scope(scope);
            let add = &mut |this: &mut Self| {
                let operands: Values =
                    key.into_iter().chain([&**item]).map(|operand| this.expression(operand)).collect();
                this.at(key.unwrap_or(item)).call_method(result, method, &operands);
            };
            this.with_own_variables(state, |this| this.nested(|this| this.clauses(clauses, state, add)));
        });
        if whole.is_list_comp_expr() {
            self.at(whole).call_method(result, Protocol::BuiltList.symbol(), &[])
        } else {
            result
        }
    }
}

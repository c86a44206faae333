//! Finds the local variables to which ARTIQ's inference gives 64 bits, as far as the function's own text shows.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};
use rustc_hash::FxHashSet;

use crate::syntax::name_of;

const TAKE_64_BITS: [&str; 3] = ["at_mu", "delay_mu", "wait_until_mu"];
const GIVE_64_BITS: [&str; 4] = ["get_rtio_counter_mu", "int64", "now_mu", "seconds_to_mu"];

pub fn wide_variables(function: &'static StmtFunctionDef) -> FxHashSet<&'static str> {
    let mut uses = Uses::default();
    uses.visit_body(&function.body);
    while let Some(&(first, second)) = uses.copies.iter().find(|(a, b)| uses.wide.contains(a) != uses.wide.contains(b))
    {
        uses.wide.extend([first, second]);
    }
    uses.wide
}

#[derive(Default)]
struct Uses {
    wide: FxHashSet<&'static str>,
    /// From `a = b`, which gives the two one type.
    copies: Vec<(&'static str, &'static str)>,
}

impl Visitor<'static> for Uses {
    fn visit_stmt(&mut self, statement: &'static Stmt) {
        if let Stmt::Assign(assignment) = statement {
            for target in assignment.targets.iter().filter_map(name_of) {
                self.copies.extend(name_of(&assignment.value).map(|source| (target, source)));
                self.wide.extend(calls_one_of(&assignment.value, &GIVE_64_BITS).then_some(target));
            }
        }
        if !statement.is_function_def_stmt() {
            walk_stmt(self, statement);
        }
    }

    fn visit_expr(&mut self, expression: &'static Expr) {
        if let Some(call) = expression.as_call_expr().filter(|_| calls_one_of(expression, &TAKE_64_BITS)) {
            self.wide.extend(call.arguments.args.iter().filter_map(name_of));
        }
        walk_expr(self, expression);
    }
}

fn calls_one_of(expression: &Expr, names: &[&str]) -> bool {
    let Some(call) = expression.as_call_expr() else { return false };
    let name = call.func.as_attribute_expr().map(|method| method.attr.as_str()).or(name_of(&call.func));
    name.is_some_and(|name| names.contains(&name))
}

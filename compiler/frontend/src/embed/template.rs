//! Code with holes. Its text has only the compiler's own words and numbers, and the script's names and strings are put
//! into the tree after it has been parsed, so nothing that they hold can be taken for code.
//!
//! Each of the code's own variables gets a prefix that is refused in the script's names, so none of those can hide one.

use indexmap::IndexSet;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::Symbol;

const OWN_PREFIX: &str = "$glue_";

#[derive(Default)]
pub(super) struct Holes(IndexSet<String>);

/// The name in the tree of a variable that the text calls this.
pub(super) fn own_name(name: &str) -> Symbol {
    format!("{OWN_PREFIX}{name}").into()
}

/// What the text called one of its own variables.
pub(super) fn written_name(name: Symbol) -> Option<&'static str> {
    name.as_str().strip_prefix(OWN_PREFIX)
}

impl Holes {
    /// An identifier that stands for exactly this name. In quotes, it stands for the string.
    pub fn add(&mut self, content: &str) -> String {
        let index = self.0.get_index_of(content).unwrap_or_else(|| self.0.insert_full(content.to_owned()).0);
        format!("_{index}")
    }

    fn content(&self, word: &str) -> Option<&str> {
        self.0.get_index(word.strip_prefix('_')?.parse().ok()?).map(String::as_str)
    }

    fn fill_label(&self, name: &mut ast::name::Name) {
        if let Some(content) = self.content(name) {
            *name = ast::name::Name::new(content);
        }
    }

    fn fill_variable(&self, name: &mut ast::name::Name) {
        *name = ast::name::Name::new(self.content(name).unwrap_or_else(|| own_name(name).as_str()));
    }
}

impl Transformer for Holes {
    fn visit_stmt(&self, statement: &mut Stmt) {
        match statement {
            Stmt::FunctionDef(ast::StmtFunctionDef { name, .. }) | Stmt::ClassDef(ast::StmtClassDef { name, .. }) => {
                self.fill_variable(&mut name.id);
            }
            Stmt::Global(global) => global.names.iter_mut().for_each(|name| self.fill_variable(&mut name.id)),
            _ => {}
        }
        transformer::walk_stmt(self, statement);
    }

    fn visit_expr(&self, expression: &mut Expr) {
        match expression {
            Expr::Name(name) => self.fill_variable(&mut name.id),
            Expr::Attribute(attribute) => self.fill_label(&mut attribute.attr.id),
            _ => {}
        }
        transformer::walk_expr(self, expression);
    }

    fn visit_parameter(&self, parameter: &mut ast::Parameter) {
        self.fill_variable(&mut parameter.name.id);
    }

    fn visit_keyword(&self, keyword: &mut ast::Keyword) {
        keyword.arg.iter_mut().for_each(|name| self.fill_label(&mut name.id));
        transformer::walk_keyword(self, keyword);
    }

    fn visit_alias(&self, alias: &mut ast::Alias) {
        self.fill_variable(&mut alias.asname.get_or_insert_with(|| alias.name.clone()).id);
        self.fill_label(&mut alias.name.id);
    }

    fn visit_string_literal(&self, literal: &mut ast::StringLiteral) {
        if let Some(content) = self.content(&literal.value) {
            literal.value = content.into();
        }
    }
}

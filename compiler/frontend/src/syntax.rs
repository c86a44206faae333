//! Parsing, and the limits that keep every later recursion over the tree bounded.

use std::rc::Rc;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::transformer::Transformer;
use ruff_python_ast::{self as ast, Expr, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, lexer, parse_unchecked};
use ruff_text_size::TextRange;

use crate::{Diagnostic, FileId, Span};

const MAX_FILE_BYTES: usize = 16 << 20;
/// These two are CPython's own limits.
const MAX_BRACKETS: usize = 200;
const MAX_INDENTATION: usize = 100;
/// Operators, calls and attributes that apply one to the result of another.
const MAX_CHAIN: usize = 2000;

/// Keeps the syntax trees for as long as the `Environment` lives.
#[derive(Default)]
pub struct Trees(Vec<Rc<ast::Mod>>);

impl Trees {
    pub fn parse_module(
        &mut self,
        file: FileId,
        text: &str,
        transformer: Option<&dyn Transformer>,
    ) -> Result<&'static [Stmt], Diagnostic> {
        let mut tree = parse(file, text, Mode::Module)?;
        if let (Some(transformer), ast::Mod::Module(module)) = (transformer, &mut tree) {
            transformer.visit_body(&mut module.body);
        }
        match self.keep(tree) {
            ast::Mod::Module(module) => Ok(&module.body),
            ast::Mod::Expression(_) => unreachable!("a module was asked for"),
        }
    }

    /// For a quoted annotation. The tree's ranges mean nothing in the file.
    pub fn parse_expression(&mut self, file: FileId, text: &str) -> Option<&'static Expr> {
        match self.keep(parse(file, text, Mode::ParenthesizedExpression).ok()?) {
            ast::Mod::Expression(expression) => Some(&expression.body),
            ast::Mod::Module(_) => unreachable!("an expression was asked for"),
        }
    }

    fn keep(&mut self, tree: ast::Mod) -> &'static ast::Mod {
        let tree = Rc::new(tree);
        let pointer = Rc::as_ptr(&tree);
        self.0.push(tree);
        // SAFETY: the tree is never changed, and is freed only with the `Environment`. References to it stay in that
        // environment's private tables and on the stack of its methods, and no destructor reads through one.
        unsafe { &*pointer }
    }
}

fn parse(file: FileId, text: &str, mode: Mode) -> Result<ast::Mod, Diagnostic> {
    check_limits(text).map_err(|(offset, message)| {
        Diagnostic::error(Span::of(file, TextRange::empty((offset as u32).into())), message)
            .with_hint("split it into smaller parts")
    })?;
    let parsed = parse_unchecked(text, ParseOptions::from(mode).with_target_version(PythonVersion::PY311));
    // The errors after the first are mostly its echoes.
    if let Some(error) = parsed.errors().iter().min_by_key(|error| error.location.start()) {
        let first_line = text[error.location].lines().next().unwrap_or_default();
        let range = TextRange::at(error.location.start(), (first_line.len() as u32).into());
        return Err(Diagnostic::error(Span::of(file, range), syntax_message(&error.error.to_string())));
    }
    if let Some(error) = parsed.unsupported_syntax_errors().first() {
        return Err(Diagnostic::error(Span::of(file, error.range), syntax_message(&error.to_string())));
    }
    Ok(parsed.into_syntax())
}

fn syntax_message(message: &str) -> String {
    let mut characters = message.chars();
    let message: String = characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect();
    format!("invalid syntax: {message}")
}

/// The parser recurses, so depth is measured on the tokens before it runs.
fn check_limits(text: &str) -> Result<(), (usize, String)> {
    if text.len() > MAX_FILE_BYTES {
        return Err((0, format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)));
    }
    let Some(message) = first_excess(text) else { return Ok(()) };
    // Tokens come without places, so find the first line whose end is past the limit.
    let starts: Vec<usize> = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let line = starts[1..].partition_point(|&end| first_excess(&text[..end]).is_none());
    Err((starts[line], message))
}

fn first_excess(text: &str) -> Option<String> {
    use TokenKind::*;
    let mut tokens = lexer::lex(text, Mode::Module);
    let (mut indentation, mut chain, mut open) = (0usize, 0, Vec::new());
    // A comma between a lambda's parameters does not end the chain that the lambda is part of.
    let mut lambdas = 0;
    loop {
        match tokens.next_token() {
            EndOfFile => return Option::None,
            Indent => indentation += 1,
            Dedent => indentation = indentation.saturating_sub(1),
            Lpar | Lsqb | Lbrace => {
                chain += 1;
                open.push(chain);
            }
            Rpar | Rsqb | Rbrace => chain = open.pop().unwrap_or(0),
            Newline | Semi => (chain, lambdas) = (0, 0),
            Lambda => (chain, lambdas) = (chain + 1, lambdas + 1),
            Colon if lambdas > 0 => lambdas -= 1,
            Comma if lambdas == 0 => chain = open.last().copied().unwrap_or(0),
            Name | Int | Float | Complex | String | Comment | NonLogicalNewline | Comma => {}
            FStringStart | FStringMiddle | FStringEnd => {}
            _ => chain += 1,
        }
        if open.len() > MAX_BRACKETS {
            return Some(format!("too many nested parentheses: the limit is {MAX_BRACKETS}"));
        }
        if indentation > MAX_INDENTATION {
            return Some(format!("too many levels of indentation: the limit is {MAX_INDENTATION}"));
        }
        if chain > MAX_CHAIN {
            return Some(format!("the expression is too long: the limit is {MAX_CHAIN} chained operations"));
        }
    }
}

/// The identity of a node, for side tables.
pub fn address<T>(node: &T) -> usize {
    std::ptr::from_ref(node) as usize
}

pub fn text_of(expression: &Expr) -> Option<&str> {
    expression.as_string_literal_expr().map(|literal| literal.value.to_str())
}

pub fn name_of(expression: &Expr) -> Option<&str> {
    expression.as_name_expr().map(|name| name.id.as_str())
}

/// The items of a tuple or list display, or else the expression alone.
pub fn items_of(expression: &Expr) -> &[Expr] {
    match expression {
        Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => elts,
        _ => std::slice::from_ref(expression),
    }
}

pub fn docstring(body: &[Stmt]) -> Option<Rc<str>> {
    text_of(&body.first()?.as_expr_stmt()?.value).map(Rc::from)
}

/// Whether the expression gives the same immutable value wherever and whenever it is evaluated.
pub fn is_literal(expression: &Expr) -> bool {
    match expression {
        Expr::UnaryOp(unary) => is_literal(&unary.operand),
        Expr::BinOp(binary) => is_literal(&binary.left) && is_literal(&binary.right),
        Expr::Tuple(tuple) => tuple.elts.iter().all(is_literal),
        _ => expression.is_literal_expr(),
    }
}

/// The clauses of an `if` that can run, with the tests that are left to run time.
pub fn live_clauses(statement: &ast::StmtIf, is_main: bool) -> Vec<(Option<&Expr>, &[Stmt])> {
    let first = (Some(&*statement.test), &statement.body[..]);
    let rest = statement.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
    let mut live = Vec::new();
    for (test, body) in std::iter::once(first).chain(rest) {
        match test.map_or(Some(true), |test| decided(test, is_main)) {
            Some(false) => {}
            Some(true) => {
                live.push((None, body));
                break;
            }
            None => live.push((test, body)),
        }
    }
    live
}

fn decided(test: &Expr, is_main: bool) -> Option<bool> {
    match test {
        Expr::Name(name) if name.id == "TYPE_CHECKING" => Some(false),
        Expr::Attribute(attribute) if &attribute.attr == "TYPE_CHECKING" => Some(false),
        Expr::Compare(compare) => match (name_of(&compare.left), &*compare.ops, text_of(&compare.comparators[0])) {
            (Some("__name__"), [ast::CmpOp::Eq], Some("__main__")) => Some(is_main),
            (Some("__name__"), [ast::CmpOp::NotEq], Some("__main__")) => Some(!is_main),
            _ => None,
        },
        _ => None,
    }
}

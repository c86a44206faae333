//! Parsing, and the limits that keep every later recursion over the tree bounded.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use elsa::FrozenVec;
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, Expr, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, Parsed, lexer, parse_unchecked};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::{Diagnostic, FileId, Span};

const MAX_FILE_BYTES: usize = 16 << 20;
/// These two are CPython's own limits.
const MAX_BRACKETS: usize = 200;
const MAX_INDENTATION: usize = 100;
/// Operators, calls and attributes that apply one to the result of another.
const MAX_CHAIN: usize = 2000;

/// Owns the syntax trees, which everything else in the frontend borrows.
#[derive(Default)]
pub struct Trees(FrozenVec<Box<ast::Mod>>);

impl Trees {
    /// With the first syntax error. The tree then has `pass` in place of each statement that is broken.
    pub fn parse_module(
        &self,
        file: FileId,
        text: &str,
        transformer: Option<&dyn Transformer>,
    ) -> (&[Stmt], Option<Diagnostic>) {
        if let Err((offset, message)) = check_limits(text) {
            let error = Diagnostic::error(Span::of(file, TextRange::empty((offset as u32).into())), message);
            return (&[], Some(error.with_hint("split it into smaller parts")));
        }
        let parsed = parse(text, Mode::Module);
        let (error, broken) = (first_error(file, text, &parsed), Broken::of(&parsed));
        let mut tree = parsed.into_syntax();
        let ast::Mod::Module(ast::ModModule { body, .. }) = &mut tree else { unreachable!("a module was asked for") };
        error.iter().for_each(|_| broken.visit_body(body));
        transformer.into_iter().for_each(|transformer| transformer.visit_body(body));
        (&self.0.push_get(Box::new(tree)).as_module().expect("it is still a module").body, error)
    }

    /// For a quoted annotation. The tree's ranges mean nothing in the file.
    pub fn parse_expression(&self, text: &str) -> Option<&Expr> {
        check_limits(text).ok()?;
        let parsed = Some(parse(text, Mode::ParenthesizedExpression)).filter(Parsed::has_no_syntax_errors)?;
        Some(&self.0.push_get(Box::new(parsed.into_syntax())).as_expression()?.body)
    }
}

fn parse(text: &str, mode: Mode) -> Parsed<ast::Mod> {
    parse_unchecked(text, ParseOptions::from(mode).with_target_version(PythonVersion::PY311))
}

/// The errors after the first are mostly its echoes.
fn first_error(file: FileId, text: &str, parsed: &Parsed<ast::Mod>) -> Option<Diagnostic> {
    let (range, message) = match parsed.errors().iter().min_by_key(|error| error.location.start()) {
        Some(error) => {
            let first_line = text[error.location].lines().next().unwrap_or_default();
            (TextRange::at(error.location.start(), (first_line.len() as u32).into()), error.error.to_string())
        }
        None => parsed.unsupported_syntax_errors().first().map(|error| (error.range, error.to_string()))?,
    };
    Some(Diagnostic::error(Span::of(file, range), syntax_message(&message)))
}

/// The places of the errors that no statement has been given up for yet.
struct Broken(RefCell<BTreeSet<TextSize>>);

impl Broken {
    fn of(parsed: &Parsed<ast::Mod>) -> Broken {
        let unsupported = parsed.unsupported_syntax_errors().iter().map(|error| error.range.start());
        Broken(RefCell::new(parsed.errors().iter().map(|error| error.location.start()).chain(unsupported).collect()))
    }
}

impl Transformer for Broken {
    fn visit_stmt(&self, statement: &mut Stmt) {
        transformer::walk_stmt(self, statement);
        let (range, mut errors) = (statement.range(), self.0.borrow_mut());
        // What is missing at a statement's end is reported just after it.
        if errors.extract_if(range.start()..=range.end(), |_| true).count() > 0 {
            *statement = Stmt::Pass(ast::StmtPass { range, node_index: Default::default() });
        }
    }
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

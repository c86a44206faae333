//! Turns a file of `test_*` functions into one program, which runs the test that the host selects at each reset.

use std::fmt::Write;
use std::path::Path;

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{CmpOp, Expr, Stmt, StmtAssert};
use ruff_text_size::Ranged;

use crate::sources::user_source;
use crate::stages::Stages;
use crate::{InternalError, Sources};

pub struct TestFile {
    sources: Sources,
    /// The file's text, with messages added to its asserts. Every line keeps its number.
    explained_text: String,
    /// The names of its `async` functions.
    awaited: Vec<String>,
    /// The module's own functions whose names start with `test_`, in order.
    pub tests: Vec<String>,
}

impl TestFile {
    /// `None` if the file has a syntax error, which checking it reports.
    pub fn parse(sources: &Sources) -> Result<Option<TestFile>, InternalError> {
        Stages::scope(false, |_| {
            let text = &sources.main.text;
            let module = ruff_python_parser::parse_module(text).ok()?.into_syntax();
            let mut tests: Vec<String> = Vec::new();
            for function in module.body.iter().filter_map(Stmt::as_function_def_stmt) {
                if function.name.starts_with("test_") && !tests.iter().any(|test| test == function.name.as_str()) {
                    tests.push(function.name.to_string());
                }
            }
            let awaited =
                module.body.iter().filter_map(Stmt::as_function_def_stmt).filter(|function| function.is_async);
            let awaited = awaited.map(|function| function.name.to_string()).collect();
            let mut explainer = Explainer { text, output: String::new(), copied: 0, in_function: false };
            explainer.visit_body(&module.body);
            explainer.insert(text.len(), "");
            Some(TestFile { sources: sources.clone(), explained_text: explainer.output, tests, awaited })
        })
    }

    /// A program that imports the file as written, and calls `tests[n]` when its start argument is `n`.
    pub fn program(&self) -> Sources {
        self.program_with(self.sources.main.text.clone())
    }

    /// The same, but a failed comparison in an `assert` shows its values. Its columns are not the user's.
    pub fn explaining_program(&self) -> Sources {
        self.program_with(self.explained_text.clone())
    }

    fn program_with(&self, text: String) -> Sources {
        let module = self.module_name();
        let mut main = format!("import {module}\nfrom __xc_test__ import selected_test\n\nnumber = selected_test()\n");
        for (number, test) in self.tests.iter().enumerate() {
            let runner = if self.awaited.contains(test) { "import asyncio; asyncio.run" } else { "" };
            writeln!(main, "if number == {number}:\n    {runner}({module}.{test}())").expect("a string takes any text");
        }
        Sources {
            main: user_source(format!("{}run_tests.py", xc_ssa::LIBRARY_PREFIX), main),
            folder: self.sources.folder.clone(),
            unsaved: self.sources.unsaved.clone(),
            supplied: vec![(module.to_owned(), user_source(self.sources.main.path.clone(), text))],
        }
    }

    /// The file's own name, if that can be imported.
    fn module_name(&self) -> &str {
        let stem = Path::new(&self.sources.main.path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        let is_identifier = stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_identifier && stem.starts_with("test_") { stem } else { "test_module" }
    }
}

struct Explainer<'a> {
    text: &'a str,
    output: String,
    /// How much of `text` is in `output`.
    copied: usize,
    in_function: bool,
}

impl<'a> StatementVisitor<'a> for Explainer<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let outer = self.in_function;
        match statement {
            // Anywhere else, the variables that hold the operands would be globals or attributes.
            Stmt::Assert(assertion) if outer => self.explain(assertion),
            Stmt::FunctionDef(_) => self.in_function = true,
            Stmt::ClassDef(_) => self.in_function = false,
            _ => {}
        }
        walk_stmt(self, statement);
        self.in_function = outer;
    }
}

impl Explainer<'_> {
    /// Rewrites `assert f() == 3` as `assert (_operand0 := (f())) == 3, f"assert {_operand0!r} == {3!r}"`.
    fn explain(&mut self, assertion: &StmtAssert) {
        let (Expr::Compare(comparison), None) = (&*assertion.test, &assertion.msg) else { return };
        // An `is` narrows its variable. A chain can stop before its third operand, which then has no value to keep.
        if comparison.ops.iter().any(|operator| matches!(operator, CmpOp::Is | CmpOp::IsNot))
            || !comparison.comparators[1..].iter().all(is_plain)
        {
            return;
        }
        let mut message = format!("assert {{{}!r}}", self.keep(&comparison.left, 0));
        for (index, (operator, operand)) in comparison.ops.iter().zip(&comparison.comparators).enumerate() {
            message += &format!(" {} {{{}!r}}", operator.as_str(), self.keep(operand, index + 1));
        }
        self.insert(assertion.end().to_usize(), &format!(", f\"{message}\""));
    }

    /// An expression that gives the operand's value without evaluating it again.
    fn keep(&mut self, operand: &Expr, index: usize) -> String {
        if is_plain(operand) {
            return self.text[operand.range()].to_owned();
        }
        let name = format!("_operand{index}");
        self.insert(operand.start().to_usize(), &format!("({name} := ("));
        self.insert(operand.end().to_usize(), "))");
        name
    }

    fn insert(&mut self, offset: usize, addition: &str) {
        self.output += &self.text[self.copied..offset];
        self.output += addition;
        self.copied = offset;
    }
}

fn is_plain(operand: &Expr) -> bool {
    matches!(operand, Expr::Name(_) | Expr::NumberLiteral(_))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> TestFile {
        TestFile::parse(&Sources::from_text(Path::new("test_bus.py"), text.to_owned())).unwrap().unwrap()
    }

    fn explained(statement: &str) -> String {
        parse(&format!("def test_it(): {statement}")).explained_text.replace("def test_it(): ", "")
    }

    #[test]
    fn tests_are_the_functions_of_the_module_itself() {
        let file = parse("def test_b(): pass\ndef helper():\n    def test_inner(): pass\ndef test_a(): pass\n");
        assert_eq!(file.tests, ["test_b", "test_a"]);
    }

    #[test]
    fn comparisons_keep_their_operands_for_the_message() {
        assert_eq!(
            explained("assert (f()) not in xs"),
            r#"assert ((_operand0 := (f()))) not in xs, f"assert {_operand0!r} not in {xs!r}""#
        );
        assert_eq!(
            explained("assert 0 <= a.b < 9"),
            r#"assert 0 <= (_operand1 := (a.b)) < 9, f"assert {0!r} <= {_operand1!r} < {9!r}""#
        );
    }

    #[test]
    fn other_asserts_are_left_as_they_are() {
        for statement in ["assert x is not None", "assert a == b, 'why'", "assert a < b < c()", "assert ready()"] {
            assert_eq!(explained(statement), statement);
        }
    }
}

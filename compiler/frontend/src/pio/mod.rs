//! Assembles a function under `@rp2.asm_pio` for the state machines of the RP2040 and RP2350.
//!
//! MicroPython calls the function with the instructions in place of its globals. Here `evaluate` runs its text, and
//! `encode` makes a word of each instruction that it calls.

mod builtins;
mod encode;
mod evaluate;

use std::rc::Rc;

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use self::encode::Assembler;
use self::evaluate::Evaluator;
use crate::declare::{Declarer, keyword};
use crate::parsed::scopes::ScopeId;
use crate::*;

pub struct Program {
    pub words: Vec<u16>,
    pub wrap_target: usize,
    pub wrap: usize,
    /// Whether some instruction leaves the side-set pins alone.
    pub is_side_set_optional: bool,
}

#[derive(Clone, PartialEq)]
enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Rc<str>),
    /// A tuple, a list or a range. Nothing can change one.
    Items(Rc<[Value]>),
    Function(ScopeId),
    /// One of the assembler's functions, or one of Python's.
    Builtin(Symbol),
    /// What an instruction gives, which takes a delay and a side-set.
    Instruction,
}

/// Why there is no program.
struct Obstacle {
    span: Span,
    message: String,
    hint: &'static str,
}

impl<'t> Declarer<'t> {
    pub(crate) fn is_pio_decorator(&mut self, scope: ScopeId, decorator: &'t Expr) -> bool {
        let callee = decorator.as_call_expr().and_then(|call| self.named_item(scope, &call.func));
        callee == Some(LangItem::Hook(Hook::AsmPio))
    }

    /// Such code never runs on the device, and its names are the assembler's.
    pub(crate) fn is_in_pio_program(&mut self, scope: ScopeId) -> bool {
        self.parsed.scopes.ancestors(scope).collect::<Vec<_>>().into_iter().any(|scope| {
            let innermost = self.wrappers(scope).pop();
            innermost.is_some_and(|decorator| self.is_pio_decorator(self.parent_of(scope), decorator))
        })
    }

    pub(crate) fn assemble_pio(&mut self, function: ScopeId, decorator: &'t Expr) -> Result<Program, Fault> {
        assemble(self, function, decorator).map_err(|Obstacle { span, message, hint }| Fault {
            kind: FaultKind::Refused,
            span,
            message,
            hint: hint.into(),
        })
    }
}

fn assemble<'t>(env: &mut Declarer<'t>, function: ScopeId, decorator: &'t Expr) -> Result<Program, Obstacle> {
    let outer = env.parent_of(function);
    let mut evaluator = Evaluator::new(env, outer);
    let keywords = decorator.as_call_expr().map_or(&[][..], |call| &call.arguments.keywords);
    if let Some(spread) = keywords.iter().find(|keyword| keyword.arg.is_none()) {
        let message = "the options of a PIO program cannot be given by '**'";
        return Err(evaluator.obstacle(spread.range(), message, "write each one out"));
    }
    // The other options change no instruction, so they may wait until the program runs.
    let side_pins = match keyword(decorator, "sideset_init").map(|pins| evaluator.expression(pins)).transpose()? {
        None | Some(Value::None) => 0,
        Some(Value::Items(pins)) => pins.len(),
        Some(_) => 1,
    };
    evaluator.assembler = Some(Assembler::default());
    evaluator.call_function(function, Vec::new(), decorator.range())?;
    let span = evaluator.span(decorator);
    evaluator.assembler.unwrap_or_default().finish(side_pins, span)
}

impl Value {
    fn integer(&self) -> Option<i64> {
        match *self {
            Value::Int(number) => Some(number),
            Value::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    fn float(&self) -> Option<f64> {
        if let Value::Float(number) = *self { Some(number) } else { self.integer().map(|number| number as f64) }
    }

    fn is_true(&self) -> bool {
        match self {
            Value::None => false,
            Value::Text(text) => !text.is_empty(),
            Value::Items(items) => !items.is_empty(),
            _ => self.float() != Some(0.0),
        }
    }

    /// What `str` gives, for the values that labels are made of.
    fn text(&self) -> Option<String> {
        match self {
            Value::Int(number) => Some(number.to_string()),
            Value::Text(text) => Some(text.to_string()),
            _ => None,
        }
    }

    fn items(&self) -> Option<Rc<[Value]>> {
        match self {
            Value::Items(items) => Some(items.clone()),
            Value::Text(text) => Some(text.chars().map(|letter| Value::Text(letter.to_string().into())).collect()),
            _ => None,
        }
    }
}

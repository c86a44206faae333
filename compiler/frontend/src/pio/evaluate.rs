//! Runs the text of a PIO program, and works out the constants around it that it names.

use ruff_python_ast::{self as ast, BoolOp, ConversionFlag, Expr, FStringPart, InterpolatedStringElement, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::encode::{self, Addition, Assembler};
use super::{Obstacle, Value, builtins};
use crate::declare::{Declarer, Static};
use crate::parsed::scopes::{Node, ScopeId, Source, VariableId};
use crate::*;

/// A state machine holds 32 instructions, so a program that needs more steps is in a loop.
const MOST_STEPS: u32 = 100_000;
const DEEPEST: usize = 32;
const ONLY_CONSTANTS: &str = "a PIO program is assembled while compiling: use a constant, or send the value with put()";
const PLAIN_CODE: &str = "a PIO program is assembled while compiling, from instructions, constants, loops and 'if'";

type Outcome<T> = Result<T, Obstacle>;
type Keywords<'t> = Vec<(&'t str, Value)>;

pub(super) struct Evaluator<'a, 't> {
    env: &'a mut Declarer<'t>,
    scope: ScopeId,
    /// It is there while the program's own code runs, whose globals are the assembler's names.
    pub assembler: Option<Assembler>,
    /// No function runs twice at once, so each variable has one value.
    locals: FxHashMap<VariableId, Value>,
    running: Vec<ScopeId>,
    /// How many variables outside the program are being worked out, one for another.
    depth: usize,
    steps: u32,
}

/// How a statement ends.
enum Flow {
    Next,
    Continue,
    Break,
    Return(Value),
}

impl<'a, 't> Evaluator<'a, 't> {
    pub fn new(env: &'a mut Declarer<'t>, scope: ScopeId) -> Self {
        Self { env, scope, assembler: None, locals: FxHashMap::default(), running: Vec::new(), depth: 0, steps: 0 }
    }

    pub fn span(&self, node: impl Ranged) -> Span {
        self.env.parsed.span(self.scope, node)
    }

    pub fn obstacle(&self, node: impl Ranged, message: impl Into<String>, hint: &'static str) -> Obstacle {
        Obstacle { span: self.span(node), message: message.into(), hint }
    }

    fn known<T>(&self, node: impl Ranged, value: Option<T>) -> Outcome<T> {
        value.ok_or_else(|| self.obstacle(node, "this cannot be worked out in a PIO program", PLAIN_CODE))
    }

    pub fn call_function(&mut self, function: ScopeId, arguments: Vec<Value>, call: TextRange) -> Outcome<Value> {
        let node = self.env.parsed.scopes[function].node;
        let parameters: Vec<_> = node.parameters().into_iter().flatten().collect();
        let is_plain = !self.running.contains(&function)
            && self.running.len() < DEEPEST
            && arguments.len() <= parameters.len()
            && !parameters.iter().any(|parameter| parameter.is_variadic());
        self.known(call, is_plain.then_some(()))?;
        self.locals.retain(|&variable, _| self.env.parsed.scopes.variables[variable].scope != function);
        let mut arguments = arguments.into_iter();
        for parameter in parameters {
            let value = match (arguments.next(), parameter.default()) {
                (Some(given), _) => given,
                // What it names may have changed since the `def` ran.
                (None, Some(default))
                    if self.running.contains(&self.env.parent_of(function)) && !syntax::is_literal(default) =>
                {
                    return self.known(default, None);
                }
                (None, Some(default)) => match self.outside(self.env.parent_of(function), default) {
                    // It is a mistake only if the function reads it.
                    Err(_) if self.running.is_empty() => continue,
                    value => value?,
                },
                (None, None) => {
                    return Err(self.obstacle(call, format!("no argument is given for '{}'", parameter.name()), ""));
                }
            };
            self.locals
                .extend(self.env.parsed.scopes.target(function, parameter.name().as_str().into()).zip(Some(value)));
        }
        let caller = std::mem::replace(&mut self.scope, function);
        self.running.push(function);
        let flow = match node {
            Node::Function(definition) => self.suite(&definition.body)?,
            Node::Lambda(lambda) => Flow::Return(self.expression(&lambda.body)?),
            _ => unreachable!("only a def or a lambda makes a function"),
        };
        self.running.pop();
        self.scope = caller;
        match flow {
            // It would outlive the variables that it uses.
            Flow::Return(Value::Function(_)) => self.known(call, None),
            Flow::Return(value) => Ok(value),
            _ => Ok(Value::None),
        }
    }

    fn suite(&mut self, statements: &'t [Stmt]) -> Outcome<Flow> {
        for statement in statements {
            match self.statement(statement)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, statement: &'t Stmt) -> Outcome<Flow> {
        self.step(statement.range())?;
        match statement {
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) => {}
            Stmt::Expr(line) => drop(self.expression(&line.value)?),
            Stmt::Assign(assignment) => {
                let value = self.expression(&assignment.value)?;
                assignment.targets.iter().try_for_each(|target| self.assign(target, value.clone()))?;
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                let value = self.expression(value)?;
                self.assign(target, value)?;
            }
            Stmt::AugAssign(update) => {
                let (old, operand) = (self.expression(&update.target)?, self.expression(&update.value)?);
                let new = builtins::binary(update.op, &old, &operand).filter(|_| !matches!(old, Value::Items(_)));
                self.assign(&update.target, self.known(update, new)?)?;
            }
            Stmt::FunctionDef(helper) if helper.decorator_list.is_empty() => {
                self.store(&helper.name, helper.range, Value::Function(self.env.parsed.scopes.opened_by(helper)))?;
            }
            Stmt::If(choice) => {
                let later = choice.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
                for (test, body) in [(Some(&*choice.test), &choice.body)].into_iter().chain(later) {
                    if test.map_or(Ok(true), |test| self.truth(test))? {
                        return self.suite(body);
                    }
                }
            }
            Stmt::For(each) => {
                let items = self.items(&each.iter)?;
                let mut items = items.iter();
                return self.repeat(&each.body, &each.orelse, |this| match items.next() {
                    Some(item) => this.assign(&each.target, item.clone()).map(|()| true),
                    None => Ok(false),
                });
            }
            Stmt::While(each) => return self.repeat(&each.body, &each.orelse, |this| this.truth(&each.test)),
            Stmt::Assert(claim) if self.truth(&claim.test)? => {}
            Stmt::Assert(_) | Stmt::Raise(_) => {
                return Err(self.obstacle(statement, "this PIO program raises here", ""));
            }
            Stmt::Break(_) => return Ok(Flow::Break),
            Stmt::Continue(_) => return Ok(Flow::Continue),
            Stmt::Return(end) => {
                return end.value.as_ref().map_or(Ok(Value::None), |value| self.expression(value)).map(Flow::Return);
            }
            _ => return self.known(statement, None),
        }
        Ok(Flow::Next)
    }

    fn step(&mut self, at: TextRange) -> Outcome<()> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(self.obstacle(at, "this PIO program takes too long to assemble", "a loop in it may never end"));
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        body: &'t [Stmt],
        otherwise: &'t [Stmt],
        mut goes_on: impl FnMut(&mut Self) -> Outcome<bool>,
    ) -> Outcome<Flow> {
        while goes_on(self)? {
            match self.suite(body)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => return Ok(Flow::Next),
                flow @ Flow::Return(_) => return Ok(flow),
            }
        }
        self.suite(otherwise)
    }

    fn assign(&mut self, target: &'t Expr, value: Value) -> Outcome<()> {
        match (target, value) {
            (Expr::Name(name), value) => self.store(&name.id, name.range, value),
            (Expr::Tuple(ast::ExprTuple { elts, .. }), Value::Items(items)) if elts.len() == items.len() => {
                elts.iter().zip(items.iter()).try_for_each(|(target, item)| self.assign(target, item.clone()))
            }
            _ => self.known(target, None),
        }
    }

    fn store(&mut self, name: &str, at: TextRange, value: Value) -> Outcome<()> {
        let variable = self.env.parsed.scopes.target(self.scope, name.into()).filter(|&it| self.is_local(it));
        self.locals.insert(self.known(at, variable)?, value);
        Ok(())
    }

    fn is_local(&self, variable: VariableId) -> bool {
        self.running.contains(&self.env.parsed.scopes.variables[variable].scope)
    }

    fn truth(&mut self, test: &'t Expr) -> Outcome<bool> {
        Ok(self.expression(test)?.is_true())
    }

    fn items(&mut self, iterable: &'t Expr) -> Outcome<std::rc::Rc<[Value]>> {
        let items = self.expression(iterable)?.items();
        self.known(iterable, items)
    }

    fn expressions(&mut self, expressions: &'t [Expr]) -> Outcome<Vec<Value>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    pub fn expression(&mut self, expression: &'t Expr) -> Outcome<Value> {
        self.step(expression.range())?;
        let value = match expression {
            Expr::Name(name) => return self.name(name),
            Expr::Call(call) => return self.call(call),
            Expr::Attribute(attribute) => return self.attribute(attribute),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                Some(Value::Items(self.expressions(elts)?.into()))
            }
            Expr::ListComp(ast::ExprListComp { elt, generators, .. }) => {
                Some(self.comprehension(expression, elt, generators)?)
            }
            Expr::Generator(ast::ExprGenerator { elt, generators, .. }) if self.assembler.is_none() => {
                Some(self.comprehension(expression, elt, generators)?)
            }
            Expr::Lambda(lambda) => Some(Value::Function(self.env.parsed.scopes.opened_by(lambda))),
            Expr::UnaryOp(unary) => builtins::unary(unary.op, &self.expression(&unary.operand)?),
            Expr::BinOp(binary) => {
                builtins::binary(binary.op, &self.expression(&binary.left)?, &self.expression(&binary.right)?)
            }
            Expr::BoolOp(chain) => {
                let mut last = None;
                for operand in &chain.values {
                    if last.insert(self.expression(operand)?).is_true() == (chain.op == BoolOp::Or) {
                        break;
                    }
                }
                last
            }
            Expr::Compare(chain) => return self.comparison(chain),
            Expr::If(choice) => {
                let chosen = if self.truth(&choice.test)? { &choice.body } else { &choice.orelse };
                return self.expression(chosen);
            }
            Expr::Subscript(item) => match (self.expression(&item.value)?, self.expression(&item.slice)?) {
                (Value::Instruction, cycles) => self.add(Addition::Delay, &cycles, item.slice.range()),
                (items, index) => builtins::item(&items, &index),
            },
            Expr::FString(text) => Some(self.formatted(text)?),
            _ => self.env.meaning(self.scope, expression).and_then(builtins::constant),
        };
        self.known(expression, value)
    }

    fn add(&mut self, addition: fn(i64) -> Addition, number: &Value, at: TextRange) -> Option<Value> {
        let span = self.span(at);
        self.assembler.as_mut()?.add(addition(number.integer()?), span);
        Some(Value::Instruction)
    }

    fn comparison(&mut self, chain: &'t ast::ExprCompare) -> Outcome<Value> {
        let mut left = self.expression(&chain.left)?;
        for (&operator, right) in chain.ops.iter().zip(&chain.comparators) {
            let right = self.expression(right)?;
            if !self.known(chain, builtins::compare(operator, &left, &right))? {
                return Ok(Value::Bool(false));
            }
            left = right;
        }
        Ok(Value::Bool(true))
    }

    fn comprehension(&mut self, whole: &'t Expr, item: &'t Expr, clauses: &'t [ast::Comprehension]) -> Outcome<Value> {
        let (clause, inner) = match (whole, clauses) {
            (Expr::ListComp(list), [clause]) => (clause, self.env.parsed.scopes.opened_by(list)),
            (Expr::Generator(generator), [clause]) => (clause, self.env.parsed.scopes.opened_by(generator)),
            _ => return self.known(whole, None),
        };
        let (sources, mut items) = (self.items(&clause.iter)?, Vec::new());
        let outer = std::mem::replace(&mut self.scope, inner);
        self.running.push(inner);
        for source in sources.iter() {
            self.assign(&clause.target, source.clone())?;
            if clause.ifs.iter().try_fold(true, |holds, test| Ok(holds && self.truth(test)?))? {
                items.push(self.expression(item)?);
            }
        }
        self.running.pop();
        self.scope = outer;
        Ok(Value::Items(items.into()))
    }

    fn formatted(&mut self, written: &'t ast::ExprFString) -> Outcome<Value> {
        let mut values = Vec::new();
        for part in written.value.iter() {
            let elements = match part {
                FStringPart::Literal(literal) => {
                    values.push(Value::Text(literal.value.as_ref().into()));
                    continue;
                }
                FStringPart::FString(inner) => &inner.elements,
            };
            for element in elements {
                values.push(match element {
                    InterpolatedStringElement::Literal(literal) => Value::Text(literal.value.as_ref().into()),
                    InterpolatedStringElement::Interpolation(field) => {
                        let is_plain = field.format_spec.is_none() && field.debug_text.is_none();
                        self.known(field, (is_plain && field.conversion == ConversionFlag::None).then_some(()))?;
                        self.expression(&field.expression)?
                    }
                });
            }
        }
        self.known(written, builtins::filled(&"{}".repeat(values.len()), &["{}"], &values))
    }

    fn call(&mut self, call: &'t ast::ExprCall) -> Outcome<Value> {
        if let Expr::Attribute(method) = &*call.func
            && self.env.meaning(self.scope, &call.func).is_none()
        {
            let (owner, arguments) = (self.expression(&method.value)?, self.expressions(&call.arguments.args)?);
            let at = TextRange::new(method.attr.start(), call.end());
            let result = match (owner, method.attr.as_str(), &arguments[..]) {
                _ if !call.arguments.keywords.is_empty() => None,
                (Value::Instruction, "side", [levels]) => self.add(Addition::Side, levels, at),
                (Value::Instruction, "delay", [cycles]) => self.add(Addition::Delay, cycles, at),
                (Value::Text(template), "format", values) => builtins::filled(&template, &["{}"], values),
                _ => None,
            };
            return self.known(at, result);
        }
        if let [value] = &call.arguments.args[..]
            && self.env.is_const(self.scope, &call.func)
        {
            return self.expression(value);
        }
        let (callee, arguments) = (self.expression(&call.func)?, self.expressions(&call.arguments.args)?);
        let mut keywords = Keywords::new();
        for keyword in &call.arguments.keywords {
            keywords.push((self.known(keyword, keyword.arg.as_ref())?.as_str(), self.expression(&keyword.value)?));
        }
        match callee {
            Value::Builtin(name) if encode::signature(name.as_str()).is_some() => {
                let (span, name) = (self.span(call), name.as_str());
                let result = self.assembler.as_mut().map(|it| it.call(name, &bound(name, arguments, keywords)?, span));
                self.known(call, result)?.map_err(|message| self.obstacle(call, message, ""))
            }
            _ if !keywords.is_empty() => self.known(call, None),
            Value::Builtin(name) => self.known(call, builtins::call(name.as_str(), &arguments)),
            Value::Function(function) => self.call_function(function, arguments, call.range()),
            _ => self.known(call, None),
        }
    }

    fn name(&mut self, name: &'t ast::ExprName) -> Outcome<Value> {
        let (symbol, scopes) = (Symbol::from(name.id.as_str()), &self.env.parsed.scopes);
        let variable = scopes.lookup(self.scope, symbol, name.start());
        let is_global = variable.is_none_or(|variable| scopes[scopes.variables[variable].scope].is_module());
        if let Some(meaning) = encode::meaning(&name.id).filter(|_| is_global && self.assembler.is_some()) {
            return Ok(meaning);
        }
        let value = match variable {
            Some(variable) if self.is_local(variable) => self.locals.get(&variable).cloned(),
            Some(variable) => self.outer_variable(variable),
            None if builtins::NAMES.contains(&symbol.as_str()) => Some(Value::Builtin(symbol)),
            None => match self.env.unassigned_meaning(self.scope, symbol) {
                Some(meaning) => return self.known(name, builtins::constant(meaning)),
                None => return Err(self.obstacle(name, format!("name '{symbol}' is not defined"), "")),
            },
        };
        value.ok_or_else(|| self.obstacle(name, format!("'{symbol}' is not a constant"), ONLY_CONSTANTS))
    }

    fn attribute(&mut self, attribute: &'t ast::ExprAttribute) -> Outcome<Value> {
        let scope = match self.env.meaning(self.scope, &attribute.value) {
            Some(Static::Constant(Constant::Module(module))) => Some(self.env.parsed.units[module].scope),
            Some(Static::Constant(Constant::Class(class))) if !self.env.is_enum(class) => {
                self.env.declarations.class_info[&class].scope
            }
            _ => None,
        };
        let name = Symbol::from(attribute.attr.as_str());
        let variable = scope.and_then(|scope| self.env.parsed.scopes[scope].variables.get(&name).copied());
        let value = variable.and_then(|variable| self.outer_variable(variable));
        value.ok_or_else(|| self.obstacle(attribute, format!("'{name}' is not a constant"), ONLY_CONSTANTS))
    }

    /// The value that a variable has whenever it has one.
    fn outer_variable(&mut self, id: VariableId) -> Option<Value> {
        if let Some(value) = self.env.variable_meaning(id).and_then(builtins::constant) {
            return Some(value);
        }
        let variable = &self.env.parsed.scopes.variables[id];
        let (scope, source) = (variable.scope, variable.only_source().filter(|_| !self.env.is_patched(id))?);
        match source {
            Source::Definition(function) if self.env.wrappers(function).is_empty() => Some(Value::Function(function)),
            Source::Value(value) if !may_be_list(value) => self.outside(scope, value).ok(),
            _ => None,
        }
    }

    /// An expression that does not run as a part of the program.
    fn outside(&mut self, scope: ScopeId, expression: &'t Expr) -> Outcome<Value> {
        self.known(expression, (self.depth < DEEPEST).then_some(()))?;
        let assembler = self.assembler.take();
        let (inner, running) = (std::mem::replace(&mut self.scope, scope), self.running.len());
        self.depth += 1;
        let value = self.expression(expression);
        self.depth -= 1;
        self.running.truncate(running);
        (self.scope, self.assembler) = (inner, assembler);
        value
    }
}

/// Other code could change a list that a variable holds.
fn may_be_list(value: &Expr) -> bool {
    match value {
        Expr::List(_) | Expr::ListComp(_) | Expr::Generator(_) => true,
        Expr::BinOp(binary) => may_be_list(&binary.left) || may_be_list(&binary.right),
        Expr::If(choice) => may_be_list(&choice.body) || may_be_list(&choice.orelse),
        Expr::Tuple(tuple) => tuple.elts.iter().any(may_be_list),
        Expr::Call(call) => {
            syntax::name_of(&call.func).is_some_and(|name| matches!(name, "list" | "reversed" | "enumerate"))
        }
        _ => false,
    }
}

/// The arguments of one of the assembler's functions, in order.
fn bound(name: &str, mut arguments: Vec<Value>, mut keywords: Keywords) -> Result<Vec<Value>, String> {
    let (parameters, needed) = encode::signature(name).unwrap_or_default();
    while let Some(at) = keywords.iter().position(|(keyword, _)| parameters.get(arguments.len()) == Some(keyword)) {
        arguments.push(keywords.remove(at).1);
    }
    if keywords.is_empty() && (needed..=parameters.len()).contains(&arguments.len()) {
        return Ok(arguments);
    }
    Err(format!("these arguments do not fit {name}({})", parameters.join(", ")))
}

//! A body as text, for `--emit constraints`.

use std::fmt::{self, Display, Formatter};

use crate::*;

pub struct BodyText<'a> {
    env: &'a Environment,
    definition: DefinitionId,
}

impl Environment {
    pub fn body_text(&self, definition: DefinitionId) -> BodyText<'_> {
        BodyText { env: self, definition }
    }
}

impl Display for BodyText<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (definition, body) = (&self.env.definitions[self.definition], self.env.body(self.definition));
        let resumed = if definition.marks.resumes { ", resumed" } else { "" };
        writeln!(out, "def {}{resumed}:", definition.qualified_name)?;
        let declared =
            |value: &ValueId| body.values[*value].map_or(value.to_string(), |name| format!("{value} {name}"));
        for (id, block) in &body.blocks {
            let handler = block.handler.as_ref().map_or(String::new(), |handler| format!(" except {}", edge(handler)));
            writeln!(out, "{id}({}){handler}:", listed(block.parameters.iter().map(declared)))?;
            for step in &block.steps {
                writeln!(out, "    {} = {}", declared(&step.result), self.operation(&step.operation))?;
            }
            writeln!(out, "    {}", exit(&block.exit))?;
        }
        Ok(())
    }
}

impl BodyText<'_> {
    fn operation(&self, operation: &Operation) -> String {
        use Operation::*;
        let Environment { classes, definitions, globals, modules, .. } = self.env;
        let operands = listed(operation.operands());
        let label = match operation {
            Constant(constant) => return self.constant(constant),
            Call { callee, arguments } => return format!("call {callee}({})", self::arguments(arguments)),
            CallMethod { object, name, arguments } => {
                return format!("call {object}.{name}({})", self::arguments(arguments));
            }
            ConstantAt { constants, .. } => format!("one_of_{}_constants", constants.len()),
            Tuple(_) => "tuple".to_owned(),
            Buffer(_) => "buffer".to_owned(),
            NewClosure { definition, .. } => format!("closure {}", definitions[*definition].qualified_name),
            ClosureVariable { index, .. } => format!("closure_variable {index}"),
            New(class) => format!("new {}", classes[*class].qualified_name),
            LoadField { name, .. } => format!("load_field {name}"),
            TakeField { name, .. } => format!("take_field {name}"),
            StoreField { name, .. } => format!("store_field {name}"),
            LoadGlobal(global) => format!("load_global {}", globals[*global].name),
            StoreGlobal { global, .. } => format!("store_global {}", globals[*global].name),
            DeleteGlobal(global) => format!("delete_global {}", globals[*global].name),
            RequireBound { name, .. } => format!("require_bound {name}"),
            GetAttribute { name, .. } => format!("get_attribute {name}"),
            SetAttribute { name, .. } => format!("set_attribute {name}"),
            DeleteAttribute { name, .. } => format!("delete_attribute {name}"),
            SuperAttribute { class, name, .. } => format!("super_attribute {}.{name}", classes[*class].name),
            Operator(operator, _) => format!("{operator:?}"),
            Test(_, test) => format!("test {test:?}"),
            Narrow { test, outcome, .. } => format!("narrow {}{test:?}", if *outcome { "" } else { "not " }),
            MayWrap { .. } => "may_wrap".to_owned(),
            Check { name, .. } => format!("check {name}"),
            KeepAlive(_) => "keep_alive".to_owned(),
            Hold(_) => "hold".to_owned(),
            Observe(_) => "observe".to_owned(),
            Show { name, .. } => format!("show {name}"),
            ImportMember { module, name } => format!("import {}.{name}", modules[*module].name),
            Fail(fault, _) => format!("fail {:?}", fault.message),
            Invalid => "invalid".to_owned(),
        };
        if operands.is_empty() { label } else { format!("{label} {operands}") }
    }

    fn constant(&self, constant: &Constant) -> String {
        match constant {
            Constant::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
            Constant::Int(number) => number.to_string(),
            Constant::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            Constant::Str(text) => format!("{text:?}"),
            Constant::Bytes(bytes) => format!("b\"{}\"", bytes.escape_ascii()),
            Constant::Function(id) => format!("function {}", self.env.definitions[*id].qualified_name),
            Constant::Class(id) => format!("class {}", self.env.classes[*id].qualified_name),
            Constant::Module(id) => format!("module {}", self.env.modules[*id].name),
            other => format!("{other:?}"),
        }
    }
}

fn arguments(Arguments { positional, star, keywords, double_star }: &Arguments) -> String {
    let keywords = keywords.iter().map(|(name, value)| format!("{name}={value}"));
    let positional = positional.iter().map(ValueId::to_string).chain(star.map(|items| format!("*{items}")));
    listed(positional.chain(keywords).chain(double_star.map(|mapping| format!("**{mapping}"))))
}

fn exit(exit: &Exit) -> String {
    match exit {
        Exit::Goto(target) => format!("goto {}", edge(target)),
        Exit::Branch { condition, then, otherwise } => {
            format!("if {condition} {} else {}", edge(then), edge(otherwise))
        }
        Exit::Return { value, .. } => format!("return {value}"),
        Exit::Raise { exception, fresh } => format!("{} {exception}", if *fresh { "raise" } else { "reraise" }),
        Exit::Unreachable => "unreachable".to_owned(),
    }
}

fn edge(edge: &Edge) -> String {
    format!("{}({})", edge.block, listed(&edge.arguments))
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

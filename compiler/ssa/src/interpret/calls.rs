//! Frames, and the transfers between blocks.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::value::Value;
use super::{Machine, OUT_OF_STEPS, Step, scalars, trap};
use crate::il::*;

/// How far past `Limits::call_depth` a program may go without a `check_stack`.
const RESERVED_FRAMES: usize = 1_000;
const MOST_FRAMES_SHOWN: usize = 12;

pub struct Frame<'a> {
    pub function: &'a Function,
    block: BlockId,
    pub position: PositionId,
    /// Of its first register.
    base: usize,
}

/// A result, or an exception.
pub type Completion = Result<Value, Value>;

impl<'a> Machine<'a> {
    /// Runs a function to its end. Only finalizers make this recursive.
    pub fn call(&mut self, callee: FunctionId, arguments: &[Value]) -> Step<Completion> {
        self.call_function(&self.program.functions[callee], arguments)
    }

    pub fn call_function(&mut self, function: &'a Function, arguments: &[Value]) -> Step<Completion> {
        let depth = self.frames.len();
        self.enter(function, arguments)?;
        loop {
            let mut completion = self.run_block()?;
            while let Some(outcome) = completion {
                let left = self.frames.pop().expect("a function is running");
                self.registers.truncate(left.base);
                if self.frames.len() == depth {
                    return Ok(outcome);
                }
                completion = self.resume(outcome)?;
            }
        }
    }

    pub fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("a function is running")
    }

    fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("a function is running")
    }

    pub fn get(&self, value: ValueId) -> &Value {
        &self.registers[self.frame().base + value.index()]
    }

    pub fn get_all(&self, values: &[ValueId]) -> SmallVec<[Value; 8]> {
        values.iter().map(|&value| self.get(value).clone()).collect()
    }

    fn set(&mut self, id: ValueId, value: Value) {
        let index = self.frame().base + id.index();
        self.registers[index] = value;
    }

    fn enter(&mut self, function: &'a Function, arguments: &[Value]) -> Step {
        if self.frames.len() > self.limits.call_depth + RESERVED_FRAMES {
            trap!("the stack overflows with no check");
        }
        if arguments.iter().any(|argument| argument.is_vacant() && self.program.types.is_reference(argument.ty)) {
            trap!("a vacant reference is passed to `{}`", function.name);
        }
        let (base, position) = (self.registers.len(), function.blocks[function.entry].position);
        self.registers.resize(base + function.values.len(), Value::NONE);
        self.frames.push(Frame { function, block: function.entry, position, base });
        function.parameters().iter().zip(arguments).for_each(|(&parameter, value)| self.set(parameter, value.clone()));
        Ok(())
    }

    /// Gives how the function ends, if it does.
    fn run_block(&mut self) -> Step<Option<Completion>> {
        if self.exit.steps == self.limits.steps {
            trap!("{OUT_OF_STEPS}");
        }
        self.exit.steps += 1;
        let &Frame { function, block, .. } = self.frame();
        let block = &function.blocks[block];
        for statement in &block.statements {
            self.frame_mut().position = statement.position;
            if self.is_sealed && Self::breaks_seal(&statement.operation) {
                trap!("the rest of the program is used");
            }
            let value = self.evaluate(&statement.operation, function.values[statement.result])?;
            self.set(statement.result, value);
        }
        self.frame_mut().position = block.position;
        match &block.transfer {
            Transfer::Bug => trap!("`bug` is reached"),
            Transfer::Goto(edge) => self.jump(edge, None),
            Transfer::Branch { condition, then, otherwise } => {
                self.jump(if self.get(*condition).bits()? != 0 { then } else { otherwise }, None);
            }
            Transfer::Case { value, arms } => {
                let member = self.member(*value)?;
                let arm = arms.iter().find(|arm| self.program.types.includes(arm.0, member));
                self.jump(&arm.expect("the arms cover the union").1, None);
            }
            Transfer::Try { operation, success, failure } => {
                let made = self.attempt(operation, function.values[function.blocks[success.block].parameters[0]])?;
                let is_finalized = matches!(*operation, Fallible::New(object, _) if self.program.types.objects[object].finalizer.is_some());
                if self.is_sealed && (made.is_none() || is_finalized) {
                    trap!("the rest of the program is used");
                }
                self.jump(if made.is_some() { success } else { failure }, made);
            }
            Transfer::Call { callee, arguments, .. } => {
                self.enter(&self.program.functions[*callee], &self.get_all(arguments))?
            }
            Transfer::Raise { exception, fresh, handler } => {
                let exception = self.get(*exception).clone();
                if *fresh {
                    self.begin_trace(&exception)?;
                }
                return Ok(self.unwind(exception, handler));
            }
            Transfer::Return(value) => return Ok(Some(Ok(self.get(*value).clone()))),
        }
        Ok(None)
    }

    /// Goes on after a call.
    fn resume(&mut self, outcome: Completion) -> Step<Option<Completion>> {
        let &Frame { function, block, .. } = self.frame();
        let Transfer::Call { next, handler, .. } = &function.blocks[block].transfer else {
            unreachable!("a frame waits only for a call");
        };
        match (outcome, next) {
            (Ok(result), Some(next)) => self.jump(next, Some(result)),
            (Ok(_), None) => trap!("a call with no continuation returns"),
            (Err(exception), _) => {
                self.add_to_trace(&exception)?;
                return Ok(self.unwind(exception, handler));
            }
        }
        Ok(None)
    }

    fn unwind(&mut self, exception: Value, handler: &Option<Edge>) -> Option<Completion> {
        let Some(handler) = handler else { return Some(Err(exception)) };
        self.jump(handler, Some(exception));
        None
    }

    fn jump(&mut self, edge: &Edge, made: Option<Value>) {
        self.frame_mut().block = edge.block;
        let parameters = &self.frame().function.blocks[edge.block].parameters;
        if !parameters.is_empty() {
            let values = made.into_iter().chain(self.get_all(&edge.arguments));
            parameters.iter().zip(values).for_each(|(&parameter, value)| self.set(parameter, value));
        }
    }

    fn attempt(&mut self, operation: &Fallible, ty: TypeId) -> Step<Option<Value>> {
        match *operation {
            Fallible::Checked(operator, left, right) => scalars::checked(operator, self.get(left), self.get(right)),
            Fallible::New(object, ref values) | Fallible::NewClosure(object, ref values) => {
                self.new_object(ty, object, values)
            }
            Fallible::NewArray { element, length, unfilled } => {
                self.new_array(ty, element, self.get(length).bits()?, unfilled)
            }
            Fallible::CheckStack => Ok((self.frames.len() <= self.limits.call_depth).then_some(Value::NONE)),
        }
    }

    fn begin_trace(&mut self, exception: &Value) -> Step {
        let address = exception.handle()?.address();
        if self.extended_trace.take() != Some(address) {
            self.traces.remove(&address);
        }
        self.add_to_trace(exception)
    }

    fn add_to_trace(&mut self, exception: &Value) -> Step {
        let position = self.frame().position;
        self.traces.entry(exception.handle()?.address()).or_default().push(position);
        Ok(())
    }

    pub fn describe_frames(&self) -> Vec<String> {
        let positions = &self.program.positions;
        let describe = |frame: &Frame| {
            let position = positions[frame.position];
            let file = &positions.origins[position.origin].file;
            format!("`{}`, {}, from {file}:{}", frame.function.name, frame.block, position.line)
        };
        self.frames.iter().rev().take(MOST_FRAMES_SHOWN).map(describe).collect()
    }
}

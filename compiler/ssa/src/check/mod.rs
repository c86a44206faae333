//! The checker: whether a program keeps the rules of the IL.

mod balance;
mod declarations;
mod operations;
mod structure;
mod transfers;

use std::fmt;

use cranelift_entity::EntitySet;

use crate::analysis::{raising_functions, reverse_postorder};
use crate::il::{BlockId, Function, FunctionId, Program, TypeId, ValueId};
use crate::text::type_text;

/// The first broken rule that was found.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct CheckError {
    /// The function, with its name, and the block. A declaration has neither.
    pub place: Option<(FunctionId, String, BlockId)>,
    pub message: String,
}

impl fmt::Display for CheckError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some((_, function, block)) = &self.place {
            write!(formatter, "in `{function}`, {block}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for CheckError {}

/// Checks types, dominance, edges and handlers, and the balance of counts once they are explicit.
pub fn check(program: &Program) -> Result<(), CheckError> {
    let each_function = |check: &dyn Fn(Context) -> Result<(), Fault>| {
        program.functions.iter().try_for_each(|(id, function)| {
            check(Context { program, function })
                .map_err(|(block, message)| CheckError { place: Some((id, function.name.clone(), block)), message })
        })
    };
    each_function(&structure::check)?;
    let raising = raising_functions(program);
    declarations::check(program, &raising).map_err(|message| CheckError { place: None, message })?;
    each_function(&|context| check_types(context))?;
    if program.counted { each_function(&|context| balance::check(context, &raising)) } else { Ok(()) }
}

type Fault = (BlockId, String);
type Checked<T = ()> = Result<T, String>;
type Functions = EntitySet<FunctionId>;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}
use require;

#[derive(Clone, Copy)]
struct Context<'a> {
    program: &'a Program,
    function: &'a Function,
}

fn check_types(context: Context) -> Result<(), Fault> {
    for id in reverse_postorder(context.function) {
        let block = &context.function.blocks[id];
        for statement in &block.statements {
            let checked = context.operation(&statement.operation, context.type_of(statement.result));
            checked.map_err(|message| (id, format!("defining {}: {message}", statement.result)))?;
        }
        context.transfer(&block.transfer).map_err(|message| (id, message))?;
    }
    Ok(())
}

impl Context<'_> {
    fn type_of(self, value: ValueId) -> TypeId {
        self.function.values[value]
    }

    fn text(self, ty: TypeId) -> String {
        type_text(&self.program.types, ty)
    }

    fn expect(self, value: ValueId, wanted: TypeId) -> Checked {
        let found = self.type_of(value);
        require!(found == wanted, "{value} is {}, not {}", self.text(found), self.text(wanted));
        Ok(())
    }

    fn expect_all(self, what: &str, values: &[ValueId], wanted: impl ExactSizeIterator<Item = TypeId>) -> Checked {
        require!(values.len() == wanted.len(), "{what} takes {} values, not {}", wanted.len(), values.len());
        let checked = values.iter().zip(wanted).try_for_each(|(&value, ty)| self.expect(value, ty));
        checked.map_err(|message| format!("for {what}, {message}"))
    }
}

#[cfg(test)]
mod tests;

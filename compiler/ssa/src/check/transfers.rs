//! The types of transfers and of their edges.

use super::{Checked, Context, require};
use crate::il::*;

impl Context<'_> {
    pub(super) fn transfer(self, transfer: &Transfer) -> Checked {
        match transfer {
            Transfer::Bug => Ok(()),
            Transfer::Goto(edge) => self.edge(edge, None),
            Transfer::Branch { condition, then, otherwise } => {
                self.expect(*condition, TypeId::BOOL)?;
                self.edge(then, None)?;
                self.edge(otherwise, None)
            }
            Transfer::Case { value, arms } => self.case(*value, arms),
            Transfer::Try { operation, success, failure } => {
                self.edge(success, Some(&self.fallible(operation)?))?;
                self.edge(failure, None)
            }
            Transfer::Call { callee, arguments, next, handler } => {
                let callee = &self.program.functions[*callee];
                let parameters = callee.parameters().iter().map(|&parameter| callee.values[parameter]);
                self.expect_all(&format!("`{}`", callee.name), arguments, parameters)?;
                self.receiver(next, callee.result)?;
                self.receiver(handler, self.program.exception)
            }
            Transfer::Raise { exception, handler, .. } => {
                self.expect(*exception, self.program.exception)?;
                self.receiver(handler, self.program.exception)
            }
            Transfer::Return(value) => self.expect(*value, self.function.result),
        }
    }

    fn receiver(self, edge: &Option<Edge>, made: TypeId) -> Checked {
        edge.iter().try_for_each(|edge| self.edge(edge, Some(&self.program.types[made])))
    }

    /// `made` is the type of the value that the transfer gives to the block.
    fn edge(self, edge: &Edge, made: Option<&Type>) -> Checked {
        let mut parameters = &self.function.blocks[edge.block].parameters[..];
        if let Some(made) = made {
            let first = parameters.split_off_first().map(|&first| &self.program.types[self.type_of(first)]);
            require!(first == Some(made), "the first parameter of {} does not fit what it receives", edge.block);
        }
        let wanted = parameters.iter().map(|&parameter| self.type_of(parameter));
        if wanted.clone().eq(edge.arguments.iter().map(|&argument| self.type_of(argument))) {
            return Ok(());
        }
        self.expect_all(&edge.block.to_string(), &edge.arguments, wanted)
    }

    fn case(self, value: ValueId, arms: &[(TypeId, Edge)]) -> Checked {
        let types = &self.program.types;
        for &member in types.members(&self.type_of(value)) {
            let count = arms.iter().filter(|(ty, _)| types.includes(*ty, member)).count();
            require!(count == 1, "{count} arms take {}", self.text(member));
        }
        arms.iter().try_for_each(|(_, edge)| self.edge(edge, None))
    }

    fn fallible(self, operation: &Fallible) -> Checked<Type> {
        match *operation {
            Fallible::Checked(_, left, right) => {
                self.expect(right, self.integer(left)?)?;
                Ok(self.program.types[self.type_of(left)].clone())
            }
            Fallible::New(object, ref values) => self.allocation(object, ObjectKind::Instance, values),
            Fallible::NewClosure(object, ref values) => self.allocation(object, ObjectKind::Closure, values),
            Fallible::NewArray { element, length, .. } => {
                self.expect(length, TypeId::I32).map(|()| Type::Array(element))
            }
            Fallible::CheckStack => Ok(self.program.types[TypeId::NONE].clone()),
        }
    }

    fn allocation(self, id: ObjectId, kind: ObjectKind, values: &[ValueId]) -> Checked<Type> {
        let Some(object) = self.program.types.objects.get(id) else { return Err(format!("{id} does not exist")) };
        require!(object.kind == kind, "`{}` is allocated as the wrong kind of object", object.name);
        let given = if kind == ObjectKind::Closure { object.fields.len() } else { values.len() };
        self.expect_all(&format!("`{}`", object.name), values, object.fields.iter().take(given).map(|field| field.ty))?;
        Ok(Type::Object(id))
    }
}

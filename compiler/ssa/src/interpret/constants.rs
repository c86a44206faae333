//! Runs one call on constants, apart from the rest of the program.

use super::heap::Contents;
use super::scalars::float;
use super::value::{Content, Value};
use super::{Limits, Machine};
use crate::il::*;

/// A value that needs no heap. Each type is that of a member, and never a union.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Known {
    Constant(TypeId, Constant),
    Tuple(TypeId, Vec<Known>),
    /// An array of scalars that the program's data may not have yet. Only a result holds one.
    Array(TypeId, Data),
}

/// `None` if the call raises, traps, has an effect, or gives something that needs the heap. Globals start vacant.
pub fn evaluate_call(program: &Program, limits: &Limits, callee: FunctionId, arguments: &[Known]) -> Option<Known> {
    let (mut stdout, mut stderr) = (std::io::sink(), std::io::sink());
    let mut machine = Machine::new(program, limits, [&mut stdout, &mut stderr]);
    machine.is_isolated = true;
    let arguments: Vec<_> = arguments.iter().map(|argument| machine.value_of(argument)).collect();
    let result = machine.call(callee, &arguments).ok()?.ok()?;
    machine.known_of(&result)
}

impl Machine<'_> {
    pub(super) fn breaks_seal(operation: &Operation) -> bool {
        match operation {
            Operation::Load(place) | Operation::Store(place, _) => matches!(place, Place::Global(_)),
            _ => matches!(operation, Operation::AddressOf(_) | Operation::Constant(Constant::Static(_))),
        }
    }

    fn value_of(&mut self, known: &Known) -> Value {
        match known {
            Known::Constant(ty, constant) => self.constant(*constant, *ty),
            Known::Tuple(ty, fields) => {
                Value { ty: *ty, content: Content::Tuple(fields.iter().map(|field| self.value_of(field)).collect()) }
            }
            Known::Array(..) => panic!("an argument names its data by number"),
        }
    }

    pub(super) fn known_of(&self, value: &Value) -> Option<Known> {
        let ty = value.ty;
        Some(match (&self.program.types[ty], &value.content) {
            (Type::Bool, Content::Bits(bits)) => Known::Constant(ty, Constant::Bool(*bits != 0)),
            (Type::Int(_), Content::Bits(bits)) => Known::Constant(ty, Constant::Int(*bits)),
            (Type::Float(_), _) => Known::Constant(ty, Constant::Float(float(value).ok()?.to_bits())),
            (Type::Tag(_), _) => Known::Constant(ty, Constant::Tag),
            (Type::Tuple { .. }, Content::Tuple(fields)) => {
                Known::Tuple(ty, fields.iter().map(|field| self.known_of(field)).collect::<Option<_>>()?)
            }
            (&Type::Array(element), Content::Reference(handle)) => match &self.heap.get(*handle).ok()?.contents {
                Contents::Bytes { bytes, .. } => Known::Array(ty, Data::of_scalars(element, bytes.clone())),
                Contents::Values(_) => return None,
            },
            _ => return None,
        })
    }
}

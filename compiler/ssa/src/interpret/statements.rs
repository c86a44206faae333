//! What each operation gives.

use super::value::{Content, Value};
use super::{Machine, Step, scalars, trap};
use crate::il::*;
use crate::text::type_text;

impl Machine<'_> {
    pub fn evaluate(&mut self, operation: &Operation, ty: TypeId) -> Step<Value> {
        let types = &self.program.types;
        let bits = match *operation {
            Operation::Constant(constant) => return Ok(self.constant(constant, ty)),
            Operation::Unary(operator, operand) => scalars::unary(operator, self.get(operand))?,
            Operation::Binary(operator, left, right) => scalars::binary(operator, self.get(left), self.get(right))?,
            Operation::Compare(operator, left, right) => {
                self.compare(operator, self.get(left), self.get(right))?.into()
            }
            Operation::Convert(conversion, operand) => scalars::convert(conversion, self.get(operand), ty)?,
            Operation::Choose { condition, then, otherwise } => {
                self.get(if self.get(condition).bits()? != 0 { then } else { otherwise }).bits()?
            }
            Operation::Assume { value, low, high } => match self.get(value).bits()? {
                number if (low..=high).contains(&number) => number,
                number => trap!("{number} is assumed to be from {low} to {high}"),
            },
            Operation::Tuple(ref fields) => {
                let fields = fields.iter().map(|&field| self.get(field).clone()).collect();
                return Ok(Value { ty, content: Content::Tuple(fields) });
            }
            Operation::Select(tuple, index) => {
                return Ok(match &self.get(tuple).content {
                    Content::Tuple(fields) => fields[index as usize].clone(),
                    _ => Value::vacant(types, ty),
                });
            }
            Operation::Cast(value) => return self.cast(self.get(value), ty),
            Operation::Is(value, tested) => types.includes(tested, self.member(value)?).into(),
            Operation::Length(array) => self.heap.get(self.get(array).handle()?)?.length() as i64,
            Operation::AddressOf(object) => self.get(object).handle()?.address(),
            Operation::Nested(owner) => return self.nested(self.get(owner).handle()?, ty),
            Operation::Load(place) => return self.load(place, ty),
            Operation::Store(place, value) => self.store(place, self.get(value).clone()).map(|()| 0)?,
            Operation::Copy { target, target_start, source, source_start, count, is_settled } => {
                if is_settled {
                    self.settle(source)?;
                }
                self.copy((target, target_start), (source, source_start), count).map(|()| 0)?
            }
            Operation::Extern(callee, ref arguments) => self.call_extern(callee, &self.get_all(arguments))?,
            Operation::KeepAlive(_) | Operation::Unlikely => 0,
            Operation::Retain { value, may_be_vacant } => {
                let value = self.counted_operand(value, may_be_vacant)?;
                self.retain(&value).map(|()| 0)?
            }
            Operation::Release { value, may_be_vacant } => {
                let value = self.counted_operand(value, may_be_vacant)?;
                self.release(&[value]).map(|()| 0)?
            }
        };
        Ok(Value::scalar(ty, bits))
    }

    /// The member that a union holds.
    pub fn member(&self, union: ValueId) -> Step<TypeId> {
        let value = self.get(union);
        if matches!(self.program.types[value.ty], Type::Union(_)) {
            trap!("{union} is tested, but it is vacant");
        }
        Ok(value.ty)
    }

    fn cast(&self, value: &Value, ty: TypeId) -> Step<Value> {
        let types = &self.program.types;
        if types.includes(ty, value.ty) {
            Ok(value.clone())
        } else if matches!(types[value.ty], Type::Union(_)) {
            Ok(Value::vacant(types, ty))
        } else {
            trap!("{} is cast to {}", type_text(types, value.ty), type_text(types, ty))
        }
    }

    fn compare(&self, operator: CompareOp, left: &Value, right: &Value) -> Step<bool> {
        if let Content::Bits(_) = left.content {
            return scalars::compare(operator, left, right);
        }
        let (left, right) = (left.handle().ok(), right.handle().ok());
        // A freed object would equal whatever has its address now.
        left.into_iter().chain(right).try_for_each(|handle| self.heap.get(handle).map(drop))?;
        Ok((left == right) == (operator == CompareOp::Eq))
    }

    fn counted_operand(&mut self, id: ValueId, may_be_vacant: bool) -> Step<Value> {
        self.exit.count_changes += 1;
        let value = self.get(id);
        if value.is_vacant() && !may_be_vacant {
            trap!("{id} is counted as if it could not be vacant, but it is");
        }
        Ok(value.clone())
    }

    pub fn constant(&mut self, constant: Constant, ty: TypeId) -> Value {
        match constant {
            Constant::Bool(truth) => Value::scalar(ty, truth.into()),
            Constant::Int(number) => Value::scalar(ty, number),
            Constant::Float(bits) => Value::scalar(ty, scalars::float_bits(f64::from_bits(bits), ty)),
            Constant::Tag | Constant::Vacant => Value::vacant(&self.program.types, ty),
            Constant::Data(data) => Value::reference(ty, self.data(data, ty)),
            Constant::Frozen(id) => Value::reference(ty, self.frozen(id)),
            Constant::EmptyArray => Value::reference(ty, self.empty_array(ty)),
            Constant::Static(object) => Value::reference(ty, self.static_object(object, ty)),
        }
    }
}

//! Literals as IL values, and values as other types.

use xc_frontend::Constant;
use xc_ssa as il;

use super::builder::Builder;
use crate::semantics::{Machine, Register, Value, Values};
use crate::types::{Member, Ty};

impl Builder<'_, '_> {
    /// The value in a register of its type's IL type, which a static value has to be put into first.
    pub fn materialise(&mut self, value: Value) -> Register {
        if !self.lowering.is_static(value.ty) {
            return value.register;
        }
        let ty = self.lowering.il_type(value.ty);
        match self.lowering.solution.types.constant(value.ty).cloned() {
            Some(Constant::Bool(truth)) => self.constant(ty, il::Constant::Bool(truth)),
            Some(Constant::Int(number)) => self.constant(ty, il::Constant::Int(number)),
            Some(Constant::Float(bits)) if ty == il::TypeId::F32 => {
                self.constant(ty, il::Constant::Float(f64::from(f64::from_bits(bits) as f32).to_bits()))
            }
            Some(Constant::Float(bits)) => self.constant(ty, il::Constant::Float(bits)),
            Some(Constant::Str(text)) => {
                let data = self.data(il::TypeId::I8, text.as_bytes().to_vec());
                let length = self.constant(il::TypeId::I32, il::Constant::Int(text.chars().count() as i64));
                self.statement(ty, il::Operation::Tuple([data, length].into_iter().collect()))
            }
            Some(Constant::Bytes(bytes)) => {
                let data = self.data(il::TypeId::I8, bytes.to_vec());
                self.statement(ty, il::Operation::Tuple([data].into_iter().collect()))
            }
            _ => self.constant(ty, il::Constant::Tag),
        }
    }

    pub fn data(&mut self, element: il::TypeId, bytes: Vec<u8>) -> Register {
        self.data_constant(il::Data::of_scalars(element, bytes))
    }

    pub fn data_constant(&mut self, data: il::Data) -> Register {
        let ty = self.lowering.program.types.intern(il::Type::Array(data.element));
        let id = self.lowering.data_id(data);
        self.constant(ty, il::Constant::Data(id))
    }

    pub fn convert_to(&mut self, value: Value, ty: Ty) -> Value {
        if value.ty == ty {
            return value;
        }
        if self.lowering.is_static(ty) {
            return Value::of(ty);
        }
        let (mut kept, mut rebuilt) = (false, Vec::new());
        for (member, target) in self.lowering.solution.types.counterparts(value.ty, ty) {
            match member == target || self.lowering.member_type(member) == self.lowering.member_type(target) {
                true => kept = true,
                false => rebuilt.push((member, target)),
            }
        }
        let register = match (kept, &rebuilt[..]) {
            (true, []) => self.cast(value, ty),
            (false, []) => {
                let ty = self.lowering.il_type(ty);
                self.constant(ty, il::Constant::Vacant)
            }
            (false, &[(member, target)]) => self.rebuild(value, member, target, ty),
            _ => self.rebuild_by_case(value, &rebuilt, kept, ty),
        };
        Value { ty, register }
    }

    /// Between types whose common members have the same IL types.
    fn cast(&mut self, value: Value, ty: Ty) -> Register {
        let (register, ty) = (self.materialise(value), self.lowering.il_type(ty));
        if self.function.values[register] == ty { register } else { self.statement(ty, il::Operation::Cast(register)) }
    }

    /// Turns the record `member`, which the value holds, into the record `target` of `ty`.
    fn rebuild(&mut self, value: Value, member: Member, target: Member, ty: Ty) -> Register {
        let types = &mut self.lowering.solution.types;
        assert!(matches!(target, Member::Record(_)), "only records change as they flow");
        let (member, target) = (types.single(member), types.single(target));
        let field_types = types.record_in(target).fields;
        let record = self.convert_to(value, member);
        let mut fields = Values::new();
        for (index, &field_type) in field_types.iter().enumerate() {
            let field = self.select(record, index);
            fields.push(self.convert_to(field, field_type));
        }
        let built = self.build(target, &fields);
        self.cast(built, ty)
    }

    fn rebuild_by_case(&mut self, value: Value, rebuilt: &[(Member, Member)], others_occur: bool, ty: Ty) -> Register {
        let types = &mut self.lowering.solution.types;
        let mut groups: Vec<_> = rebuilt.iter().map(|&(member, _)| types.single(member)).collect();
        let others = types.filter(value.ty, |_, member| rebuilt.iter().all(|&(other, _)| other != member));
        groups.extend(Some(others).filter(|&others| others != Ty::NEVER));
        let (labels, join) = (self.cases(value, &groups), self.new_block());
        for (index, &label) in labels.iter().enumerate() {
            self.block = label;
            let register = match rebuilt.get(index) {
                Some(&(member, target)) => self.rebuild(value, member, target, ty),
                None if others_occur => {
                    let others = self.convert_to(value, others);
                    self.cast(others, ty)
                }
                None => continue,
            };
            self.goto(join, [register].into_iter().collect());
        }
        self.block = join;
        let ty = self.lowering.il_type(ty);
        self.parameter(join, ty)
    }
}

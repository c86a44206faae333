//! Tells a debugger what each IL type is in Python, with the parts that are not kept at run time.

use xc_frontend::{Constant, Marker, Symbol};
use xc_ssa as il;

use super::Lowering;
use crate::semantics::element_field;
use crate::types::{CellKind, Member, RecordKind, Ty};

impl Lowering<'_> {
    pub(super) fn note_appearance(&mut self, ty: il::TypeId, member: Member) {
        if self.program.positions.appearances.contains_key(&ty) {
            return;
        }
        // A field can lead back here.
        self.program.positions.appearances.insert(ty, il::Appearance::default());
        let (own, visible) = (self.world().class_of(member), self.world().visible_class(member));
        let fields: Vec<(Symbol, Ty)> = match member {
            Member::Cell(cell) if self.solution.types.cell_kind(cell) != CellKind::Buffer => {
                let order = self.env.classes[own].order.iter().rev();
                let declared: Vec<_> = order.flat_map(|&base| self.env.classes[base].fields.keys()).collect();
                let mut fields = self.solution.slots().fields_of(cell);
                fields.sort_by_key(|(name, _)| declared.iter().position(|&it| it == name).unwrap_or(usize::MAX));
                fields
            }
            Member::Record(record) => match self.solution.types.record_of(record) {
                record if let RecordKind::Value { class, .. } = record.kind => {
                    let names = self.env.classes[self.world().layout_owner(class)].fields.keys().copied();
                    names.zip(record.fields.iter().copied()).collect()
                }
                record => (0..).map(|index: u32| index.to_string().into()).zip(record.fields.iter().copied()).collect(),
            },
            _ => Vec::new(),
        };
        let parts = fields.into_iter().flat_map(|(name, ty)| self.parts_for(name, ty)).collect();
        let bases = self.env.classes[own].order.iter().map(|&base| &self.env.classes[base]).filter(|base| base.library);
        let (bases, class) = (bases.map(|base| base.name.to_string()).collect(), &self.env.classes[visible]);
        let appearance = match self.solution.types.member_constant(member) {
            Some(constant) => il::Appearance { name: self.constant_text(constant), ..il::Appearance::default() },
            None => il::Appearance { name: class.name.to_string(), bases, is_users: !class.library, parts },
        };
        self.program.positions.appearances.insert(ty, appearance);
    }

    /// A buffer whose elements have one value does not say which, so that is a part of its owner.
    fn parts_for(&mut self, name: Symbol, ty: Ty) -> Vec<(String, Option<il::TypeId>)> {
        let ty = self.close(ty);
        let mut parts = Vec::from_iter((ty != Ty::NEVER).then(|| (name.to_string(), self.static_appearance(ty))));
        if let Some(Member::Cell(cell)) = self.solution.types.only(ty)
            && self.solution.types.cell_kind(cell) == CellKind::Buffer
        {
            let element = self.close(self.solution.slots().field_type(cell, element_field()));
            parts.extend(self.static_appearance(element).map(|element| (format!("{name}[]"), Some(element))));
        }
        parts
    }

    fn static_appearance(&mut self, ty: Ty) -> Option<il::TypeId> {
        let member = self.solution.types.only(ty).filter(|_| self.is_static(ty))?;
        // A literal number or string has no type of its own otherwise.
        let tag = self.program.types.intern(il::Type::Tag(format!("static {ty}")));
        self.note_appearance(tag, member);
        Some(tag)
    }

    /// What tells apart records of one kind that differ only in what is not kept.
    pub(super) fn static_parts_label(&mut self, fields: &[Ty]) -> String {
        let unkept = fields.iter().enumerate().filter(|&(_, &ty)| self.is_static(ty));
        unkept.map(|(index, ty)| format!(" {index}={ty}")).collect()
    }

    fn constant_text(&self, constant: &Constant) -> String {
        match *constant {
            Constant::Bool(truth) => if truth { "True" } else { "False" }.to_owned(),
            Constant::Int(number) => number.to_string(),
            Constant::Float(bits) => format!("{:?}", f64::from_bits(bits)),
            Constant::Str(ref text) => format!("'{}'", text.escape_debug()),
            Constant::Bytes(ref bytes) => format!("b'{}'", bytes.escape_ascii()),
            Constant::Function(id) => format!("<function {}>", self.env.definitions[id].qualified_name),
            Constant::Class(id) => format!("<class '{}'>", self.env.classes[id].qualified_name),
            Constant::Module(id) => format!("<module '{}'>", self.env.modules[id].name),
            Constant::Marker(Marker::Unbound) => "<unassigned>".to_owned(),
            ref other => format!("{other:?}"),
        }
    }
}

//! The IL types of closed types, and where fields and variables are kept. What has a static type is not kept at all.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use xc_frontend::{ClassId, Constant, GlobalId, HiddenField, Initial, KnownClass, Storage, Symbol};
use xc_ssa as il;

use super::Lowering;
use crate::semantics::{Variable, element_field, storage_type};
use crate::types::{CellId, CellKind, Kind, Member, Record, RecordKind, Ty};

#[derive(Default)]
pub struct Layouts {
    types: FxHashMap<Ty, il::TypeId>,
    labels: FxHashMap<Kind, String>,
    cell_types: FxHashMap<CellId, il::TypeId>,
    unfinished: Vec<CellId>,
    objects: FxHashMap<CellId, Rc<ObjectLayout>>,
    pub variables: FxHashMap<Variable, Home<il::GlobalId>>,
    /// The globals that start with a value.
    pub initialised: Vec<GlobalId>,
}

/// Where a value is kept, and the flag that says whether it is set.
#[derive(Clone, Copy)]
pub struct Home<At> {
    pub ty: Ty,
    pub storage: Option<Storage>,
    pub value: Option<At>,
    pub flag: Option<At>,
}

pub type ObjectLayout = FxHashMap<Symbol, Home<u32>>;

impl<At> Home<At> {
    pub const EMPTY: Home<At> = Home { ty: Ty::NEVER, storage: None, value: None, flag: None };

    pub fn map<Other>(self, place: impl Fn(At) -> Other) -> Home<Other> {
        Home { ty: self.ty, storage: self.storage, value: self.value.map(&place), flag: self.flag.map(&place) }
    }
}

impl Lowering<'_> {
    pub(super) fn il_type(&mut self, ty: Ty) -> il::TypeId {
        if ty == Ty::NEVER {
            return il::TypeId::NONE;
        }
        if let Some(&known) = self.layouts.types.get(&ty) {
            return known;
        }
        let members: Vec<_> = self.solution.types.members(ty).iter().map(|&member| self.member_type(member)).collect();
        let union = self.program.types.union(members);
        self.layouts.types.insert(ty, union);
        union
    }

    /// A literal number or string has its plain type here.
    pub(super) fn member_type(&mut self, member: Member) -> il::TypeId {
        let member = self.solution.types.base(member);
        let ty = self.plain_member_type(member);
        if self.shows_objects {
            self.note_appearance(ty, member);
        }
        ty
    }

    fn plain_member_type(&mut self, member: Member) -> il::TypeId {
        let ty = match member {
            Member::Bool => return il::TypeId::BOOL,
            Member::Int => return il::TypeId::I64,
            Member::Float if self.env.has_single_floats() => return il::TypeId::F32,
            Member::Float => return il::TypeId::F64,
            Member::Memory => return il::TypeId::MEMORY,
            Member::Cell(cell) => return self.cell_type(cell),
            Member::Raised => il::Type::Tuple { label: "raised".to_owned(), fields: vec![self.program.exception] },
            Member::Literal(literal) if *self.solution.types.constant_of(literal) == Constant::None => {
                return il::TypeId::NONE;
            }
            Member::Literal(_) => il::Type::Tag(self.label(member)),
            Member::Record(record) => {
                let record = self.solution.types.record_of(record);
                let kept = self.kept_fields(&record).into_iter();
                let fields: Vec<_> =
                    kept.map(|(index, storage)| self.stored_type(record.fields[index], storage)).collect();
                let mut label = self.label(member);
                if self.shows_objects {
                    label += &self.static_parts_label(&record.fields);
                }
                if fields.is_empty() { il::Type::Tag(label) } else { il::Type::Tuple { label, fields } }
            }
        };
        self.program.types.intern(ty)
    }

    pub(super) fn stored_type(&mut self, ty: Ty, storage: Option<Storage>) -> il::TypeId {
        storage.map_or_else(|| self.il_type(ty), storage_type)
    }

    /// The indices of the fields that a record has at run time.
    pub(super) fn kept_fields(&mut self, record: &Record) -> Vec<(usize, Option<Storage>)> {
        let world = self.world();
        let kept = (0..record.fields.len()).filter(|&index| !world.types.is_static(record.fields[index]));
        let mut kept: Vec<_> = kept.map(|index| (index, world.record_storage(record.kind, index))).collect();
        // A tuple lets go of its last item first, and a dict of keywords of its first.
        if matches!(record.kind, RecordKind::Keywords(_)) {
            kept.reverse();
        }
        kept
    }

    /// Different for each kind, so that the members of a union stay apart.
    fn label(&mut self, member: Member) -> String {
        let kind = self.solution.types.kind(member);
        if let Some(label) = self.layouts.labels.get(&kind) {
            return label.clone();
        }
        let name = match kind {
            Kind::Record { kind: RecordKind::Tuple, length, .. } => format!("tuple{length}"),
            _ => self.world().describe_atom(member),
        };
        let label = self.unique(name);
        self.layouts.labels.insert(kind, label.clone());
        label
    }

    fn cell_type(&mut self, cell: CellId) -> il::TypeId {
        if let Some(&known) = self.layouts.cell_types.get(&cell) {
            return known;
        }
        let ty = match self.solution.types.cell_kind(cell) {
            CellKind::Buffer if !self.is_boxed(cell) => il::Type::Array(self.element_type(cell)),
            kind => {
                let name = self.world().describe_atom(Member::Cell(cell));
                let (forwards, exit) = (self.drops_forwards(kind), self.world().class(KnownClass::SystemExit));
                let exits = self.world().is_instance(Member::Cell(cell), exit);
                let is_enum = |base: &ClassId| self.env.classes[*base].known == Some(KnownClass::Enum);
                let permanent =
                    matches!(kind, CellKind::Object(class) if self.env.classes[class].order.iter().any(is_enum));
                let is_identified = self.solution.knowledge.identified.contains(&kind);
                let coroutine = self.world().class(KnownClass::Coroutine);
                let is_frame = self.world().is_instance(Member::Cell(cell), coroutine);
                let kind = if matches!(kind, CellKind::Closure(_)) {
                    il::ObjectKind::Closure
                } else {
                    il::ObjectKind::Instance
                };
                let object = il::Object {
                    name: self.unique(name),
                    kind,
                    fields: Vec::new(),
                    finalizer: None,
                    forwards,
                    exits,
                    permanent,
                    is_identified,
                    is_frame,
                    nests: Vec::new(),
                };
                self.layouts.unfinished.push(cell);
                il::Type::Object(self.program.types.objects.push(object))
            }
        };
        let ty = self.program.types.intern(ty);
        self.layouts.cell_types.insert(cell, ty);
        ty
    }

    /// Whether a buffer's elements hold the buffer's own type with no object in between, as nested tuples of any length
    /// do. An IL array cannot contain itself, so an object stands for such a buffer, with the array as its first field.
    /// So does one for a buffer that has attributes.
    pub(super) fn is_boxed(&mut self, buffer: CellId) -> bool {
        if self.solution.slots().fields_of(buffer).iter().any(|&(name, _)| name != element_field()) {
            return true;
        }
        let (mut seen, mut pending) = (Vec::new(), vec![buffer]);
        while let Some(cell) = pending.pop() {
            let (element, mut inner) = (self.element_of(cell), Vec::new());
            self.solution.types.cells_in(element, &mut inner);
            for cell in inner {
                if self.solution.types.cell_kind(cell) == CellKind::Buffer && !seen.contains(&cell) {
                    seen.push(cell);
                    pending.push(cell);
                }
            }
        }
        seen.contains(&buffer)
    }

    pub(super) fn element_of(&mut self, buffer: CellId) -> Ty {
        self.close(self.solution.slots().field_type(buffer, element_field()))
    }

    pub(super) fn element_type(&mut self, buffer: CellId) -> il::TypeId {
        let element = self.element_of(buffer);
        if self.is_static(element) { il::TypeId::NONE } else { self.il_type(element) }
    }

    pub(super) fn array_type(&mut self, buffer: CellId) -> il::TypeId {
        let element = self.element_type(buffer);
        self.program.types.intern(il::Type::Array(element))
    }

    pub(super) fn object_of(&mut self, cell: CellId) -> il::ObjectId {
        let ty = self.cell_type(cell);
        let il::Type::Object(object) = self.program.types[ty] else { unreachable!("this cell is an object") };
        object
    }

    /// Gives the cell's object its fields, the first time.
    pub(super) fn object_layout(&mut self, cell: CellId) -> Rc<ObjectLayout> {
        if let Some(layout) = self.layouts.objects.get(&cell) {
            return layout.clone();
        }
        let (kind, object) = (self.solution.types.cell_kind(cell), self.object_of(cell));
        let (mut layout, mut fields) = (ObjectLayout::default(), Vec::new());
        let mut add = |name: String, ty| {
            fields.push(il::Field { name, ty });
            fields.len() as u32 - 1
        };
        if kind == CellKind::Buffer {
            add("array".to_owned(), self.array_type(cell));
        }
        let named = self.fields_in_order(cell);
        let (sharing, mut made) = (self.share_frame_fields(kind, &named), FxHashMap::default());
        for (name, ty) in named.into_iter().filter(|&(name, _)| name != element_field()) {
            let (ty, storage) = (self.close(ty), self.world().field_storage(kind, name));
            let first = sharing.get(&name).copied().unwrap_or(name);
            let value = (!self.is_static(ty))
                .then(|| *made.entry(first).or_insert_with(|| add(first.to_string(), self.stored_type(ty, storage))));
            let flag = self.world().needs_flag(kind, name).then(|| add(format!("{name}?"), il::TypeId::BOOL));
            layout.insert(name, Home { ty, storage, value, flag });
        }
        self.link_field_type(kind).into_iter().for_each(|ty| _ = add(HiddenField::Link.symbol().to_string(), ty));
        self.program.types.objects[object].fields = fields;
        self.layouts.objects.entry(cell).or_insert(Rc::new(layout)).clone()
    }

    pub(super) fn finish_objects(&mut self) {
        while let Some(cell) = self.layouts.unfinished.pop() {
            self.object_layout(cell);
        }
    }

    pub(super) fn variable_home(&mut self, variable: Variable) -> Home<il::GlobalId> {
        if let Some(&home) = self.layouts.variables.get(&variable) {
            return home;
        }
        let (name, flagged) = match variable {
            Variable::Declared(id) => {
                let global = &self.env.globals[id];
                if matches!(global.initial, Initial::Constant(_)) {
                    self.layouts.initialised.push(id);
                }
                let tested = global.deleted || self.solution.knowledge.checked_globals.contains(&id);
                (global.name.to_string(), tested || matches!(global.initial, Initial::Lazy(_)))
            }
            Variable::Attached(owner, name) => {
                (format!("{}.{name}", self.world().describe_atom(Member::Literal(owner))), true)
            }
        };
        let ty = self.close(self.solution.slots().variable_type(variable));
        let add = |lowering: &mut Self, name: String, ty: Ty| {
            let global = il::Global { name: lowering.unique(name), ty: lowering.il_type(ty) };
            lowering.program.globals.push(global)
        };
        let flag = flagged.then(|| add(self, format!("{name}?"), Ty::BOOL));
        let value = (!self.is_static(ty)).then(|| add(self, name, ty));
        let home = Home { ty, storage: None, value, flag };
        self.layouts.variables.insert(variable, home);
        home
    }
}

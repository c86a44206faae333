//! Questions about classes and members whose answers never change while solving.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::{
    Annotation, ClassId, ClassKind, ClassMember, Constant, DefinitionId, Environment, GlobalId, Hook, KnownClass,
    ModuleRole, Protocol, Storage, Symbol, is_private, static_symbol,
};

use crate::prescan::Prescan;
use crate::semantics::{Dispatches, Routine};
use crate::types::{CellKind, Member, RecordKind, Types};
use crate::widths::{Operators, Widths};

/// The frontend's tables beside the midend's.
pub struct World<'a> {
    pub env: &'a Environment,
    pub types: &'a mut Types,
    pub knowledge: &'a mut Knowledge,
}

#[derive(Default)]
pub struct Knowledge {
    pub prescan: Prescan,
    pub dispatches: Dispatches,
    pub widths: Widths,
    pub operators: Operators,
    /// The reads of a global that may come before its first store, and so test for it.
    pub checked_reads: FxHashSet<(DefinitionId, GlobalId)>,
    pub checked_globals: FxHashSet<GlobalId>,
    /// The tuple displays that build trees or chains, and so go on the heap. Each is known by its operands.
    pub nesting_displays: FxHashSet<(DefinitionId, xc_frontend::Values)>,
    pub always_set: FxHashMap<ClassId, Rc<FxHashSet<Symbol>>>,
    /// In the order of their first stores, in a program whose finalizers could tell.
    pub stored_fields: indexmap::IndexSet<(ClassId, Symbol), rustc_hash::FxBuildHasher>,
    /// What the program may ask the `id` of.
    pub identified: rustc_hash::FxHashSet<CellKind>,
}

impl World<'_> {
    pub fn hook(&mut self, hook: Hook) -> DefinitionId {
        self.env.hook(hook)
    }

    pub fn class(&mut self, class: KnownClass) -> ClassId {
        self.env.known_class(class)
    }

    /// What the compiler knows the class of a member as, if anything.
    pub fn known_as(&mut self, member: Member) -> Option<KnownClass> {
        let class = self.visible_class(member);
        self.env.classes[class].known
    }

    /// Whether it is what a failure is compiled to.
    pub fn only_fails(&mut self, routine: Routine) -> bool {
        [Hook::Fail, Hook::StopUnsupported].into_iter().any(|hook| routine == Routine::Definition(self.hook(hook)))
    }

    /// The class that holds a member's methods.
    pub fn class_of(&mut self, member: Member) -> ClassId {
        let known = match self.types.base(member) {
            Member::Bool => KnownClass::Bool,
            Member::Int => KnownClass::Int,
            Member::Float => KnownClass::Float,
            Member::Memory => KnownClass::Object,
            Member::Raised => KnownClass::BaseException,
            Member::Literal(literal) => match self.types.constant_of(literal) {
                Constant::None => KnownClass::NoneType,
                Constant::NotImplemented => KnownClass::NotImplementedType,
                Constant::Ellipsis => KnownClass::Ellipsis,
                Constant::Function(_) => KnownClass::Function,
                &Constant::Class(class) if self.defines(class, Protocol::ClassIter.symbol()) => KnownClass::EnumType,
                Constant::Class(_) => KnownClass::Type,
                Constant::Module(_) => KnownClass::Module,
                _ => KnownClass::Object,
            },
            Member::Record(record) => match self.types.record_of(record).kind {
                RecordKind::Value { class, .. } => return class,
                RecordKind::Tuple => KnownClass::Tuple,
                RecordKind::Keywords(_) => KnownClass::Keywords,
                RecordKind::Method(_) => KnownClass::Method,
            },
            Member::Cell(cell) => match self.types.cell_kind(cell) {
                CellKind::Object(class) => return class,
                CellKind::Closure(_) => KnownClass::Function,
                CellKind::Buffer => KnownClass::Object,
            },
        };
        self.class(known)
    }

    /// What `type(x)` gives.
    pub fn visible_class(&mut self, member: Member) -> ClassId {
        let class = self.class_of(member);
        let kind = self.env.classes[class].kind;
        match kind {
            ClassKind::Generator { .. } => self.env.classes[class].order[1],
            ClassKind::Value { .. } if class == self.class(KnownClass::VariableTuple) => self.class(KnownClass::Tuple),
            ClassKind::Value { .. } if self.is_wide_integer(member) => self.class(KnownClass::Int),
            ClassKind::Object if class == self.class(KnownClass::NestedTuple) => self.class(KnownClass::Tuple),
            _ if self.is_built_in_function(member) => self.class(KnownClass::BuiltinFunctionOrMethod),
            _ => class,
        }
    }

    pub fn is_wide_integer(&mut self, member: Member) -> bool {
        let Member::Record(record) = member else { return false };
        let RecordKind::Value { class, .. } = self.types.record_of(record).kind else { return false };
        self.env.classes[class].order.get(1).is_some_and(|&base| self.env.classes[base].known == Some(KnownClass::Wide))
    }

    /// Whether it is a function, or a bound method, that CPython has in C.
    pub fn is_built_in_function(&self, member: Member) -> bool {
        let definition = match (member, self.types.member_constant(member)) {
            (_, Some(&Constant::Function(definition))) => definition,
            (Member::Record(record), _) => match self.types.record_of(record).kind {
                RecordKind::Method(definition) => definition,
                _ => return false,
            },
            _ => return false,
        };
        self.env.has_role(self.env.definitions[definition].module, ModuleRole::WrittenInC)
    }

    /// Whether it is one of the builtin types, whose instances have no attributes of their own.
    pub fn is_built_in(&self, class: ClassId) -> bool {
        let home = self.env.classes[class].module;
        self.env.has_role(home, ModuleRole::BuiltIn) || self.env.has_role(home, ModuleRole::Numpy)
    }

    pub fn class_name(&mut self, member: Member) -> Symbol {
        let class = self.visible_class(member);
        self.env.classes[class].name
    }

    /// The first class in the method resolution order that defines the name, and its definition.
    pub fn lookup(&self, class: ClassId, name: Symbol) -> Option<(ClassId, ClassMember)> {
        self.lookup_in(&self.env.classes[class].order, name)
    }

    /// The method that runs when an instance is freed.
    pub fn finalizer(&mut self, class: ClassId) -> Option<DefinitionId> {
        if self.has_destructor(class) {
            return Some(self.hook(Hook::Finalize));
        }
        let Some((_, ClassMember::Method(method))) = self.lookup(class, Protocol::Finalize.symbol()) else {
            return None;
        };
        (self.env.classes[class].kind != ClassKind::Generator { finalized: false }).then_some(method)
    }

    /// MicroPython never calls `__del__`, so code that was written for it may have one that has never run.
    pub fn has_destructor(&self, class: ClassId) -> bool {
        let name = static_symbol!("__del__");
        let is_called = |(owner, _): (ClassId, _)| !self.env.modules[self.env.classes[owner].module].micropython;
        self.defines(class, name) && self.lookup(class, name).is_some_and(is_called)
    }

    pub fn lookup_in(&self, order: &[ClassId], name: Symbol) -> Option<(ClassId, ClassMember)> {
        order.iter().find_map(|&class| Some((class, self.env.classes[class].members.get(&name)?.clone())))
    }

    /// The classes that `super()` searches in a method of `owner`, for an instance of `class`.
    pub fn order_after(&self, class: ClassId, owner: ClassId) -> Option<Vec<ClassId>> {
        let order = &self.env.classes[class].order;
        Some(order[order.iter().position(|&other| other == owner)? + 1..].to_vec())
    }

    /// `__mro__` or `__bases__`, where the library's own arrangement of classes would not show.
    pub fn listed_ancestors(&mut self, class: ClassId, name: Symbol) -> Option<Vec<ClassId>> {
        let listed = match name.as_str() {
            "__mro__" => self.env.classes[class].order.clone(),
            "__bases__" => self.env.classes[class].bases.clone(),
            _ => return None,
        };
        let (object, exception) = (self.class(KnownClass::Object), self.class(KnownClass::BaseException));
        let is_faithful = |&id: &ClassId| match &self.env.classes[id] {
            base if base.library => id == object || base.order.contains(&exception),
            base => base.type_parameters.is_empty() && base.required.is_none(),
        };
        self.env.classes[class].order.iter().all(is_faithful).then_some(listed)
    }

    /// `__new__` or `__init__`, unless it is `object`'s.
    pub fn constructor(&mut self, class: ClassId, name: Symbol) -> Option<ClassMember> {
        let object = self.class(KnownClass::Object);
        self.lookup(class, name).filter(|&(owner, _)| owner != object).map(|(_, member)| member)
    }

    pub fn defines(&self, class: ClassId, name: Symbol) -> bool {
        match self.lookup(class, name) {
            None | Some((_, ClassMember::Constant(Constant::None))) => false,
            Some((_, ClassMember::Variable(global))) => {
                self.knowledge.prescan.constants.get(&global) != Some(&Constant::None)
            }
            Some(_) => true,
        }
    }

    /// Whether a class variable's value may take over an instance's attribute, or what it hides while it is unset.
    pub fn may_hold_descriptor(&self, class: ClassId, name: Symbol) -> bool {
        let prescan = &self.knowledge.prescan;
        let bases = self.env.classes[class].order.iter().map(|&class| &self.env.classes[class]);
        let mut members = bases.filter(|base| !base.library).filter_map(|base| base.members.get(&name));
        matches!(self.lookup(class, name), Some((_, ClassMember::Variable(_))))
            && members.any(|member| match member {
                ClassMember::Variable(global) => prescan.has_descriptors && !prescan.constants.contains_key(global),
                member => matches!(member, ClassMember::Property { .. }),
            })
    }

    /// Whether code may give the class a descriptor of this name, or of a computed one, after its `class` statement.
    pub fn may_gain_descriptor(&self, class: ClassId, name: Option<Symbol>) -> bool {
        self.knowledge.prescan.has_descriptors
            && !self.env.classes[class].library
            && self.env.may_be_given_to_a_class(name)
            && name.is_none_or(|name| !is_private(name) && self.lookup(class, name).is_none())
    }

    pub fn has_method(&mut self, member: Member, name: Symbol) -> bool {
        let class = self.class_of(member);
        self.defines(class, name)
    }

    /// Whether the definition that the member's class finds is a user's.
    pub fn is_overridden(&mut self, member: Member, name: Symbol) -> bool {
        let class = self.class_of(member);
        self.lookup(class, name).is_some_and(|(owner, _)| !self.env.classes[owner].library)
    }

    pub fn is_callable(&mut self, member: Member) -> bool {
        let class = self.class_of(member);
        self.defines(class, static_symbol!("__call__"))
    }

    pub fn is_subclass(&self, class: ClassId, base: ClassId) -> bool {
        let provides =
            |&name: &Symbol| self.defines(class, name) || self.knowledge.prescan.sets_field(self.env, class, name);
        self.env.classes[class].order.contains(&base)
            || self.env.classes[base].required.as_ref().is_some_and(|names| names.iter().all(provides))
    }

    pub fn is_instance(&mut self, member: Member, base: ClassId) -> bool {
        let class = self.class_of(member);
        self.is_subclass(class, base)
    }

    pub fn field_annotation(&self, class: ClassId, name: Symbol) -> Option<&Annotation> {
        self.env.classes[class].order.iter().find_map(|&class| self.env.classes[class].fields.get(&name))
    }

    pub fn field_storage(&self, kind: CellKind, name: Symbol) -> Option<Storage> {
        let CellKind::Object(class) = kind else { return None };
        storage_of(self.field_annotation(class, name)?)
    }

    pub fn record_storage(&self, kind: RecordKind, index: usize) -> Option<Storage> {
        let RecordKind::Value { class, .. } = kind else { return None };
        storage_of(self.env.classes[self.layout_owner(class)].fields.get_index(index)?.1)
    }

    /// The class whose fields a `@value` class has: a subclass that declares none has its base's.
    pub fn layout_owner(&self, class: ClassId) -> ClassId {
        let mut order = self.env.classes[class].order.iter().copied();
        order.find(|&class| !self.env.classes[class].fields.is_empty()).unwrap_or(class)
    }

    /// A name for a member that does not depend on how types are numbered.
    pub fn describe_atom(&mut self, member: Member) -> String {
        let function = |world: &World, id: DefinitionId| world.env.definitions[id].qualified_name.to_string();
        match (member, self.types.member_constant(member)) {
            (_, Some(&Constant::Function(id))) => function(self, id),
            (_, Some(&Constant::Class(class))) => format!("type[{}]", self.env.classes[class].qualified_name),
            (_, Some(&Constant::Module(module))) => self.env.modules[module].name.to_string(),
            (_, Some(Constant::Marker(marker))) => format!("{marker:?}"),
            (_, Some(Constant::Storage(storage))) => format!("{storage:?}"),
            (Member::Cell(cell), _) => match self.types.cell_kind(cell) {
                CellKind::Object(class) => self.env.classes[class].qualified_name.to_string(),
                CellKind::Closure(id) => function(self, id),
                CellKind::Buffer => "buffer".to_owned(),
            },
            _ => self.class_name(member).to_string(),
        }
    }

    /// The attributes that a missing one might have been meant to be.
    pub fn attribute_names(&mut self, owner: Member) -> Vec<Symbol> {
        let class = match self.types.member_constant(owner) {
            Some(&Constant::Module(module)) => return self.env.module_member_names(module),
            Some(&Constant::Class(class)) => class,
            _ => self.class_of(owner),
        };
        let (classes, prescan) = (&self.env.classes, &self.knowledge.prescan);
        let defined = classes[class].order.iter().flat_map(|&class| classes[class].members.keys());
        let fields = prescan.stored_attributes.iter().filter(|&&name| prescan.sets_field(self.env, class, name));
        defined.chain(fields).chain(classes[class].fields.keys()).copied().collect()
    }
}

fn storage_of(annotation: &Annotation) -> Option<Storage> {
    match annotation {
        Annotation::Storage(storage) => Some(*storage),
        _ => None,
    }
}

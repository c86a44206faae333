//! Modules, functions, classes and globals.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{Annotation, Constant, FileId, Hook, Intrinsic, KnownClass, ModuleRole, Span, Symbol, TypeVariableId};

crate::id!(ModuleId, "module");
crate::id!(DefinitionId, "definition");
crate::id!(ClassId, "class");
crate::id!(GlobalId, "global");

pub type NameMap<T> = IndexMap<Symbol, T, FxBuildHasher>;

#[derive(Debug)]
pub struct Module {
    /// Dotted; `__main__` for the main module.
    pub name: Symbol,
    pub file: FileId,
    /// The top-level code. Library modules and interfaces have none.
    pub body: Option<DefinitionId>,
    /// Someone else's code, whose mistakes and annotations the user cannot be asked to mend.
    pub installed: bool,
    /// It shows that it was written for MicroPython, and so gets MicroPython's few rules.
    pub micropython: bool,
    pub roles: Vec<ModuleRole>,
}

impl Module {
    pub fn top_package(&self) -> &'static str {
        self.name.as_str().split('.').next().unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub enum Binding {
    Constant(Constant),
    Global(GlobalId),
    /// A user's module, which is an attribute of its package once this global says that it has been imported.
    Submodule(ModuleId, GlobalId),
}

/// A module variable that another scope uses, a class variable, or a hidden variable such as a default argument.
#[derive(Debug)]
pub struct Global {
    pub name: Symbol,
    pub module: ModuleId,
    pub initial: Initial,
    /// Whether a `del`, or the end of an `except ... as`, can unbind it.
    pub deleted: bool,
}

#[derive(Clone, Debug)]
pub enum Initial {
    Unbound,
    Constant(Constant),
    /// The first read calls this definition, with no arguments, and stores its result. Library variables work
    /// this way, and so does the import of a user's module.
    Lazy(DefinitionId),
    /// A variable of a host script. It is kept in this field of the object that the hook `host_variables` gives.
    Host(Symbol),
}

#[derive(Debug)]
pub struct Definition {
    /// `__name__`: `step`, `<lambda>`, `<module>`.
    pub name: Symbol,
    /// `__qualname__`: `Pid.step`.
    pub qualified_name: Symbol,
    pub module: ModuleId,
    /// The name in the `def`.
    pub span: Span,
    pub documentation: Option<std::rc::Rc<str>>,
    pub kind: DefinitionKind,
    /// Library or generated code, whose mistakes are reported at the user's call.
    pub library: bool,
    /// Whether the body takes its closure as a hidden first parameter.
    pub closure: bool,
    /// In order: positional, `*args`, keyword-only, `**kwargs`.
    pub parameters: Vec<Parameter>,
    pub returns: Option<Annotation>,
    /// The class whose body holds the `def`.
    pub owner: Option<ClassId>,
    pub marks: Marks,
    pub hook: Option<Hook>,
}

#[derive(Clone, Debug)]
pub enum DefinitionKind {
    Python,
    /// The top-level code of a user's module.
    Module,
    Intrinsic(Intrinsic),
    /// A C function, typed by its annotations: `@extern` in the library, or any function of a user's interface.
    Extern {
        symbol: Symbol,
        pure: bool,
    },
}

/// What the decorators of `_xc.intrinsics` and `abc` say of a function.
#[derive(Clone, Copy, Default, Debug)]
pub struct Marks {
    pub inline: bool,
    pub never_inline: bool,
    pub cold: bool,
    pub precomputed: bool,
    pub fresh: bool,
    pub rarely_none: bool,
    pub split: bool,
    pub takes_wide_pairs: bool,
    pub no_alloc: bool,
    pub interrupt_entry: bool,
    pub is_abstract: bool,
    /// A generator function or an `async def`: its body only makes the frame.
    pub generator: bool,
    pub coroutine: bool,
    /// The `_resume` of a generator's frame, which has its function's name.
    pub resumes: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Symbol,
    pub span: Span,
    pub kind: ParameterKind,
    /// A call may then leave it out. The body receives `Marker::Unbound`, and supplies the default itself.
    pub has_default: bool,
    pub annotation: Option<Annotation>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ParameterKind {
    PositionalOnly,
    Positional,
    /// Receives a tuple.
    Star,
    KeywordOnly,
    /// Receives a record of keywords or a `dict`, either of which `**` accepts. A body with any other use for it
    /// calls the hook `keywords_dict` first.
    DoubleStar,
}

#[derive(Debug)]
pub struct Class {
    pub name: Symbol,
    pub qualified_name: Symbol,
    pub module: ModuleId,
    pub span: Span,
    pub library: bool,
    pub known: Option<KnownClass>,
    pub kind: ClassKind,
    pub bases: Vec<ClassId>,
    /// The method resolution order, from the class itself to `object`.
    pub order: Vec<ClassId>,
    /// What its own body defines.
    pub members: NameMap<ClassMember>,
    /// The annotated names of its own body, and its methods' `self.name: T`, in order.
    pub fields: NameMap<Annotation>,
    pub type_parameters: Vec<TypeVariableId>,
    /// For a `Protocol` or a `@structural` class: whatever has these attributes is an instance.
    pub required: Option<Vec<Symbol>>,
    /// The names in its own `__slots__`.
    pub slots: Option<Vec<Symbol>>,
    pub host: Option<HostClass>,
    /// Unless its statement runs at most once.
    pub repetition: Option<Repetition>,
}

/// Why a `class` statement may run again. CPython then makes another class, and xc has only the one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Repetition {
    Loop,
    Call(DefinitionId),
}

/// What a host script says of one of its classes, whose instances arrive without their constructor running.
#[derive(Clone, Default, Debug)]
pub struct HostClass {
    /// The fields that every instance has from its arrival on.
    pub always_present: Vec<Symbol>,
    /// Those that the host can send, if the kernel computes attribute names.
    pub fields: Vec<Symbol>,
    pub invariants: Vec<Symbol>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ClassKind {
    /// On the heap, with one type for each place that makes one.
    Object,
    /// `@shared`: on the heap, with one type for all its instances. Subclasses inherit this, and exceptions have it.
    Shared,
    /// `@value`: an immutable record of its `fields`. Subclasses do not inherit this.
    Value { distinct: bool },
    /// The frame of one generator function: a subclass of `generator` with a `_resume` method. Its `_close` must
    /// run when it is freed if a `yield` stands in a `try` or a `with`.
    Generator { finalized: bool },
}

#[derive(Clone, Debug)]
pub enum ClassMember {
    Method(DefinitionId),
    StaticMethod(DefinitionId),
    ClassMethod(DefinitionId),
    Property {
        getter: DefinitionId,
        setter: Option<DefinitionId>,
        deleter: Option<DefinitionId>,
    },
    /// Only in the library, and for generated members.
    Constant(Constant),
    /// Anything else, decorated methods included. A function found here binds like a method.
    Variable(GlobalId),
}

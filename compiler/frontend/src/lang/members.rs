//! The attributes that no user can spell, through which the compiler and the library's classes work together.

use std::sync::LazyLock;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::Symbol;

const PRIVATE_PREFIX: char = '$';
const CACHE_PREFIX: &str = "cached ";
const HOST_PREFIX: &str = "$host_";

/// What library classes define or read, under its name in snake case after an underscore. `docs/library.md` says what
/// each means.
#[derive(Clone, Copy, PartialEq, Eq, Debug, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Protocol {
    Args,
    AsTuple,
    Begin,
    BuiltList,
    Cause,
    ClassIter,
    CleansUp,
    Construct,
    Contents,
    Define,
    DropsForwards,
    Finalize,
    HostStop,
    IsMapping,
    IsSequence,
    Memory,
    Name,
    Pin,
    Prepare,
    RefuseStore,
    Result,
    Resume,
    ShownName,
    State,
    Step,
    Text,
}

/// The attributes of a kernel's class `Glue`, which the library reads, and the methods of its tables.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum GlueMember {
    Attend,
    BeforeChanges,
    Call,
    Clear,
    ClearTables,
    Extension,
    KeepsInStep,
    NumberOf,
    Prepare,
    ReadArguments,
    ReadException,
    ReadVariables,
    Receive,
    ReceiveChanges,
    SendChanges,
    Update,
}

/// The fields that the compiler adds for itself. The library cannot spell them either.
#[derive(Clone, Copy, PartialEq, Eq, Debug, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum HiddenField {
    /// Of a class: the program tells it from others.
    Compared,
    /// Of a `Box`: the variable's value.
    Content,
    /// Of a buffer: all its elements.
    Element,
    /// Of a module: its code has run to its end.
    Finished,
    /// Of an exception: the frames that it has left.
    Frames,
    /// Of what has a `__dict__`: that is read, and so has a copy of each attribute.
    HasCopies,
    /// Of what has a `__dict__`: it is given attributes that no code names.
    HasUnnamed,
    /// Of an object in a kernel: the names of the fields that are read.
    HostRead,
    /// Of an object in a kernel: the names of the fields that are stored.
    HostStored,
    /// Of a suspended generator: what stands for its frame in tracebacks.
    Link,
    /// Never has a type. Those who list an owner's names watch it.
    Listing,
    /// Of the stand-in for a host's exception: its `repr`.
    Shown,
    /// Of a class: its statement must not run twice.
    ToldApart,
}

impl Protocol {
    pub fn symbol(self) -> Symbol {
        static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(|| symbols::<Protocol>(""));
        SYMBOLS[self as usize]
    }
}

impl HiddenField {
    pub fn symbol(self) -> Symbol {
        static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(|| symbols::<HiddenField>("$"));
        SYMBOLS[self as usize]
    }
}

fn symbols<Name: VariantArray + Copy + Into<&'static str>>(prefix: &str) -> Vec<Symbol> {
    Name::VARIANTS.iter().map(|&name| private_name(&[prefix, name.into()].concat())).collect()
}

/// The symbol for an attribute that library code spells `_name`. Users cannot write it, so their own `_name` never
/// collides with it.
pub fn private_name(name: &str) -> Symbol {
    Symbol::from(format!("{PRIVATE_PREFIX}{}", name.strip_prefix('_').unwrap_or(name)))
}

pub fn is_private(name: Symbol) -> bool {
    name.as_str().starts_with(PRIVATE_PREFIX)
}

/// Whether it is one of the fields `_host_...`, with which a kernel keeps an object in step with the host.
pub fn is_host_bookkeeping(name: Symbol) -> bool {
    name.as_str().starts_with(HOST_PREFIX)
        || [HiddenField::HostRead, HiddenField::HostStored].iter().any(|it| it.symbol() == name)
}

/// The field in which a `cached_property` keeps its value.
pub fn cache_of(property: Symbol) -> Symbol {
    format!("{CACHE_PREFIX}{property}").into()
}

/// What `__dict__` calls the field.
pub fn key_of_field(field: Symbol) -> &'static str {
    field.as_str().strip_prefix(CACHE_PREFIX).unwrap_or(field.as_str())
}

/// The field in which a frame keeps a local at one of its suspensions.
pub fn frame_field(local: &str, suspension: usize) -> Symbol {
    format!("{PRIVATE_PREFIX}{local}@{suspension}").into()
}

/// The local and the suspension that a frame's field is for.
pub fn parts_of_frame_field(field: Symbol) -> Option<(&'static str, usize)> {
    let (local, suspension) = field.as_str().rsplit_once('@')?;
    Some((local, suspension.parse().ok()?))
}

/// The function that a library module has if users may assign its variable.
pub fn setter_of_variable(name: Symbol) -> Symbol {
    format!("_assign_{name}").into()
}

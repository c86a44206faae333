//! Values that are known without running anything.

use std::rc::Rc;

use crate::{ClassId, DefinitionId, ModuleId, Symbol};

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Constant {
    None,
    NotImplemented,
    Ellipsis,
    Bool(bool),
    Int(i64),
    /// The bits of an `f64`.
    Float(u64),
    Str(Rc<str>),
    Bytes(Rc<[u8]>),
    /// A function that captures nothing.
    Function(DefinitionId),
    Class(ClassId),
    Module(ModuleId),
    Marker(Marker),
    /// `u8` and its kin in `_xc.intrinsics`.
    Storage(Storage),
}

/// Singletons that user code never sees.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Marker {
    /// A variable with no value, or a parameter for which the call gave no argument.
    Unbound,
    /// `STOP`: an iteration has ended.
    Stop,
    /// `ABSENT`: the library's default where `None` is a meaningful argument.
    Absent,
    /// Where a generator will resume: 0 at its start, then one number for each `yield`.
    Resume(u32),
    /// Stands for an attribute in the midend's notes. No code makes one.
    Name(Symbol),
}

/// How a number is kept in memory. It is read as an `int` or a `float`, and truncated or rounded when stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Storage {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    F32,
    F64,
    /// 32 bits that are promised to hold 0 to 2**31 - 1.
    Size,
}

impl Storage {
    pub(crate) fn named(name: &str) -> Option<Storage> {
        Some(match name {
            "i8" => Storage::I8,
            "u8" => Storage::U8,
            "i16" => Storage::I16,
            "u16" => Storage::U16,
            "i32" => Storage::I32,
            "u32" => Storage::U32,
            "i64" => Storage::I64,
            "f32" => Storage::F32,
            "f64" => Storage::F64,
            "size" => Storage::Size,
            _ => return None,
        })
    }
}

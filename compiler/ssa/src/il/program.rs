//! A whole program.

use cranelift_entity::PrimaryMap;

use super::{Constant, Function, Positions, TypeId, Types};

super::id!(FunctionId, "function");
super::id!(GlobalId, "global");
super::id!(DataId, "data");
super::id!(FrozenId, "frozen");
super::id!(ExternId, "extern");

#[derive(Clone, Debug)]
pub struct Program {
    pub types: Types,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub data: PrimaryMap<DataId, Data>,
    pub frozen: PrimaryMap<FrozenId, Frozen>,
    pub externs: PrimaryMap<ExternId, Extern>,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub positions: Positions,
    /// Takes nothing and returns `None`. The program exits with status 0 when it returns.
    pub main: FunctionId,
    /// What `Raise` takes and a handler receives: an object or a union of objects, or `None` if nothing raises.
    pub exception: TypeId,
    /// Called with an exception that leaves `main`. It reports it and exits. If it raises, it is called again.
    pub uncaught: Option<FunctionId>,
    /// What an interrupt runs, or else a function that this calls and that has its `vector`. It takes nothing, returns `None` and cannot raise. A call of it only marks a place
    /// where an interrupt matters, and makes no code.
    pub interrupt: Option<FunctionId>,
    /// Whether reference counts are explicit yet. Before that, the IL reads as if it had a garbage collector.
    pub counted: bool,
}

/// A variable that starts vacant.
#[derive(Clone, PartialEq, Debug)]
pub struct Global {
    /// Unique in the program.
    pub name: String,
    pub ty: TypeId,
}

/// A constant array of scalars, or of constant arrays of bytes. It lives in flash and is never written or freed.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Data {
    pub element: TypeId,
    /// Scalar elements, little-endian; a `Bool` takes one byte.
    pub bytes: Vec<u8>,
    /// Elements that are arrays. Each comes earlier in the program's data.
    pub arrays: Vec<DataId>,
}

impl Data {
    pub fn of_scalars(element: TypeId, bytes: Vec<u8>) -> Data {
        Data { element, bytes, arrays: Vec::new() }
    }

    pub fn of_arrays(arrays: Vec<DataId>) -> Data {
        Data { element: TypeId::MEMORY, bytes: Vec::new(), arrays }
    }

    pub fn length(&self, types: &Types) -> usize {
        types.scalar_size(self.element).map_or(self.arrays.len(), |size| self.bytes.len() / size)
    }
}

/// An object, or an array of anything but scalars, that lives in flash. Only the last passes see one.
#[derive(Clone, PartialEq, Debug)]
pub struct Frozen {
    pub ty: TypeId,
    /// Its fields or elements. They name only earlier ones.
    pub parts: Vec<Part>,
}

/// A value made of constants. In a union, its type is the member's.
#[derive(Clone, PartialEq, Debug)]
pub enum Part {
    Constant(TypeId, Constant),
    Tuple(TypeId, Vec<Part>),
}

impl Part {
    pub fn ty(&self) -> TypeId {
        let (Part::Constant(ty, _) | Part::Tuple(ty, _)) = *self;
        ty
    }

    pub fn each_constant(&self, visit: &mut impl FnMut(TypeId, Constant)) {
        match self {
            Part::Constant(ty, constant) => visit(*ty, *constant),
            Part::Tuple(_, parts) => parts.iter().for_each(|part| part.each_constant(visit)),
        }
    }

    pub fn each_constant_mut(&mut self, visit: &mut impl FnMut(&mut Constant)) {
        match self {
            Part::Constant(_, constant) => visit(constant),
            Part::Tuple(_, parts) => parts.iter_mut().for_each(|part| part.each_constant_mut(visit)),
        }
    }
}

/// An extern with this and then a variable's name is no function. It gives a debugger the variable's new value, or
/// with no argument says that the value cannot be shown.
pub const SHOW_PREFIX: &str = "show ";

/// A function with the C ABI. It borrows its arguments and cannot raise.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Extern {
    pub symbol: String,
    /// Scalars are passed as they are, an array as a pointer to its first element, an object as its address.
    pub parameters: Vec<TypeId>,
    /// A scalar, or `None` for `void`.
    pub result: TypeId,
    /// The result depends on the scalar arguments alone and the call has no effect.
    pub pure: bool,
}

impl Extern {
    /// `(stream: i32, data: [i8], start: i32, length: i32) -> None` only reads the bytes.
    pub const WRITE: &str = "xc_write";
}

/// The back end makes these itself.
impl Extern {
    /// `() -> None` does nothing. In a program that has it, hardware or foreign code may write some bytes at any time.
    pub const SHARE_BYTES: &str = "xc_share_bytes";
    /// `(offset: i32) -> i32` reads one of two words that only a host sets. It writes nothing, and in a loop it may give 0 on all but every so many turns.
    pub const POLL: &str = "xc_poll";
    /// `() -> i32`
    pub const POLLED_ADDRESS: &str = "xc_polled_address";
}

/// The pass `know-characters` removes these.
impl Extern {
    /// `(text: [i8], code: i32) -> None` says that a call has just given this UTF-8 of a code, and has no other purpose.
    pub const NOTE_CHARACTER: &str = "xc_note_character";
    /// `(text: [i8]) -> bool` may be true if that is so.
    pub const IS_CHARACTER: &str = "xc_is_character";
    /// `(text: [i8]) -> i32` then gives the code.
    pub const CHARACTER_CODE: &str = "xc_character_code";
}

//! The intrinsics on buffers and raw memory, numbers kept in narrow types, and calls of C functions.

use xc_frontend::{Annotation, Constant, DefinitionId, HiddenField, Hook, Intrinsic, KnownClass, Storage, Symbol};
use xc_ssa::{self as il, Conversion, TypeId};

use super::{Lvalue, Machine, Register, Value};
use crate::failure::Refusal;
use crate::types::{CellKind, Member, Ty};

pub fn storage_type(storage: Storage) -> TypeId {
    match storage {
        Storage::I8 | Storage::U8 => TypeId::I8,
        Storage::I16 | Storage::U16 => TypeId::I16,
        Storage::I32 | Storage::U32 | Storage::Size => TypeId::I32,
        Storage::I64 => TypeId::I64,
        Storage::F32 => TypeId::F32,
        Storage::F64 => TypeId::F64,
    }
}

/// How a C function takes or gives a value.
#[derive(Clone, Copy)]
enum Passing {
    Number(Storage),
    Bool,
    Memory,
    Address,
    Nothing,
}

impl dyn Machine + '_ {
    /// The `int` or `float` that a register of this storage holds.
    pub fn widen(&mut self, storage: Storage, stored: Register) -> Value {
        let float = self.float_type();
        let register = match storage {
            Storage::I64 => stored,
            Storage::F32 | Storage::F64 if storage_type(storage) == float => stored,
            Storage::F32 | Storage::F64 => self.change(float, Conversion::FloatResize, stored),
            Storage::I8 | Storage::I16 | Storage::I32 => self.change(TypeId::I64, Conversion::SignExtend, stored),
            Storage::U8 | Storage::U16 | Storage::U32 => self.change(TypeId::I64, Conversion::ZeroExtend, stored),
            Storage::Size => {
                let size =
                    self.emit(TypeId::I32, il::Operation::Assume { value: stored, low: 0, high: i32::MAX.into() });
                self.change(TypeId::I64, Conversion::ZeroExtend, size)
            }
        };
        Value { ty: if matches!(storage, Storage::F32 | Storage::F64) { Ty::FLOAT } else { Ty::INT }, register }
    }

    /// The register that keeps a plain or literal `int` or `float` in this storage.
    pub fn shrink(&mut self, storage: Storage, number: Value) -> Register {
        let (register, float) = (self.register(number), self.float_type());
        match storage {
            Storage::I64 => register,
            Storage::F32 | Storage::F64 if storage_type(storage) == float => register,
            Storage::F32 | Storage::F64 => self.change(storage_type(storage), Conversion::FloatResize, register),
            _ => self.change(storage_type(storage), Conversion::Truncate, register),
        }
    }

    pub(super) fn as_number(&mut self, storage: Storage, value: Value) -> Option<Value> {
        match storage {
            Storage::F32 | Storage::F64 => self.as_float(value),
            _ => self.as_int(value),
        }
    }

    fn stored(&mut self, storage: Storage, value: Value) -> Option<Register> {
        let number = self.as_number(storage, value)?;
        Some(self.shrink(storage, number))
    }

    fn index(&mut self, value: Value) -> Option<Register> {
        self.stored(Storage::Size, value)
    }

    pub fn index_constant(&mut self, index: usize) -> Register {
        self.emit(TypeId::I32, il::Operation::Constant(il::Constant::Int(index as i64)))
    }

    fn with_storage(
        &mut self,
        kind: Value,
        mut then: impl FnMut(&mut Self, Storage) -> Option<Value>,
    ) -> Option<Value> {
        self.split(kind, |machine, kind| match machine.constant(kind) {
            Some(Constant::Storage(storage)) => then(machine, storage),
            _ => machine.refuse(Refusal::MisusedIntrinsic),
        })
    }

    /// The library can leave `None` in the type of an array that it knows to be there.
    fn as_array(&mut self, value: Value, is_memory: bool) -> Option<Value> {
        let value = if is_memory { self.unwatched(value)? } else { value };
        let arrays = self.types().filter(value.ty, |types, member| match member {
            Member::Cell(cell) => !is_memory && types.cell_kind(cell) == CellKind::Buffer,
            _ => is_memory && member == Member::Memory,
        });
        self.separate(value, arrays, |machine, is_array, value| match is_array {
            true => Some(value),
            false if arrays == Ty::NEVER => machine.refuse(Refusal::MisusedIntrinsic),
            false => machine.raise(KnownClass::TypeError, "expected a buffer"),
        })
    }

    fn memory(&mut self, value: Value) -> Option<Register> {
        let memory = self.as_array(value, true)?;
        Some(self.register(memory))
    }

    fn element(&mut self, buffer: Value, index: Value) -> Option<Lvalue> {
        Some(Lvalue::Element(self.as_array(buffer, false)?, self.index(index)?))
    }

    fn read_number(&mut self, kind: Value, place: il::Place) -> Option<Value> {
        self.with_storage(kind, |machine, storage| {
            let stored = machine.emit(storage_type(storage), il::Operation::Load(place));
            Some(machine.widen(storage, stored))
        })
    }

    fn write_number(&mut self, kind: Value, place: il::Place, value: Value) -> Option<Value> {
        self.with_storage(kind, |machine, storage| {
            let stored = machine.stored(storage, value)?;
            machine.emit(TypeId::NONE, il::Operation::Store(place, stored));
            Some(Value::none())
        })
    }

    /// The outer `None` means that there is no such intrinsic.
    pub(super) fn memory_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Option<Value>> {
        let mut known = true;
        let result = self.run_memory_intrinsic(intrinsic, arguments, &mut known);
        known.then_some(result)
    }

    fn run_memory_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value], known: &mut bool) -> Option<Value> {
        match (intrinsic, arguments) {
            (Intrinsic::BufferNew, &[length]) => {
                let length = self.index(length)?;
                Some(self.new_buffer(Some(length)))
            }
            (Intrinsic::BufferEmpty, []) => Some(self.new_buffer(None)),
            (Intrinsic::BufferGet, &[buffer, index]) => self.element(buffer, index).and_then(|place| self.load(place)),
            (Intrinsic::BufferSet, &[buffer, index, value]) => {
                let (place, value) = (self.element(buffer, index)?, self.erase(value));
                self.store(place, value);
                let count = self.integer(1);
                self.note_write(buffer, index, count)
            }
            (Intrinsic::BufferClear, &[buffer, index]) => {
                let place = self.element(buffer, index)?;
                self.clear(place);
                let count = self.integer(1);
                self.note_write(buffer, index, count)
            }
            (Intrinsic::BufferLength | Intrinsic::MemoryLength, &[array]) => {
                let array = self.as_array(array, intrinsic == Intrinsic::MemoryLength)?;
                let array = self.array(array);
                let length = self.emit(TypeId::I32, il::Operation::Length(array));
                Some(self.widen(Storage::Size, length))
            }
            (
                Intrinsic::BufferMove | Intrinsic::BufferCopy | Intrinsic::MemoryMove | Intrinsic::MemoryCopySettled,
                &[target, target_start, source, source_start, count],
            ) => {
                self.note_write(target, target_start, count)?;
                let is_memory = matches!(intrinsic, Intrinsic::MemoryMove | Intrinsic::MemoryCopySettled);
                let (target, source) = (self.as_array(target, is_memory)?, self.as_array(source, is_memory)?);
                let copy = il::Operation::Copy {
                    target: self.array(target),
                    target_start: self.index(target_start)?,
                    source: self.array(source),
                    source_start: self.index(source_start)?,
                    count: self.index(count)?,
                    is_settled: intrinsic == Intrinsic::MemoryCopySettled,
                };
                let result = if intrinsic == Intrinsic::BufferCopy {
                    self.are_held_alike(target, source)
                } else {
                    self.types().join(target.ty, source.ty);
                    Value::none()
                };
                if result.ty != Ty::FALSE {
                    self.emit(TypeId::NONE, copy);
                }
                Some(result)
            }
            (Intrinsic::MemoryNew | Intrinsic::MemoryUnfilled, &[length]) => {
                let unfilled = intrinsic == Intrinsic::MemoryUnfilled;
                let array = il::Fallible::NewArray { element: TypeId::I8, length: self.index(length)?, unfilled };
                Some(Value { ty: Ty::MEMORY, register: self.attempt(TypeId::MEMORY, array, Hook::OutOfMemory) })
            }
            (Intrinsic::MemoryGet, &[memory, kind, offset]) => {
                let place = il::Place::Bytes(self.memory(memory)?, self.index(offset)?);
                self.read_number(kind, place)
            }
            (Intrinsic::MemorySet, &[memory, kind, offset, value]) => {
                let widest = self.integer(8);
                self.note_write(memory, offset, widest)?;
                let place = il::Place::Bytes(self.memory(memory)?, self.index(offset)?);
                self.write_number(kind, place, value)
            }
            (Intrinsic::VolatileGet, &[kind, address]) => {
                let place = il::Place::Address(self.index(address)?);
                self.read_number(kind, place)
            }
            (Intrinsic::VolatileSet, &[kind, address, value]) => {
                let place = il::Place::Address(self.index(address)?);
                self.write_number(kind, place, value)
            }
            (Intrinsic::Wrap, &[kind, value]) => self.with_storage(kind, |machine, storage| {
                let stored = machine.stored(storage, value)?;
                Some(machine.widen(storage, stored))
            }),
            (Intrinsic::Float32Bits, &[value]) => {
                let single = self.stored(Storage::F32, value)?;
                let bits = self.change(TypeId::I32, Conversion::Bits, single);
                Some(self.widen(Storage::U32, bits))
            }
            (Intrinsic::Float32FromBits, &[value]) => {
                let bits = self.stored(Storage::U32, value)?;
                let single = self.change(TypeId::F32, Conversion::Bits, bits);
                Some(self.widen(Storage::F32, single))
            }
            (Intrinsic::AddressOf, &[value]) => self.address_of(value),
            (Intrinsic::IdentityOf, &[value]) => {
                self.note_identity(value.ty);
                self.address_of(value)
            }
            _ => {
                *known = false;
                None
            }
        }
    }

    fn address_of(&mut self, value: Value) -> Option<Value> {
        let value = self.unwatched(value)?;
        self.address_of_itself(value)
    }

    pub(super) fn address_of_itself(&mut self, value: Value) -> Option<Value> {
        self.split_open(value, |machine, value| match machine.member(value) {
            Member::Cell(_) | Member::Memory => {
                let reference = machine.register(value);
                let address = machine.emit(TypeId::I32, il::Operation::AddressOf(reference));
                Some(machine.widen(Storage::U32, address))
            }
            // Above every address, and the same however the order of work numbered the types.
            member => {
                let name = machine.world().describe_atom(member);
                let number = name.bytes().fold(0i64, |hash, byte| (hash * 131 + i64::from(byte)) & 0xFFFF_FFFF_FFFF);
                let number = machine.integer((1 << 56) + number * 16);
                Some(machine.erase(number))
            }
        })
    }

    fn passing(&mut self, annotation: Option<&Annotation>) -> Option<Passing> {
        let class = match annotation {
            Some(Annotation::Storage(storage)) => return Some(Passing::Number(*storage)),
            None | Some(Annotation::None | Annotation::Never) => return Some(Passing::Nothing),
            Some(Annotation::Class(class, _)) => *class,
            Some(Annotation::Any) => return Some(Passing::Address),
            Some(_) => return None,
        };
        Some(match self.env().classes[class].known? {
            KnownClass::Int | KnownClass::Int64 | KnownClass::Uint64 => Passing::Number(Storage::I64),
            KnownClass::Float | KnownClass::Float64 => Passing::Number(Storage::F64),
            KnownClass::Float32 => Passing::Number(Storage::F32),
            KnownClass::Int8 => Passing::Number(Storage::I8),
            KnownClass::Uint8 => Passing::Number(Storage::U8),
            KnownClass::Int16 => Passing::Number(Storage::I16),
            KnownClass::Uint16 => Passing::Number(Storage::U16),
            KnownClass::Int32 => Passing::Number(Storage::I32),
            KnownClass::Uint32 => Passing::Number(Storage::U32),
            KnownClass::Bool | KnownClass::NumpyBool => Passing::Bool,
            KnownClass::Memory => Passing::Memory,
            KnownClass::Object
            | KnownClass::Bytes
            | KnownClass::Bytearray
            | KnownClass::Memoryview
            | KnownClass::Array
            | KnownClass::Ndarray => Passing::Address,
            _ => return None,
        })
    }

    pub(super) fn call_extern(
        &mut self,
        id: DefinitionId,
        symbol: Symbol,
        pure: bool,
        arguments: &[Value],
    ) -> Option<Value> {
        let definition = &self.env().definitions[id];
        let annotations: Vec<_> = definition.parameters.iter().map(|parameter| parameter.annotation.clone()).collect();
        let (returns, by_user) = (definition.returns.clone(), !definition.library);
        let unfit = |machine: &mut Self| machine.refuse(Refusal::NotForC(symbol));
        // C's mathematics has a twin of each function for singles.
        let is_double = matches!(self.passing(returns.as_ref()), Some(Passing::Number(Storage::F64)));
        let takes_twin = !by_user && pure && is_double && self.env().has_single_floats();
        let narrowed = |passing| match passing {
            Passing::Number(Storage::F64) if takes_twin => Passing::Number(Storage::F32),
            other => other,
        };
        let (mut parameters, mut registers) = (Vec::new(), Vec::new());
        for (annotation, &argument) in annotations.iter().zip(arguments) {
            let Some(passing) =
                self.passing(annotation.as_ref()).map(narrowed).filter(|passing| !matches!(passing, Passing::Nothing))
            else {
                return unfit(self);
            };
            let argument = match annotation {
                Some(Annotation::Class(class, _)) if by_user => {
                    let class = self.literal(&Constant::Class(*class));
                    self.call_hook(Hook::ToC, &[argument, class])?
                }
                _ => argument,
            };
            let (ty, register) = match passing {
                Passing::Number(storage) => {
                    // C widens a narrow argument to a whole register, by its own sign.
                    let stored = self.stored(storage, argument)?;
                    let number = self.widen(storage, stored);
                    let storage =
                        if matches!(storage_type(storage), TypeId::I8 | TypeId::I16) { Storage::I32 } else { storage };
                    (storage_type(storage), self.shrink(storage, number))
                }
                Passing::Bool => {
                    let truth = self.operator(xc_frontend::Operator::Truth, &[argument])?;
                    (TypeId::BOOL, self.register(truth))
                }
                Passing::Memory => (TypeId::MEMORY, self.memory(argument)?),
                Passing::Address | Passing::Nothing => {
                    let address = if by_user { argument } else { self.address_of(argument)? };
                    (TypeId::I32, self.index(address)?)
                }
            };
            parameters.push(ty);
            registers.push(register);
        }
        let passing = self.passing(returns.as_ref()).map(narrowed);
        let result = match passing {
            Some(Passing::Number(storage)) => storage_type(storage),
            Some(Passing::Bool) => TypeId::BOOL,
            Some(Passing::Nothing) => TypeId::NONE,
            _ => return unfit(self),
        };
        let symbol = format!("{symbol}{}", if takes_twin { "f" } else { "" });
        let register = self.declare_extern(il::Extern { symbol, parameters, result, pure }, &registers);
        // The function was given addresses, which do not keep their owners alive.
        for &argument in arguments.iter().filter(|_| !pure) {
            if !matches!(self.types().erase(argument.ty), Ty::INT | Ty::FLOAT | Ty::BOOL | Ty::MEMORY) {
                let argument = self.register(argument);
                self.emit(TypeId::NONE, il::Operation::KeepAlive(argument));
            }
        }
        match (passing, returns) {
            (_, Some(Annotation::Never)) => None,
            (Some(Passing::Number(storage)), Some(Annotation::Class(class, _))) if by_user => {
                let (number, class) = (self.widen(storage, register), self.literal(&Constant::Class(class)));
                self.call_hook(Hook::FromC, &[number, class])
            }
            (Some(Passing::Number(storage)), _) => Some(self.widen(storage, register)),
            (Some(Passing::Bool), _) => Some(Value { ty: Ty::BOOL, register }),
            _ => Some(Value::none()),
        }
    }
}

/// The slot of a buffer's elements.
pub fn element_field() -> Symbol {
    HiddenField::Element.symbol()
}

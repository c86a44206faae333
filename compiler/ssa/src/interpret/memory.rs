//! Allocation, loads and stores.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::heap::{Cell, Contents, Handle};
use super::value::Value;
use super::{Machine, Step, trap};
use crate::il::*;
use crate::passes::simplify::arithmetic::signed;

/// Sizes are only estimates, for `Limits::heap_bytes`.
const HEADER_BYTES: usize = 16;
const VALUE_BYTES: usize = 8;
/// What a byte that may be anything is.
const RUBBISH: u8 = 0xA5;

impl Machine<'_> {
    pub fn new_object(&mut self, ty: TypeId, object: ObjectId, given: &[ValueId]) -> Step<Option<Value>> {
        let mut fields = self.vacant_fields(object);
        fields.iter_mut().zip(self.get_all(given)).for_each(|(field, value)| *field = value);
        self.allocate(ty, fields.len() * VALUE_BYTES, || Contents::Values(fields))
    }

    /// Here it is an object of its own, which its owner holds after its fields.
    pub fn nested(&mut self, owner: Handle, ty: TypeId) -> Step<Value> {
        let (types, cell) = (&self.program.types, self.heap.get(owner)?);
        let (Type::Object(outer), &Type::Object(inner), Contents::Values(values)) =
            (&types[cell.ty], &types[ty], &cell.contents)
        else {
            trap!("only objects nest")
        };
        if let Some(known) = values[types.objects[*outer].fields.len()..].iter().find(|value| value.ty == ty) {
            return Ok(known.clone());
        }
        let contents = Contents::Values(self.vacant_fields(inner));
        let nested = Value::reference(ty, self.heap.add(Cell { ty, owners: 1, size: 0, is_finalized: true, contents }));
        if let Contents::Values(values) = &mut self.heap.get_mut(owner)?.contents {
            values.push(nested.clone());
        }
        Ok(nested)
    }

    pub fn new_array(&mut self, ty: TypeId, element: TypeId, length: i64, unfilled: bool) -> Step<Option<Value>> {
        let Ok(length) = usize::try_from(length) else { trap!("an array of {length} elements is made") };
        let types = &self.program.types;
        let stride = types.scalar_size(element);
        // Rubbish shows a byte that the library forgot to store.
        let byte = if unfilled { RUBBISH } else { 0 };
        self.allocate(ty, length * stride.unwrap_or(VALUE_BYTES), || match stride {
            Some(stride) => Contents::Bytes { bytes: vec![byte; length * stride], stride, is_constant: false },
            None => Contents::Values(vec![Value::vacant(types, element); length]),
        })
    }

    fn allocate(&mut self, ty: TypeId, bytes: usize, contents: impl FnOnce() -> Contents) -> Step<Option<Value>> {
        let size = HEADER_BYTES + bytes;
        let must_fail = self.limits.failing_allocation == Some(self.exit.allocations);
        self.exit.allocations += 1;
        if (must_fail || !self.has_room(size)) && self.collector.is_enabled {
            self.collect_cycles()?;
        }
        if must_fail || !self.has_room(size) {
            return Ok(None);
        }
        let cell = Cell { ty, owners: 1, size, is_finalized: false, contents: contents() };
        let handle = self.heap.add(cell);
        self.enrol(handle);
        Ok(Some(Value::reference(ty, handle)))
    }

    fn has_room(&self, size: usize) -> bool {
        size + if self.program.counted { self.heap.used_bytes } else { 0 } <= self.limits.heap_bytes
    }

    fn vacant_fields(&self, object: ObjectId) -> Vec<Value> {
        let types = &self.program.types;
        types.objects[object].fields.iter().map(|field| Value::vacant(types, field.ty)).collect()
    }

    pub fn immortal(&mut self, ty: TypeId, contents: Contents) -> Handle {
        self.heap.add(Cell { ty, owners: 0, size: 0, is_finalized: true, contents })
    }

    pub fn data(&mut self, id: DataId, ty: TypeId) -> Handle {
        let handle = self.data[id].unwrap_or_else(|| {
            let data = &self.program.data[id];
            let contents = match self.program.types.scalar_size(data.element) {
                Some(stride) => Contents::Bytes { bytes: data.bytes.clone(), stride, is_constant: true },
                None => {
                    let arrays =
                        data.arrays.iter().map(|&array| Value::reference(data.element, self.data(array, data.element)));
                    Contents::Values(arrays.collect())
                }
            };
            self.immortal(ty, contents)
        });
        *self.data[id].insert(handle)
    }

    pub fn empty_array(&mut self, ty: TypeId) -> Handle {
        let handle = self.empty_arrays[ty].unwrap_or_else(|| {
            let types = &self.program.types;
            let Type::Array(element) = types[ty] else { unreachable!("an empty array is an array") };
            let no_bytes = |stride| Contents::Bytes { bytes: Vec::new(), stride, is_constant: false };
            self.immortal(ty, types.scalar_size(element).map_or(Contents::Values(Vec::new()), no_bytes))
        });
        *self.empty_arrays[ty].insert(handle)
    }

    pub fn static_object(&mut self, object: ObjectId, ty: TypeId) -> Handle {
        let existing = self.statics[object];
        let handle = existing.unwrap_or_else(|| self.immortal(ty, Contents::Values(self.vacant_fields(object))));
        *self.statics[object].insert(handle)
    }

    pub fn load(&mut self, place: Place, ty: TypeId) -> Step<Value> {
        if let Place::Global(global) = place {
            return Ok(self.globals[global.index()].clone());
        }
        let (handle, range) = match place {
            Place::Bytes(..) if ty == TypeId::I32 => self.locate(place, ty, 1)?,
            _ => self.locate(place, ty, usize::MAX)?,
        };
        Ok(match &self.heap.get(handle)?.contents {
            Contents::Values(values) => values[range.start].clone(),
            Contents::Bytes { bytes, .. } => {
                let mut word = [0; 8];
                word.iter_mut().zip(range.clone()).for_each(|(byte, at)| *byte = *bytes.get(at).unwrap_or(&RUBBISH));
                Value::scalar(ty, signed(i64::from_le_bytes(word), 8 * range.len() as u8))
            }
        })
    }

    pub fn store(&mut self, place: Place, value: Value) -> Step {
        if let Place::Field(holder, _) | Place::Element(holder, _) = place {
            self.refuse_frozen(holder)?;
        }
        if let Place::Global(global) = place {
            self.globals[global.index()] = value;
            return Ok(());
        }
        let (handle, range) = self.locate(place, value.ty, usize::MAX)?;
        match &mut self.heap.get_mut(handle)?.contents {
            Contents::Values(values) => values[range.start] = value,
            Contents::Bytes { is_constant: true, .. } => trap!("constant data is written"),
            Contents::Bytes { bytes, .. } => {
                bytes[range.clone()].copy_from_slice(&value.bits()?.to_le_bytes()[..range.len()]);
            }
        }
        Ok(())
    }

    /// The object, and the part of its contents. Of a scalar among bytes, only the first `needed` have to be there.
    fn locate(&self, place: Place, ty: TypeId, needed: usize) -> Step<(Handle, Range<usize>)> {
        match place {
            Place::Field(object, index) => Ok((self.get(object).handle()?, index as usize..index as usize + 1)),
            Place::Element(array, index) => self.elements((array, index), 1),
            Place::Bytes(array, offset) => {
                let size = self.program.types.scalar_size(ty).expect("bytes hold scalars");
                match self.elements((array, offset), size.min(needed) as i64)? {
                    (_, range) if range.start % size != 0 => trap!("{size} bytes at {} are not aligned", range.start),
                    (handle, range) => Ok((handle, range.start..range.start + size)),
                }
            }
            Place::Address(_) => trap!("the interpreter has no hardware registers"),
            Place::Global(_) => unreachable!("a global is not in an object"),
        }
    }

    fn elements(&self, (array, start): (ValueId, ValueId), count: i64) -> Step<(Handle, Range<usize>)> {
        let handle = self.get(array).handle()?;
        Ok((handle, span(self.heap.get(handle)?, self.get(start).bits()?, count)?))
    }

    /// A later write traps.
    pub fn settle(&mut self, array: ValueId) -> Step {
        if let Contents::Bytes { is_constant, .. } = &mut self.heap.get_mut(self.get(array).handle()?)?.contents {
            *is_constant = true;
        }
        Ok(())
    }

    /// Each end is an array and an index.
    pub fn copy(&mut self, target: (ValueId, ValueId), source: (ValueId, ValueId), count: ValueId) -> Step {
        if self.get(count).bits()? != 0 {
            self.refuse_frozen(target.0)?;
        }
        let count = self.get(count).bits()?;
        let ((target, to), (source, from)) = (self.elements(target, count)?, self.elements(source, count)?);
        match &self.heap.get(source)?.contents {
            Contents::Bytes { bytes, .. } => {
                let copied = bytes[from].to_vec();
                match &mut self.heap.get_mut(target)?.contents {
                    Contents::Bytes { bytes, is_constant: false, .. } => bytes[to].copy_from_slice(&copied),
                    _ if count == 0 => {}
                    _ => trap!("constant data is written"),
                }
                Ok(())
            }
            Contents::Values(values) => {
                let mut moved = values[from].to_vec();
                moved.iter().try_for_each(|value| self.retain(value))?;
                if let Contents::Values(values) = &mut self.heap.get_mut(target)?.contents {
                    values[to].swap_with_slice(&mut moved);
                }
                self.release(&moved)
            }
        }
    }
}

/// Where some elements are in an array's contents.
pub fn span(array: &Cell, start: i64, count: i64) -> Step<Range<usize>> {
    if start < 0 || count < 0 || start + count > array.length() as i64 {
        trap!("{count} elements from {start} are not within an array of {}", array.length());
    }
    let stride = if let Contents::Bytes { stride, .. } = array.contents { stride } else { 1 };
    Ok(start as usize * stride..(start + count) as usize * stride)
}

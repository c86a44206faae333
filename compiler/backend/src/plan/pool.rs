//! The bytes of the frozen objects and arrays. They share one symbol, as each symbol costs LLVM and the linker far more.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use xc_ssa::{Constant, DataId, FrozenId, Part, Program, Type, TypeId};

use super::layout::{BLOCK_PREFIX, ELEMENTS_OFFSET, FIELDS_OFFSET, Form, LENGTH_OFFSET, Layouts, Leaf, NUMBER_OFFSET};
use super::usage::Usage;

#[derive(Default)]
pub struct Pool {
    pub bytes: Vec<u8>,
    /// Where the bytes hold an address, in order.
    pub addresses: Vec<(u32, Target)>,
    pub offsets: SecondaryMap<FrozenId, u32>,
}

#[derive(Clone, Copy)]
pub enum Target {
    Pooled(u32),
    Constant(TypeId, Constant),
    Tag(TypeId),
}

#[derive(Clone, Copy)]
enum Word {
    Bits(u64),
    Address(Target),
}

struct Writer<'a> {
    program: &'a Program,
    usage: &'a Usage,
    layouts: &'a Layouts,
    pool: Pool,
    /// The data that no code names.
    pooled_data: FxHashMap<DataId, u32>,
}

impl Pool {
    pub fn new(program: &Program, usage: &Usage, layouts: &Layouts) -> Pool {
        let mut writer = Writer { program, usage, layouts, pool: Pool::default(), pooled_data: FxHashMap::default() };
        for (id, frozen) in &program.frozen {
            writer.pool.offsets[id] = writer.frozen(frozen.ty, &frozen.parts);
        }
        writer.pool.addresses.sort_by_key(|address| address.0);
        writer.pool
    }
}

impl Writer<'_> {
    fn frozen(&mut self, ty: TypeId, parts: &[Part]) -> u32 {
        let (types, record) = (&self.program.types, self.layouts.record(ty));
        let start = match types[ty] {
            Type::Array(_) => self.array(ty, parts.len() as u32),
            _ => self.header(ty, FIELDS_OFFSET + record.size),
        };
        for (index, part) in parts.iter().enumerate() {
            let (place, field, part_type) = match types[ty] {
                Type::Object(object) => (start + FIELDS_OFFSET, index, types.objects[object].fields[index].ty),
                Type::Array(element) => (start + ELEMENTS_OFFSET + index as u32 * record.size, 0, element),
                _ => unreachable!("only objects and arrays are frozen"),
            };
            let leaves = record.offsets[field].iter().zip(self.layouts.leaves(part_type));
            for (word, (offset, leaf)) in self.words(part, part_type).into_iter().zip(leaves) {
                match word {
                    Word::Bits(bits) => self.put(place + offset, &bits.to_le_bytes()[..leaf.size() as usize]),
                    Word::Address(target) => self.pool.addresses.push((place + offset, target)),
                }
            }
        }
        start
    }

    /// It lies as it would in a block of the heap, so that doubles are aligned.
    fn header(&mut self, ty: TypeId, size: u32) -> u32 {
        let alignment = self.layouts.record(ty).alignment.max(4);
        let start = (self.pool.bytes.len() as u32 + BLOCK_PREFIX).next_multiple_of(alignment) - BLOCK_PREFIX;
        self.pool.bytes.resize((start + size) as usize, 0);
        self.put(start + NUMBER_OFFSET, &self.layouts.number(ty).to_le_bytes());
        start
    }

    fn array(&mut self, ty: TypeId, length: u32) -> u32 {
        let start = self.header(ty, ELEMENTS_OFFSET + length * self.layouts.record(ty).size);
        self.put(start + LENGTH_OFFSET, &length.to_le_bytes());
        start
    }

    fn put(&mut self, offset: u32, bytes: &[u8]) {
        self.pool.bytes[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// One for each leaf of `ty`.
    fn words(&mut self, part: &Part, ty: TypeId) -> SmallVec<[Word; 4]> {
        let (types, layouts, member) = (&self.program.types, self.layouts, part.ty());
        let mut words = smallvec![Word::Bits(0); layouts.leaves(ty).len()];
        match (part, layouts.form(ty), &types[ty]) {
            (Part::Constant(_, Constant::Vacant), ..) => {}
            (_, &Form::Word { null }, _) if null == Some(member) => {}
            (_, Form::Word { .. }, _) if layouts.leaves(member).is_empty() => {
                words[0] = Word::Address(Target::Tag(member))
            }
            (_, Form::Word { .. }, _) => words = self.words(part, member),
            (_, Form::Tagged { slots }, _) => {
                let index = types.members(&ty).iter().position(|&it| it == member).expect("it is a member");
                words[0] = Word::Bits(if slots.len() == 2 { index as u64 } else { layouts.number(member).into() });
                self.words(part, member).into_iter().zip(&slots[index]).for_each(|(word, &slot)| words[slot] = word);
            }
            (Part::Tuple(_, parts), _, Type::Tuple { fields, .. }) => {
                words = parts.iter().zip(fields).flat_map(|(part, &field)| self.words(part, field)).collect();
            }
            (&Part::Constant(_, constant), ..) if !words.is_empty() => words[0] = self.word(constant, ty),
            _ => {}
        }
        words
    }

    fn word(&mut self, constant: Constant, ty: TypeId) -> Word {
        match constant {
            Constant::Bool(truth) => Word::Bits(truth.into()),
            Constant::Int(number) => Word::Bits(number as u64),
            Constant::Float(bits) if self.layouts.leaves(ty) == [Leaf::Float(32)] => {
                Word::Bits((f64::from_bits(bits) as f32).to_bits().into())
            }
            Constant::Float(bits) => Word::Bits(bits),
            Constant::Frozen(id) => Word::Address(Target::Pooled(self.pool.offsets[id])),
            Constant::Data(id)
                if !self.usage.sole_tables.contains_key(&id) && self.program.data[id].arrays.is_empty() =>
            {
                Word::Address(Target::Pooled(self.data(id, ty)))
            }
            _ => Word::Address(Target::Constant(ty, constant)),
        }
    }

    fn data(&mut self, id: DataId, ty: TypeId) -> u32 {
        if let Some(&start) = self.pooled_data.get(&id) {
            return start;
        }
        let data = &self.program.data[id];
        let start = self.array(ty, data.length(&self.program.types) as u32);
        self.put(start + ELEMENTS_OFFSET, &data.bytes);
        self.pooled_data.insert(id, start);
        start
    }
}

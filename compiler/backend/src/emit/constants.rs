//! Constants, immortal objects and variables.

use cranelift_entity::EntityRef;
use inkwell::module::Linkage;
use inkwell::values::GlobalValue;
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use xc_ssa::{Constant, DataId, GlobalId, TypeId};

use super::Unit;
use super::code::{Leaves, Value};
use crate::cache::hash_text;
use crate::plan::layout::{BLOCK_GRAIN, BLOCK_PREFIX, Leaf};
use crate::plan::pool::Target;

const POOL: &str = "py.frozen";

impl<'c> Unit<'_, 'c> {
    pub fn constant(&self, constant: Constant, ty: TypeId) -> Leaves<'c> {
        let code = self.code;
        let leaf = || self.layouts.leaves(ty)[0];
        smallvec![match constant {
            Constant::Tag | Constant::Vacant => return self.vacant(ty),
            Constant::Bool(value) => code.truth(value),
            Constant::Int(value) => code.integer(leaf(), value),
            Constant::Float(bits) => code.leaf_type(leaf()).into_float_type().const_float(f64::from_bits(bits)).into(),
            Constant::Data(data) => self.data(data, ty),
            Constant::Frozen(id) => self.inside(self.pool(), self.plan.pool.offsets[id]),
            Constant::EmptyArray => self.constant_array(&format!("py.empty.{}", self.layouts.number(ty)), ty, &[]),
            Constant::Static(_) => self.static_object(ty),
        }]
    }

    pub fn vacant(&self, ty: TypeId) -> Leaves<'c> {
        self.layouts.leaves(ty).iter().map(|&leaf| self.code.zero(leaf)).collect()
    }

    /// What stands for a tag in a union of references.
    pub fn tag_header(&self, tag: TypeId) -> Value<'c> {
        self.read_only(&format!("py.tag.{}", self.layouts.number(tag)), 4, || self.immortal(tag, &[]))
    }

    pub fn static_object(&self, ty: TypeId) -> Value<'c> {
        let fields = self.code.context.i8_type().array_type(self.layouts.record(ty).size).const_zero();
        let name = format!("py.static.{}", self.layouts.number(ty));
        self.header_in(self.variable(&name, self.immortal(ty, &[fields.into()]), self.immortal_alignment(ty)), ty)
    }

    /// The address of each leaf. Each is a variable of its own, which LLVM can drop or shrink.
    pub fn global(&self, id: GlobalId) -> Leaves<'c> {
        let global = &self.plan.program.globals[id];
        let leaves = self.layouts.leaves(global.ty).iter().enumerate();
        leaves
            .map(|(index, leaf)| {
                let name = format!("py.global.{}.{index}", global.name.escape_debug());
                self.variable(&name, self.code.zero(leaf.stored()), self.layouts.alignment(*leaf))
            })
            .collect()
    }

    /// Holds an exception while it passes from a callee whose result leaves no register for it.
    pub fn exception_variable(&self) -> Value<'c> {
        self.variable("py.exception", self.code.null(), Leaf::POINTER.size())
    }

    /// Holds the exception that ended the program, so that it does not count as a leak.
    pub fn uncaught_variable(&self) -> Value<'c> {
        self.variable("py.uncaught", self.code.null(), Leaf::POINTER.size())
    }

    /// See [`xc_ssa::Extern::POLL`].
    pub fn polled_words(&self) -> Value<'c> {
        self.variable("py.polled", self.code.zero(Leaf::Int(64)), 4)
    }

    /// The address of something that the runtime or the linker script defines.
    pub fn runtime_symbol(&self, name: &str) -> Value<'c> {
        let module = &self.code.module;
        let unknown_size = self.code.context.i8_type().array_type(0);
        address(module.get_global(name).unwrap_or_else(|| module.add_global(unknown_size, None, name)))
    }

    /// The first unit holds every variable, also those that only other units use.
    pub fn define_variables(&self) {
        self.exception_variable();
        if self.plan.program.externs.values().any(|it| it.symbol == xc_ssa::Extern::POLLED_ADDRESS) {
            self.polled_words();
        }
        if !self.plan.program.frozen.is_empty() {
            self.define_pool();
        }
        for &global in &self.plan.usage.globals {
            self.global(global);
        }
        for &ty in &self.plan.usage.statics {
            self.static_object(ty);
        }
    }

    fn pool(&self) -> Value<'c> {
        self.runtime_symbol(POOL)
    }

    fn define_pool(&self) {
        let (context, pool) = (self.code.context, &self.plan.pool);
        let runs = |start: u32, end: u32| context.const_string(&pool.bytes[start as usize..end as usize], false).into();
        // It holds its own address, so it is declared before its type is known.
        let (declared, mut fields, mut written) = (self.pool(), Vec::new(), 0);
        for &(offset, target) in &pool.addresses {
            fields.extend((offset > written).then(|| runs(written, offset)));
            fields.push(match target {
                Target::Pooled(offset) => self.inside(declared, offset),
                Target::Constant(ty, constant) => self.constant(constant, ty)[0],
                Target::Tag(tag) => self.tag_header(tag),
            });
            written = offset + Leaf::POINTER.size();
        }
        fields.push(runs(written, pool.bytes.len() as u32));
        let declaration = self.code.module.get_global(POOL).expect("it was just declared");
        declaration.set_name("");
        let global = self.new_global(POOL, context.const_struct(&fields, true).into(), BLOCK_GRAIN, Linkage::External);
        global.set_constant(true);
        global.set_section(Some(&format!(".rodata.{POOL}")));
        declared.into_pointer_value().replace_all_uses_with(global.as_pointer_value());
        // SAFETY: nothing uses it any more.
        unsafe { declaration.delete() };
    }

    fn inside(&self, global: Value<'c>, offset: u32) -> Value<'c> {
        let (byte, offset) = (self.code.context.i8_type(), self.code.word(offset).into_int_value());
        // SAFETY: each caller's offset is inside the global.
        unsafe { global.into_pointer_value().const_gep(byte, &[offset]) }.into()
    }

    fn data(&self, id: DataId, ty: TypeId) -> Value<'c> {
        let data = &self.plan.program.data[id];
        if data.arrays.is_empty() {
            // By its content, so that a new constant leaves the other units as they were.
            let name = format!("py.data.{}.{}", self.layouts.number(ty), hash_text(&[&data.bytes]));
            return self.constant_array(&name, ty, &data.bytes);
        }
        self.read_only(&format!("py.data.{}", id.index()), 4, || {
            let mut pooled = self.pooled_arrays(id);
            let arrays =
                data.arrays.iter().map(|&array| *pooled.entry(array).or_insert_with(|| self.data(array, data.element)));
            let arrays: Vec<_> = arrays.map(Value::into_pointer_value).collect();
            self.immortal(ty, &[self.code.word(arrays.len() as u32), arrays[0].get_type().const_array(&arrays).into()])
        })
    }

    /// The arrays that only this table names share one symbol, as each symbol costs LLVM and the linker far more.
    fn pooled_arrays(&self, table: DataId) -> FxHashMap<DataId, Value<'c>> {
        let (data, number) = (&self.plan.program.data, self.layouts.number(TypeId::MEMORY));
        let (mut bytes, mut offsets) = (Vec::new(), FxHashMap::default());
        for &array in data[table].arrays.iter().filter(|array| self.plan.usage.sole_tables[array] == Some(table)) {
            offsets.entry(array).or_insert_with(|| {
                let offset = bytes.len();
                bytes.extend([0, number.into(), data[array].bytes.len() as u32].into_iter().flat_map(u32::to_le_bytes));
                bytes.extend(&data[array].bytes);
                bytes.resize(bytes.len().next_multiple_of(4), 0);
                offset as u32
            });
        }
        let context = self.code.context;
        let pool =
            self.read_only(&format!("py.pool.{}", table.index()), 4, || context.const_string(&bytes, false).into());
        offsets.into_iter().map(|(array, offset)| (array, self.inside(pool, offset))).collect()
    }

    fn constant_array(&self, name: &str, ty: TypeId, bytes: &[u8]) -> Value<'c> {
        let start = self.read_only(name, self.immortal_alignment(ty), || {
            let length = (bytes.len() as u32).checked_div(self.layouts.record(ty).size).unwrap_or(0);
            let mut words = bytes.to_vec();
            // The last bytes may be read as a word.
            words.resize(bytes.len().next_multiple_of(4), 0);
            self.immortal(ty, &[self.code.word(length), self.code.context.const_string(&words, false).into()])
        });
        self.header_in(start, ty)
    }

    /// A header with a count of zero, followed by `contents`.
    fn immortal(&self, ty: TypeId, contents: &[Value<'c>]) -> Value<'c> {
        let header = [self.code.word(0), self.code.word(self.layouts.number(ty))];
        let prefix = self.has_prefix(ty).then(|| self.code.word(0));
        self.code.context.const_struct(&[prefix.as_slice(), &header, contents].concat(), true).into()
    }

    fn immortal_alignment(&self, ty: TypeId) -> u32 {
        self.layouts.record(ty).alignment.max(4)
    }

    /// Doubles are aligned only if the header lies as it does in a block of the heap.
    fn has_prefix(&self, ty: TypeId) -> bool {
        self.immortal_alignment(ty) > BLOCK_PREFIX
    }

    fn header_in(&self, immortal: Value<'c>, ty: TypeId) -> Value<'c> {
        if self.has_prefix(ty) { self.inside(immortal, BLOCK_PREFIX) } else { immortal }
    }

    /// Every unit that uses a constant defines it, so as to see its contents. The linker keeps one copy.
    fn read_only(&self, name: &str, alignment: u32, contents: impl FnOnce() -> Value<'c>) -> Value<'c> {
        address(self.code.module.get_global(name).unwrap_or_else(|| {
            let global = self.new_global(name, contents(), alignment, Linkage::LinkOnceODR);
            global.set_constant(true);
            global.set_section(Some(&format!(".rodata.{name}")));
            global
        }))
    }

    fn variable(&self, name: &str, contents: Value<'c>, alignment: u32) -> Value<'c> {
        address(self.code.module.get_global(name).unwrap_or_else(|| {
            if self.is_first {
                return self.new_global(name, contents, alignment, Linkage::External);
            }
            let declared = self.code.module.add_global(contents.get_type(), None, name);
            declared.set_alignment(alignment);
            declared
        }))
    }

    /// `shared` is its linkage if there are other units.
    fn new_global(&self, name: &str, contents: Value<'c>, alignment: u32, shared: Linkage) -> GlobalValue<'c> {
        let global = self.code.module.add_global(contents.get_type(), None, name);
        global.set_initializer(&contents);
        global.set_alignment(alignment);
        global.set_linkage(if self.plan.partition.units.len() > 1 { shared } else { Linkage::Internal });
        global
    }
}

fn address(global: GlobalValue<'_>) -> Value<'_> {
    global.as_pointer_value().into()
}

//! What the reachable code uses. Only that is laid out, numbered and emitted.

use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use xc_ssa::analysis::{finalizing_types, reverse_postorder};
use xc_ssa::{
    Block, BlockId, Constant, DataId, Fallible, Function, FunctionId, GlobalId, ObjectId, Operation, Place, Program,
    Statement, Transfer, Type, TypeId, Types,
};

type Set<T> = IndexSet<T, FxBuildHasher>;

#[derive(Default)]
pub struct Usage {
    /// Depth first from the roots, so that a function is near those it calls.
    pub functions: Set<FunctionId>,
    /// The reachable blocks of each function, in reverse postorder.
    pub blocks: SecondaryMap<FunctionId, Vec<BlockId>>,
    /// The functions that the runtime's entry points call.
    pub roots: Set<FunctionId>,
    /// Every type of a value, and all the types inside those.
    pub types: Set<TypeId>,
    /// The objects and arrays that are made on the heap.
    pub allocated: Set<TypeId>,
    /// The objects and arrays that also exist as constants.
    pub immortal: EntitySet<TypeId>,
    /// The objects that can lie inside others.
    pub nested: EntitySet<TypeId>,
    /// The types whose release may run a finalizer.
    pub finalizing: EntitySet<TypeId>,
    /// For each piece of data, the array of arrays that holds it, if nothing else names it.
    pub sole_tables: FxHashMap<DataId, Option<DataId>>,
    pub globals: Set<GlobalId>,
    pub statics: Set<TypeId>,
    /// The fields that are written after their object is made.
    pub written_fields: FxHashSet<(TypeId, u32)>,
    pub object_types: SecondaryMap<ObjectId, Option<TypeId>>,
    pub array_types: SecondaryMap<TypeId, Option<TypeId>>,
}

impl Usage {
    pub fn new(program: &Program) -> Usage {
        let mut usage = Usage::default();
        for (id, ty) in program.types.iter() {
            match *ty {
                Type::Object(object) => usage.object_types[object] = Some(id),
                Type::Array(element) => usage.array_types[element] = Some(id),
                _ => {}
            }
        }
        usage.types.extend([TypeId::NONE, program.exception]);
        usage.roots.extend(program.uncaught.into_iter().chain(program.interrupt).chain([program.main]));
        let mut pending: Vec<FunctionId> = usage.roots.iter().copied().collect();
        while let Some(id) = pending.pop() {
            if usage.functions.insert(id) {
                let function = &program.functions[id];
                let order = reverse_postorder(function);
                usage.types.insert(function.result);
                for &block in &order {
                    usage.note_block(program, function, &function.blocks[block], &mut pending);
                }
                usage.blocks[id] = order;
            }
        }
        for frozen in program.frozen.values() {
            usage.types.insert(frozen.ty);
            usage.immortal.insert(frozen.ty);
            for part in &frozen.parts {
                part.each_constant(&mut |ty, constant| match constant {
                    Constant::Data(id) if !program.data[id].arrays.is_empty() => usage.note_data(program, id, ty),
                    Constant::Data(_) | Constant::EmptyArray => _ = usage.immortal.insert(ty),
                    _ => {}
                });
            }
        }
        usage.immortal.extend(usage.allocated.iter().copied().filter(|&ty| is_permanent(&program.types, ty)));
        usage.add_inner_types(program);
        usage.immortal.extend(usage.nested.iter());
        if !usage.nested.is_empty() {
            // A nested object's header gives it the first number, which must be of a type that the collector passes over.
            usage.allocated.shift_insert(0, TypeId::MEMORY);
            usage.types.extend([TypeId::MEMORY, TypeId::I8]);
        }
        usage.finalizing = finalizing_types(&program.types);
        usage
    }

    /// The type of the object or array that an operation allocates.
    pub fn made_by(&self, operation: &Fallible) -> Option<TypeId> {
        match *operation {
            Fallible::New(object, _) | Fallible::NewClosure(object, _) => self.object_types[object],
            Fallible::NewArray { element, .. } => self.array_types[element],
            Fallible::Checked(..) | Fallible::CheckStack => None,
        }
    }

    fn note_block(&mut self, program: &Program, function: &Function, block: &Block, pending: &mut Vec<FunctionId>) {
        self.types.extend(block.parameters.iter().map(|&parameter| function.values[parameter]));
        for statement in &block.statements {
            self.note_statement(program, function, statement);
        }
        match &block.transfer {
            Transfer::Call { callee, .. } => pending.push(*callee),
            Transfer::Try { operation, .. } => {
                if let Some(ty) = self.made_by(operation)
                    && self.allocated.insert(ty)
                    && let Some(finalizer) = finalizer_of(program, ty)
                {
                    self.roots.insert(finalizer);
                    pending.push(finalizer);
                }
            }
            _ => {}
        }
    }

    fn note_statement(&mut self, program: &Program, function: &Function, statement: &Statement) {
        let ty = function.values[statement.result];
        self.types.insert(ty);
        match statement.operation {
            Operation::Constant(Constant::Data(id)) => self.note_data(program, id, ty),
            Operation::Constant(Constant::EmptyArray) => {
                self.immortal.insert(ty);
            }
            Operation::Constant(Constant::Static(_)) => {
                self.immortal.insert(ty);
                self.statics.insert(ty);
            }
            Operation::Load(Place::Global(global)) | Operation::Store(Place::Global(global), _) => {
                self.globals.insert(global);
            }
            Operation::Store(Place::Field(object, field), _) => {
                self.written_fields.insert((function.values[object], field));
            }
            _ => {}
        }
    }

    fn note_data(&mut self, program: &Program, id: DataId, ty: TypeId) {
        self.immortal.insert(ty);
        self.sole_tables.insert(id, None);
        for &array in &program.data[id].arrays {
            self.immortal.insert(TypeId::MEMORY);
            self.sole_tables.entry(array).or_insert(Some(id)).take_if(|table| *table != id);
        }
    }

    fn add_inner_types(&mut self, program: &Program) {
        let mut next = 0;
        while let Some(&ty) = self.types.get_index(next) {
            next += 1;
            match &program.types[ty] {
                Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tag(_) => {}
                Type::Tuple { fields: parts, .. } | Type::Union(parts) => self.types.extend(parts),
                Type::Object(object) => {
                    self.types.extend(program.types.objects[*object].fields.iter().map(|field| field.ty));
                    self.types.extend(&program.types.objects[*object].nests);
                    self.nested.extend(program.types.objects[*object].nests.iter().copied());
                }
                Type::Array(element) => self.types.extend([element]),
            }
        }
    }
}

pub fn finalizer_of(program: &Program, ty: TypeId) -> Option<FunctionId> {
    match program.types[ty] {
        Type::Object(object) => program.types.objects[object].finalizer,
        _ => None,
    }
}

pub fn is_permanent(types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Object(object) if types.objects[object].permanent)
}

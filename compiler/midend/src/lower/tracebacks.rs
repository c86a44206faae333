//! Lets an exception keep the variables of the frames that it leaves, as CPython's traceback does.
//!
//! Only variables that can reach a finalizer are kept. Each frame is an object that holds the frames inside it, and
//! every exception gets a field for the outermost. Their types are known only once all other code is written.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use xc_frontend::{HiddenField, Symbol};
use xc_ssa::{self as il, TypeId};

use super::Lowering;
use super::builder::Builder;
use super::lifetimes::Finalizers;
use crate::semantics::{Register, Value};

#[derive(Default)]
pub struct Tracebacks {
    /// For each list of types, the function that adds a frame with such variables to an exception.
    keepers: IndexMap<Vec<TypeId>, il::FunctionId, FxBuildHasher>,
    /// The function that empties an exception. Only if any frame may be kept.
    clear: Option<il::FunctionId>,
}

/// The type of an exception's frames, and the functions that read and write them.
#[derive(Clone, Copy)]
struct Frames {
    ty: TypeId,
    get: il::FunctionId,
    set: il::FunctionId,
}

pub fn frames_field() -> Symbol {
    HiddenField::Frames.symbol()
}

impl Builder<'_, '_> {
    pub(super) fn give_to_traceback(&mut self, exception: Register, variables: &[Register]) {
        if variables.is_empty() || !self.lowering.keeps_frames() {
            return self.keep_alive(variables);
        }
        let types: Vec<_> = variables.iter().map(|&register| self.function.values[register]).collect();
        let known = self.lowering.lifetimes.tracebacks.keepers.get(&types).copied();
        let keeper = known.unwrap_or_else(|| self.lowering.declare_service("<keep frame>", TypeId::NONE));
        self.lowering.program.functions[keeper].inlining = il::Inlining::Cold;
        self.lowering.lifetimes.tracebacks.keepers.insert(types, keeper);
        self.call_service(keeper, &[&[exception], variables].concat());
    }

    pub(super) fn clear_traceback(&mut self, raised: Value) {
        if let Some(clear) = self.lowering.lifetimes.tracebacks.clear {
            let exception = self.unwrap_raised(raised).register;
            self.call_service(clear, &[exception]);
        }
    }
}

impl Lowering<'_> {
    pub(super) fn declare_tracebacks(&mut self) {
        self.lifetimes.tracebacks.clear =
            self.keeps_frames().then(|| self.declare_service("<drop frames>", TypeId::NONE));
    }

    pub(super) fn keeps_frames(&self) -> bool {
        self.lifetimes.finalizers == Finalizers::User && self.solution.services().uncaught.is_some()
    }

    /// Once every object has its fields.
    pub(super) fn write_tracebacks(&mut self) {
        let Tracebacks { keepers, clear: Some(clear) } = std::mem::take(&mut self.lifetimes.tracebacks) else {
            return;
        };
        let objects: Vec<_> = keepers.keys().map(|_| self.new_holder("frame", &[])).collect();
        let frames = (!objects.is_empty()).then(|| {
            let ty = self.program.types.union(objects.iter().map(|&(_, ty)| ty));
            self.write_accessors(ty)
        });
        self.define_service(clear, |builder| {
            let exception = builder.parameter(builder.block, builder.lowering.program.exception);
            if let Some(frames) = frames {
                let none = builder.constant(frames.ty, il::Constant::Vacant);
                builder.call_service(frames.set, &[exception, none]);
            }
            builder.return_none();
        });
        let Some(frames) = frames else { return };
        for ((variables, keeper), (object, _)) in keepers.into_iter().zip(objects) {
            self.program.types.objects[object].fields = numbered_fields(&[&[frames.ty], &variables[..]].concat());
            self.define_service(keeper, |builder| builder.write_keeper(frames, object, &variables));
        }
    }

    /// An object that does nothing but hold values.
    pub(super) fn new_holder(&mut self, name: &str, types: &[TypeId]) -> (il::ObjectId, TypeId) {
        let (name, kind, fields) = (self.unique(name.to_owned()), il::ObjectKind::Instance, numbered_fields(types));
        let object = self.program.types.objects.push(il::Object {
            name,
            kind,
            fields,
            finalizer: None,
            forwards: false,
            exits: false,
            permanent: false,
            is_identified: false,
            is_frame: false,
            nests: Vec::new(),
        });
        (object, self.program.types.intern(il::Type::Object(object)))
    }

    /// Also gives each exception's field its type.
    fn write_accessors(&mut self, ty: TypeId) -> Frames {
        let mut classes = Vec::new();
        for class in self.program.types.members(&self.program.exception).to_vec() {
            let il::Type::Object(object) = self.program.types[class] else { unreachable!("an exception is an object") };
            let fields = &mut self.program.types.objects[object].fields;
            let index = fields.iter().position(|field| field.name == frames_field().as_str());
            let index = index.expect("each exception has a field for its frames");
            fields[index].ty = ty;
            classes.push((class, object, index as u32));
        }
        let (get, set) = (self.declare_service("<frames>", ty), self.declare_service("<set frames>", TypeId::NONE));
        [get, set].into_iter().for_each(|id| self.program.functions[id].inlining = il::Inlining::Never);
        self.define_service(get, |builder| {
            let exception = builder.parameter(builder.block, builder.lowering.program.exception);
            builder.for_each_class(exception, &classes, |builder, exception, _, field| {
                let frames = builder.statement(ty, il::Operation::Load(il::Place::Field(exception, field)));
                builder.end(il::Transfer::Return(frames));
            });
        });
        let immortal = self.static_objects();
        self.define_service(set, |builder| {
            let exception = builder.parameter(builder.block, builder.lowering.program.exception);
            let frames = builder.parameter(builder.block, ty);
            builder.for_each_class(exception, &classes, |builder, exception, object, field| {
                if immortal.contains(&object) {
                    builder.return_if_static(exception, object);
                }
                builder.put(il::Place::Field(exception, field), frames);
                builder.return_none();
            });
        });
        Frames { ty, get, set }
    }

    fn static_objects(&self) -> FxHashSet<il::ObjectId> {
        let blocks = self.program.functions.values().flat_map(|function| function.blocks.values());
        let object = |statement: &il::Statement| match statement.operation {
            il::Operation::Constant(il::Constant::Static(object)) => Some(object),
            _ => None,
        };
        blocks.flat_map(|block| &block.statements).filter_map(object).collect()
    }
}

impl Builder<'_, '_> {
    /// If the heap is full, the variables are let go of at once.
    fn write_keeper(&mut self, frames: Frames, object: il::ObjectId, variables: &[TypeId]) {
        let exception = self.parameter(self.block, self.lowering.program.exception);
        let variables: Vec<_> = variables.iter().map(|&ty| self.parameter(self.block, ty)).collect();
        let inner = self.call_service(frames.get, &[exception]);
        let frame = self.allocate_or_return(object, &[&[inner], &variables[..]].concat());
        let frame = self.recast(frame, frames.ty);
        self.call_service(frames.set, &[exception, frame]);
        self.return_none();
    }

    fn for_each_class(
        &mut self,
        exception: Register,
        classes: &[(TypeId, il::ObjectId, u32)],
        arm: impl Fn(&mut Self, Register, il::ObjectId, u32),
    ) {
        if let [(_, object, field)] = *classes {
            return arm(self, exception, object, field);
        }
        let arms: Vec<_> = classes.iter().map(|&(class, ..)| (class, il::Edge::to(self.new_block()))).collect();
        self.end(il::Transfer::Case { value: exception, arms: arms.to_vec() });
        for (&(class, object, field), (_, edge)) in classes.iter().zip(arms) {
            self.block = edge.block;
            let exception = self.recast(exception, class);
            arm(self, exception, object, field);
        }
    }

    /// The exceptions for a full heap and a full stack are never freed, so they keep nothing.
    fn return_if_static(&mut self, exception: Register, object: il::ObjectId) {
        let ready = self.constant(self.function.values[exception], il::Constant::Static(object));
        let condition = self.statement(TypeId::BOOL, il::Operation::Compare(il::CompareOp::Eq, exception, ready));
        let (then, otherwise) = (self.new_block(), self.new_block());
        self.end(il::Transfer::Branch { condition, then: il::Edge::to(then), otherwise: il::Edge::to(otherwise) });
        self.block = then;
        self.return_none();
        self.block = otherwise;
    }

    pub(super) fn recast(&mut self, value: Register, ty: TypeId) -> Register {
        if self.function.values[value] == ty { value } else { self.statement(ty, il::Operation::Cast(value)) }
    }

    pub(super) fn allocate_or_return(&mut self, object: il::ObjectId, fields: &[Register]) -> Register {
        let (success, failure) = (self.new_block(), self.new_block());
        let operation = il::Fallible::New(object, fields.into());
        self.end(il::Transfer::Try { operation, success: il::Edge::to(success), failure: il::Edge::to(failure) });
        self.block = failure;
        self.return_none();
        self.block = success;
        let ty = self.lowering.program.types.intern(il::Type::Object(object));
        self.parameter(success, ty)
    }
}

pub(super) fn numbered_fields(types: &[TypeId]) -> Vec<il::Field> {
    types.iter().enumerate().map(|(index, &ty)| il::Field { name: format!("${index}"), ty }).collect()
}

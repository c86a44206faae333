//! Writes the IL of the instances that the program reaches.

mod appearances;
mod body;
mod builder;
mod clues;
mod convert;
mod deferral;
mod depth;
mod dispatch;
mod equivalence;
mod frame_fields;
mod frames;
mod layout;
mod lifetimes;
mod machine;
mod no_alloc;
mod safe_points;
mod services;
mod survivors;
mod table;
mod tracebacks;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use xc_frontend::{Constant, DefinitionId, Diagnostic, Environment, Hook, KnownClass, Span};
use xc_ssa as il;

pub use equivalence::{Closed, Signature};

use crate::listing::Describer;
use crate::semantics::Routine;
use crate::solver::{InstanceId, Solution};
use crate::types::Ty;
use crate::widths::Clues;
use crate::world::World;

/// The longest that the types in a mangled name get.
const LONGEST_MANGLING: usize = 80;

struct Lowering<'a> {
    env: &'a Environment,
    solution: &'a mut Solution,
    closed: Closed,
    program: il::Program,
    layouts: layout::Layouts,
    functions: FxHashMap<Signature, il::FunctionId>,
    pending: Vec<(il::FunctionId, InstanceId)>,
    origins: FxHashMap<DefinitionId, il::OriginId>,
    data: IndexSet<il::Data, FxBuildHasher>,
    externs: IndexSet<il::Extern, FxBuildHasher>,
    names: FxHashMap<String, u32>,
    spans: SecondaryMap<il::PositionId, Option<Span>>,
    no_alloc: Vec<il::FunctionId>,
    deferral: deferral::Deferral,
    lifetimes: lifetimes::Lifetimes,
    switches: dispatch::Switches,
    /// The join of everything that the program raises.
    exceptions: Ty,
    shows_objects: bool,
}

impl Solution {
    /// Whether lowering has anything to prove, and so can find mistakes.
    pub fn has_promises(&self, env: &Environment) -> bool {
        self.instance_ids().any(|id| self.makes_a_promise(env, id))
    }

    fn makes_a_promise(&self, env: &Environment, id: InstanceId) -> bool {
        let marks = env.definitions[self.instance(id).routine.definition()].marks;
        marks.no_alloc || marks.interrupt_entry
    }

    /// The program must have no errors. Gives the promises that it breaks too.
    pub fn lower(mut self, env: &Environment, level: il::OptimisationLevel) -> (il::Program, Clues, Vec<Diagnostic>) {
        let closed = Closed::of(&mut self, level != il::OptimisationLevel::None);
        let program = il::Program {
            types: il::Types::default(),
            globals: PrimaryMap::new(),
            data: PrimaryMap::new(),
            frozen: PrimaryMap::new(),
            externs: PrimaryMap::new(),
            functions: PrimaryMap::new(),
            positions: il::Positions::default(),
            main: il::FunctionId::new(0),
            exception: il::TypeId::NONE,
            uncaught: None,
            interrupt: None,
            counted: false,
        };
        let lowering = Lowering {
            env,
            solution: &mut self,
            closed,
            program,
            layouts: layout::Layouts::default(),
            functions: FxHashMap::default(),
            pending: Vec::new(),
            origins: FxHashMap::default(),
            data: IndexSet::default(),
            externs: IndexSet::default(),
            names: FxHashMap::default(),
            spans: SecondaryMap::new(),
            no_alloc: Vec::new(),
            deferral: deferral::Deferral::default(),
            lifetimes: lifetimes::Lifetimes::default(),
            switches: dispatch::Switches::default(),
            exceptions: Ty::NEVER,
            shows_objects: env.shows_objects(),
        };
        lowering.run()
    }
}

impl Lowering<'_> {
    fn run(mut self) -> (il::Program, Clues, Vec<Diagnostic>) {
        let base = self.world().class(KnownClass::BaseException);
        self.exceptions = self.close(self.solution.slots().raised_type(base));
        self.prescan_finalizers();
        self.merge_switches();
        self.program.exception = self.il_type(self.exceptions);
        self.declare_tracebacks();
        self.declare_links();
        self.declare_ending();
        let top_level = self.function_of(self.solution.main());
        let uncaught = self.solution.services().uncaught.map(|hook| self.function_of(hook));
        self.lower_pending();
        self.count_frames();
        self.check_stack_in_recursions();
        self.program.uncaught = uncaught.map(|hook| self.write_uncaught(hook));
        self.program.main = self.write_start(top_level);
        self.finish_objects();
        // Only a handler gains from an object that is never counted.
        for object in self.program.types.objects.values_mut() {
            object.permanent &= self.program.interrupt.is_some() && object.finalizer.is_none();
        }
        self.program.externs = self.externs.iter().cloned().collect();
        self.defer_callbacks();
        // What follows allocates only once an exception has been caught, which the proof rules out.
        let broken_promises = self.prove_no_allocation();
        let clues = self.clues();
        self.write_links();
        self.write_tracebacks();
        self.write_ending();
        self.program.data = self.data.into_iter().collect();
        self.program.externs = self.externs.into_iter().collect();
        (self.program, clues, broken_promises)
    }

    fn lower_pending(&mut self) {
        while let Some((function, instance)) = self.pending.pop() {
            if !self.lower_switch(function, instance) {
                self.lower_instance(function, instance);
            }
        }
    }

    fn world(&mut self) -> World<'_> {
        self.solution.world(self.env)
    }

    fn close(&mut self, ty: Ty) -> Ty {
        self.closed.close(&mut self.solution.types, ty)
    }

    fn is_static(&self, ty: Ty) -> bool {
        self.solution.types.is_static(ty)
    }

    fn data_id(&mut self, data: il::Data) -> il::DataId {
        il::DataId::new(self.data.insert_full(data).0)
    }

    /// Instances with one signature share a function.
    fn function_of(&mut self, instance: InstanceId) -> il::FunctionId {
        let signature = self.signature(instance);
        if let Some(&function) = self.functions.get(&signature) {
            return function;
        }
        let definition = signature.routine.definition();
        let marks = self.env.definitions[definition].marks;
        let inlining = match signature.routine {
            _ if marks.cold => il::Inlining::Cold,
            Routine::Dispatcher(_) => il::Inlining::Auto,
            Routine::Shared(..) => self.inlining_of_shared(instance),
            _ if marks.precomputed => il::Inlining::Precomputed,
            _ if marks.inline => il::Inlining::Always,
            _ if marks.never_inline => il::Inlining::Never,
            _ => il::Inlining::Auto,
        };
        let name = self.mangle(&signature);
        let result = if self.is_static(signature.result) { il::TypeId::NONE } else { self.il_type(signature.result) };
        let declared =
            il::Function { vector: self.vector_of(&signature), ..self.declare(name, definition, inlining, result) };
        let function = self.program.functions.push(declared);
        if matches!(signature.routine, Routine::Definition(_)) {
            self.env.definitions[definition].hook.into_iter().for_each(|hook| self.deferral.note(hook, function));
            self.no_alloc.extend(marks.no_alloc.then_some(function));
            self.program.interrupt = self.program.interrupt.or(marks.interrupt_entry.then_some(function));
        }
        self.functions.insert(signature, function);
        self.pending.push((function, instance));
        function
    }

    fn vector_of(&self, signature: &Signature) -> Option<u32> {
        let Routine::Definition(definition) = signature.routine else { return None };
        self.env.definitions[definition].hook.filter(|&hook| hook == Hook::InterruptVector)?;
        match self.solution.types.constant(signature.parameters[0])? {
            Constant::Int(number) => u32::try_from(*number).ok(),
            _ => None,
        }
    }

    /// A function with no blocks yet.
    fn declare(
        &mut self,
        name: String,
        definition: DefinitionId,
        inlining: il::Inlining,
        result: il::TypeId,
    ) -> il::Function {
        il::Function {
            name: self.unique(name),
            origin: self.origin(definition),
            inlining,
            vector: None,
            result,
            entry: il::BlockId::new(0),
            blocks: PrimaryMap::new(),
            values: PrimaryMap::new(),
            owned: Default::default(),
        }
    }

    fn mangle(&mut self, signature: &Signature) -> String {
        let name = self.env.definitions[signature.routine.definition()].qualified_name;
        let mut describer = Describer::brief(self.solution, self.env);
        let types: Vec<_> = signature.parameters.iter().map(|&ty| describer.describe(ty)).collect();
        let types: String = types.join(", ").chars().take(LONGEST_MANGLING).collect();
        if types.is_empty() { name.to_string() } else { format!("{name}[{types}]") }
    }

    fn unique(&mut self, name: String) -> String {
        let uses = self.names.entry(name.clone()).or_default();
        *uses += 1;
        if *uses == 1 { name } else { format!("{name}#{uses}") }
    }

    fn origin(&mut self, id: DefinitionId) -> il::OriginId {
        *self.origins.entry(id).or_insert_with(|| {
            let definition = &self.env.definitions[id];
            let source = &self.env.files[definition.span.file];
            let prefix = if definition.library || source.library { il::LIBRARY_PREFIX } else { "" };
            self.program.positions.origins.push(il::Origin {
                name: definition.name.to_string(),
                file: format!("{prefix}{}", source.path),
                line: source.line_and_column(definition.span.start).0,
            })
        })
    }

    fn position(&mut self, origin: il::OriginId, span: Span) -> il::PositionId {
        let (line, column) = self.env.files[span.file].line_and_column(span.start);
        let position = self.program.positions.intern(il::Position { origin, line, column, inlined_at: None });
        self.spans[position] = Some(span);
        position
    }
}

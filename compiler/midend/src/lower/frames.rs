//! Lets a caught exception keep the variables of the function that caught it, and of that function's callers.
//!
//! CPython's traceback holds the catching frame, and a frame that has ended holds its caller. A *link* stands for such
//! a frame: it is made at the first catch, and is given the variables and the caller's link when the function ends.
//! A global has the link of the innermost function that takes part, which are those whose variables can reach a
//! finalizer, and generators, whose frames never hold a caller.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use xc_frontend::{ClassKind, HiddenField, Operation};
use xc_ssa::{self as il, TypeId};

use super::Lowering;
use super::builder::Builder;
use super::lifetimes::Finalizers;
use super::tracebacks::numbered_fields;
use crate::plan::Plan;
use crate::semantics::{Register, Value};
use crate::types::CellKind;

pub struct Links {
    object: il::ObjectId,
    ty: TypeId,
    /// A link or `None`.
    optional: TypeId,
    current: il::GlobalId,
    /// Gives the current link, and makes its argument the current one.
    swap: il::FunctionId,
    /// Makes a current link if there is none, and if the heap has room.
    ensure: il::FunctionId,
    /// The function that ends each kind of frame.
    enders: IndexMap<Ending, il::FunctionId, FxBuildHasher>,
    /// For each generator, the function that is to its field what `swap` is to the global.
    exchangers: IndexMap<il::ObjectId, il::FunctionId, FxBuildHasher>,
}

#[derive(PartialEq, Eq, Hash)]
struct Ending {
    variables: Vec<TypeId>,
    holds_caller: bool,
}

/// What a function that takes part needs on its way out.
#[derive(Clone, Copy)]
pub struct Activation {
    callers_link: Register,
    generator: Option<Register>,
}

impl Lowering<'_> {
    pub(super) fn declare_links(&mut self) {
        if !self.keeps_frames() {
            return;
        }
        let (object, ty) = self.new_holder("link", &[]);
        let optional = self.program.types.union([ty, TypeId::NONE]);
        let name = self.unique("<link>".to_owned());
        self.lifetimes.links = Some(Links {
            object,
            ty,
            optional,
            current: self.program.globals.push(il::Global { name, ty: optional }),
            swap: self.declare_service("<swap link>", optional),
            ensure: self.declare_service("<ensure link>", TypeId::NONE),
            enders: IndexMap::default(),
            exchangers: IndexMap::default(),
        });
    }

    /// The type of the field for a link, if such objects have one.
    pub(super) fn link_field_type(&self, kind: CellKind) -> Option<TypeId> {
        let CellKind::Object(class) = kind else { return None };
        let class = &self.env.classes[class];
        let is_users =
            matches!(class.kind, ClassKind::Generator { .. }) && self.env.modules[class.module].body.is_some();
        self.lifetimes.links.as_ref().filter(|_| is_users).map(|links| links.optional)
    }

    /// Once all the program's own code is written.
    pub(super) fn write_links(&mut self) {
        let Some(links) = self.lifetimes.links.take() else { return };
        let holders: Vec<_> = links.enders.keys().map(|it| self.new_holder("variables", &it.variables)).collect();
        let variables = self.program.types.union(holders.iter().map(|&(_, ty)| ty).chain([TypeId::NONE]));
        self.program.types.objects[links.object].fields = numbered_fields(&[variables, links.optional]);
        self.define_service(links.swap, |builder| builder.write_swap(&links, il::Place::Global(links.current)));
        for (&object, &exchanger) in &links.exchangers {
            self.define_service(exchanger, |builder| {
                let ty = builder.lowering.program.types.intern(il::Type::Object(object));
                let generator = builder.parameter(builder.block, ty);
                let place = builder.link_field(generator).expect("a user's generator has the field");
                builder.write_swap(&links, place);
            });
        }
        self.define_service(links.ensure, |builder| {
            let current = builder.current_link(&links);
            builder.return_unless(current, TypeId::NONE, links.ty);
            let link = builder.allocate_or_return(links.object, &[]);
            let link = builder.recast(link, links.optional);
            builder.put(il::Place::Global(links.current), link);
            builder.return_none();
        });
        for ((ending, &ender), (holder, _)) in links.enders.iter().zip(holders) {
            self.define_service(ender, |builder| builder.write_ender(&links, ending, holder, variables));
        }
    }
}

impl Builder<'_, '_> {
    pub(super) fn start_without_link(&mut self) {
        if let Some(&Links { current, .. }) = self.lowering.lifetimes.links.as_ref() {
            let none = self.no_link();
            self.put(il::Place::Global(current), none);
        }
    }

    pub(super) fn clear_link_of(&mut self, object: Register) {
        if let Some(place) = self.link_field(object) {
            let none = self.no_link();
            self.put(place, none);
        }
    }

    /// At a function's start, given its parameters.
    pub(super) fn begin_frame(&mut self, plan: &Plan, first: Option<Value>) {
        let Some(&Links { swap, .. }) = self.lowering.lifetimes.links.as_ref().filter(|_| self.is_users()) else {
            return;
        };
        let definition = self.lowering.solution.instance(self.site.0).routine.definition();
        let generator = first.filter(|_| self.lowering.env.definitions[definition].marks.resumes).map(|it| it.register);
        let generator = generator.filter(|&generator| self.link_field(generator).is_some());
        if generator.is_some() || (!self.is_main_module() && self.has_finalizing_variables(plan)) {
            let none = self.no_link();
            let own = generator.map_or(none, |generator| self.exchange_link(generator, none));
            self.activation = Some(Activation { callers_link: self.call_service(swap, &[own]), generator });
        }
    }

    /// Where a handler receives an exception.
    pub(super) fn link_to_frame(&mut self, exception: Register) {
        let links = self.lowering.lifetimes.links.as_ref().filter(|_| self.is_users());
        if let Some(&Links { ensure, current, optional, .. }) = links {
            self.call_service(ensure, &[]);
            let link = self.statement(optional, il::Operation::Load(il::Place::Global(current)));
            self.give_to_traceback(exception, &[link]);
        }
    }

    pub(super) fn end_frame(&mut self, activation: Activation, variables: &[Register]) {
        let types = variables.iter().map(|&register| self.function.values[register]).collect();
        let ending = Ending { variables: types, holds_caller: activation.generator.is_none() };
        let known = self.links().enders.get(&ending).copied();
        let ender = known.unwrap_or_else(|| self.lowering.declare_service("<end frame>", TypeId::NONE));
        self.links().enders.insert(ending, ender);
        self.call_service(ender, &[&[activation.callers_link], variables].concat());
    }

    /// At a return that does not end the frame, as at a `yield`.
    pub(super) fn suspend_frame(&mut self, activation: Activation) {
        let swap = self.links().swap;
        let own = self.call_service(swap, &[activation.callers_link]);
        activation.generator.into_iter().for_each(|generator| _ = self.exchange_link(generator, own));
    }

    fn links(&mut self) -> &mut Links {
        self.lowering.lifetimes.links.as_mut().expect("the program has links")
    }

    fn is_users(&self) -> bool {
        !self.lowering.program.positions.origins[self.function.origin].is_library()
    }

    fn has_finalizing_variables(&mut self, plan: &Plan) -> bool {
        let steps = plan.body.blocks.values().flat_map(|block| &block.steps);
        let holdings = steps.filter_map(|step| if let Operation::Hold(it) = &step.operation { Some(it) } else { None });
        holdings.flat_map(|holding| &holding.variables).any(|&variable| {
            let ty = self.lowering.close(self.lowering.solution.instance(self.site.0).values[variable]);
            self.lowering.finalizers_in(ty) != Finalizers::None
        })
    }

    fn no_link(&mut self) -> Register {
        let (none, optional) = (self.constant(TypeId::NONE, il::Constant::Tag), self.links().optional);
        self.recast(none, optional)
    }

    fn link_field(&self, object: Register) -> Option<il::Place> {
        let types = &self.lowering.program.types;
        let il::Type::Object(id) = types[self.function.values[object]] else { return None };
        let index =
            types.objects[id].fields.iter().position(|field| field.name == HiddenField::Link.symbol().as_str())?;
        Some(il::Place::Field(object, index as u32))
    }

    fn exchange_link(&mut self, generator: Register, link: Register) -> Register {
        let il::Type::Object(object) = self.lowering.program.types[self.function.values[generator]] else {
            unreachable!("a generator is an object")
        };
        let (known, optional) = (self.links().exchangers.get(&object).copied(), self.links().optional);
        let exchanger = known.unwrap_or_else(|| self.lowering.declare_service("<exchange link>", optional));
        self.links().exchangers.insert(object, exchanger);
        self.call_service(exchanger, &[generator, link])
    }

    fn current_link(&mut self, links: &Links) -> Register {
        self.statement(links.optional, il::Operation::Load(il::Place::Global(links.current)))
    }

    fn write_swap(&mut self, links: &Links, place: il::Place) {
        let new = self.parameter(self.block, links.optional);
        let old = self.statement(links.optional, il::Operation::Load(place));
        self.put(place, new);
        self.end(il::Transfer::Return(old));
    }

    fn write_ender(&mut self, links: &Links, ending: &Ending, holder: il::ObjectId, holders: TypeId) {
        let callers_link = self.parameter(self.block, links.optional);
        let variables: Vec<_> = ending.variables.iter().map(|&ty| self.parameter(self.block, ty)).collect();
        let own = self.call_service(links.swap, &[callers_link]);
        self.return_unless(own, links.ty, TypeId::NONE);
        let own = self.recast(own, links.ty);
        let variables = self.allocate_or_return(holder, &variables);
        let variables = self.recast(variables, holders);
        self.put(il::Place::Field(own, 0), variables);
        if ending.holds_caller {
            self.call_service(links.ensure, &[]);
            let callers_link = self.current_link(links);
            self.put(il::Place::Field(own, 1), callers_link);
        }
        self.return_none();
    }

    fn return_unless(&mut self, value: Register, wanted: TypeId, other: TypeId) {
        let [goes_on, returns] = [self.new_block(), self.new_block()];
        let arms = vec![(wanted, il::Edge::to(goes_on)), (other, il::Edge::to(returns))];
        self.end(il::Transfer::Case { value, arms });
        self.block = returns;
        self.return_none();
        self.block = goes_on;
    }
}

//! Gives each integer of an ARTIQ kernel the width that ARTIQ's compiler gives it.
//!
//! ARTIQ unifies the types of a whole kernel, so a width flows backwards as well as forwards, and xc's own inference
//! cannot find it. The rules are these:
//!
//! 1. A variable, a parameter, a result, an attribute and the items of a list each have one width.
//! 2. An operation has the greater of its operands' widths. While one of those is open, its use can give it any width,
//!    and the operands are then converted to that.
//! 3. What is still open in the end is settled by its first literal, then by a conversion around it, and else is 32 bits.
//!
//! Nothing is refused here. Where ARTIQ would refuse, or a type is not known, no conversion is made, and an operation
//! has the width of the operands that it gets.

mod constraints;
mod data;
mod host;
mod library;
mod syntax;
mod types;

use ruff_text_size::TextRange;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declare::Declarer;
use crate::parsed::scopes::{ScopeId, VariableId};
use crate::*;
use constraints::{Arithmetic, Constraint};
pub(crate) use data::Host;
pub(crate) use library::Builtin;
pub(crate) use types::Width;
use types::{Type, TypeId, Types};

/// A piece of a kernel's text.
type Excerpt = (ModuleId, TextRange);

/// For an operation, the width to convert its operands to. For anything else, the width to convert its value to.
#[derive(Default)]
pub(crate) struct Widths(FxHashMap<Excerpt, Option<Width>>);

impl Widths {
    pub fn at(&self, module: ModuleId, range: TextRange) -> Option<Width> {
        *self.0.get(&(module, range))?
    }
}

pub(crate) fn infer(env: &mut Declarer, host: &Host, functions: &[ScopeId]) -> Widths {
    let mut kernel = Inference::new(env, host);
    kernel.call_kernel();
    let mut widths = kernel.solve();
    let reached: FxHashSet<ScopeId> = kernel.bodies.iter().filter_map(|body| body.function).collect();
    // These run only in ways that ARTIQ has not, such as from a list of mixed drivers, and get no say in the others.
    let mut rest = Inference::new(env, host);
    rest.add_functions(functions.iter().copied().filter(|function| !reached.contains(function)).collect());
    for (place, width) in rest.solve().0 {
        widths.0.entry(place).or_insert(width);
    }
    widths
}

struct Inference<'a, 't> {
    env: &'a mut Declarer<'t>,
    host: &'a Host<'a>,
    types: Types,
    /// The first is the host's call of the kernel.
    bodies: Vec<Body>,
    /// A method has a body for each class that it is called on.
    body_numbers: FxHashMap<(ScopeId, Option<ClassId>), usize>,
    /// The bodies in the order in which ARTIQ visits them, which decides between two claims to an open width.
    order: Vec<usize>,
    /// The body and the scope that are being read.
    current: usize,
    scope: ScopeId,
    /// Where a `return` there gives its value.
    result: Option<TypeId>,
    attributes: FxHashMap<(ClassId, Symbol), TypeId>,
    sites: Vec<(Excerpt, Site, TypeId)>,
}

/// A function of the host's, with the functions inside it.
#[derive(Default)]
struct Body {
    function: Option<ScopeId>,
    signature: Option<TypeId>,
    is_read: bool,
    variables: FxHashMap<VariableId, TypeId>,
    /// What waits for a type, in the order of evaluation.
    pending: Vec<Constraint>,
    /// Each with the width that its value needs.
    literals: Vec<(TypeId, Width)>,
    /// The result of each conversion to an integer, outermost first, and the argument that may take its width.
    conversions: Vec<(TypeId, Option<TypeId>)>,
}

/// A place where the lowering can convert.
#[derive(Clone, Copy)]
enum Site {
    /// It makes an integer or an array of whatever width is wanted.
    Source,
    /// It reads a value, which has 32 bits even in a wide place if the host sent it or `range` made it.
    Read,
    /// The same, where a constant or an argument of the host's can arrive that is too wide for its place.
    Arrival,
    Operation(Arithmetic),
}

impl<'a, 't> Inference<'a, 't> {
    fn new(env: &'a mut Declarer<'t>, host: &'a Host<'a>) -> Self {
        Inference {
            env,
            host,
            types: Types::default(),
            bodies: vec![Body { is_read: true, ..Body::default() }],
            body_numbers: FxHashMap::default(),
            order: Vec::new(),
            current: 0,
            scope: host.glue,
            result: None,
            attributes: FxHashMap::default(),
            sites: Vec::new(),
        }
    }

    fn solve(&mut self) -> Widths {
        self.propagate();
        self.settle_open_widths();
        self.propagate();
        self.note_unknown_operations();
        self.conversions()
    }

    fn propagate(&mut self) {
        loop {
            let (mut position, mut has_changed) = (0, false);
            // The list grows on the way, and the host's call comes last.
            while position < self.order.len() {
                has_changed |= self.visit(self.order[position]);
                position += 1;
            }
            if !(self.visit(0) || has_changed) {
                return;
            }
        }
    }

    /// Gives whether anything was learnt.
    fn visit(&mut self, body: usize) -> bool {
        if !self.bodies[body].is_read {
            self.read(body);
            return true;
        }
        self.current = body;
        let mut has_changed = false;
        for constraint in std::mem::take(&mut self.bodies[body].pending) {
            has_changed |= self.require(constraint);
        }
        has_changed
    }

    fn settle_open_widths(&mut self) {
        let bodies = || self.order.iter().chain([&0]).map(|&body| &self.bodies[body]);
        for &(literal, width) in bodies().flat_map(|body| &body.literals) {
            self.types.settle(literal, width);
        }
        for &(result, argument) in bodies().flat_map(|body| &body.conversions) {
            if let Some((argument, width)) = argument.zip(self.types.width(result)) {
                self.types.settle(argument, width);
            }
            self.types.settle(result, Width::Narrow);
        }
    }

    fn conversions(&self) -> Widths {
        let literals = self.bodies.iter().flat_map(|body| &body.literals);
        let oversized: FxHashSet<TypeId> =
            literals.filter(|(_, width)| *width == Width::Wide).map(|&(literal, _)| self.types.root(literal)).collect();
        let disputed = self.types.disputed();
        let mut widths = Widths::default();
        for &(place, site, subject) in &self.sites {
            let number = if matches!(site, Site::Source) { self.types.element(subject) } else { subject };
            let root = self.types.root(number);
            let can_narrow = !disputed.contains(&root)
                && match site {
                    Site::Source => true,
                    Site::Read => false,
                    Site::Arrival => oversized.contains(&root),
                    Site::Operation(arithmetic) => arithmetic.has_wide_operand(&self.types),
                };
            let width = self.types.width(number).filter(|&width| width == Width::Wide || can_narrow);
            // xc has one body for all of a method's classes, which then follows its operands.
            widths
                .0
                .entry(place)
                .and_modify(|earlier| *earlier = earlier.filter(|_| *earlier == width))
                .or_insert(width);
        }
        widths
    }

    fn place(&self, range: TextRange) -> Excerpt {
        (self.env.parsed.scopes[self.scope].module, range)
    }

    fn site(&mut self, range: TextRange, site: Site, subject: TypeId) -> TypeId {
        self.sites.push((self.place(range), site, subject));
        subject
    }

    fn literal(&mut self, width: Width) -> TypeId {
        let literal = self.types.open_integer();
        self.bodies[self.current].literals.push((literal, width));
        literal
    }

    fn unknown(&mut self) -> TypeId {
        self.types.add(Type::Unknown)
    }
}

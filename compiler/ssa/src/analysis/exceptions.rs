//! Which classes of exception each call and raise can give, and so which handlers and tests of class can be reached.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{CallGraph, Classes, reverse_postorder};
use crate::il::*;

/// Older exceptions are forgotten beyond this, which keeps the analysis linear.
const MOST_KNOWN: usize = 8;

/// Whether these classes go on from this block to its handler or the caller. If not, they end the program there.
pub type Travels<'a> = &'a dyn Fn(FunctionId, BlockId, &Classes) -> bool;

#[derive(Clone, Default)]
pub struct ExceptionFlow {
    /// What the transfer of each block can raise.
    pub thrown: SecondaryMap<BlockId, Classes>,
    /// For each edge of a block that is reached, whether it can be taken.
    pub taken: SecondaryMap<BlockId, Option<SmallVec<[bool; 8]>>>,
    pub leaving: Classes,
}

pub fn exception_flows(
    program: &Program,
    calls: &CallGraph,
    travels: Travels,
) -> SecondaryMap<FunctionId, ExceptionFlow> {
    let mut flows = SecondaryMap::<FunctionId, ExceptionFlow>::new();
    for (index, component) in calls.components().iter().enumerate() {
        let mut pending: BTreeSet<FunctionId> = component.iter().copied().collect();
        while let Some(id) = pending.pop_last() {
            let flow = Solver::new(program, id, &flows).solve(travels);
            if flow.leaving != flows[id].leaving {
                pending.extend(calls.callers(id).iter().filter(|&&caller| calls.component_of(caller) == index));
            }
            flows[id] = flow;
        }
    }
    flows
}

/// The casts and tests of a function, by their results.
pub struct Views<'a>(SecondaryMap<ValueId, Option<&'a Operation>>);

impl<'a> Views<'a> {
    pub fn new(function: &'a Function, order: &[BlockId]) -> Self {
        let mut views = SecondaryMap::new();
        for statement in order.iter().flat_map(|&block| &function.blocks[block].statements) {
            if let Operation::Cast(_) | Operation::Is(..) | Operation::Constant(Constant::Vacant) = statement.operation
            {
                views[statement.result] = Some(&statement.operation);
            }
        }
        Views(views)
    }

    /// The value without its casts.
    pub fn original(&self, mut value: ValueId) -> ValueId {
        while let Some(&Operation::Cast(source)) = self.0[value] {
            value = source;
        }
        value
    }

    /// The value whose member a transfer tests, and for each edge the classes that take it.
    pub fn test(&self, program: &Program, transfer: &Transfer) -> Option<(ValueId, Vec<Classes>)> {
        match *transfer {
            Transfer::Case { value, ref arms } => {
                Some((self.original(value), arms.iter().map(|arm| Classes::of(program, arm.0)).collect()))
            }
            Transfer::Branch { condition, .. } => {
                let &Operation::Is(value, ty) = self.0[condition]? else { return None };
                let matching = Classes::of(program, ty);
                let others = Classes::all(program).without(&matching);
                Some((self.original(value), vec![matching, others]))
            }
            _ => None,
        }
    }
}

/// What some parameters of the exception type can be. Any other value can be all that its type allows.
type Known = Vec<(ValueId, Classes)>;

struct Solver<'a> {
    program: &'a Program,
    id: FunctionId,
    function: &'a Function,
    callees: &'a SecondaryMap<FunctionId, ExceptionFlow>,
    order: Vec<BlockId>,
    views: Views<'a>,
    entries: SecondaryMap<BlockId, Option<Known>>,
    /// The blocks whose entries have changed since they were visited.
    is_stale: SecondaryMap<BlockId, bool>,
}

impl<'a> Solver<'a> {
    fn new(program: &'a Program, id: FunctionId, callees: &'a SecondaryMap<FunctionId, ExceptionFlow>) -> Self {
        let function = &program.functions[id];
        let order = reverse_postorder(function);
        let views = Views::new(function, &order);
        let (entries, is_stale) = Default::default();
        Solver { program, id, function, callees, order, views, entries, is_stale }
    }

    fn solve(mut self, travels: Travels) -> ExceptionFlow {
        let mut flow = ExceptionFlow::default();
        self.arrive(self.function.entry, Known::new());
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in 0..self.order.len() {
                let block = self.order[index];
                if std::mem::take(&mut self.is_stale[block]) {
                    self.visit(block, travels, &mut flow);
                    changed = true;
                }
            }
        }
        flow
    }

    fn visit(&mut self, block: BlockId, travels: Travels, flow: &mut ExceptionFlow) {
        let known = self.entries[block].clone().expect("a stale block has been reached");
        let transfer = &self.function.blocks[block].transfer;
        let (thrown, handler) = match transfer {
            Transfer::Call { callee, handler, .. } => (self.callees[*callee].leaving.clone(), handler.as_ref()),
            Transfer::Raise { exception, handler, .. } => (self.classes(&known, *exception), handler.as_ref()),
            _ => (Classes::default(), None),
        };
        let goes_on = !thrown.is_empty() && travels(self.id, block, &thrown);
        if goes_on && handler.is_none() {
            flow.leaving.add(&thrown);
        }
        let test = if known.is_empty() { None } else { self.views.test(self.program, transfer) };
        let follow = |(index, edge): (usize, &Edge)| {
            let is_handler = handler.is_some_and(|handler| std::ptr::eq(handler, edge));
            let mut known = known.clone();
            if let Some((tested, arms)) = &test
                && let Some((_, classes)) = known.iter_mut().find(|entry| entry.0 == *tested)
            {
                *classes = classes.within(&arms[index]);
                if classes.is_empty() {
                    return false;
                }
            }
            if goes_on || !is_handler {
                self.follow(edge, known, is_handler.then_some(&thrown));
            }
            goes_on || !is_handler
        };
        flow.taken[block] = Some(transfer.edges().into_iter().enumerate().map(follow).collect());
        flow.thrown[block] = thrown;
    }

    fn classes(&self, known: &Known, value: ValueId) -> Classes {
        let original = self.views.original(value);
        match known.iter().find(|entry| entry.0 == original) {
            Some((_, classes)) => classes.clone(),
            None if matches!(self.views.0[original], Some(Operation::Constant(_))) => Classes::default(),
            None => Classes::of(self.program, self.function.values[original]),
        }
    }

    fn follow(&mut self, edge: &Edge, mut known: Known, thrown: Option<&Classes>) {
        let target = &self.function.blocks[edge.block];
        let given = edge.bindings(target).filter(|binding| self.function.values[binding.0] == self.program.exception);
        let mut bound: Known = given.map(|(parameter, argument)| (parameter, self.classes(&known, argument))).collect();
        bound.extend(thrown.map(|thrown| (target.parameters[0], thrown.clone())));
        known.retain(|entry| !target.parameters.contains(&entry.0));
        known.extend(bound);
        known.drain(..known.len().saturating_sub(MOST_KNOWN));
        self.arrive(edge.block, known);
    }

    fn arrive(&mut self, block: BlockId, known: Known) {
        let Some(entry) = &mut self.entries[block] else {
            (self.entries[block], self.is_stale[block]) = (Some(known), true);
            return;
        };
        entry.retain_mut(|(value, classes)| {
            let arriving = known.iter().find(|entry| entry.0 == *value);
            self.is_stale[block] |= arriving.is_none_or(|(_, arriving)| classes.add(arriving));
            arriving.is_some()
        });
    }
}

//! Reports an exception that nothing would notice from where it is, so the functions above need no status and no
//! clean-up. The traceback is then the open frames, followed by those that the exception has left.

use cranelift_entity::{EntitySet, PrimaryMap};
use rustc_hash::FxHashMap;

use super::observers::Observers;
use crate::OptimisationLevel;
use crate::analysis::{CallGraph, Classes, ExceptionFlow, exception_flows};
use crate::il::*;
use crate::passes::simplify::simplify;

/// Without optimisation this only makes `uncaught` report its own failures, since they have nowhere to go.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let Some(uncaught) = program.uncaught else { return };
    let calls = CallGraph::new(program);
    let observers = Observers::new(program, &calls);
    let travels = |function: FunctionId, block: BlockId, classes: &Classes| {
        (level == OptimisationLevel::None && function != uncaught)
            || !observers.at(function, block).within(classes).is_empty()
    };
    let mut flows = exception_flows(program, &calls, &travels);
    let mut stops = Vec::new();
    let mut leaves_traces = false;
    for id in program.functions.keys() {
        let thrown = flows[id].thrown.iter().filter(|(_, classes)| !classes.is_empty());
        let (travelling, stopping): (Vec<_>, Vec<_>) =
            thrown.partition(|(block, classes)| travels(id, *block, classes));
        leaves_traces |= !travelling.is_empty();
        stops.push((id, stopping.into_iter().map(|(block, _)| block).collect::<Vec<_>>()));
    }
    let mut stopper = Stopper { program, uncaught, leaves_traces, raiser: None, wrappers: FxHashMap::default() };
    for (id, blocks) in stops {
        stopper.function(id, &blocks, &mut flows[id], level);
    }
}

struct Stopper<'a> {
    program: &'a mut Program,
    uncaught: FunctionId,
    /// If so, an earlier exception at the same address may have left a trace, which only a real raise resets.
    leaves_traces: bool,
    raiser: Option<FunctionId>,
    /// For a function that only raises, one that calls it and reports what it raises.
    wrappers: FxHashMap<FunctionId, FunctionId>,
}

impl Stopper<'_> {
    fn function(&mut self, id: FunctionId, blocks: &[BlockId], flow: &mut ExceptionFlow, level: OptimisationLevel) {
        let mut reporter = None;
        for &block in blocks {
            flow.taken[block] = None;
            let mut reporter = |stopper: &mut Self| *reporter.get_or_insert_with(|| stopper.add_reporter(id));
            let stop = |callee, arguments| Transfer::Call { callee, arguments, next: None, handler: None };
            self.program.functions[id].blocks[block].transfer = match self.program.functions[id].blocks[block]
                .transfer
                .clone()
            {
                Transfer::Raise { exception, fresh: true, .. } => stop(self.raiser(), Values::from_slice(&[exception])),
                Transfer::Raise { exception, .. } => {
                    Transfer::Goto(Edge { block: reporter(self), arguments: Values::from_slice(&[exception]) })
                }
                Transfer::Call { callee, arguments, next: None, .. }
                    if self.program.functions[callee].inlining == Inlining::Cold =>
                {
                    stop(self.wrapper(callee), arguments)
                }
                Transfer::Call { callee, arguments, next, .. } => {
                    Transfer::Call { callee, arguments, next, handler: Some(Edge::to(reporter(self))) }
                }
                _ => unreachable!("only a call or a raise gives an exception"),
            };
        }
        if super::prune(&mut self.program.functions[id], flow) || !blocks.is_empty() {
            simplify(self.program, id, level);
        }
    }

    /// A block that reports the exception that it receives. That exception's trace has this frame already, so a
    /// traceback leaves the open one out, and one block serves the whole function.
    fn add_reporter(&mut self, id: FunctionId) -> BlockId {
        let function = &mut self.program.functions[id];
        let position = start_of(&mut self.program.positions, function.origin);
        let parameters = Values::from_slice(&[function.values.push(self.program.exception)]);
        let transfer =
            Transfer::Call { callee: self.uncaught, arguments: parameters.clone(), next: None, handler: None };
        function.blocks.push(Block { parameters, statements: Vec::new(), transfer, position })
    }

    fn raiser(&mut self) -> FunctionId {
        if !self.leaves_traces {
            return self.uncaught;
        }
        let raiser = self.raiser.unwrap_or_else(|| {
            let raise =
                |parameters: Values, handler| Transfer::Raise { exception: parameters[0], fresh: true, handler };
            self.add_function("raise and stop".to_owned(), vec![self.program.exception], raise)
        });
        *self.raiser.insert(raiser)
    }

    fn wrapper(&mut self, callee: FunctionId) -> FunctionId {
        if let Some(&wrapper) = self.wrappers.get(&callee) {
            return wrapper;
        }
        let function = &self.program.functions[callee];
        let types = function.parameters().iter().map(|&parameter| function.values[parameter]).collect();
        let call = |arguments, handler| Transfer::Call { callee, arguments, next: None, handler };
        let wrapper = self.add_function(format!("{} and stop", function.name), types, call);
        self.wrappers.insert(callee, wrapper);
        wrapper
    }

    /// A function of the library with one transfer, whose exception it reports.
    fn add_function(
        &mut self,
        name: String,
        parameter_types: Vec<TypeId>,
        transfer: impl FnOnce(Values, Option<Edge>) -> Transfer,
    ) -> FunctionId {
        let origin = self.program.functions[self.uncaught].origin;
        let position = start_of(&mut self.program.positions, origin);
        let values: PrimaryMap<ValueId, TypeId> = parameter_types.into_iter().collect();
        let parameters: Values = values.keys().collect();
        let mut blocks = PrimaryMap::new();
        let entry = blocks.push(Block {
            parameters: parameters.clone(),
            statements: Vec::new(),
            transfer: Transfer::Bug,
            position,
        });
        let (inlining, result, owned) = (Inlining::Cold, TypeId::NONE, EntitySet::new());
        let id = self.program.functions.push(Function {
            name,
            origin,
            inlining,
            vector: None,
            result,
            entry,
            blocks,
            values,
            owned,
        });
        let handler = Edge::to(self.add_reporter(id));
        self.program.functions[id].blocks[entry].transfer = transfer(parameters, Some(handler));
        id
    }
}

fn start_of(positions: &mut Positions, origin: OriginId) -> PositionId {
    positions.intern(Position { origin, line: positions.origins[origin].line, column: 0, inlined_at: None })
}

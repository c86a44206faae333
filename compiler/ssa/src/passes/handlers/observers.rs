//! Which classes of exception something would notice on their way from each call or raise out of the program.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::analysis::{CallGraph, Classes, Views, finalizing_types, reverse_postorder};
use crate::il::*;
use crate::passes::rewrite::has_effect;

pub struct Observers {
    /// By the handlers in the block's own function.
    local: SecondaryMap<FunctionId, FxHashMap<BlockId, Classes>>,
    /// By leaving the function.
    above: SecondaryMap<FunctionId, Classes>,
}

impl Observers {
    pub fn new(program: &Program, calls: &CallGraph) -> Observers {
        let mut observers = Observers { local: SecondaryMap::new(), above: SecondaryMap::new() };
        let finalizing = finalizing_types(&program.types);
        let mut sites = SecondaryMap::<FunctionId, Vec<(BlockId, FunctionId)>>::new();
        for (id, function) in &program.functions {
            let order = reverse_postorder(function);
            observers.local[id] = Walk::new(program, function, &order).handlers(&order);
            if program.uncaught != Some(id) && function.values.values().any(|&ty| finalizing.contains(ty)) {
                observers.above[id] = Classes::all(program);
            }
            for block in order {
                if let Transfer::Call { callee, .. } = function.blocks[block].transfer {
                    sites[id].push((block, callee));
                }
            }
        }
        observers.above[program.main].add(&always_unwound(program));
        for (index, component) in calls.components().iter().enumerate().rev() {
            let mut pending = component.clone();
            while let Some(caller) = pending.pop() {
                for &(block, callee) in sites[caller].iter().filter(|site| program.uncaught != Some(site.1)) {
                    let seen = observers.at(caller, block);
                    if observers.above[callee].add(&seen) && calls.component_of(callee) == index {
                        pending.push(callee);
                    }
                }
            }
        }
        observers
    }

    pub fn at(&self, function: FunctionId, block: BlockId) -> Classes {
        let mut seen = self.above[function].clone();
        self.local[function].get(&block).inspect(|local| _ = seen.add(local));
        seen
    }
}

fn always_unwound(program: &Program) -> Classes {
    let mut classes = Classes::default();
    for &member in program.types.members(&program.exception) {
        if matches!(program.types[member], Type::Object(id) if program.types.objects[id].exits) {
            classes.add(&Classes::of(program, member));
        }
    }
    classes
}

/// Follows an exception from a handler for as long as it is only tested and passed on.
struct Walk<'a> {
    program: &'a Program,
    function: &'a Function,
    views: Views<'a>,
    seen: FxHashMap<(BlockId, ValueId), Classes>,
}

impl<'a> Walk<'a> {
    fn new(program: &'a Program, function: &'a Function, order: &[BlockId]) -> Self {
        Walk { program, function, views: Views::new(function, order), seen: FxHashMap::default() }
    }

    fn handlers(mut self, order: &[BlockId]) -> FxHashMap<BlockId, Classes> {
        let function = self.function;
        let seen = |&block: &BlockId| match &function.blocks[block].transfer {
            Transfer::Call { handler: Some(handler), .. } | Transfer::Raise { handler: Some(handler), .. } => {
                Some((block, self.handler(handler)))
            }
            _ => None,
        };
        order.iter().filter_map(seen).collect()
    }

    fn handler(&mut self, edge: &Edge) -> Classes {
        self.block(edge.block, self.function.blocks[edge.block].parameters[0])
    }

    fn edge(&mut self, edge: &Edge, exception: ValueId) -> Classes {
        let target = &self.function.blocks[edge.block];
        match edge.bindings(target).find(|binding| self.views.original(binding.1) == exception) {
            Some((parameter, _)) => self.block(edge.block, parameter),
            None if target.parameters.contains(&exception) => Classes::all(self.program),
            None => self.block(edge.block, exception),
        }
    }

    fn block(&mut self, id: BlockId, exception: ValueId) -> Classes {
        if let Some(seen) = self.seen.get(&(id, exception)) {
            return seen.clone();
        }
        // A cycle counts as seeing everything.
        self.seen.insert((id, exception), Classes::all(self.program));
        let block = &self.function.blocks[id];
        if block.statements.iter().all(|statement| self.is_idle(statement))
            && let Some(seen) = self.transfer(&block.transfer, exception)
        {
            self.seen.insert((id, exception), seen);
        }
        self.seen[&(id, exception)].clone()
    }

    fn transfer(&mut self, transfer: &Transfer, exception: ValueId) -> Option<Classes> {
        match transfer {
            Transfer::Goto(edge) => Some(self.edge(edge, exception)),
            Transfer::Raise { exception: raised, fresh: false, handler }
                if self.views.original(*raised) == exception =>
            {
                Some(handler.as_ref().map(|handler| self.handler(handler)).unwrap_or_default())
            }
            _ => {
                let (_, arms) = self.views.test(self.program, transfer).filter(|test| test.0 == exception)?;
                let mut seen = Classes::default();
                for (edge, classes) in transfer.edges().into_iter().zip(arms) {
                    seen.add(&self.edge(edge, exception).within(&classes));
                }
                Some(seen)
            }
        }
    }

    /// The library's note of the exception being handled does not matter to a program that is ending.
    fn is_idle(&self, statement: &Statement) -> bool {
        let Program { positions, globals, externs, .. } = self.program;
        match statement.operation {
            Operation::Store(Place::Global(global), _) => {
                positions.origins[positions[statement.position].origin].is_library()
                    && !Classes::of(self.program, globals[global].ty).is_empty()
            }
            ref operation => !has_effect(operation, externs),
        }
    }
}

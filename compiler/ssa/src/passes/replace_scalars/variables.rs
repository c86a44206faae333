//! Puts variables that are assigned many times into SSA form.

use rustc_hash::FxHashMap;

use crate::analysis::Predecessors;
use crate::il::*;

/// A web, by its leader, and the index of a field.
pub type Variable = (ValueId, usize);

/// Every assignment is noted before any variable is read. A variable starts vacant.
#[derive(Default)]
pub struct Variables {
    at_end: FxHashMap<(Variable, BlockId), ValueId>,
    at_start: FxHashMap<(Variable, BlockId), ValueId>,
    /// Blocks that have gained a parameter for a variable, but no arguments yet.
    joins: Vec<(BlockId, Variable, TypeId)>,
    vacancies: Vec<(TypeId, ValueId)>,
}

impl Variables {
    pub fn assign(&mut self, variable: Variable, block: BlockId, value: ValueId) {
        self.at_end.insert((variable, block), value);
    }

    /// The latest assignment noted in this block.
    pub fn assigned(&self, variable: Variable, block: BlockId) -> Option<ValueId> {
        self.at_end.get(&(variable, block)).copied()
    }

    pub fn vacant(&mut self, function: &mut Function, ty: TypeId) -> ValueId {
        let existing = self.vacancies.iter().find(|vacancy| vacancy.0 == ty).map(|vacancy| vacancy.1);
        existing.unwrap_or_else(|| {
            let value = function.values.push(ty);
            self.vacancies.push((ty, value));
            value
        })
    }

    /// It adds a parameter at every join on the way. The simplifier drops the needless ones.
    pub fn at_start(
        &mut self,
        function: &mut Function,
        predecessors: &Predecessors,
        (variable, ty): (Variable, TypeId),
        mut block: BlockId,
    ) -> ValueId {
        let mut passed = Vec::new();
        let value = loop {
            if let Some(&value) = self.at_start.get(&(variable, block)) {
                break value;
            }
            passed.push(block);
            match predecessors[block] {
                [] => break self.vacant(function, ty),
                [only] => match self.assigned(variable, only) {
                    Some(value) => break value,
                    None => block = only,
                },
                _ => {
                    let parameter = function.values.push(ty);
                    function.blocks[block].parameters.push(parameter);
                    self.joins.push((block, variable, ty));
                    break parameter;
                }
            }
        };
        self.at_start.extend(passed.into_iter().map(|block| ((variable, block), value)));
        value
    }

    /// Gives the new parameters their arguments, and defines the vacant values.
    pub fn finish(mut self, function: &mut Function, predecessors: &Predecessors) {
        // First in, first out, so that arguments are added in the order of their parameters.
        let mut next = 0;
        while let Some(&(join, variable, ty)) = self.joins.get(next) {
            next += 1;
            for sources in predecessors[join].chunk_by(|first, second| first == second) {
                let assigned = self.assigned(variable, sources[0]);
                let argument =
                    assigned.unwrap_or_else(|| self.at_start(function, predecessors, (variable, ty), sources[0]));
                let edges = function.blocks[sources[0]].transfer.edges_mut().into_iter();
                edges.filter(|edge| edge.block == join).for_each(|edge| edge.arguments.push(argument));
            }
        }
        let entry = &mut function.blocks[function.entry];
        let (operation, position) = (Operation::Constant(Constant::Vacant), entry.position);
        let define = |(_, result)| Statement { result, operation: operation.clone(), position };
        entry.statements.splice(0..0, self.vacancies.into_iter().map(define));
    }
}

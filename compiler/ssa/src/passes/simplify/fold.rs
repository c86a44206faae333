//! One walk down the dominator tree that propagates constants, shares common subexpressions and decides transfers.

use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::algebra::Simpler;
use super::{Tables, arithmetic};
use crate::analysis::Flow;
use crate::il::*;
use crate::passes::rewrite::{bindings, has_effect, map_transfer_uses, take_block};

type Members = SmallVec<[TypeId; 4]>;

/// What taking an edge proves.
#[derive(Clone)]
enum Fact {
    Truth(ValueId, bool),
    Within(ValueId, TypeId),
    Succeeded(Fallible),
}

/// The edges into a block that have been kept so far.
#[derive(Clone, Default)]
enum Arrivals {
    #[default]
    None,
    One(Edge, Option<Fact>),
    Many,
}

enum Undo {
    Truth(ValueId),
    Members(ValueId, Option<Members>),
}

pub struct Folder<'a, 'b> {
    pub function: &'a mut Function,
    pub tables: &'a mut Tables<'b>,
    pub definitions: SecondaryMap<ValueId, Option<Operation>>,
    flow: &'a Flow,
    aliases: SecondaryMap<ValueId, Option<ValueId>>,
    constants: IndexMap<(Constant, TypeId), ValueId, FxBuildHasher>,
    /// An entry holds in the blocks that its block dominates.
    computed: FxHashMap<(Operation, TypeId), (ValueId, BlockId)>,
    checked: FxHashMap<Fallible, (ValueId, BlockId)>,
    truths: SecondaryMap<ValueId, Option<bool>>,
    members: FxHashMap<ValueId, Members>,
    undo: Vec<(BlockId, Undo)>,
    arrivals: SecondaryMap<BlockId, Arrivals>,
    changed_flow: bool,
}

/// Gives whether a transfer was decided. `aliases` pairs values with earlier values that they equal.
pub fn run(function: &mut Function, flow: &Flow, tables: &mut Tables, aliases: &[(ValueId, ValueId)]) -> bool {
    let mut folder = Folder {
        definitions: SecondaryMap::with_capacity(function.values.len()),
        aliases: SecondaryMap::with_capacity(function.values.len()),
        arrivals: SecondaryMap::with_capacity(function.blocks.len()),
        function,
        tables,
        flow,
        constants: IndexMap::default(),
        computed: FxHashMap::default(),
        checked: FxHashMap::default(),
        truths: SecondaryMap::new(),
        members: FxHashMap::default(),
        undo: Vec::new(),
        changed_flow: false,
    };
    aliases.iter().for_each(|&(value, earlier)| folder.aliases[value] = Some(earlier));
    folder.arrivals[folder.function.entry] = Arrivals::Many;
    let mut rest = flow.dominators.preorder();
    while let Some(&block) = rest.first() {
        let is_reached = folder.enter(block);
        if is_reached {
            folder.fold_block(block);
        }
        rest = &rest[if is_reached { 1 } else { flow.dominators.dominated(block).len() }..];
    }
    let Folder { function, constants, changed_flow, .. } = folder;
    let entry = &mut function.blocks[function.entry];
    let position = entry.statements.first().map_or(entry.position, |statement| statement.position);
    let define = |((constant, _), result)| Statement { result, operation: Operation::Constant(constant), position };
    entry.statements.splice(0..0, constants.into_iter().map(define));
    changed_flow
}

impl Folder<'_, '_> {
    /// Learns what holds at the start of a block, and gives whether it can be reached.
    fn enter(&mut self, block: BlockId) -> bool {
        while let Some((_, undo)) = self.undo.pop_if(|(scope, _)| !self.flow.dominators.dominates(*scope, block)) {
            match undo {
                Undo::Truth(value) => self.truths[value] = None,
                Undo::Members(value, Some(members)) => drop(self.members.insert(value, members)),
                Undo::Members(value, None) => drop(self.members.remove(&value)),
            }
        }
        let is_header = self.flow.is_header(block);
        match std::mem::take(&mut self.arrivals[block]) {
            Arrivals::None => return is_header && self.flow.is_irreducible_header(block),
            Arrivals::One(edge, fact) if !is_header => {
                for (parameter, argument) in bindings(self.function, &edge) {
                    self.aliases[parameter] = Some(argument);
                }
                if let Some(fact) = fact {
                    self.learn(block, fact);
                }
            }
            Arrivals::One(..) | Arrivals::Many => {}
        }
        true
    }

    fn learn(&mut self, block: BlockId, fact: Fact) {
        match fact {
            Fact::Truth(value, truth) => {
                self.truths[value] = Some(truth);
                self.undo.push((block, Undo::Truth(value)));
                if let Some(Operation::Is(union, ty)) = self.definitions[value] {
                    self.restrict(block, union, ty, truth);
                }
            }
            Fact::Within(union, ty) => self.restrict(block, union, ty, true),
            Fact::Succeeded(operation) => {
                let result = self.function.blocks[block].parameters[0];
                match operation {
                    Fallible::NewArray { length, .. } => {
                        self.computed.insert((Operation::Length(result), TypeId::I32), (length, block));
                    }
                    Fallible::Checked(operator, left, right) => {
                        self.definitions[result] = Some(Operation::Binary(operator.exact(), left, right));
                        self.checked.insert(operation, (result, block));
                    }
                    Fallible::New(..) | Fallible::NewClosure(..) | Fallible::CheckStack => {}
                }
            }
        }
    }

    fn restrict(&mut self, block: BlockId, union: ValueId, ty: TypeId, is_within: bool) {
        let mut members = self.possible_members(union);
        members.retain(|member| self.tables.types.includes(ty, *member) == is_within);
        let source = self.cast_source(union);
        self.undo.push((block, Undo::Members(source, self.members.insert(source, members))));
    }

    fn cast_source(&self, value: ValueId) -> ValueId {
        match self.definitions[value] {
            Some(Operation::Cast(source)) => source,
            _ => value,
        }
    }

    /// The members that a value can hold in the current block.
    pub fn possible_members(&self, value: ValueId) -> Members {
        let source = self.cast_source(value);
        let types = &*self.tables.types;
        let members = self.members.get(&source).map_or(types.members(&self.function.values[source]), |known| known);
        members.iter().copied().filter(|&member| types.includes(self.function.values[value], member)).collect()
    }

    pub fn constant(&self, value: ValueId) -> Option<Constant> {
        match self.definitions[value] {
            Some(Operation::Constant(constant)) => Some(constant),
            _ => None,
        }
    }

    /// The function's one value for a constant.
    pub fn pooled(&mut self, constant: Constant, ty: TypeId) -> ValueId {
        let constant = match (constant, &self.tables.types[ty]) {
            (_, Type::Tag(_)) => Constant::Tag,
            (Constant::Vacant, Type::Bool) => Constant::Bool(false),
            (Constant::Vacant, Type::Int(_)) => Constant::Int(0),
            (Constant::Vacant, Type::Float(_)) => Constant::Float(0),
            _ => constant,
        };
        *self.constants.entry((constant, ty)).or_insert_with(|| {
            let value = self.function.values.push(ty);
            self.definitions[value] = Some(Operation::Constant(constant));
            value
        })
    }

    fn resolve(&mut self, mut value: ValueId) -> ValueId {
        while let Some(earlier) = self.aliases[value] {
            value = earlier;
        }
        let ty = self.function.values[value];
        match self.truths[value] {
            Some(truth) => self.pooled(Constant::Bool(truth), ty),
            None if matches!(self.tables.types[ty], Type::Tag(_)) => self.pooled(Constant::Tag, ty),
            None => value,
        }
    }

    fn fold_block(&mut self, id: BlockId) {
        let Block { mut statements, mut transfer, .. } = take_block(self.function, id);
        statements.retain_mut(|statement| {
            self.aliases[statement.result] = self.fold_statement(id, statement);
            self.aliases[statement.result].is_none()
        });
        map_transfer_uses(&mut transfer, |value| self.resolve(value));
        if let Some(edge) = self.decide(id, &mut transfer) {
            // What is certain here is no longer unlikely, and may be merged into this block.
            if self.flow.predecessors[edge.block].len() == 1 {
                self.function.blocks[edge.block]
                    .statements
                    .retain(|statement| statement.operation != Operation::Unlikely);
            }
            transfer = Transfer::Goto(edge);
            self.changed_flow = true;
        }
        self.note_arrivals(&transfer);
        let block = &mut self.function.blocks[id];
        (block.statements, block.transfer) = (statements, transfer);
    }

    /// Gives the value that replaces the statement, if there is one.
    fn fold_statement(&mut self, block: BlockId, statement: &mut Statement) -> Option<ValueId> {
        let ty = self.function.values[statement.result];
        let operation = &mut statement.operation;
        operation.operands_mut().into_iter().for_each(|value| *value = self.resolve(*value));
        while let Some(simpler) = self.simpler(operation, ty) {
            match simpler {
                Simpler::Value(value) => return Some(value),
                Simpler::Constant(constant) => return Some(self.pooled(constant, ty)),
                Simpler::Operation(simpler) => *operation = simpler,
            }
        }
        if has_effect(operation, self.tables.externs) || matches!(operation, Operation::Load(_)) {
            return None;
        }
        let here = (statement.result, block);
        let entry = self.computed.entry((operation.clone(), ty)).or_insert(here);
        if *entry != here && self.flow.dominators.dominates(entry.1, block) {
            return Some(entry.0);
        }
        *entry = here;
        self.definitions[statement.result] = Some(operation.clone());
        None
    }

    /// The edge that the transfer always takes. Failing that, the transfer is put in its simplest form.
    fn decide(&mut self, block: BlockId, transfer: &mut Transfer) -> Option<Edge> {
        match transfer {
            Transfer::Branch { condition, then, otherwise } => {
                if let Some(Operation::Unary(UnaryOp::Not, opposite)) = self.definitions[*condition] {
                    *condition = self.resolve(opposite);
                    std::mem::swap(then, otherwise);
                }
                match self.constant(*condition) {
                    Some(Constant::Bool(true)) => Some(then.clone()),
                    Some(_) => Some(otherwise.clone()),
                    None => (then == otherwise).then(|| then.clone()),
                }
            }
            Transfer::Case { value, arms } => self.decide_case(*value, arms),
            Transfer::Try { operation: operation @ Fallible::Checked(..), success, failure } => {
                let Some(result) = self.checked_result(block, operation)? else { return Some(failure.clone()) };
                success.arguments.insert(0, result);
                Some(success.clone())
            }
            _ => None,
        }
    }

    fn decide_case(&mut self, value: ValueId, arms: &mut Vec<(TypeId, Edge)>) -> Option<Edge> {
        let members = self.possible_members(value);
        let types = &mut *self.tables.types;
        let is_possible = |ty| members.iter().any(|&member| types.includes(ty, member));
        if !members.is_empty() {
            // The arms still have to cover the union, so the last one takes the members that cannot occur.
            let unused: Vec<TypeId> = arms.extract_if(.., |arm| !is_possible(arm.0)).map(|arm| arm.0).collect();
            if !unused.is_empty() {
                let last = arms.last_mut().expect("the arms cover the union");
                last.0 = types.union(unused.into_iter().chain([last.0]));
                self.changed_flow = true;
            }
        }
        arms.iter().all(|arm| arm.1 == arms[0].1).then(|| arms[0].1.clone())
    }

    /// The outcome of checked arithmetic, if it is known. The inner `None` is an overflow.
    fn checked_result(&mut self, block: BlockId, operation: &mut Fallible) -> Option<Option<ValueId>> {
        let Fallible::Checked(operator, left, right) = operation else { return None };
        if matches!(operator, CheckedOp::Add | CheckedOp::Mul) && self.constant(*left).is_some() {
            std::mem::swap(left, right);
        }
        let ty = self.function.values[*left];
        match (*operator, self.constant(*left), self.constant(*right), &self.tables.types[ty]) {
            (operator, Some(Constant::Int(left)), Some(Constant::Int(right)), &Type::Int(bits)) => {
                Some(arithmetic::checked(operator, left, right, bits)?.map(|sum| self.pooled(Constant::Int(sum), ty)))
            }
            (CheckedOp::Mul, _, Some(Constant::Int(0)), _) => Some(Some(*right)),
            (CheckedOp::Mul, _, Some(Constant::Int(1)), _) | (_, _, Some(Constant::Int(0)), _) => Some(Some(*left)),
            _ => {
                let &(result, scope) = self.checked.get(operation)?;
                self.flow.dominators.dominates(scope, block).then_some(Some(result))
            }
        }
    }

    fn note_arrivals(&mut self, transfer: &Transfer) {
        for (index, edge) in transfer.edges().into_iter().enumerate() {
            let fact = match transfer {
                Transfer::Branch { condition, .. } => Some(Fact::Truth(*condition, index == 0)),
                Transfer::Case { value, arms } => Some(Fact::Within(*value, arms[index].0)),
                Transfer::Try { operation, .. } if index == 0 => Some(Fact::Succeeded(operation.clone())),
                _ => None,
            };
            let arrivals = &mut self.arrivals[edge.block];
            *arrivals = match arrivals {
                Arrivals::None => Arrivals::One(edge.clone(), fact),
                Arrivals::One(..) | Arrivals::Many => Arrivals::Many,
            };
        }
    }
}

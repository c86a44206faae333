//! A function's blocks and the transfers between them.

use cranelift_entity::SecondaryMap;
use inkwell::IntPredicate;
use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, InstructionOpcode as Opcode, PhiValue};
use xc_ssa::analysis::Predecessors;
use xc_ssa::{BlockId, Edge, Fallible, Function, FunctionId, OptimisationLevel, PositionId, Transfer, TypeId, ValueId};

use super::Unit;
use super::code::{Code, Leaves, Value, built, result_of};
use super::debug::Debug;
use super::variables::{Variables, shown_by};
use crate::plan::layout::Leaf;
use crate::plan::reuse::dying_source;
use crate::plan::unrolling::unrolled_loops;

pub(super) fn define<'a, 'c>(unit: &'a Unit<'a, 'c>, debug: &mut Debug<'_, 'c>, id: FunctionId) {
    let function = &unit.plan.program.functions[id];
    let order = &unit.plan.usage.blocks[id];
    let mut body = Body {
        unit,
        code: unit.code,
        id,
        function,
        output: unit.function(id),
        predecessors: Predecessors::new(function, order),
        values: SecondaryMap::with_capacity(function.values.len()),
        starts: SecondaryMap::with_capacity(function.blocks.len()),
        phis: SecondaryMap::new(),
        lacks_latch: SecondaryMap::new(),
        unrolled: unrolled_loops(&unit.plan.program.positions, function),
        variables: Variables::default(),
        is_hot: false,
        for_speed: false,
    };
    debug.begin_function(body.output, function.origin);
    body.starts[function.entry] = Some(body.append_block());
    body.bind(function.entry, &body.output.get_params());
    unit.code.enter(body.starts[function.entry].expect("it was just made"));
    unit.code.builder.unset_current_debug_location();
    body.variables = Variables::declare(unit, debug, id);
    for &block in order {
        body.block(block, debug);
    }
}

pub(super) struct Body<'a, 'c> {
    pub unit: &'a Unit<'a, 'c>,
    pub code: &'a Code<'c>,
    pub id: FunctionId,
    pub function: &'a Function,
    output: FunctionValue<'c>,
    predecessors: Predecessors,
    values: SecondaryMap<ValueId, Leaves<'c>>,
    /// Where the code of each block goes. A block with one predecessor continues that one's LLVM block.
    starts: SecondaryMap<BlockId, Option<BasicBlock<'c>>>,
    phis: SecondaryMap<BlockId, Vec<PhiValue<'c>>>,
    /// The blocks that have been emitted, and that no edge has yet come back to.
    lacks_latch: SecondaryMap<BlockId, bool>,
    unrolled: Vec<BlockId>,
    pub variables: Variables<'a, 'c>,
    /// Whether the current block gets inline fast paths, rather than calls of the runtime.
    pub for_speed: bool,
    /// The same at `-Os` too, for the few instructions that save a call of hundreds.
    pub is_hot: bool,
}

impl<'c> Body<'_, 'c> {
    pub fn leaves(&self, value: ValueId) -> &[Value<'c>] {
        &self.values[value]
    }

    pub fn scalar(&self, value: ValueId) -> Value<'c> {
        self.values[value][0]
    }

    pub fn flatten(&self, values: &[ValueId]) -> Leaves<'c> {
        values.iter().flat_map(|&value| self.leaves(value)).copied().collect()
    }

    pub fn type_of(&self, value: ValueId) -> TypeId {
        self.function.values[value]
    }

    /// Ends the current path by following an edge. `made` is the value that the transfer makes, if any.
    pub fn jump(&mut self, edge: &Edge, made: &[Value<'c>]) {
        let mut arguments = Leaves::from_slice(made);
        arguments.extend(self.flatten(&edge.arguments));
        let here = self.code.here();
        if self.has_one_predecessor(edge.block) {
            self.starts[edge.block] = Some(here);
            return self.bind(edge.block, &arguments);
        }
        let start = self.join(edge.block);
        self.code.goto(start);
        for (phi, argument) in self.phis[edge.block].iter().zip(&arguments) {
            phi.add_incoming(&[(argument, here)]);
        }
    }

    fn block(&mut self, id: BlockId, debug: &mut Debug<'_, 'c>) {
        let block = &self.function.blocks[id];
        // The path to a block is not emitted if it follows a call that cannot raise into a handler.
        let Some(start) = self.starts[id] else { return };
        let plan = self.unit.plan;
        self.is_hot = plan.level != OptimisationLevel::None && plan.heat.is_hot(self.id, id);
        self.for_speed = self.is_hot && plan.level == OptimisationLevel::Speed;
        self.code.enter(start);
        self.lacks_latch[id] = true;
        for statement in &block.statements {
            if let Some((name, shown)) = shown_by(plan.program, &statement.operation) {
                if let Some(value) = shown {
                    self.variables.assign(self.unit, statement, name, self.type_of(value), self.leaves(value));
                }
                continue;
            }
            self.code.builder.set_current_debug_location(debug.location(statement.position));
            self.values[statement.result] = self.operation(&statement.operation, self.type_of(statement.result));
        }
        self.code.builder.set_current_debug_location(debug.location(block.position));
        self.transfer(&block.transfer, block.position);
    }

    fn transfer(&mut self, transfer: &Transfer, position: PositionId) {
        match transfer {
            Transfer::Bug => self.code.unreachable(),
            Transfer::Goto(edge) => self.jump(edge, &[]),
            Transfer::Branch { condition, then, otherwise } => self.branch(self.scalar(*condition), then, otherwise),
            Transfer::Case { value, arms } => self.case(*value, arms),
            Transfer::Try { operation, success, failure } => self.attempt(operation, success, failure),
            Transfer::Call { callee, arguments, next, handler } => {
                self.call(*callee, arguments, next.as_ref(), handler.as_ref(), position);
            }
            Transfer::Raise { exception, fresh, handler } => self.raise(*exception, *fresh, handler.as_ref()),
            Transfer::Return(value) => self.give_back(*value),
        }
    }

    fn branch(&mut self, condition: Value<'c>, then: &Edge, otherwise: &Edge) {
        let rarity = [then, otherwise].map(|edge| self.function.blocks[edge.block].is_unlikely());
        let (then, otherwise) = (self.path_to(then), self.path_to(otherwise));
        match rarity {
            [true, false] => self.code.branch_rarely(condition, then, otherwise),
            [false, true] => self.code.branch_rarely(self.code.not(condition), otherwise, then),
            _ => _ = self.code.branch(condition, then, otherwise),
        }
    }

    fn case(&mut self, value: ValueId, arms: &[(TypeId, Edge)]) {
        let (unit, ty) = (self.unit, self.type_of(value));
        match arms {
            [(_, only)] => self.jump(only, &[]),
            [(tested, then), (_, otherwise)] => self.branch(unit.is(self.leaves(value), ty, *tested), then, otherwise),
            _ => {
                let number = unit.member_number(self.leaves(value), ty);
                let mut cases = Vec::new();
                for (arm, edge) in arms {
                    let members = unit.types.members(arm).iter().filter(|&&member| unit.types.includes(ty, member));
                    let path = self.path_to(edge);
                    cases.extend(members.map(|&member| (unit.layouts.number(member), path)));
                }
                let impossible = self.append_block();
                self.code.switch(number, &cases, impossible);
                self.code.enter(impossible);
                self.code.unreachable();
            }
        }
    }

    fn attempt(&mut self, operation: &Fallible, success: &Edge, failure: &Edge) {
        let usage = &self.unit.plan.usage;
        let made = || usage.made_by(operation).expect("what is allocated has a type");
        let result = match operation {
            Fallible::Checked(operator, left, right) => {
                let (result, overflowed) = self.checked(*operator, self.scalar(*left), self.scalar(*right));
                self.fail_if(overflowed, failure);
                Some(result)
            }
            Fallible::New(_, fields) | Fallible::NewClosure(_, fields) => {
                let (object, full) = self.new_object(made());
                self.fail_if(full, failure);
                self.fill_object(object, made(), fields);
                Some(object)
            }
            Fallible::NewArray { length, unfilled, .. } => {
                let needs_zeros = !unfilled;
                let may_reuse = *unfilled && self.for_speed && !self.unit.plan.has_arena;
                let source =
                    may_reuse.then(|| dying_source(self.function, &self.function.blocks[success.block])).flatten();
                let (array, full) = match source {
                    Some(source) => self.resized_array(made(), self.scalar(source), self.scalar(*length)),
                    None => self.new_array(made(), self.scalar(*length), needs_zeros),
                };
                self.fail_if(full, failure);
                self.show_length(array, self.scalar(*length));
                if needs_zeros {
                    self.clear_array(array, made(), self.scalar(*length));
                }
                Some(array)
            }
            Fallible::CheckStack => {
                self.fail_if(self.stack_is_full(), failure);
                None
            }
        };
        self.jump(success, result.as_slice());
    }

    fn fail_if(&mut self, condition: Value<'c>, failure: &Edge) {
        let (rest, failure) = (self.code.new_block(), self.path_to(failure));
        self.code.branch_rarely(condition, failure, rest);
        self.code.enter(rest);
    }

    fn stack_is_full(&self) -> Value<'c> {
        let code = self.code;
        let read = code.intrinsic("llvm.read_register", &[code.leaf_type(Leaf::Int(32))]);
        let register = code.context.metadata_node(&[code.context.metadata_string("sp").into()]);
        let pointer = result_of(built(code.builder.build_call(read, &[register.into()], "")));
        let limit = code.cast(Opcode::PtrToInt, self.unit.runtime_symbol("__xc_stack_limit"), Leaf::Int(32));
        code.compare(IntPredicate::ULT, pointer, limit)
    }

    /// A block that the current one can branch to in order to follow an edge.
    fn path_to(&mut self, edge: &Edge) -> BasicBlock<'c> {
        if edge.arguments.is_empty() && !self.has_one_predecessor(edge.block) {
            return self.join(edge.block);
        }
        let (here, path) = (self.code.here(), self.append_block());
        self.code.enter(path);
        self.jump(edge, &[]);
        self.code.enter(here);
        path
    }

    /// The start of a block with several predecessors, which has a phi for each leaf of its parameters.
    fn join(&mut self, block: BlockId) -> BasicBlock<'c> {
        if std::mem::take(&mut self.lacks_latch[block]) {
            self.add_latch(block);
        }
        if let Some(start) = self.starts[block] {
            return start;
        }
        let (code, here, start) = (self.code, self.code.here(), self.append_block());
        code.enter(start);
        let parameters = self.function.blocks[block].parameters.iter();
        let leaves = parameters.flat_map(|&parameter| self.unit.layouts.leaves(self.type_of(parameter)));
        let phis: Vec<_> = leaves.map(|&leaf| built(code.builder.build_phi(code.leaf_type(leaf), ""))).collect();
        self.bind(block, &phis.iter().map(|phi| phi.as_basic_value()).collect::<Leaves>());
        self.phis[block] = phis;
        self.starts[block] = Some(start);
        code.enter(here);
        start
    }

    /// Has the remaining edges to a loop's header meet first. LLVM would otherwise take them for nested loops.
    fn add_latch(&mut self, header: BlockId) {
        let (code, here, latch) = (self.code, self.code.here(), self.append_block());
        code.enter(latch);
        for phi in &mut self.phis[header] {
            let earlier = built(code.builder.build_phi(phi.as_basic_value().get_type(), ""));
            std::mem::replace(phi, earlier).add_incoming(&[(&earlier.as_basic_value(), latch)]);
        }
        code.goto(self.starts[header].replace(latch).expect("a header comes before its loop"));
        if self.unrolled.contains(&header) {
            code.ask_to_unroll(latch.get_terminator().expect("the latch has just been ended"));
        }
        code.enter(here);
    }

    fn bind(&mut self, block: BlockId, mut leaves: &[Value<'c>]) {
        for &parameter in &self.function.blocks[block].parameters {
            let own;
            (own, leaves) = leaves.split_at(self.unit.layouts.leaves(self.type_of(parameter)).len());
            self.values[parameter] = own.into();
        }
    }

    fn has_one_predecessor(&self, block: BlockId) -> bool {
        self.predecessors[block].len() == 1
    }

    fn append_block(&self) -> BasicBlock<'c> {
        self.code.context.append_basic_block(self.output, "")
    }
}

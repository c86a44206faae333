//! Lowers one instance, block by block.

use std::collections::VecDeque;
use std::rc::Rc;

use cranelift_entity::{EntityRef, SecondaryMap};
use xc_frontend::{BlockId, Edge, Exit, ValueId};
use xc_ssa as il;

use super::Lowering;
use super::builder::{Builder, Handler};
use super::lifetimes::Held;
use crate::plan::{Node, Plan};
use crate::semantics::{Label, Machine, Value};
use crate::solver::InstanceId;
use crate::types::Ty;

struct BodyLowering<'a, 'b> {
    builder: Builder<'a, 'b>,
    plan: Rc<Plan>,
    values: SecondaryMap<ValueId, Value>,
    labels: SecondaryMap<BlockId, Option<Label>>,
    /// Only the blocks that some lowered code jumps to are lowered.
    pending: VecDeque<BlockId>,
    result: Ty,
}

impl Lowering<'_> {
    pub(super) fn lower_instance(&mut self, id: il::FunctionId, instance: InstanceId) {
        let (function, plan) = (self.program.functions[id].clone(), self.solution.instance(instance).plan.clone());
        let _activity = xc_ssa::activity::Activity::function(function.name.clone());
        let result = self.close(self.solution.result_of(instance));
        let mut body = BodyLowering {
            builder: Builder::new(self, function, instance),
            plan,
            values: SecondaryMap::with_default(Value::of(Ty::NEVER)),
            labels: SecondaryMap::new(),
            pending: VecDeque::new(),
            result,
        };
        // An arm holds what it lends to the library, as the user's step would.
        let solution = &body.builder.lowering.solution;
        body.builder.held = solution.is_shared_step(instance).then(Held::default);
        body.declare(BlockId::new(0), body.builder.block);
        let first = body.plan.body.blocks[BlockId::new(0)].parameters.first().map(|&it| body.values[it]);
        body.builder.begin_frame(&body.plan, first);
        body.labels[BlockId::new(0)] = Some(body.builder.block);
        while let Some(block) = body.pending.pop_front() {
            body.block(block);
        }
        self.program.functions[id] = body.builder.function;
    }
}

impl BodyLowering<'_, '_> {
    fn type_of(&mut self, value: ValueId) -> Ty {
        let lowering = &mut *self.builder.lowering;
        lowering.close(lowering.solution.instance(self.builder.site.0).values[value])
    }

    fn declare(&mut self, block: BlockId, label: Label) {
        self.labels[block] = Some(label);
        self.pending.push_back(block);
        for &parameter in &self.plan.clone().body.blocks[block].parameters {
            let ty = self.type_of(parameter);
            self.values[parameter] = self.builder.receive(label, ty);
        }
    }

    fn label(&mut self, block: BlockId) -> Label {
        self.labels[block].unwrap_or_else(|| {
            let label = self.builder.new_block();
            self.declare(block, label);
            label
        })
    }

    fn begin(&mut self, node: Node) {
        let builder = &mut self.builder;
        (builder.site.1, builder.calls_made) = (node, 0);
        builder.position = builder.lowering.position(builder.function.origin, self.plan.span(node));
    }

    fn block(&mut self, id: BlockId) {
        let plan = self.plan.clone();
        let block = &plan.body.blocks[id];
        self.builder.block = self.label(id);
        self.builder.handler = if block.handler.is_some() { Handler::Local(None) } else { Handler::Caller };
        let activation = self.builder.activation;
        self.steps_and_exit(id);
        (self.builder.held, self.builder.activation) = (None, activation);
        if let (Some(edge), Handler::Local(Some(landing))) = (&block.handler, self.builder.handler) {
            self.builder.block = landing;
            let exception = self.builder.function.blocks[landing].parameters[0];
            self.builder.link_to_frame(exception);
            let raised = self.builder.wrap_raised(exception);
            self.jump(edge, Some(raised));
        }
    }

    fn steps_and_exit(&mut self, id: BlockId) -> Option<()> {
        let plan = self.plan.clone();
        let (block, first) = (&plan.body.blocks[id], plan.start(id) + 1);
        for (node, step) in (first..).zip(&block.steps) {
            self.begin(node);
            self.builder.mark_lifetime(&step.operation, |value| self.values[value]);
            let result = (&mut self.builder as &mut dyn Machine).step(&step.operation, &|value| self.values[value])?;
            let ty = self.type_of(step.result);
            self.values[step.result] = self.builder.convert_to(result, ty);
        }
        self.begin(first + block.steps.len() as Node);
        self.builder.mark_exit(&block.exit);
        match &block.exit {
            Exit::Goto(edge) => self.jump(edge, None),
            Exit::Branch { condition, then, otherwise } => match self.values[*condition] {
                Value { ty: Ty::TRUE, .. } => self.jump(then, None),
                Value { ty: Ty::FALSE, .. } => self.jump(otherwise, None),
                Value { register: condition, .. } => {
                    let (then, otherwise) = (self.branch_edge(then), self.branch_edge(otherwise));
                    self.builder.end(il::Transfer::Branch { condition, then, otherwise });
                }
            },
            Exit::Return { value, .. } => self.builder.return_as(self.values[*value], self.result),
            Exit::Raise { exception, fresh } => {
                let raised = (&mut self.builder as &mut dyn Machine).raisable(self.values[*exception])?;
                self.builder.raise_value(raised, *fresh);
            }
            Exit::Unreachable => {}
        }
        Some(())
    }

    /// Arguments may need converting, which takes a block of its own.
    fn branch_edge(&mut self, edge: &Edge) -> il::Edge {
        if edge.arguments.is_empty() {
            return il::Edge::to(self.label(edge.block));
        }
        let (branching, between) = (self.builder.block, self.builder.new_block());
        self.builder.block = between;
        self.jump(edge, None);
        self.builder.block = branching;
        il::Edge::to(between)
    }

    fn jump(&mut self, edge: &Edge, first: Option<Value>) {
        let label = self.label(edge.block);
        let given = first.into_iter().chain(edge.arguments.iter().map(|&argument| self.values[argument]));
        let mut arguments = il::Values::new();
        for (argument, &parameter) in given.zip(&self.plan.body.blocks[edge.block].parameters) {
            let ty = self.values[parameter].ty;
            if !self.builder.lowering.is_static(ty) {
                arguments.push(self.builder.convert_to(argument, ty).register);
            }
        }
        self.builder.goto(label, arguments);
    }
}

//! The code that stands for no Python: the program's start, finalizers, and checks of the stack.

use cranelift_entity::SecondaryMap;
use xc_frontend::{Hook, Initial};
use xc_ssa::{self as il, TypeId};

use super::Lowering;
use super::builder::{Builder, Handler};
use crate::semantics::{Lvalue, Machine, Register, Value, Variable};
use crate::solver::InstanceId;
use crate::types::{CellId, Ty};

impl<'b> Lowering<'b> {
    /// Adds a function that tracebacks leave out, and that has no code yet.
    pub(super) fn declare_service(&mut self, name: &str, result: TypeId) -> il::FunctionId {
        let library = self.world().hook(Hook::Uncaught);
        let mut function = self.declare(name.to_owned(), library, il::Inlining::Auto, result);
        let origins = &mut self.program.positions.origins;
        function.origin = origins.push(il::Origin { name: name.to_owned(), ..origins[function.origin].clone() });
        self.program.functions.push(function)
    }

    pub(super) fn define_service(&mut self, id: il::FunctionId, write: impl FnOnce(&mut Builder<'_, 'b>)) {
        let (function, main) = (self.program.functions[id].clone(), self.solution.main());
        let mut builder = Builder::new(self, function, main);
        write(&mut builder);
        self.program.functions[id] = builder.function;
    }

    /// Adds one that gives `None`.
    fn write_service(&mut self, name: &str, write: impl FnOnce(&mut Builder<'_, 'b>)) -> il::FunctionId {
        let id = self.declare_service(name, TypeId::NONE);
        self.define_service(id, write);
        id
    }

    pub(super) fn write_start(&mut self, top_level: il::FunctionId) -> il::FunctionId {
        let returns = self.solution.result_of(self.solution.main()) != Ty::NEVER;
        self.write_service("<start>", |builder| {
            builder.start_without_link();
            for global in builder.lowering.layouts.initialised.clone() {
                if let Initial::Constant(constant) = &builder.lowering.env.globals[global].initial {
                    let value = Value::of(builder.lowering.solution.types.literal(constant));
                    builder.store(Lvalue::Variable(Variable::Declared(global)), value);
                }
            }
            builder.call(top_level, il::Values::new(), returns);
            builder.order_survivors();
            builder.return_none();
        })
    }

    pub(super) fn write_uncaught(&mut self, hook: il::FunctionId) -> il::FunctionId {
        self.write_service("<uncaught>", |builder| {
            builder.function.inlining = il::Inlining::Cold;
            let exception = builder.parameter(builder.block, builder.lowering.program.exception);
            let raised = builder.wrap_raised(exception);
            builder.call(hook, [raised.register].into_iter().collect(), false);
        })
    }

    pub(super) fn attach_finalizer(&mut self, cell: CellId, method: InstanceId) {
        let object = self.object_of(cell);
        if self.program.types.objects[object].finalizer.is_some() {
            return;
        }
        let (returns, method) = (self.solution.result_of(method) != Ty::NEVER, self.function_of(method));
        let ty = self.program.types.intern(il::Type::Object(object));
        let finalizer = self.write_service("<finalize>", |builder| {
            let object = builder.parameter(builder.block, ty);
            builder.handler = Handler::Local(None);
            builder.call(method, [object].into_iter().collect(), returns);
            builder.return_none();
            if let Handler::Local(Some(landing)) = builder.handler {
                builder.block = landing;
                builder.return_none();
            }
        });
        self.program.types.objects[object].finalizer = Some(finalizer);
    }

    /// Starts one function of every cycle of calls with a check of the stack.
    pub(super) fn check_stack_in_recursions(&mut self) {
        let Some(hook) = self.solution.services().stack_exhausted else { return };
        let heads = recursion_heads(&self.program);
        if heads.is_empty() {
            return;
        }
        let callee = self.function_of(hook);
        self.lower_pending();
        for id in heads {
            let function = self.program.functions[id].clone();
            let body = function.entry;
            let mut builder = Builder::new(self, function, hook);
            let parameters = builder.function.blocks[body].parameters.clone();
            let arguments =
                parameters.iter().map(|&old| builder.parameter(builder.block, builder.function.values[old]));
            let arguments = arguments.collect();
            let (enough, exhausted) = (builder.new_block(), builder.new_block());
            builder.parameter(enough, TypeId::NONE);
            let (success, failure) = (il::Edge::to(enough), il::Edge::to(exhausted));
            builder.end(il::Transfer::Try { operation: il::Fallible::CheckStack, success, failure });
            builder.block = enough;
            builder.goto(body, arguments);
            builder.block = exhausted;
            builder.call(callee, il::Values::new(), false);
            self.program.functions[id] = builder.function;
        }
    }
}

impl Builder<'_, '_> {
    /// The callee cannot raise.
    pub(super) fn call_service(&mut self, callee: il::FunctionId, arguments: &[Register]) -> Register {
        let next = self.new_block();
        let result = self.parameter(next, self.lowering.program.functions[callee].result);
        let arguments = arguments.into();
        self.end(il::Transfer::Call { callee, arguments, next: Some(il::Edge::to(next)), handler: None });
        self.block = next;
        result
    }
}

/// The functions that a depth-first walk of the calls comes back to. Every cycle has one.
fn recursion_heads(program: &il::Program) -> Vec<il::FunctionId> {
    let callees = |id: il::FunctionId| {
        program.functions[id].blocks.values().filter_map(|block| match block.transfer {
            il::Transfer::Call { callee, .. } => Some(callee),
            _ => None,
        })
    };
    let (mut seen, mut open) = (SecondaryMap::<_, bool>::new(), SecondaryMap::<_, bool>::new());
    let mut heads = Vec::new();
    for root in program.functions.keys() {
        let mut stack = Vec::new();
        let mut next = Some(root);
        loop {
            match next {
                Some(id) if open[id] => heads.push(id),
                Some(id) if !seen[id] => {
                    (seen[id], open[id]) = (true, true);
                    stack.push((id, callees(id)));
                }
                Some(_) => {}
                None => stack.pop().into_iter().for_each(|(id, _)| open[id] = false),
            }
            let Some((_, calls)) = stack.last_mut() else { break };
            next = calls.next();
        }
    }
    heads.sort_unstable();
    heads.dedup();
    heads
}

//! Counts the frames of the user's code, in a program that sets a limit of recursion which it could reach.

use xc_frontend::Span;
use xc_ssa::{self as il, TypeId};

use super::Lowering;
use super::builder::Builder;
use crate::semantics::{Label, Routine};

impl Lowering<'_> {
    pub(super) fn count_frames(&mut self) {
        let Some([enter, shift]) = self.solution.services().count_frames else { return };
        let hooks = [enter, shift].map(|hook| self.function_of(hook));
        self.lower_pending();
        let counted = self.functions.iter().filter_map(|(signature, &id)| match signature.routine {
            Routine::Definition(definition) if !self.env.definitions[definition].library => Some((id, definition)),
            _ => None,
        });
        for (id, definition) in counted.collect::<Vec<_>>() {
            let inlined = self.env.comprehensions_of(definition);
            let function = self.program.functions[id].clone();
            let (body, blocks) = (function.entry, function.blocks.keys().collect::<Vec<_>>());
            let mut builder = Builder::new(self, function, enter);
            builder.enter_frame(hooks[0], body);
            blocks.into_iter().for_each(|block| builder.count_in_transfer(block, hooks[1], &inlined));
            self.program.functions[id] = builder.function;
        }
    }
}

impl Builder<'_, '_> {
    fn enter_frame(&mut self, hook: il::FunctionId, body: Label) {
        let parameters = self.function.blocks[body].parameters.clone();
        let arguments = parameters.iter().map(|&old| self.parameter(self.block, self.function.values[old])).collect();
        self.call(hook, il::Values::new(), true);
        self.goto(body, arguments);
    }

    /// Takes the frame away on each way out, and adds those of the comprehensions around a call for as long as it runs.
    fn count_in_transfer(&mut self, block: Label, shift: il::FunctionId, inlined: &[[Span; 2]]) {
        let il::Block { mut transfer, position, .. } = self.function.blocks[block].clone();
        (self.block, self.position) = (block, position);
        match &mut transfer {
            il::Transfer::Return(_) | il::Transfer::Raise { handler: None, .. } => self.shift_depth(shift, -1),
            il::Transfer::Call { next, handler, .. } => {
                let around = self.lowering.spans[position].map_or(0, |span| frames_around(span, inlined));
                self.shift_depth(shift, around);
                let calling = self.block;
                if around != 0 {
                    *next = next.take().map(|next| self.detour(shift, -around, Some(next)));
                }
                if around != 0 || handler.is_none() {
                    let change = -around - i64::from(handler.is_none());
                    *handler = Some(self.detour(shift, change, handler.take()));
                }
                self.block = calling;
            }
            _ => {}
        }
        self.end(transfer);
    }

    /// An edge of a call that changes the depth on its way to `target`, or else passes an exception to the caller.
    fn detour(&mut self, shift: il::FunctionId, change: i64, target: Option<il::Edge>) -> il::Edge {
        let ty = target.as_ref().map_or(self.lowering.program.exception, |edge| {
            self.function.values[self.function.blocks[edge.block].parameters[0]]
        });
        let start = self.new_block();
        self.block = start;
        let made = self.parameter(start, ty);
        self.shift_depth(shift, change);
        match target {
            Some(edge) => self.goto(edge.block, [made].into_iter().chain(edge.arguments).collect()),
            None => self.end(il::Transfer::Raise { exception: made, fresh: false, handler: None }),
        }
        il::Edge::to(start)
    }

    fn shift_depth(&mut self, shift: il::FunctionId, change: i64) {
        if change != 0 {
            let change = self.constant(TypeId::I64, il::Constant::Int(change));
            self.call_service(shift, &[change]);
        }
    }
}

fn frames_around(span: Span, comprehensions: &[[Span; 2]]) -> i64 {
    let is_in = |outer: &Span| outer.start <= span.start && span.end <= outer.end;
    comprehensions.iter().filter(|[whole, iterable]| is_in(whole) && *whole != span && !is_in(iterable)).count() as i64
}

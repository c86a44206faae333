//! `yield` and `yield from`, and the frame that a generator function makes.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use super::Translator;
use super::unwind::{Region, RegionKind};
use crate::declare::{ClassInfo, Origin};
use crate::flow::{Frame, Local, Suspension, edge, split_generator, to_ssa};
use crate::*;

impl<'t> Translator<'_, 't> {
    /// Makes the frame and returns it. What is drafted afterwards runs at the first `next`.
    pub(super) fn begin_generator(&mut self) {
        let (scope, base) = (&self.env.parsed.scopes[self.scope], self.env.definitions[self.definition].qualified_name);
        let kind = match (scope.is_async, scope.is_generator) {
            (false, _) => KnownClass::Generator,
            (true, false) => KnownClass::Coroutine,
            (true, true) => KnownClass::AsyncGenerator,
        };
        let (range, generator) = (scope.range, self.env.declared_class(kind));
        let class = self.env.new_class(self.scope, base, range, vec![generator], ClassInfo::default());
        self.env.classes[class].kind = ClassKind::Generator { finalized: false };
        self.env.classes[class].library = true;
        let name = ClassMember::Constant(Constant::Str(base.as_str().into()));
        self.env.classes[class].members.insert(Protocol::Name.symbol(), name);
        let resume = self.declare_resume();
        self.env.classes[class].members.insert(Protocol::Resume.symbol(), ClassMember::Method(resume));

        let object = self.emit(Operation::New(class));
        let [state, sent, thrown] = [(); 3].map(|()| self.temporary());
        self.frame = Some(Frame { class, resume, object, state, sent, thrown });
        self.suspend(object);
    }

    fn declare_resume(&mut self) -> DefinitionId {
        let function = &self.env.definitions[self.definition];
        let (name, qualified_name, span) = (function.name, function.qualified_name, function.span);
        let id = self.env.bare_definition(self.scope, name, self.range, Origin::Resume);
        let parameter = |name: &str| Parameter {
            name: name.into(),
            span,
            kind: ParameterKind::PositionalOnly,
            has_default: false,
            annotation: None,
        };
        let resume = &mut self.env.definitions[id];
        (resume.qualified_name, resume.span) = (qualified_name, span);
        resume.parameters = ["frame", "state", "sent", "thrown"].map(parameter).into();
        resume.marks.resumes = true;
        id
    }

    pub(super) fn finish_generator(&mut self, entry: BlockId) {
        let frame = self.frame.expect("a generator has a frame");
        let resume_entry = split_generator(&mut self.draft, entry, frame, &self.suspensions);
        let body = to_ssa(&mut self.draft, resume_entry);
        self.resume = Some((frame.resume, body));
    }

    /// The exception that the generator is handling is not its caller's.
    pub(super) fn suspend(&mut self, value: Local) {
        self.note_clean_up();
        let handling = self.handling();
        if let Some((saved, _)) = handling {
            self.hook(Hook::EndHandling, &[saved]);
        }
        let (block, resume) = (self.new_block(), self.new_block());
        self.draft.blocks[block].handler = None;
        self.draft.blocks[block].exit = Exit::Goto(edge(resume));
        self.jump_then(block, resume);
        self.suspensions.push(Suspension { block, value, resume });
        self.show_after_resuming();
        if let Some((saved, raised)) = handling {
            let outer = self.hook(Hook::BeginHandling, &[raised]);
            self.set(saved, outer);
        }
    }

    /// A frame needs a finalizer if dropping it here could run some of its code.
    fn note_clean_up(&mut self) {
        let exit = self.env.declared_class(KnownClass::GeneratorExit);
        let cleans_up = |region: &Region| matches!(region.kind, RegionKind::Finally(_) | RegionKind::With { .. });
        let catches = self.protection.caught.iter().any(|caught| self.env.classes[exit].order.contains(caught));
        if catches || self.regions.iter().any(cleans_up) {
            self.close_when_dropped();
        }
    }

    pub(super) fn close_when_dropped(&mut self) {
        let can_be_dropped = !self.env.definitions[self.definition].marks.coroutine
            || (self.is_user && self.env.parsed.scopes.drives_coroutines);
        if let Some(frame) = self.frame.filter(|_| can_be_dropped) {
            let class = &mut self.env.classes[frame.class];
            class.kind = ClassKind::Generator { finalized: true };
            class.members.insert(Protocol::CleansUp.symbol(), ClassMember::Constant(Constant::Bool(true)));
        }
    }

    /// Gives what is sent.
    pub(super) fn yield_value(&mut self, mut value: Local) -> Local {
        if self.frame_scope().is_async && self.frame_scope().is_generator {
            value = self.hook(Hook::AsyncYield, &[value]);
        }
        let frame = self.frame.expect("a generator has a frame");
        self.suspend(value);
        let (thrown, [goes_on, throws]) = (self.snapshot(frame.thrown), [self.new_block(), self.new_block()]);
        self.branch_on_test(thrown, Test::IsNone, &[thrown], [goes_on, throws]);
        self.block = throws;
        self.end(Exit::Raise { exception: thrown, fresh: true });
        self.block = goes_on;
        self.snapshot(frame.sent)
    }

    pub(super) fn yield_expression(&mut self, expression: &'t Expr, is_used: bool) -> Local {
        let place = match self.env.parsed.scopes[self.scope].node {
            parsed::scopes::Node::Function(_) | parsed::scopes::Node::Lambda(_) => None,
            parsed::scopes::Node::Module(_) | parsed::scopes::Node::Class(_) => Some("outside function"),
            parsed::scopes::Node::Generator(_) | parsed::scopes::Node::Comprehension => Some("inside a comprehension"),
        };
        match (expression, place) {
            (_, Some(place)) => self.error(expression, format!("'yield' {place}"), ""),
            (Expr::YieldFrom(_), _) if self.frame_scope().is_async && !self.env.is_micropython(self.scope) => {
                self.error(expression, "'yield from' inside async function", "use 'await', or 'async for'")
            }
            (Expr::YieldFrom(delegation), _) => {
                let iterable = self.expression(&delegation.value);
                let inner = self.at(expression).hook(Hook::DelegateBegin, &[iterable]);
                self.delegate(inner, false);
                match (is_used, self.lifetimes_show()) {
                    (true, _) => self.hook(Hook::DelegateResult, &[inner]),
                    (false, true) => self.hook(Hook::DelegateEnd, &[inner]),
                    (false, false) => self.none(),
                }
            }
            _ => {
                let value = self.optional(expression.as_yield_expr().and_then(|it| it.value.as_deref()));
                self.at(expression.range()).yield_value(value)
            }
        }
    }

    /// Passes on what `inner` yields, until it ends.
    pub(super) fn delegate(&mut self, inner: Local, awaits: bool) {
        let frame = self.frame.expect("a generator has a frame");
        let (sent, thrown, is_first) = (self.none(), self.none(), self.constant(Constant::Bool(true)));
        let [head, done, yields] = [(); 3].map(|()| self.new_block());
        self.flow_into(head);
        let item = match awaits {
            true => self.hook(Hook::AwaitStep, &[inner, sent, thrown, is_first]),
            false => self.hook(Hook::DelegateStep, &[inner, sent, thrown]),
        };
        self.branch_on_test(item, Test::IsMarker(Marker::Stop), &[item], [done, yields]);
        self.block = yields;
        self.suspend(item);
        let is_later = self.constant(Constant::Bool(false));
        [(sent, frame.sent), (thrown, frame.thrown), (is_first, is_later)]
            .into_iter()
            .for_each(|(to, from)| self.copy(to, from));
        self.jump_then(head, done);
    }
}

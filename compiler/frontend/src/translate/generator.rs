//! `yield` and `yield from`, and the frame that a generator function makes.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use super::Translator;
use crate::declare::{ClassInfo, Origin};
use crate::flow::{Frame, Local, Suspension, edge, split_generator, to_ssa};
use crate::*;

impl<'t> Translator<'_, 't> {
    /// Makes the frame and returns it. What is drafted afterwards runs at the first `next`.
    pub(super) fn begin_generator(&mut self) {
        let (scope, base) = (&self.env.parsed.scopes[self.scope], self.env.definitions[self.definition].qualified_name);
        let (range, finalized) = (scope.range, scope.needs_finalizer);
        let generator = self.env.declared_class(KnownClass::Generator);
        let class = self.env.new_class(self.scope, base, range, vec![generator], ClassInfo::default());
        self.env.classes[class].kind = ClassKind::Generator { finalized };
        self.env.classes[class].library = true;
        let name = ClassMember::Constant(Constant::Str(base.as_str().into()));
        self.env.classes[class].members.insert(Protocol::Name.symbol(), name);
        let resume = self.declare_resume();
        self.env.classes[class].members.insert(Protocol::Resume.symbol(), ClassMember::Method(resume));

        let object = self.emit(Operation::New(class));
        let [state, sent, thrown] = [(); 3].map(|()| self.temporary());
        self.frame = Some(Frame { resume, object, state, sent, thrown });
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
    fn suspend(&mut self, value: Local) {
        let handling = self.handling();
        if let Some((saved, _)) = handling {
            self.hook(Hook::EndHandling, &[saved]);
        }
        let (block, resume) = (self.new_block(), self.new_block());
        self.draft.blocks[block].handler = None;
        self.draft.blocks[block].exit = Exit::Goto(edge(resume));
        self.jump_then(block, resume);
        self.suspensions.push(Suspension { block, value, resume });
        if let Some((saved, raised)) = handling {
            let outer = self.hook(Hook::BeginHandling, &[raised]);
            self.set(saved, outer);
        }
    }

    /// Gives what is sent.
    pub(super) fn yield_value(&mut self, value: Local) -> Local {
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
            (Expr::YieldFrom(delegation), _) => {
                let iterable = self.expression(&delegation.value);
                let inner = self.at(expression).delegate(iterable);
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

    fn delegate(&mut self, iterable: Local) -> Local {
        let frame = self.frame.expect("a generator has a frame");
        let (inner, sent, thrown) = (self.hook(Hook::DelegateBegin, &[iterable]), self.none(), self.none());
        let [head, done, yields] = [(); 3].map(|()| self.new_block());
        self.flow_into(head);
        let item = self.hook(Hook::DelegateStep, &[inner, sent, thrown]);
        self.branch_on_test(item, Test::IsMarker(Marker::Stop), &[item], [done, yields]);
        self.block = yields;
        self.suspend(item);
        self.copy(sent, frame.sent);
        self.copy(thrown, frame.thrown);
        self.jump_then(head, done);
        inner
    }
}

//! Calls and their arguments.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use crate::declare::Static;
use crate::flow::Local;
use crate::syntax::text_of;
use crate::*;

/// The library's functions that take the name of an attribute as text.
const NAME_TAKERS: [LangItem; 10] = [
    LangItem::Intrinsic(Intrinsic::ClearField),
    LangItem::Intrinsic(Intrinsic::HasMethod),
    LangItem::Intrinsic(Intrinsic::IsOverridden),
    LangItem::Intrinsic(Intrinsic::SameMethod),
    LangItem::Intrinsic(Intrinsic::GetAttribute),
    LangItem::Intrinsic(Intrinsic::SetAttribute),
    LangItem::Hook(Hook::Getattr),
    LangItem::Hook(Hook::Hasattr),
    LangItem::Intrinsic(Intrinsic::OwnField),
    LangItem::Intrinsic(Intrinsic::PutField),
];

impl<'t> Translator<'_, 't> {
    pub(super) fn call(&mut self, call: &'t ast::ExprCall) -> Local {
        self.look_if_recursing_again(call);
        self.pin_added_item(call);
        match (self.env.meaning(self.scope, &call.func), &call.arguments.args[..]) {
            (Some(Static::Form(Form::Cast)), [_, value]) | (Some(Static::NewType(_)), [value]) => {
                return self.expression(value);
            }
            (_, [subject, classes])
                if self.env.form(self.scope, classes) == Some(Form::Callable)
                    && self.named_item(&call.func) == Some(LangItem::Intrinsic(Intrinsic::IsInstance)) =>
            {
                let subject = self.expression(subject);
                return self.emit(Operation::Test(subject, Test::IsCallable));
            }
            (Some(Static::Form(Form::Globals)), []) => return self.at(call).globals(),
            (Some(Static::Form(form @ (Form::Import | Form::ImportModule))), _) => {
                return self.import_call(call, form == Form::Import);
            }
            (Some(Static::Form(Form::Auto)), []) if self.enumeration.is_some() => {
                return self.at(call).next_enum_value();
            }
            _ => {}
        }
        if let Some(failed) = call.func.as_attribute_expr().and_then(|method| self.probed_attribute(method)) {
            return failed;
        }
        if let Expr::Attribute(method) = &*call.func
            && self.env.meaning(self.scope, &call.func).is_none()
            && self.super_call(method).is_none()
            && self.can_look_up_late(method, &call.arguments)
        {
            let changes = BuiltinMethod::spelt_by(&call.func).is_some_and(BuiltinMethod::changes_a_dict);
            let object = if changes { self.changed_container(&method.value) } else { self.expression(&method.value) };
            let name = self.attribute_name(method);
            let arguments = self.arguments(&call.arguments, None, false);
            return self.at_attribute(method, call.range()).emit(Operation::CallMethod { object, name, arguments });
        }
        let (callee, builtin) = (self.expression(&call.func), self.named_item(&call.func));
        let takes_arrays = self.is_numpy_function(&call.func);
        let arguments = self.arguments(&call.arguments, builtin, takes_arrays);
        match &*call.func {
            Expr::Attribute(method) => self.at_attribute(method, call.range()),
            _ => self.at(call),
        };
        self.emit(Operation::Call { callee, arguments })
    }

    /// Whether evaluating the arguments cannot change what the attribute gives.
    fn can_look_up_late(&self, method: &ast::ExprAttribute, arguments: &ast::Arguments) -> bool {
        let (scopes, name) = (&self.env.parsed.scopes, Symbol::from(method.attr.as_str()));
        let mut values = arguments.args.iter().chain(arguments.keywords.iter().map(|keyword| &keyword.value));
        !self.is_user
            || !(scopes.stored_attributes.contains(&name)
                || scopes.decorated_methods.contains(&name)
                || scopes.special_methods.contains("__getattr__"))
            || values.all(|value| value.is_name_expr() || value.is_literal_expr())
    }

    fn is_numpy_function(&mut self, callee: &'t Expr) -> bool {
        let module = match self.env.meaning(self.scope, callee) {
            Some(Static::Constant(Constant::Function(id))) => self.env.definitions[id].module,
            Some(Static::Constant(Constant::Class(id))) => self.env.classes[id].module,
            _ => return false,
        };
        self.env.has_role(module, ModuleRole::Numpy)
    }

    pub(super) fn arguments(
        &mut self,
        written: &'t ast::Arguments,
        builtin: Option<LangItem>,
        takes_arrays: bool,
    ) -> Arguments {
        let plain = written.args.iter().take_while(|argument| !argument.is_starred_expr()).count();
        let mut arguments = Arguments::default();
        for (index, argument) in written.args[..plain].iter().enumerate() {
            arguments.positional.push(match (builtin, text_of(argument)) {
                (Some(LangItem::Intrinsic(Intrinsic::IsInstance) | LangItem::Hook(Hook::Issubclass)), _)
                    if index == 1 =>
                {
                    self.classes_argument(argument)
                }
                (Some(builtin), Some(name)) if !self.is_user && index > 0 && NAME_TAKERS.contains(&builtin) => {
                    self.text(self.env.attribute_name(self.scope, name).as_str())
                }
                (Some(LangItem::Hook(Hook::Getattr | Hook::Hasattr | Hook::Setattr | Hook::Delattr)), _)
                    if self.is_user && index == 1 =>
                {
                    self.name_argument(argument)
                }
                _ if takes_arrays => self.array_like(argument),
                _ => self.expression(argument),
            });
        }
        arguments.star = (plain < written.args.len()).then(|| self.spread(&written.args[plain..]));
        for keyword in &written.keywords {
            let value = if takes_arrays { self.array_like(&keyword.value) } else { self.expression(&keyword.value) };
            match (&keyword.arg, arguments.double_star) {
                (Some(name), None) => arguments.keywords.push((name.as_str().into(), value)),
                // A callee's `**` keeps them in the order written.
                (Some(name), Some(earlier)) => {
                    let (callee, keywords) =
                        (self.lang_item(LangItem::Hook(Hook::KeywordsOf)), vec![(name.as_str().into(), value)]);
                    let later = self
                        .at(keyword)
                        .emit(Operation::Call { callee, arguments: Arguments { keywords, ..Arguments::default() } });
                    arguments.double_star = Some(self.hook(Hook::MergeKeywords, &[earlier, later]));
                }
                (None, Some(earlier)) => {
                    arguments.double_star = Some(self.at(keyword).hook(Hook::MergeKeywords, &[earlier, value]))
                }
                (None, None) => arguments.double_star = Some(value),
            }
        }
        arguments
    }

    /// One tuple of items, some of which are starred.
    pub(super) fn spread(&mut self, items: &'t [Expr]) -> Local {
        let mut whole = None;
        for run in items.chunk_by(|left, right| !left.is_starred_expr() && !right.is_starred_expr()) {
            let part = match &run[0] {
                Expr::Starred(starred) => {
                    let iterable = self.expression(&starred.value);
                    self.at(starred).hook(Hook::Splat, &[iterable])
                }
                _ => {
                    let values = self.expressions(run);
                    self.emit(Operation::Tuple(values))
                }
            };
            whole = Some(whole.map_or(part, |before| self.hook(Hook::SplatConcat, &[before, part])));
        }
        whole.expect("one of the items is starred")
    }

    /// The second argument of `isinstance`, where a union of classes stands for a tuple of them.
    pub(super) fn classes_argument(&mut self, classes: &'t Expr) -> Local {
        let Some(Static::Annotation(Annotation::Union(members))) = self.env.meaning(self.scope, classes) else {
            return self.expression(classes);
        };
        let mut values = Values::new();
        for member in members {
            let class = Annotation::Class(self.env.declared_class(KnownClass::NoneType), Vec::new());
            values.push(self.at(classes).static_value(Static::Annotation(if member == Annotation::None {
                class
            } else {
                member
            })));
        }
        self.emit(Operation::Tuple(values))
    }

    /// The arguments of the `super(...)` that the attribute is taken from.
    pub(super) fn super_call(&mut self, attribute: &'t ast::ExprAttribute) -> Option<&'t [Expr]> {
        let call = attribute.value.as_call_expr()?;
        (self.env.form(self.scope, &call.func)? == Form::Super).then_some(&call.arguments.args)
    }

    pub(super) fn super_attribute(&mut self, attribute: &'t ast::ExprAttribute) -> Option<Local> {
        let found = match self.super_call(attribute)? {
            [] => self.implicit_super(),
            [class, receiver] => match self.env.likely_meaning(self.scope, class) {
                Some(Static::Constant(Constant::Class(class))) => Some((class, self.expression(receiver))),
                _ => None,
            },
            _ => None,
        };
        let Some((class, receiver)) = found else {
            return Some(self.refuse(
                &*attribute.value,
                "super() cannot be used here",
                "write super().name directly in a method",
            ));
        };
        let name = self.attribute_name(attribute);
        Some(self.at(attribute).emit(Operation::SuperAttribute { class, receiver, name }))
    }

    fn implicit_super(&mut self) -> Option<(ClassId, Local)> {
        let first = self.env.parsed.scopes[self.scope].node.parameters()?.iter().next()?;
        let Static::Constant(Constant::Class(class)) =
            self.env.name_meaning(self.scope, static_symbol!("__class__"), self.range.start())?
        else {
            return None;
        };
        Some((class, self.load_variable(self.target(first.name())?)))
    }
}

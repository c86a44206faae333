//! Calling functions, bound methods, classes and callable objects.

use xc_frontend::{
    self as source, ClassId, ClassKind, ClassMember, Constant, DefinitionId, DefinitionKind, Hook, KnownClass,
    ModuleRole, Protocol, Symbol, static_symbol,
};

use super::dispatch::{Action, CallForm};
use super::{Machine, Routine, Value, Values};
use crate::failure::{Mistake, Refusal};
use crate::types::{Member, RecordKind, Ty};

#[derive(Clone, Default, Debug)]
pub struct Arguments {
    pub positional: Values,
    pub star: Option<Value>,
    pub keywords: Vec<(Symbol, Value)>,
    pub double_star: Option<Value>,
}

impl Arguments {
    pub fn of(positional: &[Value]) -> Arguments {
        Arguments { positional: positional.into(), ..Arguments::default() }
    }

    pub fn read(arguments: &source::Arguments, read: &dyn Fn(source::ValueId) -> Value) -> Arguments {
        Arguments {
            positional: arguments.positional.iter().map(|&value| read(value)).collect(),
            star: arguments.star.map(read),
            keywords: arguments.keywords.iter().map(|&(name, value)| (name, read(value))).collect(),
            double_star: arguments.double_star.map(read),
        }
    }

    /// These arguments, with a receiver before them.
    pub fn after(&self, receiver: Value) -> Arguments {
        let mut arguments = self.clone();
        arguments.positional.insert(0, receiver);
        arguments
    }
}

impl dyn Machine + '_ {
    pub(super) fn call(&mut self, callee: Value, arguments: &Arguments) -> Option<Value> {
        if self.shares_dispatch(callee) {
            let (form, values) = CallForm::of(arguments);
            return self.share(Action::Call(form), callee, &values);
        }
        self.call_each(callee, arguments)
    }

    pub(super) fn call_each(&mut self, callee: Value, arguments: &Arguments) -> Option<Value> {
        self.split(callee, |machine, callee| {
            let member = machine.member(callee);
            if let Some(definition) = machine.function_of(member) {
                let closure = matches!(member, Member::Cell(_)).then_some(callee);
                return machine.call_definition(definition, closure, arguments);
            }
            if let Some(Constant::Class(class)) = machine.constant(callee) {
                return machine.expand(arguments, &mut |machine, arguments| machine.construct(class, arguments));
            }
            if let Member::Record(record) = member
                && let RecordKind::Method(_) = machine.types().record_of(record).kind
            {
                let (function, receiver) = (machine.select(callee, 0), machine.select(callee, 1));
                return machine.split(receiver, |machine, receiver| machine.call(function, &arguments.after(receiver)));
            }
            if machine.world().has_method(member, static_symbol!("__call__")) {
                return machine.call_special(callee, static_symbol!("__call__"), arguments);
            }
            machine.mistake(Mistake::NotCallable(member))
        })
    }

    pub fn call_hook(&mut self, hook: Hook, arguments: &[Value]) -> Option<Value> {
        let hook = self.world().hook(hook);
        self.call_definition(hook, None, &Arguments::of(arguments))
    }

    pub(super) fn call_definition(
        &mut self,
        definition: DefinitionId,
        closure: Option<Value>,
        arguments: &Arguments,
    ) -> Option<Value> {
        let caller = self.author();
        let env = self.env();
        let definition = env.variant_for(env.definitions[caller].module, definition).unwrap_or(definition);
        self.expand(arguments, &mut |machine, arguments| match machine.env().definitions[definition].kind {
            DefinitionKind::Intrinsic(intrinsic) => machine.intrinsic(intrinsic, arguments),
            DefinitionKind::Extern { symbol, pure } => machine.bind(definition, arguments, &mut |machine, values| {
                machine.call_extern(definition, symbol, pure, &values)
            }),
            DefinitionKind::Python | DefinitionKind::Module => {
                machine.bind(definition, arguments, &mut |machine, mut values| {
                    values.insert_many(0, closure);
                    let splits = machine.env().definitions[definition].marks.split;
                    match splits && values.iter().any(|value| machine.types().count(value.ty) > 1) {
                        true => machine.call_split(definition, &values),
                        false => machine.enter(Routine::Definition(definition), &values),
                    }
                })
            }
        })
    }

    pub(super) fn dispatch(&mut self, definition: DefinitionId, parameters: &[Value]) -> Option<Value> {
        self.split_all(&mut Values::new(), parameters, &mut |machine, values| {
            machine.enter(Routine::Definition(definition), values)
        })
    }

    /// Spreads a `*` of a fixed tuple and a `**` of a record of keywords, leaving those of unknown length.
    fn expand(
        &mut self,
        arguments: &Arguments,
        then: &mut dyn FnMut(&mut Self, &Arguments) -> Option<Value>,
    ) -> Option<Value> {
        let Some(star) = arguments.star else { return self.expand_keywords(arguments, then) };
        self.split(star, |machine, star| {
            let mut arguments = arguments.clone();
            match machine.tuple_items(star) {
                Some(items) => {
                    arguments.positional.extend(items);
                    arguments.star = None;
                }
                None => arguments.star = Some(star),
            }
            machine.expand_keywords(&arguments, then)
        })
    }

    fn expand_keywords(
        &mut self,
        arguments: &Arguments,
        then: &mut dyn FnMut(&mut Self, &Arguments) -> Option<Value>,
    ) -> Option<Value> {
        let Some(keywords) = arguments.double_star else { return then(self, arguments) };
        self.split(keywords, |machine, keywords| {
            let mut arguments = arguments.clone();
            match machine.keyword_names(keywords) {
                Some(names) => {
                    arguments.keywords.extend(names.iter().copied().zip(machine.fields(keywords)));
                    arguments.double_star = None;
                }
                None => arguments.double_star = Some(keywords),
            }
            then(machine, &arguments)
        })
    }

    pub(super) fn keyword_names(&mut self, keywords: Value) -> Option<std::rc::Rc<[Symbol]>> {
        let Member::Record(record) = self.member(keywords) else { return None };
        let RecordKind::Keywords(names) = self.types().record_of(record).kind else { return None };
        Some(self.types().names(names))
    }

    fn construct(&mut self, class: ClassId, arguments: &Arguments) -> Option<Value> {
        if class == self.world().class(KnownClass::Type) {
            return match arguments.positional[..] {
                [value] => self.type_of(value),
                [] | [_, _] if arguments.star.is_none() => self.mistake(Mistake::TypeArguments),
                _ => self.refuse(Refusal::ClassFromType),
            };
        }
        if self.world().defines(class, Protocol::Construct.symbol()) {
            let class = self.literal(&Constant::Class(class));
            return self.call_method(class, Protocol::Construct.symbol(), arguments);
        }
        let methods = self.abstract_methods(class);
        if !methods.is_empty() {
            return self.mistake(Mistake::AbstractClass { class, methods });
        }
        let (new, init) = (static_symbol!("__new__"), static_symbol!("__init__"));
        if self.world().constructor(class, new).is_some() {
            let class_value = self.literal(&Constant::Class(class));
            let made = self.call_method(class_value, new, &arguments.after(class_value))?;
            let initialised = self.members_where(made.ty, |machine, member| {
                let mut world = machine.world();
                let made_class = world.class_of(member);
                world.is_subclass(made_class, class) && world.constructor(made_class, init).is_some()
            });
            self.separate(made, initialised, |machine, initialised, made| match initialised {
                true => machine.split(made, |machine, made| machine.call_initialiser(made, init, arguments)),
                false => Some(Value::none()),
            })?;
            return Some(made);
        }
        if matches!(self.env().classes[class].kind, ClassKind::Value { .. }) {
            return self.mistake(Mistake::NotInstantiable(class));
        }
        let object = self.allocate(class);
        let mut takes_arguments = false;
        for method in [Protocol::Prepare.symbol(), init] {
            if self.world().constructor(class, method).is_some() {
                self.call_initialiser(object, method, arguments)?;
                takes_arguments = true;
            }
        }
        let has_arguments = !arguments.positional.is_empty() || !arguments.keywords.is_empty();
        if has_arguments && !takes_arguments {
            return self.mistake(Mistake::TakesNoArguments(class));
        }
        Some(object)
    }

    fn call_initialiser(&mut self, object: Value, method: Symbol, arguments: &Arguments) -> Option<Value> {
        let result = self.call_special(object, method, arguments)?;
        self.separate(result, Ty::NONE, |machine, is_none, result| match is_none {
            true => Some(result),
            false => machine.split(result, |machine, result| {
                let member = machine.member(result);
                machine.mistake(Mistake::InitialiserResult(member))
            }),
        })
    }

    fn abstract_methods(&mut self, class: ClassId) -> Vec<Symbol> {
        let world = self.world();
        let order = world.env.classes[class].order.iter().map(|&class| &world.env.classes[class]);
        // `abstractmethod` has no effect unless the class descends from `ABC` or the like.
        if !order
            .clone()
            .any(|base| base.required.is_some() || world.env.has_role(base.module, ModuleRole::AbstractBases))
        {
            return Vec::new();
        }
        let is_abstract = |name: &Symbol| match world.lookup(class, *name) {
            Some((
                _,
                ClassMember::Method(id)
                | ClassMember::StaticMethod(id)
                | ClassMember::ClassMethod(id)
                | ClassMember::Property { getter: id, .. },
            )) => world.env.definitions[id].marks.is_abstract,
            _ => false,
        };
        let mut names: Vec<_> = order.flat_map(|base| base.members.keys().copied()).filter(is_abstract).collect();
        names.sort_unstable_by_key(|name| name.as_str());
        names.dedup();
        names
    }

    pub(super) fn type_of(&mut self, value: Value) -> Option<Value> {
        if self.is_wide(value) { self.share(Action::TypeOf, value, &[]) } else { self.type_of_each(value) }
    }

    pub(super) fn type_of_each(&mut self, value: Value) -> Option<Value> {
        self.split_open(value, |machine, value| {
            let member = machine.member(value);
            let class = machine.world().visible_class(member);
            Some(machine.literal(&Constant::Class(class)))
        })
    }
}

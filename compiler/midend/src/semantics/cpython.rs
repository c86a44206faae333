//! What CPython has beyond the library, so that lacking it is a refusal and never an exception to catch.

use xc_frontend::{ClassId, ClassMember, Constant, DefinitionId, KnownClass, ModuleRole, Symbol, is_private};

use super::call::Arguments;
use super::{Machine, Value};
use crate::failure::{Mistake, takes_keyword};
use crate::types::{Member, Ty};

/// On each line a class and its attributes. `scripts/cpython_attributes.py` writes it.
const ATTRIBUTES: &str = include_str!("cpython_attributes.txt");

fn listed(class: &str) -> impl Iterator<Item = &'static str> {
    let line = ATTRIBUTES.lines().find_map(|line| line.strip_prefix(class)?.strip_prefix(' '));
    line.into_iter().flat_map(|line| line.split(' '))
}

fn is_listed(class: &str, name: Symbol) -> bool {
    listed(class).any(|listed| listed == name.as_str())
}

fn is_modules_own(name: Symbol) -> bool {
    ["__spec__", "__loader__", "__path__", "__cached__", "__builtins__"].contains(&name.as_str())
        || is_listed("object", name)
}

impl dyn Machine + '_ {
    /// Whether CPython might find the attribute on a value with one member.
    pub(super) fn cpython_has(&mut self, object: Value, name: Symbol) -> bool {
        let member = self.member(object);
        let class = self.world().class_of(member);
        match self.constant(object) {
            Some(Constant::Module(module)) => self.env().modules[module].body.is_none() || is_modules_own(name),
            Some(Constant::Class(own)) => self.inherits_in_cpython(own, name) || self.inherits_in_cpython(class, name),
            _ => self.inherits_in_cpython(class, name),
        }
    }

    /// Whether `hasattr` must not say no. Of a module's plain names it tells the truth about xc.
    pub(super) fn would_mislead(&mut self, object: Value, name: Symbol) -> bool {
        match self.constant(object) {
            Some(Constant::Module(_)) => is_modules_own(name),
            _ => self.cpython_has(object, name),
        }
    }

    pub(super) fn inherits_in_cpython(&mut self, class: ClassId, name: Symbol) -> bool {
        self.env().classes[class].order.clone().into_iter().any(|base| self.cpython_names(base).contains(&name))
    }

    /// The attributes that CPython's class has for one of the library's.
    pub(super) fn cpython_names(&mut self, class: ClassId) -> Vec<Symbol> {
        let env = self.env();
        let class = &env.classes[class];
        match env.has_role(class.module, ModuleRole::Numpy) {
            _ if !class.library => Vec::new(),
            true => listed(&format!("numpy.{}", class.name)).map(Symbol::from).collect(),
            false => listed(class.name.as_str()).map(Symbol::from).collect(),
        }
    }

    /// Whether the name is of a private field, which CPython's class may well have set up without its `__init__`.
    pub(super) fn lacks_library_field(&mut self, member: Member, name: Symbol) -> bool {
        let mut world = self.world();
        let class = world.class_of(member);
        let (object, classes) = (world.class(KnownClass::Object), &world.env.classes);
        let extends_library = classes[class].order.iter().any(|&base| base != object && classes[base].library);
        is_private(name) && !classes[class].library && extends_library
    }

    /// `list.append(1, 2)`: a builtin's method, reached through its class, takes only an instance of that class.
    pub(super) fn require_receiver(&mut self, object: Value, name: Symbol, arguments: &Arguments) -> Option<()> {
        let (Some(Constant::Class(class)), Some(&receiver)) = (self.constant(object), arguments.positional.first())
        else {
            return Some(());
        };
        let caller = self.author();
        let env = self.env();
        if env.definitions[caller].library
            || !env.has_role(env.classes[class].module, ModuleRole::BuiltIn)
            || name.as_str().starts_with("__")
            || !matches!(self.world().lookup(class, name), Some((_, ClassMember::Method(_))))
            || self.members_where(receiver.ty, |machine, member| machine.world().is_instance(member, class))
                != Ty::NEVER
        {
            return Some(());
        }
        self.split(receiver, |machine, receiver| {
            let receiver = machine.member(receiver);
            machine.mistake(Mistake::WrongReceiver { class, method: name, receiver })
        })?;
        Some(())
    }

    /// Whether a call that does not fit a module's function may use a parameter that only CPython's has.
    pub(super) fn cpython_may_accept(&mut self, definition: DefinitionId, arguments: &Arguments) -> bool {
        let env = self.env();
        let definition = &env.definitions[definition];
        let [is_built_in, is_numpy] =
            [ModuleRole::BuiltIn, ModuleRole::Numpy].map(|it| env.has_role(definition.module, it));
        let has_unknown_keyword = arguments.keywords.iter().any(|&(name, _)| !takes_keyword(definition, name));
        let is_written = env.files[env.modules[definition.module].file].path.ends_with(".py");
        definition.library
            && is_written
            && !is_built_in
            && (has_unknown_keyword || (is_numpy && arguments.positional.len() > definition.parameters.len()))
    }
}

//! What CPython raises an exception for, in its words.

use std::rc::Rc;

use xc_frontend::{
    ClassId, Constant, DefinitionId, Fix, Hint, Intrinsic, KnownClass, Missing, ModuleRole, Symbol, VariableScope,
    mistyped_name, nearest_name,
};

use super::{Culprits, FailureKind, WrongCall, plural};
use crate::types::Member;
use crate::world::World;

#[derive(Clone, Debug)]
pub enum Mistake {
    /// A call of the library's `mistake`.
    Library(ClassId, Template),

    UnboundVariable(Symbol, VariableScope),
    /// Nothing stores it before this read.
    UnassignedGlobal(Symbol),
    /// With `is_declared`, the module would have the name if the code that assigns it had run.
    CannotImport {
        owner: Member,
        name: Symbol,
        is_declared: bool,
    },

    NoAttribute {
        owner: Member,
        name: Symbol,
        is_declared: bool,
    },
    NoSuperAttribute(Symbol),
    WrongSuperReceiver,
    CannotAddAttribute {
        owner: Member,
        name: Symbol,
    },
    ReadOnlyAttribute {
        owner: Member,
        name: Symbol,
    },
    NoSetter {
        owner: Member,
        name: Symbol,
        getter: DefinitionId,
    },
    NoDeleter {
        owner: Member,
        name: Symbol,
    },
    ImmutableClass {
        class: ClassId,
        name: Symbol,
    },
    ReassignedEnumMember(Symbol),

    NotCallable(Member),
    WrongCall(Rc<WrongCall>),
    WrongReceiver {
        class: ClassId,
        method: Symbol,
        receiver: Member,
    },
    IntrinsicArguments(Intrinsic, usize),
    TypeArguments,
    TakesNoArguments(ClassId),
    AbstractClass {
        class: ClassId,
        methods: Vec<Symbol>,
    },
    NotInstantiable(ClassId),
    InitialiserResult(Member),

    Expected {
        class: ClassId,
        found: Member,
    },
    ExpectedClass(Member),
    SubclassOfNoClass(Member),
    /// The second argument of `isinstance` or `issubclass`.
    NoClasses(Intrinsic, Member),
    NotAnException,
    TupleIndex,
}

/// A message in which each `{}` stands for a subject's class, and each `{!c}` for its constant value.
#[derive(Clone, Debug)]
pub struct Template {
    pub text: Rc<str>,
    pub subjects: Culprits,
}

impl Mistake {
    pub fn exception(&self, world: &mut World) -> ClassId {
        use Mistake::*;
        world.class(match self {
            Library(class, _) => return *class,
            UnboundVariable(_, VariableScope::Local | VariableScope::Shared) => KnownClass::UnboundLocalError,
            UnboundVariable(..) | UnassignedGlobal(_) => KnownClass::NameError,
            CannotImport { .. } => KnownClass::ImportError,
            NoAttribute { .. }
            | NoSuperAttribute(_)
            | CannotAddAttribute { .. }
            | ReadOnlyAttribute { .. }
            | NoSetter { .. }
            | NoDeleter { .. }
            | ReassignedEnumMember(_) => KnownClass::AttributeError,
            TupleIndex => KnownClass::IndexError,
            _ => KnownClass::TypeError,
        })
    }

    pub(super) fn kind(&self, world: &World) -> FailureKind {
        use Mistake::*;
        match *self {
            UnboundVariable(..)
            | UnassignedGlobal(_)
            | CannotImport { is_declared: true, .. }
            | NoAttribute { is_declared: true, .. } => FailureKind::Unbound,
            CannotImport { owner, name, .. } => FailureKind::Absent(missing_name(world, owner, name)),
            NoAttribute { name, .. } => FailureKind::MissingAttribute(name),
            _ => FailureKind::Raises,
        }
    }

    pub fn culprits(&self) -> Culprits {
        use Mistake::*;
        match *self {
            Library(_, ref template) => template.fields().filter(|it| !it.by_value).map(|it| it.subject).collect(),
            WrongCall(ref call) => call.receiver.into_iter().collect(),
            NoAttribute { owner: culprit, .. }
            | CannotAddAttribute { owner: culprit, .. }
            | ReadOnlyAttribute { owner: culprit, .. }
            | NoSetter { owner: culprit, .. }
            | NoDeleter { owner: culprit, .. }
            | WrongReceiver { receiver: culprit, .. }
            | Expected { found: culprit, .. }
            | NotCallable(culprit)
            | InitialiserResult(culprit)
            | ExpectedClass(culprit)
            | SubclassOfNoClass(culprit)
            | NoClasses(_, culprit) => [culprit].into_iter().collect(),
            _ => Culprits::new(),
        }
    }

    pub fn message(&self, world: &mut World) -> String {
        use Mistake::*;
        const LACKING: &str = "where it is not associated with a value";
        let culprit = self.culprits().first().map_or("", |&culprit| world.class_name(culprit).as_str());
        let named = |class: ClassId| world.env.classes[class].name;
        match *self {
            Library(_, ref template) => template.filled(world),
            UnboundVariable(name, VariableScope::Local | VariableScope::Shared) => {
                format!("cannot access local variable '{name}' {LACKING}")
            }
            UnboundVariable(name, VariableScope::Enclosing) => {
                format!("cannot access free variable '{name}' {LACKING} in enclosing scope")
            }
            UnboundVariable(name, VariableScope::Module) | UnassignedGlobal(name) => {
                format!("name '{name}' is not defined")
            }
            CannotImport { owner, name, .. } => missing_name(world, owner, name).message(),
            NoAttribute { owner, name, .. } => match world.types.member_constant(owner) {
                Some(&Constant::Module(id)) => {
                    Missing::Attribute { module: world.env.modules[id].name, name }.message()
                }
                Some(&Constant::Class(class)) => format!("type object '{}' has no attribute '{name}'", named(class)),
                _ => format!("'{culprit}' object has no attribute '{name}'"),
            },
            NoSuperAttribute(name) => format!("'super' object has no attribute '{name}'"),
            WrongSuperReceiver => "super(type, obj): obj must be an instance or subtype of type".into(),
            CannotAddAttribute { name, .. } => format!("'{culprit}' object has no attribute '{name}'"),
            ReadOnlyAttribute { name, .. } => format!("'{culprit}' object attribute '{name}' is read-only"),
            NoSetter { getter, .. } if world.env.definitions[getter].library => "can't set attribute".into(),
            NoSetter { name, .. } => format!("property '{name}' of '{culprit}' object has no setter"),
            NoDeleter { name, .. } => format!("property '{name}' of '{culprit}' object has no deleter"),
            ImmutableClass { class, name } => {
                format!("cannot set '{name}' attribute of immutable type '{}'", named(class))
            }
            ReassignedEnumMember(name) => format!("cannot reassign member '{name}'"),
            NotCallable(_) => format!("'{culprit}' object is not callable"),
            WrongCall(ref call) => call.message(world),
            WrongReceiver { class, method, .. } => {
                format!("descriptor '{method}' for '{}' objects doesn't apply to a '{culprit}' object", named(class))
            }
            IntrinsicArguments(intrinsic, count) => {
                format!("{}() cannot take {count} arguments", intrinsic.shown_name())
            }
            TypeArguments => "type() takes 1 or 3 arguments".into(),
            TakesNoArguments(class) => format!("{}() takes no arguments", named(class)),
            AbstractClass { class, ref methods } => {
                let (plural, names) = (plural(methods.len()), Vec::from_iter(methods.iter().map(|it| it.as_str())));
                format!(
                    "Can't instantiate abstract class {} with abstract method{plural} {}",
                    named(class),
                    names.join(", ")
                )
            }
            NotInstantiable(class) => format!("cannot create '{}' instances", named(class)),
            InitialiserResult(_) => format!("__init__() should return None, not '{culprit}'"),
            Expected { class, .. } => format!("expected {}, not '{culprit}'", named(class)),
            ExpectedClass(_) => format!("expected a class, not '{culprit}'"),
            SubclassOfNoClass(_) => "issubclass() arg 1 must be a class".into(),
            NoClasses(Intrinsic::IsInstance, _) => {
                "isinstance() arg 2 must be a type, a tuple of types, or a union".into()
            }
            NoClasses(..) => "issubclass() arg 2 must be a class, a tuple of classes, or a union".into(),
            NotAnException => "exceptions must derive from BaseException".into(),
            TupleIndex => "tuple index out of range".into(),
        }
    }

    pub(super) fn hint(&self, world: &mut World) -> Option<Hint> {
        let culprits: Vec<_> = self.culprits().into_iter().filter_map(|culprit| world.known_as(culprit)).collect();
        match self {
            Mistake::UnboundVariable(name, _) => Some(format!("give '{name}' a value on every path to here").into()),
            Mistake::UnassignedGlobal(name) => Some(format!("nothing assigns '{name}' before this runs").into()),
            Mistake::WrongCall(call) => call.hint(world),
            Mistake::NoAttribute { .. } if culprits == [KnownClass::NoneType] => {
                Some("test it with 'is None' first".into())
            }
            &Mistake::NoAttribute { name, .. } | &Mistake::CannotImport { name, .. }
                if let Some(meant) = self.meant_name(world) =>
            {
                Some(Fix::Attribute { written: name, meant }.into())
            }
            _ if culprits.iter().any(|it| matches!(it, KnownClass::Function | KnownClass::Method)) => {
                Some("did you mean to call it, with '()'?".into())
            }
            _ => None,
        }
    }

    pub(super) fn meant_name(&self, world: &mut World) -> Option<Symbol> {
        match *self {
            Mistake::NoAttribute { owner, name, .. } if world.known_as(owner) != Some(KnownClass::NoneType) => {
                nearest_name(name, world.attribute_names(owner))
            }
            Mistake::CannotImport { owner, name, .. } => mistyped_name(name, world.attribute_names(owner)),
            _ => None,
        }
    }
}

fn missing_name(world: &World, owner: Member, name: Symbol) -> Missing {
    let Some(&Constant::Module(module)) = world.types.member_constant(owner) else {
        unreachable!("names are imported from modules")
    };
    Missing::Name { module: world.env.modules[module].name, name }
}

struct Field<'a> {
    before: &'a str,
    after: &'a str,
    subject: Member,
    by_value: bool,
}

impl Template {
    fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.subjects.iter().scan(&*self.text, |rest, &subject| {
            let splits =
                [("{}", false), ("{!c}", true)].map(|(field, by_value)| Some((rest.split_once(field)?, by_value)));
            let ((before, after), by_value) =
                splits.into_iter().flatten().min_by_key(|((before, _), _)| before.len())?;
            *rest = after;
            Some(Field { before, after, subject, by_value })
        })
    }

    fn filled(&self, world: &mut World) -> String {
        let (mut message, mut rest) = (String::new(), &*self.text);
        for Field { before, after, subject, by_value } in self.fields() {
            message += before;
            message += &match world.types.member_constant(subject).filter(|_| by_value) {
                Some(Constant::Str(text)) => text.to_string(),
                Some(Constant::Int(number)) => number.to_string(),
                Some(&Constant::Class(class)) => world.env.classes[class].name.to_string(),
                _ => name_in_messages(world, subject),
            };
            rest = after;
        }
        message + rest
    }
}

/// The class's name in CPython's messages, which has the module for a class that is written in C.
fn name_in_messages(world: &mut World, member: Member) -> String {
    use KnownClass::{DefaultDict, Deque, OrderedDict, Partial};
    let class = world.visible_class(member);
    let (class, env) = (&world.env.classes[class], world.env);
    match env.has_role(class.module, ModuleRole::NamedInMessages)
        || matches!(class.known, Some(Deque | DefaultDict | OrderedDict | Partial))
    {
        true => format!("{}.{}", env.modules[class.module].top_package(), class.name),
        false => class.name.to_string(),
    }
}

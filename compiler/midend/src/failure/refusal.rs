//! What xc cannot compile, each with what to write instead.

use std::rc::Rc;

use xc_frontend::{ClassId, DefinitionId, Fix, Hint, Intrinsic, Symbol, mistyped_name};

use super::{Mistake, WrongCall};
use crate::types::Member;
use crate::world::World;

/// How deeply tuples may nest, and how many parts a type may have.
pub const MOST_TUPLES: u32 = 8;
pub const MOST_MEMBERS: u32 = 20_000;

#[derive(Clone, Debug)]
pub enum Refusal {
    /// A call of the library's `unsupported`. An empty hint is none.
    Library {
        message: Rc<str>,
        hint: Rc<str>,
    },
    /// The library has broken an intrinsic's precondition.
    MisusedIntrinsic,

    /// CPython has it, and the library does not.
    LackingAttribute {
        owner: Member,
        name: Symbol,
    },
    LackingSuperAttribute(Symbol),
    LackingParameter(Rc<WrongCall>),
    KeywordsForIntrinsic(Intrinsic),

    TooManyParts(DefinitionId),
    TooDeep(DefinitionId),
    EverNewTypes(DefinitionId),

    ComputedName,
    ComputedText,
    UnknownLength,
    /// The second argument of `isinstance` or `issubclass`.
    UnknownClasses(Intrinsic),
    UnreadableAnnotation,
    NotForC(Symbol),

    ClassFromType,
    SkippedInitialiser(ClassId),
    SkippedBaseInitialiser(Member),
    MethodFromNoFunction,
    MonkeyPatch {
        owner: Symbol,
        name: Symbol,
        is_class: bool,
    },
    SpecialAssignment(Symbol),
    DeletedDefinition(Symbol),
    RemovedFromNamespace(Symbol),

    AssignedInvariant(Symbol),
    AttributeOfHostFunction(Symbol),
    NewAttributeOfHostClass {
        class: ClassId,
        name: Symbol,
    },
    AllAttributesOfHostObject,
}

impl Refusal {
    pub(super) fn message(&self, world: &mut World) -> String {
        use Refusal::*;
        match *self {
            Library { ref message, .. } => message.to_string(),
            MisusedIntrinsic => "an intrinsic was given what it does not take".into(),
            LackingAttribute { owner, name } => {
                Mistake::NoAttribute { owner, name, is_declared: false }.message(world) + " in xc"
            }
            LackingSuperAttribute(name) => Mistake::NoSuperAttribute(name).message(world) + " in xc",
            LackingParameter(ref call) => call.python_message(world) + " in xc",
            KeywordsForIntrinsic(intrinsic) => {
                format!("{}() takes only plain positional arguments", intrinsic.shown_name())
            }
            TooManyParts(id) => {
                format!("{} builds a value whose type has over {MOST_MEMBERS} parts", builder(world, id))
            }
            TooDeep(id) => {
                format!(
                    "{} builds a value whose type is too large: tuples may nest {MOST_TUPLES} deep",
                    builder(world, id)
                )
            }
            EverNewTypes(id) => {
                format!("'{}' calls itself with ever new types of arguments", world.env.definitions[id].qualified_name)
            }
            ComputedName => "computed attribute names are not supported".into(),
            ComputedText => "this needs a string that is known at compile time".into(),
            UnknownLength => "this needs a tuple whose length is known at compile time".into(),
            UnknownClasses(test) => format!("{}() needs a tuple of classes whose length is fixed", test.shown_name()),
            UnreadableAnnotation => "this function's annotation cannot be read".into(),
            NotForC(symbol) => format!("'{symbol}' has a parameter or a result that cannot be passed to C"),
            ClassFromType => "making a class with type() is not supported".into(),
            SkippedInitialiser(class) => {
                format!("making a '{}' without calling its __init__ is not supported", world.env.classes[class].name)
            }
            SkippedBaseInitialiser(object) => {
                format!("this '{}' has not been set up by the class that it derives from", world.class_name(object))
            }
            MethodFromNoFunction => "only a function can be made a method".into(),
            MonkeyPatch { owner, name, .. } => {
                format!("monkey-patching is not supported: cannot assign '{owner}.{name}'")
            }
            SpecialAssignment(name) => format!("assigning '{name}' is not supported"),
            DeletedDefinition(name) => {
                format!("cannot delete '{name}': only what was assigned as an attribute can be deleted")
            }
            RemovedFromNamespace(name) => format!("'{name}' cannot be removed from __dict__"),
            AssignedInvariant(name) => format!("cannot assign '{name}': it is declared invariant"),
            AttributeOfHostFunction(name) => {
                format!("a kernel cannot assign '{name}' on one of the script's functions")
            }
            NewAttributeOfHostClass { class, name } => {
                format!("a kernel cannot give '{}' the new attribute '{name}'", world.env.classes[class].name)
            }
            AllAttributesOfHostObject => {
                "a kernel cannot go through all the attributes of one of the script's objects".into()
            }
        }
    }

    pub(super) fn hint(&self, world: &mut World) -> Option<Hint> {
        use Refusal::*;
        let hint = match *self {
            Library { ref hint, .. } if !hint.is_empty() => hint,
            LackingAttribute { owner, name } => match mistyped_name(name, world.attribute_names(owner)) {
                Some(meant) => return Some(Fix::Attribute { written: name, meant }.into()),
                None => "docs/language.md and docs/modules.md say what is supported",
            },
            LackingParameter(ref call) => return call.hint(world),
            TooManyParts(_) => "use a list",
            TooDeep(_) => "use a list, or a class with a field for the rest of the chain",
            EverNewTypes(_) => "pass the same types at each level, such as a list or an instance of a class",
            ComputedName => "use a dict, or a literal name",
            ComputedText => "write it as a literal",
            UnknownLength => "write the items out",
            UnknownClasses(_) => "write the tuple out",
            UnreadableAnnotation => "name the class",
            NotForC(_) => {
                "annotate it with int, float, bool, a numpy scalar type, or a buffer such as bytes or bytearray"
            }
            ClassFromType => "use a class statement",
            SkippedInitialiser(_) => "call the class",
            SkippedBaseInitialiser(_) => "call super().__init__(...) in its __init__",
            MethodFromNoFunction => "use functools.partial",
            MonkeyPatch { is_class: true, .. } => "override it in a subclass",
            RemovedFromNamespace(_) => "use del or delattr()",
            AssignedInvariant(_) => "take it out of kernel_invariants, or drop its Final",
            AttributeOfHostFunction(_) => "keep it in a global variable or an object",
            NewAttributeOfHostClass { .. } => "give it a first value in the class",
            AllAttributesOfHostObject => "do that in a function that runs on the host",
            Library { .. }
            | MisusedIntrinsic
            | LackingSuperAttribute(_)
            | KeywordsForIntrinsic(_)
            | MonkeyPatch { .. }
            | SpecialAssignment(_)
            | DeletedDefinition(_) => return None,
        };
        Some(hint.into())
    }
}

fn builder(world: &World, id: DefinitionId) -> String {
    let definition = &world.env.definitions[id];
    let has_name = !definition.library && !definition.name.as_str().starts_with('<');
    if has_name { format!("'{}'", definition.qualified_name) } else { "this".to_owned() }
}

//! A definition's constraints: a control-flow graph in SSA form with no types. Each value is a slot for the solver,
//! and each step is a constraint on its operands and result.
//!
//! Whatever can be said as a call is a call, to a hook (see `docs/library.md`).

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use crate::{Annotation, ClassId, Constant, DefinitionId, Fault, GlobalId, Marker, ModuleId, Operator, Span, Symbol};

crate::id!(BlockId, "b");
crate::id!(ValueId, "v");

pub type Values = SmallVec<[ValueId; 4]>;

#[derive(Debug)]
pub struct Body {
    /// Block 0 is the entry, and nothing jumps to it. Its parameters are the closure, if the definition has one,
    /// and then the definition's parameters. The entry reaches every block, and a block comes after its dominators.
    pub blocks: PrimaryMap<BlockId, Block>,
    /// For each value, the variable that it was first assigned to.
    pub values: PrimaryMap<ValueId, Option<Symbol>>,
}

#[derive(Debug)]
pub struct Block {
    pub parameters: Values,
    pub steps: Vec<Step>,
    pub exit: Exit,
    /// Of the exit.
    pub span: Span,
    /// Where an exception from a step or from the exit goes. That block's first parameter is the exception and
    /// `arguments` are the rest, so they are all defined before this block's first step. Only handler edges lead
    /// to such a block.
    pub handler: Option<Edge>,
    /// The classes that the enclosing `except` clauses of this definition name, where the frontend can tell. A sure
    /// failure that they catch is a warning and not an error.
    pub caught: Vec<ClassId>,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub block: BlockId,
    pub arguments: Values,
}

#[derive(Debug)]
pub enum Exit {
    Goto(Edge),
    /// The condition is a `bool`.
    Branch {
        condition: ValueId,
        then: Edge,
        otherwise: Edge,
    },
    /// `explicit` is false where control falls off the end.
    Return {
        value: ValueId,
        explicit: bool,
    },
    /// The value is a raised exception: a handler's parameter, or the result of the hook `prepare_raise`. A `fresh`
    /// raise adds its line to the traceback.
    Raise {
        exception: ValueId,
        fresh: bool,
    },
    Unreachable,
}

/// A step with nothing to give gives `None`.
#[derive(Debug)]
pub struct Step {
    pub result: ValueId,
    pub operation: Operation,
    pub span: Span,
}

#[derive(Debug)]
pub enum Operation {
    Constant(Constant),
    /// One of several `bool`s, `int`s, `float`s, `str`s or `bytes`, all of one class. The index is known to be valid.
    ConstantAt {
        constants: Rc<[Constant]>,
        index: ValueId,
    },
    Tuple(Values),
    /// A new `Buffer` that holds exactly these values.
    Buffer(Values),
    /// A closure with all its variables: values that never change afterwards, and boxes for the rest.
    NewClosure {
        definition: DefinitionId,
        variables: Values,
    },
    ClosureVariable {
        closure: ValueId,
        index: u32,
    },
    /// An object with no field set, for a box (the hook class `Box`) or a generator's frame.
    New(ClassId),
    /// These three reach a field directly, and the frontend never reads one that it has not stored. A field can
    /// hold `Marker::Unbound`. `TakeField` leaves the field without a value.
    LoadField {
        object: ValueId,
        name: Symbol,
    },
    TakeField {
        object: ValueId,
        name: Symbol,
    },
    StoreField {
        object: ValueId,
        name: Symbol,
        value: ValueId,
    },
    /// Raises `NameError` if the global is unbound.
    LoadGlobal(GlobalId),
    /// `definite` if this is top-level code of the global's module that no `if`, loop, `try` or `with` encloses.
    StoreGlobal {
        global: GlobalId,
        value: ValueId,
        definite: bool,
    },
    DeleteGlobal(GlobalId),
    /// The value, unless it is `Marker::Unbound`. Only where the frontend cannot tell that it is bound.
    RequireBound {
        value: ValueId,
        name: Symbol,
        scope: VariableScope,
    },
    GetAttribute {
        object: ValueId,
        name: Symbol,
    },
    SetAttribute {
        object: ValueId,
        name: Symbol,
        value: ValueId,
    },
    DeleteAttribute {
        object: ValueId,
        name: Symbol,
    },
    /// `super().name` in a method of `class`. The receiver is an instance or a class.
    SuperAttribute {
        class: ClassId,
        receiver: ValueId,
        name: Symbol,
    },
    Call {
        callee: ValueId,
        arguments: Arguments,
    },
    /// `GetAttribute` and `Call` in one, where evaluating the arguments first cannot be told apart.
    CallMethod {
        object: ValueId,
        name: Symbol,
        arguments: Arguments,
    },
    Operator(Operator, Values),
    /// A `bool`: whether the value passes the test, which is never `Test::Truthy`.
    Test(ValueId, Test),
    /// The value, with only the members for which the test can have this outcome.
    Narrow {
        value: ValueId,
        test: Test,
        outcome: bool,
    },
    /// A `bool`: whether the mask is a literal under which the leaves' arithmetic may wrap, and they are all `int`s.
    /// The mask of `%` is a `modulus`.
    MayWrap {
        mask: ValueId,
        modulus: bool,
        leaves: Values,
    },
    /// Reports a value that does not fit the annotation of `name`. It does nothing at run time.
    Check {
        value: ValueId,
        name: Symbol,
        annotation: Annotation,
    },
    /// Where CPython would drop a variable's value. Only in programs where a finalizer could tell.
    KeepAlive(ValueId),
    /// What CPython would hold if the rest of the block raised. Only in the same programs.
    Hold(Holding),
    /// For an editor: the step's text has this value.
    Observe(ValueId),
    /// For a debugger: the variable now has this value.
    Show {
        name: Symbol,
        value: ValueId,
    },
    /// `from module import name`.
    ImportMember {
        module: ModuleId,
        name: Symbol,
    },
    /// Code that cannot work, which matters only if the program reaches it. It gives no value, and follows from
    /// these values, so it is not reported if an earlier mistake has left one of them missing.
    Fail(Rc<Fault>, Values),
    /// Stands for a syntax error that the frontend has reported. It gives no value.
    Invalid,
}

/// Each list is in the order that its values are dropped.
#[derive(Clone, Default, Debug)]
pub struct Holding {
    /// Results that are still to be used, and the states of loops.
    pub temporaries: Values,
    /// The variables of comprehensions.
    pub inner: Values,
    pub variables: Values,
    /// The function returns next, and is not just suspended.
    pub ends_frame: bool,
}

/// Decides which exception an unbound variable raises.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum VariableScope {
    Local,
    /// A local that closures can assign.
    Shared,
    Enclosing,
    Module,
}

/// A question that a value's run-time type answers.
#[derive(Clone, Copy, Debug)]
pub enum Test {
    IsNone,
    IsNotImplemented,
    IsMarker(Marker),
    /// `isinstance`, against a class or nested tuples of classes. It also opens a raised exception.
    IsInstance(ValueId),
    /// `type(value) is class`.
    HasClass(ValueId),
    /// Whether the value's class defines this attribute as anything but `None`.
    HasMethod(Symbol),
    IsCallable,
    /// Whether a sequence pattern can match: a tuple of a fitting length, or a class with `_is_sequence`, whose
    /// length is still to be compared.
    IsSequence {
        length: u32,
        starred: bool,
    },
    /// Only for narrowing: `None` is never true, and an object with no `__bool__` or `__len__` never false.
    Truthy,
}

#[derive(Clone, Default, Debug)]
pub struct Arguments {
    pub positional: Values,
    /// The positional arguments from the first `*` on, as one tuple.
    pub star: Option<ValueId>,
    pub keywords: Vec<(Symbol, ValueId)>,
    /// All the `**` arguments as one record of keywords or mapping.
    pub double_star: Option<ValueId>,
}

/// Writes the operand visitors once for shared and once for mutable access.
macro_rules! operand_visitors {
    ($operands:ident, $edges:ident, $($mutable:tt)?) => {
        impl Arguments {
            pub fn $operands(&$($mutable)? self) -> impl Iterator<Item = &$($mutable)? ValueId> {
                let Arguments { positional, star, keywords, double_star } = self;
                let keywords = IntoIterator::into_iter(keywords).map(|(_, value)| value);
                IntoIterator::into_iter(positional).chain(star).chain(keywords).chain(double_star)
            }
        }

        impl Operation {
            pub fn $operands(&$($mutable)? self) -> SmallVec<[&$($mutable)? ValueId; 4]> {
                match self {
                    Operation::Constant(_)
                    | Operation::New(_)
                    | Operation::LoadGlobal(_)
                    | Operation::DeleteGlobal(_)
                    | Operation::ImportMember { .. }
                    | Operation::Invalid => SmallVec::new(),
                    Operation::Tuple(values)
                    | Operation::Buffer(values)
                    | Operation::Fail(_, values)
                    | Operation::NewClosure { variables: values, .. }
                    | Operation::Operator(_, values) => IntoIterator::into_iter(values).collect(),
                    Operation::ClosureVariable { closure: value, .. }
                    | Operation::ConstantAt { index: value, .. }
                    | Operation::LoadField { object: value, .. }
                    | Operation::TakeField { object: value, .. }
                    | Operation::StoreGlobal { value, .. }
                    | Operation::RequireBound { value, .. }
                    | Operation::GetAttribute { object: value, .. }
                    | Operation::DeleteAttribute { object: value, .. }
                    | Operation::SuperAttribute { receiver: value, .. }
                    | Operation::Check { value, .. }
                    | Operation::Show { value, .. }
                    | Operation::Observe(value)
 | Operation::KeepAlive(value) => [value].into_iter().collect(),
                    Operation::StoreField { object, value, .. } | Operation::SetAttribute { object, value, .. } => {
                        [object, value].into_iter().collect()
                    }
                    Operation::Call { callee: first, arguments }
                    | Operation::CallMethod { object: first, arguments, .. } => {
                        [first].into_iter().chain(arguments.$operands()).collect()
                    }
                    Operation::Test(value, test) | Operation::Narrow { value, test, .. } => match test {
                        Test::IsInstance(class) | Test::HasClass(class) => [value, class].into_iter().collect(),
                        _ => [value].into_iter().collect(),
                    },
                    Operation::Hold(Holding { temporaries, inner, variables, .. }) => {
                        IntoIterator::into_iter(temporaries).chain(inner).chain(variables).collect()
                    }
                    Operation::MayWrap { mask, leaves, .. } => [mask].into_iter().chain(leaves).collect(),
                }
            }
        }

        impl Exit {
            pub fn $edges(&$($mutable)? self) -> SmallVec<[&$($mutable)? Edge; 2]> {
                match self {
                    Exit::Goto(edge) => [edge].into_iter().collect(),
                    Exit::Branch { then, otherwise, .. } => [then, otherwise].into(),
                    Exit::Return { .. } | Exit::Raise { .. } | Exit::Unreachable => SmallVec::new(),
                }
            }

            /// The value that the exit itself reads, without the arguments of its edges.
            pub fn $operands(&$($mutable)? self) -> Option<&$($mutable)? ValueId> {
                match self {
                    Exit::Branch { condition: value, .. }
                    | Exit::Return { value, .. }
                    | Exit::Raise { exception: value, .. } => Some(value),
                    Exit::Goto(_) | Exit::Unreachable => None,
                }
            }
        }
    };
}

operand_visitors!(operands, edges,);
operand_visitors!(operands_mut, edges_mut, mut);

//! Whether types fit annotations, and how annotations are written.

use xc_frontend::{Annotation, ClassId, Constant, Environment, KnownClass, ModuleRole, Protocol, TypeVariableId};

use crate::semantics::element_field;
use crate::solver::Solution;
use crate::types::{CellId, CellKind, Member, Ty};

/// How far into containers and objects an annotation is followed.
const DEEPEST: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Fit {
    Never,
    Sometimes,
    Always,
}

impl Fit {
    fn from_bool(fits: bool) -> Fit {
        if fits { Fit::Always } else { Fit::Never }
    }
}

impl Solution {
    pub(crate) fn fit(&mut self, env: &Environment, ty: Ty, annotation: &Annotation) -> Fit {
        self.fit_within(env, ty, annotation, DEEPEST)
    }

    fn fit_within(&mut self, env: &Environment, ty: Ty, annotation: &Annotation, depth: u32) -> Fit {
        let members = self.types.members(ty);
        let fits = members.iter().map(|&member| self.member_fit(env, member, annotation, depth));
        fits.reduce(|all, fit| if all == fit { fit } else { Fit::Sometimes }).unwrap_or(Fit::Always)
    }

    fn member_fit(&mut self, env: &Environment, member: Member, annotation: &Annotation, depth: u32) -> Fit {
        let constant = self.types.member_constant(member).cloned();
        if depth == 0
            || member == Member::Raised
            || matches!(constant, Some(Constant::Marker(_) | Constant::NotImplemented))
        {
            return Fit::Always;
        }
        let parts = match annotation {
            Annotation::Any | Annotation::Const | Annotation::Storage(_) => return Fit::Always,
            Annotation::Never => return Fit::Never,
            Annotation::None => return Fit::from_bool(constant == Some(Constant::None)),
            Annotation::Callable => return Fit::from_bool(self.world(env).is_callable(member)),
            Annotation::Type(_) => return Fit::from_bool(matches!(constant, Some(Constant::Class(_)))),
            Annotation::Union(options) => return self.best_fit(env, member, options, depth),
            Annotation::Variable(variable) => {
                let variable = &env.type_variables[*variable];
                let options: Vec<_> = variable.constraints.iter().chain(&variable.bound).cloned().collect();
                return if options.is_empty() { Fit::Always } else { self.best_fit(env, member, &options, depth - 1) };
            }
            Annotation::Tuple(items) => match self.types.tuple_fields(member) {
                Some(fields) if fields.len() == items.len() => {
                    fields.iter().copied().zip(items.iter().cloned()).collect()
                }
                Some(_) => return Fit::Never,
                None => return Fit::from_bool(self.is_tuple(env, member)),
            },
            Annotation::VariableTuple(item) if self.is_tuple(env, member) => {
                self.contents(env, member).into_iter().map(|ty| (ty, (**item).clone())).collect()
            }
            Annotation::Class(class, arguments) if self.counts_as(env, member, *class) => {
                self.annotated_parts(env, member, *class, arguments)
            }
            Annotation::VariableTuple(_) | Annotation::Class(..) => return Fit::Never,
        };
        parts.iter().map(|(ty, part)| self.fit_within(env, *ty, part, depth - 1)).min().unwrap_or(Fit::Always)
    }

    fn best_fit(&mut self, env: &Environment, member: Member, options: &[Annotation], depth: u32) -> Fit {
        options.iter().map(|option| self.member_fit(env, member, option, depth)).max().unwrap_or(Fit::Never)
    }

    fn is_tuple(&mut self, env: &Environment, member: Member) -> bool {
        let mut world = self.world(env);
        let tuple = world.class(KnownClass::Tuple);
        world.is_instance(member, tuple)
    }

    /// Whether the member is an instance, or what type checkers accept in place of one.
    fn counts_as(&mut self, env: &Environment, member: Member, class: ClassId) -> bool {
        let mut world = self.world(env);
        if world.is_instance(member, class) {
            return true;
        }
        let own = world.class_of(member);
        let [is_integer, is_real, is_indexed] =
            ["__index__", "__float__", "__getitem__"].map(|name| world.has_method(member, name.into()));
        let is_numpy = |class: ClassId| env.has_role(env.classes[class].module, ModuleRole::Numpy);
        match env.classes[class].known {
            // ARTIQ's annotations convert what they can, and bound nothing.
            Some(KnownClass::ArtiqInt32 | KnownClass::ArtiqInt64) => true,
            Some(KnownClass::Int) => is_integer && is_numpy(own),
            Some(KnownClass::Float | KnownClass::Complex) => is_integer || is_real,
            Some(KnownClass::Bool) => env.classes[own].known == Some(KnownClass::NumpyBool),
            Some(KnownClass::Sequence | KnownClass::MutableSequence) => is_indexed,
            Some(KnownClass::Bytes) => {
                matches!(env.classes[own].known, Some(KnownClass::Bytearray | KnownClass::Memoryview))
            }
            Some(KnownClass::Ndarray) => false,
            // A scalar type converts what is stored under it.
            _ => is_numpy(class) && (is_integer || is_real),
        }
    }

    /// The types within a member that a class's arguments speak of.
    fn annotated_parts(
        &mut self,
        env: &Environment,
        member: Member,
        class: ClassId,
        arguments: &[Annotation],
    ) -> Vec<(Ty, Annotation)> {
        if env.classes[class].library {
            let contents = self.contents(env, member);
            if self.types.tuple_fields(member).is_some() && arguments.len() == 1 {
                return contents.into_iter().map(|ty| (ty, arguments[0].clone())).collect();
            }
            return contents.into_iter().zip(arguments.iter().cloned()).collect();
        }
        let Member::Cell(cell) = member else { return Vec::new() };
        let (cell, class) = (self.types.root(cell), &env.classes[class]);
        let choices: Vec<_> = class.type_parameters.iter().copied().zip(arguments.iter().cloned()).collect();
        let generic = class.fields.iter().filter(|(_, field)| !choices.is_empty() && !variables_in(field).is_empty());
        generic.map(|(&name, field)| (self.slots().field_type(cell, name), substitute(field, &choices))).collect()
    }

    /// What a builtin container holds: a tuple's items, or the elements of its buffers, keys before values.
    pub(crate) fn contents(&mut self, env: &Environment, member: Member) -> Vec<Ty> {
        const CONTAINERS: &[KnownClass] = &[
            KnownClass::List,
            KnownClass::Dict,
            KnownClass::Set,
            KnownClass::Frozenset,
            KnownClass::Deque,
            KnownClass::Tuple,
            KnownClass::DefaultDict,
            KnownClass::OrderedDict,
            KnownClass::Counter,
        ];
        if let Some(items) = self.types.tuple_fields(member) {
            return items.to_vec();
        }
        let Some(class) = self.world(env).known_as(member).filter(|class| CONTAINERS.contains(class)) else {
            return Vec::new();
        };
        if let (Member::Cell(cell), KnownClass::Tuple) = (member, class) {
            let held = {
                let cell = self.types.root(cell);
                self.types.members(self.slots().field_type(cell, Protocol::Contents.symbol()))
            };
            return held.iter().flat_map(|&tuple| self.contents(env, tuple)).collect();
        }
        self.buffers_of(member).into_iter().map(|buffer| self.slots().field_type(buffer, element_field())).collect()
    }

    /// The buffers in a member's own fields.
    pub(crate) fn buffers_of(&self, member: Member) -> Vec<CellId> {
        let fields = match member {
            Member::Cell(cell) => {
                self.slots().fields_of(self.types.root_of(cell)).into_iter().map(|(_, ty)| ty).collect()
            }
            Member::Record(record) => self.types.record_of(record).fields.to_vec(),
            _ => Vec::new(),
        };
        let buffer = |ty| match self.types.only(ty)? {
            Member::Cell(cell) if self.types.cell_kind(cell) == CellKind::Buffer => Some(self.types.root_of(cell)),
            _ => None,
        };
        fields.into_iter().filter_map(buffer).collect()
    }
}

pub fn variables_in(annotation: &Annotation) -> Vec<TypeVariableId> {
    match annotation {
        Annotation::Variable(variable) => vec![*variable],
        Annotation::Class(_, parts) | Annotation::Tuple(parts) | Annotation::Union(parts) => {
            parts.iter().flat_map(variables_in).collect()
        }
        Annotation::VariableTuple(part) | Annotation::Type(part) => variables_in(part),
        _ => Vec::new(),
    }
}

fn substitute(annotation: &Annotation, choices: &[(TypeVariableId, Annotation)]) -> Annotation {
    let all = |parts: &[Annotation]| parts.iter().map(|part| substitute(part, choices)).collect();
    match annotation {
        Annotation::Variable(variable) => {
            choices.iter().find(|(id, _)| id == variable).map_or(annotation, |(_, choice)| choice).clone()
        }
        Annotation::Class(class, parts) => Annotation::Class(*class, all(parts)),
        Annotation::Tuple(parts) => Annotation::Tuple(all(parts)),
        Annotation::Union(parts) => Annotation::Union(all(parts)),
        Annotation::VariableTuple(part) => Annotation::VariableTuple(Box::new(substitute(part, choices))),
        _ => annotation.clone(),
    }
}

pub fn text(env: &Environment, annotation: &Annotation) -> String {
    let all =
        |parts: &[Annotation], between| parts.iter().map(|part| text(env, part)).collect::<Vec<_>>().join(between);
    match annotation {
        Annotation::Any | Annotation::Const | Annotation::Storage(_) => "Any".to_owned(),
        Annotation::Never => "NoReturn".to_owned(),
        Annotation::None => "None".to_owned(),
        Annotation::Callable => "Callable".to_owned(),
        Annotation::Class(class, parts) if parts.is_empty() => env.classes[*class].name.to_string(),
        Annotation::Class(class, parts) => format!("{}[{}]", env.classes[*class].name, all(parts, ", ")),
        Annotation::Tuple(parts) => {
            format!("tuple[{}]", if parts.is_empty() { "()".to_owned() } else { all(parts, ", ") })
        }
        Annotation::VariableTuple(part) => format!("tuple[{}, ...]", text(env, part)),
        Annotation::Union(parts) => all(parts, " | "),
        Annotation::Type(part) => format!("type[{}]", text(env, part)),
        Annotation::Variable(variable) => match &env.type_variables[*variable] {
            variable if !variable.constraints.is_empty() => {
                format!("{} ({})", variable.name, all(&variable.constraints, " or "))
            }
            variable => variable
                .bound
                .iter()
                .fold(variable.name.to_string(), |name, bound| format!("{name} ({})", text(env, bound))),
        },
    }
}

//! Values of declared types, so that `xc check` can solve an annotated function that nothing calls.

use xc_frontend::{
    Annotation, ClassId, ClassKind, ClassMember, Constant, DefinitionId, Hook, KnownClass, ParameterKind,
    TypeVariableId, static_symbol,
};

use super::call::Arguments;
use super::{Machine, Value, Values};
use crate::annotations::variables_in;
use crate::types::Ty;

/// What each type variable stands for in one round of checking.
type Choices = Vec<(TypeVariableId, Annotation)>;

/// Stops a class whose constructor takes its own instances.
const DEEPEST: u32 = 4;

impl dyn Machine + '_ {
    /// Calls the function once for each choice among its type variables' constraints.
    pub(super) fn call_with_examples(&mut self, function: DefinitionId) -> Option<Value> {
        let definition = &self.env().definitions[function];
        let mut variables: Vec<_> =
            definition.parameters.iter().flat_map(|parameter| &parameter.annotation).flat_map(variables_in).collect();
        let owner = definition.owner;
        variables.extend(owner.iter().flat_map(|&owner| self.env().classes[owner].type_parameters.clone()));
        variables.sort();
        variables.dedup();
        let mut rounds = vec![Choices::new()];
        for variable in variables {
            let declared = self.env().type_variables[variable].clone();
            // A variable with no constraints is rigid: it supports what its bound does, or what any object does.
            let rigid =
                declared.bound.unwrap_or_else(|| Annotation::Class(self.world().class(KnownClass::Object), Vec::new()));
            let options = if declared.constraints.is_empty() { vec![rigid] } else { declared.constraints };
            let extend = |round: &Choices| {
                options.iter().map(|option| [&round[..], &[(variable, option.clone())]].concat()).collect::<Vec<_>>()
            };
            rounds = rounds.iter().flat_map(extend).take(64).collect();
        }
        for choices in rounds {
            self.call_in_round(function, owner, &choices);
        }
        Some(Value::none())
    }

    fn call_in_round(&mut self, function: DefinitionId, owner: Option<ClassId>, choices: &Choices) -> Option<Value> {
        let name = self.env().definitions[function].name;
        let receiver = match owner.map(|owner| (owner, self.env().classes[owner].members.get(&name).cloned())) {
            Some((owner, _)) if name == static_symbol!("__init__") => return self.example_instance(owner, choices, 0),
            Some((owner, Some(ClassMember::Method(_) | ClassMember::Property { .. }))) => {
                Some(self.example_instance(owner, choices, 0)?)
            }
            Some((owner, Some(ClassMember::ClassMethod(_)))) => Some(self.literal(&Constant::Class(owner))),
            None | Some((_, Some(ClassMember::StaticMethod(_)))) => None,
            Some(_) => return None,
        };
        let arguments = self.example_arguments(function, usize::from(receiver.is_some()), choices, 0)?;
        self.call_definition(
            function,
            None,
            &receiver.map_or_else(|| arguments.clone(), |receiver| arguments.after(receiver)),
        )
    }

    fn example_arguments(
        &mut self,
        function: DefinitionId,
        skip: usize,
        choices: &Choices,
        depth: u32,
    ) -> Option<Arguments> {
        let mut arguments = Arguments::default();
        for parameter in self.env().definitions[function].parameters.clone().into_iter().skip(skip) {
            match parameter.kind {
                ParameterKind::DoubleStar => {}
                ParameterKind::KeywordOnly => {
                    arguments.keywords.push((parameter.name, self.example(&parameter.annotation?, choices, depth)?))
                }
                _ => arguments.positional.push(self.example(&parameter.annotation?, choices, depth)?),
            }
        }
        Some(arguments)
    }

    /// `None` where the annotation does not say enough to make a value.
    fn example(&mut self, annotation: &Annotation, choices: &Choices, depth: u32) -> Option<Value> {
        match annotation {
            Annotation::None => Some(Value::none()),
            Annotation::Variable(variable) => {
                self.example(&choices.iter().find(|(id, _)| id == variable)?.1, &Choices::new(), depth)
            }
            Annotation::Tuple(parts) => {
                let items = parts.iter().map(|part| self.example(part, choices, depth)).collect::<Option<Values>>()?;
                self.tuple(&items)
            }
            Annotation::VariableTuple(item) => {
                let item = self.example(item, choices, depth)?;
                let buffer = self.buffer_of(&[item]);
                self.call_hook(Hook::TupleFrom, &[buffer])
            }
            Annotation::Union(parts) => {
                let types: Vec<Ty> =
                    parts.iter().filter_map(|part| Some(self.example(part, choices, depth)?.ty)).collect();
                Some(Value::of(self.types().join_all(&types))).filter(|value| value.ty != Ty::NEVER)
            }
            Annotation::Class(class, arguments) if self.env().classes[*class].library => {
                let items =
                    arguments.iter().map(|part| self.example(part, choices, depth)).collect::<Option<Values>>()?;
                self.builtin_example(*class, &items)
            }
            Annotation::Class(class, arguments) => {
                let parameters = self.env().classes[*class].type_parameters.clone();
                let inner = parameters.into_iter().zip(arguments.iter().map(|argument| match argument {
                    Annotation::Variable(variable) => {
                        choices.iter().find(|(id, _)| id == variable).map_or(Annotation::Any, |(_, it)| it.clone())
                    }
                    _ => argument.clone(),
                }));
                self.example_instance(*class, &inner.collect(), depth + 1)
            }
            _ => None,
        }
    }

    fn builtin_example(&mut self, class: ClassId, items: &[Value]) -> Option<Value> {
        let class_value = self.literal(&Constant::Class(class));
        let (str, bytes) = (self.types().str, self.types().bytes);
        match (self.env().classes[class].known?, items) {
            (KnownClass::Int, []) => Some(Value::of(Ty::INT)),
            (KnownClass::Float, []) => Some(Value::of(Ty::FLOAT)),
            (KnownClass::Bool, []) => Some(Value::of(Ty::BOOL)),
            (KnownClass::Str, []) => Some(Value::of(self.types().single(str))),
            (KnownClass::Bytes, []) => Some(Value::of(self.types().single(bytes))),
            (KnownClass::Bytearray | KnownClass::Complex | KnownClass::Object, []) => {
                self.call(class_value, &Arguments::default())
            }
            (KnownClass::List | KnownClass::Set | KnownClass::Frozenset | KnownClass::Deque, &[item]) => {
                // Each item type gets an instance, and so a container type, of its own.
                self.call_hook(Hook::ContainerOf, &[class_value, item])
            }
            (KnownClass::Dict, &[key, value]) => {
                let pair = self.tuple(&[key, value])?;
                self.call_hook(Hook::ContainerOf, &[class_value, pair])
            }
            _ => None,
        }
    }

    fn example_instance(&mut self, class: ClassId, choices: &Choices, depth: u32) -> Option<Value> {
        let declared = &self.env().classes[class];
        // Another class may stand in for one that is only an interface, or that has subclasses to complete it.
        if depth > DEEPEST || declared.required.is_some() || declared.kind != ClassKind::Object {
            return None;
        }
        if self.env().classes.iter().any(|(id, other)| id != class && other.order.contains(&class)) {
            return None;
        }
        let arguments = match self.world().constructor(class, static_symbol!("__init__")) {
            Some(ClassMember::Method(init)) => self.example_arguments(init, 1, choices, depth)?,
            Some(_) => return None,
            None => Arguments::default(),
        };
        let class = self.literal(&Constant::Class(class));
        self.call(class, &arguments)
    }
}

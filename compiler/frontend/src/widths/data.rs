//! The types that ARTIQ would give to the host's data, from the shapes in the schema.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Inference;
use super::types::{Type, TypeId, Width};
use crate::declare::Declarer;
use crate::declare::Static;
use crate::embed::schema::{Argument, Declared, Fields, Reply, Rpc, Scalar, Shape, SlotId, Table, Value};
use crate::parsed::scopes::{ScopeId, VariableId};
use crate::*;

/// A list can hold itself.
const DEEPEST: usize = 8;

pub(crate) struct Host<'a> {
    pub(super) schema: &'a Schema,
    pub(super) glue: ScopeId,
    /// The glue's variable for each value that has one.
    pub(super) variables: FxHashMap<Value, VariableId>,
    /// The classes that have instances, by their numbers in the schema.
    classes: FxHashMap<usize, ClassId>,
    pub(super) fields: IndexMap<ClassId, &'a Fields>,
}

/// What a Python integer is in a slot.
#[derive(Clone, Copy)]
enum Integers {
    /// In an argument or a variable, ARTIQ reads it as a literal.
    Literal,
    Narrow,
}

impl<'a> Host<'a> {
    pub fn new(env: &mut Declarer, schema: &'a Schema, glue: ScopeId, variables: FxHashMap<Value, VariableId>) -> Self {
        let mut host = Host { schema, glue, variables, classes: FxHashMap::default(), fields: IndexMap::new() };
        for table in &schema.tables {
            if let Table::Object(number, fields) = table
                && let Some(&variable) = host.variables.get(&Value::Class(*number))
                && let Some(Static::Constant(Constant::Class(class))) = env.variable_meaning(variable)
            {
                host.classes.insert(*number, class);
                host.fields.insert(class, fields);
            }
        }
        host
    }
}

impl<'t> Inference<'_, 't> {
    pub(super) fn argument(&mut self, argument: &Argument) -> TypeId {
        match &argument.integer {
            Some(integer) => self.declared(integer),
            None => self.held_in(argument.slot, Integers::Literal, 0),
        }
    }

    pub(super) fn host_variable(&mut self, name: Symbol) -> Option<TypeId> {
        let Table::Variables(fields) = self.host.schema.tables.first()? else { return None };
        Some(self.held_in(slot_of(fields, name)?, Integers::Literal, 0))
    }

    pub(super) fn field(&mut self, class: ClassId, name: Symbol) -> Option<TypeId> {
        Some(self.held_in(slot_of(self.host.fields.get(&class)?, name)?, Integers::Narrow, 0))
    }

    pub(super) fn rpc_result(&mut self, number: usize) -> TypeId {
        match self.host.schema.rpcs[number] {
            Rpc(_, Reply::Result(slot) | Reply::ResultOrArgument(slot)) => self.held_in(slot, Integers::Narrow, 0),
            _ => self.unknown(),
        }
    }

    pub(super) fn declared(&mut self, declared: &Declared) -> TypeId {
        let kind = match declared {
            Declared::Unknown => Type::Unknown,
            Declared::Integer(width) => return self.types.integer(*width),
            Declared::Literal(width) => return self.literal(*width),
            Declared::Float => Type::Float,
            Declared::List(item) => Type::List(self.declared(item)),
            Declared::Tuple(items) => Type::Tuple(items.iter().map(|item| self.declared(item)).collect()),
            Declared::Array(element, rank) => Type::Array(self.declared(element), *rank),
        };
        self.types.add(kind)
    }

    /// Of several shapes, a float stands for all, or else a wide integer, or else the first that has a type.
    fn held_in(&mut self, slot: SlotId, integers: Integers, depth: usize) -> TypeId {
        let mut shapes = Vec::from_iter(self.host.schema.slots[slot].iter().filter(|_| depth < DEEPEST));
        shapes.sort_by_key(|shape| match shape {
            Shape::Scalar(Scalar::Float) => 0,
            Shape::NumpyScalar(dtype) if dtype == "float64" => 0,
            Shape::NumpyScalar(dtype) if dtype == "int64" => 1,
            _ => 2,
        });
        shapes.into_iter().find_map(|shape| self.shaped(shape, integers, depth + 1)).unwrap_or_else(|| self.unknown())
    }

    fn shaped(&mut self, shape: &Shape, integers: Integers, depth: usize) -> Option<TypeId> {
        let part = |this: &mut Self, slot: &SlotId| this.held_in(*slot, integers, depth);
        let kind = match shape {
            Shape::Scalar(Scalar::Int) => {
                return Some(match integers {
                    Integers::Literal => self.literal(Width::Narrow),
                    Integers::Narrow => self.types.integer(Width::Narrow),
                });
            }
            Shape::Scalar(Scalar::Float) => Type::Float,
            Shape::Scalar(Scalar::Range) => Type::Range(self.types.integer(Width::Narrow)),
            Shape::NumpyScalar(dtype) => return self.element(dtype),
            Shape::Ndarray(_, dtype, rank, _) => {
                Type::Array(self.element(dtype).unwrap_or_else(|| self.unknown()), usize::from(*rank))
            }
            Shape::LongTuple(item) | Shape::Frozenset(item) => Type::List(part(self, item)),
            Shape::Tuple(items) | Shape::NamedTuple(_, items) => {
                Type::Tuple(items.iter().map(|item| part(self, item)).collect())
            }
            Shape::Constant(value) => return self.named(value),
            Shape::Method(function, receiver) => {
                let (function, receiver) = (self.named(function), part(self, receiver));
                return self.bound(function?, receiver);
            }
            Shape::Tabled(table) => match &self.host.schema.tables[*table] {
                Table::List(item) | Table::Set(_, item) | Table::Deque(_, item) => Type::List(part(self, item)),
                Table::Dict(_, _, value) => Type::Dict(part(self, value)),
                Table::Object(class, _) => Type::Instance(*self.host.classes.get(class)?),
                _ => return None,
            },
            _ => return None,
        };
        Some(self.types.add(kind))
    }

    fn element(&mut self, dtype: &str) -> Option<TypeId> {
        match dtype {
            "int32" => Some(self.types.integer(Width::Narrow)),
            "int64" => Some(self.types.integer(Width::Wide)),
            "float64" => Some(self.types.add(Type::Float)),
            _ => None,
        }
    }
}

fn slot_of(fields: &Fields, name: Symbol) -> Option<SlotId> {
    fields.iter().find(|(field, _)| field == name.as_str()).map(|&(_, slot)| slot)
}

//! The rules that can be applied only once a type is known.

use ruff_python_ast::Operator;

use super::types::{Bits, Type, TypeId, Types, Width};
use super::{Excerpt, Inference, Site};
use crate::Symbol;

#[derive(Clone)]
pub enum Constraint {
    Attribute {
        object: TypeId,
        name: Symbol,
        result: TypeId,
    },
    /// Of a loop, or of `in`.
    Item {
        container: TypeId,
        result: TypeId,
    },
    /// `position` is the index if that is a literal, and `count` is how many indices there are.
    Subscript {
        container: TypeId,
        position: Option<usize>,
        count: usize,
        result: TypeId,
    },
    Unpack {
        subject: TypeId,
        targets: Vec<TypeId>,
    },
    Call {
        callee: TypeId,
        arguments: Vec<(Option<Symbol>, TypeId)>,
        result: TypeId,
    },
    Operation {
        place: Excerpt,
        operator: Operator,
        operands: [TypeId; 2],
        result: TypeId,
    },
    /// An operation on integers, which waits for their widths or for its own.
    Width {
        place: Excerpt,
        operands: [TypeId; 2],
        result: TypeId,
    },
    /// Two collections that are compared have one type, and two numbers need not.
    Comparison([TypeId; 2]),
    Length {
        subject: TypeId,
        result: TypeId,
    },
    /// `numpy.array`, which has gone `rank` levels into its argument. `element` is from `dtype`.
    Array {
        subject: TypeId,
        rank: usize,
        element: Option<TypeId>,
        result: TypeId,
    },
}

/// The operands of an operation that takes its width from its use.
#[derive(Clone, Copy)]
pub struct Arithmetic(Option<[TypeId; 2]>);

impl Arithmetic {
    pub fn has_wide_operand(self, types: &Types) -> bool {
        self.0.into_iter().flatten().any(|operand| types.width(operand) == Some(Width::Wide))
    }
}

impl<'t> Inference<'_, 't> {
    /// Applies it now and gives `true`, or keeps it for later.
    pub(super) fn require(&mut self, constraint: Constraint) -> bool {
        let is_applied = self.apply(&constraint).is_some();
        if !is_applied {
            self.bodies[self.current].pending.push(constraint);
        }
        is_applied
    }

    /// The type that the constraint will give.
    pub(super) fn outcome(&mut self, constraint: impl FnOnce(TypeId) -> Constraint) -> TypeId {
        let result = self.unknown();
        self.require(constraint(result));
        result
    }

    /// An operation of which an operand's type was never found can still be wide by its use.
    pub(super) fn note_unknown_operations(&mut self) {
        for constraint in self.bodies.iter().flat_map(|body| &body.pending) {
            if let Constraint::Operation { place, operands, result, .. }
            | Constraint::Width { place, operands, result } = *constraint
            {
                self.sites.push((place, Site::Operation(Arithmetic(Some(operands))), result));
            }
        }
    }

    fn known(&self, subject: TypeId) -> Option<Type> {
        Some(self.types.get(subject)).filter(|kind| !matches!(kind, Type::Unknown))
    }

    fn apply(&mut self, constraint: &Constraint) -> Option<()> {
        let (found, result) = match *constraint {
            Constraint::Attribute { object, name, result } => (self.attribute(self.known(object)?, name), result),
            Constraint::Item { container, result } => (self.item(self.known(container)?, 1), result),
            Constraint::Subscript { container, position, count, result } => match self.known(container)? {
                Type::Dict(value) => (Some(value), result),
                Type::Tuple(items) if position.is_some() => (position.and_then(|at| items.get(at).copied()), result),
                container => (self.item(container, count), result),
            },
            Constraint::Unpack { subject, ref targets } => {
                let subject = self.known(subject)?;
                for (position, &target) in targets.iter().enumerate() {
                    let item = match &subject {
                        Type::Tuple(items) => items.get(position).copied(),
                        _ => self.item(subject.clone(), 1),
                    };
                    item.into_iter().for_each(|item| self.types.unify(target, item));
                }
                return Some(());
            }
            Constraint::Call { callee, ref arguments, result } => (self.called(self.known(callee)?, arguments), result),
            Constraint::Operation { place, operator, operands, result } => {
                return self.operation(place, operator, operands, result);
            }
            Constraint::Width { place, operands, result } => return self.operation_width(place, operands, result),
            Constraint::Comparison([left, right]) => {
                let kinds = [left, right].map(|side| self.types.get(side));
                if !kinds.iter().any(|kind| matches!(kind, Type::List(_) | Type::Tuple(_) | Type::Array(..))) {
                    return self.known(left).or(self.known(right)).map(drop);
                }
                (Some(left), right)
            }
            Constraint::Length { subject, result } => match self.known(subject)? {
                Type::Range(item) => (Some(item), result),
                _ => (Some(self.types.integer(Width::Narrow)), result),
            },
            Constraint::Array { subject, rank, element, result } => (Some(self.array(subject, rank, element)?), result),
        };
        found.into_iter().for_each(|found| self.types.unify(result, found));
        Some(())
    }

    fn item(&mut self, container: Type, index_count: usize) -> Option<TypeId> {
        match container {
            Type::Array(element, rank) if rank > index_count => {
                Some(self.types.add(Type::Array(element, rank - index_count)))
            }
            Type::List(item) | Type::Range(item) | Type::Array(item, _) => Some(item),
            _ => None,
        }
    }

    fn array(&mut self, mut subject: TypeId, mut rank: usize, element: Option<TypeId>) -> Option<TypeId> {
        // numpy's own limit, which also ends a list that holds itself.
        while rank < 64 {
            (subject, rank) = match self.known(subject)? {
                Type::List(item) | Type::Range(item) => (item, rank + 1),
                Type::Array(item, dimensions) => (item, rank + dimensions),
                _ => break,
            };
        }
        Some(self.types.add(Type::Array(element.unwrap_or(subject), rank)))
    }

    fn called(&mut self, callee: Type, arguments: &[(Option<Symbol>, TypeId)]) -> Option<TypeId> {
        match callee {
            Type::Function(parameters, result) => {
                for (position, &(keyword, argument)) in arguments.iter().enumerate() {
                    let parameter = match keyword {
                        Some(keyword) => parameters.iter().find(|(name, _)| *name == keyword),
                        None => parameters.get(position),
                    };
                    parameter.into_iter().for_each(|&(_, parameter)| self.types.unify(argument, parameter));
                }
                Some(result)
            }
            Type::Class(class) => {
                if self.is_exception(class) {
                    // The numbers that follow a message.
                    for &(_, argument) in arguments.iter().skip(1) {
                        self.types.settle(argument, Width::Wide);
                    }
                }
                Some(self.types.add(Type::Instance(class)))
            }
            _ => None,
        }
    }

    fn operation(&mut self, place: Excerpt, operator: Operator, operands: [TypeId; 2], result: TypeId) -> Option<()> {
        let [left, right] = operands;
        let found = match (operator, self.types.get(left), self.types.get(right)) {
            (Operator::Mult, Type::List(_), _) => left,
            (Operator::Mult, _, Type::List(_)) => right,
            (_, Type::Unknown, _) | (_, _, Type::Unknown) => return None,
            (Operator::Add, Type::List(_), Type::List(_)) => {
                self.types.unify(left, right);
                left
            }
            (Operator::Add, Type::Tuple(first), Type::Tuple(second)) => {
                self.types.add(Type::Tuple(first.iter().chain(second.iter()).copied().collect()))
            }
            _ => return self.numeric_operation(place, operator, operands, result),
        };
        self.types.unify(result, found);
        Some(())
    }

    fn numeric_operation(
        &mut self,
        place: Excerpt,
        operator: Operator,
        operands: [TypeId; 2],
        result: TypeId,
    ) -> Option<()> {
        let ranks = operands.map(|operand| if let Type::Array(_, rank) = self.types.get(operand) { rank } else { 0 });
        let operands = operands.map(|operand| self.types.element(operand));
        let number = match (self.known(operands[0])?, self.known(operands[1])?) {
            (Type::Integer(_), Type::Integer(_)) if operator != Operator::Div => self.types.open_integer(),
            (Type::Integer(_) | Type::Float, Type::Integer(_) | Type::Float) => self.types.add(Type::Float),
            _ => return Some(()),
        };
        let rank = match operator {
            Operator::MatMult => (ranks[0] + ranks[1]).saturating_sub(2),
            _ => ranks[0].max(ranks[1]),
        };
        if let Type::Integer(_) = self.types.get(number) {
            // Before the use has its say, if the operands' widths are known.
            self.require(Constraint::Width { place, operands, result: number });
        }
        let found = if rank > 0 { self.types.add(Type::Array(number, rank)) } else { number };
        self.types.unify(result, found);
        Some(())
    }

    fn operation_width(&mut self, place: Excerpt, operands: [TypeId; 2], result: TypeId) -> Option<()> {
        let is_imposed = self.types.width(result).is_some();
        if !is_imposed {
            let width = self.types.width(operands[0])?.max(self.types.width(operands[1])?);
            self.types.close(result, Bits::Derived(width));
        }
        self.sites.push((place, Site::Operation(Arithmetic(is_imposed.then_some(operands))), result));
        Some(())
    }
}

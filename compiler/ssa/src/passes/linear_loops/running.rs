//! Runs a loop on forms.

use rustc_hash::FxHashMap;

use super::forms::{Form, ONE};
use crate::analysis::Loop;
use crate::il::*;
use crate::passes::rewrite::bindings;
use crate::passes::simplify::arithmetic;

const MOST_TURNS: usize = 32;

pub type Forms = FxHashMap<ValueId, Form>;

pub struct Runner<'a> {
    pub function: &'a Function,
    pub types: &'a Types,
    pub found: &'a Loop,
}

enum Outcome<'a> {
    /// With the header's new parameters.
    Again(Vec<Form>),
    Leaves(&'a Edge, Forms),
}

impl<'a> Runner<'a> {
    /// Gives the number of turns, the edge by which the loop ends, and the values there.
    pub fn run(&self, mut forms: Forms) -> Option<(usize, &'a Edge, Forms)> {
        let parameters = &self.function.blocks[self.found.header].parameters;
        for turn in 0..=MOST_TURNS {
            match self.run_from(self.found.header, forms.clone())? {
                Outcome::Again(next) => forms.extend(parameters.iter().copied().zip(next)),
                Outcome::Leaves(edge, forms) => return Some((turn, edge, forms)),
            }
        }
        None
    }

    fn run_from(&self, id: BlockId, mut forms: Forms) -> Option<Outcome<'a>> {
        let block = &self.function.blocks[id];
        for Statement { result, operation, .. } in &block.statements {
            forms.insert(*result, self.evaluate(operation, *result, &forms)?);
        }
        match &block.transfer {
            Transfer::Goto(edge) => self.follow(edge, forms),
            Transfer::Branch { condition, then, otherwise } => match forms.get(condition)?.0[0] {
                ONE => self.follow(then, forms),
                0 => self.follow(otherwise, forms),
                condition => match (self.follow(then, forms.clone())?, self.follow(otherwise, forms)?) {
                    (Outcome::Again(then), Outcome::Again(otherwise)) => {
                        let chosen =
                            then.iter().zip(&otherwise).map(|(one, other)| Form::chosen(condition, one, other));
                        chosen.collect::<Option<_>>().map(Outcome::Again)
                    }
                    _ => None,
                },
            },
            _ => None,
        }
    }

    fn follow(&self, edge: &'a Edge, mut forms: Forms) -> Option<Outcome<'a>> {
        if !self.found.blocks.contains(&edge.block) {
            return Some(Outcome::Leaves(edge, forms));
        }
        let arguments: Vec<_> = edge.arguments.iter().map(|it| forms.get(it).cloned()).collect::<Option<_>>()?;
        if edge.block == self.found.header {
            return Some(Outcome::Again(arguments));
        }
        forms.extend(bindings(self.function, edge).map(|binding| binding.0).zip(arguments));
        self.run_from(edge.block, forms)
    }

    pub fn width(&self, value: ValueId) -> Option<u8> {
        match self.types[self.function.values[value]] {
            Type::Bool => Some(1),
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    fn evaluate(&self, operation: &Operation, result: ValueId, forms: &Forms) -> Option<Form> {
        let (width, ty) = (self.width(result)?, |value: ValueId| &self.types[self.function.values[value]]);
        match *operation {
            Operation::Assume { value, .. } => forms.get(&value).cloned(),
            Operation::Unary(UnaryOp::Not, value) => Some(Form(vec![forms.get(&value)?.0[0] ^ ONE])),
            Operation::Convert(Conversion::SignExtend, value) => Some(forms.get(&value)?.resized(width, true)),
            Operation::Convert(Conversion::ZeroExtend | Conversion::Truncate, value) => {
                Some(forms.get(&value)?.resized(width, false))
            }
            Operation::Choose { condition, then, otherwise } => {
                Form::chosen(forms.get(&condition)?.0[0], forms.get(&then)?, forms.get(&otherwise)?)
            }
            Operation::Binary(operator, left, right) => {
                let (left, right) = (forms.get(&left)?, forms.get(&right)?);
                left.binary(operator, right).or_else(|| {
                    let [left, right] = [left.as_constant()?, right.as_constant()?].map(Constant::Int);
                    let Constant::Int(number) = arithmetic::binary(operator, left, right, ty(result))? else {
                        return None;
                    };
                    Some(Form::constant(number, width))
                })
            }
            Operation::Compare(operator, left, right) if matches!(ty(left), Type::Int(_)) => {
                let holds =
                    |one, other| arithmetic::compare(operator, Constant::Int(one), Constant::Int(other), ty(left));
                Some(Form(vec![forms.get(&left)?.compare(operator, forms.get(&right)?, holds)?]))
            }
            _ => None,
        }
    }
}

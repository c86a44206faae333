//! Sorts the items of a display by their structure.

use std::mem::{Discriminant, discriminant};

use indexmap::IndexMap;
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;
use rustc_hash::FxBuildHasher;

use crate::declare::Static;
use crate::syntax::is_literal;
use crate::translate::Translator;
use crate::*;

/// The solver takes a deeper tuple with unions in it for a tree, so those are left as they are written.
const DEEPEST_TUPLE: u32 = 4;

/// The items in one position, such as the second field of each pair, in the order of the source.
#[derive(Default)]
pub struct Column {
    pub variants: Vec<Variant>,
    /// The number of each item's variant.
    pub choices: Vec<Constant>,
}

/// The items of a column that have one form.
pub struct Variant {
    pub form: Form,
    /// A literal's value, or a collection's length.
    pub constants: Vec<Constant>,
    /// A tuple's fields, a collection's items, or a dict's keys and values.
    pub parts: Vec<Column>,
    /// The number of each item among all those that are computed.
    pub computed: Vec<usize>,
}

#[derive(PartialEq)]
pub enum Form {
    Literal(Discriminant<Constant>, Conversion),
    Tuple(usize),
    EmptyList,
    EmptyDict,
    /// What this hook makes of a buffer for each part.
    Collection(Hook),
    Computed,
}

#[derive(PartialEq)]
pub enum Conversion {
    None,
    Pin(Annotation),
    Dialect(Hook),
}

pub struct Sorter<'a, 'b, 't> {
    translator: &'a mut Translator<'b, 't>,
    /// Empty displays count too.
    pub literals: usize,
    computed: Vec<&'t Expr>,
    tuple_depth: u32,
}

impl Column {
    pub fn variant_count(&self) -> usize {
        self.variants.len() + self.variants.iter().flat_map(|it| &it.parts).map(Column::variant_count).sum::<usize>()
    }

    /// Numbers of one class need no loop, as they are copied at once.
    pub fn plain_numbers(&self) -> Option<&[Constant]> {
        let [Variant { form: Form::Literal(_, Conversion::None), constants, .. }] = &self.variants[..] else {
            return None;
        };
        matches!(constants[0], Constant::Bool(_) | Constant::Int(_) | Constant::Float(_)).then_some(constants)
    }

    fn add(&mut self, form: Form, part_count: usize) -> &mut Variant {
        let index = self.variants.iter().position(|variant| variant.form == form).unwrap_or_else(|| {
            let parts = std::iter::repeat_with(Column::default).take(part_count).collect();
            self.variants.push(Variant { form, constants: Vec::new(), parts, computed: Vec::new() });
            self.variants.len() - 1
        });
        self.choices.push(Constant::Int(index as i64));
        &mut self.variants[index]
    }

    fn add_collection(&mut self, hook: Hook, length: usize, part_count: usize) -> &mut [Column] {
        let variant = self.add(Form::Collection(hook), part_count);
        variant.constants.push(Constant::Int(length as i64));
        &mut variant.parts
    }
}

impl<'a, 'b, 't> Sorter<'a, 'b, 't> {
    pub(in crate::translate) fn new(translator: &'a mut Translator<'b, 't>) -> Self {
        Sorter { translator, literals: 0, computed: Vec::new(), tuple_depth: 0 }
    }

    pub fn add(&mut self, column: &mut Column, item: &'t Expr) {
        if let Some((constant, conversion)) = self.literal(item) {
            self.literals += 1;
            return column.add(Form::Literal(discriminant(&constant), conversion), 0).constants.push(constant);
        }
        match item {
            _ if !self.is_plain_display(item) => {
                column.add(Form::Computed, 0).computed.push(self.computed.len());
                self.computed.push(item);
            }
            Expr::Tuple(tuple) if self.translator.is_fixed_tuple(tuple) => {
                self.literals += usize::from(tuple.is_empty());
                self.tuple_depth += 1;
                let parts = &mut column.add(Form::Tuple(tuple.len()), tuple.len()).parts;
                parts.iter_mut().zip(&tuple.elts).for_each(|(part, field)| self.add(part, field));
                self.tuple_depth -= 1;
            }
            Expr::List(list) if list.is_empty() => self.add_empty(column, Form::EmptyList),
            Expr::Dict(dict) if dict.is_empty() => self.add_empty(column, Form::EmptyDict),
            Expr::Tuple(tuple) => self.add_items(column, Hook::TupleFrom, &tuple.elts),
            Expr::List(list) => self.add_items(column, Hook::ListFrom, &list.elts),
            Expr::Set(set) => self.add_items(column, Hook::SetFrom, &set.elts),
            Expr::Dict(dict) => {
                let parts = column.add_collection(Hook::DictFrom, dict.len(), 2);
                for entry in &dict.items {
                    parts
                        .iter_mut()
                        .zip(entry.key.iter().chain([&entry.value]))
                        .for_each(|(part, it)| self.add(part, it));
                }
            }
            _ => unreachable!("nothing else is a display"),
        }
    }

    fn add_empty(&mut self, column: &mut Column, form: Form) {
        self.literals += 1;
        column.add(form, 0);
    }

    fn add_items(&mut self, column: &mut Column, hook: Hook, items: &'t [Expr]) {
        let parts = column.add_collection(hook, items.len(), 1);
        items.iter().for_each(|item| self.add(&mut parts[0], item));
    }

    /// Whether it is a display that runs none of the user's code once it has its items, and fails only for memory.
    fn is_plain_display(&mut self, item: &'t Expr) -> bool {
        match item {
            _ if self.translator.pinned_items.contains_key(&item.range()) => false,
            Expr::Tuple(_) if self.tuple_depth == DEEPEST_TUPLE => false,
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                !elts.iter().any(Expr::is_starred_expr)
            }
            Expr::Set(set) => set.iter().all(is_literal),
            Expr::Dict(dict) => dict.iter_keys().all(|key| key.is_some_and(is_literal)),
            _ => false,
        }
    }

    fn literal(&mut self, item: &'t Expr) -> Option<(Constant, Conversion)> {
        let translator = &mut *self.translator;
        if translator.env.is_artiq(translator.scope) {
            if let Some((number, function)) = translator.dialect_integer(item) {
                return Some((Constant::Int(number), function.map_or(Conversion::None, Conversion::Dialect)));
            }
            // The dialect has arithmetic of its own, which negates a float as Python does.
            let negated = item.as_unary_op_expr().filter(|unary| unary.op == ast::UnaryOp::USub);
            match negated.map_or(item, |unary| &unary.operand) {
                Expr::NumberLiteral(number) if number.value.is_float() => {}
                _ if item.is_literal_expr() && !item.is_number_literal_expr() => {}
                _ => return None,
            }
        }
        if item.is_tuple_expr() || !is_literal(item) {
            return None;
        }
        let Static::Constant(constant) = translator.env.meaning(translator.scope, item)? else { return None };
        match (&constant, translator.pinned_items.get(&item.range())) {
            // It may stand for a surrogate, which is refused where it is written.
            (Constant::Str(text), _) if text.contains(char::REPLACEMENT_CHARACTER) => None,
            (Constant::Int(_) | Constant::Float(_), Some(pin)) => Some((constant, Conversion::Pin(pin.clone()))),
            (_, Some(_)) => None,
            (_, None) => Some((constant, Conversion::None)),
        }
    }

    /// What has to be evaluated, in order, and which of those each computed item is.
    pub fn computed_items(mut self) -> (Vec<&'t Expr>, Vec<usize>) {
        let computed = std::mem::take(&mut self.computed);
        let Some(names) = computed.iter().map(|item| self.name_read(item)).collect::<Option<Vec<_>>>() else {
            let uses = (0..computed.len()).collect();
            return (computed, uses);
        };
        // No code runs between the reads, so one of each name will do.
        let mut distinct = IndexMap::<_, _, FxBuildHasher>::default();
        let uses = names.into_iter().zip(computed).map(|(name, item)| {
            let entry = distinct.entry(name);
            let index = entry.index();
            entry.or_insert(item);
            index
        });
        let uses = uses.collect();
        (distinct.into_values().collect(), uses)
    }

    /// The parts of the name, if the item only reads a variable or an enum's member.
    fn name_read(&mut self, item: &'t Expr) -> Option<(&'t str, Option<&'t str>)> {
        let Translator { env, scope, pinned_items, .. } = &mut *self.translator;
        match item {
            _ if env.is_artiq(*scope) || pinned_items.contains_key(&item.range()) => None,
            Expr::Name(name) => Some((name.id.as_str(), None)),
            Expr::Attribute(member) => {
                let owner = member.value.as_name_expr()?;
                let Static::Constant(Constant::Class(class)) = env.meaning(*scope, &member.value)? else { return None };
                env.is_enum(class).then_some((owner.id.as_str(), Some(member.attr.as_str())))
            }
            _ => None,
        }
    }
}

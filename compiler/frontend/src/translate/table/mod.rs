//! Large displays of literals, as data and a loop that builds the items from it.
//!
//! The items are sorted into columns by their structure, so the code grows with the number of different structures and
//! not with the number of items. Every list, set and dict is still made anew at each evaluation.

mod columns;

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::Translator;
use crate::flow::Local;
use crate::*;
use columns::{Column, Conversion, Form, Sorter, Variant};

/// Reading one variant takes about as much code as storing this many literals.
const LITERALS_PER_VARIANT: usize = 6;
const FEWEST_LITERALS: usize = 32;

struct Table {
    /// The block before the loops, where the counters start.
    start: BlockId,
    /// The values of the items that are no literals.
    computed: Vec<Local>,
}

impl<'t> Translator<'_, 't> {
    /// The buffer of a display's items, if they make a table.
    pub(super) fn table_of_items(&mut self, whole: impl Ranged, items: &'t [Expr]) -> Option<Local> {
        let [buffer] = self.table(whole, items.iter().map(|item| [item]))?;
        Some(buffer)
    }

    /// The buffers of keys and of values. No entry is a `**`.
    pub(super) fn table_of_entries(&mut self, whole: impl Ranged, entries: &'t [ast::DictItem]) -> Option<[Local; 2]> {
        self.table(whole, entries.iter().filter_map(|entry| Some([entry.key.as_ref()?, &entry.value])))
    }

    fn table<const WIDTH: usize>(
        &mut self,
        whole: impl Ranged,
        rows: impl Iterator<Item = [&'t Expr; WIDTH]>,
    ) -> Option<[Local; WIDTH]> {
        let mut columns = [(); WIDTH].map(|()| Column::default());
        let mut sorter = Sorter::new(self);
        for row in rows {
            columns.iter_mut().zip(row).for_each(|(column, item)| sorter.add(column, item));
        }
        let (literals, (computed, uses)) = (sorter.literals, sorter.computed_items());
        let saved = literals + uses.len() - computed.len();
        let variants: usize = columns.iter().map(Column::variant_count).sum();
        if saved < FEWEST_LITERALS.max(LITERALS_PER_VARIANT * variants).max(computed.len())
            || (!computed.is_empty() && self.lifetimes_show())
        {
            return None;
        }
        // Building the rest runs none of the user's code, so nothing can tell that these come first.
        let values: Vec<Local> = computed.into_iter().map(|item| self.expression(item)).collect();
        let table = Table { start: self.block, computed: uses.into_iter().map(|index| values[index]).collect() };
        self.at(whole).fresh_block();
        Some(columns.map(|column| self.whole_column(&table, &column)))
    }

    fn whole_column(&mut self, table: &Table, column: &Column) -> Local {
        if let Some(numbers) = column.plain_numbers() {
            let values = numbers.iter().map(|number| self.constant(number.clone())).collect();
            return self.emit(Operation::Buffer(values));
        }
        let length = self.integer(column.choices.len() as i64);
        self.filled_buffer(length, |this, index| this.read_column(table, column, index))
    }

    /// The length is not zero.
    fn filled_buffer(&mut self, length: Local, item: impl FnOnce(&mut Self, Local) -> Local) -> Local {
        let (buffer, zero) = (self.intrinsic(Intrinsic::BufferNew, &[length]), self.integer(0));
        let (index, [turn, after]) = (self.snapshot(zero), [self.new_block(), self.new_block()]);
        self.flow_into(turn);
        let position = self.advance(index);
        let value = item(self, position);
        self.intrinsic(Intrinsic::BufferSet, &[buffer, position, value]);
        let goes_on = self.operator(Operator::Compare(Comparison::Lt), &[index, length]);
        self.branch(goes_on, turn, after);
        self.block = after;
        buffer
    }

    /// Adds one to the counter, and gives its old value.
    fn advance(&mut self, counter: Local) -> Local {
        let (old, one) = (self.snapshot(counter), self.integer(1));
        let arguments =
            [self.constant(Constant::Storage(Storage::Size)), self.intrinsic(Intrinsic::WrappingAdd, &[old, one])];
        let new = self.intrinsic(Intrinsic::Wrap, &arguments);
        self.copy(counter, new);
        old
    }

    /// How many times the code has come here since the display began.
    fn turns_so_far(&mut self, table: &Table) -> Local {
        let here = std::mem::replace(&mut self.block, table.start);
        let counter = self.integer(0);
        let counter = self.snapshot(counter);
        self.block = here;
        self.advance(counter)
    }

    fn read_column(&mut self, table: &Table, column: &Column, position: Local) -> Local {
        if let [only] = &column.variants[..] {
            return self.read_variant(table, only, position);
        }
        let choice = self.constant_at(&column.choices, position);
        self.read_chosen(table, &column.variants, 0, choice)
    }

    /// A binary search among the variants, which are numbered from `first`.
    fn read_chosen(&mut self, table: &Table, variants: &[Variant], first: usize, choice: Local) -> Local {
        if let [only] = variants {
            let position = self.turns_so_far(table);
            return self.read_variant(table, only, position);
        }
        let (low, high) = variants.split_at(variants.len() / 2);
        let (middle, blocks) = (self.integer((first + low.len()) as i64), [self.new_block(), self.new_block()]);
        let is_low = self.operator(Operator::Compare(Comparison::Lt), &[choice, middle]);
        self.branch(is_low, blocks[0], blocks[1]);
        self.choose(blocks, |this, is_low| match is_low {
            true => this.read_chosen(table, low, first, choice),
            false => this.read_chosen(table, high, first + low.len(), choice),
        })
    }

    fn read_variant(&mut self, table: &Table, variant: &Variant, position: Local) -> Local {
        match &variant.form {
            Form::Literal(_, conversion) => {
                let value = self.constant_at(&variant.constants, position);
                match conversion {
                    Conversion::None => value,
                    Conversion::Pin(annotation) => self.pinned(value, Some(annotation)),
                    Conversion::Dialect(function) => self.hook(*function, &[value]),
                }
            }
            Form::Tuple(_) => {
                let items = variant.parts.iter().map(|part| self.read_column(table, part, position)).collect();
                self.emit(Operation::Tuple(items))
            }
            Form::EmptyList => self.new_list(),
            Form::EmptyDict => self.construct(KnownClass::Dict, &[]),
            Form::Collection(hook) => {
                let length = self.constant_at(&variant.constants, position);
                let fill = |part| {
                    self.filled_buffer(length, |this, _| {
                        let position = this.turns_so_far(table);
                        this.read_column(table, part, position)
                    })
                };
                let buffers: Values = variant.parts.iter().map(fill).collect();
                self.hook(*hook, &buffers)
            }
            Form::Computed => self.read_computed(table, &variant.computed, position),
        }
    }

    fn read_computed(&mut self, table: &Table, uses: &[usize], position: Local) -> Local {
        let mut distinct = indexmap::IndexSet::<Local, rustc_hash::FxBuildHasher>::default();
        let indices = uses.iter().map(|&used| Constant::Int(distinct.insert_full(table.computed[used]).0 as i64));
        let indices: Vec<_> = indices.collect();
        if distinct.len() == 1 {
            return distinct[0];
        }
        let index = if distinct.len() == uses.len() { position } else { self.constant_at(&indices, position) };
        let here = std::mem::replace(&mut self.block, table.start);
        let buffer = self.emit(Operation::Buffer(distinct.into_iter().collect()));
        self.block = here;
        self.intrinsic(Intrinsic::BufferGet, &[buffer, index])
    }

    fn constant_at(&mut self, constants: &[Constant], index: Local) -> Local {
        match constants.iter().all(|constant| *constant == constants[0]) {
            true => self.constant(constants[0].clone()),
            false => self.emit(Operation::ConstantAt { constants: Rc::from(constants), index }),
        }
    }
}

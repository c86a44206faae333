//! Which operations give an `int` of any size, or a power of another type.
//!
//! A program is first compiled with none. The optimiser then says what it could not prove small, and if any of that is worth
//! widening the program is compiled again. Whatever such a result flows into is widened by its type.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use xc_frontend::FileId;
use xc_ssa::analysis::{Doubt, Finding, overflows};
use xc_ssa::{OriginId, Program};

/// Where an operator's expression starts. Those that start alike are widened together.
pub type Place = (FileId, u32);

#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Debug)]
pub enum Reach {
    #[default]
    Nowhere,
    /// What the library makes of bytes, powers and factorials.
    Sources,
    /// What it makes of texts, floats and sums, too.
    Conversions,
    /// Every operation that is not proved small, but for counting.
    Unproved,
    /// Every operation, since certain overflows hid too much of the program from the optimiser.
    Everywhere,
}

#[derive(Clone, Default, PartialEq, Debug)]
pub struct Widths {
    pub reach: Reach,
    pub(crate) big: FxHashSet<Place>,
    /// Powers whose result may be a `float` or a `complex`.
    pub(crate) signed: FxHashSet<Place>,
    pub(crate) library_is_signed: bool,
    /// The calls that made the library give any size. They are only reported.
    sources: FxHashSet<Place>,
    /// In interrupt handlers and `@no_alloc` functions.
    pub(crate) barred: FxHashSet<Place>,
}

/// What the solver saw of the user's operators.
#[derive(Default)]
pub struct Operators {
    /// With whether it is a shift or a power by a count that is no literal.
    pub(crate) on_numbers: FxHashMap<Place, bool>,
    pub(crate) has_wide_operand: bool,
    pub(crate) converts_wide_literal: bool,
}

/// What ties a lowered program to its source.
#[derive(Default)]
pub struct Clues {
    pub(crate) operators: Operators,
    pub(crate) places: FxHashMap<(OriginId, u32, u32), Place>,
    pub(crate) barred: FxHashSet<Place>,
    /// The user's code names `OverflowError` in an `except`, which must not catch one that CPython does not raise.
    pub(crate) catches_overflow: bool,
    pub(crate) doubts: FxHashMap<OriginId, Doubt>,
}

impl Widths {
    pub fn reaching(reach: Reach) -> Widths {
        Widths { reach, ..Widths::default() }
    }

    /// `program` was compiled with these widths, and has been through the passes that prove ranges.
    pub fn widened(&self, program: &Program, clues: &Clues, is_first: bool) -> Widths {
        let place_of = |(position, finding)| {
            let position: xc_ssa::Position = program.positions[position];
            Some((*clues.places.get(&(position.origin, position.line, position.column))?, finding))
        };
        let mut findings: Vec<_> = overflows(program, &clues.doubts).into_iter().filter_map(place_of).collect();
        let mut next = self.clone();
        next.barred.extend(&clues.barred);
        findings.retain(|(place, _)| !next.barred.contains(place));
        // At first, only a literal can be wide.
        if clues.catches_overflow || (is_first && clues.operators.has_wide_operand) {
            next.extend_to(Reach::Unproved);
        }
        if clues.operators.converts_wide_literal {
            next.extend_to(Reach::Conversions);
        }
        for (place, finding) in &findings {
            next.extend_to(match (finding, clues.operators.on_numbers.get(place)) {
                (Finding::Certain, Some(false)) => Reach::Unproved,
                (Finding::Grows, _) => Reach::Conversions,
                (Finding::TooWide, _) | (Finding::LargePower, None) => Reach::Sources,
                _ => Reach::Nowhere,
            });
        }
        for (place, finding) in findings {
            match (finding, clues.operators.on_numbers.get(&place)) {
                (Finding::NegativePower | Finding::ComplexPower, None) => next.library_is_signed = true,
                (Finding::NegativePower | Finding::ComplexPower, _) => _ = next.signed.insert(place),
                (Finding::Possible, Some(false)) if next.reach < Reach::Unproved => {}
                (Finding::TooWide, _) | (Finding::LargePower, None) => _ = next.sources.insert(place),
                (_, None) => {}
                _ => _ = next.big.insert(place),
            }
        }
        let unchanged = Widths { barred: next.barred.clone(), sources: next.sources.clone(), ..self.clone() };
        if next == unchanged { self.clone() } else { next }
    }

    /// The files and lines of what is widened in `program`.
    pub fn lines(&self, program: &Program, clues: &Clues) -> Vec<(String, u32)> {
        let widened = clues.places.iter().filter(|(_, place)| self.big.contains(place) || self.sources.contains(place));
        let lines: BTreeSet<_> =
            widened.map(|(&(origin, line, _), _)| (program.positions.origins[origin].file.clone(), line)).collect();
        lines.into_iter().collect()
    }

    pub fn extend_to(&mut self, reach: Reach) {
        if reach > self.reach {
            self.reach = reach;
        }
    }
}

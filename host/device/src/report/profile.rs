//! Where a run's instructions went, by function and by line.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use super::text::source_line;
use crate::Image;
use crate::image::UserLine;

const ROWS_SHOWN: usize = 15;

pub struct Profile {
    /// A user's function even where it is inlined, and otherwise a symbol of the library or the runtime.
    functions: Vec<(String, u64)>,
    /// Each with the library code that it calls.
    lines: Vec<(UserLine, u64)>,
}

/// Adds up the straight runs of instructions that a program enters.
pub struct Tally<'a> {
    image: &'a Image<'a>,
    blocks: Vec<Block>,
    /// The last block to run that had a line of the user's, which pays for the library code after it.
    caller: Option<usize>,
}

struct Block {
    instructions: Vec<(u32, Option<UserLine>)>,
    is_users: bool,
    runs: u64,
    called: u64,
}

impl<'a> Tally<'a> {
    pub fn new(image: &'a Image<'a>) -> Self {
        Tally { image, blocks: Vec::new(), caller: None }
    }

    pub fn add_block(&mut self, addresses: Vec<u32>) -> usize {
        // What LLVM has merged from several lines has none, and goes with the instruction before it.
        let mut last: Option<UserLine> = None;
        let mut place = |address| {
            let found = self.image.places(address).into_iter().next();
            last = found.filter(|place| place.line != 0).or(last.take());
            last.clone()
        };
        let instructions: Vec<_> = addresses.into_iter().map(|address| (address, place(address))).collect();
        self.blocks.push(Block { instructions, is_users: last.is_some(), runs: 0, called: 0 });
        self.blocks.len() - 1
    }

    pub fn run(&mut self, block: usize) {
        self.blocks[block].runs += 1;
        if self.blocks[block].is_users {
            self.caller = Some(block);
        } else if let Some(caller) = self.caller {
            self.blocks[caller].called += self.blocks[block].instructions.len() as u64;
        }
    }

    pub fn finish(self) -> Profile {
        let (mut functions, mut lines) = (HashMap::new(), HashMap::new());
        for block in &self.blocks {
            let first = block.instructions.iter().find_map(|(_, place)| place.as_ref());
            let symbol = self.image.function_name(block.instructions[0].0).unwrap_or("(start-up)");
            let symbol = addr2line::demangle_auto(symbol.strip_prefix("py.").unwrap_or(symbol).into(), None);
            for (_, place) in &block.instructions {
                let place = place.as_ref().or(first);
                *functions.entry(place.map_or(&*symbol, |place| &place.function).to_owned()).or_default() += block.runs;
                place.into_iter().for_each(|place| *lines.entry(place.clone()).or_default() += block.runs);
            }
            if let Some((_, Some(place))) = block.instructions.last() {
                *lines.entry(place.clone()).or_default() += block.called;
            }
        }
        Profile { functions: most_first(functions), lines: most_first(lines) }
    }
}

fn most_first<Key: Ord + Hash>(counts: HashMap<Key, u64>) -> Vec<(Key, u64)> {
    let mut rows: Vec<_> = counts.into_iter().filter(|row| row.1 > 0).collect();
    rows.sort_by(|first, second| (Reverse(first.1), &first.0).cmp(&(Reverse(second.1), &second.0)));
    rows
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let total: u64 = self.functions.iter().map(|row| row.1).sum();
        let figures = |count: u64| format!("{count:>12} {:5.1}%", 100.0 * count as f64 / total as f64);
        write!(out, "{total} instructions since reset\n\nBy function, without what it calls:")?;
        for (name, count) in self.functions.iter().take(ROWS_SHOWN) {
            write!(out, "\n{}  {name}", figures(*count))?;
        }
        write!(out, "\n\nBy line, with the library code that it calls:")?;
        for (place, count) in self.lines.iter().take(ROWS_SHOWN) {
            write!(out, "\n{}  {}:{}{}", figures(*count), place.file, place.line, source_line(place).trim_end())?;
        }
        Ok(())
    }
}

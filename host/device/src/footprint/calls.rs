//! Finds the calls in machine code, so that those which LLVM and the runtime make count too.

use xc_targets::Architecture;

use super::Function;
use crate::Image;

enum Call {
    To(u32),
    Indirect,
}

/// The callees of each function, by index. The functions are in the order of their addresses.
pub fn graph(image: &Image, functions: &[Function]) -> Vec<Vec<usize>> {
    let starting_at = |address: u32| functions.binary_search_by_key(&(address & !1), |it| it.address).ok();
    // Compiled Python makes no indirect call. The runtime makes them through tables in flash.
    let in_tables = words(image.section(".rodata")).filter_map(starting_at);
    let in_tables: Vec<_> = in_tables.filter(|&index| !functions[index].is_python).collect();
    let callees = |function: &Function| {
        let code = image.code(function.address, function.code_bytes.into()).unwrap_or_default();
        let calls = match image.architecture() {
            Architecture::Riscv => riscv(function.address, code),
            Architecture::CortexM => thumb(function.address, code, function.is_python),
            Architecture::CortexA => arm(function.address, code),
        };
        let callees = calls.into_iter().flat_map(|call| match call {
            Call::To(address) => starting_at(address).into_iter().collect(),
            Call::Indirect if function.is_python => Vec::new(),
            Call::Indirect => in_tables.clone(),
        });
        callees.filter(|&callee| !ends_the_program(image, &functions[callee])).collect()
    };
    functions.iter().map(callees).collect()
}

/// The library's report of an uncaught exception recurses along its causes, but nothing runs after it.
fn ends_the_program(image: &Image, function: &Function) -> bool {
    ["<uncaught>", "uncaught"].contains(&function.name.as_str()) && image.places(function.address).is_empty()
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}

/// The halfword at each place, with the one after it. Looking at every one means that data cannot hide a call.
fn pairs(code: &[u8]) -> impl Iterator<Item = (u32, u32, u32)> {
    let half = |at: usize| code.get(at..at + 2).map_or(0, |it| u16::from_le_bytes([it[0], it[1]]).into());
    (0..code.len()).step_by(2).map(move |at| (at as u32, half(at), half(at + 2)))
}

/// Gathers runs of bits, each `(lowest, count)`, from the most significant down, and extends the sign.
fn signed(word: u32, runs: &[(u32, u32)]) -> u32 {
    let value = runs.iter().fold(0, |value, &(lowest, count)| value << count | word >> lowest & ((1 << count) - 1));
    let unused = 32 - runs.iter().map(|(_, count)| count).sum::<u32>();
    ((value << unused) as i32 >> unused) as u32
}

/// A jump counts too, since one to another function is a tail call. One back to this function's start is a loop.
fn riscv(start: u32, code: &[u8]) -> Vec<Call> {
    const SHORT_JUMP: &[(u32, u32)] = &[(12, 1), (8, 1), (9, 2), (6, 1), (7, 1), (2, 1), (11, 1), (3, 3)];
    let (mut calls, mut upper, mut next) = (Vec::new(), None, 0);
    for (at, low, high) in pairs(code) {
        if at != next {
            continue;
        }
        next += if low & 3 == 3 { 4 } else { 2 };
        let (word, pc) = (high << 16 | low, start + at);
        let links = if low & 3 == 3 { word >> 7 & 31 != 0 } else { low & 0x8000 == 0 };
        let target = match (word & 0x7F, upper.take()) {
            (0x17, _) => {
                upper = Some(pc.wrapping_add(word & !0xFFF));
                continue;
            }
            (0x67, Some(upper)) => upper.wrapping_add(signed(word, &[(20, 12)])),
            (0x6F, _) => pc.wrapping_add(signed(word, &[(31, 1), (12, 8), (20, 1), (21, 10)]) << 1),
            _ if low & 0x6003 == 0x2001 => pc.wrapping_add(signed(low, SHORT_JUMP) << 1),
            (opcode, _) => {
                let is_indirect = (opcode == 0x67 && links) || (low & 0xF07F == 0x9002 && low != 0x9002);
                calls.extend(is_indirect.then_some(Call::Indirect));
                continue;
            }
        };
        calls.extend((links || target != start).then_some(Call::To(target)));
    }
    calls
}

fn thumb(start: u32, code: &[u8], is_python: bool) -> Vec<Call> {
    let mut calls = Vec::new();
    for (at, first, second) in pairs(code) {
        let after = start + at + 4;
        if first & 0xF800 == 0xF000 && second & 0x9000 == 0x9000 {
            // Two bits are stored as whether they equal the sign.
            let word = first << 16 | if first & 0x400 == 0 { second ^ 0x2800 } else { second };
            let target = after.wrapping_add(signed(word, &[(26, 1), (13, 1), (11, 1), (16, 10), (0, 11)]) << 1);
            calls.extend((second & 0x4000 != 0 || target != start).then_some(Call::To(target)));
        } else if first & 0xFF87 == 0x4780 {
            calls.push(Call::Indirect);
        } else if !is_python && first & 1 == 1 && (start + at).is_multiple_of(4) {
            // The runtime reaches some functions by an address that is kept after the code.
            calls.push(Call::To(second << 16 | first));
        }
    }
    calls
}

fn arm(start: u32, code: &[u8]) -> Vec<Call> {
    let call = |(pc, word): (u32, u32)| {
        let target = (pc + 8).wrapping_add(signed(word, &[(0, 24)]) << 2);
        match word >> 24 & 0xF {
            0xB => Some(Call::To(target)),
            0xA if target != start => Some(Call::To(target)),
            _ => (word & 0x0FFF_FFF0 == 0x012F_FF30).then_some(Call::Indirect),
        }
    };
    (start..).step_by(4).zip(words(code)).filter_map(call).collect()
}

/// All that a Thumb function pushes or reserves. With a frame pointer, its call frame information does not say.
pub fn thumb_pushed_bytes(code: &[u8]) -> u32 {
    let (mut total, mut next) = (0, 0);
    for (at, first, second) in pairs(code) {
        if at != next {
            continue;
        }
        next += if first >= 0xE800 { 4 } else { 2 };
        let immediate = (first >> 10 & 1) << 11 | (second >> 12 & 7) << 8 | second & 0xFF;
        total += match first {
            0xB400..=0xB5FF => 4 * (first & 0x1FF).count_ones(),
            0xB080..=0xB0FF => 4 * (first & 0x7F),
            0xE92D => 4 * second.count_ones(),
            0xED2D | 0xED6D => 4 * (second & 0xFF),
            0xF84D if second & 0xF00 == 0xD00 => second & 0xFF,
            0xF2AD | 0xF6AD => immediate,
            0xF1AD | 0xF5AD if immediate < 0x100 => immediate,
            0xF1AD | 0xF5AD => (0x80 | immediate & 0x7F).rotate_right(immediate >> 7) & 0xFFFF,
            _ => 0,
        };
    }
    total
}

pub fn arm_pushed_bytes(code: &[u8]) -> u32 {
    let pushed = |word: u32| match word >> 16 {
        0xE92D => 4 * (word & 0xFFFF).count_ones(),
        0xED2D | 0xED6D => 4 * (word & 0xFF),
        0xE52D => word & 0xFFF,
        0xE24D if word >> 12 & 0xF == 13 => (word & 0xFF).rotate_right(2 * (word >> 8 & 0xF)) & 0xFFFF,
        _ => 0,
    };
    words(code).map(pushed).sum()
}

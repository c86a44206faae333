//! The text of `xc build --explain`.

use std::fmt::Write;

use xc_ssa::Program;
use xc_ssa::analysis::{Cost, HeapUse, LineCost, line_costs};

const FOR_64_BITS: &str =
    "64 bits: bound the value with a mask, `%`, or `min` and `max`; or annotate it as `numpy.int32`.";

pub fn explanation(program: &Program, has_double_unit: bool) -> String {
    callbacks(program).map(|(file, line, text)| format!("{file}:{line}: {text}\n")).collect::<String>()
        + &costs(program, has_double_unit)
}

/// Each file and line, with what it costs.
pub fn remarks(program: &Program, has_double_unit: bool) -> Vec<(String, u32, String)> {
    let costs = real_costs(program, has_double_unit).into_iter().map(|it| (it.file.clone(), it.line, cost_text(&it)));
    callbacks(program).chain(costs).collect()
}

fn callbacks(Program { positions, .. }: &Program) -> impl Iterator<Item = (String, u32, String)> {
    positions.callbacks.iter().map(|callback| {
        let function = &positions.origins[callback.function];
        let kind = callback.obstacle.map_or("runs in the interrupt".to_owned(), |(kind, position)| {
            let what = if kind == HeapUse::Allocates { "allocates" } else { "stores an object" };
            let file = &positions.origins[positions[position].origin].file;
            format!("is deferred, since {file}:{} {what}", positions[position].line)
        });
        (function.file.to_string(), function.line, format!("the callback '{}' {kind}", function.name))
    })
}

fn real_costs(program: &Program, has_double_unit: bool) -> Vec<LineCost> {
    line_costs(program).into_iter().filter(|found| !has_double_unit || found.cost != Cost::Doubles).collect()
}

fn cost_text(found: &LineCost) -> String {
    describe(&found.cost).0 + if found.is_in_loop { ", in a loop" } else { "" }
}

fn costs(program: &Program, has_double_unit: bool) -> String {
    let costs = real_costs(program, has_double_unit);
    if costs.is_empty() {
        return "No line allocates, computes in 64 bits, or chooses between types.\n".to_owned();
    }
    let mut text = String::new();
    let mut remedies = Vec::new();
    for found in &costs {
        let (_, remedy) = describe(&found.cost);
        let _ = writeln!(text, "{}:{}: {}", found.file, found.line, cost_text(found));
        if !remedies.contains(&remedy) {
            remedies.push(remedy);
        }
    }
    format!("{text}\nWhat to write instead, where it matters:\n- {}\n", remedies.join("\n- "))
}

fn describe(cost: &Cost) -> (String, &'static str) {
    match cost {
        Cost::Allocation(class) => (
            class.as_ref().map_or("allocates".to_owned(), |class| format!("allocates {class}")),
            "Allocation: make the object or list once, before the loop, and fill it in place; or use a tuple.",
        ),
        Cost::WideArithmetic => ("computes in 64 bits".to_owned(), FOR_64_BITS),
        Cost::GuardedArithmetic => {
            ("tests its numbers, and computes in 64 bits once they are large".to_owned(), FOR_64_BITS)
        }
        Cost::BigIntegers => (
            "may give an int of any size".to_owned(),
            "Any size: mask the result, or the count of a shift. The lines that use such a number may allocate too.",
        ),
        Cost::Doubles => (
            "computes with doubles in software".to_owned(),
            "Doubles: build with `--float 32`, or annotate the value as `numpy.float32`, or scale it to an integer.",
        ),
        Cost::Union(members) => (
            format!("tests the union {members}"),
            "Union: give the variable one type, as in `total = 0.0` for a sum of floats.",
        ),
        Cost::DynamicCall(classes) => (
            format!("chooses at run time between {classes}"),
            "Choice at run time: keep each class, or each function, in a list or a variable of its own.",
        ),
    }
}

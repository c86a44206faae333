//! Helpers for testing a pass on text.

use cranelift_entity::{EntitySet, PrimaryMap};
use rustc_hash::FxHashMap;

use crate::analysis::reverse_postorder;
use crate::il::{BlockId, Function, Program, ValueId};
use crate::interpret::{Exit, Limits, interpret};
use crate::text::function_text;
use crate::{OptimisationLevel, check, parse};

/// The checked program. It gets an empty `main` if it has none.
#[track_caller]
pub fn parsed(text: &str) -> Program {
    let program = unchecked(text);
    assert_well_formed(&program);
    program
}

#[track_caller]
pub fn unchecked(text: &str) -> Program {
    let main = if text.contains("fn main(") { "" } else { "\nfn main() -> None {\nx: None = tag\nreturn x\n}" };
    parse(&format!("{text}{main}")).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn assert_well_formed(program: &Program) {
    if let Err(error) = check(program) {
        panic!("{error}\n{program}");
    }
}

/// Runs a pass on `before`, checks the result, and compares the functions that `after` holds, whatever their values
/// and blocks are called. `after` may use the declarations and other functions of `before`.
#[track_caller]
pub fn assert_pass(pass: impl FnOnce(&mut Program), before: &str, after: &str) -> Program {
    let mut program = parsed(before);
    pass(&mut program);
    assert_well_formed(&program);
    let names: Vec<&str> = after.lines().filter_map(defined_function).collect();
    assert!(!names.is_empty(), "no function is expected");
    let expected = unchecked(&format!("{after}\n{}", without_functions(before, &names, after)));
    for name in names {
        let [actual, expected] = [&program, &expected].map(|program| {
            let function = program.functions.values().find(|function| function.name == name.trim_matches('"'));
            function_text(program, &renumbered(function.unwrap_or_else(|| panic!("`{name}` is gone:\n{program}"))))
        });
        assert!(actual == expected, "expected:\n{expected}\nbut the pass gave:\n{actual}");
    }
    program
}

/// Asserts that a pass leaves a program as it is.
#[track_caller]
pub fn assert_unchanged(pass: impl FnOnce(&mut Program), text: &str) {
    assert_pass(pass, text, text);
}

/// Asserts that the function `f`, which takes nothing, gives this `i32` before and after a pass. Gives the later run.
#[track_caller]
pub fn assert_same_result(pass: impl FnOnce(&mut Program), text: &str, result: i32) -> Exit {
    let main = "fn main() -> None {\ncall f() -> done\ndone(result: i32):\nextern xc_exit(result)\nbug\n}";
    let mut program = parsed(&format!("extern xc_exit(i32) -> None\n{text}\n{main}"));
    let run = |program: &Program| {
        let exit = interpret(program, &Limits::default(), &mut Vec::new(), &mut Vec::new());
        let exit = exit.unwrap_or_else(|trap| panic!("{trap}\n{program}"));
        assert_eq!(exit.status, result, "{program}");
        exit
    };
    run(&program);
    pass(&mut program);
    assert_well_formed(&program);
    run(&program)
}

/// `emit` prints a number, and `opaque` gives its argument back with nothing known of it.
const OBSERVERS: &str = "
    extern xc_write(i32, [i8], i32, i32) -> None
    fn opaque(number: i64) -> i64 never_inline {
        bits: f64 = bits number
        same: i64 = bits bits
        return same
    }
    fn emit(number: i64) -> None never_inline {
        zero: i32 = 0
        one: i32 = 1
        eight: i32 = 8
        try new_array i8, eight -> made else full
    made(memory: [i8]):
        store memory bytes[zero], number
        none: None = extern xc_write(one, memory, zero, eight)
        return none
    full:
        bug
    }
";

/// Asserts that a program emits the same numbers before and after a pass, and gives the text of its function `f`
/// afterwards. `; ` also ends a line.
#[track_caller]
pub fn assert_emits(pass: fn(&mut Program, OptimisationLevel), text: &str, expected: &[i64]) -> String {
    let mut program = parsed(&format!("{OBSERVERS}{}", text.replace("; ", "\n")));
    assert_eq!(emitted(&program), expected, "before the pass");
    crate::passes::simplify::run(&mut program, OptimisationLevel::Speed);
    pass(&mut program, OptimisationLevel::Speed);
    assert_well_formed(&program);
    assert_eq!(emitted(&program), expected, "{program}");
    let function = program.functions.values().find(|function| function.name == "f");
    function_text(&program, function.expect("the function under test is called `f`"))
}

#[track_caller]
fn emitted(program: &Program) -> Vec<i64> {
    let mut output = Vec::new();
    if let Err(trap) = interpret(program, &Limits::default(), &mut output, &mut Vec::new()) {
        panic!("{trap}\n{program}");
    }
    output.as_chunks().0.iter().copied().map(i64::from_le_bytes).collect()
}

/// A `main` that emits what `f` gives for each list of arguments, of which nothing is known.
pub fn main_calling<const N: usize>(calls: &[[i64; N]]) -> String {
    let mut text = String::from("fn main() -> None {; none: None = tag; ");
    for (call, arguments) in calls.iter().enumerate() {
        let names: Vec<String> = (0..N).map(|index| format!("a{call}_{index}")).collect();
        for (name, number) in names.iter().zip(arguments) {
            text += &format!("k{name}: i64 = {number}; call opaque(k{name}) -> b{name}; b{name}({name}: i64):; ");
        }
        text += &format!("call f({}) -> c{call}; c{call}(r{call}: i64):; ", names.join(", "));
        text += &format!("call emit(r{call}) -> e{call}; e{call}(n{call}: None):; ");
    }
    text + "return none; }; "
}

fn defined_function(line: &str) -> Option<&str> {
    line.trim().strip_prefix("fn ")?.split('(').next()
}

/// Also leaves out the declarations that `after` makes again.
fn without_functions(text: &str, names: &[&str], after: &str) -> String {
    let subject = |line: &str| line.split([' ', ':', '(']).filter(|word| !word.is_empty()).take(2).collect::<String>();
    let redeclared: Vec<String> = after.lines().map(subject).collect();
    let mut function = None;
    let kept = text.lines().filter(|line| {
        function = defined_function(line).or(function);
        let keep = function.map_or_else(|| !redeclared.contains(&subject(line)), |name| !names.contains(&name));
        function = function.filter(|_| line.trim() != "}");
        keep
    });
    kept.collect::<Vec<_>>().join("\n")
}

/// Numbers blocks and values in the order in which they are printed.
fn renumbered(function: &Function) -> Function {
    let order = reverse_postorder(function);
    let blocks: FxHashMap<BlockId, BlockId> = order.iter().copied().zip((0..).map(BlockId::from_u32)).collect();
    let defined: Vec<ValueId> = order.iter().flat_map(|&block| function.blocks[block].definitions()).collect();
    let values: FxHashMap<ValueId, ValueId> = defined.iter().copied().zip((0..).map(ValueId::from_u32)).collect();
    let mut result = Function { entry: blocks[&function.entry], blocks: PrimaryMap::new(), ..function.clone() };
    result.values = defined.iter().map(|&value| function.values[value]).collect();
    result.owned = EntitySet::new();
    result.owned.extend(defined.iter().filter(|&&value| function.owned.contains(value)).map(|value| values[value]));
    for id in order {
        let mut block = function.blocks[id].clone();
        block.replace_uses(|value| values[&value]);
        let results = block.statements.iter_mut().map(|statement| &mut statement.result);
        block.parameters.iter_mut().chain(results).for_each(|value| *value = values[value]);
        block.transfer.edges_mut().into_iter().for_each(|edge| edge.block = blocks[&edge.block]);
        result.blocks.push(block);
    }
    result
}

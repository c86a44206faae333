//! Tells the library where a text is one character whose code is at hand, and drops the texts that it then never reads.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rewrite::{append, made_value};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::il::*;

/// Nothing if the program lacks it.
type Known = Option<ExternId>;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let find = |symbol| program.externs.iter().find_map(|(id, it)| (it.symbol == symbol).then_some(id));
    let [note, is_character, code_of] =
        [Extern::NOTE_CHARACTER, Extern::IS_CHARACTER, Extern::CHARACTER_CODE].map(find);
    for id in program.functions.keys() {
        if answer(&mut program.functions[id], note, is_character, code_of) {
            simplify(program, id, level);
        }
        if drop_unread(&mut program.functions[id], note) {
            simplify(program, id, level);
        }
    }
}

fn answer(function: &mut Function, note: Known, is_character: Known, code_of: Known) -> bool {
    let (mut codes, mut changed) = (FxHashMap::default(), false);
    for statement in function.blocks.values_mut().flat_map(|block| &mut block.statements) {
        let Operation::Extern(callee, arguments) = &statement.operation else { continue };
        let code = arguments.first().and_then(|text| codes.get(text)).copied();
        if Some(*callee) == note {
            codes.insert(arguments[0], arguments[1]);
        } else if Some(*callee) == is_character {
            (statement.operation, changed) = (Operation::Constant(Constant::Bool(code.is_some())), true);
        } else if Some(*callee) == code_of {
            (statement.operation, changed) =
                (code.map_or(Operation::Constant(Constant::Int(0)), Operation::Cast), true);
        }
    }
    changed
}

/// Gives whether the function had any note.
fn drop_unread(function: &mut Function, note: Known) -> bool {
    let mut unread = FxHashSet::default();
    for statement in function.blocks.values_mut().flat_map(|block| &mut block.statements) {
        if let Operation::Extern(callee, arguments) = &statement.operation
            && Some(*callee) == note
        {
            unread.insert(arguments[0]);
            statement.operation = Operation::Constant(Constant::Tag);
        }
    }
    if unread.is_empty() {
        return false;
    }
    function.blocks.values().flat_map(Block::uses).for_each(|value| _ = unread.remove(&value));
    for id in function.blocks.keys() {
        if let Transfer::Call { next: Some(next), .. } = &function.blocks[id].transfer
            && let Some(text) = made_value(function, next).filter(|text| unread.contains(text))
        {
            let (mut next, ty) = (next.clone(), function.values[text]);
            next.arguments.insert(0, append(function, id, ty, Operation::Constant(Constant::Vacant)));
            function.blocks[id].transfer = Transfer::Goto(next);
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_pass;

    const SHARED: &str = "
        extern xc_note_character([i8], i32) -> None
        extern xc_is_character([i8]) -> bool pure
        extern xc_character_code([i8]) -> i32 pure
        fn encode(code: i32) -> [i8] {
            text: [i8] = empty_array
            return text
        }";

    fn asking_of(text: &str) -> String {
        format!(
            "{SHARED}
            fn f(code: i32, other: [i8]) -> i32 {{
                call encode(code) -> made
            made(noted: [i8]):
                extern xc_note_character(noted, code)
                is_known: bool = extern xc_is_character({text})
                branch is_known -> known else unknown
            known:
                found: i32 = extern xc_character_code({text})
                return found
            unknown:
                size: i32 = length noted
                return size
            }}"
        )
    }

    #[test]
    fn a_character_whose_code_is_all_that_is_read_is_never_made() {
        let after = "fn f(code: i32, other: [i8]) -> i32 {\nreturn code\n}";
        assert_pass(|program| run(program, OptimisationLevel::Speed), &asking_of("noted"), after);
    }

    #[test]
    fn another_text_is_not_known_and_a_character_that_is_read_stays() {
        let after = "fn f(code: i32, other: [i8]) -> i32 {
                call encode(code) -> made
            made(noted: [i8]):
                size: i32 = length noted
                return size
            }";
        assert_pass(|program| run(program, OptimisationLevel::Speed), &asking_of("other"), after);
    }
}

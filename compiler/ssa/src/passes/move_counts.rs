//! Drops counts that cancel out. A value that is read from a place just before that is overwritten takes over the place's
//! count, and one that is released before anything could free it needs none.

use super::rewrite::has_effect;
use crate::OptimisationLevel;
use crate::il::*;

/// How far before the store the load may be.
const REACH: usize = 12;

/// Counts are explicit.
pub fn run(program: &mut Program, _: OptimisationLevel) {
    let Program { functions, externs, .. } = program;
    for block in functions.values_mut().flat_map(|function| function.blocks.values_mut()) {
        drop_brief_counts(&mut block.statements, |operation| !has_effect(operation, externs));
        let mut store = 1;
        while store + 1 < block.statements.len() {
            let is_inert = |operation: &Operation| {
                matches!(operation, Operation::Retain { .. }) || !has_effect(operation, externs)
            };
            if let Some(load) = retained_load(&block.statements, store, is_inert) {
                block.statements[store - 1].result = block.statements[load].result;
                block.statements.remove(store + 1);
                block.statements.drain(load..load + 2);
                store -= 2;
            }
            store += 1;
        }
    }
}

fn drop_brief_counts(statements: &mut Vec<Statement>, is_inert: impl Fn(&Operation) -> bool) {
    let mut kept = Vec::<Statement>::with_capacity(statements.len());
    for statement in statements.drain(..) {
        if let Operation::Release { value, .. } = statement.operation
            && let Some(last) = (0..kept.len()).rev().take(REACH).find(|&index| !is_inert(&kept[index].operation))
            && matches!(kept[last].operation, Operation::Retain { value: retained, .. } if retained == value)
        {
            kept.remove(last);
        } else {
            kept.push(statement);
        }
    }
    *statements = kept;
}

/// In `v = load p; retain v; ...; old = load p; store p, x; release old`, the index of the first.
fn retained_load(statements: &[Statement], store: usize, is_inert: impl Fn(&Operation) -> bool) -> Option<usize> {
    let [old, overwrite, release] = &statements[store - 1..store + 2] else { return None };
    let (Operation::Store(place, stored), Operation::Release { value, .. }) =
        (&overwrite.operation, &release.operation)
    else {
        return None;
    };
    if old.operation != Operation::Load(*place) || *value != old.result {
        return None;
    }
    let mut earlier =
        (store.saturating_sub(REACH)..store - 1).rev().take_while(|&it| is_inert(&statements[it].operation));
    let load = earlier.find(|&it| statements[it].operation == old.operation)?;
    let loaded = statements[load].result;
    let is_retained = matches!(statements[load + 1].operation, Operation::Retain { value, .. } if value == loaded);
    let is_unused = |between: &[Statement]| between.iter().all(|it| !it.operation.operands().contains(&&loaded));
    (is_retained && *stored != loaded && is_unused(&statements[load + 2..store - 1])).then_some(load)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_pass, assert_unchanged};

    fn swap(between: &str) -> String {
        format!(
            "counted
            object @Node {{}}
            global $head: @Node
            fn swap(owned new: @Node) -> @Node {{
                taken: @Node = load $head
                retain taken
                {between}
                old: @Node = load $head
                store $head, new
                release? old
                return taken
            }}"
        )
    }

    #[test]
    fn a_value_takes_the_count_of_the_place_that_it_leaves() {
        let after = "
            fn swap(owned new: @Node) -> @Node {
                taken: @Node = load $head
                store $head, new
                return taken
            }";
        assert_pass(|program| run(program, OptimisationLevel::Speed), &swap(""), after);
    }

    #[test]
    fn a_count_is_dropped_unless_something_may_be_freed_meanwhile() {
        let with = |body: &str| {
            let text = format!(
                "counted; global $data: [i8]
                fn f(owned other: [i8]) -> i32 {{; data: [i8] = load $data; {body}; return count; }}"
            );
            text.replace("; ", "\n")
        };
        let pass = |program: &mut Program| run(program, OptimisationLevel::Speed);
        let brief = with("retain data; count: i32 = length data; release data; release other");
        assert_pass(pass, &brief, &with("count: i32 = length data; release other"));
        assert_unchanged(pass, &with("retain data; release other; count: i32 = length data; release data"));
    }

    #[test]
    fn one_that_is_used_in_between_does_not() {
        assert_unchanged(|program| run(program, OptimisationLevel::Speed), &swap("at: i32 = address_of taken"));
    }
}

//! The work grows in step with the program, and its order does not show.

use std::fs;

use crate::{in_repository, solve, types_of};

/// `part` with each number in turn for `$n`, and the number before it for `$m`.
fn repeated(prelude: &str, part: &str, count: usize) -> String {
    let parts = (1..=count).map(|n| part.replace("$n", &n.to_string()).replace("$m", &(n - 1).to_string()));
    format!("{prelude}\n{}", parts.collect::<Vec<_>>().join("\n"))
}

/// Going from 200 to 400 parts may cost little more for each part than going from 100 to 200.
#[track_caller]
fn check_linear(prelude: &str, part: &str) {
    let [small, medium, large] =
        [100, 200, 400].map(|count| solve(&repeated(prelude, part, count), None).1.constraint_runs());
    assert!(small < medium && 10 * (large - medium) <= 23 * (medium - small), "{small}, {medium} and {large} runs");
}

#[test]
fn classes_with_containers_of_their_own() {
    let part = "class C$n:\n def __init__(self): self.items = {}\n def add(self, x): self.items[str(x)] = [x]\n\
                c = C$n()\nc.add($n)\nprint(sorted(c.items))";
    check_linear("", part);
}

#[test]
fn a_chain_of_calls() {
    check_linear("def f0(xs): return xs", "def f$n(xs): return f$m(xs + [$n])\nprint(f$n([1]))");
}

#[test]
fn subclasses_in_one_list() {
    let prelude = "shapes = []\nclass Shape:\n def twice(self): return 2 * self.area()\n\
                   def total(): return sum(shape.twice() for shape in shapes)\nprint(total())";
    check_linear(prelude, "class S$n(Shape):\n def area(self): return $n\nshapes.append(S$n())");
}

#[test]
fn exceptions_and_their_handlers() {
    check_linear("", "class E$n(Exception): pass\ndef f$n():\n try: raise E$n($n)\n except E$n as e: print(e)\nf$n()");
}

#[test]
fn many_uses_of_one_function_share_an_instance_and_say_so() {
    let text = repeated("def first(xs): return xs[0]", "a$n = first([$n])\nb$n = first(['s'])", 100);
    let types = types_of(&text, None);
    assert!(types.contains("def first(xs: list[int]) -> int  # has many uses"), "{types}");
    assert!(types.contains("a100: int\n") && types.contains("b100: str\n"), "{types}");
}

#[test]
fn the_order_of_work_changes_no_type() {
    let programs = [
        "core/timer_wheel",
        "core/kalman_altitude",
        "everyday/cooperative_tasks",
        "everyday/settings_store",
        "language/closures",
        "language/generators",
        "programs/expression_parser",
        "programs/json_codec",
    ];
    for name in programs {
        let text = fs::read_to_string(in_repository(&format!("hil-tests/{name}.py"))).unwrap();
        let lines = |seed| types_of(&text, seed).lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
        let expected = lines(None);
        for seed in 1..=3 {
            let differences: Vec<_> = lines(Some(seed)).symmetric_difference(&expected).cloned().collect();
            assert!(differences.is_empty(), "{name} with seed {seed}: {differences:#?}");
        }
    }
}

//! The work grows in step with the program, and its order does not show.

use std::fs;

use xc_ssa::OptimisationLevel;

use crate::{in_repository, solve, types_of};

/// `part` with each number in turn for `$n`, and the number before it for `$m`.
fn repeated(prelude: &str, part: &str, count: usize) -> String {
    let parts = (1..=count).map(|n| part.replace("$n", &n.to_string()).replace("$m", &(n - 1).to_string()));
    format!("{prelude}\n{}", parts.collect::<Vec<_>>().join("\n"))
}

/// Going from 200 to 400 parts may cost little more for each part than going from 100 to 200.
#[track_caller]
fn check_linear(prelude: &str, part: &str) {
    let [small, medium, large] = [100, 200, 400].map(|count| solve(&repeated(prelude, part, count), None).1.work());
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

/// A program whose `parts` holds an object of each of its classes, and which has `uses` once for each of those.
fn with_many_classes(members: &str, uses: &str, count: usize) -> String {
    let classes = repeated("parts = []", &format!("class C$n:\n {members}\nparts.append(C$n())"), count);
    let functions = repeated(&classes, &format!("def use$n(a, b):\n {uses}"), count);
    repeated(&functions, "use$n(parts[0], parts[-1])", count)
}

/// Four times the program may take five times the solver's work, and five times the IL.
#[track_caller]
fn check_wide_union(members: &str, uses: &str) {
    let [small, large] = [64, 256].map(|count| cost(&with_many_classes(members, uses, count)));
    assert!(large.iter().zip(small).all(|(&large, small)| large <= 5 * small), "{small:?}, then {large:?}");
}

/// The solver's work, and the number of statements and blocks in the IL.
fn cost(text: &str) -> [usize; 2] {
    let (env, solution) = solve(text, None);
    let work = solution.work();
    let (program, ..) = solution.lower(&env, OptimisationLevel::Speed);
    let blocks = program.functions.values().flat_map(|function| function.blocks.values());
    [work, blocks.map(|block| 1 + block.statements.len()).sum()]
}

#[test]
fn calls_on_a_wide_union() {
    check_wide_union("def go(self, x): return x + $n", "print(a.go($n), [b.go][0]($n))");
}

#[test]
fn attributes_of_a_wide_union() {
    check_wide_union("def __init__(self): self.x = $n", "a.x = $n; print(b.x, type(a).__name__)");
}

#[test]
fn unions_that_each_lack_another_member() {
    check_wide_union("def go(self): return $n", "if not isinstance(a, C$n): print(a.go(), type(a).__name__, a)");
}

#[test]
fn operators_on_two_wide_unions() {
    let members = "def __lt__(self, other): return type(other) is C$n\n def __add__(self, other): return $n";
    check_wide_union(members, "print(a is b, a == b, a < b, a + b)");
}

#[test]
fn classes_whose_fields_hold_any_of_them() {
    check_wide_union("def go(self, n): return n and self.next.go(n - 1) + $n", "a.next = b; print(a.go(1))");
}

#[test]
fn a_table_costs_the_same_at_any_length() {
    let items = ["'w$n'", "($n, -$n.5, b'$m')", "$n, 0.5, None", "[$n, $m], [], ([{$n}],)", "{'id': $n, 'f': len}"];
    let displays =
        items.map(|item| ("[", item, "]")).into_iter().chain([("{", "'k$n': ($n, flag)", "}"), ("(", "'$n'", ")")]);
    for (open, item, close) in displays {
        for place in ["table = ", "def f(): return ", "class C: table = "] {
            let [small, large] = [100, 400].map(|count| {
                let start = repeated(&format!("flag = bool(len([]))\n{place}{open}"), &format!("{item},"), count);
                cost(&format!("{start}{close}\n{}", if place.starts_with("def") { "f()" } else { "" }))
            });
            assert!(large[0] == small[0] && large[1] <= small[1] + 20, "{item}: {small:?}, then {large:?}");
        }
    }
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
        "containers/timer_wheel",
        "floats/kalman_altitude",
        "generators/cooperative_tasks",
        "containers/settings_store",
        "language/closures",
        "language/generators",
        "classes/expression_parser",
        "text/json_codec",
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

//! The rules of inference, one example each.

/// Each expected line must be in `--emit types`.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let types = crate::types_of(text, None);
    for line in expected {
        assert!(types.lines().any(|found| found.trim() == *line), "no `{line}` in:\n{types}");
    }
}

#[test]
fn an_empty_list_takes_its_type_from_a_later_append() {
    check("xs = []\nxs.append(1.5)", &["xs: list[float]"]);
}

#[test]
fn a_function_is_instantiated_for_each_list_of_argument_types() {
    let text = "def twice(x): return x + x\na = twice(1)\nb = twice('s')";
    check(text, &["def twice(x: int) -> int", "def twice(x: str) -> str", "a: int", "b: str"]);
}

#[test]
fn lists_become_one_type_only_where_they_meet() {
    check("a, b = [1], ['s']\nprint(a, b, a == b, list(zip(a, b)))", &["a: list[int]", "b: list[str]"]);
    check("a, b = [1], ['s']\nboth = [a, b]", &["a: list[int | str]", "b: list[int | str]"]);
}

#[test]
fn each_call_of_a_class_has_its_own_field_types() {
    let text = "class Cell:\n def __init__(self, v): self.v = v\na = Cell(1).v\nb = Cell(0.5).v";
    check(text, &["a: int", "b: float"]);
}

#[test]
fn tests_narrow_a_local() {
    let text = "def size(x):\n if x is None: return 0\n if isinstance(x, str): text = x * 2; return len(text)\n return x\n\
                sizes = [size(x) for x in [None, 'a', 2]]";
    check(text, &["def size(x: int | str | None) -> int", "text: str", "sizes: list[int]"]);
}

#[test]
fn a_branch_that_no_type_takes_adds_nothing() {
    check("def f(x): return 'text' if isinstance(x, str) else x\na = f(1)", &["a: int"]);
}

#[test]
fn a_function_that_always_raises_gives_never() {
    check("def stop(): raise ValueError\ntry: stop()\nexcept ValueError: pass", &["def stop() -> Never"]);
}

#[test]
fn recursion_over_new_lists_ends() {
    let text = "def sort(xs):\n if len(xs) < 2: return xs\n\
                \x20return sort([x for x in xs[1:] if x < xs[0]]) + xs[:1] + sort([x for x in xs[1:] if x >= xs[0]])\n\
                a = sort([2.5, 1.5])";
    check(text, &["a: list[float]"]);
}

#[test]
fn a_shared_variable_holds_all_that_is_assigned_to_it() {
    let text =
        "def outer():\n seen = None\n def inner():\n  nonlocal seen\n  seen = 1\n inner()\n return seen\nouter()";
    check(text, &["def outer() -> int | None", "seen: int | None"]);
}

#[test]
fn a_generator_has_the_type_of_what_it_yields() {
    check(
        "def items():\n yield 1\n yield 's'\na = list(items())",
        &["def items() -> Generator[int | str]", "a: list[int | str]"],
    );
}

#[test]
fn the_items_of_a_named_tuple_keep_their_own_types() {
    let text = "from collections import namedtuple\np = namedtuple('P', 'a b')([1], ['s'])\na = p[0]\nb = p.b";
    check(text, &["a: list[int]", "b: list[str]"]);
}

#[test]
fn a_chain_of_tuples_has_a_finite_type() {
    check("chain = None\nfor n in range(9): chain = (n, chain)\nhead = chain[0]", &["head: int"]);
}

#[test]
fn a_builtin_in_use_at_two_levels_keeps_them_apart() {
    let text = "def total(text): return sum(map(int, text)) / 2\nfor half in map(total, ['12']): pass";
    check(text, &["half: float", "def total(text: str) -> float"]);
}

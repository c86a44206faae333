//! The text of `--emit types`, `--emit mono` and `--emit interface`.

use expect_test::expect;

use crate::{solve, types_of};

const PROGRAM: &str = "
class Filter:
    LIMIT = 3
    def __init__(self, gain):
        self.gain, self.last = gain, None
    def run(self, samples, *, offset=0):
        for sample in samples:
            self.last = scaled = sample * self.gain + offset
            yield scaled
def largest(items):
    return max(items)
peak = largest(Filter(0.5).run([1, 2]))
name = largest(['a', 'b'])
";

#[test]
fn types() {
    expect![[r#"
        module __main__
            peak: float
            name: str
        def Filter.__init__(self: Filter, gain: float) -> None
        def Filter.run(self: Filter, samples: list[int], offset=...) -> Generator[float]
            offset: int
        generator Filter.run
            self: Filter
            samples: list[int]
            offset: int
            sample: int
            scaled: float
        def largest(items: Generator[float]) -> float
        def largest(items: list[str]) -> str
        class Filter
            gain: float
            last: float | None
    "#]]
    .assert_eq(&types_of(PROGRAM, None));
}

#[test]
fn interface() {
    let (env, solution) = solve(PROGRAM, None);
    expect![[r#"
        from typing import Generator

        name: str
        peak: float

        class Filter:
            LIMIT: int
            gain: float
            last: float | None
            def __init__(self, gain: float) -> None: ...
            def run(self, samples: list[int], *, offset: int = ...) -> Generator[float]: ...

        def largest(items: Generator[float] | list[str]) -> float | str: ...
    "#]]
    .assert_eq(&solution.interface_text(&env));
}

#[test]
fn instances_come_after_those_that_they_call() {
    let (env, solution) = solve(PROGRAM, None);
    let text = solution.instances_text(&env);
    let wanted = [
        "def max(",
        "def largest(items: Generator[float]) -> float",
        "def largest(items: list[str]) -> str",
        "module __main__",
    ];
    let places = wanted.map(|line| text.find(line).unwrap_or_else(|| panic!("no `{line}` in:\n{text}")));
    assert!(places.is_sorted(), "{text}");
}

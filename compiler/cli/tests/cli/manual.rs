//! Keeps the lists and the examples of `docs/language.md` and `docs/modules.md` true.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::{Project, finish, in_repository};

const MANUAL: &str = include_str!("../../../../docs/language.md");
const MODULES: &str = include_str!("../../../../docs/modules.md");

fn after(heading: &str) -> &'static str {
    [MANUAL, MODULES].into_iter().find_map(|page| page.split_once(&format!("# {heading}\n\n"))).unwrap().1
}

/// The names in the first paragraph under the heading.
fn listed(heading: &str) -> BTreeSet<&'static str> {
    after(heading).split("\n\n").next().unwrap().split('`').skip(1).step_by(2).collect()
}

fn example(heading: &str) -> &'static str {
    after(heading).split_once("```python\n").unwrap().1.split_once("```").unwrap().0
}

fn cpython(text: &str) -> String {
    finish(Command::new("python3").args(["-c", text])).stdout
}

/// Each error's line and message.
fn errors(text: &str) -> Vec<(usize, String)> {
    let reports: Vec<Value> =
        serde_json::from_str(&Project::main(text).xc("check main.py --format json").stdout).unwrap();
    let errors = reports.iter().filter(|report| report["severity"] == "error");
    errors
        .map(|error| (error["line"].as_u64().unwrap() as usize, error["message"].as_str().unwrap().to_owned()))
        .collect()
}

#[test]
fn each_of_cpythons_builtins_is_in_the_right_list() {
    // A program that names NameError is only warned of its unknown names.
    let text = cpython(
        "import builtins; print(*(name for name in dir(builtins) if name[0] != '_' and name != 'NameError'), sep='\\n')",
    );
    let names: Vec<&str> = text.lines().collect();
    let lacking = errors(&text).into_iter().filter(|(_, message)| !message.contains("cannot be used as a value"));
    let (refused, exceptions): (BTreeSet<_>, BTreeSet<_>) =
        lacking.map(|(line, _)| names[line - 1]).partition(|name| name.starts_with(char::is_lowercase));
    let supported =
        names.iter().copied().filter(|name| name.starts_with(char::is_lowercase) && !refused.contains(name));
    assert_eq!(listed("Builtins"), supported.collect());
    assert_eq!(listed("Refused builtins"), refused);
    assert_eq!(exceptions, ["UnicodeTranslateError"].into());
}

#[test]
fn the_modules_are_those_of_the_library() {
    let paths = fs::read_dir(in_repository("runtime/lib")).unwrap().map(|entry| entry.unwrap().path());
    let names: Vec<String> = paths.map(|path| path.file_stem().unwrap().to_string_lossy().into_owned()).collect();
    let public = names.iter().map(String::as_str).filter(|&name| !name.starts_with('_') || name == "__future__");
    let lists = ["Standard modules", "Other packages", "For boards"].map(listed);
    assert_eq!(lists.into_iter().flatten().collect::<BTreeSet<_>>(), public.collect());
}

#[test]
fn each_supported_subject_has_a_program_that_the_tests_run() {
    let links: Vec<_> = MANUAL.split("](../").skip(1).map(|rest| rest.split_once(')').unwrap().0).collect();
    assert!(!links.is_empty());
    for link in links {
        assert!(in_repository(link).with_extension("out").exists(), "{link}");
    }
}

#[test]
fn each_refused_feature_is_refused_as_shown() {
    let text = example("Refused features");
    let errors = errors(text);
    for (number, line) in (1..).zip(text.lines()) {
        let mut here = errors.iter().filter(|(line, _)| *line == number);
        match line.split_once("# error: ") {
            Some((_, words)) => assert!(here.any(|(_, message)| message.contains(words)), "{line}\n{errors:#?}"),
            None => assert_eq!(here.next(), None),
        }
    }
}

#[test]
fn each_difference_is_as_shown() {
    let text = example("Integers");
    let claims = text.lines().filter_map(|line| line.split_once("  # ")?.1.split_once(", not "));
    let (by_xc, by_cpython): (Vec<_>, Vec<_>) = claims.unzip();
    assert_eq!(Project::main(text).xc("run main.py").stdout.lines().collect::<Vec<_>>(), by_xc);
    assert_eq!(cpython(text).lines().collect::<Vec<_>>(), by_cpython);
}

#[test]
fn the_example_of_tasks_prints_what_cpython_does() {
    let page = include_str!("../../../../docs/async.md");
    let text = page.split_once("```python\n").unwrap().1.split_once("```").unwrap().0;
    Project::main(text).xc("run main.py").printed(&cpython(text));
}

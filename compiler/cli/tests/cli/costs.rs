//! Seeing and steering what a program costs.

use crate::Project;

const COSTLY: &str = "\
class Cat:
    def legs(self): return 4
class Hen:
    def legs(self): return 2
pets = []
big = 1
for i in range(30):
    pets.append(Cat() if i % 3 else Hen())
    big = big * 3 // 2 + i
    small = (i * 5) & 7
legs = 0
for pet in pets:
    legs = (legs + pet.legs()) & 255
values = [1, 2.5, legs] * 9
for value in values:
    print(value * 2)
print(big, small, legs, pets[1] is pets[2])
";

#[test]
fn explain_names_the_lines_that_cost_and_no_others() {
    let project = Project::main(COSTLY);
    let text = project.xc("build main.py --explain").stdout;
    for wanted in [
        "main.py:8: allocates Cat, in a loop",
        "main.py:9: tests its numbers, and computes in 64 bits once they are large, in a loop",
        "main.py:13: chooses at run time between Cat | Hen, in a loop",
        "main.py:16: tests the union float | int, in a loop",
        "annotate it as `numpy.int32`",
    ] {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
    assert!(!text.contains("main.py:10:") && project.path("main.elf").exists(), "{text}");
}

#[test]
fn explain_tells_software_doubles_from_wide_integers() {
    let project = Project::main(
        "level = 0.0\nfor step in range(1, 500):\n    level = level * 0.9 + 1 / (level + step)\nprint(level)\n",
    );
    let explained = |flags: &str| project.xc(&format!("build main.py --explain --target {flags}")).stdout;
    let text = explained("cortex-m4f");
    assert!(text.contains("main.py:3: computes with doubles in software") && !text.contains("int32"), "{text}");
    assert!(!explained("cortex-m4f --float 32").contains("doubles"));
}

#[test]
fn written_out_tables_take_no_ram_and_only_as_much_flash_as_their_numbers_need() {
    let numbers = |modulus: usize| (0..8192).map(|index| format!("{},", index * 7919 % modulus)).collect::<String>();
    let project = Project::main(&format!(
        "WAVE = ({})\nFONT = bytes([{}])\nprint(sum(WAVE[step * 3] - FONT[step] for step in range(2000)))\n",
        numbers(30011),
        numbers(251)
    ));
    let expected = (0..2000).map(|step| step * 3 * 7919 % 30011 - step * 7919 % 251).sum::<i64>();
    for level in ["-O2", "-Os"] {
        project
            .xc(&format!("run main.py {level} --target cortex-m0 --stats stats.json"))
            .printed(&format!("{expected}\n"));
        let stats: serde_json::Value = serde_json::from_slice(&project.read("stats.json")).unwrap();
        assert!(
            stats["heap_peak_bytes"].as_u64().unwrap() < 200 && stats["flash_bytes"].as_u64().unwrap() < 30_000,
            "{stats}"
        );
    }
}

const SUMMING: &str = "\
def mix(seed, count):
    for i in range(count):  COMMENT
        seed = (seed * seed + i) & 0xFFFFF
    return seed
check = 1
for _ in range(150):
    check = mix(check, 200)
print(check)
";

fn figure_before(text: &str, ending: &str) -> u64 {
    let line = text.lines().find(|line| line.ends_with(ending)).unwrap_or_else(|| panic!("{ending}\n{text}"));
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn a_profile_counts_the_instructions_of_functions_and_lines() {
    let project = Project::main(&SUMMING.replace("COMMENT", ""));
    for target in ["riscv32", "cortex-m4f"] {
        let finished = project.xc(&format!("run main.py --profile --stats stats.json --target {target}"));
        let stats: serde_json::Value = serde_json::from_slice(&project.read("stats.json")).unwrap();
        let (total, text) = (stats["instructions"].as_u64().unwrap(), &finished.stderr);
        let function = figure_before(text, "  mix");
        assert!(function > total * 9 / 10 && function <= total, "{total}\n{text}");
        assert!(figure_before(text, "& 0xFFFFF") >= 2 * 150 * 200 && text.contains("main.py:3 "), "{text}");
    }
}

#[test]
fn a_comment_unrolls_its_loop() {
    let [plain, unrolled] = ["", "# xc: unroll"].map(|comment| {
        let finished = Project::main(&SUMMING.replace("COMMENT", comment)).xc("run main.py --profile");
        (figure_before(&finished.stderr, "  mix"), finished.stdout)
    });
    assert!(unrolled.0 < plain.0 * 9 / 10 && unrolled.1 == plain.1, "{plain:?} {unrolled:?}");
    Project::main("print(1)  # xc: unroll\n").xc("build main.py --deny-warnings").refused("no loop here to unroll");
}

#[test]
fn only_a_program_that_shows_the_need_links_big_integers() {
    for (step, is_big) in [
        ("total += n * n", false),
        ("total = (total * 31 + n) & 0xFFFFFFFF", false),
        ("total += (n - total) // 8", false),
        ("total -= 2 * total // (4 * n + 1)", false),
        ("total |= 1 << (n & 31)", false),
        ("total |= 1 << n", true),
        ("total *= n", true),
        ("total, last = total + last, total", true),
        ("total = 10**n", true),
        ("total = int.from_bytes(input().encode())", true),
    ] {
        let text = format!("total = last = 1\nfor n in range(int(input())):\n    {step}\nprint(total)\n");
        let project = Project::main(&text);
        let [il, explained] =
            ["--emit ssa", "--explain"].map(|flag| project.xc(&format!("build main.py {flag}")).stdout);
        assert_eq!(explained.contains("main.py:3: may give an int of any size"), is_big, "{step}");
        assert!(il.contains("fn ") && il.contains("Whole") == is_big, "{step}");
    }
}

#[test]
fn a_coroutine_that_is_awaited_directly_is_not_allocated() {
    let text = "\
import asyncio, sys
class Sensor:
    async def read(self, n):
        await asyncio.sleep(0)
        return n & 3
async def mean(sensor, n):
    try:
        return await sensor.read(n) + await sensor.read(n + 1)
    finally:
        sensor.last = n
async def main(turns):
    sensor, total = Sensor(), 0
    for n in range(turns):
        total = (total + await mean(sensor, n) + await sensor.read(n)) & 255
    print(total)
asyncio.run(main(TURNS))
";
    for level in ["-O2", "-Os"] {
        let allocations = |turns: &str| {
            let costs =
                Project::main(&text.replace("TURNS", turns)).xc(&format!("interpret main.py {level} --costs")).stderr;
            costs.split([',', '\n']).find(|part| part.contains("allocation")).expect(&costs).to_owned()
        };
        assert_eq!(allocations("100"), allocations("900"), "{level}");
    }
}

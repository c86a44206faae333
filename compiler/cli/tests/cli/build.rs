use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::{Project, finish};

const PROGRAM: &str = "\
def twice(x):
    return x + x

counts = {word: twice(len(word)) for word in ['a', 'bc']}
print(counts, twice('ab'))
";

#[test]
fn the_same_input_gives_the_same_bytes_in_any_folder() {
    let (first, second) = (Project::main(PROGRAM), Project::main(PROGRAM));
    first.xc("build main.py").printed("");
    second.xc("build main.py -o other.elf").printed("");
    assert!(first.read("main.elf").starts_with(b"\x7fELF"));
    assert!(first.read("main.elf") == second.read("other.elf"));
}

#[test]
fn a_rebuild_compiles_only_what_changed_or_was_damaged_and_gives_a_cold_builds_bytes() {
    let program = |word: &str| -> String {
        let function = |n| {
            format!(
                "def f{n}(x):\n    return f'{{x * {n} // 7}} {}' + str([x, {n}][x & 1])\n",
                if n == 150 { word } else { "-" }
            )
        };
        let calls = (0..300).map(|n| format!("f{n}, ")).collect::<String>();
        (0..300).map(function).collect::<String>() + &format!("for i, f in enumerate([{calls}]):\n    print(f(i))\n")
    };
    let project = Project::main(&program("old"));
    let build = |cache: &str| {
        finish(project.command("build main.py -O0").env("XDG_CACHE_HOME", project.path(cache))).printed("");
        let entries = fs::read_dir(project.path(cache).join("xc/objects")).unwrap();
        (project.read("main.elf"), entries.map(|entry| entry.unwrap().path()).collect::<Vec<_>>())
    };
    let (_, before) = build("warm");
    fs::write(project.path("main.py"), program("new")).unwrap();
    let ((rebuilt, after), (cold, _)) = (build("warm"), build("cold"));
    assert!(rebuilt == cold && before.len() > 2);
    assert_eq!(after.len(), before.len() + 1);
    for (index, entry) in after.iter().enumerate() {
        let mut bytes = fs::read(entry).unwrap();
        if index % 2 == 0 {
            bytes.truncate(10)
        } else {
            bytes[200] ^= 1
        }
        fs::write(entry, bytes).unwrap();
    }
    assert!(build("warm").0 == cold);
}

#[test]
fn unicodes_tables_are_linked_only_where_a_text_can_need_them() {
    let shout = |word: &str, shown: &str| {
        let project = Project::main(&format!(
            "import sys\nword = {word} * len(sys.platform)\nprint(word.upper()[:1], word.isalpha())\n"
        ));
        project.xc("run main.py -Os --stats stats.json").printed(&format!("{shown} True\n"));
        serde_json::from_slice::<serde_json::Value>(&project.read("stats.json")).unwrap()["flash_bytes"]
            .as_u64()
            .unwrap()
    };
    let plain = shout("'e'", "E");
    for word in [
        "'é'",
        "'\\xe9'",
        "f'\\u00e9{sys.platform}'",
        "chr(233)",
        "b'\\xc3\\xa9'.decode()",
        "('%c' % 233)",
        "f'{233:c}'",
    ] {
        assert!(shout(word, "É") > plain + 2000, "{word}");
    }
}

#[test]
fn each_stage_can_be_shown() {
    let project = Project::main(PROGRAM);
    for (stage, sign) in
        [("types", "dict[str, int]"), ("mono", "twice"), ("ssa", "fn "), ("llvm", "define "), ("asm", "xc_main:")]
    {
        let finished = project.xc(&format!("build main.py -O0 --emit {stage}"));
        assert!(finished.status == 0 && finished.stdout.contains(sign), "{stage}: {finished:#?}");
    }
    assert!(!project.path("main.elf").exists());
    project.xc("build main.py --emit types -o types.txt").printed("");
    assert_eq!(project.read("types.txt"), project.xc("build main.py --emit types").stdout.as_bytes());
}

#[test]
fn the_extension_chooses_the_image_format() {
    let project = Project::main("print(1)\n");
    project.xc("build main.py --target cortex-m4f -o image.hex").printed("");
    assert!(project.read("image.hex").starts_with(b":"));
}

#[test]
fn a_failed_build_leaves_the_old_output() {
    let project = Project::new(&[("main.py", "print(nothing)\n"), ("good.py", "print(1)\n"), ("main.elf", "old")]);
    project.xc("build main.py").refused("nothing");
    project.xc("build good.py -o main.elf --link absent.o").refused("absent.o");
    assert_eq!(project.read("main.elf"), b"old");
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 3);
}

#[test]
fn output_never_replaces_source_or_a_link() {
    let project = Project::new(&[("main.py", "print(1)\n"), ("real.elf", "old")]);
    project.xc("build main.py -o main.py").refused("will not write there");
    project.xc("run main.py --stats main.py").refused("will not write there");
    project.xc("build main.py -o absent/main.elf").refused("cannot write absent/main.elf: No such file");
    assert_eq!(project.read("main.py"), b"print(1)\n");

    symlink("real.elf", project.path("link.elf")).unwrap();
    project.xc("build main.py -o link.elf").printed("");
    assert!(project.path("link.elf").is_symlink() && project.read("real.elf").starts_with(b"\x7fELF"));
}

#[test]
fn a_full_disk_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    finish(Project::main("x = 1\n").command("build main.py --emit ssa").stdout(full)).refused("No space left");
}

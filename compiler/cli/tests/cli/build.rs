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

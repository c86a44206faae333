//! What a program reaches of its host: files inside the working folder, stdin, arguments and the time.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::{Project, finish, in_repository};

fn program(name: &str) -> PathBuf {
    in_repository("compiler/cli/tests/cli/host_files").join(name)
}

/// Each name below the folder, with the bytes of those that are files.
fn contents(project: &Project, folder: &str) -> Vec<(PathBuf, Option<Vec<u8>>)> {
    let root = project.path(folder);
    let paths = WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.strip_prefix(&root).unwrap().to_owned(), fs::read(&path).ok())).collect()
}

/// Both print the same, and leave the same files.
fn check_against_cpython(name: &str, flags: &str) {
    let (ours, theirs) = (Project::new(&[]), Project::new(&[]));
    let mut python = Command::new("python3");
    let expected = finish(python.current_dir(theirs.path("")).args(["-B", "-X", "utf8"]).arg(program(name)));
    assert_eq!((expected.status, expected.stderr.as_str()), (0, ""));
    finish(ours.command(&format!("run {flags}")).arg(program(name))).printed(&expected.stdout);
    assert!(contents(&ours, "") == contents(&theirs, ""));
}

#[test]
fn files_are_read_and_written_as_in_cpython() {
    check_against_cpython("contents.py", "-O0");
}

#[test]
fn a_file_outlives_its_last_operation() {
    check_against_cpython("temporaries.py", "-O2");
}

#[test]
fn folders_are_handled_as_in_cpython() {
    check_against_cpython("folders.py", "-O0 --target cortex-m3");
}

#[test]
fn globs_and_arrays_use_files_as_in_cpython() {
    check_against_cpython("patterns.py", "-O0");
}

#[test]
fn no_path_leaves_the_working_folder() {
    let project = Project::new(&[("work/inner/kept", ""), ("work2/secret", "1"), ("outside/secret", "2")]);
    fs::create_dir(project.path("outside/empty")).unwrap();
    let outside = project.path("outside").canonicalize().unwrap();
    symlink("../../outside", project.path("work/inner/folder")).unwrap();
    symlink("../../outside/secret", project.path("work/inner/file")).unwrap();
    symlink("../../outside/new", project.path("work/inner/dangling")).unwrap();
    symlink(&outside, project.path("work/inner/absolute")).unwrap();
    symlink("..", project.path("work/inner/up")).unwrap();
    let before = [contents(&project, "outside"), contents(&project, "work2")];

    let mut command = project.command("run -O0");
    command.current_dir(project.path("work")).arg(program("escapes.py")).arg("inner");
    command.args(["../..", "../../outside/secret", "../../outside/new", "../../outside/empty", "../../work2/secret"]);
    command.args(["file", "dangling", "folder", "folder/secret", "folder/empty", "absolute/secret", "up/../outside"]);
    command.args(["secret", "../work2/secret", "../work/../outside/secret", ".."].map(|rest| outside.join(rest)));
    command.args(["work2/secret", "work/../outside/secret", "work/.."].map(|rest| outside.with_file_name(rest)));
    finish(&mut command).printed("True\n");
    assert!(before == [contents(&project, "outside"), contents(&project, "work2")]);
}

#[test]
fn a_link_that_stays_inside_is_followed_and_a_pipe_is_refused() {
    let project = Project::main(
        "import os\nprint(open('link').read(), [(n, k, s) for n, k, _, s in os.ilistdir('data')], len(os.environ))\n\
        try:\n    open('pipe')\nexcept PermissionError as error:\n    print(error)\n",
    );
    project.write("data/real", "inside");
    symlink("data/../data/real", project.path("link")).unwrap();
    assert!(Command::new("mkfifo").arg(project.path("pipe")).status().unwrap().success());
    project.xc("run main.py -O0").printed("inside [('real', 32768, 6)] 0\n[Errno 13] Permission denied: 'pipe'\n");
}

#[test]
fn the_host_refuses_malformed_requests_and_goes_on() {
    let declaration = "import numpy as np\n\ndef xc_service(service: np.uint32, handle: np.uint32, number: int, \
        data: bytearray, start: np.uint32, length: np.uint32) -> int: ...\n";
    let project = Project::new(&[("runtime.pyi", declaration)]);
    project.write("main.py", fs::read(program("requests.py")).unwrap());
    project.xc("run main.py -O0").printed(
        "handle 3\n\
        no such service [-38, -38, -38, -38]\n\
        no such handle [-9, -9, -9, -9, -9, -9, -9, -9, -9, -9]\n\
        outside memory [-14, -14, -14]\noutside memory [-14, -14, -14]\noutside memory [-14, -14, -14]\n\
        bad numbers -22 -22 -22 -22\n\
        bad paths -22 -36 -22 -22\n\
        no flags -22 no exception 0\n\
        too many [129, 130, -24, -24, -24]\n\
        still served 4\n",
    );
}

#[test]
fn an_unclosed_file_loses_nothing_however_the_program_ends() {
    let project = Project::main(
        "import gc, sys\nclass Ring: ...\nring = Ring()\nring.file, ring.me = open('ring', 'w'), ring\n\
        ring.file.write('collected')\ndel ring\ngc.collect()\nprint(open('ring').read())\n\
        log = open('log', 'w')\ndef steps():\n    try:\n        yield\n    finally:\n        log.write(' last')\n\
        pending = steps()\nnext(pending)\nlog.write(sys.argv[1])\n\
        if sys.argv[1] == 'exit':\n    exit(3)\nassert sys.argv[1] == 'end'\n",
    );
    for (ending, status) in [("end", 0), ("exit", 3), ("raise", 1)] {
        let finished = project.xc(&format!("run main.py {ending}"));
        assert_eq!((finished.status, finished.stdout.as_str()), (status, "collected\n"), "{finished:#?}");
        assert_eq!(project.read("log"), format!("{ending} last").as_bytes());
    }
}

const ECHO: &str = "import sys\nprint(sys.argv)\nprint(repr(input('name? ')), repr(sys.stdin.read(2)), list(sys.stdin))\n\
    try:\n    input()\nexcept EOFError as error:\n    print(error)\n";

#[test]
fn a_program_has_its_arguments_and_stdin() {
    let project = Project::new(&[("main.py", ECHO), ("typed", "Zoë\n€1\nlast")]);
    let mut command = project.command("run main.py one -O0 -- --two é");
    finish(command.arg("").stdin(File::open(project.path("typed")).unwrap()))
        .printed("['main.py', 'one', '--two', 'é', '']\nname? 'Zoë' '€1' ['\\n', 'last']\nEOF when reading a line\n");
}

#[test]
fn a_time_out_ends_the_wait_for_stdin() {
    let project = Project::main(ECHO);
    let (silent, _writer) = std::io::pipe().unwrap();
    let finished = finish(project.command("run main.py -O0 --timeout 1").stdin(Stdio::from(silent)));
    assert!(finished.status == 124 && finished.stderr.contains("line 3"), "{finished:#?}");
}

#[test]
fn tests_have_files_on_an_emulator_and_through_a_probe() {
    let tests = "def test_copy():\n    with open('copy', 'wb') as file:\n        file.write(open('data', 'rb').read() + b'!')\n";
    for flags in ["", "--target microbit --probe qemu -Os"] {
        let project = Project::new(&[("test_files.py", tests), ("data", "12345")]);
        let finished = project.xc(&format!("test {flags}"));
        assert!(finished.status == 0 && project.read("copy") == b"12345!", "{finished:#?}");
    }
}

#[test]
fn the_time_is_the_hosts_and_with_no_host_there_are_no_files() {
    let project = Project::main(
        "import sys, time\nprint(int(time.time()), sys.argv)\ntry:\n    open('main.py', 'rb')\n\
        except OSError as error:\n    print(error.errno)\n",
    );
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let (before, finished, after) = (now(), project.xc("run main.py -O0"), now());
    let seconds = finished.stdout.strip_suffix(" ['main.py']\n").and_then(|text| text.parse().ok());
    assert!(seconds.is_some_and(|seconds| (before..=after).contains(&seconds)), "{finished:#?}");
    project.xc("interpret main.py -O0").printed("0 ['']\n19\n");
}

#[test]
fn print_exception_has_micropythons_layout_and_the_version_is_xcs() {
    let project = Project::main(
        "import os, sys\ndef divide(n):\n    return 1 // n\ntry:\n    divide(len(sys.argv) - 1)\n\
        except Exception as error:\n    sys.print_exception(error)\n\
        print('%d.%d.%d' % sys.implementation.version, os.uname().release)\n",
    );
    let version = env!("CARGO_PKG_VERSION");
    project.xc("run main.py").printed(&format!(
        "Traceback (most recent call last):\n  File \"main.py\", line 5, in <module>\n  File \"main.py\", line 3, in divide\n\
        ZeroDivisionError: integer division or modulo by zero\n{version} {version}\n"
    ));
}

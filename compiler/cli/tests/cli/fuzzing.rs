//! A quick slice of the tests in `fuzzing/`, which make their own programs.

use std::process::Command;

use crate::{Finished, finish};

fn python(arguments: &[&str]) -> Finished {
    let mut command = Command::new("python3");
    command.current_dir(crate::in_repository("")).arg("-B").args(arguments);
    finish(&mut command)
}

#[test]
fn generated_programs_agree_with_cpython_in_every_configuration() {
    let finished = python(&["-m", "fuzzing.differential", "48", "--pack", "6", "--xc", env!("CARGO_BIN_EXE_xc")]);
    assert!(finished.status == 0 && finished.stdout.starts_with("48 programs agree"), "{finished:#?}");
}

#[test]
fn generated_tasks_run_in_cpythons_order() {
    python(&["-m", "fuzzing.coroutines", "3", "--xc", env!("CARGO_BIN_EXE_xc")]).printed("12 cases agree\n");
}

#[test]
fn generated_chains_of_awaits_agree_with_cpython() {
    python(&["-m", "fuzzing.awaits", "6", "--xc", env!("CARGO_BIN_EXE_xc")]).printed("36 cases agree\n");
}

#[test]
fn damaged_programs_are_accepted_or_refused_in_good_order() {
    let finished = python(&["-m", "fuzzing.mutate", "40", "--xc", env!("CARGO_BIN_EXE_xc")]);
    assert!(finished.status == 0 && finished.stdout.ends_with(" 0 failed\n"), "{finished:#?}");
}

#[test]
fn a_failure_shrinks_to_the_part_that_matters() {
    let script = "from fuzzing.shrink import shrink
text = 'a = 1\\nfor i in range(3):\\n    b = [2]\\n    if i:\\n        print(max(a, 4) + i // 7)\\n'
print(shrink(text, lambda smaller: '// 7' in smaller), end='')";
    python(&["-c", script]).printed("i // 7\n");
}

#[test]
fn the_oracle_says_which_programs_leave_64_bits() {
    let script = "from fuzzing.oracle import expected_output
for last in ('n * 6 & 255', 'n * 2'):
    expected = expected_output(f'n = int(2**62)\\nprint({last})')
    print(expected.output.strip(), expected.is_wide)";
    python(&["-c", script]).printed("0 False\n9223372036854775808 True\n");
}

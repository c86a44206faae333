//! The ways in which a program is run, which its first line can change.

const HEADER: &str = "# test: ";

const USUAL_DEVICES: [&str; 2] = ["-O2", "--target cortex-m3 -Os"];
const OTHER_DEVICES: [&str; 8] = [
    "-O0",
    "--target riscv32imc",
    "--target riscv32imafc",
    "--target cortex-m0",
    "--target cortex-m3",
    "--target cortex-m4f",
    "--target cortex-m33",
    "--target cortex-a9",
];

/// One way to run a program that has a `.out` file.
pub enum Run {
    /// With these flags for `xc run`.
    Device(String),
    /// Shows that the `.out` file is right.
    CPython,
    /// Does the same for what only MicroPython has.
    MicroPython,
    /// Tells a fault before the backend from one after it.
    Interpreter { single_floats: bool },
    /// Fails each allocation in turn.
    Faults,
}

pub fn runs(program: &str) -> Result<Vec<Run>, String> {
    let (mut oracle, mut devices, mut flags, mut runs) =
        (Some(Run::CPython), USUAL_DEVICES.to_vec(), String::new(), Vec::new());
    let header = program.lines().next().and_then(|line| line.strip_prefix(HEADER));
    for wish in header.into_iter().flat_map(|header| header.split(", ")) {
        match wish {
            "every processor" => {
                devices.extend(OTHER_DEVICES);
                runs.push(Run::Interpreter { single_floats: header.is_some_and(|it| it.contains("--float 32")) });
            }
            "failed allocations" => runs.push(Run::Faults),
            "oracle micropython" => oracle = Some(Run::MicroPython),
            "no oracle" => oracle = None,
            _ if wish.starts_with('-') => flags += &format!(" {wish}"),
            _ => return Err(format!("the header's `{wish}` is not known")),
        }
    }
    runs.extend(devices.into_iter().map(|device| Run::Device(format!("{device}{flags}"))).chain(oracle));
    Ok(runs)
}

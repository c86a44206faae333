//! `xc run`

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use xc_device::qemu::{Emulator, Profiler};
use xc_device::{Device, Ending, Image, RunOptions, Statistics, Surroundings};
use xc_driver::Sources;
use xc_targets::Target;

use crate::compile::Toolchain;
use crate::device::{BOARD_FLAGS, DeviceOptions};
use crate::emulation::{self, EmulationOptions};
use crate::options::{CompileOptions, parse_seconds};
use crate::project::Project;
use crate::serial::SerialPort;
use crate::{console, output_file, watch};

const EXAMPLES: &str = "\
Examples:
  xc run main.py
  xc run --watch                    In a project, and again at each save
  xc run main.py --target cortex-m4f --heap 64K --timeout 10
  xc run main.py --target microbit --probe auto
  xc run main.py --target pico --port auto
  xc run main.py --target pico --wiring wiring.py --trace pins.vcd
  xc run main.py -- --count 3 < readings.txt
  xc run main.py --stats stats.json";

/// Compile a program and run it, showing its output and giving its exit status
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The program's main module
    file: PathBuf,

    /// The rest of sys.argv; put -- before them if any begins with a dash
    #[arg(value_name = "ARGUMENT")]
    program_arguments: Vec<String>,

    /// Run again whenever one of the program's files is saved
    #[arg(long)]
    watch: bool,

    /// Stop the program after this long, with status 124
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Write the instructions run, flash used, peak heap and bytes leaked to this file, as JSON
    #[arg(long, value_name = "OUT.json")]
    stats: Option<PathBuf>,

    /// Show the instructions run by each function and line; the emulator then runs much more slowly
    #[arg(long, conflicts_with_all = BOARD_FLAGS)]
    profile: bool,

    /// Let an emulator's sleeps take their real time, as they do on a terminal and with --serial
    #[arg(long)]
    real_time: bool,

    /// Join the emulated board's first UART to stdin and stdout
    #[arg(long, conflicts_with_all = BOARD_FLAGS)]
    serial: bool,

    /// Write the levels of the emulated board's pins to this file, as a waveform
    #[arg(long, value_name = "OUT.vcd", conflicts_with_all = BOARD_FLAGS)]
    trace: Option<PathBuf>,

    #[command(flatten)]
    options: CompileOptions,

    #[command(flatten)]
    device: DeviceOptions,

    #[command(flatten)]
    emulation: EmulationOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    if arguments.watch && !watch::is_child() {
        match watch::forever(|| inputs(&arguments))? {}
    }
    let Arguments {
        file,
        program_arguments,
        watch: _,
        timeout,
        stats,
        profile,
        real_time,
        serial,
        trace,
        options,
        device,
        emulation,
    } = arguments;
    stats.iter().chain(&trace).try_for_each(|output| output_file::check(output, &file))?;
    let (toolchain, uses_bench) = Toolchain::for_run(&options, &device, &emulation, trace.is_some())?;
    ensure!(!(profile && uses_bench), "--profile needs QEMU; try it with a processor, like `--target cortex-m4f`");
    let program = toolchain.il(&file)?;
    let plain = toolchain.executable(&program)?;
    let measuring = stats.is_some().then(|| toolchain.measuring_executable(&program)).transpose()?;

    let image = Image::parse(measuring.as_ref().unwrap_or(&plain))?;
    let real_time = real_time || serial || io::IsTerminal::is_terminal(&io::stdout());
    let _port;
    let mut profiler = None;
    let mut device: Box<dyn Device> = if uses_bench {
        let mut flags = Vec::from_iter(real_time.then(|| "--real-time".into()));
        flags.extend(serial.then(|| "--serial".into()));
        flags.extend(trace.map(|path| emulation::flag("--trace=", &path)));
        Box::new(emulation.open(&toolchain.target, flags)?)
    } else if serial || profile {
        let mut emulator = Emulator::new(&toolchain.target)?;
        _port = serial.then(|| SerialPort::connect(&mut emulator)).transpose()?;
        profiler = profile.then(|| Profiler::attach(&mut emulator, &image)).transpose()?;
        Box::new(emulator)
    } else {
        device.open(&toolchain.target)?
    };
    device.load(&image)?;
    let mut surroundings = Surroundings { has_stdin: !serial, ..Surroundings::here(&file) };
    surroundings.arguments.extend(program_arguments);
    let run_options =
        RunOptions { timeout, argument: 0, statistics: stats.is_some(), skips_sleeps: !real_time, surroundings };
    let outcome = xc_device::run(&mut *device, &image, &run_options, &mut console::Stdout, &mut io::stderr())?;

    if let (Ending::TimedOut, Some(timeout)) = (&outcome.ending, timeout) {
        console::say(format_args!("error: timed out after {} s", timeout.as_secs_f64()));
    }
    if let Some(profiler) = profiler {
        console::say(profiler.finish(device)?);
    }
    if let Some(path) = stats {
        write_statistics(&path, outcome.statistics.as_ref(), xc_backend::flash_bytes(&plain)?)?;
    }
    Ok(ExitCode::from(outcome.ending.status()))
}

/// As many as can be told, whatever mistakes there are.
fn inputs(Arguments { file, options, emulation, .. }: &Arguments) -> Vec<PathBuf> {
    let mut files = vec![file.clone()];
    if let (Ok(toolchain), Ok(sources)) = (Toolchain::new(options), Sources::read(file)) {
        files.extend(toolchain.compiler.users_files(&sources));
    }
    files.extend(Project::around(file).ok().flatten().map(|project| project.file()));
    files.extend(options.target.target.iter().filter(|name| Target::is_path(name)).map(PathBuf::from));
    files.extend(options.link.iter().chain(&emulation.wiring).cloned());
    files
}

/// What could not be measured, as after a time-out, is `null`.
fn write_statistics(path: &Path, statistics: Option<&Statistics>, flash_bytes: u64) -> Result<()> {
    let json = serde_json::json!({
        "instructions": statistics.and_then(|measured| measured.instructions),
        "flash_bytes": flash_bytes,
        "heap_peak_bytes": statistics.map(|measured| measured.heap_peak_bytes),
        "leaked_bytes": statistics.map(|measured| measured.leaked_bytes),
    });
    output_file::write(path, format!("{json:#}\n").as_bytes())
}

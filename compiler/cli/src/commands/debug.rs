//! `xc debug`

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Args;
use xc_device::qemu::Emulator;
use xc_device::system::{Listener, Socket};
use xc_device::{Device, Error, Image, RunOptions, Surroundings, gdb};
use xc_driver::Shown;
use xc_probe::Board;
use xc_ssa::OptimisationLevel;

use crate::compile::Toolchain;
use crate::console::Stdout;
use crate::device::DeviceOptions;
use crate::options::CompileOptions;

pub const GDB: &str = "gdb-multiarch";

const VALUES: &str = include_str!("../../gdb/values.py");

const EXAMPLES: &str = "\
Examples:
  xc debug main.py                                  Then: break main.py:12, continue, next, backtrace, info locals
  xc debug main.py --target microbit --probe auto
  xc debug main.py -- -batch -ex 'break parse' -ex continue -ex 'info locals'";

/// Run a program under gdb, stopped before its first statement
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("level", |level| level.default_value("0")))]
pub struct Arguments {
    /// The program's main module
    file: PathBuf,

    /// The debugger, which must know the target's architecture
    #[arg(long, default_value = GDB, env = "XC_GDB")]
    gdb: PathBuf,

    /// More arguments for gdb
    #[arg(last = true, value_name = "GDB_ARGUMENT")]
    gdb_arguments: Vec<OsString>,

    #[command(flatten)]
    options: CompileOptions,

    #[command(flatten)]
    device: DeviceOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    anyhow::ensure!(!arguments.device.names_cable(), "a board can be debugged only through a probe: use --probe");
    let mut toolchain = Toolchain::for_device(&arguments.options, &arguments.device)?;
    toolchain.compiler.shown =
        if toolchain.level == OptimisationLevel::None { Shown::Everything } else { Shown::Numbers };
    let program = toolchain.il(&arguments.file)?;
    let elf = toolchain.executable(&program)?;
    let layouts = toolchain.compiler.value_layouts(&program, &toolchain.backend_options())?;
    let (image, mut stderr) = (Image::parse(&elf)?, io::stderr());
    let options = RunOptions { surroundings: Surroundings::here(&arguments.file), ..RunOptions::default() };
    match arguments.device.connection() {
        Some(connection) => {
            let mut board = Board::attach(&toolchain.target, &connection)?;
            board.load(&image)?;
            with_gdb(&arguments, &elf, &layouts, |gdb| {
                gdb::serve_board(&mut board, &image, &options, gdb, &mut Stdout, &mut stderr)
            })
        }
        None => {
            let mut emulator = Emulator::new(&toolchain.target)?;
            with_gdb(&arguments, &elf, &layouts, |gdb| {
                gdb::serve_emulator(&mut emulator, &image, &options, gdb, &mut Stdout, &mut stderr)
            })
        }
    }
}

/// Starts gdb, serves its connection, and gives its exit status.
fn with_gdb(
    arguments: &Arguments,
    elf: &[u8],
    layouts: &str,
    serve: impl FnOnce(Socket) -> xc_device::Result<()>,
) -> Result<ExitCode> {
    let folder = tempfile::Builder::new().prefix("xc-").tempdir().map_err(Error::Scratch)?;
    let (program, socket) = (folder.path().join("program.elf"), folder.path().join("socket"));
    let script = folder.path().join("values.py");
    let files = [(&program, elf), (&program.with_extension("json"), layouts.as_bytes()), (&script, VALUES.as_bytes())];
    files.iter().try_for_each(|(path, bytes)| fs::write(path, bytes)).map_err(Error::Scratch)?;
    let listener = Listener::bind(&socket)?;
    let mut command = Command::new(&arguments.gdb);
    command.arg("-q").arg(&program).arg("-x").arg(&script).args([
        "-ex",
        "skip -gfile <xc>/*",
        "-ex",
        "set remotetimeout 60",
    ]);
    command.args(["-ex", &format!("target remote {}", socket.display())]).args(&arguments.gdb_arguments);
    let mut gdb = command
        .spawn()
        .with_context(|| format!("cannot start {}; install it, or name another with --gdb", arguments.gdb.display()))?;
    // Ctrl-C is for gdb, which stops the program with it.
    ctrlc::set_handler(|| {})?;
    let waiter = thread::spawn(move || {
        let status = gdb.wait();
        // If gdb ended before it connected, this ends the wait for it.
        drop(Socket::connect(socket));
        status
    });
    let served = serve(listener.accept()?.0);
    let status = waiter.join().expect("waiting does not panic")?;
    served?;
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}

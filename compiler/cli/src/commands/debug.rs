//! `xc debug`

use std::ffi::OsString;
use std::io;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Args;
use xc_device::qemu::Emulator;
use xc_device::{Device, Image, RunOptions, Surroundings, gdb};
use xc_probe::Board;

use crate::compile::Toolchain;
use crate::console::Stdout;
use crate::device::DeviceOptions;
use crate::options::CompileOptions;

pub const GDB: &str = "gdb-multiarch";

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
    toolchain.compiler.shows_variables = true;
    let elf = toolchain.executable(&toolchain.il(&arguments.file)?)?;
    let (image, mut stderr) = (Image::parse(&elf)?, io::stderr());
    let options = RunOptions { surroundings: Surroundings::here(&arguments.file), ..RunOptions::default() };
    match arguments.device.connection() {
        Some(connection) => {
            let mut board = Board::attach(&toolchain.target, &connection)?;
            board.load(&image)?;
            with_gdb(&arguments, &elf, |gdb| {
                gdb::serve_board(&mut board, &image, &options, gdb, &mut Stdout, &mut stderr)
            })
        }
        None => {
            let mut emulator = Emulator::new(&toolchain.target)?;
            with_gdb(&arguments, &elf, |gdb| {
                gdb::serve_emulator(&mut emulator, &image, &options, gdb, &mut Stdout, &mut stderr)
            })
        }
    }
}

/// Starts gdb, serves its connection, and gives its exit status.
fn with_gdb(
    arguments: &Arguments,
    elf: &[u8],
    serve: impl FnOnce(UnixStream) -> xc_device::Result<()>,
) -> Result<ExitCode> {
    let folder = tempfile::Builder::new().prefix("xc-").tempdir()?;
    let (program, socket) = (folder.path().join("program.elf"), folder.path().join("socket"));
    fs::write(&program, elf)?;
    let listener = UnixListener::bind(&socket)?;
    let mut command = Command::new(&arguments.gdb);
    command.arg("-q").arg(&program).args(["-ex", "skip -gfile <xc>/*", "-ex", "set remotetimeout 60"]);
    command.args(["-ex", &format!("target remote {}", socket.display())]).args(&arguments.gdb_arguments);
    let mut gdb = command
        .spawn()
        .with_context(|| format!("cannot start {}; install it, or name another with --gdb", arguments.gdb.display()))?;
    // Ctrl-C is for gdb, which stops the program with it.
    ctrlc::set_handler(|| {})?;
    let waiter = thread::spawn(move || {
        let status = gdb.wait();
        // If gdb ended before it connected, this ends the wait for it.
        drop(UnixStream::connect(socket));
        status
    });
    let served = serve(listener.accept()?.0);
    let status = waiter.join().expect("waiting does not panic")?;
    served?;
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}

//! The `xc` command.

mod commands;
mod compile;
mod console;
mod device;
mod editor;
mod emulation;
mod explain;
mod frames;
mod options;
mod output_file;
mod package;
mod progress;
mod project;
mod serial;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The status for a mistake in the program or the command line, and for anything else that stops xc itself.
const ERROR_STATUS: u8 = 2;

const AFTER_HELP: &str = "\
Examples:
  xc new blinky --target pico                 Start a project, in which the commands need no file and no flags
  xc run blink.py                             Compile, and run on an emulated RISC-V
  xc build blink.py --target cortex-m4f -Os   Write blink.elf
  xc flash blink.py --target pico             Put it on a board, by its USB cable or a debug probe
  xc check blink.py                           Only look for mistakes
  xc test tests/                              Run the test_* functions on the emulator

Exit status:
  The program's own, which is 1 after an uncaught exception; 2 for a compile or usage error; 124 for a time-out.";

/// Compiles ordinary Python to bare-metal RISC-V and ARM firmware.
#[derive(Parser)]
#[command(name = "xc", version, after_help = AFTER_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(commands::new::Arguments),
    Add(commands::add::Arguments),
    Build(commands::build::Arguments),
    Run(commands::run::Arguments),
    Check(commands::check::Arguments),
    Test(commands::test::Arguments),
    Flash(commands::flash::Arguments),
    Monitor(commands::monitor::Arguments),
    Size(commands::size::Arguments),
    Debug(commands::debug::Arguments),
    Svd(commands::svd::Arguments),
    Targets(commands::targets::Arguments),
    Doctor(commands::doctor::Arguments),
    Repl(commands::repl::Arguments),
    Lsp(commands::lsp::Arguments),
    Completions(commands::completions::Arguments),
    #[command(hide = true)]
    Analyse(commands::analyse::Arguments),
    #[command(hide = true)]
    Interpret(commands::interpret::Arguments),
    #[command(hide = true)]
    Embed(commands::embed::Arguments),
    #[command(hide = true)]
    Attach(commands::attach::Arguments),
    #[command(hide = true)]
    Inspect(commands::inspect::Arguments),
    #[command(hide = true)]
    Session(commands::session::Arguments),
}

fn main() -> ExitCode {
    let result = project::parse_in_project().and_then(|line| match line.command {
        Command::New(arguments) => commands::new::run(arguments),
        Command::Add(arguments) => commands::add::run(arguments),
        Command::Lsp(arguments) => commands::lsp::run(arguments),
        Command::Analyse(arguments) => commands::analyse::run(arguments),
        Command::Build(arguments) => commands::build::run(arguments),
        Command::Run(arguments) => commands::run::run(arguments),
        Command::Check(arguments) => commands::check::run(arguments),
        Command::Test(arguments) => commands::test::run(arguments),
        Command::Flash(arguments) => commands::flash::run(arguments),
        Command::Monitor(arguments) => commands::monitor::run(arguments),
        Command::Size(arguments) => commands::size::run(arguments),
        Command::Debug(arguments) => commands::debug::run(arguments),
        Command::Svd(arguments) => commands::svd::run(arguments),
        Command::Targets(arguments) => commands::targets::run(arguments),
        Command::Doctor(arguments) => commands::doctor::run(arguments),
        Command::Repl(arguments) => commands::repl::run(arguments),
        Command::Completions(arguments) => commands::completions::run(arguments),
        Command::Embed(arguments) => commands::embed::run(arguments),
        Command::Attach(arguments) => commands::attach::run(arguments),
        Command::Inspect(arguments) => commands::inspect::run(arguments),
        Command::Session(arguments) => commands::session::run(arguments),
        Command::Interpret(arguments) => commands::interpret::run(arguments),
    });
    result.unwrap_or_else(|error| {
        console::show_error(&error);
        ExitCode::from(ERROR_STATUS)
    })
}

//! `xc new`

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Args;
use toml_edit::{DocumentMut, table, value};
use xc_device::bench::Emulator;
use xc_device::system;
use xc_targets::{Target, processor_names};

use crate::{console, project};

/// Start a project: a blink, a test of it, and a CI file
#[derive(Args)]
#[command(
    after_help = "Examples:\n  xc new blinky --target pico\n  xc new . --target microbit    In the current folder"
)]
pub struct Arguments {
    /// The project's folder. It may exist, but none of its files is replaced
    #[arg(value_name = "NAME")]
    folder: PathBuf,

    /// A board, a processor or a target file; `xc targets` lists them
    #[arg(long, default_value = "pico")]
    target: String,
}

pub fn run(Arguments { folder, target: name }: Arguments) -> Result<ExitCode> {
    let target = Target::load(&name)?;
    let processor = emulated_processor(&target);
    let main = match target.peripherals.pins.contains_key("LED") {
        true => include_str!("../../templates/with_led.py"),
        false => include_str!("../../templates/without_led.py"),
    };
    let test_target = Emulator::usual(&target).is_none().then_some(processor);
    let files = [
        (project::FILE, &*settings(&as_seen_from(&folder, name)?, test_target)),
        ("main.py", main),
        ("blink.py", include_str!("../../templates/blink.py")),
        ("tests/test_blink.py", include_str!("../../templates/test_blink.py")),
        (".github/workflows/firmware.yml", &include_str!("../../templates/ci.yml").replace("PROCESSOR", processor)),
    ]
    .map(|(name, text)| (folder.join(name), text.to_owned()));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} exists, so xc has written nothing", path.display());
    }
    for (done, (path, text)) in files.iter().enumerate() {
        // Half a project would be in the way of the next try.
        let undo = |_: &_| files[..done].iter().for_each(|(path, _)| _ = fs::remove_file(path));
        create(path, text).inspect_err(undo).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let next = if test_target.is_some() { "`xc test` and `xc flash`" } else { "`xc run`, `xc test` and `xc flash`" };
    console::say(format_args!("Made a project in {}. There, try {next}.", folder.display()));
    Ok(ExitCode::SUCCESS)
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().expect("it is in the project");
    fs::create_dir_all(folder)?;
    let mut draft = system::draft_in(folder)?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    Ok(draft.persist_noclobber(path).map(drop)?)
}

/// One that QEMU has, and that runs the same instructions if any does.
fn emulated_processor(target: &Target) -> &'static str {
    let is_alike =
        |name: &&str| Target::load(name).is_ok_and(|it| it.processor.rust_target == target.processor.rust_target);
    processor_names().find(is_alike).unwrap_or("riscv32")
}

fn as_seen_from(folder: &Path, target: String) -> Result<String> {
    if !Target::is_path(&target) {
        return Ok(target);
    }
    let [file, folder] =
        [Path::new(&target), folder].map(|path| path::absolute(path).map(|it| project::normalised(&it)));
    Ok(pathdiff::diff_paths(file?, folder?).map_or(target, |path| Path::new(".").join(path).display().to_string()))
}

fn settings(target: &str, test_target: Option<&str>) -> String {
    let mut document = DocumentMut::new();
    document["tool"] = table();
    document["tool"].as_table_mut().expect("it was just made").set_implicit(true);
    let settings = &mut document["tool"]["xc"];
    *settings = table();
    settings["main"] = value("main.py");
    settings["target"] = value(target);
    if let Some(processor) = test_target {
        settings["test-target"] = value(processor);
    }
    document.to_string()
}

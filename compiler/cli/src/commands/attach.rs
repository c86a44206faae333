//! `xc attach`, with which the `xc` package runs a kernel's image.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use xc_device::qemu::PipedEmulator;
use xc_device::{Device, Error, Host, Image, Place, RunOptions, stream};

use crate::compile::Toolchain;
use crate::device::DeviceOptions;
use crate::options::CompileOptions;

/// Run the image in a folder, joined to that folder's named pipes, until stdin is closed
#[derive(Args)]
pub struct Arguments {
    /// Holds image.elf, and the pipes in, out and bell
    folder: PathBuf,

    /// Use an emulator's own pipes, which the image was compiled for
    #[arg(long)]
    piped: bool,

    /// Make the emulator's instruction counter exact
    #[arg(long)]
    count_instructions: bool,

    #[command(flatten)]
    options: CompileOptions,

    #[command(flatten)]
    device: DeviceOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { folder, piped, count_instructions, options, device } = arguments;
    let elf = fs::read(folder.join("image.elf")).context("cannot read the kernel's image")?;
    let (image, target) = (Image::parse(&elf)?, Toolchain::for_device(&options, &device)?.target);
    let mut script = Script::join(&folder).context("cannot open the script's pipes")?;
    let mut device: Box<dyn Device> = if piped {
        Box::new(PipedEmulator::new(&target, &folder, io::stdin().as_fd().try_clone_to_owned()?, count_instructions)?)
    } else {
        thread::spawn(exit_with_the_script);
        device.open(&target)?
    };
    device.load(&image)?;
    let outcome = xc_device::run_with_host(&mut *device, &image, &RunOptions::default(), &mut script)?;
    Ok(ExitCode::from(outcome.ending.status()))
}

/// A kernel that waits for the script ends by itself when the pipes close. This is for one that is still computing.
fn exit_with_the_script() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    thread::sleep(Duration::from_secs(1));
    process::exit(0);
}

/// Speaks to the script in the frames that runtime/src/pipe.rs describes.
struct Script {
    input: File,
    output: File,
}

impl Script {
    fn join(folder: &Path) -> io::Result<Script> {
        Ok(Script {
            input: File::open(folder.join("in"))?,
            output: OpenOptions::new().write(true).open(folder.join("out"))?,
        })
    }
}

impl Host for Script {
    fn write(&mut self, stream: u32, bytes: &[u8]) -> xc_device::Result<()> {
        let frame = [&stream.to_le_bytes(), &(bytes.len() as u32).to_le_bytes(), bytes].concat();
        self.output.write_all(&frame).map_err(Error::Output)
    }

    fn read(&mut self, limit: usize) -> xc_device::Result<Vec<u8>> {
        let mut bytes = vec![0; limit];
        match self.input.read(&mut bytes).map_err(Error::Output)? {
            0 => Err(Error::NoInput),
            count => Ok(bytes[..count].to_vec()),
        }
    }

    fn traceback(&mut self, places: &[Place]) -> xc_device::Result<()> {
        let lines: Vec<_> = places.iter().map(|place| (&place.file, place.line, &place.function)).collect();
        self.write(stream::FRAMES, serde_json::json!(lines).to_string().as_bytes())
    }
}

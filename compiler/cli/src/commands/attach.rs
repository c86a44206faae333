//! `xc attach`, with which the `xc` package runs a kernel's image.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use xc_device::qemu::PipedEmulator;
use xc_device::{Device, Error, Host, Image, Place, RunOptions, stream};
use xc_targets::Target;

/// Run the image in a folder, joined to that folder's named pipes, until stdin is closed
#[derive(Args)]
pub struct Arguments {
    /// Holds image.elf, and the pipes in, out and bell
    folder: PathBuf,

    #[arg(long)]
    target: String,

    #[arg(long)]
    probe: Option<String>,

    /// Make the emulator's instruction counter exact
    #[arg(long)]
    count_instructions: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { folder, target, probe, count_instructions } = arguments;
    let elf = fs::read(folder.join("image.elf")).context("cannot read the kernel's image")?;
    let (image, target) = (Image::parse(&elf)?, Target::load(&target)?);
    let mut script = Script::join(&folder).context("cannot open the script's pipes")?;
    let mut device: Box<dyn Device> = match probe {
        None => Box::new(PipedEmulator::new(
            &target,
            &folder,
            io::stdin().as_fd().try_clone_to_owned()?,
            count_instructions,
        )?),
        Some(_) => anyhow::bail!("probe"),
    };
    device.load(&image)?;
    let outcome = xc_device::run_with_host(&mut *device, &image, &RunOptions::default(), &mut script)?;
    Ok(ExitCode::from(outcome.ending.status()))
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

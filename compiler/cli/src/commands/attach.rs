//! `xc attach`, with which the `xc` package runs a kernel's image.

use std::fs::{self, File, OpenOptions};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use xc_device::qemu::PipedEmulator;
use xc_device::{Device, Error, Host, Image, RunOptions, UserLine};

use crate::compile::Toolchain;
use crate::device::DeviceOptions;
use crate::frames::Frames;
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
    let (sender, flags) = mpsc::channel();
    let mut script = Script::join(&folder, flags).context("cannot open the script's pipes")?;
    let (lifeline, waker) = io::pipe()?;
    script.wakings = piped.then(|| lifeline.try_clone()).transpose()?;
    thread::spawn(move || listen(&sender, piped.then_some(waker)));
    let mut device: Box<dyn Device> = if piped {
        Box::new(PipedEmulator::new(&target, &folder, lifeline, count_instructions)?)
    } else {
        device.open(&target)?
    };
    device.load(&image)?;
    let outcome = xc_device::run_with_host(&mut *device, &image, &RunOptions::default(), &mut script)?;
    Ok(ExitCode::from(outcome.ending.status()))
}

/// Stdin gives the address of a flag each time that the script wants the kernel's attention. Its end ends the run.
fn listen(flags: &Sender<u32>, mut waker: Option<PipeWriter>) {
    let mut address = [0; 4];
    while io::stdin().read_exact(&mut address).is_ok() {
        let _ = flags.send(u32::from_le_bytes(address));
        waker.iter_mut().for_each(|waker| _ = waker.write_all(&[0]));
    }
    // On a board, a kernel that waits for the script ends by itself. This is for one that is still computing.
    if waker.is_none() {
        thread::sleep(Duration::from_secs(1));
        process::exit(0);
    }
}

struct Script {
    input: File,
    output: Frames<File>,
    flags: Receiver<u32>,
    /// Has a byte for each flag, which makes an emulator stop.
    wakings: Option<PipeReader>,
}

impl Script {
    fn join(folder: &Path, flags: Receiver<u32>) -> io::Result<Script> {
        Ok(Script {
            input: File::open(folder.join("in"))?,
            output: Frames(OpenOptions::new().write(true).open(folder.join("out"))?),
            flags,
            wakings: None,
        })
    }
}

impl Host for Script {
    fn write(&mut self, stream: u32, bytes: &[u8]) -> xc_device::Result<()> {
        self.output.write(stream, bytes)
    }

    fn read(&mut self, limit: usize) -> xc_device::Result<Vec<u8>> {
        let mut bytes = vec![0; limit];
        match self.input.read(&mut bytes).map_err(Error::Output)? {
            0 => Err(Error::NoInput),
            count => Ok(bytes[..count].to_vec()),
        }
    }

    fn flag_to_raise(&mut self) -> Option<u32> {
        let address = self.flags.try_recv().ok()?;
        self.wakings.iter_mut().for_each(|wakings| _ = wakings.read_exact(&mut [0]));
        Some(address)
    }

    fn traceback(&mut self, places: &[UserLine]) -> xc_device::Result<()> {
        self.output.traceback(places)
    }
}

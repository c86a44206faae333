//! Counts the instructions that run, from QEMU's log of the blocks that it translates and enters.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::thread::{self, JoinHandle};

use tempfile::TempDir;

use super::Emulator;
use crate::report::{Profile, Tally};
use crate::{Error, Image, Result, system};

pub struct Profiler {
    reader: JoinHandle<Result<Profile>>,
    _folder: TempDir,
}

impl Profiler {
    /// Follows the emulator's next run. The log goes through a pipe, because it takes 100 bytes for each branch.
    pub fn attach(emulator: &mut Emulator, image: &Image) -> Result<Profiler> {
        let folder = TempDir::new().map_err(Error::Scratch)?;
        let pipe = folder.path().join("log");
        system::make_named_pipe(&pipe).map_err(Error::Scratch)?;
        emulator.arguments.extend(["-d", "in_asm,exec,nochain", "-D", &pipe.to_string_lossy()].map(str::to_owned));
        let elf = image.elf().to_vec();
        let reader = thread::spawn(move || {
            let (log, image) = (File::open(pipe).map_err(log_failure)?, Image::parse(&elf)?);
            read_log(BufReader::new(log), Tally::new(&image)).map_err(log_failure)
        });
        Ok(Profiler { reader, _folder: folder })
    }

    /// Ends the emulator, which has run.
    pub fn finish(self, emulator: Box<dyn crate::Device>) -> Result<Profile> {
        drop(emulator);
        self.reader.join().expect("reading the log does not panic")
    }
}

fn log_failure(error: io::Error) -> Error {
    Error::Emulator(format!("cannot read its log: {error}"))
}

/// A block is listed, an instruction to a line, just before it is first entered. Entries name it by its host address.
fn read_log(mut log: impl BufRead, mut tally: Tally) -> io::Result<Profile> {
    let mut blocks = HashMap::new();
    let (mut line, mut listed) = (String::new(), Vec::new());
    // An entry counts only once the next line has not taken it back.
    let mut entered = None;
    while log.read_line(&mut line)? > 0 {
        if let Some((address, _)) = line.strip_prefix("0x").and_then(|rest| rest.split_once(':')) {
            listed.extend(u32::from_str_radix(address, 16));
        } else if let Some(host) = line.strip_prefix("Trace ").and_then(|rest| rest.split(' ').nth(1)) {
            if !listed.is_empty() {
                blocks.insert(host.to_owned(), tally.add_block(std::mem::take(&mut listed)));
            }
            std::mem::replace(&mut entered, blocks.get(host).copied()).into_iter().for_each(|block| tally.run(block));
        } else if line.starts_with("Stopped execution") {
            entered = None;
        }
        line.clear();
    }
    Ok(tally.finish())
}

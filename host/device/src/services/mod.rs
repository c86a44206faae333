//! Serves a program its files, stdin, arguments and the time of day.
//!
//! Nothing that the device sends is trusted. A bad request gets an error's number, and the run goes on.

mod data;
mod errors;
mod files;
mod folder;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::protocol::{service, stream};
use crate::{Device, Image, Result, report, system};
use data::Data;
use errors::{Errno, Failure, Served};
use files::Files;
use folder::Folder;

const STDIN: u32 = 0;

/// What a program may reach of the host. The default has no files, no arguments and an empty stdin.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// `sys.argv`.
    pub arguments: Vec<String>,
    /// The program's files are those inside this folder.
    pub folder: Option<PathBuf>,
    pub has_stdin: bool,
}

impl Surroundings {
    /// The working folder, and the program's name.
    pub fn here(program: &Path) -> Surroundings {
        Surroundings { arguments: vec![program.display().to_string()], folder: Some(".".into()), has_stdin: false }
    }
}

pub(crate) struct Services {
    surroundings: Surroundings,
    /// Opened by the first request that has a path.
    folder: Option<Folder>,
    files: Files,
    reply: Vec<u8>,
}

impl Services {
    pub fn new(surroundings: &Surroundings) -> Services {
        Services { surroundings: surroundings.clone(), folder: None, files: Files::default(), reply: Vec::new() }
    }

    /// Takes the mailbox's arguments, and gives the result. Only a broken device is an error.
    pub fn serve(&mut self, device: &mut dyn Device, image: &Image, arguments: [u32; 6]) -> Result<i64> {
        let [service, handle, low, high, address, length] = arguments;
        let number = i64::from(high as i32) << 32 | i64::from(low);
        match self.answer(service, handle, number, Data { device, image, address, length }) {
            Ok(result) => Ok(result),
            Err(Failure::Refused(error)) => Ok(-errors::number_on_linux(&error)),
            Err(Failure::Device(error)) => Err(error),
        }
    }

    fn answer(&mut self, service: u32, handle: u32, number: i64, mut data: Data) -> Served<i64> {
        Ok(match service {
            service::REPLY => {
                let rest = usize::try_from(number).ok().and_then(|start| self.reply.get(start..));
                data.fill(|room| io::Read::read(&mut rest.ok_or(Errno::INVAL)?, room))?
            }
            service::TIME => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as i64,
            service::RANDOM => {
                data.fill(|room| Ok(getrandom::fill(room).map(|()| room.len()).or(Err(Errno::IO))?))?
            }
            service::ARGUMENTS => self.reply_with(names(&self.surroundings.arguments)),
            service::FRAMES => {
                let places = report::exception(data.device, data.image, number as u32, false)?;
                self.reply_with(report::brief_traceback(&places).into_bytes())
            }
            service::IS_TERMINAL => self.is_terminal(handle).into(),
            service::READ if handle == STDIN => data.fill(|room| self.read_stdin(room))?,
            service::READ => data.fill(|room| self.files.read(handle, room))?,
            service::WRITE => self.files.write(handle, &data.contents()?)?,
            service::CLOSE => self.files.close(handle).map(|()| 0)?,
            service::SEEK_FROM_START => {
                self.files.seek(handle, io::SeekFrom::Start(number.try_into().or(Err(Errno::INVAL))?))?
            }
            service::SEEK_FROM_HERE => self.files.seek(handle, io::SeekFrom::Current(number))?,
            service::SEEK_FROM_END => self.files.seek(handle, io::SeekFrom::End(number))?,
            service::TRUNCATE => self.files.truncate(handle, number).map(|()| 0)?,
            service::FILE_STATUS => self.reply_with(numbers(system::status_numbers(&self.files.status(handle)?)?)),
            service::SYNC => self.files.sync().map(|()| 0)?,
            service::OPEN..=service::VOLUME => self.answer_with_path(service, number, &data.path()?)?,
            _ => return Err(Errno::NOSYS.into()),
        })
    }

    fn answer_with_path(&mut self, service: u32, number: i64, path: &[u8]) -> io::Result<i64> {
        let folder = match &mut self.folder {
            Some(folder) => folder,
            unopened => unopened.insert(Folder::open(self.surroundings.folder.as_ref().ok_or(Errno::NODEV)?)?),
        };
        let nothing = |()| Vec::new();
        let reply = match service {
            service::OPEN => return self.files.add(|| folder.open_file(path, number)),
            service::STATUS => folder.status(path, true),
            service::LINK_STATUS => folder.status(path, false),
            service::LIST => folder.list(path),
            service::MAKE_FOLDER => folder.make_folder(path).map(nothing),
            service::REMOVE_FOLDER => folder.remove_folder(path).map(nothing),
            service::REMOVE => folder.remove(path).map(nothing),
            service::RENAME => {
                let halves = usize::try_from(number).ok().and_then(|middle| path.split_at_checked(middle));
                let (old, new) = halves.ok_or(Errno::INVAL)?;
                folder.rename(old, new).map(nothing)
            }
            service::CHANGE_FOLDER => folder.change(path).map(nothing),
            service::REAL_PATH => folder.real_path(path),
            service::VOLUME => folder.volume(path),
            _ => Err(Errno::NOSYS.into()),
        }?;
        Ok(self.reply_with(reply))
    }

    fn reply_with(&mut self, reply: Vec<u8>) -> i64 {
        self.reply = reply;
        self.reply.len() as i64
    }

    fn is_terminal(&self, handle: u32) -> bool {
        self.surroundings.has_stdin
            && match handle {
                STDIN => io::stdin().is_terminal(),
                stream::STDOUT => io::stdout().is_terminal(),
                stream::STDERR => io::stderr().is_terminal(),
                _ => false,
            }
    }

    /// The device does the waiting, so that its interrupts are handled meanwhile and a time-out can end it.
    fn read_stdin(&self, room: &mut [u8]) -> io::Result<usize> {
        if self.surroundings.has_stdin { system::read_stdin_now(room) } else { Ok(0) }
    }
}

fn numbers(numbers: impl IntoIterator<Item = i64>) -> Vec<u8> {
    numbers.into_iter().flat_map(i64::to_le_bytes).collect()
}

fn names(names: &[String]) -> Vec<u8> {
    names.iter().flat_map(|name| name.bytes().chain([0])).collect()
}

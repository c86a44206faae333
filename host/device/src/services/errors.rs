//! Why a request fails.

use std::io::{self, ErrorKind};

use crate::{Error, system};

pub type Served<T> = Result<T, Failure>;

pub enum Failure {
    /// The program is told, and goes on.
    Refused(io::Error),
    /// The run cannot go on.
    Device(Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Refused(error)
    }
}

impl From<Errno> for Failure {
    fn from(error: Errno) -> Failure {
        Failure::Refused(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::NoMemory(_) => Errno::FAULT.into(),
            other => Failure::Device(other),
        }
    }
}

/// A refusal of xc's own, by Linux's number.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("error number {0}")]
pub struct Errno(i64);

impl Errno {
    pub const NOENT: Errno = Errno(2);
    pub const IO: Errno = Errno(5);
    pub const BADF: Errno = Errno(9);
    pub const ACCESS: Errno = Errno(13);
    pub const FAULT: Errno = Errno(14);
    pub const NODEV: Errno = Errno(19);
    pub const ISDIR: Errno = Errno(21);
    pub const INVAL: Errno = Errno(22);
    pub const MFILE: Errno = Errno(24);
    pub const NAMETOOLONG: Errno = Errno(36);
    pub const NOSYS: Errno = Errno(38);
    pub const ILSEQ: Errno = Errno(84);
}

impl From<Errno> for io::Error {
    fn from(errno: Errno) -> io::Error {
        io::Error::other(errno)
    }
}

/// A program sees the same numbers on every host. `runtime/lib/_xc/files/errors.py` has the words for each.
pub fn number_on_linux(error: &io::Error) -> i64 {
    let own = error.get_ref().and_then(|inner| inner.downcast_ref::<Errno>());
    own.map(|own| own.0).or_else(|| system::finer_errno(error)).unwrap_or(match error.kind() {
        ErrorKind::NotFound => Errno::NOENT.0,
        ErrorKind::WouldBlock => 11,
        ErrorKind::PermissionDenied => Errno::ACCESS.0,
        ErrorKind::ResourceBusy => 16,
        ErrorKind::AlreadyExists => 17,
        ErrorKind::CrossesDevices => 18,
        ErrorKind::NotADirectory => 20,
        ErrorKind::IsADirectory => Errno::ISDIR.0,
        ErrorKind::InvalidInput => Errno::INVAL.0,
        ErrorKind::FileTooLarge => 27,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => 28,
        ErrorKind::ReadOnlyFilesystem => 30,
        ErrorKind::InvalidFilename => Errno::NAMETOOLONG.0,
        ErrorKind::Unsupported => Errno::NOSYS.0,
        ErrorKind::DirectoryNotEmpty => 39,
        _ => Errno::IO.0,
    })
}

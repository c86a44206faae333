//! Why a request fails.

use std::io::{self, ErrorKind};

use rustix::io::Errno;

use crate::Error;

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

/// A program sees the same numbers on every host. `runtime/lib/_xc/files/errors.py` has the words for each.
pub fn number_on_linux(error: &io::Error) -> i64 {
    // cap-std's refusal of a path that leaves the folder has only a kind.
    let errno = Errno::from_io_error(error).unwrap_or(match error.kind() {
        ErrorKind::PermissionDenied => Errno::ACCESS,
        ErrorKind::InvalidInput => Errno::INVAL,
        _ => Errno::IO,
    });
    match errno {
        Errno::PERM => 1,
        Errno::NOENT => 2,
        Errno::NXIO => 6,
        Errno::BADF => 9,
        Errno::AGAIN => 11,
        Errno::ACCESS => 13,
        Errno::FAULT => 14,
        Errno::BUSY => 16,
        Errno::EXIST => 17,
        Errno::XDEV => 18,
        Errno::NODEV => 19,
        Errno::NOTDIR => 20,
        Errno::ISDIR => 21,
        Errno::INVAL => 22,
        Errno::MFILE | Errno::NFILE => 24,
        Errno::FBIG => 27,
        Errno::NOSPC | Errno::DQUOT => 28,
        Errno::ROFS => 30,
        Errno::NAMETOOLONG => 36,
        Errno::NOSYS => 38,
        Errno::NOTEMPTY => 39,
        Errno::LOOP => 40,
        Errno::ILSEQ => 84,
        _ => 5,
    }
}

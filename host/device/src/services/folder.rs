//! The folder that a program cannot leave.
//!
//! Every path goes to cap-std, which resolves `..` and links beneath the open folder, with no race against a change.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, File, OpenOptions};

use super::errors::Errno;
use super::{names, numbers};
use crate::protocol::opening;
use crate::system;

pub struct Folder {
    root: Dir,
    /// Absolute, and with no links.
    root_path: PathBuf,
    /// Where `os.chdir` has gone, from the root.
    current: PathBuf,
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Folder> {
        let root = Dir::open_ambient_dir(path, cap_std::ambient_authority())?;
        Ok(Folder { root, root_path: path.canonicalize()?, current: PathBuf::new() })
    }

    /// Only plain files open, since a device leads outside and a pipe could block the host for ever.
    pub fn open_file(&self, path: &[u8], flags: i64) -> io::Result<File> {
        let has = |flag| flags & flag != 0;
        let mut options = OpenOptions::new();
        options.read(has(opening::READ)).write(has(opening::WRITE)).append(has(opening::APPEND));
        options.create(has(opening::CREATE)).create_new(has(opening::EXCLUSIVE)).truncate(has(opening::TRUNCATE));
        system::open_harmlessly(&mut options);
        let file = self.root.open_with(self.within_root(path)?, &options)?;
        match file.metadata()?.file_type() {
            kind if kind.is_file() => Ok(file),
            kind if kind.is_dir() => Err(Errno::ISDIR.into()),
            _ => Err(Errno::ACCESS.into()),
        }
    }

    pub fn status(&self, path: &[u8], follows_link: bool) -> io::Result<Vec<u8>> {
        let path = self.within_root(path)?;
        let status = if follows_link { self.root.metadata(path) } else { self.root.symlink_metadata(path) }?;
        system::status_numbers(&status).map(numbers)
    }

    pub fn list(&self, path: &[u8]) -> io::Result<Vec<u8>> {
        let entries = self.root.read_dir(self.within_root(path)?)?;
        let found = entries.map(|entry| text(&entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        Ok(names(&found))
    }

    pub fn make_folder(&self, path: &[u8]) -> io::Result<()> {
        self.root.create_dir(self.within_root(path)?)
    }

    pub fn remove_folder(&self, path: &[u8]) -> io::Result<()> {
        self.root.remove_dir(self.within_root(path)?)
    }

    pub fn remove(&self, path: &[u8]) -> io::Result<()> {
        self.root.remove_file(self.within_root(path)?)
    }

    pub fn rename(&self, old: &[u8], new: &[u8]) -> io::Result<()> {
        self.root.rename(self.within_root(old)?, &self.root, self.within_root(new)?)
    }

    pub fn change(&mut self, path: &[u8]) -> io::Result<()> {
        let path = self.within_root(path)?;
        self.root.open_dir(&path)?;
        self.current = self.root.canonicalize(path)?;
        Ok(())
    }

    pub fn real_path(&self, path: &[u8]) -> io::Result<Vec<u8>> {
        let inside = self.root.canonicalize(self.within_root(path)?)?;
        let whole: PathBuf = self.root_path.join(inside).components().collect();
        Ok(text(whole.as_os_str())?.into_bytes())
    }

    /// It describes the volume of the root.
    pub fn volume(&self, path: &[u8]) -> io::Result<Vec<u8>> {
        self.status(path, true)?;
        system::volume_numbers(&self.root).map(numbers)
    }

    /// The same place, as a path from the root. An absolute path must begin with the root's own.
    fn within_root(&self, path: &[u8]) -> io::Result<PathBuf> {
        let root = self.root_path.as_os_str().as_encoded_bytes();
        match path {
            [] => Err(Errno::NOENT.into()),
            // Bytes, because `Path` would drop a final slash, which demands a folder.
            [b'/', ..] => match path.strip_prefix(root.strip_suffix(b"/").unwrap_or(root)) {
                Some(rest @ ([] | [b'/', ..])) => Ok(system::path_of(&[b".", rest].concat())),
                _ => Err(Errno::ACCESS.into()),
            },
            _ => Ok(self.current.join(system::path_of(path))),
        }
    }
}

/// A `str` on the device holds only valid UTF-8.
fn text(name: &OsStr) -> io::Result<String> {
    Ok(name.to_str().ok_or(Errno::ILSEQ)?.to_owned())
}

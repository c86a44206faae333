//! The files that a program has open.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom, Write};

use cap_std::fs::{File, Metadata};

use super::errors::Errno;

/// The standard streams come before it.
const FIRST_HANDLE: u32 = 3;
/// Few enough to leave xc descriptors of its own on any host.
const MOST_OPEN: usize = 128;

/// A handle is only a key here, and never one of the host's descriptors.
#[derive(Default)]
pub struct Files(BTreeMap<u32, File>);

impl Files {
    /// With no handle left, it does not call `open`, which may create or empty a file.
    pub fn add(&mut self, open: impl FnOnce() -> io::Result<File>) -> io::Result<i64> {
        let handle =
            (FIRST_HANDLE..).take(MOST_OPEN).find(|handle| !self.0.contains_key(handle)).ok_or(Errno::MFILE)?;
        self.0.insert(handle, open()?);
        Ok(handle.into())
    }

    pub fn close(&mut self, handle: u32) -> io::Result<()> {
        Ok(self.0.remove(&handle).map(drop).ok_or(Errno::BADF)?)
    }

    pub fn read(&self, handle: u32, room: &mut [u8]) -> io::Result<usize> {
        self.get(handle)?.read(room)
    }

    pub fn write(&self, handle: u32, bytes: &[u8]) -> io::Result<i64> {
        self.get(handle)?.write(bytes).map(|count| count as i64)
    }

    pub fn seek(&self, handle: u32, place: SeekFrom) -> io::Result<i64> {
        self.get(handle)?.seek(place).map(|position| position as i64)
    }

    pub fn truncate(&self, handle: u32, size: i64) -> io::Result<()> {
        self.get(handle)?.set_len(size.try_into().or(Err(Errno::INVAL))?)
    }

    pub fn status(&self, handle: u32) -> io::Result<Metadata> {
        self.get(handle)?.metadata()
    }

    pub fn sync(&self) -> io::Result<()> {
        self.0.values().try_for_each(File::sync_all)
    }

    fn get(&self, handle: u32) -> io::Result<&File> {
        Ok(self.0.get(&handle).ok_or(Errno::BADF)?)
    }
}

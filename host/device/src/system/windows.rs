use std::fs::File;
use std::io::{self, ErrorKind, PipeReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use cap_std::fs::{Dir, Metadata, OpenOptions};
use tempfile::NamedTempFile;
pub use uds_windows::{UnixListener as Listener, UnixStream as Socket};

fn refuse<T>(what: &str) -> io::Result<T> {
    Err(io::Error::new(ErrorKind::Unsupported, format!("xc cannot {what} on Windows")))
}

pub(crate) fn as_stdio(_: Socket) -> io::Result<Stdio> {
    refuse("give a socket to another process")
}

/// Only the end of its pipes tells a child.
pub fn end_with_this_thread(_: &mut Command) {}

pub(crate) fn set_apart(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

pub(crate) fn spawn_with_socket(_: Command) -> io::Result<(Child, Socket)> {
    refuse("give a socket to another process")
}

/// # Safety
/// The parent must have left this socket open for this process, and nothing else here may use it.
pub unsafe fn inherited_socket(_: i32) -> io::Result<Socket> {
    refuse("take a socket from another process")
}

pub(crate) fn ask_to_end(child: &mut Child) {
    // It fails only if the child has ended already.
    let _ = child.kill();
}

pub(crate) fn make_named_pipe(_: &Path) -> io::Result<()> {
    refuse("use named pipes")
}

pub(crate) fn open_named_pipe(_: &Path) -> io::Result<File> {
    refuse("use named pipes")
}

pub(crate) fn second_speaks_first(_: &File, _: &PipeReader) -> io::Result<bool> {
    refuse("use named pipes")
}

pub fn can_list_ports() -> bool {
    true
}

pub(crate) fn read_stdin_now(_: &mut [u8]) -> io::Result<usize> {
    refuse("give a program its stdin")
}

pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".xc").tempfile_in(folder)
}

pub(crate) fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// cap-std refuses the names of devices by itself.
pub(crate) fn open_harmlessly(_: &mut OpenOptions) {}

pub(crate) fn status_numbers(_: &Metadata) -> io::Result<Vec<i64>> {
    refuse("describe a file")
}

pub(crate) fn volume_numbers(_: &Dir) -> io::Result<Vec<i64>> {
    refuse("describe a volume")
}

pub(crate) fn finer_errno(_: &io::Error) -> Option<i64> {
    None
}

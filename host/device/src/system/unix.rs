use std::ffi::OsStr;
use std::fs::{File, Permissions};
use std::io::{self, PipeReader};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
pub use std::os::unix::net::{UnixListener as Listener, UnixStream as Socket};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use cap_std::fs::{Dir, Metadata, MetadataExt, OpenOptions, OpenOptionsExt};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

pub(crate) fn as_stdio(socket: Socket) -> io::Result<Stdio> {
    Ok(OwnedFd::from(socket).into())
}

/// On Linux the kernel kills the child, so it works however xc ends.
pub fn end_with_this_thread(command: &mut Command) {
    signal_at_end(command, Signal::KILL);
}

/// Keeps the terminal's Ctrl-C from it.
pub(crate) fn set_apart(command: &mut Command) {
    command.process_group(0);
}

#[cfg(target_os = "linux")]
fn signal_at_end(command: &mut Command, signal: Signal) {
    use rustix::process::{getpid, getppid, set_parent_process_death_signal};

    let parent = getpid();
    let arrange = move || {
        set_parent_process_death_signal(Some(signal))?;
        if getppid() == Some(parent) { Ok(()) } else { Err(io::ErrorKind::Interrupted.into()) }
    };
    // SAFETY: between fork and exec, the closure only makes system calls and allocates nothing.
    unsafe { command.pre_exec(arrange) };
}

/// Elsewhere only the end of its socket tells a child.
#[cfg(not(target_os = "linux"))]
fn signal_at_end(_: &mut Command, _: Signal) {}

/// The child's last argument is the number of its end of the socket. It is asked to end when this thread does.
pub(crate) fn spawn_with_socket(mut command: Command) -> io::Result<(Child, Socket)> {
    let (ours, theirs) = Socket::pair()?;
    let number = theirs.as_raw_fd();
    signal_at_end(&mut command, Signal::TERM);
    // SAFETY: `theirs` stays open until the process has been started.
    let inherit = move || Ok(fcntl_setfd(unsafe { BorrowedFd::borrow_raw(number) }, FdFlags::empty())?);
    // SAFETY: between fork and exec, the closure only makes a system call.
    Ok((unsafe { command.arg(number.to_string()).pre_exec(inherit) }.spawn()?, ours))
}

/// # Safety
/// The parent must have left this socket open for this process, and nothing else here may use it.
pub unsafe fn inherited_socket(number: i32) -> io::Result<Socket> {
    // SAFETY: the caller has promised it.
    Ok(unsafe { Socket::from_raw_fd(number) })
}

pub(crate) fn ask_to_end(child: &mut Child) {
    // It fails only if the child has ended already.
    let _ = kill_process(Pid::from_child(child), Signal::TERM);
}

pub(crate) fn make_named_pipe(path: &Path) -> io::Result<()> {
    Ok(nix::unistd::mkfifo(path, nix::sys::stat::Mode::S_IRWXU)?)
}

/// For reading, without waiting for a writer.
pub(crate) fn open_named_pipe(path: &Path) -> io::Result<File> {
    Ok(rustix::fs::open(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
}

/// Waits until either pipe has a byte or is closed. Says whether only the second has, and is still open.
pub(crate) fn second_speaks_first(first: &File, second: &PipeReader) -> io::Result<bool> {
    let mut watched = [PollFd::new(first, PollFlags::IN), PollFd::new(second, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
    Ok(watched[0].revents().is_empty() && watched[1].revents() == PollFlags::IN)
}

/// The crate that lists serial ports, for xc and for probe-rs, panics on a Linux with no `/sys`, as in some containers.
pub fn can_list_ports() -> bool {
    !cfg!(target_os = "linux") || Path::new("/sys/class/tty").is_dir()
}

/// Fails rather than wait.
pub(crate) fn read_stdin_now(room: &mut [u8]) -> io::Result<usize> {
    let stdin = io::stdin();
    Ok(match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&Timespec::default())) {
        Ok(0) | Err(Errno::INTR) => Err(Errno::AGAIN),
        _ => rustix::io::read(&stdin, room),
    }?)
}

/// With the permissions of any new file, so that it can take a user's file's place.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".xc").permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

pub(crate) fn path_of(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// So that opening a pipe or a terminal has no effect.
pub(crate) fn open_harmlessly(options: &mut OpenOptions) {
    options.custom_flags((OFlags::NONBLOCK | OFlags::NOCTTY).bits() as i32);
}

/// Those of `os.stat`, with its times in nanoseconds.
pub(crate) fn status_numbers(status: &Metadata) -> io::Result<Vec<i64>> {
    let (mode, user, group) = (status.mode().into(), status.uid().into(), status.gid().into());
    let plain = [mode, status.ino(), status.dev(), status.nlink(), user, group, status.size()];
    let times = [
        (status.atime(), status.atime_nsec()),
        (status.mtime(), status.mtime_nsec()),
        (status.ctime(), status.ctime_nsec()),
    ];
    let nanoseconds = times.map(|(seconds, rest)| seconds.saturating_mul(1_000_000_000).saturating_add(rest));
    Ok(plain.into_iter().map(|number| number as i64).chain(nanoseconds).collect())
}

/// Those of `os.statvfs`.
pub(crate) fn volume_numbers(folder: &Dir) -> io::Result<Vec<i64>> {
    let volume = rustix::fs::fstatvfs(folder)?;
    let blocks = [volume.f_bsize, volume.f_frsize, volume.f_blocks, volume.f_bfree, volume.f_bavail];
    let files = [volume.f_files, volume.f_ffree, volume.f_favail, volume.f_flag.bits(), volume.f_namemax];
    Ok(blocks.into_iter().chain(files).map(|number| number as i64).collect())
}

/// Linux's number for an error that its kind does not tell from others.
pub(crate) fn finer_errno(error: &io::Error) -> Option<i64> {
    Some(match Errno::from_io_error(error)? {
        Errno::PERM => 1,
        Errno::NXIO => 6,
        Errno::BADF => 9,
        Errno::NODEV => 19,
        Errno::MFILE | Errno::NFILE => 24,
        Errno::NOSYS => 38,
        Errno::LOOP => 40,
        Errno::ILSEQ => 84,
        _ => return None,
    })
}

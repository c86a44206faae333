//! The drive that a Pico's boot loader shows.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use xc_targets::Target;

use super::{APPEARANCE_LIMIT, CableOptions, keep_trying, ports};
use crate::{Error, Result};

/// Each chip's family in UF2 files, and its boot loader's `Board-ID`, which is also the drive's label.
const BOARD_IDS: [(u32, &str); 2] = [(0xE48B_FF56, "RPI-RP2"), (0xE48B_FF59, "RP2350")];
const DEPARTURE_LIMIT: Duration = Duration::from_secs(5);
const BOOTSEL_ADVICE: &str = "hold its BOOTSEL button while you plug it in";

pub fn board_id(target: &Target) -> Option<&'static str> {
    BOARD_IDS.iter().find(|&&(family, _)| Some(family) == target.uf2_family).map(|&(_, id)| id)
}

#[derive(PartialEq)]
pub struct BootDrive {
    folder: PathBuf,
    board_id: &'static str,
}

impl BootDrive {
    /// If the board is running a program, this sends it to its boot loader.
    pub fn summon(options: &CableOptions) -> Result<BootDrive> {
        let (port, drive) = (options.port.as_deref(), options.drive.as_deref());
        let mut present = BootDrive::all(drive);
        // A board whose port was named is not the one that is in its boot loader already.
        let others =
            if drive.is_none() && port.is_some_and(Path::exists) { std::mem::take(&mut present) } else { Vec::new() };
        if !present.is_empty() {
            return only(present);
        }
        let Some(port) = ports::find(port, &[])? else {
            return Err(absence(drive, "no Pico is in boot mode or running a program of xc's"));
        };
        ports::send_to_boot_loader(&port)?;
        only(keep_trying(APPEARANCE_LIMIT, || {
            let new: Vec<_> = BootDrive::all(drive).into_iter().filter(|found| !others.contains(found)).collect();
            let problem = || absence(drive, &format!("the board on {} has not shown its drive", port.display()));
            if new.is_empty() { Err(problem()) } else { Ok(new) }
        })?)
    }

    fn all(given: Option<&Path>) -> Vec<BootDrive> {
        let mounted = || fat_mounts(&fs::read("/proc/self/mounts").unwrap_or_default());
        given.map_or_else(mounted, |folder| vec![folder.to_owned()]).into_iter().filter_map(BootDrive::at).collect()
    }

    fn at(folder: PathBuf) -> Option<BootDrive> {
        let information = fs::read_to_string(folder.join("INFO_UF2.TXT")).ok()?;
        let id = information.lines().find_map(|line| line.strip_prefix("Board-ID:"))?.trim();
        BOARD_IDS.iter().find(|&&(_, known)| known == id).map(|&(_, board_id)| BootDrive { folder, board_id })
    }

    pub fn take(&self, target: &Target, uf2: &[u8]) -> Result<()> {
        let folder = self.folder.display();
        // The boot loader would ignore the file, and say nothing.
        if board_id(target) != Some(self.board_id) {
            let (name, id) = (&target.name, self.board_id);
            return Err(Error::Cable(format!(
                "the board at {folder} is an {id}, which cannot run a program for {name}"
            )));
        }
        let file =
            File::create(self.folder.join("program.uf2")).and_then(|mut file| file.write_all(uf2).map(|()| file));
        // The board leaves as soon as it has the last block, perhaps before this is over.
        _ = file.map_err(|error| Error::Cable(format!("cannot write to the drive {folder}: {error}")))?.sync_all();
        Ok(())
    }

    /// The boot loader starts a program once it has all of it.
    pub fn require_gone(&self) -> Result<()> {
        keep_trying(DEPARTURE_LIMIT, || match BootDrive::at(self.folder.clone()) {
            None => Ok(()),
            Some(_) => Err(Error::Cable(format!("the board at {} has not started the program", self.folder.display()))),
        })
    }
}

fn only(mut drives: Vec<BootDrive>) -> Result<BootDrive> {
    if drives.len() == 1 {
        return Ok(drives.remove(0));
    }
    let folders: Vec<_> = drives.iter().map(|drive| drive.folder.display().to_string()).collect();
    Err(Error::Cable(format!("several Picos are in boot mode; choose one with --drive: {}", folders.join(", "))))
}

fn absence(given: Option<&Path>, problem: &str) -> Error {
    let unmounted =
        || BOARD_IDS.iter().map(|(_, id)| Path::new("/dev/disk/by-label").join(id)).find(|disk| disk.exists());
    Error::Cable(match given {
        Some(folder) => format!("{} is not the drive of a Pico in boot mode; {BOOTSEL_ADVICE}", folder.display()),
        None => match unmounted() {
            Some(disk) => {
                format!("a Pico's drive is not mounted; mount it, as with `udisksctl mount -b {}`", disk.display())
            }
            None => format!("{problem}; {BOOTSEL_ADVICE}"),
        },
    })
}

/// No other kind of mount is looked into, since one on a network can hang.
fn fat_mounts(table: &[u8]) -> Vec<PathBuf> {
    let folder_of = |line: &[u8]| match line.split(|&byte| byte == b' ').collect::<Vec<_>>()[..] {
        [_, folder, b"vfat" | b"msdos", ..] => Some(crate::system::path_of(&unescaped(folder))),
        _ => None,
    };
    table.split(|&byte| byte == b'\n').filter_map(folder_of).collect()
}

/// The table has a backslash and three octal digits for each space and backslash.
fn unescaped(field: &[u8]) -> Vec<u8> {
    let mut parts = field.split(|&byte| byte == b'\\');
    let mut bytes = parts.next().unwrap_or_default().to_vec();
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(3)) {
        bytes.push(digits.iter().fold(0, |byte, digit| byte << 3 | digit & 7));
        bytes.extend(rest);
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mount_may_have_spaces_and_accents_in_its_path() {
        let table =
            "proc /proc proc rw 0 0\n/dev/sda1 /media/Zoë\\040B\\134/RPI-RP2 vfat rw 0 0\nhost:/ /net nfs rw 0 0\n";
        assert_eq!(fat_mounts(table.as_bytes()), [PathBuf::from("/media/Zoë B\\/RPI-RP2")]);
    }
}

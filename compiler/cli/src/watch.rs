//! `xc run --watch`: runs the command again, as a child that can be stopped at any point, whenever a file is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use anyhow::{Context, Result};
use xc_device::system;

use crate::console;

/// Tells the child to run once.
const IS_CHILD: &str = "XC_WATCHED";
const INTERVAL: Duration = Duration::from_millis(100);

pub fn is_child() -> bool {
    env::var_os(IS_CHILD).is_some()
}

/// `files` gives those that the program now depends on. A new module beside any of them counts too.
pub fn forever(files: impl Fn() -> Vec<PathBuf>) -> Result<std::convert::Infallible> {
    let mut command = Command::new(env::current_exe()?);
    system::end_with_this_thread(command.args(env::args_os().skip(1)).env(IS_CHILD, "1"));
    loop {
        let files = files();
        let seen = versions(&files);
        let mut child = Some(command.spawn().context("cannot start xc again")?);
        while versions(&files) == seen {
            if let Some(status) = child.as_mut().map(|child| child.try_wait()).transpose()?.flatten() {
                let ending = status.code().map_or("Stopped".to_owned(), |code| format!("Ended with status {code}"));
                console::say(format_args!("[{ending}. Save a file to run again, or press Ctrl-C.]"));
                child = None;
            }
            thread::sleep(INTERVAL);
        }
        // These fail only if it has ended already.
        child.iter_mut().for_each(|child| _ = child.kill().and_then(|()| child.wait()));
        // An editor may save in several steps.
        thread::sleep(INTERVAL);
        console::say("[Running again]");
    }
}

fn versions(files: &[PathBuf]) -> BTreeMap<PathBuf, Option<(SystemTime, u64)>> {
    let mut folders: Vec<_> = files.iter().filter_map(|file| Some(Path::new(".").join(file.parent()?))).collect();
    folders.sort();
    folders.dedup();
    let neighbours = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let is_hidden = |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let modules = neighbours.filter(|path| path.extension().is_some_and(|it| it == "py") && !is_hidden(path));
    let version = |path: &Path| fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
    modules.chain(files.iter().cloned()).map(|path| (path.clone(), version(&path))).collect()
}

//! Keeps each unit's object code under a hash of all that it was made from. A cache that fails only costs time.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

const MOST_BYTES: u64 = 128 << 20;
const CHECK_BYTES: usize = 32;

pub struct Cache<'a> {
    folder: &'a Path,
    /// Tells this build of xc from any other.
    compiler: String,
}

impl<'a> Cache<'a> {
    pub fn open(folder: &'a Path) -> Option<Cache<'a>> {
        let program = fs::metadata(std::env::current_exe().ok()?).ok()?;
        fs::create_dir_all(folder).ok()?;
        Some(Cache { folder, compiler: format!("{} {:?}", program.len(), program.modified().ok()?) })
    }

    /// `settings` and `module` decide what `compile` gives.
    pub fn object(&self, settings: &str, module: &[u8], compile: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
        let key = hash_text(&[self.compiler.as_bytes(), settings.as_bytes(), module]);
        let path = self.folder.join(&key);
        read(&path, &key).unwrap_or_else(|| {
            let object = compile();
            _ = self.write(&path, &key, &object);
            object
        })
    }

    /// Another xc may be reading, so an entry appears whole or not at all.
    fn write(&self, path: &Path, key: &str, object: &[u8]) -> io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(self.folder)?;
        draft.write_all(hash_text(&[key.as_bytes(), object]).as_bytes())?;
        draft.write_all(object)?;
        Ok(draft.persist(path).map(drop)?)
    }

    pub fn trim(&self) {
        _ = trim(self.folder, MOST_BYTES);
    }
}

/// 128 bits, in hexadecimal.
pub fn hash_text(parts: &[&[u8]]) -> String {
    let hash =
        parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part.len().to_le_bytes()).chain_update(part));
    hash.finalize()[..CHECK_BYTES / 2].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn read(path: &Path, key: &str) -> Option<Vec<u8>> {
    let entry = fs::read(path).ok()?;
    let (check, object) = entry.split_at_checked(CHECK_BYTES)?;
    _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    (check == hash_text(&[key.as_bytes(), object]).as_bytes()).then(|| object.to_vec())
}

/// Removes the entries that were used longest ago.
fn trim(folder: &Path, most_bytes: u64) -> io::Result<()> {
    let described = |path: PathBuf| fs::metadata(&path).and_then(|it| Ok((it.modified()?, it.len(), path))).ok();
    let mut entries: Vec<_> = fs::read_dir(folder)?.filter_map(|entry| described(entry.ok()?.path())).collect();
    entries.sort_unstable();
    let mut total = 0;
    for (_, size, path) in entries.into_iter().rev() {
        total += size;
        if total > most_bytes {
            _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_entry_that_was_used_longest_ago_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path()).unwrap();
        for module in [b"a", b"b", b"c"] {
            cache.object("", module, || vec![1; 1000]);
        }
        for entry in fs::read_dir(folder.path()).unwrap() {
            let file = File::options().write(true).open(entry.unwrap().path()).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
        }
        assert_eq!(cache.object("", b"b", Vec::new).len(), 1000);
        trim(folder.path(), 1500).unwrap();
        assert_eq!([b"a", b"b", b"c"].map(|module| cache.object("", module, Vec::new).len()), [0, 1000, 0]);
    }
}

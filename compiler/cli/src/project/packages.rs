//! The packages in a project's `lib/`, and their versions in `[tool.xc.packages]`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use toml_edit::{Item, value};

use super::Project;
use crate::output_file;

pub const KEY: &str = "packages";

/// A package as pip has unpacked it.
pub struct Package {
    pub name: String,
    pub version: String,
    pub folder: PathBuf,
}

impl Project {
    pub fn packages(&self) -> Result<BTreeMap<String, String>> {
        let Some(item) = self.setting(KEY) else { return Ok(BTreeMap::new()) };
        let wrong = |item: &Item| self.mistake(item.span(), "`packages` holds lines like name = \"1.2.3\"");
        let entries = item.as_table_like().ok_or_else(|| wrong(item))?.iter();
        entries.map(|(name, it)| Ok((canonical_name(name), it.as_str().ok_or_else(|| wrong(it))?.to_owned()))).collect()
    }

    /// Changes nothing if any file that the user made or edited is in the way.
    pub fn install(&self, packages: &[Package]) -> Result<()> {
        let lib = self.home().join("lib");
        let (mut outdated, mut copies) = (BTreeMap::new(), Vec::new());
        for package in packages {
            outdated.extend(files_of(&package.name, &lib)?.into_iter().map(|(file, hash)| (lib.join(file), hash)));
            for file in files_of(&package.name, &package.folder)?.into_keys() {
                copies.push((lib.join(&file), fs::read(package.folder.join(file))?));
            }
        }
        outdated
            .retain(|file, hash| fs::read(file).is_ok_and(|bytes| hash.is_empty() || *hash == recorded_hash(&bytes)));
        for (file, bytes) in &copies {
            let is_free = outdated.contains_key(file) || !file.exists() || fs::read(file).is_ok_and(|it| it == *bytes);
            ensure!(is_free, "{} is yours, or you have changed it, so xc will not replace it", file.display());
        }
        for (file, bytes) in &copies {
            let folder = file.parent().expect("it is in lib");
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
            output_file::write(file, bytes)?;
            outdated.remove(file);
        }
        for file in outdated.keys() {
            fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
            file.ancestors().skip(1).take_while(|folder| *folder != lib).for_each(|folder| _ = fs::remove_dir(folder));
        }
        self.record(packages)
    }

    fn record(&self, packages: &[Package]) -> Result<()> {
        let mut document = self.document.clone().into_mut();
        let settings = document["tool"]["xc"].as_table_like_mut().expect("a project has settings");
        let is_inline = self.document["tool"]["xc"].is_inline_table();
        let empty = if is_inline { value(toml_edit::InlineTable::new()) } else { toml_edit::table() };
        let table = settings.entry(KEY).or_insert(empty);
        for package in packages {
            let mut keys = table.as_table_like().into_iter().flat_map(|it| it.iter()).map(|(key, _)| key.to_owned());
            let key = keys.find(|key| canonical_name(key) == package.name).unwrap_or(package.name.clone());
            drop(keys);
            table[&key] = value(&package.version);
        }
        let text = document.to_string();
        let has_crlf = self.document.raw().contains("\r\n");
        output_file::write(
            &self.file(),
            if has_crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }.as_bytes(),
        )
    }
}

/// As PyPI compares names.
pub fn canonical_name(name: &str) -> String {
    name.to_lowercase().split(['-', '_', '.']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
}

/// The files that pip recorded for a package in this folder, with their hashes. Its scripts lie outside.
pub fn files_of(name: &str, folder: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let title = entry.file_name().to_string_lossy().into_owned();
        let owner = title.strip_suffix(".dist-info").and_then(|title| title.rsplit_once('-'));
        if owner.is_some_and(|(owner, _)| canonical_name(owner) == name) {
            let path = entry.path().join("RECORD");
            let rows = csv::ReaderBuilder::new().has_headers(false).from_path(&path);
            let rows =
                rows.and_then(|rows| rows.into_deserialize().collect::<Result<Vec<(PathBuf, String, String)>, _>>());
            let rows = rows.with_context(|| format!("cannot read {}", path.display()))?;
            files.extend(rows.into_iter().map(|(file, hash, _)| (file, hash)));
        }
    }
    files.retain(|file, _| {
        file.components().all(|part| matches!(part, Component::Normal(_))) && folder.join(file).is_file()
    });
    Ok(files)
}

fn recorded_hash(bytes: &[u8]) -> String {
    format!("sha256={}", BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)))
}

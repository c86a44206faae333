//! Fails a program's first allocation, then its second, and so on.

use std::path::Path;
use std::{env, fs};

use libtest_mimic::Failed;

use crate::{entries, xc};

/// Catching the error makes every frame unwind, after which the interpreter looks for leaks.
const CATCHER: &str = "try:\n    import subject\nexcept MemoryError:\n    pass\n";

pub fn sweep(program: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let is_module = |file: &&std::path::PathBuf| !file.with_extension("out").exists() && file.is_file();
    for module in entries(program.parent().unwrap()).iter().filter(is_module) {
        fs::copy(module, folder.path().join(module.file_name().unwrap()))?;
    }
    let subject = fs::read_to_string(program)?.replace("__name__ == \"__main__\"", "True");
    fs::write(folder.path().join("subject.py"), subject)?;
    let main = folder.path().join("main.py");
    fs::write(&main, CATCHER)?;

    let count = env::var("XC_FAILED_ALLOCATIONS").unwrap_or_else(|_| "100".to_owned());
    let output = xc("interpret", &main).env_remove("XC_CHECK_IL").args(["--fail-allocations", &count]).output()?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let summary = said.lines().last().unwrap_or_default();
    if !output.status.success() || summary.starts_with("0 ") || !summary.ends_with(" 0 runs ended in MemoryError") {
        return Err(said.into());
    }
    if env::var_os("XC_FAILED_ALLOCATIONS").is_some() {
        println!("{summary}");
    }
    Ok(())
}

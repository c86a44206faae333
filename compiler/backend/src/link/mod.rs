//! Links the program's objects with the runtime and the user's own, by calling lld in this process.

use std::collections::BTreeSet;
use std::ffi::{CString, OsStr, OsString, c_char, c_void};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, slice};

use crate::{Error, Options};

pub fn link(objects: &[Vec<u8>], options: &Options) -> Result<Vec<u8>, Error> {
    let directory = tempfile::Builder::new().prefix("xc-").tempdir().map_err(Error::TemporaryFile)?;
    let write = |name: &str, bytes: &[u8]| {
        let path = directory.path().join(name);
        fs::write(&path, bytes).map(|()| OsString::from(path)).map_err(Error::TemporaryFile)
    };
    let output = directory.path().join("program.elf");
    let script = write("link.ld", options.target.linker_script(options.heap_size)?.as_bytes())?;

    let flags = ["ld.lld", "--gc-sections", "--threads=1", "--nmagic", "--error-limit=0", "--no-demangle"];
    let mut arguments: Vec<OsString> = flags.map(OsString::from).into();
    if options.target.processor.triple.starts_with("riscv") {
        arguments.push("--relax-gp".into());
    }
    // Debug information for dropped code would otherwise claim address 0, where many chips have their flash.
    for (sections, tombstone) in [("*", u32::MAX), ("ranges", u32::MAX - 1), ("loc", u32::MAX - 1)] {
        arguments.extend(["-z".into(), format!("dead-reloc-in-nonalloc=.debug_{sections}={tombstone:#x}").into()]);
    }
    arguments.extend(["--discard-locals".into(), "-T".into(), script, "-o".into(), output.clone().into()]);
    for (index, object) in objects.iter().enumerate() {
        arguments.push(write(&format!("program{index}.o"), object)?);
    }
    for path in options.objects {
        arguments.push(users_input(path)?.into());
    }
    arguments.push(write("runtime.a", options.target.runtime_archive())?);

    let scratch = format!("{}/", directory.path().display());
    run_lld(&arguments).map_err(|messages| explain(&messages.replace(&scratch, "")))?;
    let mut elf = fs::read(output).map_err(Error::TemporaryFile)?;
    options.target.finish_image(&mut elf)?;
    Ok(elf)
}

/// lld would take any other kind of file for a linker script, and a name that starts with `-` or `@` for an option.
fn users_input(path: &Path) -> Result<PathBuf, Error> {
    let contents = fs::read(path).map_err(|cause| Error::UnreadableObject(path.to_owned(), cause))?;
    match object::FileKind::parse(&*contents) {
        Ok(object::FileKind::Elf32 | object::FileKind::Archive) => Ok(Path::new(".").join(path)),
        _ => Err(Error::NotAnObject(path.to_owned())),
    }
}

fn explain(messages: &str) -> Error {
    let errors = || messages.lines().filter_map(|line| line.strip_prefix("ld.lld: error: "));
    let undefined: BTreeSet<_> = errors().filter_map(|error| error.strip_prefix("undefined symbol: ")).collect();
    if !undefined.is_empty() {
        return Error::UndefinedSymbols(undefined.into_iter().map(str::to_owned).collect());
    }
    Error::Linker(messages.replace("ld.lld: error: ", "").trim_end().to_owned())
}

unsafe extern "C" {
    fn xc_run_lld(
        arguments: *const *const c_char,
        count: usize,
        report: unsafe extern "C" fn(*mut c_void, *const u8, usize),
        context: *mut c_void,
    ) -> bool;
}

fn run_lld(arguments: &[OsString]) -> Result<(), String> {
    unsafe extern "C" fn report(messages: *mut c_void, text: *const u8, length: usize) {
        // SAFETY: the bridge passes the `String` below, and text that lives through this call.
        unsafe { *messages.cast::<String>() = String::from_utf8_lossy(slice::from_raw_parts(text, length)).into() }
    }
    /// lld keeps its state in globals.
    static RUNNING: Mutex<()> = Mutex::new(());

    let terminated =
        |argument: &OsStr| CString::new(argument.as_encoded_bytes()).expect("a path that opens has no NUL");
    let arguments: Vec<CString> = arguments.iter().map(|argument| terminated(argument)).collect();
    let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
    let mut messages = String::new();
    let _alone = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the arguments and `messages` outlive the call, and no other thread is in lld.
    let linked = unsafe { xc_run_lld(pointers.as_ptr(), pointers.len(), report, (&raw mut messages).cast()) };
    if linked { Ok(()) } else { Err(messages) }
}

use std::io;
use std::path::PathBuf;

use xc_targets::TargetError;

/// Why a correct program did not become an image.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Target(#[from] TargetError),
    #[error("xc generates code for 32-bit RISC-V and ARM, and `{0}` is neither")]
    UnsupportedTriple(String),
    #[error("the program has more than 65,535 {0}")]
    TooMany(&'static str),
    #[error("nothing defines `{}`: name the object or archive that does with --link", .0.join("`, `"))]
    UndefinedSymbols(Vec<String>),
    #[error("cannot read `{}`: {}", .0.display(), .1)]
    UnreadableObject(PathBuf, io::Error),
    #[error("`{}` is neither a 32-bit ELF object nor an archive: compile it for the target's processor", .0.display())]
    NotAnObject(PathBuf),
    #[error("linking failed: {0}")]
    Linker(String),
    #[error("cannot write in {}, the folder for temporary files: {}", std::env::temp_dir().display(), .0)]
    TemporaryFile(io::Error),
    #[error("the image is not a 32-bit ELF file: {0}")]
    NotAnImage(#[from] object::Error),
}

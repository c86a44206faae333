use std::path::PathBuf;

use crate::{board_names, format_size, processor_names};

#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error("there is no target named '{name}'{hint}; `xc targets` lists them")]
    Unknown { name: String, hint: String },
    #[error("xc cannot compile for {0}: it needs a bare-metal RV32IMC, Cortex-M or hard-float ARMv7-A triple")]
    UnsupportedTriple(String),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{file}: {problem}")]
    Invalid { file: String, problem: String },
    #[error("a heap of {} does not fit {target}, which has room for at most {}", format_size(*.asked), format_size(*.room))]
    HeapTooLarge { target: String, asked: u32, room: u32 },
    #[error(
        "the program does not fit {target}: it needs {needed} bytes of {memory}, {} more than the {} there is",
        .needed - u64::from(*.size), format_size(*.size)
    )]
    DoesNotFit { target: String, memory: &'static str, needed: u64, size: u32 },
    #[error(
        "the program does not fit {target}: it needs {needed} bytes of flash, and the board's files begin after {}; \
         try -Os, or a target file with a `flash` of its own and smaller `files` or none",
        format_size(*.room)
    )]
    OverlapsFiles { target: String, needed: u64, room: u32 },
    #[error(
        "the program uses the time, but xc does not know how fast {0} runs; start a target file with `xc targets {0}`, \
         and add `clock = {{ frequency = HERTZ }}` to it"
    )]
    NoClock(String),
    #[error("the linked image is not usable: {0}")]
    BadImage(String),
}

impl TargetError {
    pub(crate) fn unknown(name: &str) -> Self {
        let hint = near_names(name, processor_names().chain(board_names()));
        TargetError::Unknown { name: name.to_owned(), hint }
    }
}

/// ` (did you mean ...?)` with the few candidates most like `name`, or nothing if none is close.
pub fn near_names<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let name = name.to_lowercase();
    let scored = candidates.map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate));
    let mut close: Vec<_> = scored.filter(|&(score, _)| score > 0.85).collect();
    close.sort_by(|first, second| second.0.total_cmp(&first.0).then(first.1.cmp(second.1)));
    let names: Vec<_> = close.iter().take(3).map(|(_, candidate)| format!("'{candidate}'")).collect();
    if names.is_empty() { String::new() } else { format!(" (did you mean {}?)", names.join(" or ")) }
}

//! The target files and runtimes that `build.rs` embeds.

use crate::Processor;

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub fn processor_names() -> impl Iterator<Item = &'static str> {
    PROCESSORS.iter().map(|&(name, _)| name)
}

pub fn board_names() -> impl Iterator<Item = &'static str> {
    BOARDS.iter().map(|&(name, _)| name)
}

pub fn text(name: &str) -> Option<&'static str> {
    PROCESSORS.iter().chain(BOARDS).find(|entry| entry.0 == name).map(|&(_, text)| text)
}

pub fn runtime(processor: &Processor) -> Option<&'static [u8]> {
    let named = |name: &str| RUNTIMES.iter().find(|entry| entry.0 == name).map(|&(_, archive)| archive);
    let with_doubles = processor.has_double_unit().then(|| named(&format!("{}+d", processor.rust_target)));
    with_doubles.flatten().or_else(|| named(&processor.rust_target))
}

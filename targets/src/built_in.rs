//! The target files and runtimes that `build.rs` embeds.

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

pub fn runtime(rust_target: &str) -> Option<&'static [u8]> {
    RUNTIMES.iter().find(|entry| entry.0 == rust_target).map(|&(_, archive)| archive)
}

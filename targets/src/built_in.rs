//! The target files and runtimes that `build.rs` embeds.

use crate::chip::closest_to;
use crate::{Platform, Target};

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

/// What a target file can inherit: a target, or what a family of chips has in common.
pub fn inheritable(name: &str) -> Option<&'static str> {
    text(name).or_else(|| CHIPS.iter().find(|entry| entry.0 == name).map(|&(_, text)| text))
}

/// The name of the file in `targets/chips` that the chip's own target file inherits.
pub fn family_of(chip: &str) -> Option<&'static str> {
    closest_to(chip, CHIPS.iter().map(|&(name, _)| name), |name| name)
}

pub fn runtime(Target { processor, has_usb_serial, platform, .. }: &Target) -> Option<&'static [u8]> {
    let named = |name: &str| RUNTIMES.iter().find(|entry| entry.0 == name).map(|&(_, archive)| archive);
    if *platform == Platform::Kasli {
        return named(&format!(
            "{}{}+kasli",
            processor.rust_target,
            if processor.has_double_unit() { "+d" } else { "" }
        ));
    }
    if *has_usb_serial {
        return named(&format!("{}+usb", processor.rust_target));
    }
    let with_doubles = processor.has_double_unit().then(|| named(&format!("{}+d", processor.rust_target)));
    with_doubles.flatten().or_else(|| named(&processor.rust_target))
}

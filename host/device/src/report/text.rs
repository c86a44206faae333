//! Tracebacks, laid out as CPython's are.

use std::fs;

use crate::image::UserLine;

/// How many times in a row CPython shows one line.
const REPEATS_SHOWN: usize = 3;
/// CPython's `sys.tracebacklimit`: it shows only this many of the latest calls.
const CALLS_SHOWN: usize = 1000;
const HEADING: &str = "Traceback (most recent call last):\n";

/// The places go from the latest call outwards. With none, there is no text.
pub fn traceback(places: &[UserLine]) -> String {
    if places.is_empty() {
        return String::new();
    }
    let mut text = String::from(HEADING);
    let runs: Vec<_> = places.chunk_by(UserLine::eq).take(CALLS_SHOWN).collect();
    for run in runs.iter().rev() {
        let UserLine { file, line, function } = &run[0];
        let entry = format!("  File \"{file}\", line {line}, in {function}\n{}", source_line(&run[0]));
        text += &entry.repeat(run.len().min(REPEATS_SHOWN));
        if let more @ 1.. = run.len().saturating_sub(REPEATS_SHOWN) {
            text += &format!("  [Previous line repeated {more} more time{}]\n", if more == 1 { "" } else { "s" });
        }
    }
    text
}

/// MicroPython's layout, which has no lines of source.
pub fn brief_traceback(places: &[UserLine]) -> String {
    let entry =
        |UserLine { file, line, function }: &UserLine| format!("  File \"{file}\", line {line}, in {function}\n");
    let entries: String = places.iter().take(CALLS_SHOWN).rev().map(entry).collect();
    if entries.is_empty() { entries } else { HEADING.to_owned() + &entries }
}

pub fn overflow_note(place: &UserLine) -> String {
    let UserLine { file, line, .. } = place;
    format!(
        "{file}:{line}: note: OverflowError, because this int holds only 64 bits without --exact-ints\n{}",
        source_line(place)
    )
}

/// Indented and ended, or empty if the file is no longer there.
pub(super) fn source_line(place: &UserLine) -> String {
    let bytes = fs::read(&place.file).unwrap_or_default();
    let source = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let mut lines = source.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let line = place.line.checked_sub(1).and_then(|index| lines.nth(index as usize)).map(str::trim);
    line.filter(|line| !line.is_empty()).map(|line| format!("    {line}\n")).unwrap_or_default()
}

//! Turns a file into the text that the parser sees.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub const LARGEST_SOURCE_BYTES: u64 = 16 << 20;

/// Why a file cannot be used as Python source.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct ReadError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    System(#[from] io::Error),
    #[error("it is larger than {} MB, the limit for a source file", LARGEST_SOURCE_BYTES >> 20)]
    TooLarge,
    #[error("line {line} is not UTF-8; save the file in the UTF-8 encoding")]
    NotUtf8 { line: usize },
    #[error("line {line} holds a NUL byte, as UTF-16 and binary files do; save the file in the UTF-8 encoding")]
    Nul { line: usize },
    #[error("it declares the encoding {0}; save the file in the UTF-8 encoding and remove the declaration")]
    DeclaredEncoding(String),
}

/// The file's text with no byte order mark, and with `\n` ending every line, as Python reads it.
pub fn read_source(path: &Path) -> Result<String, ReadError> {
    read_bytes(path).and_then(decode).map_err(|cause| ReadError { path: path.to_owned(), cause })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_SOURCE_BYTES { Err(Cause::TooLarge) } else { Ok(bytes) }
}

fn decode(bytes: Vec<u8>) -> Result<String, Cause> {
    let line_at = |offset: usize| 1 + bytes[..offset].iter().filter(|&&byte| byte == b'\n').count();
    let text = str::from_utf8(&bytes).map_err(|error| Cause::NotUtf8 { line: line_at(error.valid_up_to()) })?;
    if let Some(offset) = text.find('\0') {
        return Err(Cause::Nul { line: line_at(offset) });
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
    match foreign_encoding(&text) {
        // CPython would obey the declaration, and so read other characters than these.
        Some(name) if !text.is_ascii() => Err(Cause::DeclaredEncoding(name.to_owned())),
        _ => Ok(text),
    }
}

/// The name in a `# coding: NAME` comment on the first two lines, unless it means UTF-8.
fn foreign_encoding(text: &str) -> Option<&str> {
    let mut comments = text.lines().take(2).map(str::trim_start).filter(|line| line.starts_with('#'));
    let (_, rest) = comments.find_map(|line| line.split_once("coding:").or_else(|| line.split_once("coding=")))?;
    let name =
        rest.trim_start().split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter)).next()?;
    let is_utf8 = name.to_ascii_lowercase().replace(['-', '_'], "").starts_with("utf8");
    (!name.is_empty() && !is_utf8).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(bytes: &[u8]) -> String {
        decode(bytes.to_vec()).unwrap_or_else(|cause| format!("refused: {cause}"))
    }

    #[test]
    fn line_endings_and_byte_order_marks_make_no_difference() {
        assert_eq!(check(b"\xef\xbb\xbfa = 1\r\nb = 2\rc = 3\n"), "a = 1\nb = 2\nc = 3\n");
    }

    #[test]
    fn other_encodings_are_named_as_the_cause() {
        assert!(check(b"a = 1\nb = '\xe9'\n").starts_with("refused: line 2 is not UTF-8"));
        assert!(check(b"\xff\xfea\0").starts_with("refused: line 1 is not UTF-8"));
        assert!(check(b"a\0=\0").starts_with("refused: line 1 holds a NUL byte"));
    }

    #[test]
    fn a_declared_encoding_matters_only_where_it_changes_the_text() {
        assert!(check("# coding: latin-1\n'é'".as_bytes()).starts_with("refused: it declares the encoding latin-1"));
        for harmless in ["# coding: latin-1\n'e'", "# -*- coding: UTF-8 -*-\n'é'", "\n\n# coding: latin-1\n'é'"] {
            assert_eq!(check(harmless.as_bytes()), harmless);
        }
    }
}

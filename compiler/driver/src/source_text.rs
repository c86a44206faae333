//! Turns a file into the text that the parser sees.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, WINDOWS_1252};
use ruff_python_ast::PySourceType;
use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::parse_unchecked_source;
use ruff_text_size::Ranged;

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
    #[error("it declares the encoding {0}, which xc does not know; save the file in the UTF-8 encoding")]
    UnknownEncoding(String),
    #[error("it is not in {0}, the encoding that it declares")]
    NotAsDeclared(String),
}

/// The file's text with no byte order mark, and with `\n` ending every line, as Python reads it.
pub fn read_source(path: &Path) -> Result<String, ReadError> {
    read_bytes(path).and_then(decode).map_err(|cause| ReadError { path: path.to_owned(), cause })
}

/// MicroPython takes a tab to the next multiple of eight, where CPython refuses to guess. Strings keep their tabs.
pub fn with_micropythons_tabs(text: String) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let starts_with = |blank: char| text.lines().any(|line| line[..indentation(line)].contains(blank));
    if !starts_with('\t') || !starts_with(' ') {
        return text;
    }
    // The lexer goes on past indentation that it finds wrong.
    let parsed = parse_unchecked_source(&text, PySourceType::Python);
    let is_text = |token: &&Token| matches!(token.kind(), TokenKind::String | TokenKind::FStringMiddle);
    let mut strings = parsed.tokens().iter().filter(is_text).map(|token| token.range()).peekable();
    let (mut result, mut start) = (String::new(), 0);
    for line in text.split_inclusive('\n') {
        while strings.next_if(|range| range.end().to_usize() <= start).is_some() {}
        let is_in_string = strings.peek().is_some_and(|range| range.start().to_usize() < start);
        let (blanks, rest) = line.split_at(if is_in_string { 0 } else { indentation(line) });
        let width = blanks.chars().fold(0, |width, blank| if blank == '\t' { width / 8 * 8 + 8 } else { width + 1 });
        result.extend([&" ".repeat(width), rest]);
        start += line.len();
    }
    result
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_SOURCE_BYTES { Err(Cause::TooLarge) } else { Ok(bytes) }
}

fn decode(bytes: Vec<u8>) -> Result<String, Cause> {
    let line_at = |offset: usize| 1 + bytes[..offset].iter().filter(|&&byte| byte == b'\n').count();
    let text = match declared_encoding(&bytes).filter(|_| !bytes.is_ascii()) {
        Some(name) => decode_as(&name, &bytes)?,
        None => str::from_utf8(&bytes).map_err(|error| Cause::NotUtf8 { line: line_at(error.valid_up_to()) })?.into(),
    };
    if let Some(offset) = bytes.iter().position(|&byte| byte == 0) {
        return Err(Cause::Nul { line: line_at(offset) });
    }
    Ok(with_plain_line_endings(text.strip_prefix('\u{feff}').unwrap_or(&text)))
}

pub fn with_plain_line_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn decode_as<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Cause> {
    let label = name.to_ascii_lowercase().replace('_', "-").replace("latin-", "latin");
    let encoding = Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible());
    let encoding = encoding.ok_or_else(|| Cause::UnknownEncoding(name.to_owned()))?;
    // The crate follows browsers, which take ASCII and Latin-1 to mean Windows-1252. Python does not.
    let text = match encoding == WINDOWS_1252 && !label.contains("1252") {
        true => (!label.contains("ascii")).then(|| encoding_rs::mem::decode_latin1(bytes)),
        false => encoding.decode_without_bom_handling_and_without_replacement(bytes),
    };
    text.ok_or_else(|| Cause::NotAsDeclared(name.to_owned()))
}

/// The name in a `# coding: NAME` comment before any code on the first two lines, unless it means UTF-8.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(|line| String::from_utf8_lossy(line.trim_ascii()));
    let name = lines.take_while(|line| line.is_empty() || line.starts_with('#')).find_map(|line| {
        let (_, rest) = line.split_once("coding:").or_else(|| line.split_once("coding="))?;
        let is_outside = |letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter);
        Some(rest.trim_start().split(is_outside).next()?.to_owned())
    })?;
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
    fn tabs_become_spaces_outside_strings() {
        let text = "if a:  # it's\n  \tb = '''\n\tkept\\'''\n\t'''\n        c = '\t'\n\td = 1\n";
        let expected = "if a:  # it's\n        b = '''\n\tkept\\'''\n\t'''\n        c = '\t'\n        d = 1\n";
        assert_eq!(with_micropythons_tabs(text.to_owned()), expected);
    }

    #[test]
    fn other_encodings_are_named_as_the_cause() {
        assert!(check(b"a = 1\nb = '\xe9'\n").starts_with("refused: line 2 is not UTF-8"));
        assert!(check(b"\xff\xfea\0").starts_with("refused: line 1 is not UTF-8"));
        assert!(check(b"a\0=\0").starts_with("refused: line 1 holds a NUL byte"));
    }

    #[test]
    fn a_declared_encoding_is_honoured() {
        for (name, bytes, text) in [
            ("latin-1", &b"\xe9\x80"[..], "é\u{80}"),
            ("ISO_8859_15", b"\xa4", "€"),
            ("cp1252", b"\x80", "€"),
            ("koi8-r", b"\xc1", "а"),
            ("UTF-8", "é".as_bytes(), "é"),
        ] {
            let header = format!("#!/usr/bin/python\n# -*- coding: {name} -*-\n");
            assert_eq!(check(&[header.as_bytes(), bytes].concat()), header + text);
        }
        for ignored in ["\n\n# coding: latin-1\n'é'", "a = 1\n# coding: latin-1\n'é'"] {
            assert_eq!(check(ignored.as_bytes()), ignored);
        }
    }

    #[test]
    fn a_false_or_unknown_declaration_is_named_as_the_cause() {
        assert!(check(b"# coding: ascii\n'\xe9'").starts_with("refused: it is not in ascii"));
        assert!(check(b"# coding: klingon\n'\xe9'").starts_with("refused: it declares the encoding klingon"));
    }
}

//! Sizes as people write them: `512`, `64K`, `16M`.

use serde::{Deserialize, Deserializer, de};

pub fn parse_size(text: &str) -> Result<u32, String> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = match text[digits.len()..].to_ascii_uppercase().as_str() {
        "" | "B" => Some(1),
        "K" | "KB" | "KIB" => Some(1 << 10),
        "M" | "MB" | "MIB" => Some(1 << 20),
        _ => None,
    };
    let size = digits.trim().parse::<u32>().ok().zip(unit).and_then(|(count, unit)| count.checked_mul(unit));
    size.ok_or_else(|| format!("'{text}' is not a size below 4096M, such as 512, 64K or 16M"))
}

pub fn format_size(size: u32) -> String {
    match size.trailing_zeros() {
        20..32 => format!("{}M", size >> 20),
        10..20 => format!("{}K", size >> 10),
        _ => format!("{size} bytes"),
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a size such as 512 or \"64K\"")]
    enum Written {
        Bytes(u32),
        Text(String),
    }
    match Written::deserialize(deserializer)? {
        Written::Bytes(size) => Ok(size),
        Written::Text(text) => parse_size(&text).map_err(de::Error::custom),
    }
}

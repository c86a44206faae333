//! A maker's names and descriptions, made safe as Python.

use std::collections::HashSet;

/// Python's keywords, and the names that the generated code and its base classes use.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield \
    Block Register8 Register16 Register32 view int property address read write read_field replace_field write_field";

/// The names that one scope has.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn unique(&mut self, wanted: &str) -> String {
        let letters = wanted.chars().filter(|&letter| letter != ']');
        let letters: String = letters.map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
        // Two underscores would make a name private to its class.
        let mut name = letters.trim_start_matches('_').to_owned();
        if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            name.insert(0, 'N');
        }
        while RESERVED.split(' ').any(|word| word == name) || !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

pub fn docstring(text: &str) -> String {
    let text = text.replace("\\n", " ").replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "'");
    format!("\"\"\"{}\"\"\"", text.split_whitespace().collect::<Vec<_>>().join(" "))
}

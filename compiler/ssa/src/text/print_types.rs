//! Prints types and names.

use std::cmp::Ordering;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::lexer::is_word_character;
use crate::il::{Type, TypeId, Types};

/// A type in full, for a message.
pub fn type_text(types: &Types, ty: TypeId) -> String {
    TypePrinter::new(types, usize::MAX).text(ty)
}

/// Gives each long type a short name, in the order in which they are asked for.
pub struct TypePrinter<'a> {
    types: &'a Types,
    longest: usize,
    texts: FxHashMap<TypeId, String>,
    /// The `type` lines that define the short names.
    pub aliases: Vec<String>,
}

impl<'a> TypePrinter<'a> {
    pub fn new(types: &'a Types, longest: usize) -> Self {
        TypePrinter { types, longest, texts: FxHashMap::default(), aliases: Vec::new() }
    }

    pub fn text(&mut self, ty: TypeId) -> String {
        if let Some(text) = self.texts.get(&ty) {
            return text.clone();
        }
        let types = self.types;
        let mut text = match &types[ty] {
            Type::Bool => "bool".to_owned(),
            Type::Int(bits) => format!("i{bits}"),
            Type::Float(bits) => format!("f{bits}"),
            Type::Tag(_) if ty == TypeId::NONE => "None".to_owned(),
            Type::Tag(tag) => format!("#{}", name(tag)),
            Type::Tuple { label, fields } if label.is_empty() => format!("({})", self.joined(fields, ", ")),
            Type::Tuple { label, fields } => format!("{}({})", name(label), self.joined(fields, ", ")),
            Type::Union(members) => format!("<{}>", self.joined(&sorted(types, members), " | ")),
            Type::Object(object) => format!("@{}", name(&types.objects[*object].name)),
            Type::Array(element) => format!("[{}]", self.text(*element)),
        };
        if text.len() > self.longest {
            let alias = format!("t{}", self.aliases.len());
            self.aliases.push(format!("type {alias} = {text}"));
            text = alias;
        }
        self.texts.insert(ty, text.clone());
        text
    }

    pub fn joined(&mut self, types: &[TypeId], separator: &str) -> String {
        types.iter().map(|&ty| self.text(ty)).collect::<Vec<_>>().join(separator)
    }
}

/// In an order that does not depend on when each was interned.
fn sorted(types: &Types, members: &[TypeId]) -> Vec<TypeId> {
    let mut members = members.to_vec();
    members.sort_by(|&left, &right| compare(types, left, right));
    members
}

fn compare(types: &Types, left: TypeId, right: TypeId) -> Ordering {
    if left == right {
        return Ordering::Equal;
    }
    let key = |ty: TypeId| match &types[ty] {
        Type::Bool | Type::Int(_) | Type::Float(_) => ((0, ty.as_u32(), ""), Vec::new()),
        Type::Tag(tag) => ((1, 0, tag.as_str()), Vec::new()),
        Type::Tuple { label, fields } => ((2, fields.len() as u32, label.as_str()), fields.clone()),
        Type::Union(members) => ((3, members.len() as u32, ""), sorted(types, members)),
        Type::Object(object) => ((4, object.as_u32(), ""), Vec::new()),
        Type::Array(element) => ((5, 0, ""), vec![*element]),
    };
    let ((left, left_parts), (right, right_parts)) = (key(left), key(right));
    let parts = left_parts.into_iter().zip(right_parts);
    parts.fold(left.cmp(&right), |order, (left, right)| order.then_with(|| compare(types, left, right)))
}

/// A word as it is, and any other text in quotes.
pub fn name(text: &str) -> String {
    let is_word = text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_word_character);
    if is_word { text.to_owned() } else { quoted(text.as_bytes()) }
}

pub fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b'\n' => text.push_str("\\n"),
            b'"' | b'\\' => text.extend(['\\', byte.into()]),
            b' '..=b'~' => text.push(byte.into()),
            _ => write!(text, "\\x{byte:02x}").expect("a string accepts any text"),
        }
    }
    text + "\""
}

//! The IL as text, described in docs/il.md. What is printed parses back to the same program.

mod declarations;
mod instructions;
mod lexer;
mod mnemonics;
mod print;
mod print_types;

pub use declarations::parse;
pub use lexer::ParseError;
pub use print::function_text;
pub use print_types::type_text;

#[cfg(test)]
mod tests;

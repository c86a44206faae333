//! Splits one line of IL text into tokens, and reads them.

use std::fmt;
use std::str::FromStr;

/// Why some text is not a program.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct ParseError {
    /// From 1.
    pub line: usize,
    pub message: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ParseError {}

pub type Parsed<T> = Result<T, ParseError>;

#[derive(Clone, PartialEq, Debug)]
pub enum Token<'a> {
    Word(&'a str),
    Number(&'a str),
    Quoted(Vec<u8>),
    Symbol(&'a str),
}

/// The tokens of a line, and how many have been read.
#[derive(Clone)]
pub struct Line<'a> {
    number: usize,
    tokens: Vec<Token<'a>>,
    read: usize,
}

/// The lines that hold something.
pub fn lines(text: &str) -> Parsed<Vec<Line<'_>>> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let tokens = tokens(text).map_err(|message| ParseError { line: number, message })?;
        if !tokens.is_empty() {
            lines.push(Line { number, tokens, read: 0 });
        }
    }
    Ok(lines)
}

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn tokens(mut text: &str) -> Result<Vec<Token<'_>>, String> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next().filter(|_| !text.starts_with("//")) else { return Ok(tokens) };
        let run = |belongs: fn(char) -> bool| text.find(|character| !belongs(character)).unwrap_or(text.len());
        let (token, length) = match first {
            '"' => quoted(text.as_bytes())?,
            '-' if text.starts_with("->") => (Token::Symbol("->"), 2),
            '-' | '0'..='9' => {
                let length = run(|character| is_word_character(character) || matches!(character, '-' | '.'));
                (Token::Number(&text[..length]), length)
            }
            _ if is_word_character(first) => (Token::Word(&text[..run(is_word_character)]), run(is_word_character)),
            _ if "()[]{}<>|,:=.@#$*?".contains(first) => (Token::Symbol(&text[..1]), 1),
            _ => return Err(format!("unexpected character {first:?}")),
        };
        tokens.push(token);
        text = &text[length..];
    }
}

fn quoted(text: &[u8]) -> Result<(Token<'static>, usize), String> {
    let mut bytes = Vec::new();
    let mut rest = &text[1..];
    loop {
        let (byte, length) = match *rest {
            [] => return Err("the closing quote is missing".to_owned()),
            [b'"', ..] => return Ok((Token::Quoted(bytes), text.len() - rest.len() + 1)),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', byte @ (b'\\' | b'"'), ..] => (byte, 2),
            [b'\\', b'x', high, low, ..] => match (char::from(high).to_digit(16), char::from(low).to_digit(16)) {
                (Some(high), Some(low)) => ((high * 16 + low) as u8, 4),
                _ => return Err("`\\x` needs two hexadecimal digits".to_owned()),
            },
            [b'\\', ..] => return Err("unknown escape".to_owned()),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

impl<'a> Line<'a> {
    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError { line: self.number, message: message.into() }
    }

    pub fn expected(&self, what: &str) -> ParseError {
        self.error(match self.peek() {
            None => format!("expected {what} before the end of the line"),
            Some(Token::Quoted(_)) => format!("expected {what}, found quoted text"),
            Some(Token::Word(text) | Token::Number(text) | Token::Symbol(text)) => {
                format!("expected {what}, found `{text}`")
            }
        })
    }

    pub fn tokens(&self) -> &[Token<'a>] {
        &self.tokens
    }

    pub fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.read)
    }

    /// Whether this word or symbol stands so many tokens ahead.
    pub fn sees(&self, ahead: usize, text: &str) -> bool {
        matches!(self.tokens.get(self.read + ahead), Some(Token::Word(found) | Token::Symbol(found)) if *found == text)
    }

    /// Reads this word or symbol if it comes next.
    pub fn accept(&mut self, text: &str) -> bool {
        let found = self.sees(0, text);
        self.read += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn finish(&self) -> Parsed<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        let Some(&Token::Word(word)) = self.peek() else { return Err(self.expected("a name")) };
        self.read += 1;
        Ok(word)
    }

    pub fn quoted(&mut self) -> Parsed<Vec<u8>> {
        let Some(Token::Quoted(bytes)) = self.peek().cloned() else { return Err(self.expected("quoted text")) };
        self.read += 1;
        Ok(bytes)
    }

    /// A word, or any text in quotes.
    pub fn name(&mut self) -> Parsed<String> {
        match self.peek() {
            Some(Token::Quoted(_)) => String::from_utf8(self.quoted()?).map_err(|_| self.error("a name must be UTF-8")),
            _ => self.word().map(str::to_owned),
        }
    }

    pub fn number<Number: FromStr>(&mut self) -> Parsed<Number> {
        let Some(&Token::Number(text)) = self.peek() else { return Err(self.expected("a number")) };
        self.read += 1;
        text.parse().map_err(|_| self.error(format!("`{text}` is not a number that fits here")))
    }

    /// Items between brackets, with commas between them.
    pub fn list<Item, Items: Default + Extend<Item>>(
        &mut self,
        [open, close]: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Parsed<Item>,
    ) -> Parsed<Items> {
        let mut items = Items::default();
        self.expect(open)?;
        while !self.accept(close) {
            items.extend([item(self)?]);
            if !self.sees(0, close) {
                self.expect(",")?;
            }
        }
        Ok(items)
    }
}

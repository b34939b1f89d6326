//! Splits any text into tokens, so that a half-typed expression can still be highlighted.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Number(f32),
    Name,
    Operator(Operator),
    Open,
    Close,
    Comma,
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

/// Longer spellings come before their prefixes.
const SYMBOLS: [(&str, TokenKind); 13] = [
    ("<=", TokenKind::Operator(Operator::LessOrEqual)),
    (">=", TokenKind::Operator(Operator::GreaterOrEqual)),
    ("==", TokenKind::Operator(Operator::Equal)),
    ("!=", TokenKind::Operator(Operator::NotEqual)),
    ("<", TokenKind::Operator(Operator::Less)),
    (">", TokenKind::Operator(Operator::Greater)),
    ("+", TokenKind::Operator(Operator::Add)),
    ("-", TokenKind::Operator(Operator::Subtract)),
    ("*", TokenKind::Operator(Operator::Multiply)),
    ("/", TokenKind::Operator(Operator::Divide)),
    ("(", TokenKind::Open),
    (")", TokenKind::Close),
    (",", TokenKind::Comma),
];

pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let first = rest.chars().next()?;
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (kind, length) = if first.is_ascii_digit() || first == '.' {
            let length = run(|c| c.is_ascii_digit() || c == '.');
            (rest[..length].parse().map_or(TokenKind::Invalid, TokenKind::Number), length)
        } else if first.is_ascii_alphabetic() || first == '_' {
            (TokenKind::Name, run(|c| c.is_ascii_alphanumeric() || c == '_'))
        } else {
            let symbol = SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol));
            symbol.map_or((TokenKind::Invalid, first.len_utf8()), |(symbol, kind)| (*kind, symbol.len()))
        };
        end = start + length;
        Some(Token { kind, span: start..end })
    })
}

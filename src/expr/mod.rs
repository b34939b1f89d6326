//! The engine's expression language: parsing with spans, evaluation, and moving numbers in place.

mod clamps;
mod eval;
pub mod form;
mod lex;
mod names;
pub mod number;
mod parse;
mod terms;

use std::ops::Range;

pub use eval::{Inputs, Salt, Scope};
pub use lex::{Token, TokenKind, tokens};
pub use names::{CONSTANTS, Function, Variable, is_builtin, is_name, nearest};
pub use parse::gated;
pub use terms::Term;

/// The most brackets and calls that may be open at once.
pub const MAX_DEPTH: usize = 200;
/// The longest expression, in characters.
pub const MAX_LENGTH: usize = 10_000;
/// The engine allows this many latches in a preset.
pub const MAX_LATCHES: usize = 4;

/// A parsed expression and the text it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    text: String,
    /// In postfix order, so that evaluating a long chain needs no recursion.
    ops: Vec<Op>,
    /// The latch of an expression that is `(1 - latch) * (sum)`, as a rate with a burst is.
    gate: Option<usize>,
    /// That sum, or else the whole text. The base and the terms are those of this.
    body: Range<usize>,
    base: Base,
}

/// Why a text is not an expression, and where in that text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct ExprError {
    pub span: Range<usize>,
    pub message: String,
    /// The fault is one of our limits, which the engine does not have.
    pub over_limit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Op {
    Number(f32),
    Variable(Variable),
    Latch(usize),
    Negate,
    Binary(lex::Operator),
    Call(Function),
}

/// The number that controls move: the first plain one among the top-level added terms.
#[derive(Clone, Debug, PartialEq)]
enum Base {
    /// `span` covers the number and its signs, including the `+` or `-` joining it to a term before.
    Term { span: Range<usize>, value: f32, leads: bool },
    /// A sum with no plain number in it.
    Absent,
    /// A comparison, which needs brackets before anything can be added to it.
    AbsentInComparison,
}

impl Expr {
    /// Parses `text`, in which `latches` are the names of extra variables.
    pub fn parse(text: &str, latches: &[&str]) -> Result<Self, ExprError> {
        parse::parse(text, latches)
    }

    pub fn of_number(value: f32) -> Self {
        let text = number::write(value);
        let (body, ops) = (0..text.len(), vec![Op::Number(value)]);
        Self { text, ops, gate: None, base: Base::Term { span: body.clone(), value, leads: true }, body }
    }

    pub fn gate(&self) -> Option<usize> {
        self.gate
    }

    /// The text with no gate round it.
    pub fn ungated(&self) -> &str {
        &self.text[self.body.clone()]
    }

    /// The text with `sum` inside its gate, or in its place if it has none.
    pub fn with_body(&self, sum: &str) -> String {
        self.with(self.body.clone(), sum)
    }

    /// The text with `span` replaced.
    pub fn with(&self, span: Range<usize>, replacement: &str) -> String {
        [&self.text[..span.start], replacement, &self.text[span.end..]].concat()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether this is a number and nothing else.
    pub fn is_plain_number(&self) -> bool {
        matches!(&self.base, Base::Term { span, .. } if span.len() == self.text.trim().len())
    }

    /// Whether the value is the same on every frame.
    pub fn is_constant(&self) -> bool {
        let moves = |op: &Op| matches!(op, Op::Variable(_) | Op::Latch(_) | Op::Call(Function::Bin));
        !self.ops.iter().any(moves)
    }

    pub fn mentions(&self, variable: Variable) -> bool {
        self.ops.contains(&Op::Variable(variable))
    }

    pub fn calls(&self, function: Function) -> bool {
        self.ops.contains(&Op::Call(function))
    }

    pub fn mentions_latch(&self, index: usize) -> bool {
        self.ops.contains(&Op::Latch(index))
    }

    /// The base, which is 0 where none is written.
    pub fn base(&self) -> f32 {
        match self.base {
            Base::Term { value, .. } => value,
            Base::Absent | Base::AbsentInComparison => 0.0,
        }
    }

    /// The text with its base moved to `value` and everything else as it was.
    pub fn with_base(&self, value: f32) -> String {
        if value == self.base() {
            return self.text.clone();
        }
        let sign = if value < 0.0 { '-' } else { '+' };
        let magnitude = number::write(value.abs());
        match &self.base {
            Base::Term { span, leads, .. } => {
                let term = if *leads {
                    number::write(value)
                } else {
                    let after_sign = &self.text[span.start + 1..];
                    let gap = &after_sign[..after_sign.len() - after_sign.trim_start().len()];
                    format!("{sign}{gap}{magnitude}")
                };
                self.with(span.clone(), &term)
            }
            Base::Absent | Base::AbsentInComparison => self.followed_by(&format!("{sign} {magnitude}")),
        }
    }

    /// The text with `term` added to it.
    pub fn plus(&self, term: &str) -> String {
        self.followed_by(&format!("+ {term}"))
    }

    fn followed_by(&self, signed_term: &str) -> String {
        let sum = match self.base {
            Base::AbsentInComparison => format!("({}) {signed_term}", self.ungated()),
            _ => format!("{} {signed_term}", self.ungated()),
        };
        self.with_body(&sum)
    }

    /// Every number as written, with a minus sign that is its own and not a subtraction.
    pub fn numbers(&self) -> Vec<(Range<usize>, f32)> {
        let tokens: Vec<Token> = tokens(&self.text).collect();
        let negated = |index: usize| {
            let before = |back| index.checked_sub(back).map(|at: usize| tokens[at].kind);
            before(1) == Some(TokenKind::Operator(lex::Operator::Subtract))
                && !matches!(before(2), Some(TokenKind::Number(_) | TokenKind::Name | TokenKind::Close))
        };
        let number = |(index, token): (usize, &Token)| match token.kind {
            TokenKind::Number(value) if negated(index) => Some((tokens[index - 1].span.start..token.span.end, -value)),
            TokenKind::Number(value) => Some((token.span.clone(), value)),
            _ => None,
        };
        tokens.iter().enumerate().filter_map(number).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Expr {
        Expr::parse(text, &[]).unwrap()
    }

    #[test]
    fn only_the_base_moves() {
        for (text, base, to, expected) in [
            ("38 + clamp(bass * 35, 0, 30)", 38.0, 40.0, "40 + clamp(bass * 35, 0, 30)"),
            ("-0.2 + noise(time)", -0.2, 0.1, "0.1 + noise(time)"),
            ("bass * 2 - 0.13 + 4", -0.13, 0.5, "bass * 2 + 0.5 + 4"),
            ("bass+1", 1.0, -2.0, "bass-2"),
            ("bass - -1", 1.0, 3.0, "bass + 3"),
            ("200 * bass", 0.0, 5.0, "200 * bass + 5"),
            ("1 + bass > 0.5", 0.0, -1.0, "(1 + bass > 0.5) - 1"),
            (" 1.50 ", 1.5, 1.5, " 1.50 "),
        ] {
            assert_eq!(parsed(text).base(), base, "{text}");
            assert_eq!(parsed(text).with_base(to), expected);
            assert_eq!(parsed(expected).base(), to, "{expected}");
        }
    }

    #[test]
    fn numbers_own_a_leading_minus_but_not_a_subtraction() {
        let values: Vec<f32> = parsed("-1 + min(bass - 2, -3)").numbers().into_iter().map(|(_, value)| value).collect();
        assert_eq!(values, [-1.0, 2.0, -3.0]);
    }

    #[test]
    fn limits_are_refused_and_a_long_flat_chain_is_not() {
        let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        assert!(Expr::parse(&nested(MAX_DEPTH), &[]).is_ok());
        assert!(Expr::parse(&nested(MAX_DEPTH + 1), &[]).unwrap_err().over_limit);
        assert!(Expr::parse(&"1+".repeat(MAX_LENGTH), &[]).unwrap_err().over_limit);
        let value = |text: String| Scope::new(Salt::default()).eval(&parsed(&text), &|_| 0.0);
        assert_eq!(value("1+".repeat(4_999) + "1"), 5_000.0);
        assert_eq!(value("-".repeat(9_999) + "1"), -1.0);
    }

    #[test]
    fn faults_name_the_cause_and_the_place() {
        for (text, place, cause) in [
            ("1 + bas", "bas", "`bass`"),
            ("2 ^ 3", "^", "pow("),
            ("1e-3", "e", "exponent"),
            ("min(1)", "min(1)", "takes 2"),
            ("(1 + 2", "(", "never closed"),
        ] {
            let error = Expr::parse(text, &[]).unwrap_err();
            assert_eq!(&text[error.span.clone()], place);
            assert!(error.message.contains(cause), "{error}");
        }
    }
}

//! Recursive descent from tokens to postfix operations.

use std::ops::Range;

use strum::IntoEnumIterator;

use super::lex::{Operator, Token, TokenKind, tokens};
use super::{Base, CONSTANTS, Expr, ExprError, Function, MAX_DEPTH, MAX_LENGTH, Op, Variable, form, nearest};

type Parsed<T = ()> = Result<T, ExprError>;

pub(super) fn parse(text: &str, latches: &[&str]) -> Parsed<Expr> {
    if text.chars().count() > MAX_LENGTH {
        return Err(over_limit(0..text.len(), format!("the expression is longer than {MAX_LENGTH} characters")));
    }
    let mut parser = Parser { text, latches, tokens: tokens(text).collect(), next: 0, depth: 0, ops: Vec::new() };
    if parser.tokens.is_empty() {
        return Err(fault(0..text.len(), "the expression is empty"));
    }
    let base = parser.comparison()?;
    if let Some(token) = parser.take() {
        return Err(parser.unexpected(&token));
    }
    let ops = std::mem::take(&mut parser.ops);
    let (gate, body, base) = match parser.gated_sum() {
        Some((gate, body, base)) => (Some(gate), body, base),
        None => (None, text.len() - text.trim_start().len()..text.trim_end().len(), base),
    };
    Ok(Expr { text: text.to_owned(), ops, gate, body, base })
}

fn fault(span: Range<usize>, message: impl Into<String>) -> ExprError {
    ExprError { span, message: message.into(), over_limit: false }
}

fn over_limit(span: Range<usize>, message: String) -> ExprError {
    ExprError { span, message, over_limit: true }
}

struct Parser<'a> {
    text: &'a str,
    latches: &'a [&'a str],
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    ops: Vec<Op>,
}

impl Parser<'_> {
    fn take(&mut self) -> Option<Token> {
        let token = self.tokens.get(self.next).cloned();
        self.next += 1;
        token
    }

    fn take_if(&mut self, kind: TokenKind) -> bool {
        let found = self.tokens.get(self.next).is_some_and(|token| token.kind == kind);
        self.next += usize::from(found);
        found
    }

    fn operator(&mut self, among: &[Operator]) -> Option<Operator> {
        among.iter().copied().find(|operator| self.take_if(TokenKind::Operator(*operator)))
    }

    /// The text covered from token `first` to the last one taken.
    fn span_from(&self, first: usize) -> Range<usize> {
        self.tokens[first].span.start..self.tokens[self.next - 1].span.end
    }

    /// If the whole text is `(1 - latch) * (sum)`: that latch, where the sum is, and its base.
    fn gated_sum(&mut self) -> Option<(usize, Range<usize>, Base)> {
        const OPENING: usize = 7;
        let opening = &self.text[..self.tokens.get(OPENING)?.span.start];
        let gate = self.latches.iter().position(|latch| form::read(&gate_opening(latch), opening).is_some())?;
        self.next = OPENING;
        let base = self.sum().ok()?;
        (self.next + 1 == self.tokens.len()).then(|| (gate, self.span_from(OPENING), base))
    }

    fn comparison(&mut self) -> Parsed<Base> {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        let mut base = self.sum()?;
        while let Some(operator) = self.operator(&[Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual]) {
            self.sum()?;
            self.ops.push(Op::Binary(operator));
            base = Base::AbsentInComparison;
        }
        Ok(base)
    }

    fn sum(&mut self) -> Parsed<Base> {
        let first = self.next;
        self.product()?;
        let mut base = self.plain_term(first, true);
        while let Some(operator) = self.operator(&[Operator::Add, Operator::Subtract]) {
            let first = self.next - 1;
            self.product()?;
            self.ops.push(Op::Binary(operator));
            base = base.or_else(|| self.plain_term(first, false));
        }
        Ok(base.unwrap_or(Base::Absent))
    }

    /// The tokens taken since `first`, if they are only signs and a number.
    fn plain_term(&self, first: usize, leads: bool) -> Option<Base> {
        let (last, signs) = self.tokens[first..self.next].split_last()?;
        let TokenKind::Number(magnitude) = last.kind else { return None };
        let value = signs.iter().try_fold(magnitude, |value, sign| match sign.kind {
            TokenKind::Operator(Operator::Add) => Some(value),
            TokenKind::Operator(Operator::Subtract) => Some(-value),
            _ => None,
        })?;
        Some(Base::Term { span: self.span_from(first), value, leads })
    }

    fn product(&mut self) -> Parsed {
        self.signed()?;
        while let Some(operator) = self.operator(&[Operator::Multiply, Operator::Divide]) {
            self.signed()?;
            self.ops.push(Op::Binary(operator));
        }
        Ok(())
    }

    fn signed(&mut self) -> Parsed {
        let mut negative = false;
        while let Some(sign) = self.operator(&[Operator::Add, Operator::Subtract]) {
            negative ^= sign == Operator::Subtract;
        }
        self.atom()?;
        self.ops.extend(negative.then_some(Op::Negate));
        Ok(())
    }

    fn atom(&mut self) -> Parsed {
        let first = self.next;
        let Some(token) = self.take() else {
            return Err(fault(self.tokens[first - 1].span.clone(), "the expression ends where a value should follow"));
        };
        let op = match token.kind {
            TokenKind::Number(value) => Op::Number(value),
            TokenKind::Open => return self.bracketed(false).map(drop),
            TokenKind::Name if self.take_if(TokenKind::Open) => self.call(first)?,
            TokenKind::Name => self.variable(token.span)?,
            TokenKind::Invalid => return Err(self.unexpected(&token)),
            _ => {
                let message = format!("a value should come before `{}`", &self.text[token.span.clone()]);
                return Err(fault(token.span, message));
            }
        };
        self.ops.push(op);
        Ok(())
    }

    /// Parses from after an opening bracket to its partner, and counts the values between.
    fn bracketed(&mut self, is_call: bool) -> Parsed<usize> {
        let open = self.tokens[self.next - 1].span.clone();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(over_limit(open, format!("the expression is nested more than {MAX_DEPTH} deep")));
        }
        let mut count = 0;
        while count == 0 || is_call && self.take_if(TokenKind::Comma) {
            self.comparison()?;
            count += 1;
        }
        self.depth -= 1;
        match self.take() {
            Some(token) if token.kind == TokenKind::Close => Ok(count),
            Some(token) => Err(self.unexpected(&token)),
            None => Err(fault(open, "this bracket is never closed")),
        }
    }

    fn call(&mut self, first: usize) -> Parsed<Op> {
        let span = self.tokens[first].span.clone();
        let name = &self.text[span.clone()];
        let function: Function =
            name.parse().map_err(|_| unknown("function", name, span, Function::iter().map(Function::name)))?;
        let given = self.bracketed(true)?;
        if given != function.arity() {
            let message = format!("`{name}` takes {}, not {given}. {}", values(function.arity()), function.help());
            return Err(fault(self.span_from(first), message));
        }
        Ok(Op::Call(function))
    }

    fn variable(&self, span: Range<usize>) -> Parsed<Op> {
        let name = &self.text[span.clone()];
        if let Ok(variable) = name.parse() {
            Ok(Op::Variable(variable))
        } else if let Some((_, value)) = CONSTANTS.iter().find(|(constant, _)| *constant == name) {
            Ok(Op::Number(*value))
        } else if let Some(index) = self.latches.iter().position(|latch| *latch == name) {
            Ok(Op::Latch(index))
        } else if let Ok(function) = name.parse::<Function>() {
            Err(fault(span, format!("`{name}` is a function. {}", function.help())))
        } else {
            let known = Variable::iter().map(|variable| variable.name()).chain(CONSTANTS.map(|(name, _)| name));
            Err(unknown("variable", name, span, known.chain(self.latches.iter().copied())))
        }
    }

    /// Explains a token that cannot come where it does.
    fn unexpected(&self, token: &Token) -> ExprError {
        let found = &self.text[token.span.clone()];
        let follows_digit = self.text[..token.span.start].ends_with(|c: char| c.is_ascii_digit());
        let is_exponent =
            follows_digit && found.trim_end_matches(|c: char| c.is_ascii_digit()).eq_ignore_ascii_case("e");
        let message = match (token.kind, found) {
            (TokenKind::Name, _) if is_exponent => "numbers take no exponent; write the digits out, as in 0.001".into(),
            (TokenKind::Comma, _) => {
                "a comma only separates a function's values; write decimals with a point and thousands with nothing"
                    .into()
            }
            (TokenKind::Close, _) => "this bracket closes nothing".into(),
            (_, "^") => "there is no `^`; write pow(a, b)".into(),
            (_, "%") => "there is no `%`; write mod(a, b), or a fraction such as 0.5".into(),
            (_, "&" | "|" | "!" | "?") => format!("there is no `{found}`; use *, max(a, b) or select(c, a, b)"),
            (TokenKind::Invalid, _) if found.contains('.') => format!("`{found}` is not a number"),
            (TokenKind::Invalid, _) => format!("`{}` cannot appear in an expression", found.escape_debug()),
            _ => format!("an operator such as + or * should come before `{found}`"),
        };
        fault(token.span.clone(), message)
    }
}

fn values(count: usize) -> String {
    format!("{count} value{}", if count == 1 { "" } else { "s" })
}

fn unknown<'a>(what: &str, name: &str, span: Range<usize>, known: impl Iterator<Item = &'a str>) -> ExprError {
    let hint = nearest(name, known).map(|near| format!("; did you mean `{near}`?"));
    fault(span, format!("there is no {what} `{name}`{}", hint.unwrap_or_default()))
}

fn gate_opening(latch: &str) -> String {
    format!("(1 - {latch}) * (")
}

/// `sum`, dropped to 0 while `latch` is on.
pub fn gated(latch: &str, sum: &str) -> String {
    format!("{}{sum})", gate_opening(latch))
}

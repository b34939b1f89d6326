//! Rewriting an expression by its top-level terms, so that the result still reads as the designer wrote it.

use std::ops::Range;

use super::lex::Operator::{Add, Divide, Multiply, Subtract};
use super::{Base, Expr, Token, TokenKind, number, tokens};

/// An added term, read as a weight times a signal. Spans are in the expression's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// From the sign that joins it to the rest.
    span: Range<usize>,
    unsigned_start: usize,
    pub signal: Range<usize>,
    pub weight: f32,
    /// Where the weight is, if it is written.
    number: Option<Range<usize>>,
    /// −1 for a term that is subtracted.
    sign: f32,
}

impl Term {
    pub fn unsigned(&self) -> Range<usize> {
        self.unsigned_start..self.span.end
    }

    /// `tokens` are those outside any brackets.
    fn of(tokens: &[Token]) -> Self {
        use TokenKind::{Number, Operator};
        let (signs, rest) = tokens.split_at(tokens.iter().take_while(|token| is_sign(token)).count());
        let sign = signs.iter().map(|token| if token.kind == Operator(Subtract) { -1.0 } else { 1.0 }).product::<f32>();
        let span_of = |tokens: &[Token]| tokens[0].span.start..tokens[tokens.len() - 1].span.end;
        let kinds = Vec::from_iter(rest.iter().map(|token| token.kind));
        let (signal, number, value) = match kinds[..] {
            [Number(value), Operator(Multiply), ..] => (&rest[2..], Some(&rest[..1]), value),
            [.., Operator(Multiply), Number(value)] => (&rest[..rest.len() - 2], Some(&rest[rest.len() - 1..]), value),
            [.., Operator(Multiply), Operator(Subtract), Number(value)] => {
                (&rest[..rest.len() - 3], Some(&rest[rest.len() - 2..]), -value)
            }
            _ => (rest, None, 1.0),
        };
        Self {
            span: span_of(tokens),
            unsigned_start: rest[0].span.start,
            signal: span_of(signal),
            weight: sign * value,
            number: number.map(span_of),
            sign,
        }
    }
}

fn is_sign(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Operator(Add | Subtract))
}

impl Expr {
    /// For each added term, its tokens outside any brackets, from its sign on. A comparison has no terms.
    fn terms(&self) -> Vec<Vec<Token>> {
        let (mut terms, mut depth): (Vec<Vec<Token>>, _) = (Vec::new(), 0);
        for token in tokens(&self.text)
            .filter(|token| self.body.contains(&token.span.start) && self.base != Base::AbsentInComparison)
        {
            depth += i32::from(token.kind == TokenKind::Open) - i32::from(token.kind == TokenKind::Close);
            let previous = terms.last().and_then(|term| term.last());
            let follows_value = previous.is_some_and(|previous| !matches!(previous.kind, TokenKind::Operator(_)));
            match terms.last_mut() {
                _ if depth > i32::from(token.kind == TokenKind::Open) => {}
                Some(term) if !(follows_value && is_sign(&token)) => term.push(token),
                _ => terms.push(vec![token]),
            }
        }
        terms
    }

    /// The text multiplied by `factor`, through each term's own number where it has one.
    pub fn scaled(&self, factor: f32) -> String {
        self.scaled_sparing(factor, 0..0)
    }

    /// The same with the base left as it is.
    pub fn scaled_above_base(&self, factor: f32) -> String {
        self.scaled_sparing(factor, if let Base::Term { span, .. } = &self.base { span.clone() } else { 0..0 })
    }

    fn scaled_sparing(&self, factor: f32, spared: Range<usize>) -> String {
        let written = |value: f32| number::write(number::significant(value, 3));
        let (terms, mut text) = (self.terms(), self.text.clone());
        if terms.is_empty() {
            return format!("{} * ({})", written(factor), text.trim());
        }
        for term in terms.iter().rev().filter(|term| !spared.contains(&term[term.len() - 1].span.start)) {
            let unsigned: Vec<&Token> = term.iter().filter(|token| !is_sign(token)).collect();
            let multiplier = unsigned.iter().enumerate().find_map(|(index, token)| match token.kind {
                TokenKind::Number(_) if index > 0 && unsigned[index - 1].kind == TokenKind::Operator(Divide) => None,
                TokenKind::Number(value) => Some((token.span.clone(), value)),
                _ => None,
            });
            match multiplier {
                Some((span, value)) => text.replace_range(span, &written(value * factor)),
                None => text.insert_str(unsigned[0].span.start, &format!("{} * ", written(factor))),
            }
        }
        text
    }

    /// The text with everything but its base passed through `rewrite`, which must give a single term.
    pub fn with_moving_part(&self, rewrite: impl FnOnce(&str) -> String) -> String {
        let sum = match &self.base {
            Base::Term { span, value, .. } => {
                format!("{} + {}", number::write(*value), rewrite(&self.body_without(span.clone())))
            }
            _ => rewrite(self.ungated()),
        };
        self.with_body(&sum)
    }

    fn body_without(&self, term: Range<usize>) -> String {
        let rest = [self.text[self.body.start..term.start].trim_end(), &self.text[term.end..self.body.end]].concat();
        rest.trim().trim_start_matches('+').trim_start().to_owned()
    }

    /// The text with every mention of the variable `from` changed to `to`.
    pub fn renamed(&self, from: &str, to: &str) -> String {
        let mut text = self.text.clone();
        let mentions: Vec<Token> = tokens(&self.text).filter(|token| self.text[token.span.clone()] == *from).collect();
        mentions.into_iter().rev().for_each(|token| text.replace_range(token.span, to));
        text
    }

    /// Every term but the base. A comparison is one term.
    pub fn moving_terms(&self) -> Vec<Term> {
        let whole = self.body.clone();
        let terms = self.terms().into_iter().map(|tokens| Term::of(&tokens));
        match &self.base {
            Base::Term { span, .. } => terms.filter(|term| term.span != *span).collect(),
            Base::Absent => terms.collect(),
            Base::AbsentInComparison => {
                let (span, unsigned_start) = (whole.clone(), whole.start);
                vec![Term { span, unsigned_start, signal: whole, weight: 1.0, number: None, sign: 1.0 }]
            }
        }
    }

    pub fn with_weight(&self, term: &Term, weight: f32) -> String {
        let number = number::write(term.sign * weight);
        match term.number.clone() {
            Some(span) => self.with(span, &number),
            None => self.with(term.span.end..term.span.end, &format!(" * {number}")),
        }
    }

    pub fn without(&self, term: &Term) -> String {
        let rest = self.body_without(term.span.clone());
        self.with_body(if rest.is_empty() { "0" } else { &rest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Expr {
        Expr::parse(text, &[]).unwrap()
    }

    #[test]
    fn scaling_uses_each_terms_own_number() {
        for (text, doubled) in [
            ("20 + 1950 * beat", "40 + 3900 * beat"),
            ("38 + clamp(bass * 35, 0, 30)", "76 + 2 * clamp(bass * 35, 0, 30)"),
            ("-bass / -4 - mid * -3", "-2 * bass / -4 - mid * -6"),
            ("(1 - beat) * (5 + 9 * mid)", "2 * (1 - beat) * (5 + 9 * mid)"),
            ("1 + bass > 0.5", "2 * (1 + bass > 0.5)"),
        ] {
            assert_eq!(parsed(text).scaled(2.0), doubled);
        }
    }

    #[test]
    fn the_moving_part_is_all_but_the_base() {
        for (text, expected) in
            [("5 + 9 * beat", "5 + f(9 * beat)"), ("mid - 2 - bass", "-2 + f(mid - bass)"), ("mid", "f(mid)")]
        {
            assert_eq!(parsed(text).with_moving_part(|rest| format!("f({rest})")), expected);
        }
    }

    #[test]
    fn a_term_is_read_changed_and_removed_however_it_is_written() {
        for (text, signal, weight, changed, removed) in [
            ("2 + beat * 0.8", "beat", 0.8, "2 + beat * -1", "2"),
            ("2-0.5*beat", "beat", -0.5, "2-1*beat", "2"),
            ("2 + beat * -3 + mid", "beat", -3.0, "2 + beat * -1 + mid", "2 + mid"),
            ("bass + 1", "bass", 1.0, "bass * -1 + 1", "1"),
            ("3 * min(beat * 2, 1)", "min(beat * 2, 1)", 3.0, "-1 * min(beat * 2, 1)", "0"),
        ] {
            let expr = parsed(text);
            let term = &expr.moving_terms()[0];
            assert_eq!((&text[term.signal.clone()], term.weight), (signal, weight));
            assert_eq!((expr.with_weight(term, -1.0), expr.without(term)), (changed.to_owned(), removed.to_owned()));
        }
    }

    #[test]
    fn the_base_and_the_terms_of_a_gated_rate_are_inside_its_gate() {
        let latched = |text| Expr::parse(text, &["go", "cut"]).unwrap();
        let expr = latched("(1 - cut) * (20 + 50 / 0.1 * go)");
        assert_eq!(expr.with_base(5.0), "(1 - cut) * (5 + 50 / 0.1 * go)");
        assert_eq!(expr.plus("bass"), "(1 - cut) * (20 + 50 / 0.1 * go + bass)");
        assert_eq!(expr.scaled(2.0), "(1 - cut) * (40 + 100 / 0.1 * go)");
        for other in ["(1 - cut) * (20) + (go)", "(1 - cut) * (go > 0)", "(1 - beat) * (20 + go)"] {
            assert_eq!(latched(other).gate(), None, "{other}");
        }
    }
}

//! Rewriting an expression by its top-level terms, so that the result still reads as the designer wrote it.

use std::ops::Range;

use super::lex::Operator::{Add, Divide, Subtract};
use super::{Base, Expr, Token, TokenKind, number, tokens};

fn is_sign(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Operator(Add | Subtract))
}

impl Expr {
    /// For each added term, its tokens outside any brackets, from its sign on. A comparison has no terms.
    fn terms(&self) -> Vec<Vec<Token>> {
        let (mut terms, mut depth): (Vec<Vec<Token>>, _) = (Vec::new(), 0);
        for token in tokens(&self.text).filter(|_| self.base != Base::AbsentInComparison) {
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
        let Base::Term { span, value, .. } = &self.base else { return rewrite(self.text.trim()) };
        let rest = format!("{}{}", self.text[..span.start].trim_end(), &self.text[span.end..]);
        format!("{} + {}", number::write(*value), rewrite(rest.trim().trim_start_matches('+').trim_start()))
    }

    /// The text with every mention of the variable `from` changed to `to`.
    pub fn renamed(&self, from: &str, to: &str) -> String {
        let mut text = self.text.clone();
        let mentions: Vec<Token> = tokens(&self.text).filter(|token| self.text[token.span.clone()] == *from).collect();
        mentions.into_iter().rev().for_each(|token| text.replace_range(token.span, to));
        text
    }

    /// In the last term that is just `signal` times a number: where that number is, it, and the term's sign.
    fn weight(&self, signal: &str) -> Option<(Range<usize>, f32, f32)> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let (signal, numbers) = (squeezed(signal), self.numbers());
        self.terms().iter().rev().find_map(|term| {
            let (start, end) = (term[0].span.start, term[term.len() - 1].span.end);
            numbers.iter().filter(|(span, _)| (start..end).contains(&span.start)).find_map(|(span, value)| {
                let rest = squeezed(&format!("{}{}", &self.text[start..span.start], &self.text[span.end..end]));
                let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(&rest);
                let is_product = unsigned.strip_prefix('*').or(unsigned.strip_suffix('*')) == Some(&signal);
                is_product.then(|| (span.clone(), *value, if rest.starts_with('-') { -1.0 } else { 1.0 }))
            })
        })
    }

    /// How much of `signal` is added, if a term is just that times a number.
    pub fn weight_of(&self, signal: &str) -> Option<f32> {
        self.weight(signal).map(|(_, value, sign)| sign * value)
    }

    /// The text with that term's number changed, or with such a term added.
    pub fn with_weight(&self, signal: &str, weight: f32) -> String {
        match self.weight(signal) {
            Some((span, _, sign)) => {
                format!("{}{}{}", &self.text[..span.start], number::write(sign * weight), &self.text[span.end..])
            }
            None => self.plus(&format!("{signal} * {}", number::write(weight))),
        }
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
    fn a_weight_is_found_however_it_is_written() {
        for (text, weight, changed) in [
            ("2 + beat * 0.8", Some(0.8), "2 + beat * -1"),
            ("2-0.5*beat", Some(-0.5), "2-1*beat"),
            ("2 + beat * -3 + mid", Some(-3.0), "2 + beat * -1 + mid"),
            ("beat * 2 * mid", None, "beat * 2 * mid + beat * -1"),
            ("min(beat * 2, 1)", None, "min(beat * 2, 1) + beat * -1"),
        ] {
            assert_eq!(
                (parsed(text).weight_of("beat"), parsed(text).with_weight("beat", -1.0).as_str()),
                (weight, changed)
            );
        }
        assert_eq!(parsed("1 + noise(time*0.2) * 3").weight_of("noise(time * 0.2)"), Some(3.0));
    }
}

//! Expressions that controls write and recognise again. A form is such an expression with `#` for each number that varies.

use std::ops::Range;

use super::lex::{Operator, TokenKind, tokens};
use super::number;

const HOLE: &str = "#";

/// Where the numbers that stand in the holes are, and what they are, if `text` has this form however it is spaced.
pub fn read(form: &str, text: &str) -> Option<Vec<(Range<usize>, f32)>> {
    let (mut found, mut numbers) = (tokens(text).peekable(), Vec::new());
    for wanted in tokens(form) {
        if form[wanted.span.clone()] == *HOLE {
            let minus = found.next_if(|token| token.kind == TokenKind::Operator(Operator::Subtract));
            let token = found.next()?;
            let TokenKind::Number(value) = token.kind else { return None };
            numbers.push(match minus {
                Some(minus) => (minus.span.start..token.span.end, -value),
                None => (token.span, value),
            });
        } else {
            let token = found.next().filter(|token| token.kind == wanted.kind)?;
            (token.kind != TokenKind::Name || text[token.span] == form[wanted.span]).then_some(())?;
        }
    }
    found.next().is_none().then_some(numbers)
}

/// The numbers alone, of a form with `N` holes.
pub fn numbers<const N: usize>(form: &str, text: &str) -> Option<[f32; N]> {
    Vec::from_iter(read(form, text)?.into_iter().map(|(_, value)| value)).try_into().ok()
}

/// Numbers for which there is no hole are left out.
pub fn write(form: &str, numbers: &[f32]) -> String {
    numbers.iter().fold(form.to_owned(), |text, value| text.replacen(HOLE, &number::write(*value), 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_is_read_back_however_it_is_spaced() {
        const FORM: &str = "2 * noise(time / # + #)";
        assert_eq!(numbers(FORM, &write(FORM, &[0.5, -3.0])), Some([0.5, -3.0]));
        assert_eq!(numbers(FORM, "2.0*noise( time/4+1 )"), Some([4.0, 1.0]));
        for other in ["3 * noise(time / 4 + 1)", "2 * noise(bass / 4 + 1)", "2 * noise(time / 4 + 1) + 1", "2 * noise("]
        {
            assert_eq!(read(FORM, other), None, "{other}");
        }
    }
}

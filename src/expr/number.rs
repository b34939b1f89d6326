//! Numbers as the engine wants them written, and as people type and read them.

use super::{Expr, Salt, Scope};

/// The shortest digits that read back as `value`, never with an exponent.
pub fn write(value: f32) -> String {
    // Adding 0 turns −0 into +0.
    (value + 0.0).to_string()
}

/// The same digits as a JSON number, or null if it is not finite.
pub fn json(value: f32) -> serde_json::Value {
    write(value).parse().unwrap_or_default()
}

/// Drops the noise that arithmetic leaves in a value bound for a file.
pub fn round(value: f32, decimals: usize) -> f32 {
    let scale = 10_f64.powi(decimals as i32);
    ((f64::from(value) * scale).round() / scale) as f32
}

/// The least of 1, 2 or 5 times a power of ten that is at least `value`.
pub fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= value).unwrap_or(10.0)
}

pub fn significant(value: f32, digits: usize) -> f32 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Hides the rounding of single-precision arithmetic.
pub fn tidy(value: f32) -> f32 {
    significant(value, 6)
}

/// At most `decimals` places and a true minus sign, for prose.
pub fn show(value: f32, decimals: usize) -> String {
    write(round(value, decimals)).replace('-', "−")
}

/// Exactly `decimals` places and a true minus sign, for figures that line up.
pub fn show_fixed(value: f32, decimals: usize) -> String {
    format!("{:.decimals$}", round(value, decimals) + 0.0).replace('-', "−")
}

/// As a player shows it: `1:42.50`, or `1:00:00`. Whole seconds count only once they have passed.
pub fn show_time(seconds: f64, decimals: usize) -> String {
    let per_second = 10_u64.pow(decimals as u32);
    let ticks = (seconds * per_second as f64 + if decimals == 0 { 1e-3 } else { 0.5 }) as u64;
    let (whole, part) = (ticks / per_second, ticks % per_second);
    let fraction = if decimals == 0 { String::new() } else { format!(".{part:0decimals$}") };
    match whole / 3600 {
        0 => format!("{}:{:02}{fraction}", whole / 60, whole % 60),
        hours => format!("{hours}:{:02}:{:02}{fraction}", whole / 60 % 60, whole % 60),
    }
}

/// Reads seconds, or a time as a player shows it.
pub fn read_time(text: &str) -> Option<f32> {
    let Some((larger, seconds)) = text.trim().rsplit_once(':') else { return read(text) };
    let minutes = match larger.split_once(':') {
        Some((hours, minutes)) => {
            60 * u32::from(hours.parse::<u8>().ok()?) + minutes.parse::<u8>().ok().map(u32::from)?
        }
        None => larger.parse::<u16>().ok()?.into(),
    };
    read(seconds).filter(|seconds| (0.0..60.0).contains(seconds)).map(|seconds| 60.0 * minutes as f32 + seconds)
}

/// Reads one finite number with a decimal point or comma, and perhaps an exponent.
///
/// `1,000` is refused: it is a thousand to some and one to others.
pub fn read(text: &str) -> Option<f32> {
    if let Ok(value) = text.parse::<f32>() {
        return value.is_finite().then_some(value);
    }
    let text = text.trim().replace('−', "-");
    if let Some((whole, fraction)) = text.split_once(',') {
        let whole = whole.trim_start_matches(['-', '+']);
        if fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
            return None;
        }
    }
    text.replacen(',', ".", 1).parse().ok().filter(|value: &f32| value.is_finite())
}

/// Reads what is typed into a number field: a number, or arithmetic such as `7/8`.
pub fn read_typed(text: &str) -> Option<f32> {
    read(text).or_else(|| {
        let text = text.replace('−', "-");
        let expr = Expr::parse(&text, &[]).ok().filter(Expr::is_constant)?;
        Some(tidy(Scope::new(Salt::default()).eval(&expr, &|_| 0.0))).filter(|value| value.is_finite())
    })
}

/// A share under a hundredth keeps its decimals.
pub fn percent(share: f32) -> String {
    format!("{} %", show(100.0 * share, if share < 0.01 { 2 } else { 0 }))
}

pub fn secs(seconds: f32) -> String {
    format!("{} s", show(seconds, if seconds < 2.0 { 2 } else { 1 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_short() {
        assert_eq!([0.1, 1e-3, -0.0, 1e10].map(write), ["0.1", "0.001", "0", "10000000000"]);
    }

    #[test]
    fn typed_numbers_are_read_unless_unclear() {
        for (text, value) in [("0,5", 0.5), ("7/8", 0.875), (" −1.5 ", -1.5), ("0,125", 0.125), ("0.1*3", 0.3)] {
            assert_eq!(read_typed(text), Some(value), "{text}");
        }
        for text in ["NaN", "inf", "1/0", "", "bass", "1,000", "1.000,5", "1e99"] {
            assert_eq!(read_typed(text), None, "{text}");
        }
    }
}

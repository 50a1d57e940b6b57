//! Numbers in sentences and in JSON.

use serde::{Deserialize, Serialize};

/// A number that may be infinite. JSON has no infinity, so that is written as the string `"inf"` or `"-inf"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", from = "Written")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Written"))]
pub struct ExtendedReal(pub f64);

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
enum Written {
    #[serde(rename = "inf")]
    Infinite,
    #[serde(rename = "-inf")]
    MinusInfinite,
    #[serde(untagged)]
    Finite(f64),
}

impl From<ExtendedReal> for Written {
    fn from(ExtendedReal(number): ExtendedReal) -> Self {
        match number {
            f64::NEG_INFINITY => Self::MinusInfinite,
            _ if number.is_finite() => Self::Finite(number),
            _ => Self::Infinite,
        }
    }
}

impl From<Written> for ExtendedReal {
    fn from(written: Written) -> Self {
        Self(match written {
            Written::Infinite => f64::INFINITY,
            Written::MinusInfinite => f64::NEG_INFINITY,
            Written::Finite(number) => number,
        })
    }
}

/// A number to so many digits.
pub fn digits(number: f64, count: usize) -> String {
    let rounded: f64 = format!("{number:.*e}", count - 1).parse().unwrap_or(number) + 0.0;
    if number != 0.0 && !(1e-4..1e9).contains(&number.abs()) { format!("{rounded:e}") } else { rounded.to_string() }
}

/// A number to seven digits.
pub fn short(number: f64) -> String {
    digits(number, 7)
}

/// Two numbers, with as many digits as tell them apart.
pub fn apart(a: f64, b: f64) -> (String, String) {
    let count = digits_apart(a, b);
    (digits(a, count), digits(b, count))
}

fn digits_apart(a: f64, b: f64) -> usize {
    (7..17).find(|&count| digits(a, count) != digits(b, count)).unwrap_or(17)
}

/// The way in which a number is rounded so that its sentence stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// For "at least", and for the most that can be achieved.
    Down,
    /// For "at most", and for the least that can be achieved.
    Up,
}

/// A miss by this share is round-off, and no reason to move a number's last digit.
const ROUND_OFF: f64 = 1e-11;

/// A number to so many digits, rounded in one direction.
pub fn toward(number: f64, count: usize, direction: Direction) -> String {
    let nearest: f64 = digits(number, count).parse().unwrap_or(number);
    let sign = if direction == Direction::Up { 1.0 } else { -1.0 };
    if sign * (number - nearest) > ROUND_OFF * number.abs() {
        let unit = 10f64.powf(number.abs().log10().floor() + 1.0 - count as f64);
        return digits(nearest + sign * unit, count);
    }
    digits(number, count)
}

/// A limit and the best that can be achieved, told apart. The second is rounded away from the first, so that it can be
/// met when it is taken as the limit.
pub fn limit_and_best(limit: f64, best: f64) -> (String, String) {
    let count = digits_apart(limit, best);
    (digits(limit, count), toward(best, count, if best < limit { Direction::Down } else { Direction::Up }))
}

/// A number, or 0 if it is within a tolerance of that.
pub fn denoised(number: f64, tolerance: f64) -> f64 {
    if number.abs() <= tolerance { 0.0 } else { number }
}

/// A number for people: to so many digits, though with all those before the point.
pub fn rounded(value: f64, count: usize) -> String {
    match value.abs() {
        f64::INFINITY => "infinite".into(),
        size if (10f64.powi(count as i32)..1e9).contains(&size) => value.round().to_string(),
        _ => digits(value, count),
    }
}

/// The fewest digits, from three, at which numbers that differ also read differently.
pub fn digits_to_tell(pairs: &[(f64, f64)]) -> usize {
    (3..12).find(|&count| pairs.iter().all(|&(a, b)| a == b || rounded(a, count) != rounded(b, count))).unwrap_or(12)
}

/// "1 run", "100 runs".
pub fn counted(count: &str, noun: &str) -> String {
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "A, B and C".
pub fn series(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `3 expected steps`.
pub fn steps(number: &str) -> String {
    counted(number, "expected step")
}

/// A larger number of runs says only that the agent is hardly ever seen.
pub const MANY_RUNS: f64 = 1e6;

/// A number of runs to learn.
pub fn runs(count: f64) -> String {
    match count {
        f64::INFINITY => "never seen".into(),
        _ if count > MANY_RUNS => "over a million".into(),
        _ => count.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_is_written_so_that_it_can_be_met() {
        assert_eq!(limit_and_best(0.95, 0.911_888_88).1, "0.9118888");
        assert_eq!(limit_and_best(10.0, 12.345_671_2).1, "12.34568");
        assert_eq!(limit_and_best(1.0, 0.999_999_97), ("1".into(), "0.99999997".into()));
        assert_eq!(limit_and_best(0.0, 0.1 + 0.2).1, "0.3");
        assert_eq!(toward(99.96, 3, Direction::Down), "99.9");
        assert_eq!(toward(-2.341, 3, Direction::Down), "-2.35");
        assert_eq!(toward(f64::INFINITY, 3, Direction::Up), "inf");
    }
}

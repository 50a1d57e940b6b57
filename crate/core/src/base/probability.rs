//! Probabilities as people write them, and the rule on their sums.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{bail, quoted};
use crate::{Error, Result};

/// A sum this close to 1 is rescaled silently.
const ROUNDING: f64 = 1e-6;

/// A sum this close to 1 is rescaled with a note. The last digit admits 0.98, which a float holds inexactly.
const COARSE_ROUNDING: f64 = 0.020_000_000_001;

/// What 1 − p − q can come to in floating point, where it should be 0.
pub const BELOW_ZERO: f64 = 1e-12;

/// A probability, with its spelling if it was given as text such as `"1/3"`.
#[derive(Clone, Debug, PartialEq)]
pub struct Probability {
    /// The number.
    pub value: f64,
    /// The text that it was given as.
    pub spelling: Option<Box<str>>,
}

impl From<f64> for Probability {
    fn from(value: f64) -> Self {
        Self { value, spelling: None }
    }
}

/// Reads a decimal, a fraction or a percentage.
pub fn parse(text: &str) -> Result<f64> {
    let value = number(text).or_else(|| match (text.split_once('/'), text.trim_end().strip_suffix('%')) {
        (Some((above, below)), _) => fraction(above, below),
        // Moving the point in the text rounds once, so that 33.3% is exactly what 0.333 is.
        (_, Some(percent)) => number(&format!("{}e-2", percent.trim())).or(Some(number(percent)? / 100.0)),
        _ => None,
    });
    checked(value.ok_or_else(|| Error::new(format!("{} is not a probability", quoted(text))))?)
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// An exact fraction can have more digits than a float's range, so then the point is moved in both of its parts.
pub fn fraction(above: &str, below: &str) -> Option<f64> {
    let excess = below.trim().len().max(above.trim().len()).saturating_sub(f64::MAX_10_EXP as usize);
    let part = |text: &str| if excess == 0 { number(text) } else { number(&format!("{}e-{excess}", text.trim())) };
    Some(part(above)? / part(below).filter(|&below| below > 0.0)?)
}

/// Refuses a number that is not a probability, even allowing for coarse rounding. Rounding below 0 becomes 0.
pub fn checked(value: f64) -> Result<f64> {
    if !(-BELOW_ZERO..=1.0 + COARSE_ROUNDING).contains(&value) {
        bail!("{value:?} is not a probability: it must be from 0 to 1");
    }
    Ok(value.max(0.0))
}

/// Applies the rule on sums to many rows, and makes one note of those that were coarsely rounded.
#[derive(Default)]
pub struct Sums {
    coarse: usize,
    first: String,
}

impl Sums {
    /// What to divide a row by. A row that is exact but for floating point is left as it is.
    pub fn divisor(&mut self, row: impl Iterator<Item = f64>, place: impl Fn() -> String) -> Result<f64> {
        let (sum, count) = row.fold((0.0, 0.0), |(sum, count), p| (sum + p, count + 1.0));
        let miss = f64::abs(sum - 1.0);
        let account = || format!("probabilities of {} sum to {}", place(), (sum * 1e9).round() / 1e9);
        if miss > COARSE_ROUNDING {
            bail!("the {}, not 1", account());
        }
        if miss > ROUNDING * (1.0 + 1e-9) {
            self.coarse += 1;
            if self.coarse == 1 {
                self.first = account();
            }
        }
        Ok(if miss <= count * f64::EPSILON { 1.0 } else { sum })
    }

    /// The note on the rows that were coarsely rounded, if any was.
    pub fn note(self) -> Option<String> {
        match self.coarse {
            0 => None,
            1 => Some(format!("The {} and were rescaled.", self.first)),
            rows => Some(format!("{rows} rows do not sum to 1 and were rescaled: the {}, for one.", self.first)),
        }
    }
}

/// A probability for writing: its spelling if it has one, and 1 without a decimal point.
pub struct Written<'a>(pub f64, pub Option<&'a str>);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match *self {
            Self(_, Some(spelling)) => serializer.serialize_str(spelling),
            Self(value, _) if value == 0.0 || value == 1.0 => serializer.serialize_u8(value as u8),
            Self(value, _) => serializer.serialize_f64(value),
        }
    }
}

impl Serialize for Probability {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        Written(self.value, self.spelling.as_deref()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Probability {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(NumberOrText)
    }
}

struct NumberOrText;

impl Visitor<'_> for NumberOrText {
    type Value = Probability;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a probability, such as 0.25 or \"1/3\"")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> std::result::Result<Probability, E> {
        checked(value).map(Probability::from).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> std::result::Result<Probability, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> std::result::Result<Probability, E> {
        self.visit_f64(value as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Probability, E> {
        Ok(Probability { value: parse(text).map_err(E::custom)?, spelling: Some(text.into()) })
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Probability {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Probability".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A number, or text such as \"1/3\" or \"25%\".",
            "anyOf": [{ "type": "number", "minimum": 0 }, { "type": "string" }],
        })
    }
}

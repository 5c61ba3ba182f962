//! Reads the numbers that people type: in flags, links, settings files, scripts and text fields.
//!
//! The decimal mark is a point or a comma, and thousands may be grouped. A number that can be read
//! in two ways is refused.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Reads a whole number in `range` exactly, such as `1000`, `1,000`, `1_000`, `2^30` or `2.5e6`.
pub(crate) fn whole<T>(text: &str, range: RangeInclusive<T>) -> Result<T, NumberError>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let number = integer(text).and_then(|number| T::try_from(number).or(Err(Cause::Unexpected)));
    within(number, "a whole number", range)
}

/// Reads a [whole] number of any size that fits 64 bits, such as a generation or a seed.
pub(crate) fn count(text: &str) -> Result<u64, NumberError> {
    let expected = "a whole number from 0 to 1.8e19, such as 1000, 2^30 or 1e9";
    whole(text, 0..=u64::MAX).map_err(|error| error.expecting(expected))
}

/// Reads an `f32` or `f64` in `range`, such as `0.5`, `0,5`, `1,234.5` or `1e-3`.
pub(crate) fn decimal<T>(text: &str, range: RangeInclusive<T>) -> Result<T, NumberError>
where
    T: FromStr + PartialOrd + Display,
{
    within(float(text, 0), "a number", range)
}

/// Reads a share from 0 to 1, such as `0.5`, `0,5` or `50%`.
pub(crate) fn share(text: &str) -> Result<f32, NumberError> {
    let number = match text.trim().strip_suffix('%') {
        Some(percent) => float(percent, -2),
        None => float(text, 0),
    };
    within(number, "a number", 0.0..=1.0)
        .map_err(|error| error.expecting("a number from 0 to 1, or from 0% to 100%"))
}

/// Reads a time of day as hours from 0 to 24, such as `18.5`, `18:30`, `18h30` or `6:30 pm`.
pub(crate) fn hour(text: &str) -> Result<f32, NumberError> {
    let hours = clock_time(text).map_or_else(|| float(text, 0), Ok);
    within(hours, "a number", 0.0..=24.0)
        .map_err(|error| error.expecting("an hour from 0 to 24, such as 18.5 or 18:30"))
}

/// Makes [whole] into a `value_parser` for a flag.
pub(crate) fn whole_in<T>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, NumberError> + Clone
where
    T: TryFrom<i128> + PartialOrd + Display + Clone,
{
    move |text| whole(text, range.clone())
}

/// Makes [decimal] into a `value_parser` for a flag.
pub(crate) fn decimal_in(
    range: RangeInclusive<f32>,
) -> impl Fn(&str) -> Result<f32, NumberError> + Clone {
    move |text| decimal(text, range.clone())
}

/// Says what was expected of a number, and why the text is not that.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}", self.about("it"))]
pub(crate) struct NumberError {
    expected: String,
    cause: Cause,
}

impl NumberError {
    /// Writes the message with `subject` in place of "it", such as "width must be a whole number…".
    pub(crate) fn about(&self, subject: &str) -> String {
        format!("{subject} must be {}{}", self.expected, self.cause)
    }

    /// Replaces the words that follow "must be".
    pub(crate) fn expecting(self, expected: &str) -> Self {
        let expected = expected.to_owned();
        Self { expected, ..self }
    }
}

#[derive(Debug, PartialEq)]
enum Cause {
    /// The text is no number, or out of range. Saying what was expected is enough.
    Unexpected,
    Fraction,
    UnevenGroups,
    /// The mark may be a decimal mark or may group thousands.
    AmbiguousMark(char),
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unexpected => Ok(()),
            Self::Fraction => write!(f, "; this one has decimals"),
            Self::UnevenGroups => write!(f, "; its digits are not grouped in thousands"),
            Self::AmbiguousMark(mark) => write!(
                f,
                "; the `{mark}` may mark thousands or decimals, so write it like 1500 or 1.5"
            ),
        }
    }
}

fn within<T: PartialOrd + Display>(
    number: Result<T, Cause>,
    kind: &str,
    range: RangeInclusive<T>,
) -> Result<T, NumberError> {
    let cause = match number {
        Ok(number) if range.contains(&number) => return Ok(number),
        Ok(_) => Cause::Unexpected,
        Err(cause) => cause,
    };
    let expected = format!("{kind} from {} to {}", range.start(), range.end());
    Err(NumberError { expected, cause })
}

fn integer(text: &str) -> Result<i128, Cause> {
    let Some((base, power)) = text.split_once('^') else {
        return Digits::read(text, true)?.to_integer();
    };
    let part = |text| {
        let number = Digits::read(text, true)?.to_integer()?;
        u64::try_from(number).or(Err(Cause::Unexpected))
    };
    let (base, power) = (i128::from(part(base)?), u32::try_from(part(power)?).ok());
    let number = power.and_then(|power| base.checked_pow(power));
    number.ok_or(Cause::Unexpected)
}

/// Reads a number and multiplies it by ten to the power of `shift`, rounding only once.
fn float<T: FromStr>(text: &str, shift: i32) -> Result<T, Cause> {
    let number = Digits::read(text, false)?;
    let exponent = i32::from(number.exponent.unwrap_or(0)) + shift;
    let plain = format!("{}.{}e{exponent}", number.signed_units, number.decimals);
    plain.parse().or(Err(Cause::Unexpected))
}

/// Reads `18:30`, `18h30`, `18h`, `6pm` or `6:30 pm` as hours.
fn clock_time(text: &str) -> Option<f32> {
    let text = text.trim().to_lowercase();
    let half_day = [("am", 0), ("pm", 12)]
        .into_iter()
        .find_map(|(name, start)| Some((text.strip_suffix(name)?.trim_end(), start)));
    let time = half_day.map_or(&*text, |(time, _)| time);
    let time = time.strip_suffix('h').unwrap_or(time);
    let (hours, minutes) = time.split_once([':', 'h']).unwrap_or((time, "00"));
    let minutes = (minutes.parse::<u8>().ok()).filter(|&it| it < 60 && minutes.len() == 2)?;
    let hours = match (hours.parse::<u8>().ok()?, half_day) {
        (hours, None) => hours,
        (hours @ 1..=12, Some((_, start))) => hours % 12 + start,
        _ => return None,
    };
    Some(f32::from(hours) + f32::from(minutes) / 60.0)
}

/// The parts of a typed number, without the marks between them.
struct Digits {
    signed_units: String,
    decimals: String,
    exponent: Option<i16>,
}

impl Digits {
    fn read(text: &str, is_whole: bool) -> Result<Self, Cause> {
        let text = text.trim().replace(['−', '–'], "-").replace('_', "");
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => {
                (mantissa, Some(exponent.parse().or(Err(Cause::Unexpected))?))
            }
            None => (&*text, None),
        };
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let sign = &mantissa[..mantissa.len() - unsigned.len()];
        let is_mark = |it: char| ".,'’".contains(it) || it.is_whitespace();
        let is_digit = |it: char| it.is_ascii_digit();
        if !unsigned.contains(is_digit) || !unsigned.chars().all(|it| is_digit(it) || is_mark(it)) {
            return Err(Cause::Unexpected);
        }
        let (units, decimals) = split_decimals(unsigned, is_whole && exponent.is_none())?;
        if !decimals.chars().all(is_digit) || !(units.chars().all(is_digit) || is_grouped(units)) {
            return Err(Cause::UnevenGroups);
        }
        Ok(Self {
            signed_units: format!("{sign}0{}", units.replace(is_mark, "")),
            decimals: decimals.to_owned(),
            exponent,
        })
    }

    fn to_integer(&self) -> Result<i128, Cause> {
        // Without an exponent even zeros count as decimals, since `10,00` may be a slip for
        // `10,000`.
        let decimals = match self.exponent {
            Some(_) => self.decimals.trim_end_matches('0'),
            None => &self.decimals,
        };
        let zeros = i64::from(self.exponent.unwrap_or(0)) - decimals.len() as i64;
        let zeros = u32::try_from(zeros).or(Err(Cause::Fraction))?;
        let digits = format!("{}{decimals}", self.signed_units).parse::<i128>();
        let number = (digits.ok()).and_then(|it| it.checked_mul(10i128.checked_pow(zeros)?));
        number.ok_or(Cause::Unexpected)
    }
}

/// Splits digits at their decimal mark: the last point or comma, unless it groups thousands.
fn split_decimals(digits: &str, expects_no_decimals: bool) -> Result<(&str, &str), Cause> {
    let Some(at) = digits.rfind(['.', ',']) else {
        return Ok((digits, ""));
    };
    let mark = char::from(digits.as_bytes()[at]);
    let (units, decimals) = (&digits[..at], &digits[at + 1..]);
    if units.contains(mark) {
        return Ok((digits, ""));
    }
    match (is_grouped(digits), mark, expects_no_decimals) {
        (false, ..) | (true, '.', false) => Ok((units, decimals)),
        (true, ',', true) => Ok((digits, "")),
        (true, ..) => Err(Cause::AmbiguousMark(mark)),
    }
}

/// Tells whether one kind of mark splits the digits into thousands, or as in India's `1,00,000`.
fn is_grouped(digits: &str) -> bool {
    let Some(mark) = digits.chars().find(|it| !it.is_ascii_digit()) else {
        return false;
    };
    let lengths = Vec::from_iter(digits.split(mark).map(str::len));
    !digits.starts_with('0')
        && digits.chars().all(|it| it == mark || it.is_ascii_digit())
        && match &lengths[..] {
            [1..=3, middle @ .., 3] if middle.iter().all(|&it| it == 3) => true,
            [1..=2, middle @ .., 3] => middle.iter().all(|&it| it == 2),
            _ => false,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_is_read_exactly_however_it_is_grouped() {
        for (texts, number) in [
            ("0|-0|0e5", 0),
            (" 1,000 |1_000|1 000|1\u{202f}000|1'000|+1e3|10^3", 1000),
            ("1,5e3|1.5e3|1.500E3|15e+2", 1500),
            ("1,000,000|1.000.000|10,00,000", 1_000_000),
            ("2^30", 1 << 30),
            ("9.007199254740993e15", (1 << 53) + 1),
            ("18446744073709551615", u64::MAX),
        ] {
            for text in texts.split('|') {
                assert_eq!(count(text), Ok(number), "{text}");
            }
        }
        assert_eq!(whole("−1,200", -2000..=0), Ok(-1200));
    }

    #[test]
    fn a_refusal_of_a_whole_number_names_the_cause() {
        for (texts, cause) in [
            (
                "|-1|2^64|2e19|1e99|e9|ten|2^|-2^2|2^2^2|,",
                Cause::Unexpected,
            ),
            ("1,5|1.5|10,00|0,500|1000,000|1e-3|1,000.5", Cause::Fraction),
            ("1,2,3|1 2|12,34,5678|1,000 000", Cause::UnevenGroups),
            ("1.000", Cause::AmbiguousMark('.')),
            ("1,500e3", Cause::AmbiguousMark(',')),
        ] {
            for text in texts.split('|') {
                assert_eq!(count(text).unwrap_err().cause, cause, "{text}");
            }
        }
        assert_eq!(
            whole("1,5", 1..=9).unwrap_err().about("width"),
            "width must be a whole number from 1 to 9; this one has decimals"
        );
    }

    #[test]
    fn a_decimal_mark_is_a_point_or_a_comma() {
        let read = |text| decimal(text, -1e4..=1e4);
        for (texts, number) in [
            ("0.5|0,5|.5|,5|0,500|5e-1", 0.5),
            ("1,234.5|1.234,5|1 234,500|1234,500", 1234.5),
            ("-1.250|−1,25", -1.25),
        ] {
            for text in texts.split('|') {
                assert_eq!(read(text), Ok(number), "{text}");
            }
        }
        assert_eq!(read("1,500").unwrap_err().cause, Cause::AmbiguousMark(','));
        for text in ["nan", "inf", "1e999", "50%", "1.2.3", "10001", "."] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_share_may_be_a_percentage() {
        for text in ["0.35", "0,35", "35%", "35,0 %"] {
            assert_eq!(share(text), Ok(0.35), "{text}");
        }
        for text in ["35", "101%", "-1%", "%"] {
            assert!(share(text).is_err(), "{text}");
        }
    }

    #[test]
    fn an_hour_may_be_a_time_on_the_clock() {
        for (texts, hours) in [
            ("18.5|18,5|18:30|18h30|6:30 PM", 18.5),
            ("0|00:00|12am", 0.0),
            ("12|12h|12pm", 12.0),
            ("24:00", 24.0),
        ] {
            for text in texts.split('|') {
                assert_eq!(hour(text), Ok(hours), "{text}");
            }
        }
        for text in ["18:60", "18:5", "24:01", "13pm", "-0:30", "18:", "6.30pm"] {
            assert!(hour(text).is_err(), "{text}");
        }
    }
}

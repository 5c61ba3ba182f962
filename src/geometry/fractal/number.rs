//! Numbers that stay exact while they can, such as 27/64 or 2√2. Each also keeps its logarithm, so
//! that it can exceed the range of an `f64`.

use std::fmt;

use num_integer::gcd;

/// The numbers that [`Number::recognised`] tries under a root. They occur on square and triangular grids.
const ROOTS: [i128; 7] = [1, 2, 3, 5, 6, 7, 10];
const MAX_RECOGNISED_DENOMINATOR: f64 = 2000.0;
/// An `f64` holds every whole number up to this one exactly.
const MAX_WHOLE: f64 = 9e15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    value: f64,
    /// The logarithm of the magnitude, which is still right when `value` has overflowed.
    log10: f64,
    exact: Option<Exact>,
}

/// The number `numerator · √root / denominator`, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Exact {
    numerator: i128,
    denominator: i128,
    root: i128,
}

impl Number {
    pub fn fraction(numerator: i64, denominator: i64) -> Self {
        let exact = Exact::new(numerator.into(), denominator.into(), 1);
        Self::new(numerator as f64 / denominator as f64, exact)
    }

    pub fn whole(number: usize) -> Self {
        Self::fraction(number as i64, 1)
    }

    /// Creates a number that has no exact form.
    pub fn measured(value: f64) -> Self {
        Self::new(value, None)
    }

    /// Creates a number from `value`. It is exact if `value` is within rounding error of a simple
    /// fraction, or of such a fraction times a square root.
    pub fn recognised(value: f64) -> Self {
        if value.abs() < 1e-13 {
            return Self::whole(0);
        }
        if value.fract() == 0.0 {
            let exact = Exact::new(value as i128, 1, 1).filter(|_| value.abs() < MAX_WHOLE);
            return Self::new(value, exact);
        }
        let exact = ROOTS.into_iter().find_map(|root| {
            let (numerator, denominator) = simple_fraction(value / (root as f64).sqrt())?;
            Exact::new(numerator, denominator, root)
        });
        Self::new(value, exact)
    }

    fn new(value: f64, exact: Option<Exact>) -> Self {
        let value = exact.map_or(value, Exact::value);
        Self {
            value,
            log10: value.abs().log10(),
            exact,
        }
    }

    pub fn value(self) -> f64 {
        self.value
    }

    pub fn is_zero(self) -> bool {
        self.log10 == f64::NEG_INFINITY
    }

    pub fn times(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::whole(0);
        }
        let exact = self.exact.zip(other.exact).and_then(|(a, b)| a.times(b));
        Self {
            log10: self.log10 + other.log10,
            ..Self::new(self.value * other.value, exact)
        }
    }

    pub fn over(self, other: Self) -> Self {
        self.times(Self {
            value: other.value.recip(),
            log10: -other.log10,
            exact: other.exact.and_then(Exact::inverse),
        })
    }

    pub fn plus(self, other: Self) -> Self {
        if !(self.value + other.value).is_normal() && self.log10 != other.log10 {
            return std::cmp::max_by(self, other, |a, b| a.log10.total_cmp(&b.log10));
        }
        let exact = self.exact.zip(other.exact).and_then(|(a, b)| a.plus(b));
        Self::new(self.value + other.value, exact)
    }

    pub fn power(self, exponent: u32) -> Self {
        match exponent {
            0 => Self::whole(1),
            _ if exponent % 2 == 1 => self.times(self.power(exponent - 1)),
            _ => self.times(self).power(exponent / 2),
        }
    }

    /// Writes the exact form if it fits `max_characters`, and otherwise five digits.
    pub fn text(self, max_characters: usize) -> String {
        let exact = self.exact.map(|exact| exact.to_string());
        exact
            .filter(|text| text.chars().count() <= max_characters)
            .unwrap_or_else(|| self.decimal())
    }

    fn decimal(self) -> String {
        let sign = if self.value < 0.0 { "-" } else { "" };
        if self.is_zero() || (-3.0..9.0).contains(&self.log10) {
            let places = 10_f64.powf((4.0 - self.log10.floor()).clamp(0.0, 6.0));
            return ((self.value * places).round() / places).to_string();
        }
        format!("{sign}{}", scientific(self.log10))
    }
}

/// Writes the number whose base-10 logarithm is `log10`, in the form `1.23e45`.
pub(crate) fn scientific(log10: f64) -> String {
    // Just below a power of ten, the digits round up to it.
    let exponent = (log10 - 0.9995_f64.log10()).floor();
    format!("{:.2}e{exponent}", 10_f64.powf(log10 - exponent))
}

/// Looks for a fraction equal to `value` among the convergents of its continued fraction.
fn simple_fraction(value: f64) -> Option<(i128, i128)> {
    let (mut before, mut now, mut rest) = ((0.0, 1.0), (1.0, 0.0), value);
    while now.1 <= MAX_RECOGNISED_DENOMINATOR && value.abs() < MAX_RECOGNISED_DENOMINATOR {
        if (now.0 / now.1 - value).abs() < 1e-13 * value.abs().max(1.0) {
            return Some((now.0 as i128, now.1 as i128));
        }
        let whole = rest.floor();
        (before, now) = (now, (whole * now.0 + before.0, whole * now.1 + before.1));
        rest = (rest - whole).recip();
    }
    None
}

impl Exact {
    fn new(numerator: i128, denominator: i128, root: i128) -> Option<Self> {
        // `gcd` takes absolute values, and the least `i128` has none.
        let common =
            gcd(numerator.checked_abs()?, denominator.checked_abs()?) * denominator.signum();
        Some(Self {
            numerator: numerator.checked_div(common)?,
            denominator: denominator / common,
            root: if numerator == 0 { 1 } else { root },
        })
    }

    fn value(self) -> f64 {
        self.numerator as f64 / self.denominator as f64 * (self.root as f64).sqrt()
    }

    fn times(self, other: Self) -> Option<Self> {
        let square = gcd(self.root, other.root);
        Self::new(
            (self.numerator.checked_mul(other.numerator)?).checked_mul(square)?,
            self.denominator.checked_mul(other.denominator)?,
            self.root * other.root / (square * square),
        )
    }

    fn inverse(self) -> Option<Self> {
        let denominator = self.numerator.checked_mul(self.root)?;
        Self::new(self.denominator, denominator, self.root)
    }

    fn plus(self, other: Self) -> Option<Self> {
        let (own, others) = (
            self.numerator.checked_mul(other.denominator)?,
            other.numerator.checked_mul(self.denominator)?,
        );
        let denominator = self.denominator.checked_mul(other.denominator)?;
        Self::new(own.checked_add(others)?, denominator, self.root)
            .filter(|_| self.root == other.root)
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.numerator, self.root) {
            (numerator, 1) => write!(f, "{numerator}")?,
            (1, root) => write!(f, "√{root}")?,
            (numerator, root) => write!(f, "{numerator}√{root}")?,
        }
        match self.denominator {
            1 => Ok(()),
            denominator => write!(f, "/{denominator}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_and_roots_stay_exact_while_they_fit() {
        let root = Number::recognised(2_f64.sqrt());
        assert_eq!(Number::fraction(3, 4).power(3).text(9), "27/64");
        assert_eq!(Number::fraction(3, 4).power(3).text(4), "0.42188");
        assert_eq!(root.power(3).text(9), "2√2");
        assert_eq!(Number::whole(1).over(root).text(9), "√2/2");
        assert_eq!(root.plus(Number::whole(1)).text(9), "2.4142");
        assert_eq!(Number::recognised(-1.0 / 3.0).text(9), "-1/3");
        assert_eq!(Number::recognised(std::f64::consts::PI).text(9), "3.1416");
    }

    #[test]
    fn powers_go_on_past_an_f64() {
        // log₁₀ 3 = 0.477121…
        assert_eq!(Number::whole(3).power(1000).text(9), "1.32e477");
        assert_eq!(Number::fraction(1, 3).power(1000).text(9), "7.56e-478");
    }
}

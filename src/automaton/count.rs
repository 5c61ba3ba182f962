//! Numbers of generations, as people type them.

/// Reads `1000`, `1,000`, `2^30`, `1e9` or `2.5e6`, exactly.
pub(crate) fn parse_generations(text: &str) -> Result<u64, String> {
    let number = text.trim().to_lowercase().replace([',', '_'], "");
    let exact = || {
        if let Some((base, exponent)) = number.split_once('^') {
            return base
                .parse::<u64>()
                .ok()?
                .checked_pow(exponent.parse().ok()?);
        }
        let (mantissa, exponent) = number.split_once('e').unwrap_or((&number, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // With no exponent, 1.000 may be one or a thousand, so its zeros stay and it is refused.
        let fraction = if exponent == "0" {
            fraction
        } else {
            fraction.trim_end_matches('0')
        };
        let zeros = exponent
            .parse::<u32>()
            .ok()?
            .checked_sub(fraction.len().try_into().ok()?)?;
        format!("{whole}{fraction}")
            .parse::<u64>()
            .ok()?
            .checked_mul(10u64.checked_pow(zeros)?)
    };
    exact().ok_or_else(|| {
        "expected a whole number from 0 to 1.8e19, such as 1000, 2^30 or 1e9".to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::parse_generations;

    #[test]
    fn counts_are_read_exactly_or_not_at_all() {
        for (text, count) in [
            ("0", 0),
            (" 1,103 ", 1103),
            ("2^30", 1 << 30),
            ("1e9", 1_000_000_000),
            ("2.50E3", 2500),
            ("10^18", 10u64.pow(18)),
            ("9.007199254740993e15", (1 << 53) + 1),
        ] {
            assert_eq!(parse_generations(text), Ok(count));
        }
        for text in [
            "", "-1", "1.5", "1.000", "1e-3", "2^64", "2e19", "e9", "ten", "2^",
        ] {
            assert!(parse_generations(text).is_err(), "{text}");
        }
    }
}

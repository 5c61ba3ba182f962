//! Writes numbers for people to read.

/// Writes a whole number with a comma between thousands.
#[cfg(any(feature = "game", test))]
pub(crate) fn grouped(number: impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    format!("{sign}{}", Vec::from_iter(groups).join(","))
}

/// Writes a time as a stopwatch shows it, such as `1:05`.
#[cfg(feature = "game")]
pub(crate) fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Writes a count with its noun, such as "1 kill" or "2 kills".
pub(crate) fn counted(count: impl Into<u128>, thing: &str) -> String {
    let count = count.into();
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped_on_both_sides_of_zero() {
        let written = [0, 999, -600, -1200, 1_002_003].map(super::grouped);
        assert_eq!(written, ["0", "999", "-600", "-1,200", "1,002,003"]);
    }
}

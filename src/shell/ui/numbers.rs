//! Numbers, written to be read.

/// A whole number of any type, with a comma between thousands.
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

/// As on a clock: 1:05.
pub(crate) fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// "1 kill", or "2 kills".
pub(crate) fn counted(count: u32, thing: &str) -> String {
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

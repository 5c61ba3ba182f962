//! Recognises the families of rules that people use and this crate does not run.

/// Returns the name of the unsupported family that `rule` is written in, if it is in one.
pub(super) fn unsupported_family(rule: &str) -> Option<&'static str> {
    let rule = String::from_iter(rule.to_lowercase().split_whitespace());
    let mut suffixes = ["history", "super"].into_iter();
    let rule = suffixes
        .find_map(|suffix| rule.strip_suffix(suffix))
        .unwrap_or(&rule);
    let parts = Vec::from_iter(rule.split(['/', '_']));
    let has_counts = rule
        .trim_start_matches(['b', 's', 'g', '/'])
        .starts_with(is_digit);
    let has_part = |letter: char| parts[1..].iter().any(|part| part.starts_with(letter));
    let has_suffix = |suffix: &str| parts.iter().any(|part| part.ends_with(suffix));
    let has_hexagonal_letters = || {
        let mut after_counts = rule.split(is_digit).skip(1);
        after_counts.any(|letters| letters.trim_start_matches('-').starts_with(['o', 'm', 'p']))
    };
    Some(match rule {
        _ if rule.ends_with("investigator") => "Investigator rules",
        _ if rule.ends_with("symbiosis") => "Symbiosis rules",
        _ if rule.trim_matches('|').contains('|') => "alternating rules",
        _ if rule.starts_with('m') && rule.split([',', ';']).count() >= 16 => "Margolus rules",
        _ if rule.starts_with("3d") && parts.len() == 2 => "3D rules",
        _ if !has_counts => return None,
        _ if has_suffix("h") && has_hexagonal_letters() => "isotropic hexagonal rules",
        _ if has_part('f') && has_part('k') => "BSFKL rules",
        _ if has_part('d') => "deficient rules",
        _ if ["l", "le", "lv", "li", "lo"].into_iter().any(has_suffix) => "triangular rules",
        _ => return None,
    })
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

//! Makes a user's text fit for an SVG file.

/// Drops the characters that XML 1.0 forbids, and replaces line breaks and tabs with spaces.
///
/// The `svg` crate escapes `&`, `<` and `>`, but lets these through.
pub(crate) fn xml_safe(text: &str) -> String {
    let safe = |character: char| match character {
        '\t' | '\n' | '\r' => Some(' '),
        '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(character).filter(|it| !it.is_control()),
    };
    text.chars().filter_map(safe).collect()
}

#[test]
fn every_character_that_is_kept_is_one_that_xml_allows() {
    // The production `Char` of XML 1.0, section 2.2.
    let is_allowed = |it: char| matches!(it as u32, 0x9 | 0xa | 0xd | 0x20..=0xd7ff | 0xe000..=0xfffd | 0x10000..);
    let every = String::from_iter('\0'..=char::MAX);
    assert!(xml_safe(&every).chars().all(is_allowed));
    assert_eq!(xml_safe("Zoë\u{ffff}'s\t<🌲>\u{1}"), "Zoë's <🌲>");
}

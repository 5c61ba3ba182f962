//! Changes a figure or its file, and keeps all else that the user wrote there.

use anyhow::{Context, Result, ensure};

use super::collection::{Collection, UNNAMED};
use super::entry::FORMAT_VERSION;
use super::statement::{ParseError, split_comment};
use super::writer::{entry_text, statements, to_file, wording_of};
use crate::geometry::fractal::design::{Design, Wording};
use crate::geometry::fractal::rule::Rule;

/// Returns `design` with another rule, or `None` if that is too large to draw.
pub(crate) fn with_rule(design: &Design, rule: Rule) -> Option<Design> {
    let mut wording = wording_of(design);
    wording.rule = with_comments(statements(&rule), &wording.rule);
    Some(described_as(design, Design::new("", rule)?, wording))
}

/// Returns `design` with the rule that `text` spells.
pub(crate) fn retyped(design: &Design, text: &str) -> Result<Design, ParseError> {
    let mut wording = wording_of(design);
    // Only `|` with an odd angle would change a drawing if the figure moved to the latest version.
    let has_odd_bar = matches!(design.rule(), Rule::LSystem(system)
        if system.circle % 2 == 1 && system.statements.iter().any(|it| it.contains('|')));
    let version = if has_odd_bar {
        wording.version
    } else {
        FORMAT_VERSION
    };
    let typed = Collection::parse(text)?.design_as(0, version)?;
    let typed_wording = wording_of(&typed);
    wording.version = typed_wording.version;
    wording.rule = [typed_wording.header, typed_wording.rule].concat();
    Ok(described_as(design, typed, wording))
}

/// Returns `design` without its name and its `About` and `Credit` lines.
pub(crate) fn without_credit(design: &Design) -> Design {
    let mut wording = wording_of(design);
    wording
        .header
        .retain(|line| split_comment(line).0.is_empty());
    wording.opening = wording.opening.replacen(&design.name, UNNAMED, 1);
    let mut design = design.clone();
    (design.name, design.about, design.credit) = (UNNAMED.into(), String::new(), String::new());
    design.wording = Some(wording);
    design
}

/// Gives `new` the name, description and credit of `old`, and this `wording`.
fn described_as(old: &Design, mut new: Design, wording: Wording) -> Design {
    (new.name, new.about, new.credit) = (old.name.clone(), old.about.clone(), old.credit.clone());
    new.wording = Some(wording);
    new
}

/// Adds the comments of `old_lines` to `statements`: line by line if the number of statements is
/// unchanged, and otherwise all at the top.
fn with_comments(statements: Vec<String>, old_lines: &[String]) -> Vec<String> {
    let old = Vec::from_iter(old_lines.iter().map(|line| split_comment(line)));
    if old.iter().filter(|(code, _)| !code.is_empty()).count() != statements.len() {
        let comments = old.iter().map(|line| line.1).filter(|it| !it.is_empty());
        return comments.map(String::from).chain(statements).collect();
    }
    let mut statements = statements.into_iter();
    let line = |&(code, comment): &(&str, &str)| {
        let new = (!code.is_empty()).then(|| statements.next()).flatten();
        let changed = new.as_deref().filter(|it| !it.eq_ignore_ascii_case(code));
        format!("{} {comment}", changed.unwrap_or(code))
            .trim()
            .to_owned()
    };
    old.iter().map(line).collect()
}

/// Returns the text that saves `design` in a file which now holds `existing`.
///
/// In a file of several entries, the design replaces the entry of the same name, or else is
/// appended. The rest of the file is unchanged.
pub(crate) fn file_with(
    design: &Design,
    depth: u32,
    existing: Option<&Collection>,
) -> Result<String> {
    ensure!(
        existing.is_none_or(|file| file.is_read_whole),
        "it has text that is not UTF-8 or follows a DOS end mark, which would be lost. Choose another name"
    );
    let text = match existing.filter(|file| file.names().len() > 1) {
        Some(file) => {
            let wording = wording_of(design);
            // Several entries may share a name, so take the one nearest to the design's old index.
            let namesakes = file
                .names()
                .enumerate()
                .filter(|(_, name)| *name == design.name);
            let index = namesakes
                .map(|it| it.0)
                .min_by_key(|it| it.abs_diff(wording.index));
            file.text_with(index, &entry_text(&wording, depth))
        }
        None => to_file(design, depth),
    };
    Collection::read(text.as_bytes()).context("it would not open again")?;
    Ok(text)
}

//! Tells a pattern's format from its content.

use super::text::{Lines, after, pair};
use super::{apgcode, life_105, life_106, macrocell, plaintext, rle};
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::{Rule, Universe};

/// How many lines of a title or a covering note may stand above a pattern.
const MAX_TITLE_LINES: usize = 100;

/// Reads a whole text. The rule, if given, replaces the file's own.
type Reader = fn(&str, Option<Rule>) -> Result<Universe>;

pub(super) fn reader_for(text: &str) -> Result<Reader> {
    let mut guess: Option<Reader> = None;
    let mut has_blocks = false;
    let mut lines = Lines::new(text).filter(|line| !line.is_empty());
    let mut uncommented = 0;
    // A header decides, even below a title that looks like cells. Failing that, the first cells do.
    while let Some(line) = lines.next().filter(|_| uncommented <= MAX_TITLE_LINES) {
        if let Some(reader) = by_header(line) {
            return Ok(reader);
        }
        if guess.is_none() {
            refuse_foreign(line)?;
        }
        if line.starts_with(['#', '!']) && line != "!" {
            has_blocks |=
                after(line, "#P").is_some_and(|place| place.is_empty() || pair(place).is_some());
            continue;
        }
        uncommented += 1;
        if (line.contains('$') || line.contains('!')) && line != "!" && rle::is_runs(line) {
            return Ok(rle::read);
        }
        guess = guess.or_else(|| by_cells(line, has_blocks));
    }
    guess.ok_or_else(|| {
        ErrorKind::Malformed.because("no Life pattern found: expected RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode")
    })
}

fn by_header(line: &str) -> Option<Reader> {
    match after(line, "#Life").map(str::trim_start) {
        Some(version) if version.starts_with("1.05") => Some(life_105::read),
        Some(version) if version.starts_with("1.06") => Some(life_106::read),
        _ if after(line, "[M2]").is_some() => Some(macrocell::read),
        _ => rle::Header::parse(line).map(|_| rle::read as Reader),
    }
}

fn by_cells(line: &str, has_blocks: bool) -> Option<Reader> {
    if plaintext::is_row(line) {
        Some(if has_blocks {
            life_105::read
        } else {
            plaintext::read
        })
    } else if pair(line).is_some() {
        Some(life_106::read)
    } else if apgcode::is_code(line) {
        Some(apgcode::read)
    } else {
        (rle::is_runs(line) && line.contains(['o', 'A'])).then_some(rle::read)
    }
}

/// Whether a line above the cells reads as words, and so cannot be a damaged row that we would lose.
pub(super) fn is_title(line: &str) -> bool {
    let has_cells = line.contains(['O', 'o', 'X', '*'])
        || line.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut letters = line
        .chars()
        .filter(|&c| c.is_alphabetic() && !"OoXb".contains(c));
    let is_underline = line.bytes().all(|byte| byte == b'-');
    !line.is_empty()
        && !line.contains('$')
        && !line.starts_with('.')
        && !apgcode::is_code(line)
        && (!has_cells || is_underline || letters.nth(1).is_some())
}

/// Names the other kinds of file that pattern collections hold.
fn refuse_foreign(line: &str) -> Result<()> {
    let kind = if line.starts_with("PK\u{3}\u{4}") {
        "zip archives are not supported: unpack it and open a pattern inside"
    } else if after(line, "#MCell").is_some() {
        "the MCell format is not supported: open it in Golly and save it as RLE"
    } else if line.starts_with("local ") && line.contains('=') {
        "Lua scripts are not supported: run it in Golly and save the pattern as RLE"
    } else if line.starts_with("import golly") || line.starts_with("from glife") {
        "Python scripts are not supported: run it in Golly and save the pattern as RLE"
    } else if line.starts_with("@RULE") {
        "rule tables are not supported, and this one holds no pattern"
    } else {
        return Ok(());
    };
    Err(ErrorKind::Unsupported.because(kind))
}

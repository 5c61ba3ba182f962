//! Plaintext: a picture in `.` and `O`, under comments that start with `!`.

use std::io::{self, Read, Write};

use super::bands::Bands;
use super::text::{self, Lines, after, expected};
use super::{Notes, detect, too_big_for};
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::quadtree::{Quadtree, RowBuilder};
use crate::automaton::{Rect, Rule, Universe};

/// A character for each cell of a box 32,768 a side.
const MAX_AREA: u64 = 1 << 30;

pub(super) fn is_row(line: &str) -> bool {
    line.bytes()
        .all(|byte| matches!(byte, b'.' | b'O' | b'*' | b'o' | b'X'))
}

/// A row's cells in words of 64, each with its first column.
pub(super) fn words(row: &str) -> Result<impl Iterator<Item = (i64, u64)>> {
    if !is_row(row) {
        return Err(expected(
            "a row of . for dead cells and O or * for live ones",
            row,
        ));
    }
    let word = |cells: &[u8]| {
        cells
            .iter()
            .rfold(0, |word, &cell| word << 1 | u64::from(cell != b'.'))
    };
    Ok((0..).step_by(64).zip(row.as_bytes().chunks(64).map(word)))
}

pub(super) fn read(text: &str, replacement: Option<Rule>) -> Result<Universe> {
    let (mut notes, mut rule) = (Notes::default(), replacement);
    let mut builder = RowBuilder::default();
    let (mut y, mut started) = (0, false);
    Lines::new(text).read_each(|line| {
        let is_comment =
            line.starts_with(['!', '#']) || (!started && !is_row(line) && detect::is_title(line));
        if !is_comment {
            words(line)?.try_for_each(|(x, word)| builder.add_word(x, y, word))?;
            (y, started) = (y + 1, started || !line.is_empty());
            return Ok(());
        }
        // Empty lines among the comments on top are not rows.
        y = if started { y } else { 0 };
        let Some(comment) = line.strip_prefix('!') else {
            return notes.add_line(line);
        };
        if let Some(name) = after(comment.trim_start(), "Name:").filter(|_| notes.name.is_none()) {
            notes.name = text::non_empty(name);
        } else if let Some(author) =
            after(comment.trim_start(), "Author:").filter(|_| notes.author.is_none())
        {
            notes.author = text::non_empty(author);
        } else if let Some(written) =
            after(comment.trim_start(), "Rule:").filter(|written| names_a_rule(written))
        {
            rule = Some(rule.map_or_else(|| written.parse(), Ok)?);
        } else {
            notes.add_comment(comment)?;
        }
        Ok(())
    })?;
    refuse_spaces_as_cells(text)?;
    placed(builder.finish(), rule.unwrap_or_default(), notes)
}

/// An indent is dropped. But uneven ones in a picture with no dots are probably its dead cells.
fn refuse_spaces_as_cells(text: &str) -> Result<()> {
    let rows = || {
        text.split(['\n', '\r'])
            .filter(|line| !line.trim().is_empty() && is_row(line.trim()))
    };
    let mut indents = rows().map(|row| row.len() - row.trim_start().len());
    let first = indents.next();
    if !rows().any(|row| row.contains('.')) && indents.any(|indent| Some(indent) != first) {
        return Err(ErrorKind::Malformed
            .because("the rows are indented unevenly: write dead cells as dots, not spaces"));
    }
    Ok(())
}

/// Tells a rule, supported or not, from a sentence about one.
fn names_a_rule(text: &str) -> bool {
    text.split_whitespace().count() == 1 || text.parse::<Rule>().is_ok()
}

/// A pattern from a format without positions. Where it would stick out of its grid, it is centred.
pub(super) fn placed(mut cells: Quadtree, rule: Rule, notes: Notes) -> Result<Universe> {
    if let Some(bounds) = cells
        .bounds()
        .filter(|&bounds| !rule.topology().area().encloses(bounds))
    {
        cells = cells.translated(
            -bounds.x - (bounds.width / 2) as i64,
            -bounds.y - (bounds.height / 2) as i64,
        )?;
    }
    let mut universe = Universe {
        notes,
        ..Universe::new(rule)
    };
    universe.replace_cells(cells)?;
    Ok(universe)
}

pub(super) fn write(universe: &Universe, out: &mut impl Write) -> Result<()> {
    let bounds = universe.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    let bands = Bands::of(&universe.cells)
        .filter(|_| bounds.width.saturating_mul(bounds.height) <= MAX_AREA);
    let bands = bands.ok_or_else(|| too_big_for("plaintext"))?;
    let mut notes = universe.notes.clone();
    let is_rule_line =
        |comment: &String| after(comment.trim_start(), "Rule:").is_some_and(names_a_rule);
    // The format has no place for a rule, but without this comment the file would open as Life.
    notes.comments.retain(|comment| !is_rule_line(comment));
    notes
        .comments
        .extend((universe.rule != Rule::LIFE).then(|| format!("Rule: {}", universe.rule)));
    for indented in notes
        .comments
        .iter_mut()
        .filter(|comment| comment.starts_with(' '))
    {
        // Reading takes the first space as part of the marker.
        indented.insert(0, ' ');
    }
    notes.write(["!Name: ", "!Author: ", "!"], out)?;

    let mut repeat = |byte: u8, count: u64| match count {
        0..=64 => out.write_all(&[byte; 64][..count as usize]),
        _ => io::copy(&mut io::repeat(byte).take(count), out).map(drop),
    };
    let (mut x, mut y) = (bounds.x, bounds.y);
    // Rows are filled to the full width, since some programs skip an empty line.
    let mut go_to = |to_x: i64, to_y: i64, live: u64| -> Result<()> {
        while y < to_y {
            repeat(b'.', (bounds.right() + 1).abs_diff(x))?;
            repeat(b'\n', 1)?;
            (x, y) = (bounds.x, y + 1);
        }
        repeat(b'.', to_x.abs_diff(x))?;
        x = to_x + live as i64;
        Ok(repeat(b'O', live)?)
    };
    bands.for_each_run(|run| go_to(run.x, run.y, run.length))?;
    go_to(bounds.x, bounds.bottom() + 1, 0)
}

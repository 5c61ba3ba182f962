//! Plaintext: a picture in `.` and `O`, under comments that start with `!`.

use std::io::{self, Read, Write};

use super::bands::Bands;
use super::header::is_title;
use super::text;
use super::too_big_for;
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::lines::{Lines, after, expected};
use crate::automaton::quadtree::{Quadtree, RowBuilder};
use crate::automaton::universe::{Notes, Universe};
use crate::automaton::{Rect, Rule};

/// The largest bounding box that is written, in cells: a square 32,768 a side.
const MAX_AREA: u64 = 1 << 30;

fn is_cell(byte: u8) -> bool {
    matches!(byte, b'.' | b'O' | b'*' | b'o' | b'X')
}

/// Whether a line is a row of cells. In David Bell's dblife a count may stand before a cell:
/// `3.2O`.
pub(super) fn is_row(line: &str) -> bool {
    let is_counted = || {
        line.bytes()
            .all(|byte| matches!(byte, b'.' | b'O' | b'*' | b'0'..=b'9'))
            && line.contains(['O', '*'])
            && !line.ends_with(|c: char| c.is_ascii_digit())
    };
    line.bytes().all(is_cell) || is_counted()
}

/// Whether a line could be a row with `#` for its live cells. It may still be a comment.
pub(super) fn is_hash_row(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'.' | b'#')) && line.contains('#')
}

/// Calls `add` with the first column and the length of each run of live cells.
pub(super) fn for_each_run(row: &str, mut add: impl FnMut(i64, u64) -> Result<()>) -> Result<()> {
    if !is_row(row) && !is_hash_row(row) {
        return Err(not_a_row(row));
    }
    let (mut x, mut count) = (0_i64, 0_u64);
    for symbol in row.bytes() {
        if symbol.is_ascii_digit() {
            count = count
                .saturating_mul(10)
                .saturating_add((symbol - b'0').into());
            continue;
        }
        let length = std::mem::take(&mut count).max(1);
        if symbol != b'.' {
            add(x, length)?;
        }
        x = x.saturating_add_unsigned(length);
    }
    Ok(())
}

fn not_a_row(line: &str) -> Error {
    expected("a row of . for dead cells and O or * for live ones", line)
}

/// Reads dblife's offset of the top left, which uses vi's keys: `5k12h@!` is 5 up and 12 to the
/// left.
fn dblife_offset(line: &str) -> Option<(i64, i64)> {
    let mut moves = line
        .strip_suffix("@!")?
        .split_inclusive(char::is_alphabetic);
    moves.try_fold((0, 0), |(x, y), step| {
        let (count, key) = step.split_at_checked(step.len() - 1)?;
        let count = i64::from(
            count
                .parse::<u32>()
                .ok()
                .or(count.is_empty().then_some(1))?,
        );
        match key {
            "h" | "H" => Some((x - count, y)),
            "l" | "L" => Some((x + count, y)),
            "k" | "K" => Some((x, y - count)),
            "j" | "J" => Some((x, y + count)),
            _ => None,
        }
    })
}

#[derive(Default)]
struct Picture {
    notes: Notes,
    rule: Option<Rule>,
    builder: RowBuilder,
    corner: (i64, i64),
    /// The number of the next row.
    y: i64,
    is_started: bool,
}

pub(super) fn read(text: &str, replacement: Option<Rule>) -> Result<Universe> {
    let mut picture = Picture {
        rule: replacement,
        ..Picture::default()
    };
    let first_hash_row = first_hash_row(text);
    let mut number = 0;
    Lines::new(text).read_each(|line| {
        number += 1;
        if line == "#" && first_hash_row == Some(number) && number > 1 {
            Err(ErrorKind::Malformed.because(
                "a lone # may be a comment or a live cell: remove it, or fill the row with dots",
            ))
        } else if is_hash_row(line) && first_hash_row.is_some_and(|first| number >= first) {
            picture.read_row(line)
        } else if is_hash_row(line) && line.contains('.') {
            Err(not_a_row(line))
        } else if let Some(corner) = dblife_offset(line).filter(|_| !picture.is_started) {
            (picture.corner, picture.y) = (corner, 0);
            Ok(())
        } else if line.starts_with(['!', '#'])
            || (!picture.is_started && !is_row(line) && is_title(line))
        {
            picture.read_comment(line)
        } else {
            picture.read_row(line)
        }
    })?;
    refuse_spaces_as_cells(text)?;
    let (left, top) = picture.corner;
    let cells = picture.builder.finish().translated(left, top)?;
    placed(cells, picture.rule.unwrap_or_default(), picture.notes)
}

/// Returns the line number at which a picture in `#` starts, if it has no other live cells. Lines
/// of `#` that frame the comments above it are not part of it.
fn first_hash_row(text: &str) -> Option<usize> {
    let (mut first, mut frame) = (None, None);
    for (number, line) in (1..).zip(Lines::new(text)) {
        let is_solid = is_hash_row(line) && !line.contains('.');
        if is_row(line) && line.contains(|c| c != '.') {
            return None;
        } else if is_solid && frame.take() == Some(line) {
            continue;
        } else if is_hash_row(line) {
            first = first.or(Some((number, line)));
        } else if line.starts_with('#')
            && let Some((_, above)) =
                first.take_if(|(at, row)| *at + 1 == number && !row.contains('.'))
        {
            frame = Some(above);
        }
    }
    first.map(|(number, _)| number)
}

impl Picture {
    fn read_row(&mut self, line: &str) -> Result<()> {
        let (builder, y) = (&mut self.builder, self.y);
        if line.bytes().all(is_cell) {
            let word = |cells: &[u8]| {
                let cells = cells.iter();
                cells.rfold(0, |word, &cell| word << 1 | u64::from(cell != b'.'))
            };
            let mut words = (0..).step_by(64).zip(line.as_bytes().chunks(64).map(word));
            words.try_for_each(|(x, word)| builder.add_word(x, y, word))?;
        } else {
            for_each_run(line, |x, length| builder.add_run(x, y, length))?;
        }
        self.y += 1;
        self.is_started |= !line.is_empty();
        Ok(())
    }

    fn read_comment(&mut self, line: &str) -> Result<()> {
        // Empty lines among the comments on top are not rows.
        if !self.is_started {
            self.y = 0;
        }
        if let Some(written) = text::marked_rule(line) {
            self.rule = Some(self.rule.map_or_else(|| written.parse(), Ok)?);
            return Ok(());
        }
        let notes = &mut self.notes;
        let Some(comment) = line.strip_prefix('!') else {
            return notes.add_line(line);
        };
        let [name, author] = ["Name:", "Author:"].map(|key| after(comment.trim_start(), key));
        match (name, author) {
            (Some(name), _) if notes.name.is_none() => notes.name = text::non_empty(name),
            (_, Some(author)) if notes.author.is_none() => notes.author = text::non_empty(author),
            (Some(_), _) if self.is_started => {
                let warning = "the text holds more than one pattern, and each is below the last";
                notes.leave_out("a second pattern", warning);
            }
            _ => notes.add_comment(comment)?,
        }
        Ok(())
    }
}

/// Refuses a picture with uneven indents and no dots, since its spaces are probably dead cells.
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

/// Makes a board from a format that has no positions. Cells that would leave the grid are centred
/// on it.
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
    let cells = universe.in_two_states("plaintext")?;
    let bands =
        Bands::of(&cells).filter(|_| bounds.width.saturating_mul(bounds.height) <= MAX_AREA);
    let bands = bands.ok_or_else(|| too_big_for("plaintext"))?;
    let mut notes = universe.notes.clone();
    let is_rule_line = |comment: &String| text::marked_rule(&format!("!{comment}")).is_some();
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

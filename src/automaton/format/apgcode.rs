//! apgcodes, the names that Catagolue gives to objects: `xs4_33`, `xp2_7`, `xq4_153`.
//!
//! After the `_` come strips five rows high, separated by `z`. Each column of a strip is a base-32
//! digit with the top cell lowest. `w`, `x` and `y0` to `yz` stand for 2, 3 and 4 to 39 empty
//! columns.

use super::header::is_title;
use super::plaintext;
use super::text;
use crate::automaton::Rule;
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::lines::{Lines, expected};
use crate::automaton::quadtree::{RowBuilder, set_bits};
use crate::automaton::universe::{Notes, Universe};

const STRIP_ROWS: i64 = 5;
const MAX_LENGTH: usize = 1 << 20;

pub(super) fn read(text: &str, rule: Option<Rule>) -> Result<Universe> {
    let mut notes = Notes::default();
    let mut cells = None;
    Lines::new(text).read_each(|line| {
        match text::apgcode_strips(line) {
            Some(strips) if cells.is_none() => {
                cells = Some(decode(strips)?);
                notes.name.get_or_insert_with(|| line.to_lowercase());
            }
            _ if line.is_empty() => {}
            _ if line.starts_with(['#', '!']) || is_title(line) => notes.add_line(line)?,
            _ => return Err(expected("one apgcode and no more", line)),
        }
        Ok(())
    })?;
    plaintext::placed(
        RowBuilder::from_cells(cells.unwrap_or_default())?,
        rule.unwrap_or_default(),
        notes,
    )
}

fn decode(strips: &str) -> Result<Vec<(i64, i64)>> {
    if strips.len() > MAX_LENGTH {
        return Err(
            ErrorKind::TooBig.because(format!("an apgcode may have {MAX_LENGTH} characters"))
        );
    }
    let mut cells = Vec::new();
    let (mut x, mut top) = (0, 0);
    let mut digits = strips
        .chars()
        .filter_map(|digit| digit.to_digit(36))
        .map(i64::from);
    while let Some(digit) = digits.next() {
        match digit {
            0..32 => {
                cells.extend(set_bits(digit as u64).map(|row| (x, top + i64::from(row))));
                x += 1;
            }
            32 => x += 2,
            33 => x += 3,
            34 => {
                x += 4 + digits
                    .next()
                    .ok_or_else(|| expected("an apgcode with a digit after its last y", strips))?
            }
            _ => (x, top) = (0, top + STRIP_ROWS),
        }
    }
    Ok(cells)
}

/// Encodes `cells` as they lie, relative to their top left corner. Returns the part of a code after
/// the `_`.
pub(in crate::automaton) fn encode(
    (left, top): (i64, i64),
    cells: impl Iterator<Item = (i64, i64)>,
) -> String {
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('0');
    let mut columns = std::collections::BTreeMap::new();
    for (x, y) in cells {
        *columns
            .entry(((y - top) / STRIP_ROWS, x - left))
            .or_default() |= 1 << ((y - top) % STRIP_ROWS);
    }
    let mut code = String::new();
    let (mut next_strip, mut next_x) = (0, 0);
    for ((strip, x), column) in columns {
        if strip > next_strip {
            code.extend((next_strip..strip).map(|_| 'z'));
            (next_strip, next_x) = (strip, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(39);
            match gap {
                1..=3 => code.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => code.extend(['y', digit(gap - 4)]),
            }
            next_x += gap;
        }
        code.push(digit(column));
        next_x += 1;
    }
    if code.is_empty() { "0".into() } else { code }
}

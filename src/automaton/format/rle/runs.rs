//! Decodes the body of an RLE file, such as `bo$2bo$3o!`.

use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::format::text::{Lines, expected, skip_markup};
use crate::automaton::quadtree::{Quadtree, RowBuilder};

const WORD_BITS: u64 = 64;
const SHORT_COUNTS: usize = 32;

/// What a byte does, for each short count read before it. Short runs are nearly all of a soup, and
/// come in random order, so a table is several times as fast as branches.
static STEPS: [[Step; SHORT_COUNTS]; 256] = {
    let mut steps = [[Step::UNKNOWN; SHORT_COUNTS]; 256];
    let mut index = 0;
    while index < 256 * SHORT_COUNTS {
        let (byte, count) = (index / SHORT_COUNTS, index % SHORT_COUNTS);
        steps[byte][count] = Step::of(byte as u8, count as u8);
        index += 1;
    }
    steps
};

/// Draws `length` cells, and leaves `count` for the next byte.
#[derive(Clone, Copy)]
struct Step {
    cells: u32,
    length: u8,
    count: u8,
}

impl Step {
    /// Left to [`Pen::draw_symbol`]. It overflows any word, so the loop needs no further test.
    const UNKNOWN: Self = Self {
        cells: 0,
        length: u8::MAX,
        count: 0,
    };

    const fn of(byte: u8, count: u8) -> Self {
        let run = if count == 0 { 1 } else { count };
        let (cells, length, count) = match byte {
            b'b' | b'.' | b'B' => (0, run, 0),
            b'o' | b'A' => ((1 << run) - 1, run, 0),
            b'0'..=b'9' if count == 0 => (0, 0, byte - b'0'),
            b'\n' | b'\r' | b' ' | b'\t' if count == 0 => (0, 0, 0),
            _ => return Self::UNKNOWN,
        };
        Self {
            cells,
            length,
            count,
        }
    }
}

/// Whether a line has nothing but runs, up to its `!`.
pub(in crate::automaton::format) fn is_runs(line: &str) -> bool {
    let is_symbol =
        |c| matches!(c, '0'..='9' | 'b' | 'o' | 'x'..='z' | '.' | 'A' | 'B' | 'O' | '$');
    let mut rest = line;
    loop {
        let next = skip_markup(rest.trim_start_matches(is_symbol));
        if next.is_empty() || next.starts_with('!') {
            return true;
        }
        if next.len() == rest.len() {
            return false;
        }
        rest = next;
    }
}

/// LifeHistory marks live cells with its odd states.
pub(in crate::automaton::format) fn is_alive_in_history(state: u32) -> Result<bool> {
    match state {
        0..=5 => Ok(state % 2 == 1),
        6 => Err(ErrorKind::Unsupported.because(
            "LifeHistory's state 6 (boundary cells, F) is not supported, because it changes the evolution: remove those cells",
        )),
        _ => Err(ErrorKind::Malformed.because(format!("LifeHistory has no state {state}"))),
    }
}

/// The cells, and the text after the `!`.
pub(super) fn read(
    body: Lines<'_>,
    (left, top): (i64, i64),
    history: bool,
) -> Result<(Quadtree, &str)> {
    let mut pen = Pen {
        history,
        left,
        y: top,
        ..Pen::default()
    };
    pen.move_to(left);
    let mut rest = body.rest;
    match pen.draw(&mut rest) {
        Ok(()) => Ok((pen.builder.finish(), rest)),
        Err(error) => {
            let done = &body.rest[..body.rest.len() - rest.len()];
            Err(error.on_line(body.number + Lines::new(done).count()))
        }
    }
}

#[derive(Default)]
struct Pen {
    builder: RowBuilder,
    history: bool,
    left: i64,
    y: i64,
    /// The 64 cells being filled start here, and the pen stands `offset` into them.
    word_x: i64,
    offset: u64,
    word: u64,
    /// The digits read so far, or 0.
    count: u64,
}

impl Pen {
    /// Leaves `rest` after the `!`, or after the character at fault.
    fn draw(&mut self, rest: &mut &str) -> Result<()> {
        loop {
            self.draw_short_runs(rest)?;
            *rest = skip_markup(rest);
            let mut characters = rest.chars();
            let symbol = characters.next().unwrap_or('!');
            *rest = characters.as_str();
            match symbol {
                '!' => return self.flush(),
                '#' => *rest = rest.trim_start_matches(|c| c != '\n' && c != '\r'),
                _ => self.draw_symbol(symbol)?,
            }
        }
    }

    /// Takes all that [`STEPS`] knows from the start of `rest`.
    fn draw_short_runs(&mut self, rest: &mut &str) -> Result<()> {
        if self.count >= SHORT_COUNTS as u64 {
            return Ok(());
        }
        let (mut count, mut offset, mut word) = (self.count as u8, self.offset, self.word);
        let mut bytes = rest.bytes();
        let mut drawn = Ok(());
        let left = loop {
            let Some(byte) = bytes.next() else { break 0 };
            let step = &STEPS[usize::from(byte)][usize::from(count) % SHORT_COUNTS];
            word |= u64::from(step.cells) << offset;
            offset += u64::from(step.length);
            if offset >= WORD_BITS {
                if step.length == Step::UNKNOWN.length {
                    offset -= u64::from(step.length);
                    break bytes.len() + 1;
                }
                drawn = self.builder.add_word(self.word_x, self.y, word);
                if drawn.is_err() {
                    break bytes.len();
                }
                offset -= WORD_BITS;
                word = u64::from(step.cells) >> (u64::from(step.length) - offset);
                self.word_x = self.word_x.saturating_add_unsigned(WORD_BITS) & -(WORD_BITS as i64);
            }
            // The same as `step.count`, but this need not wait for the last byte's lookup.
            count = STEPS[usize::from(byte)][0].count;
        };
        (self.count, self.offset, self.word) = (count.into(), offset, word);
        *rest = &rest[rest.len() - left..];
        drawn
    }

    fn draw_symbol(&mut self, symbol: char) -> Result<()> {
        let alive = match symbol {
            '0'..='9' => {
                self.count = self
                    .count
                    .saturating_mul(10)
                    .saturating_add(symbol as u64 - '0' as u64);
                return Ok(());
            }
            '$' => {
                self.flush()?;
                self.y = self
                    .y
                    .saturating_add_unsigned(std::mem::take(&mut self.count).max(1));
                self.move_to(self.left);
                return Ok(());
            }
            'b' | '.' | 'B' => false,
            'o' | 'A' | 'x' | 'y' | 'z' => true,
            'C'..='X' if self.history && symbol != 'O' => {
                is_alive_in_history(symbol as u32 - 'A' as u32 + 1)?
            }
            'O' | 'X' | 'Y' | 'Z' => true,
            _ => return Err(unknown(symbol)),
        };
        let length = std::mem::take(&mut self.count).max(1);
        let x = self.word_x + self.offset as i64;
        self.flush()?;
        if alive {
            self.builder.add_run(x, self.y, length)?;
        }
        self.move_to(x.saturating_add_unsigned(length));
        Ok(())
    }

    fn move_to(&mut self, x: i64) {
        self.offset = x as u64 % WORD_BITS;
        self.word_x = x - self.offset as i64;
    }

    fn flush(&mut self) -> Result<()> {
        self.builder
            .add_word(self.word_x, self.y, std::mem::take(&mut self.word))
    }
}

fn unknown(symbol: char) -> Error {
    let what = match symbol {
        'C'..='W' => {
            "the two states of this rule, b and o (a LifeHistory pattern needs its header line)"
        }
        _ => "RLE: a count, b, o, $ or !",
    };
    expected(what, &symbol.to_string())
}

//! Decodes the body of an RLE file, such as `bo$2bo$3o!`.

use std::hint::select_unpredictable;

use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::format::text::{Lines, expected, is_padding};
use crate::automaton::quadtree::{Quadtree, RowBuilder};

const WORD_BITS: u64 = 64;

/// Whether a line has nothing but runs, up to its `!`.
pub(in crate::automaton::format) fn is_runs(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    runs.bytes()
        .all(|byte| byte.is_ascii_digit() || b"boxyz.ABO$ \t".contains(&byte))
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
            let mut characters = rest[self.draw_short_runs(rest.as_bytes())..].chars();
            let symbol = characters.next().unwrap_or('!');
            *rest = characters.as_str();
            match symbol {
                '!' => return self.flush(),
                '#' => *rest = rest.trim_start_matches(|c| c != '\n' && c != '\r'),
                _ => self.draw_symbol(symbol)?,
            }
        }
    }

    /// Takes digits, `b` and `o` while the runs stay in the present word, and says how many bytes.
    /// They are nearly all of a soup, and come in random order, so the loop does not branch on them.
    fn draw_short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut count, mut offset, mut word) = (self.count, self.offset, self.word);
        let taken = bytes.iter().position(|&byte| {
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let (is_digit, is_alive) = (digit < 10, byte == b'o');
            let end = offset.wrapping_add(select_unpredictable(is_digit, 0, count.max(1)));
            if !(is_digit | is_alive | (byte == b'b')) | ((end | count) >= WORD_BITS) {
                return true;
            }
            word |= select_unpredictable(is_alive, (1 << end) - (1 << offset), 0);
            count = select_unpredictable(is_digit, count * 10 + digit, 0);
            offset = end;
            false
        });
        (self.count, self.offset, self.word) = (count, offset, word);
        taken.unwrap_or(bytes.len())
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
            _ if is_padding(symbol) => return Ok(()),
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

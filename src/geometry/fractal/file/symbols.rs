//! Splits a word of an L-system into symbols, and matches its brackets.

use std::ops::RangeInclusive;

use super::statement::{ParseError, Statement, quoted};
use crate::geometry::fractal::rule::lsystem::{Colour, Command, Item, SECOND_CIRCLE};

const SCALES: RangeInclusive<f64> = 1e-9..=1e9;

pub(super) struct Token {
    pub symbol: Symbol,
    line: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    /// One character, which a rule may replace.
    Plain(u8),
    /// A command with a number, such as `@.5`.
    Numbered(Command),
}

/// Splits `word` into symbols. Errors name the line of `statement`, which holds the word.
pub(super) fn tokens(
    word: &str,
    statement: &Statement,
    version: u64,
) -> Result<Vec<Token>, ParseError> {
    // Word processors turn minus signs into dashes.
    let word = word.replace(['−', '–'], "-");
    let (mut rest, mut tokens) = (word.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        if !first.is_ascii_graphic() || first == '=' {
            let found = quoted(&first.to_string());
            return Err(statement.error(format!("{found} cannot be a symbol")));
        }
        let (symbol, after) =
            symbol_of(first as u8, &rest[1..]).map_err(|it| statement.error(it))?;
        let has_decimal_comma = matches!(after.as_bytes(), [b',', b'0'..=b'9', ..]);
        if version > 1 && has_decimal_comma && matches!(symbol, Symbol::Numbered(_)) {
            let cause =
                format!("the number after {first} has a comma: write decimals with a point");
            return Err(statement.error(cause));
        }
        tokens.push(Token {
            symbol,
            line: statement.line,
        });
        rest = after.trim_start();
    }
    Ok(tokens)
}

/// Reads the symbol that starts with `first`, and returns it with what is left of `rest`.
fn symbol_of(first: u8, rest: &str) -> Result<(Symbol, &str), &'static str> {
    let digits = match first {
        b'@' | b'\\' | b'/' => rest.trim_start_matches(['I', 'Q', 'i', 'q']),
        _ => rest,
    };
    let after = digits.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let letters = &rest[..rest.len() - digits.len()];
    let number = digits[..digits.len() - after.len()].parse::<f64>().ok();
    let number = number
        .map(|it| {
            if letters.contains(['Q', 'q']) {
                it.sqrt()
            } else {
                it
            }
        })
        .map(|it| {
            if letters.contains(['I', 'i']) {
                it.recip()
            } else {
                it
            }
        });
    let colour = |is_set, number: f64| {
        let number = number.rem_euclid(256.0) as u8;
        Command::Colour(Colour { is_set, number })
    };
    let command = match (first, number) {
        (b'@', Some(scale)) if SCALES.contains(&scale) => Command::Scale(scale),
        (b'@', Some(_)) => return Err("@ takes a factor from a billionth to a billion"),
        (b'@', None) => return Err("a number must follow @"),
        (b'\\' | b'/', Some(degrees)) => {
            let left = (degrees % 360.0 / 360.0 * SECOND_CIRCLE as f64).round() as i64;
            let by = if first == b'/' { -left } else { left };
            Command::Turn { heading: 1, by }
        }
        (b'C', Some(number)) => colour(true, number),
        (b'<', Some(number)) => colour(false, number),
        (b'>', Some(number)) => colour(false, -number),
        // This includes `\` and `/` with no number, which turn by 0.
        _ => return Ok((Symbol::Plain(first), rest)),
    };
    Ok((Symbol::Numbered(command), after))
}

/// Matches the brackets of `word`, and numbers its symbols by their index in `alphabet`, which grows.
pub(super) fn items(word: &[Token], alphabet: &mut Vec<Symbol>) -> Result<Vec<Item>, ParseError> {
    let (mut items, mut opened) = (Vec::new(), Vec::new());
    for &Token { symbol, line } in word {
        items.push(match symbol {
            Symbol::Plain(b'[') => {
                opened.push(line);
                Item::Save
            }
            Symbol::Plain(b']') => {
                (opened.pop()).ok_or_else(|| ParseError::on(line, "a ] has no [ before it"))?;
                Item::Restore
            }
            _ => Item::Symbol(
                alphabet
                    .iter()
                    .position(|&it| it == symbol)
                    .unwrap_or_else(|| {
                        alphabet.push(symbol);
                        alphabet.len() - 1
                    }),
            ),
        });
    }
    match opened.pop() {
        Some(line) => Err(ParseError::on(line, "a [ has no ] after it")),
        None => Ok(items),
    }
}

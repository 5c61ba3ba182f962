//! Reads the statements of an L-system: its angle, its axiom and its rules.

use std::collections::BTreeMap;

use super::turtle::{Colour, Command, SECOND_CIRCLE};
use super::{Item, LSystem};
use crate::geometry::fractal::design::statement::{Fault, Statement, quoted};

/// In the axiom and the rules together.
const MAX_SYMBOLS: usize = 4096;
/// The parts of a circle for a `Turn`, which is given in degrees.
const FINE_CIRCLE: i64 = 360_000;
const SCALES: std::ops::RangeInclusive<f64> = 1e-9..=1e9;

/// A symbol or a command with a number, and its line.
type Token = (Sign, usize);

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Symbol(u8),
    Numbered(Command),
}

impl LSystem {
    /// Whether it can only be a statement of an L-system.
    pub(in crate::geometry::fractal::design) fn owns(statement: &Statement) -> bool {
        ["angle", "turn", "axiom"]
            .iter()
            .any(|word| statement.after(word).is_some())
            || rule_of(statement.text).is_some()
    }

    /// `line` is where what is missing is missed.
    pub(in crate::geometry::fractal::design) fn parse(
        statements: &[Statement],
        line: usize,
    ) -> Result<Self, Fault> {
        let (mut turn, mut axiom, mut symbols) = (None, None, 0);
        let mut rules = BTreeMap::<u8, Vec<Token>>::new();
        for statement in statements {
            let mut read = |text| {
                let word = tokens(text, statement)?;
                symbols += word.len();
                match symbols <= MAX_SYMBOLS {
                    true => Ok(word),
                    false => Err(statement.fault(format!(
                        "the axiom and the rules may have up to {MAX_SYMBOLS} symbols together"
                    ))),
                }
            };
            if let Some((symbol, word)) = rule_of(statement.text) {
                if b"[]".contains(&symbol) {
                    return Err(statement.fault("a bracket cannot have a rule"));
                }
                rules.entry(symbol).or_default().extend(read(word)?);
            } else if let Some(word) = statement.after("axiom") {
                axiom = Some(read(word)?);
            } else {
                turn = Some(turn_of(statement)?);
            }
        }
        let missing = |cause: &str| Fault::on(line, cause);
        let axiom = (axiom.filter(|word| !word.is_empty()))
            .ok_or_else(|| missing("the axiom is missing: add a line like Axiom F"))?;
        let needs_turn = |&(sign, _): &Token| matches!(sign, Sign::Symbol(b'+' | b'-'));
        if turn.is_none() && rules.values().chain([&axiom]).flatten().any(needs_turn) {
            return Err(missing(
                "the angle is missing: add Turn 60 for degrees, or Angle 6 for a sixth of a circle",
            ));
        }
        let (turn, circle) = turn.unwrap_or((1, 4));

        let mut signs = Vec::new();
        let words = std::iter::once(&axiom).chain(rules.values());
        let words = words
            .map(|word| items(word, &mut signs))
            .collect::<Result<_, _>>()?;
        let meaning = |sign| match sign {
            Sign::Numbered(command) => (command, None),
            Sign::Symbol(symbol) => (
                command_of(symbol, turn, circle),
                (rules.keys().position(|&it| it == symbol)).map(|place| place + 1),
            ),
        };
        Ok(Self {
            statements: statements.iter().map(|it| it.text.into()).collect(),
            circle,
            alphabet: signs.into_iter().map(meaning).collect(),
            words,
        })
    }
}

/// The symbol and the word of `X=word`, which books also write with an arrow.
fn rule_of(text: &str) -> Option<(u8, &str)> {
    let symbol = *text.as_bytes().first().filter(|it| it.is_ascii_graphic())?;
    let rest = text[1..].trim_start();
    let word = ["=>", "=", "->", "→"]
        .into_iter()
        // `X=>1F` raises the colour.
        .filter(|&sign| sign != "=>" || rest.starts_with("=> "))
        .find_map(|sign| rest.strip_prefix(sign))?;
    Some((symbol.to_ascii_uppercase(), word))
}

/// One turn, in so many parts of a circle.
fn turn_of(statement: &Statement) -> Result<(i64, i64), Fault> {
    let in_degrees = |degrees: f64| {
        let parts = (degrees / 360.0 * FINE_CIRCLE as f64).round();
        (parts as i64, FINE_CIRCLE)
    };
    let number = |text: &str| text.trim_end_matches('°').parse::<f64>().ok();
    if let Some(text) = statement.after("angle") {
        let parts = text.parse().ok().filter(|it| (1.0..=3600.0).contains(it));
        let parts: f64 = parts.ok_or_else(|| {
            statement.fault(
                "Angle takes the turns in a circle, from 1 to 3600. For degrees, write Turn 60",
            )
        })?;
        Ok(match parts.fract() == 0.0 {
            true => (1, parts as i64),
            false => in_degrees(360.0 / parts),
        })
    } else if let Some(text) = statement.after("turn") {
        let degrees = number(text).filter(|it| it.abs() <= 360.0);
        (degrees.map(in_degrees)).ok_or_else(|| statement.fault("Turn takes degrees, up to 360"))
    } else {
        Err(statement.fault(format!(
            "expected Angle, Turn, Axiom or a rule for one symbol like F=F+F, but found {}",
            quoted(statement.text)
        )))
    }
}

fn tokens(text: &str, statement: &Statement) -> Result<Vec<Token>, Fault> {
    // Word processors make dashes of minus signs.
    let text = text.to_ascii_uppercase().replace(['−', '–'], "-");
    let (mut rest, mut tokens) = (text.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        if !first.is_ascii_graphic() || first == '=' {
            let found = quoted(&first.to_string());
            return Err(statement.fault(format!("{found} cannot be a symbol")));
        }
        let (sign, after) = sign_of(first as u8, &rest[1..]).map_err(|it| statement.fault(it))?;
        tokens.push((sign, statement.line));
        rest = after.trim_start();
    }
    Ok(tokens)
}

/// Also gives what follows its number.
fn sign_of(symbol: u8, rest: &str) -> Result<(Sign, &str), String> {
    let digits = match symbol {
        b'@' => rest.trim_start_matches(['I', 'Q']),
        _ => rest,
    };
    let after = digits.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let number = digits[..digits.len() - after.len()].parse::<f64>().ok();
    let colour = |is_set, number: f64| {
        let number = number.rem_euclid(256.0) as u8;
        Command::Colour(Colour { is_set, number })
    };
    let command = match (symbol, number.filter(|it| it.is_finite())) {
        (b'@', Some(mut scale)) => {
            let letters = &rest[..rest.len() - digits.len()];
            if letters.contains('Q') {
                scale = scale.sqrt();
            }
            if letters.contains('I') {
                scale = scale.recip();
            }
            if !SCALES.contains(&scale) {
                return Err("@ takes a factor from a billionth to a billion".into());
            }
            Command::Scale(scale)
        }
        (b'\\' | b'/', Some(degrees)) => {
            let left = (degrees % 360.0 / 360.0 * SECOND_CIRCLE as f64).round() as i64;
            let by = if symbol == b'/' { -left } else { left };
            Command::Turn { heading: 1, by }
        }
        (b'@' | b'\\' | b'/', None) => {
            return Err(format!("a number must follow {}", symbol as char));
        }
        (b'C', Some(number)) => colour(true, number),
        (b'<', Some(number)) => colour(false, number),
        (b'>', Some(number)) => colour(false, -number),
        _ => return Ok((Sign::Symbol(symbol), rest)),
    };
    Ok((Sign::Numbered(command), after))
}

fn command_of(symbol: u8, turn: i64, circle: i64) -> Command {
    let step = |heading, draws| Command::Step { heading, draws };
    let left = |by| Command::Turn { heading: 0, by };
    match symbol {
        b'F' | b'G' => step(0, symbol == b'F'),
        b'D' | b'M' => step(1, symbol == b'D'),
        b'+' => left(turn),
        b'-' => left(-turn),
        b'|' => left(circle / 2),
        b'!' => Command::Mirror,
        _ => Command::Nothing,
    }
}

/// Numbers the signs of a word by their place among all `signs`, and matches its brackets.
fn items(word: &[Token], signs: &mut Vec<Sign>) -> Result<Vec<Item>, Fault> {
    let (mut items, mut opened) = (Vec::new(), Vec::new());
    for &(sign, line) in word {
        items.push(match sign {
            Sign::Symbol(b'[') => {
                opened.push(line);
                Item::Save
            }
            Sign::Symbol(b']') => {
                (opened.pop()).ok_or_else(|| Fault::on(line, "a ] has no [ before it"))?;
                Item::Restore
            }
            _ => Item::Symbol(signs.iter().position(|&it| it == sign).unwrap_or_else(|| {
                signs.push(sign);
                signs.len() - 1
            })),
        });
    }
    match opened.pop() {
        Some(line) => Err(Fault::on(line, "a [ has no ] after it")),
        None => Ok(items),
    }
}

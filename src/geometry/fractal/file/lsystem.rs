//! Reads the statements of an L-system, as Fractint writes them or as a textbook does.

use std::collections::{BTreeMap, BTreeSet};

use super::statement::{ParseError, Statement, quoted};
use super::symbols::{Symbol, Token, items, tokens};
use crate::geometry::fractal::rule::lsystem::{Command, LSystem};
use crate::support::numbers;

/// The most symbols in the axiom and the rules together.
const MAX_SYMBOLS: usize = 4096;
/// A turn that is given in degrees is counted in this many parts of a circle.
const FINE_CIRCLE: i64 = 360_000;
/// If the rules are written with arrows, an `Angle` this large was probably meant in degrees.
const MIN_DOUBTFUL_ANGLE: f64 = 20.0;
const DEGREE_UNITS: [&str; 5] = ["°", "º", "˚", "degrees", "deg"];

type Rules = BTreeMap<u8, Vec<Token>>;

/// The angle of one `+`.
#[derive(Clone, Copy)]
struct Turn {
    parts: i64,
    /// The number of parts in a circle.
    circle: i64,
}

/// Tells whether `statement` can only belong to an L-system.
pub(super) fn owns(statement: &Statement) -> bool {
    let keywords = ["angle", "turn", "axiom", "δ"];
    statement.after_any(&keywords).is_some() || rule_of(statement.text).is_some()
}

/// Reads an L-system whose entry starts on `line`, by the rules of this `version` of the format.
pub(super) fn parse(
    written: &[Statement],
    line: usize,
    version: u64,
) -> Result<LSystem, ParseError> {
    let statements = match version {
        1 => written.to_vec(),
        _ => written.iter().flat_map(split_list).collect(),
    };
    let is_textbook = statements.iter().any(|it| textbook_degrees(it).is_some());
    let words = || statements.iter().filter_map(|it| Some(rule_of(it.text)?.1));
    // Textbooks distinguish `f` from `F`, but Fractint ignores case.
    let keeps_case = is_textbook
        && words().any(|it| it.contains(char::is_lowercase))
        && words().any(|it| it.contains(char::is_uppercase));
    let has_arrows = version > 1
        && (statements.iter()).any(|it| rule_of(it.text).is_some() && !it.text.contains('='));

    let (mut turn, mut axiom, mut rules, mut count) = (None, None, Rules::new(), 0);
    for statement in &statements {
        let mut read = |text: &str| {
            let text = if keeps_case {
                text.into()
            } else {
                text.to_ascii_uppercase()
            };
            let word = tokens(&text, statement, version)?;
            count += word.len();
            let cause =
                format!("the axiom and the rules may have up to {MAX_SYMBOLS} symbols together");
            (count <= MAX_SYMBOLS)
                .then_some(word)
                .ok_or_else(|| statement.error(cause))
        };
        if let Some((symbol, word)) = rule_of(statement.text) {
            if b"[]".contains(&symbol) {
                return Err(statement.error("a bracket cannot have a rule"));
            }
            let symbol = if keeps_case {
                symbol
            } else {
                symbol.to_ascii_uppercase()
            };
            rules.entry(symbol).or_default().extend(read(word)?);
        } else if let Some(word) = statement.after_any(&["axiom", "start", "ω"]) {
            axiom = Some(read(word)?);
        } else {
            turn = Some(turn_of(statement, has_arrows)?);
        }
    }
    let missing = |cause: &str| ParseError::on(line, cause);
    let axiom = (axiom.filter(|word| !word.is_empty()))
        .ok_or_else(|| missing("the axiom is missing: add a line like Axiom F"))?;
    let needs_turn = |token: &Token| matches!(token.symbol, Symbol::Plain(b'+' | b'-'));
    if turn.is_none() && rules.values().chain([&axiom]).flatten().any(needs_turn) {
        return Err(missing(
            "the angle is missing: add Turn 60 for degrees, or Angle 6 for a sixth of a circle",
        ));
    }
    let turn = turn.unwrap_or(Turn {
        parts: 1,
        circle: 4,
    });

    let command = |symbol| command_of(symbol, turn, is_textbook, version);
    let draws = |symbol| matches!(command(symbol), Command::Step { draws: true, .. });
    // Textbooks let any letter draw. So if nothing would, the letters that have rules do.
    let letters_draw = version > 1 && !reachable(&axiom, &rules).into_iter().any(draws);
    let meaning = |symbol| match symbol {
        Symbol::Numbered(command) => (command, None),
        Symbol::Plain(symbol) => {
            let word = rules
                .keys()
                .position(|&it| it == symbol)
                .map(|index| index + 1);
            match letters_draw && word.is_some() && symbol.is_ascii_alphanumeric() {
                true => (
                    Command::Step {
                        heading: 0,
                        draws: true,
                    },
                    word,
                ),
                false => (command(symbol), word),
            }
        }
    };
    let mut alphabet = Vec::new();
    let words = std::iter::once(&axiom).chain(rules.values());
    let words = words
        .map(|word| items(word, &mut alphabet))
        .collect::<Result<_, _>>()?;
    Ok(LSystem {
        statements: written.iter().map(|it| it.text.into()).collect(),
        circle: turn.circle,
        alphabet: alphabet.into_iter().map(meaning).collect(),
        words,
    })
}

/// Splits a list like `rules: (A → AB), (B → A)` into its rules, and drops a list of the symbols.
fn split_list<'a>(statement: &Statement<'a>) -> Vec<Statement<'a>> {
    let list = statement.after("rules").unwrap_or(statement.text);
    if list.is_empty() || statement.after_any(&["variables", "constants"]).is_some() {
        return Vec::new();
    }
    let rule = |text: &'a str| {
        let inner = text
            .trim()
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'));
        let text = inner.unwrap_or(text).trim();
        rule_of(text).map(|_| Statement { text, ..*statement })
    };
    let rules: Option<_> = list.trim_end_matches(',').split(',').map(rule).collect();
    rules.unwrap_or_else(|| vec![*statement])
}

/// Returns the symbol and the word of `X=word`, which books also write with an arrow.
fn rule_of(text: &str) -> Option<(u8, &str)> {
    let symbol = *text.as_bytes().first().filter(|it| it.is_ascii_graphic())?;
    let rest = text[1..].trim_start();
    let word = ["=>", "=", "->", "→"]
        .into_iter()
        // `=>` is an arrow only before a space: in `X=>1F`, `>1` lowers the colour number.
        .filter(|&sign| sign != "=>" || rest.starts_with("=> "))
        .find_map(|sign| rest.strip_prefix(sign))?;
    Some((symbol, word))
}

/// Returns the number of a statement like `angle = 60°` or `δ = 60`, which Fractint does not have.
fn textbook_degrees<'a>(statement: &Statement<'a>) -> Option<&'a str> {
    match statement.after_any(&["δ", "delta"]) {
        Some(text) => Some(without_degree_unit(text).unwrap_or(text)),
        None => without_degree_unit(statement.after("angle")?),
    }
}

fn without_degree_unit(text: &str) -> Option<&str> {
    DEGREE_UNITS.into_iter().find_map(|unit| {
        let (number, end) = text.split_at_checked(text.len().checked_sub(unit.len())?)?;
        end.eq_ignore_ascii_case(unit).then_some(number)
    })
}

fn turn_of(statement: &Statement, has_arrows: bool) -> Result<Turn, ParseError> {
    let in_degrees = |degrees: f64| Turn {
        parts: (degrees / 360.0 * FINE_CIRCLE as f64).round() as i64,
        circle: FINE_CIRCLE,
    };
    if let Some(text) = textbook_degrees(statement).or_else(|| statement.after("turn")) {
        let degrees = numbers::decimal(without_degree_unit(text).unwrap_or(text), -360.0..=360.0);
        return (degrees.map(in_degrees)).map_err(|it| statement.error(it.about("the degrees")));
    }
    let Some(text) = statement.after("angle") else {
        return Err(statement.error(format!(
            "expected Angle, Turn, Axiom or a rule for one symbol like F=F+F, but found {}",
            quoted(statement.text)
        )));
    };
    let cause = "Angle takes the turns in a circle, from 1 to 3600. For degrees, write Turn 60";
    let turns: f64 = numbers::decimal(text, 1.0..=3600.0).map_err(|_| statement.error(cause))?;
    if has_arrows && turns >= MIN_DOUBTFUL_ANGLE {
        return Err(statement.error(format!(
            "Angle {turns} may mean degrees or turns in a circle: write Angle {turns}° or Turn {}",
            (360.0 / turns) as f32
        )));
    }
    Ok(match turns.fract() == 0.0 {
        true => Turn {
            parts: 1,
            circle: turns as i64,
        },
        false => in_degrees(360.0 / turns),
    })
}

fn command_of(symbol: u8, turn: Turn, is_textbook: bool, version: u64) -> Command {
    let step = |heading, draws| Command::Step { heading, draws };
    let left = |by| Command::Turn { heading: 0, by };
    match symbol {
        b'F' => step(0, true),
        b'f' => step(0, false),
        b'G' => step(0, is_textbook),
        b'D' | b'M' if !is_textbook => step(1, symbol == b'D'),
        b'+' => left(turn.parts),
        b'-' => left(-turn.parts),
        b'|' if version == 1 => left(turn.circle / 2),
        b'|' => Command::TurnRight(turn.circle / 2),
        b'!' => Command::Mirror,
        _ => Command::Nothing,
    }
}

/// Returns the symbols that occur at any step.
fn reachable(axiom: &[Token], rules: &Rules) -> BTreeSet<u8> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(axiom));
    while let Some(token) = pending.pop() {
        if let Symbol::Plain(symbol) = token.symbol
            && found.insert(symbol)
        {
            pending.extend(rules.get(&symbol).into_iter().flatten());
        }
    }
    found
}

//! MCell's `.mcl` files: keywords after `#`, and runs on the `#L` lines.

use super::states::{FileRules, StateDecoder};
use crate::automaton::RuleFinder;
use crate::automaton::error::{ErrorKind, Result, quoted};
use crate::automaton::lines::{Lines, expected};
use crate::automaton::universe::{Notes, Universe};

/// The families of rules that MCell writes as we do.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// Returns the line number and the value of each line that starts with `keyword`.
fn values<'a>(text: &'a str, keyword: &'static str) -> impl Iterator<Item = (usize, &'a str)> {
    (1..)
        .zip(Lines::new(text))
        .filter_map(move |(number, line)| {
            let (word, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
            word.eq_ignore_ascii_case(keyword)
                .then_some((number, value))
        })
}

pub(super) fn read(text: &str, finder: &RuleFinder) -> Result<Universe> {
    let value = |keyword| {
        values(text, keyword)
            .next()
            .map(|(line, value)| (line, value.trim()))
    };
    let is_foreign = |(_, game): &(_, &str)| !GAMES.iter().any(|it| it.eq_ignore_ascii_case(game));
    if let (Some((line, game)), None, None) = (
        value("#GAME").filter(is_foreign),
        value("#GOLLY"),
        finder.replacement,
    ) {
        let cause = format!(
            "MCell's rules of the kind {} are not supported",
            quoted(game)
        );
        return Err(ErrorKind::Unsupported.because(cause).on_line(line));
    }
    let board = value("#BOARD").map(|(line, size)| {
        let sides = size
            .split_once(['x', 'X'])
            .and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
        sides.ok_or_else(|| expected("a size such as 200x100", size).on_line(line))
    });
    let board: Option<(u32, u32)> = board.transpose()?;
    let (line, rule) = value("#GOLLY").or(value("#RULE")).unwrap_or((1, "Life"));
    let grid = if value("#WRAP").is_some_and(|wraps| wraps.1 != "0") {
        'T'
    } else {
        'P'
    };
    let written = match board {
        Some((width, height)) if !rule.contains(':') => format!("{rule}:{grid}{width},{height}"),
        _ => rule.into(),
    };
    let rules = FileRules::new(Some(&written), finder).map_err(|error| error.on_line(line))?;

    let mut decoder = StateDecoder::new(&rules, b'a', (0, 0));
    for (line, runs) in values(text, "#L") {
        let mut symbols = runs.chars().filter(|&c| !c.is_whitespace() && c != '!');
        symbols
            .try_for_each(|symbol| decoder.draw(symbol))
            .map_err(|error| error.on_line(line))?;
    }
    let mut cells = decoder.finish()?;
    if let (Some((width, height)), Some(bounds)) = (board, cells.bounds()) {
        // The pattern is centred, with the rounding of MCell and Golly.
        let centred =
            |side: u32, size: u64| (i64::from(side) + 1 - size as i64) / 2 - i64::from(side / 2);
        cells = cells.translated(
            centred(width, bounds.width) - bounds.x,
            centred(height, bounds.height) - bounds.y,
        )?;
    }
    let mut notes = Notes {
        left_out: Some("MCell's settings"),
        ..Notes::default()
    };
    values(text, "#D").try_for_each(|(_, comment)| notes.add_comment(comment))?;
    let mut universe = Universe {
        notes,
        ..Universe::new(rules.to_run)
    };
    rules.place(cells, &mut universe)?;
    Ok(universe)
}

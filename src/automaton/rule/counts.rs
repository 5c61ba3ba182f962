//! Reads and writes the halves of B/S notation: neighbour counts, each perhaps with Hensel's
//! letters.

use super::Refusal;
use super::truth_table::{BLOCKS, Neighbourhood, TruthTable, least_image, place};

/// One block of each shape, by count and in alphabetical order. An octal digit is a row of cells.
/// A shape of more than four neighbours has the letter of its dead cells.
#[rustfmt::skip]
const SHAPES: [&[(char, usize)]; 5] = [
    &[],
    &[('c', 0o400), ('e', 0o200)],
    &[('a', 0o600), ('c', 0o500), ('e', 0o240), ('i', 0o202), ('k', 0o201), ('n', 0o401)],
    &[
        ('a', 0o640), ('c', 0o501), ('e', 0o250), ('i', 0o700), ('j', 0o340),
        ('k', 0o241), ('n', 0o540), ('q', 0o601), ('r', 0o602), ('y', 0o502),
    ],
    &[
        ('a', 0o740), ('c', 0o505), ('e', 0o252), ('i', 0o550), ('j', 0o254), ('k', 0o614), ('n', 0o701),
        ('q', 0o641), ('r', 0o650), ('t', 0o702), ('w', 0o344), ('y', 0o506), ('z', 0o603),
    ],
];

fn shapes(count: u32, neighbourhood: Neighbourhood) -> impl Iterator<Item = (char, usize)> {
    let shapes = match neighbourhood {
        Neighbourhood::Moore => SHAPES[count.min(8 - count) as usize],
        _ => &[],
    };
    let inverted = if count > 4 {
        neighbourhood.neighbours()
    } else {
        0
    };
    (shapes.iter()).map(move |&(letter, block)| (letter, least_image(block ^ inverted)))
}

/// Reads a text such as `2-a3`, and returns for each block whether the text names its neighbours.
pub(super) fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<[bool; BLOCKS], Refusal> {
    let mut is_named = [false; BLOCKS];
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let count = first.to_digit(10).ok_or(Refusal::Unknown)?;
        let end = rest[1..].find(|c: char| c.is_ascii_digit());
        let letters;
        (letters, rest) = rest[1..].split_at(end.unwrap_or(rest.len() - 1));
        let excludes = letters.is_empty() || letters.starts_with('-');
        let letters = letters.strip_prefix('-').unwrap_or(letters);
        if count > neighbourhood.size() {
            return Err(format!("a cell has only {} neighbours", neighbourhood.size()).into());
        }
        let shape_of = |letter: char| {
            let shape = shapes(count, neighbourhood).find(|shape| shape.0 == letter);
            let unknown = || format!("{count} neighbours have no shape {}", letter.escape_debug());
            shape.map(|shape| shape.1).ok_or_else(unknown)
        };
        let listed: Vec<_> = letters.chars().map(shape_of).collect::<Result<_, _>>()?;
        for (block, is_named) in is_named.iter_mut().enumerate() {
            *is_named |= (block & neighbourhood.neighbours()).count_ones() == count
                && listed.contains(&least_image(block)) != excludes;
        }
    }
    Ok(is_named)
}

/// Writes the births of an isotropic or totalistic `table` in the shortest way, or its survivals if
/// `is_alive`.
pub(super) fn write(table: &TruthTable, neighbourhood: Neighbourhood, is_alive: bool) -> String {
    let middle = if is_alive { place::MIDDLE } else { 0 };
    let of_count = |count: u32| {
        let (living, dying): (Vec<_>, Vec<_>) =
            shapes(count, neighbourhood).partition(|&(_, block)| table.lives(block | middle));
        let letters = |shapes: &[(char, usize)]| String::from_iter(shapes.iter().map(|it| it.0));
        if living.is_empty() || dying.is_empty() {
            let is_one = |block: &usize| block & place::MIDDLE == 0 && block.count_ones() == count;
            let any = neighbourhood.blocks().find(is_one)?;
            table.lives(any | middle).then(|| count.to_string())
        } else if living.len() <= dying.len() + 1 {
            Some(format!("{count}{}", letters(&living)))
        } else {
            Some(format!("{count}-{}", letters(&dying)))
        }
    };
    (0..=neighbourhood.size()).filter_map(of_count).collect()
}

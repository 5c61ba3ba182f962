//! Life 1.05: pictures in `.` and `*`, each placed by a `#P x y` line.

use super::life_106::CellList;
use super::plaintext;
use super::text;
use crate::automaton::RuleFinder;
use crate::automaton::error::Result;
use crate::automaton::lines::{Lines, expected};
use crate::automaton::universe::Universe;

pub(super) fn read(text: &str, finder: &RuleFinder) -> Result<Universe> {
    let mut list = CellList::new(finder);
    let (mut left, mut y, mut started) = (0, 0, false);
    Lines::new(text).read_each(|line| {
        if let (Some('P'), place) = text::marker(line) {
            let place = if place.is_empty() {
                Some((0, 0))
            } else {
                text::pair(place)
            };
            (left, y) = place.ok_or_else(|| expected("#P and two whole numbers", line))?;
            started = true;
        } else if !list.read_comment(line, !started && !plaintext::is_row(line))?
            && (started || !line.is_empty())
        {
            plaintext::for_each_run(line, |x, length| {
                let first = left.saturating_add(x);
                (0..length).try_for_each(|step| list.push(first.saturating_add_unsigned(step), y))
            })?;
            (y, started) = (y.saturating_add(1), true);
        }
        Ok(())
    })?;
    list.finish()
}

//! Splits a periodic pattern into objects, by the definition that Catagolue uses.
//!
//! An island is a set of cells, through all phases, that are linked by being neighbours in one
//! generation or in two that follow each other. Islands can affect each other only at a dead cell
//! between them, where together they prevent a birth. The pattern is several objects if its islands
//! can be grouped so that no group, alone, gives birth to such a cell.

use std::collections::BTreeSet;

use super::clusters::Partition;
use super::orbit::Orbit;
use super::stepper::ListStepper;
use crate::automaton::cell::Cell;

/// The search for a grouping gives up after testing this many contacts.
const MAX_CONTACT_TESTS: usize = 200_000;

/// A cell that stays dead, and has neighbours in more than one island.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Contact {
    /// Each neighbour's island, and its position relative to the dead cell.
    neighbours: Vec<(usize, Cell)>,
    /// The generation modulo 2, which matters under rules whose even and odd generations differ.
    parity: u64,
}

/// Splits the first phase of `orbit` into parts that each evolve alone as they do together.
///
/// A part may be divisible again. A single part means that the pattern is one object.
pub(super) fn parts(orbit: &Orbit, stepper: &ListStepper) -> Vec<Vec<Cell>> {
    let islands = islands(orbit, stepper);
    let island_count = islands[0].iter().max().map_or(0, |last| last + 1);
    if island_count == 1 {
        return vec![orbit.phases[0].clone()];
    }
    let mut island_sizes = vec![0; island_count];
    for &island in islands.iter().flatten() {
        island_sizes[island] += 1;
    }
    let mut search = GroupingSearch {
        contacts: contacts(orbit, &islands, stepper),
        island_sizes,
        stepper,
        tests_left: MAX_CONTACT_TESTS,
    };
    let apart = Partition::of_singles(island_count);
    // Joining all the groups at a contact is quick, and nearly always leaves the objects apart.
    let mut groups = search.join_conflicts(apart.clone(), usize::MAX);
    if groups.is_one_set() {
        let forced = search.join_conflicts(apart, 2);
        groups = search.find_grouping(forced).unwrap_or(groups);
    }
    let labels = islands[0].iter().map(|&island| groups.find(island));
    let mut cells = Vec::from_iter(labels.zip(&orbit.phases[0]));
    cells.sort_unstable();
    let parts = cells.chunk_by(|a, b| a.0 == b.0);
    Vec::from_iter(parts.map(|part| part.iter().map(|&(_, &cell)| cell).collect()))
}

/// Returns, for each cell of each phase, the number of its island.
fn islands(Orbit { phases, .. }: &Orbit, stepper: &ListStepper) -> Vec<Vec<usize>> {
    // The cells of all phases are numbered in a row. The phase after the last is the first again.
    let mut first_numbers = vec![0];
    for phase in phases {
        first_numbers.push(first_numbers[first_numbers.len() - 1] + phase.len());
    }
    let mut linked = Partition::of_singles(first_numbers[phases.len()]);
    for (generation, cells) in phases.iter().enumerate() {
        let first = first_numbers[generation];
        // Places are visited in reading order, which is also the order of the next phase's cells.
        let mut next_child = first_numbers[(generation + 1) % phases.len()];
        stepper.each_neighbourhood(cells, |x, y, near| {
            let seen = near.iter().map(|&index| cells[index]);
            let lives_next = stepper.outcome((x, y), seen, generation as u64) != 0;
            let child = lives_next.then_some(next_child);
            next_child += usize::from(lives_next);
            let own = near
                .iter()
                .find(|&&index| (cells[index].x, cells[index].y) == (x, y));
            let Some(middle) = child.or(own.map(|index| first + index)) else {
                return;
            };
            for &index in near {
                if stepper.is_in_neighbourhood(cells[index].x - x, cells[index].y - y) {
                    linked.join(middle, first + index);
                }
            }
        });
    }
    let numbers = linked.set_numbers();
    Vec::from_iter(
        first_numbers
            .windows(2)
            .map(|ends| numbers[ends[0]..ends[1]].to_vec()),
    )
}

/// Returns the distinct contacts of all phases.
fn contacts(orbit: &Orbit, islands: &[Vec<usize>], stepper: &ListStepper) -> Vec<Contact> {
    let mut contacts = BTreeSet::new();
    for (generation, (cells, islands)) in (0..).zip(orbit.phases.iter().zip(islands)) {
        stepper.each_neighbourhood(cells, |x, y, near| {
            let neighbours = near
                .iter()
                .map(|&index| (islands[index], cells[index].shifted(-x, -y)))
                .filter(|(_, cell)| stepper.is_in_neighbourhood(cell.x, cell.y));
            let first_island = neighbours.clone().next().map(|(island, _)| island);
            if neighbours
                .clone()
                .any(|(island, _)| Some(island) != first_island)
            {
                contacts.insert(Contact {
                    neighbours: neighbours.collect(),
                    parity: generation % 2,
                });
            }
        });
    }
    Vec::from_iter(contacts)
}

impl Contact {
    /// Returns the groups that meet here, if one of them would give birth without the others.
    fn conflict(&self, groups: &mut Partition, stepper: &ListStepper) -> Option<Vec<usize>> {
        let grouped = self
            .neighbours
            .iter()
            .map(|&(island, cell)| (groups.find(island), cell));
        let mut grouped = Vec::from_iter(grouped);
        grouped.sort_unstable();
        let parts = || grouped.chunk_by(|a, b| a.0 == b.0);
        let gives_birth = |part: &[(usize, Cell)]| {
            stepper.outcome((0, 0), part.iter().map(|&(_, cell)| cell), self.parity) != 0
        };
        parts()
            .any(gives_birth)
            .then(|| parts().map(|part| part[0].0).collect())
    }
}

/// Looks for a way to group islands that leaves no contact in conflict.
struct GroupingSearch<'a> {
    contacts: Vec<Contact>,
    /// The number of cells in each island, summed over all phases.
    island_sizes: Vec<usize>,
    stepper: &'a ListStepper,
    tests_left: usize,
}

impl GroupingSearch<'_> {
    /// Resolves each conflict that involves at most `max_groups` groups by joining them, until no
    /// such conflict is left.
    fn join_conflicts(&self, mut groups: Partition, max_groups: usize) -> Partition {
        let mut has_joined = true;
        while std::mem::take(&mut has_joined) {
            for contact in &self.contacts {
                let conflict = contact.conflict(&mut groups, self.stepper);
                if let Some(meeting) = conflict.filter(|meeting| meeting.len() <= max_groups) {
                    for &group in &meeting[1..] {
                        has_joined |= groups.join(meeting[0], group);
                    }
                }
            }
        }
        groups
    }

    /// Joins some of `groups`, but not all, so that no conflict is left.
    ///
    /// Any solution joins two of the groups of a conflict, so it is enough to try each such pair.
    fn find_grouping(&mut self, mut groups: Partition) -> Option<Partition> {
        if groups.is_one_set() {
            return None;
        }
        self.tests_left = self.tests_left.checked_sub(self.contacts.len())?;
        let conflicts = self
            .contacts
            .iter()
            .filter_map(|contact| contact.conflict(&mut groups, self.stepper));
        let Some(meeting) = conflicts.min_by_key(Vec::len) else {
            return Some(groups);
        };
        let mut sizes = vec![0; self.island_sizes.len()];
        for (island, size) in self.island_sizes.iter().enumerate() {
            sizes[groups.find(island)] += size;
        }
        let pairs = meeting
            .iter()
            .flat_map(|&one| meeting.iter().map(move |&other| (one, other)));
        let mut pairs = Vec::from_iter(pairs.filter(|(one, other)| one < other));
        // Where either of two neighbours would do, the smaller is taken, in any orientation.
        pairs.sort_by_key(|&(one, other)| sizes[one] + sizes[other]);
        pairs.into_iter().find_map(|(one, other)| {
            let mut joined = groups.clone();
            joined.join(one, other);
            self.find_grouping(joined)
        })
    }
}

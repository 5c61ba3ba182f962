//! The player: a place, a trail, a clock, and the arrows being held.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::steering::{route, steer};
use crate::geometry::maze::{AnyMaze, Cell, Direction};
use crate::shell::clock::TICK_S;

/// A tap takes one step. An arrow held this long goes on.
const TICKS_BEFORE_RUNNING: u32 = 12;
const TICKS_PER_RUNNING_STEP: u32 = 4;

#[derive(Component)]
pub(in crate::scenes::maze) struct Walker {
    cell: Cell,
    trail: HashMap<Cell, Footprints>,
    steps: u32,
    /// From the first step to the exit.
    ticks: u32,
    solved: bool,
    /// The latest last.
    held: Vec<Direction>,
    ticks_to_next_step: u32,
    /// An arrow has gone down in this frame.
    is_just_pressed: bool,
}

/// The sides of a cell that the player has crossed, as sets.
#[derive(Clone, Copy, Default)]
pub(in crate::scenes::maze) struct Footprints {
    pub ever: u8,
    /// Crossed an odd number of times, which in a perfect maze is the way back to the start.
    pub way_back: u8,
    last: Option<u8>,
}

impl Walker {
    pub fn new(start: Cell) -> Self {
        Self {
            cell: start,
            trail: HashMap::new(),
            steps: 0,
            ticks: 0,
            solved: false,
            held: Vec::new(),
            ticks_to_next_step: 0,
            is_just_pressed: false,
        }
    }

    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn trail(&self) -> impl Iterator<Item = (Cell, Footprints)> {
        self.trail
            .iter()
            .map(|(&cell, &footprints)| (cell, footprints))
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_S
    }

    pub fn has_solved(&self) -> bool {
        self.solved
    }

    pub fn is_on_the_clock(&self) -> bool {
        self.steps > 0 && !self.solved
    }

    pub fn press(&mut self, direction: Direction, maze: &AnyMaze) {
        self.release(direction);
        self.held.push(direction);
        self.ticks_to_next_step = TICKS_BEFORE_RUNNING;
        self.is_just_pressed = true;
        self.step(direction, maze);
    }

    pub fn release(&mut self, direction: Direction) {
        self.held.retain(|&held| held != direction);
    }

    pub fn end_frame(&mut self) {
        self.is_just_pressed = false;
    }

    /// Runs the clock, and the player too while an arrow is held.
    pub fn advance(&mut self, maze: &AnyMaze) {
        self.solved |= self.cell == maze.exit();
        self.ticks += u32::from(self.is_on_the_clock());
        // A game that wakes from rest has many ticks in one frame, all from before the press.
        if self.is_just_pressed {
            self.ticks_to_next_step = TICKS_BEFORE_RUNNING;
        }
        self.ticks_to_next_step = self.ticks_to_next_step.saturating_sub(1);
        // With two arrows held, the later one takes the first turning that it can.
        let open = self
            .held
            .iter()
            .rev()
            .find(|&&held| self.side_for(held, maze).is_some());
        if let (0, Some(&direction)) = (self.ticks_to_next_step, open) {
            self.ticks_to_next_step = TICKS_PER_RUNNING_STEP;
            self.step(direction, maze);
        }
    }

    fn side_for(&self, arrow: Direction, maze: &AnyMaze) -> Option<u8> {
        let last = self.trail.get(&self.cell).and_then(|it| it.last);
        steer(maze, self.cell, arrow, last)
    }

    fn step(&mut self, arrow: Direction, maze: &AnyMaze) {
        if let Some(side) = self.side_for(arrow, maze) {
            self.cross(side, maze);
        }
    }

    /// Walks to the cell at `place`, if it is a few steps away.
    pub fn go_to(&mut self, place: Vec2, maze: &AnyMaze) {
        for side in route(maze, self.cell, place) {
            self.cross(side, maze);
        }
    }

    fn cross(&mut self, side: u8, maze: &AnyMaze) {
        let beyond = maze.layout().beside(self.cell, side);
        let Some((next, back)) = beyond.filter(|_| !self.solved) else {
            return;
        };
        for (cell, side) in [(self.cell, side), (next, back)] {
            let footprints = self.trail.entry(cell).or_default();
            footprints.ever |= 1 << side;
            footprints.way_back ^= 1 << side;
            footprints.last = Some(side);
        }
        self.cell = next;
        self.steps += 1;
        self.solved = next == maze.exit();
    }
}

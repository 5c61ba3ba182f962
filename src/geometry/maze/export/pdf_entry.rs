//! Draws one maze of a PDF, with its number, a line for a name, and its seed.

use glam::{Vec2, vec2};

use super::Picture;
use super::lines::{Bend, PATH_WIDTH, WALL_WIDTH};
use crate::export::print::{Align, Area, Colour, Page, Path, Pen, TextStyle};
use crate::geometry::maze::AnyMaze;
use crate::geometry::maze::tiling::Wall;

// In points.
pub(super) const HEAD_HEIGHT: f32 = 28.0;
pub(super) const FOOT_HEIGHT: f32 = 20.0;
const MOST_WALL_WIDTH: f32 = 2.2;
/// The glow around an end, by which the eye finds it among small cells.
const LEAST_HALO_RADIUS: f32 = 10.0;

/// Tells the corridors of a masked maze from its holes.
const FLOOR: Colour = Colour([252, 243, 214]);
const PATH: Colour = Colour([96, 160, 255]);
const START: Colour = Colour([0, 150, 70]);
const START_HALO: Colour = Colour([150, 230, 175]);
const FINISH_HALO: Colour = Colour([255, 180, 170]);

/// One maze on a page, with the words around it.
pub(super) struct Entry<'a> {
    pub(super) number: u32,
    pub(super) maze: &'a AnyMaze,
    pub(super) is_answer: bool,
    /// What makes this maze again.
    pub(super) recipe: String,
}

impl Entry<'_> {
    pub(super) fn draw(&self, page: &mut Page, area: Area, cell: f32) {
        let picture = self.maze.picture(self.is_answer);
        let (min, max) = picture.layout.bounds();
        let size = (max - min) * cell;
        let spare = area.size().y - HEAD_HEIGHT - FOOT_HEIGHT - size.y;
        let top = area.min.y + HEAD_HEIGHT + spare / 4.0;
        let corner = vec2(area.centre().x - size.x / 2.0, top);
        draw_maze(page, picture, |place| corner + (place - min) * cell, cell);
        self.draw_head(page, area);
        let foot = vec2(area.min.x, top + size.y + FOOT_HEIGHT - 5.0);
        self.draw_foot(page, foot, area.max.x);
    }

    fn draw_head(&self, page: &mut Page, area: Area) {
        let (left, right) = (
            area.min + Vec2::Y * 15.0,
            vec2(area.max.x, area.min.y + 15.0),
        );
        let word = if self.is_answer { "Answer" } else { "Maze" };
        let heading = format!("{word} {}", self.number);
        let taken = page.text(&heading, left, TextStyle::sized(14.0).bold());
        let style = TextStyle::sized(11.0).aligned(Align::Right);
        if self.is_answer {
            let steps = self.maze.statistics().solution_length;
            let unit = if steps == 1 { "step" } else { "steps" };
            page.text(&format!("{steps} {unit}"), right, style);
        } else {
            let line = right.with_x((left.x + taken + 50.0).max(right.x - 220.0));
            page.text("Name", line - Vec2::X * 5.0, style);
            let pen = Pen::new(0.5, Colour::GREY);
            page.stroke(Path::new().polyline([line + Vec2::Y, right + Vec2::Y]), pen);
        }
    }

    fn draw_foot(&self, page: &mut Page, mut at: Vec2, right: f32) {
        for (word, mark) in [("Start", draw_start as Mark), ("Finish", draw_finish)] {
            mark(page, at + vec2(4.0, -3.2), 4.0);
            at.x += 11.0;
            at.x += page.text(word, at, TextStyle::sized(9.0)) + 9.0;
        }
        let style = (TextStyle::sized(8.0).coloured(Colour::GREY)).aligned(Align::Right);
        page.text(&self.recipe, at.with_x(right), style.within(right - at.x));
    }
}

fn draw_maze(page: &mut Page, picture: Picture, to_page: impl Fn(Vec2) -> Vec2, cell: f32) {
    if picture.layout.is_masked() {
        let mut floor = Path::new();
        for corners in picture.floors() {
            floor.polygon(corners.into_iter().map(&to_page));
        }
        page.fill(&floor, FLOOR);
    }
    let ends = picture.ends().into_iter().flatten().map(&to_page);
    let ends = Vec::from_iter(ends);
    for (&end, colour) in ends.iter().zip([START_HALO, FINISH_HALO]) {
        let radius = LEAST_HALO_RADIUS.max(0.44 * cell);
        page.fill(Path::new().circle(end, radius), colour);
    }

    let mut path = Path::new();
    for Bend(points) in picture.path() {
        let [from, control, to] = points.map(&to_page);
        let controls = [from, to].map(|end| end.lerp(control, 2.0 / 3.0));
        path.move_to(from).cubic_to(controls, to);
    }
    page.stroke(&path, Pen::new(PATH_WIDTH * cell, PATH));

    let mut walls = Path::new();
    for wall in picture.walls() {
        let start = to_page(wall.at(0.0));
        match wall {
            Wall::Straight(_, end) => walls.polyline([start, to_page(end)]),
            Wall::Arc { from, to, .. } => {
                (walls.move_to(start)).arc(to_page(Vec2::ZERO), start, to - from)
            }
        };
    }
    let width = (WALL_WIDTH * cell).min(MOST_WALL_WIDTH);
    page.stroke(&walls, Pen::new(width, Colour::BLACK));
    for (&end, mark) in ends.iter().zip([draw_start as Mark, draw_finish]) {
        mark(page, end, 0.33 * cell);
    }
}

/// Draws a sign with this centre and radius. The two differ in shape, for a photocopy's sake.
type Mark = fn(&mut Page, Vec2, f32);

fn draw_start(page: &mut Page, centre: Vec2, radius: f32) {
    page.fill(Path::new().circle(centre, 0.9 * radius), START);
    page.fill(Path::new().circle(centre, 0.5 * radius), Colour::WHITE);
}

fn draw_finish(page: &mut Page, centre: Vec2, radius: f32) {
    let corners = (0..10_u8).map(|corner| {
        let direction = Vec2::from_angle(f32::from(corner) * std::f32::consts::TAU / 10.0);
        centre - direction.perp() * radius * [1.1, 0.5][usize::from(corner % 2)]
    });
    page.fill(Path::new().polygon(corners), Colour::RED);
}

//! A worksheet: steps 0 to n side by side and a table to fill in, with the answers on a second page.

use glam::{DVec2, Vec2, vec2};

use super::drawing::{Drawing, Style};
use super::measures::Measures;
use super::table::Table;
use super::words;
use crate::export::print::{
    Align, Area, Colour, Document, FindFont, Orientation, Page, Path, Pen, PrintOptions, TextStyle,
    Unprintable,
};
use crate::geometry::fractal::Fractal;
use crate::geometry::fractal::rule::walk::bounds_of;

/// The last step whose picture and row still fit a page.
pub(super) const MAX_DEPTH: u32 = 15;

// All lengths are in points.
const TEXT: TextStyle = TextStyle::sized(10.5);
const SMALL_TEXT: TextStyle = TextStyle::sized(8.5).coloured(Colour::GREY);
const LINE_HEIGHT: f32 = 14.0;
const GAP: f32 = 12.0;
/// The least and the greatest height of a row of the table.
const ROW_HEIGHTS: (f32, f32) = (14.0, 27.0);
const TABLE_HEAD: f32 = 30.0;
const STEP_COLUMN: f32 = 70.0;
/// The table takes up to this share of the room under the heading.
const TABLE_SHARE: f32 = 0.52;
const RULING: Pen = Pen::new(0.5, Colour::GREY);
/// Each step is framed, or Cantor's gaps would run into those between the steps.
const FRAME: Pen = Pen::new(0.4, Colour([190; 3]));
const PADDING: f32 = 6.0;
const MIN_TEXT_SIZE: f32 = 2.5;
/// A number is written in its exact form if that takes at most this many characters.
const MAX_NUMBER_CHARACTERS: usize = 24;

pub(super) fn pdf(
    fractal: &Fractal,
    seed: u64,
    options: &PrintOptions,
    find_font: FindFont,
) -> Result<Vec<u8>, Unprintable> {
    let own_title = words::title(fractal);
    let title = options.title().unwrap_or_else(|| own_title.into());
    let drawing = |depth| Drawing::new(&fractal.at_depth(depth), seed);
    let drawings = Vec::from_iter((0..=fractal.depth).map(drawing));
    let measures = Measures::of(fractal, seed);
    let table = Table::new(
        &measures,
        fractal.depth,
        MAX_DEPTH + 1,
        MAX_NUMBER_CHARACTERS,
    );

    let mut document = Document::new(options.paper, &title, find_font);
    for has_answers in [false, true] {
        let page = &mut document.page(Orientation::Portrait);
        let mut room = heading(page, &title, has_answers);
        let name = (title != own_title).then(|| format!("{own_title}."));
        let task =
            "Fill in the table. What does a step multiply each measure by, and where does it lead?";
        let about = [
            name.as_deref().unwrap_or(""),
            words::explanation(fractal),
            &measures.given,
            words::credit(fractal),
        ];
        room = paragraph(page, room, &about.join(" "), TEXT);
        let notes = match has_answers {
            true => measures.notes.join(" "),
            false => {
                room = paragraph(page, room, task, TEXT.bold());
                String::new()
            }
        };

        let rows = table.steps.len() as f32 + 3.0;
        let row_height =
            ((TABLE_SHARE * room.size().y - TABLE_HEAD) / rows).clamp(ROW_HEIGHTS.0, ROW_HEIGHTS.1);
        let below = TABLE_HEAD + rows * row_height + 2.0 * (GAP + LINE_HEIGHT);
        room.min.y += GAP;
        room.min.y = steps(page, room.split_top(room.size().y - below).0, &drawings) + GAP;
        room.min.y = measures_table(page, room, &table, row_height, has_answers);
        paragraph(page, room, &notes, SMALL_TEXT);
    }
    document.finish()
}

/// Writes the title and a line for the pupil's name, and returns the room below them.
fn heading(page: &mut Page, title: &str, has_answers: bool) -> Area {
    const NAME_WIDTH: f32 = 190.0;
    let (top, rest) = page.area().split_top(26.0);
    let (left, right) = (top.bottom_left() - vec2(0.0, 8.0), top.max - vec2(0.0, 8.0));
    let style = TextStyle::sized(20.0).bold();
    page.text(title, left, style.within(top.size().x - NAME_WIDTH - GAP));
    if has_answers {
        page.text("Answers", right, style.aligned(Align::Right));
    } else {
        let start = right - Vec2::X * NAME_WIDTH;
        let width = page.text("Name ", start, TEXT);
        page.stroke(
            Path::new().polyline([start + Vec2::X * width, right]),
            RULING,
        );
    }
    rest
}

/// Writes `text` wrapped at the top of `room`, and returns the room below it.
fn paragraph(page: &mut Page, mut room: Area, text: &str, style: TextStyle) -> Area {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        let longer = lines.last().map(|line| format!("{line} {word}"));
        match longer.filter(|line| page.text_width(line, style) <= room.size().x) {
            Some(longer) => *lines.last_mut().expect("it is longer than the last") = longer,
            None => lines.push(word.into()),
        }
    }
    for line in lines {
        room.min.y += LINE_HEIGHT;
        page.text(&line, room.min, style.within(room.size().x));
    }
    room
}

/// Draws all steps to one scale, in as many columns as make them largest. Returns the y where they end.
fn steps(page: &mut Page, room: Area, drawings: &[Drawing]) -> f32 {
    let corners = drawings.iter().flat_map(|it| [it.low, it.high]);
    let (low, high) = bounds_of(corners).unwrap_or_default();
    let size = (high - low).as_vec2().max(Vec2::splat(1e-6));
    let count = drawings.len() as u32;
    let pitch =
        |columns: u32| (room.size() + GAP) / vec2(columns as f32, count.div_ceil(columns) as f32);
    let scale = |columns| {
        ((pitch(columns) - GAP - 2.0 * PADDING - Vec2::Y * LINE_HEIGHT) / size).min_element()
    };
    let columns = (count.min(2)..=count).max_by(|&a, &b| scale(a).total_cmp(&scale(b)));
    let columns = columns.unwrap_or(1);
    let (scale, rows) = (scale(columns), count.div_ceil(columns));
    let room = (room
        .split_top(rows as f32 * (size.y * scale + 2.0 * PADDING + LINE_HEIGHT + GAP) - GAP))
    .0;
    for ((step, drawing), cell) in drawings
        .iter()
        .enumerate()
        .zip(room.grid(columns, rows, GAP))
    {
        let centre = cell.centre() - Vec2::Y * LINE_HEIGHT / 2.0;
        let place =
            |point: DVec2| centre + (point - low.midpoint(high)).as_vec2() * vec2(scale, -scale);
        page.stroke(Path::new().rectangle(cell), FRAME);
        draw(page, drawing, place, scale);
        let caption = vec2(centre.x, cell.max.y - PADDING);
        page.text(
            &format!("Step {step}"),
            caption,
            SMALL_TEXT.aligned(Align::Centre),
        );
    }
    room.max.y
}

fn draw(page: &mut Page, drawing: &Drawing, place: impl Fn(DVec2) -> Vec2, scale: f32) {
    for layer in &drawing.layers {
        let (mut path, colour) = (Path::new(), Colour(layer.ink));
        for shape in layer.shapes() {
            let points = shape.iter().map(|&point| place(point));
            match layer.style {
                Style::Filled => path.polygon(points),
                Style::Lines { .. } => path.polyline(points),
                Style::Dots { .. } => {
                    path.polyline([0.0, 0.02].map(|x| place(shape[0]) + Vec2::X * x))
                }
            };
        }
        let width = match layer.style {
            Style::Filled => {
                page.fill(&path, colour);
                continue;
            }
            Style::Lines { segment } => (0.25 * segment as f32 * scale).clamp(0.3, 1.1),
            Style::Dots { diameter } => (diameter as f32 * scale).max(0.25),
        };
        page.stroke(&path, Pen::new(width, colour));
    }
    for label in &drawing.labels {
        let size = label.size as f32 * scale;
        let style = TextStyle::sized(size).coloured(Colour(label.ink));
        if size >= MIN_TEXT_SIZE {
            let baseline = place(label.baseline());
            page.text(&label.text, baseline, style.bold().aligned(Align::Centre));
        }
    }
}

/// Draws the table, and returns the y where it ends. Without the answers, step 0 is filled in as an example.
fn measures_table(
    page: &mut Page,
    room: Area,
    table: &Table,
    row_height: f32,
    has_answers: bool,
) -> f32 {
    let columns = table.names.len();
    let width = (room.size().x - STEP_COLUMN) / (columns - 1) as f32;
    let edge = |column: usize| match column {
        0 => room.min.x,
        _ => room.min.x + STEP_COLUMN + (column - 1) as f32 * width,
    };
    let write = |page: &mut Page, texts: &[String], y: f32, style: TextStyle| {
        for (column, text) in texts.iter().enumerate() {
            let (left, right) = (edge(column), edge(column + 1));
            let style = style.aligned(Align::Centre).within(right - left - 6.0);
            page.text(text, vec2(left.midpoint(right), y), style);
        }
    };
    let unit = |unit: &String| {
        if unit.is_empty() {
            unit.clone()
        } else {
            format!("in {unit}")
        }
    };
    write(page, &table.names, room.min.y + 13.0, TEXT.bold());
    write(
        page,
        &Vec::from_iter(table.units.iter().map(unit)),
        room.min.y + 24.0,
        SMALL_TEXT,
    );

    let (mut lines, mut y) = (Path::new(), room.min.y + TABLE_HEAD);
    let rows = table.steps.iter().chain([&table.ratios, &table.limits]);
    let baseline = |top: f32| top + row_height / 2.0 + 3.7;
    for (index, row) in rows.enumerate() {
        let shown = if has_answers || index == 0 {
            columns
        } else {
            1
        };
        write(page, &row[..shown], baseline(y), TEXT);
        lines.polyline([vec2(room.min.x, y), vec2(room.max.x, y)]);
        y += row_height;
    }
    for column in 1..columns {
        lines.polyline([vec2(edge(column), room.min.y), vec2(edge(column), y)]);
    }
    if let Some(dimension) = &table.dimension {
        let answer = if has_answers { dimension.as_str() } else { "" };
        let at = vec2(room.min.x + GAP, baseline(y));
        page.text(&format!("Dimension of the limit: {answer}"), at, TEXT);
        lines.polyline([vec2(room.min.x, y), vec2(room.max.x, y)]);
        y += row_height;
    }
    lines.rectangle(room.split_top(y - room.min.y).0);
    page.stroke(&lines, RULING);
    y
}

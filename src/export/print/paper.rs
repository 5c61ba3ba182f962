//! Sizes of paper, and parts of a page.

use glam::{Vec2, vec2};

pub(crate) const MAX_TITLE_LETTERS: usize = 120;
/// The margin is about 14 mm, which is more than printers leave blank.
const MARGIN: f32 = 40.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    Portrait,
    Landscape,
}

impl Paper {
    pub(crate) const ALL: [Self; 2] = [Self::A4, Self::Letter];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    pub(crate) fn size(self, orientation: Orientation) -> Vec2 {
        let upright = match self {
            Self::A4 => vec2(595.276, 841.89),
            Self::Letter => vec2(612.0, 792.0),
        };
        match orientation {
            Orientation::Portrait => upright,
            Orientation::Landscape => vec2(upright.y, upright.x),
        }
    }
}

/// The paper and the title, as chosen by flags or in a panel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PrintOptions {
    pub(crate) paper: Paper,
    /// The title as it was typed, which may be empty.
    pub(crate) title: String,
}

impl PrintOptions {
    /// Returns the title on one line, unless it is blank.
    pub(crate) fn title(&self) -> Option<String> {
        let words =
            (self.title).split(|letter: char| letter.is_whitespace() || letter.is_control());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        (!words.is_empty()).then(|| words.join(" "))
    }
}

/// A rectangle on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    /// The top left corner.
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Area {
    /// Returns the printable part of a page of this size.
    pub(crate) fn within_margins(max: Vec2) -> Self {
        let min = Vec2::ZERO;
        Self { min, max }.inset(MARGIN)
    }

    pub(crate) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(crate) fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn bottom_left(self) -> Vec2 {
        vec2(self.min.x, self.max.y)
    }

    /// Shrinks the area by this much on every side.
    pub(crate) fn inset(self, by: f32) -> Self {
        Self {
            min: self.min + by,
            max: self.max - by,
        }
    }

    /// Splits the area into a strip of this height along the top, and what is below it.
    pub(crate) fn split_top(self, height: f32) -> (Self, Self) {
        let (mut top, mut rest) = (self, self);
        top.max.y = self.min.y + height;
        rest.min.y = top.max.y;
        (top, rest)
    }

    /// Splits the area into equal parts with a `gap` between them, in reading order.
    pub(crate) fn grid(self, columns: u32, rows: u32, gap: f32) -> impl Iterator<Item = Self> {
        let pitch = (self.size() + gap) / vec2(columns as f32, rows as f32);
        (0..columns * rows).map(move |place| {
            let min = self.min + pitch * vec2((place % columns) as f32, (place / columns) as f32);
            let max = min + pitch - gap;
            Self { min, max }
        })
    }
}

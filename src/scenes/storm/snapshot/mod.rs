//! All that a landscape is beyond its seed, and the file that keeps it.

mod fields;

use std::fmt::Write;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use bevy::prelude::*;
use toml_edit::Document;

use self::fields::{Fields, line_at, tidied};
use super::lands;
use super::model::WORLD;
use super::model::cycle::{Cycle, Phase};
use super::model::day::{Day, HOURS};
use super::model::land::{Land, Landscape};
use super::model::planter::{MAX_FIGURES, MAX_TREES};
use super::model::terrain::Relief;
use super::model::tree::{LIVES, Storey, Tree, figures_among};
use super::model::weather::{Held, MAX_WIND_M_PER_S};
use crate::geometry::landscape::tree::{FigureTree, Species};
use crate::platform::files;
use crate::shell::seed::Seed;

/// Version 2 added figures. A landscape without any is written as version 1, which older games open.
const FORMAT_VERSION: u64 = 2;
const MAX_FILE_BYTES: u64 = 1 << 20;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub landscape: Landscape,
    pub relief: Relief,
    pub hour: f64,
    pub cycle: Cycle,
    pub held: Held,
    /// Whether the player has planted in it.
    pub is_tended: bool,
    /// The canopy first. `None` for a landscape that is still to be planted from its seed.
    pub trees: Option<Vec<Tree>>,
}

impl Snapshot {
    /// As its seed makes it, in a storm at dusk.
    pub fn new(landscape: Landscape) -> Self {
        Self {
            landscape,
            relief: default(),
            hour: Day::default().hour,
            cycle: Cycle::at(default()),
            held: default(),
            is_tended: false,
            trees: None,
        }
    }

    /// The same in `land`. If that is another one, its trees are planted anew.
    pub fn moved_to(self, land: &'static Land) -> Self {
        if std::ptr::eq(land, self.landscape.land) {
            return self;
        }
        let landscape = Landscape::new(land, self.landscape.seed);
        self.with_new(landscape)
    }

    /// Another landscape, at the same hour and in the same weather.
    pub fn with_new(self, landscape: Landscape) -> Self {
        Self {
            landscape,
            is_tended: false,
            trees: None,
            ..self
        }
    }

    pub fn to_text(&self) -> String {
        let Self {
            landscape,
            relief,
            cycle,
            held,
            ..
        } = self;
        let figures = figures_among(self.trees.iter().flatten());
        let version = if figures.is_empty() {
            1
        } else {
            FORMAT_VERSION
        };
        let mut text = format!("# A Thunderhead landscape.\nversion = {version}\n");
        let mut put =
            |key: &str, value: &dyn std::fmt::Debug| _ = writeln!(text, "{key} = {value:?}");
        put("land", &landscape.name);
        put("classic", &landscape.climate.is_none());
        // TOML's whole numbers end at 2^63.
        match i64::try_from(landscape.seed.0) {
            Ok(seed) => put("seed", &seed),
            Err(_) => put("seed", &landscape.seed.0.to_string()),
        }
        put("roughness", &relief.roughness);
        put("ground", &relief.ground);
        put("spacing", &relief.spacing);
        put("range_width", &relief.range_width);
        put("hour", &self.hour);
        put("phase", &cycle.phase.name());
        put("progress", &cycle.progress);
        put("storms", &cycle.storms);
        let parts = [held.wind, held.rain, held.strength, held.branching];
        for (key, value) in ["wind", "rain", "strength", "branching"]
            .into_iter()
            .zip(parts)
        {
            value.inspect(|value| put(key, value));
        }
        put("tended", &self.is_tended);
        if !figures.is_empty() {
            let texts = figures
                .iter()
                .map(|it| format!("{},\n", toml_edit::Value::from(&it.text)));
            text += &format!("figures = [\n{}]\n", String::from_iter(texts));
        }
        text += "trees = [\n";
        for tree in self.trees.iter().flatten() {
            let Tree {
                root,
                height,
                species,
                variant,
                quirk,
                lives,
                charring,
                ..
            } = tree;
            let figure = (figures
                .iter()
                .position(|it| Some(it) == tree.figure.as_ref()))
            .map_or(String::new(), |place| format!(" figure = {place},"));
            _ = writeln!(
                text,
                "  {{ species = {:?},{figure} x = {:?}, height = {height:?}, variant = {variant}, quirk = {quirk:?}, lives = {lives}, char = {charring:?} }},",
                species.name(),
                root.x,
            );
        }
        text + "]\n"
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write(path, |file| file.write_all(self.to_text().as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::read_from(files::open(path)?);
        read().with_context(|| path.display().to_string())
    }

    pub fn read_from(stream: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= MAX_FILE_BYTES,
            "a landscape may be up to 1 MiB"
        );
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)
    }

    fn parse(text: &str) -> Result<Self> {
        let text = tidied(text);
        let document = Document::parse(text.as_str()).map_err(|error| {
            let line = line_at(&text, error.span().map_or(0, |span| span.start));
            anyhow!("line {line}: {}", error.message().replace('\n', ", "))
        })?;
        let file = Fields {
            table: document.as_table(),
            text: &text,
            start: text.len(),
        };
        ensure!(
            file.table.contains_key("version"),
            "line 1: it is no landscape, since it has no version"
        );
        let version = file.need("version", "a whole number", |text| text.parse::<u64>().ok())?;
        ensure!(version <= FORMAT_VERSION, "it is from a newer Thunderhead");
        file.refuse_keys_other_than(
            "version land classic seed roughness ground spacing range_width hour phase progress \
            storms wind rain strength branching tended figures trees",
        )?;

        let switch = |key| file.get(key, "true or false", |text| text.parse::<bool>().ok());
        let is_classic = switch("classic")?.unwrap_or_default();
        let land = file.need("land", "the name of a land", lands::named)?;
        let land = if is_classic { &lands::CLASSIC } else { land };
        let seed = file.need("seed", "a whole number", |text| text.parse().ok())?;
        let usual = Relief::default();
        let phase = file.get("phase", "clear, building, storm or passing", Phase::named)?;
        let cycle = Cycle::at(phase.unwrap_or_default());
        Ok(Self {
            landscape: Landscape::new(land, Seed(seed)),
            relief: Relief {
                roughness: file
                    .number("roughness", 0.0..=20.0)?
                    .unwrap_or(usual.roughness),
                ground: file.number("ground", 0.0..=720.0)?.unwrap_or(usual.ground),
                spacing: file
                    .number("spacing", 0.5..=640.0)?
                    .unwrap_or(usual.spacing),
                range_width: file
                    .number("range_width", 1.0..=5120.0)?
                    .unwrap_or(usual.range_width),
            },
            hour: file
                .number("hour", 0.0..=HOURS)?
                .unwrap_or(Day::default().hour)
                % HOURS,
            cycle: Cycle {
                progress: file.number("progress", SHARE)?.unwrap_or(cycle.progress),
                storms: file.number("storms", 0..=u32::MAX)?.unwrap_or_default(),
                ..cycle
            },
            held: Held {
                wind: file.number("wind", -MAX_WIND_M_PER_S..=MAX_WIND_M_PER_S)?,
                rain: file.number("rain", SHARE)?,
                strength: file.number("strength", SHARE)?,
                branching: file.number("branching", SHARE)?,
            },
            is_tended: switch("tended")?.unwrap_or(true),
            trees: Some(file.trees(land)?),
        })
    }
}

impl Fields<'_> {
    fn figures(&self) -> Result<Vec<Arc<FigureTree>>> {
        let Some(item) = self.table.get("figures") else {
            return Ok(Vec::new());
        };
        let line = self.line_of(Some(item));
        let wrong = || anyhow!("line {line}: figures must be a list of up to {MAX_FIGURES} texts");
        let list = item.as_array().filter(|list| list.len() <= MAX_FIGURES);
        let figure = |(place, value): (usize, &toml_edit::Value)| {
            FigureTree::parse(value.as_str().ok_or_else(wrong)?)
                .with_context(|| format!("line {line}: in figure {place}"))
        };
        list.ok_or_else(wrong)?
            .iter()
            .enumerate()
            .map(figure)
            .collect()
    }

    /// They come last and are needed, so a file that is cut short is always noticed.
    fn trees(&self, land: &Land) -> Result<Vec<Tree>> {
        let item = self
            .table
            .get("trees")
            .ok_or_else(|| self.missing("trees"))?;
        let wrong = || {
            anyhow!(
                "line {}: trees must be a list of up to {MAX_TREES} trees",
                self.line_of(Some(item))
            )
        };
        let list = item
            .as_array()
            .filter(|list| list.len() <= MAX_TREES)
            .ok_or_else(wrong)?;
        let figures = self.figures()?;
        let tree = |(place, value): (usize, &toml_edit::Value)| {
            let table = value.as_inline_table().ok_or_else(wrong)?;
            let start = value.span().map_or(0, |span| span.start);
            Fields {
                table,
                start,
                ..*self
            }
            .tree(land, Storey::after(place), &figures)
        };
        list.iter().enumerate().map(tree).collect()
    }

    fn tree(&self, land: &Land, storey: Storey, figures: &[Arc<FigureTree>]) -> Result<Tree> {
        self.refuse_keys_other_than("species figure x height variant quirk lives char")?;
        let needed = |key, range| self.number(key, range)?.ok_or_else(|| self.missing(key));
        let variants = land.flora.variants.clone();
        let species = self.need("species", "the name of a species", Species::named)?;
        let figure = (species == Species::Figure).then(|| {
            let listed = |text: &str| figures.get(text.parse::<usize>().ok()?).cloned();
            self.need("figure", "the place of one in figures, from 0", listed)
        });
        Ok(Tree {
            species,
            figure: figure.transpose()?,
            root: vec2(needed("x", 0.0..=WORLD.x)?, 0.0),
            height: needed("height", 1.0..=400.0)?,
            variant: self
                .number("variant", variants.clone())?
                .unwrap_or(*variants.start()),
            quirk: self.number("quirk", -1.0..=1.0)?.unwrap_or_default(),
            storey,
            lives: self.number("lives", 1..=LIVES)?.unwrap_or(LIVES),
            growth: 1.0,
            charring: self.number("char", SHARE)?.unwrap_or_default(),
        })
    }
}

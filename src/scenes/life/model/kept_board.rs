//! The board as an autosaved document, which is kept between sessions.
//!
//! The document is a macrocell file of the generation on screen, so any Life program opens it. Its
//! comments hold the rest: the start and the last edit, each as a macrocell that is gzipped and in
//! base64, and then a summary line with the format's version. Version 1 has only the summary.

use std::io::{BufWriter, Read};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::thumbnail;
use super::version::{Origin, Version};
use crate::automaton::{Format, Notes, RuleFinder, Universe};
use crate::scenes::life::SCENE;
use crate::shell::documents::{Document, Kind};
use crate::support::words::grouped;

const SUMMARY: &str = "Thunderhead autosave ";
const START: &str = "Thunderhead start: ";
const EDITED: &str = "Thunderhead edited: ";
/// Each comment holds at most this many bytes, so that it fits other programs' line buffers.
const BYTES_PER_COMMENT: usize = 1500;
const CUT_SHORT: &str = "the file is cut short, or another program has changed it";

/// A board as the player left it.
#[derive(Clone)]
pub(crate) struct KeptBoard {
    pub version: Version,
    pub is_running: bool,
}

impl Document for KeptBoard {
    fn kind() -> Kind {
        Kind {
            scene: SCENE,
            noun: "board",
            extension: "mc",
        }
    }

    fn from_text(text: &str) -> Result<Self> {
        let mut now = read(text.as_bytes())?;
        let comments = OwnComments::take_from(&mut now);
        // Files from before version 1 have no summary, but were never empty.
        ensure!(
            comments.summary.is_some() || now.extent().is_some(),
            CUT_SHORT
        );
        let is_unchanged = (comments.summary.as_ref()).is_some_and(|it| it.contains("unchanged"));
        let mut kept = comments.complete(now)?;
        if !is_unchanged {
            kept.version.origin = Origin::Player;
        }
        Ok(kept)
    }

    fn to_text(&self) -> Result<String> {
        let Version {
            now, edited, start, ..
        } = &self.version;
        let mut file = now.clone();
        // Remove the player's comments that look like ours, or the file could not be read back.
        OwnComments::take_from(&mut file);
        let comments = &mut file.notes.comments;
        if start.generation() < edited.generation() {
            comments.extend(pack(START, start)?);
        }
        if edited.generation() < now.generation() {
            comments.extend(pack(EDITED, edited)?);
        }
        let state = if self.is_running { "running" } else { "paused" };
        let mut summary = format!("{SUMMARY}2: {}, {state}", describe(now));
        if self.version.origin == Origin::Opened {
            summary += ", unchanged";
        }
        if self.version.has_chosen_rule {
            summary += ", chosen rule";
        }
        if self.version.has_pasted_notes {
            summary += ", pasted notes";
        }
        comments.push(summary);
        let mut text = Vec::new();
        file.write(Format::Macrocell, &mut text)?;
        Ok(String::from_utf8(text)?)
    }

    fn title(&self) -> String {
        let cells = match self.pictured().population() {
            1 => "1 cell".into(),
            count => format!("{} cells", grouped(count)),
        };
        format!("{}, {cells}", self.version.now.name().unwrap_or("Board"))
    }

    fn draw_thumbnail(&self, picture: &mut tiny_skia::Pixmap) {
        thumbnail::draw(self.pictured(), picture);
    }
}

impl KeptBoard {
    /// Returns the cells for the thumbnail and title: the last edit, which the player will know.
    fn pictured(&self) -> &Universe {
        &self.version.edited
    }
}

/// Makes a board from an opened pattern. If the file is one of our documents, its first generation
/// and last edit are restored too.
pub(crate) fn version_of(mut pattern: Universe) -> Version {
    match OwnComments::take_from(&mut pattern).complete(pattern.clone()) {
        Ok(kept) => kept.version,
        Err(error) => {
            pattern.notes.warnings.push(error.to_string());
            Version::starting_with(pattern)
        }
    }
}

/// The comments in which a document stores its summary, first generation and last edit.
struct OwnComments {
    summary: Option<String>,
    start: String,
    edited: String,
}

impl OwnComments {
    fn take_from(pattern: &mut Universe) -> Self {
        let mut take = |prefix: &str| {
            let comments = &mut pattern.notes.comments;
            let lines = comments.extract_if(.., |line| line.starts_with(prefix));
            Vec::from_iter(lines.map(|line| line[prefix.len()..].to_owned()))
        };
        Self {
            summary: take(SUMMARY).pop(),
            start: take(START).concat(),
            edited: take(EDITED).concat(),
        }
    }

    /// Checks `now` against the summary, and adds the earlier generations to it.
    fn complete(self, now: Universe) -> Result<KeptBoard> {
        let summary = self.summary.unwrap_or_default();
        let expected = match summary.split(':').next() {
            Some("") => String::new(),
            Some("1") => format!("1: {} cells", now.population()),
            Some("2") => format!("2: {},", describe(&now)),
            _ => bail!("the board is from a newer Thunderhead"),
        };
        // A file that is cut off just after a node would still parse.
        ensure!(summary.starts_with(&expected), CUT_SHORT);
        let edited = unpack(&self.edited, &now)?;
        let version = Version {
            start: unpack(&self.start, &edited)?,
            edited,
            has_chosen_rule: summary.contains("chosen rule"),
            has_pasted_notes: summary.contains("pasted notes"),
            ..Version::starting_with(now)
        };
        let is_running = !summary.contains("paused");
        Ok(KeptBoard {
            version,
            is_running,
        })
    }
}

fn describe(universe: &Universe) -> String {
    let (width, height) = (universe.extent()).map_or((0, 0), |area| (area.width, area.height));
    let (cells, generation) = (universe.population(), universe.generation());
    format!("{cells} cells in {width}x{height} at generation {generation}")
}

fn read(macrocell: impl Read) -> Result<Universe> {
    let mut universe = Universe::read(macrocell, &RuleFinder::default())?;
    // The reader warns of an empty board, but here the summary says whether it should be empty.
    universe.notes.warnings.clear();
    Ok(universe)
}

fn pack(prefix: &str, universe: &Universe) -> Result<Vec<String>> {
    let mut cells = universe.clone();
    cells.notes = Notes::default();
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    cells.write(Format::Macrocell, BufWriter::new(&mut packer))?;
    let packed = packer.finish()?;
    let chunks = packed.chunks(BYTES_PER_COMMENT);
    Ok(Vec::from_iter(
        chunks.map(|chunk| format!("{prefix}{}", BASE64.encode(chunk))),
    ))
}

/// Decodes a stored generation that comes before `later`. Returns `later` if none was stored.
fn unpack(packed: &str, later: &Universe) -> Result<Universe> {
    if packed.is_empty() {
        return Ok(later.clone());
    }
    let bytes = BASE64.decode(packed).ok().context(CUT_SHORT)?;
    let mut earlier = read(GzDecoder::new(&*bytes)).context(CUT_SHORT)?;
    ensure!(earlier.generation() < later.generation(), CUT_SHORT);
    earlier.notes = later.notes.clone();
    Ok(earlier)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_comes_back_under_any_rule_with_any_comments_and_also_empty() {
        for text in [
            "x = 1, y = 1, rule = Drift:T9,9\nB!\n@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202",
            "x = 2, y = 1, rule = LifeHistory\nDF!",
            "2o!",
            "x = 3, y = 1, rule = B03/S23\n3o!",
            "x = 3, y = 1, rule = B3/S23:K5*,4\n3o!",
            "x = 3, y = 1, rule = 345/2/4\nABC!",
            "#N Ünï\n#C @RULE Odd\n#C #G 9\n#C\n#C   x = 1, y = 1\n3o!",
        ] {
            let mut version = Version::starting_with(text.parse().unwrap());
            version.now.advance(3).unwrap();
            let left = KeptBoard {
                version,
                is_running: false,
            };
            let back = KeptBoard::from_text(&left.to_text().unwrap()).unwrap();
            assert!(!back.is_running);
            let [left, back] = [left.version, back.version];
            for (left, back) in [(left.now, back.now), (left.start, back.start)] {
                assert!(back.has_same_cells(&left) && back.notes == left.notes);
                assert_eq!(back.rule(), left.rule());
                assert_eq!(back.generation(), left.generation());
            }
        }
    }
}

//! The files of one kind of document.
//!
//! A document is an ordinary file with a random name, such as `documents/board-3f09c2a17be4.mc`.
//! Its [`Details`] lie beside it, under the same name with `.json` added. There is no index, so two
//! windows share nothing but a lock. The first release's `board.mc` to `board-9.mc` are documents
//! too, and stay where they are: one folder up.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};
use serde::{Deserialize, Serialize};
use tiny_skia::{Color, Pixmap};

use super::kind::{Document, Kind, THUMBNAIL_SIZE};
use crate::platform::files;
use crate::support::text;

const SUBFOLDER: &str = "documents";
const DETAILS_VERSION: u32 = 1;

/// A hash of a document's text, which shows whether another window has changed the file.
pub(super) type Revision = u64;

pub(super) fn revision_of(text: &str) -> Revision {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// Where a document is kept, and what this window last read or wrote there.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Location {
    pub file: String,
    /// This is `None` until the file is first written.
    pub revision: Option<Revision>,
}

impl Location {
    pub fn unused(kind: Kind) -> Self {
        let random = rand::random::<u64>() >> 16;
        Self {
            file: format!("{}-{random:012x}.{}", kind.noun, kind.extension),
            revision: None,
        }
    }
}

/// What the list shows of a document. Times are milliseconds since 1970, or 0 if unknown.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    version: u32,
    /// The name that the player gave it.
    pub name: Option<String>,
    pub title: String,
    pub changed_ms: u64,
    pub opened_ms: u64,
    /// Whether the player has turned down the offer to restore it.
    pub is_dismissed: bool,
    /// A PNG file in base64.
    picture: String,
}

impl Details {
    /// Takes the title and the picture from `content`.
    pub(super) fn describe(&mut self, content: &dyn Document) {
        self.title = content.title();
        self.picture = BASE64.encode(thumbnail_png(content).unwrap_or_default());
    }

    pub(super) fn has_picture(&self) -> bool {
        !self.picture.is_empty()
    }

    pub fn picture(&self) -> Option<image::RgbImage> {
        let png = BASE64.decode(&self.picture).ok()?;
        Some(image::load_from_memory(&png).ok()?.into_rgb8())
    }
}

fn thumbnail_png(content: &dyn Document) -> Option<Vec<u8>> {
    let (width, height) = THUMBNAIL_SIZE.into();
    let mut picture = Pixmap::new(width, height)?;
    picture.fill(Color::from_rgba8(0x0b, 0x0e, 0x24, 0xff));
    content.draw_thumbnail(&mut picture);
    let picture = DynamicImage::from(RgbaImage::from_raw(width, height, picture.take())?);
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::Sub);
    picture.into_rgb8().write_with_encoder(encoder).ok()?;
    Some(png)
}

pub(super) struct Folder {
    config: PathBuf,
    kind: Kind,
}

impl Folder {
    pub fn new(config: &Path, kind: Kind) -> Self {
        let config = config.into();
        Self { config, kind }
    }

    /// Returns the names of all documents, with the first release's from newest to oldest.
    pub fn files(&self) -> Vec<String> {
        let Kind {
            noun, extension, ..
        } = self.kind;
        let mut files = files::list(&self.config.join(SUBFOLDER));
        files.retain(|file| file.starts_with(noun) && file.ends_with(&format!(".{extension}")));
        files.sort();
        let old = self.first_release_files();
        files.extend(old.filter(|file| files::exists(&self.config.join(file))));
        files
    }

    pub fn read(&self, file: &str) -> io::Result<String> {
        read_text(&self.path(file))
    }

    /// Returns the stored details. Those that are missing or damaged give only the file's time.
    pub fn details(&self, file: &str) -> Result<Details> {
        let text = read_text(&self.details_path(file)).unwrap_or_default();
        let json = serde_json::from_str::<serde_json::Value>(&text).unwrap_or_default();
        if json["version"].as_u64() > Some(DETAILS_VERSION.into()) {
            bail!("it is from a newer Thunderhead");
        }
        Ok(serde_json::from_value(json).unwrap_or_else(|_| Details {
            changed_ms: files::modified_ms(&self.path(file)).unwrap_or_default(),
            ..Details::default()
        }))
    }

    pub fn change_details(&self, file: &str, change: impl FnOnce(&mut Details)) -> Result<()> {
        let _lock = self.lock()?;
        let mut details = self.details(file)?;
        change(&mut details);
        if files::exists(&self.path(file)) {
            self.write_details(file, details)?;
        }
        Ok(())
    }

    /// Writes `content` to `location`, unless another window has changed that file.
    ///
    /// In that case an edit, which has its time in `edited_ms`, moves to a new location so that
    /// both results survive. Any other change is dropped.
    pub fn save(
        &self,
        location: &mut Location,
        content: &dyn Document,
        edited_ms: Option<u64>,
        name: Option<String>,
    ) -> Result<()> {
        let text = content.to_text()?;
        let revision = Some(revision_of(&text));
        if edited_ms.is_none() && revision == location.revision {
            return Ok(());
        }
        let mut fresh = Details::default();
        fresh.describe(content);

        let _lock = self.lock()?;
        let old = self.details(&location.file).ok();
        let stored = self.read(&location.file).ok();
        let mut stored = stored.map(|text| revision_of(&text));
        let is_ours = stored.is_some() && [location.revision, revision].contains(&stored);
        if !is_ours || old.is_none() {
            if edited_ms.is_none() {
                return Ok(());
            }
            if files::exists(&self.path(&location.file)) {
                (*location, stored) = (Location::unused(self.kind), None);
            }
        }
        if stored != revision {
            write_text(&self.path(&location.file), &text)?;
        }
        location.revision = revision;
        let old = old.unwrap_or_default();
        let details = Details {
            name: name.or(old.name),
            changed_ms: edited_ms.unwrap_or(old.changed_ms),
            opened_ms: old.opened_ms,
            is_dismissed: old.is_dismissed && edited_ms.is_none(),
            ..fresh
        };
        self.write_details(&location.file, details)
    }

    pub fn delete(&self, file: &str) -> Result<()> {
        let _lock = self.lock()?;
        for path in [self.path(file), self.details_path(file)] {
            if files::exists(&path) {
                files::remove(&path)?;
            }
        }
        Ok(())
    }

    fn write_details(&self, file: &str, details: Details) -> Result<()> {
        let details = Details {
            version: DETAILS_VERSION,
            ..details
        };
        let json = serde_json::to_string_pretty(&details)?;
        Ok(write_text(&self.details_path(file), &json)?)
    }

    /// Makes the folder, and keeps other windows from writing in it until the result is dropped.
    fn lock(&self) -> Result<files::Lock> {
        let path = self.config.join(SUBFOLDER).join(".lock");
        (files::make_folder_for(&path))
            .with_context(|| format!("cannot make {}", self.config.join(SUBFOLDER).display()))?;
        Ok(files::lock(&path))
    }

    fn first_release_files(&self) -> impl Iterator<Item = String> {
        let Kind {
            noun, extension, ..
        } = self.kind;
        (0..=9).map(move |number| match number {
            0 => format!("{noun}.{extension}"),
            _ => format!("{noun}-{number}.{extension}"),
        })
    }

    fn path(&self, file: &str) -> PathBuf {
        match self.first_release_files().any(|old| old == file) {
            true => self.config.join(file),
            false => self.config.join(SUBFOLDER).join(file),
        }
    }

    fn details_path(&self, file: &str) -> PathBuf {
        self.config.join(SUBFOLDER).join(format!("{file}.json"))
    }
}

/// Reads a file of any size, since the game must open whatever it has kept.
fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    files::open(path)?.read_to_end(&mut bytes)?;
    Ok(text::decode(&bytes).into_owned())
}

fn write_text(path: &Path, text: &str) -> io::Result<()> {
    files::write(path, |file| file.write_all(text.as_bytes()))
}

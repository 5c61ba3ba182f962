//! Writes a pattern to a stream or a file, and refuses a save that would lose something.

use std::io::{self, Write};
use std::path::Path;

use super::pasted_rules::{self, HASH_PREFIX, PLAINTEXT_PREFIX};
use super::{Format, gzip, life_106, macrocell, plaintext, rle};
use crate::automaton::error::{Error, ErrorKind, Result};
use crate::automaton::rule::Law;
use crate::automaton::universe::Universe;
use crate::automaton::{Progress, Rect, RuleFinder};
use crate::support::atomic_file;

impl Universe {
    /// Writes the pattern, and below it the rule's table if it has one that is not built in.
    ///
    /// A pattern that is too big for the format is refused before the first byte.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        self.write_file(format, true, out)
    }

    /// Writes the pattern for a link, where its rule's table goes without descriptions and icons.
    #[cfg(feature = "game")]
    pub(crate) fn write_compact(&self, format: Format, out: impl Write) -> Result<()> {
        let mut compact = self.clone();
        compact.notes.rule_files.clear();
        compact.write(format, out)
    }

    fn write_file(&self, format: Format, adds_table: bool, mut out: impl Write) -> Result<()> {
        let prefix = match format {
            Format::Rle => rle::write(self, &mut out).map(|()| ""),
            Format::Plaintext => plaintext::write(self, &mut out).map(|()| PLAINTEXT_PREFIX),
            Format::Life106 => life_106::write(self, &mut out).map(|()| HASH_PREFIX),
            Format::Macrocell => macrocell::write(self, &mut out).map(|()| HASH_PREFIX),
        }?;
        pasted_rules::write(self, adds_table, prefix, &mut out)?;
        Ok(out.flush()?)
    }

    /// Returns the pattern as RLE, for the clipboard.
    #[cfg(feature = "game")]
    pub(crate) fn to_rle(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(Format::Rle, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Saves the pattern in the [`Format`] that the extension names, gzipped if `.gz` follows.
    ///
    /// The file is written whole or not at all. An existing file is not replaced if it holds more
    /// than [`open`](Self::open) keeps, such as a second pattern. A rule table that was pasted into
    /// the pattern is also saved beside it as `NAME.rule`, for Golly, unless that file exists.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path.as_ref(), &Progress::default())
    }

    /// Saves like [`save`](Self::save). Cancelling `progress` leaves the old file as it was.
    pub(crate) fn save_with(&self, path: &Path, progress: &Progress) -> Result<()> {
        self.check_may_replace(path)?;
        let fill = self.filler_for(path, progress)?;
        let saved = atomic_file::write(path, |file| fill(file));
        saved.map_err(|error| progress.check().err().unwrap_or(error.at(path.display())))?;
        self.save_pasted_rule_beside(path)
    }

    /// Fails if `path` holds a pattern file with a part that opening and saving it would lose.
    ///
    /// It reads the file again, so the answer does not depend on how this pattern got here.
    pub(crate) fn check_may_replace(&self, path: &Path) -> Result<()> {
        let format = Format::from_path(path)?;
        // The second finder opens a file whose own rule is not to be found any more.
        let finders = [None, Some(self.rule)].map(|replacement| RuleFinder {
            replacement,
            in_use: Some(self.rule),
            ..RuleFinder::default()
        });
        let mut attempts = finders.iter().filter(|_| path.is_file());
        let Some(old) = attempts.find_map(|finder| Self::open_with(path, finder).ok()) else {
            return Ok(());
        };
        let marks = old
            .loses_states_in(format)
            .then_some("states that this format cannot hold");
        old.notes.left_out.or(marks).map_or(Ok(()), |part| {
            let cause =
                format!("it holds {part}, which replacing it would lose: save under another name");
            Err(ErrorKind::Unsupported.because(cause).at(path.display()))
        })
    }

    /// Saves the pasted rule in use as `NAME.rule` beside `pattern`, because Golly 3.3 reads a rule
    /// only from a file of its own. An existing file is left alone.
    fn save_pasted_rule_beside(&self, pattern: &Path) -> Result<()> {
        let Some(pasted) = self.pasted_rule_in_use().filter(|_| pattern.is_file()) else {
            return Ok(());
        };
        let name = self.rule.unbounded().to_string();
        let path = pattern.with_file_name(format!("{name}.rule"));
        if path.exists() || RuleFinder::default().beside(pattern).find(&name).ok() == pasted.rule {
            return Ok(());
        }
        atomic_file::write(&path, |file| writeln!(file, "{}", pasted.text))
            .map_err(|error| Error::from(error).at(path.display()))
    }

    /// Returns a function that writes the contents of a file called `path`.
    pub(crate) fn filler_for(
        &self,
        path: &Path,
        progress: &Progress,
    ) -> Result<impl FnOnce(&mut dyn Write) -> Result<()>> {
        let format = Format::from_path(path)?;
        let is_gzipped = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        // A copy of a table that lies beside the pattern would hide later edits of that file.
        let beside = RuleFinder::default()
            .beside(path)
            .find(&self.rule.to_string());
        let adds_table = beside.ok() != Some(self.rule);
        Ok(move |inner: &mut dyn Write| {
            let file = Cancellable { inner, progress };
            if is_gzipped {
                gzip::pack(file, |text| self.write_file(format, adds_table, text))
            } else {
                self.write_file(format, adds_table, file)
            }
        })
    }

    fn loses_states_in(&self, format: Format) -> bool {
        matches!(format, Format::Plaintext | Format::Life106) && self.cells.planes().len() > 1
    }

    /// Says what `format` loses of this pattern, or why Golly could not open it, and what to use instead.
    pub(crate) fn warning_for(&self, format: Format) -> Option<&'static str> {
        const GOLLY_LIMIT: i64 = i32::MAX as i64;
        let golly_area = Rect::spanning((-GOLLY_LIMIT, -GOLLY_LIMIT), (GOLLY_LIMIT, GOLLY_LIMIT));
        let is_far = self.extent().is_some_and(|bounds| {
            !golly_area.encloses(bounds) || bounds.width.max(bounds.height) > GOLLY_LIMIT as u64
        });
        match format {
            Format::Macrocell if self.rule.alternates() => Some(
                "Golly cannot open a macrocell under a rule with B0 and without S8: for Golly, save it as .rle",
            ),
            Format::Macrocell if matches!(self.rule.law, Law::Range(_)) => Some(
                "Golly cannot open a macrocell under Larger than Life: for Golly, save it as .rle",
            ),
            _ if self.loses_states_in(format) => Some(
                "this format holds only the live cells: to keep the marks, save it as .rle or .mc",
            ),
            Format::Rle | Format::Life106 if is_far => Some(
                "Golly cannot read positions past 32 bits in this format: for Golly, save it as .mc",
            ),
            _ => None,
        }
    }
}

/// A writer that fails once its work is cancelled.
struct Cancellable<'a, W> {
    inner: W,
    progress: &'a Progress,
}

impl<W: Write> Write for Cancellable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

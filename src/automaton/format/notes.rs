//! Reads and writes the name, author and comments of a pattern file.

use std::io::Write;

use super::text;
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::universe::Notes;

const MAX_COMMENTS: usize = 1_000_000;

impl Notes {
    pub(super) fn add_comment(&mut self, comment: &str) -> Result<()> {
        if self.comments.len() == MAX_COMMENTS {
            let cause = format!("a pattern may have {MAX_COMMENTS} lines of comments");
            return Err(ErrorKind::TooBig.because(cause));
        }
        // One space belongs to the marker. More may align a table or a drawing.
        let comment = comment.strip_prefix(' ').unwrap_or(comment);
        self.comments.push(comment.trim_end().to_owned());
        Ok(())
    }

    /// Takes a line that starts with `#`, or a bare title, as the name, the author or a comment.
    pub(super) fn add_line(&mut self, line: &str) -> Result<()> {
        let (marker, text) = text::marker(line);
        match marker {
            Some('N') if self.name.is_none() => self.name = text::non_empty(text),
            Some('O') if self.author.is_none() => self.author = text::non_empty(text),
            _ => self.add_comment(text)?,
        }
        Ok(())
    }

    /// Records that the reader did not keep `part` of the file, and warns the user.
    pub(super) fn leave_out(&mut self, part: &'static str, warning: &str) {
        if self.left_out.replace(part) != Some(part) {
            self.warnings.push(warning.into());
        }
    }

    /// Writes the name, author and comments, each line after its marker so that it stays a comment.
    pub(super) fn write(
        &self,
        [name, author, comment]: [&str; 3],
        out: &mut impl Write,
    ) -> Result<()> {
        let name = self.name.iter().map(|text| (name, text));
        let author = self.author.iter().map(|text| (author, text));
        let comments = self.comments.iter().map(|text| (comment, text));
        for (marker, text) in name.chain(author).chain(comments) {
            for line in text.split(['\n', '\r']) {
                writeln!(out, "{}", format!("{marker}{line}").trim_end())?;
            }
        }
        Ok(())
    }
}

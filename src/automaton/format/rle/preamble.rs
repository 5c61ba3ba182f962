//! Reads what stands above the runs: comments, a title, the header and Golly's `#CXRLE` line.

use crate::automaton::Topology;
use crate::automaton::error::Result;
use crate::automaton::format::header::{Header, is_title};
use crate::automaton::format::text::{self, is_runs};
use crate::automaton::lines::{Lines, after, expected};
use crate::automaton::universe::Notes;

/// A header is looked for in this many lines that are not comments.
const MAX_LINES_ABOVE: usize = 200;

#[derive(Default)]
pub(super) struct Preamble<'a> {
    pub notes: Notes,
    pub generation: u64,
    /// The rule as written, with its line number.
    pub rule: Option<(&'a str, usize)>,
    /// The last comment and its line number, unless a header has followed it.
    last_comment: Option<(&'a str, usize)>,
    position: Option<(i64, i64)>,
    /// The width and height that the header states, or zeros.
    pub size: [u64; 2],
}

impl<'a> Preamble<'a> {
    /// Reads up to the runs, and returns them.
    pub fn read(&mut self, text: &'a str) -> Result<Lines<'a>> {
        let last_header = last_header_line(text);
        let mut may_be_title = true;
        let mut lines = Lines::new(text);
        loop {
            let from_this_line = lines.clone();
            let Some(line) = lines.next() else {
                return Ok(lines);
            };
            if let Some(header) = Header::parse(line) {
                may_be_title &= header.width.is_none();
                let label = text::skip_markup(header.label);
                if label.contains(char::is_alphanumeric) {
                    self.notes.add_comment(label)?;
                }
                self.read_header(&header, &mut lines);
                if !header.runs.is_empty() {
                    let start = header.runs.as_ptr().addr() - text.as_ptr().addr();
                    return Ok(Lines {
                        rest: &text[start..],
                        ..from_this_line
                    });
                }
            } else if line.starts_with('#')
                || lines.number < last_header
                || (may_be_title && !is_runs(line) && is_title(line))
            {
                self.read_comment(line, lines.number)
                    .map_err(|error| error.on_line(lines.number))?;
            } else if !line.is_empty() {
                return Ok(from_this_line);
            }
        }
    }

    fn read_header(&mut self, header: &Header<'a>, lines: &mut Lines<'a>) {
        if let (Some(width), Some(height)) = (header.width, header.height) {
            (self.size, self.last_comment) = ([width, height], None);
        }
        // A mail program may have broken the line after `rule =`.
        let is_wrapped = || {
            let next = lines.clone().next();
            next.is_some_and(|next| text::names_a_rule(next) && !next.contains(['$', '!']))
        };
        let rule = match header.rule {
            Some("") if is_wrapped() => lines.next(),
            Some("") => None,
            rule => rule,
        };
        self.rule = rule.map(|rule| (rule, lines.number)).or(self.rule);
    }

    /// Returns the rule of a header that was joined to the comment above it when a line end got
    /// lost.
    pub fn rule_in_comment(&self) -> Option<(&'a str, usize)> {
        let (comment, number) = self.last_comment?;
        let header = Header::parse(comment.trim_start_matches('#'))?;
        Some((header.width.and(header.rule)?, number))
    }

    fn read_comment(&mut self, line: &'a str, number: usize) -> Result<()> {
        if !line.is_empty() {
            self.last_comment = Some((line, number));
        }
        if let Some(fields) = after(line, "#CXRLE") {
            return self.read_place_and_time(fields);
        }
        match (text::marker(line), text::marked_rule(line)) {
            (_, Some(rule)) => self.rule = self.rule.or(Some((rule, number))),
            // This is an obsolete offset, which Golly ignores too.
            ((Some('P' | 'R'), place), _) if place.is_empty() || text::pair(place).is_some() => {}
            _ if line.is_empty() => {}
            _ => self.notes.add_line(line)?,
        }
        Ok(())
    }

    fn read_place_and_time(&mut self, fields: &str) -> Result<()> {
        let fields = fields
            .replace(" =", "=")
            .replace("= ", "=")
            .replace(", ", ",");
        for field in fields.split_whitespace() {
            if let Some(position) = after(field, "Pos=") {
                let wrong = || expected("a position such as Pos=-3,5", field);
                self.position = Some(text::pair(position).ok_or_else(wrong)?);
            } else if let Some(generation) = after(field, "Gen=") {
                self.generation = text::generation(generation)?;
            }
        }
        Ok(())
    }

    /// Returns the position of the top left cell. A bounded grid centres a pattern that has no
    /// position.
    pub fn top_left(&self, topology: Topology) -> (i64, i64) {
        let sides = topology.sides().map(u64::from);
        let fits = self
            .size
            .iter()
            .zip(sides)
            .all(|(&size, side)| size > 0 && (side == 0 || size <= side));
        let [width, height] = if fits && topology != Topology::Infinite {
            self.size
        } else {
            sides
        };
        self.position
            .unwrap_or((-((width / 2) as i64), -((height / 2) as i64)))
    }
}

/// Returns the number of the last line above the runs that reads as a header, or 0. All above it is
/// a title.
fn last_header_line(text: &str) -> usize {
    let is_uncommented = |(_, line): &(usize, &str)| !line.is_empty() && !line.starts_with('#');
    let uncommented = (1..).zip(Lines::new(text)).filter(is_uncommented);
    let mut last = 0;
    for (number, line) in uncommented.take(MAX_LINES_ABOVE) {
        match Header::parse(line) {
            Some(header) if !header.runs.is_empty() => return number,
            Some(_) => last = number,
            None if is_runs(line) && line.contains(['$', '!']) && line != "!" => break,
            None => {}
        }
    }
    last
}

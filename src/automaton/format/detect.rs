//! Tells a pattern's format from its content, and finds a rule that is stated above it.

use super::header::Header;
use super::text::{self, pair};
use super::{apgcode, life_105, life_106, macrocell, mcell, pasted_rules, plaintext, rle};
use crate::automaton::error::{ErrorKind, Result};
use crate::automaton::lines::{Lines, after};

use crate::automaton::universe::Universe;
use crate::automaton::{Rule, RuleFinder};

/// At most this many lines of a title or a message may stand above a pattern.
const MAX_TITLE_LINES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
}

/// The clues to a text's format that its first lines give.
#[derive(Default)]
struct FormatClues<'a> {
    /// The format that the first cells suggest. A later header overrules it, since a title may look
    /// like cells.
    guess: Option<Kind>,
    has_header: bool,
    has_blocks: bool,
    has_hash_rows: bool,
    /// The rows of a picture since the last header. `earlier_rows` counts those before it.
    rows: usize,
    earlier_rows: usize,
    /// The rule that a header or a `#R` line states, as written, with its line number.
    stated_rule: Option<(&'a str, usize)>,
    /// A rule that a title mentions in passing, with its line number.
    mentioned_rule: Option<(&'a str, usize)>,
}

/// Reads the pattern in `text`, with any rule files that are pasted into it.
pub(super) fn read(text: &str, finder: &RuleFinder) -> Result<Universe> {
    let text = text::unquoted(text);
    let Some((pattern, rule_files)) = pasted_rules::split(text)? else {
        return read_pattern(text, finder);
    };
    let finder = RuleFinder {
        pasted: rule_files.iter().filter_map(|file| file.rule).collect(),
        ..finder.clone()
    };
    let mut universe = match FormatClues::default().kind_of(&pattern) {
        Ok(_) => read_pattern(&pattern, &finder)?,
        Err(_) => empty_board_for_rule(finder.pasted[0], &pattern, &finder)?,
    };
    universe.notes.rule_files = rule_files;
    Ok(universe)
}

/// Opens a rule file that has no pattern with it, only perhaps a `title`.
fn empty_board_for_rule(rule: Rule, title: &str, finder: &RuleFinder) -> Result<Universe> {
    let mut universe = Universe::new(finder.replacement.unwrap_or(rule));
    let notes = &mut universe.notes;
    Lines::new(title.trim()).read_each(|line| notes.add_line(line))?;
    notes
        .warnings
        .push(format!("it holds the rule {rule}, and no pattern"));
    Ok(universe)
}

fn read_pattern(text: &str, finder: &RuleFinder) -> Result<Universe> {
    let mut clues = FormatClues::default();
    let kind = clues.kind_of(text)?;
    let rule_above = || {
        let written = clues.stated_rule.or(clues.mentioned_rule);
        let parse = |(rule, line): (&str, _)| finder.find(rule).map_err(|e| e.on_line(line));
        (finder.replacement.map(Ok))
            .or_else(|| written.map(parse))
            .transpose()
    };
    let with_rule_above = || {
        rule_above().map(|replacement| RuleFinder {
            replacement,
            ..finder.clone()
        })
    };
    let mut universe = match kind {
        Kind::Rle => rle::read(text, finder, clues.mentioned_rule),
        Kind::Plaintext => plaintext::read(text, rule_above()?),
        Kind::Life105 => life_105::read(text, &with_rule_above()?),
        Kind::Life106 => life_106::read(text, &with_rule_above()?),
        Kind::Macrocell => macrocell::read(text, &with_rule_above()?),
        Kind::MCell => mcell::read(text, finder),
        Kind::Apgcode => apgcode::read(text, rule_above()?),
    }?;
    if kind == Kind::Rle && clues.earlier_rows + clues.rows > 1 {
        let warning = "the text holds a picture of cells as well as RLE, and only the RLE was read";
        universe
            .notes
            .leave_out("a picture of cells beside the RLE", warning);
    }
    Ok(universe)
}

impl<'a> FormatClues<'a> {
    fn kind_of(&mut self, text: &'a str) -> Result<Kind> {
        let mut lines = Lines::new(text);
        let mut uncommented = 0;
        while let Some(line) = lines.next().filter(|_| uncommented <= MAX_TITLE_LINES) {
            if let Some(kind) = by_signature(line) {
                // These formats have their own line for the rule, which a title does not overrule.
                self.mentioned_rule = None;
                return Ok(kind);
            }
            if self.guess.is_none() && !self.has_header {
                refuse_foreign(line)?;
            }
            self.has_hash_rows |= plaintext::is_hash_row(line);
            if line.starts_with(['#', '!']) && line != "!" {
                self.read_comment(line, lines.number);
            } else if !line.is_empty() {
                uncommented += 1;
                if self.is_rle(line, lines.number) {
                    return Ok(Kind::Rle);
                }
            }
        }
        let guess = self.guess.or(self.has_hash_rows.then_some(Kind::Plaintext));
        guess.or(self.has_header.then_some(Kind::Rle)).ok_or_else(|| {
            ErrorKind::Malformed.because("no Life pattern found: expected RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode")
        })
    }

    fn read_comment(&mut self, line: &'a str, number: usize) {
        self.has_blocks |=
            after(line, "#P").is_some_and(|place| place.is_empty() || pair(place).is_some());
        let rule = text::marked_rule(line).map(|rule| (rule, number));
        self.stated_rule = self.stated_rule.or(rule);
    }

    /// Examines a line that is not a comment, and returns whether it proves that the text is RLE.
    fn is_rle(&mut self, line: &'a str, number: usize) -> bool {
        if let Some(header) = Header::parse(line) {
            let rule = header.rule.filter(|rule| !rule.is_empty());
            let rule = rule.map(|rule| (rule, number));
            self.stated_rule = rule.or(self.stated_rule);
            if header.width.is_some() {
                (self.has_header, self.guess) = (true, None);
                self.earlier_rows += std::mem::take(&mut self.rows);
            }
            return !header.runs.is_empty();
        }
        let has_marks = line.contains('$') || line.contains('!');
        let is_picture = self.guess == Some(Kind::Plaintext) && !line.contains('$');
        if has_marks && ((text::is_runs(line) && line != "!") || (self.has_header && !is_picture)) {
            return true;
        }
        let kind = by_cells(line, self.has_blocks);
        self.rows += usize::from(kind == Some(Kind::Plaintext) && line.contains('.'));
        self.guess = self.guess.or(kind);
        if self.guess.is_none() {
            let rule = text::rule_among_words(line).map(|rule| (rule, number));
            self.mentioned_rule = self.mentioned_rule.or(rule);
        }
        self.has_header && kind == Some(Kind::Rle)
    }
}

fn by_signature(line: &str) -> Option<Kind> {
    match after(line, "#Life").map(str::trim_start) {
        Some(version) if version.starts_with("1.05") => Some(Kind::Life105),
        Some(version) if version.starts_with("1.06") => Some(Kind::Life106),
        _ if after(line, "#MCell").is_some() => Some(Kind::MCell),
        _ => after(line, "[M2]").map(|_| Kind::Macrocell),
    }
}

fn by_cells(line: &str, has_blocks: bool) -> Option<Kind> {
    if plaintext::is_row(line) {
        Some(if has_blocks {
            Kind::Life105
        } else {
            Kind::Plaintext
        })
    } else if pair(line).is_some() {
        Some(Kind::Life106)
    } else if text::apgcode_strips(line).is_some() {
        Some(Kind::Apgcode)
    } else {
        (text::is_runs(line) && line.contains(['o', 'A'])).then_some(Kind::Rle)
    }
}

/// Refuses by name the other kinds of file that pattern collections hold.
fn refuse_foreign(line: &str) -> Result<()> {
    let kind = if line.starts_with("PK\u{3}\u{4}") {
        "zip archives are not supported: unpack it and open a pattern inside"
    } else if line.starts_with("local ") && line.contains('=') {
        "Lua scripts are not supported: run it in Golly and save the pattern as RLE"
    } else if line.starts_with("import golly") || line.starts_with("from glife") {
        "Python scripts are not supported: run it in Golly and save the pattern as RLE"
    } else if line.starts_with("n_states:") || line.starts_with("num_states=") {
        "a .table or .tree file is a rule, not a pattern: put it beside a pattern that names it"
    } else if line.starts_with("@RULE") {
        "this .rule file holds no table, no tree and no pattern"
    } else {
        return Ok(());
    };
    Err(ErrorKind::Unsupported.because(kind))
}

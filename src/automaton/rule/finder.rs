//! Finds the rule that a pattern names: in a notation, in a `.rule` file, or built in.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::table::{self, RuleFile};
use super::{Law, NOTATIONS, Refusal, Rule};
use crate::automaton::error::{Error, Result};

/// Golly has code of its own for these, and no file.
const VON_NEUMANN_RULES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];
const MAX_NAME_BYTES: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct RuleFinder {
    /// Takes the place of a pattern's own rule.
    pub replacement: Option<Rule>,
    /// Where `.rule` files are looked for, in turn.
    pub folders: Vec<PathBuf>,
    /// A table that came with the pattern. It goes before any other of its name.
    pub pasted: Option<Rule>,
    /// A table that is in use. It serves if there is no file of its name.
    pub in_use: Option<Rule>,
}

impl RuleFinder {
    /// The same, but looking first beside `file`.
    pub fn beside(&self, file: &Path) -> Self {
        let folder = file
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let mut finder = self.clone();
        finder
            .folders
            .insert(0, folder.unwrap_or(Path::new(".")).into());
        finder.folders.dedup();
        finder
    }

    /// The rule for a pattern that names this one.
    pub(in crate::automaton) fn for_pattern(&self, written: &str) -> Result<Rule> {
        self.replacement.map_or_else(|| self.find(written), Ok)
    }

    pub fn find(&self, written: &str) -> Result<Rule> {
        let (name, suffix) = written.split_once(':').unwrap_or((written, ""));
        let on_its_grid = |law| Rule::on(law, suffix).map_err(|it| it.of(written));
        let name = name.trim();
        let if_named = |rule: Option<Rule>| match rule?.law {
            law @ Law::Table(file) => file.name.eq_ignore_ascii_case(name).then_some(law),
            _ => None,
        };
        let refusal = match if_named(self.pasted).map_or_else(|| super::parse_notation(name), Ok) {
            Ok(law) => return on_its_grid(law),
            Err(refusal) => refusal,
        };
        // A name may well look like a wrong notation: `B3S23-Marked`.
        let file = self.read_file(name)?.map(Law::Table);
        match file
            .or(if_named(self.in_use))
            .or_else(|| table::built_in(name).map(Law::Table))
        {
            Some(law) => on_its_grid(law),
            None => Err(self.explain(name, refusal).of(written)),
        }
    }

    fn read_file(&self, name: &str) -> Result<Option<&'static RuleFile>> {
        let wanted = format!("{name}.rule");
        let in_any_case = |folder: &PathBuf| {
            let mut entries = folder.read_dir().ok()?.flatten();
            let entry = entries.find(|it| it.file_name().eq_ignore_ascii_case(&wanted))?;
            Some(entry.path())
        };
        let in_folder = |folder: &PathBuf| {
            let exact = Some(folder.join(&wanted)).filter(|path| path.exists());
            exact
                .or_else(|| in_any_case(folder))
                .filter(|path| path.is_file())
        };
        let folders = self.folders.iter().filter(|_| is_file_name(name));
        for path in folders.filter_map(in_folder) {
            let read = || {
                let mut bytes = Vec::new();
                (File::open(&path)?.take(table::MAX_BYTES as u64 + 1)).read_to_end(&mut bytes)?;
                let text = encoding_rs::UTF_8.decode(&bytes).0;
                // Golly lets a file hold only colours, for a table that stands elsewhere.
                (table::has_law(&text).then(|| RuleFile::read_as(name, &text))).transpose()
            };
            if let Some(file) = read().map_err(|error: Error| error.at(path.display()))? {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    fn explain(&self, name: &str, refusal: Refusal) -> Refusal {
        let folders = Vec::from_iter(self.folders.iter().map(|it| it.display().to_string()));
        match refusal {
            _ if VON_NEUMANN_RULES
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name)) =>
            {
                "Golly has von Neumann's rules built in, and there is no table of them here".into()
            }
            Refusal::Unknown if is_file_name(name) && folders.is_empty() => {
                format!("it needs its file, {name}.rule, with the pattern. Or {NOTATIONS}").into()
            }
            Refusal::Unknown if is_file_name(name) => format!(
                "there is no {name}.rule with a table or tree in {}",
                folders.join(" or ")
            )
            .into(),
            refusal => refusal,
        }
    }
}

/// A pattern is a stranger's, so the name of its rule must not lead out of a folder.
pub(super) fn is_file_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(char::is_alphanumeric)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_+.~".contains(c))
}

//! Finds the rule that a pattern names: in a notation, in a `.rule` file, or built in.

use std::fs::File;

use std::path::{Path, PathBuf};

use super::families::unsupported_family;
use super::table::{self, RuleFile, is_file_name};
use super::{Law, NOTATIONS, Refusal, Rule};
use crate::automaton::error::{Error, Result};
use crate::support::text;

/// Von Neumann's rules and their variants. Golly has them built in, so they have no `.rule` file.
const VON_NEUMANN_RULES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];
/// The extensions of rule files, in the order in which Golly tries them. A `.table` or `.tree`
/// file, the older kinds, holds one section of a `.rule` file without the heading that is paired
/// with it here.
const EXTENSIONS: [(&str, Option<&str>); 3] = [
    ("rule", None),
    ("table", Some("@TABLE")),
    ("tree", Some("@TREE")),
];

/// Turns the name of a rule into a [`Rule`], and knows where to look for rule files.
#[derive(Clone, Default)]
pub(crate) struct RuleFinder {
    /// A rule to use instead of the pattern's own.
    pub replacement: Option<Rule>,
    /// The folders in which rule files are looked for, in order.
    pub folders: Vec<PathBuf>,
    /// The tables that were pasted into the pattern's text. They go before any other of their name.
    pub pasted: Vec<Rule>,
    /// The rule of the present board. It is used if no file has its name.
    pub in_use: Option<Rule>,
}

impl RuleFinder {
    /// Returns a finder that looks in the folder of `file` first.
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

    /// Returns the rule to run a pattern under, when its file names the rule `written`.
    pub(in crate::automaton) fn for_pattern(&self, written: &str) -> Result<Rule> {
        self.replacement.map_or_else(|| self.find(written), Ok)
    }

    pub fn find(&self, written: &str) -> Result<Rule> {
        let (name, suffix) = written.split_once(':').unwrap_or((written, ""));
        let on_its_grid = |law| Rule::on(law, suffix).map_err(|it| it.of(written));
        let name = name.trim();
        let if_named = |rule: &Rule| match rule.law {
            law @ Law::Table(file) => file.name.eq_ignore_ascii_case(name).then_some(law),
            _ => None,
        };
        let pasted = self.pasted.iter().find_map(if_named);
        let refusal = match pasted.map_or_else(|| super::parse_notation(name), Ok) {
            Ok(law) => return on_its_grid(law),
            Err(refusal) => refusal,
        };
        // A file's name may look like a faulty notation, as `B3S23-Marked` does.
        let file = self.read_file(name)?.map(Law::Table);
        match file
            .or(self.in_use.as_ref().and_then(if_named))
            .or_else(|| table::built_in(name).map(Law::Table))
        {
            Some(law) => on_its_grid(law),
            None => Err(self.explain(name, refusal).of(written)),
        }
    }

    fn read_file(&self, name: &str) -> Result<Option<&'static RuleFile>> {
        for (extension, heading) in EXTENSIONS.into_iter().filter(|_| is_file_name(name)) {
            let wanted = format!("{name}.{extension}");
            for path in self
                .folders
                .iter()
                .filter_map(|folder| file_in(folder, &wanted))
            {
                let read = || {
                    let text = text::read(File::open(&path)?, table::MAX_MIB)?;
                    // Golly lets a `.rule` file hold only colours, for a table that stands elsewhere.
                    let has_rule = heading.is_some() || table::defines_rule(&text);
                    has_rule
                        .then(|| RuleFile::read_file(name, &text, heading))
                        .transpose()
                };
                if let Some(file) = read().map_err(|error: Error| error.at(path.display()))? {
                    return Ok(Some(file));
                }
            }
        }
        Ok(None)
    }

    fn explain(&self, name: &str, refusal: Refusal) -> Refusal {
        let folders = Vec::from_iter(self.folders.iter().map(|it| it.display().to_string()));
        if let Some(family) = unsupported_family(name) {
            let file = is_file_name(name).then(|| format!(", unless there is a file {name}.rule"));
            return format!("{family} cannot be run{}", file.unwrap_or_default()).into();
        }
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

/// Finds the file called `name` in `folder`, in any letter case.
fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let in_any_case = || {
        let mut entries = folder.read_dir().ok()?.flatten();
        Some(
            entries
                .find(|entry| entry.file_name().eq_ignore_ascii_case(name))?
                .path(),
        )
    };
    let exact = Some(folder.join(name)).filter(|path| path.exists());
    exact.or_else(in_any_case).filter(|path| path.is_file())
}

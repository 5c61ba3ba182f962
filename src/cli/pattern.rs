//! Opens a command's `PATTERN`: a file, a bundled pattern's name, an apgcode, or standard input.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files::STANDARD;
use crate::automaton::{Bundled, Rule, Universe};
use crate::platform::console;

pub(super) fn standard_input() -> (Box<dyn Read>, &'static str) {
    (Box::new(io::stdin().lock()), "standard input")
}

/// A `rule` replaces the pattern's own, as if the file had named it.
pub(super) fn open(path: &Path, rule: Option<Rule>) -> Result<Universe> {
    open_with(path, rule, standard_input())
}

/// The same, where `-` stands for `input`.
pub(super) fn open_with(
    path: &Path,
    rule: Option<Rule>,
    (input, input_name): (impl Read, &'static str),
) -> Result<Universe> {
    let word = path.to_string_lossy();
    let is_no_file = path.is_dir() || is_missing(path);
    let universe = if path == STANDARD {
        Universe::read(input, rule).context(input_name)?
    } else if let Some(named) = is_no_file
        .then(|| Bundled::or_apgcode(&word, rule))
        .flatten()
    {
        named?
    } else if is_no_file && !path.is_dir() {
        bail!(
            "{word}: no such file, and no bundled pattern has that name (`thunderhead evolve --list` shows them)"
        );
    } else {
        Universe::open_with(path, rule)?
    };
    let word = if path == STANDARD { input_name } else { &word };
    for warning in universe.warnings() {
        console::complain("warning", format_args!("{word}: {warning}"));
    }
    Ok(universe)
}

/// A web page has no files at all.
fn is_missing(path: &Path) -> bool {
    use io::ErrorKind::{NotFound, Unsupported};
    (path.metadata()).is_err_and(|error| matches!(error.kind(), NotFound | Unsupported))
}

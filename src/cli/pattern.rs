//! Opens a command's `PATTERN`: a file, a bundled pattern's name, an apgcode, or standard input.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files::STANDARD;
use crate::automaton::{Bundled, Rule, Universe};
use crate::platform::console;

/// A `rule` replaces the pattern's own, as if the file had named it.
pub(super) fn open(path: &Path, rule: Option<Rule>) -> Result<Universe> {
    let word = path.to_string_lossy();
    let is_no_file = path.is_dir() || path.try_exists().is_ok_and(|exists| !exists);
    let universe = if path == STANDARD {
        Universe::read(io::stdin().lock(), rule).context("standard input")?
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
    for warning in universe.warnings() {
        console::complain("warning", format_args!("{word}: {warning}"));
    }
    Ok(universe)
}

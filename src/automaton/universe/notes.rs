//! What a pattern file holds besides its cells.

use std::sync::Arc;

use crate::automaton::Rule;

/// The name, comments and rule files that came with a pattern, and what its reader left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// The rule files that were pasted into the pattern's text. They are saved with it, word for word.
    pub rule_files: Vec<PastedRule>,
    /// Messages from the reader to the user. They are not saved.
    pub warnings: Vec<String>,
    /// Names a part of the file that the reader did not keep. Saving never replaces such a file.
    pub left_out: Option<&'static str>,
}

/// The text of a `.rule` file that was pasted above or below a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastedRule {
    /// The rule that the text defines, unless it has only colours or icons.
    pub rule: Option<Rule>,
    pub text: Arc<str>,
}

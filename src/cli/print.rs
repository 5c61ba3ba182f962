//! The flags of the commands that print.

use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::usage_error;
use crate::export::print::{self, MAX_TITLE_LETTERS, Paper, PrintOptions};
use crate::platform::fonts;

#[derive(Args)]
pub(super) struct PrintArgs {
    /// The paper of a PDF [default: a4]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,

    /// The heading of each printed page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = title)]
    title: Option<String>,
}

impl ValueEnum for Paper {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

fn title(text: &str) -> Result<String, String> {
    match text.chars().count() {
        ..=MAX_TITLE_LETTERS => Ok(text.into()),
        _ => Err(format!("a title has at most {MAX_TITLE_LETTERS} letters")),
    }
}

impl PrintArgs {
    pub(super) fn options(&self) -> PrintOptions {
        PrintOptions {
            paper: self.paper.unwrap_or_default(),
            title: self.title.clone().unwrap_or_default(),
        }
    }

    /// Refuses, before the work on a PDF, a title that cannot be printed.
    pub(super) fn check_title(&self) -> Result<()> {
        print::check_text(self.title.as_deref().unwrap_or(""), fonts::with_letter)
            .map_err(|cause| usage_error(format!("--title: {cause}")))
    }
}

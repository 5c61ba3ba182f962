//! Parses the arguments, runs the command, and turns an error into a message.

use std::process::ExitCode;

fn main() -> ExitCode {
    match thunderhead::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(ref error) if let Some(usage) = error.downcast_ref::<clap::Error>() => usage.exit(),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

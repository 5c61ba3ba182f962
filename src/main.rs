//! Parses the arguments, runs the command, and turns an error into a message.

use std::process::ExitCode;

fn main() -> ExitCode {
    match thunderhead::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

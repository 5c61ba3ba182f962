//! The same program for a shortcut on Windows, where it opens no console.
//!
//! A shell does not wait for such a program, so `thunderhead` itself stays one for the console.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    thunderhead::cli::main()
}

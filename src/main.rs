//! Runs the command on the command line.

fn main() -> std::process::ExitCode {
    thunderhead::cli::main()
}

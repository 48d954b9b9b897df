//! The `isorand` command.

fn main() -> std::process::ExitCode {
    isorand_cli::run(std::env::args_os()).into()
}

//! The `sgfkit` command.

fn main() -> std::process::ExitCode {
    sgfkit::run(std::env::args_os())
}

//! The `hearthmind` command.

fn main() -> std::process::ExitCode {
    hearthmind::run_command_line()
}

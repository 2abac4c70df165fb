//! The `hearthmind` command.

/// Minds make many small, short-lived things, and read memory all over. This is quicker at the first,
/// and its huge pages help with the second.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hearthmind::run_command_line()
}

//! The tools.

fn main() -> std::process::ExitCode {
    fivestone::cli::main()
}

//! The engine that managers load.

fn main() -> std::process::ExitCode {
    fivestone::protocol::main(std::env::args_os().skip(1))
}

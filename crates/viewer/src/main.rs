//! The `viewer` command.

fn main() -> std::process::ExitCode {
    viewer::main()
}

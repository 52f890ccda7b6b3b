//! The engine and its shell tools.

fn main() -> std::process::ExitCode {
    quintile::internal::tools::main()
}

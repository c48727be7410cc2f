fn main() -> std::process::ExitCode {
    tilecram::cli::main()
}

fn main() -> std::process::ExitCode {
    libretranslate_mcp::run()
}

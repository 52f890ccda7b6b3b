//! What several suites need of the system: the mock engine, and Ctrl-C.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;

/// The folder of the five programs.
pub fn programs() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_quintile")).parent().unwrap()
}

pub static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let mock = programs().join("examples").join(format!("mock-engine{EXE_SUFFIX}"));
    // A plain `cargo test` builds it, but one that names its targets does not.
    if !mock.exists() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--example", "mock-engine", "--target-dir"]).arg(programs().parent().unwrap());
        let profile = programs().file_name().filter(|&name| name != "debug").unwrap_or("dev".as_ref());
        assert!(cargo.arg("--profile").arg(profile).status().unwrap().success());
    }
    mock
});

/// Readies a command for [`interrupt`]. On Windows it gets a hidden console of its own, as from MzingaViewer.
pub fn interruptible(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}

/// Presses Ctrl-C, which on Windows goes to every process of the console.
pub fn interrupt(process: &Child) {
    #[cfg(unix)]
    signal(process, "INT");
    #[cfg(windows)]
    assert!(Command::new(&*MOCK).arg(format!("ctrl-c={}", process.id())).status().unwrap().success());
}

#[cfg(unix)]
pub fn signal(process: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", process.id())]).status().unwrap().success());
}

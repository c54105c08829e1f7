//! Runs other programs.

use std::env;
use std::error::Error;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The checkout's top folder. Read at run time, so that a moved checkout is still found.
pub fn root() -> PathBuf {
    let xtask = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    xtask.ancestors().nth(2).unwrap_or(Path::new(".")).to_owned()
}

/// A command that runs in the checkout's top folder.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).env("CARGO_TARGET_DIR", root().join("target"));
    // `cargo run` describes xtask in these. Build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

pub trait CommandExt {
    /// Shows the command, runs it, and fails if it does.
    fn run(&mut self) -> Result;
    /// What the command prints, if it can be started and succeeds.
    fn read(&mut self) -> Option<String>;
    /// Puts folders at the front of the command's `PATH`.
    fn prefer(&mut self, folders: &[PathBuf]) -> Result<&mut Self>;
}

impl CommandExt for Command {
    fn run(&mut self) -> Result {
        let program = Path::new(self.get_program()).file_name().unwrap_or_default().to_owned();
        let words: Vec<_> = [program.as_os_str()].into_iter().chain(self.get_args()).collect();
        let line = words.join(OsStr::new(" ")).to_string_lossy().into_owned();
        eprintln!("$ {line}");
        let status = self.status().map_err(|error| format!("cannot start {}: {error}", program.display()))?;
        if status.success() { Ok(()) } else { Err(format!("`{line}` failed ({status})").into()) }
    }

    fn read(&mut self) -> Option<String> {
        let output = self.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn prefer(&mut self, folders: &[PathBuf]) -> Result<&mut Self> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(folders.iter().cloned().chain(env::split_paths(&inherited)))?;
        Ok(self.env("PATH", path))
    }
}

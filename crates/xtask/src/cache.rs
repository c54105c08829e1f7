//! Tools that xtask installs, kept in the user's cache folder so that every checkout shares them.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::shell::{CommandExt, Result, command};

/// Written last, so a folder without it holds an interrupted install.
/// Installing elsewhere and renaming would not do: conda and Python environments cannot be moved.
const MARKER: &str = ".installed";

fn folder() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.ok_or("there is no home folder to keep tools in: set XDG_CACHE_HOME")?.join("pinsight"))
}

/// The folder of a tool's programs, if it is completely installed.
pub fn installed(name: &str) -> Option<PathBuf> {
    let tool = folder().ok()?.join(name);
    tool.join(MARKER).exists().then(|| tool.join("bin"))
}

/// The folder of a tool's programs. The first time, `install` is given a path to install it at.
pub fn provide(name: &str, install: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
    let cache = folder()?;
    fs::create_dir_all(&cache).map_err(|error| format!("cannot create {}: {error}", cache.display()))?;
    // Another checkout may be installing the same tool.
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;

    let tool = cache.join(name);
    if !tool.join(MARKER).exists() {
        eprintln!("Installing {name} into {}. This happens once.", cache.display());
        if tool.exists() {
            fs::remove_dir_all(&tool)?;
        }
        install(&tool)?;
        File::create(tool.join(MARKER))?;
    }
    Ok(tool.join("bin"))
}

/// Whether `from_conda_forge` can provide a tool: it did before, or micromamba is here.
pub fn conda_forge_offers(name: &str) -> bool {
    installed(name).is_some() || command("micromamba").arg("--version").read().is_some()
}

pub fn from_conda_forge(name: &str, packages: &[&str]) -> Result<PathBuf> {
    provide(name, |prefix| {
        command("micromamba")
            .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
            .arg(prefix)
            .args(packages)
            .run()
    })
}

/// Unoptimised: these programs take three times as long to optimise, and run for seconds either way.
pub fn from_crates_io(package: &str, program: &str, version: &str) -> Result<PathBuf> {
    provide(&format!("{program}-{version}"), |root| {
        let install = |options: &[&str]| {
            command("cargo")
                .args(["install", package, "--debug", "--version", version, "--bin", program, "--root"])
                .arg(root)
                .args(options)
                .env_remove("CARGO_TARGET_DIR")
                .env("CARGO_PROFILE_DEV_DEBUG", "false")
                .run()
        };
        // The newest dependencies may need a newer compiler; the locked ones may be missing from a mirror.
        install(&["--locked"]).or_else(|_| {
            eprintln!("Trying again with the newest dependencies.");
            install(&[])
        })
    })
}

pub fn from_npm(package: &str, version: &str) -> Result<PathBuf> {
    provide(&format!("{package}-{version}"), |prefix| {
        command("npm").args(["install", "--global", "--prefix"]).arg(prefix).arg(format!("{package}@{version}")).run()
    })
}

/// A Python environment with `requirements`, each written `name==version`.
pub fn from_pypi(requirements: &[&str]) -> Result<PathBuf> {
    provide(&requirements.join("-").replace("==", "-"), |environment| {
        command("python3").args(["-m", "venv"]).arg(environment).run()?;
        command(environment.join("bin/pip")).args(["install", "--quiet"]).args(requirements).run()
    })
}

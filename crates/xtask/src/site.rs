//! Builds and serves the page.

use std::fs;
use std::process::Command;

use crate::prerequisite;
use crate::shell::{CommandExt, Result, command, root};
use crate::wasm::{self, Profile};

/// A copy of the package-lock.json from which node_modules was installed.
const INSTALLED: &str = "node_modules/.pinsight-lock.json";

/// Leaves the site in web/dist, and the npm package in web/package.
pub fn build() -> Result {
    prepare(Profile::Release)?;
    script("build").run()?;
    script("package").run()
}

/// Serves the site as it is published. `options` go to Vite.
pub fn serve(options: &[&str]) -> Result {
    prepare(Profile::Release)?;
    script("build").run()?;
    script("preview").args(options).run()
}

/// Serves the sources, reloading the page when they change.
pub fn serve_sources(options: &[&str]) -> Result {
    prepare(Profile::Dev)?;
    script("dev").args(options).run()
}

/// Provides what the page's sources import: the packages and the engine.
pub fn prepare(profile: Profile) -> Result {
    prerequisite::node()?;
    let wanted = fs::read(root().join("package-lock.json"))?;
    if !fs::read(root().join(INSTALLED)).is_ok_and(|installed| installed == wanted) {
        command("npm").args(["ci", "--no-audit", "--no-fund"]).run()?;
        fs::write(root().join(INSTALLED), wanted)?;
    }
    wasm::build(profile)
}

/// One of the scripts in package.json.
pub fn script(name: &str) -> Command {
    let mut npm = command("npm");
    npm.args(["run", "--silent", name, "--"]);
    npm
}

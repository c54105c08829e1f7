//! Sets up and starts the harness in tests/conformance.

use std::env;
use std::path::PathBuf;

use crate::shell::{CommandExt, Result, command, root};
use crate::{cache, prerequisite};

const CLIS: &str = "clis";
const CLI_PACKAGES: [&str; 2] = ["terraform=1.15.5", "opentofu=1.11.5"];

pub fn run(args: &[&str]) -> Result {
    prerequisite::python()?;
    let given = |words: &[&str]| args.iter().any(|arg| words.contains(&arg.split('=').next().unwrap_or(arg)));
    let mut harness = command("python3");
    // Paths among the arguments are relative to where the user stands.
    harness.current_dir(env::current_dir()?).arg("-B").arg(root().join("tests/conformance/conform.py")).args(args);
    if given(&["random", "repairs", "ask", "record", "mirrors"]) {
        harness.prefer(&[real_clis()?])?;
    }
    if given(&["check", "random", "repairs"]) && !given(&["--product"]) {
        command("cargo").args(["build", "--quiet", "--package", "pinsight-cli"]).run()?;
    }
    harness.run()
}

pub fn real_clis() -> Result<PathBuf> {
    prerequisite::gpg()?;
    if !cache::conda_forge_offers(CLIS) {
        let url = prerequisite::MICROMAMBA_URL;
        return Err(format!("micromamba is needed to fetch Terraform and OpenTofu: see {url}").into());
    }
    cache::from_conda_forge(CLIS, &CLI_PACKAGES)
}

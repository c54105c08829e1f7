//! The project's chores. Each sets up what it needs, so a fresh clone needs no other step.

mod bench;
mod cache;
mod checks;
mod conform;
mod prerequisite;
mod shell;
mod site;
mod wasm;

use std::env;
use std::process::ExitCode;

use shell::{CommandExt, Result, command};
use wasm::Profile;

fn usage() -> String {
    format!(
        "\
Usage: cargo xtask <task>

  serve [--port N]        build the page and serve it
  serve --dev [--port N]  serve the sources with an unoptimised engine, reloading on change
  build                   leave the site in web/dist, the npm package in web/package and the CLI at target/release/pinsight
  test [CHECK...]         run every check, or some of: {}
  bench                   measure speed, memory and weight, beside the real init and tflint
  wasm [--dev]            build the engine into web/pkg
  conform ...             compare with the real Terraform and OpenTofu (see `conform --help`)",
        checks::names()
    )
}

fn build() -> Result {
    site::build()?;
    command("cargo").args(["build", "--release", "--package", "pinsight-cli"]).run()
}

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome: Result = match args[..] {
        ["serve", "--dev", ref options @ ..] => site::serve_sources(options),
        ["serve", ref options @ ..] => site::serve(options),
        ["build"] => build(),
        ["bench"] => build().and_then(|()| bench::run()),
        ["test", ref chosen @ ..] => checks::run(chosen),
        ["wasm"] => wasm::build(Profile::Release),
        ["wasm", "--dev"] => wasm::build(Profile::Dev),
        ["conform", ref rest @ ..] => conform::run(rest),
        [] | ["help" | "--help" | "-h"] => {
            println!("{}", usage());
            Ok(())
        }
        _ => {
            eprintln!("{}", usage());
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

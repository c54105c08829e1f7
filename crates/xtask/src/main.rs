//! The project's chores. Each sets up what it needs, so a fresh clone needs no other step.

mod cache;
mod conform;
mod prerequisite;
mod shell;
mod wasm;

use std::env;
use std::process::ExitCode;

use shell::Result;
use wasm::Profile;

const USAGE: &str = "\
Usage: cargo xtask <task>

  wasm [--dev]     build the engine into web/pkg
  conform ...      compare with the real Terraform and OpenTofu (see `conform --help`)";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome: Result = match args[..] {
        ["wasm"] => wasm::build(Profile::Release),
        ["wasm", "--dev"] => wasm::build(Profile::Dev),
        ["conform", ref rest @ ..] => conform::run(rest),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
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

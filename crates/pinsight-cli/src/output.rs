//! Prints an answer, and gives the exit code that goes with it.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use pinsight::Report;
use pinsight::report::{Status, UnknownKind};
use serde::Serialize;

use crate::error::{Error, Result};

pub const REFUSED: u8 = 2;

/// Colour is kept for a terminal only. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    match anstream::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Write(error)),
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).map(|text| text + "\n").map_err(|error| Error::Write(error.into()))
}

pub fn exit_code(report: &Report) -> ExitCode {
    ExitCode::from(match report.status {
        Status::Ok => 0,
        Status::Failed => 1,
        _ if report.unknowns.iter().any(|unknown| unknown.kind == UnknownKind::Limit) => REFUSED,
        _ => 3,
    })
}

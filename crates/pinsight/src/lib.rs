//! Predicts and explains what `terraform init` does with version constraints.

mod options;
pub mod report;

pub use options::{Cli, Command, Options, Tool};
pub use report::Report;
pub use semver::Version;

//! The one answer that the page, the npm API and `--json` share.
//!
//! Prose fields mark code with backticks. Offsets are UTF-8 bytes.

use std::collections::BTreeMap;

use semver::Version;

use crate::Options;

/// Declares data that leaves the crate: serialisable, typed for TypeScript, and free to grow.
macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
        #[non_exhaustive]
        $item
    )*};
}

mod advice;
mod dependency;
mod installation;
mod offsets;
mod pasted;

pub use advice::*;
pub use dependency::*;
pub use installation::*;
pub use pasted::*;

data! {
    pub struct Report {
        pub format: u32,
        pub status: Status,
        /// The answer in a sentence or two.
        pub verdict: String,
        /// What was simulated.
        pub options: Options,
        /// The newest date that the registry snapshot speaks for.
        pub snapshot_date: Option<String>,
        /// A file could not be parsed, so the dependencies may be incomplete.
        pub syntax_error: bool,
        /// Only what the real CLI would say.
        pub diagnostics: Vec<Diagnostic>,
        /// The lock file's entries afterwards, by `host/namespace/type`.
        pub providers: BTreeMap<String, LockedProvider>,
        /// The module tree, keyed as in `modules.json`: `eks.kms` is a child of `eks`.
        pub modules: BTreeMap<String, Module>,
        /// The CLI, each provider and each registry module call, in that order.
        pub dependencies: Vec<Dependency>,
        pub conflicts: Vec<Conflict>,
        pub unknowns: Vec<Unknown>,
        /// Best first. Filled in by a full analysis only.
        pub repairs: Vec<Repair>,
        /// When something unknown keeps any repair from being proven: those that clear every failure that can be seen.
        pub partial_repairs: Vec<Repair>,
        /// When these files stopped working. Filled in by a full analysis only.
        pub regression: Option<Regression>,
        pub findings: Vec<Finding>,
        /// What `init -upgrade` would do to each locked provider and installed module.
        pub upgrades: Vec<Upgrade>,
        pub console: Vec<ConsoleLine>,
        pub lock: LockOutcome,
        /// The `.terraform/modules/modules.json` that would result.
        pub modules_json: Option<String>,
        /// Only from [`explain`](crate::explain()).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub pasted: Option<Pasted>,
        /// Where providers come from, if there is a CLI configuration file or an implied mirror.
        pub installation: Option<Installation>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Status {
        Ok,
        Failed,
        Unknown,
    }

    /// A span of one of the project's files.
    pub struct Location {
        pub file: String,
        /// Counted from 1.
        pub line: usize,
        pub start: usize,
        pub end: usize,
    }

    pub struct Diagnostic {
        pub severity: Severity,
        /// The real CLI's words.
        pub summary: String,
        /// Our own account of it.
        pub detail: String,
        pub at: Option<Location>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Severity {
        Error,
        Warning,
        Note,
    }

    pub struct LockedProvider {
        pub version: Version,
        pub constraints: Option<String>,
    }

    pub struct Module {
        pub version: Option<Version>,
        pub source: String,
        pub kind: SourceKind,
        /// The folder, as `modules.json` gives it.
        pub dir: String,
        /// Whether the module could be installed and read.
        pub status: Status,
        /// Kept from `.terraform/modules` and not resolved again.
        pub kept: bool,
        /// What a fresh checkout installs, where that differs from the kept release.
        pub fresh_version: Option<Version>,
        /// The call's `source`, when it is in the project's files.
        pub at: Option<Location>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum SourceKind {
        Local,
        Registry,
        PrivateRegistry,
        Git,
        Github,
        Bitbucket,
        Mercurial,
        Http,
        S3,
        Gcs,
        Oci,
        /// An absolute path, which is copied like a remote package.
        File,
        /// The source is not valid, or could not be evaluated.
        Unknown,
    }

    /// Something that the files and the snapshot cannot tell.
    pub struct Unknown {
        pub kind: UnknownKind,
        /// The provider's or registry module's full address, a folder, or a source.
        pub subject: String,
        /// What is missing.
        pub message: String,
        /// How to supply it.
        pub remedy: String,
        pub at: Option<Location>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum UnknownKind {
        Provider,
        RegistryModule,
        /// `subject` is the folder's path among the project's files.
        LocalModule,
        RemoteModule,
        /// `subject` is the path or URL of a mirror whose contents were not supplied.
        Mirror,
        Expression,
        /// The project is past one of the stated limits.
        Limit,
        /// Pasted output shows too little, or an error of another kind.
        Output,
    }

    pub struct ConsoleLine {
        pub style: LineStyle,
        pub text: String,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum LineStyle {
        Command,
        Heading,
        Plain,
        Success,
        Warning,
        Error,
        /// Our remark, not the CLI's.
        Remark,
    }

    /// The lock file after the command.
    pub struct LockOutcome {
        pub file: String,
        /// `None` when there is no lock file afterwards.
        pub text: Option<String>,
        pub changed: bool,
        /// Every line, before and after.
        pub diff: Vec<DiffLine>,
        /// What happens to the file, and which hashes only the real `init` can add.
        pub note: String,
    }

    pub struct DiffLine {
        pub change: LineChange,
        pub text: String,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum LineChange {
        Kept,
        Added,
        Removed,
    }
}

//! The parts of a report that explain a failure and say what to do.

use semver::Version;

use super::Severity;

data! {
    /// Why no release of a provider can be selected.
    pub struct Conflict {
        /// `host/namespace/type`; empty when pasted output does not name it.
        pub provider: String,
        pub cause: Cause,
        /// A smallest set that clashes.
        pub clauses: Vec<ConflictClause>,
        pub message: String,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Cause {
        /// No version number could meet the clauses.
        Contradiction,
        /// Some number could, but none was released.
        Gap,
        Withdrawn,
        /// Only pre-releases fit, and none is named exactly.
        Prerelease,
        /// The lock holds a release that the clauses rule out.
        Locked,
    }

    pub struct ConflictClause {
        pub text: String,
        /// `None`, like `line`, inside a registry module.
        pub file: Option<String>,
        pub line: Option<usize>,
        /// The module's key; empty for the root. `None` when pasted output does not say who wrote the clause.
        pub module: Option<String>,
    }

    /// Edits and flags that were simulated, together, to a passing `init`.
    pub struct Repair {
        pub title: String,
        /// What it moves, and what to watch for.
        pub detail: String,
        /// All the flags to run `init` with afterwards.
        pub flags: Vec<String>,
        pub edits: Vec<Edit>,
    }

    /// Replaces `start..end` with `text`. A file that does not exist counts as empty.
    pub struct Edit {
        pub file: String,
        pub start: usize,
        pub end: usize,
        pub text: String,
    }

    /// The release with which unchanged files began to fail.
    pub struct Regression {
        /// The [`Dependency::id`](super::Dependency::id) of what was released.
        pub dependency: String,
        pub version: Version,
        pub date: String,
        pub message: String,
    }

    /// A pitfall: something `init` accepts or reports badly, and that hurts later.
    pub struct Finding {
        pub rule: String,
        /// A warning or a note.
        pub severity: Severity,
        pub file: String,
        pub line: usize,
        pub start: usize,
        pub end: usize,
        pub message: String,
        pub fix: Option<Fix>,
    }

    /// The explanation of a kind of [`Finding`].
    pub struct Rule {
        /// As in [`Finding::rule`].
        pub id: String,
        pub group: &'static str,
        pub what: &'static str,
        pub why: &'static str,
        /// The text of main.tf. A line `# --- PATH` starts another file.
        pub bad: &'static str,
        pub good: &'static str,
    }

    pub struct Fix {
        pub title: String,
        pub edits: Vec<Edit>,
    }

    pub struct Upgrade {
        /// The [`Dependency::id`](super::Dependency::id).
        pub dependency: String,
        pub name: String,
        pub from: Version,
        pub to: Version,
        pub step: Step,
        /// Releases strictly between the two, pre-releases aside.
        pub skipped: usize,
        pub changelog: Option<String>,
        /// What holds it below the newest release.
        pub held_back: Option<String>,
        /// How to move this provider and no other; its edits remove one lock entry.
        pub alone: Option<Repair>,
        /// The safe way across, when a new major is taken or is waiting.
        pub major_steps: Vec<String>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Step {
        None,
        Patch,
        Minor,
        Major,
        Downgrade,
    }
}

//! What becomes of the lock file.

use similar::DiffTag;

use crate::behaviour::Behaviour;
use crate::config::LOCK_FILE;
use crate::init::Run;
use crate::report::{DiffLine, LineChange, LockOutcome};
use crate::{Command, edit, lock, prose};

pub(super) fn outcome(run: &Run<'_>) -> LockOutcome {
    let file = run.inputs.path(LOCK_FILE);
    let source = run.inputs.project.source(&file).map(AsRef::as_ref);
    let old = source.map(|source| source.text.clone());
    let text = run.new_lock.as_ref().map(|entries| lock::write(entries, &run.lock, source)).or(old.clone());
    let (changed, diff) = (text != old, diff(old.as_deref().unwrap_or_default(), text.as_deref().unwrap_or_default()));
    LockOutcome { note: note(run, old.is_some(), changed), file, text, changed, diff }
}

fn diff(old: &str, new: &str) -> Vec<DiffLine> {
    let (old, new, changes) = edit::compare_lines(old, new);
    let mut diff = Vec::new();
    let mut add = |change, lines: &[&str]| {
        diff.extend(lines.iter().map(|line| DiffLine { change, text: line.trim_end_matches(['\r', '\n']).into() }));
    };
    for change in changes {
        if change.tag() == DiffTag::Equal {
            add(LineChange::Kept, &old[change.old_range()]);
        } else {
            add(LineChange::Removed, &old[change.old_range()]);
            add(LineChange::Added, &new[change.new_range()]);
        }
    }
    diff
}

fn note(run: &Run<'_>, exists: bool, changed: bool) -> String {
    let (options, cli) = (run.inputs.options, run.inputs.cli());
    let Some(entries) = &run.new_lock else {
        return match (exists, run.failed_at) {
            _ if options.command == Command::Get => "`get` does not touch the lock file.",
            _ if !cli.has(Behaviour::LOCK_FILE) => "This release has no lock file; they came with Terraform 0.14.",
            (_, Some(_)) => "`init` fails before it writes the lock file.",
            (true, _) if options.lockfile_readonly => "The lock file is read-only, and stays as it is.",
            (true, _) => "No selection changes, so the lock file stays as it is, byte for byte.",
            (false, _) => "There is nothing to lock.",
        }
        .into();
    };
    let what = match (exists, changed) {
        (false, _) => "`init` creates the lock file.",
        (true, true) => "`init` rewrites the lock file. An entry whose version stays keeps its hashes.",
        (true, false) => "No selection changes.",
    };
    let unhashed = entries
        .iter()
        .filter(|entry| crate::mirror::gains_hashes(run, entry))
        .map(|entry| entry.address.short(cli.default_host()));
    match prose::list(unhashed) {
        names if names.is_empty() => what.into(),
        names => format!("{what} Hashes come from the real packages, so the real `init` will add them for {names}."),
    }
}

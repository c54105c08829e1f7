//! The answer to "what will `init` do?".

use semver::Version;

use super::Runs;
use crate::config::LOCK_FILE;
use crate::init::{Run, Stage};
use crate::report::{Dependency, DependencyKind, Status};
use crate::{Command, prose};

pub(super) fn verdict(runs: &Runs<'_, '_>, fresh: Option<&Run<'_>>, rows: &[Dependency]) -> String {
    let run = runs.asked;
    let command = run.inputs.options.command_line();
    let verdict = match run.status() {
        _ if run.is_empty() => return format!("There is no configuration here, so `{command}` has nothing to do."),
        Status::Failed => format!("`{command}` fails: {}", prose::continued(&failure(run, rows))),
        Status::Unknown => unknown(run, rows, &command),
        Status::Ok => success(runs, rows, &command),
    };
    verdict
        + &fresh.and_then(|fresh| on_a_fresh_checkout(run, fresh)).unwrap_or_default()
        + &on_line_ends(run).unwrap_or_default()
}

/// The CLI takes such a file for one long comment, and says nothing.
fn on_line_ends(run: &Run<'_>) -> Option<String> {
    let lock = run.inputs.project.source(&run.inputs.path(LOCK_FILE));
    let is_swallowed = |text: &str| {
        let text = text.trim_start_matches('\u{feff}').trim();
        (text.starts_with('#') || text.starts_with("//")) && !text.contains('\n') && text.contains('\r')
    };
    let mut files = run.tree.modules().flat_map(|(_, module)| &module.files).chain(lock);
    let path = &files.find(|file| is_swallowed(&file.text))?.path;
    Some(format!(" {path} counts as one comment, since its lines end in a lone carriage return: save it with LF."))
}

fn failure(run: &Run<'_>, rows: &[Dependency]) -> String {
    let mut errors = run.problems.iter().filter(|problem| problem.is_error());
    let Some(first) = errors.next() else { return String::new() };
    let more = match errors.filter(|error| error.place != first.place || error.place.is_none()).count() {
        0 => String::new(),
        count => format!(" {} more {}.", count, if count == 1 { "error follows" } else { "errors follow" }),
    };
    let explained_by = match run.failed_at {
        Some(Stage::Providers) => Some(DependencyKind::Provider),
        _ if first.summary == "Unsupported Terraform Core version" => Some(DependencyKind::Cli),
        _ => None,
    };
    match (rows.iter().find(|row| row.status == Status::Failed && Some(row.kind) == explained_by), &first.place) {
        (Some(row), _) => format!("{}{more}", row.summary),
        (None, Some(place)) => format!("{place}: {}{more}", prose::continued(&first.detail)),
        (None, None) => format!("{}{more}", first.detail),
    }
}

fn unknown(run: &Run<'_>, rows: &[Dependency], command: &str) -> String {
    let first = run.unknowns().next().map_or("", |unknown| &unknown.message);
    // A row may know more of the same thing.
    let first = rows.iter().map(|row| row.summary.as_str()).find(|summary| summary.starts_with(first)).unwrap_or(first);
    let rest = if run.unknowns().nth(1).is_some() {
        "That is not the only unknown, but nothing that can be checked fails."
    } else {
        "Nothing else fails."
    };
    format!("Whether `{command}` passes cannot be told: {} {rest}", prose::continued(first))
}

/// A row's name, what is locked or installed, and what `-upgrade` takes.
type Move<'r> = (String, &'r Version, &'r Version);

fn moves<'r>(upgraded: &'r Run<'_>) -> Vec<Move<'r>> {
    let providers = upgraded.providers.iter().filter(|_| upgraded.inputs.options.command == Command::Init);
    let providers = providers.filter_map(|p| Some((p.name.clone(), p.locked_version()?, p.selected()?)));
    let modules = upgraded
        .tree
        .nodes
        .iter()
        .filter_map(|node| Some((node.name(), node.installed.as_ref()?, node.version.as_ref()?)));
    let mut moves: Vec<Move<'r>> = providers.chain(modules).filter(|(_, from, to)| from != to).collect();
    moves.sort_by_key(|(_, from, to)| (from.major == to.major, std::cmp::Reverse(to.minor.abs_diff(from.minor))));
    moves
}

fn success(runs: &Runs<'_, '_>, rows: &[Dependency], command: &str) -> String {
    let options = runs.asked.inputs.options;
    let (plain, upgrade, kind) = match options.command {
        Command::Init => ("init", "init -upgrade", DependencyKind::Provider),
        Command::Get => ("get", "get -update", DependencyKind::Module),
    };
    let moves = moves(runs.upgraded);
    let upgrade_fails = runs.upgraded.failed_at.is_some();
    if let Some(((name, from, to), rest)) = moves.split_first().filter(|_| !upgrade_fails) {
        let to = format!(
            "{}to {to}{}",
            if to < from { "down " } else { "" },
            if to.major > from.major { ", a new major" } else { "" }
        );
        let others = if rest.is_empty() {
            String::new()
        } else {
            format!(", along with {}", prose::list(rest.iter().map(|(name, ..)| name)))
        };
        let is_kept = rows.iter().any(|row| row.name == *name && row.selected.as_ref() == Some(from));
        if options.upgrade {
            let otherwise = if runs.plain.failed_at.is_some() { "fails".into() } else { format!("keeps {from}") };
            return format!("`{upgrade}` moves {name} from {from} {to}{others}; plain `{plain}` {otherwise}.");
        } else if is_kept {
            return format!("Plain `{plain}` keeps {name} at {from}; `{upgrade}` moves it {to}{others}.");
        }
    }
    let mut chosen: Vec<&Dependency> = rows.iter().filter(|row| row.kind == kind).collect();
    if chosen.is_empty() {
        chosen.extend(rows.iter().filter(|row| row.kind == DependencyKind::Module));
    }
    chosen.sort_by_key(|row| std::cmp::Reverse(row.requirements.len()));
    let names = prose::list(chosen.iter().filter_map(|row| Some(format!("{} {}", row.name, row.selected.as_ref()?))));
    let all_kept = chosen.iter().all(|row| row.locked == row.selected);
    match (chosen.is_empty(), all_kept, upgrade_fails) {
        (true, ..) => format!("`{command}` passes, with nothing to select from a registry."),
        (_, true, true) => format!("`{command}` keeps {names}, but `{upgrade}` fails."),
        (_, true, _) if runs.upgraded.status() == Status::Unknown => {
            format!("`{command}` keeps {names}; what `{upgrade}` takes is unknown.")
        }
        (_, true, _) => format!("`{command}` keeps {names}; there is nothing newer for `{upgrade}` to take."),
        _ if chosen.iter().all(|row| row.locked.is_none()) => {
            format!("`{command}` passes and takes the newest allowed: {names}.")
        }
        _ => format!("`{command}` passes with {names}."),
    }
}

/// Modules are not locked, so CI may not see what this folder does.
fn on_a_fresh_checkout(run: &Run<'_>, fresh: &Run<'_>) -> Option<String> {
    let differing = fresh.tree.nodes.iter().filter_map(|node| {
        let (version, here) = (node.version.as_ref()?, run.tree.manifest.records.get(&node.key)?.version.as_ref()?);
        (version != here).then(|| format!("{} {version}", node.name()))
    });
    let differing = Some(prose::list(differing)).filter(|list| !list.is_empty())?;
    let outcome = if fresh.failed_at.is_some() { " and fails" } else { "" };
    Some(format!(" A fresh checkout installs {differing} instead{outcome}."))
}

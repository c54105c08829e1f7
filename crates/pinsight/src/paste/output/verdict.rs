//! What pasted output comes to, in words that claim no lock and no constraint that it does not show.

use super::transcript::{Transcript, unnamed};
use crate::explain::held_back;
use crate::init::{Provider, Run};
use crate::prose;
use crate::report::{Dependency, DependencyKind, PasteKind, Report, Severity, Status};
use crate::version::{Operator, Range};

/// `first` is the cause of the first pasted error or warning.
pub(super) fn verdict(report: &Report, run: &Run<'_>, transcript: &Transcript, first: Option<&str>) -> String {
    let errors = || report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let more = match errors().count() {
        0 | 1 => String::new(),
        2 => " 1 more error follows.".into(),
        count => format!(" {} more errors follow.", count - 1),
    };
    let simulated = report.conflicts.first().map(|c| c.message.as_str()).or(errors().next().map(|e| e.detail.as_str()));
    let is_pasted = transcript.messages.first().is_some_and(|message| message.severity == Severity::Error);
    match (report.status, report.unknowns.first()) {
        (Status::Failed, _) => format!("{}{more}", first.filter(|_| is_pasted).or(simulated).unwrap_or_default()),
        (_, Some(unknown)) if transcript.is_bare_constraint() => format!("{} {}", meaning(run), unknown.message),
        (_, Some(unknown)) => format!("{} Nothing else in the text fails.", unknown.message),
        _ if transcript.is_bare_constraint() => meaning(run),
        _ => first.map_or_else(|| success(report, transcript), Into::into),
    }
}

fn meaning(run: &Run<'_>) -> String {
    let Some(provider) = run.providers.first() else { return String::new() };
    let clauses = provider.clauses();
    let text = clauses.iter().map(|clause| clause.text.as_str()).collect::<Vec<_>>().join(", ");
    let mut meaning = format!("`{text}` means {}.", Range::of(clauses.iter().copied()).reading());
    if let Some(short) = clauses.iter().find(|clause| clause.operator == Operator::Pessimistic && clause.parts == 1) {
        meaning +=
            &format!(" That is for a provider: for a module or `required_version`, `{}` has no ceiling.", short.text);
    }
    let newest =
        provider.newest_allowed.map(|release| format!(" The newest such {} is {}.", provider.name, release.version));
    meaning + &newest.unwrap_or_default()
}

fn success(report: &Report, transcript: &Transcript) -> String {
    let mut rows: Vec<&Dependency> =
        report.dependencies.iter().filter(|r| r.kind == DependencyKind::Provider).collect();
    // The provider that most modules ask for is the one that people ask about.
    if let Some(most) = (0..rows.len()).rev().max_by_key(|&index| rows[index].requirements.len()) {
        rows[..=most].rotate_right(1);
    }
    let names = prose::list(rows.iter().filter_map(|row| Some(format!("{} {}", row.name, row.selected.as_ref()?))));
    let with = if names.is_empty() { String::new() } else { format!(" with {names}") };
    let (options, has) = (&report.options, |kind| transcript.kinds.contains(&kind));
    let lead = if has(PasteKind::Error) && !transcript.messages.is_empty() {
        format!(
            "`{}` with {} {} gets past that error{with}.",
            options.command_line(),
            options.cli.tool.name(),
            options.cli.version
        )
    } else if transcript.passed {
        format!("That `init` passed{with}.")
    } else if has(PasteKind::ProvidersTree) || has(PasteKind::Log) {
        format!("These constraints can all be met{}.", if with.is_empty() { with } else { format!(",{with}") })
    } else if let Some(version) = &transcript.version {
        let on = transcript.platform.as_ref().map(|platform| format!(" on {platform}")).unwrap_or_default();
        format!("This is {} {version}{on}{with}.", options.cli.tool.name())
    } else {
        format!("The lock holds {names}.")
    };
    let behind = rows.iter().filter_map(|row| {
        let newest = row.newest.as_ref().filter(|newest| row.selected.as_ref().is_some_and(|used| used < newest))?;
        Some(format!("{} {newest}", row.name))
    });
    match prose::list(behind) {
        none if none.is_empty() => lead,
        behind => format!("{lead} Newer in the registry: {behind}."),
    }
}

/// For a row that no pasted error is about. `None` keeps the ordinary summary.
pub(super) fn summary(row: &Dependency, run: &Run<'_>, provider: Option<&Provider<'_>>) -> Option<String> {
    let Some(provider) = provider else {
        return row.requirements.is_empty().then(|| "The text does not show any `required_version`.".into());
    };
    if provider.address == unnamed() && !provider.fails() {
        return Some(format!("It allows {}.", Range::of(provider.clauses()).reading()));
    }
    provider.selected()?;
    let used = provider.locked_version().map(|version| format!("The text shows {version}. ")).unwrap_or_default();
    let held = held_back(run, provider).map(|held| format!(" {held}")).unwrap_or_default();
    Some(match (&row.newest_allowed, &row.newest) {
        (Some(newest), _) => format!("{used}The newest allowed is {newest}.{held}"),
        (None, Some(newest)) => format!("{used}Its constraints are not shown; the newest release is {newest}."),
        (None, None) => format!("{used}The snapshot does not list its releases."),
    })
}

//! The report of a staged run, with the pasted errors in it and nothing that the text does not show.

use std::collections::BTreeMap;

use super::account::{Account, Accountant};
use super::authors::NOBODY;
use super::phrases::Fault;
use super::transcript::{Message, Transcript, unnamed};
use super::{is_output, verdict};
use crate::address::ModuleSource;
use crate::explain::{self, provider_id};
use crate::init::{Provider, Run};
use crate::report::{
    ConsoleLine, Dependency, DependencyKind, Diagnostic, LineStyle, LockOutcome, LockedProvider, Module, Repair,
    Report, Severity, SourceKind, Status, Unknown, UnknownKind,
};
use crate::version::{self, Dialect, normal_form};

pub(super) fn report(run: &Run<'_>, transcript: &Transcript) -> Report {
    let mut report = explain::unmarked(run);
    let cli = report.dependencies.iter().find(|row| row.kind == DependencyKind::Cli).cloned();
    let accountant = Accountant { run, transcript, cli: cli.as_ref() };
    let standing = transcript.messages.iter().filter(|message| !is_settled(message, run, cli.as_ref()));
    let mut told: Vec<(&Message, Account)> = Vec::new();
    for message in standing {
        let account = accountant.account(message);
        if told.iter().all(|(_, earlier)| earlier.cause != account.cause) {
            told.push((message, account));
        }
    }

    report.diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    if told.iter().any(|(message, _)| message.severity == Severity::Error) {
        report.diagnostics.clear();
    }
    let diagnostics: Vec<_> = told.iter().map(|(message, account)| diagnostic(message, account, &report)).collect();
    report.diagnostics.extend(diagnostics);
    rows(&mut report, run, transcript, &told);
    forget_authors(&mut report);
    report.unknowns.retain(|unknown| {
        let is_explained =
            told.iter().any(|(m, _)| m.provider.as_ref().is_some_and(|p| p.to_string() == unknown.subject));
        unknown.kind == UnknownKind::Limit || !is_explained && unknown.kind != UnknownKind::Output
    });
    report.unknowns.extend(unreadable(run, transcript));
    let fails = report.diagnostics.iter().any(|d| d.severity == Severity::Error) || !report.conflicts.is_empty();
    report.status = match report.unknowns.as_slice() {
        _ if fails => Status::Failed,
        [] => Status::Ok,
        _ => Status::Unknown,
    };
    let note = "Pasted output does not show the whole lock file.".into();
    let report = Report {
        verdict: verdict::verdict(&report, run, transcript, told.first().map(|(_, account)| account.cause.as_str())),
        providers: providers(run, transcript, fails),
        modules: modules(run, transcript),
        repairs: repair(run, &told).into_iter().collect(),
        findings: Vec::new(),
        upgrades: Vec::new(),
        console: vec![ConsoleLine { style: LineStyle::Remark, text: "The pasted text is the output.".into() }],
        lock: LockOutcome { text: None, changed: false, diff: Vec::new(), note, ..report.lock.clone() },
        modules_json: None,
        ..report
    };
    explain::mark(report, run.inputs.registry)
}

fn subject<'r>(message: &Message, run: &'r Run<'_>) -> Option<&'r Provider<'r>> {
    run.providers.iter().find(|provider| Some(&provider.address) == message.provider.as_ref())
}

/// Whether `-upgrade`, or another release of the CLI, is being tried and does away with the error.
fn is_settled(message: &Message, run: &Run<'_>, cli: Option<&Dependency>) -> bool {
    match message.fault {
        Fault::Locked | Fault::Gone => run.inputs.options.upgrade && subject(message, run).is_some_and(can_move),
        Fault::Core => {
            let is_other = message.version.as_ref().is_some_and(|version| *version != run.inputs.cli().version);
            is_other
                && message.quote.is_some()
                && cli.is_some_and(|row| row.status == Status::Ok && !row.requirements.is_empty())
        }
        _ => false,
    }
}

fn can_move(provider: &Provider<'_>) -> bool {
    provider.newest_allowed.is_some()
}

fn diagnostic(message: &Message, Account { cause, advice }: &Account, report: &Report) -> Diagnostic {
    let is_said = report.conflicts.iter().any(|conflict| conflict.message == *cause);
    Diagnostic {
        severity: message.severity,
        summary: message.summary.into(),
        detail: if is_said { advice.clone() } else { format!("{cause} {advice}").trim_end().into() },
        at: message.place.location(),
    }
}

fn rows(report: &mut Report, run: &Run<'_>, transcript: &Transcript, told: &[(&Message, Account)]) {
    let providers: BTreeMap<String, &Provider<'_>> = run.providers.iter().map(|p| (provider_id(p), p)).collect();
    report.dependencies.retain(|row| row.kind != DependencyKind::Cli || transcript.version.is_some());
    for row in &mut report.dependencies {
        row.requirements.retain(|r| !r.text.is_empty() || r.module.as_deref() != Some(NOBODY));
        let provider = providers.get(&row.id);
        let is_about = |message: &Message| match provider {
            Some(provider) => message.provider.as_ref() == Some(&provider.address),
            None => message.fault == Fault::Core,
        };
        if let Some((_, account)) = told.iter().rfind(|(message, _)| is_about(message)) {
            (row.status, row.summary) = (Status::Failed, account.cause.clone());
            row.selected.take_if(|_| provider.is_some());
        } else if let Some(summary) = verdict::summary(row, run, provider.copied()) {
            row.summary = summary;
        }
        let seen = provider.and_then(|provider| transcript.providers.get(&provider.address));
        row.locked.take_if(|_| seen.is_some_and(|seen| !seen.locked) && row.status != Status::Failed);
    }
}

/// A clause's place in the output is not where it was written.
fn forget_authors(report: &mut Report) {
    let unnamed = unnamed().to_string();
    for conflict in &mut report.conflicts {
        if conflict.provider == unnamed {
            conflict.provider.clear();
        }
        for clause in &mut conflict.clauses {
            clause.module.take_if(|key| key == NOBODY);
            if clause.file.take_if(|file| is_output(file)).is_some() {
                clause.line = None;
            }
        }
    }
    for row in &mut report.dependencies {
        if row.address == unnamed {
            (row.id, row.address) = ("provider:".into(), String::new());
        }
        row.requirements.iter_mut().for_each(|r| drop(r.module.take_if(|key| key == NOBODY)));
    }
}

fn unreadable(run: &Run<'_>, transcript: &Transcript) -> Option<Unknown> {
    let is_explained = transcript.messages.iter().any(|message| message.severity == Severity::Error);
    let shows_nothing = run.providers.is_empty() && transcript.version.is_none() && transcript.messages.is_empty();
    let message = match &transcript.other_error {
        Some(_) if !is_explained => "The error is not one about versions, or not one that Pinsight knows.",
        _ if shows_nothing && !transcript.passed => "The text shows no provider, constraint or error.",
        _ => return None,
    };
    let remedy = "Paste the files, or all that `init` printed.";
    Some(Unknown::new(UnknownKind::Output, "output", message.into(), remedy).at(&transcript.other_error))
}

/// A failed `init` leaves the lock as it was.
fn providers(run: &Run<'_>, transcript: &Transcript, fails: bool) -> BTreeMap<String, LockedProvider> {
    let entry = |provider: &Provider<'_>| {
        let is_chosen = transcript.providers.get(&provider.address).is_some_and(|seen| !seen.locked);
        let is_refused = transcript.error_about(&provider.address).is_some_and(|error| error.fault == Fault::Locked);
        let version =
            if fails { provider.locked_version().filter(|_| !is_chosen || is_refused) } else { provider.selected() };
        let constraints = Some(normal_form(provider.clauses())).filter(|text| !text.is_empty() && !fails);
        Some((provider.address.to_string(), LockedProvider { version: version?.clone(), constraints }))
    };
    run.providers.iter().filter(|provider| provider.address != unnamed()).filter_map(entry).collect()
}

/// The registry modules that the log downloaded.
fn modules(run: &Run<'_>, transcript: &Transcript) -> BTreeMap<String, Module> {
    let module = |(key, (source, version)): (&String, &(String, semver::Version))| {
        let parsed = ModuleSource::parse(source, run.inputs.cli().default_host());
        let module = Module {
            version: Some(version.clone()),
            source: source.clone(),
            kind: parsed.map_or(SourceKind::Unknown, |source| source.kind()),
            dir: format!(".terraform/modules/{key}"),
            status: Status::Ok,
            kept: false,
            fresh_version: None,
            at: None,
        };
        (key.clone(), module)
    };
    transcript.modules.iter().map(module).collect()
}

/// Only `-upgrade`, or the respelling of a bare constraint, can be proven without the files.
fn repair(run: &Run<'_>, told: &[(&Message, Account)]) -> Option<Repair> {
    let mut errors = told.iter().map(|(message, _)| *message).filter(|message| message.severity == Severity::Error);
    if let Some(quote) = errors.clone().find_map(|error| error.quote.as_ref().filter(|quote| quote.origin.is_none())) {
        let meant = version::correct(&quote.text, Dialect::Provider)?;
        let title = format!("Write `{meant}` for `{}`", quote.text);
        return Some(Repair { title, detail: String::new(), flags: vec![], edits: vec![quote.place.replace(meant)] });
    }
    let stuck = || run.providers.iter().filter(|provider| provider.fails());
    let moves =
        stuck().map(|p| Some(format!("{} from {} to {}", p.name, p.locked_version()?, p.newest_allowed?.version)));
    let moves = moves.collect::<Option<Vec<_>>>().filter(|moves| !moves.is_empty() && run.lock.problems.is_empty())?;
    errors.all(|error| matches!(error.fault, Fault::Locked | Fault::Gone)).then(|| Repair {
        title: "Run `init -upgrade`".into(),
        detail: format!("It moves {}, and may move what the text does not show.", crate::prose::list(moves)),
        flags: vec!["-upgrade".into()],
        edits: Vec::new(),
    })
}

//! Errors, unknowns and pitfalls, each shown at its place in the files.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use pinsight::report::{Location, Severity};
use pinsight::{Project, Report};

use super::page::{Page, printable};

/// A file and a span of it.
type Span<'r> = (&'r str, usize, usize);

pub fn problems(page: &mut Page, report: &Report, project: &Project) {
    for diagnostic in &report.diagnostics {
        let title = level(diagnostic.severity).primary_title(&diagnostic.summary);
        show(page, project, Group::with_title(title), diagnostic.at.as_ref().map(span), &[("", &diagnostic.detail)]);
    }
    for conflict in report
        .conflicts
        .iter()
        .filter(|conflict| !report.verdict.to_lowercase().contains(&conflict.message.to_lowercase()))
    {
        let title = Level::ERROR.with_name("conflict").primary_title(&conflict.provider);
        show(page, project, Group::with_title(title), None, &[("", &conflict.message)]);
    }
    for unknown in &report.unknowns {
        let title = Level::WARNING.with_name("unknown").primary_title(&unknown.message);
        show(page, project, Group::with_title(title), unknown.at.as_ref().map(span), &[("help", &unknown.remedy)]);
    }
}

pub fn findings(page: &mut Page, report: &Report, project: &Project) {
    for finding in &report.findings {
        let title = level(finding.severity).primary_title(&finding.message).id(&finding.rule);
        let fix: Vec<_> = finding.fix.iter().map(|fix| ("fix", &fix.title)).collect();
        show(page, project, Group::with_title(title), Some((&finding.file, finding.start, finding.end)), &fix);
    }
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::NOTE,
    }
}

fn span(at: &Location) -> Span<'_> {
    (&at.file, at.start, at.end)
}

fn show<'a>(
    page: &mut Page,
    project: &'a Project,
    group: Group<'a>,
    at: Option<Span<'a>>,
    notes: &[(&'a str, &String)],
) {
    let group = match at.and_then(|(file, start, end)| Some((file, excerpt(project.file(file)?, start, end)?))) {
        Some((file, Excerpt { line, text, marked })) if !holds_secret(project, file, text) => {
            let marked = AnnotationKind::Primary.span(marked);
            group.element(Snippet::source(text).line_start(line).path(printable(file)).annotation(marked))
        }
        Some((file, Excerpt { line, .. })) => {
            group.element(annotate_snippets::Origin::path(printable(file)).line(line))
        }
        None => group,
    };
    let notes = notes.iter().map(|(name, text)| {
        Level::HELP.with_name(Some(*name).filter(|name| !name.is_empty())).message(printable(text))
    });
    page.block(&Renderer::styled().render(&[group.elements(notes)]));
}

struct Excerpt<'t> {
    line: usize,
    text: &'t str,
    marked: std::ops::Range<usize>,
}

/// The first line of a span.
fn excerpt(text: &str, start: usize, end: usize) -> Option<Excerpt<'_>> {
    let before = text.get(..start)?;
    let line_start = start - before.rsplit('\n').next()?.trim_start_matches('\u{feff}').len();
    let line = text[line_start..].lines().next().unwrap_or_default();
    let within = |offset: usize| offset.saturating_sub(line_start).min(line.len());
    Some(Excerpt { line: before.matches('\n').count() + 1, text: line, marked: within(start)..within(end) })
}

fn holds_secret(project: &Project, file: &str, line: &str) -> bool {
    project.file(file).and_then(|text| pinsight::redact(file, text)).is_some_and(|clean| !clean.contains(line))
}

//! Where each provider comes from. The CLI's configuration is never quoted, since it may hold tokens.

use pinsight::Report;
use pinsight::report::{Method, MethodKind, Status};

use super::page::{BOLD, DIM, Page};

pub fn sources(page: &mut Page, report: &Report) {
    let Some(installation) = &report.installation else { return };
    page.heading("Where providers come from");
    page.plain("  ", &installation.note);
    if installation.unread.is_some() {
        page.plain("  ", "To simulate with it, give its path to `--cli-config`.");
    }
    for problem in &installation.problems {
        let place = problem.at.as_ref().map(|at| format!("{}:{}: ", at.file, at.line)).unwrap_or_default();
        let summary = problem.summary.as_ref().map_or("note".into(), |summary| format!("error: {summary}"));
        page.plain("  ", &format!("{summary}: {place}{}", problem.detail));
    }
    for method in &installation.methods {
        if method.location.is_some() && !method.supplied {
            page.plain("  ", &format!("To say what {} holds, use `--mirror LOCATION=PATH`.", label(method)));
        }
        for path in &method.ignored {
            page.plain("  ", &format!("note: `init` does not take {path} in {} for a package.", label(method)));
        }
    }
    for source in &installation.providers {
        let version = source.version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
        page.gap();
        page.prose(BOLD, "  ", &format!("{}{version}", source.name));
        for (index, (method, answer)) in installation.methods.iter().zip(&source.answers).enumerate() {
            let serves = source.from == Some(index);
            let line =
                format!("{}: {}{}", label(method), answer.text, if serves { " It comes from here." } else { "" });
            page.prose(if answer.asked { anstyle::Style::new() } else { DIM }, "    ", &line);
            let join = if method.kind == MethodKind::NetworkMirror { "and" } else { "or" };
            for (word, path) in
                ["needs", join].iter().zip(&answer.paths).filter(|_| serves || source.status != Status::Ok)
            {
                page.prose(DIM, "      ", &format!("{word:>5} {path}"));
            }
        }
    }
    for sentence in &installation.overrides {
        page.gap();
        page.plain("  ", sentence);
    }
}

fn label(method: &Method) -> String {
    let location = method.location.as_ref().map(|location| format!(" {location}")).unwrap_or_default();
    format!("{}{location}", method.kind.block())
}

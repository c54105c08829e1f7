//! The dates between which a report can be replayed.

use pinsight::Report;
use pinsight::report::{Dependency, DependencyKind, Release};

/// Three `YYYY-MM-DD` dates, in order.
#[derive(Debug, PartialEq, Eq)]
pub struct History {
    pub first: String,
    /// The first day on which everything that the files ask for existed: where playing begins.
    pub opening: String,
    pub last: String,
}

impl History {
    /// `None` when the releases span no time.
    pub(crate) fn of(report: &Report, shown: &[&Dependency]) -> Option<Self> {
        let dates = || shown.iter().flat_map(|d| d.releases.iter()).filter_map(|r| r.date.as_deref());
        let first = dates().min()?;
        let last = dates().chain(report.snapshot_date.as_deref()).max().filter(|&last| last > first)?;
        let installed = shown.iter().filter(|dependency| dependency.kind != DependencyKind::Cli);
        let opening = installed.filter_map(|dependency| opening(dependency, report.options.upgrade)).max();
        let opening = opening.filter(|&opening| opening < last).unwrap_or(first);
        Some(Self { first: first.into(), opening: opening.into(), last: last.into() })
    }
}

fn opening(dependency: &Dependency, upgrade: bool) -> Option<&str> {
    let written = dependency.requirements.iter().filter(|requirement| requirement.at.is_some());
    let floors = written.filter_map(|requirement| Some(&requirement.allowed.first()?.lower.as_ref()?.version));
    let floor = floors.chain(dependency.locked.iter().filter(|_| !upgrade)).max()?;
    dependency.releases.iter().filter(|release| release.version >= *floor).find_map(|r: &Release| r.date.as_deref())
}

//! What happens to one dependency and why, in a sentence.

use semver::Version;

use super::conflict::cite;
use crate::init::{Declared, Node, Outcome, Provider, Run};
use crate::problem::Problem;
use crate::report::{Dependency, Role};
use crate::version::Range;

pub(super) fn cli(row: &Dependency, version: &Version, range: &Range) -> String {
    let name = &row.name;
    match row.requirements.iter().find(|requirement| requirement.role == Role::Clashes) {
        Some(unmet) => {
            let instead = row.newest_allowed.as_ref().map(|newest| format!(" {name} {newest} would be accepted."));
            let (text, origin) = (&unmet.text, &unmet.origin);
            format!(
                "{name} {version} does not meet `{text}` ({origin}), which means {}.{}",
                unmet.reading,
                instead.unwrap_or_default()
            )
        }
        None if row.requirements.is_empty() => "There is no `required_version`, so any release is accepted.".into(),
        None => format!("{name} {version} is within {}.", range.reading()),
    }
}

/// For a provider with no conflict to explain.
pub(super) fn provider(run: &Run<'_>, provider: &Provider<'_>) -> String {
    let name = &provider.name;
    let guess = || guessed(run, provider).map(|guess| format!(" {guess}")).unwrap_or_default();
    match &provider.outcome {
        Outcome::Selected(version) => {
            let newest = provider.newest_allowed.map_or(version, |release| &release.version);
            let held = held_back(run, provider).map(|held| format!(" {held}")).unwrap_or_default();
            match provider.locked_version() {
                Some(locked) if locked != version => {
                    format!("Moves from {locked} to {version}, the newest allowed.{held}")
                }
                Some(_) if newest != version => {
                    format!("The lock keeps {version}; `-upgrade` would take {newest}.{held}")
                }
                Some(_) => format!("The lock keeps {version}, the newest allowed.{held}"),
                None => format!("Nothing is locked, so it takes {version}, the newest allowed.{held}"),
            }
        }
        Outcome::NoBuild(version) => {
            let by = provider
                .needs
                .first()
                .map(|need| format!(" It is needed by {}.", run.tree.origin(need.node, &need.place)));
            let platform = &run.inputs.options.platform;
            format!(
                "{name} {version} has no build for {platform}, and `init` does not try an older release.{}",
                by.unwrap_or_default()
            )
        }
        Outcome::NoRegistry => format!("There is no registry at {}.", provider.address.host),
        Outcome::Unknown(unknown) => format!("{}{}", unknown.message, guess()),
        _ => format!("The registry has no provider {name}.{}", guess()),
    }
}

/// Where the address of an unlisted provider came from, if nobody wrote it.
pub(super) fn guessed(run: &Run<'_>, provider: &Provider<'_>) -> Option<String> {
    let need = provider.needs.iter().find(|need| !matches!(need.declared, Declared::Fully));
    let need = need.filter(|_| provider.listing.is_none() && provider.address.namespace == "hashicorp")?;
    let (origin, module) = (run.tree.origin(need.node, &need.place), run.tree.nodes[need.node].name());
    let what = if let Declared::ByResource(resource) = &need.declared { &resource.kind.text } else { &need.local_name };
    let inherited = if need.node > 0 { ", and sources are not inherited" } else { "" };
    Some(format!(
        "`{what}` ({origin}) implies it, because {module} gives no source for `{}`{inherited}.",
        need.local_name
    ))
}

/// The clause that keeps a provider from its newest release.
pub(crate) fn held_back(run: &Run<'_>, provider: &Provider<'_>) -> Option<String> {
    let newest = &provider.listing?.stable().next_back()?.version;
    let allowed = &provider.newest_allowed?.version;
    let next = provider.listing?.stable().map(|release| &release.version).find(|version| *version > allowed)?;
    let (need, clause) = provider.terms().find(|(_, clause)| !clause.matches(next))?;
    Some(holds_below(&cite(run, need, &clause.text), newest))
}

pub(super) fn holds_below(constraint: &str, newest: &Version) -> String {
    format!("{constraint} holds it below the newest release, {newest}.")
}

fn module_held_back(row: &Dependency) -> Option<String> {
    let (newest, requirement) = (row.newest.as_ref()?, row.requirements.first()?);
    (row.newest_allowed.as_ref()? < newest)
        .then(|| holds_below(&format!("`{}` ({})", requirement.text, requirement.origin), newest))
}

pub(super) fn module(node: &Node<'_>, row: &Dependency) -> String {
    let trouble = node.problems().find(|problem| problem.is_error()).map(|Problem { detail, .. }| detail);
    let trouble = trouble.or(node.unknown.as_ref().map(|unknown| &unknown.message));
    let (None, Some(version)) = (trouble, &node.version) else { return trouble.cloned().unwrap_or_default() };
    let held = module_held_back(row).map(|held| format!(" {held}")).unwrap_or_default();
    match (&node.installed, &row.newest_allowed) {
        (Some(_), Some(newest)) if node.kept && newest != version => {
            format!("This folder keeps its installed {version}; a fresh checkout takes {newest}.{held}")
        }
        (Some(_), _) if node.kept => format!("This folder keeps its installed {version}.{held}"),
        (Some(installed), _) if installed != version => {
            format!("Replaces the installed {installed} with {version}, the newest allowed.{held}")
        }
        _ => format!("Modules are not locked, so it takes {version}, the newest allowed.{held}"),
    }
}

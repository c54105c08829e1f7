//! How the installation methods make `init` fail, or leave its outcome unknown.

use semver::Version;

use super::config::Method;
use super::route::{Answer, Search, Verdict, contents, is_unexpanded};
use crate::behaviour::Behaviour;
use crate::init::Outcome;
use crate::problem::Problem;
use crate::prose;
use crate::report::{MethodKind, Unknown, UnknownKind};
use crate::version::normal_form;

const QUERY: &str = "Failed to query available provider packages";

impl Search<'_, '_> {
    fn unresolved(&self, outcome: Outcome, detail: String) -> Verdict {
        let is_detailed = self.run.inputs.cli().has(Behaviour::DETAILED_PROVIDER_FAILURES);
        Verdict::Fails(
            outcome,
            Problem::error(if is_detailed { "Failed to resolve provider packages" } else { QUERY }, detail),
        )
    }

    /// ``the mirror `/opt/providers` ``
    pub fn mirrors(&self) -> String {
        let mirrors = self.asked().filter(|(_, method, _)| method.kind != MethodKind::Direct);
        let names: Vec<String> = mirrors.map(|(_, method, _)| format!("`{}`", method.location)).collect();
        format!("the mirror{} {}", if names.len() == 1 { "" } else { "s" }, prose::list(&names))
    }

    fn why_not_direct(&self) -> &'static str {
        if self.provider.route.answers.iter().any(|answer| matches!(answer, Answer::Shadowed)) {
            "a provider that an implied mirror holds is never looked for there"
        } else {
            "no `direct` method applies"
        }
    }
}

pub(super) fn unreachable(search: &Search<'_, '_>, method: &Method) -> Verdict {
    let (location, host) = (&method.location, &search.provider.address.host);
    let detail = match method.kind {
        MethodKind::Direct => format!(
            "There is no registry at {host}, and `direct` is asked as well as any mirror. Add `exclude = [\"{host}/*/*\"]` to it."
        ),
        _ if is_unexpanded(method) => {
            format!("There is no folder `{location}`: `~` and variables are not expanded in a mirror's `path`.")
        }
        _ => format!("The mirror `{location}` does not exist."),
    };
    search.unresolved(Outcome::NoSource, detail)
}

/// No method is asked, or none of those that are has heard of the provider.
pub(super) fn nowhere(search: &Search<'_, '_>) -> Verdict {
    let (name, address) = (&search.provider.name, &search.provider.address);
    if search.asked().next().is_none() {
        let detail = format!(
            "No installation method applies to {name}. The registry is asked only if a `direct` block says so."
        );
        return match search.methods {
            [] => search.unresolved(Outcome::NoSource, detail),
            _ => Verdict::Fails(Outcome::NoSource, Problem::error(QUERY, detail)),
        };
    }
    let mut held = search
        .asked()
        .filter_map(|(_, method, _)| contents(search.run.inputs, method))
        .flat_map(|m| m.providers.keys());
    let namesake = held.find(|other| other.rsplit('/').next() == Some(&address.kind));
    let hint =
        namesake.map(|other| format!(" {other} is there, but its folders must spell {address}.")).unwrap_or_default();
    let detail = format!("{name} is not in {}, and {}.{hint}", search.mirrors(), search.why_not_direct());
    Verdict::Fails(Outcome::NoSource, Problem::error(QUERY, detail))
}

/// The mirrors have the provider, and not the release that is needed.
pub(super) fn behind(search: &Search<'_, '_>) -> Verdict {
    let (provider, mirrors) = (search.provider, search.mirrors());
    let newest = search.listings().filter_map(|listing| listing.available().next_back()).map(|r| &r.version).max();
    let newest = newest.map(|newest| format!("; the newest there is {newest}")).unwrap_or_default();
    let (outcome, lack, upstream) = match search.locked() {
        Some(locked) => (
            Outcome::LockedGone(locked.clone()),
            format!("The lock holds {} {locked}, which is not in {mirrors}", provider.name),
            provider.listing.and_then(|listing| listing.release(locked)),
        ),
        None => {
            let constraints = Some(normal_form(provider.clauses())).filter(|text| !text.is_empty());
            let fits = constraints.map_or("is stable".into(), |text| format!("meets `{text}`"));
            (Outcome::NoMatch, format!("No release of {} in {mirrors} {fits}", provider.name), provider.route.upstream)
        }
    };
    let upstream =
        upstream.map(|release| format!(" The registry has {}, but {}.", release.version, search.why_not_direct()));
    search.unresolved(outcome, format!("{lack}{newest}.{}", upstream.unwrap_or_default()))
}

pub(super) fn blocked(search: &Search<'_, '_>, method: &Method, version: &Version) -> Verdict {
    let detail = format!(
        "{} {version} is selected, but the network mirror `{}` comes first and lacks it, and `init` then tries no other \
         method. Give the provider to one method only, with `include` and `exclude`.",
        search.provider.name, method.location
    );
    Verdict::Fails(Outcome::NoSource, Problem::error("Failed to install provider", detail))
}

pub(super) fn no_build(search: &Search<'_, '_>, version: &Version) -> Verdict {
    let (name, platform) = (&search.provider.name, &search.run.inputs.options.platform);
    let place = match search.direct().and_then(Answer::listing).and_then(|listing| listing.release(version)) {
        Some(_) => String::new(),
        None => format!(" in {}", search.mirrors()),
    };
    let lack = format!("{name} {version} has no {platform} build{place}");
    if search.locked().is_none() && !search.run.tree.is_whole() {
        let message = format!("{lack}, but an unknown module may rule it out.");
        let address = search.provider.address.to_string();
        return Verdict::Unknown(Outcome::Unknown(Unknown::new(
            UnknownKind::Provider,
            &address,
            message,
            "Supply the unknown modules.",
        )));
    }
    let detail = format!("{lack}, and `init` does not try an older release.");
    Verdict::Fails(Outcome::NoBuild(version.clone()), Problem::error("Incompatible provider version", detail))
}

/// `best` is the release that the other methods offer.
pub(super) fn unknown(search: &Search<'_, '_>, method: &Method, best: Option<&Version>) -> Verdict {
    let (provider, location) = (search.provider, &method.location);
    let (name, address) = (&provider.name, &provider.address);
    let unknown = if method.kind == MethodKind::Direct {
        let held = best.map(|version| format!("A mirror holds {name} {version}, but ")).unwrap_or_default();
        let message = format!("{held}`direct` is asked about {name}, and the snapshot does not list it.");
        let remedy = format!(
            "Exclude it from `direct`, which fails if {} has no registry, or add its releases to the registry.",
            address.host
        );
        Unknown::new(UnknownKind::Provider, &address.to_string(), message, remedy)
    } else if method.kind == MethodKind::OciMirror {
        let message = format!("An `oci_mirror` is asked about {name}, and Pinsight does not simulate those.");
        let remedy = "Put a `filesystem_mirror` in its place, and list the releases that it holds.";
        Unknown::new(UnknownKind::Expression, location, message, remedy)
    } else {
        let stake = match search.locked().or(best) {
            Some(version) if method.kind == MethodKind::NetworkMirror || best.is_none() => {
                format!("must hold {name} {version}")
            }
            _ => format!("decides the release of {name}"),
        };
        let message = format!("The mirror `{location}` {stake}, and what it holds was not supplied.");
        Unknown::new(UnknownKind::Mirror, location, message, "List the releases that the mirror holds.")
    };
    Verdict::Unknown(Outcome::Unknown(unknown.at(&method.place)))
}

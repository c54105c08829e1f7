//! Selects one release of a provider: the locked one, or else the newest that every constraint admits.

use std::collections::BTreeSet;

use semver::Version;

use super::{Need, Run};
use crate::address::ProviderAddress;
use crate::limits;
use crate::lock::Entry;
use crate::mirror::{self, Route};
use crate::registry::snapshot::Release;
use crate::registry::{Listing, Section};
use crate::report::{Unknown, UnknownKind};
use crate::version::{Clause, Range, admits_provider};

pub(crate) struct Provider<'a> {
    pub address: ProviderAddress,
    /// As the CLI prints the address.
    pub name: String,
    pub needs: Vec<Need>,
    /// Each distinct clause as the index of its need and its index there; the nearer the root, the earlier.
    distinct: Vec<(usize, usize)>,
    pub listing: Option<Listing<'a>>,
    pub locked: Option<Entry>,
    /// What `-upgrade` takes.
    pub newest_allowed: Option<&'a Release>,
    pub outcome: Outcome,
    pub route: Route<'a>,
}

pub(crate) enum Outcome {
    Selected(Version),
    BuiltIn,
    /// The registry has no such provider.
    Absent,
    /// There is no registry at its host.
    NoRegistry,
    /// The installation methods lead to no package; [`Provider::route`] says why.
    NoSource,
    NoMatch,
    /// The constraints rule the locked release out.
    LockedOut(Version),
    /// The registry does not have the locked release.
    LockedGone(Version),
    /// The selected release has no build for the platform.
    NoBuild(Version),
    Unknown(Unknown),
}

pub(super) fn select<'a>(run: &Run<'a>, (address, needs): (ProviderAddress, Vec<Need>)) -> Provider<'a> {
    let mut by_nearness: Vec<usize> = (0..needs.len()).collect();
    by_nearness.sort_by_key(|&need| (!needs[need].place.source.is_editable(), run.tree.nodes[needs[need].node].depth));
    let mut seen = BTreeSet::new();
    let clauses =
        by_nearness.into_iter().flat_map(|need| needs[need].clauses().iter().enumerate().map(move |c| (need, c)));
    let distinct =
        clauses.filter(|(_, (_, clause))| seen.insert(&clause.text)).map(|(need, (at, _))| (need, at)).collect();
    let mut provider = Provider {
        name: address.short(run.inputs.cli().default_host()),
        listing: run.inputs.listing(Section::Providers, &address.to_string()),
        locked: run.locked().find(|entry| entry.address == address).cloned(),
        newest_allowed: None,
        outcome: Outcome::BuiltIn,
        route: Route::default(),
        address,
        needs,
        distinct,
    };
    if provider.distinct.len() > limits::CLAUSES {
        provider.distinct.truncate(limits::CLAUSES);
        provider.outcome = Outcome::Unknown(Unknown::past_limit(limits::CLAUSES, "different clauses on one provider"));
    } else if !provider.address.is_built_in() {
        let clauses = provider.clauses();
        let newest =
            provider.listing.and_then(|listing| listing.available().rfind(|r| admits_provider(&clauses, &r.version)));
        provider.newest_allowed = newest;
        provider.outcome = provider.decide(run);
        mirror::reroute(run, &mut provider);
    }
    provider
}

impl Need {
    pub fn clauses(&self) -> &[Clause] {
        self.stated.as_ref().map_or(&[], |stated| &stated.constraint.clauses)
    }
}

impl Provider<'_> {
    /// Each distinct clause, with the need that states it.
    pub fn terms(&self) -> impl Iterator<Item = (&Need, &Clause)> {
        self.distinct.iter().map(|&(need, at)| (&self.needs[need], &self.needs[need].clauses()[at]))
    }

    pub fn clauses(&self) -> Vec<&Clause> {
        self.terms().map(|(_, clause)| clause).collect()
    }

    pub fn locked_version(&self) -> Option<&Version> {
        self.locked.as_ref()?.version.as_ref()
    }

    pub fn selected(&self) -> Option<&Version> {
        if let Outcome::Selected(version) = &self.outcome { Some(version) } else { None }
    }

    pub fn unknown(&self) -> Option<&Unknown> {
        if let Outcome::Unknown(unknown) = &self.outcome { Some(unknown) } else { None }
    }

    pub fn fails(&self) -> bool {
        !matches!(self.outcome, Outcome::Selected(_) | Outcome::BuiltIn | Outcome::Unknown(_))
    }

    fn decide(&self, run: &Run<'_>) -> Outcome {
        let (registry, options, name) = (run.inputs.registry, run.inputs.options, &self.name);
        let (clauses, locked) = (self.clauses(), self.locked_version().filter(|_| !options.upgrade));
        let range = Range::of(clauses.iter().copied());
        let unknown = |message: String, remedy: &str| {
            let unknown = Unknown::new(UnknownKind::Provider, &self.address.to_string(), message, remedy);
            let need = self.terms().map(|(need, _)| need).chain(&self.needs).next();
            Outcome::Unknown(unknown.at(&need.and_then(|need| run.tree.visible(need.node, Some(&need.place)))))
        };
        let add_release = "Add the release to the registry, or refresh the snapshot.";
        if let Some(locked) = locked.filter(|locked| !admits_provider(&clauses, locked)) {
            return Outcome::LockedOut(locked.clone());
        }
        let release = match (self.listing, locked) {
            (None, _) if registry.is_closed() && registry.serves(&self.address.host) => return Outcome::Absent,
            (None, _) if registry.is_closed() => return Outcome::NoRegistry,
            (None, _) if range.is_empty() => return Outcome::NoMatch,
            (None, _) => {
                return unknown(
                    format!("The snapshot does not list the provider {name}."),
                    "Add its releases to the registry.",
                );
            }
            (Some(listing), Some(locked)) => match listing.release(locked) {
                Some(release) => release,
                None if listing.may_hide_locked(locked) => {
                    return unknown(
                        format!("The lock holds {name} {locked}, which is newer than the snapshot."),
                        add_release,
                    );
                }
                None => return Outcome::LockedGone(locked.clone()),
            },
            (Some(listing), None) => match self.newest_allowed {
                Some(release) => release,
                None if listing.may_hide(&range) => {
                    return unknown(
                        format!("No release of {name} in the snapshot meets its constraints, but a newer one might."),
                        add_release,
                    );
                }
                None => return Outcome::NoMatch,
            },
        };
        match release.version.clone() {
            version if !release.lacks_build(&options.platform) => Outcome::Selected(version),
            version if locked.is_some() || run.tree.is_whole() => Outcome::NoBuild(version),
            version => {
                let message = format!(
                    "{name} {version} has no {} build, but an unknown module may rule it out.",
                    options.platform
                );
                unknown(message, "Supply the unknown modules.")
            }
        }
    }
}

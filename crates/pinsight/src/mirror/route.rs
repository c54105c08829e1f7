//! Which release the installation methods lead to, and which of them serves it.
//!
//! Every method whose patterns match is asked for its releases, and the newest allowed of them all wins. The package
//! then comes from the first of them that has it.

use semver::Version;

use super::config::Method;
use super::{Contents, trouble};
use crate::address::ProviderAddress;
use crate::init::{Inputs, Outcome, Provider, Run};
use crate::lock::Entry;
use crate::problem::Problem;
use crate::registry::Listing;
use crate::report::MethodKind;
use crate::snapshot::Release;
use crate::version::{Range, admits_provider};

#[derive(Default)]
pub(crate) struct Route<'a> {
    /// One for each method.
    pub(super) answers: Vec<Answer<'a>>,
    /// The method that serves the package, if that is known.
    pub(super) from: Option<usize>,
    /// What `-upgrade` would take if only the registry were asked.
    pub(super) upstream: Option<&'a Release>,
    /// Why `init` fails, where the methods are the cause.
    pub failure: Option<Problem>,
}

#[derive(Clone, Copy)]
pub(super) enum Answer<'a> {
    NotIncluded,
    /// By the pattern at this index.
    Excluded(usize),
    /// `direct` is not asked about what an implied mirror holds.
    Shadowed,
    Unknown,
    /// There is no such folder, or no registry at the host.
    Unreachable,
    Nothing,
    Holds(Listing<'a>),
}

impl<'a> Answer<'a> {
    pub fn is_asked(self) -> bool {
        !matches!(self, Self::NotIncluded | Self::Excluded(_) | Self::Shadowed)
    }

    pub fn listing(self) -> Option<Listing<'a>> {
        if let Self::Holds(listing) = self { Some(listing) } else { None }
    }
}

pub(super) fn contents<'a>(inputs: Inputs<'a>, method: &Method) -> Option<&'a Contents> {
    let plain = |location: &str| location.trim_start_matches("./").trim_end_matches(['/', '\\']).to_owned();
    inputs.registry.mirrors().find(|mirror| plain(&mirror.location) == plain(&method.location))
}

/// The CLI takes `~` and `$HOME` in a path literally.
pub(super) fn is_unexpanded(method: &Method) -> bool {
    method.place.is_some() && method.kind == MethodKind::FilesystemMirror && method.location.starts_with(['~', '$'])
}

fn answer<'a>(
    inputs: Inputs<'a>,
    method: &Method,
    address: &ProviderAddress,
    direct: Option<Listing<'a>>,
) -> Answer<'a> {
    let registry = inputs.registry;
    if let Some(pattern) = method.exclude.iter().position(|pattern| pattern.matches(address)) {
        return Answer::Excluded(pattern);
    } else if !method.include.is_empty() && !method.include.iter().any(|pattern| pattern.matches(address)) {
        return Answer::NotIncluded;
    }
    match (method.kind, direct, contents(inputs, method)) {
        (MethodKind::Direct, Some(listing), _) => Answer::Holds(listing),
        (MethodKind::Direct, ..) if !registry.is_closed() => Answer::Unknown,
        (MethodKind::Direct, ..) if registry.serves(&address.host) => Answer::Nothing,
        (MethodKind::Direct, ..) => Answer::Unreachable,
        (MethodKind::OciMirror, ..) => Answer::Unknown,
        (.., mirror) if is_unexpanded(method) || mirror.is_some_and(|mirror| mirror.is_missing) => Answer::Unreachable,
        (.., None) => Answer::Unknown,
        (.., Some(mirror)) => match mirror.providers.get(&address.to_string()) {
            Some(entry) => Answer::Holds(Listing::whole(entry)),
            None => Answer::Nothing,
        },
    }
}

/// Revises what was decided for `provider` as if only its registry were asked.
pub(crate) fn reroute<'a>(run: &Run<'a>, provider: &mut Provider<'a>) {
    let Some(methods) = run.installation.methods() else { return };
    let mut answers: Vec<Answer<'a>> = Vec::new();
    for method in methods {
        let is_implied_direct = method.place.is_none() && method.kind == MethodKind::Direct;
        answers.push(match is_implied_direct && answers.iter().any(|answer| answer.listing().is_some()) {
            true => Answer::Shadowed,
            false => answer(run.inputs, method, &provider.address, provider.listing),
        });
    }
    provider.route = Route { answers, upstream: provider.newest_allowed, ..Route::default() };
    let search = Search { run, provider, methods };
    let (verdict, clauses) = (search.verdict(), provider.clauses());
    let allowed =
        |listing: Listing<'a>| listing.available().rfind(|release| admits_provider(&clauses, &release.version));
    let newest = search.listings().filter_map(allowed).max_by_key(|release| &release.version);
    // Repairs and conflicts draw on one list: the registry's if it is asked or agrees, else the furthest mirror's.
    let furthest =
        search.listings().max_by_key(|listing| listing.entry.releases.last().map(|release| &release.version));
    let registry_will_do = match &verdict {
        Verdict::Selected(version, _) => provider.listing.is_some_and(|listing| listing.release(version).is_some()),
        Verdict::Fails(..) => search.direct().is_some() || furthest.is_none(),
        _ => true,
    };
    (provider.newest_allowed, provider.listing) = (newest, if registry_will_do { provider.listing } else { furthest });
    match verdict {
        Verdict::Stands => {}
        Verdict::Selected(version, from) => {
            (provider.outcome, provider.route.from) = (Outcome::Selected(version), from)
        }
        Verdict::Fails(outcome, problem) => (provider.outcome, provider.route.failure) = (outcome, Some(problem)),
        Verdict::Unknown(outcome) => provider.outcome = outcome,
    }
}

pub(super) enum Verdict {
    /// The methods change nothing.
    Stands,
    Selected(Version, Option<usize>),
    Fails(Outcome, Problem),
    Unknown(Outcome),
}

pub(super) struct Search<'s, 'a> {
    pub run: &'s Run<'a>,
    pub provider: &'s Provider<'a>,
    pub methods: &'s [Method],
}

impl<'s, 'a> Search<'s, 'a> {
    /// The methods that are asked, in order, each with its index.
    pub fn asked(&self) -> impl Iterator<Item = (usize, &'s Method, Answer<'a>)> + use<'s, 'a> {
        let all = self.methods.iter().zip(&self.provider.route.answers).enumerate();
        all.map(|(index, (method, answer))| (index, method, *answer)).filter(|(.., answer)| answer.is_asked())
    }

    pub fn listings(&self) -> impl Iterator<Item = Listing<'a>> + use<'s, 'a> {
        self.asked().filter_map(|(.., answer)| answer.listing())
    }

    pub fn direct(&self) -> Option<Answer<'a>> {
        self.asked().find(|(_, method, _)| method.kind == MethodKind::Direct).map(|(.., answer)| answer)
    }

    pub fn first(&self, is_wanted: fn(Answer<'_>) -> bool) -> Option<&'s Method> {
        self.asked().find(|(.., answer)| is_wanted(*answer)).map(|(_, method, _)| method)
    }

    pub fn first_unknown(&self) -> Option<&'s Method> {
        self.first(|answer| matches!(answer, Answer::Unknown))
    }

    pub fn locked(&self) -> Option<&'s Version> {
        self.provider.locked_version().filter(|_| !self.run.inputs.options.upgrade)
    }

    fn verdict(&self) -> Verdict {
        let provider = self.provider;
        let (clauses, direct) = (provider.clauses(), self.direct());
        let range = Range::of(clauses.iter().copied());
        let mirrors = || self.asked().filter(|(_, method, _)| method.kind != MethodKind::Direct);
        let only_registry = direct.is_some() && mirrors().all(|(.., answer)| matches!(answer, Answer::Nothing));
        if matches!(provider.outcome, Outcome::LockedOut(_)) || only_registry && provider.selected().is_none() {
            return Verdict::Stands;
        } else if let Some(method) = self.first(|answer| matches!(answer, Answer::Unreachable)) {
            return trouble::unreachable(self, method);
        } else if self.asked().all(|(.., answer)| matches!(answer, Answer::Nothing)) {
            return trouble::nowhere(self);
        } else if range.is_empty() {
            return Verdict::Stands;
        }
        let fits = |release: &&Release| {
            self.locked()
                .map_or_else(|| admits_provider(&clauses, &release.version), |locked| release.version == *locked)
        };
        let best = self.listings().filter_map(|listing| listing.available().rfind(fits)).map(|r| &r.version).max();
        // No mirror is expected to be ahead of the registry. An unlisted private host may have no registry at all.
        let is_settled = match direct {
            Some(Answer::Holds(_)) => true,
            Some(Answer::Unknown) if !self.run.inputs.registry.serves(&provider.address.host) => false,
            _ => self.locked().is_some() || range.pin().is_some(),
        };
        match (best, self.first_unknown()) {
            (Some(version), unknown) if unknown.is_none() || is_settled => self.package(version),
            (_, Some(method)) => trouble::unknown(self, method, best),
            _ if matches!(direct, Some(Answer::Holds(_))) => Verdict::Stands,
            _ => trouble::behind(self),
        }
    }

    fn package(&self, version: &Version) -> Verdict {
        let mut unknown = None;
        for (index, method, answer) in self.asked() {
            let is_network = method.kind == MethodKind::NetworkMirror;
            match (answer, answer.listing().and_then(|listing| listing.release(version))) {
                (Answer::Unknown, _) if is_network || method.kind == MethodKind::OciMirror => {
                    return trouble::unknown(self, method, Some(version));
                }
                (Answer::Unknown, _) => unknown = unknown.or(Some(method)),
                (_, Some(release)) if release.lacks_build(&self.run.inputs.options.platform) => {}
                (_, Some(_)) => return Verdict::Selected(version.clone(), Some(index).filter(|_| unknown.is_none())),
                (_, None) if is_network && unknown.is_none() => return trouble::blocked(self, method, version),
                (_, None) if is_network => break,
                (_, None) => {}
            }
        }
        unknown.map_or_else(|| trouble::no_build(self, version), |method| trouble::unknown(self, method, Some(version)))
    }
}

fn is_mirrored(run: &Run<'_>, provider: &Provider<'_>) -> bool {
    let method = provider.route.from.and_then(|index| run.installation.methods()?.get(index));
    method.is_some_and(|method| method.kind != MethodKind::Direct)
}

/// Whether installing the locked release adds a hash to its entry. A mirror has only an `h1:` to give.
pub(crate) fn gains_hashes(run: &Run<'_>, entry: &Entry) -> bool {
    let provider = run.providers.iter().find(|provider| provider.address == entry.address);
    if provider.is_some_and(|provider| is_mirrored(run, provider)) {
        entry.hashes_of("h1") == 0
    } else {
        entry.lacks_hashes()
    }
}

/// The providers that this run locks from a mirror. Only a registry sends signed hashes of every build.
pub(super) fn with_one_hash<'r, 'a>(run: &'r Run<'a>) -> impl Iterator<Item = &'r Provider<'a>> {
    let is_new = |provider: &Provider<'_>| {
        run.new_lock.iter().flatten().any(|entry| entry.address == provider.address && entry.hashes.is_empty())
    };
    run.providers.iter().filter(move |provider| is_mirrored(run, provider) && is_new(provider))
}

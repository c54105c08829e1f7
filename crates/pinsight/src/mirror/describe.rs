//! Puts the installation methods into the report.

use semver::Version;

use super::config::Method;
use super::route::{self, Answer, Search};
use super::{FILE_NAMES, file_among};
use crate::init::{self, Provider, Run};
use crate::problem::Problem;
use crate::registry::{Listing, Section};
use crate::report::{self, ConsoleLine, Dependency, LineStyle, MethodKind, Report, Severity, Standing, Status};
use crate::version::admits_provider;
use crate::{Command, prose};

fn search<'s, 'a>(run: &'s Run<'a>, provider: &'s Provider<'a>) -> Option<Search<'s, 'a>> {
    let methods = run.installation.methods().filter(|methods| methods.len() == provider.route.answers.len())?;
    Some(Search { run, provider, methods })
}

impl Search<'_, '_> {
    /// What the registry would offer in place of the mirrors' newest.
    fn lag(&self) -> Option<&Version> {
        let (upstream, here) = (self.provider.route.upstream?, self.provider.newest_allowed?);
        (upstream.version > here.version && self.first_unknown().is_none()).then_some(&upstream.version)
    }

    fn origin(&self) -> String {
        match (self.provider.route.from.and_then(|index| self.methods.get(index)), self.first_unknown()) {
            (Some(method), _) => format!("It comes from {}.", name(method)),
            (None, unknown) => {
                format!("It comes from {} if that has it, which is unknown.", unknown.map(name).unwrap_or_default())
            }
        }
    }

    /// What becomes of a provider that is selected from mirrors that lag.
    fn lagging(&self) -> Option<String> {
        let (selected, upstream, newest) =
            (self.provider.selected()?, self.lag()?, &self.provider.newest_allowed?.version);
        let mirrors = self.mirrors();
        let choice = match self.provider.locked_version() {
            Some(locked) if locked != selected => {
                format!("Moves from {locked} to {selected}, the newest allowed in {mirrors}")
            }
            Some(_) if newest != selected => {
                format!("The lock keeps {selected}; `-upgrade` would take {newest} from {mirrors}")
            }
            Some(_) => format!("The lock keeps {selected}, the newest allowed in {mirrors}"),
            None => format!("Takes {selected}, the newest allowed in {mirrors}"),
        };
        Some(format!("{choice}. The registry has {upstream}."))
    }

    fn step(&self, method: &Method, answer: Answer<'_>) -> report::MethodAnswer {
        let (provider, platform) = (self.provider, &self.run.inputs.options.platform);
        let text = match answer {
            Answer::NotIncluded => "Not asked: no `include` pattern matches.".into(),
            Answer::Excluded(index) => format!("Not asked: `{}` excludes it.", method.exclude[index].text),
            Answer::Shadowed => "Not asked: an implied mirror holds it.".into(),
            Answer::Unknown => "What it holds is unknown.".into(),
            Answer::Unreachable => "Cannot be reached.".into(),
            Answer::Nothing => "Does not have it.".into(),
            Answer::Holds(listing) => holdings(listing, provider),
        };
        let upstream = provider.route.upstream.map(|release| &release.version);
        let version = provider.selected().or(self.locked()).or(upstream).map_or("VERSION".into(), Version::to_string);
        let folder = format!("{}/{}", method.location.trim_end_matches(['/', '\\']), provider.address);
        let paths = match method.kind {
            _ if !answer.is_asked() => Vec::new(),
            MethodKind::FilesystemMirror => vec![
                format!("{folder}/{version}/{platform}/"),
                format!("{folder}/terraform-provider-{}_{version}_{platform}.zip", provider.address.kind),
            ],
            MethodKind::NetworkMirror => vec![format!("{folder}/index.json"), format!("{folder}/{version}.json")],
            MethodKind::Direct | MethodKind::OciMirror => Vec::new(),
        };
        report::MethodAnswer { asked: answer.is_asked(), text, paths }
    }
}

fn name(method: &Method) -> String {
    if method.kind == MethodKind::Direct { "its registry".into() } else { format!("the mirror `{}`", method.location) }
}

fn holdings(listing: Listing<'_>, provider: &Provider<'_>) -> String {
    let (clauses, count) = (provider.clauses(), prose::count(listing.available().count(), "release"));
    match listing.available().rfind(|release| admits_provider(&clauses, &release.version)) {
        Some(release) => format!("Has {count}; the newest allowed is {}.", release.version),
        None => format!("Has {count}, and none that is allowed."),
    }
}

/// Shows the registry's releases and the mirrors' on one line, with those that no method offers marked.
pub(crate) fn amend_row(run: &Run<'_>, provider: &Provider<'_>, mut row: Dependency) -> Dependency {
    let Some(search) = search(run, provider) else { return row };
    if search.asked().all(|(_, method, _)| method.kind == MethodKind::Direct) && search.direct().is_some() {
        return row;
    }
    row.summary = match (&provider.route.failure, provider.selected()) {
        (Some(failure), _) => failure.detail.clone(),
        (None, Some(_)) => search.lagging().unwrap_or_else(|| format!("{} {}", row.summary, search.origin())),
        (None, None) => row.summary,
    };
    let clauses = provider.clauses();
    let is_offered =
        |version: &Version| search.first_unknown().is_some() || search.listings().any(|l| l.release(version).is_some());
    let standing = |version: &Version| match admits_provider(&clauses, version) {
        true if is_offered(version) => Standing::Allowed,
        true => Standing::NotInMirror,
        false if !version.pre.is_empty() && clauses.iter().all(|clause| clause.matches(version)) => {
            Standing::SkippedPrerelease
        }
        false => Standing::Excluded,
    };
    let upstream = run.inputs.listing(Section::Providers, &row.address);
    let mut releases = upstream.map(|listing| listing.history(standing)).unwrap_or_default();
    for held in search.listings().flat_map(|listing| listing.history(standing)) {
        match releases.binary_search_by(|release| release.version.cmp(&held.version)) {
            // A mirror may keep what was withdrawn.
            Ok(at) if held.standing == Standing::Allowed => releases[at].standing = held.standing,
            Ok(_) => {}
            Err(at) => releases.insert(at, held),
        }
    }
    row.newest = row.newest.max(upstream.and_then(|listing| Some(listing.stable().next_back()?.version.clone())));
    Dependency { releases: releases.into(), ..row }
}

pub(crate) fn amend_report(run: &Run<'_>, mut report: Report) -> Report {
    let (installation, config) = (&run.installation, &run.installation.config);
    let unread = file_among(run.inputs, &FILE_NAMES).filter(|_| installation.file.is_none());
    let has_say = installation.file.is_some() || unread.is_some() || installation.methods().is_some();
    if !has_say || run.inputs.options.command != Command::Init {
        return report;
    }
    let searches: Vec<Search<'_, '_>> = run.providers.iter().filter_map(|provider| search(run, provider)).collect();
    for search in &searches {
        let conflict =
            report.conflicts.iter_mut().find(|conflict| conflict.provider == search.provider.address.to_string());
        if let Some((conflict, failure)) = conflict.zip(search.provider.route.failure.as_ref()) {
            conflict.message.clone_from(&failure.detail);
        }
    }
    let lagging = searches.iter().filter(|_| report.status == Status::Ok);
    let lagging = prose::list(lagging.filter_map(|search| Some(format!("{} {}", search.provider.name, search.lag()?))));
    if !lagging.is_empty() {
        report.verdict += &format!(" A mirror lags behind the registry, which has {lagging}.");
    }
    let errors: Vec<&Problem> = config.problems.iter().filter(|problem| problem.is_error()).collect();
    if let Some((first, place)) = errors.first().and_then(|first| Some((first, first.place.as_ref()?))) {
        report.verdict += &format!(" It also reports a fault at {place}: {}", prose::continued(&first.detail));
    }
    let printed = errors.iter().flat_map(|error| {
        let place = error.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        [(LineStyle::Error, format!("Error: {}", error.summary)), (LineStyle::Remark, place + &error.detail)]
    });
    let after_command = report.console.len().min(1);
    report.console.splice(after_command..after_command, printed.map(|(style, text)| ConsoleLine { style, text }));
    let hashes = hashes(run);
    report.lock.note.extend(hashes.iter().flat_map(|hashes| [" ", hashes]));

    let problem = |problem: &Problem| report::InstallationProblem {
        summary: (problem.severity == Severity::Error).then(|| problem.summary.clone()),
        detail: problem.detail.clone(),
        at: problem.diagnostic().at,
    };
    report.installation = Some(report::Installation {
        note: note(run, unread.as_deref()),
        file: installation.file.clone(),
        unread,
        problems: config.problems.iter().map(problem).collect(),
        methods: installation.methods().into_iter().flatten().map(|found| method(run, found)).collect(),
        providers: searches.iter().map(|search| source(search, &report)).collect(),
        overrides: overrides(run),
        hashes,
    });
    report
}

fn note(run: &Run<'_>, unread: Option<&str>) -> String {
    let (installation, binary) = (&run.installation, run.inputs.cli().tool.binary());
    let implied = match installation.implied.is_empty() {
        true => "each provider comes from its registry",
        false => "a provider that an implied mirror holds comes only from there",
    };
    let where_read = format!("`{binary}` reads it only from the home folder, or where `TF_CLI_CONFIG_FILE` points");
    match (&installation.file, unread) {
        (Some(file), _) if installation.config.has_block => {
            format!("`{file}` is taken as the CLI's configuration. The real {where_read}.")
        }
        (Some(file), _) => format!("`{file}` has no `provider_installation` block in effect, so {implied}."),
        (None, Some(file)) if run.inputs.options.cli_config.is_none() => {
            format!("Only OpenTofu reads `{file}`, so {implied}.")
        }
        (None, Some(file)) => format!("`{file}` is not used, so {implied}. The real {where_read}."),
        (None, None) => format!("With no `provider_installation` block, {implied}."),
    }
}

fn method(run: &Run<'_>, method: &Method) -> report::Method {
    let contents = route::contents(run.inputs, method).filter(|_| method.kind != MethodKind::Direct);
    let [include, exclude] =
        [&method.include, &method.exclude].map(|list| list.iter().map(|p| p.text.clone()).collect());
    report::Method {
        kind: method.kind,
        location: matches!(method.kind, MethodKind::FilesystemMirror | MethodKind::NetworkMirror)
            .then(|| contents.map_or(&method.location, |c| &c.location).clone()),
        include,
        exclude,
        supplied: contents.is_some(),
        ignored: contents.map(|contents| contents.ignored.clone()).unwrap_or_default(),
        at: method.place.as_ref().and_then(|place| place.location()),
    }
}

fn source(search: &Search<'_, '_>, report: &Report) -> report::ProviderSource {
    let (provider, address) = (search.provider, search.provider.address.to_string());
    let row = report.dependencies.iter().find(|row| row.address == address);
    let summary = match provider.selected() {
        Some(_) => search.lagging().unwrap_or_else(|| search.origin()),
        None => row.map(|row| row.summary.clone()).unwrap_or_default(),
    };
    report::ProviderSource {
        name: provider.name.clone(),
        status: row.map_or(Status::Unknown, |row| row.status),
        version: provider.selected().cloned(),
        from: provider.route.from,
        summary,
        answers: search
            .methods
            .iter()
            .zip(&provider.route.answers)
            .map(|(method, answer)| search.step(method, *answer))
            .collect(),
        provider: address,
    }
}

fn overrides(run: &Run<'_>) -> Vec<String> {
    let (cli, overrides) = (run.inputs.cli(), &run.installation.config.overrides);
    let needed =
        if overrides.is_empty() { Vec::new() } else { init::gather_needs(&run.tree, cli).into_keys().collect() };
    let sentences = overrides.iter().map(|(address, folder)| {
        let (name, tool) = (address.short(cli.default_host()), cli.tool.name());
        let effect = match (needed.contains(address), run.installation.skips(address, cli)) {
            (false, _) => "These files do not need it.".into(),
            (true, true) => format!("{tool} {} does not install it, and leaves it out of the lock.", cli.version),
            (true, false) => format!("{tool} {} still installs and locks it, and fails if it cannot.", cli.version),
        };
        format!("`plan` and `apply` run {name} from `{folder}`, whatever the constraints say. {effect}")
    });
    sentences.collect()
}

fn hashes(run: &Run<'_>) -> Option<String> {
    let names = Some(prose::list(route::with_one_hash(run).map(|provider| &provider.name)))
        .filter(|names| !names.is_empty())?;
    let (platform, binary) = (&run.inputs.options.platform, run.inputs.cli().tool.binary());
    Some(format!(
        "A registry signs the hashes of every build, and a mirror does not. So for {names} the lock gets one `h1:` \
         hash, of the {platform} package, and `init` fails on any other platform. Run `{binary} providers lock` with a \
         `-platform` for each that you use; add `-fs-mirror` or `-net-mirror` if the registry is out of reach."
    ))
}

//! The order in which the CLI meets problems. It stops after the first stage that has an error.

use super::{Declared, Need, Node, Outcome, Provider, Run, passing};
use crate::address::TERRAFORM_REGISTRY;
use crate::behaviour::Behaviour;
use crate::lock::Entry;
use crate::problem::{Problem, has_errors};
use crate::version::normal_form;
use crate::{Command, Tool, prose};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Configuration,
    /// Provider constraints and addresses, the lock file, and the flags.
    Requirements,
    Providers,
    /// `-lockfile=readonly`
    LockUpdate,
}

impl Run<'_> {
    /// A folder with no configuration is left alone.
    pub fn is_empty(&self) -> bool {
        let has_tests = !self.tree.tests.is_empty() && self.inputs.cli().tool == Tool::Terraform;
        !has_tests && self.tree.root().module.as_ref().is_none_or(|module| module.files.is_empty())
    }

    /// Without module calls there is no install step, and the root module is loaded later, by other rules.
    pub fn installs_modules(&self) -> bool {
        self.tree.nodes.len() > 1 || self.inputs.options.command == Command::Get
    }

    pub fn play_stages(&mut self) {
        if self.is_empty() {
            return;
        }
        self.failed_at = self.stages().err();
        let early = matches!(self.failed_at, Some(Stage::Requirements | Stage::Providers));
        if early && self.inputs.cli().has(Behaviour::SEPARATE_PROVIDER_STEP) && !self.installs_modules() {
            self.problems.retain(Problem::is_error);
        }
        if self.failed_at != Some(Stage::Configuration) {
            self.problems.extend(crate::mirror::warnings(self));
        }
    }

    fn stages(&mut self) -> Result<(), Stage> {
        self.report(Stage::Configuration, self.tree.manifest_problem.iter().cloned().collect())?;
        self.report(Stage::Configuration, self.loading())?;
        if self.inputs.options.command == Command::Get {
            return Ok(());
        }
        let checks = [self.requirement_problems(), self.lock_problems(), self.flag_problems()];
        if self.inputs.cli().has(Behaviour::SEPARATE_PROVIDER_STEP) {
            self.report(Stage::Requirements, checks.concat())?;
        } else {
            checks.into_iter().try_for_each(|problems| self.report(Stage::Requirements, problems))?;
        }
        self.report(
            Stage::Providers,
            self.providers.iter().flat_map(|provider| self.selection_problems(provider)).collect(),
        )?;
        let problems = self.update_lock();
        self.report(Stage::LockUpdate, problems)
    }

    fn report(&mut self, stage: Stage, problems: Vec<Problem>) -> Result<(), Stage> {
        self.problems.extend(problems);
        if has_errors(&self.problems) { Err(stage) } else { Ok(()) }
    }

    /// A problem inside a registry module is shown at the call that leads to it.
    fn located(&self, index: usize, problem: &Problem) -> Problem {
        match &problem.place {
            Some(place) if place.source.is_published() => Problem {
                detail: format!("In {}: {}", self.tree.origin(index, place), prose::continued(&problem.detail)),
                place: self.tree.visible(index, None),
                fixes: Vec::new(),
                ..problem.clone()
            },
            _ => problem.clone(),
        }
    }

    fn loading(&self) -> Vec<Problem> {
        let (nodes, cli) = (&self.tree.nodes, self.inputs.cli());
        let terse = cli.has(Behaviour::TERSE_ABOUT_CHILDREN);
        let mut reached = vec![true; nodes.len()];
        let mut problems = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let mut add = |index, problem: &Problem| problems.push(self.located(index, problem));
            if let Some(parent) = node.parent {
                reached[index] = reached[parent] && !(terse && parent > 0 && nodes[parent].fails_to_load());
                if !reached[index] {
                    continue;
                }
                let calls_shown = terse || nodes[parent].core_problems.is_empty();
                let of_call = node.call_problems.iter().filter(|_| calls_shown).chain(&node.install_problem);
                of_call.for_each(|problem| add(parent, problem));
            }
            let tests = self.tree.tests.iter().filter(|_| index == 0);
            let own = node.module.iter().chain(tests).flat_map(|module| &module.problems);
            let shows_warnings = index == 0 || !terse || node.fails_to_load();
            let own = own.filter(|problem| node.core_problems.is_empty() && (problem.is_error() || shows_warnings));
            own.chain(&node.core_problems).for_each(|problem| add(index, problem));
        }
        if self.installs_modules() || !has_errors(&problems) {
            let is_checked =
                |index: usize, node: &Node<'_>| reached[index] && !(terse && index > 0 && node.fails_to_load());
            let passing = (0..nodes.len())
                .flat_map(|index| passing::check(&self.tree, index, cli).into_iter().map(move |p| (index, p)));
            let all = passing.chain(self.providers.iter().flat_map(passing::duplicate_names));
            let checked = all.filter(|(index, _)| is_checked(*index, &nodes[*index]) && !self.has_syntax_error());
            problems.extend(checked.map(|(index, problem)| self.located(index, &problem)));
        }
        problems
    }

    fn requirement_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for provider in &self.providers {
            for need in &provider.needs {
                let legacy = provider.address.is_legacy().then(|| {
                    let detail = "`-` stood for any namespace in Terraform 0.12. Name the provider's real one.";
                    Problem::error("Invalid legacy provider address", detail).at(&need.place)
                });
                let found = need.stated.as_ref().and_then(|stated| stated.dialect_problem()).or(legacy);
                problems.extend(found.map(|problem| self.located(need.node, &problem)));
            }
        }
        problems
    }

    fn lock_problems(&self) -> Vec<Problem> {
        let mut problems = self.lock.problems.clone();
        if let Some(first) = self.carried.first() {
            let names = prose::list(self.carried.iter().map(|entry| entry.address.short(&entry.address.host)));
            let detail =
                format!("The versions of {names} are taken over from Terraform's entries, without their hashes.");
            let problem = Problem::warning("Dependency lock file entries automatically updated", detail);
            problems.push(problem.at(first.places.as_ref().map(|places| &places.header)));
        }
        problems
    }

    fn flag_problems(&self) -> Vec<Problem> {
        let options = self.inputs.options;
        let detail = "`-upgrade` changes the lock file, which `-lockfile=readonly` forbids.";
        let conflict = || Problem::error("The -upgrade flag conflicts with -lockfile=readonly.", detail);
        (options.upgrade && options.lockfile_readonly).then(conflict).into_iter().collect()
    }

    fn selection_problems(&self, provider: &Provider<'_>) -> Vec<Problem> {
        const QUERY: &str = "Failed to query available provider packages";
        let (cli, name, address) = (self.inputs.cli(), &provider.name, &provider.address);
        let detailed = cli.has(Behaviour::DETAILED_PROVIDER_FAILURES);
        let resolve = if detailed { "Failed to resolve provider packages" } else { QUERY };
        let list = || normal_form(provider.clauses());
        let error = match &provider.outcome {
            Outcome::BuiltIn if address.kind != "terraform" || !provider.clauses().is_empty() => {
                let detail = "`terraform` is the only built-in provider, and it takes no version.";
                Some(Problem::error("Invalid dependency on built-in provider", detail))
            }
            Outcome::Absent => Some(Problem::error(QUERY, format!("The registry has no provider {name}."))),
            Outcome::NoRegistry => Some(Problem::error(resolve, format!("There is no registry at {}.", address.host))),
            Outcome::NoMatch => Some(Problem::error(resolve, format!("No release of {name} meets `{}`.", list()))),
            Outcome::LockedOut(version) => Some(Problem::error(
                resolve,
                format!("The lock holds {name} {version}, which does not meet `{}`.", list()),
            )),
            Outcome::LockedGone(version) => Some(Problem::error(
                resolve,
                format!("The lock holds {name} {version}, which the registry does not have."),
            )),
            Outcome::NoBuild(version) => {
                let detail = format!("{name} {version} has no build for {}.", self.inputs.options.platform);
                Some(Problem::error("Incompatible provider version", detail))
            }
            Outcome::Selected(_) | Outcome::BuiltIn | Outcome::NoSource | Outcome::Unknown(_) => None,
        };
        let error = provider.route.failure.clone().or(error);
        let guessed = |need: &Need| matches!(&need.declared, Declared::ByResource(r) if r.provider.is_none());
        let declared = |need: &Need| matches!(need.declared, Declared::Fully | Declared::WithoutSource);
        let was_guessed = provider.needs.iter().any(guessed) && !provider.needs.iter().any(declared);
        let inferred = (detailed && was_guessed && matches!(provider.outcome, Outcome::Absent)).then(|| {
            let detail = format!("{name} was guessed from a block's type, because no `required_providers` names it.");
            Problem::warning("Automatically-inferred provider dependency", detail)
        });
        let twin = address.on_host(cli.default_host());
        let has_twin =
            || address.host == TERRAFORM_REGISTRY && self.providers.iter().any(|other| other.address == twin);
        let doubled = (detailed && has_twin()).then(|| {
            Problem::warning("Potential provider misconfiguration", format!("{address} and {twin} are two providers."))
        });
        let need = provider.terms().map(|(need, _)| need).chain(&provider.needs).next();
        let place = need.and_then(|need| {
            self.tree.visible(need.node, Some(need.stated.as_ref().map_or(&need.place, |s| &s.place)))
        });
        [error, inferred, doubled].into_iter().flatten().map(|problem| problem.at(&place)).collect()
    }

    /// The file is written when a provider, a version or a hash changes, and never for the constraints alone.
    fn update_lock(&mut self) -> Vec<Problem> {
        let wanted = self.wanted_entries();
        let old = |entry: &Entry| self.locked().find(|old| old.address == entry.address);
        let same_providers = wanted.len() == self.locked().count() && wanted.iter().all(|entry| old(entry).is_some());
        let is_same = |entry: &Entry| {
            old(entry).is_some_and(|old| old.version == entry.version && !crate::mirror::gains_hashes(self, old))
        };
        if same_providers && wanted.iter().all(is_same) || !self.inputs.cli().has(Behaviour::LOCK_FILE) {
            return Vec::new();
        }
        if !self.inputs.options.lockfile_readonly {
            self.new_lock = Some(wanted);
            return Vec::new();
        }
        let new = wanted.iter().filter(|entry| old(entry).is_none()).map(|entry| format!("lacks {}", entry.address));
        let unused = self.locked().filter(|old| wanted.iter().all(|entry| entry.address != old.address));
        let differences =
            prose::list(new.chain(unused.map(|entry| format!("has an unused entry for {}", entry.address))));
        vec![if same_providers {
            Problem::warning("Provider lock file not updated", "There are hashes to add, but the lock is read-only.")
        } else {
            Problem::error(
                "Provider dependency changes detected",
                format!("The lock is read-only, but it {differences}."),
            )
        }]
    }
}

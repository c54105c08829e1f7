//! One constraint on one dependency, with no files around it: what `<pinsight-constraint>` shows.

use serde::Deserialize;

use crate::behaviour::Behaviour;
use crate::config::LOCK_FILE;
use crate::edit::quoted;
use crate::report::{Dependency, DependencyKind, Severity, Status};
use crate::{Options, Project, Refusal, Registry, Report};

/// With neither `provider` nor `module`, the constraint is a `required_version`.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[serde(default)]
pub struct LoneConstraint {
    pub provider: Option<String>,
    pub module: Option<String>,
    pub constraint: String,
    /// The release of `provider` in the lock file.
    pub locked: Option<String>,
}

impl LoneConstraint {
    /// A report of that one dependency, whose summary is the verdict. If the constraint or the address cannot be
    /// read, there is no dependency and the verdict says why.
    pub fn simulate(&self, registry: &Registry, options: &Options) -> Result<Report, Refusal> {
        let (kind, written_in, text) = self.configuration();
        let mut project = Project::default();
        let file = if options.cli.has(Behaviour::TOFU_FILES) { "main.tofu" } else { "main.tf" };
        project.set_file(file, &text)?;
        let mut report = project.simulate(registry, options);
        let locked = self.locked.as_ref().filter(|_| kind == DependencyKind::Provider);
        if let Some((row, locked)) = self.row(&report, kind).zip(locked) {
            let entry = format!("provider {} {{\n  version = {}\n}}\n", quoted(&row.address), quoted(locked));
            project.set_file(LOCK_FILE, &entry)?;
            report = project.simulate(registry, options);
        }

        let mut row = self.row(&report, kind).filter(|row| row.locked.is_some() == locked.is_some()).cloned();
        let error = report.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        (report.status, report.verdict) = match (&mut row, error) {
            (Some(row), _) => {
                for requirement in &mut row.requirements {
                    row.summary = row.summary.replace(&format!(" ({})", requirement.origin), "");
                    row.summary = row.summary.replace(&requirement.origin, written_in);
                    (requirement.origin, requirement.at) = (written_in.into(), None);
                }
                (row.status, row.summary.clone())
            }
            (None, Some(error)) => (Status::Failed, error.detail.clone()),
            (None, None) => (Status::Unknown, "It has no releases: it does not come from a registry.".into()),
        };
        report.dependencies = row.into_iter().collect();
        Ok(report)
    }

    fn configuration(&self) -> (DependencyKind, &'static str, String) {
        let argument = |name| match self.constraint.trim() {
            "" => String::new(),
            _ => format!("{name} = {}\n", quoted(&self.constraint)),
        };
        let body = |source| format!("{{\nsource = {}\n{}}}\n", quoted(source), argument("version"));
        match (&self.provider, &self.module) {
            (Some(source), _) => {
                let text = format!("terraform {{\nrequired_providers {{\nthis = {}}}\n}}\n", body(source));
                (DependencyKind::Provider, "required_providers", text)
            }
            (None, Some(source)) => {
                (DependencyKind::Module, "the module block", format!("module \"this\" {}", body(source)))
            }
            (None, None) => {
                (DependencyKind::Cli, "required_version", format!("terraform {{\n{}}}\n", argument("required_version")))
            }
        }
    }

    /// The dependency, if its constraint was understood.
    fn row<'a>(&self, report: &'a Report, kind: DependencyKind) -> Option<&'a Dependency> {
        let row = report.dependencies.iter().find(|row| row.kind == kind)?;
        let constraint = row.requirements.first().map_or("", |requirement| requirement.text.trim());
        (constraint == self.constraint.trim()).then_some(row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn simulate(provider: &str, module: &str, constraint: &str, locked: &str) -> Report {
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let (provider, module, locked) = (given(provider), given(module), given(locked));
        let lone = LoneConstraint { provider, module, constraint: constraint.into(), locked };
        lone.simulate(&Registry::bundled(), &Options::default()).unwrap()
    }

    fn selected(report: &Report) -> Vec<String> {
        report.dependencies.iter().map(|row| row.selected.as_ref().unwrap().to_string()).collect()
    }

    #[test]
    fn each_kind_gets_one_row_and_no_file_is_named() {
        let cases = [
            (simulate("hashicorp/aws", "", "~> 4.0", ""), "4.67.0"),
            (simulate("hashicorp/aws", "", "~> 4.0", "4.10.0"), "4.10.0"),
            (simulate("", "terraform-aws-modules/eks/aws", "~> 19.0", ""), "19.21.0"),
            (simulate("", "", "< 1.0", ""), "1.15.5"),
            (simulate("", "", "", ""), "1.15.5"),
        ];
        for (report, version) in cases {
            assert_eq!(selected(&report), [version]);
            assert!(!report.verdict.contains("main.tf"), "{}", report.verdict);
        }
    }

    #[test]
    fn what_cannot_be_read_gets_a_reason_and_no_row() {
        let cases = [
            simulate("hashicorp/aws", "", "~> ", ""),
            simulate("hashicorp/aws", "", "5\"\n${", ""),
            simulate("hashicorp/aws", "", "~> 5.0", "five"),
            simulate("a/b/c/d", "", "~> 5.0", ""),
            simulate("", "terraform-aws-modules/eks/aws", "=> 1", ""),
            simulate("", "./local", "1.0.0", ""),
            simulate("", "", "latest", ""),
        ];
        for report in cases {
            assert_eq!((report.status, report.dependencies.len()), (Status::Failed, 0), "{}", report.verdict);
            assert!(!report.verdict.is_empty());
        }
    }
}

//! The outcomes recorded from the real CLIs, in tests/conformance/cases.
#![allow(clippy::unwrap_used)]

mod common;

use std::collections::BTreeSet;
use std::fs;

use pinsight::report::{Severity, Status};
use pinsight::{Cli, Options, Report, Tool};
use serde_json::{Value, json};

fn outcome(report: &Report) -> Value {
    let said = |severity| -> BTreeSet<&str> {
        report.diagnostics.iter().filter(|d| d.severity == severity).map(|d| d.summary.as_str()).collect()
    };
    let mut outcome =
        json!({"status": report.status, "errors": said(Severity::Error), "warnings": said(Severity::Warning)});
    if report.status == Status::Ok {
        let providers = report.providers.iter().map(|(address, entry)| {
            (address, json!({"version": entry.version, "constraints": entry.constraints.as_deref().unwrap_or("")}))
        });
        outcome["providers"] = providers.collect();
        outcome["modules"] = report.modules.iter().map(|(key, m)| (key, json!({"version": m.version}))).collect();
    }
    outcome
}

fn agrees_with(tool: Tool) {
    let registry = common::closed_registry();
    let (mut count, mut disagreements) = (0, Vec::new());
    for file in fs::read_dir(common::conformance("cases")).unwrap() {
        let cases: Vec<Value> = serde_json::from_str(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        for case in cases.iter().filter(|case| case.get(tool.id()).is_some()) {
            let flags: Vec<String> = serde_json::from_value(case["flags"].clone()).unwrap();
            let mut options = common::with_flags(&Options::default(), &flags);
            options.cli = Cli::verified(tool);
            options.root = case["root"].as_str().unwrap_or_default().into();
            let files = serde_json::from_value(case["files"].clone()).unwrap();
            let ours = outcome(&common::on_disk(&files, &registry, &options).analyze(&registry, &options));
            let real = &case[tool.id()];
            let status_only = case["syntax_error"] == true || real["status"] == "unknown";
            if if status_only { ours["status"] != real["status"] } else { ours != *real } {
                disagreements.push(format!("{}\n  real {real}\n  ours {ours}", case["name"]));
            }
            count += 1;
        }
    }
    assert!(disagreements.is_empty(), "{} of {count} disagree:\n{}", disagreements.len(), disagreements.join("\n"));
    assert!(count >= 225, "only {count} cases were found");
}

#[test]
fn terraform() {
    agrees_with(Tool::Terraform);
}

#[test]
fn opentofu() {
    agrees_with(Tool::OpenTofu);
}

//! What an entry of a snapshot is about.

use std::collections::BTreeMap;
use std::fmt;

use pinsight::snapshot::{Entry, Snapshot};
use pinsight::{Cli, Tool, gathering};

use super::Result;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Cli,
    Providers,
    Modules,
}

#[derive(Clone)]
pub struct Subject {
    pub section: Section,
    /// With its host. A module keeps the case it was written in, which a private registry may care about.
    pub address: String,
}

impl Subject {
    pub fn parse(text: &str, cli: &Cli) -> Result<Self> {
        let parts: Vec<&str> = text.split('/').collect();
        let (section, address) = match parts[..] {
            [tool] if [Tool::Terraform.id(), Tool::OpenTofu.id()].contains(&tool) => (Section::Cli, tool.into()),
            [_] | [_, _] => (Section::Providers, gathering::provider_address(text, cli)?),
            [host, _, _] if host.contains(['.', ':']) => (Section::Providers, gathering::provider_address(text, cli)?),
            _ => (Section::Modules, gathering::module_address(text, cli)?),
        };
        Ok(Self { section, address })
    }

    pub fn all_in(snapshot: &Snapshot) -> Vec<Self> {
        let sections = [
            (Section::Cli, &snapshot.cli),
            (Section::Providers, &snapshot.providers),
            (Section::Modules, &snapshot.modules),
        ];
        let subjects =
            sections.map(|(section, entries)| entries.keys().map(move |key| Self { section, address: key.clone() }));
        subjects.into_iter().flatten().collect()
    }

    pub fn key(&self) -> String {
        self.address.to_lowercase()
    }

    /// The host, and the rest.
    pub fn split(&self) -> (&str, &str) {
        self.address.split_once('/').unwrap_or(("", &self.address))
    }

    pub fn entries<'a>(&self, snapshot: &'a mut Snapshot) -> &'a mut BTreeMap<String, Entry> {
        match self.section {
            Section::Cli => &mut snapshot.cli,
            Section::Providers => &mut snapshot.providers,
            Section::Modules => &mut snapshot.modules,
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.address)
    }
}

//! Which releases exist, as far as a snapshot knows.

mod listing;
mod packed;
mod published;
pub mod snapshot;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

pub(crate) use listing::Listing;
use semver::Version;
use snapshot::{Entry, Snapshot, SnapshotError};

use crate::Tool;
use crate::address::{OPENTOFU_REGISTRY, TERRAFORM_REGISTRY};

/// The releases of CLIs, providers and modules. Cheap to clone.
#[derive(Clone)]
pub struct Registry(Arc<Contents>);

#[derive(Default)]
struct Contents {
    closed: bool,
    date: Option<String>,
    /// Indexed by [`Section`].
    sections: [BTreeMap<String, Slot>; 3],
}

#[derive(Clone, Copy)]
pub(crate) enum Section {
    Cli,
    Providers,
    Modules,
}

/// A bundled entry stays packed until it is needed.
struct Slot {
    packed: &'static str,
    entry: OnceLock<Entry>,
}

impl Registry {
    /// The snapshot of the public registry that ships with this crate.
    pub fn bundled() -> Self {
        static BUNDLED: LazyLock<Registry> = LazyLock::new(|| Registry(Arc::new(packed::contents())));
        BUNDLED.clone()
    }

    /// Reads a snapshot file.
    pub fn from_json(text: &str) -> Result<Self, SnapshotError> {
        let Snapshot { closed, cli, providers, modules, .. } = Snapshot::from_json(text)?;
        let sections = [cli, providers, modules];
        let date = sections.iter().flatten().filter_map(|(_, entry)| entry.as_of.clone()).max();
        let slot = |(address, entry): (String, Entry)| (address, Slot { packed: "", entry: entry.into() });
        let sections = sections.map(|entries| entries.into_iter().map(slot).collect());
        Ok(Self(Arc::new(Contents { closed, date, sections })))
    }

    /// The newest date that any entry speaks for.
    pub fn date(&self) -> Option<&str> {
        self.0.date.as_deref()
    }

    /// Ascending.
    pub fn cli_releases(&self, tool: Tool) -> Vec<Version> {
        let releases = self.listing(Section::Cli, tool.id(), None).into_iter().flat_map(Listing::available);
        releases.map(|release| release.version.clone()).collect()
    }

    /// Whether what is not listed does not exist.
    pub(crate) fn is_closed(&self) -> bool {
        self.0.closed
    }

    pub(crate) fn addresses(&self, section: Section) -> impl Iterator<Item = &str> {
        self.0.sections[section as usize].keys().map(String::as_str)
    }

    /// Whether there is a registry at this host at all.
    pub(crate) fn serves(&self, host: &str) -> bool {
        let mut addresses = self.addresses(Section::Providers).chain(self.addresses(Section::Modules));
        [TERRAFORM_REGISTRY, OPENTOFU_REGISTRY].contains(&host) || addresses.any(|a| a.split('/').next() == Some(host))
    }

    /// What had been released under `address` by the end of the day `as_of`.
    pub(crate) fn listing<'a>(
        &'a self,
        section: Section,
        address: &str,
        as_of: Option<&'a str>,
    ) -> Option<Listing<'a>> {
        let slots = &self.0.sections[section as usize];
        // OpenTofu's registry indexes the same repositories as Terraform's.
        let twin = || {
            slots.get(&format!("{TERRAFORM_REGISTRY}/{}", address.strip_prefix(OPENTOFU_REGISTRY)?.strip_prefix('/')?))
        };
        let slot = slots.get(address).or_else(twin)?;
        let entry = slot.entry.get_or_init(|| packed::unpack(slot.packed));
        Some(Listing { entry, as_of, closed: self.0.closed })
    }
}

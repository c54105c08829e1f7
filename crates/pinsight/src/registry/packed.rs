//! The bundled snapshot, as build.rs packs it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use semver::Version;
use serde::Deserialize;

use super::snapshot::{Dir, Entry, Release};
use super::{Contents, Section, Slot};

const PACKED: &str = include_str!(concat!(env!("OUT_DIR"), "/snapshot.packed"));

#[derive(Deserialize)]
struct Row(Version, Option<String>, #[serde(default)] Rest);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rest {
    date_approximate: bool,
    made_up: bool,
    platforms: Option<Vec<String>>,
    /// What differs from the previous release; `None` for a folder that is gone.
    dirs: Option<BTreeMap<String, Option<Arc<Dir>>>>,
}

pub(super) fn contents() -> Contents {
    let mut contents = Contents { date: Some(env!("SNAPSHOT_DATE").into()), ..Contents::default() };
    for (section, rest) in PACKED.lines().filter_map(|line| line.split_once(' ')) {
        let section = match section {
            "cli" => Section::Cli,
            "providers" => Section::Providers,
            _ => Section::Modules,
        };
        let slot = |packed| Arc::new(Slot { packed, entry: OnceLock::new() });
        contents.sections[section as usize]
            .extend(rest.split_once(' ').map(|(key, packed)| (key.into(), slot(packed))));
    }
    contents
}

pub(super) fn unpack(packed: &str) -> Entry {
    let (entry, rows): (Entry, Vec<Row>) = serde_json::from_str(packed).unwrap_or_default();
    let mut current = BTreeMap::new();
    let release = |Row(version, date, Rest { date_approximate, made_up, platforms, dirs })| {
        let dirs = dirs.map(|changes| {
            for (folder, dir) in changes {
                match dir {
                    Some(dir) => current.insert(folder, dir),
                    None => current.remove(&folder),
                };
            }
            current.clone()
        });
        Release { date, date_approximate, made_up, platforms, dirs, ..Release::new(version) }
    };
    Entry { releases: rows.into_iter().map(release).collect(), ..entry }
}

#[cfg(test)]
mod tests {
    use super::super::snapshot::Snapshot;
    use super::*;

    #[test]
    fn unpacks_to_the_snapshot_file() {
        let file = Snapshot::from_json(include_str!("../../data/snapshot.json")).unwrap();
        for (entries, slots) in [file.cli, file.providers, file.modules].iter().zip(contents().sections) {
            assert!(entries.keys().eq(slots.keys()));
            assert!(entries.iter().all(|(address, entry)| unpack(slots[address].packed) == *entry));
        }
    }
}

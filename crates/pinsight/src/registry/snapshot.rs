//! The snapshot file, as docs/registry.md describes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use semver::Version;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::config::Module;
use crate::limits;
use crate::memo::Memo;

pub const FORMAT: u64 = 1;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    #[error("the snapshot is larger than the limit of {} MB", limits::SNAPSHOT_BYTES >> 20)]
    TooLarge,
    #[error("the snapshot has format {0}, and this release of Pinsight reads format {FORMAT}: use a newer release")]
    Newer(u64),
    /// Says what is wrong, and at which line and column.
    #[error("the snapshot is malformed: {0}")]
    Malformed(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a snapshot")]
pub struct Snapshot {
    pub format: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    #[serde(default)]
    pub cli: BTreeMap<String, Entry>,
    #[serde(default, deserialize_with = "addresses::<_, 3>")]
    pub providers: BTreeMap<String, Entry>,
    #[serde(default, deserialize_with = "addresses::<_, 4>")]
    pub modules: BTreeMap<String, Entry>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "an entry with its releases")]
pub struct Entry {
    #[serde(default, deserialize_with = "date", skip_serializing_if = "is_default")]
    pub as_of: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repository: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub withdrawn: Vec<Version>,
    /// Ascending.
    #[serde(deserialize_with = "ascending")]
    pub releases: Vec<Release>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a release with its version")]
pub struct Release {
    pub version: Version,
    #[serde(default, deserialize_with = "date", skip_serializing_if = "is_default")]
    pub date: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub date_approximate: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub made_up: bool,
    /// `None` when the builds are not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub platforms: Option<Vec<String>>,
    /// A module's folders; `None` when its requirements are not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dirs: Option<BTreeMap<String, Arc<Dir>>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, expecting = "a folder's requirements")]
pub struct Dir {
    #[serde(skip_serializing_if = "is_default")]
    pub required_version: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub providers: Vec<Needed>,
    #[serde(skip_serializing_if = "is_default")]
    pub calls: Vec<Needed>,
    #[serde(skip)]
    pub(super) module: Memo<Module>,
}

/// A provider or a module that a folder needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a name and a source")]
pub struct Needed {
    pub name: String,
    pub source: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: Option<String>,
}

impl Snapshot {
    pub fn from_json(text: &str) -> Result<Self, SnapshotError> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        if text.len() > limits::SNAPSHOT_BYTES {
            return Err(SnapshotError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let read = serde_json::from_str::<Self>(text);
        // A newer format may not parse as this one.
        let format =
            read.as_ref().map(|read| read.format).or_else(|_| serde_json::from_str(text).map(|h: Header| h.format));
        match format {
            Ok(newer) if newer > FORMAT => Err(SnapshotError::Newer(newer)),
            Ok(0) => Err(SnapshotError::Malformed(format!("`format` must be {FORMAT}"))),
            _ => read.map_err(|error| SnapshotError::Malformed(error.to_string())),
        }
    }
}

impl Default for Snapshot {
    fn default() -> Self {
        let (cli, providers, modules) = Default::default();
        Self { format: FORMAT, closed: false, cli, providers, modules }
    }
}

impl Release {
    pub fn new(version: Version) -> Self {
        Self { version, date: None, date_approximate: false, made_up: false, platforms: None, dirs: None }
    }

    /// Only where the snapshot says so.
    pub(crate) fn lacks_build(&self, platform: &str) -> bool {
        self.platforms.as_ref().is_some_and(|builds| builds.iter().all(|build| build != platform))
    }
}

impl PartialEq for Dir {
    fn eq(&self, other: &Self) -> bool {
        (&self.required_version, &self.providers, &self.calls)
            == (&other.required_version, &other.providers, &other.calls)
    }
}

/// Whether `text` is a day of the calendar, written `YYYY-MM-DD`.
pub fn is_date(text: &str) -> bool {
    let number =
        |part: &str, digits| part.parse::<u32>().ok().filter(|_| part.len() == digits && !part.starts_with('+'));
    let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else { return false };
    let (Some(year), Some(month), Some(day)) = (number(year, 4), number(month, 2), number(day, 2)) else {
        return false;
    };
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=12).contains(&month) && (1..=days).contains(&day)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match Option::<String>::deserialize(deserializer)? {
        Some(text) if !is_date(&text) => Err(D::Error::custom(format!("`{text}` is not a date written YYYY-MM-DD"))),
        date => Ok(date),
    }
}

fn ascending<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Release>, D::Error> {
    let mut releases = Vec::<Release>::deserialize(deserializer)?;
    releases.sort_by(|a, b| a.version.cmp(&b.version));
    match releases.windows(2).find(|pair| pair[0].version == pair[1].version) {
        Some(pair) => Err(D::Error::custom(format!("{} is listed twice in the releases that end", pair[0].version))),
        None => Ok(releases),
    }
}

fn addresses<'de, D: Deserializer<'de>, const PARTS: usize>(
    deserializer: D,
) -> Result<BTreeMap<String, Entry>, D::Error> {
    let entries = BTreeMap::<String, Entry>::deserialize(deserializer)?;
    match entries.keys().find(|key| key.split('/').count() != PARTS || key.contains(char::is_uppercase)) {
        Some(key) => Err(D::Error::custom(format!(
            "`{key}` must be in lower case and have {PARTS} parts, host first, in the section that ends"
        ))),
        None => Ok(entries),
    }
}

//! The snapshot file, as docs/registry.md describes it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use semver::Version;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::json::{self, Rule, is_default};
pub use super::reply::Reply;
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
    /// Says what is wrong, at which line and column, and under which keys.
    #[error("the snapshot is malformed: {0}")]
    Malformed(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a snapshot")]
pub struct Snapshot {
    pub format: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    /// It stands for no real registry, so even what it lacks is made up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub made_up: bool,
    #[serde(default, deserialize_with = "entries::<_, 1>")]
    pub cli: BTreeMap<String, Entry>,
    #[serde(default, deserialize_with = "entries::<_, 3>")]
    pub providers: BTreeMap<String, Entry>,
    #[serde(default, deserialize_with = "entries::<_, 4>")]
    pub modules: BTreeMap<String, Entry>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(default, deserialize_with = "date", skip_serializing_if = "is_default")]
    pub as_of: Option<String>,
    /// No release exists but those listed, even in an open snapshot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub repository: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub withdrawn: Vec<Version>,
    /// Those of `withdrawn` that were not really withdrawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub made_up_withdrawals: Vec<Version>,
    /// An overlay holds a reply of its registry, of the day `as_of`.
    #[serde(skip)]
    pub pasted: bool,
    /// Ascending.
    #[serde(deserialize_with = "ascending")]
    pub releases: Vec<Release>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a release with its version")]
pub struct Release {
    #[serde(deserialize_with = "version")]
    pub version: Version,
    #[serde(default, deserialize_with = "date", skip_serializing_if = "is_default")]
    pub date: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub date_approximate: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub made_up: bool,
    /// `None` when the builds are not known.
    #[serde(default, deserialize_with = "platforms", skip_serializing_if = "is_default")]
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
    #[serde(deserialize_with = "needs", skip_serializing_if = "is_default")]
    pub providers: Vec<Needed>,
    #[serde(deserialize_with = "needs", skip_serializing_if = "is_default")]
    pub calls: Vec<Needed>,
    #[serde(skip)]
    pub(super) module: Memo<Module>,
}

/// A provider or a module that a folder needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a name and a source")]
pub struct Needed {
    #[serde(deserialize_with = "name")]
    pub name: String,
    pub source: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: Option<String>,
}

impl Snapshot {
    pub fn from_json(text: &str) -> Result<Self, SnapshotError> {
        if text.len() > limits::SNAPSHOT_BYTES {
            return Err(SnapshotError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let read = json::read::<Self>(text);
        match read.as_ref().map_or_else(|_| json::format_of(text), |read| Some(read.format)) {
            Some(newer) if newer > FORMAT => Err(SnapshotError::Newer(newer)),
            Some(0) => Err(SnapshotError::Malformed(format!("`format` must be {FORMAT}"))),
            _ if text.contains('\0') => Err(SnapshotError::Malformed("it is not UTF-8 text: save it as UTF-8".into())),
            _ => read.map_err(SnapshotError::Malformed),
        }
    }

    /// One release a line, so that a refresh makes a readable diff.
    pub fn to_json(&self) -> String {
        let flags = [("closed", self.closed), ("made_up", self.made_up)];
        let flags: String = flags.iter().filter(|(_, on)| *on).map(|(name, _)| format!(",\"{name}\":true")).collect();
        let [cli, providers, modules] = [&self.cli, &self.providers, &self.modules]
            .map(|entries| lines(entries.iter().map(|(key, entry)| format!("{}:{}", compact(key), entry.to_json()))));
        format!(
            "{{\"format\":{}{flags},\n\"cli\":{{{cli}}},\n\"providers\":{{{providers}}},\n\"modules\":{{{modules}}}}}\n",
            self.format
        )
    }
}

impl Default for Snapshot {
    fn default() -> Self {
        let (cli, providers, modules) = Default::default();
        Self { format: FORMAT, closed: false, made_up: false, cli, providers, modules }
    }
}

impl Entry {
    /// Whether it has made-up releases and no others.
    pub(crate) fn is_made_up(&self) -> bool {
        !self.releases.is_empty() && self.releases.iter().all(|release| release.made_up)
    }

    fn to_json(&self) -> String {
        // `releases` is the last field, so the text ends with its empty list.
        let head = compact(&Self { releases: Vec::new(), ..self.clone() });
        format!("{}{}]}}", head.trim_end_matches([']', '}']), lines(self.releases.iter().map(compact)))
    }
}

fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn lines(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("\n{item}")).collect::<Vec<_>>().join(",")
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

pub(super) fn checked_date(text: &str) -> Result<String, String> {
    is_date(text).then(|| text.into()).ok_or_else(|| format!("`{text}` is not a date written YYYY-MM-DD"))
}

pub(crate) fn checked_platform(text: &str) -> Result<String, String> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    match text.split_once('_') {
        Some((os, arch)) if is_word(os) && is_word(arch) => Ok(text.into()),
        _ => Err(format!("`{text}` is not a platform written OS_ARCH, as in linux_amd64")),
    }
}

/// A name is written into HCL unquoted.
pub(super) fn checked_name(text: &str) -> Result<String, String> {
    let is_name = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    is_name.then(|| text.into()).ok_or_else(|| format!("`{text}` is not a name: use letters, digits, `-` and `_`"))
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Version, D::Error> {
    json::release_number(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}

fn needs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Needed>, D::Error> {
    let needs = Vec::<Needed>::deserialize(deserializer)?;
    let too_many = || D::Error::custom(format!("a folder lists more than the limit of {}", limits::FOLDER_NEEDS));
    if needs.len() > limits::FOLDER_NEEDS { Err(too_many()) } else { Ok(needs) }
}

fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Rule(checked_name).deserialize(deserializer)
}

pub(crate) fn date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Option::<String>::deserialize(deserializer)?.map(|text| checked_date(&text).map_err(D::Error::custom)).transpose()
}

pub(super) fn platforms<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    let platforms = Option::<Vec<String>>::deserialize(deserializer)?;
    let fault = platforms.iter().flatten().find_map(|platform| checked_platform(platform).err());
    fault.map_or(Ok(platforms), |fault| Err(D::Error::custom(fault)))
}

pub(super) fn ascending<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Release>, D::Error> {
    let mut releases = Vec::<Release>::deserialize(deserializer)?;
    releases.sort_by(|a, b| a.version.cmp(&b.version));
    match releases.windows(2).find(|pair| pair[0].version == pair[1].version) {
        Some(pair) => Err(D::Error::custom(format!("{} is listed twice in `releases`", pair[0].version))),
        None => Ok(releases),
    }
}

/// An entry that does not contradict itself.
struct Sound(Entry);

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Entry::default()))
    }
}

/// Checked while the reader still stands at the entry, so that a fault is placed there.
impl<'de> Visitor<'de> for Sound {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an entry with its releases")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        let entry = Entry::deserialize(MapAccessDeserializer::new(map))?;
        let is_listed = |version: &&Version| entry.releases.binary_search_by(|r| r.version.cmp(version)).is_ok();
        match entry.withdrawn.iter().find(is_listed) {
            Some(version) => Err(A::Error::custom(format!("{version} is in both `withdrawn` and `releases`"))),
            None => Ok(Self(entry)),
        }
    }
}

/// A section whose keys have this many parts.
fn entries<'de, D: Deserializer<'de>, const PARTS: usize>(
    deserializer: D,
) -> Result<BTreeMap<String, Entry>, D::Error> {
    sound_entries(deserializer, Rule(|key| checked_key(key, PARTS)))
}

fn sound_entries<'de, D: Deserializer<'de>>(deserializer: D, rule: Rule) -> Result<BTreeMap<String, Entry>, D::Error> {
    let mut entries = BTreeMap::new();
    for (key, Sound(entry)) in rule.keys(deserializer)? {
        entries.insert(key, entry);
    }
    Ok(entries)
}

pub(super) fn checked_key(key: &str, parts: usize) -> Result<String, String> {
    let is_address = key.split('/').count() == parts
        && !key.split('/').any(str::is_empty)
        && !key.contains(|c: char| c.is_uppercase() || c.is_whitespace());
    match parts {
        1 if ["terraform", "opentofu"].contains(&key) => Ok(key.into()),
        1 => Err(format!("`{key}` is not a known CLI: use terraform or opentofu")),
        _ if is_address => Ok(key.into()),
        3 => Err(format!("`{key}` is not `host/namespace/type` in lower case")),
        _ => Err(format!("`{key}` is not `host/namespace/name/system` in lower case")),
    }
}

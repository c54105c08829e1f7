//! Packs data/snapshot.json for `registry/packed.rs`.
//!
//! There is a line per entry, so that only those in use are ever parsed. Its parts go into four files, because like
//! compresses better beside like: that saves two fifths of the download.

use std::error::Error;
use std::{env, fs, mem};

use serde_json::{Map, Value, json};

type Release = Map<String, Value>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data/snapshot.json");
    let mut snapshot: Value = serde_json::from_str(&fs::read_to_string("data/snapshot.json")?)?;
    let (mut lines, mut date) = (Vec::new(), String::new());
    for section in ["cli", "providers", "modules"] {
        for (address, entry) in snapshot[section].as_object_mut().ok_or("a section is missing")? {
            date = date.max(entry["as_of"].as_str().unwrap_or_default().into());
            let mut releases: Vec<Release> = serde_json::from_value(mem::replace(&mut entry["releases"], json!([])))?;
            let [versions, dates] = ["version", "date"].map(|key| take_column(&mut releases, key));
            keep_changed_dirs(&mut releases);
            lines.push([format!("{section} {address} {entry}"), versions, dates, json!(releases).to_string()]);
        }
    }
    println!("cargo::rustc-env=SNAPSHOT_DATE={date}");
    for (index, name) in ["entries", "versions", "dates", "details"].iter().enumerate() {
        let text: String = lines.iter().flat_map(|parts| [&parts[index], "\n"]).collect();
        fs::write(format!("{}/{name}", env::var("OUT_DIR")?), text)?;
    }
    Ok(())
}

/// A word per release: a digit for how much it shares with the start of the one before, and then the rest.
fn take_column(releases: &mut [Release], key: &str) -> String {
    let mut previous = String::new();
    let word = |release: &mut Release| {
        let text = release.remove(key).as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
        let shared = text.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).take(9).count();
        previous = text;
        format!("{shared}{} ", &previous[shared..])
    };
    releases.iter_mut().map(word).collect()
}

/// Leaves in `dirs` only what differs from the previous release, with `null` for a folder that is gone.
fn keep_changed_dirs(releases: &mut [Release]) {
    let mut previous = Map::new();
    for dirs in releases.iter_mut().filter_map(|release| release.get_mut("dirs")?.as_object_mut()) {
        let before = mem::replace(&mut previous, dirs.clone());
        dirs.retain(|folder, dir| before.get(folder) != Some(dir));
        let gone = before.into_iter().filter(|(folder, _)| !previous.contains_key(folder));
        dirs.extend(gone.map(|(folder, _)| (folder, Value::Null)));
    }
}

//! Packs data/snapshot.json for `registry/packed.rs`: a line per entry, so that only those in use are ever parsed.

use std::error::Error;
use std::fmt::Write;
use std::{env, fs, mem};

use serde_json::{Map, Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data/snapshot.json");
    let mut snapshot: Value = serde_json::from_str(&fs::read_to_string("data/snapshot.json")?)?;
    let (mut packed, mut date) = (String::new(), String::new());
    for section in ["cli", "providers", "modules"] {
        for (address, entry) in snapshot[section].as_object_mut().ok_or("a section is missing")? {
            date = date.max(entry["as_of"].as_str().unwrap_or_default().into());
            let releases = mem::replace(&mut entry["releases"], json!([]));
            let mut previous = Map::new();
            let releases = releases.as_array().into_iter().flatten().filter_map(Value::as_object);
            let rows: Vec<Value> = releases.map(|release| row(release.clone(), &mut previous)).collect();
            writeln!(packed, "{section} {address} {}", json!([entry, rows]))?;
        }
    }
    println!("cargo::rustc-env=SNAPSHOT_DATE={date}");
    Ok(fs::write(format!("{}/snapshot.packed", env::var("OUT_DIR")?), packed)?)
}

/// `[version, date, anything else]`, where `dirs` holds only what differs from the previous release.
fn row(mut release: Map<String, Value>, previous: &mut Map<String, Value>) -> Value {
    if let Some(Value::Object(dirs)) = release.get_mut("dirs") {
        let before = mem::replace(previous, dirs.clone());
        dirs.retain(|folder, dir| before.get(folder) != Some(dir));
        dirs.extend(
            before
                .into_iter()
                .filter(|(folder, _)| !previous.contains_key(folder))
                .map(|(folder, _)| (folder, Value::Null)),
        );
    }
    let mut row = vec![release.remove("version").into(), release.remove("date").into()];
    row.extend((!release.is_empty()).then_some(Value::Object(release)));
    Value::Array(row)
}

//! Reads a root module from disk, and the folders that its module calls lead to.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use pinsight::{Options, Project, Refusal, Registry, limits};

use crate::error::{Error, Result};
use crate::input;

/// Paths in the project are relative to `root`.
pub fn read(root: &Path, registry: &Registry, options: &Options) -> Result<Project> {
    let mut reader = Reader { root, project: Project::default() };
    reader.files_of("")?;
    let mut visited = BTreeSet::new();
    let mut pending = vec!["tests".to_string(), ".terraform/modules".into()];
    while !pending.is_empty() {
        for folder in pending {
            reader.folder(&folder)?;
            visited.insert(folder);
        }
        pending = reader.project.missing_folders(registry, options);
        pending.retain(|folder| !visited.contains(folder));
    }
    reader.outer_ignore_files()?;
    Ok(reader.project)
}

struct Reader<'a> {
    root: &'a Path,
    project: Project,
}

impl Reader<'_> {
    fn folder(&mut self, folder: &str) -> Result<()> {
        let exists = self.root.join(folder).is_dir();
        self.project.set_folder(folder, exists);
        if exists { self.files_of(folder) } else { Ok(()) }
    }

    fn files_of(&mut self, folder: &str) -> Result<()> {
        let dir = self.root.join(folder);
        let unreadable = |error| Error::Read(dir.components().collect(), error);
        for entry in fs::read_dir(&dir).map_err(unreadable)? {
            let name = entry.map_err(unreadable)?.file_name();
            let Some(name) = name.to_str() else { continue };
            let path = if folder.is_empty() { name.into() } else { format!("{folder}/{name}") };
            // A call may lead into a folder that a walk would pass over, so the name alone can decide too.
            if Project::reads(name) || Project::reads(&path) {
                self.file(&path)?;
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &str) -> Result<()> {
        let on_disk = self.root.join(path);
        // Opening a pipe would wait for ever. A dangling link is tried, so that it is reported.
        if on_disk.exists() && !on_disk.is_file() {
            return Ok(());
        }
        let text = input::read_file(&on_disk, limits::FILE_BYTES)?.ok_or_else(|| Refusal::FileTooLarge(path.into()))?;
        Ok(self.project.set_file(path, &text)?)
    }

    /// A `.gitignore` anywhere up to the top of the repository can hide the lock file.
    fn outer_ignore_files(&mut self) -> Result<()> {
        let root = self.root.canonicalize().map_err(|error| Error::Read(self.root.into(), error))?;
        let levels = root.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
        let paths = (1..=levels).map(|level| "../".repeat(level) + ".gitignore");
        paths.filter(|path| root.join(path).is_file()).try_for_each(|path| self.file(&path))
    }
}

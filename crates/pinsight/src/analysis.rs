//! From a project's files to a report.

use crate::init::{self, Inputs};
use crate::{Options, Project, Registry, Report, explain};

impl Project {
    /// What the command does, and why. Quick enough for every keystroke.
    pub fn simulate(&self, registry: &Registry, options: &Options) -> Report {
        explain::report(&Inputs { project: self, registry, options }.run())
    }

    /// Like [`Self::simulate`], and also searches for repairs and for the day that things broke.
    pub fn analyze(&self, registry: &Registry, options: &Options) -> Report {
        let run = Inputs { project: self, registry, options }.run();
        Report { regression: explain::regression(&run), ..explain::report(&run) }
    }

    /// The folders that module calls lead to and that have not been supplied. Supplying them may reveal more.
    pub fn missing_folders(&self, registry: &Registry, options: &Options) -> Vec<String> {
        let mut folders = init::install(Inputs { project: self, registry, options }).missing_folders;
        folders.sort();
        folders.dedup();
        folders
    }
}

//! `.tftest.hcl` files, whose modules `init` installs too.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Call, Module};
use crate::Cli;
use crate::behaviour::Behaviour;
use crate::problem::Problem;
use crate::syntax::{Block, Body};

const BLOCKS: [&str; 10] = [
    "run",
    "test",
    "variable",
    "variables",
    "provider",
    "mock_provider",
    "override_data",
    "override_ephemeral",
    "override_module",
    "override_resource",
];

impl Module {
    pub(super) fn test_file(&mut self, body: Body, cli: &Cli) {
        if !self.files.iter().any(|file| file.is_json()) {
            body.check_names(&[], &BLOCKS, &mut self.problems);
        }
        let mut names = BTreeSet::new();
        for again in body.blocks.iter().filter(|run| run.kind.text == "run" && !names.insert(run.label(0))) {
            let problem = Problem::error("Duplicate \"run\" block names", "Each `run` needs a name of its own.");
            self.problems.extend(cli.has(Behaviour::UNIQUE_RUN_NAMES).then(|| problem.at(&again.header())));
        }
        for block in body.blocks {
            match (block.kind.text.as_str(), block.body.attribute("version")) {
                ("run", _) if self.check(block.check_labels(&["name"])).is_some() => self.run(block),
                ("provider", _) if cli.has(Behaviour::TESTS_NEED_PROVIDERS) => self.provider(block, cli),
                ("provider", Some(version)) => {
                    let summary = "Version constraints are not allowed in test files";
                    let problem = Problem::error(summary, "A test uses the release that the configuration selects.");
                    self.problems
                        .push(problem.at(&version.name.place).fixed_by("Remove `version`", [version.place().remove()]));
                }
                _ => {}
            }
        }
        // A test's providers do not clash with the configuration's.
        self.declarations.clear();
    }

    fn run(&mut self, run: Block) {
        let name = run.label(0).to_owned();
        let Some(block) = run.body.blocks.into_iter().find(|inner| inner.kind.text == "module") else { return };
        if block.body.attribute("source").is_none() {
            let problem = Problem::error("Missing \"source\" attribute for module block", "Say which module to test.");
            self.problems.push(problem.at(&block.header()));
        }
        self.calls.push(Arc::new(Call { name, block, providers: Vec::new(), from_test: true }));
    }
}

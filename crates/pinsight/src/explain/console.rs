//! The run as a terminal would show it: the CLI's progress lines and summaries, with our own details.

use super::{diagnostics, unknowns};
use crate::Command;
use crate::address::ModuleSource;
use crate::init::{Outcome, Provider, Run, Stage};
use crate::report::{ConsoleLine, LineStyle, Severity, Status};
use crate::version::normal_form;

#[derive(Default)]
struct Console(Vec<ConsoleLine>);

pub(super) fn lines(run: &Run<'_>) -> Vec<ConsoleLine> {
    let (options, tool) = (run.inputs.options, run.inputs.cli().tool.name());
    let mut console = Console::default();
    console.say(LineStyle::Command, options.command_line());
    if run.is_empty() {
        console.say(LineStyle::Success, format!("{tool} initialized in an empty directory!"));
        return console.0;
    }
    if run.tree.nodes.len() > 1 {
        console.modules(run);
    }
    if options.command == Command::Init && run.failed_at.is_none_or(|stage| stage >= Stage::Providers) {
        console.say(LineStyle::Heading, "Initializing provider plugins...");
        run.providers.iter().for_each(|provider| console.finding(provider, options.upgrade));
        for (name, version) in run.providers.iter().filter_map(|provider| Some((&provider.name, provider.selected()?)))
        {
            console.say(LineStyle::Plain, format!("- Installing {name} v{version}..."));
        }
    }
    let diagnostics = diagnostics(run);
    for diagnostic in &diagnostics {
        let (style, word) = if diagnostic.severity == Severity::Error {
            (LineStyle::Error, "Error")
        } else {
            (LineStyle::Warning, "Warning")
        };
        let at = diagnostic.at.as_ref().map(|at| format!("{}:{}: ", at.file, at.line)).unwrap_or_default();
        console.say(style, format!("{word}: {}", diagnostic.summary));
        console.say(LineStyle::Remark, format!("{at}{}", diagnostic.detail));
    }
    for unknown in unknowns(run) {
        console.say(LineStyle::Remark, format!("Unknown: {} {}", unknown.message, unknown.remedy));
    }
    if run.status() == Status::Ok && options.command == Command::Init {
        console.say(LineStyle::Success, format!("{tool} has been successfully initialized!"));
    }
    console.0
}

impl Console {
    fn say(&mut self, style: LineStyle, text: impl Into<String>) {
        self.0.push(ConsoleLine { style, text: text.into() });
    }

    fn modules(&mut self, run: &Run<'_>) {
        let options = run.inputs.options;
        if options.command == Command::Init {
            self.say(
                LineStyle::Heading,
                if options.upgrade { "Upgrading modules..." } else { "Initializing modules..." },
            );
        }
        for node in run.tree.nodes.iter().filter(|node| !node.kept) {
            let key = &node.key;
            match (&node.source, &node.version) {
                (Some(ModuleSource::Registry(package)), Some(version)) => {
                    self.say(LineStyle::Plain, format!("Downloading {} {version} for {key}...", package.address));
                }
                (Some(ModuleSource::Remote(package)), _) if node.call_problems.is_empty() => {
                    self.say(LineStyle::Plain, format!("Downloading {package} for {key}..."));
                }
                _ => {}
            }
            if node.source.is_some() && node.module.is_some() {
                self.say(LineStyle::Plain, format!("- {key} in {}", node.dir));
            }
        }
    }

    fn finding(&mut self, provider: &Provider<'_>, upgrade: bool) {
        let name = &provider.name;
        let line = match normal_form(provider.clauses()) {
            _ if matches!(provider.outcome, Outcome::BuiltIn) => format!("- {name} is built in"),
            _ if provider.locked.is_some() && !upgrade => {
                format!("- Reusing previous version of {name} from the dependency lock file")
            }
            none if none.is_empty() => format!("- Finding latest version of {name}..."),
            constraints => format!("- Finding {name} versions matching \"{constraints}\"..."),
        };
        self.say(LineStyle::Plain, line);
    }
}

use super::working_release;
use crate::address::ModuleSource;
use crate::config::Call;
use crate::pitfalls::{Findings, Survey, Text};
use crate::report::Edit;

pub(super) const TEXT: Text = Text {
    what: "A call to a registry module has no `version`.",
    why: "The lock file does not cover modules. Every fresh checkout, which is every CI run, takes the newest \
          release, new majors included. When that release needs a newer provider, `init` breaks overnight with no \
          commit to blame.",
    bad: calling!("terraform-aws-modules/vpc/aws"),
    good: calling!("terraform-aws-modules/vpc/aws", "6.6.0"),
};

pub(super) fn check(survey: &Survey<'_, '_>, findings: &mut Findings) {
    for (call, node) in survey.calls.iter().filter(|(call, _)| call.argument("version").is_none()) {
        let (Some(ModuleSource::Registry(package)), Some(place)) = (&node.source, node.source_place()) else { continue };
        let message = format!(
            "{} has no `version`, and modules are not locked: every fresh checkout takes the newest {}.",
            node.name(),
            package.short()
        );
        findings.warn(&place, message).fix(|| {
            let version = working_release(survey, node)?.to_string();
            let edits = below_source(call, &version).unwrap_or_else(|| call.block.place.add_argument("version", &version));
            Some((format!("Pin {version}"), edits))
        });
    }
}

fn below_source(call: &Call, version: &str) -> Option<Vec<Edit>> {
    let argument = call.argument("source").filter(|argument| !argument.name.place.source.is_json())?;
    let (place, name) = (argument.place(), &argument.name.place);
    let (file, rest) = (&place.source, place.line_after());
    if place.line_before() != place.indent() || rest.contains("/*") {
        return None;
    }
    // The two `=` line up, as `fmt` has them.
    let column = place.text().find('=')?.max("version ".len());
    let line = format!("{}{:column$}= \"{version}\"{}", place.indent(), "version", file.newline());
    let padding = " ".repeat(column - place.text().find('=')?);
    let edits = [(name.end, padding), (place.end + rest.len(), line)].into_iter().filter(|(_, text)| !text.is_empty());
    Some(edits.map(|(at, text)| file.place(at, at).replace(text)).collect())
}

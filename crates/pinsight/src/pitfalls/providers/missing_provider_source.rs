use super::meant::{Meant, is_split, meant, with_source};
use crate::init::Declared;
use crate::pitfalls::{Findings, Survey, Text};

pub(super) const TEXT: Text = Text {
    what: "An entry in `required_providers` has no `source`.",
    why: "The CLI then assumes `hashicorp/` and the entry's name. That is right for HashiCorp's own providers only. \
          For any other, `init` fails or installs an old copy that was left under that address.",
    bad: requiring!(r#"datadog = { version = "~> 3.40" }"#),
    good: requiring!(r#"datadog = { source = "datadog/datadog", version = "~> 3.40" }"#),
};

pub(super) fn check(survey: &Survey<'_, '_>, findings: &mut Findings) {
    for provider in survey.providers() {
        let needs = survey.own_needs(provider).filter(|(need, _)| matches!(need.declared, Declared::WithoutSource));
        for (need, module) in needs.filter(|(need, _)| !is_split(survey, provider, need)) {
            let assumed = format!("`{}` has no `source`, so it stands for {}.", need.local_name, provider.name);
            match meant(survey, provider, need) {
                Meant::Implied => findings.note(&need.place, assumed).fix(|| with_source(module, need, &provider.name)),
                Meant::Other(source, why) => {
                    findings.warn(&need.place, format!("{assumed} {why}")).fix(|| with_source(module, need, &source));
                }
                Meant::Unclear => {
                    findings.warn(&need.place, format!("{assumed} That is right only if HashiCorp publishes it."));
                }
            }
        }
    }
}

//! A report repeats module sources, and a source can hold a password.

use super::{is_in_url, masked, urls};
use crate::report::Edit;
use crate::{Project, Report};

impl Report {
    pub(crate) fn without_secrets(mut self, project: &Project) -> Self {
        let sources = self.modules.values().map(|module| &module.source);
        if !sources.chain(self.diagnostics.iter().map(|diagnostic| &diagnostic.detail)).any(|text| is_in_url(text)) {
            return self;
        }
        for repairs in [&mut self.repairs, &mut self.partial_repairs] {
            repairs.retain_mut(|repair| repair.edits.iter_mut().all(|edit| narrow(edit, project)));
        }
        let repairs = self.repairs.iter_mut().chain(&mut self.partial_repairs);
        let texts = ([&mut self.verdict].into_iter().chain(&mut self.modules_json))
            .chain(self.diagnostics.iter_mut().map(|diagnostic| &mut diagnostic.detail))
            .chain(self.modules.values_mut().map(|module| &mut module.source))
            .chain(self.dependencies.iter_mut().map(|dependency| &mut dependency.summary))
            .chain(self.unknowns.iter_mut().flat_map(|unknown| [&mut unknown.subject, &mut unknown.message]))
            .chain(repairs.flat_map(|repair| [&mut repair.title, &mut repair.detail]))
            .chain(self.console.iter_mut().map(|line| &mut line.text));
        for text in texts {
            if let Some(clean) = masked(text, urls::secrets(text)) {
                *text = clean;
            }
        }
        self
    }
}

/// Leaves out of an edit what it does not change. False if it would still repeat a credential.
fn narrow(edit: &mut Edit, project: &Project) -> bool {
    let old = project.file(&edit.file).and_then(|text| text.get(edit.start..edit.end)).unwrap_or_default();
    let same = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let head: usize = old.chars().zip(edit.text.chars()).map_while(same).sum();
    let tail: usize = old[head..].chars().rev().zip(edit.text[head..].chars().rev()).map_while(same).sum();
    edit.text = edit.text[head..edit.text.len() - tail].into();
    (edit.start, edit.end) = (edit.start + head, edit.end - tail);
    !urls::secrets(old).into_iter().any(|secret| edit.text.contains(&old[secret]))
}

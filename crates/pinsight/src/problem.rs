//! What the real CLI would complain of, and what cannot be known.

use crate::report::{Diagnostic, Edit, Fix, Severity, Unknown, UnknownKind};
use crate::source::Place;

#[derive(Clone)]
pub(crate) struct Problem {
    pub severity: Severity,
    /// The real CLI's words.
    pub summary: String,
    pub detail: String,
    pub place: Option<Place>,
    /// What the author probably meant. Each is offered only once a simulation has proven it.
    pub fixes: Vec<Fix>,
}

impl Problem {
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { severity: Severity::Error, summary: summary.into(), detail: detail.into(), place: None, fixes: vec![] }
    }

    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(summary, detail) }
    }

    pub fn at<'a>(self, place: impl Into<Option<&'a Place>>) -> Self {
        Self { place: place.into().cloned(), ..self }
    }

    pub fn fixed_by(mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        let edits: Vec<_> = edits.into_iter().collect();
        if !edits.is_empty() {
            self.fixes.push(Fix { title: title.into(), edits });
        }
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic {
            severity: self.severity,
            summary: self.summary.clone(),
            detail: self.detail.clone(),
            at: self.place.as_ref().and_then(Place::location),
        }
    }
}

pub(crate) fn has_errors(problems: &[Problem]) -> bool {
    problems.iter().any(Problem::is_error)
}

impl Unknown {
    pub(crate) fn new(kind: UnknownKind, subject: &str, message: String, remedy: impl Into<String>) -> Self {
        Self { kind, subject: subject.into(), message, remedy: remedy.into(), at: None }
    }

    /// `what` names the limit, as in "levels of nesting".
    pub(crate) fn past_limit(limit: usize, what: &str) -> Self {
        let message = format!("This is past the limit of {limit} {what}.");
        Self::new(UnknownKind::Limit, what, message, "Analyse a smaller part of the configuration.")
    }

    pub(crate) fn at<'a>(self, place: impl Into<Option<&'a Place>>) -> Self {
        Self { at: place.into().and_then(Place::location), ..self }
    }
}

//! Finds credentials in text, so that they are never stored, shared or repeated.
//!
//! The search goes by the look of the text and needs no parse: a half-typed file, a comment and JSON are all covered.

mod assignments;
mod names;
mod report;
#[cfg(test)]
mod tests;
mod urls;

use std::ops::Range;

pub(crate) use assignments::{Assignment, assignments};
pub(crate) use names::is_secret;

/// Stands where a credential stood.
const PLACEHOLDER: &str = "REDACTED";

/// The text without its credentials, or `None` if it holds none.
///
/// It covers a literal given to a name such as `secret_key`, `token` or `password`, the default of a variable with
/// such a name, and passwords, tokens and keys in URLs.
pub fn redact(path: &str, text: &str) -> Option<String> {
    masked(text, spans(path, text))
}

/// With `*` for each byte of a credential, so that offsets into the text still hold.
pub(crate) fn blotted(path: &str, text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    spans(path, text).into_iter().for_each(|span| bytes.get_mut(span).unwrap_or_default().fill(b'*'));
    String::from_utf8(bytes).unwrap_or_default()
}

fn spans(path: &str, text: &str) -> Vec<Range<usize>> {
    let assigned = assignments(text, path.ends_with(".json")).into_iter().map(|found| found.value);
    assigned.chain(urls::secrets(text)).collect()
}

pub(crate) fn is_in_url(text: &str) -> bool {
    !urls::secrets(text).is_empty()
}

fn masked(text: &str, mut spans: Vec<Range<usize>>) -> Option<String> {
    spans.sort_by_key(|span| span.start);
    let (mut result, mut done) = (String::new(), 0);
    for span in spans {
        if let Some(kept) = text.get(done..span.start) {
            result.extend([kept, PLACEHOLDER]);
        }
        done = done.max(span.end);
    }
    result.push_str(text.get(done..).unwrap_or_default());
    (result != text).then_some(result)
}

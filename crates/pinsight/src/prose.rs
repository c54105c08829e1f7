//! Small pieces of English.

use std::fmt::Display;

/// `a`, `a and b`, `a, b and c`; a long list ends in `and 3 more`.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const LONGEST: usize = 4;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > LONGEST {
        let rest = items.split_off(LONGEST - 1);
        items.push(format!("{} more", rest.len()));
    }
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 provider`, `2 providers`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A sentence that now follows a colon or a comma.
pub(crate) fn continued(sentence: &str) -> String {
    match sentence.split_once(' ') {
        Some(("Terraform", _)) | None => sentence.into(),
        // A name, an abbreviation or code.
        Some((first, _)) if !first.chars().skip(1).all(char::is_lowercase) => sentence.into(),
        Some((first, rest)) => format!("{} {rest}", first.to_lowercase()),
    }
}

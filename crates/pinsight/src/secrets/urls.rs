//! Passwords, tokens and keys in URLs.

use std::ops::Range;

use super::names::is_secret_name;

/// A user name this long, with no password, is a token.
const SHORTEST_TOKEN: usize = 20;

pub(super) fn secrets(text: &str) -> Vec<Range<usize>> {
    let logins = text.match_indices("://").filter_map(|(at, _)| login(text, at + 3));
    // Terraform writes `&` as `\u0026` in modules.json.
    let separators = text.match_indices(['?', '&']).chain(text.match_indices("\\u0026"));
    let parameters = separators.filter_map(|(at, separator)| parameter(text, at + separator.len()));
    logins.chain(parameters).filter(|span| !span.is_empty() && !text[span.clone()].contains("${")).collect()
}

fn until<'a>(text: &'a str, ends: &[char]) -> &'a str {
    text.split(|c: char| c.is_whitespace() || ['"', '`', '\\'].contains(&c) || ends.contains(&c)).next().unwrap_or("")
}

/// What stands before the host of the URL that goes on at `start`.
fn login(text: &str, start: usize) -> Option<Range<usize>> {
    let authority = until(&text[start..], &['/']);
    let Some((login, _)) = authority.rsplit_once('@') else {
        // The `@` has not been typed yet, or the password holds a `/`.
        let (user, password) = authority.split_once(':').filter(|(user, _)| !user.contains(['.', '[', '$']))?;
        let whole = until(&text[start + user.len() + 1..], &[':']);
        let length = whole.find('@').unwrap_or(password.len());
        let is_port = password.chars().take_while(char::is_ascii_alphanumeric).all(|c| c.is_ascii_digit());
        return (!is_port).then(|| start + user.len() + 1..start + user.len() + 1 + length);
    };
    match login.split_once(':') {
        Some((user, _)) if user.len() < SHORTEST_TOKEN => Some(start + user.len() + 1..start + login.len()),
        None if login.len() < SHORTEST_TOKEN => None,
        _ => Some(start..start + login.len()),
    }
}

fn parameter(text: &str, start: usize) -> Option<Range<usize>> {
    let name = until(&text[start..], &['=', '&', '?']);
    let is_secret = is_secret_name(name) || name == "sig" || name.ends_with("Signature");
    let value = text[start + name.len()..].strip_prefix('=').filter(|_| is_secret)?;
    let start = text.len() - value.len();
    Some(start..start + until(value, &['&', '?']).len())
}

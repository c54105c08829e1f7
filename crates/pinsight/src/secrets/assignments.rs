//! Literals given to a name that holds a credential.

use std::ops::Range;

use super::names::{is_secret_name, is_secret_value};

/// The text inside the quotes or the heredoc of each.
pub(super) fn secrets(text: &str, is_json: bool) -> Vec<Range<usize>> {
    let (mut found, mut owners) = (Vec::new(), Vec::new());
    let (mut at, mut last_word) = (0, "");
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = rest.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '-')).unwrap_or(rest.len());
        at += length.max(first.len_utf8());
        match first {
            _ if length > 0 => last_word = &rest[..length],
            '{' => owners.push(std::mem::take(&mut last_word)),
            '}' => drop(owners.pop()),
            '=' | ':' => {
                // `variable "db_password" { default = … }`
                let name = if last_word == "default" { owners.last().unwrap_or(&"") } else { &last_word };
                // Without JSON's quotes, a colon is mostly the middle of `a ? token : "none"`.
                let assigns = first == '=' || text[..at - 1].trim_end().ends_with('"') && is_json;
                if let Some(value) = (assigns && is_secret_name(name)).then(|| literal(text, at)).flatten() {
                    at = value.end;
                    found.extend(is_secret_value(&text[value.clone()]).then_some(value));
                }
                if !text[at..].trim_start().starts_with('{') {
                    last_word = "";
                }
            }
            _ => {}
        }
    }
    found
}

/// The contents of the string that is next after `at`. One that is still open runs to the end of its line.
fn literal(text: &str, at: usize) -> Option<Range<usize>> {
    let rest = text[at..].trim_start_matches([' ', '\t', '\r', '\n', '(']);
    let start = text.len() - rest.len();
    if let Some(heredoc) = rest.strip_prefix("<<") {
        return heredoc_body(heredoc).map(|body| start + 2 + body.start..start + 2 + body.end);
    }
    // Word processors and chat tools curl the quotes.
    let inside = rest.strip_prefix(['"', '\'', '“', '‘'])?;
    let closers: &[char] = if rest.starts_with(['\'', '‘']) { &['\'', '’'] } else { &['"', '”'] };
    let mut escaped = false;
    let length = inside.find(|c: char| {
        let closes = c == '\n' || c == '\r' || closers.contains(&c) && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    let start = text.len() - inside.len();
    Some(start..start + length.unwrap_or(inside.len()))
}

/// `text` follows the `<<`. A heredoc that is still open runs to the end of the file.
fn heredoc_body(text: &str) -> Option<Range<usize>> {
    let (opening, rest) = text.split_once('\n')?;
    let marker = opening.trim().trim_start_matches('-');
    let length: usize = rest.split_inclusive('\n').take_while(|line| line.trim() != marker).map(str::len).sum();
    let body = &rest[..length];
    let start = opening.len() + 1 + body.len() - body.trim_start().len();
    Some(start..start + body.trim().len())
}

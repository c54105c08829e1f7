//! The resolver counts in UTF-8 bytes, and JavaScript in UTF-16 units.

use std::collections::BTreeMap;

use pinsight::Report;

/// Each file is counted once in stretches of this many bytes, so that an offset costs one stretch at most.
const STRETCH: usize = 512;

pub(crate) fn convert<'t>(report: &mut Report, text_of: impl Fn(&str) -> &'t str) {
    let mut counted: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    report.map_offsets(|file, offset| {
        let text = text_of(file).as_bytes();
        let offset = offset.min(text.len());
        let (before, stretch) = (counted.entry(file.into()).or_insert_with(|| vec![0]), offset / STRETCH);
        for last in before.len() - 1..stretch {
            before.push(before[last] + units(&text[last * STRETCH..][..STRETCH]));
        }
        before[stretch] + units(&text[stretch * STRETCH..offset])
    });
}

pub(crate) fn from_bytes(text: &str, offset: usize) -> usize {
    units(&text.as_bytes()[..offset.min(text.len())])
}

/// A character counts at its first byte, so the bytes may be cut anywhere.
fn units(utf8: &[u8]) -> usize {
    let of_byte = |byte: &u8| match byte {
        0x80..0xc0 => 0,
        0xf0.. => 2,
        _ => 1,
    };
    if utf8.is_ascii() { utf8.len() } else { utf8.iter().map(of_byte).sum() }
}

pub(crate) fn to_bytes(text: &str, offset: usize) -> usize {
    let mut units = 0;
    let mut past_offset = |c: char| {
        units += c.len_utf16();
        units > offset
    };
    text.find(&mut past_offset).unwrap_or(text.len())
}

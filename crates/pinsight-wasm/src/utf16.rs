//! The resolver counts in UTF-8 bytes, and JavaScript in UTF-16 units.

pub(crate) fn from_bytes(text: &str, offset: usize) -> usize {
    let before = text.as_bytes().get(..offset).unwrap_or(text.as_bytes());
    if before.is_ascii() {
        return before.len();
    }
    text.char_indices().take_while(|&(start, _)| start < offset).map(|(_, c)| c.len_utf16()).sum()
}

pub(crate) fn to_bytes(text: &str, offset: usize) -> usize {
    let mut units = 0;
    let mut past_offset = |c: char| {
        units += c.len_utf16();
        units > offset
    };
    text.find(&mut past_offset).unwrap_or(text.len())
}

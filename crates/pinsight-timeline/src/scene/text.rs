//! Styled text that can be measured, shortened and wrapped without a font at hand.

use std::fmt::{self, Write};

use super::Tone;

/// More than any label shows, so that a pasted monster costs nothing to lay out.
const MAX_LETTERS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pen {
    pub size: i32,
    pub tone: Tone,
    pub mono: bool,
    pub bold: bool,
}

impl Pen {
    pub const TITLE: Self = Self::sized(14).bold();
    pub const BODY: Self = Self::sized(13);
    pub const SMALL: Self = Self::sized(12).tone(Tone::Muted);

    pub const fn sized(size: i32) -> Self {
        Self { size, tone: Tone::Text, mono: false, bold: false }
    }

    pub const fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub const fn mono(self) -> Self {
        Self { mono: true, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn write(self, words: &str) -> Text {
        Text::default().then(self, words)
    }

    /// Writes a report's prose, in which backticks mark code.
    pub fn prose(self, words: &str) -> Text {
        let pens = [self, self.mono()].into_iter().cycle();
        words.split('`').zip(pens).fold(Text::default(), |text, (part, pen)| text.then(pen, part))
    }

    /// In hundredths of a pixel. The figures suit the widest of the common interface fonts.
    fn advance(self, letter: char) -> i32 {
        let em = match letter {
            '\u{2003}' => 100,
            '\u{1100}'..='\u{1fff}' | '\u{2030}'.. => 130,
            _ if self.mono => return 61 * self.size,
            'i' | 'j' | 'l' | '\'' => 28,
            ' ' | '.' | ',' | '·' | 'I' => 32,
            'f' | 't' | 'r' | '-' | '/' | ':' | ';' | '(' | ')' | '!' => 40,
            'm' | 'M' | 'W' | '@' | '%' | '…' | '—' => 100,
            'w' | '<' | '>' | '=' | '~' | '+' | '#' | '^' => 84,
            'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 57,
            'a'..='z' | '0'..='9' => 64,
            _ => 78,
        };
        em * self.size * if self.bold && !self.mono { 116 } else { 100 } / 100
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Text(Vec<(char, Pen)>);

impl Text {
    pub fn then(mut self, pen: Pen, words: &str) -> Self {
        let room = MAX_LETTERS.saturating_sub(self.0.len());
        self.0.extend(words.chars().take(room).map(|letter| (letter, pen)));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn size(&self) -> i32 {
        self.0.iter().map(|(_, pen)| pen.size).max().unwrap_or(0)
    }

    pub fn width(&self) -> i32 {
        (self.0.iter().map(|&(letter, pen)| pen.advance(letter)).sum::<i32>() + 99) / 100
    }

    /// Stretches of text written with one pen.
    pub fn runs(&self) -> impl Iterator<Item = (Pen, String)> {
        self.0.chunk_by(|a, b| a.1 == b.1).map(|run| (run[0].1, run.iter().map(|(letter, _)| letter).collect()))
    }

    /// Drops the middle if need be: paths and module names differ most at their ends.
    pub fn shorten(self, width: i32) -> Self {
        self.elide(width, 60)
    }

    /// Breaks at a space, though not after an operator, or else after a slash. What exceeds `max_lines` is dropped.
    pub fn wrap(mut self, width: i32, max_lines: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        while lines.len() + 1 < max_lines && self.width() > width {
            let fitting = count_fitting(self.0.iter(), width * 100).max(1);
            let breaks = |pair: &[(char, Pen)]| pair[1].0 == ' ' && !"<>=".contains(pair[0].0);
            let space = self.0.windows(2).take(fitting).rposition(breaks).map(|before| before + 1);
            let slash = self.0.iter().take(fitting).rposition(|&(letter, _)| letter == '/');
            let next = space.or(slash).map_or(fitting, |last| last + 1);
            let rest = self.0.split_off(next);
            self.0.truncate(space.unwrap_or(next));
            lines.push(std::mem::replace(&mut self, Self(rest)));
        }
        lines.push(self.elide(width, 0));
        lines
    }

    fn elide(mut self, width: i32, tail_percent: i32) -> Self {
        let Some(&(_, pen)) = self.0.first().filter(|_| self.width() > width) else { return self };
        let room = width * 100 - pen.advance('…');
        let tail_room = room * tail_percent / 100;
        let head = count_fitting(self.0.iter(), room - tail_room);
        let tail = self.0.split_off(self.0.len() - count_fitting(self.0.iter().rev(), tail_room));
        self.0.truncate(head);
        self.0.extend((room >= 0).then_some(('…', pen)));
        self.0.extend(tail);
        self
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&(letter, _)| f.write_char(letter))
    }
}

fn count_fitting<'a>(letters: impl Iterator<Item = &'a (char, Pen)>, mut room: i32) -> usize {
    let fits = |&&(letter, pen): &&(char, Pen)| {
        room -= pen.advance(letter);
        room >= 0
    };
    letters.take_while(fits).count()
}

/// `1 release`, `2 releases`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

//! The labelled marks above a track: locked, selected, where `-upgrade` goes, newest, and a conflict's gap.

use pinsight::Version;
use pinsight::report::{Dependency, DependencyKind, Standing, Status};

use super::plot::Plot;
use crate::scene::glyph::{self, Glyph};
use crate::scene::text::{Pen, Text};
use crate::scene::{Anchor, Drawing, Paint, Tone};

/// From a glyph's centre to its outer side, and to its text.
const POLE: i32 = 6;
const INDENT: i32 = 9;
const GAP: i32 = 8;
const LINE: i32 = 14;

pub(super) struct Flag {
    pub x: i32,
    pub tone: Tone,
    glyph: Glyph,
    words: String,
    version: Option<Version>,
}

impl Flag {
    /// The flags of a row, left to right. Marks on one release share a flag, which looks like the first of them.
    pub fn all(plot: &Plot<'_>, gap: Option<(i32, i32)>) -> Vec<Self> {
        let mut flags: Vec<Self> = Vec::new();
        let mut insert = |flag: Self| match flags.iter_mut().find(|other| other.version == flag.version) {
            Some(other) => other.words = format!("{}, {}", other.words, flag.words),
            None => flags.insert(flags.partition_point(|other| other.x <= flag.x), flag),
        };
        for (version, words, glyph, tone) in marks(plot.scale.dependency) {
            if let Some(version) = version {
                insert(Self {
                    x: plot.x_of(version),
                    tone,
                    glyph,
                    words: words.into(),
                    version: Some(version.clone()),
                });
            }
        }
        if let Some((start, end)) = gap {
            let x = start / 2 + end / 2;
            insert(Self { x, tone: Tone::Error, glyph: glyph::FAILS, words: "no overlap".into(), version: None });
        }
        flags
    }

    /// Whether it marks a release that `init` needs and cannot have.
    pub fn is_refused(&self) -> bool {
        self.tone == Tone::Error && self.version.is_some()
    }

    /// The lines from the bottom up, none wider than `width`.
    fn lines(&self, stacked: bool, width: i32) -> Vec<Text> {
        let pen = Pen::SMALL.tone(self.tone);
        let lines = match self.version.as_ref().map(Version::to_string) {
            None => vec![pen.bold().write(&self.words)],
            Some(version) if stacked => vec![pen.mono().bold().write(&version), pen.write(&self.words)],
            Some(version) => vec![pen.write(&self.words).then(pen.mono(), " ").then(pen.mono().bold(), &version)],
        };
        lines.into_iter().map(|line| line.shorten(width)).collect()
    }
}

fn marks(dependency: &Dependency) -> [(Option<&Version>, &'static str, Glyph, Tone); 4] {
    let Dependency { locked, selected, newest_allowed, newest, .. } = dependency;
    let (locked_word, selected_word, upgrade_word) = match dependency.kind {
        DependencyKind::Cli => ("", "running", "newest allowed"),
        DependencyKind::Module => ("installed", "selected", "-upgrade"),
        _ => ("locked", "selected", "-upgrade"),
    };
    let allowed = |version: &Version| {
        dependency.releases.iter().any(|release| release.version == *version && release.standing == Standing::Allowed)
    };
    let tone = |version: &Option<Version>, usual| match version {
        Some(version) if dependency.status == Status::Failed && !allowed(version) => Tone::Error,
        _ => usual,
    };
    let implied = newest_allowed == selected || (dependency.kind == DependencyKind::Cli && newest_allowed == newest);
    let locked_tone = if locked == selected { Tone::Text } else { Tone::Muted };
    [
        (locked.as_ref(), locked_word, glyph::LOCKED, tone(locked, locked_tone)),
        (selected.as_ref(), selected_word, glyph::SELECTED, tone(selected, Tone::Text)),
        (newest_allowed.as_ref().filter(|_| !implied), upgrade_word, glyph::UPGRADE, Tone::Accent),
        (newest.as_ref(), "newest", glyph::NEWEST, Tone::Muted),
    ]
}

/// `stacked` sets each flag's words above its version. Nothing else counts, so a pan or a replay moves no row.
pub(super) fn height(stacked: bool) -> i32 {
    if stacked { 2 * LINE + 12 } else { LINE + 12 }
}

/// Draws the flags so that they end at `bottom`, each with a stem that reaches on to `foot`.
pub(super) fn draw(drawing: &mut Drawing, plot: &Plot<'_>, flags: &[Flag], stacked: bool, bottom: i32, foot: i32) {
    let (left, right) = (plot.left - POLE, plot.right + POLE);
    let texts = fitted_lines(flags, stacked, right - left);
    let boxes: Vec<(i32, i32)> =
        flags.iter().zip(&texts).map(|(flag, lines)| (plot.clip(flag.x), width(lines))).collect();
    let y = bottom - 15;
    for ((flag, lines), Place { pole, flipped }) in flags.iter().zip(texts).zip(arrange(&boxes, left, right)) {
        let (anchor, x) = if flipped { (Anchor::End, pole - INDENT) } else { (Anchor::Start, pole + INDENT) };
        for (line, rise) in lines.into_iter().zip([0, LINE]) {
            drawing.label(line, anchor, x, y + 4 - rise);
        }
        if plot.shows(flag.x) {
            let (x, top) = (flag.x, y + 7);
            drawing.glyph(flag.glyph, flag.tone, pole, y);
            drawing.path(Paint::Stem, flag.tone, format_args!("M{pole} {top}C{pole} {bottom} {x} {top} {x} {bottom}"));
            drawing.down(Paint::Stem, flag.tone, x, bottom, foot);
        } else {
            drawing.glyph(if flag.x < plot.left { glyph::LEFT } else { glyph::RIGHT }, flag.tone, pole, y);
        }
    }
}

fn width(lines: &[Text]) -> i32 {
    POLE + INDENT + lines.iter().map(Text::width).max().unwrap_or(0)
}

/// Shortens the longest texts until all the flags fit side by side.
fn fitted_lines(flags: &[Flag], stacked: bool, room: i32) -> Vec<Vec<Text>> {
    let mut limit = room;
    loop {
        let texts: Vec<_> = flags.iter().map(|flag| flag.lines(stacked, limit)).collect();
        if limit <= 0 || texts.iter().map(|lines| width(lines) + GAP).sum::<i32>() - GAP <= room {
            return texts;
        }
        limit -= GAP;
    }
}

struct Place {
    /// Where the glyph stands.
    pole: i32,
    /// The text is to the glyph's left.
    flipped: bool,
}

/// Places boxes, given as (wanted pole, width), facing whichever ways keep the poles nearest to their releases.
fn arrange(boxes: &[(i32, i32)], left: i32, right: i32) -> Vec<Place> {
    let cost = |places: &Vec<Place>| -> i32 {
        places.iter().zip(boxes).map(|(place, (x, _))| 2 * (place.pole - x).abs() + i32::from(place.flipped)).sum()
    };
    (0..1 << boxes.len()).map(|flips| pack(boxes, flips, left, right)).min_by_key(cost).unwrap_or_default()
}

/// Pushes boxes right until none overlaps, then back from the right edge. Bit n of `flips` flips box n.
fn pack(boxes: &[(i32, i32)], flips: u32, left: i32, right: i32) -> Vec<Place> {
    let lead = |place: &Place, width: i32| if place.flipped { width - POLE } else { POLE };
    let mut places = Vec::new();
    let mut edge = left;
    for (index, &(x, width)) in boxes.iter().enumerate() {
        let mut place = Place { pole: x, flipped: flips >> index & 1 == 1 };
        place.pole = x.max(edge + lead(&place, width));
        edge = place.pole - lead(&place, width) + width + GAP;
        places.push(place);
    }
    edge = right;
    for (place, &(_, width)) in places.iter_mut().zip(boxes).rev() {
        place.pole = place.pole.min(edge - width + lead(place, width));
        edge = place.pole - lead(place, width) - GAP;
    }
    places
}

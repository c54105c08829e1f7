//! A scale seen through a window, in pixels, and the bands drawn along it.

use pinsight::Version;
use pinsight::report::{Bound, Interval};

use crate::frame::Window;
use crate::scale::{Scale, ends};
use crate::scene::glyph::{self, Glyph};
use crate::scene::{Drawing, Paint, Tone};

/// How far a bar stops short of an arrow's tip.
const ARROW: i32 = 9;
/// How far a bar stops short of the centre of a cap.
const CAP: i32 = 4;
/// How far bars stand back from a `!=`, so that it reads as a hole.
const HOLE: i32 = 8;

pub(super) struct Plot<'a> {
    pub scale: Scale<'a>,
    pub window: Window,
    pub left: i32,
    pub right: i32,
}

impl Plot<'_> {
    pub fn width(&self) -> i32 {
        self.right - self.left
    }

    pub fn x(&self, position: f64) -> i32 {
        let share = (position - self.window.start) / self.window.span();
        (f64::from(self.left) + share * f64::from(self.width())).round() as i32
    }

    pub fn x_of(&self, version: &Version) -> i32 {
        self.x(self.scale.position(version))
    }

    pub fn position_at(&self, x: f64) -> f64 {
        self.window.start + (x - f64::from(self.left)) / f64::from(self.width()) * self.window.span()
    }

    pub fn shows(&self, x: i32) -> bool {
        (self.left..=self.right).contains(&x)
    }

    pub fn clip(&self, x: i32) -> i32 {
        x.max(self.left).min(self.right)
    }

    /// The left edge nearest to `left` at which something `width` wide stays inside.
    pub fn keep_inside(&self, left: i32, width: i32) -> i32 {
        left.min(self.right - width).max(self.left)
    }

    /// The part of an interval that is in sight.
    pub fn extent(&self, interval: &Interval) -> Option<(i32, i32)> {
        let x = |bound: &Option<Bound>, open| bound.as_ref().map_or(open, |bound| self.x_of(&bound.version));
        let (start, end) = (x(&interval.lower, i32::MIN), x(&interval.upper, i32::MAX));
        let (start, end) = (start.min(end), start.max(end));
        (end >= self.left && start <= self.right).then(|| (self.clip(start), self.clip(end)))
    }

    /// A bar for each interval. An end is a dot if included, a ring if not, an arrow if open, and bare if out of sight.
    pub fn band(&self, drawing: &mut Drawing, intervals: &[Interval], paint: Paint, tone: Tone, y: i32) {
        drawing.across(Paint::Rule, Tone::Muted, self.left, self.right, y);
        let is_hole = |bound: &Bound| intervals.iter().flat_map(ends).filter(|&end| *end == bound.version).count() > 1;
        for interval in intervals {
            let Some((start, end)) = self.extent(interval) else { continue };
            let mut cap = |bound: &Option<Bound>, x: i32, arrow: Glyph| {
                let (glyph, inset) = match bound {
                    None => (arrow, ARROW),
                    Some(bound) if !self.shows(self.x_of(&bound.version)) => return 0,
                    Some(bound) if bound.inclusive => (glyph::INCLUSIVE, CAP),
                    Some(bound) => (glyph::EXCLUSIVE, if is_hole(bound) { HOLE } else { CAP }),
                };
                drawing.glyph(glyph, tone, x, y);
                inset
            };
            let from = start + cap(&interval.lower, start, glyph::OPEN_LEFT);
            let to = end - cap(&interval.upper, end, glyph::OPEN_RIGHT);
            if from < to {
                drawing.across(paint, tone, from, to, y);
            }
        }
        self.point_to_hidden_band(drawing, intervals, tone, y);
    }

    fn point_to_hidden_band(&self, drawing: &mut Drawing, intervals: &[Interval], tone: Tone, y: i32) {
        if intervals.iter().any(|interval| self.extent(interval).is_some()) {
            return;
        }
        match intervals.iter().flat_map(ends).next().map(|version| self.x_of(version)) {
            Some(x) if x < self.left => drawing.glyph(glyph::LEFT, tone, self.left + 2, y),
            Some(_) => drawing.glyph(glyph::RIGHT, tone, self.right - 2, y),
            None => {}
        }
    }
}

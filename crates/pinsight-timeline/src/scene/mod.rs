//! Shapes, labels and controls at whole-pixel positions, with no meaning attached.

use std::fmt::{self, Write};

pub(crate) mod glyph;
pub(crate) mod markup;
pub(crate) mod text;

use glyph::Glyph;
use text::Text;

/// The rules for a scene's classes. They read the theme from `--_text` and its like.
pub(crate) const STYLES: &str = include_str!("scene.css");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    Faint,
    Muted,
    Text,
    Accent,
    Ok,
    Warning,
    Error,
}

/// How a path is painted. Later ones cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Paint {
    Wash,
    Hatch,
    Rule,
    Tick,
    Dotted,
    Bar,
    Dashed,
    Stem,
    Hollow,
    Solid,
    Icon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// Everything of one paint and tone, as one path, so that 500 releases are a handful of nodes.
#[derive(Debug)]
struct Shape {
    paint: Paint,
    tone: Tone,
    path: String,
}

/// Which side of a label stays put when the reader's font is narrower than estimated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug)]
pub struct Label {
    x: i32,
    baseline: i32,
    anchor: Anchor,
    text: Text,
}

impl Label {
    pub fn text(&self) -> String {
        self.text.to_string()
    }

    /// The most room that the label takes.
    pub fn bounds(&self) -> Rect {
        let (width, size) = (self.text.width(), self.text.size());
        let left = match self.anchor {
            Anchor::Start => self.x,
            Anchor::Middle => self.x - width / 2,
            Anchor::End => self.x - width,
        };
        Rect { left, top: self.baseline - size * 4 / 5, right: left + width, bottom: self.baseline + size / 4 }
    }
}

#[derive(Debug, Default)]
pub struct Drawing {
    shapes: Vec<Shape>,
    pub labels: Vec<Label>,
    pub height: i32,
}

impl Drawing {
    pub(crate) fn path(&mut self, paint: Paint, tone: Tone, commands: fmt::Arguments<'_>) {
        let index = self.shapes.partition_point(|shape| (shape.paint, shape.tone) < (paint, tone));
        if self.shapes.get(index).is_none_or(|shape| (shape.paint, shape.tone) != (paint, tone)) {
            self.shapes.insert(index, Shape { paint, tone, path: String::new() });
        }
        let _ = self.shapes[index].path.write_fmt(commands);
    }

    pub(crate) fn glyph(&mut self, glyph: Glyph, tone: Tone, x: i32, y: i32) {
        for (paint, outline) in glyph {
            self.path(*paint, tone, format_args!("M{x} {y}{outline}"));
        }
    }

    pub(crate) fn across(&mut self, paint: Paint, tone: Tone, left: i32, right: i32, y: i32) {
        self.path(paint, tone, format_args!("M{left} {y}H{right}"));
    }

    pub(crate) fn down(&mut self, paint: Paint, tone: Tone, x: i32, top: i32, bottom: i32) {
        self.path(paint, tone, format_args!("M{x} {top}V{bottom}"));
    }

    pub(crate) fn wash(&mut self, tone: Tone, Rect { left, top, right, bottom }: Rect) {
        self.path(Paint::Wash, tone, format_args!("M{left} {top}H{right}V{bottom}H{left}z"));
    }

    /// Fills an area with rising diagonals, the sign for "unknown".
    pub(crate) fn hatch(&mut self, area: Rect) {
        let height = area.bottom - area.top;
        for foot in (area.left - height + 3..area.right).step_by(5) {
            let (start, end) = (foot.max(area.left), (foot + height).min(area.right));
            let (y, run) = (area.bottom - (start - foot), end - start);
            self.path(Paint::Hatch, Tone::Muted, format_args!("M{start} {y}l{run} -{run}"));
        }
    }

    pub(crate) fn label(&mut self, text: Text, anchor: Anchor, x: i32, baseline: i32) {
        if !text.is_empty() {
            self.labels.push(Label { x, baseline, anchor, text });
        }
    }

    /// Sets lines one under another from `top`, and returns where they end.
    pub(crate) fn paragraph(&mut self, lines: Vec<Text>, x: i32, top: i32) -> i32 {
        let mut bottom = top;
        for line in lines {
            let size = line.size();
            self.label(line, Anchor::Start, x, bottom + size);
            bottom += size * 4 / 3;
        }
        bottom
    }
}

/// An area that answers to the pointer and the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    pub part: Part,
    pub area: Rect,
    /// What a screen reader calls it.
    pub(crate) name: String,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Opens and closes the row.
    Heading,
    /// The band of the row's nth distinct constraint.
    Lane(usize),
    /// Shows the constraints that were folded away.
    More,
    /// The releases.
    Track,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Button,
    Disclosure { expanded: bool },
    Image,
    Slider { max: usize },
}

//! The key to the shapes that the rows use.

use pinsight::report::{Dependency, Status};

use crate::row::Symbol;
use crate::scene::glyph::{self, Glyph};
use crate::scene::text::Pen;
use crate::scene::{Anchor, Drawing, Paint, Rect, Tone};

const EDGE: i32 = 8;
const LINE: i32 = 19;
const SPACING: i32 = 8;

enum Sample {
    /// The end of a band, whose glyph is centred this far along.
    End(Glyph, i32),
    Release(Symbol),
    Hatch,
}

impl Sample {
    fn width(&self) -> i32 {
        if matches!(self, Self::Release(_)) { 8 } else { 16 }
    }

    fn draw(&self, drawing: &mut Drawing, x: i32, y: i32) {
        match *self {
            Self::End(glyph, offset) => {
                drawing.across(Paint::Bar, Tone::Muted, x, x + 8, y);
                drawing.glyph(glyph, Tone::Muted, x + offset, y);
            }
            Self::Release(symbol) => drawing.glyph(symbol.look().0, symbol.look().1, x + 4, y),
            Self::Hatch => drawing.hatch(Rect { left: x, top: y - 5, right: x + self.width(), bottom: y + 5 }),
        }
    }
}

pub(crate) fn draw(dependencies: &[&Dependency], width: i32, spare: i32) -> Drawing {
    let mut entries = vec![
        (Sample::End(glyph::INCLUSIVE, 11), "included"),
        (Sample::End(glyph::EXCLUSIVE, 11), "left out"),
        (Sample::End(glyph::OPEN_RIGHT, 16), "no limit"),
    ];
    let mut used = [false; Symbol::ALL.len()];
    for release in dependencies.iter().flat_map(|dependency| dependency.releases.iter()) {
        used[Symbol::of(release) as usize] = true;
    }
    let symbols = Symbol::ALL.into_iter().filter(|&symbol| used[symbol as usize]);
    entries.extend(symbols.map(|symbol| (Sample::Release(symbol), symbol.name())));
    if dependencies.iter().any(|dependency| dependency.known_until.is_some() || dependency.status == Status::Unknown) {
        entries.push((Sample::Hatch, "not in the snapshot"));
    }

    let mut drawing = Drawing::default();
    let (mut x, mut y) = (EDGE, 15);
    for (sample, name) in entries {
        let text = Pen::SMALL.write(name);
        let (indent, text_width) = (sample.width() + 4, text.width());
        if x + indent + text_width > width {
            (x, y) = (EDGE, y + LINE);
        }
        sample.draw(&mut drawing, x, y);
        drawing.label(text, Anchor::Start, x + indent, y + 4);
        x += indent + text_width + SPACING;
    }
    drawing.height = y + 15 + if x + spare > width { LINE } else { 0 };
    drawing
}

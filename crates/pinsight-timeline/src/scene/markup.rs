//! A scene as SVG text. Every word that came from a user passes through [`Escaped`].

use std::fmt::{self, Display, Formatter, Write};

use super::text::Pen;
use super::{Anchor, Control, Drawing, Label, Paint, Part, Rect, Role, Shape, Tone};

/// Text that stays text in an element or a quoted attribute, in XML and in HTML.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            // XML has no way to write most of these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}

impl Drawing {
    /// Everything but the labels.
    pub fn shapes_markup(&self) -> String {
        let element = |Shape { paint, tone, path }: &Shape| {
            format!(r#"<path class="{} {}" d="{path}"/>"#, paint.class(), tone.class())
        };
        self.shapes.iter().map(element).collect()
    }
}

impl Display for Drawing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shapes_markup())?;
        self.labels.iter().try_for_each(|label| label.fmt(f))
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let anchor = match self.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        write!(f, r#"<text x="{}" y="{}"{anchor}>"#, self.x, self.baseline)?;
        for (Pen { size, tone, mono, bold }, words) in self.text.runs() {
            let mono = if mono { " mono" } else { "" };
            let bold = if bold { " bold" } else { "" };
            write!(f, r#"<tspan class="{}{mono}{bold}" font-size="{size}">{}</tspan>"#, tone.class(), Escaped(&words))?;
        }
        f.write_str("</text>")
    }
}

impl Control {
    /// The attributes of the `rect` that stands for it, unescaped. Those that are `None` must be absent.
    pub fn attributes(&self) -> [(&'static str, Option<String>); 11] {
        let Rect { left, top, right, bottom } = self.area;
        let class = match self.part {
            Part::Heading => "heading",
            Part::Lane(_) => "lane",
            Part::More => "more",
            Part::Track => "track",
        };
        let (role, expanded, max) = match self.role {
            Role::Image => ("img", None, None),
            Role::Button => ("button", None, None),
            Role::Disclosure { expanded } => ("button", Some(expanded), None),
            Role::Slider { max } => ("slider", None, Some(max)),
        };
        [
            ("class", Some(format!("control {class}"))),
            ("x", Some(left.to_string())),
            ("y", Some(top.to_string())),
            ("width", Some((right - left).to_string())),
            ("height", Some((bottom - top).to_string())),
            ("role", Some(role.into())),
            ("tabindex", (self.role != Role::Image).then(|| "0".into())),
            ("aria-label", Some(self.name.clone())),
            ("aria-expanded", expanded.map(|expanded| expanded.to_string())),
            ("aria-valuemin", max.map(|_| "0".into())),
            ("aria-valuemax", max.map(|max| max.to_string())),
        ]
    }
}

impl Paint {
    fn class(self) -> &'static str {
        match self {
            Self::Wash => "wash",
            Self::Hatch => "hatch",
            Self::Rule => "rule",
            Self::Tick => "tick",
            Self::Dotted => "dotted",
            Self::Bar => "bar",
            Self::Dashed => "dashed",
            Self::Stem => "stem",
            Self::Hollow => "hollow",
            Self::Solid => "solid",
            Self::Icon => "icon",
        }
    }
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Faint => "faint",
            Self::Muted => "muted",
            Self::Text => "ink",
            Self::Accent => "accent",
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

//! One dependency as it is shown: its scene, and the answers to pointing at it.

use std::rc::Rc;

use pinsight::Report;
use pinsight::report::{Dependency, Location, Release};

use crate::frame::{Frame, Window};
use crate::lane::Lane;
use crate::scale::{Axis, Scale};
use crate::scene::{Control, Drawing, Part, Rect};

mod axis;
mod flags;
mod layout;
mod plot;
mod releases;

pub(crate) use layout::status_look;
use plot::Plot;
pub(crate) use releases::Symbol;

/// How far from a release, in pixels, the pointer still picks it.
const REACH: f64 = 24.0;

/// Everything but the dependency itself that decides how a row is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Look {
    pub width: i32,
    pub axis: Axis,
    pub frame: Frame,
    pub window: Window,
    pub open: bool,
    pub all_lanes: bool,
    /// Just the track, for a page that says the rest in its own words.
    pub bare: bool,
    /// The summary has just been said.
    pub terse: bool,
    /// The date being replayed, on the calendar's scale.
    pub as_of: Option<f64>,
}

#[derive(Clone)]
pub struct Row {
    pub(crate) report: Rc<Report>,
    pub(crate) index: usize,
    pub(crate) look: Look,
}

pub struct RowScene {
    pub width: i32,
    pub drawing: Drawing,
    pub controls: Vec<Control>,
    /// The area that the line through a chosen release may cross.
    pub cursor: Rect,
}

/// What to say about the thing pointed at. `body` marks code with backticks.
#[derive(Debug, PartialEq, Eq)]
pub struct Tip {
    pub title: String,
    pub note: String,
    pub body: String,
}

/// A move from one release to another.
#[derive(Clone, Copy)]
pub enum Step {
    Previous,
    Next,
    PreviousMajor,
    NextMajor,
    First,
    Last,
}

impl Row {
    pub fn dependency(&self) -> &Dependency {
        &self.report.dependencies[self.index]
    }

    pub fn scene(&self) -> RowScene {
        layout::scene(&self.plot(), &self.look)
    }

    /// Whether the two would draw the same scene.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.look == other.look && self.dependency() == other.dependency()
    }

    fn plot(&self) -> Plot<'_> {
        let Look { axis, frame, window, .. } = self.look;
        let (left, right) = layout::plot_ends(&self.look);
        Plot { scale: Scale::new(self.dependency(), axis, frame.margin), window, left, right }
    }

    /// The index of the release nearest to `x`.
    pub fn release_at(&self, x: f64) -> Option<usize> {
        let plot = self.plot();
        let position = plot.position_at(x);
        let reach = plot.position_at(x + REACH) - position;
        let distances = plot.scale.positions.iter().enumerate().filter(|&(_, &at)| plot.window.contains(at));
        let distances = distances.map(|(index, at)| (index, (at - position).abs()));
        distances.filter(|&(_, distance)| distance <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Where a release is drawn, if it is in sight.
    pub fn release_x(&self, release: usize) -> Option<i32> {
        let plot = self.plot();
        Some(plot.x(*plot.scale.positions.get(release)?)).filter(|&x| plot.shows(x))
    }

    /// The release that the row is about: where the keyboard starts, and what the buttons zoom towards.
    pub fn main_release(&self) -> usize {
        let Dependency { selected, locked, newest_allowed, allowed, requirements, releases, .. } = self.dependency();
        let intervals = allowed.iter().chain(requirements.iter().flat_map(|requirement| &requirement.allowed));
        let version =
            selected.iter().chain(locked).chain(newest_allowed).chain(intervals.flat_map(crate::scale::ends)).next();
        let index = version.map_or(usize::MAX, |version| releases.partition_point(|r| r.version < *version));
        index.min(releases.len().saturating_sub(1))
    }

    pub fn step(&self, from: usize, step: Step) -> usize {
        let releases = &self.dependency().releases;
        let last = releases.len().saturating_sub(1);
        let starts_major = |&index: &usize| {
            let version = &releases[index].version;
            version.pre.is_empty() && (version.minor, version.patch) == (0, 0)
        };
        let from = from.min(last);
        match step {
            Step::Previous => from.saturating_sub(1),
            Step::Next => last.min(from + 1),
            Step::PreviousMajor => (0..from).rfind(starts_major).unwrap_or(0),
            Step::NextMajor => (from + 1..last).find(starts_major).unwrap_or(last),
            Step::First => 0,
            Step::Last => last,
        }
    }

    pub fn release_tip(&self, index: usize) -> Option<Tip> {
        let release @ Release { version, date, .. } = self.dependency().releases.get(index)?;
        let note = match date {
            _ if release.made_up => "made up".into(),
            Some(date) if release.date_approximate => format!("about {date}"),
            Some(date) => date.to_string(),
            None => "date unknown".into(),
        };
        Some(Tip { title: version.to_string(), note, body: self.dependency().why(release) })
    }

    /// What to say when the pointer is at `x` and past every release.
    pub fn unknown_tip(&self, x: f64) -> Option<Tip> {
        let plot = self.plot();
        let until = self.dependency().known_until.as_ref()?;
        (plot.position_at(x) > plot.scale.unknown_from()?).then(|| Tip {
            title: "Unknown".into(),
            note: format!("after {until}"),
            body: "The snapshot stops here, so there may be newer releases.".into(),
        })
    }

    /// The summary, for a row that is closed and so does not show it.
    pub fn heading_tip(&self) -> Option<Tip> {
        let Dependency { name, summary, .. } = self.dependency();
        (!self.look.open).then(|| Tip { title: name.clone(), note: String::new(), body: summary.clone() })
    }

    pub fn lane_tip(&self, index: usize) -> Option<Tip> {
        let lanes = Lane::all(self.dependency());
        let lane = lanes.get(index)?;
        Some(Tip { title: lane.text().into(), note: lane.origins(), body: lane.explanation() })
    }

    /// Where a lane's constraint is written, if that is in the user's files.
    pub fn source(&self, lane: usize) -> Option<&Location> {
        Lane::all(self.dependency()).get(lane)?.locations().next()
    }

    /// The lanes whose constraints are written on a line.
    pub fn lanes_at(&self, file: &str, line: usize) -> Vec<Part> {
        let lanes = Lane::all(self.dependency());
        let on_line = |lane: &Lane<'_>| lane.locations().any(|at| at.line == line && at.file == file);
        lanes.iter().enumerate().filter(|(_, lane)| on_line(lane)).map(|(index, _)| Part::Lane(index)).collect()
    }

    /// Magnifies around `x`, or else around the main release or the middle.
    pub(crate) fn zoomed(&self, factor: f64, x: Option<f64>) -> Window {
        let (plot, Look { window, frame, .. }) = (self.plot(), self.look);
        let x = x.or_else(|| self.release_x(self.main_release()).map(f64::from));
        let anchor = x.map_or(window.start + window.span() / 2.0, |x| plot.position_at(x));
        window.resized((window.span() / factor).max(frame.least_span), anchor)
    }

    /// Follows a drag of `distance` pixels.
    pub(crate) fn dragged(&self, distance: f64) -> Window {
        let plot = self.plot();
        plot.window.shifted(plot.position_at(0.0) - plot.position_at(distance))
    }

    /// Slides just far enough to bring a release into sight; `None` if it is there already.
    pub(crate) fn revealing(&self, release: usize) -> Option<Window> {
        let window = self.look.window;
        let position = *self.plot().scale.positions.get(release).filter(|&&position| !window.contains(position))?;
        let room = window.span() / 10.0;
        Some(window.shifted(if position < window.start {
            position - room - window.start
        } else {
            position + room - window.end
        }))
    }
}

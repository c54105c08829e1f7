//! Which stretch of a scale is in sight.

use pinsight::Version;
use pinsight::report::{Dependency, Role};

use crate::scale::{Axis, Scale, ends};

/// How many times wider than what matters a frame may grow, to take in context such as the newest release.
const CONTEXT: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub start: f64,
    pub end: f64,
}

impl Window {
    pub fn span(self) -> f64 {
        self.end - self.start
    }

    pub fn shifted(self, distance: f64) -> Self {
        Self { start: self.start + distance, end: self.end + distance }
    }

    /// Changes the span while `anchor` stays where it is on screen.
    pub fn resized(self, span: f64, anchor: f64) -> Self {
        let start = anchor - (anchor - self.start) * span / self.span();
        Self { start, end: start + span }
    }

    /// Slides, and if need be shrinks, to lie inside `limits`.
    pub fn within(self, limits: Self) -> Self {
        let span = self.span().min(limits.span());
        let start = self.start.min(limits.end - span).max(limits.start);
        Self { start, end: start + span }
    }

    pub fn contains(self, position: f64) -> bool {
        (self.start..=self.end).contains(&position)
    }

    fn including(self, position: f64) -> Self {
        Self { start: self.start.min(position), end: self.end.max(position) }
    }
}

/// How a row is first shown, and how far it can be panned and zoomed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub window: Window,
    pub limits: Window,
    pub least_span: f64,
    /// The [`Scale::margin`] that the windows were measured with.
    pub margin: f64,
    /// It is measured in months, so it can be lined up with others.
    pub dated: bool,
}

impl Frame {
    pub fn new(dependency: &Dependency, axis: Axis) -> Self {
        let mut scale = Scale::new(dependency, axis, 0.0);
        if dependency.releases.is_empty() {
            let window = Window { start: 0.0, end: 1.0 };
            return Self { window, limits: window, least_span: 1.0, margin: 1.0, dated: false };
        }
        let (least_span, usual_span): (f64, f64) = if scale.axis == Axis::Order { (4.0, 12.0) } else { (1.0, 6.0) };
        // With no bound to look at, a longer stretch says more.
        let bounded = dependency.allowed.iter().flat_map(ends).next().is_some() || dependency.allowed.is_empty();
        let usual_span = if bounded { usual_span } else { usual_span * CONTEXT };
        let usual_span = usual_span.min(scale.last - scale.first).max(least_span);

        // The margin is a share of the frame, so it is known only once the releases are framed.
        let span = interesting(&scale, usual_span).span().max(usual_span);
        let (before, after) = (scale.strays_before(0).len(), scale.strays_before(scale.positions.len()).len());
        scale.margin = span * (0.12 + 0.08 * before.max(after).min(5) as f64);

        let padding = span * 0.07;
        let start = scale.first - if before > 0 { scale.margin } else { padding };
        let limits = Window { start, end: scale.last + scale.margin };
        let core = interesting(&scale, usual_span);
        let slack = padding + (usual_span - core.span()).max(0.0) / 2.0;
        let mut window = Window { start: core.start - slack, end: core.end + slack };
        if window.end >= scale.last {
            window = window.including(limits.end);
        }
        let dated = scale.axis == Axis::Calendar;
        Self { window: window.within(limits), limits, least_span, margin: scale.margin, dated }
    }

    /// Gives all the frames that are dated one window, so that a day is at the same place in every row.
    pub fn align<'a>(frames: impl Iterator<Item = &'a mut Self>) {
        let dated: Vec<&mut Self> = frames.filter(|frame| frame.dated).collect();
        let both = |a: Window, b: Window| a.including(b.start).including(b.end);
        let all = dated.iter().map(|frame| (frame.window, frame.limits));
        let Some(shared) = all.reduce(|a, b| (both(a.0, b.0), both(a.1, b.1))) else { return };
        dated.into_iter().for_each(|frame| (frame.window, frame.limits) = shared);
    }
}

/// Covers what decides the outcome, then as much else as leaves that readable.
fn interesting(scale: &Scale<'_>, usual_span: f64) -> Window {
    let dependency = scale.dependency;
    let bounds =
        |role| dependency.requirements.iter().filter(move |r| r.role == role).flat_map(|r| &r.allowed).flat_map(ends);
    let marks = [&dependency.locked, &dependency.selected, &dependency.newest_allowed].into_iter().flatten();
    let decisive: Vec<&Version> =
        dependency.allowed.iter().flat_map(ends).chain(bounds(Role::Clashes)).chain(marks).collect();

    let mut positions = decisive.into_iter().map(|version| scale.position(version));
    let seed = positions.next().unwrap_or(scale.last);
    let mut window = positions.fold(Window { start: seed, end: seed }, Window::including);

    let widest = window.span().max(usual_span) * CONTEXT;
    let newest = dependency.releases.last().map(|release| &release.version);
    for version in dependency.newest.iter().chain(newest).chain(bounds(Role::Applies)) {
        let wider = window.including(scale.position(version));
        if wider.span() <= widest {
            window = wider;
        }
    }
    window
}

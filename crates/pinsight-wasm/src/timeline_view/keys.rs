//! The keyboard. A track is a slider over its releases; every other control is a button.

use pinsight_timeline::internal::{Part, Step};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

use super::TimelineView;

const ZOOM: f64 = 1.6;
/// The share of the window that one press pans by.
const PAN: f64 = 0.25;

impl TimelineView {
    /// Returns whether the part was pressed.
    pub(super) fn key(&mut self, index: usize, part: Part, event: &KeyboardEvent) -> bool {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return false;
        }
        let key = event.key();
        let pressed = part != Part::Track && matches!(key.as_str(), "Enter" | " ");
        if pressed || (part == Part::Track && self.track_key(index, &key, event.shift_key())) {
            event.prevent_default();
            self.aim(index, part, None);
        }
        pressed
    }

    /// Returns whether the key means anything here.
    fn track_key(&mut self, index: usize, key: &str, shift: bool) -> bool {
        let (view, mounted) = (&mut self.view, &mut self.rows[index]);
        let (row, release) = (&mounted.row, mounted.release());
        let anchor = row.release_x(release).map(f64::from);
        match key {
            "ArrowLeft" if shift => view.pan(row, -PAN),
            "ArrowRight" if shift => view.pan(row, PAN),
            "+" | "=" => view.zoom(row, ZOOM, anchor),
            "-" => view.zoom(row, 1.0 / ZOOM, anchor),
            "0" => {
                view.fit(row);
                mounted.chosen = None;
            }
            _ => {
                let Some(step) = step(key) else { return false };
                let release = row.step(release, step);
                view.reveal(row, release);
                mounted.chosen = Some(release);
            }
        }
        true
    }

    pub(super) fn focus(&mut self, index: usize, part: Part, event: &Event) {
        let by_keyboard = |element: Element| element.matches(":focus-visible").unwrap_or(true);
        if event.type_() == "focusout" {
            // A tap elsewhere has aimed anew before the focus leaves.
            let id = self.rows[index].id();
            self.target.take_if(|target| target.part == part && target.id == id);
        } else if event.target().is_some_and(|target| by_keyboard(target.unchecked_into())) {
            self.aim(index, part, None);
        }
    }
}

fn step(key: &str) -> Option<Step> {
    Some(match key {
        "ArrowLeft" | "ArrowDown" => Step::Previous,
        "ArrowRight" | "ArrowUp" => Step::Next,
        "PageDown" => Step::PreviousMajor,
        "PageUp" => Step::NextMajor,
        "Home" => Step::First,
        "End" => Step::Last,
        _ => return None,
    })
}

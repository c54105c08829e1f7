//! A row's elements. Its controls are edited in place, so that they keep the focus.

use pinsight_timeline::internal::{Control, Part, Rect, Row, RowScene};
use wasm_bindgen::JsValue;
use web_sys::{Element, EventTarget, MouseEvent};

use super::markup::Markup;

const SVG: Option<&str> = Some("http://www.w3.org/2000/svg");

type Result<T = ()> = std::result::Result<T, JsValue>;

pub(super) struct Mounted {
    pub row: Row,
    pub svg: Element,
    /// The release that the keyboard was moved to.
    pub chosen: Option<usize>,
    scene: Option<RowScene>,
    layer: Element,
    controls: Vec<(Control, Element)>,
    cursor: Element,
    drawing: Markup,
    /// What `point_at` and `light` last wrote.
    pointed: Option<(usize, Option<usize>)>,
    lit: Option<Vec<Part>>,
}

impl Mounted {
    pub fn new(host: &Element, row: Row) -> Result<Self> {
        let svg = append(host, "svg", &[("class", "scene dependency"), ("role", "group")])?;
        let layer = append(&svg, "g", &[])?;
        let cursor = append(&svg, "path", &[("class", "cursor")])?;
        let drawing = Markup::new(append(&svg, "svg", &[("class", "drawing"), ("aria-hidden", "true")])?);
        let (chosen, scene, controls, pointed, lit) = Default::default();
        Ok(Self { row, svg, chosen, scene, layer, controls, cursor, drawing, pointed, lit })
    }

    pub fn id(&self) -> &str {
        &self.row.dependency().id
    }

    pub fn height(&self) -> i32 {
        self.scene.as_ref().map_or(0, |scene| scene.drawing.height)
    }

    pub fn release(&self) -> usize {
        let exists = |&release: &usize| release < self.row.dependency().releases.len();
        self.chosen.filter(exists).unwrap_or_else(|| self.row.main_release())
    }

    pub fn part_of(&self, target: &EventTarget) -> Option<Part> {
        self.controls.iter().find(|(_, element)| ***element == *target).map(|(control, _)| control.part)
    }

    pub fn area(&self, part: Part) -> Option<Rect> {
        self.control(part).map(|(control, _)| control.area)
    }

    fn control(&self, part: Part) -> Option<&(Control, Element)> {
        self.controls.iter().find(|(control, _)| control.part == part)
    }

    /// Where the pointer is in the scene's own pixels, even on a slide that is scaled.
    pub fn x_of(&self, event: &MouseEvent) -> f64 {
        let bounds = self.svg.get_bounding_client_rect();
        let width = self.scene.as_ref().map_or(0, |scene| scene.width);
        (f64::from(event.client_x()) - bounds.left()) * f64::from(width) / bounds.width().max(1.0)
    }

    pub fn show(&mut self, row: Row) -> Result {
        let unchanged = self.scene.is_some() && row.looks_like(&self.row);
        // Even an equal row is taken, to let go of the old report.
        self.row = row;
        if unchanged {
            return Ok(());
        }
        let mut scene = self.row.scene();
        self.svg.set_attribute("aria-label", &self.row.dependency().name)?;
        if self.scene.as_ref().is_none_or(|old| (old.width, old.drawing.height) != (scene.width, scene.drawing.height))
        {
            self.svg.set_attribute("viewBox", &format!("0 0 {} {}", scene.width, scene.drawing.height))?;
        }
        self.drawing.show(&scene.drawing)?;
        self.show_controls(std::mem::take(&mut scene.controls))?;
        (self.scene, self.pointed, self.lit) = (Some(scene), None, None);
        Ok(())
    }

    /// Parts always come in one order, so an element that stays never has to move.
    fn show_controls(&mut self, controls: Vec<Control>) -> Result {
        for (_, gone) in self.controls.extract_if(.., |(old, _)| controls.iter().all(|new| new.part != old.part)) {
            gone.remove();
        }
        for (index, control) in controls.into_iter().enumerate() {
            match self.controls.get_mut(index) {
                Some((old, _)) if *old == control => {}
                Some((old, element)) if old.part == control.part => {
                    describe(element, &control)?;
                    *old = control;
                }
                next => {
                    let element = append(&self.layer, "rect", &[("rx", "6")])?;
                    self.layer.insert_before(&element, next.map(|(_, next)| &**next))?;
                    describe(&element, &control)?;
                    self.controls.insert(index, (control, element));
                }
            }
        }
        Ok(())
    }

    /// Marks the lanes written on a source line, or what hides them: the fold, or else the heading.
    pub fn light(&mut self, line: Option<&(String, usize)>) -> Result {
        let lanes = line.map(|(file, line)| self.row.lanes_at(file, *line)).unwrap_or_default();
        let shown = |lane| [lane, Part::More].into_iter().find(|&part| self.control(part).is_some());
        let lit: Vec<Part> = lanes.into_iter().map(|lane| shown(lane).unwrap_or(Part::Heading)).collect();
        if self.lit.as_ref() != Some(&lit) {
            for (control, element) in &self.controls {
                set(element, "data-lit", lit.contains(&control.part).then_some(""))?;
            }
            self.lit = Some(lit);
        }
        Ok(())
    }

    /// Draws a line through the release pointed at, and tells screen readers which one the keyboard is on.
    pub fn point_at(&mut self, pointed: Option<usize>) -> Result {
        let release = self.release();
        if self.pointed.replace((release, pointed)) == Some((release, pointed)) {
            return Ok(());
        }
        let line = pointed.and_then(|release| self.row.release_x(release)).zip(self.scene.as_ref());
        let line = line.map(|(x, RowScene { cursor, .. })| format!("M{x} {}V{}", cursor.top, cursor.bottom));
        self.cursor.set_attribute("d", &line.unwrap_or_default())?;
        if let Some(((_, track), tip)) = self.control(Part::Track).zip(self.row.release_tip(release)) {
            track.set_attribute("aria-valuenow", &release.to_string())?;
            let text = format!("{}, {}. {}", tip.title, tip.note, tip.body.replace('`', ""));
            track.set_attribute("aria-valuetext", &text)?;
        }
        Ok(())
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.svg.remove();
    }
}

fn append(parent: &Element, name: &str, attributes: &[(&str, &str)]) -> Result<Element> {
    let element = parent.owner_document().ok_or(JsValue::NULL)?.create_element_ns(SVG, name)?;
    attributes.iter().try_for_each(|(name, value)| element.set_attribute(name, value))?;
    parent.append_child(&element)?;
    Ok(element)
}

fn describe(element: &Element, control: &Control) -> Result {
    control.attributes().iter().try_for_each(|(name, value)| set(element, name, value.as_deref()))
}

fn set(element: &Element, name: &str, value: Option<&str>) -> Result {
    match value {
        Some(value) => element.set_attribute(name, value),
        None => element.remove_attribute(name),
    }
}

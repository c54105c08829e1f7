//! An `svg` element that holds a drawing.

use std::collections::BTreeMap;

use pinsight_timeline::internal::Drawing;
use wasm_bindgen::JsValue;
use web_sys::Element;

pub(super) struct Markup {
    element: Element,
    shapes: String,
    /// By their markup. Laying text out is the browser's largest cost, so a label that has not changed is kept.
    labels: BTreeMap<String, Element>,
    height: Option<i32>,
}

impl Markup {
    pub fn new(element: Element) -> Self {
        // The shapes go into this, under the labels.
        element.set_inner_html("<g></g>");
        Self { element, shapes: String::new(), labels: BTreeMap::new(), height: None }
    }

    pub fn show(&mut self, drawing: &Drawing) -> Result<(), JsValue> {
        if self.height.replace(drawing.height) != Some(drawing.height) {
            self.element.set_attribute("height", &drawing.height.to_string())?;
        }
        let shapes = drawing.shapes_markup();
        if shapes != self.shapes {
            self.element.first_element_child().ok_or(JsValue::NULL)?.set_inner_html(&shapes);
            self.shapes = shapes;
        }
        let (mut before, mut added) = (std::mem::take(&mut self.labels), Vec::new());
        for text in drawing.labels.iter().map(ToString::to_string) {
            match before.remove(&text) {
                Some(element) => drop(self.labels.insert(text, element)),
                None => added.push(text),
            }
        }
        before.values().for_each(Element::remove);
        let mut last = self.element.last_element_child().ok_or(JsValue::NULL)?;
        if !added.is_empty() {
            self.element.insert_adjacent_html("beforeend", &added.concat())?;
        }
        for text in added {
            last = last.next_element_sibling().ok_or(JsValue::NULL)?;
            if let Some(twin) = self.labels.insert(text, last.clone()) {
                twin.remove();
            }
        }
        Ok(())
    }
}

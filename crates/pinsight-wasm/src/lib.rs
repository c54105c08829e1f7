//! The resolver and the timeline, as JavaScript sees them.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

mod timeline_view;

#[wasm_bindgen(typescript_custom_section)]
const VERSION: &str = "export type Version = string;";

/// One report, kept in wasm memory so that a timeline can draw its releases without copying them.
#[wasm_bindgen]
pub struct Analysis {
    /// Offsets are already UTF-16 units.
    pub(crate) report: Rc<pinsight::Report>,
}

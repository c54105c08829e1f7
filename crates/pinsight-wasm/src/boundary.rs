//! Values cross to and from JavaScript as plain JSON-like objects.
//!
//! An error is thrown as a string, which is how the caller tells it from a trap.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::{Error, Serializer};
use wasm_bindgen::JsValue;

pub(crate) fn to_js(value: &impl Serialize) -> Result<JsValue, String> {
    value.serialize(&Serializer::json_compatible()).map_err(message)
}

pub(crate) fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, String> {
    serde_wasm_bindgen::from_value(value).map_err(message)
}

fn message(error: Error) -> String {
    error.to_string().trim_start_matches("Error: ").to_owned()
}

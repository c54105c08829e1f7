//! A snapshot or an overlay, and then a project that uses what it may list.
#![no_main]

use pinsight::{Overlay, Registry};
use pinsight_fuzz::{REGISTRY, analyze, options_for};

const MAIN: &str = r#"terraform {
  required_version = ">= 1.0"
  required_providers {
    a = { source = "a/a", version = "~> 1.0" }
  }
}
module "m" {
  source = "a/m/a"
}
"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let overlaid = Overlay::from_json(text).map(|overlay| REGISTRY.with(&overlay));
    for registry in [Registry::from_json(text).ok(), overlaid.ok()].into_iter().flatten() {
        analyze(&[("main.tf", MAIN)], &registry, &options_for(text));
        Registry::from_json(&registry.to_json()).map(drop).unwrap();
    }
});

//! A provider's address and a module's source.
#![no_main]

use pinsight_fuzz::{REGISTRY, analyze, options_for, quoted};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (value, options) = (quoted(text), options_for(text));
    let provider = format!("terraform {{\nrequired_providers {{\na = {{ source = {value} }}\n}}\n}}\n");
    let lock = format!("provider {value} {{\nversion = \"1.0.0\"\n}}\n");
    analyze(&[("main.tf", &provider), (".terraform.lock.hcl", &lock)], &REGISTRY, &options);
    for version in ["", "version = \"1.0.0\"\n"] {
        analyze(&[("main.tf", &format!("module \"m\" {{\nsource = {value}\n{version}}}\n"))], &REGISTRY, &options);
    }
});

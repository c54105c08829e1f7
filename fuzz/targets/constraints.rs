//! A constraint in each of its dialects, and in the lock file.
#![no_main]

use pinsight_fuzz::{REGISTRY, analyze, options_for, quoted};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (value, options) = (quoted(text), options_for(text));
    let provider = |value| {
        format!(
            "terraform {{\nrequired_providers {{\na = {{ source = \"hashicorp/aws\", version = {value} }}\n}}\n}}\n"
        )
    };
    let lock = format!(
        "provider \"registry.terraform.io/hashicorp/aws\" {{\nversion = \"1.0.0\"\nconstraints = {value}\n}}\n"
    );
    for files in [
        &[("main.tf", provider(value.as_str()))][..],
        &[("main.tf", format!("module \"m\" {{\nsource = \"acme/network/aws\"\nversion = {value}\n}}\n"))],
        &[("main.tf", format!("terraform {{\nrequired_version = {value}\n}}\n"))],
        &[("main.tf", provider("\">= 1.0\"")), (".terraform.lock.hcl", lock)],
    ] {
        analyze(&files.iter().map(|(path, text)| (*path, text.as_str())).collect::<Vec<_>>(), &REGISTRY, &options);
    }
});

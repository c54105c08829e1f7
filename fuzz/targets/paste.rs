//! Pasted text.
#![no_main]

use pinsight::{Options, Project};
use pinsight_fuzz::{REGISTRY, check_spans};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut report) = pinsight::explain(text, &REGISTRY, &Options::default()) else { return };
    let mut project = Project::default();
    for file in &report.pasted.as_ref().unwrap().files {
        assert_eq!(file.text.len(), file.original.len());
        project.set_file(&file.path, &file.original).unwrap();
    }
    check_spans(&mut report, &project);
});

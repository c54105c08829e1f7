//! What pasted text was taken for.

data! {
    pub struct Pasted {
        pub kinds: Vec<PasteKind>,
        /// The kinds in words, and anything that had to be mended.
        pub summary: String,
        /// The text as files, which the report's paths and offsets refer to. What the CLI printed is `output.txt`.
        pub files: Vec<PastedFile>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum PasteKind {
        Configuration,
        Lock,
        /// `.terraform/modules/modules.json`
        Manifest,
        /// `.terraformrc`
        CliConfiguration,
        /// The progress lines of `init`.
        Log,
        /// An error or a warning.
        Error,
        ProvidersTree,
        /// What `terraform version` prints.
        Version,
        Constraint,
    }

    pub struct PastedFile {
        pub path: String,
        /// Credentials are overwritten with `*`, since reports get passed on.
        pub text: String,
        /// With its credentials.
        #[serde(skip)]
        pub original: String,
    }
}

impl PastedFile {
    pub(crate) fn new(path: String, original: String) -> Self {
        Self { text: crate::secrets::blotted(&path, &original), path, original }
    }
}

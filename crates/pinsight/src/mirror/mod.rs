//! Where providers are installed from, when it is not their registry.

pub(crate) mod layout;

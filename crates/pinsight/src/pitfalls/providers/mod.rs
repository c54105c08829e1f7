//! How providers are named and configured, and releases that cannot be installed.

rules! {
    missing_provider_source
    undeclared_provider
    split_namespace
    version_in_provider_block
    hard_coded_credentials
    undefined_alias
    withdrawn_release
    no_build_for_platform
}

mod meant;

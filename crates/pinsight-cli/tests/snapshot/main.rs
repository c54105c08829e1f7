//! `pinsight snapshot`, on loopback servers and local repositories only.
#![allow(clippy::unwrap_used)]

mod clones;
mod file;
mod mirrors;
mod network;
mod packages;
mod registries;
mod server;
mod site;

//! The timeline of real reports, made from the bundled snapshot.
#![allow(clippy::unwrap_used)]

mod layout;
mod picture;
mod projects;
mod view;

//! Keeps what was read from a text until the CLI changes, so that a keystroke costs one file.

use std::sync::{Arc, Mutex, PoisonError};

use crate::Cli;

pub(crate) struct Memo<T>(Mutex<Option<(Cli, Arc<T>)>>);

impl<T> Memo<T> {
    pub fn get(&self, cli: &Cli, read: impl FnOnce() -> T) -> Arc<T> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        held.take_if(|(read_for, _)| read_for != cli);
        held.get_or_insert_with(|| (cli.clone(), Arc::new(read()))).1.clone()
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

/// A copy is made in order to be changed, so it starts empty.
impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

//! What a run tells of itself while it goes on.

use std::ops::ControlFlow;

use super::input::Inputs;

/// Is told of the progress of a run, and of what it passes over. By default nobody is.
pub trait Watcher: Send + Sync {
    /// A pass over the input starts. It ends when the result is dropped.
    fn begin_pass(&self, _size: InputSize) -> Option<Box<dyn Progress>> {
        None
    }

    /// An engine starts on so many positions. The result is told of those in place of bytes.
    fn begin_review(&self, _positions: u64) -> Option<Box<dyn Progress>> {
        None
    }

    /// A line for the user, with no harmful character in them. A warning means that games may be missed.
    fn notice(&self, _text: &str, _is_warning: bool) {}
}

impl Watcher for () {}

/// One pass over the input.
pub trait Progress: Sync {
    /// So many more bytes of the files on disk have been read.
    fn read(&self, bytes: u64);

    /// So many games are done. It must call `deliver`, which hands on their results and may print.
    fn advance(&self, games: u64, deliver: &mut dyn FnMut());
}

/// Works out how many bytes a pass will read. That takes a walk of its own, so it is best done on another thread.
pub struct InputSize(pub(super) Inputs);

impl InputSize {
    /// `None` for a pipe, or once `is_wanted` says no.
    pub fn measure(&self, is_wanted: impl Fn() -> bool) -> Option<u64> {
        let mut bytes = 0;
        if self.0.is_repeatable() {
            _ = self.0.walk(&mut |entry| {
                bytes += entry.path.metadata().map_or(0, |metadata| metadata.len());
                if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        (self.0.is_repeatable() && is_wanted()).then_some(bytes)
    }
}

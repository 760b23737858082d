//! How a scanner shares its work with other threads. The games and faults that it gives never depend on that.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use crossbeam_channel::{Receiver, bounded};

use super::kind::is_container_name;
use super::{Flow, Scanner};
use crate::record::raw::RawGame;

/// So many bytes of games are worth handing to a thread.
pub const JOB_BYTES: usize = 512 << 10;

/// Takes what a scanner finds, in input order.
pub trait Visitor {
    fn game(&mut self, raw: RawGame<'_>) -> Flow;

    /// Has another thread read the part, or gives it back.
    fn part(&mut self, part: Part) -> Result<Flow, Part> {
        Err(part)
    }
}

impl<F: FnMut(RawGame<'_>) -> Flow> Visitor for F {
    fn game(&mut self, raw: RawGame<'_>) -> Flow {
        self(raw)
    }
}

/// Some of the input that any scanner can read by itself: files, or members of an archive.
pub struct Part {
    /// It may hold more games than one thread should check.
    pub is_long: bool,
    pub read: Box<dyn FnOnce(&mut Scanner<'_>) + Send>,
}

impl Part {
    pub fn new(is_long: bool, read: impl FnOnce(&mut Scanner<'_>) + Send + 'static) -> Part {
        Part { is_long, read: Box::new(read) }
    }
}

/// How much a short part may hold, besides [`JOB_BYTES`] in all.
#[derive(Clone, Copy)]
pub struct PartLimits {
    pub files: usize,
    /// A larger file is a long part of its own.
    pub file_bytes: u64,
}

/// How many bytes of games a file of this size may hold.
pub fn likely_bytes(name: &[u8], size: u64) -> u64 {
    const BEST_PACKING: u64 = 8;
    if is_container_name(name) { size.saturating_mul(BEST_PACKING) } else { size }
}

/// Work that waits for nothing, such as unpacking a block.
pub type Chore = Box<dyn FnOnce() + Send>;

/// The threads that unpack a stream ahead of its reader.
pub trait Helpers {
    /// How many the stream may keep busy at present. With none it does its own work.
    fn available(&self) -> usize;

    fn give(&self, chore: Chore);
}

/// There are none.
impl Helpers for () {
    fn available(&self) -> usize {
        0
    }

    fn give(&self, chore: Chore) {
        chore();
    }
}

/// What a helper is working out.
pub struct Pending<T>(Receiver<thread::Result<T>>);

impl<T: Send + 'static> Pending<T> {
    pub fn start(helpers: &dyn Helpers, work: impl FnOnce() -> T + Send + 'static) -> Pending<T> {
        let (sender, receiver) = bounded(1);
        helpers.give(Box::new(move || _ = sender.send(catch_unwind(AssertUnwindSafe(work)))));
        Pending(receiver)
    }

    pub fn wait(self) -> T {
        self.0.recv().expect("helpers do every chore").unwrap_or_else(|panic| resume_unwind(panic))
    }
}

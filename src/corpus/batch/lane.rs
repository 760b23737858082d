//! Puts the output of many threads back in order, and keeps them from running too far ahead.
//!
//! Each job and each long part has a lane. What a lane holds may be further lanes, so they form a tree, and its
//! leaves from left to right are the output.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::{Deliver, Portion};
use crate::corpus::input::Flow;

/// Any lane has room for so many items, so that most jobs never wait.
const LEAST_ITEMS: usize = 2;
/// What an item takes by itself.
const ITEM_BYTES: usize = 4 << 10;

pub enum Item {
    Portion(Portion),
    Lane(LaneEnd),
    Panic(Box<dyn Any + Send>),
}

impl Item {
    fn bytes(&self) -> usize {
        ITEM_BYTES + if let Item::Portion(portion) = self { portion.output_bytes } else { 0 }
    }
}

/// What the lanes of a run share.
pub struct Lanes {
    /// In a lane that is due.
    most_items: usize,
    /// The lanes that are not yet due wait once all lanes hold so much.
    most_bytes: usize,
    state: Mutex<State>,
    /// Wakes those who fill a lane that is due.
    has_moved_on: Condvar,
    /// Wakes the others, who may be many.
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    bytes: usize,
    is_closed: bool,
}

/// Where one thread puts its output.
pub struct Lane<'a> {
    lanes: &'a Lanes,
    items: Sender<Item>,
    /// All output before it has been delivered.
    is_due: Arc<AtomicBool>,
}

/// Where that output is taken from.
pub struct LaneEnd {
    items: Receiver<Item>,
    is_due: Arc<AtomicBool>,
}

impl Lanes {
    pub fn new(most_items: usize, most_bytes: usize) -> Lanes {
        Lanes {
            most_items,
            most_bytes,
            state: Mutex::default(),
            has_moved_on: Condvar::new(),
            has_room: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lane(&self) -> (Lane<'_>, LaneEnd) {
        let (sender, receiver) = unbounded();
        let is_due = Arc::new(AtomicBool::new(false));
        (Lane { lanes: self, items: sender, is_due: Arc::clone(&is_due) }, LaneEnd { items: receiver, is_due })
    }

    /// Delivers all that comes through the lane, until its thread drops it.
    pub fn drain(&self, lane: LaneEnd, deliver: Deliver<'_>) -> Flow {
        let state = self.state();
        lane.is_due.store(true, Ordering::Relaxed);
        if lane.items.len() >= LEAST_ITEMS {
            self.has_room.notify_all();
        }
        drop(state);
        lane.items.into_iter().try_for_each(|item| {
            self.release(item.bytes());
            match item {
                Item::Portion(portion) => deliver(portion),
                Item::Lane(inner) => self.drain(inner, deliver),
                Item::Panic(panic) => resume_unwind(panic),
            }
        })
    }

    fn release(&self, bytes: usize) {
        let mut state = self.state();
        let was_full = state.bytes >= self.most_bytes;
        state.bytes -= bytes;
        if was_full && state.bytes < self.most_bytes {
            self.has_room.notify_all();
        }
        self.has_moved_on.notify_all();
    }

    /// Nothing more is wanted, and nobody waits any longer.
    pub fn close(&self) {
        self.state().is_closed = true;
        self.has_room.notify_all();
        self.has_moved_on.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.state().is_closed
    }
}

impl Lane<'_> {
    pub fn is_due(&self) -> bool {
        self.is_due.load(Ordering::Relaxed)
    }

    /// Waits until there is room. If that takes until the lane is due, `before_long_wait` is called first.
    pub fn send(&self, item: Item, mut before_long_wait: impl FnMut()) -> Flow {
        let Lanes { most_items, most_bytes, has_moved_on, has_room, .. } = self.lanes;
        let mut state = self.lanes.state();
        while !state.is_closed && self.items.len() >= LEAST_ITEMS {
            let woken = match self.is_due() {
                true if self.items.len() >= *most_items => has_moved_on.wait(state),
                false if state.bytes >= *most_bytes => {
                    before_long_wait();
                    has_room.wait(state)
                }
                _ => break,
            };
            state = woken.unwrap_or_else(PoisonError::into_inner);
        }
        state.bytes += item.bytes();
        if !state.is_closed && self.items.send(item).is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
    }

    /// Passes a panic on in its turn, or the run would go on with a gap.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|panic| self.send(Item::Panic(panic), || ())).ok()
    }
}

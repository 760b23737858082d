//! Keeps what a run tells of itself until Python asks. The run's threads never wait for the interpreter.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use sgfkit::input::{InputSize, Progress};
use sgfkit::{Stop, Watcher};

#[derive(Default)]
pub struct RunWatcher {
    /// The size of the input takes a walk of its own, which only progress needs.
    measures: bool,
    pass: Arc<PassCounts>,
    warnings: Mutex<Vec<String>>,
}

#[derive(Default)]
struct PassCounts {
    games: AtomicU64,
    bytes_read: AtomicU64,
    /// 0 until it is known.
    all_bytes: AtomicU64,
}

impl RunWatcher {
    pub fn new(measures: bool) -> RunWatcher {
        RunWatcher { measures, ..RunWatcher::default() }
    }

    /// The games of the present pass, and the share of the input that it has read.
    pub fn progress(&self) -> (u64, Option<f64>) {
        let all = self.pass.all_bytes.load(Relaxed);
        let share = (all > 0).then(|| (self.pass.bytes_read.load(Relaxed) as f64 / all as f64).min(1.0));
        (self.pass.games.load(Relaxed), share)
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Watcher for RunWatcher {
    fn begin_pass(&self, size: InputSize) -> Option<Box<dyn Progress>> {
        if !self.measures {
            return None;
        }
        self.pass.games.store(0, Relaxed);
        self.pass.bytes_read.store(0, Relaxed);
        let has_ended = Stop::default();
        let (counts, is_unwanted) = (Arc::clone(&self.pass), has_ended.clone());
        let measure = move || {
            if let Some(bytes) = size.measure(|| !is_unwanted.is_requested()) {
                counts.all_bytes.store(bytes, Relaxed);
            }
        };
        let measuring = std::thread::Builder::new().spawn(measure).ok();
        Some(Box::new(Pass { counts: Arc::clone(&self.pass), has_ended, measuring }))
    }

    /// The count of the files that are no records is for the command's summary.
    fn notice(&self, text: &str, is_warning: bool) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(is_warning.then(|| text.to_owned()));
    }
}

struct Pass {
    counts: Arc<PassCounts>,
    has_ended: Stop,
    measuring: Option<JoinHandle<()>>,
}

impl Progress for Pass {
    fn read(&self, bytes: u64) {
        self.counts.bytes_read.fetch_add(bytes, Relaxed);
    }

    fn advance(&self, games: u64, deliver: &mut dyn FnMut()) {
        self.counts.games.store(games, Relaxed);
        deliver();
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.has_ended.request();
        _ = self.measuring.take().map(JoinHandle::join);
    }
}

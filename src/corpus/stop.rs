//! Ending a run from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Ends the runs of a corpus from any thread. Its clones are the same switch.
///
/// ```
/// use sgfkit::{Corpus, Stop};
/// use sgfkit::errors::RunErrorKind;
///
/// let stop = Stop::default();
/// let corpus = Corpus::new(["fixtures/games"])?.stopped_by(&stop);
/// stop.request();
/// let run = sgfkit::stats(&corpus, &Default::default());
/// assert_eq!(run.unwrap_err().kind(), RunErrorKind::Stopped);
/// # Ok::<(), sgfkit::RunError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// The runs end once their threads are through the few games that they have in hand. It cannot be taken back.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether that has been asked for.
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

//! Counts the bytes that come from disk, to show progress.

use std::io::{self, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Clones share one count.
#[derive(Clone, Default)]
pub struct Meter {
    bytes: Arc<AtomicU64>,
    divisor: u64,
}

impl Meter {
    /// The bytes since the last call.
    pub fn take(&self) -> u64 {
        self.bytes.swap(0, Ordering::Relaxed)
    }

    /// The same count, for reading something that is so many times as large as the input that it stands for.
    pub(super) fn divided_by(&self, divisor: u64) -> Meter {
        Meter { divisor, ..self.clone() }
    }
}

/// Counts bytes read but not seeks, which would throw the progress bar about.
pub(super) struct Metered<R>(pub R, pub Option<Meter>);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if let Some(Meter { bytes, divisor }) = &self.1 {
            bytes.fetch_add(count as u64 / divisor.max(&1), Ordering::Relaxed);
        }
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

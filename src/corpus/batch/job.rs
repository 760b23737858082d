//! The work that is handed to a thread at one time.

use std::ops::Range;
use std::sync::Arc;

use crate::corpus::input::{Flow, JOB_BYTES, Part, Scanner, ScannerOptions};
use crate::record::raw::{Content, InputFile, Origin, RawGame, ReadFault};

pub enum Job {
    /// A short one, which the worker reads itself.
    Part(Part),
    Games(CutGames),
}

/// Games cut from an archive or a large file, with their bytes in one buffer.
#[derive(Default)]
pub struct CutGames {
    bytes: Vec<u8>,
    games: Vec<CutGame>,
}

/// A [`RawGame`] whose bytes are in a [`CutGames`].
struct CutGame {
    source: Arc<InputFile>,
    number: u32,
    origin: Origin,
    content: Result<Range<usize>, ReadFault>,
}

impl CutGames {
    pub fn push(&mut self, raw: RawGame<'_>) {
        let content = match raw.content {
            Content::Fault(fault) => Err(fault.clone()),
            Content::Bytes(bytes) => {
                self.bytes.extend_from_slice(bytes);
                Ok(self.bytes.len() - bytes.len()..self.bytes.len())
            }
        };
        self.games.push(CutGame { source: Arc::clone(raw.source), number: raw.number, origin: raw.origin, content });
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub fn is_full(&self, most_games: usize) -> bool {
        self.games.len() >= most_games || self.bytes.len() >= JOB_BYTES
    }

    /// Leaves room for as much again, for the jobs of one stream are alike.
    pub fn take(&mut self) -> CutGames {
        let bytes = Vec::with_capacity(self.bytes.capacity().min(JOB_BYTES + JOB_BYTES / 8));
        std::mem::replace(self, CutGames { bytes, games: Vec::with_capacity(self.games.len()) })
    }
}

impl Job {
    pub fn visit(
        self,
        options: ScannerOptions<'_>,
        buffer: &mut Vec<u8>,
        mut visit: &mut dyn FnMut(RawGame<'_>) -> Flow,
    ) -> Flow {
        match self {
            Job::Part(part) => Scanner::new(options, buffer, &mut visit).share(part),
            Job::Games(CutGames { bytes, games }) => {
                games.iter().try_for_each(|CutGame { source, number, origin, content }| {
                    let content =
                        content.as_ref().map_or_else(Content::Fault, |range| Content::Bytes(&bytes[range.clone()]));
                    visit(RawGame { source, number: *number, origin: *origin, content })
                })
            }
        }
    }
}

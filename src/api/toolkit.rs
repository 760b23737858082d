//! The commands' answers in brief, for records that are already in memory.

use crate::corpus::input::Flow;
use crate::game::score::Scorer;
use crate::game::{GameReader, GameView, Profile};
use crate::record::diagnostic::{Findings, Levels, Severity};
use crate::record::sgf::{self, TreeStorage};

/// Reads records with the default settings. Reuse one for many calls, for it keeps its buffers.
///
/// ```
/// let checked = sgfkit::Toolkit::new().check("game.sgf", b"(;SZ[9];B[ee];W[ee])");
/// assert_eq!((checked[0].moves, checked[0].errors), (Some(2), 1));
/// ```
pub struct Toolkit {
    reader: GameReader<'static>,
    storage: TreeStorage,
    buffer: Vec<u8>,
}

/// What checking one game found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The moves of the main line; `None` if the game is unreadable.
    pub moves: Option<u32>,
    /// Findings of severity `error`.
    pub errors: u32,
    /// Findings of severity `warning`.
    pub warnings: u32,
}

impl Default for Toolkit {
    fn default() -> Toolkit {
        Toolkit::new()
    }
}

impl Toolkit {
    /// A toolkit with empty buffers.
    pub fn new() -> Toolkit {
        Toolkit { reader: GameReader::new(None, None), storage: TreeStorage::default(), buffer: Vec::new() }
    }

    /// Parses the SGF of one game, and returns its number of nodes. `None` if there is no game or it is over 4 GiB.
    pub fn parse(&mut self, text: &str) -> Option<usize> {
        let mut findings = Findings::new(None);
        findings.start_game(&Levels::default());
        u32::try_from(text.len()).ok()?;
        Some(sgf::parse(text, &mut self.storage, &mut findings)?.nodes().len())
    }

    /// Checks every game in the bytes of a file, as `sgfkit validate` does. The name helps to tell the format.
    pub fn check(&mut self, name: &str, bytes: &[u8]) -> Vec<Checked> {
        self.map(name, bytes, |game| Checked {
            moves: game.content.map(|(_, line)| line.moves),
            errors: game.findings.count(Severity::Error),
            warnings: game.findings.count(Severity::Warning),
        })
    }

    /// For each game, its count as `sgfkit score` writes it, such as `W+6.5`; `None` if it is not counted.
    pub fn count(&mut self, name: &str, bytes: &[u8]) -> Vec<Option<String>> {
        self.map(name, bytes, |game| Some(Scorer::default().count(game.record()?).ok()?.outcome.to_string()))
    }

    /// Each game as `sgfkit fix` writes it; `None` if it is unreadable.
    pub fn fix(&mut self, name: &str, bytes: &[u8]) -> Vec<Option<String>> {
        self.map(name, bytes, |game| Some(crate::game::edit::fix::repair(game, game.record()?).ok()?.game.into_text()))
    }

    fn map<T>(&mut self, name: &str, bytes: &[u8], each: impl Fn(&GameView<'_>) -> T) -> Vec<T> {
        let profile = Profile::default();
        let mut results = Vec::new();
        crate::corpus::scan_bytes(name, bytes, None, &mut self.buffer, &mut |raw| {
            results.push(self.reader.read(raw, &profile, &each));
            Flow::Continue(())
        });
        results
    }
}

//! The games of a corpus, each owning its data.

use std::io::{self, ErrorKind};
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, sync_channel};

use super::{Admission, Corpus, RunError, RunErrorKind, RunTotals, Stop};
use crate::game::{Game, GameView, ReadError};
use crate::record::diagnostic::Severity;

/// How many games are read at a time ahead of the caller.
const GAMES_AHEAD: usize = 16;

/// The games of a corpus or under a path, in order. Reading stops when it is dropped.
#[derive(Debug)]
pub struct Games {
    portions: Receiver<Vec<Result<Game, ReadError>>>,
    current: std::vec::IntoIter<Result<Game, ReadError>>,
    stop: Stop,
}

impl Corpus {
    /// Calls `map` for each game on any thread, and `each` with the results in input order until it breaks off.
    /// A game that cannot be read is given as an error in its place.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut moves = 0;
    /// sgfkit::Corpus::new(["fixtures/games"])?.map(
    ///     |game| game.map_or(0, |game| game.moves().count()),
    ///     |count| ControlFlow::Continue(moves += count),
    /// )?;
    /// assert!(moves > 0);
    /// # Ok::<(), sgfkit::RunError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the run as a whole fails.
    pub fn map<T: Send + 'static>(
        &self,
        map: impl Fn(Result<Game, ReadError>) -> T + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<RunTotals, RunError> {
        self.in_jobs_of(GAMES_AHEAD).map_portions(map, |portion| portion.into_iter().try_for_each(&mut each))
    }

    fn map_portions<T: Send + 'static>(
        &self,
        map: impl Fn(Result<Game, ReadError>) -> T + Sync,
        mut take: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) -> Result<RunTotals, RunError> {
        let add = |game: &GameView<'_>, admission, made: &mut Vec<T>| {
            if admission == Admission::Taken {
                made.push(map(Game::of(game)));
            }
        };
        // A game takes several times the room of its text.
        self.describing(Severity::Note).making(|game| 8 * game.text.len()).fold_while(add, |made| Ok(take(made)))
    }

    /// The games one at a time. One that cannot be read gives an error in its place, and reading goes on.
    /// If the run as a whole fails, the last item says why.
    pub fn games(&self) -> Games {
        Games::of(Ok(self.clone()))
    }
}

impl Games {
    pub(super) fn of(corpus: Result<Corpus, RunError>) -> Games {
        let (sender, portions) = sync_channel(1);
        let stop = Stop::default();
        let corpus = corpus.map(|corpus| corpus.stopped_by(&stop));
        std::thread::spawn(move || {
            let send = |games| sender.send(games).map_or(ControlFlow::Break(()), ControlFlow::Continue);
            if let Err(error) = corpus.and_then(|corpus| corpus.in_jobs_of(GAMES_AHEAD).map_portions(|game| game, send))
            {
                let kind = if error.kind() == RunErrorKind::NotFound { ErrorKind::NotFound } else { ErrorKind::Other };
                _ = send(vec![Err(ReadError::Path(io::Error::new(kind, error)))]);
            }
        });
        Games { portions, current: Vec::new().into_iter(), stop }
    }
}

impl Drop for Games {
    /// The search for duplicates sends nothing, so it would not notice that nobody listens.
    fn drop(&mut self) {
        self.stop.request();
    }
}

impl Iterator for Games {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.current.len() == 0 {
            self.current = self.portions.recv().ok()?.into_iter();
        }
        self.current.next()
    }
}

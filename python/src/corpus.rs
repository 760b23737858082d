//! Reading games: one, or those of a corpus.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sgfkit::positions::PositionBatch;
use sgfkit::query::{self, GameQuery};
use sgfkit::{Corpus, RunError};

use crate::game::Game;
use crate::positions::PositionQuery;
use crate::run::{Give, LeftOut, Run};
use crate::{errors, options};

/// Enough that the reader and Python seldom wait for each other.
const GAMES_AHEAD: usize = 64;
/// A batch takes megabytes.
pub const BATCHES_AHEAD: usize = 2;

/// Paths and options that have been checked.
#[pyclass(frozen, module = "sgfkit._native")]
pub struct CorpusQuery(Arc<query::CorpusQuery>);

#[pymethods]
impl CorpusQuery {
    #[new]
    fn new(paths: Vec<PathBuf>, games: Vec<PyRef<'_, Game>>, options: &Bound<'_, PyDict>) -> PyResult<CorpusQuery> {
        let games = games.iter().map(|game| game.game.clone()).collect();
        let query =
            query::CorpusQuery::new(&paths, games, &options::from_keywords(options)?).map_err(errors::of_option)?;
        Ok(CorpusQuery(Arc::new(query)))
    }

    /// Fails if a path is missing, or a file that the options name cannot be used.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.0.open(Arc::new(())).map(drop)).map_err(errors::of_run)
    }

    /// Begins to read the games.
    fn games(&self, listener: Bound<'_, PyAny>) -> PyResult<Stream> {
        let run = self.start(listener, GAMES_AHEAD, |corpus, give| {
            let each = |game: Option<_>| match game.map_or(Ok(()), |game| give(StreamItem::Game(game))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            Ok(corpus.map(Result::ok, each)?.left_out().collect())
        });
        run.map(Stream)
    }

    /// Begins to make batches.
    fn positions(&self, query: &PositionQuery, listener: Bound<'_, PyAny>) -> PyResult<Stream> {
        let query = query.clone();
        let run = self.start(listener, BATCHES_AHEAD, move |corpus, give| {
            let take = |batch| give(StreamItem::Batch(Box::new(batch), query.shape()));
            Ok(sgfkit::positions(corpus, &query.options, take)?.left_out)
        });
        run.map(Stream)
    }
}

impl CorpusQuery {
    pub fn start<T: Send + 'static>(
        &self,
        listener: Bound<'_, PyAny>,
        ahead: usize,
        work: impl FnOnce(&Corpus, Give<'_, T>) -> Result<LeftOut, RunError> + Send + 'static,
    ) -> PyResult<Run<T>> {
        let query = Arc::clone(&self.0);
        Run::start(Some(listener), ahead, move |watcher, stop, give| {
            let corpus = query.open(watcher)?.stopped_by(stop);
            let left_out = work(&corpus, give)?;
            query::warn_of_omissions(&corpus);
            Ok(left_out)
        })
    }
}

enum StreamItem {
    Game(sgfkit::Game),
    Batch(Box<PositionBatch>, crate::positions::BatchShape),
}

/// The games or the batches of one run.
#[pyclass(module = "sgfkit._native")]
pub struct Stream(Run<StreamItem>);

#[pymethods]
impl Stream {
    /// The next one, or `None` at the end.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(match self.0.next(py)? {
            Some(StreamItem::Game(game)) => Some(Bound::new(py, Game::new(game))?.into_any()),
            Some(StreamItem::Batch(batch, shape)) => Some(shape.arrays(py, *batch)?.into_any()),
            None => None,
        })
    }

    /// Ends its threads.
    fn stop(&mut self, py: Python<'_>) {
        py.detach(|| self.0.stop());
    }
}

/// One game of a file. That may be far into a large archive, so it is a run like any other.
#[pyfunction]
pub fn read_path(py: Python<'_>, path: PathBuf, game: Option<u64>, options: &Bound<'_, PyDict>) -> PyResult<Game> {
    let query = GameQuery::new(&options::from_keywords(options)?).map_err(errors::of_option)?;
    let mut run = Run::start(None, 1, move |_, stop, give| {
        give(query.read_path(&path, game, stop)?)?;
        Ok(LeftOut::new())
    })?;
    run.next(py)?.expect("the run gives a game or fails").map(Game::new).map_err(errors::of_read)
}

/// One game of these bytes.
#[pyfunction]
pub fn read_bytes(data: &[u8], is_text: bool, game: Option<u64>, options: &Bound<'_, PyDict>) -> PyResult<Game> {
    let query = GameQuery::new(&options::from_keywords(options)?).map_err(errors::of_option)?;
    let read = options.py().detach(|| query.read_bytes(data, is_text, game)).map_err(errors::of_run)?;
    read.map(Game::new).map_err(errors::of_read)
}

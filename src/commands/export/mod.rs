//! The tables of `export`: what the records of a corpus say.

mod mistakes;
mod moves;
mod setup;

pub use mistakes::MistakeRow;
pub use moves::MoveRow;
pub use setup::SetupRow;

use crate::corpus::table::{GameRow, Verbatim, property_cell};
use crate::corpus::{Corpus, MANY_GAMES, RunError, RunTotals};
use crate::game::GameView;
use crate::record::replay::Replay;

/// A game makes hundreds of rows of moves, and the jobs in flight hold them all.
const GAMES_IN_A_JOB_OF_MOVES: usize = MANY_GAMES / 8;

/// One row a game, with the text of each of these header `properties` beside it.
///
/// Like most workflows it takes two functions. `add` is called on any thread, and gathers what it wants of some games
/// in a row. `take` gets what was gathered, in input order.
///
/// ```
/// let corpus = sgfkit::Corpus::new(["fixtures/games"])?;
/// let mut moves = 0;
/// sgfkit::export_games(
///     &corpus,
///     &[],
///     |row, _, sum: &mut u32| *sum += row.moves.unwrap_or(0),
///     |sum| Ok(moves += sum),
/// )?;
/// assert!(moves > 0);
/// # Ok::<(), sgfkit::RunError>(())
/// ```
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn export_games<T: Default + Send + 'static>(
    corpus: &Corpus,
    properties: &[String],
    add: impl Fn(&GameRow<'_>, &[Verbatim<'_>], &mut T) + Sync,
    take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<RunTotals, RunError> {
    let add_game = |game: &GameView<'_>, made: &mut T| {
        let texts: Vec<_> = properties.iter().map(|name| property_cell(game, name)).collect();
        add(&GameRow::new(game), &texts, made);
    };
    corpus.fold(add_game, take)
}

/// One row for each move of each main line. The functions are those of [`export_games`].
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn export_moves<T: Default + Send + 'static>(
    corpus: &Corpus,
    add: impl Fn(&MoveRow<'_>, &mut T) + Sync,
    take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<RunTotals, RunError> {
    let add_game = |game: &GameView<'_>, made: &mut T| moves::each_move(game, |row| add(row, made));
    corpus.in_jobs_of(GAMES_IN_A_JOB_OF_MOVES).fold(add_game, take)
}

/// One row for each stone that is placed or removed without a move. The functions are those of [`export_games`].
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn export_setup<T: Default + Send + 'static>(
    corpus: &Corpus,
    add: impl Fn(&SetupRow<'_>, &mut T) + Sync,
    mut take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<RunTotals, RunError> {
    // The board is kept from game to game.
    let add_game = |game: &GameView<'_>, (made, replay): &mut (T, Option<Replay>)| {
        setup::each_setup_stone(game, replay, |row| add(row, made));
    };
    corpus.fold(add_game, |(made, _)| take(made))
}

/// One row for each of a game's [mistakes](crate::Game::mistakes). If the filter asks for players, only their own.
/// The functions are those of [`export_games`].
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn export_mistakes<T: Default + Send + 'static>(
    corpus: &Corpus,
    add: impl Fn(&MistakeRow<'_>, &mut T) + Sync,
    mut take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<RunTotals, RunError> {
    let add_game = |game: &GameView<'_>, (made, has_analysis): &mut (T, bool)| {
        *has_analysis |= game.record().is_some_and(|record| !record.evaluated_moves().is_empty());
        mistakes::each_mistake(game, corpus.filter(), |row| add(row, made));
    };
    let mut any_has_analysis = false;
    let totals = corpus.fold(add_game, |(made, has_analysis)| {
        any_has_analysis |= has_analysis;
        take(made)
    })?;
    if !any_has_analysis && totals.taken() > 0 {
        corpus.warn("no game has a review, so no mistake is known".to_owned());
    }
    Ok(totals)
}

//! The positions of a corpus as batches of numbers, to train a network on.
//!
//! The threads replay each game into a few kilobytes that say when each stone came and went. The planes, which are a
//! thousand times larger, are only drawn when a position leaves in a batch. So a million can wait to be shuffled.

mod batch;
mod order;
mod plane;
mod single;
mod stretch;
mod track;

pub use batch::PositionBatch;
use order::Order;
pub use plane::{Plane, UnknownPlane};
pub(crate) use single::planes_after;
use stretch::{Stretch, Unfit};

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use crate::corpus::{Corpus, FEW_GAMES, MANY_GAMES, RejectRow, RunError, RunTotals, rejects_by};
use crate::game::GameView;
use crate::go::Size;
use crate::record::replay::Replay;

/// What [`positions`] gives. By default it is Minigo's planes, 1,024 positions at a time and in the order of the input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PositionOptions {
    /// The planes of each position, in order.
    pub planes: Vec<Plane>,
    /// Games on other boards are left out. By default the one size that the filter asks for, or else 19.
    pub size: Option<Size>,
    /// The positions in a batch. The last batch has those that remain.
    pub batch_size: NonZeroUsize,
    /// The positions are shuffled with this seed.
    pub shuffle: Option<u64>,
    /// How many positions wait to be drawn at random. A position may come up to so many places early.
    pub shuffle_buffer: NonZeroUsize,
    /// Each position is turned or mirrored at random, with the seed of `shuffle` or else 0. The board keeps its shape.
    pub augments: bool,
    /// Each finished game is counted, which takes milliseconds, for [`PositionBatch::owners`].
    pub has_owners: bool,
}

impl Default for PositionOptions {
    fn default() -> PositionOptions {
        PositionOptions {
            planes: Plane::minigo(),
            size: None,
            batch_size: const { NonZeroUsize::new(1024).unwrap() },
            shuffle: None,
            shuffle_buffer: const { NonZeroUsize::new(1_000_000).unwrap() },
            augments: false,
            has_owners: false,
        }
    }
}

impl PositionOptions {
    fn size_in(&self, corpus: &Corpus) -> Result<Size, RunError> {
        match (self.size, &corpus.filter().size[..]) {
            (Some(size), _) | (None, &[size]) => Ok(size),
            (None, []) => Ok(Size::STANDARD),
            (None, _) => Err(RunError::refused("a batch has boards of one size; say which of the filter's sizes")),
        }
    }
}

/// What [`positions`] gave, and what it left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PositionSummary {
    /// The games that were read.
    pub totals: RunTotals,
    /// The positions in all the batches.
    pub positions: u64,
    /// How many games gave none, for each reason that some had. The reasons are those of [`RunTotals::left_out`], and
    /// `other-size`, `illegal-move`, `no-moves` and `komi`.
    pub left_out: BTreeMap<&'static str, u64>,
}

/// What a thread makes of some games in a row.
#[derive(Default)]
struct ReplayedGames {
    /// `None` for an unreadable game.
    games: Vec<Option<Result<Vec<Stretch>, Unfit>>>,
    /// It is kept from game to game.
    replay: Option<Replay>,
}

/// Gives the position before each move of each main line. The batches are the same for any number of threads.
///
/// ```
/// let mut options = sgfkit::PositionOptions::default();
/// options.size = sgfkit::Size::new(9, 9);
/// options.shuffle = Some(7);
/// let summary = sgfkit::positions(&sgfkit::Corpus::new(["fixtures/games"])?, &options, |batch| {
///     assert_eq!(batch.planes.len(), batch.moves.len() * 17 * 9 * 9);
///     Ok(())
/// })?;
/// assert!(summary.positions > 0);
/// # Ok::<(), sgfkit::RunError>(())
/// ```
///
/// # Errors
///
/// If the options make no batch, or one that memory cannot hold. Also if the run as a whole fails, or `take` does.
pub fn positions(
    corpus: &Corpus,
    options: &PositionOptions,
    mut take: impl FnMut(PositionBatch) -> Result<(), RunError>,
) -> Result<PositionSummary, RunError> {
    let size = options.size_in(corpus)?;
    Plane::check(&options.planes).map_err(RunError::refused)?;
    let add = |game: &GameView<'_>, made: &mut ReplayedGames| {
        let replay = made.replay.get_or_insert_default();
        made.games.push(game.record().map(|record| Stretch::all_of(record, size, options, replay)));
    };
    let mut take = |batch| corpus.ensure_not_stopped().and_then(|()| take(batch));
    let mut order = Order::new(size, options, &mut take);
    let mut summary = PositionSummary::default();
    let mut index = 0;
    let games_per_job = if options.has_owners { FEW_GAMES } else { MANY_GAMES / 4 };
    summary.totals = corpus.in_jobs_of(games_per_job).fold(add, |made| {
        for game in made.games {
            match game {
                Some(Ok(stretches)) => stretches.into_iter().try_for_each(|stretch| order.add(stretch, index))?,
                Some(Err(unfit)) => *summary.left_out.entry(unfit.reason()).or_default() += 1,
                None => {}
            }
            index += 1;
        }
        Ok(())
    })?;
    summary.positions = order.finish()?;
    summary.left_out.extend(summary.totals.left_out());
    Ok(summary)
}

/// Gives a row for each game that [`positions`] leaves out. The functions are those of [`rejects`](crate::rejects).
///
/// # Errors
///
/// If the options name no one size, or the run as a whole fails, or `take` does.
pub fn position_rejects<T: Default + Send + 'static>(
    corpus: &Corpus,
    options: &PositionOptions,
    add: impl Fn(&RejectRow<'_>, &mut T) + Sync,
    take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<RunTotals, RunError> {
    let size = options.size_in(corpus)?;
    // Only the plane of komi decides whether a game is fit, and the others would cost time.
    let planes = options.planes.iter().copied().filter(|&plane| plane == Plane::Komi).collect();
    let options = PositionOptions { planes, has_owners: false, ..options.clone() };
    let judge = |game: &GameView<'_>| {
        let unfit = Stretch::all_of(game.record()?, size, &options, &mut Replay::default()).err()?;
        Some((unfit.reason(), unfit.to_string()))
    };
    rejects_by(corpus, judge, add, take)
}

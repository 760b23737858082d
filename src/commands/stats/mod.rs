//! Adds up the games of a corpus.

mod details;
mod overview;
mod rescoring;
mod sweep;

pub use details::{OpeningDiagrams, PageDetails};
pub use overview::{Histogram, Overview};
pub use rescoring::{KeptResults, RescoredGames};
pub use sweep::Sweep;

use crate::corpus::groups::{By, GroupRow, GroupTotals, Grouping, Groups, Merge, Ranking};
use crate::corpus::{Corpus, FEW_GAMES, MANY_GAMES, RunError, RunTotals, Setting};
use crate::game::GameView;
use crate::game::score::Basis;
use crate::go::{Komi, Rules};

/// What [`stats`] adds up. By default all games are one group.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StatsOptions {
    /// The keys that the games are grouped by.
    pub by: Vec<By>,
    /// How many moves make an opening.
    pub depth: usize,
    /// If there are any, each group has a row for each of these, with its games rescored at it.
    pub komi_sweep: Vec<Komi>,
    /// Each game counts with its result at this komi. It cannot be given with a sweep.
    pub komi: Option<Komi>,
    /// Each game counts with its result under these rules. With a sweep, only the sweep does.
    pub rules: Option<Rules>,
    /// What rescoring starts from.
    pub basis: Option<Basis>,
    /// What only a page shows is gathered too.
    pub(crate) has_details: bool,
}

impl Default for StatsOptions {
    fn default() -> StatsOptions {
        StatsOptions {
            by: Vec::new(),
            depth: 4,
            komi_sweep: Vec::new(),
            komi: None,
            rules: None,
            basis: None,
            has_details: false,
        }
    }
}

#[derive(Debug, Default)]
pub struct Sums {
    pub overview: Overview,
    groups: Groups,
    pub sweep: Sweep,
    pub details: PageDetails,
    rescored: RescoredGames,
    pub kept: KeptResults,
}

impl Merge for Sums {
    fn absorb(&mut self, other: Sums) {
        self.overview.absorb(other.overview);
        self.groups.absorb(other.groups);
        self.sweep.absorb(other.sweep);
        self.details.absorb(other.details);
        self.rescored.absorb(other.rescored);
        self.kept.absorb(other.kept);
    }
}

/// The figures of a corpus.
#[derive(Debug)]
pub struct Statistics {
    /// The games that were read.
    pub totals: RunTotals,
    /// What became of their results, if each counts with its result on new terms.
    pub rescored: Option<RescoredGames>,
    pub(crate) grouping: Grouping,
    pub(crate) is_sweep: bool,
    pub(crate) sums: Sums,
}

impl Statistics {
    /// A row for each group. The default ranking keeps them all, in the order of their keys.
    pub fn rows(&self, ranking: &Ranking) -> Vec<GroupRow<'_>> {
        let rows = match self.is_sweep {
            true => self.sums.sweep.rows(&self.grouping),
            false => self.sums.groups.rows(&self.grouping),
        };
        // Otherwise the top would end in the middle of one group's sweep.
        let is_per_komi = self.is_sweep && !self.grouping.keys.is_empty() && ranking.top.is_some();
        let per = ranking.per.or(is_per_komi.then_some(By::Komi));
        Ranking { per, ..*ranking }.of_groups(rows, &self.keys())
    }

    /// The key of each of a row's values.
    pub fn keys(&self) -> Vec<By> {
        let mut keys = self.grouping.keys.clone();
        if self.is_sweep {
            keys.push(By::Komi);
        }
        keys
    }
}

/// Adds up the games, each once unless the corpus keeps its duplicates. If the filter asks for one player, wins and losses are that player's.
///
/// ```
/// let mut options = sgfkit::StatsOptions::default();
/// options.by.push(sgfkit::stats::By::Size);
/// let figures = sgfkit::stats(&sgfkit::Corpus::new(["fixtures/games"])?, &options)?;
/// for row in figures.rows(&Default::default()) {
///     println!("{}: Black won {} of {}", row.values[0], row.totals.wins, row.totals.games);
/// }
/// # Ok::<(), sgfkit::RunError>(())
/// ```
///
/// # Errors
///
/// If the run as a whole fails.
pub fn stats(corpus: &Corpus, options: &StatsOptions) -> Result<Statistics, RunError> {
    let player = corpus.filter().single_player();
    let grouping = Grouping::new(&options.by, options.depth, player);
    let is_sweep = !options.komi_sweep.is_empty();
    if is_sweep && options.by.contains(&By::Komi) {
        return Err(RunError::refused("a sweep already groups by komi").about(Setting::Sweep));
    }
    if is_sweep && options.komi.is_some() {
        return Err(RunError::refused("one komi contradicts a sweep").about(Setting::Sweep));
    }
    let is_rescored = !is_sweep && (options.komi.is_some() || options.rules.is_some());
    let add = |game: &GameView<'_>, sums: &mut Sums| {
        let outcome = match is_rescored {
            true => sums.rescored.add(game, options, &mut sums.kept),
            false => game.record().and_then(|record| record.outcome),
        };
        sums.overview.add(game, outcome, player);
        if options.has_details {
            sums.details.add(&grouping, game, outcome);
        }
        match is_sweep {
            true => sums.sweep.add(&grouping, game, options, &mut sums.kept),
            false => sums.groups.add(&grouping, game, outcome),
        }
    };
    let mut sums = Sums::default();
    let counts_boards = options.basis == Some(Basis::Board) || options.rules.is_some();
    let corpus = corpus.adding_up().needing_only_ends(!options.has_details).making(|_| size_of::<GroupTotals>());
    let totals = corpus.in_jobs_of(if counts_boards { FEW_GAMES } else { MANY_GAMES }).fold(add, |more| {
        sums.absorb(more);
        Ok(())
    })?;
    sums.sweep.finish();
    Ok(Statistics { totals, rescored: is_rescored.then_some(sums.rescored), grouping, is_sweep, sums })
}

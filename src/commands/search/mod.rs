//! Searches the games of a corpus for a pattern.

mod continuations;
mod follow;
mod rows;
mod shares;

pub use continuations::{ContinuationRow, Continuations, HitGame};
pub use follow::{FollowRow, Followed, FollowedMove, follow};
pub use rows::{HitRow, NextRow, point_name};
use shares::Shares;

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::corpus::groups::{By, GroupRow, Grouping, Merge, Ranking};
use crate::corpus::{Corpus, RunError, RunTotals};
use crate::game::GameView;
use crate::game::search::{Hit, Pattern, Search};
use crate::go::{ByColor, Size, Symmetry};
use crate::record::Record;

/// One place where a pattern stands in a game.
pub struct GameHit<'a> {
    pattern: &'a Pattern,
    pub(crate) game: &'a GameView<'a>,
    pub(crate) record: &'a Record<'a>,
    /// Read once for all the hits of a game.
    pub(crate) players: &'a ByColor<Cow<'a, str>>,
    pub(crate) hit: Hit,
}

impl GameHit<'_> {
    /// The way to turn the game so that the pattern lies as it is drawn.
    pub fn symmetry(&self) -> Symmetry {
        self.hit.symmetry
    }
}

#[derive(Debug, Default)]
struct HitSums {
    searched: u64,
    continuations: Continuations,
    shares: Shares,
    /// The games with a hit, on each board.
    boards: BTreeMap<Size, u64>,
}

impl Merge for HitSums {
    fn absorb(&mut self, other: HitSums) {
        self.searched += other.searched;
        self.continuations.absorb(other.continuations);
        self.shares.absorb(other.shares);
        self.boards.absorb(other.boards);
    }
}

/// What [`search`] found.
#[derive(Debug)]
pub struct SearchSummary<'a> {
    /// The games that were read.
    pub totals: RunTotals,
    /// Those that were searched.
    pub searched: u64,
    pub(crate) search: &'a Search,
    /// The pattern with the coordinates of the board that most of the hits are on.
    pub(crate) on_board: Pattern,
    pub(crate) continuations: Continuations,
    pub(crate) grouping: Grouping,
    shares: Shares,
}

impl SearchSummary<'_> {
    /// The games with a hit.
    pub fn games(&self) -> u64 {
        self.continuations.all.totals.games
    }

    /// The hits in them.
    pub fn hits(&self) -> u64 {
        self.continuations.all.hits
    }

    /// What was played next, and how those games ended. The default ranking has the commonest first.
    pub fn next_rows(&self, ranking: &Ranking) -> Vec<NextRow<'static>> {
        let rows = self.continuations.rows(ranking);
        rows.iter().map(|row| NextRow::new(self.search.pattern(), &self.on_board, row)).collect()
    }

    /// After [`search_by`], a row for each group, with its [`share`](GroupRow::share) of games that have a hit.
    ///
    /// Wins are those of the pattern's Black, unless the groups are players or the filter asks for one.
    pub fn group_rows(&self, ranking: &Ranking) -> Vec<GroupRow<'static>> {
        ranking.of_groups(self.shares.rows(&self.grouping), &self.grouping.keys)
    }
}

/// Gives each hit. The functions are those of [`export_games`](crate::export_games).
///
/// ```
/// use sgfkit::Corpus;
/// use sgfkit::search::{Pattern, Search, SearchScope};
///
/// let search = Search::new(Pattern::from_diagram(b"X O\nO X")?, SearchScope::default());
/// let found = sgfkit::search(&Corpus::new(["fixtures/games"])?, &search, |_, _: &mut ()| {}, Ok)?;
/// println!("a crosscut in {} of {} games", found.games(), found.searched);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn search<'a, T: Default + Send + 'static>(
    corpus: &Corpus,
    search: &'a Search,
    add: impl Fn(&GameHit<'_>, &mut T) + Sync,
    take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<SearchSummary<'a>, RunError> {
    search_by(corpus, search, &[], 0, add, take)
}

/// As [`search`], and also counts the games in each group of [`stats`](crate::stats()). `depth` moves make an opening.
///
/// ```
/// use sgfkit::stats::By;
/// use sgfkit::Corpus;
/// use sgfkit::search::{Pattern, Search, SearchScope};
///
/// let wall = Search::new(Pattern::from_diagram(b"X O\nX O")?, SearchScope::default());
/// let found = sgfkit::search_by(&Corpus::new(["fixtures/games"])?, &wall, &[By::Size], 4, |_, _: &mut ()| {}, Ok)?;
/// assert_eq!(found.group_rows(&Default::default())[0].share(), Some(0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn search_by<'a, T: Default + Send + 'static>(
    corpus: &Corpus,
    search: &'a Search,
    by: &[By],
    depth: usize,
    add: impl Fn(&GameHit<'_>, &mut T) + Sync,
    mut take: impl FnMut(T) -> Result<(), RunError>,
) -> Result<SearchSummary<'a>, RunError> {
    let pattern = search.pattern();
    let grouping = Grouping::new(by, depth, corpus.filter().single_player());
    let add_game = |game: &GameView<'_>, (made, sums): &mut (T, HitSums)| {
        let hits = search.hits(game);
        if !by.is_empty() {
            sums.shares.add(&grouping, game, hits.first());
        }
        let Some(record) = game.record() else { return };
        sums.searched += 1;
        if hits.is_empty() {
            return;
        }
        *sums.boards.entry(record.size).or_default() += 1;
        sums.continuations.add(game, &hits);
        let players = &ByColor::from_fn(|color| record.player(color));
        hits.into_iter().for_each(|hit| add(&GameHit { pattern, game, record, players, hit }, made));
    };
    let mut sums = HitSums::default();
    let totals = corpus.adding_up().fold(add_game, |(made, more)| {
        sums.absorb(more);
        take(made)
    })?;
    let HitSums { searched, continuations, shares, boards } = sums;
    let commonest = boards.into_iter().max_by_key(|&(_, games)| games).map_or(Size::STANDARD, |(size, _)| size);
    let pattern = pattern.with_stones(&search.sequel);
    let turned = || pattern.named_on(Symmetry::QUARTER_TURN_LEFT.size(commonest));
    let on_board = pattern.named_on(commonest).or_else(turned).unwrap_or_else(|| pattern.clone());
    Ok(SearchSummary { totals, searched, search, on_board, continuations, grouping, shares })
}

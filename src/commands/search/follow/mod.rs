//! Follows one game through a corpus, to find the move at which it leaves all the others.

mod positions;

use positions::{FollowedPositions, positions};

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use crate::corpus::groups::{GroupTotals, Merge};
use crate::corpus::table::{PointName, row};
use crate::corpus::{Corpus, RunError, RunTotals};
use crate::game::compare::GameIdentity;
use crate::game::{Game, GameView};
use crate::go::{Color, Point, Size, Symmetry};
use crate::record::Play;
use crate::record::replay::Replay;

row! {
    /// A row of `sgfkit search --follow`.
    pub struct FollowRow<'a> {
        /// The number of a move of the followed game.
        r#move: u32,
        /// Who played it, `B` or `W`.
        color: &'a str,
        /// A point such as `Q16`, or `pass`.
        point: Option<PointName>,
        /// The games that reached the position before it, in any order and orientation.
        games: u64,
        /// Those whose next move made the same position.
        same: u64,
        /// Their commonest next move, in the followed game's coordinates. Empty if they all end there.
        usual_point: Option<PointName>,
        /// The games with that move.
        usual_games: Option<u64>,
    }
}

/// A move that games made from a position of the followed game.
#[derive(Clone, Copy, Debug)]
pub struct UsualMove {
    /// In the followed game's coordinates. `None` is a pass.
    pub point: Option<Point>,
    /// From the side of whoever made it.
    pub totals: GroupTotals,
}

/// A move of the followed game, and what other games did in its place.
#[derive(Clone, Debug)]
pub struct FollowedMove {
    pub number: u32,
    pub color: Color,
    pub choice: Play,
    pub games: u64,
    pub same: u64,
    /// The commonest first.
    pub usual: Vec<UsualMove>,
}

/// What [`follow`] found.
#[derive(Debug)]
pub struct Followed {
    /// The games that were read.
    pub totals: RunTotals,
    /// Those that were searched.
    pub searched: u64,
    /// Those that were left out because they are of the followed game itself.
    pub own_records: u64,
    pub(crate) game: Game,
    /// Every move, also those after the game has left the corpus.
    pub(crate) moves: Vec<FollowedMove>,
}

impl Followed {
    /// The moves up to the first position that no game has.
    pub(crate) fn shared_moves(&self) -> &[FollowedMove] {
        &self.moves[..self.moves.iter().take_while(|played| played.games > 0).count()]
    }

    /// A row for each move, for as long as some game reached the position before it.
    pub fn rows(&self) -> Vec<FollowRow<'static>> {
        let size = self.game.header().size;
        let row = |played: &FollowedMove| FollowRow {
            r#move: played.number,
            color: played.color.letter(),
            point: PointName::of_move(size, played.choice),
            games: played.games,
            same: played.same,
            usual_point: played.usual.first().map(|usual| PointName(size, usual.point)),
            usual_games: played.usual.first().map(|usual| usual.totals.games),
        };
        self.shared_moves().iter().map(row).collect()
    }
}

/// A move from a position of the followed game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    point: Option<Point>,
    /// The position that it makes, if the followed game has that too.
    result: Option<usize>,
}

/// The games that reached one position.
#[derive(Default)]
struct Reached {
    games: u64,
    branches: BTreeMap<Branch, GroupTotals>,
}

impl Merge for Reached {
    fn absorb(&mut self, other: Reached) {
        self.games += other.games;
        self.branches.absorb(other.branches);
    }
}

#[derive(Default)]
struct FollowSums {
    own_records: u64,
    searched: u64,
    /// By the number of moves after which the followed game first has the position.
    reached: BTreeMap<usize, Reached>,
    /// The board is kept from game to game.
    replay: Option<Replay>,
}

impl FollowSums {
    /// A game that has a position twice counts the first time.
    fn add(&mut self, followed: &FollowedPositions, game: &GameView<'_>) {
        let Some(record) = game.record() else { return };
        self.searched += 1;
        let positions = positions(record, Symmetry::IDENTITY, self.replay.get_or_insert_default());
        let mut seen = HashSet::new();
        for (index, &(key, next)) in positions.iter().enumerate() {
            for occurrence in followed.find(key).iter().filter(|occurrence| seen.insert(occurrence.first)) {
                let reached = self.reached.entry(occurrence.first).or_default();
                reached.games += 1;
                let point = match next {
                    Some(Play::Stone(point)) => towards_top_right(record.size, point, &occurrence.symmetries),
                    Some(Play::Pass) => None,
                    _ => continue,
                };
                let branch = Branch { point, result: followed.identify(positions[index + 1].0) };
                reached.branches.entry(branch).or_default().absorb(GroupTotals::of(game, record.outcome, key.to_play));
            }
        }
    }
}

/// One point stands for all that are the same in a symmetric position.
fn towards_top_right(size: Size, point: Point, symmetries: &[Symmetry]) -> Option<Point> {
    let turned = symmetries.iter().map(|symmetry| symmetry.apply(size, point));
    turned.min_by_key(|point| (Reverse(point.column()), point.row()))
}

/// The move after `index` others. `None` at the end of the game.
fn followed_move(followed: &FollowedPositions, index: usize, reached: &Reached) -> Option<FollowedMove> {
    let (key, choice) = followed.own[index];
    let choice = choice?;
    let result = followed.identify(followed.own[index + 1].0);
    let mut same = 0;
    let mut by_point: BTreeMap<Option<Point>, GroupTotals> = BTreeMap::new();
    for (branch, &totals) in &reached.branches {
        let is_same = branch.result == result;
        if is_same {
            same += totals.games;
        }
        by_point.entry(if is_same { choice.point() } else { branch.point }).or_default().absorb(totals);
    }
    let mut usual: Vec<_> = by_point.into_iter().map(|(point, totals)| UsualMove { point, totals }).collect();
    usual.sort_by_key(|usual| (Reverse(usual.totals.games), usual.point != choice.point()));
    Some(FollowedMove { number: index as u32 + 1, color: key.to_play, choice, games: reached.games, same, usual })
}

/// Counts, for each move of `game`, the other games that had the whole position before it, and what they played.
///
/// ```
/// let game: sgfkit::Game = "(;SZ[9];B[aa];W[ii])".parse()?;
/// let followed = sgfkit::follow(&sgfkit::Corpus::new(["fixtures/games"])?, &game)?;
/// let last = followed.rows().pop().expect("the games start on an empty board too");
/// assert_eq!((last.r#move, last.same), (1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the run as a whole fails.
pub fn follow(corpus: &Corpus, game: &Game) -> Result<Followed, RunError> {
    let followed = FollowedPositions::new(game.record());
    let mut sums = FollowSums::default();
    let itself = GameIdentity::of(game.record());
    let add = |game: &GameView<'_>, sums: &mut FollowSums| match game.record().is_some_and(|it| itself.is_in(it)) {
        true => sums.own_records += 1,
        false => sums.add(&followed, game),
    };
    let totals = corpus.adding_up().fold(add, |more| {
        sums.own_records += more.own_records;
        sums.searched += more.searched;
        sums.reached.absorb(more.reached);
        Ok(())
    })?;
    let nobody = Reached::default();
    let moves = (followed.firsts.iter().enumerate())
        .filter_map(|(index, first)| followed_move(&followed, index, sums.reached.get(first).unwrap_or(&nobody)));
    Ok(Followed {
        totals,
        searched: sums.searched,
        own_records: sums.own_records,
        game: game.clone(),
        moves: moves.collect(),
    })
}

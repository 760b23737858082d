//! Counting and rescoring a game.

use crate::game::Game;
use crate::game::score::{self, Basis, Confidence, DeadFrom, NotRescored, Rescorer, Scorer, Tally, Uncounted};
use crate::go::{Color, Komi, Outcome, Point, RuleSet, Rules, StoneGrid};

/// A final board, counted under the game's own rules and komi.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The result. If the komi is unknown, it is counted as 0.
    pub outcome: Outcome,
    /// How sure that result is.
    pub confidence: Confidence,
    /// The stones that were taken for dead.
    pub dead: Vec<Point>,
    tally: Tally,
    owners: StoneGrid,
}

/// Why a game cannot be counted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The game ended by resignation, time or forfeit, or its last moves are not recorded.
    #[error("the record does not reach the end of the game")]
    Unfinished,
    /// A move is impossible or the record has a merge conflict, so the board is not the one that the players had.
    #[error("a move is impossible or in conflict, so the board is not the players'")]
    Unreliable,
    /// A point that was given as dead holds no stone.
    #[error("a point that was given as dead holds no stone")]
    NoSuchStone,
}

/// A game's result under another komi or other rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rescored {
    /// The new result.
    pub outcome: Outcome,
    /// Whether it starts from the recorded margin or from a count of the board.
    pub basis: Basis,
    /// How sure it is.
    pub confidence: Confidence,
    /// Whether the game has another winner now. `None` if it had no known result.
    pub winner_changed: Option<bool>,
}

impl Count {
    fn new(count: Result<score::Count, Uncounted>) -> Result<Count, CountError> {
        let count = count.map_err(|reason| match reason {
            Uncounted::EndedEarly | Uncounted::Partial | Uncounted::NoMarks => CountError::Unfinished,
            Uncounted::Unreliable | Uncounted::Conflict => CountError::Unreliable,
            Uncounted::NoSuchStone(_) => CountError::NoSuchStone,
        })?;
        Ok(Count {
            outcome: count.outcome(),
            confidence: count.confidence,
            dead: count.dead.iter().collect(),
            tally: count.tally,
            owners: count.owners(),
        })
    }

    /// Who has a living stone on a point or surrounds it. Nobody owns a neutral point that the record leaves open.
    pub fn owner(&self, point: Point) -> Option<Color> {
        self.owners.size().contains(point).then(|| self.owners[point]).flatten()
    }

    /// The points that a player surrounds, with those under dead stones.
    pub fn territory(&self, color: Color) -> u32 {
        self.tally.territory[color]
    }

    /// The opponent's stones that a player captured, and those that are dead.
    pub fn prisoners(&self, color: Color) -> u32 {
        self.tally.prisoners[color]
    }

    /// A player's living stones and the points that they surround.
    pub fn area(&self, color: Color) -> u32 {
        self.tally.area[color]
    }
}

impl Game {
    /// Counts the final board. The players' marks say which stones are dead, or else an estimate, which takes milliseconds.
    ///
    /// ```
    /// let game: sgfkit::Game = "(;SZ[9]KM[6.5]RU[Japanese]AB[ea:ei]AW[fa:fi];B[];W[])".parse()?;
    /// let count = game.count()?;
    /// assert_eq!(count.territory(sgfkit::Color::Black), 36);
    /// assert_eq!(count.outcome.to_string(), "B+2.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game was not played to the end, or has an impossible move.
    pub fn count(&self) -> Result<Count, CountError> {
        Count::new(Scorer::default().count(self.record()))
    }

    /// Counts the final board with exactly these stones dead. Under Tromp-Taylor rules it is counted as it stands.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count), and if one of the points holds no stone.
    pub fn count_with_dead(&self, dead: &[Point]) -> Result<Count, CountError> {
        let given = dead.iter().map(|&point| self.header().size.name(point)).collect();
        let scorer = Scorer { dead_from: Some(DeadFrom::Given), given, ..Scorer::default() };
        Count::new(scorer.count(self.record()))
    }

    /// The result at another komi, under other rules, or both. `None` keeps the game's own. A resignation stays one, and
    /// so does a draw that was not counted.
    ///
    /// ```
    /// let game: sgfkit::Game = "(;KM[5.5]RE[B+0.5];B[pd])".parse()?;
    /// let rescored = game.rescore(Some("6.5".parse()?), None)?;
    /// assert_eq!(rescored.outcome.to_string(), "W+0.5");
    /// assert_eq!(rescored.winner_changed, Some(true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If neither the record nor a sure count gives a true margin to start from.
    pub fn rescore(&self, komi: Option<Komi>, rules: Option<RuleSet>) -> Result<Rescored, NotRescored> {
        let rules = rules.map(Rules::from);
        let score::Rescored { outcome, basis, confidence, winner_changed, .. } =
            Rescorer::counting_if_needed(self.record(), rules, None).at(komi)?;
        Ok(Rescored { outcome, basis, confidence, winner_changed })
    }
}

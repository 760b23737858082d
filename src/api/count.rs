//! Counting and rescoring a game.

use crate::game::Game;
use crate::game::score::{Count, CountError, DeadFrom, NotRescored, Rescored, Rescorer, Scorer};
use crate::go::{Komi, Point, RuleSet, Rules};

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
        Scorer::default().count(self.record())
    }

    /// Counts the final board with exactly these stones dead. Under Tromp-Taylor rules it is counted as it stands.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count), and if one of the points holds no stone.
    pub fn count_with_dead(&self, dead: &[Point]) -> Result<Count, CountError> {
        let given = dead.iter().map(|&point| self.header().size.name(point)).collect();
        let scorer = Scorer { dead_from: Some(DeadFrom::Given), given, ..Scorer::default() };
        scorer.count(self.record())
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
        Rescorer::counting_if_needed(self.record(), rules.map(Rules::from), None).at(komi)
    }
}

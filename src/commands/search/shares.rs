//! The share of each group's games that have a hit.

use crate::corpus::groups::{GroupRow, GroupTotals, Grouping, Groups, Merge, Side};
use crate::game::GameView;
use crate::game::search::Hit;
use crate::go::Color;

#[derive(Clone, Copy, Debug, Default)]
struct GroupHits {
    all_games: u64,
    /// Of the games with a hit.
    totals: GroupTotals,
}

impl Merge for GroupHits {
    fn absorb(&mut self, other: GroupHits) {
        self.all_games += other.all_games;
        self.totals.absorb(other.totals);
    }
}

/// The groups are those of `stats`. Wins are a player's where they would be there, and otherwise the pattern's Black's.
#[derive(Debug, Default)]
pub struct Shares(Groups<GroupHits>);

impl Shares {
    pub fn add(&mut self, grouping: &Grouping, game: &GameView<'_>, first_hit: Option<&Hit>) {
        let outcome = game.record().and_then(|record| record.outcome);
        self.0.update(grouping, game, outcome, |group, side| {
            group.all_games += 1;
            if let Some(hit) = first_hit {
                let side = if grouping.side == Side::Black { hit.color_in_game(Color::Black) } else { side };
                group.totals.absorb(GroupTotals::of(game, outcome, side));
            }
        });
    }

    pub fn rows(&self, grouping: &Grouping) -> Vec<GroupRow<'static>> {
        let sorted = self.0.sorted_by(grouping, |group| group.totals.games).into_iter();
        sorted
            .map(|(values, group)| GroupRow { all_games: Some(group.all_games), ..GroupRow::new(values, group.totals) })
            .collect()
    }
}

impl Merge for Shares {
    fn absorb(&mut self, other: Shares) {
        self.0.absorb(other.0);
    }
}

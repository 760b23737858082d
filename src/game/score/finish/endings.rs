//! Four orders in which the players may have finished a position.

use super::super::FinalBoard;
use super::super::net::{Features, Graph};
use super::super::territory::{EyeScoring, TerritoryMap};
use super::dame::{DameOrder, Filling};
use super::{Finished, features};
use crate::go::{ByColor, Counting, PointSet, RuleSet, Sandbox};

/// One order of play, and Black's lead by territory after it.
pub(super) struct PlayedOrder {
    pub filling: Filling,
    pub finished: Finished,
    pub lead: i32,
}

/// One for each [`DameOrder`].
pub struct Endings {
    pub(super) start: Sandbox,
    pub(super) sente_first: PlayedOrder,
    pub(super) connect_first: PlayedOrder,
    pub(super) one_sided: ByColor<PlayedOrder>,
}

impl Endings {
    pub fn play(board: &FinalBoard, dead: &PointSet) -> Endings {
        let start = Sandbox::new(&board.position);
        let ending = |order: DameOrder, seed| {
            let filling = Filling::play_out(&start, dead, board.to_move(), order, seed);
            let finished = Finished {
                moves: filling.moves.clone(),
                captures: ByColor::from_fn(|color| board.line.captures[color] + filling.board.captures[color]),
                ..Finished::new(
                    TerritoryMap::new(&filling.board.position(), &filling.dead, EyeScoring::ByTheRules),
                    board,
                )
            };
            PlayedOrder {
                lead: finished.tally(RuleSet::Japanese.into()).on_board(Counting::Territory),
                filling,
                finished,
            }
        };
        let one_sided = ByColor::from_fn(|color| ending(DameOrder::OneSided(color), 1 + color as u64));
        Endings {
            sente_first: ending(DameOrder::SenteFirst, 3),
            connect_first: ending(DameOrder::ConnectFirst, 0),
            one_sided,
            start,
        }
    }

    pub fn likeliest(&self) -> &Finished {
        &self.sente_first.finished
    }

    #[cfg(feature = "training")]
    pub fn all(&self) -> [&Finished; 4] {
        let [black, white] = crate::go::Color::BOTH.map(|color| &self.one_sided[color]);
        [&self.sente_first, &self.connect_first, black, white].map(|ending| &ending.finished)
    }

    pub fn describe(&self, board: &FinalBoard, dead: &PointSet, graph: &Graph) -> Features {
        features::describe(graph, board, dead, self)
    }
}

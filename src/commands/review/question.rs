//! What the engine is asked about a record: as much of its main line as KataGo can take.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

use super::katago::{EngineQuery, PositionAnswer};
use crate::game::GameView;
use crate::game::edit::start::MarkedKo;
use crate::game::score::{Confidence, Scorer};
use crate::go::{Foul, Size};
use crate::record::replay::{Cause, Replay, Violation};
use crate::record::{Action, Continuation, Record, ReviewFormat, ReviewHeader, first_move};

/// The sides of the boards that KataGo's usual builds play on.
const SIDES: std::ops::RangeInclusive<u8> = 2..=19;
/// KataGo keeps the whole game for each position, so its memory grows with the square of the length.
const MOST_MOVES: usize = 1000;

/// Why the engine is not told a move, or any after it.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Halt {
    #[error("is illegal ({})", .0.code())]
    Illegal(Violation),
    #[error("is the suicide of one stone, which KataGo does not allow")]
    LoneSuicide,
    #[error("comes after stones were added or removed")]
    Setup,
    #[error("is beyond the limit of {MOST_MOVES}")]
    Length,
    #[error("is where the record is cut off")]
    CutOff,
}

/// Why a game cannot be reviewed at all.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unreviewable {
    #[error("KataGo plays on boards from 2x2 to 19x19, and this is {}x{}", .0.columns(), .0.rows())]
    Board(Size),
    #[error("it has no moves")]
    NoMoves,
    #[error("its first move {0}")]
    FirstMove(Halt),
}

/// One game as the engine is told it, and where its answers belong.
#[derive(Clone, Debug)]
pub struct Question {
    pub query: EngineQuery,
    /// The nodes of the main line that get figures.
    pub nodes: Range<usize>,
    /// The node of each move of the query.
    pub move_nodes: Vec<usize>,
    pub halt: Option<Halt>,
}

impl Question {
    pub fn of(game: &GameView<'_>, record: &Record<'_>) -> Result<Question, Unreviewable> {
        let size = record.size;
        let komi = record.whole_komi();
        if !SIDES.contains(&size.columns()) || !SIDES.contains(&size.rows()) {
            return Err(Unreviewable::Board(size));
        }
        let (opening, play) = record.main_line.split_at(first_move(record.main_line));
        let mut replay = Replay::default();
        replay.start(record);
        replay.run(opening, &mut ());
        let stones = replay.board().each_stone().collect();
        let ko = MarkedKo::of(record, &replay);
        let last_setup = opening.iter().rfind(|step| matches!(step.action, Action::Set(..)));
        // What is added to a node that is cut off may land inside its last value.
        let whole_nodes = record.tree.nodes().len() - usize::from(record.tree.is_cut_off());
        let first_node = last_setup.map_or(0, |step| record.tree.node_at(step.offset));
        let mut nodes = first_node..record.tree.main_line_len().min(whole_nodes);

        let mut moves = Vec::with_capacity(play.len());
        let mut move_nodes = Vec::with_capacity(play.len());
        let mut halt = None;
        // Most games have been found to have nothing on the board that could halt them.
        let needs_board =
            !game.has_only_plain_moves() || play.iter().any(|step| matches!(step.action, Action::Set(..)));
        let mut node = 0;
        for &step in play {
            while record.tree.nodes().get(node + 1).is_some_and(|next| next.offset <= step.offset) {
                node += 1;
            }
            let board_before = replay.board().hash();
            let removed_before = replay.removed().len();
            let moved = if needs_board { replay.run_one(step) } else { None };
            halt = match moved {
                _ if node >= whole_nodes => Some(Halt::CutOff),
                None if replay.board().hash() != board_before => Some(Halt::Setup),
                _ if step.action.is_move() && moves.len() == MOST_MOVES => Some(Halt::Length),
                None => None,
                Some(moved) => match (moved.violation, &replay.removed()[removed_before..]) {
                    // The players may not have noticed a repeated board, and KataGo plays on.
                    (Some(Violation::Foul(Foul::Superko { .. })), _) => None,
                    (Some(violation), _) if violation.is_illegal() => Some(Halt::Illegal(violation)),
                    (_, [stone]) if stone.cause == Cause::Suicide => Some(Halt::LoneSuicide),
                    _ => None,
                },
            };
            if halt.is_some() {
                nodes.end = node;
                break;
            } else if let Action::Move(color, choice) = step.action {
                moves.push((color, choice.point()));
                move_nodes.push(node);
            }
        }
        // Stones that are added after the last move leave no move out.
        let halt = halt.filter(|_| moves.len() < record.moves().count());
        move_nodes.retain(|&node| node < nodes.end);
        moves.truncate(move_nodes.len());
        if moves.is_empty() {
            return Err(halt.map_or(Unreviewable::NoMoves, Unreviewable::FirstMove));
        }

        let mut turn = 0;
        let turn_after = |node| {
            turn += move_nodes[turn..].iter().take_while(|&&moved| moved <= node).count();
            turn
        };
        let mut turns: Vec<_> = nodes.clone().map(turn_after).collect();
        turns.dedup();
        let query = EngineQuery { size, rules: record.rules, komi, stones, ko, moves, turns };
        Ok(Question { query, nodes, move_nodes, halt })
    }

    /// The figures of a game that two passes have ended for good. KataGo would judge its last board as if play went on.
    pub fn final_count(&self, record: &Record<'_>) -> Option<PositionAnswer> {
        let has_ended = self.halt.is_none() && matches!(self.query.moves[..], [.., (_, None), (_, None)]);
        let count = (has_ended && self.query.counts_board_as_it_stands()).then(|| Scorer::default().count(record));
        let lead = count?.ok().filter(|count| count.confidence == Confidence::High)?.outcome.lead()?.to_f64();
        let win_rate = if lead == 0.0 { 0.5 } else { f64::from(lead > 0.0) };
        Some(PositionAnswer { win_rate, lead, line: Continuation::new() })
    }

    /// How many moves have been played after a node.
    pub fn turn_after(&self, node: usize) -> usize {
        self.move_nodes.partition_point(|&moved| moved <= node)
    }

    /// For a review that answers it.
    pub fn header(&self, engine: String, network: String, visits: u32) -> ReviewHeader {
        let rules = self.query.rules.set.name().to_owned();
        ReviewHeader { engine, network, visits, rules, komi: self.query.komi, format: ReviewFormat::Second }
    }

    /// Whether a review was made under the game's present rules and komi.
    pub fn has_terms_of(&self, header: &ReviewHeader) -> bool {
        header.komi == self.query.komi && header.rules == self.query.rules.set.name()
    }

    /// The same for two records of which the engine is asked the same.
    pub fn key(&self) -> u64 {
        let EngineQuery { size, rules, komi, stones, ko, moves, turns } = &self.query;
        let mut hasher = Xxh3::new();
        (size, rules.set, komi, stones, ko, moves, turns).hash(&mut hasher);
        hasher.finish()
    }

    /// The visits of the review that the record has, if that covers all that is asked.
    pub fn stored_depth(&self, record: &Record<'_>) -> Option<u32> {
        if record.review_header().is_some_and(|header| !self.has_terms_of(header)) || record.has_stale_review() {
            return None;
        }
        let moves = record.evaluated_moves().get(..self.query.moves.len())?;
        let visits = |turn: usize| moves[turn - 1].evaluation.filter(|found| found.lead.is_some())?.visits;
        self.query.turns.iter().filter(|&&turn| turn > 0).map(|&turn| visits(turn)).min()?
    }
}

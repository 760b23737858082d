//! Signs that a player really made an illegal move, where the result does not plainly say so.

use super::referee::Faults;
use crate::go::{Outcome, Victory};
use crate::record::replay::Violation;
use crate::record::sgf::Id;
use crate::record::{Action, Record};

/// An illegal move may be answered before anybody notices it.
const MOST_MOVES_AFTER: usize = 3;
/// "Illegal" and "foul" in English, Japanese, Korean and Chinese.
const WORDS: [&str; 5] = ["illegal", "反則", "반칙", "犯规", "犯規"];

/// The sign in words, if there is one.
pub fn sign(record: &Record<'_>, faults: Faults) -> Option<&'static str> {
    if faults.count > 1 || faults.kind == Violation::OffBoard {
        return None;
    }
    let mut moves = record.main_line.iter().filter_map(|step| match step.action {
        Action::Move(color, _) => Some((color, step.offset)),
        _ => None,
    });
    let (color, offset) = moves.nth(faults.first)?;
    let ends_the_game = moves.count() <= MOST_MOVES_AFTER;

    let at_move = record.tree.properties(record.tree.node_at(offset)).filter(|property| property.id == Id::C);
    let at_root = record.tree.properties(0).filter(|property| property.id == Id::C);
    let mut comments = at_move.chain(at_root).chain(record.header.get(Id::GC)).map(|text| text.value().to_lowercase());
    match record.outcome {
        _ if comments.any(|comment| WORDS.iter().any(|word| comment.contains(word))) => {
            Some("a comment speaks of an illegal move")
        }
        Some(Outcome::Void) if ends_the_game => Some("the game ends there with no result"),
        Some(Outcome::Win(winner, Victory::Forfeit)) if ends_the_game && winner != color => {
            Some("that player forfeits soon after")
        }
        _ => None,
    }
}

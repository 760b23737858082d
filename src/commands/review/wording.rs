//! The line that a review gives for each game.

use super::question::Question;
use crate::corpus::rewriting::{Decision, remark};
use crate::game::GameView;
use crate::game::mistakes::reason_for_no_marks;
use crate::record::Record;
use crate::record::diagnostic::text::Counted;

fn extent(question: &Question) -> String {
    let moves = Counted(question.query.moves.len() as u64, "move");
    match question.halt {
        Some(halt) => format!("only {moves}, as the next {halt}"),
        None => moves.to_string(),
    }
}

pub fn would_review(game: &GameView<'_>, question: &Question) -> String {
    remark(game, &format!("would review {}", extent(question)))
}

pub fn reviewed(game: &GameView<'_>, record: &Record<'_>, question: &Question, warning: Option<&str>) -> String {
    let mut parts = vec![format!("reviewed {}", extent(question))];
    if record.komi.is_none() {
        parts.push("the komi is unknown, and was taken as 0".to_owned());
    }
    if let Some(reason) = reason_for_no_marks(record) {
        parts.push(format!("{reason}, so no move is marked"));
    }
    if let Some(warning) = warning {
        parts.push(format!("the engine warns: {warning}"));
    }
    remark(game, &parts.join("; "))
}

pub fn skipped(game: &GameView<'_>, reason: &str) -> Decision {
    Decision::Declined { reason: reason.to_owned(), report: remark(game, &format!("not reviewed: {reason}")) }
}

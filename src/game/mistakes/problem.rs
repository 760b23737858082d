//! A mistake as a problem: the position before it, the engine's line as the answer, and the move of the game beside that.

use super::{Mistake, move_at};
use crate::game::edit::line_document::{LineHeader, add_line};
use crate::game::edit::start::{Start, mark};
use crate::go::HandicapBonus;
use crate::record::replay::ReplayCursor;
use crate::record::sgf::{DocumentNode, Id, value};
use crate::record::{LARGE_MISTAKE, Provenance, Record};

/// As SGF in UTF-8. `None` if the record does not say what the engine would have played.
///
/// The root has no figure and no result, and tells editors not to show the next moves on the board.
pub fn write_problem(record: &Record<'_>, mistake: &Mistake) -> Option<String> {
    mistake.line.first()?;
    let moves_before = mistake.number - 1;
    let start = Start::of(record, ReplayCursor::after_move(record, moves_before).replay(), mistake.color);
    let answer = mistake.line.iter().map(|&(color, point)| move_at(color, point));
    let line: Vec<_> = start.setup().chain(answer).collect();
    let mut document = LineHeader::of(record).starting_at(&start).document(&line);
    let played = document.nodes.len();
    add_line(&mut document, 0, &[move_at(mistake.color, mistake.point)]);

    let root = &mut document.nodes[0];
    root.set(Id::ST, "2".to_owned());
    name_game(record, mistake, root);
    root.set(Id::C, format!("{} to play.", mistake.color));
    let last_move = moves_before.checked_sub(1).and_then(|index| record.moves().nth(index as usize));
    if let Some(point) = last_move.and_then(|play| play.point()) {
        mark(root, Id::CR, point);
    }
    start.explain(root);
    if start.looks_like_handicap() && record.rules.bonus != HandicapBonus::None {
        root.properties.extend(Provenance { compensated_stones: Some(0), ..Provenance::default() }.property());
    }
    document.nodes[1].set(Id::TE, "1".to_owned());
    document.nodes[1].set(Id::C, "Correct. This is the engine's choice.".to_owned());
    let emphasis = if mistake.loss >= Some(LARGE_MISTAKE) { "2" } else { "1" };
    document.nodes[played].set(Id::BM, emphasis.to_owned());
    let mut caption =
        ["The move of the game.".to_owned()].into_iter().chain(costs(mistake)).collect::<Vec<_>>().join(" ");
    // At an unmarked move a comment is more likely chat than teaching.
    for comment in record.tree.properties(mistake.node).filter(|property| mistake.is_marked && property.id == Id::C) {
        caption = format!("{caption}\n\n{}", value::escape(&value::text(comment.value())));
    }
    document.nodes[played].set(Id::C, caption);
    document.disarm_quoted_games();
    Some(document.write())
}

fn name_game(record: &Record<'_>, mistake: &Mistake, root: &mut DocumentNode) {
    root.set(Id::GN, format!("Move {}", mistake.number));
    let date = record.date.as_ref().map(|date| date.text.to_string()).unwrap_or_default();
    for (id, text) in [(Id::DT, date), (Id::EV, record.header.text(Id::EV).into_owned())] {
        if !text.is_empty() {
            root.set(id, value::escape(&text));
        }
    }
}

fn costs(mistake: &Mistake) -> impl Iterator<Item = String> {
    let points = mistake.loss.filter(|&loss| loss >= 0.5).map(|loss| format!("It loses {loss:.1} points."));
    let chance =
        mistake.win_rate_before.zip(mistake.win_rate_loss).filter(|&(_, lost)| lost >= 0.01).map(|(before, lost)| {
            format!("{}'s chance falls from {:.0}% to {:.0}%.", mistake.color, before * 100.0, (before - lost) * 100.0)
        });
    points.into_iter().chain(chance)
}

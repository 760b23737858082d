//! Swaps the colours of a record, so that the same players get the same result.

use super::super::write_out::set_provenance;
use super::super::{Fact, Meaning, ProvenDraft, RewriteError, TextEdits};
use super::analysis;
use crate::game::GameView;
use crate::go::{Color, Komi, Outcome, Score, Symmetry};
use crate::record::sgf::{Foreign, Id, value};
use crate::record::{Action, LineHasher, Provenance, Record};

/// Black's properties and White's.
const PAIRS: [[Id; 2]; 9] = {
    use Id::*;
    [[B, W], [AB, AW], [PB, PW], [BR, WR], [BT, WT], [BL, WL], [OB, OW], [TB, TW], [GB, GW]]
};

/// The handicap must have been written as setup.
pub fn swap(before: &ProvenDraft, game: &GameView<'_>) -> Result<ProvenDraft, RewriteError> {
    let (swapped, mut wanted) = before.then_with(game, |edits, record| {
        let is_unread = |id, is_known: bool| record.header.get(id).is_some() && !is_known;
        if is_unread(Id::RE, record.outcome.is_some()) || is_unread(Id::KM, record.komi.is_some()) {
            return Err(RewriteError::NotUnderstood);
        }
        analysis::swap(edits)?;
        swap_properties(edits);
        swap_header(edits, record);
        keep_wording(edits, record);
        Ok(swapped_meaning(record))
    })?;
    // White has no handicap, so what is given for one goes into the komi, and comes out again when it is Black's.
    let settled = swapped.then(game, |edits, record| {
        let given = wanted.compensation() + wanted.rules.bonus.points(record.handicap.compensated);
        let komi = wanted.komi.map(|Komi(points)| Komi(-(points + Score::whole(given as i32))));
        if let Some(komi) = komi.filter(|_| komi != wanted.komi) {
            edits.set_header(Id::KM.name(), &komi.to_string());
        }
        if record.handicap.stones >= 2 && record.handicap.stated < Some(2) {
            edits.set_header(Id::HA.name(), &record.handicap.stones.to_string());
        }
        wanted.komi = komi;
        wanted.compensated_stones = record.handicap.compensated;
        Ok(())
    })?;
    settled.prove(game, &wanted)
}

/// The komi and the compensation are still those before the swap.
fn swapped_meaning(record: &Record<'_>) -> Meaning {
    let hasher = LineHasher::new(record.size, Symmetry::IDENTITY).with_colors_swapped();
    let mut wanted = Meaning::seen_through(hasher, record).apart_from(&[Fact::Handicap]);
    wanted.swap_players();
    if let Some(Outcome::Win(winner, victory)) = record.outcome {
        wanted.outcome = Some(Outcome::Win(winner.opponent(), victory));
    }
    wanted
}

fn swap_properties(edits: &mut TextEdits<'_>) {
    let tree = edits.tree();
    let has_setup = tree.properties(0).any(|property| matches!(property.id, Id::AB | Id::AW));
    for property in (0..tree.nodes().len()).flat_map(|node| tree.properties(node)) {
        let raw = property.value();
        let side = match property.foreign() {
            Some(Foreign::OfColor(other)) => Some(other),
            _ => PAIRS.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|&own| own == property.id)?].name())),
        };
        if let Some(other) = side {
            edits.rename(property, other);
            continue;
        }
        match (property.id, value::color(raw)) {
            // Black starts anyway.
            (Id::PL, Some(Color::White)) if property.node == 0 && !has_setup => edits.remove_property(property),
            (Id::PL, Some(color)) => edits.set_value(property, raw, color.opponent().letter()),
            (Id::V, _) if value::is_real(raw) => edits.set_value(property, raw, analysis::negated(raw)),
            _ => {}
        }
    }
}

fn swap_header(edits: &mut TextEdits<'_>, record: &Record<'_>) {
    if let Some((Outcome::Win(winner, victory), result)) = record.outcome.zip(record.header.get(Id::RE)) {
        // `Resign`, and any remark, keep their spelling.
        let rest = result.value().strip_prefix(winner.letter()).filter(|rest| rest.starts_with('+'));
        let swapped = match rest {
            Some(rest) => [winner.opponent().letter(), rest].concat(),
            None => Outcome::Win(winner.opponent(), victory).to_string(),
        };
        edits.set_value(result, result.value(), swapped);
    }
    let old = Provenance::read(&record.header);
    let announced = record.handicap.stated.filter(|&stones| stones >= 2);
    if let Some(stones) = old.white_handicap {
        edits.set_header(Id::HA.name(), &stones.to_string());
    } else if record.handicap.stones > 0 || announced.is_some() {
        edits.remove_header(Id::HA.name(), record);
    }
    let opening = || record.main_line.iter().map(|step| step.action).filter(|&action| action != Action::Fork);
    let is_bare_problem = record.handicap.stones == 0
        && record.variations.is_empty()
        && opening().next().is_some()
        && opening().all(|action| matches!(action, Action::Set(..)));
    if is_bare_problem || matches!(opening().next(), Some(Action::Move(Color::Black, _))) {
        edits.append(0, "PL[W]");
    }
    // What still holds of the rest is written again when the game is read back.
    let is_white_stone = |action| matches!(action, Action::Set(Some(Color::White), _));
    let first_player = record.moves_with_places().next().map(|(_, color, _)| color);
    let is_plain = first_player == Some(Color::White) && !opening().any(is_white_stone);
    let white_handicap = announced.filter(|&stones| !is_plain || stones != record.handicap.stones);
    let Provenance { source, counts_seki, .. } = old;
    set_provenance(Provenance { source, counts_seki, white_handicap, ..Provenance::default() }, edits);
}

/// Values in words are written anew, and may hold a remark.
fn keep_wording(edits: &mut TextEdits<'_>, record: &Record<'_>) {
    for id in [Id::KM, Id::HA, Id::RE] {
        let Some(raw) = record.header.get(id).map(|property| property.value()) else { continue };
        let keeps_spelling = id == Id::RE && (raw.starts_with("B+") || raw.starts_with("W+"));
        if !keeps_spelling && !Record::is_standard_info(id, raw) {
            edits.note(format!("Original {}[{}] before the colours were swapped", id.name(), value::text(raw)));
        }
    }
}

//! Writes out what a record only implied, once a change has taken away the clue to it.

use super::meaning::{Fact, KomiBasis, Meaning};
use super::names::header_properties;
use super::{RewriteError, TextEdits};
use crate::go::{Color, Point};
use crate::record::sgf::{Id, Kind, value};
use crate::record::{Action, Habits, Play, Provenance, Record, is_setup};

/// Makes the record say each of the `lost` facts as `wanted` has it, as far as SGF can.
pub fn write_out(wanted: &Meaning, lost: &[Fact], edits: &mut TextEdits<'_>, record: &Record<'_>) {
    let mut provenance = Provenance::read(&record.header);
    let is_misread = lost.iter().any(|fact| matches!(fact, Fact::Komi | Fact::Result));
    let is_other_source = record.source.map(|source| source.name()) != wanted.source.map(|source| source.name());
    let has_habits = [record.source, wanted.source].into_iter().flatten().any(|source| source.has_habits());
    // A habit that is still in force would convert whatever is written, so that is settled first.
    let must_name_source = has_habits && is_other_source || is_misread && record.habits.scales_komi;
    if must_name_source && provenance.source.is_none() {
        provenance.source = Some(wanted.source);
        // Other programs know the source's notation only by the clue that is gone.
        if Habits::of(wanted.source, None).scales_komi {
            write_terms(wanted, edits, record);
        }
        return set_provenance(provenance, edits);
    }
    for &fact in lost {
        match fact {
            Fact::KomiBasis => {
                provenance.assumed_komi = wanted.komi.filter(|_| wanted.komi_basis == KomiBasis::Assumed);
                provenance.doubted_komi = wanted.komi.filter(|_| wanted.komi_basis == KomiBasis::Doubted);
            }
            Fact::Rules => provenance.assumed_rules = wanted.rules_assumed.then_some(wanted.rules.set),
            Fact::Compensation if wanted.compensation() == 0 => provenance.compensated_stones = Some(0),
            Fact::Compensation => provenance.compensated_stones = Some(wanted.compensated_stones),
            Fact::Seki => {
                provenance.source = Some(wanted.source);
                provenance.counts_seki = wanted.counts_seki;
            }
            Fact::CutShort => edits.note(Provenance::INCOMPLETE),
            Fact::Text(id) if !wanted.text(id).is_empty() => edits.set_header(id.name(), wanted.text(id)),
            _ => {}
        }
    }
    if is_misread {
        write_terms(wanted, edits, record);
    }
    set_provenance(provenance, edits);
}

/// Both in points, for a komi in stones makes the result one in stones.
fn write_terms(wanted: &Meaning, edits: &mut TextEdits<'_>, record: &Record<'_>) {
    let written = |id| record.header.get(id).map_or("", |property| property.value());
    let komi = if wanted.demands(Fact::Komi) { wanted.komi } else { record.komi };
    if let Some(komi) = komi.filter(|&komi| written(Id::KM).parse() != Ok(komi)) {
        edits.set_header(Id::KM.name(), &komi.to_string());
    }
    let outcome = if wanted.demands(Fact::Result) { wanted.outcome } else { record.outcome };
    let is_in_stones = |outcome| Record::standard_result(written(Id::RE)).is_some_and(|other| other != outcome);
    if let Some(outcome) = outcome.filter(|&outcome| record.outcome != Some(outcome) || is_in_stones(outcome)) {
        edits.set_header(Id::RE.name(), &outcome.to_string());
    }
}

pub fn set_provenance(provenance: Provenance, edits: &mut TextEdits<'_>) {
    let text = provenance.write();
    let old = header_properties(edits.tree(), Provenance::PROPERTY);
    match old.first() {
        Some(&first) if !text.is_empty() => edits.replace(edits.span(first), text),
        Some(&first) => edits.remove_property(first),
        None => edits.append(0, &text),
    }
}

/// Whether the record has handicap stones that are not written as setup.
pub fn has_unwritten_handicap(record: &Record<'_>) -> bool {
    record.handicap.as_moves > 0 || !record.handicap.implied.is_empty()
}

/// Writes as AB the handicap that is played as moves, or that only HA announces.
pub fn write_handicap(edits: &mut TextEdits<'_>, record: &Record<'_>) -> Result<(), RewriteError> {
    let tree = edits.tree();
    let in_main_line = (0..tree.main_line_len()).flat_map(|node| tree.properties(node));
    let moves = in_main_line.filter(|property| property.id.kind() == Kind::Move && !is_setup(property));
    // Some programs refuse setup after the root, but a variation must not get the stones of another.
    let mut opening = record.main_line.iter().take_while(|step| !step.action.is_move());
    let has_fork = opening.any(|step| step.action == Action::Fork);
    let mut stones = record.handicap.implied.clone();
    for played in moves.take(record.handicap.as_moves) {
        match crate::record::read_move(played.value(), record.size).played() {
            Play::Stone(point) if has_fork => edits.replace(edits.span(played), setup(Color::Black, &[point])),
            Play::Stone(point) => {
                stones.push(point);
                edits.remove_move(played);
            }
            _ => edits.remove_move(played),
        }
    }
    match tree.properties(0).find(|property| property.id == Id::AB) {
        Some(placed) => {
            let end = edits.span(placed).end;
            edits.replace(end..end, values(&stones));
        }
        None => edits.append(0, &setup(Color::Black, &stones)),
    }
    if record.handicap.stated.is_none_or(|stated| stated < 2) {
        edits.set_header(Id::HA.name(), &record.handicap.stones.to_string());
    }
    Ok(())
}

fn values(points: &[Point]) -> String {
    points.iter().map(|&point| format!("[{}]", value::write_point(point))).collect()
}

/// AB or AW as SGF; empty if there are no points.
pub fn setup(color: Color, points: &[Point]) -> String {
    if points.is_empty() { String::new() } else { format!("A{}{}", color.letter(), values(points)) }
}

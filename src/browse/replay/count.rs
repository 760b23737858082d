//! The count of a final board, with the dead stones and the komi that the user chooses.

use hyper::StatusCode;
use serde_json::{Value, json};

use super::super::json;
use super::super::refusal::Refusal;
use crate::commands::score::NewTerms;
use crate::game::score::{Basis, Count, CountError, DeadFrom, Rescorer, ResultWorth, Scorer};
use crate::go::{Color, Counting, Komi, Outcome, Point, Regions};
use crate::record::Record;

#[derive(Default)]
pub struct CountQuestion {
    /// `None` takes the players' marks, or else the estimate.
    pub dead: Option<Vec<Point>>,
    /// A stone whose group is to change from alive to dead, or back.
    pub clicked: Option<Point>,
    pub komi: Option<Komi>,
}

/// With what rescoring then starts from.
fn count_with(record: &Record<'_>, dead: Option<&[Point]>) -> Result<(Count, Option<Basis>), Refusal> {
    let given = dead.unwrap_or_default().iter().map(|&point| record.size.name(point)).collect();
    let scorer = Scorer { dead_from: dead.map(|_| DeadFrom::Given), given, counts_all: true, ..Scorer::default() };
    let count = scorer.count(record).map_err(|reason| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, reason))?;
    Ok((count, scorer.basis()))
}

/// The dead stones after a click. A group is the stones of one colour and status that touch or share a territory.
fn with_group_changed(count: &Count, clicked: Point) -> Vec<Point> {
    let stones = &count.board.position;
    let owners = count.owners();
    let is_alike = |point| {
        stones[point].is_some()
            && stones[point] == stones[clicked]
            && count.dead.contains(point) == count.dead.contains(clicked)
    };
    let is_shared = |point| stones[point].is_none() && owners[point].is_some() && owners[point] == owners[clicked];
    let group = Regions::within(stones.size(), [clicked].into_iter(), |point| is_alike(point) || is_shared(point));
    let is_changed = |point| is_alike(point) && group.index(point).is_some();
    stones.size().points().filter(|&point| count.dead.contains(point) != is_changed(point)).collect()
}

pub fn count(record: &Record<'_>, question: &CountQuestion) -> Result<Value, Refusal> {
    let (mut count, mut basis) = count_with(record, question.dead.as_deref())?;
    if let Some(clicked) = question.clicked {
        (count, basis) = count_with(record, Some(&with_group_changed(&count, clicked)))?;
    }
    let rescored = question.komi.map(|komi| {
        let rescored = Some(Rescorer::new(record, Some(&count), None, basis).at(Some(komi)));
        NewTerms { rules: None, komi: Some(komi), rescored }
    });
    let was_played_out = match ResultWorth::of(record, Some(&count)) {
        ResultWorth::Uncounted => !record.outcome.is_some_and(Outcome::ended_early) && count.is_finished(),
        _ => true,
    };
    let count = count.at_komi(question.komi);
    let (tally, terms) = (&count.tally, &count.terms());
    let owners = count.owners();
    let is_open = |&point: &Point| count.board.position[point].is_none() || count.dead.contains(point);
    let territory = |point| owners[point].map(|owner| json::stone(point, Some(owner)));
    let doubt = match was_played_out {
        true => record.is_partial().then_some(CountError::Partial),
        false => Some(CountError::EndedEarly),
    };
    let both = |figure: &dyn Fn(Color) -> u32| Color::BOTH.map(figure);
    let mut parts = match terms.rules.counting {
        Counting::Territory => vec![
            ("Territory", both(&|color| tally.territory[color])),
            ("Prisoners", both(&|color| tally.prisoners[color] + tally.free_stones[color])),
        ],
        Counting::Area => vec![("Stones and territory", both(&|color| tally.area[color]))],
    };
    if terms.compensation() > 0 {
        parts.push(("For the handicap", [0, terms.compensation()]));
    }
    Ok(json!({
        "result": count.outcome.to_string(),
        "confidence": count.confidence.name(),
        "dead_from": count.dead_from.name(),
        "doubt": doubt.map(|reason| reason.to_string()),
        "rescored": rescored.and_then(|terms| terms.describe()),
        "dead": count.dead.iter().map(json::point).collect::<Vec<_>>(),
        "territory": record.size.points().filter(is_open).filter_map(territory).collect::<Vec<_>>(),
        "parts": parts,
        "komi": terms.komi.to_string(),
        "totals": Color::BOTH.map(|color| tally.total(color, terms).to_string()),
    }))
}

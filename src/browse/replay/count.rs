//! The count of a final board, with the dead stones and the komi that the user chooses.

use hyper::StatusCode;
use serde_json::{Value, json};

use super::super::json;
use super::super::refusal::Refusal;
use crate::commands::score::NewTerms;
use crate::game::score::{Count, CountError, CountedPoint, DeadFrom, Rescorer, ResultWorth, Scorer};
use crate::go::{Color, Counting, Grid, Komi, Outcome, Point, PointSet, Score, Tax};
use crate::record::Record;

#[derive(Default)]
pub struct CountQuestion {
    /// Each changes its group from alive to dead, or back, starting from the players' marks or else the estimate.
    pub clicked: Vec<Point>,
    pub komi: Option<Komi>,
}

fn count_with(record: &Record<'_>, dead: Option<&PointSet>) -> Result<Count, Refusal> {
    let given = dead.iter().flat_map(|dead| dead.iter()).map(|point| record.size.name(point)).collect();
    let scorer = Scorer { dead_from: dead.map(|_| DeadFrom::Given), given, counts_all: true, ..Scorer::default() };
    scorer.count(record).map_err(|reason| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, reason))
}

/// The stones of one colour and status that touch this one, also by a diagonal that no other stone is next to.
///
/// The `map` is that before any click, so that a second click finds the same stones.
fn group_of(map: &Grid<CountedPoint>, stone: Point) -> PointSet {
    let status = |point: Point| (map[point].living, map[point].dead);
    let is_empty = |point| status(point) == (None, None);
    let mut group = PointSet::default();
    let mut waiting = Vec::from_iter(Some(stone).filter(|&stone| !is_empty(stone)));
    while let Some(point) = waiting.pop() {
        if map.size().contains(point) && status(point) == status(stone) && !group.contains(point) {
            group.insert(point);
            let is_open =
                |far: &Point| map.size().neighbours(point).filter(|near| far.around().contains(near)).all(is_empty);
            waiting.extend(point.around().into_iter().chain(point.diagonals().into_iter().filter(is_open)));
        }
    }
    group
}

/// `None` if the clicks undo each other.
fn dead_after(own: &Count, clicked: &[Point]) -> Option<PointSet> {
    let map = own.map();
    let either =
        |one: PointSet, other: PointSet| one.difference(&other).iter().chain(other.difference(&one).iter()).collect();
    let changed = clicked.iter().map(|&stone| group_of(&map, stone)).reduce(either)?;
    (!changed.is_empty()).then(|| either(own.lifted(), changed))
}

/// The rows of the table, with Black's and White's points. The first are those that can be counted on the `map`.
fn parts(count: &Count, map: &Grid<CountedPoint>) -> Vec<(&'static str, [f64; 2])> {
    let (tally, terms) = (&count.tally, &count.terms());
    let both = |figure: &dyn Fn(Color) -> u32| Color::BOTH.map(|color| f64::from(figure(color)));
    let on_map = |owner: fn(CountedPoint) -> Option<Color>| {
        both(&|color| map.size().points().filter(|&point| owner(map[point]) == Some(color)).count() as u32)
    };
    let last_points = |color| count.finished.last_points.iter().filter(|&&(owner, _)| owner == color).count() as u32;
    let mut parts = vec![("Territory", on_map(|point| point.scores_for))];
    let mut extras = Vec::new();
    if terms.rules.counting == Counting::Territory {
        parts.push(("Prisoners and dead stones", both(&|color| tally.prisoners[color])));
        extras.push(("Expected from a last ko or move", both(&last_points)));
        extras.push(("Played in cleanup", both(&|color| tally.free_stones[color])));
    } else {
        parts.push(("Stones", on_map(|point| point.living.or(point.added))));
    }
    extras.push(("For the handicap", [0.0, terms.compensation().into()]));
    extras.push((
        "For passing first",
        Color::BOTH.map(|color| Score::halves((terms.button() == Some(color)).into()).to_f64()),
    ));
    let komi = ("Komi", [0.0, terms.komi.0.to_f64()]);
    let rest = Color::BOTH.map(|color| {
        let listed: f64 = parts.iter().chain(&extras).chain([&komi]).map(|(_, points)| points[color as usize]).sum();
        tally.total(color, terms).to_f64() - listed
    });
    extras.push((if terms.rules.tax == Tax::Groups { "Tax on groups" } else { "Marked for both players" }, rest));
    parts.extend(extras.into_iter().filter(|(_, points)| *points != [0.0; 2]).chain([komi]));
    parts
}

/// Why the position may not be a final one.
fn doubt(record: &Record<'_>, own: &Count) -> Option<CountError> {
    let was_played_out = match ResultWorth::of(record, Some(own)) {
        ResultWorth::Uncounted => !record.outcome.is_some_and(Outcome::ended_early) && own.is_finished(),
        _ => true,
    };
    if was_played_out { record.is_partial().then_some(CountError::Partial) } else { Some(CountError::EndedEarly) }
}

pub fn count(record: &Record<'_>, question: &CountQuestion) -> Result<Value, Refusal> {
    let own = count_with(record, None)?;
    let doubt = doubt(record, &own);
    let chosen = dead_after(&own, &question.clicked).map(|dead| count_with(record, Some(&dead))).transpose()?;
    // The user's count is neither sure nor unsure, and owes nothing to the recorded margin.
    let confidence = chosen.is_none().then(|| own.confidence.name());
    let rescored = question.komi.filter(|_| chosen.is_none()).and_then(|komi| {
        let rescored = Some(Rescorer::new(record, Some(&own), None, None).at(Some(komi)));
        NewTerms { rules: None, komi: Some(komi), rescored }.describe()
    });
    let count = chosen.unwrap_or(own).at_komi(question.komi);
    let (map, terms) = (count.map(), count.terms());
    let stones = |color: fn(CountedPoint) -> Option<Color>| -> Vec<_> {
        record.size.points().filter_map(|point| Some(json::stone(point, Some(color(map[point])?)))).collect()
    };
    let expected = count.finished.last_points.iter().filter(|_| terms.rules.counting == Counting::Territory);
    Ok(json!({
        "result": count.outcome.to_string(),
        "confidence": confidence,
        "dead_from": count.dead_from.name(),
        "doubt": doubt.map(|reason| reason.to_string()),
        "rescored": rescored,
        "dead": stones(|point| point.dead),
        "added": stones(|point| point.added),
        "expected_near": Value::from_iter(expected.map(|&(_, point)| record.size.name(point))),
        "territory": stones(|point| point.scores_for),
        "parts": parts(&count, &map),
        "komi": terms.komi.to_string(),
        "totals": Color::BOTH.map(|color| count.tally.total(color, &terms).to_f64()),
    }))
}

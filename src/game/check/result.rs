//! Checks the recorded result against komi, the players' marks and the board.

use crate::game::score::{Agreement, Count, ResultWorth, Tally, Terms};
use crate::go::{Color, Counting, Komi, Outcome, PointSet, RuleSet, Rules, Score};
use crate::record::diagnostic::{Code, Findings, Place};
use crate::record::replay::Replay;
use crate::record::sgf::Id;
use crate::record::{Marks, Record};

/// `replay` stands at the end of the main line.
pub fn check(record: &Record<'_>, replay: &Replay, findings: &mut Findings) {
    let is_possible = check_margin(record, replay, findings);
    if let Some(marks) = record.marks()
        && check_marks(record, &marks, replay, findings)
        && is_possible
    {
        check_marked_result(record, &marks, replay, findings);
    }
}

fn result_offset(record: &Record<'_>) -> u32 {
    record.header.get(Id::RE).map_or(0, |property| property.offset)
}

fn check_margin(record: &Record<'_>, replay: &Replay, findings: &mut Findings) -> bool {
    let (Some(outcome), Some(komi)) = (record.outcome, record.komi.filter(|_| !record.komi_doubted)) else {
        return true;
    };
    let Some(lead) = outcome.lead() else { return true };
    let on_board = lead + komi.0;
    // Long cycles end as draws, and players agree on them.
    let may_differ = outcome == Outcome::Draw && replay.line().passes < 2;
    let most = Score::whole(2 * record.size.area() as i32 + replay.line().moves as i32);
    if !ResultWorth::fits_komi(record) && !may_differ {
        findings.add(
            Code::ImpossibleMargin,
            result_offset(record),
            format_args!("{outcome} cannot come from komi {komi}"),
        );
    } else if on_board.abs() > most {
        findings.add(
            Code::ImpossibleMargin,
            result_offset(record),
            format_args!("{outcome} is more than the board can give"),
        );
    } else {
        return true;
    }
    false
}

fn check_marks(record: &Record<'_>, marks: &Marks, replay: &Replay, findings: &mut Findings) -> bool {
    let mut report = |points: PointSet, what: &str| {
        let Some(point) = points.first() else { return true };
        let place = Place { point: Some(point), ..marks.offset.into() };
        findings.add(Code::TerritoryConflict, place, format_args!("{} {what}", record.size.name(point)));
        false
    };
    let stones = replay.board().stones();
    report(marks.points[Color::Black].intersection(&marks.points[Color::White]), "is marked for both players")
        && Color::BOTH.into_iter().all(|color| {
            let theirs = &marks.points[color.opponent()];
            let is_by_area = record.rules.counting == Counting::Area || record.rules_assumed;
            let bordering = theirs.difference(&stones[color.opponent()]).surroundings();
            report(
                stones[color].difference(theirs).intersection(&bordering),
                "is left alive, but touches the opponent's marked territory",
            ) && (is_by_area
                || report(
                    stones[color].intersection(&marks.points[color]),
                    "is a stone, but is marked as its owner's territory",
                ))
        })
}

fn check_marked_result(record: &Record<'_>, marks: &Marks, replay: &Replay, findings: &mut Findings) {
    let Some(recorded) = record.outcome.filter(|outcome| outcome.lead().is_some()) else { return };
    if record.komi.is_none() || record.is_cut_short() || replay.line().is_unreliable {
        return;
    }
    let tally = Tally::from_marks(replay.board().stones(), &marks.points, replay.line().captures);
    let terms = Terms::of(record, replay.line());
    let counted = tally.outcome(&terms);
    if counted != recorded && tally.likelier_rules(record, terms).is_none() && !tally.may_lack_penalty(record, &terms) {
        let cause = likely_cause(&tally, &terms, recorded);
        findings.add(
            Code::MarksMismatch,
            marks.offset,
            format_args!("the marks count to {counted}, but RE says {recorded}{cause}"),
        );
    }
}

/// For `--check-scores`.
pub fn check_count(record: &Record<'_>, count: &Count, findings: &mut Findings) {
    let Some(recorded) = record.outcome else { return };
    if let Some(komi) = count.likelier_komi(record) {
        let at = record.header.get(Id::KM).map_or(0, |property| property.offset);
        let message = format_args!("the board and {recorded} point to komi {komi}, not {}", count.terms().komi);
        findings.add(Code::KomiMismatch, at, message);
    } else if count.agreement(record) == Some(Agreement::Mismatch) {
        let counted = count.outcome;
        let cause = likely_cause(&count.tally, &count.terms(), recorded);
        let message = format_args!("the board counts to {counted}, but RE says {recorded}{cause}");
        findings.add(Code::ResultMismatch, result_offset(record), message);
    }
}

fn other_counting(tally: &Tally, terms: &Terms, recorded: Outcome) -> Option<&'static str> {
    let (name, sets) = match terms.rules.counting {
        Counting::Territory => ("area", &[RuleSet::Chinese, RuleSet::Aga, RuleSet::NewZealand][..]),
        Counting::Area => ("territory", &[RuleSet::Japanese][..]),
    };
    sets.iter().any(|&set| tally.outcome(&Terms { rules: set.into(), ..*terms }) == recorded).then_some(name)
}

/// A clause that names the one change which would explain the recorded result; empty if none does.
fn likely_cause(tally: &Tally, terms: &Terms, recorded: Outcome) -> String {
    let (Some(counted), Some(recorded_lead)) = (tally.outcome(terms).lead(), recorded.lead()) else {
        return String::new();
    };
    let bonuses = [RuleSet::Chinese, RuleSet::Aga, RuleSet::NewZealand].map(|set| Rules::from(set).bonus);
    let bonus = bonuses
        .into_iter()
        .find(|&bonus| tally.outcome(&Terms { rules: Rules { bonus, ..terms.rules }, ..*terms }) == recorded);
    let komi = Komi(terms.komi.0 + counted - recorded_lead);
    let is_usual_komi = [0, 1, 9, 11, 13, 15].map(Score::halves).contains(&komi.0) || komi.0 == -terms.komi.0;
    if counted == -recorded_lead {
        "; the winner may be swapped".to_owned()
    } else if let Some(bonus) = bonus {
        format!("; a handicap compensation of {} would explain it", bonus.points(terms.handicap))
    } else if let Some(name) = other_counting(tally, terms, recorded) {
        let or_komi = if is_usual_komi { format!(", as would komi {komi}") } else { String::new() };
        format!("; {name} counting would explain it{or_komi}")
    } else if is_usual_komi {
        format!("; komi {komi} would explain it")
    } else {
        String::new()
    }
}

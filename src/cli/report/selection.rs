//! Says which games a page is about, for a figure misleads without that.

use std::fmt::Display;

use crate::corpus::filter::{Bounds, Filter, WantedName, Winner};
use crate::corpus::input::base_name;
use crate::corpus::{Corpus, RunTotals};
use crate::game::search::Search;
use crate::record::diagnostic::text::{Counted, game_name, grouped};

/// How a report names files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileNames {
    /// As they were given, to open them by.
    WithFolders,
    /// For a page, which is handed on and must not give away its author's folders.
    Bare,
}

impl FileNames {
    pub fn of_game(self, file: &str, number: u32) -> String {
        game_name(if self == FileNames::Bare { base_name(file) } else { file }, number)
    }
}

/// Such as `12 of 400 games`.
pub fn describe_taken(totals: RunTotals) -> String {
    match totals.taken() {
        taken if taken < totals.games => format!("{} of {}", grouped(taken), Counted(totals.games, "game")),
        _ => format!("{}, all that were read", Counted(totals.games, "game")),
    }
}

/// Each thing that a game had to be, in a few words.
pub fn describe_conditions(corpus: &Corpus, totals: RunTotals) -> Vec<String> {
    let mut conditions = describe_filter(corpus.filter());
    if corpus.adding_up().is_unique {
        let alike = if corpus.likeness.similar { ", even where its transcriptions differ a little" } else { "" };
        let left_out = Counted(totals.duplicates, "duplicate");
        conditions.push(format!("unique: one record of each game{alike} ({left_out} left out)"));
    } else {
        conditions.push("every record counts, also a second one of the same game".to_owned());
    }
    if let Some(shard) = corpus.shard() {
        conditions.push(format!("only shard {shard} of the games"));
    }
    conditions
}

fn describe_filter(filter: &Filter) -> Vec<String> {
    // Every field is named, so that a new filter cannot be left off the page.
    let Filter {
        player,
        black,
        white,
        winner,
        event,
        file,
        date,
        size,
        rules,
        komi,
        handicap,
        rank,
        ending,
        moves,
        verdict,
        pattern,
        split,
    } = filter;
    let name = |wanted: &WantedName| wanted.name().to_owned();
    let winner_name = |winner: &Winner| match winner {
        Winner::Color(color) => color.to_string(),
        Winner::Player(wanted) => name(wanted),
    };
    let conditions = [
        any_of("played by", player, name),
        any_of("Black was", black, name),
        any_of("White was", white, name),
        any_of("won by", winner, winner_name),
        any_of("the event's name has", event, |part| format!("“{part}”")),
        any_of("the file's name has", file, |part| format!("“{}”", base_name(part))),
        any_of("date", date, |days| range(days, "earlier", "later")),
        any_of("board", size, |size| format!("{}x{}", size.columns(), size.rows())),
        any_of("rules", rules, |set| set.name().to_owned()),
        any_of("komi", komi, |komi| range(komi, "less", "more")),
        any_of("handicap", handicap, |stones| range(stones, "less", "more")),
        any_of("both players ranked", rank, |ranks| range(ranks, "weaker", "stronger")),
        any_of("ending", ending, |ending| ending.name().to_owned()),
        any_of("moves", moves, |moves| range(moves, "fewer", "more")),
        any_of("verdict", verdict, |verdict| verdict.name().to_owned()),
        describe_patterns(pattern),
        any_of("split", split, |split| split.name().to_owned()),
    ];
    conditions.into_iter().flatten().collect()
}

fn any_of<T>(label: &str, values: &[T], describe: impl Fn(&T) -> String) -> Option<String> {
    let values: Vec<_> = values.iter().map(describe).collect();
    (!values.is_empty()).then(|| format!("{label} {}", values.join(", or ")))
}

fn range<T: Display + PartialEq>(bounds: &Bounds<T>, below: &str, above: &str) -> String {
    match (&bounds.least, &bounds.most) {
        (Some(least), Some(most)) if least == most => least.to_string(),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("{least} or {above}"),
        (None, Some(most)) => format!("{most} or {below}"),
        (None, None) => "of any known value".to_owned(),
    }
}

/// The page draws them.
fn describe_patterns(patterns: &[Search]) -> Option<String> {
    match patterns {
        [] => None,
        [_] => Some("with this pattern, in either colour".to_owned()),
        _ => Some("with one of these patterns, in either colour".to_owned()),
    }
}

//! The `--only-...` filters that `export`, `score`, `stats` and `select` share.

use std::fmt::Display;
use std::str::FromStr;

use crate::check::Verdict;
use crate::game::Game;
use crate::go::{Color, Ending, Komi, Outcome, RuleSet, Size};
use crate::record::{Day, Rank, Record, rules_named};
use crate::suggest;

/// `A..B`, `A..`, `..B` or `A`. Both ends are included.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<T> {
    pub least: Option<T>,
    pub most: Option<T>,
}

impl<T: Copy + Ord> Bounds<T> {
    fn contains(&self, value: T) -> bool {
        self.least.is_none_or(|least| least <= value) && self.most.is_none_or(|most| value <= most)
    }
}

impl<T: FromStr<Err: Display>> FromStr for Bounds<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Bounds<T>, String> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let end =
            |end: &str| (!end.is_empty()).then(|| end.parse().map_err(|error: T::Err| error.to_string())).transpose();
        Ok(Bounds { least: end(least.trim())?, most: end(most.trim())? })
    }
}

/// A reversed range would match nothing, and say nothing.
pub fn ordered<T: FromStr<Err: Display> + Ord>(text: &str) -> Result<Bounds<T>, String> {
    match text.parse()? {
        Bounds { least: Some(least), most: Some(most) } if least > most => {
            Err("the range starts above its end".to_owned())
        }
        bounds => Ok(bounds),
    }
}

fn dates(text: &str) -> Result<Bounds<Day>, String> {
    match text.parse::<Bounds<Day>>()? {
        Bounds { least: Some(least), most: Some(most) } if least > most.latest() => {
            Err("the range starts after its end".to_owned())
        }
        Bounds { least, most } => Ok(Bounds { least, most: most.map(Day::latest) }),
    }
}

fn rule_set(name: &str) -> Result<RuleSet, String> {
    let named = RuleSet::ALL.into_iter().find(|set| set.name() == name).or_else(|| Some(rules_named(name)?.set));
    named.ok_or_else(|| suggest::unknown("rule set", name, RuleSet::ALL.map(RuleSet::name)))
}

/// A game must pass every filter that is given, by any one of its values. An unknown value passes none.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None, next_help_heading = "Filters (a RANGE is A..B, A.., ..B or one value; commas list alternatives)")]
pub struct Filter {
    /// Games of this player, in any letter case; repeat the flag for several
    #[arg(long, value_name = "NAME")]
    only_player: Vec<String>,
    /// Games begun in this range, such as 2019..2021-06
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = dates)]
    only_date: Vec<Bounds<Day>>,
    /// Games on these boards, such as 19 or 13x7
    #[arg(long, value_name = "SIZE", value_delimiter = ',')]
    only_size: Vec<Size>,
    /// Games under these rules, stated or assumed
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = rule_set)]
    only_rules: Vec<RuleSet>,
    /// Games with this komi
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = ordered::<Komi>, allow_hyphen_values = true)]
    only_komi: Vec<Bounds<Komi>>,
    /// Games with this many handicap stones; 0 is an even game
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = ordered::<u32>)]
    only_handicap: Vec<Bounds<u32>>,
    /// Games with both players in this range of ranks, such as 5k..3d or 1p..
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = ordered::<Rank>)]
    only_rank: Vec<Bounds<Rank>>,
    /// Games that ended this way
    #[arg(long, value_name = "ENDING", value_delimiter = ',')]
    only_ending: Vec<Ending>,
    /// Games of this many moves
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = ordered::<u32>)]
    only_moves: Vec<Bounds<u32>>,
    /// Games with this verdict
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    only_verdict: Vec<Verdict>,
}

impl Filter {
    pub fn passes(&self, game: &Game<'_>) -> bool {
        self.failed_by(game).is_none()
    }

    /// The name of the first filter that the game does not pass.
    pub fn failed_by(&self, game: &Game<'_>) -> Option<&'static str> {
        fn fails<T>(name: &'static str, wanted: &[T], holds: impl Fn(&T) -> Option<bool>) -> Option<&'static str> {
            (!wanted.is_empty() && !wanted.iter().any(|value| holds(value) == Some(true))).then_some(name)
        }
        let record = game.record();
        let plays = |record: &Record<'_>, name: &str| {
            Color::BOTH.iter().any(|&color| record.player(color).to_lowercase() == name.trim().to_lowercase())
        };
        let is_ranked = |color, ranks: &Bounds<Rank>| Some(ranks.contains(record?.rank(color)?));
        fails("only-verdict", &self.only_verdict, |&verdict| Some(game.verdict() == verdict))
            .or_else(|| fails("only-player", &self.only_player, |name| Some(plays(record?, name))))
            .or_else(|| fails("only-date", &self.only_date, |days| Some(days.contains(record?.date.as_ref()?.first))))
            .or_else(|| fails("only-size", &self.only_size, |&size| Some(record?.size == size)))
            .or_else(|| fails("only-rules", &self.only_rules, |&set| Some(record?.rules.set == set)))
            .or_else(|| fails("only-komi", &self.only_komi, |komi| Some(komi.contains(record?.komi?))))
            .or_else(|| {
                fails("only-handicap", &self.only_handicap, |stones| Some(stones.contains(record?.handicap.stones)))
            })
            .or_else(|| {
                fails("only-rank", &self.only_rank, |ranks| {
                    Some(is_ranked(Color::Black, ranks)? && is_ranked(Color::White, ranks)?)
                })
            })
            .or_else(|| {
                fails("only-ending", &self.only_ending, |&ending| {
                    Some(record?.outcome.and_then(Outcome::ending)? == ending)
                })
            })
            .or_else(|| fails("only-moves", &self.only_moves, |moves| Some(moves.contains(game.content?.1.moves))))
    }
}

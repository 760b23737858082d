//! The `--only-...` flags that the commands share.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;

use strum::VariantArray;

use super::super::search::read_pattern;
use super::values::KomiList;
use crate::corpus::CorpusOptions;
use crate::corpus::filter::{Bounds, Filter, WantedName, Winner};
use crate::corpus::output::ensure_not_output;
use crate::game::search::{Search, SearchScope};
use crate::game::{Split, SplitShares};
use crate::go::{Color, Ending, Komi, RuleSet, Size};
use crate::record::diagnostic::text::harmless;
use crate::record::diagnostic::{Verdict, suggest};
use crate::record::name::folded;
use crate::record::{Day, Rank, rules_named};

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
        days => Ok(days),
    }
}

fn whole_numbers(text: &str) -> Result<Bounds<u32>, String> {
    let is_wrong = |end: &&str| !end.is_empty() && end.parse::<u32>().is_err();
    match text.splitn(2, "..").map(str::trim).find(is_wrong) {
        Some(end) => Err(format!("`{end}` is not a whole number from 0, such as 2 or 150")),
        None => ordered(text),
    }
}

#[derive(Clone, Debug)]
struct MoveRanges(Vec<Bounds<u32>>);

/// Commas part the ranges, but nobody means a list by `1,200` or `2,000`.
fn move_ranges(text: &str) -> Result<MoveRanges, String> {
    let thousands = regex_lite::Regex::new(r"\b(1),(\d{3})\b|\b(\d+),(0\d\d)\b").expect("the pattern is valid");
    thousands.replace_all(text, "$1$2$3$4").split(',').map(whole_numbers).collect::<Result<_, _>>().map(MoveRanges)
}

fn komi_ranges(text: &str) -> Result<KomiList<Bounds<Komi>>, String> {
    KomiList::parse(text, ordered)
}

fn rule_set(name: &str) -> Result<RuleSet, String> {
    let named =
        RuleSet::VARIANTS.iter().copied().find(|set| set.name() == name).or_else(|| Some(rules_named(name)?.set));
    named.ok_or_else(|| suggest::unknown("rule set", name, RuleSet::VARIANTS.iter().copied().map(RuleSet::name)))
}

fn winner(name: &str) -> Winner {
    match folded(name).as_str() {
        "b" | "black" => Winner::Color(Color::Black),
        "w" | "white" => Winner::Color(Color::White),
        _ => Winner::Player(WantedName::new(name)),
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
#[command(about = None, long_about = None, next_help_heading = "Filters (a RANGE is A..B, A.., ..B or one value; commas list alternatives)")]
pub struct FilterArgs {
    /// Games of this player, in any letter case; repeat the flag for several
    #[arg(long, value_name = "NAME")]
    only_player: Vec<String>,
    /// Games in which this player had Black
    #[arg(long, value_name = "NAME")]
    only_black: Vec<String>,
    /// Games in which this player had White
    #[arg(long, value_name = "NAME")]
    only_white: Vec<String>,
    /// Games won by black, by white, or by the player of this name
    #[arg(long, value_name = "WHO")]
    only_winner: Vec<String>,
    /// Games whose event holds this text, in any letter case; a number in it matches only whole
    #[arg(long, value_name = "TEXT")]
    only_event: Vec<String>,
    /// Games whose file has this text in its path, in any letter case
    #[arg(long, value_name = "TEXT")]
    only_file: Vec<String>,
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
    #[arg(long, value_name = "RANGE", value_parser = komi_ranges, allow_hyphen_values = true)]
    only_komi: Vec<KomiList<Bounds<Komi>>>,
    /// Games with this many handicap stones; 0 is an even game
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = whole_numbers)]
    only_handicap: Vec<Bounds<u32>>,
    /// Games with both players in this range of ranks, such as 5k..3d or 1p..
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = ordered::<Rank>)]
    only_rank: Vec<Bounds<Rank>>,
    /// Games that ended this way
    #[arg(long, value_name = "ENDING", value_delimiter = ',')]
    only_ending: Vec<Ending>,
    /// Games of this many moves
    #[arg(long, value_name = "RANGE", value_parser = move_ranges)]
    only_moves: Vec<MoveRanges>,
    /// Games with this verdict
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    only_verdict: Vec<Verdict>,
    /// Games whose main line has the pattern in FILE, as `search` finds it
    #[arg(long, value_name = "FILE")]
    only_pattern: Vec<PathBuf>,
    /// Games of this split, which their first 50 stones decide
    #[arg(long, value_name = "SPLIT", value_delimiter = ',')]
    only_split: Vec<Split>,
    #[command(flatten)]
    split: SplitArgs,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SplitArgs {
    /// The proportions of the splits [default: 90:5:5]
    #[arg(long, value_name = "TRAIN:VALIDATION:TEST")]
    split: Option<SplitShares>,
}

impl SplitArgs {
    pub fn added_to(&self, mut options: CorpusOptions) -> CorpusOptions {
        options.reader.0.split = self.split;
        options
    }
}

impl FilterArgs {
    pub fn added_to(&self, options: CorpusOptions) -> anyhow::Result<CorpusOptions> {
        Ok(self.split.added_to(CorpusOptions { filter: self.build(&options.outputs)?, ..options }))
    }

    /// `outputs` are the files that the run will write.
    fn build(&self, outputs: &[PathBuf]) -> anyhow::Result<Filter> {
        self.only_pattern.iter().try_for_each(|file| ensure_not_output(file, "holds the pattern", outputs))?;
        let wanted = |names: &[String]| names.iter().map(|name| WantedName::new(name)).collect();
        let search = |path: &PathBuf| Ok(Search::new(read_pattern(path)?, SearchScope::default()));
        Ok(Filter {
            player: wanted(&self.only_player),
            black: wanted(&self.only_black),
            white: wanted(&self.only_white),
            winner: self.only_winner.iter().map(|name| winner(name)).collect(),
            event: self.only_event.clone(),
            file: self.only_file.clone(),
            date: self.only_date.clone(),
            size: self.only_size.clone(),
            rules: self.only_rules.clone(),
            komi: KomiList::joined(&self.only_komi),
            handicap: self.only_handicap.clone(),
            rank: self.only_rank.clone(),
            ending: self.only_ending.clone(),
            moves: self.only_moves.iter().flat_map(|ranges| ranges.0.clone()).collect(),
            verdict: self.only_verdict.clone(),
            pattern: self.only_pattern.iter().map(search).collect::<anyhow::Result<_>>()?,
            split: self.only_split.clone(),
        })
    }
}

/// After a run, says which names no game had. A closed standard error is no reason to fail.
pub fn warn_of_unknown_names(filter: &Filter) {
    unknown_names(filter).for_each(|warning| _ = writeln!(io::stderr(), "warning: {warning}"));
}

/// A warning for each.
pub fn unknown_names(filter: &Filter) -> impl Iterator<Item = String> {
    filter.names().filter_map(|wanted| {
        let nearest: Vec<_> = wanted.suggestions()?.iter().map(|name| format!("`{name}`")).collect();
        let hint = if nearest.is_empty() { String::new() } else { format!("; did you mean {}?", nearest.join(" or ")) };
        Some(harmless(&format!("no player is called `{}`{hint}", wanted.name())).into_owned())
    })
}

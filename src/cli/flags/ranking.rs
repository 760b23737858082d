//! The flags that make, choose and order the rows of a table of figures.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::misuse::Misuse;
use crate::corpus::groups::{By, Figure, Ranking};

super::values::flag_values!(By {
    Player "player" "Each game counts for both of its players",
    Opponent "opponent" "The other player; wins are those scored against that opponent",
    Color "color" "The colour that the player had",
    Decade "decade",
    Year "year",
    Month "month",
    Komi "komi",
    Handicap "handicap",
    Size "size",
    Rules "rules",
    Rank "rank" "Black's rank; from a player's side, that player's",
    RankDifference "rank-difference" "White's rank less Black's; from a player's side, that player's less the opponent's",
    Event "event",
    Opening "opening" "The first --depth moves, the same under rotation and reflection",
    Position "position" "The stones after --depth moves, in whatever order they came",
    Ending "ending",
    Source "source" "The server or program that wrote the record",
});

#[derive(clap::Args, Clone, Debug)]
pub struct GroupingArgs {
    /// Give a row for each group of games that these keys make
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    pub by: Vec<By>,
    /// How many moves make an opening or a position
    #[arg(long, value_name = "MOVES", default_value = "4", value_parser = clap::value_parser!(u16).range(1..))]
    pub depth: u16,
}

impl ValueEnum for Figure {
    fn value_variants<'a>() -> &'a [Figure] {
        <Figure as strum::VariantArray>::VARIANTS
    }

    /// The names of the columns work too.
    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Figure::Games => PossibleValue::new("games"),
            Figure::Wins => PossibleValue::new("wins").alias("black_wins"),
            Figure::Losses => PossibleValue::new("losses").alias("white_wins"),
            Figure::Points => PossibleValue::new("points"),
            Figure::WinRate => PossibleValue::new("win-rate").alias("win_rate"),
            Figure::WinRateLow => PossibleValue::new("win-rate-low").alias("win_rate_low"),
            Figure::MeanMoves => PossibleValue::new("moves").alias("mean_moves"),
            Figure::MeanMargin => PossibleValue::new("margin").alias("mean_margin"),
            Figure::MeanCaptures => PossibleValue::new("captures").alias("mean_captures"),
            Figure::Share => PossibleValue::new("share"),
            Figure::ReviewedGames => PossibleValue::new("reviewed").alias("reviewed_games"),
            Figure::MeanLoss => PossibleValue::new("mean-loss").alias("mean_loss"),
            Figure::MistakeRate => PossibleValue::new("mistake-rate").alias("mistake_rate"),
            Figure::OpeningLoss => PossibleValue::new("opening-loss").alias("opening_loss"),
            Figure::MiddleGameLoss => PossibleValue::new("middle-game-loss").alias("middle_game_loss"),
            Figure::EndgameLoss => PossibleValue::new("endgame-loss").alias("endgame_loss"),
        })
    }
}

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Rows")]
pub struct RankingArgs {
    /// Leave out the rows with fewer games
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    /// Put the rows in order of this figure, the highest first
    #[arg(long, value_name = "FIGURE")]
    sort: Option<Figure>,
    /// Put the lowest first
    #[arg(long, requires = "sort")]
    ascending: bool,
    /// Keep the first N rows; without --sort, those with the most games
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// Sort and keep the rows within each value of this key, such as decade
    #[arg(long, value_name = "KEY", hide_possible_values = true)]
    per: Option<By>,
}

impl RankingArgs {
    pub fn is_given(&self) -> bool {
        self.min_games.is_some() || self.sort.is_some() || self.top.is_some()
    }

    /// The keys of `--by`, and before them that of `--per` if it is not among them.
    pub fn with_per(&self, by: &[By]) -> Result<Vec<By>> {
        ensure!(self.per.is_none() || !by.is_empty(), Misuse::needs("per", &["by"]));
        Ok(self.per.filter(|per| !by.contains(per)).into_iter().chain(by.iter().copied()).collect())
    }

    pub fn check_share(&self, has_shares: bool) -> Result<()> {
        ensure!(
            has_shares || self.sort != Some(Figure::Share),
            Misuse::invalid("sort share", "only a search by groups has shares")
        );
        ensure!(!has_shares || !self.needs_reviews(), "only `stats` adds up reviews");
        Ok(())
    }

    pub fn needs_reviews(&self) -> bool {
        self.sort.is_some_and(Figure::is_of_reviews)
    }

    pub fn build(&self) -> Ranking {
        Ranking {
            least_games: self.min_games.unwrap_or(0),
            figure: self.sort,
            is_ascending: self.ascending,
            top: self.top.map(usize::from),
            per: self.per,
        }
    }
}

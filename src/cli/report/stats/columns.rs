//! The figures in a table of groups. Each is declared once, for programs and for people.

use super::super::listing::{Heading, percent};
use super::TableKind;
use super::mistakes::loss_columns;
use super::standings::standing_columns;
use crate::corpus::groups::{By, GroupRow, GroupTotals, Swept, WinRate};
use crate::corpus::table::{Cell, Column, ColumnType, Number, Value};
use crate::go::{Color, Komi};
use crate::record::diagnostic::text::grouped;

const MEAN_PLACES: i32 = 2;
const ASSUMED_KOMI: &str = "assumed_komi_games";
const ASSUMED_RULES: &str = "assumed_rules_games";

/// How a figure is taken from a row, which also says how it is written.
#[derive(Clone, Copy)]
pub enum FigureSource {
    Count(fn(&GroupRow<'_>) -> Option<u64>),
    Mean(fn(&GroupRow<'_>) -> Option<f64>),
    /// A mean of which people see the hundredths too.
    Points(fn(&GroupRow<'_>) -> Option<f64>),
    /// Whole or half points.
    Halves(fn(&GroupRow<'_>) -> f64),
    Komi(fn(&GroupRow<'_>) -> Option<Komi>),
    Share(fn(&GroupRow<'_>) -> Option<f64>),
    Rate(fn(&GroupRow<'_>) -> Option<WinRate>),
    /// People see the whole interval in this place.
    RateLow(fn(&GroupRow<'_>) -> Option<WinRate>),
    RateHigh(fn(&GroupRow<'_>) -> Option<WinRate>),
}

#[derive(Clone, Copy)]
pub struct GroupColumn {
    pub name: &'static str,
    meaning: &'static str,
    source: FigureSource,
    /// `None` if people are not shown it.
    pub heading: Option<Heading>,
}

/// Whose wins a table gives, and in which columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wins {
    ByColor,
    ByPlayer,
    /// Scripts read `black_wins` and `white_wins` from a table of one player, so that player's own come last.
    Both,
}

pub fn column(name: &'static str, source: FigureSource, meaning: &'static str) -> GroupColumn {
    GroupColumn { name, meaning, source, heading: None }
}

impl GroupColumn {
    pub fn shown(self, title: &'static str) -> GroupColumn {
        GroupColumn { heading: Some(Heading::figure(title)), ..self }
    }

    pub fn spare(self, title: &'static str) -> GroupColumn {
        GroupColumn { heading: Some(Heading::figure(title).spare()), ..self }
    }

    pub fn typed(&self) -> Column {
        let kind = if let FigureSource::Count(_) = self.source { ColumnType::Integer } else { ColumnType::Decimal };
        Column::new(self.name, kind, self.meaning)
    }

    pub fn give(&self, row: &GroupRow<'_>, take: &mut impl FnMut(Value<'_>)) {
        match self.source {
            FigureSource::Count(count) => count(row).give(take),
            FigureSource::Mean(mean) | FigureSource::Points(mean) => {
                mean(row).map(|mean| Number::rounded(mean, MEAN_PLACES)).give(take)
            }
            FigureSource::Halves(points) => Number(points(row)).give(take),
            FigureSource::Komi(komi) => komi(row).give(take),
            FigureSource::Share(share) => share(row).map(Number::rate).give(take),
            FigureSource::Rate(rate) => rate(row).map(|rate| Number::rate(rate.rate)).give(take),
            FigureSource::RateLow(rate) => rate(row).map(|rate| Number::rate(rate.low)).give(take),
            FigureSource::RateHigh(rate) => rate(row).map(|rate| Number::rate(rate.high)).give(take),
        }
    }

    pub fn text(&self, row: &GroupRow<'_>) -> String {
        let text = match self.source {
            FigureSource::Count(count) => count(row).map(grouped),
            FigureSource::Mean(mean) => mean(row).map(|mean| format!("{mean:.1}")),
            FigureSource::Points(mean) => mean(row).map(|mean| format!("{mean:.2}")),
            FigureSource::Halves(points) => Some(points(row).to_string()),
            FigureSource::Komi(komi) => komi(row).map(|komi| komi.to_string()),
            FigureSource::Share(share) => share(row).map(percent),
            FigureSource::Rate(rate) => rate(row).map(|rate| percent(rate.rate)),
            FigureSource::RateLow(rate) | FigureSource::RateHigh(rate) => rate(row).map(interval_text),
        };
        text.unwrap_or_default()
    }
}

fn interval_text(rate: WinRate) -> String {
    format!("{}–{}", percent(rate.low), percent(rate.high))
}

/// The rate and its interval, as people read them.
pub fn rate_texts(totals: &GroupTotals) -> [String; 2] {
    totals.win_rate().map(|rate| [percent(rate.rate), interval_text(rate)]).unwrap_or_default()
}

/// The columns that follow the keys.
pub fn group_columns(wins: Wins, kind: TableKind, is_rescored: bool) -> Vec<GroupColumn> {
    let mut columns = match kind {
        TableKind::Results => [&result_columns(wins)[..], &loss_columns()].concat(),
        TableKind::Shares => share_columns().to_vec(),
        TableKind::Sweep => {
            let mut columns = result_columns(wins);
            columns.iter_mut().for_each(give_way_to_sweep);
            columns.extend(sweep_columns());
            columns
        }
    };
    columns.extend(guess_columns());
    if kind == TableKind::Results && wins != Wins::ByColor {
        columns.extend(standing_columns(is_rescored));
    }
    columns
}

fn guess_columns() -> [GroupColumn; 2] {
    [
        column(
            ASSUMED_KOMI,
            FigureSource::Count(|row| Some(row.totals.assumed_komi)),
            "Those of the `games` whose komi is assumed or doubted.",
        ),
        column(
            ASSUMED_RULES,
            FigureSource::Count(|row| Some(row.totals.assumed_rules)),
            "Those of the `games` whose rules are assumed.",
        ),
    ]
}

/// People see how many values of a key were guessed, if any was.
pub fn show_guesses(columns: &mut [GroupColumn], keys: &[By], rows: &[GroupRow<'_>]) {
    for column in columns {
        let (key, title) = match column.name {
            ASSUMED_KOMI => (By::Komi, "komi guessed"),
            ASSUMED_RULES => (By::Rules, "rules guessed"),
            _ => continue,
        };
        let is_any = matches!(column.source, FigureSource::Count(count) if rows.iter().any(|row| count(row) > Some(0)));
        if keys.contains(&key) && is_any {
            *column = column.shown(title);
        }
    }
}

fn result_columns(wins: Wins) -> Vec<GroupColumn> {
    use FigureSource::{Count, Mean, Rate, RateHigh, RateLow};
    let rate = |row: &GroupRow<'_>| row.totals.win_rate();
    let by_color = [
        column("black_wins", Count(|row| Some(row.totals.wins_by_color[Color::Black])), "The games that Black won.")
            .shown("Black wins"),
        column("white_wins", Count(|row| Some(row.totals.wins_by_color[Color::White])), "The games that White won.")
            .shown("White wins"),
    ];
    let by_player = [
        column("wins", Count(|row| Some(row.totals.wins)), "The games that the player won.").shown("wins"),
        column("losses", Count(|row| Some(row.totals.losses)), "The games that the player lost.").shown("losses"),
    ];
    let mut columns =
        vec![column("games", Count(|row| Some(row.totals.games)), "The games in the group.").shown("games")];
    columns.extend(if wins == Wins::ByPlayer { by_player } else { by_color });
    columns.extend([
        column("draws", Count(|row| Some(row.totals.draws)), "The drawn games.").spare("draws"),
        column("other", Count(|row| Some(row.totals.other())), "The games that are void or have no known result.")
            .spare("other"),
        column("win_rate", Rate(rate), "The share of the decided games that Black, or the player, won.")
            .shown(if wins == Wins::ByColor { "Black's rate" } else { "win rate" }),
        column("win_rate_low", RateLow(rate), "The lower end of its 95% interval.").shown("95% interval"),
        column("win_rate_high", RateHigh(rate), "The upper end of its 95% interval."),
        column("mean_moves", Mean(|row| row.totals.mean_moves()), "The mean number of moves.").spare("moves"),
        column("mean_margin", Mean(|row| row.totals.mean_margin()), "The mean margin of the counted games.")
            .spare("margin"),
        column("mean_captures", Mean(|row| row.totals.mean_captures()), "The mean number of stones captured.")
            .spare("captures"),
    ]);
    if wins == Wins::Both {
        columns.extend(by_player);
    }
    columns
}

fn share_columns() -> [GroupColumn; 10] {
    use FigureSource::{Count, Rate, RateHigh, RateLow, Share};
    let rate = |row: &GroupRow<'_>| row.totals.win_rate();
    [
        column("games", Count(|row| Some(row.totals.games)), "The games of the group that have a hit.").shown("games"),
        column("all_games", Count(|row| row.all_games), "All the games of the group.").shown("all games"),
        column("share", Share(|row| row.share()), "The share of them that have a hit, from 0 to 1.").shown("share"),
        column(
            "wins",
            Count(|row| Some(row.totals.wins)),
            "The games with a hit that the pattern's Black won, or the player in a table from a player's side.",
        )
        .spare("wins"),
        column("losses", Count(|row| Some(row.totals.losses)), "Those that this side lost.").spare("losses"),
        column("draws", Count(|row| Some(row.totals.draws)), "Those that were drawn."),
        column("other", Count(|row| Some(row.totals.other())), "Those that are void or have no known result."),
        column("win_rate", Rate(rate), "The share of the decided ones that this side won.").shown("win rate"),
        column("win_rate_low", RateLow(rate), "The lower end of its 95% interval.").spare("95% interval"),
        column("win_rate_high", RateHigh(rate), "The upper end of its 95% interval."),
    ]
}

/// People see fewer of the usual figures in a sweep, so that its own have room.
fn give_way_to_sweep(column: &mut GroupColumn) {
    column.heading = match column.name {
        "games" => Some(Heading::figure("counted games")),
        "win_rate" => column.heading,
        "other" | "mean_moves" | "mean_margin" | "mean_captures" => None,
        _ => column.heading.map(Heading::spare),
    };
}

fn sweep_columns() -> [GroupColumn; 9] {
    use FigureSource::{Count, Komi, Rate, RateHigh, RateLow};
    let rate = |row: &GroupRow<'_>| row.swept.and_then(|swept: Swept<'_>| swept.all.win_rate());
    [
        column(
            "winners_changed",
            Count(|row| Some(row.swept?.winners_changed)),
            "The rescored games that have another winner at this komi, or become or cease to be draws.",
        )
        .shown("winners changed"),
        column(
            "all_games",
            Count(|row| Some(row.swept?.all.games)),
            "The rescored games, and those whose recorded result stands, as a resignation does.",
        )
        .shown("all games"),
        column("all_win_rate", Rate(rate), "The win rate over all those games.").shown("overall rate"),
        column("all_win_rate_low", RateLow(rate), "The lower end of its 95% interval.").spare("its interval"),
        column("all_win_rate_high", RateHigh(rate), "The upper end of its 95% interval."),
        column(
            "least_own_komi",
            Komi(|row| row.swept?.pool.komi_values().next()),
            "The least komi that one of the rescored games was played with.",
        ),
        column(
            "most_own_komi",
            Komi(|row| row.swept?.pool.komi_values().next_back()),
            "The most komi that one of them was played with.",
        ),
        column(
            "territory_games",
            Count(|row| Some(row.swept?.pool.by_territory)),
            "The rescored games that were counted by territory.",
        ),
        column("area_games", Count(|row| Some(row.swept?.pool.by_area)), "Those that were counted by area."),
    ]
}

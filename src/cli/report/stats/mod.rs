//! The groups of `stats` and of `search --by`, as rows and for people.

mod columns;
mod mistakes;
mod overview;
mod rescoring;
mod standings;
mod sweep;
mod whole;

use columns::{GroupColumn, group_columns, show_guesses};
pub use columns::{Wins, rate_texts};
pub use mistakes::{PHASES, describe_depths};
pub use overview::{breakdowns, whole, write_overview};
pub use rescoring::{KeptList, describe_rescoring};
pub use sweep::{describe_coverage, describe_pool};
pub use whole::StatsReport;

use std::io;

use super::super::table::{Rows, Table, TableStyle};
use super::listing::{Heading, Listing};
use crate::cli::table::Printer;
use crate::commands::search::SearchSummary;
use crate::commands::stats::Statistics;
use crate::corpus::groups::{By, Figure, GroupRow, Grouping, KeyValue, Ranking, Side};
use crate::corpus::table::{Cell, Column, ColumnType, Value};
use crate::record::diagnostic::text::harmless;

/// What the figures of a table of groups are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    Results,
    /// The results at each komi of a range.
    Sweep,
    /// How many of the games have a pattern.
    Shares,
}

/// Groups of games, ready to write.
pub struct GroupTable<'a> {
    pub grouping: &'a Grouping,
    /// Those of the grouping, and the komi of a sweep.
    pub keys: Vec<By>,
    pub kind: TableKind,
    pub rows: Vec<GroupRow<'a>>,
    is_rescored: bool,
    /// People are shown its points and places.
    is_league: bool,
}

/// The columns that follow the keys.
pub fn figures(wins: Wins, kind: TableKind, is_rescored: bool) -> Vec<Column> {
    group_columns(wins, kind, is_rescored).iter().map(GroupColumn::typed).collect()
}

fn key_column(key: By) -> Column {
    let kind = match key {
        By::Komi => ColumnType::Decimal,
        By::Decade | By::Year | By::Handicap | By::RankDifference => ColumnType::Integer,
        _ => ColumnType::Text,
    };
    Column::new(key.name(), kind, "A key that the games are grouped by.")
}

impl<'a> GroupTable<'a> {
    pub fn of_results(figures: &'a Statistics, ranking: &Ranking) -> GroupTable<'a> {
        let kind = if figures.is_sweep { TableKind::Sweep } else { TableKind::Results };
        let is_rescored = figures.rescored.is_some();
        let is_league = ranking.figure == Some(Figure::Points) || is_rescored && figures.keys().contains(&By::Player);
        GroupTable {
            grouping: &figures.grouping,
            keys: figures.keys(),
            kind,
            rows: figures.rows(ranking),
            is_rescored,
            is_league,
        }
    }

    pub fn of_shares(found: &'a SearchSummary<'_>, ranking: &Ranking) -> GroupTable<'a> {
        let grouping = &found.grouping;
        GroupTable {
            grouping,
            keys: grouping.keys.clone(),
            kind: TableKind::Shares,
            rows: found.group_rows(ranking),
            is_rescored: false,
            is_league: false,
        }
    }

    /// Whose wins the table counts.
    pub fn side_name(&self) -> String {
        match &self.grouping.side {
            Side::Player(name) => harmless(name).into_owned(),
            Side::Both => "the player".to_owned(),
            Side::Black if self.kind == TableKind::Shares => "the pattern's Black".to_owned(),
            Side::Black => "Black".to_owned(),
        }
    }

    pub fn win_rate_name(&self) -> String {
        format!("Win rate of {}", self.side_name())
    }

    fn wins(&self) -> Wins {
        match self.grouping.side {
            Side::Black => Wins::ByColor,
            _ if self.grouping.keys.iter().any(|key| key.is_per_player()) => Wins::ByPlayer,
            _ => Wins::Both,
        }
    }

    pub fn write_rows(&self, style: TableStyle, printer: &mut Printer) -> io::Result<()> {
        let figures = group_columns(self.wins(), self.kind, self.is_rescored);
        let columns = self.keys.iter().copied().map(key_column).chain(figures.iter().map(GroupColumn::typed)).collect();
        let table = Table { style, columns };
        printer.begin(&table)?;
        for row in &self.rows {
            let mut rows = Rows::default();
            let take = &mut |cell: Value<'_>| rows.push_cell(&table, cell);
            for value in &row.values {
                match value {
                    KeyValue::Number(number) => number.give(take),
                    KeyValue::Unknown => take(Value::Unknown),
                    other => other.to_string().give(take),
                }
            }
            figures.iter().for_each(|figure| figure.give(row, take));
            printer.write_rows(rows)?;
        }
        Ok(())
    }

    /// The first rows, as people read them. One player's table shows only that player's wins.
    pub fn listing(&self, most_rows: usize) -> Listing {
        let wins = if self.wins() == Wins::ByColor { Wins::ByColor } else { Wins::ByPlayer };
        let mut figures = group_columns(wins, self.kind, self.is_rescored);
        if self.kind == TableKind::Results {
            mistakes::choose_shown(&mut figures, &self.rows);
        }
        if self.is_league {
            standings::show_standings(&mut figures);
        }
        standings::keep_sums_whole(&mut figures, &self.rows);
        show_guesses(&mut figures, &self.grouping.keys, &self.rows);
        figures.retain(|figure| figure.heading.is_some());
        let keys = self.keys.iter().map(|key| Heading::label(key.name()));
        let cells = |row: &GroupRow<'_>| {
            row.values.iter().map(KeyValue::to_string).chain(figures.iter().map(|figure| figure.text(row))).collect()
        };
        let headings = keys.chain(figures.iter().filter_map(|figure| figure.heading)).collect();
        Listing::new(headings, self.rows.iter().take(most_rows).map(cells))
    }
}

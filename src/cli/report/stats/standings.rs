//! The points and places in a table from a player's side.

use super::columns::{FigureSource, GroupColumn, column};
use crate::corpus::groups::GroupRow;

pub fn standing_columns(is_rescored: bool) -> Vec<GroupColumn> {
    use FigureSource::{Count, Halves};
    let now = [
        column(
            "points",
            Halves(|row| row.totals.points()),
            "One for each win of the player, and a half for each draw.",
        ),
        column(
            "place",
            Count(|row| row.place),
            "The place by points, among the rows that differ only in the player. Equal points have the same place.",
        ),
    ];
    let before = [
        column(
            "recorded_points",
            Halves(|row| row.totals.recorded_points()),
            "With `--komi` or `--to-rules`, the points by the recorded results.",
        ),
        column("recorded_place", Count(|row| row.recorded_place), "The place by those."),
    ];
    now.into_iter().chain(before.into_iter().filter(|_| is_rescored)).collect()
}

/// People see a league table where they have asked for one, and with it less of the rest.
pub fn show_standings(columns: &mut [GroupColumn]) {
    for column in columns.iter_mut() {
        match column.name {
            "points" | "place" => *column = column.shown(column.name),
            "recorded_points" => *column = column.shown("points before"),
            "recorded_place" => *column = column.shown("place before"),
            "win_rate_low" | "mean_moves" | "mean_margin" | "mean_captures" => column.heading = None,
            _ => {}
        }
    }
}

/// The games of a row must add up, so these two are only spare where they have none.
pub fn keep_sums_whole(columns: &mut [GroupColumn], rows: &[GroupRow<'_>]) {
    for column in columns.iter_mut().filter(|column| column.heading.is_some()) {
        let has_games = match column.name {
            "draws" => rows.iter().any(|row| row.totals.draws > 0),
            "other" => rows.iter().any(|row| row.totals.other() > 0),
            _ => false,
        };
        if has_games {
            *column = column.shown(column.name);
        }
    }
}

//! The manual's list of every table's columns.

use std::io::{self, Write};

use super::stats::{self, TableKind, Wins};
use crate::commands::dedupe::{AliasRow, DuplicateRow};
use crate::commands::diff::DifferenceRow;
use crate::commands::export::{MistakeRow, MoveRow, SetupRow};
use crate::commands::mend::ProposalRow;
use crate::commands::score::ScoreRow;
use crate::commands::search::{FollowRow, HitRow, NextRow};
use crate::commands::validate::{FaultyGameRow, FindingRow};
use crate::corpus::RejectRow;
use crate::corpus::table::{Column, GameRow, Row};

/// Each table, under the command that writes it.
fn tables() -> Vec<(&'static str, Vec<Column>)> {
    vec![
        ("validate", FindingRow::columns()),
        ("validate --table games", FaultyGameRow::columns()),
        ("export", GameRow::columns()),
        ("export --table moves", MoveRow::columns()),
        ("export --table setup", SetupRow::columns()),
        ("export --table mistakes", MistakeRow::columns()),
        ("score", ScoreRow::columns()),
        ("stats", stats::figures(Wins::ByColor, TableKind::Results, false)),
        ("stats --by player", stats::figures(Wins::ByPlayer, TableKind::Results, false)),
        ("stats --by player --komi", stats::figures(Wins::ByPlayer, TableKind::Results, true)),
        ("stats --only-player", stats::figures(Wins::Both, TableKind::Results, false)),
        ("stats --komi-sweep", stats::figures(Wins::ByColor, TableKind::Sweep, false)),
        ("search", HitRow::columns()),
        ("search --table next", NextRow::columns()),
        ("search --by", stats::figures(Wins::ByPlayer, TableKind::Shares, false)),
        ("search --follow", FollowRow::columns()),
        ("mend", ProposalRow::columns()),
        ("dedupe", DuplicateRow::columns()),
        ("dedupe --table aliases", AliasRow::columns()),
        ("diff", DifferenceRow::columns()),
        ("select --rejects", RejectRow::columns()),
    ]
}

const OPENING: &str = "# Columns

This page lists the columns of every table, and `sgfkit explain --columns` writes it. A cell whose value is
unknown is empty. A table of groups starts with one more column for each key of `--by`. Later releases may
add columns at the end, so read them by name. A column that several tables have is explained in the first.
";

pub fn write_markdown(out: &mut impl Write) -> io::Result<()> {
    out.write_all(OPENING.as_bytes())?;
    let tables = tables();
    for (index, (command, columns)) in tables.iter().enumerate() {
        writeln!(out, "\n## {command}\n\n| Column | Type | Meaning |\n|---|---|---|")?;
        let earlier = |column: &Column| tables[..index].iter().find(|(_, known)| known.contains(column)).map(|it| it.0);
        for run in columns.chunk_by(|first, next| earlier(first).is_some() && earlier(first) == earlier(next)) {
            let names = run.iter().map(|column| format!("`{}`", column.name)).collect::<Vec<_>>().join(", ");
            match earlier(&run[0]) {
                Some(table) => writeln!(out, "| {names} | | As in `{table}`. |")?,
                None => writeln!(out, "| {names} | {} | {} |", run[0].kind.name(), run[0].meaning)?,
            }
        }
    }
    Ok(())
}

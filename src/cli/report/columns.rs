//! The manual's list of every table's columns.

use std::io::{self, Write};

use super::stats::{self, TableKind, Wins};
use crate::commands::dedupe::{AliasRow, DuplicateRow};
use crate::commands::export::{MoveRow, SetupRow};
use crate::commands::mend::ProposalRow;
use crate::commands::score::ScoreRow;
use crate::commands::search::{FollowRow, HitRow, NextRow};
use crate::commands::validate::FindingRow;
use crate::corpus::RejectRow;
use crate::corpus::table::{Column, GameRow, Row};

/// Each table, under the command that writes it.
fn tables() -> Vec<(&'static str, Vec<Column>)> {
    vec![
        ("validate", FindingRow::columns()),
        ("export", GameRow::columns()),
        ("export --table moves", MoveRow::columns()),
        ("export --table setup", SetupRow::columns()),
        ("score", ScoreRow::columns()),
        ("stats", stats::figures(Wins::ByColor, TableKind::Results)),
        ("stats --by player", stats::figures(Wins::ByPlayer, TableKind::Results)),
        ("stats --only-player", stats::figures(Wins::Both, TableKind::Results)),
        ("stats --komi-sweep", stats::figures(Wins::ByColor, TableKind::Sweep)),
        ("search", HitRow::columns()),
        ("search --table next", NextRow::columns()),
        ("search --by", stats::figures(Wins::ByPlayer, TableKind::Shares)),
        ("search --follow", FollowRow::columns()),
        ("mend", ProposalRow::columns()),
        ("dedupe", DuplicateRow::columns()),
        ("dedupe --table aliases", AliasRow::columns()),
        ("select --rejects", RejectRow::columns()),
    ]
}

pub fn write_markdown(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# Columns\n")?;
    writeln!(
        out,
        "This page lists the columns of every table, and `sgfkit explain --columns` writes it. A cell whose value is"
    )?;
    writeln!(
        out,
        "unknown is empty. A table of groups starts with one more column for each key of `--by`. Later releases may"
    )?;
    writeln!(out, "add columns at the end, so read them by name.")?;
    for (command, columns) in tables() {
        writeln!(out, "\n## {command}\n\n| Column | Type | Meaning |\n|---|---|---|")?;
        for Column { name, kind, meaning } in columns {
            writeln!(out, "| `{name}` | {} | {meaning} |", kind.name())?;
        }
    }
    Ok(())
}

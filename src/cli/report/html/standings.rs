//! The standings of a league, as recorded and on new terms.

use serde::Serialize;

use crate::corpus::groups::{GroupRow, KeyValue};
use crate::record::diagnostic::Excerpt;
use crate::record::diagnostic::text::{grouped, harmless};

/// On a whole page. An archive has thousands of players.
const MOST_ROWS: usize = 100;

#[derive(Serialize)]
struct Standing {
    player: String,
    games: String,
    place: u64,
    points: String,
    recorded_place: u64,
    recorded_points: String,
}

#[derive(Serialize)]
pub struct Standings {
    rows: Vec<Standing>,
    /// How many players there are, if not all are shown.
    all: Option<String>,
}

impl Standings {
    /// `rows` are by player, and so many tables share the page. `None` if no game names its players.
    pub fn new(mut rows: Vec<GroupRow<'_>>, tables: usize) -> Option<Standings> {
        rows.retain(|row| row.values[0] != KeyValue::Unknown);
        rows.sort_by_key(|row| (row.place, row.recorded_place));
        let standing = |row: &GroupRow<'_>| {
            Some(Standing {
                player: harmless(&Excerpt(&row.values[0].to_string()).to_string()).into_owned(),
                games: grouped(row.totals.games),
                place: row.place?,
                points: row.totals.points().to_string(),
                recorded_place: row.recorded_place?,
                recorded_points: row.totals.recorded_points().to_string(),
            })
        };
        let most = (MOST_ROWS / tables).max(10);
        let all = (rows.len() > most).then(|| grouped(rows.len() as u64));
        Some(Standings { rows: rows.iter().take(most).filter_map(standing).collect(), all })
            .filter(|_| !rows.is_empty())
    }
}

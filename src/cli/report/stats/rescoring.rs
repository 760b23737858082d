//! Says that results are not the recorded ones, and what became of them.

use std::io::{self, Write};

use serde::Serialize;

use super::super::listing::Width;
use super::super::selection::FileNames;
use crate::commands::score::describe_terms;
use crate::commands::stats::{Statistics, StatsOptions};
use crate::go::Color;
use crate::record::diagnostic::text::{Counted, grouped, harmless};

/// `None` if the results are as recorded.
pub fn describe_rescoring(figures: &Statistics, options: &StatsOptions) -> Option<String> {
    let games = figures.rescored?;
    let handicap = match games.with_handicap {
        0 => String::new(),
        count => format!(" ({} with a handicap)", grouped(count)),
    };
    let decided = match games.without_result {
        0 => String::new(),
        count => format!(" Games whose record has no result, and that a sure count decides: {}.", grouped(count)),
    };
    Some(format!(
        "Results are rescored {}: the winner changes in {} of {}{handicap}. \
         Results that stand because the game was not counted: {}. Games with no result: {}.{decided}",
        describe_terms(options.rules, options.komi),
        grouped(games.winners_changed),
        Counted(games.counted, "counted game"),
        grouped(games.standing),
        grouped(games.unknown),
    ))
}

/// The games that count with their recorded result, although the new terms might change it.
#[derive(Serialize)]
pub struct KeptList {
    heading: String,
    games: Vec<String>,
}

impl KeptList {
    /// `None` if there is no such game.
    pub fn new(figures: &Statistics, names: FileNames) -> Option<KeptList> {
        let sweep = &figures.sums.sweep;
        let all = figures.rescored.map_or(sweep.kept + sweep.unsure, |games| games.kept);
        let named = &figures.sums.kept.0;
        let heading = match named.len() as u64 {
            0 => return None,
            count if count == all => {
                format!("The recorded result stands in {} that cannot be rescored:", Counted(all, "game"))
            }
            count => format!(
                "The recorded result stands in {} that cannot be rescored. `sgfkit score` has them all, and the first {count} are:",
                Counted(all, "game")
            ),
        };
        let games = named.iter().map(|kept| {
            let [black, white] = Color::BOTH.map(|color| &kept.players[color]);
            let players =
                if black.is_empty() && white.is_empty() { String::new() } else { format!("{black} – {white}, ") };
            let name = names.of_game(&kept.file, kept.game);
            harmless(&format!("{name}: {players}{}; {}", kept.outcome, kept.reason)).into_owned()
        });
        Some(KeptList { heading, games: games.collect() })
    }

    pub fn write_text(&self, width: Width, out: &mut impl Write) -> io::Result<()> {
        width.write_paragraph(&self.heading, out)?;
        self.games.iter().try_for_each(|game| writeln!(out, "  {game}"))
    }
}

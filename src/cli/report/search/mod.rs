//! What a search found, as people read it.

mod follow;
mod terminal;

use super::listing::{Heading, Listing};
use super::selection::FileNames;
use super::stats::{GroupTable, rate_texts};
use crate::commands::search::{ContinuationRow, GameHit, SearchSummary, point_name};
use crate::corpus::groups::{Extremes, Side};
use crate::game::search::{Continuation, Pattern, PatternCell};
use crate::go::{Color, Point};
use crate::record::diagnostic::text::{Counted, grouped, harmless};

/// Without `o` and `x`, which are wildcards in a pattern.
const LETTERS: &str = "abcdefghijklmnpqrstuvwyz";

/// One hit in words. Its colours and points are the game's.
pub struct HitText {
    game: String,
    place: String,
    players: String,
    date: String,
    result: String,
    next: String,
}

impl HitText {
    pub fn new(&GameHit { game, record, players, hit, .. }: &GameHit<'_>, names: FileNames) -> HitText {
        let mut place = format!("move {} at {}", hit.number, record.size.region_name(hit.region));
        if hit.variation > 0 {
            place += &format!(" in variation {}", hit.variation);
        }
        if hit.is_swapped {
            place += ", colours swapped";
        }
        let players = Color::BOTH.map(|color| &*players[color]);
        let is_named = players.iter().any(|name| !name.is_empty());
        let next = hit
            .next
            .map(|next| format!("{} {}", hit.color_in_game(next.continuation.color), record.size.name(next.played)));
        HitText {
            game: names.of_game(&game.raw.source.name, game.raw.number),
            place,
            players: if is_named { players.join(" – ") } else { String::new() },
            date: record.date.as_ref().map(|date| date.first.to_string()).unwrap_or_default(),
            result: record.outcome.map(|outcome| outcome.to_string()).unwrap_or_default(),
            next: next.unwrap_or_default(),
        }
    }

    pub fn line(&self) -> String {
        let next = if self.next.is_empty() { String::new() } else { format!(", then {}", self.next) };
        let about = [&self.players, &self.date, &self.result].into_iter().filter(|part| !part.is_empty());
        let about: String = about.map(|part| format!("; {part}")).collect();
        harmless(&format!("{}: {}{next}{about}", self.game, self.place)).into_owned()
    }
}

fn continuation_name(pattern: &Pattern, continuation: Continuation) -> String {
    format!("{} {}", continuation.color, point_name(pattern, continuation.point).as_str())
}

/// A whole search.
pub struct Answer<'a> {
    pub found: &'a SearchSummary<'a>,
    /// The table of `--by`.
    pub groups: Option<GroupTable<'a>>,
    /// The continuations that were asked for, in order.
    pub rows: Vec<ContinuationRow>,
    /// How many of them are shown.
    pub most_rows: usize,
    pub first_hits: Vec<HitText>,
}

impl Answer<'_> {
    /// In the coordinates that people read.
    pub fn pattern(&self) -> &Pattern {
        &self.found.on_board
    }

    pub fn shown_rows(&self) -> &[ContinuationRow] {
        &self.rows[..self.rows.len().min(self.most_rows)]
    }

    /// Each point that is played, in the order of the rows. A letter would hide a stone, so those points get none.
    pub fn letters(&self) -> Vec<(Point, char)> {
        let mut points = Vec::new();
        for Continuation { point, .. } in self.shown_rows().iter().filter_map(|row| row.continuation) {
            if !points.contains(&point) && !matches!(self.pattern().cell(point), PatternCell::Stone(_)) {
                points.push(point);
            }
        }
        points.into_iter().zip(LETTERS.chars()).collect()
    }

    pub fn letter(&self, point: Point) -> Option<char> {
        self.letters().into_iter().find(|&(lettered, _)| lettered == point).map(|(_, letter)| letter)
    }

    /// Such as `a Black C5`.
    pub fn row_name(&self, row: &ContinuationRow) -> String {
        let Some(continuation) = row.continuation else { return "none".to_owned() };
        format!(
            "{} {}",
            self.letter(continuation.point).unwrap_or('-'),
            continuation_name(self.pattern(), continuation)
        )
    }

    pub fn summary(&self) -> String {
        let all = &self.found.continuations.all;
        let searched = Counted(self.found.searched, "game");
        if all.hits == 0 {
            return format!("Not found in {searched}.{}", self.conditions());
        }
        let years = Some(years(all.years)).filter(|years| !years.is_empty()).map(|years| format!(", played {years}"));
        let found = format!("{} in {} of {searched}", Counted(all.hits, "hit"), grouped(all.totals.games));
        let mut text = format!("{found}{}.", years.unwrap_or_default());
        if all.totals.win_rate().is_some() {
            let [rate, interval] = rate_texts(&all.totals);
            text += &format!(" The pattern's Black won {rate} (95% interval {interval}).");
        }
        text + &self.conditions()
    }

    /// What the search asked beyond the pattern, as sentences that follow others.
    fn conditions(&self) -> String {
        let search = self.found.search;
        let mut text = String::new();
        if let Some(color) = search.to_play {
            text += &format!(" Only hits with the pattern's {color} to play count.");
        }
        if !search.sequel.is_empty() {
            let pattern = self.pattern();
            let name =
                |next: &Continuation| format!("{} {}", next.color, pattern.board().name(pattern.on_board(next.point)));
            text +=
                &format!(" The last stones were {}.", search.sequel.iter().map(name).collect::<Vec<_>>().join(", "));
        }
        if let Some((player, color)) = &search.side {
            text += &format!(" The pattern's {color} is {}.", harmless(player));
        }
        if search.pattern().fixed_place().is_some() {
            text += " The pattern does not slide.";
        }
        if !search.scope.swaps_colors {
            text += " The colours are not swapped.";
        }
        if search.scope.has_variations {
            text += " Variations are searched too.";
        }
        text
    }

    /// What the figures of the table of `--by` are.
    pub fn group_remark(groups: &GroupTable<'_>) -> String {
        let twice = if groups.grouping.side == Side::Both {
            " A game counts for both players, whoever made the pattern."
        } else {
            ""
        };
        format!("Wins are those of {} in the games with a hit.{twice}", groups.side_name())
    }

    pub fn continuation_listing(&self) -> Listing {
        let mut headings = vec![Heading::label("next")];
        headings.extend(["games", "win rate", "95% interval", "years"].map(Heading::figure));
        headings.push(Heading::figure("tenuki").spare());
        let cells = |row: &ContinuationRow| {
            let figures = &row.figures;
            let [rate, interval] = rate_texts(&figures.totals);
            let games = grouped(figures.totals.games);
            vec![self.row_name(row), games, rate, interval, years(figures.years), grouped(figures.tenukis)]
        };
        Listing::new(headings, self.shown_rows().iter().map(cells))
    }

    pub fn continuation_remark(&self) -> String {
        let mut remark = "Colours are the pattern's. The win rate is that of whoever played the move".to_owned();
        let has_none = self.shown_rows().iter().any(|row| row.continuation.is_none());
        remark += if has_none { ", or Black's if nobody did." } else { "." };
        if self.rows.len() > self.most_rows {
            remark += &format!(
                " These are the first {} of {} rows; --table next lists all.",
                self.most_rows,
                self.rows.len()
            );
        }
        remark
    }

    pub fn hit_listing(&self) -> Listing {
        let [game, place, next, players, date, result] =
            ["game", "hit", "then", "Black – White", "date", "result"].map(Heading::label);
        let cells =
            |hit: &HitText| [&hit.game, &hit.place, &hit.next, &hit.players, &hit.date, &hit.result].map(String::clone);
        let headings = vec![game, place, next, players, date.spare(), result.spare()];
        Listing::new(headings, self.first_hits.iter().map(|hit| cells(hit).to_vec()))
    }

    /// `None` if every hit is listed.
    pub fn hit_remark(&self) -> Option<String> {
        let hits = self.found.hits();
        let listed = self.first_hits.len() as u64;
        (listed < hits).then(|| format!("The first {listed} hits; --table hits lists all {}.", grouped(hits)))
    }
}

pub fn years(years: Extremes<u16>) -> String {
    match years.first.zip(years.last) {
        Some((first, last)) if first == last => first.to_string(),
        Some((first, last)) => format!("{first}–{last}"),
        None => String::new(),
    }
}

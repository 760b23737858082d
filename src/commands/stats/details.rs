//! The figures that only the page of `stats` shows.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::overview::count;
use crate::corpus::groups::{By, Grouping, Groups, Merge};
use crate::game::{FirstMoves, GameView};
use crate::go::{Outcome, Point, Size};
use crate::record::diagnostic::{Code, Severity};

#[derive(Debug, Default)]
pub struct PageDetails {
    pub findings: BTreeMap<(Code, Severity), u64>,
    pub opening_points: BTreeMap<(Size, Point), u64>,
    pub by_komi: Groups,
    pub by_year: Groups,
    pub by_position: Groups,
    /// By opponent, if the games are one player's.
    pub by_player: Groups,
    pub openings: OpeningDiagrams,
}

impl PageDetails {
    /// `asked` is the grouping of the page's own table.
    pub fn add(&mut self, asked: &Grouping, game: &GameView<'_>, outcome: Option<Outcome>) {
        game.findings.listed().iter().for_each(|finding| count(&mut self.findings, (finding.code, finding.severity)));
        let Some(record) = game.record() else { return };
        self.by_player.add(&asked.by_other(asked.players_key()), game, outcome);
        self.openings.add(asked, game);
        // Handicap stones would swamp what komi and the opening do.
        if record.handicap.stones > 0 {
            return;
        }
        self.by_komi.add(&asked.by_other(By::Komi), game, outcome);
        self.by_year.add(&asked.by_other(By::Year), game, outcome);
        if !asked.keys.iter().any(|by| by.is_opening()) {
            let by_position = asked.by_other(By::Position);
            self.by_position.add(&by_position, game, outcome);
            self.openings.add(&by_position, game);
        }
        for point in record.moves().take(asked.depth).filter_map(|played| played.point()) {
            count(&mut self.opening_points, (record.size, point));
        }
    }
}

impl Merge for PageDetails {
    fn absorb(&mut self, other: PageDetails) {
        self.findings.absorb(other.findings);
        self.opening_points.absorb(other.opening_points);
        self.by_komi.absorb(other.by_komi);
        self.by_year.absorb(other.by_year);
        self.by_position.absorb(other.by_position);
        self.by_player.absorb(other.by_player);
        other.openings.0.into_iter().for_each(|(name, opening)| self.openings.insert(name, opening));
    }
}

/// The stones of each opening and position, under its value as a key.
#[derive(Debug, Default)]
pub struct OpeningDiagrams(pub BTreeMap<String, FirstMoves>);

impl OpeningDiagrams {
    fn add(&mut self, grouping: &Grouping, game: &GameView<'_>) {
        for opening in grouping.keys.iter().filter_map(|&by| by.first_moves(game.record()?, grouping.depth)) {
            self.insert(opening.to_string(), opening);
        }
    }

    fn insert(&mut self, name: String, opening: FirstMoves) {
        match self.0.entry(name) {
            Entry::Occupied(known) => known.into_mut().keep_shared(opening),
            Entry::Vacant(place) => _ = place.insert(opening),
        }
    }
}

//! Keeps a review true when its game loses its first moves, which the checksums and the komi would else deny.

use super::super::{LineHasher, Record};
use super::header::{REVIEW_PROPERTY, ReviewFormat, ReviewHeader, ReviewedMoves, SEPARATOR};
use crate::go::{Score, Symmetry};
use crate::record::sgf::{Property, StoredAnalysis};

/// What held of a review from the node that becomes the root.
pub struct LaterReview {
    /// Turns the game back to how it was reviewed.
    turn_back: LineHasher,
    /// For each node of the main line, whether its figures held.
    holds: Vec<bool>,
    /// Of the whole game.
    whole_komi: Score,
    /// In format 1, how many of the reviewed moves are left.
    moves: Option<usize>,
}

/// A part of a property's value, and what it is to become.
type Correction<'a> = (Property<'a>, &'a str, String);

impl Record<'_> {
    /// `None` if no review holds after this node, which has the last of so many moves.
    pub fn review_after(&self, node: usize, moves: usize) -> Option<LaterReview> {
        let left = match self.review_header()?.format {
            ReviewFormat::First(_) if self.has_stale_review() => return None,
            ReviewFormat::First(reviewed) => reviewed.map(|reviewed| reviewed.count.saturating_sub(moves)),
            ReviewFormat::Second => None,
        };
        let turn_back = self.review_standing().turns_back.first().cloned();
        Some(LaterReview {
            turn_back: turn_back.unwrap_or_else(|| LineHasher::new(self.size, Symmetry::IDENTITY)),
            holds: (node..self.tree.main_line_len()).map(|node| self.review_evaluation(node).is_some()).collect(),
            whole_komi: self.whole_komi(),
            moves: left,
        })
    }
}

impl LaterReview {
    /// For the record that now starts there.
    pub fn corrections<'a>(&self, record: &Record<'a>) -> Vec<Correction<'a>> {
        let mut corrections = Vec::new();
        for (node, checksum) in
            record.checksums(self.turn_back.clone()).enumerate().filter(|&(node, _)| self.holds[node])
        {
            let mut stored = record.tree.properties(node);
            let figures = stored.find(|property| property.analysis() == Some(StoredAnalysis::ReviewFigures));
            let old = figures.and_then(|figures| figures.value().split_whitespace().nth(2));
            corrections.extend(figures.zip(old).map(|(figures, old)| (figures, old, checksum.to_string())));
        }
        let added = record.whole_komi() - self.whole_komi;
        let added = if self.turn_back.swaps_colors() { -added } else { added };
        for header in record.tree.properties(0).filter(|property| property.name() == REVIEW_PROPERTY) {
            for (key, old) in
                header.values().flat_map(|raw| raw.split(SEPARATOR)).filter_map(|part| part.split_once(':'))
            {
                let new = match key.trim_start() {
                    ReviewHeader::KOMI_KEY => old.parse().ok().map(|komi: Score| (komi + added).to_string()),
                    ReviewedMoves::KEY => {
                        self.moves.map(|left| record.first_moves(left, self.turn_back.clone()).to_string())
                    }
                    _ => None,
                };
                corrections.extend(new.map(|new| (header, old, new)));
            }
        }
        corrections
    }
}

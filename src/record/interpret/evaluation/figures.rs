//! A review's figures for one position: Black's chance in percent, Black's lead, a checksum of the moves so far, and how
//! the engine would go on.
//!
//! ```text
//! SKEV[46.70 -0.01 9f3a07 best:Q16,D4]SBKV[46.70]SBKS[-0.01]
//! SKEV[46.70 -0.01 9f3a07 alone best:pass]SBKV[51.1]
//! ```
//!
//! Sabaki draws its graph from the copies. They are left out where another program's figures stand in their place.

use super::super::{LineHasher, Record};
use super::header::ReviewFormat;
use super::{Continuation, Evaluation, continuation, number, rounded};
use crate::go::{Point, Size};
use crate::record::sgf::{Property, StoredAnalysis};

const ALONE: &str = "alone";
const BEST: &str = "best:";

/// The colours are those that the players had when the game was reviewed.
#[derive(Clone, Copy, Debug)]
pub struct ReviewFigures {
    pub win_rate: f64,
    pub lead: f64,
    pub checksum: Checksum,
    pub has_copies: bool,
}

/// Tells a line of play from the same with a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(u32);

impl Checksum {
    /// Of the line that the hasher has followed.
    pub fn of(line: &LineHasher) -> Checksum {
        Checksum(line.clone().line([]) as u32 & 0xFF_FFFF)
    }

    pub(super) fn read(text: &str) -> Option<Checksum> {
        u32::from_str_radix(text, 16).ok().map(Checksum)
    }
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:06x}", self.0)
    }
}

impl ReviewFigures {
    /// The properties as SGF.
    pub fn write(&self, size: Size, line: &[Option<Point>]) -> String {
        let ReviewFigures { lead, checksum, .. } = self;
        let percent = self.win_rate * 100.0;
        let names: Vec<_> = line.iter().map(|at| at.map_or_else(|| "pass".to_owned(), |at| size.name(at))).collect();
        let best = if names.is_empty() { String::new() } else { format!(" {BEST}{}", names.join(",")) };
        match self.has_copies {
            true => format!("SKEV[{percent:.2} {lead:.2} {checksum}{best}]SBKV[{percent:.2}]SBKS[{lead:.2}]"),
            false => format!("SKEV[{percent:.2} {lead:.2} {checksum} {ALONE}{best}]"),
        }
    }

    fn read(text: &str) -> Option<ReviewFigures> {
        let mut words = text.split_whitespace();
        Some(ReviewFigures {
            win_rate: number(words.next()?)? / 100.0,
            lead: number(words.next()?)?,
            checksum: Checksum::read(words.next()?)?,
            has_copies: words.next() != Some(ALONE),
        })
    }

    pub(super) fn swapped(self) -> ReviewFigures {
        ReviewFigures { win_rate: 1.0 - self.win_rate, lead: -self.lead, ..self }
    }

    pub(super) fn evaluation(self) -> Option<Evaluation> {
        Evaluation::new(Some(self.win_rate), Some(self.lead), None)
    }
}

impl Record<'_> {
    pub(super) fn review_figures(&self, node: usize) -> Option<ReviewFigures> {
        ReviewFigures::read(self.stored(node, StoredAnalysis::ReviewFigures)?.value())
    }

    /// How the review's engine would go on after a node, on the board as it is turned now.
    pub(super) fn review_continuation(&self, node: usize) -> Continuation {
        let read = || {
            let mut words = self.stored(node, StoredAnalysis::ReviewFigures)?.value().split_whitespace();
            let names = words.find_map(|word| word.strip_prefix(BEST))?.split(',');
            let turn_back = self.review_standing().turns_back.first()?.symmetry();
            let size = turn_back.size(self.size);
            let turned = |point| turn_back.inverse().apply(size, point);
            Some(continuation(size, names).into_iter().map(|at| at.map(turned)).collect())
        };
        read().unwrap_or_default()
    }

    /// Whether it is an SBKV or SBKS that a review wrote, and that no other program has written over since.
    pub(super) fn is_review_copy(&self, property: &Property<'_>) -> bool {
        let node = property.node as usize;
        let figure: fn(ReviewFigures) -> f64 = match property.analysis() {
            Some(StoredAnalysis::SabakiLead) => |figures| figures.lead,
            Some(StoredAnalysis::BlackChance) if self.stored(node, StoredAnalysis::OgatakLead).is_none() => {
                |figures| figures.win_rate * 100.0
            }
            _ => return false,
        };
        if let Some(ReviewFormat::First(_)) = self.review_header().map(|header| header.format) {
            return node < self.tree.main_line_len();
        }
        let written = number(property.value()).map(|written| rounded(written, 2));
        self.review_figures(node).is_some_and(|own| {
            own.has_copies && [own, own.swapped()].into_iter().any(|own| Some(rounded(figure(own), 2)) == written)
        })
    }
}

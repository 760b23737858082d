//! How much of the review that sgfkit has stored still holds, for the record may have been changed since.

use super::super::{LineHasher, Record};
use super::Evaluation;
use super::figures::{Checksum, ReviewFigures};
use super::header::{ReviewFormat, ReviewHeader, ReviewedMoves};
use crate::go::{Score, Symmetry};
use crate::record::sgf::StoredAnalysis;

#[derive(Clone, Default)]
pub struct ReviewStanding {
    /// With the komi from the side of the player who has White now.
    header: Option<ReviewHeader>,
    /// For each node of the main line, if the moves that lead there are those that were reviewed.
    evaluations: Vec<Option<Evaluation>>,
    /// Some figures were made for other moves.
    is_stale: bool,
    /// The ways to turn the game back to how it was reviewed. A symmetrical opening leaves several.
    pub(super) turns_back: Vec<LineHasher>,
}

impl Record<'_> {
    pub(super) fn review_standing(&self) -> &ReviewStanding {
        self.review_standing.get_or_init(|| match ReviewHeader::read(self) {
            None => ReviewStanding::default(),
            Some(header) => match header.format {
                ReviewFormat::First(moves) => self.standing_as_a_whole(header, moves),
                ReviewFormat::Second => self.standing_by_node(header),
            },
        })
    }

    /// `None` unless sgfkit has reviewed the game.
    pub fn review_header(&self) -> Option<&ReviewHeader> {
        self.has_private_properties().then(|| self.review_standing().header.as_ref())?
    }

    /// Whether a move that was reviewed has been changed. The game may be turned, swapped, shortened or played on.
    pub fn has_stale_review(&self) -> bool {
        self.has_private_properties() && self.review_standing().is_stale
    }

    /// What sgfkit's review says of the position after a node, at the game's present komi.
    pub fn review_evaluation(&self, node: usize) -> Option<Evaluation> {
        let header = self.review_header()?;
        let stored = (*self.review_standing().evaluations.get(node)?)?;
        let komi_change = (self.whole_komi() - header.komi).to_f64();
        // The lead moves with the komi, but only an engine can tell what becomes of the chances.
        let win_rate = stored.win_rate.filter(|_| komi_change == 0.0);
        Evaluation::new(win_rate, stored.lead.map(|lead| lead - komi_change), Some(header.visits))
    }

    /// The komi, or 0 if that is unknown, and what the rules give White for a handicap.
    pub fn whole_komi(&self) -> Score {
        self.komi.unwrap_or_default().0 + Score::whole(self.rules.bonus.points(self.handicap.compensated) as i32)
    }

    /// Each way to turn the board, and whether it swaps the colours too.
    fn turns(&self) -> impl Iterator<Item = (LineHasher, bool)> {
        let hashers = || Symmetry::all().map(|symmetry| LineHasher::new(self.size, symmetry));
        hashers().map(|hasher| (hasher, false)).chain(hashers().map(|hasher| (hasher.with_colors_swapped(), true)))
    }

    /// For each node of the main line, the checksum of all that leads there.
    pub fn checksums(&self, mut hasher: LineHasher) -> impl Iterator<Item = Checksum> {
        self.steps_by_node().take(self.tree.main_line_len()).map(move |steps| {
            steps.iter().for_each(|step| hasher.add(step.action));
            Checksum::of(&hasher)
        })
    }

    fn standing_by_node(&self, mut header: ReviewHeader) -> ReviewStanding {
        let stored: Vec<_> = (0..self.tree.main_line_len()).map(|node| self.review_figures(node)).collect();
        let holding = |hasher: &LineHasher| {
            let pairs = stored.iter().zip(self.checksums(hasher.clone()));
            pairs.map(|(figures, checksum)| figures.filter(|figures| figures.checksum == checksum))
        };
        let mut fewest_stale = stored.len();
        let mut best = Vec::new();
        for turn in self.turns() {
            let stale = stored.iter().zip(holding(&turn.0)).filter(|(stored, held)| stored.is_some() && held.is_none());
            let stale = stale.take(fewest_stale + 1).count();
            if stale < fewest_stale {
                fewest_stale = stale;
                best.clear();
            }
            if stale == fewest_stale {
                best.push(turn);
            }
        }
        let (hasher, is_swapped) = &best[0];
        let for_black = |figures: ReviewFigures| if *is_swapped { figures.swapped() } else { figures };
        if *is_swapped {
            header.komi = -header.komi;
        }
        ReviewStanding {
            header: Some(header),
            evaluations: holding(hasher).map(|figures| for_black(figures?).evaluation()).collect(),
            is_stale: fewest_stale > 0,
            turns_back: best.iter().map(|(hasher, _)| hasher.clone()).collect(),
        }
    }

    fn standing_as_a_whole(&self, header: ReviewHeader, reviewed: Option<ReviewedMoves>) -> ReviewStanding {
        let is_stale = reviewed
            .is_some_and(|moves| !self.turns().any(|(hasher, _)| self.first_moves(moves.count, hasher) == moves));
        let evaluation = |node| {
            // Ogatak writes its own chance over the review's.
            let is_own_chance = self.stored(node, StoredAnalysis::OgatakLead).is_none();
            let percent = self.figure(node, StoredAnalysis::BlackChance).filter(|_| is_own_chance);
            Evaluation::new(percent.map(|percent| percent / 100.0), self.figure(node, StoredAnalysis::SabakiLead), None)
        };
        let nodes = if is_stale { 0 } else { self.tree.main_line_len() };
        let evaluations = (0..nodes).map(evaluation).collect();
        ReviewStanding { header: Some(header), evaluations, is_stale, turns_back: Vec::new() }
    }

    /// So many of the main line, with the stones that were set up before them.
    pub fn first_moves(&self, count: usize, hasher: LineHasher) -> ReviewedMoves {
        let mut moves_left = count;
        let actions = self.main_line.iter().map(|step| step.action).take_while(|action| {
            let is_wanted = moves_left > 0;
            moves_left -= usize::from(is_wanted && action.is_move());
            is_wanted
        });
        ReviewedMoves { count, hash: hasher.line(actions) }
    }
}

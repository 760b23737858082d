//! Writes a review into its record, and reads one out again.

use super::katago::PositionAnswer;
use super::mistakes::Mistake;
use super::question::Question;
use crate::game::GameView;
use crate::game::edit::change::remove_review;
use crate::game::edit::{Fact, Meaning, ProvenDraft, RewriteError, TextEdits, fix};
use crate::go::Symmetry;
use crate::record::sgf::{Id, Property, StoredAnalysis};
use crate::record::{LARGE_MISTAKE, LineHasher, Record, ReviewFigures, ReviewHeader, write_line, write_mark};

/// The engine's answers for one game.
pub struct Review {
    pub header: ReviewHeader,
    /// By the number of moves before each position.
    pub positions: Vec<Option<PositionAnswer>>,
}

impl Review {
    /// Has the shape of an answer to the question.
    pub fn blank(question: &Question) -> Review {
        let even = PositionAnswer { win_rate: 0.5, lead: 0.0, line: Vec::new() };
        let positions = vec![Some(even); question.query.moves.len() + 1];
        Review { header: question.header(String::new(), String::new(), 1), positions }
    }

    /// The one that sgfkit has stored in a record, if it answers the question. Only its mistakes have lines.
    pub fn read(record: &Record<'_>, question: &Question) -> Option<Review> {
        let header =
            record.review_header().filter(|header| question.has_terms_of(header) && !record.has_stale_review())?;
        let mut positions = vec![None; question.query.moves.len() + 1];
        for node in question.nodes.clone() {
            let evaluation = record.review_evaluation(node)?;
            let position = PositionAnswer { win_rate: evaluation.win_rate?, lead: evaluation.lead?, line: Vec::new() };
            positions[question.turn_after(node)] = Some(position);
        }
        for line in record.review_additions().lines {
            let turn = question.turn_after(record.tree.nodes()[line.nodes.start].parent as usize);
            if let Some(position) = &mut positions[turn] {
                position.line = line.moves.into_iter().map(|(_, point)| point).collect();
            }
        }
        Some(Review { header: header.clone(), positions })
    }

    /// The game with this review in place of any earlier one.
    pub fn write<'g>(
        &self,
        game: &'g GameView<'g>,
        record: &Record<'g>,
        question: &Question,
        mistakes: &[Mistake],
    ) -> Result<ProvenDraft, RewriteError> {
        fix::check_size(record.tree)?;
        let bare = without_review(game, record)?;
        let own_variations = bare.read(game, |_, record| Ok(Meaning::of(record).variations))?;
        let reviewed = bare.change(game, |edits, record| {
            edits.append(0, &self.header.write());
            self.add_figures(edits, record, question);
            add_mistakes(edits, record, mistakes);
            Ok(Meaning::of(record).apart_from(&[Fact::Variations]))
        })?;
        let is_faithful = reviewed.read(game, |_, record| {
            let additions = record.review_additions();
            let variations = record.without_lines(&additions, |record| Meaning::of(record).variations);
            let has_figures = Review::read(record, question).is_some();
            Ok(has_figures && additions.lines.len() == mistakes.len() && variations == own_variations)
        })?;
        if is_faithful { Ok(reviewed) } else { Err(RewriteError::Entangled) }
    }

    fn add_figures(&self, edits: &mut TextEdits<'_>, record: &Record<'_>, question: &Question) {
        use StoredAnalysis::{BlackChance, OgatakLead, SabakiLead};
        let is_in_the_way =
            |stored: Property<'_>| matches!(stored.analysis(), Some(BlackChance | SabakiLead | OgatakLead));
        let checksums = record.checksums(LineHasher::new(record.size, Symmetry::IDENTITY)).enumerate();
        for (node, checksum) in checksums.filter(|(node, _)| question.nodes.contains(node)) {
            if let Some(PositionAnswer { win_rate, lead, .. }) = self.positions[question.turn_after(node)] {
                let has_copies = !record.tree.properties(node).any(is_in_the_way);
                edits.append(node, &ReviewFigures { win_rate, lead, checksum, has_copies }.write());
            }
        }
    }
}

pub fn without_review<'g>(game: &'g GameView<'g>, record: &Record<'g>) -> Result<ProvenDraft, RewriteError> {
    ProvenDraft::copy(game, record)?.change(game, |edits, record| Ok(remove_review(edits, record)))
}

fn add_mistakes(edits: &mut TextEdits<'_>, record: &Record<'_>, mistakes: &[Mistake]) {
    for mistake in mistakes {
        // A move has only one such mark, and a person's comes first.
        if !edits.tree().properties(mistake.node).any(|property| property.id.family() == Some(Id::BM)) {
            edits.append(mistake.node, &write_mark(if mistake.loss >= LARGE_MISTAKE { 2 } else { 1 }));
        }
    }
    for Mistake { node, loss, line } in mistakes.iter().rev() {
        edits.add_variation(node - 1, &write_line(record.size, line, *loss, edits.starts_branch(*node)));
    }
}

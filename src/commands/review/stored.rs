//! Writes a review into its record, and reads one out again.

use super::katago::PositionAnswer;
use super::question::Question;
use crate::game::GameView;
use crate::game::edit::change::remove_review;
use crate::game::edit::{Fact, Meaning, ProvenDraft, RewriteError, TextEdits, fix};
use crate::game::mistakes::{self, LEAST_LOSS, Mistake};
use crate::go::{Color, Symmetry};
use crate::record::sgf::{Id, Property, StoredAnalysis};
use crate::record::{
    Continuation, LARGE_MISTAKE, LineHasher, Program, Record, ReviewFigures, ReviewHeader, rounded, write_line,
    write_mark,
};

/// The engine's answers for one game.
pub struct Review {
    pub header: ReviewHeader,
    /// By the number of moves before each position.
    pub positions: Vec<Option<PositionAnswer>>,
}

impl Review {
    /// Has the shape of an answer to the question.
    pub fn blank(question: &Question) -> Review {
        let even = PositionAnswer { win_rate: 0.5, lead: 0.0, line: Continuation::new() };
        let positions = vec![Some(even); question.query.moves.len() + 1];
        Review { header: question.header(String::new(), String::new(), 1), positions }
    }

    /// The one that sgfkit has stored in a record, if it answers the question.
    pub fn read(record: &Record<'_>, question: &Question) -> Option<Review> {
        let header =
            record.review_header().filter(|header| question.has_terms_of(header) && !record.has_stale_review())?;
        let mut positions = vec![None; question.query.moves.len() + 1];
        for node in question.nodes.clone() {
            let evaluation = record.review_evaluation(node)?;
            let position =
                PositionAnswer { win_rate: evaluation.win_rate?, lead: evaluation.lead?, line: Continuation::new() };
            positions[question.turn_after(node)] = Some(position);
        }
        for (position, next) in positions.iter_mut().zip(record.moves_evaluated_by(|it| it == Program::Review)) {
            if let Some((position, cost)) = position.as_mut().zip(next.cost) {
                position.line = cost.line;
            }
        }
        Some(Review { header: header.clone(), positions })
    }

    /// The game with this review in place of any earlier one, and at most so many of each player's mistakes marked.
    pub fn write<'g>(
        &self,
        game: &'g GameView<'g>,
        record: &Record<'g>,
        question: &Question,
        most_marks: usize,
    ) -> Result<ProvenDraft, RewriteError> {
        fix::check_size(record.tree)?;
        let bare = without_review(game, record)?;
        let own_variations = bare.read(game, |_, record| Ok(Meaning::of(record).variations))?;
        let mut reviewed = bare.restate(game, |edits, record| {
            edits.append(0, &self.header.write());
            self.add_figures(edits, record, question);
            Ok(())
        })?;
        let mut mistakes = Vec::new();
        if most_marks > 0 {
            reviewed = reviewed.change(game, |edits, record| {
                mistakes = mistakes::to_mark(record, most_marks);
                add_mistakes(edits, record, &mistakes);
                Ok(Meaning::of(record).apart_from(&[Fact::Variations]))
            })?;
        }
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
            let turn = question.turn_after(node);
            if let Some(PositionAnswer { win_rate, lead, ref line }) = self.positions[turn] {
                let has_copies = !record.tree.properties(node).any(is_in_the_way);
                let kept = if self.is_before_mistake(turn, question) { line } else { &line[..line.len().min(1)] };
                edits.append(node, &ReviewFigures { win_rate, lead, checksum, has_copies }.write(record.size, kept));
            }
        }
    }

    /// Elsewhere nobody wants more of the engine's line than its first move.
    fn is_before_mistake(&self, turn: usize, question: &Question) -> bool {
        let Some([Some(before), Some(after)]) = self.positions.get(turn..turn + 2) else { return false };
        let fall = if question.query.moves[turn].0 == Color::Black {
            before.lead - after.lead
        } else {
            after.lead - before.lead
        };
        rounded(fall, 2) >= LEAST_LOSS
    }
}

pub fn without_review<'g>(game: &'g GameView<'g>, record: &Record<'g>) -> Result<ProvenDraft, RewriteError> {
    ProvenDraft::copy(game, record)?.change(game, |edits, record| Ok(remove_review(edits, record)))
}

fn add_mistakes(edits: &mut TextEdits<'_>, record: &Record<'_>, mistakes: &[Mistake]) {
    for mistake in mistakes {
        // A move has only one such mark, and a person's comes first.
        if !edits.tree().properties(mistake.node).any(|property| property.id.family() == Some(Id::BM)) {
            edits.append(mistake.node, &write_mark(if mistake.loss >= Some(LARGE_MISTAKE) { 2 } else { 1 }));
        }
    }
    for Mistake { node, loss, line, .. } in mistakes.iter().rev() {
        edits.add_variation(
            node - 1,
            &write_line(record.size, line, loss.unwrap_or_default(), edits.starts_branch(*node)),
        );
    }
}

//! Writes changes into a record, and keeps what they replace in its game comment.

use super::change::MoveChange;
use super::line::{MainLine, Turn};
use super::referee::Referee;
use super::wording;
use crate::game::GameView;
use crate::game::check::play::forfeiting_move;
use crate::game::edit::{Fact, Meaning, ProvenDraft, RewriteError, TextEdits};
use crate::go::{Point, Symmetry};
use crate::record::sgf::{Property, value};
use crate::record::{Action, LineHasher, Play, Record};

#[derive(Debug, thiserror::Error)]
pub enum ApplyError {
    #[error("passes cannot stand in for the missing moves under this ko rule; add the moves in an editor")]
    PassesDoNotHelp,
    #[error("the missing moves belong inside a node; repair its syntax first")]
    InsideNode,
    #[error(transparent)]
    TextEdits(#[from] RewriteError),
}

struct Mender<'a> {
    game: &'a GameView<'a>,
    edits: TextEdits<'a>,
    /// The property of each move of the main line.
    moves: Vec<Property<'a>>,
}

/// A missing move whose point is not known is written as a pass.
pub fn apply<'a>(
    game: &'a GameView<'a>,
    record: &Record<'a>,
    changes: &[MoveChange],
) -> Result<ProvenDraft, ApplyError> {
    let line = MainLine::of(record);
    let as_written = |turn: Turn| if turn.play == Play::Unknown { Turn { play: Play::Pass, ..turn } } else { turn };
    let written: Vec<_> = line.changed(changes).into_iter().map(as_written).collect();
    let mut referee = Referee::new(&line);
    referee.excused = forfeiting_move(record);
    if referee.faults(&written, |_| true).is_some() {
        return Err(ApplyError::PassesDoNotHelp);
    }

    let mut mender = Mender { game, edits: TextEdits::new(game, record), moves: move_properties(record)? };
    for &change in changes {
        mender.edits.note(format!("Mended: {}", wording::change(&line, change)));
        match change {
            MoveChange::Move { number, to } => mender.replace(number, Some(to)),
            MoveChange::MoveKo { number, last, to } => {
                let is_alike = |&other: &u32| line.moves[other as usize - 1] == line.moves[number as usize - 1];
                (number..=last).filter(is_alike).for_each(|number| mender.replace(number, Some(to)));
            }
            MoveChange::Swap { first, second } => {
                mender.replace(first, line.play(second).point());
                mender.replace(second, line.play(first).point());
            }
            MoveChange::Insert { .. } => mender.insert(change)?,
            MoveChange::Remove { first, last } => (first..=last).for_each(|number| mender.remove(number)),
            MoveChange::Cut { first } => mender.cut(first),
        }
    }
    // The variations now follow other moves.
    let mut wanted = Meaning::of(record).apart_from(&[Fact::Variations]);
    let actions = line.actions(changes).into_iter().map(|action| match action {
        Action::Move(color, play) if play.point().is_none() => Action::Move(color, Play::Pass),
        action => action,
    });
    wanted.main_line = LineHasher::new(record.size, Symmetry::IDENTITY).line(actions);
    Ok(mender.edits.finish()?.prove(game, &wanted)?)
}

fn move_properties<'a>(record: &Record<'a>) -> Result<Vec<Property<'a>>, RewriteError> {
    let tree = record.tree;
    let steps = record.main_line.iter().filter(|step| step.action.is_move());
    let at = |offset| tree.properties(tree.node_at(offset)).find(|property| property.offset == offset);
    steps.map(|step| at(step.offset).ok_or(RewriteError::Damaged)).collect()
}

fn written(point: Option<Point>) -> String {
    point.map(value::write_point).unwrap_or_default()
}

impl<'a> Mender<'a> {
    fn property(&self, number: u32) -> Property<'a> {
        self.moves[number as usize - 1]
    }

    fn node(&self, number: u32) -> usize {
        self.property(number).node as usize
    }

    fn keep_original(&mut self, number: u32) -> Property<'a> {
        let property = self.property(number);
        self.edits.note(format!("Original {}[{}] in move {number}", property.name(), value::text(property.value())));
        property
    }

    fn replace(&mut self, number: u32, point: Option<Point>) {
        let property = self.keep_original(number);
        self.edits.set_value(property, property.value(), written(point));
    }

    fn remove(&mut self, number: u32) {
        let property = self.keep_original(number);
        self.edits.remove_move(property);
    }

    fn insert(&mut self, change: MoveChange) -> Result<(), ApplyError> {
        let number = change.number();
        let node = self.node(number);
        if node == 0 || (number > 1 && self.node(number - 1) == node) {
            return Err(ApplyError::InsideNode);
        }
        let moves = change.inserted().map(|(color, play)| format!("{}[{}]", color.letter(), written(play.point())));
        self.edits.insert_before(node, &moves.collect::<Vec<_>>());
        if change.inserted().any(|(_, play)| play == Play::Unknown) {
            self.edits.note("A pass stands for each missing move whose point is not known");
        }
        Ok(())
    }

    /// The whole text of the tail is kept, for it may hold comments and variations.
    fn cut(&mut self, first: u32) {
        let tree = self.edits.tree();
        let last_kept = self.node(first - 1).max(self.node(first).saturating_sub(1));
        let in_kept_node = (first..=self.moves.len() as u32).take_while(|&number| self.node(number) == last_kept);
        in_kept_node.collect::<Vec<_>>().into_iter().for_each(|number| self.remove(number));

        let dropped = last_kept + 1..tree.subtree_end(last_kept);
        let last_property = dropped.clone().rev().find_map(|node| tree.properties(node).last());
        if let Some(last_property) = last_property {
            let text = &self.game.sgf[tree.nodes()[dropped.start].offset as usize..self.edits.span(last_property).end];
            self.edits.note(format!("Original ending: {text}"));
        }
        self.edits.cut_after(last_kept);
    }
}

//! Makes a position of the main line the start of the record, and keeps all that follows it.

use super::super::fix::{lay_out_anew, standard_document};
use super::super::line_document::{setup_properties, written_name};
use super::super::meaning::KomiBasis;
use super::super::start::Start;
use super::super::{Fact, Meaning, ProvenDraft, RewriteError, TextEdits};
use crate::game::GameView;
use crate::go::{Color, Counting, RuleSet, Rules, Score, Symmetry};
use crate::record::replay::Replay;
use crate::record::sgf::{Document, DocumentNode, DocumentProperty, Foreign, Id, Scope};
use crate::record::{Action, LineHasher, Play, REVIEW_PROPERTY, Record, Step, first_move};

pub fn start_at(moves: u32, before: &ProvenDraft, game: &GameView<'_>) -> Result<ProvenDraft, RewriteError> {
    // In its standard form a node has one move at most, and the handicap is none.
    let standard = before.restate(game, |edits, record| {
        lay_out_anew(standard_document(record)?, edits);
        Ok(())
    })?;
    if moves == 0 {
        return standard.restate(game, |edits, record| {
            name_first_player(edits, record);
            Ok(())
        });
    }
    let mut review = None;
    let started = standard.change(game, |edits, record| {
        let (offset, color, _) = record.moves_with_places().nth(moves as usize - 1).ok_or(RewriteError::TooShort)?;
        let node = record.tree.node_at(offset);
        let is_behind = |step: &Step| step.action != Action::Fork && step.offset <= offset;
        let end = record.main_line.iter().rposition(is_behind).map_or(0, |last| last + 1);
        let (behind, ahead) = record.main_line.split_at(end);
        if has_pass_that_counts(record, moves as usize) {
            return Err(RewriteError::AfterPasses);
        }
        let mut replay = Replay::default();
        replay.start(record);
        replay.run(behind, &mut ());
        if replay.line().is_unreliable {
            return Err(RewriteError::AfterImpossibleMove);
        }
        let start = Start::of(record, &replay, next_player(ahead).unwrap_or(color.opponent()));
        review = record.review_after(node, moves as usize);
        lay_out_anew(document(record, node, moves, &start), edits);
        Ok(meaning(record, &start, ahead))
    })?;
    let Some(review) = review else { return Ok(started) };
    started.restate(game, |edits, record| {
        review.corrections(record).into_iter().for_each(|(property, old, new)| edits.set_value(property, old, new));
        Ok(())
    })
}

/// Whether so many moves have taken the button, or begun a cleanup phase of KataGo's.
fn has_pass_that_counts(record: &Record<'_>, moves: usize) -> bool {
    let Rules { set, counting, button, .. } = record.rules;
    let played: Vec<_> = record.moves().take(moves).collect();
    let has_cleanup = set == RuleSet::KataGo && counting == Counting::Territory;
    button && played.contains(&Play::Pass) || has_cleanup && played.windows(2).any(|pair| pair == [Play::Pass; 2])
}

fn next_player(steps: &[Step]) -> Option<Color> {
    if let Action::Move(color, _) = steps.get(first_move(steps))?.action { Some(color) } else { None }
}

fn name_first_player(edits: &mut TextEdits<'_>, record: &Record<'_>) {
    let opening = &record.main_line[..first_move(record.main_line)];
    if !opening.iter().any(|step| matches!(step.action, Action::Turn(_))) {
        let usual = if record.handicap.stones > 0 { Color::White } else { Color::Black };
        edits.append(0, &format!("PL[{}]", next_player(record.main_line).unwrap_or(usual).letter()));
    }
}

/// The tree from `node` on.
fn document(record: &Record<'_>, node: usize, moves: u32, start: &Start) -> Document {
    let mut nodes = Document::from_tree(record.tree).nodes;
    nodes.truncate(record.tree.subtree_end(node));
    let later = nodes.split_off(node + 1);
    // It often speaks of the whole game.
    let introduction =
        nodes[0].get(Id::C).map(|comment| format!("\nIts first comment was: {}", comment.values.join("\n")));
    let mut root = DocumentNode::default();
    for (index, passed) in nodes.into_iter().enumerate() {
        for property in passed.properties {
            if stays(&property, index == 0, index == node) {
                root.properties.retain(|earlier| earlier.name != property.name);
                root.properties.push(property);
            }
        }
    }
    if let Some(komi) = start.komi().filter(|_| start.added_komi() != Score::ZERO) {
        root.set(Id::KM, komi.to_string());
    }
    // The komi and the prisoners are only right under these.
    if root.get(Id::RU).is_none() {
        root.set(Id::RU, written_name(record.rules.set).to_owned());
    }
    let comment = root.get(Id::GC).map(|comment| comment.values[0].clone() + "\n").unwrap_or_default();
    let introduction = introduction.filter(|_| node > 0).unwrap_or_default();
    root.set(Id::GC, format!("{comment}The record starts after move {moves} of the game.{introduction}"));
    root.properties.extend(setup_properties(&start.setup().collect::<Vec<_>>()));
    start.explain(&mut root);
    let moved = later.into_iter().map(|later| DocumentNode { parent: later.parent - node, ..later });
    Document { nodes: [root].into_iter().chain(moved).collect() }
}

/// Whether a property of the old root, of the node that becomes the root, or of one between goes into the new root.
fn stays(property: &DocumentProperty, is_in_root: bool, is_in_start: bool) -> bool {
    let is_about_position = matches!(Foreign::named(&property.name), Some(Foreign::Analysis(_) | Foreign::Points));
    match (property.id, property.id.scope()) {
        (Id::HA, _) | (_, Scope::Move | Scope::Setup) => false,
        // These three hold for all later nodes.
        (Id::VW | Id::DD | Id::PM, _) | (_, Scope::Root | Scope::GameInfo) => true,
        // Elsewhere it marks a move.
        _ if property.name == REVIEW_PROPERTY => is_in_root,
        (Id::Private, _) if !is_about_position => is_in_root || is_in_start,
        _ => is_in_start,
    }
}

fn meaning(record: &Record<'_>, start: &Start, ahead: &[Step]) -> Meaning {
    let mut wanted = Meaning::of(record).apart_from(&[Fact::Variations, Fact::Handicap]);
    let line = start.setup().chain(ahead.iter().map(|step| step.action));
    wanted.main_line = LineHasher::new(record.size, Symmetry::IDENTITY).line(line);
    wanted.komi = start.komi();
    wanted.compensated_stones = 0;
    if record.komi.is_none() && wanted.komi.is_some() {
        wanted.komi_basis = KomiBasis::Assumed;
    }
    wanted
}

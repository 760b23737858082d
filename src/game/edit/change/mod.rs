//! The changes that `edit` makes to records in bulk.

mod analysis;
mod anonymous;
mod colors;
mod comments;
mod header;
mod start_at;
mod turn;

pub use analysis::remove_review;
pub use turn::turned_value;

use super::names::{header_properties, is_header_name, is_named};
use super::write_out::{has_unwritten_handicap, write_handicap};
use super::{Fact, Meaning, ProvenDraft, RewriteError, TextEdits, fix};
use crate::game::GameView;
use crate::go::{Color, Symmetry};
use crate::record::diagnostic::Findings;
use crate::record::sgf::{self, Id, Kind, Property, TreeStorage};
use crate::record::{Action, LineHasher, Record, Step, first_move};

/// A record that loses or misstates its charset would be read as nonsense.
const CHARSET: &str = "CA";

/// One change that [`edit`](crate::edit()) makes to a record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change {
    /// Writes the names that the players file gives.
    SettleNames,
    /// Takes these out of every node.
    Strip(Vec<NodePart>),
    /// Leaves only the main line.
    StripVariations,
    /// Ends the main line at this move.
    StopAfter(u32),
    /// Makes the position after this move the start, and keeps all that follows it.
    StartAt(u32),
    /// Turns or mirrors the board.
    Turn(Symmetry),
    /// Turns the board so that the game starts in the upper right.
    TurnToStandardCorner,
    /// Swaps Black and White, with the names, the komi and the result.
    SwapColors,
    /// Keeps only the moves, the stones, the marks without text, and the terms and result of the game.
    Anonymize,
    /// Removes a header property.
    Remove {
        /// Such as `AP`.
        name: String,
    },
    /// Replaces a piece of text within a header property.
    Replace {
        /// Such as `EV`.
        name: String,
        /// The text to replace.
        old: String,
        /// What takes its place.
        new: String,
    },
    /// Gives a header property a text.
    Set {
        /// Such as `EV`.
        name: String,
        /// Its new text.
        text: String,
    },
    /// Adds a line to the game comment.
    Note(String),
}

/// What can be stripped from every node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodePart {
    /// The comments on moves.
    Comments,
    /// The clocks, but not the time limits of the header.
    Times,
    /// Marks, labels, lines and arrows.
    Markup,
    /// What programs have stored of their judgement.
    Analysis,
    /// What [`review`](crate::review()) has written, and nothing else.
    Review,
    /// The property with this name.
    Named(String),
}

impl Change {
    /// Whether it may be meant to keep something from those who get the game.
    pub(crate) fn may_conceal(&self) -> bool {
        !matches!(self, Change::Turn(_) | Change::TurnToStandardCorner | Change::SwapColors | Change::Note(_))
    }

    /// Fails if no record could take it.
    pub(crate) fn check(&self) -> Result<(), String> {
        let is_needed =
            |part: &NodePart| matches!(part, NodePart::Named(name) if ["B", "W", CHARSET].contains(&name.as_str()));
        match self {
            Change::Strip(parts) if parts.iter().any(is_needed) => Err("a record cannot do without it".to_owned()),
            Change::Remove { name } | Change::Replace { name, .. } | Change::Set { name, .. } if name == CHARSET => {
                Err("CA names the charset of the file; `sgfkit fix` converts that".to_owned())
            }
            Change::Remove { name } | Change::Replace { name, .. } | Change::Set { name, .. }
                if !is_header_name(name) =>
            {
                Err(format!("`{name}` is not a header property such as EV"))
            }
            Change::Replace { old, .. } if old.is_empty() => {
                Err("the text to replace is empty; set the property to give it a new value".to_owned())
            }
            _ => Ok(()),
        }
    }
}

impl NodePart {
    fn includes(&self, property: &Property<'_>) -> bool {
        let id = property.id;
        match self {
            NodePart::Comments => id == Id::C,
            NodePart::Times => matches!(id, Id::BL | Id::WL | Id::OB | Id::OW),
            NodePart::Markup => {
                id.family() == Some(Id::CR) || matches!(id, Id::AR | Id::LN | Id::LB | Id::L | Id::M | Id::DD)
            }
            NodePart::Analysis => property.analysis().is_some(),
            // Only the whole record shows which properties are a review's.
            NodePart::Review => false,
            NodePart::Named(name) => is_named(property, name),
        }
    }
}

/// A game after some changes.
pub struct Edited<'c> {
    pub game: ProvenDraft,
    /// Those that changed something.
    pub made: Vec<&'c Change>,
}

impl Edited<'_> {
    /// How many comments name a point that has moved, or a colour that has been swapped.
    pub fn stale_comments(&self, original: &GameView<'_>) -> u64 {
        let is_turned = self.made.iter().any(|change| matches!(change, Change::Turn(_) | Change::TurnToStandardCorner));
        let is_swapped = self.made.iter().any(|change| matches!(change, Change::SwapColors));
        let is_stale = |record: &Record<'_>, text: &str| {
            is_turned && comments::names_point(text, record.size) || is_swapped && comments::names_color(text)
        };
        if !is_turned && !is_swapped {
            return 0;
        }
        self.game.read(original, |_, record| Ok(comments::count(record, |text| is_stale(record, text)))).unwrap_or(0)
    }
}

/// Makes the changes in order, each to the result of those before. Only `record` knows the players file.
pub fn apply<'c>(
    changes: &'c [Change],
    start: ProvenDraft,
    game: &GameView<'_>,
    record: &Record<'_>,
) -> Result<Edited<'c>, RewriteError> {
    fix::check_size(record.tree)?;
    let mut edited = Edited { game: start, made: Vec::new() };
    for change in changes {
        let attempt = |before: &ProvenDraft| match change {
            Change::SwapColors => colors::swap(before, game),
            Change::StartAt(moves) => start_at::start_at(*moves, before, game),
            _ => before.change(game, |edits, current| change.make(edits, current, record)),
        };
        let mut changed = attempt(&edited.game);
        // Such a handicap rests on HA, on the date, and on who moves first.
        if matches!(changed, Err(RewriteError::Entangled)) && has_unwritten_handicap(record) {
            changed = attempt(&edited.game.restate(game, write_handicap)?);
        }
        let changed = changed?;
        if changed.text != edited.game.text {
            edited.made.push(change);
        }
        edited.game = changed;
    }
    Ok(edited)
}

impl Change {
    /// Returns what the record is then to mean.
    fn make(
        &self,
        edits: &mut TextEdits<'_>,
        record: &Record<'_>,
        original: &Record<'_>,
    ) -> Result<Meaning, RewriteError> {
        let tree = edits.tree();
        let mut wanted = Meaning::of(record);
        match self {
            Change::SettleNames => {
                for color in Color::BOTH.into_iter().filter(|&color| original.player(color) != original.own_name(color))
                {
                    let rating = original.rating(color).map(|rating| format!(" ({rating})")).unwrap_or_default();
                    edits.set_header(Id::player(color).name(), &format!("{}{rating}", original.player(color)));
                    wanted = wanted.apart_from(&[Fact::Text(Id::player(color))]);
                }
            }
            Change::Strip(parts) => {
                let stripped =
                    tree.stored_properties().filter(|property| parts.iter().any(|part| part.includes(property)));
                stripped.for_each(|property| edits.remove_property(property));
                strip_diagrams(parts, edits);
                if parts.contains(&NodePart::Comments) {
                    remove_kept_diagrams(edits);
                }
                if parts.iter().any(|part| matches!(part, NodePart::Analysis | NodePart::Review)) {
                    wanted = remove_review(edits, record);
                }
                for part in parts {
                    if let NodePart::Named(name) = part {
                        wanted = header::without(name, wanted);
                    }
                }
            }
            Change::StripVariations => {
                edits.keep_main_line(tree.main_line_len() - 1);
                remove_kept_diagrams(edits);
                wanted.variations.clear();
            }
            Change::StopAfter(last) => return Ok(stop_after(*last, edits, record)),
            Change::Turn(symmetry) => return turn::turn(*symmetry, edits, record),
            Change::TurnToStandardCorner => return turn::turn(record.standard_orientation(), edits, record),
            Change::SwapColors | Change::StartAt(_) => unreachable!("it takes several steps, which `apply` makes"),
            Change::Anonymize => return anonymous::anonymize(edits, record),
            Change::Remove { name } => return Ok(header::remove(name, edits, record)),
            Change::Replace { name, old, new } => return Ok(header::replace(name, old, new, edits, record)),
            Change::Set { name, text } => return Ok(header::set(name, text, edits, record)),
            Change::Note(line) => edits.note(line),
        }
        Ok(wanted)
    }
}

/// Reference diagrams are outside the tree, and have comments and marks of their own.
fn strip_diagrams(parts: &[NodePart], edits: &mut TextEdits<'_>) {
    for diagram in edits.tree().reference_diagrams() {
        // With a root in front it reads as a game, in which the `(` gives way to a `;`.
        const ROOT: &str = "(;GM[1]";
        let text = format!("{ROOT};{}", &edits.game().sgf[diagram.start + 1..diagram.end]);
        let mut storage = TreeStorage::default();
        let Some(tree) = sgf::parse(&text, &mut storage, &mut Findings::new(None)) else { continue };
        let own = tree.stored_properties().filter(|property| property.node > 0);
        for property in own.filter(|property| parts.iter().any(|part| part.includes(property))) {
            let place = |offset: usize| diagram.start + offset - ROOT.len();
            edits.replace(place(property.offset as usize)..place(property.end()), "");
        }
    }
}

/// Those that a repair has moved into the game comment.
fn remove_kept_diagrams(edits: &mut TextEdits<'_>) {
    let is_diagram = |line: &str| sgf::original_diagram(line).is_some();
    for comment in header_properties(edits.tree(), "GC") {
        if comment.value().lines().any(is_diagram) {
            match comment.value().lines().filter(|line| !is_diagram(line)).collect::<Vec<_>>().join("\n") {
                rest if rest.is_empty() => edits.remove_property(comment),
                rest => edits.set_value(comment, comment.value(), rest),
            }
        }
    }
}

fn stop_after(last: u32, edits: &mut TextEdits<'_>, record: &Record<'_>) -> Meaning {
    let tree = edits.tree();
    let moves = || record.main_line.iter().filter(|step| step.action.is_move());
    let Some(dropped) = moves().nth(last as usize) else { return Meaning::of(record) };
    let last_kept = match last.checked_sub(1) {
        Some(index) => moves().nth(index as usize),
        None => record.main_line[..first_move(record.main_line)].iter().rfind(|step| step.action != Action::Fork),
    };
    let node = last_kept.map_or(0, |step| tree.node_at(step.offset));
    // Some programs write several moves in one node.
    let later =
        tree.properties(node).filter(|property| property.id.kind() == Kind::Move && property.offset >= dropped.offset);
    later.for_each(|property| edits.remove_property(property));
    edits.cut_after(node);
    analysis::shorten_review(last as usize, edits, record);
    // In words that tell a later count not to take the last board for the end of the game.
    let note = format!("The moves after move {last} are omitted.");
    match record.header.get(Id::GC).filter(|comment| comment.node as usize > node) {
        Some(cut_off) => edits.append(0, &format!("GC[{}\n{note}]", cut_off.value())),
        None => edits.note(note),
    }

    let is_kept = |step: &&Step| step.offset < dropped.offset || !step.action.is_move();
    let kept = record.steps_by_node().take(node + 1).flatten().filter(is_kept).map(|step| step.action);
    // Without a move by White, nothing may show that Black's stones are a handicap.
    let mut wanted = Meaning::of(record).apart_from(&[Fact::Variations, Fact::Handicap]);
    wanted.main_line = LineHasher::new(record.size, Symmetry::IDENTITY).line(kept);
    wanted
}

//! The tree's moves and setup as one flat list, so that replay needs to know no SGF.

use crate::go::{Color, Point, Rectangle, Size};
use crate::record::diagnostic::{Code, Excerpt, Findings};
use crate::record::sgf::{Id, Property, StoredNode, Tree, value};

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Play {
    Stone(Point),
    Pass,
    OffBoard(Point),
    Unreadable,
    /// A move that the record lacks, on a point that nothing gives away. Only mending makes one.
    Unknown,
}

impl Play {
    /// A pass has no point.
    pub fn at(point: Option<Point>) -> Play {
        point.map_or(Play::Pass, Play::Stone)
    }

    /// Where a stone goes, if one does.
    pub fn point(self) -> Option<Point> {
        if let Play::Stone(point) = self { Some(point) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Color, Play),
    /// Setup, which captures nothing.
    Set(Option<Color>, Rectangle),
    Turn(Color),
    /// Variations will start from here.
    Fork,
    /// A variation starts from the open fork with this index; the later forks are closed.
    Resume(u32),
}

impl Action {
    pub fn is_move(self) -> bool {
        matches!(self, Action::Move(..))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Where it is in the text.
    pub offset: u32,
    pub action: Action,
}

/// How many steps come before the first move; all of them if there is none.
pub fn first_move(steps: &[Step]) -> usize {
    steps.iter().position(|step| step.action.is_move()).unwrap_or(steps.len())
}

/// How a move is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveValue {
    Standard(Play),
    /// With white space in it.
    Spaced(Play),
    /// In some program's own notation.
    Private(Play),
}

impl MoveValue {
    pub fn played(self) -> Play {
        let (MoveValue::Standard(played) | MoveValue::Spaced(played) | MoveValue::Private(played)) = self;
        played
    }
}

#[inline]
fn at_point(point: Point, size: Size) -> MoveValue {
    const TT: Point = Point::new(19, 19);
    match point {
        _ if size.contains(point) => MoveValue::Standard(Play::Stone(point)),
        TT if size.columns().max(size.rows()) <= 19 => MoveValue::Standard(Play::Pass),
        TT => MoveValue::Private(Play::Pass),
        _ if (point.column(), point.row()) == (size.columns(), size.rows()) => MoveValue::Private(Play::Pass),
        _ => MoveValue::Standard(Play::OffBoard(point)),
    }
}

pub fn read_move(raw: &str, size: Size) -> MoveValue {
    if let Some(point) = value::point(raw) {
        return at_point(point, size);
    }
    let packed: String = raw.split_whitespace().collect();
    if packed.len() < raw.len() {
        return match read_move(&packed, size) {
            MoveValue::Standard(played @ (Play::Stone(_) | Play::Pass)) => MoveValue::Spaced(played),
            other => other,
        };
    }
    match raw {
        "" => MoveValue::Standard(Play::Pass),
        _ if raw == "``" || raw.eq_ignore_ascii_case("pass") => MoveValue::Private(Play::Pass),
        _ => size
            .point_named(raw)
            .map_or(MoveValue::Standard(Play::Unreadable), |at| MoveValue::Private(Play::Stone(at))),
    }
}

/// What reading the steps finds besides them.
pub(super) struct Lines {
    /// How many of the steps are the main line.
    pub main_line_len: usize,
    /// The node of each move that only says that the game is over, in file order.
    pub closing_words: Vec<usize>,
}

/// Fills `steps`.
pub(super) fn read(tree: Tree<'_>, size: Size, steps: &mut Vec<Step>, findings: &mut Findings) -> Lines {
    steps.clear();
    let mut closing_words = Vec::new();
    let nodes = tree.nodes();
    let mut annotated = tree.annotated_nodes().peekable();
    let mut forks = Vec::new();
    let mut main_line = None;
    let mut index = 0;
    while index < nodes.len() {
        let node = nodes[index];
        if index > 0 && node.parent as usize + 1 != index {
            take_closing_words(tree, steps, &mut closing_words, findings);
            main_line.get_or_insert(steps.len());
            while forks.pop_if(|fork| *fork > node.parent).is_some() {}
            steps.push(Step { offset: node.offset, action: Action::Resume(forks.len() as u32 - 1) });
        }
        let next_annotated = annotated.peek().copied().unwrap_or(nodes.len());
        let plain = plain_run(tree, index..next_annotated, size, steps);
        if plain == 0 {
            annotated.next_if_eq(&index);
            read_node(tree, index, size, steps, findings);
        }
        index += plain.max(1);
        if nodes[index - 1].forks {
            forks.push(index as u32 - 1);
            steps.push(Step { offset: nodes[index].offset, action: Action::Fork });
        }
    }
    take_closing_words(tree, steps, &mut closing_words, findings);
    closing_words.sort_unstable();
    Lines { main_line_len: main_line.unwrap_or(steps.len()), closing_words }
}

/// Takes moves such as `B[resign]` off the end of the line that has just been read.
fn take_closing_words(tree: Tree<'_>, steps: &mut Vec<Step>, nodes: &mut Vec<usize>, findings: &mut Findings) {
    while let Some(&Step { offset, action: Action::Move(_, Play::Unreadable) }) = steps.last() {
        let word = tree.first_value_at(offset);
        if !is_word(word) {
            break;
        }
        findings.add(Code::WordAsMove, offset, format_args!("`{}` is read as the end of the game", Excerpt(word)));
        nodes.push(tree.node_at(offset));
        steps.pop();
    }
}

/// Whether a move's value is language, and not a point that was mistyped or run together with another.
fn is_word(raw: &str) -> bool {
    const SHORT_WORDS: [&str; 9] = ["end", "time", "lost", "loss", "quit", "over", "done", "draw", "jigo"];
    const TWO_POINTS: usize = 4;
    let text = raw.trim().trim_end_matches(['.', '!']);
    let letters = text.bytes().filter(|&byte| byte != b' ').count();
    text.chars().all(|c| c.is_alphabetic() || c == ' ')
        && (letters > TWO_POINTS || SHORT_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)))
}

/// The fast path: consecutive nodes that are each one stone on the board. Returns how many it took.
fn plain_run(tree: Tree<'_>, range: std::ops::Range<usize>, size: Size, steps: &mut Vec<Step>) -> usize {
    let nodes = &tree.nodes()[range.clone()];
    let is_off_board = |node: &StoredNode| {
        let (_, column, row) = node.plain_move();
        (column >= size.columns()) | (row >= size.rows())
    };
    let count = if tree.main_line_len() == tree.nodes().len() {
        nodes.iter().position(is_off_board)
    } else {
        let is_apart = |at: usize| at > 0 && (nodes[at - 1].forks || nodes[at].parent as usize + 1 != range.start + at);
        (0..nodes.len()).position(|at| is_off_board(&nodes[at]) || is_apart(at))
    };
    let run = &nodes[..count.unwrap_or(nodes.len())];
    steps.extend(run.iter().map(|node| {
        let (is_black, column, row) = node.plain_move();
        let color = if is_black { Color::Black } else { Color::White };
        Step { offset: node.offset + 1, action: Action::Move(color, Play::Stone(Point::new(column, row))) }
    }));
    run.len()
}

fn color_of(id: Id) -> Option<Color> {
    match id {
        Id::B | Id::AB => Some(Color::Black),
        Id::W | Id::AW => Some(Color::White),
        _ => None,
    }
}

/// OGS writes the stones of a forked game as one move with many values.
pub fn is_setup(property: &Property<'_>) -> bool {
    match property.id {
        Id::B | Id::W => property.value_count() > 1,
        id => matches!(id, Id::AB | Id::AW | Id::AE),
    }
}

/// Setup comes before the moves, wherever it is written.
fn read_node(tree: Tree<'_>, node: usize, size: Size, steps: &mut Vec<Step>, findings: &mut Findings) {
    let first = steps.len();
    for property in tree.properties(node) {
        let offset = property.offset;
        match (property.id, color_of(property.id)) {
            (id, stone) if is_setup(&property) => {
                if matches!(id, Id::B | Id::W) {
                    let message = format_args!("{property} has several values; read as setup stones");
                    findings.add(Code::NonstandardMove, offset, message);
                }
                let areas =
                    property.values().filter_map(value::rectangle).filter(|area| size.contains(area.bottom_right));
                steps.extend(areas.map(|area| Step { offset, action: Action::Set(stone, area) }));
            }
            (Id::PL, _) => {
                steps.extend(value::color(property.value()).map(|color| Step { offset, action: Action::Turn(color) }))
            }
            (_, Some(color)) => {
                steps.push(Step { offset, action: Action::Move(color, played(property, size, findings)) })
            }
            _ => {}
        }
    }
    steps[first..].sort_by_key(|step| step.action.is_move());
}

fn played(property: Property<'_>, size: Size, findings: &mut Findings) -> Play {
    let (code, played) = match read_move(property.value(), size) {
        MoveValue::Standard(played) => return played,
        MoveValue::Spaced(played) => (Code::NonstandardValue, played),
        MoveValue::Private(played) => (Code::NonstandardMove, played),
    };
    let meaning = if let Play::Stone(point) = played { size.name(point) } else { "a pass".to_owned() };
    findings.add(code, property.offset, format_args!("{property} is read as {meaning}"));
    played
}

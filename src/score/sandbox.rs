//! A board for trying moves out: exact liberties, legal moves only, and undo.
//!
//! The replay board is faster at executing a record, but cannot say how many liberties a chain has.

use arrayvec::ArrayVec;

use crate::go::{ByColor, Color, Grid, Point, Position, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Empty,
    Stone(Color),
    Border,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    spot: Spot,
    head: Point,
    /// The stones of a chain form a ring.
    next: Point,
    /// These two are kept at the head.
    liberties: u16,
    length: u16,
}

/// A state that [`Sandbox::undo`] can return to.
#[derive(Clone, Copy)]
pub struct Bookmark {
    trail: usize,
    ko: Option<(Point, Color)>,
    captures: ByColor<u32>,
}

/// Some liberties of a chain: all of them, if it has few enough to matter.
pub type Liberties = ArrayVec<Point, 4>;

#[derive(Clone)]
pub struct Sandbox {
    cells: Grid<Cell>,
    /// What changed cells held before.
    trail: Vec<(Point, Cell)>,
    /// Where this player may not retake.
    pub ko: Option<(Point, Color)>,
    pub captures: ByColor<u32>,
}

impl Sandbox {
    pub fn new(position: &Position) -> Sandbox {
        let corner = Point::new(0, 0);
        let border = Cell { spot: Spot::Border, head: corner, next: corner, liberties: 0, length: 0 };
        let mut cells = Grid::new(position.size(), border);
        position.size().points().for_each(|point| cells[point].spot = Spot::Empty);
        let mut sandbox = Sandbox { cells, trail: Vec::new(), ko: None, captures: ByColor::default() };
        for point in position.size().points() {
            position[point].into_iter().for_each(|color| sandbox.put(color, point));
        }
        sandbox.trail.clear();
        sandbox
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn position(&self) -> Position {
        Position::from_fn(self.size(), |point| self.stone(point))
    }

    pub fn spot(&self, point: Point) -> Spot {
        self.cells[point].spot
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        if let Spot::Stone(color) = self.spot(point) { Some(color) } else { None }
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.spot(point) == Spot::Empty
    }

    pub fn holds(&self, point: Point, color: Color) -> bool {
        self.spot(point) == Spot::Stone(color)
    }

    /// The stone that stands for the chain at `stone`.
    pub fn head(&self, stone: Point) -> Point {
        self.cells[stone].head
    }

    /// One stone of each chain.
    pub fn heads(&self) -> impl Iterator<Item = Point> + '_ {
        self.size().points().filter(|&point| self.stone(point).is_some() && self.head(point) == point)
    }

    pub fn liberty_count(&self, stone: Point) -> usize {
        self.cells[self.head(stone)].liberties.into()
    }

    pub fn length(&self, stone: Point) -> usize {
        self.cells[self.head(stone)].length.into()
    }

    pub fn chain(&self, stone: Point) -> impl Iterator<Item = Point> + Clone + '_ {
        std::iter::successors(Some(stone), move |&at| Some(self.cells[at].next).filter(|&next| next != stone))
    }

    pub fn liberties(&self, stone: Point) -> Liberties {
        let mut found = Liberties::new();
        let wanted = self.liberty_count(stone).min(found.capacity());
        for stone in self.chain(stone) {
            for next in stone.around() {
                if self.is_empty(next) && !found.contains(&next) && found.len() < wanted {
                    found.push(next);
                }
            }
            if found.len() == wanted {
                break;
            }
        }
        found
    }

    pub fn empty_neighbours(&self, point: Point) -> usize {
        point.around().into_iter().filter(|&next| self.is_empty(next)).count()
    }

    /// The heads of the chains around `point`, each once.
    fn chains_around(&self, point: Point) -> ArrayVec<Point, 4> {
        let mut heads = ArrayVec::new();
        for next in point.around() {
            if self.stone(next).is_some() && !heads.contains(&self.head(next)) {
                heads.push(self.head(next));
            }
        }
        heads
    }

    pub fn would_capture(&self, color: Color, point: Point) -> bool {
        point.around().into_iter().any(|next| self.holds(next, color.opponent()) && self.liberty_count(next) == 1)
    }

    pub fn is_legal(&self, color: Color, point: Point) -> bool {
        let gives_liberty = |next: Point| match self.spot(next) {
            Spot::Empty => true,
            Spot::Stone(stone) => (stone == color) == (self.liberty_count(next) > 1),
            Spot::Border => false,
        };
        self.is_empty(point) && self.ko != Some((point, color)) && point.around().into_iter().any(gives_liberty)
    }

    /// Whether a move that captures nothing would leave its chain one liberty at most.
    pub fn is_self_atari(&self, color: Color, point: Point) -> bool {
        let friends = point.around().into_iter().filter(|&next| self.holds(next, color));
        if self.empty_neighbours(point) > 1 || friends.clone().any(|friend| self.liberty_count(friend) > 2) {
            return false;
        }
        let inherited =
            friends.filter(|&friend| self.liberty_count(friend) == 2).flat_map(|friend| self.liberties(friend));
        let mut liberties =
            point.around().into_iter().filter(|&next| self.is_empty(next)).chain(inherited).filter(|&at| at != point);
        !self.would_capture(color, point) && liberties.next().is_none_or(|first| liberties.all(|other| other == first))
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { trail: self.trail.len(), ko: self.ko, captures: self.captures }
    }

    pub fn undo(&mut self, bookmark: Bookmark) {
        for (point, cell) in self.trail.drain(bookmark.trail..).rev() {
            self.cells[point] = cell;
        }
        (self.ko, self.captures) = (bookmark.ko, bookmark.captures);
    }

    /// What `look` sees after the move; `None` if the move is illegal.
    pub fn after<T>(&mut self, color: Color, point: Point, look: impl FnOnce(&mut Sandbox) -> T) -> Option<T> {
        let bookmark = self.bookmark();
        let seen = self.is_legal(color, point).then(|| {
            self.play(color, point, |_| {});
            look(self)
        });
        self.undo(bookmark);
        seen
    }

    fn edit(&mut self, point: Point) -> &mut Cell {
        self.trail.push((point, self.cells[point]));
        &mut self.cells[point]
    }

    /// Plays a legal move, and calls `freed` with each stone that it captures.
    pub fn play(&mut self, color: Color, point: Point, mut freed: impl FnMut(Point)) {
        self.put(color, point);
        let (before, mut last) = (self.captures[color], point);
        for next in point.around() {
            if self.holds(next, color.opponent()) && self.liberty_count(next) == 0 {
                self.captures[color] += self.length(next) as u32;
                self.remove(next, color, &mut freed);
                last = next;
            }
        }
        let is_ko = self.captures[color] == before + 1 && self.length(point) == 1 && self.liberty_count(point) == 1;
        self.ko = is_ko.then_some((last, color.opponent()));
    }

    fn put(&mut self, color: Color, point: Point) {
        let (heads, liberties) = (self.chains_around(point), self.empty_neighbours(point) as u16);
        *self.edit(point) = Cell { spot: Spot::Stone(color), head: point, next: point, liberties, length: 1 };
        heads.iter().for_each(|&head| self.edit(head).liberties -= 1);
        for head in heads {
            if self.holds(head, color) {
                self.join(head, self.head(point));
            }
        }
    }

    fn join(&mut self, a: Point, b: Point) {
        let (long, short) = if self.cells[a].length >= self.cells[b].length { (a, b) } else { (b, a) };
        let (length, spot) = (self.cells[short].length, self.spot(long));
        let (mut stone, mut gained) = (short, 0);
        for _ in 0..length {
            // Stones join one at a time, so a liberty that two of them share is counted once.
            let is_known =
                |liberty: Point| liberty.around().into_iter().any(|at| self.spot(at) == spot && self.head(at) == long);
            gained += stone.around().into_iter().filter(|&next| self.is_empty(next) && !is_known(next)).count() as u16;
            self.edit(stone).head = long;
            stone = self.cells[stone].next;
        }
        let after_short = self.cells[short].next;
        let head = self.edit(long);
        (head.liberties, head.length) = (head.liberties + gained, head.length + length);
        let after_long = std::mem::replace(&mut head.next, after_short);
        self.cells[short].next = after_long;
    }

    fn remove(&mut self, first: Point, captor: Color, freed: &mut impl FnMut(Point)) {
        let mut stone = first;
        for _ in 0..self.length(first) {
            self.edit(stone).spot = Spot::Empty;
            for head in self.chains_around(stone) {
                if self.holds(head, captor) {
                    self.edit(head).liberties += 1;
                }
            }
            freed(stone);
            stone = self.cells[stone].next;
        }
    }
}

#[cfg(test)]
impl Sandbox {
    /// A board and its dead stones, from rows of `X` and `O`, which are small if dead.
    pub fn drawn(rows: &[&str]) -> (Sandbox, crate::go::PointSet) {
        let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
        let symbol = |point: Point| rows[usize::from(point.row())].as_bytes()[usize::from(point.column())];
        let stone =
            |point| Color::BOTH.into_iter().find(|&color| b"XO"[color as usize] == symbol(point).to_ascii_uppercase());
        let dead = size.points().filter(|&point| symbol(point).is_ascii_lowercase()).collect();
        (Sandbox::new(&Position::from_fn(size, stone)), dead)
    }
}

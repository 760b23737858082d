//! Follows a board by its changes, whether moves, captures or setup have made them.

use crate::go::{Board, Color, Point, Size};

/// The stones of a board as they were last seen. At first there are none.
pub struct SeenStones {
    size: Size,
    /// For each row, a bit for each of Black's stones, and one for each of White's.
    rows: Vec<[u64; 2]>,
}

impl SeenStones {
    pub fn new(size: Size) -> SeenStones {
        SeenStones { size, rows: vec![[0; 2]; size.rows().into()] }
    }

    /// Calls `changed` with each point that differs now, and what is on it.
    #[inline]
    pub fn update(&mut self, board: &Board, mut changed: impl FnMut(Point, Option<Color>)) {
        let now = board.stones()[Color::Black].rows_from(0).zip(board.stones()[Color::White].rows_from(0));
        for ((seen, (black, white)), row) in self.rows.iter_mut().zip(now).zip(0..self.size.rows()) {
            let mut columns = (seen[0] ^ black) | (seen[1] ^ white);
            *seen = [black, white];
            while columns != 0 {
                let point = Point::new(columns.trailing_zeros() as u8, row);
                changed(point, board.stone(point));
                columns &= columns - 1;
            }
        }
    }
}

//! How values are written for the page. `web/types.d.ts` has the same shapes.

use serde::Serialize;
use serde_json::{Value, json};

use crate::corpus::groups::GroupTotals;
use crate::go::{Color, Point, Rectangle, Size};

/// Its column and its row, from the top left.
pub fn point(point: Point) -> [u8; 2] {
    [point.column(), point.row()]
}

pub fn rectangle(area: Rectangle) -> [[u8; 2]; 2] {
    [point(area.top_left), point(area.bottom_right)]
}

/// A column, a row and what is there.
#[derive(Serialize)]
pub struct PageStone(u8, u8, Option<&'static str>);

pub fn stone(at: Point, stone: Option<Color>) -> PageStone {
    PageStone(at.column(), at.row(), stone.map(Color::letter))
}

/// The name of each column, and the number of rows.
pub fn board(size: Size) -> Value {
    json!({ "columns": (0..size.columns()).map(Size::column_name).collect::<Vec<_>>(), "rows": size.rows() })
}

pub fn results(totals: &GroupTotals) -> Value {
    let rate = totals.win_rate().map(|rate| json!({ "rate": rate.rate, "low": rate.low, "high": rate.high }));
    json!({ "games": totals.games, "wins": totals.wins, "losses": totals.losses, "draws": totals.draws, "win_rate": rate })
}

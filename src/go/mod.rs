//! The game itself: points, stones, rules and results. Nothing here knows SGF.

mod board;
mod cell;
mod color;
mod grid;
pub mod handicap;
mod history;
mod judge;
mod mortals;
mod orientation;
mod outcome;
mod point;
mod regions;
mod rules;
mod sandbox;
mod score;
mod symmetry;

pub use board::{Board, Checkpoint, Removal};
pub use color::{ByColor, Color};
pub use grid::{Grid, PointSet, StoneGrid};
pub use history::{History, Snapshot};
pub use judge::{Attempt, Foul};
pub use mortals::mortals;
pub use orientation::Opening;
pub use outcome::{Ending, Outcome, Victory};
pub use point::{CELLS, ParseSizeError, Point, Rectangle, STRIDE, Size};
pub use regions::Regions;
pub use rules::{Counting, HandicapBonus, KoRule, RuleSet, Rules, Suicide, Tax};
pub use sandbox::{Sandbox, Spot};
pub use score::{Komi, ParseScoreError, Score};
pub use symmetry::Symmetry;

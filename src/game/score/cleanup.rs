//! KataGo's territory rules, under which play goes on after two passes.
//!
//! Two cleanup phases follow the game, and each ends in two passes. A stone played in the second costs nothing.

use crate::go::{ByColor, Counting, Point, RuleSet, StoneGrid};
use crate::record::replay::ReplayCursor;
use crate::record::sgf::Id;
use crate::record::{Play, Record};

/// The phase in which stones are free; the game itself is phase 0.
const FREE_PHASE: u32 = 2;

#[derive(Clone, Debug, Default)]
pub struct Cleanup {
    /// The stones that cost their player nothing.
    free_stones: ByColor<u32>,
    /// The board before any of them.
    before_free_phase: Option<StoneGrid>,
    /// The rules have cleanup phases, and the record goes on to their end.
    pub is_complete: bool,
}

impl Cleanup {
    /// As of the first `moves` of the main line.
    pub fn of(record: &Record<'_>, moves: u32) -> Cleanup {
        let mut cleanup = Cleanup::default();
        if record.rules.set != RuleSet::KataGo || record.rules.counting != Counting::Territory {
            return cleanup;
        }
        let mut phase = 0;
        let mut passes = 0;
        for ((offset, color, choice), number) in record.moves_with_places().zip(1..=moves) {
            // In cleanup a player passes in order to retake a ko, and marks that ko with a triangle.
            let is_for_ko = || record.tree.properties(record.tree.node_at(offset)).any(|mark| mark.id == Id::TR);
            passes = if choice == Play::Pass && !(phase > 0 && is_for_ko()) { passes + 1 } else { 0 };
            cleanup.free_stones[color] += u32::from(phase == FREE_PHASE && choice.point().is_some());
            if passes == 2 {
                phase += 1;
                passes = 0;
                if phase == FREE_PHASE {
                    let mut cursor = ReplayCursor::new(record);
                    cursor.run_to(number, &mut ());
                    cleanup.before_free_phase = Some(cursor.board().position());
                }
            }
        }
        cleanup.is_complete = phase > FREE_PHASE;
        cleanup
    }

    /// What each player gets back. A stone that stands in seki had no territory to cost.
    pub fn refund(&self, position: &StoneGrid, is_in_seki: impl Fn(Point) -> bool) -> ByColor<u32> {
        let Some(before) = &self.before_free_phase else { return ByColor::default() };
        ByColor::from_fn(|color| {
            let is_new = |&point: &Point| position[point] == Some(color) && before[point] != Some(color);
            let in_seki = position.size().points().filter(is_new).filter(|&point| is_in_seki(point)).count();
            self.free_stones[color].saturating_sub(in_seki as u32)
        })
    }
}

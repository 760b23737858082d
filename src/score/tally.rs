//! The sum: from points and prisoners to a result.

use crate::go::{ByColor, Color, Counting, Komi, Outcome, PointSet, Points, RuleSet, Rules};
use crate::record::Record;
use crate::replay::Line;

/// What each player has at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Empty points and the points under dead stones.
    pub territory: ByColor<u32>,
    /// Captures and dead stones.
    pub prisoners: ByColor<u32>,
    /// Living stones and the points that they surround.
    pub area: ByColor<u32>,
}

/// What the players agreed before the game.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub rules: Rules,
    /// 0 if the record does not say.
    pub komi: Komi,
    /// The stones that compensation is paid for.
    pub handicap: u32,
    pub first_to_pass: Option<Color>,
}

impl Terms {
    pub fn of(record: &Record<'_>, line: &Line) -> Terms {
        Terms {
            rules: record.rules,
            komi: record.komi.unwrap_or_default(),
            handicap: record.handicap.compensated,
            first_to_pass: line.first_to_pass,
        }
    }

    /// What White receives for the handicap.
    pub fn compensation(&self) -> u32 {
        self.rules.bonus.points(self.handicap)
    }

    /// Who takes the half point, under rules that have one.
    pub fn button(&self) -> Option<Color> {
        self.first_to_pass.filter(|_| self.rules.button)
    }
}

impl Tally {
    /// The marks are the territory itself, and an enemy stone under one is dead.
    pub fn from_marks(stones: &ByColor<PointSet>, marks: &ByColor<PointSet>, captures: ByColor<u32>) -> Tally {
        let dead = ByColor::from_fn(|color| stones[color].intersection(&marks[color.opponent()]).len());
        let territory = ByColor::from_fn(|color| marks[color].difference(&stones[color]).len());
        Tally {
            territory,
            prisoners: ByColor::from_fn(|color| captures[color] + dead[color.opponent()]),
            area: ByColor::from_fn(|color| territory[color] + stones[color].len() - dead[color]),
        }
    }

    /// Black's lead before komi and compensation.
    pub fn on_board(&self, counting: Counting) -> i32 {
        match counting {
            Counting::Territory => self.territory.lead() + self.prisoners.lead(),
            Counting::Area => self.area.lead(),
        }
    }

    /// All that one player scores.
    pub fn total(&self, color: Color, terms: &Terms) -> Points {
        let on_board = match terms.rules.counting {
            Counting::Territory => self.territory[color] + self.prisoners[color],
            Counting::Area => self.area[color],
        };
        let given = if color == Color::White {
            terms.komi.0 + Points::whole(terms.compensation() as i32)
        } else {
            Points::ZERO
        };
        Points::whole(on_board as i32) + given + Points::halves((terms.button() == Some(color)).into())
    }

    pub fn outcome(&self, terms: &Terms) -> Outcome {
        let lead = self.total(Color::Black, terms) - self.total(Color::White, terms);
        // Under Ing rules Black wins a tie.
        Outcome::from_lead(if lead == Points::ZERO && terms.rules.set == RuleSet::Ing { Points::HALF } else { lead })
    }
}

//! The sum: from points and prisoners to a result.

use crate::go::{ByColor, Color, Counting, Komi, Outcome, PointSet, RuleSet, Rules, Score};
use crate::record::Record;
use crate::record::replay::Line;

/// What each player has at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Empty points and the points under dead stones.
    pub territory: ByColor<u32>,
    /// Captures and dead stones.
    pub prisoners: ByColor<u32>,
    /// Living stones and the points that they surround.
    pub area: ByColor<u32>,
    /// Stones that cost no territory, under rules with cleanup phases.
    pub free_stones: ByColor<u32>,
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
        Terms { first_to_pass: line.first_to_pass, ..Terms::of_header(record) }
    }

    pub fn of_header(record: &Record<'_>) -> Terms {
        Terms {
            rules: record.rules,
            komi: record.komi.unwrap_or_default(),
            handicap: record.handicap.compensated,
            first_to_pass: None,
        }
    }

    /// What White receives for the handicap.
    pub fn compensation(&self) -> u32 {
        self.rules.bonus.points(self.handicap)
    }

    /// The result of a count that Black leads by `lead`. Under Ing rules Black wins a tie.
    pub fn outcome(&self, lead: Score) -> Outcome {
        Outcome::from_lead(if lead == Score::ZERO && self.rules.set == RuleSet::Ing { Score::HALF } else { lead })
    }

    /// Black's lead in a game that ended so, if it was counted.
    pub fn lead(&self, outcome: Outcome) -> Option<Score> {
        let lead = outcome.lead()?;
        let is_tie = lead == Score::HALF && self.rules.set == RuleSet::Ing && self.komi.0.is_whole();
        Some(if is_tie { Score::ZERO } else { lead })
    }

    /// A `lead` of Black's without the komi. Under Ing rules a komi of 8 is one of 7.5, and records mix the two.
    pub fn before_komi(&self, lead: Score) -> Score {
        match lead + self.komi.0 {
            points if points.is_whole() || self.rules.set != RuleSet::Ing => points,
            points if self.komi.0.is_whole() => points - Score::HALF,
            points => points + Score::HALF,
        }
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
            free_stones: ByColor::default(),
        }
    }

    /// Black's lead before komi and compensation.
    pub fn on_board(&self, counting: Counting) -> i32 {
        match counting {
            Counting::Territory => self.territory.lead() + self.prisoners.lead() + self.free_stones.lead(),
            Counting::Area => self.area.lead(),
        }
    }

    /// All that one player scores.
    pub fn total(&self, color: Color, terms: &Terms) -> Score {
        let on_board = match terms.rules.counting {
            Counting::Territory => self.territory[color] + self.prisoners[color] + self.free_stones[color],
            Counting::Area => self.area[color],
        };
        let given =
            if color == Color::White { terms.komi.0 + Score::whole(terms.compensation() as i32) } else { Score::ZERO };
        Score::whole(on_board as i32) + given + Score::halves((terms.button() == Some(color)).into())
    }

    /// Black's lead, after komi and compensation.
    pub fn lead(&self, terms: &Terms) -> Score {
        self.total(Color::Black, terms) - self.total(Color::White, terms)
    }

    pub fn outcome(&self, terms: &Terms) -> Outcome {
        terms.outcome(self.lead(terms))
    }
}

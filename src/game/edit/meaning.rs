//! What a record means, as far as a rewrite must keep it or say that it changes it.

use crate::go::{Color, HandicapBonus, Komi, Outcome, Rules, Size, Symmetry};
use crate::record::sgf::Id;
use crate::record::{LineHasher, Record, Source};

/// The game information that is compared as text.
const TEXTS: [Id; 17] = {
    use Id::*;
    [PB, PW, BR, WR, BT, WT, DT, EV, RO, PC, GN, ON, OT, AN, CP, SO, US]
};

/// How far the komi can be trusted, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KomiBasis {
    Stated,
    Doubted,
    Assumed,
}

/// One part of a [`Meaning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Size,
    MainLine,
    Variations,
    Handicap,
    Compensation,
    Komi,
    KomiBasis,
    Result,
    CutShort,
    Rules,
    Source,
    Seki,
    Text(Id),
}

#[derive(Clone, Debug)]
pub struct Meaning {
    pub size: Size,
    /// A hash of its setup stones and moves.
    pub main_line: u64,
    pub variations: Vec<u64>,
    pub handicap: u32,
    pub compensated_stones: u32,
    /// The record's own, whatever the user says.
    pub rules: Rules,
    pub rules_assumed: bool,
    pub komi: Option<Komi>,
    pub komi_basis: KomiBasis,
    pub outcome: Option<Outcome>,
    pub is_cut_short: bool,
    pub source: Option<Source>,
    pub counts_seki: bool,
    texts: [String; TEXTS.len()],
    /// What the change sets out to alter, and so may read back in any way.
    free: Vec<Fact>,
}

fn text(record: &Record<'_>, id: Id) -> String {
    let rank = |color| record.rank(color).map_or_else(|| record.rank_text(color).into_owned(), |rank| rank.to_string());
    match id {
        Id::PB => record.own_name(Color::Black).into_owned(),
        Id::PW => record.own_name(Color::White).into_owned(),
        Id::BR => rank(Color::Black),
        Id::WR => rank(Color::White),
        Id::DT => record.date.as_ref().map(|date| date.text.to_string()).unwrap_or_default(),
        _ => record.header.text(id).into_owned(),
    }
}

impl Meaning {
    pub fn of(record: &Record<'_>) -> Meaning {
        Meaning::seen_through(LineHasher::new(record.size, Symmetry::IDENTITY), record)
    }

    /// With the stones where `hasher` puts them.
    pub fn seen_through(hasher: LineHasher, record: &Record<'_>) -> Meaning {
        Meaning {
            size: record.size,
            main_line: hasher.clone().line(record.main_line.iter().map(|step| step.action)),
            variations: if record.variations.is_empty() { Vec::new() } else { hasher.tree(record).variations },
            handicap: record.handicap.stones,
            compensated_stones: record.handicap.compensated,
            rules: record.own_rules,
            rules_assumed: record.own_rules_assumed,
            komi: record.komi,
            komi_basis: match (record.komi_assumed, record.komi_doubted) {
                (true, _) => KomiBasis::Assumed,
                (false, true) => KomiBasis::Doubted,
                (false, false) => KomiBasis::Stated,
            },
            outcome: record.outcome,
            is_cut_short: record.is_cut_short(),
            source: record.source,
            counts_seki: record.habits.counts_every_surrounded_point,
            texts: TEXTS.map(|id| text(record, id)),
            free: Vec::new(),
        }
    }

    pub fn apart_from(mut self, facts: &[Fact]) -> Meaning {
        self.free.extend(facts);
        self
    }

    pub fn without_texts(self) -> Meaning {
        Meaning { texts: Default::default(), ..self }
    }

    pub fn demands(&self, fact: Fact) -> bool {
        !self.free.contains(&fact)
    }

    /// What White receives for the handicap.
    pub fn compensation(&self) -> u32 {
        self.rules.bonus.points(self.compensated_stones)
    }

    pub fn text(&self, id: Id) -> &str {
        TEXTS.iter().position(|&known| known == id).map_or("", |index| &self.texts[index])
    }

    /// Gives each player the other's name, rank and team.
    pub fn swap_players(&mut self) {
        self.texts[..6].as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair.reverse());
    }

    /// What the record does not say as this meaning has it.
    pub fn differences(&self, record: &Record<'_>) -> Vec<Fact> {
        let found = Meaning::of(record);
        // The bonus is compared as the points that it gives.
        let rules = |it: &Meaning| (Rules { bonus: HandicapBonus::None, ..it.rules }, it.rules_assumed);
        let habits = |it: &Meaning| it.source.filter(|source| source.has_habits()).map(Source::name);
        // A new doubt takes nothing away, but a komi must not turn into a guess.
        let keeps_basis = found.komi_basis == self.komi_basis
            || (self.komi_basis, found.komi_basis) == (KomiBasis::Stated, KomiBasis::Doubted);
        let agreements = [
            (Fact::Size, found.size == self.size),
            (Fact::MainLine, found.main_line == self.main_line),
            (Fact::Variations, found.variations == self.variations),
            (Fact::Handicap, found.handicap == self.handicap),
            (Fact::Compensation, found.compensation() == self.compensation()),
            (Fact::Komi, found.komi == self.komi),
            (Fact::KomiBasis, keeps_basis),
            (Fact::Result, found.outcome == self.outcome),
            (Fact::CutShort, !self.is_cut_short || record.is_partial()),
            (Fact::Rules, rules(&found) == rules(self)),
            (Fact::Source, habits(&found) == habits(self)),
            (Fact::Seki, found.counts_seki == self.counts_seki),
        ];
        let texts = TEXTS.map(|id| (Fact::Text(id), found.text(id) == self.text(id)));
        let differing = agreements.into_iter().chain(texts).filter(|&(_, agrees)| !agrees);
        differing.map(|(fact, _)| fact).filter(|&fact| self.demands(fact)).collect()
    }
}

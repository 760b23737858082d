//! What a game tree means. Every dialect is resolved here, once.

mod clock;
mod date;
mod evaluation;
mod forks;
mod handicap;
mod header;
mod komi;
mod lines;
mod marks;
mod markup;
pub mod name;
mod opening;
mod overtime;
mod phrase;
pub(crate) mod prose;
mod provenance;
mod rank;
mod ranked_name;
mod result;
mod rules;
mod solutions;
mod source;
mod steps;

pub use date::{Date, Day};
pub use evaluation::{
    Continuation, EvaluatedMove, Evaluation, LARGE_MISTAKE, MoveCost, Program, REVIEW_PROPERTY, ReviewFigures,
    ReviewFormat, ReviewHeader, ReviewStanding, ReviewedMoves, continuation, rounded, write_line, write_mark,
};
pub use forks::{Forks, line_through};
pub use handicap::Handicap;
pub use header::HeaderProperties;
pub use lines::LineHasher;
pub use marks::Marks;
pub use markup::Markup;
pub use provenance::Provenance;
pub use rank::{NotARank, Rank};
use ranked_name::RankedName;
pub use rules::{RuleOverrides, rules_named, written_rules};
pub(crate) use source::Source;
pub use source::{DeadRemoval, Habits, is_fox_marker};
pub use steps::{Action, MoveValue, Play, Step, first_move, is_setup, read_move};

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::go::{Color, Komi, Outcome, Rules, Size, Victory};
use crate::record::diagnostic::{Code, Findings, Severity};
use crate::record::sgf::{Id, Tree, TreeStorage, original_value, value};

/// A game with its information typed and its moves in playing order.
pub struct Record<'a> {
    pub tree: Tree<'a>,
    pub header: HeaderProperties<'a>,
    pub source: Option<Source>,
    pub habits: Habits,
    pub size: Size,
    pub rules: Rules,
    pub rules_assumed: bool,
    /// The rules that the record gives or suggests, whatever the user says.
    pub own_rules: Rules,
    pub own_rules_assumed: bool,
    pub komi: Option<Komi>,
    pub komi_assumed: bool,
    /// The game may have had another komi. An assumed one is doubted too.
    pub komi_doubted: bool,
    pub komi_in_stones: bool,
    pub handicap: Handicap,
    pub outcome: Option<Outcome>,
    pub date: Option<Date<'a>>,
    pub main_line: &'a [Step],
    /// Each starts with an [`Action::Resume`].
    pub variations: &'a [Step],
    /// RE says that moves are missing.
    result_is_partial: bool,
    aliases: Option<&'a name::Aliases>,
    closing_words: Vec<usize>,
    /// Kept, for the figures of KaTrain are slow to unpack.
    evaluated_moves: OnceLock<Vec<EvaluatedMove>>,
    review_standing: OnceLock<ReviewStanding>,
}

impl<'a> Record<'a> {
    /// `None`, with a finding, if the tree is no game of Go on a known board. `steps` is a buffer to reuse.
    pub fn read(
        tree: Tree<'a>,
        overrides: &RuleOverrides,
        steps: &'a mut Vec<Step>,
        findings: &mut Findings,
    ) -> Option<Record<'a>> {
        let header = HeaderProperties::read(tree, findings);
        if !header.is_go(findings) {
            return None;
        }
        let stated_size = header.size(findings);
        let size = stated_size.unwrap_or(Size::STANDARD);
        let steps::Lines { main_line_len, closing_words } = steps::read(tree, size, steps, findings);
        if let Err(property) = stated_size {
            let is_off_board = |step: &Step| matches!(step.action, Action::Move(_, Play::OffBoard(_)));
            if property.value().trim().parse::<u64>().is_ok_and(|side| side > 0) || steps.iter().any(is_off_board) {
                findings.add(Code::BadSize, property.offset, format_args!("{property} is not a board from 1 to 52"));
                return None;
            }
            let message = format_args!("{property} is no board size; 19 is assumed, for the moves fit");
            findings.add_as(Severity::Warning, Code::BadSize, property.offset, message);
        }
        let date = header.get(Id::DT).and_then(|property| date::read(property, findings));
        let provenance = Provenance::read(&header);
        let source = provenance.source.unwrap_or_else(|| Source::of(&header));
        let habits = Habits::of(source, date.as_ref().map(|date| date.first)).after_rewrite(&provenance);
        let steps_before = steps.len();
        let mut handicap = handicap::resolve(&header, size, &habits, steps, main_line_len, findings);
        handicap.compensated = provenance.compensated_stones.unwrap_or(handicap.compensated);
        let (main_line, variations) = steps.split_at(main_line_len + steps.len() - steps_before);

        let stated_rules = header.get(Id::RU).and_then(|property| rules::read(property, &habits, findings));
        let komi = komi::read(&header, &habits, &provenance, &handicap, stated_rules, findings);
        let result = result::read(&header, size, &habits, &komi, stated_rules, findings);
        let stated_rules = stated_rules.filter(|rules| provenance.assumed_rules != Some(rules.set));
        let assuming = Habits { rules: provenance.assumed_rules.or(habits.rules), ..habits };
        let own_rules = stated_rules.unwrap_or_else(|| rules::assume(komi.value, komi.in_stones, &assuming));
        Some(Record {
            tree,
            header,
            source,
            habits,
            size,
            rules: overrides.apply(own_rules),
            rules_assumed: stated_rules.is_none() && overrides.rules.is_none(),
            own_rules,
            own_rules_assumed: stated_rules.is_none(),
            komi: komi.value,
            komi_assumed: komi.assumed,
            komi_doubted: komi.is_doubted,
            komi_in_stones: komi.in_stones,
            handicap,
            // The result may be the very thing that the two sides differ in.
            outcome: result.outcome.filter(|_| !tree.has_conflict()),
            date,
            main_line,
            variations,
            result_is_partial: result.is_partial,
            aliases: None,
            closing_words,
            evaluated_moves: OnceLock::new(),
            review_standing: OnceLock::new(),
        })
    }

    /// Reads properties, written as SGF, as they would be read with nothing else in the record.
    pub fn of_properties<T>(properties: &str, visit: impl FnOnce(&Record<'_>) -> T) -> Option<T> {
        let text = format!("(;{properties})");
        let mut storage = TreeStorage::default();
        let mut findings = Findings::new(None);
        let tree = crate::record::sgf::parse(&text, &mut storage, &mut findings)?;
        Record::read(tree, &RuleOverrides::default(), &mut Vec::new(), &mut findings).as_ref().map(visit)
    }

    /// The same record over copies of its tree and its steps.
    pub fn moved_to<'b>(&self, tree: Tree<'b>, main_line: &'b [Step], variations: &'b [Step]) -> Record<'b> {
        Record {
            tree,
            header: self.header.moved_to(tree),
            handicap: self.handicap.clone(),
            date: self.date.as_ref().map(|date| Date { text: date.text.to_string().into(), first: date.first }),
            main_line,
            variations,
            aliases: None,
            closing_words: self.closing_words.clone(),
            evaluated_moves: OnceLock::new(),
            review_standing: OnceLock::new(),
            source: self.source,
            habits: self.habits,
            size: self.size,
            rules: self.rules,
            rules_assumed: self.rules_assumed,
            own_rules: self.own_rules,
            own_rules_assumed: self.own_rules_assumed,
            komi: self.komi,
            komi_assumed: self.komi_assumed,
            komi_doubted: self.komi_doubted,
            komi_in_stones: self.komi_in_stones,
            outcome: self.outcome,
            result_is_partial: self.result_is_partial,
        }
    }

    #[inline]
    pub fn with_aliases(self, aliases: Option<&'a name::Aliases>) -> Record<'a> {
        Record { aliases, ..self }
    }

    /// The name that the player goes by in every table. An alias may have the rank in it, as the record does.
    pub fn player(&self, color: Color) -> Cow<'a, str> {
        let name = self.own_name(color);
        let by_alias =
            |aliases: &'a name::Aliases| aliases.name_for(&self.header.player(color)).or(aliases.name_for(&name));
        self.aliases.and_then(by_alias).map_or(name, Cow::Borrowed)
    }

    /// Whether this is a name of the player, or an alias, in any letter case. It may have the rank that stands in it.
    pub fn is_player(&self, color: Color, name: &str) -> bool {
        let name = name::folded(self.aliases.and_then(|aliases| aliases.name_for(name)).unwrap_or(name));
        let is_as_written = || self.rank_in_name(color).is_some() && name::folded(&self.header.player(color)) == name;
        name::folded(&self.player(color)) == name || is_as_written()
    }

    /// The record's name, without what would split one player into several: a rating, a rank, or characters that cannot
    /// be seen.
    pub fn own_name(&self, color: Color) -> Cow<'a, str> {
        let name = name::visible(self.header.player(color));
        let rated = source::without_rating(&name).filter(|_| self.habits.appends_rating);
        let bare = rated.or_else(|| Some(self.split_name(&name, color)?.name)).map(str::to_owned);
        bare.map_or(name, Cow::Owned)
    }

    /// The rating of the day, where the source puts one after the name.
    pub fn rating(&self, color: Color) -> Option<u16> {
        let name = self.header.player(color);
        let bare = source::without_rating(&name).filter(|_| self.habits.appends_rating)?;
        name[bare.len()..].trim_matches([' ', '(', ')']).parse().ok()
    }

    fn split_name<'n>(&self, name: &'n str, color: Color) -> Option<RankedName<'n>> {
        let stated = || self.header.text([Id::BR, Id::WR][color as usize]).parse().ok();
        RankedName::split(name, self.source.is_some(), stated)
    }

    /// The rank that stands in the player's name, as it is written there.
    fn rank_in_name(&self, color: Color) -> Option<String> {
        Some(self.split_name(&name::visible(self.header.player(color)), color)?.rank.to_owned())
    }

    /// The rank as the record writes it, in its own property or else in the name.
    pub fn rank_text(&self, color: Color) -> Cow<'a, str> {
        match self.header.text([Id::BR, Id::WR][color as usize]) {
            stated if stated.is_empty() || stated == "?" => self.rank_in_name(color).map_or(stated, Cow::Owned),
            stated => stated,
        }
    }

    pub fn rank(&self, color: Color) -> Option<Rank> {
        self.rank_text(color).parse().ok()
    }

    /// The steps of each node, in file order. A fork is a step of the first node after it.
    pub fn steps_by_node(&self) -> impl Iterator<Item = &'a [Step]> + use<'a> {
        let Record { tree, mut main_line, mut variations, .. } = *self;
        (0..tree.nodes().len()).map(move |node| {
            let rest = if node < tree.main_line_len() { &mut main_line } else { &mut variations };
            let end = tree.nodes().get(node + 1).map_or(u32::MAX, |next| next.offset);
            rest.split_off(..rest.iter().take_while(|step| step.offset < end).count()).unwrap_or_default()
        })
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Play> + Clone + use<'a> {
        self.main_line
            .iter()
            .filter_map(|step| if let Action::Move(_, played) = step.action { Some(played) } else { None })
    }

    /// How many of a node's last moves are words such as `B[resign]`, which end the game and are no moves.
    pub fn closing_words_in(&self, node: usize) -> usize {
        let words = &self.closing_words;
        words.partition_point(|&other| other <= node) - words.partition_point(|&other| other < node)
    }

    /// Whether a value of DT, RE, KM or HA has the form that FF[4] asks for.
    pub fn is_standard_info(id: Id, raw: &str) -> bool {
        match id {
            Id::DT => date::standard(raw).is_some(),
            Id::RE => result::standard(raw).is_some(),
            Id::KM => value::is_real(raw),
            Id::HA => value::is_number(raw),
            _ => true,
        }
    }

    /// The moves of the main line, each with its place in the text and its player.
    pub fn moves_with_places(&self) -> impl Iterator<Item = (u32, Color, Play)> + Clone + use<'a> {
        self.main_line.iter().filter_map(|step| match step.action {
            Action::Move(color, choice) => Some((step.offset, color, choice)),
            _ => None,
        })
    }

    /// The players' territory marks on the final position.
    pub fn marks(&self) -> Option<Marks> {
        Marks::read(self)
    }

    /// Whether the file is cut off, or says that the last moves are missing.
    pub fn is_partial(&self) -> bool {
        self.is_cut_short() || self.closing_remarks().any(result::says_partial)
    }

    /// The last comment and the game comment, where people say how a game ended.
    fn closing_remarks(&self) -> impl Iterator<Item = &'a str> {
        let last_comment = self.tree.properties(self.tree.main_line_len() - 1).find(|property| property.id == Id::C);
        last_comment.into_iter().chain(self.header.get(Id::GC)).map(|remark| remark.value())
    }

    /// Whether it says that the result has a penalty in it.
    pub fn mentions_penalty(&self) -> bool {
        let first_comment = self.tree.properties(0).find(|property| property.id == Id::C);
        let others = first_comment.into_iter().chain(self.header.get(Id::RE)).map(|remark| remark.value());
        self.closing_remarks().chain(others).any(result::says_penalty)
    }

    /// RE as it is written, and as it was before a repair moved its words into the game comment.
    fn written_results(&self) -> impl Iterator<Item = &'a str> {
        let value = |id| self.header.get(id).map_or("", |property| property.value());
        let originals = value(Id::GC).lines().filter_map(|line| original_value(line, Id::RE));
        originals.chain([value(Id::RE)])
    }

    /// Whether RE calls the game a jigo.
    pub fn says_jigo(&self) -> bool {
        self.written_results().any(result::says_jigo)
    }

    /// Whether RE has, in place of a margin, a code for a game that was won without a count.
    pub fn has_result_code(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Win(_, Victory::Unspecified)))
            && self.written_results().any(result::is_code)
    }

    /// Whether RE gives a level game to one player, as `B+0` does.
    pub fn awards_jigo(&self) -> bool {
        self.source.is_none() && self.written_results().any(|result| matches!(result.trim(), "B+0" | "W+0"))
    }

    /// The komi that the source's games have, if it writes 0 for that and has done so here.
    pub fn komi_behind_zero(&self) -> Option<Komi> {
        let hides_komi = Habits::of(self.source, None).zero_komi != source::ZeroKomi::NoKomi;
        (hides_komi && self.komi == Some(Komi::default())).then(|| komi::usual(Some(self.rules)))
    }

    /// The part of [`is_partial`](Self::is_partial) that needs no reading of comments.
    pub fn is_cut_short(&self) -> bool {
        self.result_is_partial || self.tree.is_cut_off() && self.variations.is_empty()
    }

    /// What RE means if it is in the standard form and in points.
    pub fn standard_result(raw: &str) -> Option<Outcome> {
        result::standard(raw)
    }

    /// The rules that a reader would assume if the komi were written in points.
    pub fn rules_by_komi(&self) -> Rules {
        rules::assume(self.komi, false, &self.habits)
    }
}

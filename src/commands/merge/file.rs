//! Merges the games of two files: each with its own, and those that a side has added or removed.

use crate::corpus::input::Flow;
use crate::corpus::scan_bytes;
use crate::game::compare::{Candidates, Outline, Traits, match_games};
use crate::game::edit::{ProvenDraft, for_collection};
use crate::game::merge::{Unmergeable, both_sides, merge_games};
use crate::game::{Game, GameReader, GameView, Profile};
use crate::record::diagnostic::Severity;
use crate::record::raw::{Content, Packing};

/// Why files cannot be merged game by game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotMerged {
    #[error("a record cannot be read whole")]
    Unreadable,
    #[error("only plain SGF can be merged in place")]
    NotPlainSgf,
    #[error(transparent)]
    Game(#[from] Unmergeable),
}

/// The games of one file. Each list has them in its order.
#[derive(Default)]
pub struct Records {
    /// `None` for what is no tree.
    games: Vec<Option<Game>>,
    bytes: Vec<Vec<u8>>,
    traits: Vec<Traits>,
    pub is_plain_sgf: bool,
    has_fault: bool,
    pub conflicts: u64,
}

pub struct MergedFile {
    pub bytes: Vec<u8>,
    /// How many games it should read back as.
    pub games: usize,
    /// Why a game stands in it twice, between markers.
    pub unmerged: Option<Unmergeable>,
}

impl Records {
    pub fn read(name: &str, bytes: &[u8], profile: &Profile) -> Records {
        let mut records = Records { is_plain_sgf: true, ..Records::default() };
        let mut reader = GameReader::new(Some(Severity::Note), None);
        let mut length = 0;
        scan_bytes(name, bytes, profile.encoding, &mut Vec::new(), &mut |raw| {
            let source = raw.source;
            records.is_plain_sgf &=
                source.format.is_none() && source.name == name && source.packing != Packing::Compressed;
            match raw.content {
                Content::Fault(_) => records.has_fault = true,
                Content::Bytes(own) => {
                    length = if source.was_utf16 { bytes.len() } else { length + own.len() };
                    if !own.trim_ascii().is_empty() {
                        reader.read(raw, profile, |game| records.add(game, own));
                    }
                }
            }
            Flow::Continue(())
        });
        records.is_plain_sgf &= length == bytes.len();
        records
    }

    fn add(&mut self, game: &GameView<'_>, bytes: &[u8]) {
        self.conflicts += u64::from(game.tree.is_some_and(|tree| tree.has_conflict()));
        self.games.push(Game::of(game).ok().filter(|game| !game.record().tree.has_torn_conflict()));
        self.bytes.push(bytes.to_vec());
        self.traits.push(Traits::of(game, ""));
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    fn game(&self, index: usize) -> Result<&Game, NotMerged> {
        self.games[index].as_ref().ok_or(NotMerged::Unreadable)
    }

    /// A game that has been cut off since the base would pass for one whose moves were deleted.
    fn whole_game(&self, index: usize, base: Option<&Game>) -> Result<&Game, NotMerged> {
        let is_cut = |game: &Game| game.view().has_lost_part();
        self.game(index).ok().filter(|game| !is_cut(game) || base.is_none_or(is_cut)).ok_or(NotMerged::Unreadable)
    }

    /// As SGF, and otherwise as it is.
    fn as_sgf(&self, index: usize) -> Result<Vec<u8>, NotMerged> {
        let Some(game) = &self.games[index] else { return Ok(self.bytes[index].clone()) };
        Ok(ProvenDraft::copy(&game.view(), game.record()).map_err(|_| Unmergeable::Damaged)?.into_bytes())
    }

    /// For each of the games `own`, its partner among `others`. Two files of one game each are of the same game.
    fn partners(&self, own: &[usize], other: &Records, others: &[usize]) -> Vec<Option<usize>> {
        if let ([_], [only], 1, 1) = (own, others, self.len(), other.len()) {
            return vec![Some(*only)];
        }
        let traits =
            |side: &Records, games: &[usize]| games.iter().map(|&it| side.traits[it].clone()).collect::<Vec<_>>();
        let outline = |side: &Records, game: usize| Outline::of(side.games[game].as_ref()?.record()).ok();
        let partners = match_games(
            Candidates { traits: &traits(self, own), outline: &|game| outline(self, own[game]) },
            Candidates { traits: &traits(other, others), outline: &|game| outline(other, others[game]) },
        );
        partners.into_iter().map(|partner| partner.map(|game| others[game])).collect()
    }

    /// Whether a game says what it did in the base.
    fn is_as_in(&self, index: usize, base: &Records, old: usize) -> Result<bool, NotMerged> {
        if self.traits[index].content == base.traits[old].content {
            return Ok(true);
        }
        let outline = |game: &Game| Outline::of(game.record()).map_err(|_| Unmergeable::TooLarge);
        let (before, after) = (outline(base.game(old)?)?, outline(self.game(index)?)?);
        let symmetry = before.fit_of(&after).symmetry;
        Ok(before.changes(&after.turned(symmetry)).is_empty())
    }
}

/// For each of so many games, the one whose partner it is.
fn inverted(partners: &[Option<usize>], count: usize) -> Vec<Option<usize>> {
    let mut inverse = vec![None; count];
    (0..)
        .zip(partners)
        .filter_map(|(game, partner)| partner.zip(Some(game)))
        .for_each(|(at, game)| inverse[at] = Some(game));
    inverse
}

/// `base` has no games if there is none.
pub fn merge_files(first: &Records, other: &Records, base: &Records) -> Result<MergedFile, NotMerged> {
    if first.has_fault || other.has_fault || base.has_fault {
        return Err(NotMerged::Unreadable);
    }
    let all = |side: &Records| (0..side.len()).collect::<Vec<_>>();
    let [in_first, in_other] = [first, other].map(|side| base.partners(&all(base), side, &all(side)));
    let (first_bases, other_bases) = (inverted(&in_first, first.len()), inverted(&in_other, other.len()));
    let new = |bases: &[Option<usize>]| (0..bases.len()).filter(|&game| bases[game].is_none()).collect::<Vec<_>>();
    let mut others: Vec<_> = first_bases.iter().map(|old| in_other[(*old)?]).collect();
    let added = new(&first_bases);
    added.iter().zip(first.partners(&added, other, &new(&other_bases))).for_each(|(&game, it)| others[game] = it);
    if (0..base.len()).any(|old| in_first[old].is_none() && in_other[old].is_none() && base.games[old].is_none()) {
        // What both sides have made of a conflict cannot be told from what they have added.
        return Err(NotMerged::Unreadable);
    }

    let mut unmerged = None;
    // Each game that is written, after its place among those of the first file.
    let mut parts: Vec<((usize, bool), Vec<u8>)> = Vec::new();
    for (own, (&old, &partner)) in first_bases.iter().zip(&others).enumerate() {
        let bytes = match (old, partner) {
            (Some(old), None) if first.is_as_in(own, base, old)? => continue,
            (Some(_), None) => both_sides(&first.as_sgf(own)?, b""),
            (None, None) => first.game(own).and_then(|_| first.as_sgf(own))?,
            (old, Some(partner)) => {
                let known = old.map(|old| &base.traits[old]).into_iter().chain([&first.traits[own]]);
                if known.into_iter().any(|traits| traits.content == other.traits[partner].content) {
                    first.as_sgf(own)?
                } else {
                    let old = old.map(|old| base.game(old)).transpose()?;
                    match merge_games(first.whole_game(own, old)?, other.whole_game(partner, old)?, old) {
                        Ok(draft) => draft.bytes,
                        Err(Unmergeable::TooLarge) => return Err(Unmergeable::TooLarge.into()),
                        Err(reason) => {
                            unmerged = Some(reason);
                            both_sides(&first.as_sgf(own)?, &other.as_sgf(partner)?)
                        }
                    }
                }
            }
        };
        parts.push(((own, true), bytes));
    }
    let firsts = inverted(&others, other.len());
    // A new game goes before the next one that both have.
    let mut place = first.len();
    let mut brought = Vec::new();
    for game in (0..other.len()).rev() {
        match (firsts[game], other_bases[game]) {
            (Some(own), _) => place = own,
            (None, Some(old)) if other.is_as_in(game, base, old)? => {}
            (None, Some(_)) => brought.push(((place, false), both_sides(b"", &other.as_sgf(game)?))),
            (None, None) => brought.push(((place, false), beside(first, other.game(game)?)?)),
        }
    }
    parts.extend(brought.into_iter().rev());
    parts.sort_by_key(|&(place, _)| place);
    let mut bytes: Vec<u8> = Vec::new();
    for ((_, is_own), part) in &parts {
        if (!is_own || part.starts_with(b"<")) && bytes.last().is_some_and(|&last| last != b'\n') {
            bytes.push(b'\n');
        }
        bytes.extend(part);
    }
    Ok(MergedFile { bytes, games: parts.len(), unmerged })
}

/// A game as it can stand among those of `first`.
fn beside(first: &Records, game: &Game) -> Result<Vec<u8>, Unmergeable> {
    let view = game.view();
    let copy = ProvenDraft::copy(&view, game.record()).map_err(|_| Unmergeable::Damaged)?;
    let is_alike = first.games.iter().flatten().all(|own| own.view().encoding == copy.encoding);
    if is_alike && !view.has_lost_part() {
        return Ok(copy.into_bytes());
    }
    let fit = for_collection(copy, &view).ok().filter(|fit| !fit.loses_bytes);
    fit.map(ProvenDraft::into_bytes).ok_or(Unmergeable::Damaged)
}

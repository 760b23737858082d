//! The groups of records that are of one game, and how each record relates to the one that is kept.
//!
//! Memory holds a few numbers for each game; its moves and names wait in a temporary file.

mod aliases;
mod grouping;
mod index;
mod representatives;
mod spool;
mod wording;

pub use aliases::{Alias, aliases};
pub use index::Index;
use spool::Spool;
pub use wording::{describe_difference, describe_duplicate, field_names};

use std::cmp::Ordering;
use std::io::Result;

use strum::VariantArray;

use crate::game::compare::{Description, Field, Fingerprint, Key, Standing, Stones, decode, start};

/// How a record relates to the one that is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kinship {
    Identical,
    Symmetric,
    Truncated,
    /// The kept record stops earlier, and is kept for where it lies.
    Longer,
    /// The move is this record's first that differs; 0 if the starting positions do.
    Similar {
        first_difference: u32,
    },
}

impl Kinship {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn first_difference(self) -> Option<u32> {
        if let Kinship::Similar { first_difference } = self { Some(first_difference) } else { None }
    }
}

/// A field that the kept record lacks, and its value in the duplicates.
pub struct Completion {
    pub field: Field,
    pub value: String,
}

/// A record in a group of duplicates.
#[derive(Clone)]
pub struct Member {
    pub description: Description,
    pub kinship: Kinship,
    pub is_kept: bool,
    pub(super) key: Key,
}

impl Member {
    pub fn is_archived(&self) -> bool {
        self.key.standing == Standing::Archived
    }

    /// The main header fields in which the two contradict each other.
    pub fn conflicts(&self, other: &Member) -> Vec<Field> {
        self.description.header.conflicts(&other.description.header)
    }

    /// The header fields that only this one of the two has.
    pub fn fields_beyond(&self, other: &Member) -> Vec<Field> {
        let has = |member: &Member, field| !member.description.stated(field).is_empty();
        Field::VARIANTS.iter().copied().filter(|&field| has(self, field) && !has(other, field)).collect()
    }

    /// Whether only this one has some comment, variation or markup. It takes a [`Comparison`](super::Comparison) that keeps details.
    pub fn has_commentary_beyond(&self, other: &Member) -> bool {
        !other.description.commentary.includes(&self.description.commentary)
    }

    pub fn is_sounder_than(&self, other: &Member) -> bool {
        self.key.worth.is_sound && !other.key.worth.is_sound
    }

    pub fn stones_beyond(&self, other: &Member) -> u32 {
        self.key.stones.saturating_sub(other.key.stones)
    }
}

pub struct Duplicates {
    games: Vec<Key>,
    /// For each game, the record that is kept for it.
    kept: Vec<u32>,
    spool: Spool,
}

impl Duplicates {
    pub(super) fn new(games: Vec<Key>, kept: Vec<u32>, spool: Spool) -> Duplicates {
        Duplicates { games, kept, spool }
    }

    /// The record that is kept for this one, which may be itself.
    pub fn kept_for(&self, game: usize) -> usize {
        self.kept[game] as usize
    }

    /// The games that have a duplicate. Groups come in the order of their first records, and records in input order.
    pub fn groups(&self) -> DuplicateGroups {
        let mut first = vec![u32::MAX; self.kept.len()];
        let mut has_duplicate = vec![false; self.kept.len()];
        for (game, &kept) in (0..).zip(&self.kept) {
            first[kept as usize] = first[kept as usize].min(game);
            has_duplicate[kept as usize] |= kept != game;
        }
        let members = (0..).zip(&self.kept).filter(|&(_, &kept)| has_duplicate[kept as usize]);
        let mut games: Vec<(u32, u32)> = members.map(|(game, &kept)| (first[kept as usize], game)).collect();
        games.sort_unstable();
        DuplicateGroups(games)
    }

    pub fn member(&mut self, game: usize) -> Result<Member> {
        let description = self.spool.description(game)?;
        let kinship = self.kinship(game, &description)?;
        Ok(Member { description, kinship, is_kept: game == self.kept_for(game), key: self.games[game] })
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub(super) fn key(&self, game: usize) -> &Key {
        &self.games[game]
    }

    pub fn description(&mut self, game: usize) -> Result<Description> {
        self.spool.description(game)
    }

    pub fn fingerprint(&mut self, game: usize) -> Result<Fingerprint> {
        Ok(Fingerprint::of_play(&self.spool.play(game)?))
    }

    /// The stones that were played, in the standard orientation.
    pub fn stones(&mut self, game: usize) -> Result<Stones> {
        Ok(decode(&self.spool.play(game)?, self.games[game].stones as usize))
    }

    /// The record that is kept of one of the [`groups`](Self::groups).
    pub fn kept_member(&mut self, mut group: impl Iterator<Item = usize>) -> Result<Member> {
        self.member(self.kept_for(group.next().expect("a group has members")))
    }

    fn kinship(&mut self, game: usize, description: &Description) -> Result<Kinship> {
        let key = self.games[game];
        let kept = self.games[self.kept_for(game)];
        if key.hash == kept.hash {
            return Ok(if key.symmetry == kept.symmetry { Kinship::Identical } else { Kinship::Symmetric });
        }
        let play = self.spool.play(game)?;
        let kept_play = self.spool.play(self.kept_for(game))?;
        match key.stones.cmp(&kept.stones) {
            Ordering::Less if kept_play.starts_with(&play) => return Ok(Kinship::Truncated),
            Ordering::Greater if play.starts_with(&kept_play) => return Ok(Kinship::Longer),
            _ if start(&play, key.stones as usize) != start(&kept_play, kept.stones as usize) => {
                return Ok(Kinship::Similar { first_difference: 0 });
            }
            _ => {}
        }
        let stones = decode(&play, key.stones as usize);
        let kept_stones = decode(&kept_play, kept.stones as usize);
        let turned = stones.fit_to(&kept_stones).map_or_else(|| stones.clone(), |fit| stones.turned(fit.symmetry));
        let common = turned.played.iter().zip(&kept_stones.played).take_while(|(a, b)| a == b).count();
        Ok(Kinship::Similar { first_difference: description.move_after(common) })
    }

    /// The fields that the kept record of a group lacks, and on which the others agree.
    pub fn completions(&mut self, kept: usize, group: impl Iterator<Item = usize>) -> Result<Vec<Completion>> {
        let own = self.spool.description(kept)?;
        let lacking = Field::VARIANTS.iter().copied().filter(|&field| own.stated(field).is_empty());
        let mut values: [Vec<String>; Field::VARIANTS.len()] = Default::default();
        for game in group {
            let description = self.spool.description(game)?;
            if description.header.has_players_swapped(&own.header) {
                continue;
            }
            // A few moves with a result are more often a game that was broken off than a copy.
            let key = &self.games[game];
            let tells_result = key.stones >= key.telling_stones.into() || key.hash == self.games[kept].hash;
            for (field, values) in Field::VARIANTS.iter().copied().zip(&mut values) {
                let value = description.stated(field);
                if (tells_result || field != Field::Result) && values.last().is_none_or(|last| last != value) {
                    values.push(value.to_owned());
                }
            }
        }
        let agreed = |field: Field| field.agreed(values[field as usize].iter().map(String::as_str));
        let completion = |field| Some(Completion { field, value: agreed(field)?.to_owned() });
        Ok(lacking.filter_map(completion).collect())
    }
}

/// Each game with the first game of its group before it.
pub struct DuplicateGroups(Vec<(u32, u32)>);

impl DuplicateGroups {
    /// The games of each group, which has at least two.
    pub fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.0.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|&(_, game)| game as usize))
    }
}

//! Decides which records are of one game, and which of them is kept.
//!
//! The games are taken from the longest to the shortest. Each either joins the group of a longer one or leads a group
//! of its own. It joins one group at most, so a short record never ties two different games together.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;
use std::io::Result;

use super::representatives::Representatives;
use super::spool::Spool;
use crate::game::compare::{
    FEWEST_STONES, Key, Sketch, SketchedGame, Standing, candidates, decode, is_one_game, overlap, running_hashes,
};

/// A record without errors is kept before a longer one with errors, if it lacks no more than one stone in so many.
const STONES_PER_MISSING_STONE: u32 = 10;
/// A reviewed record is kept before a bare one that has no more than so many stones beyond it.
const MOST_STONES_BEYOND_REVIEW: u32 = 10;

/// The longer games that begin with all of a shorter one.
#[derive(Clone, Copy)]
struct LongerGames {
    /// The leader of their group. `None` if there are several, for then the shorter one is only their common opening.
    only: Option<u32>,
    /// Games of the same players, with no other date or winner, come before all others.
    have_same_players: bool,
}

impl LongerGames {
    fn add(&mut self, new: LongerGames) {
        match new.have_same_players.cmp(&self.have_same_players) {
            Ordering::Greater => *self = new,
            Ordering::Equal if self.only != new.only => self.only = None,
            _ => {}
        }
    }
}

struct GroupFinder<'a> {
    games: &'a [Key],
    spool: &'a mut Spool,
    representatives: Representatives,
    /// For each representative, the longest record of its game.
    leaders: Vec<u32>,
    /// The representatives that are the beginning of another record.
    is_truncated: Vec<bool>,
}

/// For each game, the index of the record that is kept for it, which may be its own.
pub fn kept_for_each(games: &[Key], sketches: Vec<Sketch>, spool: &mut Spool) -> Result<Vec<u32>> {
    let representatives = Representatives::new(games);
    let entry = |&game: &u32| SketchedGame { game, stones: games[game as usize].stones };
    let mut entries: Vec<SketchedGame> = representatives.all.iter().map(entry).collect();
    // The hash settles ties, so that the groups do not depend on the order of the input.
    entries.sort_unstable_by(|a, b| {
        let hash = |entry: &SketchedGame| (games[entry.game as usize].hash, games[entry.game as usize].occasion);
        b.stones.cmp(&a.stones).then_with(|| hash(a).cmp(&hash(b)))
    });
    let may_match = |short: u32, long: u32| {
        let short = &games[short as usize];
        short.stones as usize >= fewest_common_stones(short, &games[long as usize])
    };
    let candidates = if sketches.is_empty() { HashMap::new() } else { candidates(&entries, &sketches, may_match) };
    drop(sketches);
    let leaders = (0..games.len() as u32).collect();
    let mut grouping = GroupFinder { games, spool, representatives, leaders, is_truncated: vec![false; games.len()] };
    grouping.find_leaders(&entries, &candidates)?;
    Ok(grouping.choose_kept())
}

fn fewest_common_stones(a: &Key, b: &Key) -> usize {
    a.occasion.agreement(b.occasion).fewest_common_stones(a.telling_stones.into())
}

impl GroupFinder<'_> {
    fn find_leaders(&mut self, longest_first: &[SketchedGame], candidates: &HashMap<u32, Vec<u32>>) -> Result<()> {
        let mut continuations: HashMap<u32, LongerGames> = HashMap::new();
        for &SketchedGame { game, stones } in longest_first {
            let key = &self.games[game as usize];
            if let Some(LongerGames { only: Some(leader), have_same_players }) = continuations.remove(&game)
                && (have_same_players || is_one_game(key, &self.games[leader as usize]))
            {
                self.leaders[game as usize] = leader;
                self.is_truncated[game as usize] = true;
                continue;
            }
            let play = self.spool.play(game as usize)?;
            if let Some(candidates) = candidates.get(&game) {
                self.leaders[game as usize] = self.most_similar(key, &play, candidates)?.unwrap_or(game);
            }
            let beginnings = running_hashes(&play, stones as usize).take(stones as usize).skip(FEWEST_STONES);
            for &short in beginnings.flat_map(|hash| self.representatives.with_hash(hash, key, self.games)) {
                let short_key = &self.games[short as usize];
                let new = LongerGames {
                    only: Some(self.leaders[game as usize]),
                    have_same_players: key.occasion.has_players_of(short_key.occasion) && is_one_game(short_key, key),
                };
                continuations.entry(short).and_modify(|old| old.add(new)).or_insert(new);
            }
        }
        Ok(())
    }

    /// The leader of the group that this game belongs to. `None` if there is none, or if two fit equally well.
    fn most_similar(&mut self, key: &Key, play: &[u8], candidates: &[u32]) -> Result<Option<u32>> {
        let stones = decode(play, key.stones as usize);
        // Only leaders are compared, for a chain of small differences could lead to another game.
        let mut leaders: Vec<u32> = candidates.iter().map(|&other| self.leaders[other as usize]).collect();
        leaders.sort_unstable();
        leaders.dedup();
        let mut matches = Vec::new();
        for leader in leaders {
            let other = &self.games[leader as usize];
            let longer = decode(&self.spool.play(leader as usize)?, other.stones as usize);
            let agreement = key.occasion.agreement(other.occasion);
            let enough =
                overlap(&stones, &longer).filter(|found| found.is_enough(agreement, key.telling_stones.into()));
            matches.extend(enough.map(|found| ((agreement, found.common_stones), leader)));
        }
        matches.sort_unstable_by_key(|&(fit, _)| Reverse(fit));
        Ok(match matches[..] {
            [(best, _), (second, _), ..] if best == second => None,
            _ => matches.first().map(|&(_, leader)| leader),
        })
    }

    fn choose_kept(self) -> Vec<u32> {
        let representative = |game: usize| self.representatives.of[game] as usize;
        let groups: Vec<u32> = (0..self.games.len()).map(|game| self.leaders[representative(game)]).collect();
        let merit = |game: usize| {
            let key = &self.games[game];
            let most_stones = self.games[groups[game] as usize].stones;
            let missing = most_stones - key.stones;
            let lacks_little = missing <= most_stones / STONES_PER_MISSING_STONE;
            let has_review = key.is_reviewed && lacks_little && missing <= MOST_STONES_BEYOND_REVIEW;
            let is_whole = has_review || lacks_little && !self.is_truncated[representative(game)];
            (key.standing, is_whole && key.worth.is_sound, has_review, key.stones, key.worth, Reverse(game))
        };
        let mut best: Vec<u32> = (0..self.games.len() as u32).collect();
        for (game, &leader) in groups.iter().enumerate() {
            let best = &mut best[leader as usize];
            if game != *best as usize && merit(game) > merit(*best as usize) {
                *best = game as u32;
            }
        }
        let kept = |(game, leader): (u32, u32)| {
            let kept = best[leader as usize];
            // Faint games are no duplicates of each other, but an archive must not be given the same one every week.
            let stays_apart =
                self.games[game as usize].is_faint && self.games[kept as usize].standing != Standing::Archived;
            if stays_apart { game } else { kept }
        };
        (0..).zip(groups).map(kept).collect()
    }
}

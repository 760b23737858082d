//! Finds which of some new games is which of some old ones, after they have been edited, moved or turned.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::copy::Key;
use super::fields::{Field, Values};
use super::fingerprint::EncodedPlay;
use super::identity::is_one_game;
use super::tree::Outline;
use crate::game::GameView;
use crate::record::raw::Content;

/// Games that begin with so many stones in common are worth comparing.
const OPENING_STONES: usize = 20;
/// Of the games that one clue fits, so many of each side are compared with each other at a time.
const MOST_COMPARED: usize = 8;

/// A hash of a game that only its layout, its charset and its kind of line break leave as it is.
pub fn content_hash(game: &GameView<'_>) -> u64 {
    let mut bytes = Vec::with_capacity(2 * game.sgf.len());
    match (game.record().filter(|_| !game.is_damaged && !game.has_lost_part()), game.raw.content) {
        (Some(record), _) => {
            for node in record.tree.nodes() {
                let (is_black, column, row) = node.plain_move();
                let [a, b, c, d] = node.parent.to_le_bytes();
                bytes.extend_from_slice(&[a, b, c, d, is_black.into(), column, row]);
            }
            let mut text = Vec::with_capacity(game.sgf.len());
            for property in record.tree.stored_properties() {
                bytes.extend_from_slice(&property.node.to_le_bytes());
                text.extend_from_slice(property.name().as_bytes());
                property.values().for_each(|raw| text.extend([b"[", raw.as_bytes(), b"]"].into_iter().flatten()));
            }
            record.tree.strays().for_each(|stray| text.extend_from_slice(stray.trim().as_bytes()));
            xxh3_64_with_seed(&bytes, hash_of_lines(&text))
        }
        (None, Content::Bytes(all)) => hash_of_lines(all.trim_ascii()),
        (None, Content::Fault(fault)) => xxh3_64(fault.message.as_bytes()),
    }
}

fn hash_of_lines(text: &[u8]) -> u64 {
    if memchr::memchr(b'\r', text).is_none() {
        return xxh3_64(text);
    }
    let is_kept = |&(at, &byte): &(usize, &u8)| byte != b'\r' || text.get(at + 1) != Some(&b'\n');
    xxh3_64(&text.iter().enumerate().filter(is_kept).map(|(_, &byte)| byte).collect::<Vec<_>>())
}

/// What a game can be known again by.
#[derive(Clone)]
pub struct Traits {
    /// A hash of its file's name.
    pub file: u64,
    pub number: u32,
    pub content: u64,
    /// `None` if it cannot be read.
    play: Option<PlayTraits>,
}

#[derive(Clone)]
struct PlayTraits {
    stones: u64,
    opening: Option<u64>,
    header: u64,
    key: Key,
}

impl Traits {
    /// `file` is a name that is the same on both sides.
    pub fn of(game: &GameView<'_>, file: &str) -> Traits {
        let play = game.record().map(|record| {
            let play = EncodedPlay::of(record);
            let header = Values::of(record, Field::MAIN);
            let meeting = [Field::Black, Field::White, Field::Date].map(|field| header.get(field));
            PlayTraits {
                stones: xxh3_64(&play.bytes),
                opening: play.hashes().nth(OPENING_STONES),
                header: xxh3_64(meeting.join("\n").as_bytes()),
                key: Key::of_play(record, &play),
            }
        });
        Traits { file: xxh3_64(file.as_bytes()), number: game.raw.number, content: content_hash(game), play }
    }
}

/// What two games that a clue fits must also have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// Nothing, and any of the others would do as well.
    Identical,
    None,
    /// Headers that allow it.
    Header,
    /// Most of their moves.
    Moves,
}

type Clue = fn(&Traits) -> Option<[u64; 3]>;

/// The surest first.
const CLUES: [(Clue, Proof); 10] = [
    (|game| Some([game.content, game.file, 0]), Proof::Identical),
    (|game| Some([game.content, 0, 0]), Proof::Identical),
    (|game| game.play.as_ref().map(|play| [play.stones, play.header, game.file]), Proof::None),
    (|game| game.play.as_ref().map(|play| [play.stones, play.header, 0]), Proof::None),
    (|game| game.play.as_ref().map(|play| [play.stones, game.file, 0]), Proof::None),
    (|game| game.play.as_ref().map(|play| [play.stones, 0, 0]), Proof::Header),
    (|game| game.play.as_ref().map(|play| [play.header, game.file, 0]), Proof::Moves),
    (|game| game.play.as_ref().map(|_| [game.number.into(), game.file, 0]), Proof::Moves),
    (
        |game| game.play.as_ref().filter(|play| play.key.occasion.known_parts() > 0).map(|it| [it.header, 0, 0]),
        Proof::Moves,
    ),
    (|game| game.play.as_ref()?.opening.map(|opening| [opening, 0, 0]), Proof::Moves),
];

/// Some games, and how to read each when its traits do not say enough.
#[derive(Clone, Copy)]
pub struct Candidates<'a> {
    pub traits: &'a [Traits],
    pub outline: &'a dyn Fn(usize) -> Option<Outline>,
}

/// For each old game, the new one that it has become. No new game stands for two.
pub fn match_games(old: Candidates<'_>, new: Candidates<'_>) -> Vec<Option<usize>> {
    let mut partners = vec![None; old.traits.len()];
    let mut is_taken = vec![false; new.traits.len()];
    for (clue, proof) in CLUES {
        let mut groups: BTreeMap<[u64; 3], [Vec<usize>; 2]> = BTreeMap::new();
        for (game, traits) in old.traits.iter().enumerate().filter(|&(game, _)| partners[game].is_none()) {
            clue(traits).into_iter().for_each(|key| groups.entry(key).or_default()[0].push(game));
        }
        for (game, traits) in new.traits.iter().enumerate().filter(|&(game, _)| !is_taken[game]) {
            clue(traits).and_then(|key| groups.get_mut(&key)).into_iter().for_each(|group| group[1].push(game));
        }
        for [olds, news] in groups.values() {
            for (olds, news) in olds.chunks(MOST_COMPARED).zip(news.chunks(MOST_COMPARED)) {
                for (game, partner) in likely_pairs(old, olds, new, news, proof) {
                    if partners[game].is_none() && !std::mem::replace(&mut is_taken[partner], true) {
                        partners[game] = Some(partner);
                    }
                }
            }
        }
    }
    partners
}

/// Those that lose the least come first, so that each of several copies of a game finds its own.
fn likely_pairs(
    old: Candidates<'_>,
    olds: &[usize],
    new: Candidates<'_>,
    news: &[usize],
    proof: Proof,
) -> Vec<(usize, usize)> {
    if proof == Proof::Identical {
        return olds.iter().copied().zip(news.iter().copied()).collect();
    }
    let may_be_one = |&(a, b): &(usize, usize)| {
        let plays = old.traits[olds[a]].play.as_ref().zip(new.traits[news[b]].play.as_ref());
        let is_long = |play: &PlayTraits| play.opening.is_some();
        proof != Proof::Header || plays.is_some_and(|(a, b)| is_long(a) || is_one_game(&a.key, &b.key))
    };
    let mut pairs: Vec<_> =
        (0..olds.len()).flat_map(|a| (0..news.len()).map(move |b| (a, b))).filter(may_be_one).collect();
    if pairs.len() > 1 || proof == Proof::Moves {
        let befores: Vec<_> = olds.iter().map(|&game| (old.outline)(game)).collect();
        let afters: Vec<_> = news.iter().map(|&game| (new.outline)(game)).collect();
        let distance = |(a, b): (usize, usize)| {
            let Some((before, after)) = befores[a].as_ref().zip(afters[b].as_ref()) else {
                return (proof != Proof::Moves).then_some(([usize::MAX; 2], (a, b)));
            };
            let fit = Some(before.fit_of(after)).filter(|fit| fit.is_alike)?;
            let changes = before.changes(&after.clone().turned(fit.symmetry));
            let losses = changes.iter().filter(|change| change.is_lost).count();
            let extent = changes.iter().map(|change| 1 + change.new.len().abs_diff(change.old.len())).sum();
            Some(([losses, extent], (a, b)))
        };
        let mut ranked: Vec<_> = pairs.into_iter().filter_map(distance).collect();
        ranked.sort_unstable();
        pairs = ranked.into_iter().map(|(_, pair)| pair).collect();
    }
    pairs.into_iter().map(|(a, b)| (olds[a], news[b])).collect()
}

//! Proposes which names are of one player, from games that were recorded twice under different names.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Result;

use super::{DuplicateGroups, Duplicates, Member};
use crate::game::compare::{Description, Field, HeaderAgreement, Standing};

/// What editors write when nobody has typed a name.
const PLACEHOLDERS: [&str; 15] = [
    "black",
    "white",
    "b",
    "w",
    "unknown",
    "player",
    "anonymous",
    "黑",
    "白",
    "黒",
    "黑方",
    "白方",
    "黑棋",
    "흑",
    "백",
];

/// The longest careers have lasted about 80 years. Houses of players handed a name down.
const MOST_YEARS_OF_PLAY: u16 = 90;

/// Another name of the player called `name`.
pub struct Alias {
    pub name: String,
    pub alias: String,
    /// How many games speak for it.
    pub games: u32,
    /// A record with the alias, and a record of the same game with another of the player's names.
    pub example: [Description; 2],
}

/// The games in which two names stand for the same player.
#[derive(Clone, Copy)]
struct Link {
    games: u32,
    /// The index of a record with each name.
    example: [usize; 2],
}

/// One of a player's names, with the strongest link that it has to another.
#[derive(Clone, Copy)]
struct Spelling<'a> {
    text: &'a str,
    link: Link,
}

#[derive(Default)]
struct NameUse {
    best_standing: Option<Standing>,
    kept_records: u32,
    opponents: BTreeSet<String>,
    /// Of all its games, with a duplicate or not.
    years: Option<Years>,
}

#[derive(Clone, Copy)]
struct Years {
    first: u16,
    last: u16,
}

impl Years {
    fn spanning(all: impl IntoIterator<Item = Option<Years>>) -> Option<Years> {
        all.into_iter().flatten().reduce(|a, b| Years { first: a.first.min(b.first), last: a.last.max(b.last) })
    }

    fn is_a_lifetime(self) -> bool {
        self.last - self.first <= MOST_YEARS_OF_PLAY
    }
}

#[derive(Default)]
struct AliasEvidence {
    links: BTreeMap<[String; 2], Link>,
    names: BTreeMap<String, NameUse>,
}

/// The aliases by name. No alias is given to two names, or is a name itself.
pub fn aliases(groups: &DuplicateGroups, duplicates: &mut Duplicates) -> Result<Vec<Alias>> {
    let mut evidence = AliasEvidence::default();
    for group in groups.iter() {
        let mut seen = BTreeSet::new();
        let kept = duplicates.kept_member(group.clone())?;
        for game in group {
            let member = duplicates.member(game)?;
            evidence.note_names(&member);
            for names in linked_names(&member, &kept).into_iter().filter(|names| seen.insert(names.clone())) {
                evidence.link(names, [game, duplicates.kept_for(game)]);
            }
        }
    }
    for game in 0..duplicates.len() {
        if let Some(day) = duplicates.key(game).occasion.day {
            evidence.note_year(&duplicates.description(game)?, day.year);
        }
    }
    let mut aliases = Vec::new();
    for mut spellings in evidence.players() {
        spellings.sort_by_key(|spelling| {
            let name = &evidence.names[spelling.text];
            let is_damaged = spelling.text.contains(char::REPLACEMENT_CHARACTER);
            (is_damaged, Reverse(name.best_standing), Reverse(name.kept_records), spelling.text)
        });
        for Spelling { text, link } in &spellings[1..] {
            aliases.push(Alias {
                name: spellings[0].text.to_owned(),
                alias: (*text).to_owned(),
                games: link.games,
                example: [
                    duplicates.member(link.example[0])?.description,
                    duplicates.member(link.example[1])?.description,
                ],
            });
        }
    }
    aliases.sort_by(|a, b| (&a.name, &a.alias).cmp(&(&b.name, &b.alias)));
    Ok(aliases)
}

fn players(member: &Member) -> [&str; 2] {
    [Field::Black, Field::White].map(|field| member.description.header.get(field))
}

fn is_name(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains(char::is_alphanumeric) && !PLACEHOLDERS.contains(&name.as_str()) && !is_team(&name)
}

/// Pairs, consultation games and relay games name several players, or a side.
fn is_team(name: &str) -> bool {
    let is_several =
        |separators: &[char]| name.split(separators).filter(|part| part.contains(char::is_alphabetic)).count() > 1;
    // One comma may come between a family name and a given name.
    let parts: Vec<_> = name.split(',').map(str::trim).collect();
    let is_list =
        parts.len() > 2 || parts.len() == 2 && parts.iter().all(|part| part.contains(' ') || !part.is_ascii());
    let has_word = name.split(' ').any(|word| ["and", "team", "others"].contains(&word)) || name.contains(" et al");
    is_several(&['&', '+', '/', ';', '、', '，', '＆'])
        || is_list
        || has_word
        || name.ends_with(['队', '隊', '等', '팀'])
}

/// The names that differ between two records, if the two are surely of one game.
fn linked_names(a: &Member, b: &Member) -> Vec<[String; 2]> {
    let [a_black, a_white] = players(a);
    let [b_black, b_white] = players(b);
    let are_swapped = a.description.header.has_players_swapped(&b.description.header);
    // Other people may have played the same short game, and a header with another date may be that of another game.
    let fewest_stones = HeaderAgreement::OtherNames.fewest_common_stones(a.key.telling_stones.into());
    let is_short = (a.key.stones.min(b.key.stones) as usize) < fewest_stones;
    if are_swapped || is_short || a.key.occasion.agreement(b.key.occasion) <= HeaderAgreement::Contradictory {
        return Vec::new();
    }
    let pairs = [[a_black, b_black], [a_white, b_white]].into_iter();
    pairs.filter(|&[a, b]| a != b && is_name(a) && is_name(b)).map(|pair| pair.map(str::to_owned)).collect()
}

impl AliasEvidence {
    fn note_names(&mut self, member: &Member) {
        let [black, white] = players(member);
        for (name, opponent) in [(black, white), (white, black)] {
            let name = self.names.entry(name.to_owned()).or_default();
            name.best_standing = name.best_standing.max(Some(member.key.standing));
            name.kept_records += u32::from(member.is_kept);
            name.opponents.insert(opponent.to_owned());
        }
    }

    fn note_year(&mut self, description: &Description, year: u16) {
        for field in [Field::Black, Field::White] {
            if let Some(name) = self.names.get_mut(description.header.get(field)) {
                name.years = Years::spanning([name.years, Some(Years { first: year, last: year })]);
            }
        }
    }

    fn link(&mut self, mut names: [String; 2], mut example: [usize; 2]) {
        if names[0] > names[1] {
            names.reverse();
            example.reverse();
        }
        self.links.entry(names).or_insert(Link { games: 0, example }).games += 1;
    }

    /// The names of each player. A link counts only if it is the strongest of one of its names, so that one wrong
    /// header does not join two players who are each well attested.
    fn players(&self) -> Vec<Vec<Spelling<'_>>> {
        let mut links: Vec<_> = self.links.iter().collect();
        links.sort_by_key(|(_, link)| Reverse(link.games));
        let mut players: Vec<Vec<Spelling<'_>>> = Vec::new();
        let mut player_of: BTreeMap<&str, usize> = BTreeMap::new();
        let is_one_player = |name: &String| self.names[name].years.is_none_or(Years::is_a_lifetime);
        for ([a, b], link) in links.into_iter().filter(|(names, _)| names.iter().all(is_one_player)) {
            let [a_example, b_example] = link.example;
            let as_a = Spelling { text: a, link: *link };
            let as_b = Spelling { text: b, link: Link { example: [b_example, a_example], ..*link } };
            let (player, new) = match (player_of.get(a.as_str()), player_of.get(b.as_str())) {
                (Some(_), Some(_)) => continue,
                (Some(&player), None) => (player, as_b),
                (None, Some(&player)) => (player, as_a),
                (None, None) => {
                    player_of.insert(a, players.len());
                    players.push(vec![as_a]);
                    (players.len() - 1, as_b)
                }
            };
            let opponents = &self.names[new.text].opponents;
            let are_opponents = opponents.iter().any(|opponent| player_of.get(opponent.as_str()) == Some(&player));
            let years = Years::spanning(players[player].iter().chain([&new]).map(|name| self.names[name.text].years));
            if !are_opponents && years.is_none_or(Years::is_a_lifetime) {
                player_of.insert(new.text, player);
                players[player].push(new);
            }
        }
        players
    }
}

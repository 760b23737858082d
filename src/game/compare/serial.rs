//! Tells apart two games that have the same moves, as programs play them again and again.
//!
//! People who copy one game write its header in their own ways, and get its date or its round wrong. A server or a
//! match writes every header in one form. So two headers of one form that differ in their numbers are of two games.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::copy::SMALL_BOARD_AREA;
use crate::go::Color;
use crate::record::sgf::Id;
use crate::record::{Record, Source};

/// People repeat whole games up to this long, and any on a small board.
const MOST_REPEATED_STONES: usize = 50;
/// A record that was saved during its game has the first of them too.
const CLOCKS_COMPARED: usize = 20;
/// Parts of the names that programs play under.
const PROGRAMS: [&str; 12] =
    ["bot", "engine", "kata1", "katago", "leela", "gnugo", "gnu go", "pachi", "fuego", "zero", ".gz", ".pb"];

/// How a header is written, and the numbers in it that set its game apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial {
    form: u32,
    numbers: u32,
}

#[derive(Default)]
struct Hasher(u64);

impl Hasher {
    fn add(&mut self, bytes: impl AsRef<[u8]>) {
        self.0 = xxh3_64_with_seed(bytes.as_ref(), self.0);
    }
}

impl Serial {
    /// `stones` were played in it.
    pub fn of(record: &Record<'_>, stones: usize) -> Serial {
        let value = |id| record.header.get(id).map_or("", |property| property.value());
        let names = Color::BOTH.map(|color| record.player(color).to_lowercase());
        let is_by_program = record.habits.is_self_play
            || record.source == Some(Source::Cgos)
            || value(Id::AP).to_lowercase().contains("twogtp")
            || names.iter().all(|name| PROGRAMS.iter().any(|program| name.contains(program)));
        let is_small = record.size.area() <= SMALL_BOARD_AREA;
        let is_repeatable = is_small || stones < MOST_REPEATED_STONES;
        // A keeper corrects these in a long game of people, and translates the names.
        let trusts_terms = is_by_program || record.source.is_some() && is_repeatable;
        let has_time = value(Id::DT).contains(':');
        let trusts_date = is_by_program || record.source.is_some() || is_small || has_time;

        let mut form = Hasher::default();
        let mut numbers = Hasher::default();
        let root = record.tree.properties(0).fold(0u128, |ids, property| ids | 1 << property.id as u32);
        form.add(root.to_le_bytes());
        form.add([trusts_terms, trusts_date].map(u8::from));
        [Id::AP, Id::EV].into_iter().for_each(|id| form.add(value(id)));
        for id in [Id::RO, Id::GN, Id::PC].into_iter().chain(trusts_date.then_some(Id::DT)) {
            for run in value(id).as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
                match run[0].is_ascii_digit() {
                    true => {
                        form.add("0");
                        numbers.add(&run[run.iter().take_while(|&&digit| digit == b'0').count()..]);
                    }
                    false => form.add(run),
                }
            }
        }
        if trusts_terms {
            names.iter().for_each(|name| numbers.add(name));
            numbers.add(format!("{:?} {:?}", record.komi, record.outcome));
        } else {
            names.iter().for_each(|name| form.add(name));
        }

        // KataGo gives each game a hash, and no date.
        let hash = value(Id::C).split_once("gameHash=").and_then(|(_, rest)| rest.get(..32));
        form.add([u8::from(hash.is_some())]);
        numbers.add(hash.unwrap_or_default());
        let main_line =
            record.tree.stored_properties().take_while(|it| (it.node as usize) < record.tree.main_line_len());
        for clock in main_line.filter(|property| matches!(property.id, Id::BL | Id::WL)).take(CLOCKS_COMPARED) {
            form.add("0");
            numbers.add(clock.value().trim().parse::<f64>().unwrap_or_default().to_le_bytes());
        }
        Serial { form: form.0 as u32, numbers: numbers.0 as u32 }
    }

    pub fn is_of_another_game_than(self, other: Serial) -> bool {
        self.form == other.form && self.numbers != other.numbers
    }
}

//! Finds a legal record of each game that has an illegal move, for `mend`.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::corpus::{Comparer, Corpus, Likeness, RunError};
use crate::game::GameView;
use crate::game::compare::RecordId;
use crate::game::mend::{Twin, has_legal_main_line};
use crate::record::diagnostic::text::game_name;
use crate::record::sgf::Id;

/// Enough to see whether the legal records agree.
const MOST_TWINS: usize = 8;

pub struct Twins {
    legal: HashMap<RecordId, Arc<[Twin]>>,
    pub most_games_in_a_file: u32,
}

impl Twins {
    /// Looks among the input and in `against`. If every game is legal, only the input is read.
    pub fn find(corpus: &mut Corpus, against: &[PathBuf]) -> Result<Twins, RunError> {
        let archive = corpus.beside(against, Vec::new())?;
        corpus.likeness = Likeness { similar: true, prefer: Vec::new() };
        let mut comparer = Comparer::ahead_of(corpus, false)?;
        let most_games = AtomicU32::new(0);
        comparer.read(corpus, &|game| {
            most_games.fetch_max(game.raw.number, Ordering::Relaxed);
            game.record().is_some_and(|record| !has_legal_main_line(game, record))
        })?;
        let mut twins = Twins { legal: HashMap::new(), most_games_in_a_file: most_games.into_inner() };
        if comparer.ids().is_empty() {
            return Ok(twins);
        }
        // That makes a legal record the one that is kept for its game.
        comparer.read_standing(corpus, &is_witness)?;
        comparer.read_standing(&archive, &is_witness)?;
        let (mut duplicates, faulty) = comparer.finish()?;
        for group in duplicates.groups().iter().filter(|group| group.clone().any(|game| game < faulty.len())) {
            let mut seen = HashSet::new();
            let mut legal = Vec::new();
            for game in group.clone().filter(|&game| game >= faulty.len()) {
                if legal.len() < MOST_TWINS && seen.insert(duplicates.fingerprint(game)?) {
                    let place = duplicates.description(game)?;
                    legal.push(Twin { name: game_name(&place.file, place.game), stones: duplicates.stones(game)? });
                }
            }
            let legal = Arc::<[Twin]>::from(legal);
            twins.legal.extend(group.filter_map(|game| Some((*faulty.get(game)?, Arc::clone(&legal)))));
        }
        Ok(twins)
    }

    pub fn of(&self, game: &GameView<'_>) -> &[Twin] {
        if self.legal.is_empty() { &[] } else { self.legal.get(&RecordId::of(game)).map_or(&[], |twins| twins) }
    }
}

/// What `mend` itself has guessed is no second witness.
fn is_witness(game: &GameView<'_>) -> bool {
    game.record().is_some_and(|record| {
        has_legal_main_line(game, record)
            && !record.header.get(Id::GC).is_some_and(|comment| comment.value().contains("Mended: "))
    })
}

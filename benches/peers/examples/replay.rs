//! Parses every SGF file below a folder with sgf-parse, and replays its main line with goban.

use goban::rules::game::Game;
use goban::rules::{JAPANESE, Move};
use sgf_parse::go::{self, Prop};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("usage: replay FOLDER")?;
    let (mut played, mut refused) = (0, 0);
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        for root in go::parse(&String::from_utf8_lossy(&std::fs::read(entry.path())?))? {
            let mut builder = Game::builder();
            builder.rule(JAPANESE);
            if let Some(Prop::AB(stones)) = root.get_property("AB") {
                builder.put_handicap(&stones.iter().map(|stone| (stone.y, stone.x)).collect::<Vec<_>>());
            }
            let mut game = builder.build()?;
            for node in root.main_variation() {
                let next = match node.get_move() {
                    Some(Prop::B(go::Move::Move(point)) | Prop::W(go::Move::Move(point))) => Move::Play(point.y, point.x),
                    Some(_) => Move::Pass,
                    None => continue,
                };
                if game.try_play(next).is_ok() { played += 1 } else { refused += 1 }
            }
        }
    }
    println!("{played} moves played, {refused} refused");
    Ok(())
}

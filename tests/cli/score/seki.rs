//! Which eyes score under territory rules.

use crate::score::diagram;
use crate::support::*;

/// Black's and White's territory after two passes. Lower-case stones are dead.
fn territory(rows: &[&str]) -> String {
    let mut dead = Vec::new();
    for (row, number) in rows.iter().rev().zip(1..) {
        let columns = row.chars().zip("ABCDEFGHJKLMN".chars());
        dead.extend(columns.filter(|(stone, _)| stone.is_lowercase()).map(|(_, column)| format!("{column}{number}")));
    }
    let flags = if dead.is_empty() { "--dead-from none".to_owned() } else { format!("--dead {}", dead.join(",")) };
    let stones: Vec<_> = rows.iter().map(|row| row.to_uppercase()).collect();
    let stones: Vec<_> = stones.iter().map(String::as_str).collect();
    table_of(&format!("score {flags}"), diagram(&stones, "KM[0]", ";B[];W[]"), "black_territory white_territory")
        .remove(0)
}

#[test]
fn every_false_eye_in_a_chain_of_them_must_be_filled() {
    let with_second_row = |row| territory(&["...X.X.XX.O..", row, "...XOOOOOOO..", "...XO........", "...XO........"]);
    assert_eq!(with_second_row("...XXOXXX.O.."), "15|22");
    assert_eq!(with_second_row("...XXXXXX.O.."), "17|22");
}

#[test]
fn a_real_eye_and_a_false_one_live_only_in_seki() {
    let false_eye = [".XX.X.O.OX...", "XXOXXOOOOX...", "OOOOOOXXXX...", "XXXXXXX......"];
    assert_eq!(territory(&false_eye), "15|0");
    let real_eyes = [".XX.X.O.OX...", "XXXXXOOOOX...", "OOOOOOXXXX...", "XXXXXXX......"];
    assert_eq!(territory(&real_eyes), "17|0");
}

#[test]
fn two_eyes_joined_by_a_bamboo_joint_are_territory() {
    assert_eq!(territory(&[".XO....", "XXO....", "XXO....", "..O....", "XXO....", "XXO....", ".XO...."]), "2|28");
}

#[test]
fn nobody_connects_through_the_gap_of_the_opponents_bamboo_joint() {
    // White's stones on the left edge cannot reach the others through B4 and C4, so they do not share their eyes.
    let rows = [".XXO...", "XXXO...", "OXXO...", "O..O...", "OXXO...", "XXXO...", ".XXO..."];
    let text = diagram(&rows, "KM[0]", ";B[];W[]");
    let shown = Scratch::with([("a.sgf", text)]).ok("show a.sgf --dead-from none").stdout;
    assert_has(&shown, &[" 7 b X X O w w w 7", " 4 Z . . O w w w 4"]);
}

#[test]
fn two_dead_stones_that_can_be_joined_make_only_one_eye() {
    // Black cannot play in the corner, and White can join the stones there.
    let rows = [".oX.O.OX...", "o.XOOOOX...", "XXXOXXXX...", "OOOOX......", "XXXXX......"];
    assert_eq!(territory(&rows), "21|0");
}

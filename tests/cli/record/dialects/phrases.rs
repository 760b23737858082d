//! Results, komi and ranks in words are read whole, or not at all.

use fastrand::Rng;

use super::{assert_reads, assert_reads_and_warns};
use crate::support::*;

fn games(property: &str, values: &str) -> String {
    values.split(" | ").map(|value| game(&format!("{property}[{}]", value.replace(']', "\\]")))).collect()
}

#[test]
fn a_margin_is_read_in_every_spelling() {
    assert_reads(
        "RE",
        "result",
        "Black wins by three and a half points => B+3.5 | White wins by twenty-one and one half => W+21.5 | \
         Black won by half a point => B+0.5 | White wins by a half-point => W+0.5 | Black by a point and a half => B+1.5 | \
         White wins by 3 points and a half => W+3.5 | Black wins by three point five => B+3.5 | B+3½ => B+3.5 | \
         W+3-1/2 => W+3.5 | Black wins by three quarters of a stone => B+1.5 | White wins by one point => W+1 | \
         Black wins by seventeen => B+17 | a 2.5 point win for White => W+2.5 | White loses to Black by 2.5 => B+2.5 | \
         Black beats White by 4 => B+4 | Black (Orla) wins by 4 => B+4 | Black wins (4.5) => B+4.5 | (W+2.5) => W+2.5 | \
         Black wins with 4 points => B+4 | Black wins by 34win => B+34 | W 7 => W+7 | B+.5 => B+0.5 | W+11.5? => W+11.5 | \
         白両目半勝 => W+2.5 | 黒十二目半勝ち => B+12.5 | 先番三目勝ち => B+3 | 黒の1目半勝ち => B+1.5 | 白半目負け => B+0.5 | \
         黒が白に3目半勝ち => B+3.5 | 白卅目勝 => W+30 | 黑胜 1 又 3/4 子 => B+3.5 | 黑胜一又四分之三子 => B+3.5 | \
         白胜两子半 => W+5 | 白胜1子又1/4 => W+2.5 | 黑胜半子 => B+1 | 黑胜六点五目 => B+6.5 | 白胜3点 => W+3 | W+1半 => W+1.5 | \
         云杉客执黑以3目半获胜 => B+3.5 | 黑胜白3目 => B+3 | 黑胜3/4子(1.5目) => B+1.5 | 白负2目 => B+2 | 决胜局 黑胜3目 => B+3 | \
         흑 두집반승 => B+2.5 | 백 열두 집 반 승 => W+12.5 | 백 삼집반승 => W+3.5 | 백이 반집승 => W+0.5 | 흑 1호반승 => B+1.5 | \
         흑이 백에게 3집반 차로 승리 => B+3.5",
    );
}

#[test]
fn other_numbers_are_not_taken_for_the_margin() {
    assert_reads(
        "RE",
        "result",
        "コミ6目半 白3目半勝ち => W+3.5 | 6目半コミ出し 白3目半勝ち => W+3.5 | komi 6.5, W+3.5 => W+3.5 | W+3.5 komi 6.5 => W+3.5 | \
         黑贴3又3/4子 胜1/4子 => B+0.5 | 덤 6집반 흑 1집반승 => B+1.5 | 黑185子,胜3/4子 => B+1.5 | 黑185子胜3/4子 => B+1.5 | \
         黑盘面7目 胜半目 => B+0.5 | 第3局 共250手 白胜1目 => W+1 | W+3,150手 => W+3 | 白超时罚2点 黑胜3目 => B+3 | \
         komi 6.5, White wins => W+ | 226手 黑胜 => B+ | B+ (komi 6.5) => B+ | 黒中押し勝ち 6目半 => B+R | 黑中盘胜 150 => B+R",
    );
}

#[test]
fn the_winner_is_the_one_whose_clause_has_the_margin() {
    assert_reads_and_warns(
        "RE",
        "result",
        "",
        "黒半コウ勝ち 白半目勝ち => W+0.5 | Black wins the ko, White wins by 0.5 => W+0.5 | 黑单劫胜 白胜1/4子 => W+0.5 | \
         흑 반패 이김, 백 반집승 => W+0.5 | 白半目勝ち 黒半コウ勝ち => W+0.5 | Black wins the ko but loses by 0.5 => W+0.5 | \
         Black wins the ko; Black resigns => W+R | \
         Black beats White and wins by 3 => B+3 | Black wins, White loses by 2 => B+2",
    );
    let wordy = "Black wins the fight, White wins by resignation => W+R | B+R after Black lost a group => B+R";
    assert_reads_and_warns("RE", "result", "nonstandard-result", wordy);
    let unknown =
        "黒半コウ勝ち => | Black wins, White wins => | B+3.5, W+2.5 => | Black wins the fight, Black resigns =>";
    assert_reads_and_warns("RE", "result", "bad-result", unknown);
}

#[test]
fn a_komi_or_a_handicap_after_the_verb_is_no_margin() {
    assert_reads_and_warns(
        "RE",
        "result",
        "",
        "White wins with 6.5 komi by 0.5 => W+0.5 | Black wins with 3 stones handicap by 5 => B+5 | White wins game 3 => W+ | \
         Black wins with 3 stones handicap => B+ | 白勝 第3番 => W+ | White wins game 3 by 2.5 => W+2.5 | \
         W+3.5 komi: 6.5 => W+3.5 | 黑胜3目半 贴白6目半 => B+3.5 | 黑胜3目 让2子 => B+3 | 黑胜三子 => B+6",
    );
    assert_reads_and_warns(
        "RE",
        "result",
        "unclear-margin",
        "White wins with 6.5 komi => W+ | 黒勝ち 6目半コミ出し => B+ | 흑승 6집반 공제 => B+ | 黒勝（三子） => B+ | \
         Black wins with 3 stones => B+ | 黒二三目勝ち => B+ | 黒十二三目勝ち => B+ | 黑胜两三目 => B+",
    );
    assert_reads("HA[3]RE", "result", "黒勝 三子 => B+ | 黑胜2子 => B+4 | 黒3目勝 => B+3");
}

#[test]
fn a_bare_half_in_a_record_that_counts_in_stones_must_fit_the_komi() {
    let header = "RU[Chinese]KM[3.75]RE";
    assert_reads_and_warns(header, "result", "unclear-margin", "黑胜1又1/2 => B+ | B+1 1/2 => B+");
    assert_reads_and_warns(header, "result", "", "黑胜1又1/2目 => B+1.5 | B+1.5 => B+1.5 | 黑胜1又1/4 => B+2.5");
    assert_reads("RU[Chinese]KM[3.5子]RE", "result", "黑胜1又1/2 => B+3");
}

#[test]
fn a_way_of_winning_is_told_from_who_gave_up() {
    assert_reads(
        "RE",
        "result",
        "Black by resignation => B+R | White lost by resignation => B+R | Black wins (resign) => B+R | White timed out => B+T | \
         White forfeits on time => B+T | 白投了 => B+R | 黒時間切れ負け => W+T | 흑 반칙승 => B+F | 백 기권패 => B+F | 黒中押し => B+R | \
         B+F, refused to resign => B+F | 两负 => Void",
    );
}

#[test]
fn an_unclear_margin_leaves_the_winner_and_a_warning() {
    let unclear = "Black wins by 3 or 4 points | B+3-4 | B+3~4 | B+2.5/3.5 | B+3.5 (or 4.5) | B+3.5, 4.5 | B+30+ | B+3.3 | \
         Black wins by about 3 | B+10 or more | Black wins by three and a hlaf | Black wins by thre and a half | B+1 1/3 | \
         Black wins by one hundred | Black wins by a lot | Black wins 45 to 38.5 | B+13/4 | B+1e9 | B+99999999999 | 黑叁目半胜 | \
         黑胜叁目 | 黑胜目半 | 黑胜3目多 | 黑胜约3目 | 黑3、4目胜 | 黑胜3目5 | 黑胜3目半子 | 黑185子胜 | 黑胜185子 | 黒3目 黒5目勝ち | \
         흑 몇집반승 | 흑 10집 이상 승";
    let rows = Scratch::with([("a.sgf", games("RE", unclear))]);
    let codes = rows.table("validate a.sgf", "code severity");
    for (index, (read, text)) in rows.table("export a.sgf", "result").iter().zip(unclear.split(" | ")).enumerate() {
        assert_eq!([read, &codes[index]], ["B+", "unclear-margin|warning"], "{text}");
    }
    rows.ok("fix a.sgf -o b.sgf");
    assert_has(&rows.read("b.sgf"), &["RE[B+]", "Original RE[黑胜3目多\\]"]);
}

#[test]
fn an_unknown_character_inside_a_margin_never_changes_it() {
    let phrases =
        ["白二十三目半勝ち", "黑胜12又3/4子", "백 열두집반승", "Black wins by twenty-three and a half", "W+23.5"];
    let mut rng = Rng::with_seed(21);
    let margins = table_of("export", games("RE", &phrases.join(" | ")), "margin");
    let mut damaged = Vec::new();
    for _ in 0..500 {
        let which = rng.usize(..phrases.len());
        let mut characters: Vec<_> = phrases[which].chars().collect();
        let at = rng.usize(..characters.len());
        characters[at] = rng.choice(['\u{FFFD}', '叁', 'x', 'ぬ']).unwrap();
        damaged.push((String::from_iter(characters), &margins[which]));
    }
    let text: String = damaged.iter().map(|(phrase, _)| games("RE", phrase)).collect();
    for (read, (phrase, margin)) in table_of("export", text, "margin").iter().zip(damaged) {
        assert!(read.is_empty() || read == margin, "{phrase} is read as {read}");
    }
}

#[test]
fn komi_is_read_whole_or_not_at_all() {
    assert_reads(
        "KM",
        "komi",
        "six and a half => 6.5 | half a point => 0.5 | Komi: 6.5 points => 6.5 | 6.5 (Japanese) => 6.5 | +6,5 => 6.5 | -5,5 => -5.5 | \
         黑贴 3 又 3/4 子 => 7.5 | 三又四分之三子 => 7.5 | 3.75子(7.5目) => 7.5 | コミ六目半 => 6.5 | 両目半 => 2.5 | 黒5目半コミ出し => 5.5 | \
         덤 여섯집 반 => 6.5 | 贴8点 => 8 | 白贴5目 => -5 | 逆コミ5目 => -5 | White gives 5 => -5 | 5 points to Black => -5 | \
         Black gives 5 => 5 | no komi => 0 | コミなし => 0 | 不贴目 => 0 | 陆目半 => | six and a hlaf => | about 6 => | 5-6 => | \
         6.5 (or 7.5) => | 让2子 => | 23/4 => | 6.3 => | - 5 => -5 | 互先 6目半 => 6.5",
    );
}

#[test]
fn komi_goes_to_the_player_who_is_said_to_get_it() {
    assert_reads_and_warns(
        "KM",
        "komi",
        "",
        "5目半 (逆コミ) => -5.5 | 黒5目半もらい => -5.5 | 흑 5집 받음 => -5 | 黒にコミ5目 => -5 | 5 (to Black) => -5 | 贴黑5目 => -5 | \
         白5目半出し => -5.5 | 白にコミ5目 => 5 | 黒が白に5目半コミ出し => 5.5 | White 6.5 => 6.5 | 8 (Black wins ties) => 8 | 贴2子 => 4",
    );
    assert_reads_and_warns(
        "KM",
        "komi",
        "bad-komi",
        "2 stones handicap => | 5 points handicap => | 二子 => | Black 5 => | 백 5집 줌 => | 5目もらい => | 6.5 (no reverse) =>",
    );
}

#[test]
fn a_rank_is_read_with_all_its_words() {
    assert_reads(
        "BR",
        "black_rank",
        "4 Dan Professional => 4p | 4-dan pro => 4p | 4d (pro) => 4p | Professional 4th Dan => 4p | fourth dan => 4d | \
         nine dan, professional => 9p | 4 Dan Amateur => 4d | 3d prov. => 3d | shodan => 1d | 职业四段 => 4p | 四段(职业) => 4p | \
         プロ初段 => 1p | アマ6段 => 6d | 프로 9단 => 9p | 구단 => 9d | 초단 => 1d | 아마 5단 => 5d | 十二级 => 12k | P6 => 6p | \
         9 pro => 9p | 1 dan 2100 => 1d | 1d-2d => 1d-2d | 1d or 2d => 1d or 2d | 2p & 8p => 2p & 8p | 25th Honinbo => 25th Honinbo | \
         十段・九段 => 9d | 九段・十段 => 9d | 十段,天元 => 十段,天元 | 10段 => 10d | 九段・六段 => 九段・六段",
    );
}

#[test]
fn a_rank_in_a_name_is_the_rank() {
    let read = |header: &str, names: &str| {
        let games: String = names.split(" | ").map(|name| game(&format!("{header}PB[{name}]"))).collect();
        table_of("export", games, "black black_rank").join(" | ")
    };
    assert_eq!(
        read(
            "",
            "云杉客 七段 | 云杉九段 | 霧野光一九段 | 霧野三七一二段 | 云杉客 初段格 | 云杉客业余5段 | 九段 云杉客 | 구름돌9단"
        ),
        "云杉客|7d | 云杉|9d | 霧野光一|9d | 霧野三七一|2d | 云杉客|1d | 云杉客|5d | 云杉客|9d | 구름돌|9d"
    );
    assert_eq!(
        read("", "Orla Fenwick, 9p | Orla 4 Dan Professional | Orla P 3d | orla (12k?) | orla [3k\\] | 云杉客（五段）"),
        "Orla Fenwick|9p | Orla|4p | Orla P|3d | orla|12k | orla|3k | 云杉客|5d"
    );
    let names = "abc1d | Leela 9 | Green-8k | GNU Go 3.8 (level 10) | Orla (2) | 16k | 5 kyu | 段誉 | 我9段 | 业余2级 | \
                 Orla, 6p & Tavi, 9p | 云杉客(五段)石桥翁(九段) | 云杉九段・石桥翁六段 | 云杉九段石桥翁六段 | \
                 云杉・石桥翁六段 | 目指せ初段 | 만년1급 | road to 1d";
    assert_eq!(read("", names), names.replace(" | ", "| | ") + "|");
    assert_eq!(read("BR[9p]", "云杉九段 | 飞上5段 | Orla 7p"), "云杉|9p | 飞上5段|9p | Orla 7p|9p");
    assert_eq!(
        read("BR[4p]", "霧野かすみ四段 | Orla van dijk 4p | orla (3d)"),
        "霧野かすみ|4p | Orla van dijk|4p | orla|4p"
    );
    assert_eq!(
        read("", "オルラ・フェン九段 | 霧野かすみ 四段 | orla fenwick, 9p | Orla pro 3d"),
        "オルラ・フェン|9d | 霧野かすみ|4d | orla fenwick|9p | Orla|3p"
    );
    assert_eq!(read("AP[foxwq]", "云杉9段 | Master 9d | orla (3d)"), "云杉9段| | Master 9d| | orla|3d");
}

#[test]
fn a_player_is_found_with_or_without_the_rank_in_the_name() {
    let games = game("PB[云杉客 七段]") + &game("PB[云杉客 八段]");
    let scratch = Scratch::with([("a.sgf", games.as_str()), ("names.csv", "name,alias\nSpruce,云杉客 七段\n")]);
    assert_eq!(scratch.table("export a.sgf --players names.csv", "black black_rank"), ["Spruce|7d", "云杉客|8d"]);
    assert_eq!(scratch.table("export a.sgf --only-player 云杉客", "game"), ["1", "2"]);
    assert_eq!(scratch.table("export a.sgf --only-player '云杉客 八段'", "game"), ["2"]);
}

#[test]
fn a_remark_may_say_how_the_game_was_won() {
    assert_reads_and_warns(
        "RE",
        "result",
        "",
        "白勝ち (黒時間切れ) => W+T | White wins (Black resigned) => W+R | 黑胜（白方认输） => B+R | 백승 (흑 시간패) => W+T | \
         Black wins (White played an illegal move) => B+F | Black wins (by 3.5 points) => B+3.5 | B+ (time 2:10) => B+",
    );
}

#[test]
fn a_komi_before_the_margin_is_not_the_margin() {
    let clear = "黒勝ち 6目半コミ出し 3目半 => B+3.5 | 黒勝ち 3目半 コミ6目半 => B+3.5 | Black wins, giving 6.5, by 3.5 => B+3.5";
    assert_reads_and_warns("RE", "result", "", clear);
    assert_reads_and_warns(
        "RE",
        "result",
        "unclear-margin",
        "흑승 6집반 공제 3집반 => B+ | 黒勝ち 6目半 コミ出し 3目半 => B+",
    );
}

#[test]
fn a_word_that_is_not_understood_is_reported() {
    let results = "B+3.5 annulled => B+3.5 | draw refused => Draw | B+ (no time limit) => B+ | B+ (White refused to resign) => B+";
    assert_reads_and_warns("RE", "result", "nonstandard-result", results);
    assert_reads_and_warns("PB[Orla Fenwick]RE", "result", "", "Black (Orla) wins by 4 => B+4");
    assert_reads_and_warns("KM", "komi", "", "5.5 rev. => -5.5 | rev 5.5 => -5.5 | 5.5 (rev.) => -5.5 | 8 (Ing) => 8");
    assert_reads_and_warns("KM", "komi", "bad-komi", "5.5 inv. => | 5.5 (omgekeerd) => | 5.5 not reversed =>");
    let rules = table_of("validate", games("RU", "Japanese rules | Chinese (no suicide)"), "game code");
    assert_eq!(rules, ["2|unknown-rules"]);
}

#[test]
fn a_rank_may_be_an_ordinal_or_have_a_fraction() {
    assert_reads(
        "BR",
        "black_rank",
        "4e dan => 4d | 4ème dan => 4d | 1er dan => 1d | 1ste dan => 1d | 4. Dan => 4d | 12e kyu => 12k | 6.3D => 6d | \
         6,3d => 6d | 13.0k => 13k | 6.3段 => 6d | 1500.5 => 1500.5",
    );
    let names = games("PB", "Orla, 4e dan | Orla (6.3d) | Zen 15.1d | GNU Go 3.8k");
    assert_eq!(table_of("export", names, "black black_rank"), ["Orla|4d", "Orla|6d", "Zen 15.1d|", "GNU Go 3.8k|"]);
}

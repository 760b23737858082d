//! The words and numbers around a date are not taken for a part of it.

use super::assert_reads_and_warns;
use crate::support::*;

fn all_read_as(date: &str, written: &str) -> String {
    written.split(" | ").map(|written| format!("{written} => {date}")).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_round_a_time_or_a_word_is_left_out() {
    let written = "2021年3月14日 第3局 | 2021년 3월 14일 제3국 | 2021-03-14 Round 5 | Round 5, 14 March 2021 | game 14.03.2021 | \
         2021-03-14 3pm | 2021-03-14 3.30 p.m. | 2021年3月14日 13点30分 | 2021年3月14日 10～17時 | 2021-03-14 afternoon | \
         2021-03-14 Junior cup | Played on Sunday, 14th of March 2021";
    assert_reads_and_warns("DT", "date", "", &all_read_as("2021-03-14", written));
}

#[test]
fn any_other_number_is_left_out_with_a_warning() {
    let written = "2021-03-14 1600 | 2021-03-14, 1600 | 2021-03-14 15 | 2021-03-14_2 | 2021-03-14, 3 | 2021-03-14 table 20 | \
         2021-03-14, 20 minutes | 2021-03-14 - 20th game | 2021年3月14日、15局目 | 2021-03-14 published 2021-04-01 | \
         14 March 2021, 5 | Table 5, 14 March 2021";
    assert_reads_and_warns("DT", "date", "ambiguous-date", &all_read_as("2021-03-14", written));
    let written = "2021-W11 | 2021 Q3 | 2021年3局 | 2021 3rd round | 4 Mai 2021";
    assert_reads_and_warns("DT", "date", "ambiguous-date", &all_read_as("2021", written));
}

#[test]
fn a_date_goes_on_after_a_remark_or_a_separator() {
    assert_reads_and_warns(
        "DT",
        "date",
        "",
        "1935年(昭和10年)9月7日 => 1935-09-07 | 昭和10年(1935年)9月7日 => 1935-09-07 | 1935年 昭和10年9月7日 => 1935-09-07 | \
         昭和10年9月7日～昭和10年9月9日 => 1935-09-07,08,09 | 2021-03-14 (Tokyo), 2021-03-15 (Osaka) => 2021-03-14,15 | \
         2021年3月、5月 => 2021-03,05 | 2021년 3월 14일부터 16일까지 => 2021-03-14,15,16 | 2018-09-12.13 => 2018-09-12,13 | \
         March 14 and 15, 2021 => 2021-03-14,15 | 二〇二一年三月二三日 => 2021-03-23 | 1931年秋 => 1931 | Summer 1857 => 1857",
    );
}

#[test]
fn a_vague_or_lunar_date_is_not_exact() {
    assert_reads_and_warns(
        "DT",
        "date",
        "ambiguous-date",
        "1850年代 => | 1850년대 => | 1850's => | 1850年以前 => | 1850年3月以前 => | before 1850 => | 1850년경 => 1850 | \
         pre-1850 => 1850 | ~1850 => 1850 | 弘化3年7月21日 => | 1846年(弘化3年)7月21日 => 1846 | 明治3年7月21日 => 1870",
    );
}

#[test]
fn a_range_may_cross_the_end_of_a_month_or_have_times() {
    let written = "31 March - 1 April 1962 | March 31 - April 1, 1962 | 31st March to 1st April 1962 | 1962 Mar 31-Apr 1 | \
         31.03-01.04.1962 | 3/31-4/1/1962 | 19620331-221530~19620401-010203 | 19620331T221530Z/19620401T010203Z | \
         1962-03-31 22.15 - 1962-04-01 01.02";
    assert_reads_and_warns("DT", "date", "", &all_read_as("1962-03-31,04-01", written));
    let others = "31 Dec - 1 Jan 1962 => 1961-12-31,1962-01-01 | 30, 31 March and 2 April 1962 => 1962-03-30,31,04-02 | \
         March - April 1962 => 1962-03,04";
    assert_reads_and_warns("DT", "date", "", others);
    assert_reads_and_warns("DT", "date", "ambiguous-date", "1 April - 31 March 1962 => 1962");
}

#[test]
fn a_long_range_invents_no_days_of_play() {
    assert_reads_and_warns("DT", "date", "", "1930-11-25..28 => 1930-11-25,26,27,28");
    let long = "1909-01-29..02-27 => 1909-01-29,02-27 | 1906-08-22..28 => 1906-08-22,28 | 1909-01..06 => 1909-01,06";
    assert_reads_and_warns("DT", "date", "ambiguous-date", long);
    let scratch = Scratch::with([("a.sgf", game("DT[1909-01-29..02-27]"))]);
    assert_has(&scratch.ok("fix a.sgf -o -").stdout, &["DT[1909-01-29,02-27]", "Original DT[1909-01-29..02-27"]);
}

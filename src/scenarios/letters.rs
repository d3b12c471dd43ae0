//! What our mails say, and what they are made of.

use std::collections::HashSet;

use chrono::TimeDelta;

use super::harness::{Letter, Mail, TestClub};
use crate::{
    games,
    mail::command::{self, Context, Occasion, Request},
    text::Language,
};

/// Set `TURNPOST_KEEP_LETTERS` to a folder to have each kind saved there, to look at.
fn snapshot(name: &str, letter: &Letter) {
    if let Some(folder) = std::env::var_os("TURNPOST_KEEP_LETTERS") {
        std::fs::write(std::path::Path::new(&folder).join(format!("{name}.eml")), &letter.raw).unwrap();
    }
    let is_shown =
        |line: &&str| ["To:", "Subject:", "Auto-Submitted:", "X-Turnpost-"].iter().any(|name| line.starts_with(name));
    let headers: Vec<_> = letter.raw.lines().take_while(|line| !line.is_empty()).filter(is_shown).collect();
    insta::assert_snapshot!(name, format!("{}\n\n{}", headers.join("\n"), letter.text.replace(letter.key(), "KEY")));
}

#[tokio::test]
async fn every_kind_of_mail() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "ataxx challenge bob@example.test", "confirm").await;
    snapshot("confirm", &confirm);
    snapshot("receipt", &club.answer(&confirm, "b6\nFancy a game?", "receipt").await);
    let invitation = club.take("bob", "invitation");
    snapshot("invitation", &invitation);
    snapshot("refusal", &club.answer(&invitation, "d4", "refusal").await);
    let receipt = club.answer(&invitation, "f6\n\nWith pleasure.", "receipt").await;
    let turn = club.take("alice", "turn");
    snapshot("turn", &turn);
    insta::assert_snapshot!("turn_html", turn.html.as_ref().unwrap().replace(turn.key(), "KEY"));
    snapshot("held", &club.ask("alice", "ataxx move 101 a6", "confirm").await);
    snapshot("games", &club.answer(&turn, "games", "info").await);
    snapshot("settings", &club.answer(&turn, "set digest daily", "info").await);
    club.answer(&receipt, "Take your time.", "receipt").await;
    snapshot("chat", &club.take("alice", "chat"));
    club.answer(&receipt, "draw", "receipt").await;
    snapshot("offer", &club.take("alice", "info"));
    club.wait(TimeDelta::days(1)).await;
    snapshot("digest", &club.take("alice", "info"));
    club.answer(&turn, "set digest off", "info").await;
    club.wait(TimeDelta::days(3)).await;
    snapshot("reminder", &club.take("alice", "reminder"));
    snapshot("game_over", &club.answer(&turn, "resign", "game-over").await);
    snapshot("standings", &club.ask("carol", "ataxx standings", "info").await);
    snapshot("help", &club.ask("carol", "help queue", "info").await);
    snapshot("list", &club.ask("carol", "list", "info").await);
    snapshot("signup", &club.ask("carol", "signup carol rowan-berry", "confirm").await);
}

#[tokio::test]
async fn no_line_or_subject_of_ours_is_a_command_and_no_mail_is_large() {
    for kind in games::testing::under_test() {
        let (mut club, name) = (TestClub::new().await, kind.about.name);
        let opponents = if *kind.about.sides.start() > 2 { "bob@example.test bot1" } else { "bob@example.test" };
        let confirm = club.ask("alice", &format!("{name} challenge {opponents}"), "confirm").await;
        club.reply(&confirm, "yes").await;
        for typed in ["moves", "help", &format!("help {name}"), "set style classic\nshow"] {
            club.reply(&confirm, typed).await;
        }
        for letter in club.unread.iter().chain([&confirm]) {
            let context = Context {
                game: games::sample(kind),
                handles: &HashSet::new(),
                among_banter: false,
                language: Language::english(),
            };
            let command = letter.text.lines().find(|line| command::read_line(line, context).is_ok());
            assert_eq!(command, None, "in:\n{}", letter.text);
            assert!(
                Request::read(&letter.subject, &Default::default(), context, Occasion::default()).orders[0].is_err(),
                "{}",
                letter.subject
            );
            assert!(letter.raw.len() < 60_000, "{} bytes in:\n{}", letter.raw.len(), letter.text);
            assert!(letter.raw.lines().all(|line| line.len() <= 998));
        }
    }
}

#[tokio::test]
async fn a_link_plays_its_move_with_or_without_plus_addressing() {
    for plus_addressing in [true, false] {
        let mut club = TestClub::new().await;
        club.server.config.plus_addressing = plus_addressing;
        let (turn, _) = club.under_way("").await;
        let html = turn.html.unwrap().replace("&amp;", "&");
        let link = html
            .split("href=\"mailto:")
            .filter_map(|rest| rest.split('"').next())
            .find(|link| link.contains("body=a6"))
            .unwrap();
        let [to, subject, body] = [("", '?'), ("subject=", '&'), ("body=", '&')].map(|(start, end)| {
            let encoded = link.split_once(start).unwrap().1.split(end).next().unwrap();
            percent_encoding::percent_decode_str(encoded).decode_utf8().unwrap().replace('\r', "")
        });
        club.send(Mail { from: "alice".into(), subject, body, headers: format!("Delivered-To: {to}\r\n") }).await;
        club.take("bob", "turn").shows("Last-Move", "a6").omits("says:");
    }
}

#[tokio::test]
async fn a_comment_stays_text() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.reply(&turn, "a6\n\n<b>bold</b> {{ 6 * 7 }} `code`").await;
    let turn = club.take("bob", "turn").says("<b>bold</b> {{ 6 * 7 }} `code`");
    assert!(!turn.html.unwrap().contains("<b>bold"));
}

#[tokio::test]
async fn html_that_is_not_short_lines_of_ascii_still_travels_as_such() {
    for (comment, in_html) in [("Grüße ", "Grüße "), ("R&D ", "R&amp;D ")] {
        let mut club = TestClub::new().await;
        let (turn, _) = club.under_way("").await;
        club.reply(&turn, &format!("a6\n\n{}", comment.repeat(150))).await;
        let turn = club.take("bob", "turn");
        assert!(turn.raw.is_ascii() && turn.raw.lines().all(|line| line.len() <= 998));
        assert!(turn.html.unwrap().contains(&in_html.repeat(149)));
    }
}

#[tokio::test]
async fn a_classic_subject_takes_a_password_and_a_move_even_with_a_title_of_two_words() {
    let mut club = TestClub::new().await;
    let welcome = club.sign_up("bob", "quince-jam").await;
    club.answer(&welcome, "set style classic", "info").await;
    let (_, invitation) = club.invite("atari go", "c3").await;
    assert_eq!((invitation.subject.as_str(), invitation.html), ("Atari Go Board 101 bob", None));
    club.ask("bob", "Re: Atari Go Board 101 bob quince-jam c4", "receipt").await;
}

#[tokio::test]
async fn a_record_is_attached_in_either_style() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    for typed in ["export", "set style plain\nexport"] {
        let letter = club.answer(&turn, typed, "info").await;
        let (_, record) = letter.files.iter().find(|(name, _)| name == "ataxx-101.pgn").unwrap();
        assert!(String::from_utf8_lossy(record).contains("1. b6 f6"));
    }
}

#[tokio::test]
async fn the_longest_comment_keeps_a_letter_under_60_kb() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("go", "d4").await;
    club.reply(&invitation, &format!("q16\n{}", format!("{}\n", "🀄".repeat(98)).repeat(40))).await;
    assert!(club.take("alice", "turn").says("🀄🀄").raw.len() < 60_000);
}

#[tokio::test]
async fn moves_of_several_words_are_listed_whole() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "backgammon challenge bot1", "confirm").await;
    let turn = club.answer(&confirm, "yes", "turn").await;
    let list = club.answer(&turn, "moves", "info").await.text;
    let quoted: Vec<_> = list.split("\n\n").next().unwrap().split('"').skip(1).step_by(2).collect();
    assert!(quoted.len() > 5 && quoted.iter().all(|each| !each.contains([',', '\n'])), "{list}");
}

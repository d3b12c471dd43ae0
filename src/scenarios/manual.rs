//! The help is true: every command has a page, every example works, and the limits are the real ones.
//!
//! A fence is `subject` (one new mail, with a body after a blank line), `subjects` (one on each line) or `reply`.
//! A second word names the scene, if it is not `turn`.

use std::collections::HashMap;

use super::harness::{Letter, TestClub};
use crate::domain::{commands, help, limits};

#[test]
fn every_command_has_a_help_page() {
    let missing: Vec<_> = commands::all_names().filter(|verb| help::page(verb).is_none()).collect();
    assert!(missing.is_empty(), "no page for {missing:?}");
}

#[test]
fn the_stated_limits_are_the_real_ones() {
    let rows = help::page(help::GUIDE).unwrap().split("| What | Most |").nth(1).unwrap().lines();
    let stated: Vec<usize> = rows.filter_map(|row| row.split('|').nth(2)?.trim().parse().ok()).collect();
    let real = [
        limits::OPEN_BOARDS,
        limits::COMMANDS_PER_MAIL,
        limits::COMMENT_CHARACTERS,
        limits::GREETING_CHARACTERS,
        limits::BOARDS_SHOWN_PER_MAIL,
        limits::PLANS_PER_BOARD,
        limits::MOVES_PER_PLAN,
        limits::SEEKS,
        limits::ADDRESSES,
        limits::WATCHERS_PER_BOARD,
        limits::MESSAGE_RECIPIENTS,
        limits::BROADCASTS_PER_DAY as usize,
        limits::WRONG_PASSWORDS_PER_HOUR as usize,
        limits::VACATION_DAYS_PER_YEAR as usize,
        limits::REVIEWS_PER_DAY as usize,
        limits::MOVES_PER_REVIEW,
    ];
    assert_eq!(stated, real);
}

/// Alice plays Bob on Ataxx 101, and Carol plays him on 102. Returns the letter that she has to hand.
async fn scene(name: &str) -> (TestClub, Letter) {
    let mut club = TestClub::new().await;
    club.sign_up("alice", "plum-tree").await;
    let carol = club.sign_up("carol", "rowan-berry").await;
    let (turn, bob) = club.under_way(if name == "arcade" { "-clock=arcade" } else { "" }).await;
    let second = club.answer(&carol, "ataxx challenge bob", "receipt").await;
    club.reply(&second, "b6").await;
    club.unread.clear();
    match name {
        "turn" | "arcade" => club.unread.push(turn),
        "waiting" => club.reply(&turn, "a6").await,
        "finished" => club.reply(&turn, "resign").await,
        "offer" => club.reply(&bob, "draw").await,
        "challenge" => club.mail("alice", "ataxx challenge friend@example.org").await,
        "invitation" => club.reply(&bob, "go challenge alice").await,
        "ladder" => {
            club.reply(&bob, "ataxx ladder join").await;
            club.reply(&turn, "ataxx ladder join").await;
        }
        "tournament" | "playing" => {
            club.reply(&turn, "ataxx tournament spring").await;
            club.reply(&bob, "tournament spring join").await;
            club.reply(&carol, "tournament spring join").await;
            if name == "playing" {
                club.reply(&turn, "tournament spring start").await;
            }
        }
        "swap" => {
            let hex = club.answer(&bob, "hex challenge alice", "receipt").await;
            club.reply(&hex, "f6").await;
        }
        _ => panic!("no scene {name}"),
    }
    let letter = club.unread.drain(..).rfind(|letter| letter.to.starts_with("alice")).unwrap();
    (club, letter)
}

#[tokio::test]
async fn every_example_in_the_help_works() {
    let (mut scenes, mut examples) = (HashMap::new(), 0);
    for page in [help::GUIDE, "tutorial", "commands", "records", "tournaments", "ladders", "pbem"]
        .map(|topic| help::page(topic).unwrap())
    {
        for fence in page.split("```").skip(1).step_by(2) {
            let (info, content) = fence.split_once('\n').unwrap();
            let (form, name) = info.split_once(' ').unwrap_or((info, "turn"));
            if !scenes.contains_key(name) {
                scenes.insert(name, scene(name).await);
            }
            for example in if form == "subjects" { content.lines().collect() } else { vec![content.trim()] } {
                let (mut club, letter) = (scenes[name].0.copy().await, &scenes[name].1);
                let (subject, body) = example.split_once("\n\n").unwrap_or((example, ""));
                match form {
                    "reply" => club.reply(letter, example).await,
                    "subject" | "subjects" => club.mail_with("alice", subject, body).await,
                    _ => panic!("no fence {form}"),
                }
                let answer = club
                    .unread
                    .iter()
                    .find(|answer| answer.to == letter.to)
                    .unwrap_or_else(|| panic!("{example}: no answer"));
                let taken_for_talk = answer.has("comment was passed on") && !example.contains("chat");
                let refused = answer.fact("Event") == "refusal"
                    || answer.has("not carried out")
                    || answer.has("could not be read");
                assert!(answer.subject.contains("help") || !refused && !taken_for_talk, "{example}:\n{}", answer.text);
                examples += 1;
            }
        }
    }
    assert!(examples > 70, "only {examples} examples were found");
}

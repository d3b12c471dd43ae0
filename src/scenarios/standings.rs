//! Crosstables and brackets, as they reach a reader in each style.

use chrono::Utc;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::harness::{Letter, TestClub};
use crate::{
    domain::{
        competition::{Competition, Format, MOST_ROUNDS, PairedOutcome::*, Seed},
        key::Key,
        notice::{Notice, Section},
        player::Style,
    },
    mail::letter::Outgoing,
};

const NAMES: [&str; 12] =
    ["alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi", "ivan", "judy", "maximiliana", "olivia"];

fn letter(club: &TestClub, event: &Competition, reader: Seed, style: Style) -> Letter {
    let sections = vec![Section { standings: Some(event.report(Some(reader))), ..Section::default() }];
    let notice =
        Notice { handle: None, name: None, style, language: None, is_answer: true, in_reply_to: None, sections };
    let (key, to) = (Key::random(&mut rand::rng()), "alice@example.org".parse().unwrap());
    let letter = Outgoing {
        config: &club.server.config,
        notice: &notice,
        to: &to,
        id: Default::default(),
        key: &key,
        date: Utc::now().into(),
    };
    Letter::parse(&letter.compose().unwrap().raw)
}

/// After so many batches of games, with the next under way.
fn played(mut event: Competition, batches: u32) -> Competition {
    let mut dice = StdRng::seed_from_u64(5);
    for _ in 0..batches {
        event.start();
        event.finish(|_| [Won(0), Won(1), Drawn][dice.random_range(0..3)]);
    }
    event.start();
    event
}

fn examples() -> [(&'static str, Competition); 4] {
    let event = |format, size, batches| played(Competition::among(format, NAMES[..size].to_vec()), batches);
    let mut round_robin = event(Format::RoundRobin { double: false }, 6, 1);
    round_robin.games[3].outcome = None;
    round_robin.games[14].outcome = Some(WonByForfeit(0));
    round_robin.entrants[5].withdrawn = true;
    [
        ("round_robin", round_robin),
        ("swiss", event(Format::Swiss { rounds: 5 }, 11, 3)),
        ("knockout", event(Format::Knockout, 11, 3)),
        ("league", event(Format::League, 9, 1)),
    ]
}

#[tokio::test]
async fn each_format_reads_well_as_text_and_aloud() {
    let club = TestClub::new().await;
    for (name, event) in examples() {
        let [plain, spoken] = [Style::Plain, Style::Spoken].map(|style| letter(&club, &event, 1, style).text);
        let [plain, spoken] = [&plain, &spoken].map(|text| text.split("\n-- ").next().unwrap());
        assert!(plain.is_ascii());
        assert!(plain.lines().filter(|line| line.starts_with([' ', '*'])).all(|line| line.len() <= 40), "{plain}");
        insta::assert_snapshot!(name, format!("{plain}\n{spoken}"));
    }
}

#[tokio::test]
async fn the_largest_events_fit_a_rich_mail_and_still_show_the_reader() {
    let club = TestClub::new().await;
    for (format, size, batches) in [
        (Format::RoundRobin { double: true }, 12, 1),
        (Format::Swiss { rounds: MOST_ROUNDS }, 48, MOST_ROUNDS),
        (Format::Swiss { rounds: 9 }, 32, 9),
        (Format::Knockout, 256, 16),
        (Format::League, 256, 1),
    ] {
        let event = played(Competition::among(format, (0..size).map(|seed| format!("{seed:a>20}"))), batches);
        let last = event.standings()[size - 1].player;
        let letter = letter(&club, &event, last, Style::Rich);
        assert!(letter.raw.len() < 60_000, "{format:?}");
        let html = letter.html.as_ref().unwrap_or_else(|| panic!("{format:?} went as plain text"));
        assert!(html.contains(&event.entrants[last].name) && letter.has(&event.entrants[last].name));
        assert_eq!(letter.has("some players are left out"), size > 32);
        assert!(letter.text.lines().all(|line| line.len() <= 72), "{}", letter.text);
    }
}

#[tokio::test]
async fn a_name_stays_text_in_html() {
    let club = TestClub::new().await;
    for format in [Format::League, Format::Knockout] {
        let html = letter(&club, &played(Competition::among(format, ["<i>", "bob"]), 1), 0, Style::Rich).html.unwrap();
        assert!(html.contains("&lt;i&gt;") && !html.contains("<i>"));
    }
}

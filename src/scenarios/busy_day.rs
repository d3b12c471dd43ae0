//! How many moves a day's quota of 500 mails carries. It counts mails, and times nothing.

use std::collections::{BTreeMap, VecDeque};

use chrono::TimeDelta;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::harness::{Letter, TestClub};
use crate::{config::Receipts, games, rules::Viewer};

const QUOTA: u32 = 500;
const GAMES: [&str; 3] = ["ataxx", "reversi", "connect4"];

/// The moves that players would like to make in each hour from midnight: 500 in all.
type Day = [u32; 24];
const USUAL: Day = [6, 3, 2, 1, 1, 2, 8, 22, 32, 28, 22, 22, 32, 30, 22, 22, 24, 32, 38, 42, 42, 34, 22, 11];
const EVEN: Day = [21, 21, 21, 21, 21, 20, 21, 21, 21, 21, 21, 20, 21, 21, 21, 21, 21, 20, 21, 21, 21, 21, 21, 20];
const EVENING_RUSH: Day = [6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 70, 80, 80, 80, 50, 32];

struct Simulation {
    club: TestClub,
    /// The turn mails that have yet to be answered, the oldest first.
    turns: VecDeque<Letter>,
    dice: StdRng,
    moves: u32,
    mails: BTreeMap<String, u32>,
}

impl Simulation {
    /// The games begin on the day before.
    async fn new(receipts: Receipts, boards: usize) -> Self {
        let mut club = TestClub::new().await;
        let mut turns = VecDeque::new();
        for (number, game) in GAMES.into_iter().cycle().take(boards).enumerate() {
            let (host, guest) = (format!("host{number}"), format!("guest{number}"));
            let confirm = club.ask(&host, &format!("{game} challenge {guest}@example.test"), "confirm").await;
            club.answer(&confirm, "yes", "receipt").await;
            let invitation = club.take(&guest, "invitation");
            // Pictures would make it slow, and change no count.
            club.answer(&invitation, "set style plain\naccept", "receipt").await;
            let turn = club.take(&host, "turn");
            club.answer(&turn, "set style plain", "info").await;
            turns.push_back(turn);
        }
        club.wait(TimeDelta::days(1)).await;
        (club.server.config.quota.per_day, club.server.config.receipts) = (Some(QUOTA), receipts);
        Self { club, turns, dice: StdRng::seed_from_u64(1), moves: 0, mails: BTreeMap::new() }
    }

    /// Plays until the first move whose turn mail, or whose result, does not leave at once.
    async fn run(mut self, day: Day) -> Self {
        for (hour, moves) in day.into_iter().enumerate() {
            if hour % 3 == 0 {
                self.club.mail(&format!("deals{hour}"), "Cheap watches").await;
            }
            for _ in 0..moves {
                self.club.wait(TimeDelta::hours(1) / moves.cast_signed()).await;
                if !self.play().await {
                    return self;
                }
                self.moves += 1;
            }
        }
        self
    }

    async fn play(&mut self) -> bool {
        let turn = self.turns.pop_front().expect("every game has ended");
        if self.moves % 50 == 49 {
            self.club.reply(&turn, "z99").await;
        }
        let (game, number) = turn.fact("Board").split_once(' ').unwrap();
        let mut db = self.club.server.store.read().await.unwrap();
        let id = db.board_numbered(games::find(game).unwrap(), number.parse().unwrap()).await.unwrap().unwrap();
        let typed =
            db.board(id).await.unwrap().observe(Viewer::Public).legal_moves().choose(&mut self.dice).unwrap().clone();
        drop(db);
        self.club.reply(&turn, &typed).await;

        let (mut turns, mut results) = (0, 0);
        for letter in self.club.unread.drain(..) {
            *self.mails.entry(letter.fact("Event").into()).or_default() += 1;
            results += u32::from(letter.fact("Event") == "game-over");
            if letter.fact("Event") == "turn" {
                turns += 1;
                self.turns.push_back(letter);
            }
        }
        turns == 1 || results == 2
    }
}

#[tokio::test]
async fn a_busy_day_carries_420_moves_on_500_mails() {
    let Simulation { moves, mails, .. } = Simulation::new(Receipts::Auto, 20).await.run(USUAL).await;
    assert!(moves >= 420 && mails.values().sum::<u32>() <= QUOTA, "{moves} moves on {mails:?}");
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn busy_days_compared() {
    for (name, day, receipts, boards) in [
        ("usual", USUAL, Receipts::Always, 20),
        ("usual", USUAL, Receipts::Auto, 20),
        ("usual", USUAL, Receipts::Auto, 80),
        ("even", EVEN, Receipts::Auto, 20),
        ("evening rush", EVENING_RUSH, Receipts::Auto, 20),
    ] {
        let Simulation { moves, mails, .. } = Simulation::new(receipts, boards).await.run(day).await;
        println!("{name}, {receipts:?}, {boards} boards: {moves} moves on {mails:?}");
        assert!(mails.values().sum::<u32>() <= QUOTA);
    }
}

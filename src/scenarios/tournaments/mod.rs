//! Tournaments, from the organiser's first mail to the result.

mod course;
mod crowded;
mod entering;
mod leavers;
mod simulation;

use std::{
    collections::HashMap,
    ops::{Deref, DerefMut},
};

use super::harness::{Letter, TestClub, address};
use crate::{
    club::Ruling,
    domain::{
        board::BoardId,
        tournament::{Overview, State},
    },
    games,
};

/// Members who each have a letter to reply to. Their tournament is `cup`, at Connect Four, and Ann organises it.
struct Office {
    club: TestClub,
    keys: HashMap<String, Letter>,
}

impl Deref for Office {
    type Target = TestClub;

    fn deref(&self) -> &TestClub {
        &self.club
    }
}

impl DerefMut for Office {
    fn deref_mut(&mut self) -> &mut TestClub {
        &mut self.club
    }
}

impl Office {
    async fn of(names: &str) -> Self {
        let mut office = Self { club: TestClub::new().await, keys: HashMap::new() };
        office.server.config.limits.refusals_per_sender_per_hour = 1_000;
        for name in names.split(' ') {
            let first = office.ask(name, "games", "info").await;
            // Pictures are slow in a debug build.
            let key = office.answer(&first, "set style plain", "info").await;
            office.keys.insert(name.into(), key);
        }
        office
    }

    /// These have joined, in this order, and it has begun. Only the letters of the start are unread.
    async fn playing(names: &str, options: &str) -> Self {
        let mut office = Self::of(names).await;
        office.order("ann", &format!("connect4 tournament cup {options}"), "info").await;
        for name in names.split(' ') {
            office.order(name, "tournament cup join", "info").await;
        }
        office.tell("ann", "tournament cup start").await;
        office
    }

    /// Sends a proved mail, and leaves what comes of it, and nothing else, unread.
    async fn tell(&mut self, who: &str, typed: &str) {
        let key = self.keys[who].clone();
        self.unread.clear();
        self.reply(&key, typed).await;
    }

    async fn order(&mut self, who: &str, typed: &str, event: &str) -> Letter {
        self.tell(who, typed).await;
        self.take(who, event)
    }

    /// Takes the one unread letter to this person that has these words.
    #[track_caller]
    fn find(&mut self, who: &str, words: &str) -> Letter {
        let (found, rest): (Vec<_>, _) =
            self.unread.drain(..).partition(|letter| letter.to == address(who) && letter.has(words));
        self.unread = rest;
        let others: Vec<_> =
            self.unread.iter().filter(|letter| letter.to == address(who)).map(|letter| &letter.text).collect();
        assert_eq!(found.len(), 1, "letters to {who} with {words:?}, beside {others:#?}");
        found[0].clone()
    }

    async fn cup(&self) -> Overview {
        Overview::of(&self.server.store.read().await.unwrap().tournament_named("cup").await.unwrap().unwrap())
    }

    async fn state(&self) -> State {
        self.cup().await.state
    }

    async fn open_games(&self) -> Vec<(i64, [String; 2])> {
        let open = self.cup().await.boards.into_iter().filter(|board| board.result.is_none());
        open.map(|board| (board.number, board.players)).collect()
    }

    /// Such as `1 ann 2`, for the place, the handle and the points.
    async fn table(&self) -> Vec<String> {
        self.cup().await.standings.iter().map(|row| format!("{} {} {}", row.place, row.handle, row.points)).collect()
    }

    async fn board_of(&self, one: &str, other: &str) -> i64 {
        let is_theirs = |players: &[String; 2]| [one, other].iter().all(|who| players.iter().any(|each| each == who));
        self.open_games().await.into_iter().find(|(_, players)| is_theirs(players)).unwrap().0
    }

    /// The loser resigns their first open game together. Returns its number.
    async fn beats(&mut self, winner: &str, loser: &str) -> i64 {
        let number = self.board_of(winner, loser).await;
        self.tell(loser, &format!("connect4 resign {number}")).await;
        number
    }

    /// Each of its players makes a move.
    async fn get_going(&mut self, number: i64) {
        let (_, players) = self.open_games().await.into_iter().find(|game| game.0 == number).unwrap();
        for player in players {
            self.tell(&player, &format!("connect4 move {number} 4")).await;
        }
    }

    async fn id_of(&self, number: i64) -> BoardId {
        let mut db = self.server.store.read().await.unwrap();
        db.board_numbered(games::find("connect4").unwrap(), number).await.unwrap().unwrap()
    }

    async fn adjudicate(&mut self, number: i64, ruling: Ruling) {
        let id = self.id_of(number).await;
        self.unread.clear();
        Box::pin(self.server.transact(async |club| club.adjudicate(id, ruling).await)).await.unwrap();
        self.work().await;
    }

    async fn reopen(&mut self, number: i64) -> Result<(), String> {
        let id = self.id_of(number).await;
        self.unread.clear();
        let done = Box::pin(self.server.transact(async |club| club.reopen(id).await)).await;
        self.work().await;
        done.map(drop).map_err(|fault| fault.to_string())
    }
}

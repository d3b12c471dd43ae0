//! The simulation's post, which returns letters, and the audit that this costs nobody a game.

use std::collections::{HashMap, HashSet};

use chrono::TimeDelta;
use rand::{RngExt, rngs::StdRng};

use super::{
    bounces::BLOCKED,
    harness::{Letter, TestClub},
};
use crate::{
    domain::{board::Cause, time::ClubTime},
    games,
};

/// From the contract.
const BOUND: TimeDelta = TimeDelta::days(14);

#[derive(Default)]
pub struct FaultyPost {
    /// Until when each address takes no mail.
    closed: HashMap<String, ClubTime>,
    /// The keys of the letters that arrived and were reported lost all the same.
    forged: HashSet<String>,
    seen: HashSet<String>,
    /// By board and handle: the latest turn mail, if it has not arrived, and when it first came back.
    missed: HashMap<(String, String), (Letter, ClubTime)>,
    /// By board and handle: when a bounce first concerned them, forged or not.
    first_bounce: HashMap<(String, String), ClubTime>,
    /// The turn mails that were missed for longer than their clock allows.
    pub outlasted: HashSet<String>,
}

impl FaultyPost {
    /// Carries all that the server has sent. Returns the letters that arrive for the first time.
    pub async fn carry(&mut self, club: &mut TestClub, rng: &mut StdRng) -> Vec<Letter> {
        let (now, mut arrived) = (club_time(club).await, Vec::new());
        while !club.unread.is_empty() {
            let letter = club.unread.remove(0);
            if rng.random_bool(0.01) {
                self.closed.insert(letter.to.clone(), now + TimeDelta::hours(rng.random_range(1..120)));
            }
            let is_lost = self.closed.get(&letter.to).is_some_and(|&until| now < until);
            let (seat, key) = ((letter.fact("Board").to_owned(), letter.fact("Player").to_owned()), letter.key());
            if self.seen.insert(key.into()) && letter.fact("Event") == "turn" {
                self.missed.insert(seat.clone(), (letter.clone(), now));
            }
            let has_arrived_before = self.forged.contains(key);
            if is_lost || rng.random_bool(0.03) && self.forged.insert(key.into()) {
                self.first_bounce.entry(seat.clone()).or_insert(now);
                club.bounce(&letter, BLOCKED).await;
            }
            if !is_lost && !has_arrived_before {
                if self.missed.get(&seat).is_some_and(|(missed, _)| missed.key() == key) {
                    self.missed.remove(&seat);
                }
                arrived.push(letter);
            }
        }
        self.audit(club, now).await;
        arrived
    }

    /// Nobody whom no turn mail reached has lost on time within the bound.
    async fn audit(&mut self, club: &TestClub, now: ClubTime) {
        let mut db = club.server.store.read().await.unwrap();
        for (seat @ (name, handle), (letter, since)) in self.missed.clone().iter() {
            let Some((game, number)) = name.split_once(' ') else { continue };
            let id = db.board_numbered(games::find(game).unwrap(), number.parse().unwrap()).await.unwrap().unwrap();
            let board = db.board(id).await.unwrap();
            let is_at_that_turn = board.plies().to_string() == letter.fact("Plies");
            let cause = board.ending().map(|ending| &ending.cause);
            if is_at_that_turn && matches!(cause, Some(&Cause::Time { seat }) if board.handle(seat) == handle) {
                assert!(now - self.first_bounce[seat] >= BOUND, "{handle} lost {name} without a turn mail");
            }
            if !is_at_that_turn || cause.is_some() {
                self.missed.remove(seat);
            } else if board.is_playing()
                && board.table.terms.control.time().is_some_and(|time| now - *since > time.delta())
            {
                self.outlasted.insert(letter.key().into());
            }
        }
    }
}

async fn club_time(club: &TestClub) -> ClubTime {
    club.server.store.read().await.unwrap().heartbeat().await.unwrap().club
}

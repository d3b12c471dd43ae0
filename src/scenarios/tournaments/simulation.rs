//! Every format runs to its end, among players who leave, fall silent and lose on time, on a server that restarts.

use std::collections::{HashMap, HashSet};

use chrono::TimeDelta;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::Office;
use crate::{
    club::Ruling,
    domain::{
        board::{Board, Cause},
        tournament::{Overview, State},
    },
    games,
    rules::{Seat, Viewer},
};

const NAMES: [&str; 11] = ["ann", "ben", "cat", "dan", "eve", "fay", "gus", "hal", "ida", "jon", "kim"];
/// Each with the number of players in the quick run.
const FORMATS: [(&str, usize); 5] =
    [("", 4), ("-double", 3), ("-format=swiss -rounds=3", 5), ("-format=knockout", 5), ("-format=league", 4)];

struct Simulation {
    office: Office,
    rng: StdRng,
    /// They join, and never write again.
    silent: &'static str,
    /// The season, and how many of its boards there were, when each was first seen to be withdrawn.
    withdrawn: HashMap<String, (u32, usize)>,
    /// Who has been told of a result.
    told: HashSet<String>,
    restarts: usize,
}

impl Simulation {
    async fn board(&self, number: i64) -> Board {
        let id = self.office.id_of(number).await;
        self.office.server.store.read().await.unwrap().board(id).await.unwrap()
    }

    /// Now and then the server stops with the mail stored and unread, and the mail comes a second time.
    async fn send(mut self, who: &str, line: &str) -> Self {
        if who == self.silent {
            return self;
        }
        let mail = self.office.keys[who].reply(line);
        let raw = self.office.wire(mail);
        if self.rng.random_bool(0.08) {
            self.office.server.receive(&raw, raw.len()).await.unwrap();
            self.office.club = self.office.club.restarted(TimeDelta::hours(self.rng.random_range(0..60))).await;
            self.restarts += 1;
        }
        self.office.deliver(&raw).await;
        self
    }

    async fn step(mut self, cup: &Overview) -> Self {
        let open: Vec<_> = cup.boards.iter().filter(|board| board.result.is_none()).collect();
        let line = open.choose(&mut self.rng).expect("a tournament under way has a game in play");
        let (number, board) = (line.number, self.board(line.number).await);
        let (mover, anyone) = (board.handle(board.to_move().unwrap()), line.players.choose(&mut self.rng).unwrap());
        let legal = board.observe(Viewer::Public).legal_moves().choose(&mut self.rng).unwrap().clone();
        let waits_in_vain = open.iter().all(|board| board.players.iter().any(|who| who == self.silent));
        match self.rng.random_range(0..100) {
            _ if waits_in_vain && mover == self.silent => self.office.wait(TimeDelta::days(2)).await,
            _ if line.players.iter().any(|who| who == self.silent) => {
                return self.send(mover, &format!("connect4 move {number} {legal}")).await;
            }
            // From its second season on, nobody moves, so that a league ends.
            0..45 if cup.season == 1 => return self.send(mover, &format!("connect4 move {number} {legal}")).await,
            0..80 => return self.send(anyone, &format!("connect4 resign {number}")).await,
            80..83 => return self.send(anyone, "tournament cup leave").await,
            83..85 => return self.send("ann", &format!("tournament cup remove {anyone}")).await,
            85..92 => {
                let ruling =
                    *[Ruling::Draw, Ruling::Draw, Ruling::Cancel, Ruling::Win(Seat(1))].choose(&mut self.rng).unwrap();
                self.office.adjudicate(number, ruling).await;
            }
            _ => self.office.wait(TimeDelta::hours(self.rng.random_range(1..60))).await,
        }
        self
    }

    /// What must hold after every step.
    fn look(&mut self, cup: &Overview) {
        for letter in std::mem::take(&mut self.office.unread) {
            let who = letter.fact("Player").to_owned();
            if letter.has("cup is over") && letter.has("Reply \"export\"") {
                self.told.insert(who.clone());
            }
            // A key proves commands for 30 days.
            if letter.fact("Board").is_empty() {
                self.office.keys.insert(who, letter);
            }
        }
        for row in cup.standings.iter().filter(|row| row.withdrawn) {
            let (season, seen) = *self.withdrawn.entry(row.handle.clone()).or_insert((cup.season, cup.boards.len()));
            assert_eq!(season, cup.season, "{} came back", row.handle);
            for (at, board) in cup.boards.iter().enumerate().filter(|(_, board)| board.players.contains(&row.handle)) {
                assert!(
                    at < seen && board.result.is_some(),
                    "{} is withdrawn, and has board {}",
                    row.handle,
                    board.number
                );
            }
        }
    }

    /// Sets the table and the ratings against the boards themselves.
    async fn audit(&self, cup: &Overview, options: &str) {
        let (mut points, mut pairs) = (HashMap::new(), HashSet::new());
        for line in &cup.boards {
            let board = self.board(line.number).await;
            assert_eq!((board.result(), board.flaw()), (line.result.clone(), None));
            for who in &line.players {
                let result = line.result.as_deref().unwrap();
                let score = if result == "draw" { 0.5 } else { f64::from(result == format!("win {who}")) };
                *points.entry(who).or_insert(0.0) += score;
            }
            let is_new = pairs.insert((line.players.iter().min(), line.players.iter().max()));
            assert!(
                is_new || options.contains("double") || options.contains("knockout"),
                "{:?} met twice",
                line.players
            );
        }
        for row in &cup.standings {
            let bye = f64::from(row.points) - points.get(&row.handle).unwrap_or(&0.0);
            assert!(bye == 0.0 || bye == 1.0 && options.contains("swiss"), "{} has {} points", row.handle, row.points);
            assert!(self.told.contains(&row.handle), "{} was not sent the result", row.handle);
        }
        let mut db = self.office.server.store.read().await.unwrap();
        let mut rated = HashMap::new();
        for number in 101..=cup.boards.last().unwrap().number {
            let board = self.board(number).await;
            let is_rated = board.is_rated_by(board.ending().unwrap());
            board.players.iter().for_each(|player| *rated.entry(player.id).or_insert(0) += u32::from(is_rated));
        }
        for (player, games) in rated {
            let standing = db.standing(games::find("connect4").unwrap(), player).await.unwrap().unwrap_or_default();
            assert_eq!(standing.won + standing.drawn + standing.lost, games);
        }
        assert_eq!(db.counts().await.unwrap().mails_quarantined, 0);
    }
}

/// Returns how many were withdrawn, how many lost on time, and how often the server restarted.
async fn simulate(seed: u64, options: &str, size: usize) -> [usize; 3] {
    let office = Office::playing(&NAMES[..size].join(" "), &format!("{options} -clock=3d")).await;
    let (rng, silent) = (StdRng::seed_from_u64(seed), NAMES[size - 1]);
    let mut simulation =
        Simulation { office, rng, silent, withdrawn: HashMap::new(), told: HashSet::new(), restarts: 0 };
    for _ in 0..2_000 {
        let cup = simulation.office.cup().await;
        simulation.look(&cup);
        if cup.state == State::Playing {
            simulation = Box::pin(simulation.step(&cup)).await;
            continue;
        }
        assert_eq!(cup.state, State::Finished);
        simulation.audit(&cup, options).await;
        let mut on_time = 0;
        for number in 101..=cup.boards.last().unwrap().number {
            let cause = simulation.board(number).await.ending().unwrap().cause.clone();
            on_time += usize::from(matches!(cause, Cause::Time { .. }));
        }
        return [simulation.withdrawn.len(), on_time, simulation.restarts];
    }
    panic!("{options} with seed {seed} never ends");
}

#[tokio::test]
async fn every_format_runs_to_its_end() {
    let mut troubles = Vec::new();
    for (options, size) in FORMATS {
        troubles.push(Box::pin(simulate(1, options, size)).await);
    }
    assert!((0..3).all(|kind| troubles.iter().any(|each| each[kind] > 0)), "too little went wrong: {troubles:?}");
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn every_format_runs_to_its_end_at_every_size() {
    for (options, _) in FORMATS {
        for size in 2..=NAMES.len() {
            Box::pin(simulate(size as u64, options, size)).await;
        }
    }
}

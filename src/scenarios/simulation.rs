//! Many players send random commands, with duplicates, delays, forgeries, bounces and restarts. Nothing may go astray.

use std::collections::HashMap;

use chrono::TimeDelta;
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    faulty_post::FaultyPost,
    harness::{Letter, Mail, TestClub, address},
};
use crate::{
    domain::{board::Board, ids::BoardId, key::Key},
    games,
    rules::Viewer,
};

const PLAYERS: [&str; 6] = ["ann", "ben", "cat", "dan", "eve", "fay"];
const GAMES: [&str; 7] =
    ["atarigo -size=5", "connect4", "hex -size=5", "ataxx", "backgammon -match=3", "boogers", "go -size=5"];
const CLOCKS: [&str; 4] = ["", "-clock=2d+1h", "-clock=arcade:6h", "-clock=none -private"];
const COMMANDS: [&str; 22] = [
    "accept",
    "accept",
    "yes",
    "yes",
    "no",
    "draw",
    "undo",
    "resign",
    "rematch",
    "show",
    "show #1",
    "games",
    "quarter",
    "swap",
    "vacation 2",
    "vacation off",
    "export",
    "connect4 seek",
    "set digest daily",
    "set digest off",
    "stop",
    "Nice weather",
];

struct Simulation {
    club: TestClub,
    rng: StdRng,
    /// Every letter, by recipient.
    mailboxes: HashMap<String, Vec<Letter>>,
    key_owners: HashMap<String, String>,
    /// Mail that is delayed, or will come a second time.
    in_transit: Vec<Vec<u8>>,
    post: FaultyPost,
}

fn password(name: &str) -> String {
    format!("Secret-of-{name}")
}

impl Simulation {
    async fn read_mail(&mut self) {
        for letter in Box::pin(self.post.carry(&mut self.club, &mut self.rng)).await {
            assert!(self.key_owners.insert(letter.key().into(), letter.to.clone()).is_none(), "a letter came twice");
            let everything = format!("{}{}", letter.text, letter.html.as_deref().unwrap_or_default());
            assert!(
                Key::all_in(&everything).all(|key| key.expose() == letter.key()),
                "another's key in:\n{everything}"
            );
            assert!(!everything.to_lowercase().contains("secret-of"), "a password in:\n{everything}");
            self.mailboxes.entry(letter.to.clone()).or_default().push(letter);
        }
    }

    async fn board_of(&self, letter: &Letter) -> Option<Board> {
        let (game, number) = letter.fact("Board").split_once(' ')?;
        let mut db = self.club.server.store.read().await.unwrap();
        let id = db.board_numbered(games::find(game).unwrap(), number.parse().unwrap()).await.unwrap().unwrap();
        Some(db.board(id).await.unwrap())
    }

    /// Mostly a legal move in reply to a recent letter that asks for one.
    async fn next_mail(&mut self) -> Mail {
        let name = *PLAYERS.choose(&mut self.rng).unwrap();
        let Some(mailbox) = self.mailboxes.get(&address(name)) else {
            return Mail { from: name.into(), subject: "games".into(), ..Mail::default() };
        };
        let recent = &mailbox[mailbox.len().saturating_sub(4)..];
        let asking = recent.iter().rfind(|letter| letter.fact("To-Move") == name).filter(|_| self.rng.random_bool(0.8));
        let letter = asking.or_else(|| recent.choose(&mut self.rng)).unwrap().clone();
        let board = self.board_of(&letter).await;
        let rng = &mut self.rng;
        let moves = board.as_ref().map(|board| board.observe(Viewer::Public).legal_moves()).unwrap_or_default();
        let mut any_move = || moves.choose(rng).cloned().unwrap_or("accept".into());
        let (mv, other) = (any_move(), any_move());
        match rng.random_range(0..100) {
            0..55 if !moves.is_empty() => letter.reply(&mv),
            0..62 => {
                let mut others: Vec<_> =
                    PLAYERS.iter().copied().chain(["bot1"]).filter(|&other| other != name).collect();
                others.shuffle(rng);
                let game = GAMES.choose(rng).unwrap();
                others.truncate(if *game == "boogers" { 2 } else { 1 });
                letter.reply(&format!("{game} challenge {} {}", others.join(" "), CLOCKS.choose(rng).unwrap()))
            }
            62..66 => letter.reply(&format!("if {mv} then {other}\nqueue {other}")),
            66..69 => Mail { from: (*PLAYERS.choose(rng).unwrap()).into(), ..letter.reply(&mv) },
            69..74 => {
                let line = format!(
                    "{} {name} {} {mv}",
                    letter.fact("Board").replace(' ', [" move ", " mvoe "].choose(rng).unwrap()),
                    password(name)
                );
                if rng.random() {
                    letter.reply(&line)
                } else {
                    Mail { from: name.into(), subject: line, ..Mail::default() }
                }
            }
            74..76 => letter.reply(&format!("Look what I got:\n{}", letter.text)),
            _ => letter.reply(COMMANDS.choose(rng).unwrap()),
        }
    }

    async fn step(mut self) -> Self {
        let mail = self.next_mail().await;
        let raw = self.club.wire(mail);
        match self.rng.random_range(0..100) {
            0..6 => self.in_transit.push(raw),
            6..12 => {
                self.club.deliver(&raw).await;
                self.in_transit.push(raw);
            }
            12..14 => {
                self.club.server.receive(&raw, raw.len()).await.unwrap();
                self.club = self.club.restarted(TimeDelta::hours(self.rng.random_range(0..200))).await;
            }
            _ => self.club.deliver(&raw).await,
        }
        if self.rng.random_bool(0.1) {
            if let Some(late) = self.in_transit.pop() {
                self.club.deliver(&late).await;
            }
            self.read_mail().await;
            self.club.wait(TimeDelta::minutes(self.rng.random_range(0..1_500))).await;
        }
        self.read_mail().await;
        self
    }

    /// Returns how many games were played to a result.
    async fn audit(&self) -> usize {
        let mut db = self.club.server.store.read().await.unwrap();
        let counts = db.counts().await.unwrap();
        assert_eq!(
            (counts.mails_pending, counts.mails_quarantined, counts.letters_waiting),
            (0, 0, counts.letters_undelivered)
        );
        let ids = db.board_ids_after(BoardId::default(), u32::MAX).await.unwrap();
        // Loading a board replays its log.
        let boards = db.sound_boards(ids.clone()).await.unwrap();
        assert_eq!(boards.len(), ids.len(), "a board does not replay");
        let mut results = HashMap::new();
        for board in &boards {
            assert_eq!(board.flaw(), None);
            assert!(!board.waits_for_a_bot(), "a bot has not moved");
            let clock = &board.table.clock;
            let may_wait = board.table.terms.control.time().is_none()
                || board.movers().into_iter().any(|seat| board.players[seat].vacation.until.is_some());
            assert!(board.ending().is_some() || board.due().is_some() || may_wait, "no timer runs: {clock:?}");
            for player in board
                .players
                .iter()
                .filter(|_| board.is_rated() && board.ending().is_some_and(|ending| !ending.is_cancelled()))
            {
                *results.entry((board.kind().about.name, player.id)).or_insert(0) += 1;
            }
        }
        for (&(game, player), &played) in &results {
            let standing = db.standing(games::find(game).unwrap(), player).await.unwrap().unwrap();
            assert_eq!(standing.won + standing.drawn + standing.lost, played, "each finished game is rated once");
        }
        results.len()
    }
}

async fn simulate(seed: u64, steps: usize) {
    let mut club = TestClub::new().await;
    club.server.config.limits.refusals_per_sender_per_hour = 1_000;
    for name in PLAYERS {
        let welcome = club.sign_up(name, &password(name)).await;
        // Pictures are slow in a debug build, so only one player has them.
        club.reply(&welcome, if name == "ann" { "set style rich" } else { "set style plain" }).await;
    }
    let rng = StdRng::seed_from_u64(seed);
    let mut simulation = Simulation {
        club,
        rng,
        mailboxes: HashMap::new(),
        key_owners: HashMap::new(),
        in_transit: Vec::new(),
        post: FaultyPost::default(),
    };
    simulation.read_mail().await;
    for _ in 0..steps {
        simulation = simulation.step().await;
    }
    simulation.club.work().await;
    simulation.read_mail().await;
    assert!(simulation.audit().await > 0, "no rated game finished, so the audit showed little");
    assert!(!simulation.post.outlasted.is_empty(), "no bounce outlasted a clock, so the audit showed little");
    assert!(PLAYERS.iter().all(|name| !simulation.club.remembers(&password(name))));
}

#[tokio::test]
async fn a_busy_season() {
    simulate(1, 500).await;
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn many_long_seasons() {
    for seed in 2..8 {
        simulate(seed, 2_000).await;
    }
}

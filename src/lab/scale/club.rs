//! A real server on a database that is filled in bulk. What is timed runs from a mail's arrival to its last commit.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use chrono::TimeDelta;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

use crate::{
    club::{Guests, NewTournament},
    config::Config,
    daemon::{Mailer, Round, Server},
    domain::{
        board::BoardId,
        key::Key,
        notice::{Notice, NoticeKind},
        player::PlayerId,
        time::Heartbeat,
    },
    games,
    rules::Viewer,
    store::Priority,
};

/// These three are as `fill.sql` has them.
const MODELS: u32 = 10;
const FIRST_PLAYER: i64 = 100;
const STRIDE: i64 = 100;

pub struct Club {
    server: Server,
    /// For the filling, and for looking things up without warming the server's caches.
    side_door: SqliteConnection,
    players: u32,
    dice: StdRng,
    dir: TempDir,
}

impl Club {
    pub async fn found(boards: u32, plies: u32) -> Result<Self> {
        let dir = TempDir::new()?;
        let config = Config::local("games@example.org".parse()?, dir.path());
        let options = SqliteConnectOptions::new().filename(&config.database).foreign_keys(false);
        let (server, side_door) = (Server::open(config.clone()).await?, options.connect().await?);
        let mut club = Self { server, side_door, players: boards / MODELS, dice: StdRng::seed_from_u64(1), dir };
        for model in 1..=MODELS {
            club.play_model(model, plies).await?;
        }
        club.server.store.close().await;
        club.side_door.close().await?;

        let hasty = [("journal_mode", "OFF"), ("synchronous", "OFF"), ("cache_size", "-4000000")];
        let hasty = hasty.into_iter().fold(options.clone(), |options, (name, value)| options.pragma(name, value));
        let mut filler = hasty.connect().await?;
        let sql = "CREATE TEMP TABLE wanted AS SELECT $1 AS players, $2 AS stride";
        sqlx::query(sql).bind(club.players).bind(STRIDE).execute(&mut filler).await?;
        sqlx::raw_sql(include_str!("fill.sql")).execute(&mut filler).await?;
        filler.close().await?;
        // Or the first checkpoint would pay for writing it all out.
        std::fs::File::open(&config.database)?.sync_all()?;
        Ok(Self { server: Server::open(config).await?, side_door: options.connect().await?, ..club })
    }

    /// Plays a game by mail. All but the last end with a resignation.
    async fn play_model(&mut self, model: u32, plies: u32) -> Result<()> {
        let mut address = format!("alice{model}@example.org");
        self.write(&address, &format!("ataxx challenge bob{model}@example.org"), "").await?;
        for ply in 0..plies + u32::from(model < MODELS) {
            let mut letters = self.send_all().await?.into_iter();
            let (key, notice) =
                letters.rfind(|(_, notice)| notice.event() != NoticeKind::Receipt).context("no turn")?;
            let view = notice.board().context("no board")?;
            let typed = view.moves.choose(&mut self.dice).filter(|_| ply < plies).map_or("resign", String::as_str);
            address = format!("{}@example.org", view.to_move.as_ref().context("the game ended early")?);
            self.reply(&address, &key, typed).await?;
        }
        self.send_all().await.map(drop)
    }

    pub fn server(&self) -> &Server {
        &self.server
    }

    /// Puts a tenth of the players on the ladder, and starts a tournament between the computer players.
    pub async fn add_competitions(&self) -> Result<()> {
        let kind = games::find("ataxx").context("no Ataxx")?;
        let bots: Vec<_> = (1..=5).map(|level| format!("bot{level}")).collect();
        let added = self.server.change(async |club| {
            for player in 0..self.players / 10 {
                club.db.put_on_ladder(kind, PlayerId(FIRST_PLAYER + i64::from(player)), u32::MAX).await?;
            }
            let guests = Guests { who: &bots, greeting: None };
            let mut cup = club.open_tournament(None, NewTournament { kind, name: "cup", options: &[], guests }).await?;
            club.start_tournament(None, &mut cup).await
        });
        added.await.map_err(|why| anyhow!("{why:?}"))
    }

    pub async fn census(&mut self) -> Result<String> {
        let sql = "SELECT format('%,d boards, %,d players, %,d moves, %,d letters, %,d fingerprints',
                   (SELECT count(*) FROM boards), (SELECT count(*) FROM players), (SELECT count(*) FROM actions),
                   (SELECT count(*) FROM letters), (SELECT count(*) FROM fingerprints))";
        let counts: String = sqlx::query_scalar(sql).fetch_one(&mut self.side_door).await?;
        Ok(format!("{counts}: {} MB", self.server.config.database.metadata()?.len() / 1_000_000))
    }

    pub async fn make_a_move(&mut self) -> Result<Duration> {
        let player = self.anyone();
        let mut db = self.server.store.read().await?;
        let id: BoardId = *db.open_boards(player, None, 2).await?.choose(&mut self.dice).context("no open board")?;
        let board = db.board(id).await?;
        drop(db);
        let mover = &board.players[board.to_move().context("nobody is to move")?];
        // Among the copied letters, or those sent since.
        let sql = "SELECT key FROM letters WHERE (id BETWEEN $1 * $3 AND ($1 + 1) * $3 OR id >= $4 * $3)
                   AND board_id = $1 AND +player_id = $2 ORDER BY +id DESC LIMIT 1";
        let after_the_copies = MODELS * (self.players + 1) + 1;
        let query = sqlx::query_scalar(sql).bind(id).bind(mover.id).bind(STRIDE).bind(after_the_copies);
        let key = query.fetch_one(&mut self.side_door).await?;
        let typed = board.observe(Viewer::Public).legal_moves().choose(&mut self.dice).context("no move")?.clone();
        let took = self.reply(&format!("{}@example.org", mover.handle), &key, &typed).await?;
        self.expect(NoticeKind::Turn).await.map(|()| took)
    }

    pub async fn ask(&mut self, subject: &str) -> Result<Duration> {
        let address = format!("player{}@example.org", self.anyone());
        let took = self.write(&address, subject, "").await?;
        self.expect(NoticeKind::Info).await.map(|()| took)
    }

    pub async fn let_reminders_fall_due(&self) -> Result<()> {
        self.server.change_heartbeat(|beat| Heartbeat { club: beat.club + TimeDelta::days(4), ..beat }).await
    }

    pub async fn sweep(&mut self, is_any_due: bool) -> Result<Duration> {
        let began = Instant::now();
        ensure!(self.server.run_timers().await? == is_any_due, "the timers are not as they were set");
        let took = began.elapsed();
        if is_any_due { self.expect(NoticeKind::Reminder).await.map(|()| took) } else { Ok(took) }
    }

    pub async fn erase_a_player(&mut self) -> Result<Duration> {
        let (player, began) = (self.anyone(), Instant::now());
        let mut db = self.server.store.write().await?;
        db.erase_player(player).await?;
        db.commit().await.map(|()| began.elapsed())
    }

    fn anyone(&mut self) -> PlayerId {
        PlayerId(FIRST_PLAYER + i64::from(self.dice.random_range(0..self.players)))
    }

    async fn reply(&mut self, from: &str, key: &Key, typed: &str) -> Result<Duration> {
        self.write(from, &format!("Re: the game\r\nIn-Reply-To: <{}@example.org>", key.expose()), typed).await
    }

    /// More headers may follow the subject.
    async fn write(&mut self, from: &str, subject: &str, body: &str) -> Result<Duration> {
        let (to, id) = (&self.server.config.address, self.dice.random::<u64>());
        let raw = format!(
            "From: {from}\r\nTo: {to}\r\nMessage-ID: <{id}@example.org>\r\nSubject: {subject}\r\n\r\n{body}\r\n"
        );
        let began = Instant::now();
        self.server.receive(raw.as_bytes(), raw.len()).await?;
        while self.server.process().await? {}
        Ok(began.elapsed())
    }

    async fn expect(&self, event: NoticeKind) -> Result<()> {
        let events: Vec<_> = self.send_all().await?.iter().map(|(_, notice)| notice.event()).collect();
        ensure!(events.contains(&event), "{events:?} came in place of {event:?}");
        Ok(std::fs::remove_dir_all(self.dir.path().join("out"))?)
    }

    /// Returns the first letter to each address.
    async fn send_all(&self) -> Result<Vec<(Key, Notice)>> {
        let due = self.server.store.read().await?.letters_due(self.server.now(), Priority::Urgent, 100).await?;
        let mut mailer = Mailer::new(&self.server.config.outbound);
        while let Round::Sent = self.server.send(&mut mailer).await? {}
        due.into_iter().map(|letter| Ok((letter.key, serde_json::from_str(&letter.notice)?))).collect()
    }
}

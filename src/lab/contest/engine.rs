//! Another program as a player: UAI for Ataxx, and GTP for games on a Go board.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};

use crate::{
    games::ataxx::Ataxx,
    rules::{Action, Game, Viewer},
};

/// How long an engine may keep silent beyond its time.
const GRACE: Duration = Duration::from_secs(20);

pub struct Engine {
    command: String,
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    greeted: bool,
    /// How much of the game's log a GTP engine knows.
    told: usize,
}

impl Engine {
    pub fn spawn(command: &str) -> anyhow::Result<Self> {
        let mut words = command.split_whitespace();
        let mut child = Command::new(words.next().unwrap_or_default())
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("{command:?} is not bot1 to bot5, random, generic or a program that runs"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the engine has no pipes")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { command: command.into(), child, input, lines, greeted: false, told: 0 })
    }

    pub fn begin(&mut self, game: &Game) -> anyhow::Result<()> {
        if game.rules::<Ataxx>().is_none() {
            self.told = 0;
            self.gtp(&format!("boardsize {}", game.observe(Viewer::Public).diagram().grid.width), GRACE)?;
            return self.gtp("clear_board", GRACE).map(drop);
        }
        if !std::mem::replace(&mut self.greeted, true) {
            self.ask("uai", &["uaiok"], GRACE)?;
            self.ask("isready", &["readyok"], GRACE)?;
        }
        self.ask("uainewgame\nisready", &["readyok"], GRACE).map(drop)
    }

    /// GTP cannot say less than a second, so such an engine takes its time from its own command line.
    pub fn choose(&mut self, game: &Game, time: Duration) -> anyhow::Result<Action> {
        let answer = if let Some(ataxx) = game.rules::<Ataxx>() {
            let question = format!("position fen {}\ngo movetime {}", ataxx.position, time.as_millis());
            self.ask(&question, &["bestmove"], time + GRACE)?.split_whitespace().nth(1).unwrap_or_default().to_owned()
        } else {
            let colour = |seat| ["b", "w"][game.side_of(seat) % 2];
            for (seat, action) in &game.log()[self.told..] {
                if let (Some(seat), Action::Move(point)) = (seat, action) {
                    self.gtp(&format!("play {} {point}", colour(*seat)), GRACE)?;
                }
            }
            self.told = game.log().len() + 1;
            self.gtp(&format!("genmove {}", colour(game.to_move().context("nobody is to move")?)), time + GRACE)?
        };
        match game.to_move() {
            Some(seat) if answer.eq_ignore_ascii_case("resign") => Ok(Action::Leave(seat)),
            _ => game.read(&answer).with_context(|| format!("{} played {answer:?}", self.command)),
        }
    }

    fn gtp(&mut self, question: &str, patience: Duration) -> anyhow::Result<String> {
        let answer = self.ask(question, &["=", "?"], patience)?;
        ensure!(answer.starts_with('='), "{} refused {question:?}: {answer}", self.command);
        Ok(answer.trim_start_matches('=').trim().into())
    }

    /// Returns the first line that starts with one of the `answers`.
    fn ask(&mut self, question: &str, answers: &[&str], patience: Duration) -> anyhow::Result<String> {
        let (deadline, failure) =
            (Instant::now() + patience, || format!("{} did not answer {question:?}", self.command));
        self.input.write_all(format!("{question}\n").as_bytes()).with_context(failure)?;
        loop {
            let line =
                self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())).with_context(failure)?;
            if answers.iter().any(|answer| line.starts_with(answer)) {
                return Ok(line);
            }
        }
    }
}

impl Drop for Engine {
    /// Some engines spin for ever at the end of their input.
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

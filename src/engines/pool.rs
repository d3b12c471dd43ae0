//! The configured engines: each is started when it is needed, and kept for a while in case it is needed again.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use super::{
    analysis::Analysis,
    client::{Client, Wanted},
    failures::FailureLog,
};
use crate::{
    config::Engine,
    rules::{Action, Game},
};

/// Beside these, one engine at a time moves and one reviews.
const MOST_IDLE: usize = 2;
const LONGEST_IDLE: Duration = Duration::from_mins(10);

#[derive(Default)]
pub struct Engines {
    configured: Vec<Engine>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The longest idle first.
    idle: Vec<Idle>,
    failures: FailureLog,
}

struct Idle {
    name: String,
    client: Client,
    since: Instant,
}

/// An engine that judges the positions of one game.
pub struct Reviewer {
    engines: Arc<Engines>,
    engine: Engine,
}

impl Engines {
    pub fn new(configured: &[Engine]) -> Self {
        Self { configured: configured.into(), ..Self::default() }
    }

    /// The move of the engine of this name. With `None`, a built-in bot must move for it: it has failed, or rests, or
    /// is no longer configured for such a game.
    pub fn choose(&self, name: &str, game: &Game) -> Option<Action> {
        let engine = self.able_to_play(game).find(|engine| engine.name == name)?;
        self.ask(engine, game, engine.time, Wanted::Move).ok().flatten()?.action(game)
    }

    /// The first engine that is configured to review such a game.
    pub fn reviewer(self: &Arc<Self>, game: &Game) -> Option<Reviewer> {
        let engine = self.able_to_play(game).find(|engine| engine.reviews)?.clone();
        Some(Reviewer { engines: self.clone(), engine })
    }

    /// Ends the processes that have long had nothing to do.
    pub fn tidy(&self) {
        self.state().idle.retain(|idle| idle.since.elapsed() < LONGEST_IDLE);
    }

    /// A sentence for each engine that has failed lately, for the operator.
    pub fn failures(&self) -> Vec<String> {
        self.state().failures.describe(Instant::now()).collect()
    }

    fn able_to_play(&self, game: &Game) -> impl Iterator<Item = &Engine> {
        self.configured.iter().filter(|engine| engine.plays(game.kind(), game.options()))
    }

    fn wake(&self, name: &str) -> Option<Client> {
        let mut client = self.state().idle.extract_if(.., |idle| idle.name == name).next()?.client;
        client.is_running().then_some(client)
    }

    /// Keeps a process for the next request.
    fn keep(&self, name: &str, client: Client) {
        let idle = &mut self.state().idle;
        idle.push(Idle { name: name.into(), client, since: Instant::now() });
        idle.drain(..idle.len().saturating_sub(MOST_IDLE));
    }

    /// Starts a process if none is waiting, and ends it if it fails.
    fn ask(
        &self,
        Engine { name, program, .. }: &Engine,
        game: &Game,
        time: Duration,
        wanted: Wanted,
    ) -> Result<Option<Analysis>> {
        let began = Instant::now();
        ensure!(!self.state().failures.is_resting(name, began), "{name} is resting after a failure");
        let answer = self.wake(name).map_or_else(|| Client::start(program), Ok).and_then(|mut running| {
            let analysis = running.analyse(game, time, wanted)?;
            self.keep(name, running);
            Ok(analysis)
        });
        match &answer {
            Ok(Some(_)) => self.state().failures.note_success(name),
            Ok(None) => {}
            Err(fault) => {
                tracing::warn!("the engine {name} failed, so a built-in bot stands in: {fault:#}");
                let overrun = began.elapsed().saturating_sub(time);
                self.state().failures.note_failure(name, format!("{fault:#}"), overrun, Instant::now());
            }
        }
        answer
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reviewer {
    pub fn name(&self) -> &str {
        &self.engine.name
    }

    /// After an error, the built-in search must judge this position. The next may be asked as usual.
    pub fn analyse(&self, position: &Game, time: Duration) -> Result<Analysis> {
        let answer = self.engines.ask(&self.engine, position, time, Wanted::MoveAndScore)?;
        answer.context("an engine cannot be asked about this position")
    }
}

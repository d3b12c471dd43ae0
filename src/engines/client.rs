//! One running engine, whatever its protocol. After an error it is in no known state, and must be dropped.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{analysis::Analysis, gtp, process::Process, uci::Uci};
use crate::{
    config::{EngineProtocol, Program},
    rules::Game,
};

pub struct Client {
    process: Process,
    dialogue: Dialogue,
    grace: Duration,
    /// Starting counts against the grace of the first request.
    time_to_start: Duration,
}

enum Dialogue {
    Uci(Uci),
    Gtp { name: Option<String> },
}

/// A score costs a GTP engine a search of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Move,
    MoveAndScore,
}

impl Client {
    pub fn start(program: &Program) -> Result<Self> {
        let (began, mut process) = (Instant::now(), Process::start(program)?);
        process.allow(program.grace);
        let dialogue = match program.protocol {
            EngineProtocol::Uci => Dialogue::Uci(Uci::greet(&mut process, "uci", &program.options)?),
            EngineProtocol::Uai => Dialogue::Uci(Uci::greet(&mut process, "uai", &program.options)?),
            EngineProtocol::Gtp => Dialogue::Gtp { name: gtp::greet(&mut process, &program.options)? },
        };
        Ok(Self { process, dialogue, grace: program.grace, time_to_start: began.elapsed() })
    }

    /// What it calls itself.
    pub fn name(&self) -> Option<&str> {
        match &self.dialogue {
            Dialogue::Uci(Uci { name, .. }) | Dialogue::Gtp { name } => name.as_deref(),
        }
    }

    pub fn is_running(&mut self) -> bool {
        self.process.is_running()
    }

    /// Has it forget what it learnt in the last game.
    #[cfg(feature = "lab")]
    pub fn forget_game(&mut self) {
        if let Dialogue::Uci(engine) = &mut self.dialogue {
            engine.forget_game();
        }
    }

    /// `None` where its protocol cannot ask, which is no fault of its own: in the counting at Go.
    pub fn analyse(&mut self, game: &Game, time: Duration, wanted: Wanted) -> Result<Option<Analysis>> {
        if game.to_move().is_none() || !gtp::can_ask_about(game) {
            return Ok(None);
        }
        self.process.allow(time + self.grace.saturating_sub(std::mem::take(&mut self.time_to_start)));
        match &mut self.dialogue {
            Dialogue::Uci(engine) => engine.analyse(&mut self.process, game, time).map(Some),
            Dialogue::Gtp { .. } => gtp::analyse(&mut self.process, game, time, wanted == Wanted::MoveAndScore),
        }
    }
}

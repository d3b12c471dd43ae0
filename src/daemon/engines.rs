//! Gives the outside engines their seats, and asks them for moves.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use tokio::task::spawn_blocking;

use super::Server;
use crate::{
    domain::board::Board,
    engines::Engines,
    rules::{Action, Seat},
    store::Duty,
};

/// How long to wait for another process's engine to finish its move.
const PATIENCE: Duration = Duration::from_secs(30);

impl Server {
    /// Makes a computer player of each configured engine. A person who has its name keeps it.
    pub async fn seat_engines(&mut self) -> Result<()> {
        self.engines = Arc::new(Engines::new(&self.config.engines));
        self.unseated.clear();
        for engine in &self.config.engines {
            let (name, level) = (&engine.name, engine.stand_in.number());
            let holder = self.store.read().await?.player_called(name).await?;
            match holder.map(|player| player.bot) {
                Some(None) => self.unseated.push(name.clone()),
                Some(seated) if seated == Some(level) => {}
                _ => {
                    let mut db = self.store.write().await?;
                    db.seat_engine(name, level).await?;
                    db.commit().await?;
                }
            }
        }
        Ok(())
    }

    /// A sentence for the operator about each engine that has no seat or no program, or has failed lately.
    pub fn engine_failures(&self) -> Vec<String> {
        let missing = self.config.engines.iter().filter_map(|engine| {
            let path = Some(&engine.program.path).filter(|path| path.is_absolute() && !path.exists())?;
            Some(format!("{} cannot start, as there is no {}; a built-in bot stands in", engine.name, path.display()))
        });
        self.unseated.iter().map(|name| name_is_taken(name)).chain(missing).chain(self.engines.failures()).collect()
    }

    /// `None` unless an engine has this seat and gives a legal move.
    pub(super) async fn move_of_engine(&self, board: &Board, seat: Seat) -> Result<Option<Action>> {
        let Some(name) = board.players[seat].engine().map(String::from) else { return Ok(None) };
        // A mail server may run many a `deliver` at once.
        let Some(_alone) = self.store.lock(Duty::Engine, PATIENCE).await? else { return Ok(None) };
        let (engines, game) = (self.engines.clone(), board.observe(seat).into_owned());
        Ok(spawn_blocking(move || engines.choose(&name, &game)).await.unwrap_or_default())
    }
}

pub fn name_is_taken(name: &str) -> String {
    format!("{name} is not seated, since a person has that handle; give [engines.{name}] another name")
}

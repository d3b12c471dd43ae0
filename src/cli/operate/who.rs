//! A player as the operator names them, and is shown them.

use anyhow::{Result, bail};

use crate::{daemon::Server, domain::player::Player, text::nearest::nearest};

pub async fn look_up(server: &Server, who: &str) -> Result<Option<Player>> {
    let mut db = server.store.read().await?;
    match who.parse() {
        Ok(address) => db.player_at(&address).await,
        Err(_) => db.player_called(if who == "bot" { "bot3" } else { who }).await,
    }
}

pub async fn find(server: &Server, who: &str) -> Result<Player> {
    let found = look_up(server, who).await?;
    let known = server.store.read().await?.handles_around(who).await?;
    match (found, nearest(who, known.iter().map(String::as_str))) {
        (Some(player), _) => Ok(player),
        (None, Some(nearest)) => bail!("there is no player {who}; did you mean {nearest}?"),
        (None, None) => bail!("there is no player {who}; give a handle or an address"),
    }
}

pub fn standing(banned: bool, proved: bool) -> &'static str {
    match (banned, proved) {
        (true, _) => "banned",
        (false, false) => "newcomer",
        (false, true) => "member",
    }
}

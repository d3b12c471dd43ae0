//! `turnpost announce`, `pause` and `resume`: what concerns every player.

use std::{
    io::{self, IsTerminal, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Output;
use crate::{
    daemon::Server,
    domain::{limits, time::Heartbeat},
};

#[derive(clap::Args)]
pub struct Announcement {
    /// The words to send; without any, they are read from standard input
    text: Vec<String>,
}

impl Announcement {
    pub fn read(&self) -> Result<String> {
        let mut text = self.text.join(" ");
        ensure!(!Path::new(&text).is_file(), "{text} is a file; to send its words, use `turnpost announce < {text}`");
        if text.is_empty() || text == "-" {
            ensure!(!io::stdin().is_terminal(), "give the words in quotes, or pipe them in");
            text.clear();
            io::stdin().take(1 << 20).read_to_string(&mut text).context("the words must be plain text in UTF-8")?;
        }
        let text: String = text.trim().chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect();
        ensure!(!text.is_empty(), "there is nothing to announce; give the words in quotes, or pipe them in");
        let most = limits::COMMENT_CHARACTERS;
        ensure!(text.chars().count() <= most, "an announcement has at most {most} characters; nothing was sent");
        Ok(text)
    }
}

pub async fn announce(server: &Server, text: &str) -> Result<Output> {
    let letters = server.transact(async |club| club.tell_everyone(text).await).await?;
    let when = if server.store.is_served()? { "" } else { " They leave once `turnpost serve` runs." };
    Output::new(
        format!("Letters queued, one for each member who takes mail: {letters}.{when}"),
        json!({ "letters": letters }),
    )
}

pub async fn set_paused(server: &Server, paused: bool) -> Result<Output> {
    let mut changed = false;
    let change = |heartbeat: Heartbeat| {
        changed = heartbeat.paused != paused;
        heartbeat.with_pause(paused)
    };
    server.change_heartbeat(change).await?;
    let text = match (paused, changed) {
        (true, true) => {
            "All clocks are paused until `turnpost resume`. Moves are still played. \
             The players are not told; `turnpost announce` can do that."
        }
        (true, false) => "The clocks are paused already; `turnpost resume` starts them.",
        (false, true) if server.store.is_served()? => {
            "The clocks run again, each with the time that it had left. `turnpost announce` can tell the players."
        }
        (false, true) => "The clocks will run again once `turnpost serve` does, each with the time that it had left.",
        (false, false) => "The clocks were not paused.",
    };
    Output::new(text, json!({ "paused": paused, "changed": changed }))
}

//! Tournaments between the computer players, so that the demo's website has something to show.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use crate::{
    club::{Guests, NewTournament, NotDone},
    daemon::Server,
    games,
};

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Each one's game, name, options and players. None is of Ataxx, so that the visitor's first board is number 101.
const PROGRAMME: [(&str, &str, &str, &str); 5] = [
    ("connect4", "warm-up", "-double", "bot1 bot2 bot3"),
    ("chess", "blitz", "", "bot1 bot3"),
    ("hex", "cup", "-format=knockout -size=7", "bot3 bot2 bot1"),
    ("reversi", "duel", "", "bot2 bot1"),
    ("backgammon", "evening", "", "bot1 bot2"),
];

/// One at a time, so that the first is soon over and the visitor's own computer opponent is hardly kept waiting.
pub async fn hold(server: &Server) -> Result<()> {
    let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
    for (game, name, options, players) in PROGRAMME {
        let (kind, options, players) = (games::find(game).context("no such game")?, words(options), words(players));
        let opened = server.change(async |club| {
            let guests = Guests { who: &players, greeting: None };
            let mut tournament =
                club.open_tournament(None, NewTournament { kind, name, options: &options, guests }).await?;
            club.start_tournament(None, &mut tournament).await
        });
        opened.await.map_err(|not_done| match not_done {
            NotDone::Refused(refusal) => anyhow!("{}", refusal.why),
            NotDone::Fault(fault) => fault,
        })?;
        while server.store.read().await?.tournament_named(name).await?.is_some_and(|each| !each.state.is_over()) {
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }
    Ok(())
}

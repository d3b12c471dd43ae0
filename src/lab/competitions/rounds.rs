//! How long it takes to pair and start a round of a large tournament.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::members::Members;
use crate::{
    club::{Guests, NewTournament, NotDone, Ruling},
    domain::tournament::{Status, Tournament},
    games,
    rules::Seat,
};

const NAME: &str = "cup";

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(u32).range(32..=256))]
    players: u32,
    /// Of the Swiss
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=20))]
    rounds: u32,
}

pub async fn run(&Args { players, rounds }: &Args) -> Result<()> {
    for format in ["knockout", "league"] {
        start(players, &[format!("-format={format}")], format).await?;
    }
    let members = start(players, &["-format=swiss".into(), format!("-rounds={rounds}")], "swiss, round 1").await?;
    let (mut dice, mut others) = (StdRng::seed_from_u64(1), Vec::new());
    for round in 2..=rounds {
        let games = load(&members).await?.games;
        for open in games.iter().filter(|each| each.game.outcome.is_none()) {
            let ruling = [Ruling::Win(Seat(0)), Ruling::Win(Seat(1)), Ruling::Draw].choose(&mut dice).copied();
            let (ruling, began) = (ruling.context("no ruling")?, Instant::now());
            members.server.transact(async |club| club.adjudicate(open.board, ruling).await).await?;
            others.push(began.elapsed());
        }
        // The last result of a round starts the next.
        let took = others.pop().context("the round had no games")?;
        print(&format!("swiss, round {round}"), load(&members).await?.games.len() - games.len(), took)?;
    }
    if !others.is_empty() {
        println!("any other result takes {:.1?}", others.iter().sum::<Duration>() / u32::try_from(others.len())?);
    }
    Ok(())
}

async fn start(players: u32, options: &[String], label: &str) -> Result<Members> {
    let (members, kind) = (Members::new(players).await?, games::find("chess").context("no chess")?);
    let entered = members.server.transact(async |club| {
        let new = NewTournament { kind, name: NAME, options, guests: Guests::default() };
        let mut tournament = club.open_tournament(None, new).await.map_err(NotDone::for_the_operator)?;
        for &id in &members.ids {
            let player = club.db.player(id).await?;
            club.db.set_entry(&mut tournament, &player, Status::Joined).await?;
        }
        Ok(tournament.id)
    });
    let (id, began) = (entered.await?, Instant::now());
    let started = members.server.transact(async |club| {
        let mut tournament = club.db.tournament(id).await?;
        club.start_tournament(None, &mut tournament).await.map_err(NotDone::for_the_operator)?;
        Ok(tournament.games.len())
    });
    let boards = started.await?;
    print(label, boards, began.elapsed()).map(|()| members)
}

async fn load(members: &Members) -> Result<Tournament> {
    members.server.store.read().await?.tournament_named(NAME).await?.context("the tournament is gone")
}

fn print(label: &str, boards: usize, took: Duration) -> Result<()> {
    ensure!(boards > 0, "{label} did not start");
    println!("{label:<16} {boards:>4} boards {took:>9.2?}");
    Ok(())
}

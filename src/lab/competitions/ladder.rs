//! What each ladder command costs on a long ladder, against one of a hundred players.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::members::Members;
use crate::{
    domain::ladder::{Place, reach},
    games,
    rules::Kind,
};

const SHORT: u32 = 100;
const STEPS: [&str; 5] = ["joining", "showing", "challenging", "a win", "leaving"];

#[derive(clap::Args)]
pub struct Args {
    /// On the long ladder
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
    players: u32,
    /// How often each command is timed
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    times: u32,
}

pub async fn run(&Args { players, times }: &Args) -> Result<()> {
    let (kind, mut dice) = (games::find("ataxx").context("no Ataxx")?, StdRng::seed_from_u64(1));
    let mut ladders = Vec::new();
    for size in [SHORT, players] {
        ladders.push((size, filled(kind, size, times).await?, [Duration::ZERO; STEPS.len()]));
    }
    // The ladders take turns, so that a busy machine slows both.
    for turn in 0..times {
        for (size, members, means) in &mut ladders {
            let took = newcomer_climbs(members, kind, *size, turn, &mut dice).await?;
            means.iter_mut().zip(took).for_each(|(mean, took)| *mean += took / times);
        }
    }
    println!("{:<12} {SHORT:>9} {players:>9}", "players");
    for (step, name) in STEPS.iter().enumerate() {
        let (short, long) = (ladders[0].2[step], ladders[1].2[step]);
        println!("{name:<12} {short:>9.2?} {long:>9.2?} {:>6.2} times", long.div_duration_f64(short));
    }
    Ok(())
}

async fn filled(kind: &Kind, size: u32, newcomers: u32) -> Result<Members> {
    let members = Members::new(size + newcomers).await?;
    let mut db = members.server.store.write().await?;
    for &player in members.ids.iter().take(size as usize) {
        db.put_on_ladder(kind, player, Place::MAX).await?;
    }
    db.commit().await.map(|()| members)
}

/// Someone joins, looks, and beats a player in the upper half of their reach, who then leaves.
async fn newcomer_climbs(
    members: &mut Members,
    kind: &Kind,
    size: u32,
    turn: u32,
    dice: &mut StdRng,
) -> Result<[Duration; STEPS.len()]> {
    let (newcomer, highest) = (format!("member-{}", size + turn), *reach(size + 1).start());
    let place = dice.random_range(highest..=highest.midpoint(size));
    let defender = handle_at(members, kind, place).await?;
    let took = [
        members.order(&newcomer, "ataxx ladder join").await?,
        members.order(&newcomer, "ataxx ladder").await?,
        members.order(&newcomer, &format!("ataxx ladder challenge {defender}")).await?,
        members.order(&defender, &format!("ataxx resign {}", 101 + turn)).await?,
        members.order(&defender, "ataxx ladder leave").await?,
    ];
    ensure!(handle_at(members, kind, place).await? == newcomer, "{newcomer} did not win place {place}");
    ensure!(members.server.store.read().await?.ladder_size(kind).await? == size, "{defender} did not leave");
    Ok(took)
}

async fn handle_at(members: &Members, kind: &Kind, place: Place) -> Result<String> {
    let mut rungs = members.server.store.read().await?.rungs(kind, place..=place).await?;
    Ok(rungs.pop().context("nobody is in that place")?.handle)
}

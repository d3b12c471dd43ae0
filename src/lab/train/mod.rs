//! Trains the Ataxx evaluation: rounds of self-play, each followed by gradient descent.

mod model;
mod selfplay;

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
    time::Instant,
};

use anyhow::{Context, ensure};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use self::{model::Model, selfplay::Sample};
use crate::games::ataxx::engine::{Engine, Network};

#[derive(clap::Args)]
pub struct Args {
    /// Holds the positions, the model and the engine's `weights.bin`. A later run carries on from it
    folder: PathBuf,
    #[arg(long, default_value_t = 10)]
    rounds: u32,
    /// New positions in each round
    #[arg(long, default_value_t = 300_000)]
    positions: usize,
    /// Nodes searched for each move
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    /// The share of games on the open board, in percent
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u8).range(0..=100))]
    open: u8,
    /// Start a new folder from the weights in this program, and not from nothing
    #[arg(long)]
    warm: bool,
    /// Positions drawn for learning in each round
    #[arg(long, default_value_t = 8_000_000)]
    draws: usize,
    /// The newest part of all positions to draw from, in percent
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u8).range(1..=100))]
    window: u8,
    /// The learning rate at the start of each round
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    fs::create_dir_all(&args.folder).with_context(|| format!("cannot create {}", args.folder.display()))?;
    let [positions, checkpoint, weights] =
        ["positions.bin", "model.bin", "weights.bin"].map(|name| args.folder.join(name));
    let mut log = File::options().create(true).append(true).open(&positions)?;
    let mut samples: Vec<_> = fs::read(&positions)?.as_chunks().0.iter().map(Sample::from_bytes).collect();
    // An interrupted run may have left half a record.
    log.set_len((samples.len() * Sample::BYTES) as u64)?;
    let mut rng = SmallRng::seed_from_u64(samples.len() as u64);
    let mut model = if checkpoint.exists() {
        Model::from_bytes(&fs::read(&checkpoint)?).with_context(|| format!("{} is no model", checkpoint.display()))?
    } else if args.warm {
        Model::from_network(Network::trained())
    } else {
        Model::random(&mut rng)
    };
    for round in 1..=args.rounds {
        let (started, known, current) = (Instant::now(), samples.len(), model.weights());
        let mut engine = Engine::new(Network::new(&current).context("the model has the wrong shape")?, 1 << 18, false);
        let mut games = 0;
        while samples.len() < known + args.positions {
            let is_open = rng.random_ratio(args.open.into(), 100);
            selfplay::play(&mut engine, args.nodes, is_open, &mut rng, &mut samples);
            games += 1;
        }
        log.write_all(&samples[known..].iter().flat_map(|sample| sample.to_bytes()).collect::<Vec<_>>())?;
        let played = started.elapsed();

        let recent = &samples[samples.len() * usize::from(100 - args.window) / 100..];
        ensure!(!recent.is_empty(), "there are no positions to learn from; raise --positions");
        let error = model.fit(recent, args.draws, args.rate, &mut rng);
        fs::write(&checkpoint, model.to_bytes())?;
        fs::write(&weights, model.weights())?;
        let (total, learnt) = (samples.len(), started.elapsed() - played);
        println!("round {round}: {games} games in {played:.0?}, {total} positions, error {error:.5} in {learnt:.0?}");
    }
    Ok(())
}

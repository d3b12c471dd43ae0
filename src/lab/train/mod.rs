//! Trains the Ataxx evaluation: rounds of self-play, each followed by gradient descent.

mod model;
mod policy;
mod selfplay;

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
    sync::{Mutex, PoisonError},
    thread,
    time::Instant,
};

use anyhow::{Context, ensure};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use self::{model::Model, selfplay::Sample};
use crate::games::ataxx::engine::{Engine, Network, Policy};

/// The policy is small, so it learns from the newest positions alone, which were played best.
const POLICY_SAMPLES: usize = 5_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Holds the positions, the model and the engine's `network.bin` and `policy.bin`. A later run carries on from it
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
    /// Games played at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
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
    let [positions, checkpoint, network_file, policy_file] =
        ["positions.bin", "model.bin", "network.bin", "policy.bin"].map(|name| args.folder.join(name));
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
    let mut ordering = Box::new(*Policy::TRAINED.0);
    if policy_file.exists() {
        *ordering = fs::read(&policy_file)?.try_into().ok().context("policy.bin has the wrong length")?;
    }
    for round in 1..=args.rounds {
        let (started, known, current) = (Instant::now(), samples.len(), model.weights());
        let network = Network::new(&current).context("the model has the wrong shape")?;
        samples.append(&mut play(network, Policy(&ordering), args, &mut rng));
        log.write_all(&samples[known..].iter().flat_map(|sample| sample.to_bytes()).collect::<Vec<_>>())?;
        let played = started.elapsed();

        let recent = &samples[samples.len() * usize::from(100 - args.window) / 100..];
        ensure!(!recent.is_empty(), "there are no positions to learn from; raise --positions");
        let error = model.fit(recent, args.draws, args.rate, &mut rng)?;
        // A run that is stopped here must not leave half a model.
        let draft = checkpoint.with_extension("new");
        fs::write(&draft, model.to_bytes())?;
        fs::rename(&draft, &checkpoint)?;
        fs::write(&network_file, model.weights())?;
        let loss;
        (ordering, loss) =
            policy::fit(&samples[samples.len().saturating_sub(POLICY_SAMPLES)..], args.draws / 8, &mut rng);
        fs::write(&policy_file, *ordering)?;
        let (total, learnt) = (samples.len(), started.elapsed() - played);
        println!(
            "round {round}: played for {played:.0?}, {total} positions, error {error:.5}, policy loss {loss:.3} in {learnt:.0?}"
        );
    }
    Ok(())
}

/// One round's new positions.
fn play(network: Network, policy: Policy, args: &Args, rng: &mut SmallRng) -> Vec<Sample> {
    let samples = Mutex::new(Vec::new());
    let lock = || samples.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        for _ in 0..args.threads {
            let mut rng = SmallRng::from_rng(rng);
            scope.spawn(move || {
                let (mut engine, mut game) = (Engine::new(network, policy, 1 << 16, false), Vec::new());
                while lock().len() < args.positions {
                    let is_open = rng.random_ratio(args.open.into(), 100);
                    selfplay::play(&mut engine, args.nodes, is_open, &mut rng, &mut game);
                    lock().append(&mut game);
                }
            });
        }
    });
    samples.into_inner().unwrap_or_else(PoisonError::into_inner)
}

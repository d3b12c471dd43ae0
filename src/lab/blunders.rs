//! How often a review finds a planted blunder, and how long it takes.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use rand::{SeedableRng, rngs::SmallRng};

use crate::{
    games,
    rules::{Game, Options},
    search::review::{USUAL_NODES, planted::Planted},
};

const GAMES: &str = "chess,ataxx,reversi,checkers,connect4,gomoku,hex,mancala,backgammon,boogers 3,go -size=9";
/// How many games are played in search of one with a blunder.
const ATTEMPTS: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// Each game with its number of players, if that is not the least, and its options
    #[arg(long, value_delimiter = ',', default_value = GAMES)]
    games: Vec<String>,
    /// How many blunders to plant in each
    #[arg(long, default_value_t = 2)]
    each: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The work for one position in the survey
    #[arg(long, default_value_t = USUAL_NODES)]
    nodes: u64,
}

struct Trial {
    /// Its game's place in the arguments.
    game: usize,
    is_found: bool,
    time: Duration,
}

pub fn run(args: &Args) -> Result<()> {
    let starts = args.games.iter().map(|setup| start(setup)).collect::<Result<Vec<_>>>()?;
    let next = AtomicUsize::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let numbers = numbers.take_while(|&number| number < starts.len() * args.each);
        numbers.filter_map(|number| trial(args, &starts, number)).collect::<Vec<_>>()
    };
    let threads = thread::available_parallelism()?.get();
    let trials = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().ok()).collect::<Option<Vec<_>>>()
    });
    let trials: Vec<_> = trials.context("a review panicked")?.into_iter().flatten().collect();

    for (game, setup) in args.games.iter().enumerate() {
        report(setup, trials.iter().filter(|trial| trial.game == game));
    }
    let found = report("all", trials.iter());
    ensure!(found > 0 && 10 * found >= 9 * trials.len(), "fewer than nine in ten were found");
    Ok(())
}

fn start(setup: &str) -> Result<Game> {
    let mut words = setup.split_whitespace().peekable();
    let kind = words.next().and_then(games::find).with_context(|| format!("there is no game {setup:?}"))?;
    ensure!(kind.about.is_open(), "{} has secrets, and so no review", kind.about.title);
    let seats = words.next_if(|word| !word.starts_with('-')).map_or(Ok(*kind.about.sides.start()), str::parse)?;
    let options = Options::resolve(kind.about.options, &words.collect::<Vec<_>>(), &mut SmallRng::seed_from_u64(0));
    options.and_then(|options| kind.start(seats, &options)).map_err(|why| anyhow!("{setup}: {why}"))
}

fn trial(args: &Args, starts: &[Game], number: usize) -> Option<Trial> {
    let (game, rng) = (number % starts.len(), &mut SmallRng::seed_from_u64(args.seed << 32 | number as u64));
    let bot = games::bot(starts[game].kind());
    let planted = (0..ATTEMPTS).find_map(|_| Planted::new(&starts[game], bot, args.nodes, rng))?;
    let began = Instant::now();
    Some(Trial { game, is_found: planted.is_found(bot, args.nodes), time: began.elapsed() })
}

/// Prints a line, and returns how many were found.
fn report<'a>(name: &str, trials: impl Iterator<Item = &'a Trial> + Clone) -> usize {
    let (planted, found) = (trials.clone().count(), trials.clone().filter(|trial| trial.is_found).count());
    let seconds = trials.map(|trial| trial.time).sum::<Duration>().as_secs_f64() / planted.max(1) as f64;
    println!("{name:<14} found {found} of {planted}, in {seconds:.1} s each");
    found
}

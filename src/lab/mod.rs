//! `turnpost lab`: benchmarks and tools for working on Turnpost. Build them with `--release --features lab`.

mod blunders;
mod competitions;
mod contest;
mod large_mails;
mod long_games;
mod perft;
mod pictures;
mod scale;
mod train;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Plant blunders in games, and count how many a review finds
    Blunders(blunders::Args),
    /// Time each ladder command among 10,000 players, against 100
    Ladder(competitions::ladder::Args),
    /// Time reading mails of many shapes, at the limits and at an eighth of that
    LargeMails,
    /// Time loading each game at its thousandth ply
    LongGames,
    /// Play a match between computer players or other engines
    Match(contest::Args),
    /// Time Ataxx move generation
    Perft(perft::Args),
    /// Time the picture of each game, and draw the README's gallery
    Pictures(pictures::Args),
    /// Time pairing and starting the rounds of a tournament of 256
    Rounds(competitions::rounds::Args),
    /// Time moves, queries and timers at a million boards, against a hundredth of that
    Scale(scale::Args),
    /// Train the Ataxx evaluation by self-play
    Train(train::Args),
    /// Time the website's pages, and a move by mail while the site is saturated
    Website(scale::website::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Blunders(args) => blunders::run(&args)?,
        Command::Ladder(args) => unlogged(competitions::ladder::run(&args))?,
        Command::LargeMails => large_mails::run()?,
        Command::LongGames => unlogged(long_games::run())?,
        Command::Match(args) => contest::run(&args)?,
        Command::Perft(args) => perft::run(&args),
        Command::Pictures(args) => pictures::run(&args)?,
        Command::Rounds(args) => unlogged(competitions::rounds::run(&args))?,
        Command::Scale(args) => unlogged(scale::run(&args))?,
        Command::Train(args) => train::run(&args)?,
        Command::Website(args) => unlogged(scale::website::run(&args))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs parts of the server as `serve` does, without their log drowning the figures.
fn unlogged(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let _quiet = tracing::subscriber::set_default(tracing::subscriber::NoSubscriber::new());
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

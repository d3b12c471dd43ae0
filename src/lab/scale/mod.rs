//! What the commonest work costs in a large database, against one of a hundredth the size.

mod club;
pub mod website;

use std::time::Duration;

use anyhow::Result;
use club::Club;

#[derive(clap::Args)]
pub struct Args {
    /// In the large database, which has a tenth as many players
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(100_000..))]
    boards: u32,
    /// Played on each board
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..=40))]
    plies: u32,
}

const MAILS: u32 = 400;

pub async fn run(args: &Args) -> Result<()> {
    let mut clubs = Vec::new();
    for boards in [args.boards / 100, args.boards] {
        let mut club = Club::found(boards, args.plies).await?;
        println!("{}", club.census().await?);
        clubs.push(club);
    }
    compare("a move", MAILS, &mut clubs, Club::make_a_move).await?;
    compare("games", MAILS, &mut clubs, async |club| club.ask("games").await).await?;
    compare("standings", MAILS, &mut clubs, async |club| club.ask("ataxx standings").await).await?;
    compare("a sweep, nothing due", MAILS, &mut clubs, async |club| club.sweep(false).await).await?;
    for club in &clubs {
        club.let_reminders_fall_due().await?;
    }
    // A tenth of the small database's boards are in play, and each has one reminder to give.
    compare("a sweep, 50 reminders", args.boards / 1_000 / 50, &mut clubs, async |club| club.sweep(true).await).await?;
    compare("erasing a player", 3, &mut clubs, Club::erase_a_player).await
}

/// The clubs take turns, so that a busy machine slows both. The mean, unlike the median, counts checkpoints.
async fn compare(
    name: &str,
    times: u32,
    clubs: &mut [Club],
    work: impl AsyncFn(&mut Club) -> Result<Duration>,
) -> Result<()> {
    let mut means = [Duration::ZERO; 2];
    for _ in 0..times {
        for (club, mean) in clubs.iter_mut().zip(&mut means) {
            *mean += work(club).await? / times;
        }
    }
    let [small, large] = means;
    println!("{name:<22} {small:>9.2?} {large:>9.2?} {:>6.2} times", large.div_duration_f64(small));
    Ok(())
}

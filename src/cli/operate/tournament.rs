//! `turnpost tournament`.

use anyhow::{Context, Result};

use super::{Output, fields};
use crate::{daemon::Server, domain::tournament::Overview};

#[derive(clap::Args)]
#[group(id = "tournament")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print a tournament's standings and boards
    Show {
        name: String,
        /// An earlier season of a league
        #[arg(long)]
        season: Option<u32>,
    },
}

pub async fn run(server: &Server, args: &Args) -> Result<Output> {
    match &args.action {
        Action::Show { name, season } => show(server, name, *season).await,
    }
}

async fn show(server: &Server, name: &str, season: Option<u32>) -> Result<Output> {
    let mut db = server.store.read().await?;
    let mut tournament = db.tournament_named(name).await?.with_context(|| format!("there is no tournament {name}"))?;
    if let Some(season) = season {
        let latest = tournament.season;
        anyhow::ensure!((1..=latest).contains(&season), "--season is from 1 to {latest} for {name}");
        db.load_season(&mut tournament, season).await?;
    }
    let overview = Overview::of(&tournament);
    let mut text = fields([
        ("Name", overview.name.clone()),
        ("Game", overview.game.into()),
        ("Format", overview.format.into()),
        ("Organiser", overview.organiser.clone().unwrap_or("the operator".into())),
        ("State", format!("{:?}", overview.state).to_lowercase()),
        ("Season", overview.season.to_string()),
    ]);
    text += "\nDivision  Place  Points  Player\n";
    for row in &overview.standings {
        let (points, note) = (row.points.to_string(), if row.withdrawn { " (withdrawn)" } else { "" });
        text += &format!("{:<8}  {:<5}  {points:<6}  {}{note}\n", row.division, row.place, row.handle);
    }
    text += "\nBoard  Round  Players and result\n";
    for board in &overview.boards {
        let result = board.result.as_deref().unwrap_or("in play");
        text += &format!("{:<5}  {:<5}  {}: {result}\n", board.number, board.round, board.players.join(" vs "));
    }
    Output::new(text, overview)
}

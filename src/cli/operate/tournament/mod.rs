//! `turnpost tournament`. The operator can do to any tournament what its organiser can.

mod open;
mod show;

use anyhow::{Result, ensure};
use serde_json::json;

use super::Output;
use crate::{
    club::{Club, NotDone, Refusable},
    daemon::Server,
    domain::tournament::{Overview, Tournament},
};

#[derive(clap::Args)]
#[group(id = "tournament")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Action {
    /// List the tournaments that are open or under way, and those that recur
    List {
        /// Those that are finished or cancelled instead
        #[arg(long)]
        over: bool,
        /// The most to list
        #[arg(long, default_value_t = 100, value_name = "N")]
        limit: u32,
    },
    /// Print a tournament's standings and boards
    Show {
        name: String,
        /// An earlier season of a league
        #[arg(long)]
        season: Option<u32>,
    },
    /// Open a tournament, and invite people to it
    Open(Box<open::New>),
    /// Invite more people, or enter computer players
    Invite(open::Invitation),
    /// Begin with those who have joined
    Start { name: String },
    /// Withdraw a player, who loses their games in play
    Remove {
        name: String,
        /// A handle or an address
        who: String,
    },
    /// End a tournament and its games in play, with no winner
    Cancel {
        name: String,
        /// Confirm, since it cannot be undone
        #[arg(long)]
        yes: bool,
    },
    /// Open NAME-1 now, and NAME-2, NAME-3 and so on at intervals
    Schedule(Box<open::Recurring>),
    /// Open no more editions; those that exist go on
    Unschedule { name: String },
}

pub async fn run(server: &Server, args: &Args) -> Result<Output> {
    match &args.action {
        Action::List { over, limit } => show::list(server, *over, *limit).await,
        Action::Show { name, season } => show::show(server, name, *season).await,
        Action::Open(new) => open::open(server, new).await,
        Action::Invite(invitation) => open::invite(server, invitation).await,
        Action::Start { name } => {
            change(server, name, "has begun", async |club, found| club.start_tournament(None, found).await).await
        }
        Action::Remove { name, who } => {
            let done = format!("goes on without {who}");
            change(server, name, &done, async |club, found| club.remove_entrant(None, found, &who.to_lowercase()).await)
                .await
        }
        Action::Cancel { name, yes } => {
            show::find(&mut server.store.read().await?, name).await?;
            ensure!(*yes, "cancelling {name} cannot be undone; add --yes to go ahead");
            change(server, name, "is cancelled", async |club, found| club.cancel_tournament(None, found).await).await
        }
        Action::Schedule(recurring) => open::schedule(server, recurring).await,
        Action::Unschedule { name } => {
            let name = name.to_lowercase();
            let existed = server.transact(async |club| club.db.drop_schedule(&name).await).await?;
            ensure!(existed, "{name} is not scheduled; `turnpost tournament list` names those that are");
            Output::new(format!("No more editions of {name} will open."), json!({ "unscheduled": name }))
        }
    }
}

/// The JSON is that of `show`.
async fn change(
    server: &Server,
    name: &str,
    done: &str,
    work: impl AsyncFnOnce(&mut Club, &mut Tournament) -> Refusable,
) -> Result<Output> {
    let changed = server.transact(async |club| {
        let mut tournament = show::find(club.db, name).await?;
        work(club, &mut tournament).await.map_err(NotDone::for_the_operator)?;
        Ok(tournament)
    });
    let tournament = changed.await?;
    Output::new(format!("The tournament {} {done}.", tournament.name), Overview::of(&tournament))
}

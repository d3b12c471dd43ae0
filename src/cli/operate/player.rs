//! `turnpost player`.

use anyhow::{Result, ensure};
use serde_json::json;

use super::{
    Output, fields, list,
    who::{find, standing},
};
use crate::{
    daemon::Server,
    domain::{address::Address, limits, player::Player, time::stamp},
    store::Mute,
};

#[derive(clap::Args)]
#[group(id = "player")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Action {
    /// List the players, by handle
    List(list::Players),
    #[command(flatten)]
    One(ForOne),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum ForOne {
    /// Print a player's addresses, settings and games in hand
    Show(Who),
    /// Let them invite more newcomers a day, as an organiser may need to
    Trust {
        #[command(flatten)]
        who: Who,
        /// How many a day
        #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
        invitations: u32,
    },
    /// Give them the usual number of invitations again
    Untrust(Who),
    /// Resign their games, and ignore their mail from now on
    Ban(Who),
    /// Take their mail again
    Unban(Who),
    /// Resign their games and erase who they were, as `signoff` does
    Erase {
        #[command(flatten)]
        who: Who,
        /// Confirm, since it cannot be undone
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
struct Who {
    /// A handle or an address
    who: String,
}

pub async fn run(server: &Server, args: &Args) -> Result<Output> {
    match &args.action {
        Action::List(args) => list::players(server, args).await,
        Action::One(action) => run_for_one(server, action).await,
    }
}

async fn run_for_one(server: &Server, action: &ForOne) -> Result<Output> {
    let (ForOne::Show(Who { who })
    | ForOne::Ban(Who { who })
    | ForOne::Unban(Who { who })
    | ForOne::Trust { who: Who { who }, .. }
    | ForOne::Untrust(Who { who })
    | ForOne::Erase { who: Who { who }, .. }) = action;
    if let (ForOne::Ban(_), Ok(address)) = (action, who.parse::<Address>()) {
        server.transact(async |club| club.player_for(&address).await).await?;
    }
    let Player { id, handle, bot, .. } = find(server, who).await?;
    ensure!(bot.is_none(), "{handle} is a computer player");
    match *action {
        ForOne::Show(_) => {}
        ForOne::Trust { invitations, .. } => {
            server.transact(async |club| club.db.set_trust(id, Some(invitations)).await).await?
        }
        ForOne::Untrust(_) => server.transact(async |club| club.db.set_trust(id, None).await).await?,
        ForOne::Ban(_) => server.transact(async |club| club.set_banned(id, true).await).await?,
        ForOne::Unban(_) => server.transact(async |club| club.set_banned(id, false).await).await?,
        ForOne::Erase { yes, .. } => {
            ensure!(yes, "erasing {handle} cannot be undone; add --yes to go ahead");
            server.transact(async |club| club.erase(id).await).await?;
            return Output::new(format!("{handle} is erased."), json!({ "erased": handle }));
        }
    }
    show(server, find(server, who).await?).await
}

async fn show(server: &Server, player: Player) -> Result<Output> {
    let mut db = server.store.read().await?;
    let mut addresses = Vec::new();
    for address in db.addresses(player.id).await? {
        let state = match db.muted(&address).await? {
            None => "takes mail",
            Some(Mute::Stopped) => "stopped",
            Some(Mute::Bounced) => "bounced",
        };
        addresses.push((address, state));
    }
    let mut boards = Vec::new();
    for id in db.open_boards(player.id, None, limits::EVERY_BOARD).await? {
        boards.push(db.board_name(id).await?);
    }
    let usual = server.config.limits.invitations_per_player_per_day;
    let invitations = db.trust_in(player.id).await?.unwrap_or(usual).max(usual);
    let standing = standing(player.banned, player.proved);
    let (settings, vacation) = (&player.settings, player.vacation.until.map(|until| until.utc()));
    let text = fields([
        ("Handle", player.handle.clone()),
        ("Name", settings.name.clone().unwrap_or("none".into())),
        ("Standing", standing.into()),
        (
            "Addresses",
            addresses.iter().map(|(address, state)| format!("{address} ({state})")).collect::<Vec<_>>().join(", "),
        ),
        ("Password", if player.password.is_some() { "set" } else { "none" }.into()),
        ("Time zone", settings.timezone.clone()),
        ("Vacation", vacation.map_or("no".into(), |until| format!("until {}", stamp(until)))),
        ("Invitations", format!("{invitations} a day")),
        ("Boards", if boards.is_empty() { "none".into() } else { boards.join(", ") }),
    ]);
    let addresses: Vec<_> =
        addresses.iter().map(|(address, state)| json!({ "address": address, "state": state })).collect();
    let json = json!({
        "handle": player.handle, "name": settings.name, "standing": standing, "addresses": addresses,
        "has_password": player.password.is_some(), "timezone": settings.timezone, "vacation_until": vacation, "boards": boards,
        "invitations_per_day": invitations,
    });
    Output::new(text, json)
}

//! `turnpost ladder`.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use super::{Output, list::table, who};
use crate::{
    cli::replay::find_game,
    club::require_ladder,
    daemon::Server,
    domain::ladder::{Place, Rung, has_ladder},
    games,
    rules::Kind,
};

#[derive(clap::Args)]
#[group(id = "ladder")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Action {
    /// List the ladders that have players, with their leaders
    List,
    /// Print a game's ladder, from the top
    Show {
        #[arg(value_parser = game_for_two)]
        game: &'static Kind,
        /// The first place to print
        #[arg(long, default_value_t = 1, value_name = "PLACE", value_parser = clap::value_parser!(u32).range(1..))]
        from: Place,
        /// The most to print; without it, all
        #[arg(long, value_name = "N")]
        limit: Option<u32>,
    },
    /// Put a member or a computer player on a ladder, or move them
    Add {
        #[command(flatten)]
        entry: Entry,
        /// Without it, the bottom
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
        place: Option<Place>,
    },
    /// Take a player off a ladder; their games go on
    Remove(Entry),
}

#[derive(clap::Args)]
struct Entry {
    #[arg(value_parser = game_for_two)]
    game: &'static Kind,
    /// A handle or an address
    who: String,
}

fn game_for_two(name: &str) -> Result<&'static Kind> {
    let kind = find_game(name)?;
    require_ladder(kind).map(|()| kind).map_err(|why| anyhow!("{why}"))
}

pub async fn run(server: &Server, args: &Args) -> Result<Output> {
    match &args.action {
        Action::List => list(server).await,
        &Action::Show { game, from, limit } => show(server, game, from, limit).await,
        Action::Add { entry, place } => add(server, entry, *place).await,
        Action::Remove(entry) => remove(server, entry).await,
    }
}

async fn list(server: &Server) -> Result<Output> {
    let (mut db, mut rows, mut ladders) = (server.store.read().await?, Vec::new(), Vec::new());
    for kind in games::all().filter(|kind| has_ladder(kind)) {
        if let Some(leader) = db.rungs(kind, 1..=1).await?.pop() {
            let (game, players) = (kind.about.name, db.ladder_size(kind).await?);
            ladders.push(json!({ "game": game, "players": players, "leader": leader.handle }));
            rows.push([game.into(), players.to_string(), leader.handle]);
        }
    }
    Output::new(table(["Game", "Players", "Leader"], rows, false), json!({ "ladders": ladders }))
}

async fn show(server: &Server, kind: &Kind, from: Place, limit: Option<u32>) -> Result<Output> {
    let (mut db, last) = (server.store.read().await?, limit.map_or(Place::MAX, |limit| limit.saturating_add(from - 1)));
    let (rungs, more) = (db.rungs(kind, from..=last).await?, db.ladder_size(kind).await? > last);
    let row = |rung: &Rung| {
        let rating = rung.rating.map_or("-".into(), |rating| format!("{rating:.0}"));
        [rung.place.to_string(), rung.handle.clone(), rating, rung.challengers.to_string()]
    };
    let text = table(["Place", "Handle", "Rating", "Challengers"], rungs.iter().map(row).collect(), more);
    Output::new(text, json!({ "rungs": rungs.iter().map(|rung| &rung.handle).collect::<Vec<_>>() }))
}

async fn add(server: &Server, &Entry { game: kind, ref who }: &Entry, place: Option<Place>) -> Result<Output> {
    let (player, game) = (who::find(server, who).await?, kind.about.name);
    let handle = &player.handle;
    ensure!(!player.banned, "{handle} is banned; `turnpost player unban {handle}` comes first");
    ensure!(
        player.proved && (player.address.is_some() || player.bot.is_some()),
        "{handle} is not a member who takes mail, so could not answer a challenge"
    );
    let placed = server.transact(async |club| {
        if let Some(why) = games::sample(kind).and_then(|usual| club.engine_objection(&player, kind, usual.options())) {
            anyhow::bail!("{why}");
        }
        if let (None, Some(now)) = (place, club.db.ladder_place(kind, player.id).await?) {
            anyhow::bail!("{handle} is in place {now} already; --place moves them");
        }
        club.place_on_ladder(&player, kind, place.unwrap_or(Place::MAX)).await
    });
    let place = placed.await?;
    Output::new(
        format!("{handle} is in place {place} on the {game} ladder."),
        json!({ "handle": handle, "place": place }),
    )
}

async fn remove(server: &Server, &Entry { game: kind, ref who }: &Entry) -> Result<Output> {
    let (player, game) = (who::find(server, who).await?, kind.about.name);
    let handle = &player.handle;
    let place = server.transact(async |club| club.remove_from_ladder(&player, kind, true).await).await?;
    let place = place.with_context(|| format!("{handle} is not on the {game} ladder"))?;
    let text = format!(
        "{handle} is off the {game} ladder. `turnpost ladder add {game} {handle} --place {place}` undoes that."
    );
    Output::new(text, json!({ "removed": handle, "place": place }))
}

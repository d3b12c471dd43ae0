//! `turnpost tournament show` and `list`.

use anyhow::{Context, Result};
use serde_json::json;

use crate::{
    cli::operate::{
        Output, fields,
        list::{cut, table},
    },
    daemon::Server,
    domain::{
        schedule::Schedule,
        time::{WallTime, stamp},
        tournament::{Overview, State, Tournament},
    },
    store::{Db, ListedTournament, TournamentFilter},
};

pub async fn find(db: &mut Db, name: &str) -> Result<Tournament> {
    let found = db.tournament_named(name).await?;
    found.with_context(|| format!("there is no tournament {name}; `turnpost tournament list` names them"))
}

pub fn state_name(state: State) -> String {
    format!("{state:?}").to_lowercase()
}

pub async fn list(server: &Server, over: bool, limit: u32) -> Result<Output> {
    let (mut db, filter) =
        (server.store.read().await?, TournamentFilter { over, all_private: true, ..Default::default() });
    let mut tournaments = db.tournaments(filter, limit as usize + 1).await?;
    let more = cut(&mut tournaments, limit);
    let mut schedules = Vec::new();
    for name in db.schedules_due(WallTime(i64::MAX)).await? {
        schedules.extend(db.schedule(&name).await?);
    }

    let row = |each: &ListedTournament| {
        let format = each.conditions.format.name().into();
        [each.name.clone(), each.game.clone(), format, state_name(each.state), each.entrants.to_string()]
    };
    let mut text = table(["Name", "Game", "Format", "State", "Entrants"], tournaments.iter().map(row).collect(), more);
    if !schedules.is_empty() {
        let row = |each: &Schedule| {
            [
                each.name.clone(),
                each.kind.about.name.into(),
                each.every.to_string(),
                stamp(each.due.utc()),
                each.options.join(" "),
            ]
        };
        let recurring = table(
            ["Recurring", "Game", "Every", "Next opening", "Options"],
            schedules.iter().map(row).collect(),
            false,
        );
        text = format!("{}\n\n{recurring}", text.trim_end());
    }
    let entry = |each: &ListedTournament| {
        json!({
            "name": each.name, "game": each.game, "format": each.conditions.format.name(), "state": each.state,
            "season": each.season, "entrants": each.entrants, "private": each.conditions.terms.private,
            "begins": each.conditions.begins.map(WallTime::utc),
        })
    };
    let (tournaments, schedules): (Vec<_>, Vec<_>) =
        (tournaments.iter().map(entry).collect(), schedules.iter().map(schedule_json).collect());
    Output::new(text, json!({ "tournaments": tournaments, "more": more, "schedules": schedules }))
}

pub fn schedule_json(schedule: &Schedule) -> serde_json::Value {
    json!({
        "name": schedule.name, "game": schedule.kind.about.name, "options": schedule.options,
        "every": schedule.every.to_string(), "latest": schedule.name_of(schedule.edition), "next": schedule.due.utc(),
    })
}

pub async fn show(server: &Server, name: &str, season: Option<u32>) -> Result<Output> {
    let mut db = server.store.read().await?;
    let mut tournament = find(&mut db, name).await?;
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
        ("State", state_name(overview.state)),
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

//! `/tournaments`, and each one's crosstable or bracket.

use std::collections::BTreeMap;

use axum::extract::{Path, Query, State as Shared};
use serde::Deserialize;
use serde_json::json;

use super::{
    cards::{self, BoardCard},
    lookup::GameName,
    paging::Paged,
};
use crate::{
    club,
    domain::{
        board::BoardId,
        competition::{Report, Tie},
        tournament::{Overview, State, Tournament, TournamentId},
    },
    web::{
        failure::{Answer, Failure},
        page::Page,
        site::Site,
    },
};

const TOURNAMENTS: u32 = 24;
const BOARDS: u32 = 12;
const ROWS: usize = 64;

#[derive(Deserialize)]
pub struct ListStart {
    /// Lists only those in this state.
    state: Option<State>,
    after: Option<TournamentId>,
}

#[derive(Deserialize)]
pub struct TournamentQuery {
    season: Option<u32>,
    /// How many rows of the table to pass over.
    #[serde(default)]
    skip: usize,
    after: Option<BoardId>,
}

pub async fn list(Shared(site): Shared<Site>, Query(start): Query<ListStart>) -> Answer {
    let (mut db, mut lists) = (site.read().await?, Vec::new());
    for state in [State::Open, State::Playing, State::Finished] {
        if start.state.is_none_or(|wanted| wanted == state) {
            let tournaments = cards::tournaments(&mut db, state, None, start.after, TOURNAMENTS).await?;
            lists.push(json!({ "state": state, "tournaments": tournaments }));
        }
    }
    Ok(Page::new("tournaments", &json!({ "lists": lists })))
}

pub async fn page(
    Shared(site): Shared<Site>,
    Path(name): Path<String>,
    Query(wanted): Query<TournamentQuery>,
) -> Answer {
    let mut db = site.read().await?;
    let found = db.tournament_named(&name).await?.filter(|tournament| tournament.is_visible_to(None));
    let mut tournament = found.ok_or_else(Failure::not_found)?;
    let (seasons, takes_entries) = (tournament.season, tournament.takes_entries() && !tournament.is_full());
    match wanted.season {
        Some(season) if !(1..=seasons).contains(&season) => return Err(Failure::not_found()),
        Some(season) => db.load_season(&mut tournament, season).await?,
        None => {}
    }
    let overview = Overview::of(&tournament);
    let entrants = overview.standings.iter().map(|line| line.handle.clone());
    let linked = db.handles_with_pages(&entrants.chain(overview.organiser.clone()).collect::<Vec<_>>()).await?;
    let newest_first = tournament.games.iter().rev().map(|game| game.board);
    let ids = newest_first.filter(|&id| wanted.after.is_none_or(|after| id < after)).take(BOARDS as usize + 1);
    let boards = Paged::new(db.public_among(&ids.collect::<Vec<_>>()).await?, BOARDS, |last| last.id.to_string());
    drop(db);

    let mut report = tournament.competition().full_report();
    let next_rows = keep_rows(&mut report, wanted.skip);
    let champions = if tournament.state == State::Finished { tournament.champions() } else { Vec::new() };
    Ok(Page::new("tournament", &overview)
        .with("about", &GameName::of(tournament.kind))
        .with("conditions", &club::tournament_conditions(&tournament))
        .with("beginning", &takes_entries.then(|| club::how_it_begins(&tournament, None)))
        .with("has_begun", &tournament.has_begun())
        .with("champions", &champions.iter().map(|player| &player.handle).collect::<Vec<_>>())
        .with("seasons", &seasons)
        .with("report", &report)
        .with("ties", &ties_used(&report))
        .with("next_rows", &next_rows)
        .with("boards_between", &boards_between(&tournament))
        .with("cards", &boards.map(BoardCard::from))
        .with("linked", &linked))
}

/// Cuts the tables to one page, and gives the `skip` of the next.
fn keep_rows(report: &mut Report, skip: usize) -> Option<usize> {
    let (page, mut rows) = (skip..skip.saturating_add(ROWS), 0);
    for table in &mut report.tables {
        table.rows.retain(|_| {
            rows += 1;
            page.contains(&(rows - 1))
        });
    }
    report.tables.retain(|table| !table.rows.is_empty());
    (rows > page.end).then_some(page.end)
}

/// The tie-breaks that the tables need explained. They apply in one order, so the longest list has them all.
fn ties_used(report: &Report) -> Vec<Tie> {
    let lists = report.tables.iter().flat_map(|table| &table.rows).map(|row| &row.tie_breaks);
    lists.max_by_key(|list| list.len()).into_iter().flatten().map(|&(tie, _)| tie).collect()
}

/// The numbers of the boards on which two have met, in order, under their handles with a space between.
fn boards_between(tournament: &Tournament) -> BTreeMap<String, Vec<i64>> {
    let mut boards = BTreeMap::<_, Vec<_>>::new();
    for each in &tournament.games {
        let [one, other] = each.game.players.map(|seed| &tournament.seeds[seed].player.handle);
        for pair in [format!("{one} {other}"), format!("{other} {one}")] {
            boards.entry(pair).or_default().push(each.number);
        }
    }
    boards
}

//! `turnpost board list` and `turnpost player list`.

use anyhow::Result;
use serde_json::json;

use super::{Output, who};
use crate::{
    cli::replay::find_game,
    daemon::Server,
    domain::time::stamp,
    store::{BoardFilter, ListedBoard, ListedPlayer},
};

const CAUSES: [&str; 9] =
    ["rules", "resigned", "time", "agreed", "adjudicated", "declined", "expired", "called_off", "unproved"];

#[derive(clap::Args)]
pub struct Boards {
    /// Only this game, such as ataxx
    game: Option<String>,
    /// Only this player's, by handle or address
    #[arg(long, value_name = "WHO")]
    player: Option<String>,
    /// Only those that are not over
    #[arg(long, conflicts_with = "ended_by")]
    open: bool,
    /// Only those that ended so
    #[arg(long, value_name = "CAUSE", value_parser = CAUSES)]
    ended_by: Option<String>,
    /// The most to list
    #[arg(long, default_value_t = 100, value_name = "N")]
    limit: u32,
}

#[derive(clap::Args)]
pub struct Players {
    /// Only those with this in their handle or an address
    text: Option<String>,
    /// The most to list
    #[arg(long, default_value_t = 100, value_name = "N")]
    limit: u32,
}

pub async fn boards(server: &Server, args: &Boards) -> Result<Output> {
    let player = match &args.player {
        Some(who) => Some(who::find(server, who).await?.id),
        None => None,
    };
    let kind = args.game.as_deref().map(find_game).transpose()?;
    let filter = BoardFilter { kind, player, only_open: args.open, end_cause: args.ended_by.as_deref() };
    let mut boards = server.store.read().await?.list_boards(&filter, args.limit.saturating_add(1)).await?;
    let more = cut(&mut boards, args.limit);
    let row = |board: &ListedBoard| {
        let stage = board.end_cause.as_ref().map_or(stage(board).into(), |cause| format!("over ({cause})"));
        [format!("{} {}", board.game, board.number), board.players.join(" vs "), stage, stamp(board.changed_at.utc())]
    };
    let entry = |board: &ListedBoard| {
        json!({
            "game": board.game, "number": board.number, "players": board.players, "stage": stage(board),
            "changed": board.changed_at.utc(), "ended": board.ended_at.map(|at| at.utc()), "ended_by": board.end_cause,
        })
    };
    let text = table(["Board", "Players", "Stage", "Last change"], boards.iter().map(row).collect(), more);
    Output::new(text, json!({ "boards": boards.iter().map(entry).collect::<Vec<_>>(), "more": more }))
}

/// In the words of `board show`.
fn stage(board: &ListedBoard) -> &str {
    match board.stage.as_str() {
        "unproved" => "unconfirmed",
        "finished" | "cancelled" => "over",
        other => other,
    }
}

pub async fn players(server: &Server, args: &Players) -> Result<Output> {
    let text = args.text.as_deref().unwrap_or_default();
    let mut players = server.store.read().await?.list_players(text, args.limit.saturating_add(1)).await?;
    let more = cut(&mut players, args.limit);
    let standing = |each: &ListedPlayer| who::standing(each.banned, each.proved);
    let row = |each: &ListedPlayer| {
        [each.handle.clone(), each.address.to_string(), standing(each).into(), each.open_boards.to_string()]
    };
    let entry = |each: &ListedPlayer| json!({ "handle": each.handle, "address": each.address, "standing": standing(each), "open_boards": each.open_boards });
    let text = table(["Handle", "Address", "Standing", "Open boards"], players.iter().map(row).collect(), more);
    Output::new(text, json!({ "players": players.iter().map(entry).collect::<Vec<_>>(), "more": more }))
}

/// Says whether there were more than `limit`.
pub fn cut<T>(entries: &mut Vec<T>, limit: u32) -> bool {
    let more = entries.len() > limit as usize;
    entries.truncate(limit as usize);
    more
}

pub fn table<const N: usize>(heading: [&str; N], mut rows: Vec<[String; N]>, more: bool) -> String {
    if rows.is_empty() && !more {
        return "There are none.".into();
    }
    rows.insert(0, heading.map(String::from));
    let widths: [_; N] = std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect::<String>() + if more { "There are more; raise --limit to see them." } else { "" }
}

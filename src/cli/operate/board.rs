//! `turnpost board`.

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::{Output, fields, list};
use crate::{
    cli::replay::find_game,
    club::{Rerated, Ruling},
    daemon::Server,
    domain::{
        board::{Board, BoardName, Stage},
        period::Period,
        time::stamp,
    },
    render,
    rules::Viewer,
    store::is_environmental,
};

#[derive(clap::Args)]
#[group(id = "board")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Action {
    /// List boards, the most recently changed first
    List(list::Boards),
    #[command(flatten)]
    One(ForOne),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum ForOne {
    /// Print a board and its moves, private or not
    Show(BoardArgs),
    /// End a game, and tell its players
    Adjudicate {
        #[command(flatten)]
        name: BoardArgs,
        #[command(flatten)]
        verdict: Adjudication,
    },
    /// Give the player to move more time
    Extend {
        #[command(flatten)]
        name: BoardArgs,
        /// Such as 12h or 3d
        time: Period,
    },
    /// Take back a forfeit, resignation, draw or ruling, and its rating change
    Reopen(BoardArgs),
    /// Give up a damaged board: a game in play is cancelled, and a finished one keeps its result
    #[command(alias = "give-up")]
    Abandon {
        #[command(flatten)]
        name: BoardArgs,
        /// Confirm, since moves are lost
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
struct BoardArgs {
    /// Such as ataxx
    game: String,
    /// Such as 101
    #[arg(value_parser = |text: &str| text.trim_start_matches('#').parse::<i64>())]
    number: i64,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Adjudication {
    /// This player wins
    #[arg(long, value_name = "HANDLE")]
    winner: Option<String>,
    /// It is a draw
    #[arg(long)]
    draw: bool,
    /// It counts for nothing
    #[arg(long)]
    cancel: bool,
}

pub async fn run(server: &Server, args: &Args) -> Result<Output> {
    match &args.action {
        Action::List(args) => list::boards(server, args).await,
        Action::One(action) => run_for_one(server, action).await,
    }
}

async fn run_for_one(server: &Server, action: &ForOne) -> Result<Output> {
    let (ForOne::Show(name)
    | ForOne::Adjudicate { name, .. }
    | ForOne::Extend { name, .. }
    | ForOne::Reopen(name)
    | ForOne::Abandon { name, .. }) = action;
    let BoardArgs { game, number } = name;
    let kind = server.store.read().await?.game_meant(BoardName { kind: find_game(game)?, number: *number }).await?;
    let id = server.store.read().await?.board_numbered(kind, *number).await?;
    let id =
        id.with_context(|| format!("there is no {game} board {number}; `turnpost board list {game}` lists them"))?;
    let (mut dropped, mut rerated) = (Vec::new(), None);
    if !matches!(action, ForOne::Abandon { .. }) {
        match server.store.read().await?.salvage_board(id).await {
            Err(fault) if is_environmental(&fault) => return Err(fault),
            Ok((_, None)) => {}
            Ok(_) if matches!(action, ForOne::Adjudicate { .. }) => {}
            _ => bail!(
                "that board is damaged: `turnpost verify` says how, and `turnpost board abandon {game} {number}` gives it up"
            ),
        }
    }
    match action {
        ForOne::Show(_) => {}
        ForOne::Adjudicate { verdict, .. } => {
            let (board, _) = server.store.read().await?.salvage_board(id).await?;
            let ruling = verdict.ruling(&board)?;
            dropped = server.transact(async |club| club.adjudicate(id, ruling).await).await?;
        }
        ForOne::Extend { time, .. } => server.transact(async |club| club.extend(id, *time).await).await?,
        ForOne::Reopen(_) => rerated = Some(server.transact(async |club| club.reopen(id).await).await?),
        ForOne::Abandon { yes, .. } => server.transact(async |club| club.abandon(id, kind, *yes).await).await?,
    }
    let board = server.store.read().await?.board(id).await?;
    let mut output = show(server, &board).await?;
    if !dropped.is_empty() {
        output.text +=
            &format!("\nThese moves did not replay, and were dropped: {}", dropped.join(", ").escape_debug());
        output.json["dropped"] = dropped.into();
    }
    if let Some(rerated) = rerated {
        output.text += "\nThe game is open again, and its players are told.\n";
        output.text.extend(rerated.iter().map(describe));
        output.json["ratings"] = serde_json::to_value(rerated)?;
    }
    Ok(output)
}

fn describe(Rerated { handle, rating, taken_back }: &Rerated) -> String {
    match taken_back {
        true => format!("The rating of {handle} is back at {rating:.0}.\n"),
        false => {
            format!("The rating of {handle} stays at {rating:.0}: the game ended before rating changes were kept.\n")
        }
    }
}

impl Adjudication {
    fn ruling(&self, board: &Board) -> Result<Ruling> {
        let Some(winner) = &self.winner else { return Ok(if self.draw { Ruling::Draw } else { Ruling::Cancel }) };
        let seat = board.seats().find(|&seat| board.handle(seat).eq_ignore_ascii_case(winner));
        seat.map(Ruling::Win).with_context(|| {
            format!("{winner} does not play there; choose {}", board.handles(board.seats()).join(" or "))
        })
    }
}

async fn show(server: &Server, board: &Board) -> Result<Output> {
    let (game, now) = (board.observe(Viewer::Public), server.now());
    let heartbeat = server.store.read().await?.heartbeat().await?;
    let (club, held) =
        (heartbeat.club_time_now(now), if heartbeat.paused { ", if the clocks resumed now" } else { "" });
    let deadline = board.seats().filter_map(|seat| board.table.clock.deadline(seat)).min();
    let deadline = deadline.map(|deadline| (now + (deadline - club)).utc());
    let stage = match board.table.stage {
        Stage::Unproved { .. } => "unconfirmed",
        Stage::Invited { .. } => "invited",
        Stage::Playing => "playing",
        Stage::Over { .. } => "over",
    };
    let moves: Vec<_> = game.log().iter().filter_map(|(_, action)| action.notation()).collect();
    let (players, to_move, result) =
        (board.handles(board.seats()), board.to_move().map(|seat| board.handle(seat)), board.result());
    let options = game.options().words(game.kind().about.options);
    let facts = fields([
        ("Board", format!("{} {} {}", game.kind().about.name, board.number, options.join(" "))),
        ("Players", players.join(" vs ")),
        ("Stage", result.as_ref().map_or(stage.into(), |result| format!("{stage}: {result}"))),
        ("To move", to_move.map_or("nobody".into(), |_| board.handles(board.movers()).join(" and "))),
        ("Deadline", deadline.map_or("none".into(), |deadline| stamp(deadline) + held)),
        ("Moves", moves.join(", ")),
    ]);
    let json = json!({
        "game": game.kind().about.name, "number": board.number, "options": options, "players": players, "stage": stage,
        "private": board.table.terms.private, "plies": game.plies(), "to_move": to_move, "deadline": deadline, "result": result, "moves": moves,
    });
    Output::new(format!("{facts}\n{}", render::english_text(&game.diagram(), &board.handles_by_side(&game))), json)
}

//! `turnpost board`.

use anyhow::{Context, Result};
use serde_json::json;

use super::{Output, fields};
use crate::{
    board::{Board, Stage},
    cli::replay::find_game,
    daemon::Server,
    render,
    service::Ruling,
    span::Span,
    time::stamp,
};

#[derive(clap::Args)]
#[group(id = "board")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print a board and its moves, private or not
    Show(Name),
    /// End a game, and tell its players
    Adjudicate {
        #[command(flatten)]
        name: Name,
        #[command(flatten)]
        verdict: Verdict,
    },
    /// Give the player to move more time
    Extend {
        #[command(flatten)]
        name: Name,
        /// Such as 12h or 3d
        time: Span,
    },
}

#[derive(clap::Args)]
struct Name {
    /// Such as ataxx
    game: String,
    /// Such as 101
    number: i64,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Verdict {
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
    let (Action::Show(name) | Action::Adjudicate { name, .. } | Action::Extend { name, .. }) = &args.action;
    let Name { game, number } = name;
    let id = server.store.read().await?.board_numbered(find_game(game)?, *number).await?;
    let id = id.with_context(|| {
        format!("there is no {game} board {number}; `turnpost player show` lists a player's boards")
    })?;
    let mut dropped = Vec::new();
    match &args.action {
        Action::Show(_) => {}
        Action::Adjudicate { verdict, .. } => {
            let (board, _) = server.store.read().await?.salvage_board(id).await?;
            let ruling = verdict.ruling(&board)?;
            dropped = server.at_desk(async |desk| desk.adjudicate(id, ruling).await).await?;
        }
        Action::Extend { time, .. } => server.at_desk(async |desk| desk.extend(id, *time).await).await?,
    }
    let board = server.store.read().await?.board(id).await?;
    let mut output = show(server, &board).await?;
    if !dropped.is_empty() {
        output.text +=
            &format!("\nThese moves did not replay, and were dropped: {}", dropped.join(", ").escape_debug());
        output.json["dropped"] = dropped.into();
    }
    Ok(output)
}

impl Verdict {
    fn ruling(&self, board: &Board) -> Result<Ruling> {
        let Some(winner) = &self.winner else { return Ok(if self.draw { Ruling::Draw } else { Ruling::Cancel }) };
        let seat = board.seats().find(|&seat| board.handle(seat).eq_ignore_ascii_case(winner));
        seat.map(Ruling::Win).with_context(|| {
            format!("{winner} does not play there; choose {}", board.handles(board.seats()).join(" or "))
        })
    }
}

async fn show(server: &Server, board: &Board) -> Result<Output> {
    let (game, now) = (&board.game, server.now());
    let club = server.store.read().await?.heartbeat().await?.club_time_now(now);
    let deadline = board.table.clock.deadline().map(|deadline| (now + (deadline - club)).utc());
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
        ("To move", to_move.unwrap_or("nobody").into()),
        ("Deadline", deadline.map_or("none".into(), stamp)),
        ("Moves", moves.join(", ")),
    ]);
    let json = json!({
        "game": game.kind().about.name, "number": board.number, "options": options, "players": players, "stage": stage,
        "private": board.table.terms.private, "plies": game.plies(), "to_move": to_move, "deadline": deadline, "result": result, "moves": moves,
    });
    Output::new(format!("{facts}\n{}", render::text(&game.diagram(None), &board.handles_by_side(game))), json)
}

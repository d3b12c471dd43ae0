//! `turnpost verify`.

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::json;

use super::Output;
use crate::{board::BoardId, daemon::Server, store::Db};

/// A snapshot is held for only so many boards, since it keeps `serve` from emptying the WAL.
const BOARDS_PER_SNAPSHOT: u32 = 500;

pub async fn run(server: &Server) -> Result<Output> {
    let damage = server.store.read().await?.damage().await;
    let mut problems = damage.unwrap_or_else(|error| vec![format!("{error:#}")]);
    let boards = if problems.is_empty() { replay_all(server, &mut problems).await? } else { 0 };
    let text = if problems.is_empty() {
        format!("The database is sound, and every board replays ({boards} in all).")
    } else {
        format!("{}\nThe database is damaged. Stop the server and restore the latest backup.", problems.join("\n"))
    };
    Ok(Output { success: problems.is_empty(), ..Output::new(text, json!({ "boards": boards, "problems": problems }))? })
}

async fn replay_all(server: &Server, problems: &mut Vec<String>) -> Result<u64> {
    let progress = ProgressBar::new(server.store.read().await?.counts().await?.boards.try_into()?);
    let mut last = 0;
    loop {
        let mut db = server.store.read().await?;
        let ids = db.board_ids_after(last, BOARDS_PER_SNAPSHOT).await?;
        if ids.is_empty() {
            let boards = progress.position();
            progress.finish_and_clear();
            return Ok(boards);
        }
        for id in ids {
            problems.extend(problem_with(&mut db, id).await);
            progress.inc(1);
            last = id;
        }
    }
}

async fn problem_with(db: &mut Db, id: BoardId) -> Option<String> {
    let (board, broken) = match db.salvage_board(id).await {
        Ok(salvaged) => salvaged,
        Err(error) => return Some(format!("the board in row {id}: {error:#}")),
    };
    let name = format!("{} {}", board.game.kind().about.name, board.number);
    match broken {
        None => board.flaw().map(|flaw| format!("{name}: {flaw}")),
        Some(broken) if board.ending().is_some() => Some(broken.to_string()),
        Some(broken) => {
            Some(format!("{broken}; failing a backup, `turnpost board adjudicate {name} --cancel` gives it up"))
        }
    }
}

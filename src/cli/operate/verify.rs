//! `turnpost verify`.

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::json;

use super::Output;
use crate::daemon::Server;

/// A snapshot is held for only so many boards, since it keeps `serve` from emptying the WAL.
const BOARDS_PER_SNAPSHOT: u32 = 500;

pub async fn run(server: &Server) -> Result<Output> {
    let damage = server.store.read().await?.damage().await;
    let mut problems = damage.unwrap_or_else(|error| vec![format!("{error:#}")]);
    let is_file_sound = problems.is_empty();
    let boards = if is_file_sound { replay_all(server, &mut problems).await? } else { 0 };
    let damaged =
        format!("{}\nThe database is damaged. Stop the server and restore the latest backup.", problems.join("\n"));
    let text = match (problems.is_empty(), is_file_sound) {
        (true, _) => format!("The database is sound, and every board replays ({boards} in all)."),
        (false, true) => {
            damaged + "\nOr give up a board that does not replay: `turnpost board adjudicate GAME N --cancel`."
        }
        (false, false) => damaged,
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
            match db.board(id).await {
                Ok(board) => problems.extend(
                    board.flaw().map(|flaw| format!("{} {}: {flaw}", board.game.kind().about.name, board.number)),
                ),
                Err(error) => problems.push(format!("the board in row {id}: {error:#}")),
            }
            progress.inc(1);
            last = id;
        }
    }
}

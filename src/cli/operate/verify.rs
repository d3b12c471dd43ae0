//! `turnpost verify`. It writes nothing to the file that it checks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use indicatif::ProgressBar;
use serde_json::json;

use super::{Output, require_database};
use crate::{
    cli::ConfigFile,
    domain::board::BoardId,
    store::{Db, Store, is_damage, is_environmental},
};

/// A snapshot is held for only so many boards, since it keeps `serve` from emptying the WAL.
const BOARDS_PER_SNAPSHOT: u32 = 500;

#[derive(clap::Args)]
#[group(id = "verify")]
pub struct Args {
    /// A backup to check in place of the database; this needs no configuration
    #[arg(value_name = "FILE")]
    backup: Option<PathBuf>,
}

#[derive(Default)]
pub struct Findings {
    /// If so, any problems are with single boards, tournaments or ladders.
    pub is_file_sound: bool,
    pub boards: u64,
    pub problems: Vec<String>,
}

pub async fn run(file: &ConfigFile, Args { backup }: &Args) -> Result<Output> {
    let (path, what, cure) = match backup {
        Some(backup) => (backup.clone(), "backup", "Do not rely on it."),
        None => {
            let config = file.load()?;
            require_database(&config)?;
            (config.database, "database", "Stop the server, and give the latest backup to `turnpost restore`.")
        }
    };
    let Findings { boards, problems, .. } = examine(&path).await?;
    let text = if problems.is_empty() {
        format!("The {what} is sound, and every board replays ({boards} in all).")
    } else {
        format!("{}\nThe {what} is damaged. {cure}", problems.join("\n"))
    };
    Ok(Output { success: problems.is_empty(), ..Output::new(text, json!({ "boards": boards, "problems": problems }))? })
}

pub async fn examine(path: &Path) -> Result<Findings> {
    let facts = std::fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(facts.is_file(), "{} is not a file; name one that `turnpost backup` made", path.display());
    let examined = async {
        let store = Store::inspect(path).await?;
        let findings = examine_open(&store).await;
        store.close().await;
        findings
    };
    match examined.await {
        Err(fault) if is_damage(&fault) => {
            Ok(Findings { problems: vec![fault.root_cause().to_string()], ..Findings::default() })
        }
        examined => examined.with_context(|| format!("cannot check {}", path.display())),
    }
}

async fn examine_open(store: &Store) -> Result<Findings> {
    let problems = store.read().await?.damage().await?;
    if !problems.is_empty() {
        return Ok(Findings { problems, ..Findings::default() });
    }
    if store.is_current().await? {
        return replay_all(store).await;
    }
    let folder = tempfile::tempdir().context("another version wrote it, so a copy must be upgraded; set TMPDIR")?;
    let path = folder.path().join("copy.db");
    store.backup(&path).await?;
    let upgraded = Store::connect(&path, Utc::now().into()).await?;
    let findings = replay_all(&upgraded).await;
    upgraded.close().await;
    findings
}

async fn replay_all(store: &Store) -> Result<Findings> {
    let progress = ProgressBar::new(store.read().await?.counts().await?.boards.try_into()?);
    let (mut last, mut problems) = (BoardId::default(), store.read().await?.damaged_competitions().await?);
    loop {
        let mut db = store.read().await?;
        let ids = db.board_ids_after(last, BOARDS_PER_SNAPSHOT).await?;
        if ids.is_empty() {
            let boards = progress.position();
            progress.finish_and_clear();
            return Ok(Findings { is_file_sound: true, boards, problems });
        }
        for id in ids {
            problems.extend(problem_with(&mut db, id).await?);
            progress.inc(1);
            last = id;
        }
    }
}

async fn problem_with(db: &mut Db, id: BoardId) -> Result<Option<String>> {
    let problem = match db.salvage_board(id).await {
        Ok((_, Some(broken))) => broken.to_string(),
        Ok((board, None)) => match board.flaw() {
            Some(flaw) => format!("{}: {flaw}", db.board_name(id).await?),
            None => return Ok(None),
        },
        Err(fault) if is_environmental(&fault) => return Err(fault),
        Err(fault) => format!("{} does not load: {}", db.board_name(id).await?, fault.root_cause()),
    };
    Ok(Some(format!("{problem}; failing a backup, `turnpost board abandon {}` gives it up", db.board_name(id).await?)))
}

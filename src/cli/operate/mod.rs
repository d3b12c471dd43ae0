//! The operator's commands. All are safe beside a running `serve`, which sends whatever they queue.

mod board;
mod player;
mod queue;
mod status;
mod verify;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::ConfigFile;
use crate::{config::Config, daemon::Server};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say whether the server is running, and how much is waiting
    Status(Common),
    /// See, retry or drop letters that wait and mail that was set aside
    Queue(With<queue::Args>),
    /// Show, ban or erase a player
    Player(With<player::Args>),
    /// Show, adjudicate or extend a board
    Board(With<board::Args>),
    /// Copy the database to one file, which is all that a restore needs
    Backup(With<Backup>),
    /// Check the database, and replay every board
    Verify(Common),
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    file: ConfigFile,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Args)]
pub struct With<Args: clap::Args> {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    args: Args,
}

#[derive(clap::Args)]
pub struct Backup {
    /// The file to make
    #[arg(value_name = "FILE")]
    to: PathBuf,
}

/// What a command has to say, to a person and to a script.
struct Output {
    text: String,
    json: serde_json::Value,
    success: bool,
}

impl Output {
    fn new(text: impl Into<String>, json: impl Serialize) -> Result<Self> {
        Ok(Self { text: text.into(), json: serde_json::to_value(json)?, success: true })
    }
}

pub async fn run(command: Command) -> Result<ExitCode> {
    let (common, output) = match &command {
        Command::Status(common) => (common, status::run(common.file.load()?).await?),
        Command::Queue(With { common, args }) => {
            (common, common.with_server(async |server| queue::run(server, args).await).await?)
        }
        Command::Player(With { common, args }) => {
            (common, common.with_server(async |server| player::run(server, args).await).await?)
        }
        Command::Board(With { common, args }) => {
            (common, common.with_server(async |server| board::run(server, args).await).await?)
        }
        Command::Backup(With { common, args }) => {
            (common, common.with_server(async |server| backup(server, args).await).await?)
        }
        Command::Verify(common) => (common, common.with_server(verify::run).await?),
    };
    let printed = if common.json { serde_json::to_string_pretty(&output.json)? } else { output.text };
    super::say(printed.trim_end());
    Ok(if output.success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Opening an empty file, such as a failed copy leaves, would make a sound and empty database of it.
fn has_database(config: &Config) -> bool {
    config.database.metadata().is_ok_and(|file| file.len() > 0)
}

impl Common {
    async fn with_server(&self, work: impl AsyncFnOnce(&Server) -> Result<Output>) -> Result<Output> {
        let config = self.file.load()?;
        let database = config.database.display();
        ensure!(
            has_database(&config),
            "there is no database at {database}; `turnpost serve` makes it, or correct `database` in the configuration"
        );
        let server = Server::open_as_guest(config).await?;
        let output = work(&server).await;
        server.store.scrub().await.ok();
        server.store.close().await;
        output
    }
}

async fn backup(server: &Server, Backup { to }: &Backup) -> Result<Output> {
    ensure!(!to.exists(), "{} exists already; name a new file, so that no backup is ever overwritten", to.display());
    server.store.backup(to).await.with_context(|| format!("cannot write {}", to.display()))?;
    let bytes = to.metadata()?.len();
    Output::new(
        format!("Backed up to {} ({bytes} bytes).", to.display()),
        serde_json::json!({ "file": to, "bytes": bytes }),
    )
}

/// Labelled lines, with the values aligned.
fn fields<const N: usize>(fields: [(&str, String); N]) -> String {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    fields.map(|(label, value)| format!("{label:width$}  {value}\n")).concat()
}

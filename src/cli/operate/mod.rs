//! The operator's commands. All but `restore` are safe beside a running `serve`, which sends whatever they queue.

mod backup;
mod board;
mod club;
mod database;
mod ladder;
mod list;
mod output;
mod player;
mod queue;
mod status;
mod tournament;
mod verify;
mod who;

use std::process::ExitCode;

use anyhow::Result;

use self::database::{has_database, require_database};
use self::output::{Output, fields};
use super::ConfigFile;
use crate::daemon::Server;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say whether the server is running, and how much is waiting
    Status(Common),
    /// See, retry or drop letters that wait and mail that was set aside
    Queue(With<queue::Args>),
    /// List, show, trust, ban or erase a player
    Player(With<player::Args>),
    /// List, show, adjudicate, extend, reopen or abandon boards
    Board(With<board::Args>),
    /// List or show the ladders, and add, move or remove a player
    Ladder(With<ladder::Args>),
    /// List, show, open, schedule, start or cancel tournaments
    Tournament(With<tournament::Args>),
    /// Send one mail to every member
    Announce(With<club::Announcement>),
    /// Stop all clocks; moves are still played
    Pause(Common),
    /// Start the clocks again, after `pause` or `restore`
    Resume(Common),
    /// Copy the database to one file, which is all that a restore needs
    Backup(With<backup::Backup>),
    /// Check a backup, put it in the database's place, pause the clocks and tell the players
    Restore(With<backup::Restore>),
    /// Check the database or a backup, and replay every board
    Verify(With<verify::Args>),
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
        Command::Ladder(With { common, args }) => {
            (common, common.with_server(async |server| ladder::run(server, args).await).await?)
        }
        Command::Tournament(With { common, args }) => {
            (common, common.with_server(async |server| tournament::run(server, args).await).await?)
        }
        Command::Announce(With { common, args }) => {
            let text = args.read()?;
            (common, common.with_server(async |server| club::announce(server, &text).await).await?)
        }
        Command::Pause(common) | Command::Resume(common) => {
            let paused = matches!(command, Command::Pause(_));
            (common, common.with_server(async |server| club::set_paused(server, paused).await).await?)
        }
        Command::Backup(With { common, args }) => (common, backup::backup(&common.file.load()?, args).await?),
        Command::Restore(With { common, args }) => (common, backup::restore(common.file.load()?, args).await?),
        Command::Verify(With { common, args }) => (common, verify::run(&common.file, args).await?),
    };
    let printed = if common.json { serde_json::to_string_pretty(&output.json)? } else { output.text };
    super::say(printed.trim_end());
    Ok(if output.success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Common {
    async fn with_server(&self, work: impl AsyncFnOnce(&Server) -> Result<Output>) -> Result<Output> {
        let config = self.file.load()?;
        require_database(&config)?;
        let server = Server::open_as_guest(config).await?;
        let output = work(&server).await;
        server.store.scrub().await.ok();
        server.store.close().await;
        output
    }
}

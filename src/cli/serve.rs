//! `turnpost serve`.

use std::process::ExitCode;

use anyhow::Result;

use super::ConfigFile;
use crate::{
    config::Config,
    daemon::{self, ClubIsElsewhere, Server},
    store::Store,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: ConfigFile,
    /// Start an empty club, even though another has used this mailbox
    #[arg(long)]
    new_club: bool,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let shutdown = daemon::cancelled_by_signal()?;
    let config = args.file.load_with_languages()?;
    let (database, is_new) = (config.database.clone(), !Store::exists(&config.database));
    if args.new_club {
        allow_new_club(config.clone()).await?;
    }
    match daemon::serve(config, shutdown).await {
        Err(fault) if is_new && fault.is::<ClubIsElsewhere>() => {
            Store::remove(&database)?;
            Err(fault)
        }
        ended => ended.map(|()| ExitCode::SUCCESS),
    }
}

async fn allow_new_club(config: Config) -> Result<()> {
    let server = Server::open(config).await?;
    let mut db = server.store.write().await?;
    db.allow_new_club().await?;
    db.commit().await?;
    server.store.close().await;
    Ok(())
}

//! `turnpost demo`: the real server on two Maildirs, and a practice inbox in the browser.

mod draft;
mod guard;
mod mail;
mod post_office;
#[cfg(test)]
mod tests;
mod web;

use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::net::TcpListener;

use self::post_office::PostOffice;
use crate::{config::Config, daemon, domain::address::Address};

/// The page knows this address too.
const SERVER: &str = "games@turnpost.test";
const DEMO_LIMIT: u32 = 10_000;
const COLLECT_EVERY: Duration = Duration::from_millis(50);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port for the practice inbox, on this machine only [default: any free one]
    #[arg(long)]
    port: Option<u16>,
}

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    let shutdown = daemon::cancelled_by_signal()?;
    let port = args.port.unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .with_context(|| format!("cannot listen on port {port}; choose another, or leave out --port"))?;
    let dir =
        tempfile::Builder::new().prefix("turnpost-demo-").tempdir().context("cannot make a temporary directory")?;
    let address: Address = SERVER.parse()?;
    let office = Arc::new(PostOffice::open(address.clone(), dir.path())?);
    let mut config = Config::local(address, dir.path());
    // Someone who is trying everything out is no flood.
    config.limits.refusals_per_sender_per_hour = DEMO_LIMIT;
    config.limits.unproven_per_day = DEMO_LIMIT;
    config.limits.invitations_per_player_per_day = DEMO_LIMIT;

    println!("Your practice inbox is at http://{}/", listener.local_addr()?);
    println!("No mail leaves this machine. Ctrl-C ends the demo and forgets its games.");
    tokio::select! {
        ended = daemon::serve(config, shutdown) => ended?,
        served = axum::serve(listener, web::router(office.clone())) => served?,
        collected = keep_collecting(&office) => collected.context("cannot read the server's mail")?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn keep_collecting(office: &PostOffice) -> std::io::Result<()> {
    loop {
        office.collect()?;
        tokio::time::sleep(COLLECT_EVERY).await;
    }
}

//! `turnpost demo`: the real server on two Maildirs, with its website and a practice inbox in the browser.

mod draft;
mod exhibition;
mod guard;
mod mail;
mod post_office;
#[cfg(test)]
mod tests;
mod web;

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::{response::Redirect, routing::get};
use tokio::net::TcpListener;

use self::post_office::PostOffice;
use crate::{
    config::{Config, Web, read_languages},
    daemon::{self, Server},
    domain::address::Address,
};

/// The page knows this address too.
const SERVER: &str = "games@turnpost.test";
const DEMO_LIMIT: u32 = 10_000;
const COLLECT_EVERY: Duration = Duration::from_millis(50);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port for the practice inbox, on this machine only [default: any free one]
    #[arg(long)]
    port: Option<u16>,
    /// The port for the website, likewise
    #[arg(long)]
    web_port: Option<u16>,
    /// Start with an empty website: the computer players hold no tournaments
    #[arg(long)]
    empty: bool,
    /// A folder that changes messages or adds languages, to try it
    #[arg(long, value_name = "FOLDER")]
    templates: Option<PathBuf>,
}

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    let shutdown = daemon::cancelled_by_signal()?;
    let (listener, website) = (listen(args.port, "--port").await?, listen(args.web_port, "--web-port").await?);
    let inbox = format!("http://{}/", listener.local_addr()?);
    let web = Web {
        requests_per_minute: DEMO_LIMIT,
        practice_inbox: Some(format!("{inbox}#pane=pane-0&link=")),
        ..Web::at(website.local_addr()?)
    };
    let dir =
        tempfile::Builder::new().prefix("turnpost-demo-").tempdir().context("cannot make a temporary directory")?;
    let address: Address = SERVER.parse()?;
    let office = Arc::new(PostOffice::open(address.clone(), dir.path())?);
    let mut config = Config::local(address, dir.path());
    // Someone who is trying everything out is no flood.
    config.limits.refusals_per_sender_per_hour = DEMO_LIMIT;
    config.limits.unproven_per_day = DEMO_LIMIT;
    config.limits.invitations_per_player_per_day = DEMO_LIMIT;
    if let Some(folder) = &args.templates {
        config.languages = read_languages(folder).map_err(anyhow::Error::msg)?;
        config.language = config.languages.english();
    }
    config.web = Some(web.clone());

    println!("Your practice inbox is at {inbox}");
    println!("The club's website is at {}/", web.url);
    println!("No mail leaves this machine. Ctrl-C ends the demo and forgets its games.");
    let routes = web::router(office.clone(), config.clone()).route("/website", get(Redirect::temporary(&web.url)));
    let serving = async {
        let server = Server::open(config).await?.until(shutdown.clone());
        let exhibiting = async {
            if !args.empty
                && let Err(fault) = exhibition::hold(&server).await
                && !shutdown.is_cancelled()
            {
                tracing::warn!("the computer players' tournaments have stopped: {fault:#}");
            }
            std::future::pending().await
        };
        tokio::select! {
            ended = Box::pin(daemon::serve_with(&server, Some(website.into_std()?))) => ended,
            never = Box::pin(exhibiting) => never,
        }
    };
    tokio::select! {
        ended = serving => ended?,
        served = axum::serve(listener, routes) => served?,
        collected = keep_collecting(&office) => collected.context("cannot read the server's mail")?,
    }
    Ok(ExitCode::SUCCESS)
}

async fn listen(port: Option<u16>, option: &str) -> anyhow::Result<TcpListener> {
    let port = port.unwrap_or(0);
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    bound.with_context(|| format!("cannot listen on port {port}; choose another, or leave out {option}"))
}

async fn keep_collecting(office: &PostOffice) -> std::io::Result<()> {
    loop {
        office.collect()?;
        tokio::time::sleep(COLLECT_EVERY).await;
    }
}

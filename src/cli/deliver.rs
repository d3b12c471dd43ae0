//! `turnpost deliver`: one mail on standard input, as from a mail server's pipe.

use std::{
    io::{self, Read},
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::ConfigFile;
use crate::{
    daemon::{ClubIsElsewhere, Mailer, Round, Server},
    mail::inbound::Glance,
    search::review::USUAL_NODES,
    store::{self, Store},
};

/// `EX_TEMPFAIL` in sysexits.h: the mail server keeps the mail and tries again.
const TRY_AGAIN: u8 = 75;
/// The mail server is waiting, so a long run of computer moves is left to `serve` or the next mail.
const BOT_MOVES: usize = 12;
/// So is what remains of the reviews after this long.
const REVIEW_TIME: Duration = Duration::from_secs(30);

/// Fails only if the mail is not stored.
pub async fn run(file: ConfigFile) -> Result<ExitCode> {
    let server = store_mail(file).await?;
    if let Err(fault) = handle_and_send(&server).await {
        tracing::warn!("the mail is stored, and the rest will be tried again: {fault:#}");
    }
    server.store.close().await;
    Ok(ExitCode::SUCCESS)
}

pub fn try_again(fault: anyhow::Error) -> ExitCode {
    eprintln!("turnpost: {}", store::explain(&fault));
    ExitCode::from(TRY_AGAIN)
}

async fn store_mail(file: ConfigFile) -> Result<Server> {
    let config = file.load_with_languages()?;
    let (mut input, mut raw) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(config.limits.message_bytes.try_into()?).read_to_end(&mut raw)?;
    let size = raw.len() + usize::try_from(io::copy(&mut input, &mut io::sink())?)?;
    if !Store::exists(&config.database) && Glance::at(&raw).answers(&config.address) {
        return Err(ClubIsElsewhere::of(&config).into());
    }
    let server = Server::open_for_one_mail(config).await?;
    // A server that is running still goes by the address that it started with.
    if !server.store.is_served()? {
        server.notice_new_address().await?;
    }
    server.receive(&raw, size).await?;
    Ok(server)
}

async fn handle_and_send(server: &Server) -> Result<()> {
    while server.process().await? {}
    if !server.store.is_served()? {
        // An outside engine may be slow, or hang. A fault in sending shows again below.
        if !server.config.engines.is_empty() {
            send(server).await.ok();
        }
        for _ in 0..BOT_MOVES {
            if !server.agenda().await?.has_bot_to_move || !server.think().await? {
                break;
            }
        }
    }
    send(server).await?;
    let (began, mut has_reviewed) = (Instant::now(), false);
    while began.elapsed() < REVIEW_TIME
        && !server.store.is_served()?
        && server.agenda().await?.has_review
        && server.review(USUAL_NODES).await?
    {
        has_reviewed = true;
    }
    if has_reviewed { send(server).await } else { Ok(()) }
}

async fn send(server: &Server) -> Result<()> {
    let mut mailer = Mailer::new(&server.config.outbound);
    loop {
        match server.send(&mut mailer).await? {
            Round::Sent => {}
            Round::Paused(fault) => return Err(fault.into()),
            Round::Idle(_) | Round::Refused(..) | Round::OverQuota => break,
        }
    }
    mailer.close().await;
    Ok(())
}

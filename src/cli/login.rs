//! `turnpost login`: the one-time OAuth sign-in.

use std::{net::Ipv4Addr, process::ExitCode, time::Duration};

use anyhow::{Context, Result};
use axum::{Router, http::Uri};
use oauth2::url::Url;
use tokio::{net::TcpListener, sync::mpsc};

use super::{ConfigFile, say};
use crate::{config::Credential, mail::transport::oauth::SignIn};

const PATIENCE: Duration = Duration::from_secs(15 * 60);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: ConfigFile,

    /// The loopback port that the browser is sent back to [default: any free one]
    #[arg(long)]
    port: Option<u16>,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let config = args.file.load()?;
    let with_oauth = config.logins().find_map(|login| match &login.credential {
        Credential::OAuth(settings) => Some((settings, &login.username)),
        Credential::Password(_) => None,
    });
    let (settings, username) = with_oauth.with_context(|| {
        let file = args.file.config.display();
        format!("{file} uses no OAuth, so no sign-in is needed; for OAuth, set oauth = true in place of the password")
    })?;

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port.unwrap_or(0))).await;
    let listener = listener.context("cannot listen for the browser; choose another --port")?;
    // Microsoft ignores the port when it compares redirect addresses only if the host is `localhost`.
    let home = Url::parse(&format!("http://localhost:{}", listener.local_addr()?.port()))?;
    let sign_in = SignIn::begin(settings, username, home.clone());
    say(format!("Open this page in a browser, and sign in as {username}:\n\n{}\n", sign_in.page));
    say("If the browser is on another machine, it ends on a page that cannot load. Paste that page's address here.");

    let (sender, mut answers) = mpsc::channel(8);
    tokio::spawn(axum::serve(listener, landing_page(home, sender.clone())).into_future());
    // A plain thread, since a read of standard input cannot be cancelled and would hold up the runtime's exit.
    std::thread::spawn(move || {
        for line in std::io::stdin().lines().map_while(Result::ok) {
            match Url::parse(line.trim()) {
                Ok(address) => drop(sender.blocking_send(address)),
                Err(_) => eprintln!("That is not an address. Paste all of it, from http://localhost on."),
            }
        }
    });
    let answer = async {
        loop {
            match answers.recv().await {
                Some(address) if !sign_in.is_answered_by(&address) => {
                    eprintln!("That address is not from this sign-in. Open the page above, and try again.");
                }
                answer => return answer,
            }
        }
    };
    let answer = tokio::time::timeout(PATIENCE, answer).await.ok().flatten();
    sign_in.finish(&answer.context("nobody signed in; run `turnpost login` again")?).await?;
    say(format!("Signed in. {} now keeps the sign-in fresh. Next: turnpost check", settings.token_file.display()));
    Ok(ExitCode::SUCCESS)
}

fn landing_page(home: Url, answers: mpsc::Sender<Url>) -> Router {
    let land = move |uri: Uri| {
        let mut address = home.clone();
        address.set_query(uri.query());
        answers.try_send(address).ok();
        async { "Turnpost has the answer. Close this page, and go back to the terminal." }
    };
    Router::new().route("/", axum::routing::get(land))
}

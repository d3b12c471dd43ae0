//! `turnpost init`: writes a first configuration from flags, and asks for what they leave open. It connects to nothing.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::PossibleValuesParser;
use toml::Value;

use super::{ConfigFile, say};
use crate::{
    config::{Config, IMAP, PROVIDERS, Protocol, Provider, Quota, SMTP},
    domain::address::Address,
    store::disk,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: ConfigFile,

    /// The address that players write to
    #[arg(long)]
    address: Option<Address>,

    /// Who hosts it; "local" is a mail server on this machine that pipes to `turnpost deliver`
    #[arg(long, value_parser = PossibleValuesParser::new(providers()), ignore_case = true)]
    provider: Option<String>,

    /// The IMAP server [default port: 993, or 143 with starttls]
    #[arg(long, value_name = "HOST[:PORT]")]
    imap: Option<String>,

    /// The SMTP server [default port: 465, or 587 with starttls]
    #[arg(long, value_name = "HOST[:PORT]")]
    smtp: Option<String>,

    /// How those two encrypt, where the port is not one of the usual five [default: tls]
    #[arg(long, value_parser = ["tls", "starttls"])]
    security: Option<String>,

    /// Trust the authorities in this PEM file, instead of the system's
    #[arg(long, value_name = "FILE")]
    ca_file: Option<PathBuf>,

    /// The name to log in with [default: the address]
    #[arg(long)]
    username: Option<String>,

    /// A file whose first line is the password
    #[arg(long, value_name = "FILE", group = "secret")]
    password_file: Option<PathBuf>,

    /// A shell command that prints the password
    #[arg(long, value_name = "COMMAND", group = "secret")]
    password_command: Option<String>,

    /// An environment variable that holds the password
    #[arg(long, value_name = "NAME", group = "secret")]
    password_env: Option<String>,

    /// Log in with OAuth, as the application with this id
    #[arg(long, value_name = "ID", group = "secret")]
    client_id: Option<String>,

    /// That application's secret, if it has one
    #[arg(long, value_name = "SECRET", requires = "client_id")]
    client_secret: Option<String>,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let file = &args.file.config;
    ensure!(
        file.symlink_metadata().is_err(),
        "{} exists already; edit it, or name another with --config",
        file.display()
    );
    let (text, uses_oauth) = draft(&args)?;
    Config::parse(&text, file).map_err(|error| anyhow!("nothing was written, since it would not load: {error}"))?;
    let write = || {
        file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        disk::create_private(file, text.as_bytes())
    };
    write().with_context(|| format!("cannot write {}", file.display()))?;

    say(format!("Wrote {}, which only you can read. Next:\n", file.display()));
    let flag = if file == Path::new("turnpost.toml") { String::new() } else { format!(" --config {file:?}") };
    for command in ["login", "check", "serve"].into_iter().filter(|&command| uses_oauth || command != "login") {
        say(format!("  turnpost {command}{flag}"));
    }
    Ok(ExitCode::SUCCESS)
}

fn providers() -> impl Iterator<Item = &'static str> {
    PROVIDERS.iter().map(|provider| provider.id).chain(["local", "other"])
}

/// The file's text, and whether it calls for `turnpost login`.
fn draft(args: &Args) -> Result<(String, bool)> {
    let address = match &args.address {
        Some(address) => address.clone(),
        None => ask("The address that players write to", "--address", |answer| Ok(answer.parse::<Address>()?))?,
    };
    let mut text = String::from("# Turnpost's configuration. `turnpost check` tries it.\n");
    text += &(line("address", address.as_str()) + &line("database", "turnpost.db"));
    let id = provider_id(args, &address)?;
    if id == "local" {
        ensure!(
            args.imap.is_none() && args.smtp.is_none() && args.security.is_none(),
            "--provider local reads a pipe and sends to port 25 of this machine; leave out --imap, --smtp and --security, and edit [outbound] afterwards"
        );
        return Ok((
            text + "\n[outbound]\nkind = \"smtp\"\nhost = \"127.0.0.1\"\nport = 25\nsecurity = \"none\"\n",
            false,
        ));
    }

    let provider = PROVIDERS.iter().find(|provider| provider.id == id);
    let security = args.security.as_deref();
    let imap = server(&IMAP, &args.imap, security, provider.map(|known| (known.imap_host, IMAP.tls_port)))?;
    let smtp = server(&SMTP, &args.smtp, security, provider.map(|known| (known.smtp_host, known.smtp_port)))?;
    let client_id = match provider {
        Some(Provider { name, app_password: None, .. }) if args.client_id.is_none() => {
            eprintln!("{name} lets programs in only by OAuth, which takes an application registered with it.");
            Some(ask("That application's client id", "--client-id", |answer| Ok(answer.to_owned()))?)
        }
        _ => args.client_id.clone(),
    };
    let secret = if client_id.is_some() { line("oauth", true) } else { password(args, provider)? };
    let mut login = line("username", args.username.as_deref().unwrap_or(address.as_str())) + &secret;
    if let Some(file) = &args.ca_file {
        login += &line("ca_file", std::path::absolute(file)?.to_string_lossy().as_ref());
    }

    text += &format!("\n[inbound]\nkind = \"imap\"\n{imap}{login}spam_folder = \"auto\"\n");
    text += &format!("\n[outbound]\nkind = \"smtp\"\n{smtp}{login}");
    let quota = Quota::usual(provider, &address);
    if quota != Quota::default() {
        text += "# The provider's usual sending limits for this address. Raise them if your plan allows more.\n";
        let limits = [("per_minute", quota.per_minute), ("per_day", quota.per_day)];
        text.extend(limits.into_iter().filter_map(|(key, limit)| Some(line(key, limit?))));
    }
    text += "# As the day's quota (per_day) runs low, leave out receipts that tell nothing new.\n";
    text += &line("receipts", "auto");
    if let Some(client_id) = &client_id {
        text += &format!("\n[oauth]\n{}", line("client_id", client_id.as_str()));
        text.extend(args.client_secret.as_deref().map(|secret| line("client_secret", secret)));
    }
    Ok((text, client_id.is_some()))
}

fn provider_id(args: &Args, address: &Address) -> Result<String> {
    if let Some(id) = &args.provider {
        return Ok(id.to_lowercase());
    }
    if args.imap.is_some() || args.smtp.is_some() {
        return Ok("other".into());
    }
    if let Some(provider) = PROVIDERS.iter().find(|provider| provider.domains.contains(&address.domain())) {
        return Ok(provider.id.into());
    }
    let choices = providers().collect::<Vec<_>>().join(", ");
    ask(&format!("Who hosts it ({choices})"), "--provider", |answer| {
        let id = providers().find(|id| id.eq_ignore_ascii_case(answer));
        id.map(String::from).with_context(|| format!("not one of {choices}"))
    })
}

/// The lines for one server. A usual port settles its own security.
fn server(
    protocol: &Protocol,
    given: &Option<String>,
    security: Option<&str>,
    known: Option<(&str, u16)>,
) -> Result<String> {
    let usual_port = if security == Some("starttls") { protocol.clear_ports[0] } else { protocol.tls_port };
    let lines = |host: &str, port: u16| {
        let security = match port {
            _ if [IMAP, SMTP].iter().any(|usual| usual.clear_ports.contains(&port)) => "starttls",
            _ if [IMAP.tls_port, SMTP.tls_port].contains(&port) => "tls",
            _ => security.unwrap_or("tls"),
        };
        line("host", host) + &line("port", u32::from(port)) + &line("security", security)
    };
    let read = |answer: &str| match answer.split_once(':') {
        Some((host, port)) => Ok(lines(host, port.parse().ok().context("not a host, or a host:port")?)),
        None => Ok(lines(answer, usual_port)),
    };
    let (flag, name) = (format!("--{}", protocol.kind), protocol.kind.to_uppercase());
    match (given, known) {
        (Some(given), _) => read(given).context(flag),
        (None, Some((host, port))) => Ok(lines(host, port)),
        (None, None) => ask(&format!("The {name} server, with :PORT unless that is {usual_port}"), &flag, read),
    }
}

fn password(args: &Args, provider: Option<&Provider>) -> Result<String> {
    if let Some(file) = &args.password_file {
        return Ok(line("password_file", &*std::path::absolute(file)?.to_string_lossy()));
    }
    if let Some(command) = &args.password_command {
        return Ok(line("password_command", command.as_str()));
    }
    if let Some(name) = &args.password_env {
        return Ok(line("password_env", name.as_str()));
    }
    if let Some(Provider { name, app_password: Some(place), .. }) = provider {
        eprintln!("{name} wants an app password, not the account's own. Make one at {place}.");
    }
    eprint!("The password (not shown): ");
    let terminal = console::Term::stderr();
    let is_typed = io::stdin().is_terminal() && terminal.is_term();
    let password = if is_typed { terminal.read_secure_line()? } else { read_line()?.unwrap_or_default() };
    ensure!(
        !password.is_empty(),
        "no password; type one, or use --password-file, --password-command or --password-env"
    );
    Ok(line("password", password))
}

/// Asks until `read` takes the answer. A script's wrong answer is not asked for again: its next line is for the next
/// question.
fn ask<T>(question: &str, flag: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    loop {
        eprint!("{question}: ");
        let answer = read_line()?.with_context(|| format!("no answer; type one, or give {flag}"))?;
        let outcome = if answer.trim().is_empty() { Err(anyhow!("empty")) } else { read(answer.trim()) };
        match outcome {
            Ok(value) => return Ok(value),
            Err(error) if io::stdin().is_terminal() => eprintln!("That is {error}."),
            Err(error) => bail!("the answer for {flag} is {error}"),
        }
    }
}

fn read_line() -> io::Result<Option<String>> {
    let line = io::stdin().lines().next().transpose();
    if !io::stdin().is_terminal() {
        eprintln!();
    }
    line
}

fn line(key: &str, value: impl Into<Value>) -> String {
    format!("{key} = {}\n", value.into())
}

//! `turnpost check`: tries the configuration for real, and gives the cure for whatever fails.

use std::{
    fmt::Display,
    io::ErrorKind,
    path::Path,
    process::ExitCode,
    time::{Duration, Instant},
};

use chrono::{TimeDelta, Utc};
use futures_util::future::OptionFuture;
use mail_parser::MessageParser;

use super::{ConfigFile, languages, say};
use crate::{
    config::{Config, Credential, IMAP, Inbound, Login, MailServer, Outbound, Password, Quota, SMTP, Security},
    daemon::name_is_taken,
    domain::{address::Address, key::Key, period::Period},
    engines,
    mail::transport::{Cursor, Fault, Fetched, Sink, Source},
    store::{Store, disk},
    text::audit::Severity,
};

/// The least free space that counts as room for the database to grow.
const ROOM: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: ConfigFile,

    /// How long to wait for the test mails to come back
    #[arg(long, default_value = "60s", value_name = "DURATION")]
    wait: Period,
}

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    let config = args.file.load()?;
    let mut report = Checklist::default();
    check_files(&config, &args.file.config, &mut report);
    warn_of_a_high_quota(&config, &report);

    let mut source = config.inbound.as_ref().map(|inbound| Source::new(inbound, config.limits.message_bytes));
    let mut sink = Sink::new(&config.outbound);
    warn_of_silent_ports(&config, &report);
    // Side by side, since a server that never answers takes a minute to give up on.
    let (surveyed, opened) = tokio::join!(OptionFuture::from(source.as_mut().map(Source::survey)), sink.open());
    if let Some((surveyed, inbound)) = surveyed.zip(config.inbound.as_ref()) {
        report.step(surveyed, describe_inbound(inbound)).into_iter().flatten().for_each(|note| report.note(note));
    }
    report.step(opened, describe_outbound(&config.outbound));
    // What goes into a Maildir travels no further, so look for it there.
    if let Outbound::Maildir(path) = &config.outbound {
        source = Some(Source::new(&Inbound::Maildir(path.clone()), config.limits.message_bytes));
    }
    if report.failures == 0 {
        check_round_trip(&config, &mut sink, source, args.wait, &mut report).await;
    }
    sink.close().await;
    check_engines(&config, &mut report).await;

    if report.failures > 0 {
        say("\nPut that right, then run `turnpost check` again.");
        return Ok(ExitCode::FAILURE);
    }
    say("\nAll is well, and `turnpost serve` can run on this.");
    Ok(ExitCode::SUCCESS)
}

#[derive(Default)]
struct Checklist {
    failures: u32,
}

impl Checklist {
    fn step<T>(&mut self, outcome: Result<T, impl Display>, success: impl Display) -> Option<T> {
        outcome.inspect(|_| self.ok(success)).map_err(|failure| self.fail(failure)).ok()
    }

    fn ok(&self, what: impl Display) {
        say(format!("ok      {what}"));
    }

    fn note(&self, what: impl Display) {
        say(format!("note    {what}"));
    }

    fn fail(&mut self, what: impl Display) {
        self.failures += 1;
        say(format!("FAILED  {what}"));
    }
}

fn check_files(config: &Config, file: &Path, report: &mut Checklist) {
    report.ok(format!("{} is sound", file.display()));
    for finding in languages::mistakes(config.languages) {
        if finding.severity == Severity::Fault { report.fail(finding) } else { report.note(finding) }
    }
    let mut secret_files: Vec<_> = (config.logins())
        .filter_map(|login| match &login.credential {
            Credential::Password(Password::Given(_)) => Some(file),
            Credential::Password(Password::File(path)) => Some(path),
            _ => None,
        })
        .collect();
    secret_files.dedup();
    for path in secret_files.into_iter().filter(|path| disk::is_public(path)) {
        report.note(format!("anyone on this machine can read the password; run: chmod 600 {}", path.display()));
    }

    // SQLite also needs to make files beside the database.
    let database = &config.database;
    let trial = database.with_added_extension(format!("check-{}", std::process::id()));
    // Random, since a file system that compresses needs no room for zeros.
    let filler: Vec<u8> = rand::random_iter().take(ROOM).collect();
    let writable = disk::create_private(&trial, &filler).and_then(|()| std::fs::remove_file(&trial));
    let writable = writable.and_then(|()| disk::unless_gone(std::fs::File::options().write(true).open(database)));
    let writable = writable.map_err(|error| {
        let cure = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                "its disk is full, so make room there"
            }
            ErrorKind::ReadOnlyFilesystem => "mount its disk for writing",
            _ => "make its folder, and give that and the file to the user who runs Turnpost",
        };
        format!("cannot write {}: {error}; {cure}", database.display())
    });
    report.step(writable, format!("{} can be written", database.display()));
    if !Store::exists(database) {
        report.note("there is no database there yet, so `turnpost serve` will start an empty club");
    }
}

async fn check_engines(config: &Config, report: &mut Checklist) {
    for engine in &config.engines {
        match is_a_person(&config.database, &engine.name).await {
            Ok(false) => {}
            Ok(true) => report.fail(name_is_taken(&engine.name)),
            Err(fault) => report.note(format!("cannot tell whether a person is called {}: {fault:#}", engine.name)),
        }
        for outcome in engines::try_out(engine) {
            match outcome {
                Ok(opening) => report.ok(opening),
                Err(fault) => report.fail(format!("{fault:#}; see [engines.{}] and docs/engines.md", engine.name)),
            }
        }
    }
}

async fn is_a_person(database: &Path, handle: &str) -> anyhow::Result<bool> {
    if !Store::exists(database) {
        return Ok(false);
    }
    let store = Store::inspect(database).await?;
    let holder = store.read().await?.player_called(handle).await;
    store.close().await;
    Ok(holder?.is_some_and(|player| player.bot.is_none()))
}

fn warn_of_a_high_quota(config: &Config, report: &Checklist) {
    if let Some(most) = Quota::per_day_of_domain(&config.address).filter(|&most| config.quota.per_day > Some(most)) {
        let domain = config.address.domain();
        report.note(format!("{domain} may mail only {most} outsiders a day; set per_day = {most} under [outbound]"));
    }
}

/// A server that expects TLS says nothing until it gets it, so this mistake would look like a hang.
fn warn_of_silent_ports(config: &Config, report: &Checklist) {
    let imap = if let Some(Inbound::Imap(imap)) = &config.inbound { Some(&imap.server) } else { None };
    let smtp = if let Outbound::Smtp(server) = &config.outbound { Some(&**server) } else { None };
    for (section, server, tls_port) in [("inbound", imap, IMAP.tls_port), ("outbound", smtp, SMTP.tls_port)] {
        if server.is_some_and(|server| server.port == tls_port && server.security != Security::Tls) {
            report.note(format!("port {tls_port} will hardly answer without security = \"tls\" under [{section}]"));
        }
    }
}

fn describe_inbound(inbound: &Inbound) -> String {
    match inbound {
        Inbound::Imap(imap) => format!("IMAP: {}, and opened {}", describe(&imap.server), imap.folder),
        Inbound::Maildir(path) => format!("mail is read from the Maildir {}", path.display()),
    }
}

fn describe_outbound(outbound: &Outbound) -> String {
    match outbound {
        Outbound::Smtp(server) => format!("SMTP: {}", describe(server)),
        Outbound::Maildir(path) => format!("mail is written to the Maildir {}", path.display()),
    }
}

fn describe(MailServer { host, port, security, login, .. }: &MailServer) -> String {
    let security = if *security == Security::None { "without encryption" } else { "over verified TLS" };
    let login = login.as_ref().map(|Login { username, .. }| format!(", logged in as {username}"));
    format!("reached {host}:{port} {security}{}", login.unwrap_or_default())
}

/// A mail to ourselves.
struct Probe {
    to: Address,
    /// Stands in the subject, and starts the `Message-ID`.
    mark: String,
    arrived: Option<Vec<u8>>,
}

async fn check_round_trip(
    config: &Config,
    sink: &mut Sink,
    source: Option<Source>,
    wait: Period,
    report: &mut Checklist,
) {
    let own = &config.address;
    let run = format!("check{:016x}", rand::random::<u64>());
    let mut recipients = vec![own.clone()];
    if config.plus_addressing {
        match format!("{}+{}@{}", own.local(), "x".repeat(Key::LENGTH), own.domain()).parse() {
            Ok(tagged) => recipients.push(tagged),
            Err(_) => {
                report.fail("`address` is too long to take a reply key as its plus tag; set plus_addressing = false")
            }
        }
    }
    let mut probes = Vec::new();
    for (number, to) in recipients.into_iter().enumerate() {
        let probe = Probe { to, mark: format!("{run}n{number}"), arrived: None };
        match sink.send(own, &probe.to, probe.mail(own).as_bytes()).await {
            Ok(()) => probes.push(probe),
            Err(error) => {
                let cure = if probe.to == *own { "check `address`, and see the relay's log" } else { probe.cure(own) };
                report.fail(format!("a mail to {} was not taken: {error}; {cure}", probe.to));
                break;
            }
        }
    }
    let Some(mut source) = source.filter(|_| !probes.is_empty()) else {
        if !probes.is_empty() {
            report.ok(format!("test mail to {own} was taken"));
            report.note("with no [inbound], see in the mail server's log that it reached `turnpost deliver`");
        }
        return;
    };

    let mut found = Vec::new();
    match collect(&mut source, &run, &mut probes, wait, &mut found).await {
        Ok(()) if matches!(config.outbound, Outbound::Maildir(_)) && !found.is_empty() => {
            report.ok("test mail was written there; it goes no further, so no round trip was tried");
        }
        Ok(()) => judge(&probes, own, wait, report),
        Err(fault) => report.fail(fault),
    }
    if !found.is_empty() {
        let locators: Vec<_> = found.into_iter().map(|mail| mail.locator).collect();
        report.step(source.erase(&locators).await, "the test mail was erased, as mail with a password will be");
    }
}

/// Waits for the probes. `found` also gets any bounce of them, to be cleaned up.
async fn collect(
    source: &mut Source,
    run: &str,
    probes: &mut [Probe],
    wait: Period,
    found: &mut Vec<Fetched>,
) -> Result<(), Fault> {
    // The mail server's clock may be behind ours.
    let since = Utc::now() - TimeDelta::hours(1);
    let deadline = Instant::now() + wait.delta().to_std().unwrap_or_default();
    let mut cursor = Cursor::default();
    loop {
        let before = cursor.clone();
        for mail in source.find(run, &mut cursor, since).await? {
            let subject =
                MessageParser::new().parse_headers(&mail.raw).and_then(|head| head.subject().map(String::from));
            if let Some(probe) = probes.iter_mut().find(|probe| subject.as_ref() == Some(&probe.subject())) {
                probe.arrived = Some(mail.raw.clone());
            }
            found.push(mail);
        }
        if probes.iter().all(|probe| probe.arrived.is_some()) || Instant::now() >= deadline {
            return Ok(());
        }
        if cursor == before {
            tokio::time::sleep(Duration::from_millis(300)).await;
        }
    }
}

fn judge(probes: &[Probe], own: &Address, wait: Period, report: &mut Checklist) {
    for probe in probes {
        let Some(head) = probe.arrived.as_ref().and_then(|raw| MessageParser::new().parse_headers(raw)) else {
            return report.fail(format!("a mail to {} did not come back in {wait}; {}", probe.to, probe.cure(own)));
        };
        if probe.to == *own {
            report.ok(format!("a mail to {own} came back"));
            if head.message_id() == Some(&probe.id(own)) {
                report.ok("its Message-ID survived");
            } else {
                report.note("its Message-ID was replaced; replies still work, since the key is in three more places");
            }
        } else if head.to().is_some_and(|to| to.contains(probe.to.as_str())) {
            report.ok("a mail with a plus tag came back with its tag");
        } else {
            report
                .note("a plus tag was taken off on the way; replies still work, since the key is in three more places");
        }
    }
}

impl Probe {
    fn subject(&self) -> String {
        format!("Turnpost test {}", self.mark)
    }

    fn id(&self, own: &Address) -> String {
        format!("{}@{}", self.mark, own.domain())
    }

    /// `Auto-Submitted` keeps a running server from answering it.
    fn mail(&self, own: &Address) -> String {
        format!(
            "From: {own}\r\nTo: {}\r\nSubject: {}\r\nDate: {}\r\nMessage-ID: <{}>\r\nAuto-Submitted: auto-generated\r\n\r\n\
             `turnpost check` sent this to try the mailbox. It can be deleted.\r\n",
            self.to,
            self.subject(),
            Utc::now().to_rfc2822(),
            self.id(own),
        )
    }

    fn cure(&self, own: &Address) -> &'static str {
        if self.to == *own {
            "check that `address` is the mailbox under [inbound], and that no filter files its mail elsewhere"
        } else {
            "replies would be lost, so turn on plus addressing at the provider or set plus_addressing = false"
        }
    }
}

//! `turnpost queue`.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Output;
use crate::{
    daemon::Server,
    domain::{
        delivery,
        ids::{LetterId, MailId},
        time::stamp,
    },
    store::{Disposal, MailState, SetAsideMail, WaitingLetter},
};

#[derive(clap::Args)]
#[group(id = "queue")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// The most entries of each kind to list
    #[arg(long, default_value_t = 20, value_name = "N")]
    limit: u32,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Action {
    /// Print a quarantined or ignored mail
    Show { mail: i64 },
    /// Send a letter now, even to a suspended address, or answer a mail that was quarantined or over a limit
    ///
    /// Without a number it takes all, apart from mail that was over a limit and has no command in it.
    Retry { what: QueueItem, number: Option<i64> },
    /// Give up on a letter, or on a mail that was quarantined or over a limit
    Drop { what: QueueItem, number: i64 },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum QueueItem {
    /// One of ours, on its way out
    #[value(alias = "letters")]
    Letter,
    /// One that came in
    #[value(alias = "mails")]
    Mail,
}

pub async fn run(server: &Server, args: &Args) -> Result<Output> {
    match args.action {
        None => list(server, args.limit).await,
        Some(Action::Show { mail }) => show(server, mail).await,
        Some(Action::Retry { what, number }) => retry(server, what, number).await,
        Some(Action::Drop { what, number }) => give_up(server, what, number).await,
    }
}

async fn list(server: &Server, limit: u32) -> Result<Output> {
    let mut db = server.store.read().await?;
    let letters = db.waiting_letters(limit).await?;
    let (quarantined, ignored) =
        (db.mail_in_state("quarantined", limit).await?, db.mail_in_state("ignored", limit).await?);
    let next_try = |letter: &WaitingLetter| letter.due.map(|due| due.max(server.now()).utc());

    let letter_line = |letter: &WaitingLetter| {
        let state = match letter.due {
            None => "given up".into(),
            Some(due) if due <= server.now() => "due (`turnpost status` shows the quota and any trouble)".into(),
            Some(due) => format!("next try {}", stamp(due.utc())),
        };
        let how = if letter.fate == delivery::Fate::Bounced { "it bounced with " } else { "" };
        let failure = letter.failure.as_ref().map(|failure| format!(": {how}{failure}")).unwrap_or_default();
        format!(
            "  letter {} to {}, written {}, {state}{failure}\n",
            letter.id,
            letter.address,
            stamp(letter.created_at.utc())
        )
    };
    let mail_line = |mail: &SetAsideMail| {
        let sender = mail.sender.as_ref().map(|sender| format!(" from {sender}")).unwrap_or_default();
        format!(
            "  mail {}{sender}, arrived {}: {}\n",
            mail.id,
            stamp(mail.arrived_at.utc()),
            mail.reason.as_deref().unwrap_or_default()
        )
    };
    let part =
        |heading: &str, lines: String| format!("{heading}\n{}", if lines.is_empty() { "  none\n" } else { &lines });
    let text = [
        part("Letters not yet sent, or returned", letters.iter().map(letter_line).collect()),
        part("Quarantined mail", quarantined.iter().map(mail_line).collect()),
        part("Ignored mail, the newest first", ignored.iter().map(mail_line).collect()),
    ];

    let letter_json = |letter: &WaitingLetter| {
        let WaitingLetter { id, address, created_at, attempts, event, fate, smtp_code, failure, .. } = letter;
        json!({
            "number": id, "to": address, "event": event, "written": created_at.utc(), "attempts": attempts,
            "next_try": next_try(letter), "fate": fate, "smtp_code": smtp_code, "failure": failure,
        })
    };
    let mails_json = |mails: &[SetAsideMail]| {
        let one = |mail: &SetAsideMail| json!({ "number": mail.id, "from": mail.sender, "arrived": mail.arrived_at.utc(), "reason": mail.reason });
        mails.iter().map(one).collect::<Vec<_>>()
    };
    let letters: Vec<_> = letters.iter().map(letter_json).collect();
    Output::new(
        text.join("\n"),
        json!({ "letters": letters, "quarantined": mails_json(&quarantined), "ignored": mails_json(&ignored) }),
    )
}

async fn show(server: &Server, mail: i64) -> Result<Output> {
    let raw = server.store.read().await?.raw_mail(MailId(mail)).await?;
    let raw = raw.with_context(|| {
        format!(
            "no mail {mail} is kept: handled mail never is, nor ignored mail that is old, large or may hold a password"
        )
    })?;
    // A stranger's escape sequences must not reach the operator's terminal.
    let raw = String::from_utf8_lossy(&raw);
    let text: String = raw.chars().filter(|&c| !c.is_control() || c == '\n' || c == '\t').collect();
    Output::new(text, json!({ "number": mail, "raw": raw }))
}

async fn retry(server: &Server, what: QueueItem, number: Option<i64>) -> Result<Output> {
    let mut db = server.store.write().await?;
    let club = db.heartbeat().await?.club;
    if let (QueueItem::Letter, Some(letter)) = (what, number) {
        db.unsuspend_recipient(LetterId(letter)).await?;
    }
    let (retried, left) = match what {
        QueueItem::Letter => (db.retry_letters(number.map(LetterId), club).await?, db.letters_given_up().await?),
        QueueItem::Mail => (db.retry_mail(number.map(MailId)).await?, 0),
    };
    ensure!(retried > 0 || number.is_none(), not_in_the_queue(what));
    db.commit().await?;
    let mut text = format!("Put back in the queue: {retried}.");
    if number.is_none() && left > 0 {
        text += &format!(" Left, as the address is suspended or stopped: {left}. Naming a letter ends a suspension.");
    }
    Output::new(text, json!({ "retried": retried }))
}

async fn give_up(server: &Server, what: QueueItem, number: i64) -> Result<Output> {
    let mut db = server.store.write().await?;
    match what {
        QueueItem::Letter => ensure!(db.drop_letter(LetterId(number)).await? > 0, not_in_the_queue(what)),
        QueueItem::Mail => {
            ensure!(db.is_set_aside(MailId(number)).await?, not_in_the_queue(what));
            // Nobody has read it, so it may hold a password.
            let disposal = Disposal {
                state: MailState::Ignored,
                reason: "dropped by the operator".into(),
                sender: None,
                secret: true,
            };
            db.dispose_of_mail(MailId(number), &disposal).await?;
        }
    }
    db.commit().await?;
    Output::new("Dropped.", json!({ "dropped": 1 }))
}

fn not_in_the_queue(what: QueueItem) -> &'static str {
    match what {
        QueueItem::Letter => {
            "no letter of that number is waiting, or its recipient said `stop`; `turnpost queue` lists them"
        }
        QueueItem::Mail => {
            "no mail of that number is in quarantine, or was over a limit and is still kept; `turnpost queue` lists them"
        }
    }
}

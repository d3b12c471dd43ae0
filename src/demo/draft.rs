//! What someone wrote on the page, made into the mail that their own client would send.

use lettre::message::{Mailbox, Message, header::ContentType};
use serde::Deserialize;

use super::mail::Mail;
use crate::domain::address::Address;

#[derive(Deserialize)]
pub struct TypedMail {
    from: String,
    text: String,
    #[serde(flatten)]
    heading: Heading,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Heading {
    Reply { answers: usize },
    New { to: String, subject: String },
}

#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    #[error("\"{0}\" is not a mail address like bob@example.org.")]
    Address(String),
    #[error("The mail that this answers is not here. Reload the page.")]
    NoSuchMail,
    #[error("That cannot be made into a mail: {0}.")]
    Mime(#[from] lettre::error::Error),
}

impl TypedMail {
    /// The recipient and the finished mail. A reply answers one of `mails`.
    pub fn finish(self, mails: &[Mail]) -> Result<(Address, Vec<u8>), DraftError> {
        let (sender, from) = mailbox(&self.from)?;
        let id = format!("<{:032x}@{}>", rand::random::<u128>(), sender.domain());
        let message = Message::builder().from(from).message_id(Some(id)).header(ContentType::TEXT_PLAIN);
        let (message, to, text) = match &self.heading {
            Heading::New { to, subject } => (message.subject(subject), to.as_str(), format!("{}\n", self.text)),
            Heading::Reply { answers } => {
                let mail = mails.get(*answers).ok_or(DraftError::NoSuchMail)?;
                let thread = mail.thread();
                let message = message
                    .subject(mail.reply_subject())
                    .in_reply_to(thread.last().cloned().unwrap_or_default())
                    .references(thread.join(" "));
                (message, mail.reply_address(), format!("{}\n\n{}", self.text, mail.quotation()))
            }
        };
        let (recipient, to) = mailbox(to)?;
        Ok((recipient, message.to(to).body(text)?.formatted()))
    }
}

fn mailbox(text: &str) -> Result<(Address, Mailbox), DraftError> {
    let address = text.parse::<Address>().ok();
    let both = address.and_then(|address| Some((address.clone(), Mailbox::new(None, address.as_str().parse().ok()?))));
    both.ok_or_else(|| DraftError::Address(text.into()))
}

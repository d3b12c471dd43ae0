//! What someone wrote on the page, made into the mail that their own client would send.

use lettre::message::{
    Mailbox, Message,
    header::{ContentType, HeaderName, HeaderValue},
};
use serde::Deserialize;

use super::mail::Mail;
use crate::{
    domain::address::Address,
    text::{
        Language,
        phrase::{Phrase, say},
    },
};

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

impl TypedMail {
    /// The recipient and the finished mail. A reply answers one of `mails`.
    pub fn finish(self, mails: &[Mail], language: Language) -> Result<(Address, Vec<u8>), Phrase> {
        let (sender, from) = mailbox(&self.from)?;
        let id = format!("<{:032x}@{}>", rand::random::<u128>(), sender.domain());
        let message = Message::builder().from(from).message_id(Some(id)).header(ContentType::TEXT_PLAIN);
        let message = message
            .raw_header(HeaderValue::new(HeaderName::new_from_ascii_str("Content-Language"), language.code().into()));
        let (message, to, text) = match &self.heading {
            Heading::New { to, subject } => (message.subject(subject), to.as_str(), format!("{}\n", self.text)),
            Heading::Reply { answers } => {
                let mail = mails.get(*answers).ok_or_else(|| say!(demo_mail_gone))?;
                let thread = mail.thread();
                let message = message
                    .subject(mail.reply_subject())
                    .in_reply_to(thread.last().cloned().unwrap_or_default())
                    .references(thread.join(" "));
                (message, mail.reply_address(), format!("{}\n\n{}", self.text, mail.quotation()))
            }
        };
        let (recipient, to) = mailbox(to)?;
        Ok((
            recipient,
            message.to(to).body(text).map_err(|why| say!(demo_bad_mail, why = why.to_string()))?.formatted(),
        ))
    }
}

fn mailbox(text: &str) -> Result<(Address, Mailbox), Phrase> {
    let address = text.parse::<Address>().ok();
    let both = address.and_then(|address| Some((address.clone(), Mailbox::new(None, address.as_str().parse().ok()?))));
    both.ok_or_else(|| say!(demo_bad_address, typed = text))
}

//! From the bytes of a mail to who wrote it, which keys it carries and what they typed. No I/O.

mod auth;
mod body;
mod enclosure;
mod fresh;
mod glance;
mod headers;
mod html;
mod keys;
mod limits;
mod machine;
mod mime;
mod plain;
mod report;
mod row;
mod smime;
mod subject;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;

use sha2::{Digest, Sha256};

use self::{body::BodyRows, headers::Headers, mime::Content, subject::Subject};
pub use self::{
    enclosure::Enclosure,
    fresh::{Fresh, Line},
    glance::Glance,
    limits::{FRESH_LINES, Unreadable},
    report::{Report, ReportedStatus},
    text::{clean, holds_secret, normalise},
};
use crate::{
    domain::{address::Address, key::Key},
    record::import::Recorded,
    text::phrase::Phrase,
};

pub struct Reader<'a> {
    pub own_address: &'a Address,
    /// Whose `Authentication-Results` to believe.
    pub trusted_authserv_id: Option<&'a str>,
    pub message_bytes: usize,
}

#[expect(clippy::large_enum_variant, reason = "nearly every reading is the large one")]
pub enum Reading {
    Person(Mail),
    /// Neither obeyed nor answered. `reason` is for the operator, and holds none of the sender's text.
    Machine {
        reason: String,
        report: Option<Report>,
        from: Option<Address>,
        /// Decoded, to see whether a script has sent a password.
        subject: String,
        text: String,
    },
}

pub struct Mail {
    pub from: Address,
    /// Without its angle brackets, and only if it is safe to put in our `In-Reply-To`.
    pub message_id: Option<String>,
    /// Normalised, less prefixes and tags such as `Re:` and `[EXTERNAL]`.
    pub subject: String,
    pub is_reply: bool,
    /// Its `Content-Language`.
    pub language: Option<String>,
    /// A few candidates, best first.
    pub keys: Vec<Key>,
    /// Our own mail server vouches for the domain in `From`.
    pub authenticated: bool,
    /// The same for every copy of this mail, whichever way it travelled. Not keyed: it can betray a password.
    pub identity: [u8; 32],
    /// If set, there is no fresh text.
    pub unreadable: Option<Unreadable>,
    body: BodyRows,
    attached_record: Option<Result<Recorded, Phrase>>,
    own_address: Address,
}

impl Reader<'_> {
    /// `size` is the size of the whole mail. When that is over the limit, `raw` need only hold the headers.
    pub fn read(&self, raw: &[u8], size: usize) -> Reading {
        let (headers, rest) = Headers::split(raw, limits::HEADER_BYTES);
        let content = if size > self.message_bytes {
            Content::refused(Unreadable::TooLarge { limit: self.message_bytes })
        } else {
            Content::of(&headers, rest)
        };
        let subject = Subject::read(&headers.text("Subject"));
        let from = match machine::person(&headers, &subject, &content, self.own_address) {
            Ok(from) => from,
            Err(machine) => {
                let report = Report::read(&machine, &headers, &content);
                let text = content.texts.first().map_or("", |part| text::searched(&part.text)).to_owned();
                let from = headers.addresses("From").first().and_then(|from| from.parse().ok());
                return Reading::Machine { reason: machine.to_string(), report, from, subject: subject.text, text };
            }
        };
        let (body, unreadable) = BodyRows::read(&content);
        let message_id = headers.first("Message-ID").unwrap_or_default();
        Reading::Person(Mail {
            message_id: safe_message_id(&message_id),
            is_reply: subject.is_reply || ["In-Reply-To", "References"].iter().any(|name| headers.is_filled(name)),
            language: headers.first("Content-Language"),
            keys: keys::of_reply(&headers, &body, &content),
            authenticated: self.trusted_authserv_id.is_some_and(|id| auth::vouches_for(&headers, id, from.domain())),
            identity: identity(&from, &message_id, &headers, &subject.text, &content),
            subject: subject.text,
            own_address: self.own_address.untagged(),
            attached_record: enclosure::attached(&content),
            from,
            unreadable,
            body,
        })
    }
}

impl Mail {
    /// What the sender typed. `sent` is the text part of the mail of ours that the key names.
    pub fn fresh_text(&self, sent: Option<&str>) -> Fresh {
        if self.unreadable.is_some() { Fresh::default() } else { Fresh::of(&self.body, sent, &self.own_address) }
    }

    /// The record of a game that was pasted or attached. `sent` is as for [`Self::fresh_text`].
    pub fn enclosure(&self, sent: Option<&str>) -> Option<Enclosure> {
        let find = || Enclosure::find(self.attached_record.clone(), &self.body, sent, &self.own_address);
        self.unreadable.is_none().then(find)?
    }

    /// All the text of the body that was decoded, quotes too.
    pub fn whole_text(&self) -> String {
        self.body.text.clone()
    }
}

/// The subject and the body can hold a password, so they stay out.
impl fmt::Debug for Reading {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Person(mail) => mail.fmt(out),
            Self::Machine { reason, report, .. } => out.debug_tuple("Machine").field(reason).field(report).finish(),
        }
    }
}

impl fmt::Debug for Mail {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Mail").field("from", &self.from).field("unreadable", &self.unreadable).finish_non_exhaustive()
    }
}

fn safe_message_id(header: &str) -> Option<String> {
    let id = header.split_once('<').and_then(|(_, rest)| rest.split_once('>')).map_or(header, |(id, _)| id);
    let printable = id.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte));
    (printable && (1..=limits::MESSAGE_ID_BYTES).contains(&id.len())).then(|| id.to_owned())
}

fn identity(from: &Address, message_id: &str, headers: &Headers, subject: &str, content: &Content) -> [u8; 32] {
    let mut hash = Sha256::new();
    let mut add = |field: &str| {
        hash.update((field.len() as u64).to_le_bytes());
        hash.update(field);
    };
    add(from.as_str());
    // With no Message-ID, only the date tells a second `games` from a copy of the first.
    add(&if message_id.is_empty() { headers.first("Date").unwrap_or_default() } else { message_id.to_owned() });
    add(&keys::set_by_sender(headers).iter().map(Key::expose).collect::<String>());
    add(subject);
    content.texts.iter().for_each(|part| add(part.text.trim_end()));
    hash.finalize().into()
}

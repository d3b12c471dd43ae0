//! IMAP commands and their answers.
//!
//! async-imap frames and parses the responses. Its typed commands are not used, because they take a closed connection
//! or a `NO` for an empty result, and "no mail" is what lets a clock run out. Here only a tagged `OK` is a success.

use std::{io, panic::AssertUnwindSafe};

use async_imap::imap_proto::{MailboxDatum, Outcome, Response, Status};
use data_encoding::BASE64_NOPAD;
use futures_util::FutureExt;
use tokio::io::AsyncWriteExt;

use crate::{
    domain::delivery::tidy,
    mail::transport::{
        Fault,
        fault::FaultKind,
        peer::{Peer, Stream},
    },
};

pub struct Wire {
    pub peer: Peer,
    client: async_imap::Client<Stream>,
    commands: u64,
    /// An `EXISTS` has come, with whichever command, since this was last cleared.
    pub has_news: bool,
    /// How many mails the selected folder holds.
    pub count: u32,
}

/// How a command ended. The connection is still good.
#[must_use]
pub enum Completion {
    Done,
    /// The server waits for more from us.
    GoOn,
    Refused(String),
}

impl Wire {
    pub fn new(peer: &Peer, stream: Stream) -> Self {
        Self { peer: peer.clone(), client: async_imap::Client::new(stream), commands: 0, has_news: false, count: 0 }
    }

    /// Drops whatever was read ahead in the clear, which anyone on the line could have written.
    pub fn into_stream(self) -> Stream {
        self.client.into_inner()
    }

    /// Runs a command that must succeed, and returns the responses.
    pub async fn demand(&mut self, command: &str) -> Result<Vec<Response<'static>>, Fault> {
        let mut responses = Vec::new();
        let verdict = self.run(command, 1, &mut responses).await?;
        let Completion::Refused(said) = verdict else { return Ok(responses) };
        let verb = command.split(' ').find(|&word| word != "UID").unwrap_or_default();
        let cure = "if this lasts, check that the account may use IMAP and change its folders";
        Err(self.peer.fault(FaultKind::Other, format!("refused {verb} ({}); {cure}", tidy(&said))))
    }

    /// Runs a command whose verdict is all that matters.
    pub async fn ask(&mut self, command: &str) -> Result<Completion, Fault> {
        self.run(command, 1, &mut Vec::new()).await
    }

    /// Runs a command within `steps` times our patience. What has come stays in `responses`, whatever happens next.
    pub async fn run(
        &mut self,
        command: &str,
        steps: u32,
        responses: &mut Vec<Response<'static>>,
    ) -> Result<Completion, Fault> {
        self.commands += 1;
        self.exchange(&format!("{} {command}", self.tag()), steps, responses).await
    }

    /// Goes on with the running command.
    pub async fn go_on(&mut self, line: &str) -> Result<Completion, Fault> {
        self.exchange(line, 1, &mut Vec::new()).await
    }

    async fn exchange(
        &mut self,
        line: &str,
        steps: u32,
        responses: &mut Vec<Response<'static>>,
    ) -> Result<Completion, Fault> {
        let (peer, own_tag) = (self.peer.clone(), self.tag());
        let exchange = async {
            let stream = self.client.get_mut();
            stream.write_all(format!("{line}\r\n").as_bytes()).await.map_err(|_| peer.lost())?;
            stream.flush().await.map_err(|_| peer.lost())?;
            loop {
                let response = self.next().await?;
                let verdict = match &response {
                    Response::Continue(_) => Some(Completion::GoOn),
                    Response::Done { tag, .. } if tag.0 != own_tag => return Err(peer.garbled()),
                    Response::Done { status: Status::Ok, .. } => Some(Completion::Done),
                    Response::Done { outcome, .. } => Some(Completion::Refused(text(outcome).into())),
                    _ => None,
                };
                responses.push(response);
                if let Some(verdict) = verdict {
                    return Ok(verdict);
                }
            }
        };
        peer.within(steps, exchange).await?
    }

    /// The next response, however long it takes. Safe to cancel.
    pub async fn next(&mut self) -> Result<Response<'static>, Fault> {
        // The parser panics on some malformed answers, such as `INTERNALDATE NIL`.
        let read = AssertUnwindSafe(self.client.read_response()).catch_unwind().await;
        // Its error quotes the server's bytes, mail included, so it goes no further.
        let response = match read.map_err(|_| self.peer.garbled())? {
            Ok(Some(data)) => Response::parse(data.borrow_owner()).map(|(_, parsed)| parsed.into_owned()).ok(),
            Err(error) if error.kind() == io::ErrorKind::Other => None,
            Ok(None) | Err(_) => return Err(self.peer.lost()),
        };
        let response = response.ok_or_else(|| self.peer.garbled())?;
        match &response {
            Response::MailboxData(MailboxDatum::Exists(count)) => {
                // Some servers repeat the count with every answer.
                self.has_news |= *count != self.count;
                self.count = *count;
            }
            Response::Expunge(_) => self.count = self.count.saturating_sub(1),
            Response::Data { status: Status::Bye, outcome } => return Err(self.peer.busy(text(outcome))),
            _ => {}
        }
        Ok(response)
    }

    fn tag(&self) -> String {
        format!("t{}", self.commands)
    }
}

fn text<'a>(outcome: &'a Outcome) -> &'a str {
    outcome.information.as_deref().unwrap_or_default()
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn uid_set(uids: &[u32]) -> String {
    uids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

/// A folder's name in the modified UTF-7 of RFC 3501 §5.1.3.
pub fn folder_name(name: &str) -> String {
    let chars: Vec<_> = name.chars().collect();
    let runs = chars.chunk_by(|a, b| a.is_ascii() == b.is_ascii()).map(String::from_iter);
    runs.map(|run| {
        if run.is_ascii() {
            return run.replace('&', "&-");
        }
        let bytes: Vec<_> = run.encode_utf16().flat_map(u16::to_be_bytes).collect();
        format!("&{}-", BASE64_NOPAD.encode(&bytes).replace('/', ","))
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folder_names_match_the_example_in_rfc_3501() {
        assert_eq!(folder_name("~peter/mail/台北/日本語"), "~peter/mail/&U,BTFw-/&ZeVnLIqe-");
        assert_eq!(folder_name("Q&A"), "Q&-A");
    }
}

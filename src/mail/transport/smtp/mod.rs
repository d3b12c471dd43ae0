//! Hands mail to a relay over SMTP (RFC 5321), on one connection that is kept between mails.

mod refusal;
mod session;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use refusal::SmtpStep;
use session::{Session, SessionError};

use super::{Fault, SendError, peer::Peer};
use crate::{
    config::MailServer,
    domain::{
        address::Address,
        delivery::{self, Fate},
    },
};

/// A connection left longer than this may have been forgotten by a router, and finding out would take a time-out.
const KEEP: Duration = Duration::from_secs(120);
const GOODBYE: Duration = Duration::from_secs(1);

pub struct Relay {
    peer: Peer,
    /// With the time of its last use.
    kept: Option<(Session, Instant)>,
    /// The recipient of the last mail, if the connection broke in the middle of it.
    broke_over: Option<Address>,
}

impl Relay {
    pub fn new(server: &MailServer) -> Self {
        Self { peer: Peer::new("SMTP", "outbound", server), kept: None, broke_over: None }
    }

    pub async fn send(&mut self, from: &Address, to: &Address, raw: &[u8]) -> Result<(), SendError> {
        if let Some((mut session, _)) = self.kept.take().filter(|(_, used_at)| used_at.elapsed() < KEEP) {
            match session.send(from, to, raw).await {
                // Closed meanwhile, or its login has run out. None of the mail has gone, so a new try repeats nothing.
                Err((SmtpStep::Sender, _)) => {}
                outcome => return self.settle(session, from, to, outcome).await,
            }
        }
        let mut session = self.connect().await?;
        let outcome = session.send(from, to, raw).await;
        self.settle(session, from, to, outcome).await
    }

    pub async fn open(&mut self) -> Result<(), Fault> {
        self.kept = Some((self.connect().await?, Instant::now()));
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.kept.is_some()
    }

    pub async fn close(&mut self) {
        if let Some((mut session, _)) = self.kept.take() {
            tokio::time::timeout(GOODBYE, session.quit()).await.ok();
        }
    }

    async fn connect(&self) -> Result<Session, Fault> {
        self.peer.log_in(|pass| Session::open(&self.peer, pass)).await
    }

    async fn settle(
        &mut self,
        mut session: Session,
        from: &Address,
        to: &Address,
        outcome: Result<(), (SmtpStep, SessionError)>,
    ) -> Result<(), SendError> {
        let broke_before = self.broke_over.take().is_some_and(|last| last == *to);
        let is_closing = matches!(outcome, Err((_, SessionError::Refused { code: 421, .. })));
        let code_for_us = match outcome {
            Err((SmtpStep::Recipient, _)) if session.is_reusable && !is_closing => session.answer_for(from).await,
            _ => None,
        };
        let outcome = outcome.map_err(|(stage, failure)| match failure {
            SessionError::Refused { code, text } => refusal::judge(&self.peer, stage, code, &text, code_for_us),
            SessionError::Broken(fault) if stage == SmtpStep::Sender => fault.into(),
            // Twice over one mail is that mail's doing, and it must not hold up the others.
            SessionError::Broken(fault) if broke_before => {
                SendError::Failed(delivery::Failure { fate: Fate::Deferred, smtp_code: None, words: fault.to_string() })
            }
            SessionError::Broken(fault) => {
                self.broke_over = Some(to.clone());
                fault.into()
            }
        });
        if session.is_reusable && !is_closing && !matches!(outcome, Err(SendError::Paused(_))) {
            self.kept = Some((session, Instant::now()));
        }
        outcome
    }
}

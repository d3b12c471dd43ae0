//! A logged-in IMAP connection, and the single things that can be done with one.

use std::{collections::HashSet, time::Instant};

use async_imap::imap_proto::{
    Capability, MailboxDatum, MailboxListData, NameAttribute, Outcome, Response, ResponseCode, Status,
};

use super::wire::{Completion, Wire, quoted};
use crate::{
    config::Security,
    domain::delivery::tidy,
    mail::transport::{
        Fault,
        fault::FaultKind,
        peer::{Peer, Stream},
        secret::LoginSecret,
    },
};

pub struct Session {
    pub wire: Wire,
    pub opened_at: Instant,
    /// In upper case.
    capabilities: HashSet<String>,
    selected: Option<Selected>,
}

#[derive(Clone)]
pub struct Selected {
    pub name: String,
    pub validity: u32,
    /// The highest UID that the folder has ever given out, if the server says.
    pub highest: Option<u32>,
}

impl Session {
    pub async fn open(peer: &Peer, pass: Option<LoginSecret>) -> Result<Self, Fault> {
        let socket = peer.dial().await?;
        let security = peer.server.security;
        let stream: Stream = if security == Security::Tls { peer.encrypt(socket).await? } else { Box::new(socket) };
        let mut wire = Wire::new(peer, stream);
        let needs_login = match peer.within(1, wire.next()).await?? {
            Response::Data { status: Status::Ok, .. } => true,
            // PREAUTH rules out STARTTLS, so whoever sits on the line could use it to keep us in the clear.
            Response::Data { status: Status::PreAuth, .. } if security == Security::StartTls => {
                return Err(peer.without_starttls());
            }
            Response::Data { status: Status::PreAuth, .. } => false,
            _ => return Err(peer.garbled()),
        };
        if security == Security::StartTls {
            let Completion::Done = wire.ask("STARTTLS").await? else { return Err(peer.without_starttls()) };
            wire = Wire::new(peer, peer.encrypt(wire.into_stream()).await?);
        }
        let mut session = Self { wire, opened_at: Instant::now(), capabilities: HashSet::new(), selected: None };
        if let Some(pass) = pass.filter(|_| needs_login) {
            session.learn_capabilities().await?;
            session.log_in(&pass).await?;
        }
        session.learn_capabilities().await?;
        if session.can("ID") {
            // NetEase opens no folder for a client that has not named itself.
            let _optional = session.wire.ask(r#"ID ("name" "Turnpost")"#).await?;
        }
        Ok(session)
    }

    pub fn can(&self, capability: &str) -> bool {
        self.capabilities.contains(capability)
    }

    async fn learn_capabilities(&mut self) -> Result<(), Fault> {
        self.capabilities.clear();
        for response in self.wire.demand("CAPABILITY").await? {
            let Response::Capabilities(offered) = response else { continue };
            self.capabilities.extend(offered.iter().filter_map(|capability| match capability {
                Capability::Auth(name) => Some(format!("AUTH={}", name.to_ascii_uppercase())),
                Capability::Atom(name) => Some(name.to_ascii_uppercase()),
                Capability::Imap4rev1 => None,
            }));
        }
        Ok(())
    }

    async fn log_in(&mut self, pass: &LoginSecret) -> Result<(), Fault> {
        // iCloud offers PLAIN, and refuses through it a whole address that LOGIN takes.
        let is_quotable = |text: &str| text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let may_log_in = !self.can("LOGINDISABLED") && is_quotable(&pass.username) && is_quotable(pass.secret.expose());
        let verdict = if pass.is_token {
            self.authenticate("XOAUTH2", pass).await?
        } else if self.can("AUTH=PLAIN") && !may_log_in {
            self.authenticate("PLAIN", pass).await?
        } else if self.can("LOGINDISABLED") {
            Completion::Refused("it takes no passwords on this connection".into())
        } else {
            self.wire.ask(&format!("LOGIN {} {}", quoted(&pass.username), quoted(pass.secret.expose()))).await?
        };
        match verdict {
            Completion::Done => Ok(()),
            Completion::GoOn => Err(self.wire.peer.garbled()),
            // RFC 5530 §3: the server's own trouble, and no judgement of the password.
            Completion::Refused(said) if said.starts_with("[UNAVAILABLE]") => {
                Err(self.wire.peer.busy(&pass.redact(&said)))
            }
            Completion::Refused(said) => Err(self.wire.peer.login_refused(&pass.redact(&said))),
        }
    }

    async fn authenticate(&mut self, mechanism: &str, pass: &LoginSecret) -> Result<Completion, Fault> {
        let mut verdict = self.wire.ask(&format!("AUTHENTICATE {mechanism}")).await?;
        // XOAUTH2 explains a refusal in a second challenge, which wants an empty answer.
        for answer in [pass.sasl().as_str(), ""] {
            if let Completion::GoOn = verdict {
                verdict = self.wire.go_on(answer).await?;
            }
        }
        Ok(verdict)
    }

    pub async fn folders(&mut self) -> Result<Vec<MailboxListData<'static>>, Fault> {
        let folder = |response| match response {
            Response::MailboxData(MailboxDatum::List(folder)) => Some(folder),
            _ => None,
        };
        let listed = self.wire.demand(r#"LIST "" "*""#).await?.into_iter().filter_map(folder);
        Ok(listed.filter(|folder| !folder.name_attributes.contains(&NameAttribute::NoSelect)).collect())
    }

    /// The folder with this special use (RFC 6154).
    pub async fn folder_marked(&mut self, mark: NameAttribute<'static>) -> Result<Option<String>, Fault> {
        let folders = self.folders().await?;
        Ok(folders.into_iter().find(|folder| folder.name_attributes.contains(&mark)).map(|folder| folder.name.into()))
    }

    pub fn selected(&self, name: &str) -> Option<&Selected> {
        self.selected.as_ref().filter(|selected| selected.name == name)
    }

    pub async fn select(&mut self, name: &str) -> Result<Selected, Fault> {
        if let Some(selected) = self.selected(name) {
            return Ok(selected.clone());
        }
        self.selected = None;
        let mut responses = Vec::new();
        if let Completion::Refused(said) = self.wire.run(&format!("SELECT {}", quoted(name)), 2, &mut responses).await?
        {
            // Microsoft 365 takes the login of an account whose IMAP is off, and refuses the next command.
            let cure = "check `folder` under [inbound], and that the account may use IMAP";
            return Err(self
                .wire
                .peer
                .fault(FaultKind::Other, format!("would not open {name:?} ({}); {cure}", tidy(&said))));
        }
        let (mut validity, mut highest) = (None, None);
        for code in codes(&responses) {
            match code {
                ResponseCode::UidValidity(number) => validity = Some(*number),
                ResponseCode::UidNext(next) => highest = next.checked_sub(1),
                _ => {}
            }
        }
        let no_uids =
            || self.wire.peer.fault(FaultKind::Other, format!("gives {name:?} no UIDVALIDITY; use another folder"));
        let selected = Selected { name: name.into(), validity: validity.ok_or_else(no_uids)?, highest };
        self.wire.has_news = true;
        Ok(self.selected.insert(selected).clone())
    }

    /// The UIDs that match, in rising order.
    pub async fn search(&mut self, query: &str) -> Result<Vec<u32>, Fault> {
        let responses = match self.wire.demand(&format!("UID SEARCH {query}")).await {
            // Some servers refuse `*` in an empty folder.
            Err(fault) if fault.kind == FaultKind::Other && self.wire.count == 0 => Vec::new(),
            responses => responses?,
        };
        let found = |response| match response {
            Response::MailboxData(MailboxDatum::Search(uids)) => uids,
            _ => Vec::new(),
        };
        let mut uids: Vec<_> = responses.into_iter().flat_map(found).collect();
        uids.sort_unstable();
        uids.dedup();
        if let Some(Selected { highest: Some(highest), .. }) = &mut self.selected {
            *highest = uids.last().map_or(*highest, |&last| last.max(*highest));
        }
        Ok(uids)
    }

    /// Waits for news of the selected folder, or for `enough`.
    pub async fn idle(&mut self, enough: impl Future<Output = ()>) -> Result<(), Fault> {
        let Completion::GoOn = self.wire.ask("IDLE").await? else {
            self.capabilities.remove("IDLE");
            return Ok(());
        };
        tokio::pin!(enough);
        while !self.wire.has_news {
            tokio::select! {
                response = self.wire.next() => if let Response::Done { .. } = response? {
                    // The server has ended it by itself.
                    self.capabilities.remove("IDLE");
                    return Ok(());
                },
                () = &mut enough => break,
            }
        }
        self.wire.go_on("DONE").await.map(drop)
    }
}

pub fn codes<'a>(responses: &'a [Response<'static>]) -> impl Iterator<Item = &'a ResponseCode<'static>> {
    responses.iter().filter_map(|response| match response {
        Response::Data { outcome: Outcome { code, .. }, .. } | Response::Done { outcome: Outcome { code, .. }, .. } => {
            code.as_ref()
        }
        _ => None,
    })
}

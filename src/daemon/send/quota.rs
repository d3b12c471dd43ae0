//! Chooses the letters of a round, within the provider's limits.

use anyhow::Result;
use chrono::TimeDelta;

use super::{Mailer, Round};
use crate::{
    config::Quota,
    daemon::Server,
    store::{Priority, Queued},
};

/// An urgent letter waits for the round before it, and the relay waits between rounds.
const ROUND: usize = 96;
const LOCAL_ROUND: usize = 256;
const DAY: TimeDelta = TimeDelta::days(1);
const MINUTE: TimeDelta = TimeDelta::minutes(1);

impl Server {
    /// What is due and within the provider's quota, or why there is nothing.
    pub(super) async fn letters_to_send(&self, mailer: &Mailer) -> Result<Result<Vec<Queued>, Round>> {
        let (mut db, now, Quota { per_minute, per_day }) = (self.store.read().await?, self.now(), &self.config.quota);
        let most = match (mailer.proved, mailer.is_local) {
            (false, _) => 1,
            (true, false) => ROUND,
            (true, true) => LOCAL_ROUND,
        };
        let mut due = db.letters_due(now, Priority::Urgent, most).await?;
        let is_backlog = due.get(LOCAL_ROUND - 1).is_some_and(|last| last.priority == Priority::Urgent);
        if is_backlog && per_day.or(*per_minute).is_none() {
            // With no quota to save, receipts follow their turn mails by a round, while the pictures are still at hand.
            due.extend(db.letters_due(now, Priority::Ordinary, most).await?);
        }
        if let Some(quota) = per_day.filter(|_| !due.is_empty()) {
            let sends = db.sends_since(now - DAY, now).await?;
            if sends.0 >= quota {
                return Ok(Err(Round::OverQuota));
            }
            keep_within(&mut due, sends, quota, Quota::unreserved(quota));
            if due.is_empty() {
                return Ok(Err(Round::Idle(Some(now + DAY / 30))));
            }
        }
        if let Some(quota) = per_minute.filter(|_| !due.is_empty()) {
            keep_within(&mut due, db.sends_since(now - MINUTE, now).await?, quota, quota);
            if due.is_empty() {
                return Ok(Err(Round::Idle(Some(now + MINUTE / 30))));
            }
        }
        if !due.is_empty() {
            return Ok(Ok(due));
        }
        let Some(retry) = db.next_retry(now).await? else { return Ok(Err(Round::Idle(None))) };
        Ok(Err(db.refusal_of_all().await?.map_or(Round::Idle(Some(retry)), |refused| Round::Refused(retry, refused))))
    }
}

/// Only urgent letters go beyond `unreserved`, and answers to unproved mail keep to their shares.
fn keep_within(due: &mut Vec<Queued>, (mut sent, mut unproved): (u32, u32), quota: u32, unreserved: u32) {
    due.truncate(quota.saturating_sub(sent) as usize);
    due.retain(|letter| {
        sent += 1;
        unproved += u32::from(letter.priority >= Priority::Unproved);
        match letter.priority {
            Priority::Urgent => true,
            Priority::Ordinary => sent <= unreserved,
            Priority::Unproved => sent <= unreserved && unproved <= Quota::for_unproved(quota),
            Priority::Stranger => sent <= unreserved && unproved <= Quota::for_strangers(quota),
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        config::Config,
        domain::{key::Key, notice::Notice},
        store::NewLetter,
    };

    /// How many urgent and ordinary letters, in that order, make the first round when 300 of each wait.
    async fn first_round(relay: &str) -> Vec<usize> {
        let folder = tempfile::tempdir().unwrap();
        let settings = format!("address = 'games@example.org'\n[outbound]\nkind = 'smtp'\n{relay}");
        let server =
            Server::open(Config::parse(&settings, &folder.path().join("turnpost.toml")).unwrap()).await.unwrap();
        let notice: Notice = serde_json::from_str(r#"{"style": "plain", "is_answer": false, "sections": []}"#).unwrap();
        let mut db = server.store.write().await.unwrap();
        for (number, priority) in (0..600).zip([Priority::Ordinary, Priority::Urgent].into_iter().cycle()) {
            let (key, address) = (Key::random(&mut rand::rng()), &format!("p{number}@example.org").parse().unwrap());
            let letter =
                NewLetter { key, address, player: None, notice: &notice, question: None, priority, farewell: false };
            let club = db.heartbeat().await.unwrap().club;
            db.add_letter(letter, server.now(), club).await.unwrap();
        }
        db.commit().await.unwrap();
        let mailer = Mailer { proved: true, ..Mailer::new(&server.config.outbound) };
        let due = server.letters_to_send(&mailer).await.unwrap().ok().unwrap();
        assert_eq!(due[0].priority, Priority::Urgent);
        due.chunk_by(|one, next| one.priority == next.priority).map(<[_]>::len).collect()
    }

    #[tokio::test]
    async fn receipts_join_a_backlog_of_turns_only_on_a_local_relay_without_a_quota() {
        assert_eq!(first_round("host = 'localhost'").await, [256, 256]);
        assert_eq!(first_round("host = 'localhost'\nper_day = 5000").await, [256]);
        assert_eq!(first_round("host = 'mail.example.org'").await, [96]);
    }
}

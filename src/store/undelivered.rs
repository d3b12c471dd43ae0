//! Letters that did not arrive: their failures, their way back into the outbox, and what they say about the relay.

use anyhow::Result;
use sqlx::{FromRow, types::Json};

use super::{Db, Queued};
use crate::domain::{
    address::Address,
    delivery::{Failure, Fate},
    ids::LetterId,
    time::{ClubTime, WallTime},
};

/// The members' letters that wait for another try. A stranger can name any address, so theirs say nothing about us.
#[derive(Debug, FromRow)]
pub struct Undelivered {
    pub letters: u32,
    pub players: u32,
    /// The rest is about the oldest of them.
    pub id: LetterId,
    pub created_at: WallTime,
    pub failure: String,
}

impl Db {
    /// Records a failed attempt. Without a time to try again, the letter stays only for the operator to see.
    pub async fn letter_failed(&mut self, letter: &Queued, failure: &Failure, retry: Option<WallTime>) -> Result<()> {
        if letter.farewell && retry.is_none() {
            return self.forget_letter(letter).await;
        }
        let sql =
            "UPDATE outbox SET attempts = attempts + 1, bounces = bounces + $2, smtp_code = $3, failure = $4, due = $5
                   WHERE letter_id = $1;
                   UPDATE letters SET fate = $6 WHERE id = $1";
        let Failure { fate, smtp_code, words } = failure;
        run!(self, sql, letter.id, *fate == Fate::Bounced, smtp_code, words, retry, fate);
        Ok(())
    }

    pub async fn set_fate(&mut self, letter: LetterId, fate: Fate) -> Result<()> {
        run!(self, "UPDATE letters SET fate = $2 WHERE id = $1", letter, fate);
        Ok(())
    }

    /// Puts a letter that was sent back into the outbox. Returns the club time at which it left, if a copy was kept.
    pub async fn take_back_letter(&mut self, id: LetterId) -> Result<Option<ClubTime>> {
        let sql =
            "INSERT INTO outbox (letter_id, address, priority, notice, farewell, queued_at, attempts, bounces, due)
                   SELECT id, address, priority, notice, 0, queued_at, bounces, bounces, 0
                   FROM sent_letters CROSS JOIN letters ON id = letter_id WHERE letter_id = $1";
        run!(self, sql, id);
        Ok(values!(fetch_optional, self, "DELETE FROM sent_letters WHERE letter_id = $1 RETURNING sent_at", id))
    }

    pub async fn queued_letter(&mut self, id: LetterId) -> Result<Option<Queued>> {
        let sql =
            "SELECT id, key, outbox.address, player_id, notice, priority, farewell, created_at, queued_at, attempts,
                          bounces, fate, due
                   FROM outbox CROSS JOIN letters ON id = letter_id WHERE letter_id = $1";
        Ok(rows!(fetch_optional, self, sql, id))
    }

    /// When the last of the bounced letters to an address is due to go again.
    pub async fn last_resend_due(&mut self, address: &Address) -> Result<Option<WallTime>> {
        Ok(values!(fetch_one, self, "SELECT max(due) FROM outbox WHERE address = $1 AND bounces > 0", address))
    }

    /// Those that are still on their way stay, unless they are invitations, which name their challenger's address.
    pub(super) async fn forget_copies(&mut self, letters: &[LetterId]) -> Result<()> {
        let sql = "DELETE FROM sent_letters WHERE letter_id IN (SELECT value FROM json_each($1));
                   UPDATE letters SET fate = 'dropped' WHERE id IN (SELECT letter_id FROM outbox)
                   AND id IN (SELECT value FROM json_each($1)) AND event = 'invitation';
                   DELETE FROM outbox WHERE letter_id IN (SELECT value FROM json_each($1))
                   AND (due IS NULL OR (SELECT fate FROM letters WHERE id = letter_id) = 'dropped')";
        run!(self, sql, Json(letters));
        Ok(())
    }

    /// Forgets the copies of some letters sent before this club time, and says whether there are more.
    pub async fn prune_sent_letters(&mut self, cutoff: ClubTime) -> Result<bool> {
        let sql = "DELETE FROM sent_letters WHERE letter_id IN (SELECT letter_id FROM sent_letters WHERE sent_at < $1 LIMIT 1000)";
        Ok(run!(self, sql, cutoff) > 0)
    }

    /// Those among the letters after this one that have one of these fates.
    pub async fn undelivered(&mut self, after: LetterId, fates: &[Fate]) -> Result<Option<Undelivered>> {
        // Beside `min`, SQLite takes the bare columns from the row that has the minimum.
        let sql = "SELECT count(*) AS letters, count(DISTINCT player_id) AS players, min(letter_id) AS id, created_at, failure
                   FROM outbox CROSS JOIN letters ON letters.id = letter_id CROSS JOIN players ON players.id = player_id
                   WHERE letter_id > $1 AND outbox.due IS NOT NULL AND failure IS NOT NULL AND proved
                   AND fate IN (SELECT value FROM json_each($2)) HAVING count(*) > 0";
        Ok(rows!(fetch_optional, self, sql, after, Json(fates)))
    }

    /// What the relay has turned down, if that is the mail of two players or more, and it has taken no later letter.
    pub async fn refusal_of_all(&mut self) -> Result<Option<Undelivered>> {
        let taken = self.newest_letter_taken().await?;
        Ok(self.undelivered(taken, &[Fate::Deferred, Fate::Refused]).await?.filter(|refused| refused.players > 1))
    }

    /// By the relay, whatever became of it then.
    pub async fn newest_letter_taken(&mut self) -> Result<LetterId> {
        let sql = "SELECT id FROM letters WHERE fate IN ('sent', 'bounced') ORDER BY id DESC LIMIT 1";
        let newest: Option<LetterId> = values!(fetch_optional, self, sql);
        Ok(newest.unwrap_or_default())
    }

    /// The newest letter that left before this club time, and has not come back.
    pub async fn newest_letter_out_since(&mut self, club: ClubTime) -> Result<LetterId> {
        let sql = "SELECT letter_id FROM sent_letters NOT INDEXED WHERE sent_at < $1 ORDER BY letter_id DESC LIMIT 1";
        let newest: Option<LetterId> = values!(fetch_optional, self, sql, club);
        Ok(newest.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

    use super::*;
    use crate::{domain::notice::NoticeKind, store::Store};

    /// Beside the one letter that the release left unsent.
    const FAILURES: &str = r#"
        CREATE TEMP TABLE failed (id, address, events, due, failure);
        INSERT INTO failed VALUES
            (901, 'a@example.org', '"receipt"}, {"event": "confirm"}, {"event": "info"', 5, '450 4.2.0 Greylisted'),
            (902, 'b@example.org', '"game-over"', NULL, '552 5.2.2 Full'),
            (903, 'c@example.org', '"invitation"', NULL, '550 5.1.1 Unknown'),
            (904, 'd@example.org', 'damaged', 5, 'it could not be worded: expected value');
        INSERT INTO muted VALUES ('c@example.org', 'bounced');
        INSERT INTO letters (id, key, address, positions, text, created_at) SELECT id, id, address, '[]', '', 0 FROM failed;
        INSERT INTO outbox SELECT id, address, 1, '{"sections": [{"event": ' || events || '}]}', 0, 0, 1, due, failure FROM failed"#;

    #[tokio::test]
    async fn the_first_releases_outbox_gets_its_events_fates_and_codes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("turnpost.db");
        std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/releases/0.1.0/turnpost.db"), &path).unwrap();
        let mut old = SqliteConnectOptions::new().filename(&path).connect().await.unwrap();
        sqlx::raw_sql(FAILURES).execute(&mut old).await.unwrap();
        old.close().await.unwrap();

        let mut db = Store::open(&path, WallTime(0)).await.unwrap().read().await.unwrap();
        let letters = db.waiting_letters(9).await.unwrap();
        assert_eq!(
            letters.iter().map(|letter| (letter.event, letter.fate, letter.smtp_code)).collect::<Vec<_>>(),
            [
                (Some(NoticeKind::Info), Fate::Queued, None),
                (Some(NoticeKind::Confirm), Fate::Deferred, Some(450)),
                (Some(NoticeKind::GameOver), Fate::Refused, Some(552)),
                (Some(NoticeKind::Invitation), Fate::NoMailbox, Some(550)),
                (None, Fate::Queued, None),
            ]
        );
        assert_eq!(db.letter(LetterId(1)).await.unwrap().unwrap().fate, Fate::Sent);
    }
}

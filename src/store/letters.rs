//! Mail that goes out. A letter is what its key stands for, and it has a row in the outbox until it is sent.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use sqlx::{FromRow, types::Json};

use super::{Db, Store};
use crate::domain::{
    address::Address,
    board::{BoardId, Version},
    delivery::Fate,
    ids::LetterId,
    key::Key,
    notice::{Notice, NoticeKind},
    player::PlayerId,
    question::Question,
    time::{ClubTime, WallTime},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, sqlx::Type)]
#[repr(i32)]
pub enum Priority {
    /// A game waits for it.
    Urgent = 0,
    Ordinary = 1,
    /// An answer to unproved mail from a member.
    Unproved = 2,
    /// An answer to unproved mail from anyone else.
    Stranger = 3,
}

pub struct NewLetter<'a> {
    pub key: Key,
    pub address: &'a Address,
    pub player: Option<PlayerId>,
    pub notice: &'a Notice,
    pub question: Option<&'a Question>,
    pub priority: Priority,
    /// The last letter to someone who has signed off.
    pub farewell: bool,
}

#[derive(Clone, Debug, FromRow)]
pub struct Letter {
    pub id: LetterId,
    pub address: Address,
    pub player_id: Option<PlayerId>,
    pub board_id: Option<BoardId>,
    #[sqlx(json)]
    pub positions: Vec<(BoardId, Option<Version>)>,
    #[sqlx(json(nullable))]
    pub question: Option<Question>,
    /// Unknown for the letters of the first release.
    pub event: Option<NoticeKind>,
    /// It is a turn mail, or a digest that stands in for one.
    pub asks_move: bool,
    pub fate: Fate,
    /// The code of its language, if that was not left to the club.
    pub language: Option<String>,
    pub created_at: WallTime,
}

#[derive(Clone, Debug, FromRow)]
pub struct Queued {
    pub id: LetterId,
    pub key: Key,
    pub address: Address,
    pub player_id: Option<PlayerId>,
    /// As JSON, so that one which no longer parses holds up only itself.
    pub notice: String,
    pub priority: Priority,
    pub farewell: bool,
    pub created_at: WallTime,
    pub queued_at: ClubTime,
    pub attempts: u32,
    pub bounces: u32,
    pub fate: Fate,
    /// `None` once given up.
    pub due: Option<WallTime>,
}

impl Store {
    /// The text of the letter of each key that has one. That of a letter which is unsent or old is empty.
    pub async fn texts_keyed(&self, keys: impl Iterator<Item = &Key>) -> Result<HashMap<String, String>> {
        let sql = "SELECT letters.key, coalesce(text, '') FROM json_each($1) CROSS JOIN letters ON letters.key = value";
        let keys: Vec<_> = keys.map(Key::expose).collect();
        Ok(sqlx::query_as(sql).bind(Json(keys)).fetch_all(&self.readers).await?.into_iter().collect())
    }
}

impl Db {
    pub async fn add_letter(&mut self, letter: NewLetter<'_>, now: WallTime, club: ClubTime) -> Result<LetterId> {
        let NewLetter { key, address, player, notice, question, priority, farewell } = letter;
        let listed =
            notice.sections.iter().flat_map(|section| &section.listed).map(|&(id, version)| (id, Some(version)));
        let positions: Vec<_> = listed.chain(notice.boards().map(|view| (view.id, view.version))).collect();
        let board = notice.board().map(|view| view.id);
        // A recipient's mail goes in order, so what stands ahead of an urgent letter is now urgent too.
        let sql = "UPDATE outbox SET priority = 0 WHERE $8 = 0 AND address = $2 AND priority = 1;
                   INSERT INTO letters (key, address, player_id, board_id, positions, question, text, created_at, event,
                                        asks_move, fate, language)
                   VALUES ($1, $2, $3, $4, $5, $6, '', $7, $12, $13, 'queued', $14);
                   INSERT INTO outbox (letter_id, address, priority, notice, farewell, queued_at, due)
                   VALUES (last_insert_rowid(), $2, $8, $9, $10, $11, 0)";
        let (event, asks_move, language) = (notice.event(), !notice.turns().is_empty(), notice.language.as_deref());
        let (positions, question, notice) = (Json(positions), question.map(Json), Json(notice));
        Ok(LetterId(insert!(
            self, sql, key, address, player, board, positions, question, now, priority, notice, farewell, club, event,
            asks_move, language
        )))
    }

    /// The letter that the first genuine one of these keys belongs to.
    pub async fn letter_keyed(&mut self, keys: &[Key]) -> Result<Option<Letter>> {
        for key in keys {
            if let Some(letter) = rows!(fetch_optional, self, "SELECT * FROM letters WHERE key = $1", key) {
                return Ok(Some(letter));
            }
        }
        Ok(None)
    }

    pub async fn letter(&mut self, id: LetterId) -> Result<Option<Letter>> {
        Ok(rows!(fetch_optional, self, "SELECT * FROM letters WHERE id = $1", id))
    }

    /// A letter's key and address, unless `reset password` has revoked it.
    pub async fn unrevoked_letter(&mut self, id: LetterId) -> Result<Option<(Key, Address)>> {
        let sql = "SELECT key, address FROM letters LEFT JOIN players ON players.id = player_id
                   WHERE letters.id = $1 AND letters.id > coalesce(revoked_through, 0)";
        Ok(rows!(fetch_optional, self, sql, id))
    }

    pub async fn newest_letter(&mut self) -> Result<LetterId> {
        Ok(values!(fetch_one, self, "SELECT coalesce(max(id), 0) FROM letters"))
    }

    pub async fn close_question(&mut self, letter: LetterId) -> Result<()> {
        run!(self, "UPDATE letters SET question = NULL WHERE id = $1", letter);
        Ok(())
    }

    /// What may be sent now, from priority `from` down. A letter waits for the earlier ones to its address, except that
    /// answers to unproved mail and letters that were refused or bounced hold up nothing else. A turn mail does not wait
    /// behind a failure either, since only a failure of its own stops the clock.
    pub async fn letters_due(&mut self, now: WallTime, from: Priority, most: usize) -> Result<Vec<Queued>> {
        // No retry is put off by more than a day, or five after a bounce. One that seems to be was set before the system
        // clock went back.
        let sql = "SELECT id, key, own.address, player_id, notice, priority, farewell, created_at, queued_at, attempts,
                          bounces, fate, due
                   FROM outbox AS own INDEXED BY outbox_order CROSS JOIN letters ON id = letter_id
                   WHERE priority >= $3 + 0 AND due IS NOT NULL AND (due <= $1 OR due > $1 + iif(bounces, 5, 1) * 86400000)
                   AND (NOT EXISTS (
                       SELECT 1 FROM outbox AS earlier WHERE earlier.address = own.address AND earlier.letter_id < own.letter_id
                       AND earlier.due IS NOT NULL AND earlier.priority <= max(own.priority, 1)
                       AND earlier.bounces = 0 AND coalesce(earlier.smtp_code, 0) < 500)
                   OR asks_move AND EXISTS (
                       SELECT 1 FROM outbox AS earlier WHERE earlier.address = own.address AND earlier.letter_id < own.letter_id
                       AND earlier.due > $1 AND (SELECT fate FROM letters WHERE id = earlier.letter_id) = 'deferred'))
                   ORDER BY priority, letter_id LIMIT $2 + 0";
        Ok(rows!(fetch_all, self, sql, now, i64::try_from(most)?, from))
    }

    /// When the first letter that has been put off is due again.
    pub async fn next_retry(&mut self, now: WallTime) -> Result<Option<WallTime>> {
        Ok(values!(fetch_one, self, "SELECT min(due) FROM outbox WHERE due > $1", now))
    }

    /// Whether a turn mail or a digest about this board has yet to be offered to the relay.
    pub async fn is_turn_mail_untried(&mut self, address: &Address, board: BoardId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM outbox CROSS JOIN letters ON id = letter_id
                   WHERE outbox.address = $1 AND due IS NOT NULL AND asks_move AND fate = 'queued'
                   AND $2 IN (SELECT value ->> 0 FROM json_each(positions)))";
        Ok(values!(fetch_one, self, sql, address, board))
    }

    /// Takes letters out of the outbox at this club time, and keeps a copy and the text of each.
    /// Returns those that stay there instead, because they have bounced already.
    pub async fn letters_sent(
        &mut self,
        sent: impl IntoIterator<Item = (&Queued, &str)>,
        club: ClubTime,
    ) -> Result<Vec<LetterId>> {
        let (mut texts, mut bounces) = (BTreeMap::new(), BTreeMap::new());
        for (letter, text) in sent {
            if letter.farewell {
                self.forget_letter(letter).await?;
            } else {
                texts.insert(letter.id, text);
                bounces.insert(letter.id, letter.bounces);
            }
        }
        let sql = "INSERT INTO sent_letters SELECT letter_id, priority, notice, queued_at, $3, bounces
                   FROM json_each($2) AS sent CROSS JOIN outbox ON letter_id = 0 + sent.key WHERE bounces = sent.value;
                   DELETE FROM outbox WHERE letter_id IN (SELECT 0 + key FROM json_each($2))
                   AND EXISTS (SELECT 1 FROM sent_letters WHERE letter_id = outbox.letter_id);
                   UPDATE letters SET text = sent.value,
                       fate = iif(EXISTS (SELECT 1 FROM sent_letters WHERE letter_id = letters.id), 'sent', fate)
                   FROM json_each($1) AS sent WHERE letters.id = 0 + sent.key;
                   SELECT letter_id FROM outbox WHERE letter_id IN (SELECT 0 + key FROM json_each($2))";
        Ok(values!(fetch_all, self, sql, Json(texts), Json(bounces), club))
    }

    pub(super) async fn forget_letter(&mut self, letter: &Queued) -> Result<()> {
        run!(self, "DELETE FROM letters WHERE id = $1", letter.id);
        self.request_scrub().await
    }

    /// Puts a letter off for a fault of our own, and among those that no other waits for.
    pub async fn send_last(&mut self, letter: &Queued, fault: &str, retry: WallTime) -> Result<()> {
        let sql =
            "UPDATE outbox SET priority = $2, attempts = attempts + 1, failure = $3, due = $4 WHERE letter_id = $1";
        run!(self, sql, letter.id, Priority::Unproved, fault, retry);
        Ok(())
    }

    pub async fn count_send(&mut self, now: WallTime, priority: Priority) -> Result<()> {
        run!(self, "DELETE FROM sends WHERE at <= $1 - 86400000 OR at > $1 + 86400000", now);
        run!(self, "INSERT INTO sends VALUES ($1, $2)", now, priority >= Priority::Unproved);
        Ok(())
    }

    /// How many letters went out after `since`, and how many of those answered unproved mail.
    pub async fn sends_since(&mut self, since: WallTime, now: WallTime) -> Result<(u32, u32)> {
        Ok(rows!(
            fetch_one,
            self,
            "SELECT count(*), coalesce(sum(unproved), 0) FROM sends WHERE at > $1 AND at <= $2",
            since,
            now
        ))
    }

    pub async fn has_letter_since(&mut self, player: PlayerId, time: WallTime) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM letters WHERE player_id = $1 AND created_at > $2)";
        Ok(values!(fetch_one, self, sql, player, time))
    }

    /// Forgets the words of some letters from before `cutoff`, and says whether there are more.
    /// The key of a letter about a board is good for as long as the board.
    pub async fn prune_letters(&mut self, cutoff: WallTime) -> Result<bool> {
        let sql = "SELECT id FROM letters WHERE text IS NOT NULL AND created_at < $1
                   AND NOT EXISTS (SELECT 1 FROM outbox WHERE letter_id = id AND due IS NOT NULL) LIMIT 1000";
        let old: Vec<LetterId> = values!(fetch_all, self, sql, cutoff);
        for sql in [
            "DELETE FROM outbox WHERE letter_id IN (SELECT value FROM json_each($1))",
            "DELETE FROM letters WHERE id IN (SELECT value FROM json_each($1)) AND board_id IS NULL",
            "UPDATE letters SET text = NULL, question = NULL WHERE id IN (SELECT value FROM json_each($1))",
        ] {
            run!(self, sql, Json(&old));
        }
        Ok(!old.is_empty())
    }
}

//! Players, their addresses, and who may write to them.

use std::collections::HashMap;

use anyhow::Result;
use sqlx::{FromRow, sqlite::SqliteRow, types::Json};

use super::Db;
use crate::domain::{
    address::Address,
    board::BoardId,
    ids::LetterId,
    player::{Player, PlayerId, Settings, Vacation},
    time::WallTime,
};

/// A query for whole players; the argument goes on from `FROM players`.
macro_rules! select_players {
    (by_seat) => {
        select_players!("JOIN seats ON seats.player_id = id WHERE board_id = $1 + 0 ORDER BY seat")
    };
    ($rest:literal) => {
        concat!(
            "SELECT players.*, (SELECT address FROM addresses WHERE addresses.player_id = players.id
                                AND address NOT IN (SELECT address FROM muted) ORDER BY used_at DESC LIMIT 1) AS reachable_at
             FROM players ",
            $rest
        )
    };
}

pub(super) use select_players;

#[derive(FromRow)]
struct PlayerRow {
    id: PlayerId,
    handle: String,
    reachable_at: Option<Address>,
    proved: bool,
    bot: Option<u8>,
    banned: bool,
    password: Option<String>,
    revoked_through: LetterId,
    settings: Json<Settings>,
    vacation: Option<Json<Vacation>>,
}

impl From<PlayerRow> for Player {
    fn from(row: PlayerRow) -> Self {
        let PlayerRow {
            id,
            handle,
            reachable_at: address,
            proved,
            bot,
            banned,
            password,
            revoked_through,
            settings,
            vacation,
        } = row;
        let (settings, vacation) = (settings.0, vacation.unwrap_or_default().0);
        Self { id, handle, address, proved, bot, banned, password, revoked_through, settings, vacation }
    }
}

/// From a row of [`select_players`].
pub(super) fn player_in(row: &SqliteRow) -> Result<Player> {
    Ok(PlayerRow::from_row(row)?.into())
}

fn one(row: Option<PlayerRow>) -> Option<Player> {
    row.map(Player::from)
}

fn many(rows: Vec<PlayerRow>) -> Vec<Player> {
    rows.into_iter().map(Player::from).collect()
}

/// Why an address gets no mail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "snake_case")]
pub enum Mute {
    Stopped,
    Bounced,
}

impl Db {
    pub async fn player(&mut self, id: PlayerId) -> Result<Player> {
        let row: PlayerRow = rows!(fetch_one, self, select_players!("WHERE id = $1"), id);
        Ok(row.into())
    }

    pub async fn player_called(&mut self, handle: &str) -> Result<Option<Player>> {
        Ok(one(rows!(fetch_optional, self, select_players!("WHERE handle = $1"), handle.to_lowercase())))
    }

    pub async fn player_at(&mut self, address: &Address) -> Result<Option<Player>> {
        let sql = select_players!("WHERE id = (SELECT player_id FROM addresses WHERE address = $1)");
        Ok(one(rows!(fetch_optional, self, sql, address)))
    }

    pub(super) async fn players_by_seat(&mut self, board: BoardId) -> Result<Vec<Player>> {
        Ok(many(rows!(fetch_all, self, select_players!(by_seat), board)))
    }

    pub(super) async fn players_by_id(&mut self, ids: Vec<PlayerId>) -> Result<HashMap<PlayerId, Player>> {
        let sql = select_players!("WHERE id IN (SELECT value FROM json_each($1))");
        Ok(many(rows!(fetch_all, self, sql, Json(ids))).into_iter().map(|player| (player.id, player)).collect())
    }

    /// Those who watch each move, and at the end also those who asked only for the result.
    pub async fn watchers(&mut self, board: BoardId, at_the_end: bool) -> Result<Vec<Player>> {
        let sql =
            select_players!("JOIN watchers ON watchers.player_id = id WHERE board_id = $1 + 0 AND (every_move OR $2)");
        Ok(many(rows!(fetch_all, self, sql, board, at_the_end)))
    }

    /// Those who take broadcasts and have not blocked the sender.
    pub async fn audience(&mut self, sender: PlayerId) -> Result<Vec<Player>> {
        let sql = select_players!(
            "WHERE broadcasts = 1 AND id != $1
             AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocks.player_id = players.id AND blocked_id = $1)"
        );
        Ok(many(rows!(fetch_all, self, sql, sender)))
    }

    pub async fn players_due(&mut self, now: WallTime, most: u32) -> Result<Vec<PlayerId>> {
        Ok(values!(fetch_all, self, "SELECT id FROM players WHERE due <= $1 ORDER BY due LIMIT $2", now, most))
    }

    pub async fn snooze_player(&mut self, id: PlayerId, until: WallTime) -> Result<()> {
        run!(self, "UPDATE players SET due = $2 WHERE id = $1", id, until);
        Ok(())
    }

    /// The handles that sort closest to a misspelt one.
    pub async fn handles_around(&mut self, typed: &str) -> Result<Vec<String>> {
        let sql = "SELECT * FROM (SELECT handle FROM players WHERE handle >= $1 AND proved ORDER BY handle LIMIT 100)
                   UNION ALL
                   SELECT * FROM (SELECT handle FROM players WHERE handle < $1 AND proved ORDER BY handle DESC LIMIT 100)";
        Ok(values!(fetch_all, self, sql, typed.to_lowercase()))
    }

    /// `None` if the handle is taken.
    pub async fn add_player(&mut self, handle: &str, address: &Address, now: WallTime) -> Result<Option<Player>> {
        let sql = "INSERT INTO players (handle) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id";
        let Some(id) = values!(fetch_optional, self, sql, handle) else { return Ok(None) };
        self.use_address(id, address, now).await?;
        self.player(id).await.map(Some)
    }

    /// Makes a computer player, or changes its level. A person of that handle is left alone.
    pub async fn seat_engine(&mut self, handle: &str, level: u8) -> Result<()> {
        let sql = "INSERT INTO players (handle, proved, bot) VALUES ($1, 1, $2)
                   ON CONFLICT (handle) DO UPDATE SET bot = $2 WHERE bot IS NOT NULL";
        run!(self, sql, handle, level);
        Ok(())
    }

    pub async fn save_player(&mut self, player: &Player) -> Result<()> {
        let Player { id, handle, proved, banned, password, revoked_through, settings, vacation, .. } = player;
        let sql = "UPDATE players SET handle = $2, proved = $3, banned = $4, password = $5, revoked_through = $6,
                   settings = $7, vacation = $8, broadcasts = $9, due = $10 WHERE id = $1";
        let (broadcasts, due) = (settings.broadcasts, player.due());
        run!(
            self,
            sql,
            id,
            handle,
            proved,
            banned,
            password,
            revoked_through,
            Json(settings),
            Json(vacation),
            broadcasts,
            due
        );
        Ok(())
    }

    /// Gives the player this address if it is nobody's, and makes it the one that their mail goes to.
    pub async fn use_address(&mut self, player: PlayerId, address: &Address, now: WallTime) -> Result<()> {
        let sql = "INSERT INTO addresses VALUES ($1, $2, max($3, (SELECT coalesce(max(used_at), 0) + 1 FROM addresses WHERE player_id = $2)))
                   ON CONFLICT DO UPDATE SET used_at = excluded.used_at WHERE player_id = $2";
        run!(self, sql, address, player, now);
        Ok(())
    }

    /// The most recently used first.
    pub async fn addresses(&mut self, player: PlayerId) -> Result<Vec<Address>> {
        Ok(values!(fetch_all, self, "SELECT address FROM addresses WHERE player_id = $1 ORDER BY used_at DESC", player))
    }

    pub async fn keep_only_addresses(&mut self, player: PlayerId, keep: &[Address]) -> Result<()> {
        let sql = "DELETE FROM addresses WHERE player_id = $1 AND address NOT IN (SELECT value FROM json_each($2))";
        run!(self, sql, player, Json(keep));
        Ok(())
    }

    pub async fn muted(&mut self, address: &Address) -> Result<Option<Mute>> {
        Ok(values!(fetch_optional, self, "SELECT reason FROM muted WHERE address = $1", address))
    }

    /// Also drops what is queued for the address.
    pub async fn mute(&mut self, address: &Address, reason: Mute) -> Result<()> {
        run!(self, "INSERT INTO muted VALUES ($1, $2) ON CONFLICT DO UPDATE SET reason = $2", address, reason);
        let sql = "UPDATE letters SET fate = 'dropped'
                   WHERE id IN (SELECT letter_id FROM outbox WHERE address = $1 AND due IS NOT NULL);
                   DELETE FROM outbox WHERE address = $1 AND due IS NOT NULL";
        run!(self, sql, address);
        Ok(())
    }

    pub async fn unmute(&mut self, address: &Address) -> Result<()> {
        run!(self, "DELETE FROM muted WHERE address = $1", address);
        Ok(())
    }

    pub async fn blocks(&mut self, player: PlayerId, other: PlayerId) -> Result<bool> {
        Ok(values!(
            fetch_one,
            self,
            "SELECT count(*) FROM blocks WHERE player_id = $1 AND blocked_id = $2",
            player,
            other
        ))
    }

    pub async fn set_block(&mut self, player: PlayerId, other: PlayerId, blocked: bool) -> Result<()> {
        if blocked {
            run!(self, "INSERT INTO blocks VALUES ($1, $2) ON CONFLICT DO NOTHING", player, other);
        } else {
            run!(self, "DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2", player, other);
        }
        Ok(())
    }

    /// Frees the handle and addresses of someone who never answered, once no board or tournament waits for them.
    pub async fn lapse_newcomer(&mut self, player: PlayerId) -> Result<()> {
        let sql =
            "SELECT NOT proved AND NOT banned AND NOT EXISTS (SELECT 1 FROM seats JOIN boards ON boards.id = board_id
                       WHERE player_id = $1 AND stage != 'cancelled')
             AND NOT EXISTS (SELECT 1 FROM tournament_entries WHERE player_id = $1 AND status = 'invited') FROM players WHERE id = $1";
        if values!(fetch_one, self, sql, player) {
            self.anonymise(player).await?;
        }
        Ok(())
    }

    /// Removes every trace of who a player was. Their boards stay, under a handle that says nothing.
    pub async fn erase_player(&mut self, player: PlayerId) -> Result<()> {
        for address in self.addresses(player).await? {
            run!(self, "DELETE FROM tallies WHERE subject IN ($1, $2)", &address, address.untagged());
            run!(self, "DELETE FROM raw_mail WHERE inbox_id IN (SELECT id FROM inbox WHERE sender = $1)", &address);
            run!(self, "UPDATE inbox SET sender = NULL, erase = locator IS NOT NULL WHERE sender = $1", &address);
            run!(self, "DELETE FROM letters WHERE address = $1", &address);
            self.unmute(&address).await?;
        }
        run!(self, "DELETE FROM letters WHERE player_id = $1", player);
        // What others were sent about them. A handle can be a common word, so it decides nothing about other boards.
        let sql = "WITH shared AS (SELECT board_id FROM seats WHERE player_id = $1)
                   UPDATE letters SET text = '' WHERE text IS NOT NULL AND board_id IN shared AND player_id IN (
                       SELECT player_id FROM seats WHERE board_id IN shared
                       UNION SELECT player_id FROM watchers WHERE board_id IN shared) RETURNING id";
        let on_boards: Vec<LetterId> = values!(fetch_all, self, sql, player);
        let sql = "UPDATE letters INDEXED BY letters_boardless SET text = ''
                   WHERE board_id IS NULL AND instr(text, (SELECT handle FROM players WHERE id = $1)) RETURNING id";
        let others: Vec<LetterId> = values!(fetch_all, self, sql, player);
        self.forget_copies(&[on_boards, others].concat()).await?;
        self.anonymise(player).await?;
        self.request_scrub().await
    }

    async fn anonymise(&mut self, player: PlayerId) -> Result<()> {
        for sql in [
            "DELETE FROM addresses WHERE player_id = $1",
            "DELETE FROM blocks WHERE player_id = $1",
            "DELETE FROM seeks WHERE player_id = $1",
            "DELETE FROM standings WHERE player_id = $1",
            "UPDATE seats SET rating_before = NULL, deviation_before = NULL, volatility_before = NULL,
             rating_after = NULL, deviation_after = NULL, volatility_after = NULL WHERE player_id = $1",
            "DELETE FROM watchers WHERE player_id = $1",
            "DELETE FROM trusted_organisers WHERE player_id = $1",
            "UPDATE players SET handle = 'former-' || id, proved = 0, password = NULL, settings = '{}', vacation = NULL,
             broadcasts = 0, due = NULL WHERE id = $1",
        ] {
            run!(self, sql, player);
        }
        Ok(())
    }
}

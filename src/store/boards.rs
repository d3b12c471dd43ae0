//! Boards. One is loaded by replaying its log, so what is stored can never disagree with the rules.

use anyhow::{Context, Result, bail, ensure};
use sqlx::{FromRow, types::Json};

use super::{
    Db, is_environmental,
    players::{player_in, select_players},
};
use crate::{
    domain::{
        board::{Board, BoardId, BoardName, Stage, Table, TimeLeft, Version},
        player::PlayerId,
        time::{ClubTime, WallTime},
    },
    games,
    rules::{Action, Kind, Options, Seat},
};

const FIRST_NUMBER: i64 = 101;

/// Each action's place, kind and detail, and the clocks just before it as JSON.
type Log = Vec<(usize, String, String, String, Option<String>)>;

/// Where a board's log stops replaying.
#[derive(Debug, thiserror::Error)]
#[error("{board} does not replay at step {step}: {cause}")]
pub struct Break {
    board: String,
    step: usize,
    cause: String,
    /// The moves from that step on.
    pub moves: Vec<String>,
}

impl Db {
    pub async fn board(&mut self, id: BoardId) -> Result<Board> {
        match self.salvage_board(id).await? {
            (board, None) => Ok(board),
            (_, Some(broken)) => Err(broken.into()),
        }
    }

    /// A board as far as its log replays. Saving it drops the rest of the log.
    pub async fn salvage_board(&mut self, id: BoardId) -> Result<(Board, Option<Break>)> {
        let sql = concat!(
            "SELECT game, number, rules_version, options, version, table_state,
             (SELECT json_group_array(json_array(sequence, kind, detail, purses, note) ORDER BY sequence)
              FROM actions WHERE board_id = boards.id)
             FROM boards WHERE id = $1;",
            select_players!(by_seat)
        );
        let rows = sqlx::query(sql).bind(id).fetch_all(self.connection_for(sql).await?).await?;
        let (row, players) = rows.split_first().ok_or(sqlx::Error::RowNotFound)?;
        let row: (String, i64, u32, Json<Options>, Version, Json<Table>, Json<Log>) = FromRow::from_row(row)?;
        let (name, number, rules_version, Json(options), version, Json(table), Json(log)) = row;
        let players = players.iter().map(player_in).collect::<Result<Vec<_>>>()?;

        let kind = games::find(&name).with_context(|| format!("{name} {number} is of an unknown game"))?;
        ensure!(rules_version == kind.about.version, "{name} {number} follows version {rules_version} of the rules");
        ensure!(
            kind.about.sides.contains(&players.len()) && players.len() == table.seats.len(),
            "{name} {number} lacks a seat"
        );
        let mut game = kind.start(players.len(), &options)?;
        let mut times_before = Vec::with_capacity(log.len());
        let replayed = log.iter().try_for_each(|(sequence, action, detail, times_left, note)| {
            ensure!(*sequence == times_before.len(), "it is missing");
            let times_left: Vec<TimeLeft> = serde_json::from_str(times_left)?;
            game.restore(decode(action, detail)?, note.as_deref())?;
            times_before.push(times_left);
            anyhow::Ok(())
        });
        let stored_actions = times_before.len();
        let broken = replayed.err().map(|cause| Break {
            board: format!("{name} {number}"),
            step: stored_actions + 1,
            cause: cause.to_string(),
            moves: log
                .into_iter()
                .skip(stored_actions)
                .filter(|(_, action, ..)| action == "move")
                .map(|(_, _, detail, ..)| detail)
                .collect(),
        });
        Ok((Board::loaded(id, number, version, game, players, table, times_before), broken))
    }

    /// For work on many boards, which one damaged board must not spoil.
    pub async fn board_if_sound(&mut self, id: BoardId) -> Result<Option<Board>> {
        match self.board(id).await {
            Err(fault) if !is_environmental(&fault) => {
                tracing::error!(board = %id, "passed over; see `turnpost verify`: {fault:#}");
                Ok(None)
            }
            loaded => loaded.map(Some),
        }
    }

    pub async fn sound_boards(&mut self, ids: Vec<BoardId>) -> Result<Vec<Board>> {
        let mut boards = Vec::new();
        for id in ids {
            boards.extend(self.board_if_sound(id).await?);
        }
        Ok(boards)
    }

    /// Such as `ataxx 101`. A damaged board has one too.
    pub async fn board_name(&mut self, id: BoardId) -> Result<String> {
        Ok(values!(fetch_one, self, "SELECT game || ' ' || number FROM boards WHERE id = $1", id))
    }

    pub async fn board_numbered(&mut self, kind: &Kind, number: i64) -> Result<Option<BoardId>> {
        Ok(values!(
            fetch_optional,
            self,
            "SELECT id FROM boards WHERE game = $1 AND number = $2",
            kind.about.name,
            number
        ))
    }

    /// A word that was once another game's alias still means that game, unless it has a board of this number itself.
    pub async fn game_meant(&mut self, BoardName { kind, number }: BoardName) -> Result<&'static Kind> {
        Ok(match games::former_meaning(kind) {
            Some(former) if self.board_numbered(kind, number).await?.is_none() => former,
            _ => kind,
        })
    }

    /// The board that someone means by a name.
    pub async fn board_meant(&mut self, name: BoardName) -> Result<Option<BoardId>> {
        let kind = self.game_meant(name).await?;
        self.board_numbered(kind, name.number).await
    }

    /// Stores a new board, and gives it its id and number.
    pub async fn add_board(&mut self, board: &mut Board, now: WallTime) -> Result<()> {
        let about = board.kind().about;
        let sql = "INSERT INTO boards (game, number, rules_version, options, version, table_state, stage, private, created_at, changed_at)
                   VALUES ($1, coalesce((SELECT max(number) + 1 FROM boards WHERE game = $1), (SELECT number FROM first_numbers WHERE game = $1), $2),
                           $3, $4, 0, '', 'unproved', $5, $6, $6)
                   RETURNING id, number";
        let (options, private) = (Json(board.options()), board.table.terms.private);
        (board.id, board.number) =
            rows!(fetch_one, self, sql, about.name, FIRST_NUMBER, about.version, options, private, now);
        for (seat, player) in (0_i64..).zip(&board.players) {
            run!(self, "INSERT INTO seats (board_id, seat, player_id) VALUES ($1, $2, $3)", board.id, seat, player.id);
        }
        self.save_board(board, now).await
    }

    pub async fn save_board(&mut self, board: &mut Board, now: WallTime) -> Result<()> {
        self.save_board_as_of(board, now, now).await
    }

    /// The actions that are new were made at `made_at`.
    pub async fn save_board_as_of(&mut self, board: &mut Board, now: WallTime, made_at: WallTime) -> Result<()> {
        let stage = match &board.table.stage {
            Stage::Unproved { .. } => "unproved",
            Stage::Invited { .. } => "invited",
            Stage::Playing => "playing",
            Stage::Over { ending } if ending.is_cancelled() => "cancelled",
            Stage::Over { .. } => "finished",
        };
        let sql = "UPDATE boards SET table_state = $3, due = $4, bot_to_move = $5, clock_held = $6
                   WHERE id = $1 AND version = $2";
        let (id, table, is_held) = (board.id, Json(&board.table), !board.table.held.is_empty());
        let saved = run!(self, sql, id, board.stored_version, table, board.due(), board.waits_for_a_bot(), is_held);
        // Saving a copy from before another move would erase that move.
        ensure!(saved == 1, "{} {} has changed since it was loaded", board.kind().about.name, board.number);

        // Setting a column rewrites its indexes, so these leave an unchanged row alone. `sql.rs` explains the `+ 0`.
        let sql = "UPDATE boards SET version = $2, stage = $3, changed_at = $4 WHERE id = $1 AND (version, stage) != ($2, $3);
                   UPDATE seats SET open = ($5 >> seat) & 1 WHERE board_id = $1 + 0 AND open != ($5 >> seat) & 1;
                   DELETE FROM actions WHERE board_id = $1 + 0 AND sequence >= $6 + 0;
                   INSERT INTO actions (board_id, sequence, kind, detail, purses, note, made_at)
                   SELECT $1, $6 + key, value ->> 0, value ->> 1, value ->> 2, value ->> 3, $8 FROM json_each($7)";
        let open_by_seat: i64 = board.seats().map(|seat| i64::from(board.is_open_for(seat)) << seat.0).sum();
        let (game, mut added) = (board.game_to_store(), Vec::new());
        for (sequence, ((_, action), times_left)) in
            game.log().iter().zip(&board.times_before).enumerate().skip(board.stored_actions)
        {
            let (kind, detail) = encode(action)?;
            added.push((kind, detail, serde_json::to_string(times_left)?, game.note(sequence)));
        }
        let stored = i64::try_from(board.stored_actions)?;
        run!(self, sql, id, board.version, stage, now, open_by_seat, stored, Json(added), made_at);
        (board.stored_actions, board.stored_version) = (board.actions(), board.version);
        Ok(())
    }

    /// The boards whose clocks wait for a mail, once no mail is waiting, and none of their players' is in quarantine.
    pub async fn boards_held_in_vain(&mut self) -> Result<Vec<BoardId>> {
        let sql = "SELECT id FROM boards WHERE stage = 'playing' AND clock_held
                   AND NOT EXISTS (SELECT 1 FROM inbox WHERE state = 'pending')
                   AND NOT EXISTS (SELECT 1 FROM seats CROSS JOIN inbox ON holds_flag_of = player_id
                                   WHERE board_id = boards.id AND state = 'quarantined')";
        Ok(values!(fetch_all, self, sql))
    }

    pub async fn board_created_at(&mut self, id: BoardId) -> Result<WallTime> {
        Ok(values!(fetch_one, self, "SELECT created_at FROM boards WHERE id = $1", id))
    }

    /// When its position or stage last changed.
    pub async fn board_changed_at(&mut self, id: BoardId) -> Result<WallTime> {
        Ok(values!(fetch_one, self, "SELECT changed_at FROM boards WHERE id = $1", id))
    }

    /// A player's games in hand, of one kind or all.
    pub async fn open_boards(&mut self, player: PlayerId, kind: Option<&Kind>, most: usize) -> Result<Vec<BoardId>> {
        self.boards_of(player, kind, true, most).await
    }

    /// A player's open boards, with the challenges that they have yet to confirm.
    pub async fn open_and_unproved_boards(&mut self, player: PlayerId, most: usize) -> Result<Vec<BoardId>> {
        let sql = "SELECT board_id FROM seats CROSS JOIN boards ON boards.id = board_id
                   WHERE player_id = $1 AND (open = 1 OR stage = 'unproved') ORDER BY board_id DESC LIMIT $2";
        Ok(values!(fetch_all, self, sql, player, i64::try_from(most)?))
    }

    /// A player's other boards, the newest first.
    pub async fn past_boards(&mut self, player: PlayerId, kind: Option<&Kind>, most: usize) -> Result<Vec<BoardId>> {
        self.boards_of(player, kind, false, most).await
    }

    async fn boards_of(
        &mut self,
        player: PlayerId,
        kind: Option<&Kind>,
        open: bool,
        most: usize,
    ) -> Result<Vec<BoardId>> {
        let sql = "SELECT board_id FROM seats CROSS JOIN boards ON boards.id = board_id
                   WHERE player_id = $1 AND open = $2 AND game = coalesce($3, game) AND stage NOT IN ('unproved', 'cancelled')
                   ORDER BY board_id DESC LIMIT $4";
        Ok(values!(fetch_all, self, sql, player, open, kind.map(|kind| kind.about.name), i64::try_from(most)?))
    }

    /// A game's public boards that are finished, or else in play, the most recently changed first.
    pub async fn public_boards(&mut self, kind: &Kind, finished: bool, most: usize) -> Result<Vec<BoardId>> {
        let sql =
            "SELECT id FROM boards WHERE private = 0 AND game = $1 AND stage = $2 ORDER BY changed_at DESC LIMIT $3";
        Ok(values!(
            fetch_all,
            self,
            sql,
            kind.about.name,
            if finished { "finished" } else { "playing" },
            i64::try_from(most)?
        ))
    }

    pub async fn boards_due(&mut self, club: ClubTime, most: u32) -> Result<Vec<BoardId>> {
        Ok(values!(fetch_all, self, "SELECT id FROM boards WHERE due <= $1 ORDER BY due LIMIT $2", club, most))
    }

    /// Puts a board's timer off without loading it, so that one faulty board holds up no other.
    pub async fn snooze_board(&mut self, id: BoardId, until: ClubTime) -> Result<()> {
        run!(self, "UPDATE boards SET due = $2 WHERE id = $1", id, until);
        Ok(())
    }

    /// The boards that wait for a computer player, each with a person at it, or else its first player. These come in a
    /// circle that starts after `last`, and each one's boards by how long they have waited.
    pub async fn boards_for_bots(&mut self, last: PlayerId) -> Result<Vec<(PlayerId, BoardId)>> {
        let sql = "SELECT player_id, boards.id FROM boards
                   CROSS JOIN seats ON board_id = boards.id CROSS JOIN players ON players.id = player_id
                   WHERE bot_to_move = 1 AND (bot IS NULL OR seat = 0 AND NOT EXISTS (
                       SELECT 1 FROM seats AS others CROSS JOIN players AS people ON people.id = others.player_id
                       WHERE others.board_id = boards.id AND people.bot IS NULL))
                   ORDER BY player_id <= $1, player_id, changed_at, boards.id";
        Ok(rows!(fetch_all, self, sql, last))
    }
}

/// The kind `roll` stands for all chance. A sealed move is a `move` that names its seat: `seat 1: 7h`.
fn encode(action: &Action) -> Result<(&'static str, String)> {
    Ok(match action {
        Action::Move(notation) => ("move", notation.clone()),
        Action::Sealed(seat, notation) => ("move", format!("seat {seat}: {notation}")),
        Action::Skip => ("skip", String::new()),
        Action::Chance(drawn) => ("roll", drawn.clone()),
        Action::Swap => ("swap", String::new()),
        Action::Leave(seat) => ("leave", seat.to_string()),
        Action::Unseen => bail!("an observation is not for storing"),
    })
}

fn decode(kind: &str, detail: &str) -> Result<Action> {
    Ok(match (kind, detail.strip_prefix("seat ").and_then(|rest| rest.split_once(": "))) {
        ("move", Some((seat, notation))) => Action::Sealed(Seat(seat.parse()?), notation.into()),
        ("move", None) => Action::Move(detail.into()),
        ("skip", _) => Action::Skip,
        ("roll", _) => Action::Chance(detail.into()),
        ("swap", _) => Action::Swap,
        ("leave", _) => Action::Leave(Seat(detail.parse()?)),
        _ => bail!("the log holds an unknown action, {kind} {detail}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sealed_moves_and_deals_are_stored_whole() {
        for action in [Action::Sealed(Seat(5), "knock: 7h".into()), Action::Chance("as 7h/td 2c".into())] {
            let (kind, detail) = encode(&action).unwrap();
            assert_eq!(decode(kind, &detail).unwrap(), action);
        }
    }
}

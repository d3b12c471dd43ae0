//! A player's boards, chosen and put in order.

use anyhow::Result;

use super::transaction::Club;
use crate::{
    domain::{
        board::{Board, Selector},
        limits,
        notice::Section,
        player::Player,
    },
    rules::Kind,
    text::phrase::{Phrase, say},
};

impl Club<'_> {
    /// A player's games in hand: first those that wait for them, the nearest deadline on top.
    pub async fn boards_by_urgency(&mut self, player: &Player, kind: Option<&Kind>) -> Result<Vec<Board>> {
        // Nothing limits how many a computer player has.
        let most = if player.bot.is_some() { limits::OPEN_BOARDS } else { limits::EVERY_BOARD };
        let ids = self.db.open_boards(player.id, kind, most).await?;
        let mut boards = self.db.sound_boards(ids).await?;
        boards.sort_by_key(|board| {
            let own = board.seat_of(player.id).filter(|&seat| board.is_to_move(seat));
            let deadline = own.or(board.to_move()).and_then(|seat| board.table.clock.deadline(seat));
            (!board.waits_for(player.id), deadline.is_none(), deadline, board.id)
        });
        Ok(boards)
    }

    /// Also says whether older finished boards were left out.
    pub async fn selected_boards(
        &mut self,
        player: &Player,
        kind: Option<&Kind>,
        selector: Selector,
    ) -> Result<(Vec<Board>, bool)> {
        let (mut boards, mut is_cut) = (Vec::new(), false);
        if selector != Selector::Inactive {
            boards = self.boards_by_urgency(player, kind).await?;
            boards.retain(|board| selector != Selector::Next || board.waits_for(player.id));
        }
        if matches!(selector, Selector::All | Selector::Inactive) {
            let mut ids = self.db.past_boards(player.id, kind, limits::ROWS_PER_TABLE + 1).await?;
            is_cut = cut_to(&mut ids, limits::ROWS_PER_TABLE);
            boards.extend(self.db.sound_boards(ids).await?);
        }
        Ok((boards, is_cut))
    }

    /// Lists boards, and notes their positions, so that a move in reply to the list can be checked against them.
    pub fn tabulate(&self, section: &mut Section, boards: &[Board], reader: Option<&Player>) {
        let (boards, left_out) = boards.split_at(boards.len().min(limits::OPEN_BOARDS));
        section.next.extend((!left_out.is_empty()).then(|| say!(list_cut, shown = boards.len())));
        let settings = reader.map(|reader| reader.settings.clone()).unwrap_or_default();
        let row = |board: &Board| {
            let undecided = board.handles(board.seats().filter(|&seat| !board.table.seats[seat].accepted));
            let mine = reader.and_then(|reader| board.seat_of(reader.id)).filter(|&seat| board.is_to_move(seat));
            let movers = mine.map_or_else(|| board.movers(), |seat| vec![seat]);
            // A deadline is one player's, so it stands only beside that name alone.
            let deadline = if let [seat] = movers[..] { board.table.clock.deadline(seat) } else { None };
            say!(
                boards_row,
                game = board.kind().about.name,
                number = board.number,
                players = board.handles(board.seats()),
                winners = board.ending().map(|ending| board.handles(ending.winners())),
                last_move = board.observe(reader.and_then(|reader| board.seat_of(reader.id))).last_turn(),
                undecided,
                to_move = movers.first().map(|&seat| board.handle(seat)),
                also_to_move = board.handles(movers.iter().skip(1).copied()),
                by = deadline.map(|deadline| settings.local_time(self.wall_time_of(deadline))),
            )
        };
        section.set_table(say!(boards_heading, with_moves = true), boards.iter().map(row).collect());
        section.listed = boards.iter().map(|board| (board.id, board.version)).collect();
    }
}

/// Shortens a list, and says whether anything was lost.
pub fn cut_to<T>(rows: &mut Vec<T>, most: usize) -> bool {
    let is_cut = rows.len() > most;
    rows.truncate(most);
    is_cut
}

/// What to say under a list of `count` boards, if only the first `shown` follow in full.
pub fn boards_left_out(shown: usize, count: usize) -> Option<Phrase> {
    (1..count).contains(&shown).then(|| say!(boards_left_out, shown, count))
}

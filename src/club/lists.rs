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
    text::phrase::say,
};

impl Club<'_> {
    /// A player's games in hand: first those that wait for them, the nearest deadline on top.
    pub async fn boards_by_urgency(&mut self, player: &Player, kind: Option<&Kind>) -> Result<Vec<Board>> {
        let ids = self.db.open_boards(player.id, kind, limits::OPEN_BOARDS).await?;
        let mut boards = self.db.sound_boards(ids).await?;
        boards.sort_by_key(|board| {
            let deadline = board.table.clock.deadline();
            (!board.waits_for(player.id), deadline.is_none(), deadline, board.id)
        });
        Ok(boards)
    }

    pub async fn selected_boards(
        &mut self,
        player: &Player,
        kind: Option<&Kind>,
        selector: Selector,
    ) -> Result<Vec<Board>> {
        let mut boards = Vec::new();
        if selector != Selector::Inactive {
            boards = self.boards_by_urgency(player, kind).await?;
            boards.retain(|board| selector != Selector::Next || board.waits_for(player.id));
        }
        if matches!(selector, Selector::All | Selector::Inactive) {
            let ids = self.db.past_boards(player.id, kind, limits::ROWS_PER_TABLE).await?;
            boards.extend(self.db.sound_boards(ids).await?);
        }
        Ok(boards)
    }

    /// Lists boards, and notes their positions, so that a move in reply to the list can be checked against them.
    pub fn tabulate(&self, section: &mut Section, boards: &[Board], reader: Option<&Player>) {
        let settings = reader.map(|reader| reader.settings.clone()).unwrap_or_default();
        let row = |board: &Board| {
            let undecided = board.handles(board.seats().filter(|&seat| !board.table.seats[seat].accepted));
            let mine = reader.and_then(|reader| board.seat_of(reader.id)).filter(|&seat| board.is_to_move(seat));
            let movers = mine.map_or_else(|| board.movers(), |seat| vec![seat]);
            // The deadline is one player's, so it stands only beside that name alone.
            let deadline = board.table.clock.deadline().filter(|_| movers == board.to_move().as_slice());
            say!(
                boards_row,
                game = board.kind().about.name,
                number = board.number,
                players = board.handles(board.seats()),
                winners = board.ending().map(|ending| board.handles(ending.winners())),
                undecided,
                to_move = movers.first().map(|&seat| board.handle(seat)),
                also_to_move = board.handles(movers.iter().skip(1).copied()),
                by = deadline.map(|deadline| settings.local_time(self.wall_time_of(deadline))),
            )
        };
        section.set_table(say!(boards_heading), boards.iter().map(row).collect());
        section.listed = boards.iter().map(|board| (board.id, board.version)).collect();
    }
}

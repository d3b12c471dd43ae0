//! A reply to a letter that asked whether to play a move.

use super::handler::Handler;
use crate::{
    club::Refusal,
    domain::{
        board::Board,
        question::{Held, Question},
    },
    text::phrase::say,
};

impl Handler<'_, '_> {
    /// What the letter replied to holds, if that opens with a move which can still be played.
    pub fn held_move(&self, board: &Board) -> Option<&Held> {
        let Question::Held(held) = self.state.sender.keyed()?.question.as_ref()? else { return None };
        let first = held.lines.first()?;
        let is_open = first.position == Some((board.id, board.version)) && board.ending().is_none();
        (is_open && board.observe(self.seat_at(board)).is_move_line(&first.text)).then_some(held)
    }

    /// The earlier letter's question stays open too. Only one `yes` can count, since the move is tied to its position.
    pub fn ask_again(&self, board: &Board) -> Refusal {
        let Some(held) = self.held_move(board) else { return Refusal::new(say!(nothing_to_answer)) };
        let why = say!(say_yes_or_no, notation = held.lines[0].text);
        Refusal { question: Some(Question::Held(held.clone())), ..Refusal::new(why) }
    }
}

//! The commands that are about one board.

use super::handler::{Effect, Handler, OwnMove, Target};
use crate::{
    club::{BoardAction, NotDone, Queries, Refusable, Refusal, Seen, refuse, require_seat, require_visible},
    domain::{
        board::{Board, doubts},
        event::Event,
        notice::{NoticeKind, Section},
        question::Question,
    },
    mail::command::{Act, echo, own_pieces, own_words},
    rules::{Doubt, ROLL},
    text::phrase::{Phrase, say},
};

/// Commands that people write inside a comment, and then believe to be done.
const SAID_IN_PASSING: [&str; 4] = ["resign", "undo", "draw", "vacation"];

impl Handler<'_, '_> {
    pub async fn at_board(&mut self, act: &Act, ply: Option<usize>, target: Target) -> Refusable<Effect> {
        let letter_board = self.state.sender.letter.as_ref().and_then(|letter| letter.board_id);
        if let Act::Answer { yes, .. } = act
            && (target.board.is_none() || target.board == letter_board)
            && let Some(question) = self.take_question().await?
        {
            return self.answer_question(question, *yes, target.board).await;
        }
        if target.board.is_none()
            && let Some(effect) = self.reply_about_tournament(act).await?
        {
            return Ok(effect);
        }
        let board = self.load(target.board.ok_or_else(|| say!(no_board_in_question))?).await?;
        let settled = self.in_english_letters(act, &board, target.seen)?;
        let action = match settled.as_ref().unwrap_or(act) {
            Act::Show(_) | Act::Moves | Act::Preview { .. } | Act::Export => {
                return self.look_at(&board, act).await.map(|()| Effect::Idle);
            }
            Act::Review => {
                let reader = self.actor().await?;
                return self.club.ask_for_review(&reader, &board).await.map(|()| Effect::Idle);
            }
            Act::Watch { every_move } => {
                let me = self.actor().await?.player;
                self.club.watch(&me, &board, *every_move).await?;
                self.present(Section::new(NoticeKind::Info, say!(watch_set, every_move)), Some(board.id), None).await?;
                return Ok(Effect::Housekeeping);
            }
            Act::Unclear { typed, reading, is_stated } => {
                let question = self.ask_about(&board, typed, reading, target.seen)?;
                let is_only_asking = *is_stated && question.question.as_ref().is_some_and(Question::takes_yes);
                return Err(Refusal { is_only_asking, ..question }.into());
            }
            Act::VagueAnswer => return Err(self.ask_again(&board).into()),
            Act::Answer { casual: true, .. } if self.asked_which(&board, target.seen) => {
                return Err(Refusal::asking_which(say!(say_which), &board, self.require_seat(&board)?).into());
            }
            Act::Move(typed) => BoardAction::Move { typed, ply },
            &Act::Answer { yes, casual } => BoardAction::Answer { yes, casual, offer: self.state.sender.offer_shown() },
            &Act::Resign { whole_match } => BoardAction::Resign { whole_match },
            &Act::Offer(kind) => BoardAction::Offer(kind),
            Act::Plan(lines) => BoardAction::Plan(lines),
            Act::Queue(typed) => BoardAction::Queue { typed, ply },
            Act::ClearPlans => BoardAction::ClearPlans,
            Act::Quarter => BoardAction::Quarter,
            Act::Rematch => BoardAction::Rematch,
            Act::Chat => {
                let glossed = self.state.comment.as_deref().map(|comment| own_words::answer(comment, self.language()));
                BoardAction::Comment { sounds_like: glossed.as_deref().and_then(command_in) }
            }
        };
        let mut outcome = self.act(board, action, target.seen).await;
        if let (Err(NotDone::Refused(refusal)), Some(Act::Move(english)), Act::Move(typed)) =
            (&mut outcome, &settled, act)
        {
            echo::restore(&mut refusal.why, english, typed, act);
        }
        outcome
    }

    /// The move that the reader's own chess letters make of a line, now that its position is known.
    fn in_english_letters(&self, act: &Act, board: &Board, seen: Seen) -> Refusable<Option<Act>> {
        let language = self.language();
        let has_letters = !self.state.is_releasing && language.chess_letters().next().is_some();
        let Some(seat) = self.seat_at(board).filter(|_| has_letters && !seen.is_stale(board)) else { return Ok(None) };
        let game = board.observe(seat);
        own_pieces::require_one_meaning(act, language, &game)?;
        match act {
            Act::Move(typed) if board.is_to_move(seat) => match own_pieces::settle(typed, language, &game) {
                Ok(settled) => Ok(Some(Act::Move(settled))),
                Err(question) => Err(Refusal::asking_which(question, board, seat).into()),
            },
            _ => Ok(None),
        }
    }

    async fn act(&mut self, mut board: Board, action: BoardAction<'_>, seen: Seen) -> Refusable<Effect> {
        let (seat, from) = (self.require_seat(&board)?, board.version);
        let is_move = matches!(action, BoardAction::Move { .. });
        let builds_on_position =
            matches!(action, BoardAction::Plan(_) | BoardAction::Queue { .. } | BoardAction::Offer(_));
        let seen = if is_move { seen } else { self.seen_after_own_move(&board, seen) };
        if builds_on_position && seen.is_stale(&board) && board.ending().is_none() && self.was_answered_at_once(&board)
        {
            return refuse(say!(answered_at_once));
        }
        let actor = self.actor().await?;
        let events = self.club.act(&actor, &mut board, action, seen, self.state.comment.as_deref()).await?;
        if events.iter().any(|event| matches!(event, Event::Commented { .. })) {
            self.state.comment = None;
        }
        // An opponent's roll is no answer: it leaves them to play, as the sender expected.
        let game = board.observe(seat);
        let last_mover = events.iter().rev().find_map(|event| match *event {
            Event::Logged { place, by } if by == Some(seat) || game.log()[place].1.notation() != Some(ROLL) => by,
            _ => None,
        });
        if is_move && last_mover.is_some() {
            self.state.own_move =
                Some(OwnMove { board: board.id, from, to: (last_mover == Some(seat)).then_some(board.version) });
        }
        Ok(match action {
            _ if events.contains(&Event::TimedOut { seat }) => Effect::Advanced,
            BoardAction::Comment { .. } => Effect::Idle,
            BoardAction::Plan(_) | BoardAction::Queue { .. } | BoardAction::ClearPlans => Effect::Housekeeping,
            _ => Effect::Advanced,
        })
    }

    /// The sender has seen their own move of this same mail, if nothing has followed it.
    pub fn seen_after_own_move(&self, board: &Board, seen: Seen) -> Seen {
        match self.state.own_move {
            Some(OwnMove { board: id, from, to: Some(to) }) if id == board.id && seen == Seen::At(from) => Seen::At(to),
            _ => seen,
        }
    }

    pub fn was_answered_at_once(&self, board: &Board) -> bool {
        self.state.own_move.is_some_and(|own| own.board == board.id && own.to.is_none())
    }

    pub fn require_seat(&self, board: &Board) -> Refusable<crate::rules::Seat> {
        require_seat(board, self.state.sender.player.as_ref().map(|player| player.id))
    }

    fn asked_which(&self, board: &Board, seen: Seen) -> bool {
        let question = self.state.sender.letter.as_ref().and_then(|letter| letter.question.as_ref());
        matches!(question, Some(Question::Which { .. })) && !seen.is_stale(board) && board.ending().is_none()
    }

    /// The question about a move that the mail only hints at.
    pub fn ask_about(
        &self,
        board: &Board,
        typed: &str,
        reading: &Result<String, Phrase>,
        seen: Seen,
    ) -> Refusable<Refusal> {
        let seat = self.require_seat(board)?;
        Ok(match reading {
            _ if seen.is_stale(board) => Refusal::new(say!(stale, typed)),
            Ok(notation) => Refusal::offering_move(
                doubts::confirmation(&board.observe(seat), typed, notation, Doubt::Context),
                board,
                notation,
            ),
            Err(why) => Refusal::asking_which(why.clone(), board, seat),
        })
    }

    async fn look_at(&mut self, board: &Board, act: &Act) -> Refusable {
        require_visible(board, self.seat_at(board))?;
        let mut queries = Queries { club: self.club, reader: self.state.sender.player.as_ref() };
        match act {
            Act::Moves => queries.legal_moves(board),
            Act::Preview { from, moves } => queries.preview(board, *from, moves),
            Act::Export => queries.export(board).await,
            Act::Show(plies) => queries.show_board(board, *plies),
            _ => queries.show_board(board, None),
        }
    }
}

fn command_in(comment: &str) -> Option<&'static str> {
    let comment = comment.to_lowercase();
    SAID_IN_PASSING.into_iter().find(|&command| comment.split(|c: char| !c.is_alphabetic()).any(|word| word == command))
}

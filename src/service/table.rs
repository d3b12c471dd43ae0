//! What a player does at a board.

use anyhow::Result;

use super::{
    Attempt, Effect, OwnMove, Refusal, Visit,
    announce::{Change, News},
    orders::Scene,
    refuse,
    sender::Seen,
};
use crate::{
    board::{Alarm, Board, BoardId, Branch, Cause, Ending, Mover, Plans, Wish},
    command::{Act, BoardName, ambiguity},
    notice::Comment,
    phrase::{Phrase, say},
    question::Question,
    rules::{Doubt, Label, Meaning, MoveError, Seat, labels},
};

impl Visit<'_> {
    pub(super) async fn board_named(&mut self, BoardName { kind, number }: BoardName) -> Attempt<BoardId> {
        let id = self.desk.db.board_numbered(kind, number).await?;
        self.focus = id;
        Ok(id.ok_or_else(|| say!(no_such_board, game = kind.about.name, number))?)
    }

    /// Loads a board, and makes it the one that a refusal shows.
    pub(super) async fn open(&mut self, id: BoardId) -> Result<Board> {
        self.focus = Some(id);
        match self.loaded.take().filter(|board| board.id == id) {
            Some(board) => Ok(board),
            None => self.desk.db.board(id).await,
        }
    }

    pub(super) fn my_seat(&self, board: &Board) -> Option<Seat> {
        board.seat_of(self.sender.player.as_ref()?.id)
    }

    pub(super) async fn act(&mut self, act: &Act, ply: Option<usize>, scene: Scene) -> Attempt {
        let about_this_letter =
            scene.board.is_none() || scene.board == self.sender.letter.as_ref().and_then(|letter| letter.board_id);
        if let Act::Answer { yes, .. } = act
            && about_this_letter
            && let Some(question) = self.take_question().await?
        {
            return self.answer_question(question, *yes).await;
        }
        let board = self.open(scene.board.ok_or_else(|| say!(no_board_in_question))?).await?;
        let (game, number, seat) = (board.game.kind().about.name, board.number, self.my_seat(&board));
        // An invitee who never answered has lapsed with the board, and has no seat to be known by.
        if seat.is_none() && !act.is_query() && !board.is_unproved() && board.ending().is_some_and(Ending::is_cancelled)
        {
            return refuse(say!(board_was_cancelled, game, number));
        }
        self.require_visible(&board)?;
        match (act, seat) {
            (Act::Show(plies), _) => self.show_board(&board, *plies),
            (Act::Moves, _) => self.legal_moves(&board),
            (Act::Preview { from, moves }, _) => self.preview(&board, *from, moves),
            (Act::Export, _) => self.export(&board).await,
            (Act::Watch { every_move }, _) => self.watch(&board, *every_move).await,
            (_, None) => refuse(say!(not_your_board, game, number)),
            (Act::Chat, Some(seat)) => self.chat(board, seat).await,
            (Act::Rematch, Some(seat)) if board.ending().is_none() && !board.table.seats[seat].accepted => {
                self.act_in_play(board, seat, &Act::Answer { yes: true, casual: false }, None, scene).await
            }
            (Act::Rematch, Some(seat)) => self.rematch(board, seat).await,
            (_, Some(_)) if board.ending().is_some() => refuse(say!(board_is_over)),
            (_, Some(seat)) if board.game.is_out(seat) => refuse(say!(you_are_out)),
            (_, Some(seat)) => self.act_in_play(board, seat, act, ply, scene).await,
        }
    }

    async fn act_in_play(
        &mut self,
        mut board: Board,
        seat: Seat,
        act: &Act,
        ply: Option<usize>,
        scene: Scene,
    ) -> Attempt {
        if board.alarm(self.arrived) == Some(Alarm::Flag(seat)) && self.desk.call_time(&mut board, seat).await? {
            self.progress.reach(Effect::Advanced);
            return Ok(());
        }
        let is_move = matches!(act, Act::Move(_) | Act::Unclear { .. });
        let (is_stale, from) = (self.is_stale(&board, scene.seen, is_move), board.version);
        let asked_which = matches!(
            self.sender.letter.as_ref().and_then(|letter| letter.question.as_ref()),
            Some(Question::Which { .. })
        );
        // To a double, `resign` could mean this game or the whole match.
        let can_give_up_less = board.to_move() == Some(seat) && board.game.read("decline").is_ok();
        let change = Change::begin(&board);
        let news = match act {
            Act::Move(typed) | Act::Queue(typed) | Act::Unclear { typed, .. } if is_stale => {
                return refuse(self.why_stale(&board, Some(typed)));
            }
            Act::Plan(_) | Act::Offer(_) if is_stale => return refuse(self.why_stale(&board, None)),
            Act::Unclear { typed, reading: Ok(notation) } => {
                return Err(self.doubt_move(&board, typed, notation, Doubt::Context).into());
            }
            Act::Unclear { reading: Err(why), .. } => return Err(self.ask_which(&board, why.clone()).into()),
            Act::Answer { casual: true, .. } if asked_which && !is_stale => {
                return Err(self.ask_which(&board, say!(say_which)).into());
            }
            Act::Resign { whole_match: false } if can_give_up_less && scene.seen != Seen::Nothing => {
                return Err(self.ask_which(&board, say!(resign_what)).into());
            }
            Act::Move(typed) => self.play(&mut board, seat, typed, ply)?,
            Act::Answer { yes, casual } => self.answer(&mut board, seat, *yes, *casual, scene.seen)?,
            Act::Offer(wish) => self.offer(&mut board, seat, *wish)?,
            Act::Plan(lines) => self.plan(&mut board, seat, lines)?,
            Act::Queue(typed) => self.queue_move(&mut board, seat, typed, ply)?,
            Act::ClearPlans => {
                board.table.seats[seat].plans = Plans::default();
                News::private(say!(plans_cleared))
            }
            Act::Quarter if !board.table.terms.control.is_arcade() => return refuse(say!(no_arcade_clock)),
            Act::Quarter if !board.table.clock.buy_quarter(seat) => return refuse(say!(no_quarters_left)),
            Act::Quarter => News::private(say!(quarter_bought, time = board.table.terms.control.time())),
            Act::Resign { .. } => {
                board.leave(seat, Cause::Resigned { seat });
                News::while_open(&board, say!(resigned, who = board.handle(seat)))
            }
            _ => return refuse(say!(not_understood)),
        };
        let is_private = matches!(act, Act::Plan(_) | Act::Queue(_) | Act::ClearPlans);
        self.progress.reach(if is_private { Effect::Housekeeping } else { Effect::Advanced });
        self.conclude(&mut board, seat, change, news).await?;
        let last_mover =
            board.game.log().iter().rfind(|(_, action)| action.notation().is_some()).and_then(|(by, _)| *by);
        if is_move {
            let to = (last_mover == Some(seat)).then_some(board.version);
            self.progress.own_move = Some(OwnMove { board: board.id, from, to });
        }
        Ok(())
    }

    /// Why a command came too late for the position that it was meant for.
    pub(super) fn why_stale(&self, board: &Board, typed: Option<&str>) -> Phrase {
        match self.progress.own_move {
            Some(OwnMove { board: moved_on, to: None, .. }) if moved_on == board.id => say!(answered_at_once),
            _ => say!(stale, typed),
        }
    }

    /// Saves what the sender did at a board, and tells everyone.
    pub(super) async fn conclude(&mut self, board: &mut Board, seat: Seat, change: Change, mut news: News) -> Attempt {
        if change.was_unproved && !board.is_unproved() {
            self.admit(board).await?;
            self.add_to_comment(board.table.greeting.take());
        }
        news.actor = Some(seat);
        news.comment = self.comment.take().map(|text| Comment { from: board.handle(seat).into(), text });
        Ok(self.desk.announce(board, change, news).await?)
    }

    /// Puts words that were waiting for proof before those of this mail.
    pub(super) fn add_to_comment(&mut self, earlier: Option<String>) {
        self.comment =
            earlier.into_iter().chain(self.comment.take()).reduce(|first, second| format!("{first}\n\n{second}"));
    }

    fn play(&mut self, board: &mut Board, seat: Seat, typed: &str, ply: Option<usize>) -> Attempt<News> {
        let (next, meaning) = (board.game.plies() + 1, board.game.meaning(typed));
        match (board.to_move(), ply) {
            _ if meaning == Ok(Meaning::Repetition) => {
                return refuse(say!(move_repeated, typed, next = board.game.next_label()));
            }
            (Some(other), _) if other != seat => {
                let is_one_move = labels::split(typed).iter().all(|word| Label::read(word).is_none());
                let (who, accepted) = (board.handle(other), board.table.seats[seat].accepted);
                return refuse(say!(not_your_turn, typed, who, accepted, is_numbered = !is_one_move));
            }
            (_, Some(ply)) if ply != next => return refuse(say!(wrong_ply, typed, ply, next)),
            _ => {}
        }
        let played = match meaning {
            Ok(Meaning::Certain(action)) => board.play(action, self.arrived, Mover::Person),
            Ok(Meaning::Likely(action, doubt)) => {
                return Err(self.doubt_move(board, typed, action.notation().unwrap_or_default(), doubt).into());
            }
            Ok(Meaning::Mislabelled | Meaning::Repetition) => {
                return Err(self
                    .ask_which(board, say!(moves_mislabelled, typed, next = board.game.next_label()))
                    .into());
            }
            Err(error) => Err(error),
        };
        played.map_err(|error| {
            let why = match error {
                MoveError::Ambiguous(moves) => return self.ask_which(board, ambiguity(typed, &moves, &board.game)),
                MoveError::Illegal(why) => say!(illegal_move, typed, why),
                MoveError::Unreadable => say!(not_a_move, game = board.game.kind().about.name),
            };
            Refusal { why, question: None }
        })?;
        Ok(self.accept(board, seat, false))
    }

    /// Accepts the invitation, if this seat has not yet. Only an acceptance in so many words is news by itself.
    fn accept(&self, board: &mut Board, seat: Seat, in_words: bool) -> News {
        let is_news = in_words && !board.table.seats[seat].accepted && seat != board.table.challenger;
        board.accept(seat, self.desk.club_now());
        if is_news { News::public(say!(accepted, who = board.handle(seat))) } else { News::default() }
    }

    /// `yes` or `no` to an invitation, an offer, or a question that the game itself asks, such as a double.
    fn answer(&mut self, board: &mut Board, seat: Seat, yes: bool, casual: bool, seen: Seen) -> Attempt<News> {
        if !board.table.seats[seat].accepted {
            if !yes {
                board.cancel(Cause::Declined { seat });
                return Ok(News::default());
            }
            return Ok(self.accept(board, seat, true));
        }
        if !yes && !casual && !board.is_playing() {
            board.cancel(Cause::Declined { seat });
            return Ok(News::default());
        }
        let asked = self.letter_question();
        if self.is_stale(board, seen, false) {
            return refuse(if asked.is_some() { say!(offer_lapsed) } else { say!(nothing_to_answer) });
        }
        let Some(offer) = board.offer_to(seat).cloned() else {
            let (word, is_asked) =
                (if yes { "accept" } else { "decline" }, board.to_move() == Some(seat) && board.game_asks());
            return match asked {
                // A bare `no` may be talk, and to a double it would give up the game.
                None if is_asked && (yes || !casual) && board.game.read(word).is_ok() => {
                    self.play(board, seat, word, None)
                }
                None if is_asked => refuse(say!(answer_in_its_words)),
                None if let Some(other) = board.to_move().filter(|_| board.game_asks()) => {
                    refuse(say!(other_answers_first, who = board.handle(other)))
                }
                None => refuse(say!(nothing_to_answer)),
                Some(_) => refuse(say!(offer_lapsed)),
            };
        };
        if seen != Seen::Nothing && asked != Some(Question::Offer { by: offer.by, wish: offer.wish }) {
            return refuse(say!(offer_not_in_that_mail));
        }
        Ok(News::answer_offer(board, seat, yes)?)
    }

    fn offer(&mut self, board: &mut Board, seat: Seat, wish: Wish) -> Attempt<News> {
        if wish == Wish::Draw && board.offer_to(seat).is_some_and(|offer| offer.wish == wish) {
            return Ok(News::answer_offer(board, seat, true)?);
        }
        board.make_offer(seat, wish)?;
        let mut news = News::public(say!(offered, who = board.handle(seat), wish));
        // A computer player always grants an undo. A draw takes thought, so it answers that from the bots' loop.
        while wish == Wish::Undo
            && let Some((bot, _)) = board.bot_to_answer()
        {
            news.public.append(&mut News::answer_offer(board, bot, true)?.public);
        }
        Ok(news)
    }

    fn plan(&mut self, board: &mut Board, seat: Seat, lines: &[Vec<Branch>]) -> Attempt<News> {
        board.table.seats[seat].plans.add(&board.game, seat, lines)?;
        Ok(News { private: vec![say!(plans_saved)], ..self.accept(board, seat, true) })
    }

    fn queue_move(&mut self, board: &mut Board, seat: Seat, typed: &str, ply: Option<usize>) -> Attempt<News> {
        if board.to_move() == Some(seat) {
            let action = match board.game.meaning(typed) {
                Ok(Meaning::Certain(action) | Meaning::Likely(action, _)) => action,
                Ok(_) => return refuse(say!(moves_mislabelled, typed, next = board.game.next_label())),
                Err(error) => return refuse(say!(illegal_move, typed, why = error.phrase())),
            };
            let notation = action.notation().unwrap_or_default();
            let why = say!(queue_on_own_turn, notation, spelt = board.game.spelling(notation));
            return Err(self.offer_move(board, notation, why).into());
        }
        // Nobody will be there to say whether another language's letters were read as they were meant.
        if !board.game.is_notation(labels::split(typed).last().map_or(typed, String::as_str))
            && !board.game.is_notation(typed)
        {
            return refuse(say!(list_unreadable, game = board.game.kind().about.name));
        }
        let plans = &mut board.table.seats[seat].plans;
        (plans.queued, plans.queued_for) = (Some(typed.into()), ply);
        Ok(News { private: vec![say!(plans_saved)], ..self.accept(board, seat, true) })
    }

    async fn chat(&mut self, mut board: Board, seat: Seat) -> Attempt {
        if self.comment.is_none() {
            return refuse(say!(nothing_to_relay));
        }
        if board.is_unproved() {
            return refuse(say!(comment_before_proof));
        }
        let (change, waiting) = (Change::begin(&board), board.to_move() == Some(seat));
        let unanswered =
            board.ending().is_none() && (!board.table.seats[seat].accepted || board.offer_to(seat).is_some());
        let words = self.comment.as_deref().unwrap_or_default().to_lowercase();
        let mentioned = |command: &&str| {
            board.is_playing() && words.split(|c: char| !c.is_alphabetic()).any(|word| word == *command)
        };
        let command = ["resign", "undo", "draw", "vacation"].into_iter().find(mentioned);
        self.conclude(&mut board, seat, change, News::private(say!(comment_sent, waiting, unanswered, command))).await
    }
}

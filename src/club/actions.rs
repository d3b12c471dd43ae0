//! What a player does at a board.

use super::{
    refusal::{Refusable, Refusal, refuse},
    transaction::{Actor, Club},
};
use crate::{
    domain::{
        board::{Board, Branch, Cause, Ending, Mover, OfferKind, Plans, Version, doubts},
        event::{Before, Event},
        player::PlayerId,
    },
    rules::{Label, Meaning, MoveError, Seat, labels},
    text::phrase::say,
};

#[derive(Clone, Copy, Debug)]
pub enum BoardAction<'a> {
    /// As typed. With `ply`, it is refused unless it is that ply, counted from 1.
    Move {
        typed: &'a str,
        ply: Option<usize>,
    },
    /// To an invitation, an offer, or the game's own question. `casual` is for a bare yes or no, which may be talk.
    /// `offer` is the one that the player was shown.
    Answer {
        yes: bool,
        casual: bool,
        offer: Option<(Seat, OfferKind)>,
    },
    /// `whole_match` says so in words, where a player could mean just one game of a match.
    Resign {
        whole_match: bool,
    },
    Offer(OfferKind),
    Plan(&'a [Vec<Branch>]),
    Queue {
        typed: &'a str,
        ply: Option<usize>,
    },
    ClearPlans,
    Quarter,
    Rematch,
    /// Nothing but the comment, which may sound like some command.
    Comment {
        sounds_like: Option<&'static str>,
    },
}

/// The position that a player was looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// We do not know, so the action is for the board as it stands.
    Nothing,
    /// One that was already past when it was shown.
    Past,
    At(Version),
}

impl Seen {
    pub fn is_stale(self, board: &Board) -> bool {
        self != Self::Nothing && self != Self::At(board.version)
    }
}

/// Refuses a board that this seat, or the public, may not look at.
pub fn require_visible(board: &Board, seat: Option<Seat>) -> Refusable {
    let (game, number) = (board.kind().about.name, board.number);
    match board.is_visible_to(seat) {
        true => Ok(()),
        false if board.is_unproved() => refuse(say!(no_such_board, game, number)),
        false => refuse(say!(private_board, game, number)),
    }
}

pub fn require_seat(board: &Board, player: Option<PlayerId>) -> Refusable<Seat> {
    let (game, number, seat) = (board.kind().about.name, board.number, player.and_then(|player| board.seat_of(player)));
    // An invitee who never answered has lapsed with the board, and has no seat to be known by.
    if seat.is_none() && !board.is_unproved() && board.ending().is_some_and(Ending::is_cancelled) {
        return refuse(say!(board_was_cancelled, game, number));
    }
    require_visible(board, seat)?;
    Ok(seat.ok_or_else(|| say!(not_your_board, game, number))?)
}

impl Club<'_> {
    /// Carries out a player's action, with any comment for the others. After a refusal `board` must not be used.
    pub async fn act(
        &mut self,
        actor: &Actor,
        board: &mut Board,
        action: BoardAction<'_>,
        seen: Seen,
        comment: Option<&str>,
    ) -> Refusable<Vec<Event>> {
        let seat = require_seat(board, Some(actor.player.id))?;
        let before = Before::of(board);
        let events = match action {
            BoardAction::Comment { .. } if comment.is_none() => return refuse(say!(nothing_to_relay)),
            BoardAction::Comment { .. } if board.is_unproved() => return refuse(say!(comment_before_proof)),
            BoardAction::Comment { sounds_like } => vec![Event::OnlyCommented { seat, sounds_like }],
            // To an invitation, which may well be a rematch, the word means yes.
            BoardAction::Rematch if board.ending().is_none() && !board.table.seats[seat].accepted => {
                self.accept(board, seat)
            }
            BoardAction::Rematch => return self.rematch(actor, board, seat, comment).await,
            _ if board.ending().is_some() => return refuse(say!(board_is_over)),
            _ if board.is_out(seat) => return refuse(say!(you_are_out)),
            _ => {
                let at = self.heartbeat.club_time_of(self.asked_at);
                if let Some(first) = board.first_out_of_time(at).filter(|_| board.is_out_of_time(seat, at))
                    && let Some(events) = self.call_time(board, first).await?
                {
                    return Ok(events);
                }
                self.act_in_play(board, seat, action, seen)?
            }
        };
        self.conclude_for(actor, board, before, events, comment).await
    }

    /// Concludes what a player did. If that proved their challenge, it now goes out, with its greeting.
    pub(super) async fn conclude_for(
        &mut self,
        actor: &Actor,
        board: &mut Board,
        before: Before,
        mut events: Vec<Event>,
        comment: Option<&str>,
    ) -> Refusable<Vec<Event>> {
        let seat = require_seat(board, Some(actor.player.id))?;
        let mut words = Vec::new();
        if before.was_unproved && !board.is_unproved() {
            self.admit(actor, board).await?;
            words.extend(board.table.greeting.take());
        }
        words.extend(comment.map(str::to_owned));
        events.extend((!words.is_empty()).then(|| Event::Commented { seat, text: words.join("\n\n") }));
        Ok(self.conclude(board, before, Some(seat), events).await?)
    }

    fn act_in_play(&mut self, board: &mut Board, seat: Seat, action: BoardAction, seen: Seen) -> Refusable<Vec<Event>> {
        let is_stale = seen.is_stale(board);
        // To a double, resigning could mean this game or the whole match.
        let decline = |board: &Board| board.observe(seat).question().filter(|_| board.is_to_move(seat))?.decline;
        match action {
            BoardAction::Move { typed, .. } | BoardAction::Queue { typed, .. } if is_stale => {
                refuse(say!(stale, typed))
            }
            BoardAction::Plan(_) | BoardAction::Offer(_) if is_stale => refuse(say!(stale, typed = None::<&str>)),
            BoardAction::Move { typed, ply } => self.play(board, seat, typed, ply),
            BoardAction::Answer { yes, casual, offer } => self.answer(board, seat, (yes, casual), offer, seen),
            BoardAction::Offer(kind) => offer(board, seat, kind),
            BoardAction::Plan(lines) => {
                board.plan(seat, lines)?;
                Ok([self.accept(board, seat), vec![Event::PlansSaved { seat }]].concat())
            }
            BoardAction::Queue { typed, ply } => {
                queue_move(board, seat, typed, ply)?;
                Ok([self.accept(board, seat), vec![Event::PlansSaved { seat }]].concat())
            }
            BoardAction::ClearPlans => {
                board.table.seats[seat].plans = Plans::default();
                Ok(vec![Event::PlansCleared { seat }])
            }
            BoardAction::Quarter if !board.table.terms.control.is_arcade() => refuse(say!(no_arcade_clock)),
            BoardAction::Quarter if !board.table.clock.buy_quarter(seat) => refuse(say!(no_quarters_left)),
            BoardAction::Quarter => Ok(vec![Event::QuarterBought { seat }]),
            BoardAction::Resign { whole_match: false }
                if seen != Seen::Nothing
                    && let Some(decline) = decline(board) =>
            {
                Err(Refusal::asking_which(say!(resign_what, decline), board, seat).into())
            }
            BoardAction::Resign { .. } => {
                board.leave(seat, Cause::Resigned { seat });
                Ok(vec![Event::Resigned { seat }])
            }
            BoardAction::Rematch | BoardAction::Comment { .. } => Ok(Vec::new()),
        }
    }

    /// A move accepts the invitation too.
    fn play(&mut self, board: &mut Board, seat: Seat, typed: &str, ply: Option<usize>) -> Refusable<Vec<Event>> {
        let (next, meaning) = (board.plies() + 1, board.observe(seat).meaning(typed));
        let (is_open, sealed) = (board.kind().about.is_open(), board.sealed_moves());
        match (board.to_move(), ply) {
            _ if meaning == Ok(Meaning::Repetition) => {
                return refuse(say!(move_repeated, typed, next = board.observe(seat).next_label()));
            }
            _ if sealed > 0 && !board.is_to_move(seat) => {
                return refuse(say!(already_sealed, typed, movers = board.handles(board.movers())));
            }
            (Some(other), _) if !board.is_to_move(seat) => {
                let is_numbered = labels::split(typed).iter().any(|word| Label::read(word).is_some());
                let (who, accepted) = (board.handle(other), board.table.seats[seat].accepted);
                return refuse(say!(not_your_turn, typed, who, accepted, is_numbered, has_secrets = !is_open));
            }
            (_, Some(ply)) if !(next - sealed..=next).contains(&ply) => {
                return refuse(say!(wrong_ply, typed, ply, next));
            }
            _ => {}
        }
        let is_failed_try = board.kind().about.has_tries && !self.is_trial;
        let illegal = |why| Refusal { is_failed_try, ..Refusal::new(why) };
        let played = match meaning {
            // Whether it would have worked is itself a secret.
            Ok(Meaning::Certain(_)) if self.is_trial && !is_open => Ok(()),
            Ok(Meaning::Certain(action)) => {
                let action = board.umpire(action, self.rng).ok_or_else(|| illegal(say!(try_failed, typed)))?;
                board.play(action, self.heartbeat.club_time_of(self.asked_at), Mover::Person)
            }
            Ok(Meaning::Likely(action, doubt)) => {
                let notation = action.notation().unwrap_or_default();
                let why = doubts::confirmation(&board.observe(seat), typed, notation, doubt);
                return Err(Refusal::offering_move(why, board, notation).into());
            }
            Ok(Meaning::Mislabelled | Meaning::Repetition) => {
                let why = say!(moves_mislabelled, typed, next = board.observe(seat).next_label());
                return Err(Refusal::asking_which(why, board, seat).into());
            }
            Err(error) => Err(error),
        };
        played.map_err(|error| match error {
            MoveError::Ambiguous(moves) => {
                Refusal::asking_which(doubts::ambiguity(typed, &moves, &board.observe(seat)), board, seat)
            }
            MoveError::Illegal(why) => illegal(say!(illegal_move, typed, why)),
            MoveError::Unreadable => Refusal::new(say!(not_a_move, game = board.kind().about.name)),
        })?;
        board.accept(seat, self.club_now());
        Ok(Vec::new())
    }

    /// Accepts the invitation, if this seat has not yet.
    fn accept(&self, board: &mut Board, seat: Seat) -> Vec<Event> {
        let is_news = !board.table.seats[seat].accepted && !board.is_challenger(seat);
        board.accept(seat, self.club_now());
        is_news.then_some(Event::Accepted { seat }).into_iter().collect()
    }

    fn answer(
        &mut self,
        board: &mut Board,
        seat: Seat,
        (yes, casual): (bool, bool),
        shown: Option<(Seat, OfferKind)>,
        seen: Seen,
    ) -> Refusable<Vec<Event>> {
        let has_accepted = board.table.seats[seat].accepted;
        if yes && !has_accepted {
            return Ok(self.accept(board, seat));
        }
        if !yes && (!has_accepted || !casual && !board.is_playing()) {
            board.cancel(Cause::Declined { seat });
            return Ok(Vec::new());
        }
        match board.offer_to(seat).map(|offer| (offer.by, offer.kind)) {
            _ if seen.is_stale(board) && shown.is_none() => refuse(say!(nothing_to_answer)),
            _ if seen.is_stale(board) => refuse(say!(offer_lapsed)),
            Some(open) if seen != Seen::Nothing && shown != Some(open) => refuse(say!(offer_not_in_that_mail)),
            Some((_, kind)) => Ok(vec![answer_offer(board, seat, kind, yes)?]),
            None if shown.is_some() => refuse(say!(offer_lapsed)),
            None => self.answer_the_game(board, seat, yes, casual),
        }
    }

    /// Answers a question that the game itself asks, such as a double.
    fn answer_the_game(&mut self, board: &mut Board, seat: Seat, yes: bool, casual: bool) -> Refusable<Vec<Event>> {
        let Some(answers) = board.observe(seat).question().filter(|_| board.is_to_move(seat)) else {
            return match board.to_move().filter(|_| board.game_asks()) {
                Some(other) => refuse(say!(other_answers_first, who = board.handle(other))),
                None => refuse(say!(nothing_to_answer)),
            };
        };
        // A bare `no` may be talk, and to a double it would give up the game.
        match if yes { Some(answers.accept) } else { answers.decline.filter(|_| !casual) } {
            Some(notation) => self.play(board, seat, &notation, None),
            None => refuse(say!(answer_in_its_words)),
        }
    }
}

fn offer(board: &mut Board, seat: Seat, kind: OfferKind) -> Refusable<Vec<Event>> {
    if kind == OfferKind::Draw && board.offer_to(seat).is_some_and(|offer| offer.kind == kind) {
        return Ok(vec![answer_offer(board, seat, kind, true)?]);
    }
    board.make_offer(seat, kind)?;
    let mut events = vec![Event::Offered { seat, kind }];
    // A computer player always grants an undo. A draw takes thought, so it answers that from the bots' loop.
    while kind == OfferKind::Undo
        && let Some((bot, _)) = board.bot_to_answer()
    {
        events.push(answer_offer(board, bot, kind, true)?);
    }
    Ok(events)
}

pub(super) fn answer_offer(
    board: &mut Board,
    seat: Seat,
    kind: OfferKind,
    yes: bool,
) -> Result<Event, crate::text::phrase::Phrase> {
    if yes {
        board.accept_offer(seat)?;
    } else {
        board.table.offer = None;
    }
    Ok(Event::OfferAnswered { seat, kind, yes, settled: board.table.offer.is_none() })
}

fn queue_move(board: &mut Board, seat: Seat, typed: &str, ply: Option<usize>) -> Refusable {
    board.require_open_game()?;
    let game = board.observe(seat);
    if board.is_to_move(seat) {
        let action = match game.meaning(typed) {
            Ok(Meaning::Certain(action) | Meaning::Likely(action, _)) => action,
            Ok(_) => return refuse(say!(moves_mislabelled, typed, next = game.next_label())),
            Err(error) => return refuse(say!(illegal_move, typed, why = error.phrase())),
        };
        let notation = action.notation().unwrap_or_default();
        let why = say!(queue_on_own_turn, notation, spelt = game.spelling(notation));
        return Err(Refusal::offering_move(why, board, notation).into());
    }
    // Nobody will be there to say whether another language's letters were read as they were meant.
    let unlabelled: Vec<_> = labels::split(typed).into_iter().skip_while(|word| Label::read(word).is_some()).collect();
    if !game.is_notation(&unlabelled.join(" ")) {
        return refuse(say!(list_unreadable, game = game.kind().about.name));
    }
    let plans = &mut board.table.seats[seat].plans;
    (plans.queued, plans.queued_for) = (Some(typed.into()), ply);
    Ok(())
}

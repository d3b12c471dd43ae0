//! Who hears of the events at a board, when, and in which kind of letter.

use anyhow::Result;
use chrono::TimeDelta;

use super::{drafts::Purpose, transaction::Club, view::is_word};
use crate::{
    domain::{
        board::Board,
        event::Event,
        limits,
        notice::{Comment, NoticeKind, Section},
        time::WallTime,
    },
    rules::{Action, ROLL, Seat, Side, Viewer},
    text::phrase::{Phrase, say},
};

/// A daily digest stands in for a turn mail only when the deadline is further off than this.
const DIGEST_IS_SOON_ENOUGH: TimeDelta = TimeDelta::days(2);
const MOVES_RECOUNTED: usize = 6;

/// The events of one operation, and the seat that asked for it.
#[derive(Clone, Copy)]
struct News<'a> {
    actor: Option<Seat>,
    events: &'a [Event],
}

/// When a seat is told.
enum Timing {
    Now(NoticeKind),
    /// So that one mail shows the move or offer, and the computer's answer to it.
    AfterTheBot,
    /// In their next letter about the board.
    Later,
    Never,
}

impl Club<'_> {
    pub(super) async fn notify(&mut self, board: &mut Board, actor: Option<Seat>, events: &[Event]) -> Result<()> {
        let news = News { actor, events };
        for seat in board.seats().filter(|&seat| board.players[seat].bot.is_none()).collect::<Vec<_>>() {
            self.notify_seat(board, seat, news).await?;
        }
        if news.has(&Event::PositionChanged) || news.has(&Event::Ended) {
            self.notify_watchers(board, news).await?;
        }
        Ok(())
    }

    async fn notify_seat(&mut self, board: &mut Board, seat: Seat, news: News<'_>) -> Result<()> {
        let comment = self.comment_for(board, seat, news).await?;
        let phrases = news.phrases(board, Some(seat));
        let has_more_than_a_move =
            !phrases.is_empty() || !board.table.seats[seat].untold.is_empty() || comment.is_some();
        let is_routine = news.gave_a_turn() && !has_more_than_a_move;
        match timing(board, seat, news, !phrases.is_empty(), comment.is_some()) {
            Timing::Now(kind) if self.is_wanted(board, seat, kind, is_routine, news).await? => {
                let section = Section {
                    event: kind,
                    news: phrases,
                    comments: comment.into_iter().collect(),
                    ..Section::default()
                };
                self.tell_seat(board, seat, news, section);
            }
            Timing::Now(_) => board.table.seats[seat].owed_answer = false,
            Timing::AfterTheBot => {
                let state = &mut board.table.seats[seat];
                state.owed_answer = true;
                state.untold.extend(phrases);
            }
            Timing::Later => board.table.seats[seat].untold.extend(phrases),
            Timing::Never => {}
        }
        Ok(())
    }

    async fn notify_watchers(&mut self, board: &Board, news: News<'_>) -> Result<()> {
        let first_new = news
            .events
            .iter()
            .find_map(|event| if let Event::Logged { place, .. } = event { Some(*place) } else { None });
        for watcher in self.db.watchers(board.id, news.has(&Event::Ended)).await? {
            let moves = recount(board, None, first_new.unwrap_or(usize::MAX));
            let mut section = Section { news: [moves, news.phrases(board, None)].concat(), ..Section::default() };
            self.show(&mut section, board, None);
            section.next.push(say!(watching, game = board.kind().about.name, number = board.number));
            self.drafts.tell(&watcher, section, None, Purpose::News);
        }
        Ok(())
    }

    /// Whether a player's standing and settings let this letter through. A routine one tells of a move and no more.
    async fn is_wanted(
        &mut self,
        board: &Board,
        seat: Seat,
        kind: NoticeKind,
        is_routine: bool,
        news: News<'_>,
    ) -> Result<bool> {
        let (player, state) = (&board.players[seat], &board.table.seats[seat]);
        let is_actor = news.actor == Some(seat);
        Ok(match kind {
            NoticeKind::Invitation => true,
            _ if !player.proved && !is_actor => kind == NoticeKind::Turn && !state.nudged,
            NoticeKind::Receipt if is_routine => {
                let is_echo = is_actor && news.is_one_plain_move(board);
                player.settings.receipts && !(is_echo && self.saves_a_receipt(player).await?)
            }
            NoticeKind::Turn if is_routine && !is_actor && !state.owed_answer => {
                let can_wait = board
                    .table
                    .clock
                    .deadline(seat)
                    .is_none_or(|deadline| deadline - self.club_now() > DIGEST_IS_SOON_ENOUGH);
                // One that is further off was planned while the system clock was wrong.
                let digest_is_near = |due: WallTime| due - self.now <= DIGEST_IS_SOON_ENOUGH;
                !(player.settings.next_digest.is_some_and(digest_is_near) && can_wait)
            }
            _ => true,
        })
    }

    /// Puts the moves that a seat has not been told before the news in `section`, and the board after it.
    fn tell_seat(&mut self, board: &mut Board, seat: Seat, news: News, mut section: Section) {
        // A computer's sealed move is no news to someone who has their own to make.
        let still_thinking = board.bot_to_answer().is_some() || board.waits_for_a_bot() && !board.is_to_move(seat);
        let actions = board.actions();
        let state = &mut board.table.seats[seat];
        let purpose = if state.owed_answer && !still_thinking { Purpose::Answer } else { Purpose::News };
        state.owed_answer &= still_thinking;
        let untold = std::mem::take(&mut state.untold);
        let told = std::mem::replace(&mut state.told, actions);
        state.introduced = true;
        state.nudged |= section.event == NoticeKind::Turn;

        let invitation = invitation(board, seat).filter(|_| section.event == NoticeKind::Invitation);
        section.news.splice(0..0, invitation.into_iter().chain(recount(board, Some(seat), told)).chain(untold));
        if news.actor == Some(seat) && news.has(&Event::ChallengeSent) && board.ending().is_none() {
            let invited = board.handles(board.seats().filter(|&other| !board.table.seats[other].accepted));
            section.news.extend((!invited.is_empty()).then(|| say!(invitations_sent, invited)));
        }
        let offer = self.show(&mut section, board, Some(seat));
        if let Some(view) = &mut section.board {
            // The new ratings belong right under the board.
            view.guidance.splice(0..0, news.new_ratings(board));
        }
        self.drafts.tell(&board.players[seat], section, offer, purpose);
    }

    /// A newcomer never asked for our mail, so gets at most a short greeting without links.
    async fn comment_for(&mut self, board: &Board, reader: Seat, news: News<'_>) -> Result<Option<Comment>> {
        let comment = news.events.iter().find_map(|event| match event {
            Event::Commented { seat, text } if *seat != reader => Some((&board.players[*seat], text)),
            _ => None,
        });
        let (Some((writer, text)), reader) = (comment, &board.players[reader]) else { return Ok(None) };
        let is_welcome = (reader.proved || is_greeting(text)) && !self.db.blocks(reader.id, writer.id).await?;
        Ok(is_welcome.then(|| Comment { from: Some(writer.handle.clone()), text: text.clone() }))
    }
}

impl News<'_> {
    fn has(self, event: &Event) -> bool {
        self.events.contains(event)
    }

    /// Whether someone has a turn that they did not have before.
    fn gave_a_turn(self) -> bool {
        self.has(&Event::PositionChanged) || self.has(&Event::PlayStarted)
    }

    fn is_listed_elsewhere(self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Paired { is_listed: true, .. }))
    }

    /// Whether a game in play went on by one move, and the next player's clock runs as its mover would expect.
    fn is_one_plain_move(self, board: &Board) -> bool {
        let game = board.observe(Viewer::Public);
        // The next player's automatic roll is no news to the mover.
        let is_a_play = |action: &Action| action.is_ply() && action.notation() != Some(ROLL);
        let is_ply = |event: &&Event| matches!(event, Event::Logged { place, .. } if is_a_play(&game.log()[*place].1) && !game.continues_a_run(*place));
        let is_paused = board.seats().any(|seat| board.table.clock.is_paused(seat));
        let was_playing = board.is_playing() && !self.has(&Event::PlayStarted);
        was_playing && self.events.iter().filter(is_ply).count() == 1 && !is_paused
    }

    /// What a seat, or a watcher, is told beyond the moves and the ending. What all may know comes first.
    fn phrases(self, board: &Board, reader: Option<Seat>) -> Vec<Phrase> {
        let public = self.events.iter().filter_map(|event| public_phrase(event, board));
        let private = self.events.iter().filter_map(|event| private_phrase(event, board, reader?));
        public.chain(private).collect()
    }

    fn new_ratings(self, board: &Board) -> Option<Phrase> {
        let changes = self
            .events
            .iter()
            .find_map(|event| if let Event::Rated(changes) = event { Some(changes) } else { None })?;
        let changes = changes.iter().map(|&(seat, change)| {
            let (old, rating) = (change.before.rating, change.after.rating);
            say!(new_rating, who = board.handle(seat), rating, change = rating.round() - old.round())
        });
        Some(say!(new_ratings, changes = changes.collect::<Vec<_>>()))
    }
}

fn public_phrase(event: &Event, board: &Board) -> Option<Phrase> {
    let is_open = board.ending().is_none();
    Some(match *event {
        Event::RematchAsked { seat, of_board } => say!(rematch_asked, who = board.handle(seat), number = of_board),
        Event::SeeksMet => {
            say!(seeks_met, title = board.kind().about.title, players = board.handles(board.seats()))
        }
        Event::Paired { ref news, .. } => news.clone(),
        Event::Accepted { seat } => say!(accepted, who = board.handle(seat)),
        // The ending would only repeat these.
        Event::Resigned { seat } if is_open => say!(resigned, who = board.handle(seat)),
        Event::TimedOut { seat } if is_open => say!(timed_out, who = board.handle(seat)),
        Event::OfferAnswered { seat, kind, yes, settled } if is_open => {
            say!(offer_answered, who = board.handle(seat), wish = kind, yes, settled)
        }
        Event::Eliminated { seat } => say!(wiped_out, who = board.handle(seat)),
        Event::Offered { seat, kind } => say!(offered, who = board.handle(seat), wish = kind),
        Event::TimeExtended { seat, by } => say!(extended, who = board.handle(seat), time = by),
        Event::Unreachable { seat } => say!(unreachable, who = board.handle(seat), playing = board.is_playing()),
        Event::Reopened { ratings_taken_back } => say!(reopened, ratings_taken_back),
        _ => return None,
    })
}

fn private_phrase(event: &Event, board: &Board, reader: Seat) -> Option<Phrase> {
    Some(match *event {
        Event::OfferLapsed { by, kind } if by == reader => say!(your_offer_lapsed, wish = kind),
        Event::PlansSaved { seat } if seat == reader => say!(plans_saved),
        Event::PlansCleared { seat } if seat == reader => say!(plans_cleared),
        Event::QuarterBought { seat } if seat == reader => {
            say!(quarter_bought, time = board.table.terms.control.time())
        }
        Event::OnlyCommented { seat, sounds_like } if seat == reader => {
            let unanswered =
                board.ending().is_none() && (!board.table.seats[seat].accepted || board.offer_to(seat).is_some());
            let command = sounds_like.filter(|_| board.is_playing());
            let match_advice =
                (command == Some("resign") && board.observe(seat).is_match()).then(|| say!(resign_in_match));
            let command = command.filter(|_| match_advice.is_none());
            say!(comment_sent, waiting = board.is_to_move(seat), unanswered, command, match_advice)
        }
        _ => return None,
    })
}

/// What the news means for one seat. The first line that fits decides.
fn timing(board: &Board, seat: Seat, news: News, has_phrases: bool, has_comment: bool) -> Timing {
    let (state, is_actor, has_left) = (&board.table.seats[seat], news.actor == Some(seat), board.has_left(seat));
    let (new_turn, bot_is_next) = (news.gave_a_turn(), board.waits_for_a_bot());
    let prompted_the_bot = is_actor && (new_turn || board.bot_to_answer().is_some());
    let was_moved_for = news.events.iter().any(|event| matches!(event, Event::Logged { by, .. } if *by == Some(seat)));
    let has_just_left = news.has(&Event::Resigned { seat }) || news.has(&Event::TimedOut { seat });
    match () {
        () if board.is_unproved() && !board.is_challenger(seat) => Timing::Never,
        () if !state.introduced && board.ending().is_some() => Timing::Never,
        () if !state.introduced => Timing::Now(NoticeKind::Invitation),
        () if news.has(&Event::Ended) => Timing::Now(NoticeKind::GameOver),
        () if has_left && !is_actor && !has_just_left => Timing::Never,
        () if new_turn && board.is_to_move(seat) => Timing::Now(NoticeKind::Turn),
        () if news.is_listed_elsewhere() => Timing::Later,
        () if bot_is_next && !has_left && !has_comment && (was_moved_for || state.owed_answer || prompted_the_bot) => {
            Timing::AfterTheBot
        }
        () if is_actor || was_moved_for || state.owed_answer && !bot_is_next => Timing::Now(NoticeKind::Receipt),
        () if has_phrases => Timing::Now(NoticeKind::Info),
        () if has_comment => Timing::Now(NoticeKind::Chat),
        () => Timing::Never,
    }
}

/// Only a newcomer is shown the challenger's address.
fn invitation(board: &Board, reader: Seat) -> Option<Phrase> {
    let challenger = &board.players[board.table.challenger?];
    let address = challenger.address.as_ref().filter(|_| !board.players[reader].proved);
    let others = board.handles(board.seats().filter(|&other| other != reader && !board.is_challenger(other)));
    Some(say!(invited, who = challenger.handle, address, title = board.kind().about.title, others))
}

/// The last few moves, from this point in the log on.
pub(super) fn recount(board: &Board, reader: Option<Seat>, from: usize) -> Vec<Phrase> {
    let game = board.observe(reader);
    let near_side = reader.map_or(Side::FIRST, |seat| game.side_of(seat));
    let tell = |(_, seat, action): &(usize, Option<Seat>, Action)| {
        let who = board.handle((*seat)?);
        match action {
            Action::Unseen => Some(say!(played_unseen, who)),
            Action::Move(notation) | Action::Sealed(_, notation) => {
                let is_opposite = game.side_of((*seat)?) != near_side;
                let renumbered = game.as_opponent_counts(notation).filter(|_| is_opposite);
                Some(say!(played, who, notation, is_word = is_word(notation), renumbered))
            }
            Action::Skip => Some(say!(skipped, who)),
            Action::Swap => Some(say!(swapped, who)),
            Action::Chance(_) | Action::Leave(_) => None,
        }
    };
    let mut narration = game.narration(&board.handles_by_side(&game));
    // The board shows the opening deal, which would be told before the acceptance that led to it.
    narration.retain(|&(place, _)| place >= from.max(1));
    // A game's own sentences stand for the moves up to the last of them, but for the reader's sealed one.
    let is_narrated = |place: usize, action: &Action| match action {
        Action::Sealed(seat, _) if Some(*seat) == reader => narration.iter().any(|told| told.0 == place),
        _ => narration.last().is_some_and(|last| place <= last.0),
    };
    let moves = game.log_with_runs(from).into_iter().rev().filter(|(place, _, action)| !is_narrated(*place, action));
    let mut told: Vec<_> = moves.filter_map(|entry| Some((entry.0, tell(&entry)?))).take(MOVES_RECOUNTED).collect();
    told.extend(narration);
    told.sort_by_key(|&(place, _)| place);
    told.into_iter().map(|(_, sentence)| sentence).collect()
}

pub(super) fn is_greeting(text: &str) -> bool {
    let characters: Vec<_> = text.chars().collect();
    let has_link = characters
        .windows(3)
        .any(|three| three[0].is_alphanumeric() && ".。@:".contains(three[1]) && !three[2].is_whitespace());
    let digits = characters.iter().filter(|c| c.is_numeric()).count();
    characters.len() <= limits::GREETING_CHARACTERS && !has_link && digits < 7
}

//! After any change to a board: settle it, rate it, save it, and tell each person what concerns them.

use anyhow::Result;
use chrono::TimeDelta;

use super::{Desk, post::Purpose, view::is_word};
use crate::{
    board::{Board, RatingChange, Version, rate},
    limits,
    notice::{Comment, Event, Section},
    phrase::{Phrase, say},
    rules::{Action, Seat},
    time::Time,
};

/// A daily digest stands in for a turn mail only when the deadline is further off than this.
const DIGEST_IS_SOON_ENOUGH: TimeDelta = TimeDelta::days(2);
const MOVES_RECOUNTED: usize = 6;

/// How a board stood before something happened to it.
pub struct Change {
    remaining: Vec<Seat>,
    version: Version,
    actions: usize,
    was_playing: bool,
    was_over: bool,
    pub was_unproved: bool,
}

impl Change {
    pub fn begin(board: &Board) -> Self {
        Self {
            remaining: board.remaining().collect(),
            version: board.version,
            actions: board.game.log().len(),
            was_playing: board.is_playing(),
            was_over: board.ending().is_some(),
            was_unproved: board.is_unproved(),
        }
    }

    fn moved(&self, board: &Board) -> bool {
        board.version != self.version
    }

    fn ended(&self, board: &Board) -> bool {
        board.ending().is_some() && !self.was_over
    }

    /// Whether a game in play went on by one move, and the next player's clock runs as its mover would expect.
    fn is_one_plain_move(&self, board: &Board) -> bool {
        let since = board.game.log().iter().skip(self.actions);
        let steps = since.filter(|(_, action)| !matches!(action, Action::Roll(_))).count();
        self.was_playing && steps == 1 && !board.table.clock.is_paused()
    }

    /// Whether someone has a turn that they did not have before.
    fn gave_a_turn(&self, board: &Board) -> bool {
        self.moved(board) || board.is_playing() && !self.was_playing
    }
}

/// What happened, beyond the moves and the ending, which tell themselves.
#[derive(Default)]
pub struct News {
    pub actor: Option<Seat>,
    pub public: Vec<Phrase>,
    /// For the actor alone.
    pub private: Vec<Phrase>,
    pub comment: Option<Comment>,
}

impl News {
    pub fn public(phrase: Phrase) -> Self {
        Self { public: vec![phrase], ..Self::default() }
    }

    pub fn private(phrase: Phrase) -> Self {
        Self { private: vec![phrase], ..Self::default() }
    }

    fn for_seat(&self, seat: Seat) -> impl Iterator<Item = Phrase> {
        self.public.iter().chain(self.private.iter().filter(move |_| self.actor == Some(seat))).cloned()
    }

    /// News that the ending would only repeat.
    pub fn while_open(board: &Board, phrase: Phrase) -> Self {
        if board.ending().is_some() { Self::default() } else { Self::public(phrase) }
    }

    /// Gives a seat's answer to the open offer, and tells of it.
    pub fn answer_offer(board: &mut Board, seat: Seat, yes: bool) -> Result<Self, Phrase> {
        let wish = board.table.offer.as_ref().map(|offer| offer.wish);
        if yes {
            board.accept_offer(seat)?;
        } else {
            board.table.offer = None;
        }
        let settled = board.table.offer.is_none();
        Ok(Self::while_open(board, say!(offer_answered, who = board.handle(seat), wish, yes, settled)))
    }
}

impl Desk<'_> {
    pub(super) async fn announce(&mut self, board: &mut Board, change: Change, mut news: News) -> Result<()> {
        board.settle(self.heartbeat.club_time_now(self.now), self.rng);
        let ended = change.ended(board);
        let wiped_out =
            change.remaining.iter().filter(|&&seat| !ended && board.game.is_out(seat) && !board.game.has_left(seat));
        news.public.extend(wiped_out.map(|&seat| say!(wiped_out, who = board.handle(seat))));
        let ratings = if ended { self.rate(board).await? } else { None };
        for seat in board.seats().filter(|&seat| board.players[seat].bot.is_none()).collect::<Vec<_>>() {
            let comment = self.comment_for(board, seat, &news).await?;
            let has_comment = comment.is_some();
            // A move and nothing more.
            let has_news = news.for_seat(seat).next().is_some() || !board.table.seats[seat].untold.is_empty();
            let is_routine = change.gave_a_turn(board) && !has_news && !has_comment;
            let is_echo = is_routine && news.actor == Some(seat) && change.is_one_plain_move(board);
            match hearing(board, seat, &change, &news, has_comment) {
                Hearing::Now(Event::Receipt) if is_echo && self.saves_a_receipt(&board.players[seat]).await? => {
                    board.table.seats[seat].owed_answer = false;
                }
                Hearing::Now(event) if self.is_wanted(board, seat, event, is_routine, &news) => {
                    let (comments, next) = (comment.into_iter().collect(), ratings.iter().cloned().collect());
                    self.tell_seat(
                        board,
                        seat,
                        &change,
                        &news,
                        Section { event, comments, next, ..Section::default() },
                    );
                }
                Hearing::Now(_) => board.table.seats[seat].owed_answer = false,
                Hearing::AfterTheBot => {
                    let place = &mut board.table.seats[seat];
                    place.owed_answer = true;
                    place.untold.extend(news.for_seat(seat));
                }
                Hearing::Nothing => {}
            }
        }
        if (change.moved(board) || ended) && !change.was_unproved {
            for watcher in self.db.watchers(board.id, ended).await? {
                let mut section = Section {
                    news: [recount(board, change.actions), news.public.clone()].concat(),
                    ..Section::default()
                };
                self.show(&mut section, board, None);
                section.next.push(say!(watching, game = board.game.kind().about.name, number = board.number));
                self.post.tell(&watcher, section, None, Purpose::News);
            }
        }
        self.db.save_board_as_of(board, self.now, self.asked_at).await?;
        if ended {
            self.db.record_ending(board, self.asked_at).await?;
        }
        for player in board.players.iter().filter(|player| ended && !player.proved) {
            self.db.lapse_newcomer(player.id).await?;
        }
        Ok(())
    }

    /// Whether a player's standing and settings let this letter through.
    fn is_wanted(&self, board: &Board, seat: Seat, event: Event, is_routine: bool, news: &News) -> bool {
        let (player, place) = (&board.players[seat], &board.table.seats[seat]);
        let is_actor = news.actor == Some(seat);
        let can_wait =
            board.table.clock.deadline().is_none_or(|deadline| deadline - self.club_now() > DIGEST_IS_SOON_ENOUGH);
        match event {
            Event::Invitation => true,
            _ if !player.proved && !is_actor => event == Event::Turn && !place.nudged,
            Event::Receipt if is_routine => player.settings.receipts,
            Event::Turn if is_routine && !is_actor && !place.owed_answer => {
                // One that is further off was planned while the system clock was wrong.
                let digest_is_near = |due: Time| due - self.now <= DIGEST_IS_SOON_ENOUGH;
                !(player.settings.next_digest.is_some_and(digest_is_near) && can_wait)
            }
            _ => true,
        }
    }

    fn tell_seat(&mut self, board: &mut Board, seat: Seat, change: &Change, news: &News, mut section: Section) {
        let is_invitation = section.event == Event::Invitation;
        let still_thinking = board.waits_for_a_bot();
        let place = &mut board.table.seats[seat];
        let purpose = if place.owed_answer && !still_thinking { Purpose::Answer } else { Purpose::News };
        place.owed_answer &= still_thinking;
        let untold = std::mem::take(&mut place.untold);
        let told = std::mem::replace(&mut place.told, board.game.log().len());
        place.introduced = true;
        place.nudged |= section.event == Event::Turn;

        let (reader, challenger) = (&board.players[seat], &board.players[board.table.challenger]);
        if is_invitation {
            let address = challenger.address.as_ref().filter(|_| !reader.proved);
            let others = board.handles(board.seats().filter(|&other| other != seat && other != board.table.challenger));
            section.news.push(say!(
                invited,
                who = challenger.handle,
                address,
                title = board.game.kind().about.title,
                others
            ));
        }
        section.news.extend(recount(board, told));
        section.news.extend(untold.into_iter().chain(news.for_seat(seat)));
        if news.actor == Some(seat) {
            let invited = board.handles(board.seats().filter(|&other| !board.table.seats[other].accepted));
            if change.was_unproved && !board.is_unproved() && board.ending().is_none() && !invited.is_empty() {
                section.news.push(say!(invitations_sent, invited));
            }
        }
        let offer = self.show(&mut section, board, Some(seat));
        if let Some(view) = &mut section.board {
            // The new ratings belong right under the board.
            view.guidance.splice(0..0, section.next.drain(..));
        }
        self.post.tell(reader, section, offer, purpose);
    }

    /// A newcomer never asked for our mail, so gets at most a short greeting without links.
    async fn comment_for(&mut self, board: &Board, seat: Seat, news: &News) -> Result<Option<Comment>> {
        let Some((comment, actor)) = news.comment.as_ref().zip(news.actor).filter(|(_, actor)| *actor != seat) else {
            return Ok(None);
        };
        let reader = &board.players[seat];
        let welcome = (reader.proved || is_greeting(&comment.text))
            && !self.db.blocks(reader.id, board.players[actor].id).await?;
        Ok(welcome.then(|| comment.clone()))
    }

    async fn rate(&mut self, board: &Board) -> Result<Option<Phrase>> {
        let Some(ending) = board.ending().filter(|ending| board.is_rated() && !ending.is_cancelled()) else {
            return Ok(None);
        };
        let (kind, mut before) = (board.game.kind(), Vec::new());
        for player in &board.players {
            before.push(self.db.standing(kind, player.id).await?.unwrap_or_default());
        }
        let mut changes = Vec::new();
        for (seat, new) in rate(&before, &ending.places).into_iter().enumerate() {
            let (player, old) = (&board.players[seat], before[seat]);
            // Someone who left a game of three and then signed off stays forgotten.
            if player.proved {
                self.db.save_standing(kind, player.id, new).await?;
                self.db.record_rating(board.id, seat, RatingChange { before: old.skill(), after: new.skill() }).await?;
                let change = new.rating.round() - old.rating.round();
                changes.push(say!(new_rating, who = player.handle, rating = new.rating, change));
            }
        }
        Ok(Some(say!(new_ratings, changes)))
    }
}

enum Hearing {
    Now(Event),
    /// So that one mail shows the move or offer, and the computer's answer to it.
    AfterTheBot,
    Nothing,
}

/// What a change means for one seat. The first line that fits decides.
fn hearing(board: &Board, seat: Seat, change: &Change, news: &News, has_comment: bool) -> Hearing {
    let (place, is_actor, has_left) = (&board.table.seats[seat], news.actor == Some(seat), board.game.has_left(seat));
    let (new_turn, bot_is_next) = (change.gave_a_turn(board), board.waits_for_a_bot());
    let prompted_the_bot = is_actor && (new_turn || board.bot_to_answer().is_some());
    let mut since = board.game.log().iter().skip(change.actions);
    let was_moved_for = since.any(|(by, action)| *by == Some(seat) && action.notation().is_some());
    match () {
        () if board.is_unproved() && seat != board.table.challenger => Hearing::Nothing,
        () if !place.introduced && board.ending().is_some() => Hearing::Nothing,
        () if !place.introduced => Hearing::Now(Event::Invitation),
        () if change.ended(board) => Hearing::Now(Event::GameOver),
        () if has_left && !is_actor && !change.remaining.contains(&seat) => Hearing::Nothing,
        () if new_turn && board.to_move() == Some(seat) => Hearing::Now(Event::Turn),
        () if bot_is_next && !has_left && !has_comment && (was_moved_for || place.owed_answer || prompted_the_bot) => {
            Hearing::AfterTheBot
        }
        () if is_actor || was_moved_for || place.owed_answer && !bot_is_next => Hearing::Now(Event::Receipt),
        () if !news.public.is_empty() || !place.untold.is_empty() && !place.owed_answer => Hearing::Now(Event::Info),
        () if has_comment => Hearing::Now(Event::Chat),
        () => Hearing::Nothing,
    }
}

/// The last few moves, from this point in the log on.
fn recount(board: &Board, from: usize) -> Vec<Phrase> {
    let tell = |(seat, action): &(Option<Seat>, Action)| {
        let who = board.handle((*seat)?);
        match action {
            Action::Move(notation) => Some(say!(played, who, notation, is_word = is_word(notation))),
            Action::Skip => Some(say!(skipped, who)),
            Action::Swap => Some(say!(swapped, who)),
            Action::Roll(_) | Action::Leave(_) => None,
        }
    };
    let mut told: Vec<_> = board.game.log().iter().skip(from).rev().filter_map(tell).take(MOVES_RECOUNTED).collect();
    told.reverse();
    told
}

fn is_greeting(text: &str) -> bool {
    let characters: Vec<_> = text.chars().collect();
    let has_link = characters
        .windows(3)
        .any(|three| three[0].is_alphanumeric() && ".。@:".contains(three[1]) && !three[2].is_whitespace());
    let digits = characters.iter().filter(|c| c.is_numeric()).count();
    characters.len() <= limits::GREETING_CHARACTERS && !has_link && digits < 7
}

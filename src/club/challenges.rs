//! How boards come to be, and challenges and rematches in particular.

use anyhow::Result;
use rand::seq::SliceRandom;

use super::{
    drafts::Purpose,
    refusal::{NotDone, Refusable, refuse},
    transaction::{Actor, Club},
};
use crate::{
    domain::{
        board::{Board, Cause, Origin, Proposal, Terms, explain},
        event::{Before, Event},
        limits,
        notice::{NoticeKind, Section},
        player::Player,
    },
    rules::{Kind, Options, Seat, Viewer},
    store::Tally,
    text::phrase::{Phrase, say},
};

/// A player may make this many times as many challenges in a day as invitations to newcomers.
const CHALLENGES_PER_INVITATION: u32 = 10;

pub struct Challenge<'a> {
    pub kind: &'static Kind,
    /// Handles and addresses, in order of seat. The challenger sits first unless named.
    pub who: &'a [String],
    pub options: &'a [String],
    pub greeting: Option<&'a str>,
}

impl Club<'_> {
    /// Stores a new board. Every board begins here.
    pub(super) async fn start_board(
        &mut self,
        kind: &'static Kind,
        options: &Options,
        mut terms: Terms,
        players: Vec<Player>,
        origin: Origin,
    ) -> Refusable<Board> {
        let mut game = kind.start(players.len(), options).map_err(|error| explain(kind, error))?;
        // A pairing cannot be refused. If its engine has gone since it entered, the stand-in plays.
        if matches!(origin, Origin::Challenge(_))
            && let Some(why) = players.iter().find_map(|player| self.engine_objection(player, kind, options))
        {
            return refuse(why);
        }
        terms.unrated |= !game.is_fair_start() || !terms.opening.is_empty();
        terms.opening = terms.opening.play(&mut game)?;
        let mut board = Board::new(game, players, terms, origin, self.club_now());
        if board.observe(Viewer::Public).outcome().is_some() {
            return refuse(say!(over_before_it_starts));
        }
        self.db.add_board(&mut board, self.now).await?;
        Ok(board)
    }

    /// Makes the board and invites the others.
    pub async fn challenge(&mut self, actor: &Actor, challenge: Challenge<'_>) -> Refusable<(Board, Vec<Event>)> {
        let (mut board, seat) = self.set_up_challenge(actor, &challenge).await?;
        let before = Before::of(&board);
        board.accept(seat, self.club_now());
        let events = self.conclude_for(actor, &mut board, before, Vec::new(), challenge.greeting).await?;
        Ok((board, events))
    }

    /// For a challenger who may have been impersonated: makes the board, and shows it to them alone.
    pub async fn draft_challenge(&mut self, actor: &Actor, challenge: Challenge<'_>) -> Refusable {
        let (mut board, seat) = self.set_up_challenge(actor, &challenge).await?;
        board.table.greeting = challenge.greeting.map(str::to_owned);
        self.db.save_board(&mut board, self.now).await?;
        let (title, opponents) =
            (challenge.kind.about.title, board.handles(board.seats().filter(|&other| other != seat)));
        let asked = say!(challenge_to_confirm, title, opponents, has_greeting = challenge.greeting.is_some());
        let mut section = Section::new(NoticeKind::Confirm, asked);
        self.show(&mut section, &board, Some(seat));
        section.next.push(say!(challenge_not_yours));
        self.drafts.tell(&actor.player, section, None, Purpose::AnswerToUnproved);
        Ok(())
    }

    async fn set_up_challenge(
        &mut self,
        actor: &Actor,
        &Challenge { kind, who, options, .. }: &Challenge<'_>,
    ) -> Refusable<(Board, Seat)> {
        let proposal = Proposal::read(kind, options, self.config.clocks.shortest, self.rng)?;
        self.require_language(&proposal.terms)?;
        if who.len() > *kind.about.sides.end() {
            return refuse(wrong_number_of_players(kind, who.len()));
        }
        let mut players = self.players_named(who, true).await?;
        if !players.iter().any(|player| player.id == actor.player.id) {
            players.insert(0, actor.player.clone());
        }
        let named_twice =
            |player: &&Player| player.bot.is_none() && players.iter().filter(|other| other.id == player.id).count() > 1;
        if let Some(player) = players.iter().find(named_twice) {
            return refuse(say!(named_twice, who = player.handle));
        }
        if !kind.about.is_for(players.len()) || proposal.players.is_some_and(|wanted| wanted != players.len()) {
            return refuse(wrong_number_of_players(kind, players.len()));
        }
        if proposal.random_seats {
            players.shuffle(self.rng);
        }
        let seat = Seat(players.iter().position(|player| player.id == actor.player.id).unwrap_or_default());
        Ok((self.start_board(kind, &proposal.options, proposal.terms, players, Origin::Challenge(seat)).await?, seat))
    }

    /// Lets a challenge that has just been proved reach the others, within the limits and their own wishes.
    pub(super) async fn admit(&mut self, challenger: &Actor, board: &mut Board) -> Refusable {
        self.count_challenge(challenger).await?;
        for seat in board.seats().filter(|&seat| !board.table.seats[seat].accepted).collect::<Vec<_>>() {
            let invitee = &board.players[seat];
            let pestered = match invitee.address.clone().filter(|_| !invitee.proved) {
                Some(address) => !self.may_write_to_stranger(challenger, &address).await?,
                None => false,
            };
            if pestered || !self.would_play(invitee, &challenger.player, board.kind()).await? {
                board.cancel(Cause::Declined { seat });
                break;
            }
            self.give_language(&mut board.players[seat], &board.table.terms).await?;
        }
        Ok(())
    }

    /// Refuses one that is past the challenger's limits.
    pub(super) async fn count_challenge(&mut self, challenger: &Actor) -> Refusable {
        self.require_room(&challenger.player).await?;
        self.count_among_challenges(challenger).await
    }

    /// Counts a challenge, or a tournament's invitation to a member. Too many is a refusal.
    pub(super) async fn count_among_challenges(&mut self, actor: &Actor) -> Refusable {
        let most = self.invitations_allowed(&actor.player).await?.max(1).saturating_mul(CHALLENGES_PER_INVITATION);
        if self.db.count(Tally::Challenges, actor.mailbox().as_str(), self.now).await? > most {
            return refuse(say!(too_many_challenges, most));
        }
        Ok(())
    }

    pub(super) async fn require_room(&mut self, player: &Player) -> Refusable {
        if self.db.open_boards(player.id, None, limits::OPEN_BOARDS).await?.len() == limits::OPEN_BOARDS {
            return refuse(say!(too_many_boards, most = limits::OPEN_BOARDS));
        }
        Ok(())
    }

    pub(super) async fn would_play(&mut self, player: &Player, against: &Player, kind: &Kind) -> Result<bool> {
        let db = &mut self.db;
        let within_policy = match player.settings.board_limits.get(kind.about.name) {
            Some(&most) => db.open_boards(player.id, Some(kind), limits::OPEN_BOARDS).await?.len() < most,
            None => true,
        };
        let has_room = db.open_boards(player.id, None, limits::OPEN_BOARDS).await?.len() < limits::OPEN_BOARDS;
        Ok(player.address.is_some()
            && !player.banned
            && within_policy
            && has_room
            && !db.blocks(player.id, against.id).await?)
    }

    /// When both players ask for one, the second request accepts the first. The events are those of the new board.
    pub(super) async fn rematch(
        &mut self,
        actor: &Actor,
        old: &mut Board,
        old_seat: Seat,
        comment: Option<&str>,
    ) -> Refusable<Vec<Event>> {
        if old.ending().is_none() {
            return refuse(say!(rematch_too_soon));
        }
        let earlier = match old.table.rematch {
            Some(id) => Some(self.db.board(id).await?).filter(|board| board.ending().is_none()),
            None => None,
        };
        let seats = old.players.len();
        let seat_before = |seat: Seat| Seat((seat.0 + 1) % seats);
        let seat = old.seats().find(|&seat| seat_before(seat) == old_seat).unwrap_or(Seat(0));
        let mut board = match earlier {
            Some(board) if board.table.seats[seat].accepted => {
                return Err(NotDone::from(say!(rematch_exists, number = board.number)).showing(Some(board.id)));
            }
            Some(board) => board,
            None => {
                let players = old.seats().map(|seat| old.players[seat_before(seat)].clone()).collect();
                let terms = old.table.terms.clone();
                let mut board =
                    self.start_board(old.kind(), old.options(), terms, players, Origin::Challenge(seat)).await?;
                for seat in board.seats().filter(|_| old.table.terms.control.is_arcade()) {
                    board.table.clock.carry_in(seat, old.table.clock.time_left(seat_before(seat)));
                }
                board
            }
        };
        old.table.rematch = Some(board.id);
        self.db.save_board(old, self.now).await?;
        let before = Before::of(&board);
        board.accept(seat, self.club_now());
        self.conclude_for(actor, &mut board, before, vec![Event::RematchAsked { seat, of_board: old.number }], comment)
            .await
    }
}

pub(super) fn wrong_number_of_players(kind: &Kind, named: usize) -> Phrase {
    let (about, fewest, most) = (kind.about, kind.about.sides.start(), kind.about.sides.end());
    say!(wrong_number_of_players, title = about.title, game = about.name, fewest, most, never = about.never_for, named)
}

//! Draws and undos: offers that all the others must accept.

use super::{Board, Cause, Offer, OfferKind, Plans};
use crate::{
    rules::{Action, Seat},
    text::phrase::{Phrase, say},
};

impl Board {
    /// The open offer, if this seat has yet to answer it.
    pub fn offer_to(&self, seat: Seat) -> Option<&Offer> {
        self.table.offer.as_ref().filter(|offer| offer.waiting.contains(&seat))
    }

    /// The seat and level of a computer player who has yet to answer the open offer.
    pub fn bot_to_answer(&self) -> Option<(Seat, u8)> {
        self.table.offer.as_ref()?.waiting.iter().find_map(|&seat| Some((seat, self.players[seat].bot?)))
    }

    pub fn make_offer(&mut self, by: Seat, kind: OfferKind) -> Result<(), Phrase> {
        if !self.is_playing() {
            return Err(say!(not_started));
        }
        if kind == OfferKind::Undo && self.table.competition.is_some() {
            return Err(say!(no_undo_in_competition, on_ladder = self.tournament().is_none()));
        }
        // Or an `accept` could be meant for either.
        if self.game_asks() {
            return Err(say!(question_comes_first));
        }
        if let Some(open) = &self.table.offer {
            return Err(say!(offer_already_open, wish = open.kind, who = self.handle(open.by)));
        }
        if self.table.offered.contains(&(by, kind)) {
            return Err(say!(offered_before, wish = kind));
        }
        if kind == OfferKind::Undo {
            self.undo_point(by)?;
        }
        self.table.offered.push((by, kind));
        self.table.offer = Some(Offer { kind, by, waiting: self.remaining().filter(|&seat| seat != by).collect() });
        Ok(())
    }

    /// Records an acceptance, and carries the offer out if it was the last.
    pub fn accept_offer(&mut self, seat: Seat) -> Result<(), Phrase> {
        let Some(offer) = &mut self.table.offer else { return Ok(()) };
        offer.waiting.retain(|&other| other != seat);
        match (offer.kind, offer.by) {
            _ if !offer.waiting.is_empty() => {}
            (OfferKind::Draw, _) => self.end_level(Cause::Agreed),
            (OfferKind::Undo, by) => self.rewind(self.undo_point(by)?),
        }
        Ok(())
    }

    /// Where in the log this seat's last move stands, or the first step of its last run.
    fn undo_point(&self, seat: Seat) -> Result<usize, Phrase> {
        self.require_open_game()?;
        let log = self.game.log();
        let point = log.iter().rposition(|(by, action)| *by == Some(seat) && action.notation().is_some());
        let moves_before = |point: usize| log[..point].iter().filter_map(|(_, action)| action.notation()).count();
        let is_own = |point: usize| moves_before(point) >= self.table.terms.opening.len();
        let mut point = point.filter(|&point| is_own(point)).ok_or_else(|| say!(nothing_to_undo))?;
        while self.game.continues_a_run(point) && is_own(point - 1) {
            point -= 1;
        }
        // Keeping a roll would show it early, and dropping it would throw it again.
        match log[point..].iter().find(|(_, action)| !action.is_ply()) {
            Some((_, Action::Chance(_))) if self.kind().about.has_chance => Err(say!(undo_past_dice)),
            Some(_) => Err(say!(undo_past_leaver)),
            None => Ok(point),
        }
    }

    pub(super) fn rewind(&mut self, point: usize) {
        self.game = self.game.rewound(point);
        if let Some(times_left) = self.times_before.drain(point..).next() {
            self.table.clock.restore(times_left);
        }
        self.stored_actions = self.stored_actions.min(point);
        for state in &mut self.table.seats {
            state.plans = Plans::default();
            state.misfire = None;
            state.told = state.told.min(point);
        }
        self.new_position();
    }
}

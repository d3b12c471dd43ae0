//! Who a mail is from, and how far that is proved.

use anyhow::Result;

use crate::{
    club::{Actor, Club, Seen},
    domain::{
        address::Address,
        board::{BoardId, OfferKind},
        limits,
        player::Player,
        question::{Held, Question},
    },
    mail::{command::board_in_subject, inbound::Mail},
    rules::Seat,
    store::Letter,
    text::Language,
};

#[derive(Clone)]
pub struct Sender {
    /// Where the answer goes: `From`, or the player's own address where the two differ.
    pub address: Address,
    pub from: Address,
    pub player: Option<Player>,
    /// The letter whose key the mail holds, unless that key is revoked.
    pub letter: Option<Letter>,
    /// `From` is not the address of the player whom the key names. Such a key proves nothing.
    pub is_alias: bool,
    /// Never for a reply whose key does not count, since we could not tell which position its sender saw.
    pub authenticated: bool,
    /// It answers a letter that we have no record of, as after a restore.
    pub answers_lost_letter: bool,
    /// Some line of the mail had the player's password.
    pub logged_in: bool,
    pub was_stopped: bool,
    /// They had never answered us before this mail.
    pub is_newcomer: bool,
    /// The language that a newcomer seems to read.
    pub language: Option<Language>,
}

impl Sender {
    /// The letter, if its key proves this mail.
    pub fn keyed(&self) -> Option<&Letter> {
        self.letter.as_ref().filter(|_| !self.is_alias)
    }

    pub fn is_proved(&self) -> bool {
        self.keyed().is_some() || self.authenticated || self.logged_in
    }

    pub fn actor(&self) -> Option<Actor> {
        Some(Actor { player: self.player.clone()?, address: self.address.clone() })
    }

    /// The unknown address that the mail came from, if it did.
    pub fn alias(&self) -> Option<Address> {
        self.is_alias.then(|| self.from.clone())
    }

    /// The offer that the letter replied to showed.
    pub fn offer_shown(&self) -> Option<(Seat, OfferKind)> {
        match *self.letter.as_ref()?.question.as_ref()? {
            Question::Offer { by, kind } => Some((by, kind)),
            Question::Which { offer } => offer,
            _ => None,
        }
    }

    /// Whether this is where the player's mail goes, which a muted address never is.
    pub fn is_reachable_at(&self, address: &Address) -> bool {
        self.player.as_ref().is_some_and(|player| player.address.as_ref() == Some(address))
    }

    /// The position of this board that the sender was looking at.
    pub fn saw(&self, board: BoardId) -> Seen {
        match self.letter.as_ref().and_then(|letter| letter.positions.iter().rfind(|(id, _)| *id == board)) {
            // A command with a password cannot be held for a `yes`.
            None if self.answers_lost_letter && self.logged_in => Seen::Past,
            None => Seen::Nothing,
            Some((_, None)) => Seen::Past,
            Some(&(_, Some(version))) => Seen::At(version),
        }
    }
}

pub async fn identify(club: &mut Club<'_>, mail: &Mail) -> Result<Sender> {
    let from = mail.from.clone();
    let mut sender = Sender {
        player: club.db.player_at(&from).await?,
        address: from.clone(),
        from,
        letter: None,
        is_alias: false,
        authenticated: mail.authenticated && mail.keys.is_empty(),
        answers_lost_letter: false,
        logged_in: false,
        was_stopped: false,
        is_newcomer: false,
        language: None,
    };
    // Any other key is from earlier in the thread, and would vouch for a position that is not the one answered.
    let Some(key) = mail.keys.first_chunk::<1>() else { return Ok(sender) };
    let Some(letter) = club.db.letter_keyed(key).await? else {
        // Letters about a board are kept for good, and the others for as long as their keys work.
        let is_recently_restored = club.db.server().await?.restored_at > Some(club.now - limits::KEY_LIFE);
        sender.answers_lost_letter = is_recently_restored || board_in_subject(&mail.subject).is_some();
        return Ok(sender);
    };
    // A key speaks for whoever has the address that it went to, unless it was made for someone else.
    let owner =
        if letter.address == sender.from { sender.player.clone() } else { club.db.player_at(&letter.address).await? };
    let owner_id = owner.as_ref().map(|owner| owner.id);
    let revoked = owner.as_ref().is_some_and(|owner| letter.id <= owner.revoked_through);
    if revoked || letter.player_id.is_some_and(|named| Some(named) != owner_id) {
        return Ok(sender);
    }
    let is_own = letter.address == sender.from
        || owner_id.is_some() && owner_id == sender.player.as_ref().map(|player| player.id);
    // Mail to a forwarding address can only ever be answered from the alias. This key went to the known address alone.
    let answers_for_alias =
        matches!(&letter.question, Some(Question::Held(Held { alias: Some(alias), .. })) if *alias == sender.from);
    if !is_own {
        if owner.is_none() {
            return Ok(sender);
        }
        sender = Sender { address: letter.address.clone(), player: owner, is_alias: !answers_for_alias, ..sender };
    }
    Ok(Sender { letter: Some(letter), authenticated: mail.authenticated && is_own, ..sender })
}

//! Who a mail is from, and how far that is proved.

use anyhow::{Context, Result};
use rand::RngExt;

use super::{Attempt, Desk, OwnMove, Visit, refuse};
use crate::{
    address::Address,
    board::{Board, BoardId, Version},
    command::{Login, board_in_subject, handle_for},
    inbound::Mail,
    limits,
    phrase::say,
    player::Player,
    question::{Held, Question},
    store::{Letter, Tally},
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
}

impl Sender {
    /// The letter, if its key proves this mail.
    pub fn keyed(&self) -> Option<&Letter> {
        self.letter.as_ref().filter(|_| !self.is_alias)
    }

    pub fn is_proved(&self) -> bool {
        self.keyed().is_some() || self.authenticated || self.logged_in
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// The mail answers no letter that showed the board.
    Nothing,
    /// A position that was already past when it was shown.
    Past,
    At(Version),
}

impl Desk<'_> {
    pub(super) async fn identify(&mut self, mail: &Mail) -> Result<Sender> {
        let from = mail.from.clone();
        let mut sender = Sender {
            player: self.db.player_at(&from).await?,
            address: from.clone(),
            from,
            letter: None,
            is_alias: false,
            authenticated: mail.authenticated && mail.keys.is_empty(),
            answers_lost_letter: false,
            logged_in: false,
            was_stopped: false,
        };
        // Any other key is from earlier in the thread, and would vouch for a position that is not the one answered.
        let Some(key) = mail.keys.first_chunk::<1>() else { return Ok(sender) };
        let Some(letter) = self.db.letter_keyed(key).await? else {
            // Letters about a board are kept for good, and the others for as long as their keys work.
            let is_recently_restored = self.db.restored_at().await? > Some(self.now - limits::KEY_LIFE);
            sender.answers_lost_letter = is_recently_restored || board_in_subject(&mail.subject).is_some();
            return Ok(sender);
        };
        // A key speaks for whoever has the address that it went to, unless it was made for someone else.
        let owner = if letter.address == sender.from {
            sender.player.clone()
        } else {
            self.db.player_at(&letter.address).await?
        };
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

    /// The player at this address, who is made if there is none.
    pub(super) async fn player_for(&mut self, address: &Address) -> Result<Player> {
        if let Some(player) = self.db.player_at(address).await? {
            return Ok(player);
        }
        let mut attempt = 0;
        loop {
            attempt = if attempt < 9 { attempt + 1 } else { self.rng.random_range(10..1_000_000) };
            if let Some(handle) = handle_for(address, attempt)
                && let Some(player) = self.db.add_player(&handle, address, self.now).await?
            {
                return Ok(player);
            }
        }
    }
}

impl Visit<'_> {
    /// Whether the board has changed since the sender saw it. Their own move in this same mail does not count,
    /// unless what they ask for is another move.
    pub(super) fn is_stale(&self, board: &Board, seen: Seen, is_move: bool) -> bool {
        let Seen::At(from) = seen else { return seen == Seen::Past };
        let follows_own_move =
            self.progress.own_move == Some(OwnMove { board: board.id, from, to: Some(board.version) });
        from != board.version && (is_move || !follows_own_move)
    }

    /// The sender as a player, who is made if need be.
    pub(super) async fn me(&mut self) -> Result<Player> {
        if self.sender.player.is_none() {
            self.sender.player = Some(self.desk.player_for(&self.sender.address).await?);
            self.welcome().await?;
        }
        self.sender.player.clone().context("the sender was just made a player")
    }

    pub(super) async fn save_me(&mut self, me: Player) -> Result<()> {
        self.desk.db.save_player(&me).await?;
        self.sender.player = Some(me);
        Ok(())
    }

    /// Proved mail makes a newcomer a member, and their mail goes where they last wrote from.
    pub(super) async fn welcome(&mut self) -> Result<()> {
        self.desk.post.sender = self.sender.player.as_ref().map(|player| player.id);
        let Some(mut me) = self.sender.player.clone().filter(|_| self.sender.is_proved()) else { return Ok(()) };
        if me.address.as_ref() != Some(&self.sender.address) {
            self.desk.db.use_address(me.id, &self.sender.address, self.desk.now).await?;
        }
        if !me.proved {
            me.proved = true;
            self.save_me(me).await?;
        }
        Ok(())
    }

    /// Checks a handle and password. The first that is right makes its player the sender.
    pub(super) async fn log_in(&mut self, login: &Login) -> Attempt {
        let Desk { db, now, .. } = &mut self.desk;
        let player = db.player_called(&login.handle).await?.filter(|player| !player.banned);
        let Some((player, hash)) = player.and_then(|player| player.password.clone().map(|hash| (player, hash))) else {
            return refuse(say!(wrong_password));
        };
        let subject = player.id.to_string();
        if db.counted(Tally::WrongPasswords, &subject, *now).await? >= limits::WRONG_PASSWORDS_PER_HOUR {
            return refuse(say!(passwords_locked));
        }
        if !self.hashes.matches(&login.password, &hash)? {
            db.count(Tally::WrongPasswords, &subject, *now).await?;
            return refuse(say!(wrong_password));
        }
        if self.sender.player.as_ref().is_none_or(|known| known.id != player.id) {
            if self.sender.logged_in {
                return refuse(say!(one_player_per_mail));
            }
            let own = db.addresses(player.id).await?;
            let address = own.iter().find(|&own| *own == self.sender.from).or(player.address.as_ref()).or(own.first());
            let address = address.cloned().ok_or_else(|| say!(wrong_password))?;
            self.sender = Sender {
                address,
                player: Some(player),
                letter: None,
                is_alias: false,
                authenticated: false,
                ..self.sender.clone()
            };
        }
        self.sender.logged_in = true;
        Ok(())
    }
}

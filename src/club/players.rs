//! Finding players, and making them.

use anyhow::Result;
use rand::RngExt;

use super::{
    refusal::{Refusable, refuse},
    transaction::{Actor, Club},
};
use crate::{
    domain::{address::Address, board::Terms, handle::handle_for, player::Player},
    store::Tally,
    text::{
        nearest::nearest,
        phrase::{Phrase, say},
    },
};

impl Club<'_> {
    /// The player at this address, who is made if there is none.
    pub async fn player_for(&mut self, address: &Address) -> Result<Player> {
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

    /// Someone who has proved an address is a member, and their mail goes where they last wrote from.
    pub async fn welcome(&mut self, player: &mut Player, address: &Address) -> Result<()> {
        if player.address.as_ref() != Some(address) {
            self.db.use_address(player.id, address, self.now).await?;
        }
        if !player.proved {
            player.proved = true;
            self.db.save_player(player).await?;
        }
        Ok(())
    }

    /// Refuses a `-language=` that the club does not speak.
    pub(super) fn require_language(&self, terms: &Terms) -> Refusable {
        terms.language.as_ref().map(|typed| self.config.languages.named(typed)).transpose()?;
        Ok(())
    }

    /// A newcomer who is invited on these terms reads the language that they name.
    pub(super) async fn give_language(&mut self, guest: &mut Player, terms: &Terms) -> Result<()> {
        let language = terms.language.as_ref().and_then(|typed| self.config.languages.named(typed).ok());
        let Some(language) = language.filter(|_| !guest.proved && guest.bot.is_none()) else { return Ok(()) };
        guest.settings.language = Some(language.code().into());
        self.db.save_player(guest).await
    }

    /// Finds people by handle or address. With `welcoming`, an unknown address becomes a newcomer.
    pub async fn players_named(&mut self, names: &[String], welcoming: bool) -> Refusable<Vec<Player>> {
        let mut players: Vec<Player> = Vec::new();
        for name in names {
            let player = match (self.player_named(name).await?, name.parse()) {
                (Some(player), _) => player,
                (None, Ok(address)) if welcoming => self.player_for(&address).await?,
                _ => return refuse(self.unknown_player(name, players.len() + 1, players.last(), welcoming).await?),
            };
            players.push(player);
        }
        Ok(players)
    }

    /// By handle or address.
    pub(super) async fn player_named(&mut self, name: &str) -> Refusable<Option<Player>> {
        Ok(match name.parse::<Address>() {
            Ok(address) if address.untagged() == self.config.address.untagged() => {
                return refuse(say!(that_is_the_server));
            }
            Ok(address) => self.db.player_at(&address).await?,
            Err(_) if name.starts_with("former-") => None,
            Err(_) => self.db.player_called(if name == "bot" { "bot3" } else { name }).await?,
        })
    }

    /// The refusal of a name at this position in a list, where it follows the player `before`.
    pub(super) async fn unknown_player(
        &mut self,
        name: &str,
        position: usize,
        before: Option<&Player>,
        welcoming: bool,
    ) -> Result<Phrase> {
        // A word that follows a handle may be its password, typed out of old habit.
        let may_be_password = before.is_some_and(|before| before.password.is_some());
        let known = self.db.handles_around(name).await?;
        let nearest = nearest(name, known.iter().map(String::as_str));
        let is_plain = name.len() <= 80 && name.chars().all(|c| c.is_alphanumeric() || "@._-+".contains(c));
        let name = Some(name).filter(|_| is_plain && !may_be_password);
        Ok(say!(unknown_player, name, nearest, position, welcoming))
    }

    /// How many newcomers a player may invite in a day. The operator can trust one with more than the usual number.
    pub(super) async fn invitations_allowed(&mut self, player: &Player) -> Result<u32> {
        let usual = self.config.limits.invitations_per_player_per_day;
        Ok(self.db.trust_in(player.id).await?.unwrap_or(usual).max(usual))
    }

    pub(super) async fn has_stopped(&mut self, address: &Address) -> Result<bool> {
        Ok(self.db.muted(address).await?.is_some() || self.db.muted(&address.untagged()).await?.is_some())
    }

    /// Counts a mail to someone who never asked for it. Too many from the actor is a refusal; too many to that
    /// mailbox, from anyone, is `false`.
    pub(super) async fn may_write_to_stranger(&mut self, actor: &Actor, address: &Address) -> Refusable<bool> {
        let (most, now) = (self.invitations_allowed(&actor.player).await?, self.now);
        if self.db.count(Tally::InvitationsSent, actor.mailbox().as_str(), now).await? > most {
            return refuse(say!(too_many_invitations, most));
        }
        let (mailbox, most) = (address.untagged(), self.config.limits.invitations_per_player_per_day);
        Ok(!self.has_stopped(address).await?
            && self.db.count(Tally::InvitationsReceived, mailbox.as_str(), now).await? <= most)
    }
}

//! Handles, passwords and addresses, and the two ways to leave.

use anyhow::Result;

use super::{
    drafts::{Envelope, Purpose},
    refusal::{Refusable, refuse},
    transaction::{Actor, Club},
};
use crate::{
    domain::{
        address::Address,
        handle::may_be_handle,
        limits,
        notice::{NoticeKind, Section},
        player::{Player, PlayerId},
        question::{NewPassword, Question},
    },
    store::{Mute, Tally},
    text::phrase::say,
};

impl Club<'_> {
    /// A malformed handle is not repeated, since it may be the password in the wrong place.
    pub async fn require_free_handle(&mut self, handle: &str, asker: Option<&Player>) -> Refusable {
        match self.db.player_called(handle).await? {
            Some(owner) if asker.is_some_and(|asker| asker.id == owner.id) => Ok(()),
            _ if !may_be_handle(handle) => refuse(say!(bad_handle)),
            Some(_) => refuse(say!(handle_taken, handle)),
            None => Ok(()),
        }
    }

    /// Sets a password, and with it any new handle. Returns the addresses that are asked to join.
    pub async fn set_password(&mut self, actor: &mut Actor, new: &NewPassword) -> Refusable<Vec<Address>> {
        if let Some(handle) = &new.handle {
            self.require_free_handle(handle, Some(&actor.player)).await?;
            actor.player.handle.clone_from(handle);
        }
        actor.player.password = Some(new.hash.clone());
        if new.revoke_keys {
            actor.player.revoked_through = self.db.newest_letter().await?;
        }
        self.db.forget_count(Tally::WrongPasswords, &actor.player.id.to_string()).await?;
        self.db.save_player(&actor.player).await?;
        self.invite_addresses(actor, &new.addresses, None).await
    }

    /// The old addresses go once one of the new ones is known to work. Returns those that the player has already, and
    /// those that are asked to join.
    pub async fn change_address(
        &mut self,
        actor: &Actor,
        wanted: &[Address],
    ) -> Refusable<(Vec<Address>, Vec<Address>)> {
        if wanted.len() > limits::ADDRESSES {
            return refuse(say!(too_many_addresses, most = limits::ADDRESSES));
        }
        let mut kept = self.db.addresses(actor.player.id).await?;
        kept.retain(|own| wanted.contains(own));
        let asked = self.invite_addresses(actor, wanted, Some(wanted.to_vec())).await?;
        if !kept.is_empty() {
            self.db.keep_only_addresses(actor.player.id, &kept).await?;
        }
        Ok((kept, asked))
    }

    /// Asks each address that is not yet the player's to join them, and returns those.
    async fn invite_addresses(
        &mut self,
        actor: &Actor,
        addresses: &[Address],
        keep: Option<Vec<Address>>,
    ) -> Refusable<Vec<Address>> {
        let (own, mut asked) = (self.db.addresses(actor.player.id).await?, Vec::new());
        for address in addresses.iter().filter(|address| !own.contains(address)) {
            if address.untagged() == self.config.address.untagged() {
                return refuse(say!(that_is_the_server));
            }
            if !asked.contains(address) && self.may_write_to_stranger(actor, address).await? {
                self.ask_to_join(&actor.player, address, keep.clone());
            }
            asked.push(address.clone());
        }
        Ok(asked)
    }

    /// Asks another address that the player has written from to join them.
    pub async fn invite_alias(&mut self, actor: &Actor, alias: &Address) -> Result<()> {
        let is_free = self.db.player_at(alias).await?.is_none() && self.db.muted(alias).await?.is_none();
        // A sender can name any address, so this is one more way to make us write to a stranger.
        let most = self.config.limits.invitations_per_player_per_day;
        if is_free && self.db.count(Tally::InvitationsSent, actor.mailbox().as_str(), self.now).await? <= most {
            self.ask_to_join(&actor.player, alias, None);
        }
        Ok(())
    }

    fn ask_to_join(&mut self, player: &Player, address: &Address, keep: Option<Vec<Address>>) {
        let section = Section {
            event: NoticeKind::Confirm,
            choices: vec!["yes".into(), "no".into()],
            ..Section::info(say!(title_confirm), say!(address_to_confirm, handle = player.handle))
        };
        let envelope = Envelope { address: address.clone(), player: None, purpose: Purpose::News, in_reply_to: None };
        self.drafts.write(envelope, section, Some(Question::Join { player: player.id, keep }));
    }

    /// Gives a player an address that has confirmed. With `keep`, all their others go. Returns all that they now have.
    pub async fn add_address(
        &mut self,
        player: PlayerId,
        address: &Address,
        keep: Option<&[Address]>,
    ) -> Refusable<Vec<Address>> {
        if self.db.player_at(address).await?.is_some_and(|owner| owner.id != player) {
            return refuse(say!(address_taken));
        }
        self.db.use_address(player, address, self.now).await?;
        if let Some(keep) = keep {
            self.db.keep_only_addresses(player, keep).await?;
        }
        let addresses = self.db.addresses(player).await?;
        if addresses.len() > limits::ADDRESSES {
            return refuse(say!(too_many_addresses, most = limits::ADDRESSES));
        }
        Ok(addresses)
    }

    /// How many games that all have accepted, and how many tournaments, would be lost if this address got no more mail.
    pub async fn lost_by_stopping(&mut self, address: &Address) -> Result<(usize, usize)> {
        let Some(player) = self.player_only_at(address).await? else { return Ok((0, 0)) };
        let boards = self.db.open_boards(player, None, limits::EVERY_BOARD).await?;
        let games = self.db.sound_boards(boards).await?.iter().filter(|board| board.is_playing()).count();
        Ok((games, self.tournaments_at_stake(player).await?))
    }

    /// Ends all mail to an address. A player who has no other leaves their games.
    pub async fn stop_mail(&mut self, address: &Address) -> Result<()> {
        self.db.mute(address, Mute::Stopped).await?;
        match self.player_only_at(address).await? {
            Some(player) => self.leave_all_boards(player).await,
            None => Ok(()),
        }
    }

    /// As [`Self::stop_mail`], for a click that nobody is asked to confirm. So games under way go on.
    pub async fn unsubscribe(&mut self, address: &Address) -> Result<()> {
        match self.lost_by_stopping(address).await? {
            (0, 0) => self.stop_mail(address).await,
            _ => self.db.mute(address, Mute::Stopped).await,
        }
    }

    /// The player at this address, if they can be reached at no other.
    async fn player_only_at(&mut self, address: &Address) -> Result<Option<PlayerId>> {
        let Some(player) = self.db.player_at(address).await? else { return Ok(None) };
        for other in self.db.addresses(player.id).await? {
            if other != *address && self.db.muted(&other).await?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(player.id))
    }

    /// Resigns a player's games, and forgets who they were.
    pub async fn erase(&mut self, player: PlayerId) -> Result<()> {
        for address in self.db.addresses(player).await? {
            self.db.mute(&address, Mute::Stopped).await?;
        }
        self.leave_all_boards(player).await?;
        self.db.erase_player(player).await
    }

    /// The player is not told board by board, so they must be out of reach by now.
    pub(super) async fn leave_all_boards(&mut self, player: PlayerId) -> Result<()> {
        let answering = self.drafts.answering.take();
        self.leave_all_ladders(player).await?;
        Box::pin(self.leave_all_tournaments(player)).await?;
        for id in self.db.open_boards(player, None, limits::EVERY_BOARD).await? {
            self.forfeit(id, player).await?;
        }
        self.drafts.answering = answering;
        Ok(())
    }
}

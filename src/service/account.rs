//! Handles, passwords and addresses, and the two ways to leave.

use anyhow::Result;

use super::{
    Attempt, Desk, Effect, Refusal, Visit,
    announce::{Change, News},
    post::{Envelope, Purpose},
    refuse,
};
use crate::{
    address::Address,
    board::Cause,
    command::{Password, may_be_handle},
    inbound::{Fresh, normalise},
    limits,
    notice::{Event, Section},
    phrase::say,
    player::{Player, PlayerId},
    question::{NewPassword, Question},
    store::{Mute, Tally},
};

const PASSWORD_CHARACTERS: std::ops::RangeInclusive<usize> = 4..=100;

impl Visit<'_> {
    pub(super) async fn sign_up(&mut self, handle: &str, password: &Password, addresses: &[Address]) -> Attempt {
        self.require_free(handle).await?;
        if addresses.len() >= limits::ADDRESSES {
            return refuse(say!(too_many_addresses, most = limits::ADDRESSES));
        }
        let (hash, must_repeat) = (self.hash(password)?, self.sender.player.is_some());
        self.ask_about(NewPassword {
            hash,
            handle: Some(handle.into()),
            addresses: addresses.into(),
            revoke_keys: false,
            must_repeat,
        })
        .await
    }

    pub(super) async fn new_password(&mut self, password: &Password, reset: bool, logged_in: bool) -> Attempt {
        if self.sender.player.is_none() {
            return refuse(say!(no_account));
        }
        let new = NewPassword {
            hash: self.hash(password)?,
            handle: None,
            addresses: Vec::new(),
            revoke_keys: reset,
            must_repeat: true,
        };
        if logged_in || self.sender.authenticated && !reset {
            self.set_password(new, true).await
        } else {
            self.ask_about(new).await
        }
    }

    /// The handle is not repeated, since it may be the password in the wrong place.
    async fn require_free(&mut self, handle: &str) -> Attempt {
        let is_own = self.sender.player.as_ref().is_some_and(|me| me.handle == handle);
        if !is_own && !may_be_handle(handle) {
            return refuse(say!(bad_handle));
        }
        match self.desk.db.player_called(handle).await? {
            Some(owner) if self.sender.player.as_ref().is_none_or(|me| me.id != owner.id) => {
                refuse(say!(handle_taken, handle))
            }
            _ => Ok(()),
        }
    }

    fn hash(&self, password: &Password) -> Attempt<String> {
        // Before the work, or one mail could ask for a hash on every line.
        self.require_no_question_yet()?;
        if !PASSWORD_CHARACTERS.contains(&password.0.chars().count()) || password.0.starts_with('-') {
            return refuse(say!(bad_password, fewest = PASSWORD_CHARACTERS.start(), most = PASSWORD_CHARACTERS.end()));
        }
        Ok(self.hashes.hash(password)?)
    }

    async fn ask_about(&mut self, new: NewPassword) -> Attempt {
        self.focus = None;
        let asked =
            say!(password_to_confirm, handle = new.handle, addresses = new.addresses, must_repeat = new.must_repeat);
        self.ask(Section::info(say!(title_confirm), asked), Question::Password(new)).await
    }

    /// What was typed in reply to a letter that wants a password repeated. It is read as nothing else.
    pub(super) fn awaited_password(&self, fresh: &Fresh) -> Option<String> {
        let Some(Question::Password(NewPassword { must_repeat: true, .. })) = self.sender.letter.as_ref()?.question
        else {
            return None;
        };
        let lines =
            fresh.lines.iter().filter(|line| line.sure && !line.text.is_empty()).map(|line| normalise(&line.text));
        let words: Vec<_> =
            lines.take(2).flat_map(|line| line.split(' ').map(str::to_owned).collect::<Vec<_>>()).collect();
        let is_filler =
            |word: &&String| ["yes", "password"].contains(&word.to_lowercase().trim_end_matches([':', ',', '.', '!']));
        Some(words.iter().find(|word| !is_filler(word)).or(words.last()).cloned().unwrap_or_default())
    }

    pub(super) async fn confirm_password(&mut self, typed: String) -> Attempt {
        let Some(Question::Password(new)) = self.sender.letter.as_ref().and_then(|letter| letter.question.clone())
        else {
            return refuse(say!(nothing_to_answer));
        };
        let declined = typed.trim_end_matches(['.', '!']).eq_ignore_ascii_case("no");
        if !declined && (self.sender.is_alias || !self.hashes.matches(&Password(typed), &new.hash)?) {
            return Err(Refusal { why: say!(password_not_repeated), question: Some(Question::Password(new)) }.into());
        }
        match self.take_question().await? {
            Some(question) if declined => self.answer_question(question, false).await,
            _ => self.set_password(new, true).await,
        }
    }

    /// `vouched` says that the sender has shown that they know this password, or the one before.
    pub(super) async fn set_password(&mut self, new: NewPassword, vouched: bool) -> Attempt {
        if !vouched && self.sender.player.is_some() {
            return self.ask_about(NewPassword { must_repeat: true, ..new }).await;
        }
        if let Some(handle) = &new.handle {
            self.require_free(handle).await?;
        }
        let mut me = self.me().await?;
        me.password = Some(new.hash);
        me.handle = new.handle.clone().unwrap_or(me.handle);
        if new.revoke_keys {
            me.revoked_through = self.desk.db.newest_letter().await?;
        }
        self.desk.db.forget_count(Tally::WrongPasswords, &me.id.to_string()).await?;
        self.save_me(me.clone()).await?;
        let asked = self.invite_addresses(&me, &new.addresses, None).await?;
        let done =
            say!(password_set, handle = me.handle, signup = new.handle.is_some(), revoked = new.revoke_keys, asked);
        self.done(done);
        Ok(())
    }

    /// Tells the sender of a change to their account.
    pub(super) fn done(&mut self, news: crate::phrase::Phrase) {
        self.progress.reach(Effect::Housekeeping);
        self.say(Section::info(say!(title_account), news));
    }

    /// The old addresses go once one of the new ones is known to work.
    pub(super) async fn change_address(&mut self, addresses: &[Address]) -> Attempt {
        let me = self.sender.player.clone().ok_or_else(|| say!(no_account))?;
        let wanted = if addresses.is_empty() { vec![self.sender.from.clone()] } else { addresses.to_vec() };
        if wanted.len() > limits::ADDRESSES {
            return refuse(say!(too_many_addresses, most = limits::ADDRESSES));
        }
        let mut kept = self.desk.db.addresses(me.id).await?;
        kept.retain(|own| wanted.contains(own));
        let asked = self.invite_addresses(&me, &wanted, Some(wanted.clone())).await?;
        if let Some(first) = kept.first() {
            self.desk.db.keep_only_addresses(me.id, &kept).await?;
            self.sender.address =
                if kept.contains(&self.sender.address) { self.sender.address.clone() } else { first.clone() };
        }
        self.done(say!(address_changing, kept, asked));
        Ok(())
    }

    /// Asks each address that is not yet the player's to join them, and returns those.
    async fn invite_addresses(
        &mut self,
        me: &Player,
        addresses: &[Address],
        keep: Option<Vec<Address>>,
    ) -> Attempt<Vec<Address>> {
        let (own, mut asked) = (self.desk.db.addresses(me.id).await?, Vec::new());
        for address in addresses.iter().filter(|address| !own.contains(address)) {
            if address.untagged() == self.desk.config.address.untagged() {
                return refuse(say!(that_is_the_server));
            }
            if !asked.contains(address) && self.may_write_to_stranger(address).await? {
                self.ask_to_join(me, address, keep.clone());
            }
            asked.push(address.clone());
        }
        Ok(asked)
    }

    pub(super) async fn invite_alias(&mut self, alias: &Address) -> Result<()> {
        let (me, now) = (self.me().await?, self.desk.now);
        let db = &mut self.desk.db;
        let is_free = db.player_at(alias).await?.is_none() && db.muted(alias).await?.is_none();
        // `From` is the sender's to choose, so this is one more way to make us write to a stranger.
        let most = self.desk.config.limits.invitations_per_player_per_day;
        if is_free && db.count(Tally::InvitationsSent, self.sender.address.untagged().as_str(), now).await? <= most {
            self.ask_to_join(&me, alias, None);
        }
        Ok(())
    }

    fn ask_to_join(&mut self, me: &Player, address: &Address, keep: Option<Vec<Address>>) {
        let section = Section {
            event: Event::Confirm,
            choices: vec!["yes".into(), "no".into()],
            ..Section::info(say!(title_confirm), say!(address_to_confirm, handle = me.handle))
        };
        let envelope = Envelope { address: address.clone(), player: None, purpose: Purpose::News, in_reply_to: None };
        self.desk.post.write(envelope, section, Some(Question::Join { player: me.id, keep }));
    }

    pub(super) async fn join(&mut self, player: PlayerId, keep: Option<Vec<Address>>) -> Attempt {
        let (db, address) = (&mut *self.desk.db, self.sender.address.clone());
        let joined = db.player(player).await?;
        let asked_in = self.sender.letter.as_ref().map_or(0, |letter| letter.id);
        if !joined.proved || asked_in <= joined.revoked_through {
            return refuse(say!(nothing_to_answer));
        }
        if self.sender.player.as_ref().is_some_and(|owner| owner.id != player) {
            return refuse(say!(address_taken));
        }
        db.use_address(player, &address, self.desk.now).await?;
        if let Some(keep) = keep {
            db.keep_only_addresses(player, &keep).await?;
        }
        let addresses = db.addresses(player).await?;
        if addresses.len() > limits::ADDRESSES {
            return refuse(say!(too_many_addresses, most = limits::ADDRESSES));
        }
        self.done(say!(address_joined, handle = joined.handle, addresses));
        self.sender.player = Some(joined);
        Ok(())
    }

    pub(super) async fn ask_to_sign_off(&mut self) -> Attempt {
        let me = self.sender.player.clone().ok_or_else(|| say!(no_account))?;
        let boards = self.desk.db.open_boards(me.id, None, limits::OPEN_BOARDS).await?.len();
        self.focus = None;
        self.ask(
            Section::info(say!(title_confirm), say!(signoff_to_confirm, handle = me.handle, boards)),
            Question::Signoff,
        )
        .await
    }

    pub(super) async fn sign_off(&mut self) -> Attempt {
        let me = self.sender.player.take().ok_or_else(|| say!(no_account))?;
        self.desk.erase(me.id).await?;
        self.progress.erased = true;
        self.progress.reach(Effect::Advanced);
        self.done(say!(signed_off));
        Ok(())
    }

    /// Asks first without proof, or if a game that all have accepted would be lost.
    pub(super) async fn stop(&mut self, proved: bool) -> Attempt {
        let mut games = 0;
        if let Some(me) = self.sender.player.clone()
            && self.is_last_address(&me).await?
        {
            let boards = self.desk.db.open_boards(me.id, None, limits::OPEN_BOARDS).await?;
            games = self.desk.db.sound_boards(boards).await?.iter().filter(|board| board.is_playing()).count();
        }
        if proved && games == 0 {
            return self.end_mail().await;
        }
        self.focus = None;
        self.ask(Section::info(say!(title_confirm), say!(stop_to_confirm, games)), Question::Stop).await
    }

    async fn is_last_address(&mut self, me: &Player) -> Result<bool> {
        for other in self.desk.db.addresses(me.id).await? {
            if other != self.sender.address && self.desk.db.muted(&other).await?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) async fn end_mail(&mut self) -> Attempt {
        self.desk.db.mute(&self.sender.address, Mute::Stopped).await?;
        if let Some(me) = self.sender.player.clone()
            && self.is_last_address(&me).await?
        {
            self.desk.leave_all_boards(me.id).await?;
        }
        self.progress.reach(if self.sender.was_stopped { Effect::Housekeeping } else { Effect::Advanced });
        self.say(Section::info(say!(title_stopped), say!(stopped)));
        Ok(())
    }
}

impl Desk<'_> {
    /// Resigns a player's games, and forgets who they were.
    pub(super) async fn erase(&mut self, player: PlayerId) -> Result<()> {
        for address in self.db.addresses(player).await? {
            self.db.mute(&address, Mute::Stopped).await?;
        }
        self.leave_all_boards(player).await?;
        self.db.erase_player(player).await
    }

    /// The player is not told board by board, so they must be out of reach by now.
    pub(super) async fn leave_all_boards(&mut self, player: PlayerId) -> Result<()> {
        let sender = self.post.sender.take();
        for id in self.db.open_boards(player, None, usize::from(u16::MAX)).await? {
            let Some(mut board) = self.db.board_if_sound(id).await? else { continue };
            let (change, Some(seat)) = (Change::begin(&board), board.seat_of(player)) else { continue };
            board.leave(seat, Cause::Resigned { seat });
            let news = News::while_open(&board, say!(resigned, who = board.handle(seat)));
            self.announce(&mut board, change, news).await?;
        }
        self.post.sender = sender;
        Ok(())
    }
}

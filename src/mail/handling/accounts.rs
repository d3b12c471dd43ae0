//! The commands about an account. Most ask first, since a forger may have sent them.

use super::handler::{Effect, Handler};
use crate::{
    club::{Refusable, Refusal, refuse},
    domain::{
        address::Address,
        limits,
        notice::Section,
        player::PlayerId,
        question::{NewPassword, Question},
    },
    mail::{
        command::Password,
        inbound::{Fresh, normalise},
    },
    text::phrase::{Phrase, say},
};

const PASSWORD_CHARACTERS: std::ops::RangeInclusive<usize> = 4..=100;

impl Handler<'_, '_> {
    pub async fn sign_up(&mut self, handle: &str, password: &Password, addresses: &[Address]) -> Refusable<Effect> {
        let me = self.state.sender.player.as_ref();
        self.club.require_free_handle(handle, me).await?;
        if addresses.len() >= limits::ADDRESSES {
            return refuse(say!(too_many_addresses, most = limits::ADDRESSES));
        }
        let (hash, must_repeat) = (self.hash(password)?, me.is_some());
        let new = NewPassword {
            hash,
            handle: Some(handle.into()),
            addresses: addresses.into(),
            revoke_keys: false,
            must_repeat,
        };
        self.ask_about_password(new).await
    }

    pub async fn new_password(&mut self, password: &Password, reset: bool, logged_in: bool) -> Refusable<Effect> {
        if self.state.sender.player.is_none() {
            return refuse(say!(no_account));
        }
        let new = NewPassword {
            hash: self.hash(password)?,
            handle: None,
            addresses: Vec::new(),
            revoke_keys: reset,
            must_repeat: true,
        };
        if logged_in || self.state.sender.authenticated && !reset {
            self.set_password(new, true).await
        } else {
            self.ask_about_password(new).await
        }
    }

    fn hash(&self, password: &Password) -> Refusable<String> {
        // Before the work, or one mail could ask for a hash on every line.
        self.require_no_question_yet()?;
        if !PASSWORD_CHARACTERS.contains(&password.0.chars().count()) || password.0.starts_with('-') {
            return refuse(say!(bad_password, fewest = PASSWORD_CHARACTERS.start(), most = PASSWORD_CHARACTERS.end()));
        }
        Ok(self.hashes.hash(password)?)
    }

    async fn ask_first(&mut self, asked: Phrase, question: Question) -> Refusable<Effect> {
        self.ask(Section::info(say!(title_confirm), asked), None, question)
            .await
            .map_err(|not_done| not_done.showing(None))?;
        Ok(Effect::Idle)
    }

    async fn ask_about_password(&mut self, new: NewPassword) -> Refusable<Effect> {
        let asked =
            say!(password_to_confirm, handle = new.handle, addresses = new.addresses, must_repeat = new.must_repeat);
        self.ask_first(asked, Question::Password(new)).await
    }

    /// What was typed in reply to a letter that wants a password repeated. It is read as nothing else.
    pub fn awaited_password(&self, fresh: &Fresh) -> Option<String> {
        let Some(Question::Password(NewPassword { must_repeat: true, .. })) =
            self.state.sender.letter.as_ref()?.question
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

    pub async fn confirm_password(&mut self, typed: String) -> Refusable<Effect> {
        let Some(Question::Password(new)) =
            self.state.sender.letter.as_ref().and_then(|letter| letter.question.clone())
        else {
            return refuse(say!(nothing_to_answer));
        };
        let declined = typed.trim_end_matches(['.', '!']).eq_ignore_ascii_case("no");
        if !declined && (self.state.sender.is_alias || !self.hashes.matches(&Password(typed), &new.hash)?) {
            return Err(Refusal {
                question: Some(Question::Password(new)),
                ..Refusal::new(say!(password_not_repeated))
            }
            .into());
        }
        match self.take_question().await? {
            Some(question) if declined => self.answer_question(question, false, None).await,
            _ => self.set_password(new, true).await,
        }
    }

    /// `vouched` says that the sender has shown that they know this password, or the one before.
    pub async fn set_password(&mut self, new: NewPassword, vouched: bool) -> Refusable<Effect> {
        if !vouched && self.state.sender.player.is_some() {
            return self.ask_about_password(NewPassword { must_repeat: true, ..new }).await;
        }
        let mut actor = self.actor().await?;
        let asked = self.club.set_password(&mut actor, &new).await?;
        let news = say!(
            password_set,
            handle = actor.player.handle,
            signup = new.handle.is_some(),
            revoked = new.revoke_keys,
            asked
        );
        Ok(self.account_changed(actor.player, news))
    }

    /// With no address given, the new one is where the mail came from.
    pub async fn change_address(&mut self, addresses: &[Address]) -> Refusable<Effect> {
        let sender = &mut self.state.sender;
        let actor = sender.actor().ok_or_else(|| say!(no_account))?;
        let wanted = if addresses.is_empty() { std::slice::from_ref(&sender.from) } else { addresses };
        let (kept, asked) = self.club.change_address(&actor, wanted).await?;
        if let Some(first) = kept.first().filter(|_| !kept.contains(&sender.address)) {
            sender.address = first.clone();
        }
        Ok(self.account_changed(actor.player, say!(address_changing, kept, asked)))
    }

    /// The sender's address has said yes to joining a player.
    pub async fn join(&mut self, player: PlayerId, keep: Option<Vec<Address>>) -> Refusable<Effect> {
        let joined = self.club.db.player(player).await?;
        if !joined.proved || self.state.sender.letter.as_ref().is_none_or(|asked| asked.id <= joined.revoked_through) {
            return refuse(say!(nothing_to_answer));
        }
        let addresses = self.club.add_address(player, &self.state.sender.address, keep.as_deref()).await?;
        let news = say!(address_joined, handle = joined.handle, addresses);
        Ok(self.account_changed(joined, news))
    }

    pub async fn ask_to_sign_off(&mut self) -> Refusable<Effect> {
        let me = self.state.sender.player.as_ref().ok_or_else(|| say!(no_account))?;
        let boards = self.club.db.open_boards(me.id, None, limits::EVERY_BOARD).await?.len();
        self.ask_first(say!(signoff_to_confirm, handle = me.handle, boards), Question::Signoff).await
    }

    pub async fn sign_off(&mut self) -> Refusable<Effect> {
        let me = self.state.sender.player.take().ok_or_else(|| say!(no_account))?;
        self.club.erase(me.id).await?;
        self.state.erased = true;
        self.tell(say!(title_account), say!(signed_off));
        Ok(Effect::Advanced)
    }

    /// Asks first without proof, or if a game that all have accepted, or a tournament, would be lost.
    pub async fn stop(&mut self, proved: bool) -> Refusable<Effect> {
        match self.club.lost_by_stopping(&self.state.sender.address).await? {
            (0, 0) if proved => self.end_mail().await,
            (games, tournaments) => self.ask_first(say!(stop_to_confirm, games, tournaments), Question::Stop).await,
        }
    }

    pub async fn end_mail(&mut self) -> Refusable<Effect> {
        self.club.stop_mail(&self.state.sender.address).await?;
        self.tell(say!(title_stopped), say!(stopped));
        Ok(if self.state.sender.was_stopped { Effect::Housekeeping } else { Effect::Advanced })
    }
}

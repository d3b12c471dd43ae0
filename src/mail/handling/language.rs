//! Which language a mail is read and answered in.

use super::handler::Handler;
use crate::{
    domain::board::CommonOptions,
    mail::{
        command::{Command, Request},
        inbound::Mail,
    },
    text::Language,
};

impl Handler<'_, '_> {
    pub fn language(&self) -> Language {
        let sender = &self.state.sender;
        let chosen = sender.player.as_ref().and_then(|player| player.settings.language.as_deref());
        self.club.config.language_for(chosen.or(sender.language.map(Language::code)))
    }

    /// A newcomer goes on in the language of the letter that they answer, or else in that of their mail.
    pub fn guess_language(&mut self, mail: &Mail) {
        let (sender, languages) = (&mut self.state.sender, self.club.config.languages);
        sender.is_newcomer = sender.player.as_ref().is_none_or(|player| !player.proved);
        if sender.is_newcomer {
            let of_letter = sender.letter.as_ref().and_then(|letter| languages.tagged(letter.language.as_deref()?));
            sender.language = of_letter.or_else(|| languages.preferred(mail.language.as_deref()?));
        }
    }

    /// A newcomer of whose language nothing is known takes the one that they name for their guests.
    pub fn take_language_of(&mut self, request: &Request) {
        let (sender, languages) = (&mut self.state.sender, self.club.config.languages);
        if !sender.is_newcomer || sender.language.is_some() {
            return;
        }
        sender.language = request.orders.iter().flatten().find_map(|order| match &order.command {
            Command::Challenge { options, .. } | Command::OpenTournament { options, .. } => {
                languages.named(CommonOptions::take(&["language"], options).0.value("language").ok()??).ok()
            }
            _ => None,
        });
    }
}

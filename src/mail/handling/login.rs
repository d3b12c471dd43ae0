//! Proof by handle and password.

use super::{handler::Handler, sender::Sender};
use crate::{
    club::{Club, Refusable, refuse},
    domain::limits,
    mail::command::Login,
    store::Tally,
    text::phrase::say,
};

impl Handler<'_, '_> {
    /// Checks a handle and password. The first that is right makes its player the sender.
    pub async fn log_in(&mut self, login: &Login) -> Refusable {
        let Club { db, now, .. } = &mut *self.club;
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
        if self.state.sender.player.as_ref().is_none_or(|known| known.id != player.id) {
            if self.state.sender.logged_in {
                return refuse(say!(one_player_per_mail));
            }
            let own = db.addresses(player.id).await?;
            let address =
                own.iter().find(|&own| *own == self.state.sender.from).or(player.address.as_ref()).or(own.first());
            let address = address.cloned().ok_or_else(|| say!(wrong_password))?;
            self.state.sender = Sender {
                address,
                player: Some(player),
                letter: None,
                is_alias: false,
                authenticated: false,
                ..self.state.sender.clone()
            };
        }
        self.state.sender.logged_in = true;
        Ok(())
    }
}

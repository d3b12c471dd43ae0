//! `GAME ladder join`, `leave` and `challenge`.

use super::handler::{Effect, Handler};
use crate::{club::Refusable, mail::command::LadderChange, rules::Kind};

impl Handler<'_, '_> {
    pub async fn change_ladder(&mut self, kind: &'static Kind, change: &LadderChange) -> Refusable<Effect> {
        let actor = self.actor().await?;
        match change {
            LadderChange::Join => self.club.join_ladder(&actor.player, kind).await.map(|()| Effect::Housekeeping),
            LadderChange::Leave => self.club.leave_ladder(&actor.player, kind).await.map(|()| Effect::Housekeeping),
            LadderChange::Challenge(who) => {
                let greeting = self.state.comment.take();
                self.club.challenge_on_ladder(&actor, kind, who, greeting.as_deref()).await.map(|()| Effect::Advanced)
            }
        }
    }
}

//! The commands about tournaments, and the one-word replies to their letters.

use super::handler::{Effect, Handler};
use crate::{
    club::{Guests, NewTournament, Queries, Refusable, refuse},
    domain::{
        notice::{NoticeKind, Section},
        question::Question,
        tournament::State,
    },
    mail::command::{Act, TournamentAct, wrong_form},
    rules::Kind,
    text::phrase::say,
};

impl Handler<'_, '_> {
    pub async fn open_tournament(
        &mut self,
        kind: &'static Kind,
        name: &str,
        who: &[String],
        options: &[String],
    ) -> Refusable<Effect> {
        let (actor, greeting) = (self.actor().await?, self.state.comment.take());
        let new = NewTournament { kind, name, options, guests: Guests { who, greeting: greeting.as_deref() } };
        Box::pin(self.club.open_tournament(Some(&actor), new)).await?;
        Ok(Effect::Advanced)
    }

    pub async fn at_tournament(&mut self, name: &str, act: &TournamentAct) -> Refusable<Effect> {
        let is_proved = self.state.sender.is_proved();
        let mut queries = Queries { club: self.club, reader: self.state.sender.player.as_ref() };
        match *act {
            TournamentAct::Show { season } => Box::pin(queries.tournament(name, season)).await?,
            TournamentAct::Export { season } => Box::pin(queries.export_tournament(name, season, is_proved)).await?,
            _ => return Box::pin(self.change_tournament(name, act)).await,
        }
        Ok(Effect::Idle)
    }

    async fn change_tournament(&mut self, name: &str, act: &TournamentAct) -> Refusable<Effect> {
        let actor = self.actor().await?;
        let (club, by, me) = (&mut *self.club, Some(&actor), &actor.player);
        let mut tournament = club.visible_tournament(name, Some(me.id)).await?;
        let before = (tournament.state, tournament.active_seed_of(me.id));
        match act {
            TournamentAct::Join => club.join_tournament(me, &mut tournament).await?,
            TournamentAct::Leave => club.leave_tournament(me, &mut tournament).await?,
            TournamentAct::Start => club.start_tournament(by, &mut tournament).await?,
            TournamentAct::Cancel => club.cancel_tournament(by, &mut tournament).await?,
            TournamentAct::Remove(who) => club.remove_entrant(by, &mut tournament, who).await?,
            TournamentAct::Invite(who) if who.is_empty() => return refuse(wrong_form("tournament", None)),
            TournamentAct::Invite(who) => {
                let greeting = self.state.comment.take();
                club.invite_to_tournament(by, &mut tournament, Guests { who, greeting: greeting.as_deref() }).await?;
            }
            TournamentAct::Say => {
                club.write_to_entrants(&actor, &tournament, self.state.comment.take().as_deref()).await?
            }
            TournamentAct::Show { .. } | TournamentAct::Export { .. } => {}
        }
        let is_for_good = before != (tournament.state, tournament.active_seed_of(me.id));
        Ok(if is_for_good { Effect::Advanced } else { Effect::Housekeeping })
    }

    /// `None` unless the letter replied to is about a tournament, and this is something that can be said to it.
    pub async fn reply_about_tournament(&mut self, act: &Act) -> Refusable<Option<Effect>> {
        let question = self.state.sender.letter.as_ref().and_then(|letter| letter.question.clone());
        let Some(Question::Tournament { name, season, is_invitation }) = question else { return Ok(None) };
        let act = match act {
            Act::Show(None) => TournamentAct::Show { season: None },
            Act::Export => TournamentAct::Export { season },
            Act::Answer { .. } if !is_invitation => return refuse(say!(nothing_to_answer)),
            Act::Answer { yes: true, .. } => TournamentAct::Join,
            // One word to an old letter must not lose a whole round of games.
            Act::Answer { .. } if self.is_playing_in(&name).await? => return refuse(say!(too_late_to_decline, name)),
            Act::Answer { .. } => TournamentAct::Leave,
            _ => return Ok(None),
        };
        self.at_tournament(&name, &act).await.map(Some)
    }

    async fn is_playing_in(&mut self, name: &str) -> anyhow::Result<bool> {
        let found = self.club.db.tournament_named(name).await?.zip(self.state.sender.player.as_ref());
        Ok(found.is_some_and(|(it, me)| it.state == State::Playing && it.active_seed_of(me.id).is_some()))
    }

    /// After a refusal or some help in reply to a tournament or a ladder, the next reply is still about that.
    pub fn keep_to_competition(&mut self) {
        let answer = &mut self.club.drafts.answer;
        let asked = self.state.sender.letter.as_ref().and_then(|letter| letter.question.as_ref());
        let is_aside = |section: &Section| {
            section.board.is_none() && (section.event == NoticeKind::Refusal || section.page.is_some())
        };
        if answer.question.is_none() && answer.sections.iter().all(is_aside) {
            answer.question =
                asked.filter(|asked| matches!(asked, Question::Tournament { .. } | Question::Ladder { .. })).cloned();
        }
    }
}

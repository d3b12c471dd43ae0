//! Which operation each command calls, and what its sender is told of the result.

use super::handler::{Effect, Handler, Target};
use crate::{
    club::{Challenge, Queries, Refusable, refuse},
    domain::{limits, player::Player},
    mail::command::{Act, Command, Order},
    rules::Kind,
    store::Mute,
    text::phrase::{Phrase, say},
};

impl Handler<'_, '_> {
    pub async fn run(&mut self, order: &Order, target: Target, proved: bool) -> Refusable<Effect> {
        if !matches!(order.act(), Some(Act::Chat | Act::Unclear { .. } | Act::VagueAnswer)) {
            self.state.deliberate = true;
            if proved && !matches!(order.command, Command::Stop) {
                self.resume_mail().await?;
            }
        }
        let mut queries = Queries { club: self.club, reader: self.state.sender.player.as_ref() };
        match &order.command {
            Command::Help(topics) => queries.help(topics, self.loaded.as_ref()).await?,
            Command::List(kinds) => queries.list(kinds).await?,
            Command::Show(boards) => queries.show_boards(boards).await?,
            Command::BoardsOf { kind, who, selector, drawn } => {
                // Anyone may ask, and the answer would tell them whose address it is.
                if who.iter().any(|name| name.contains('@') && name != self.state.sender.address.as_str()) {
                    return refuse(say!(handles_only));
                }
                queries.boards_of(*kind, who, *selector, *drawn).await?;
            }
            Command::Tournaments(kind) => queries.tournaments(*kind).await?,
            Command::Games => queries.my_games().await?,
            Command::Leaders(kind, ranking) => queries.leaders(kind, *ranking).await?,
            &Command::ShowLadder { kind, from } => queries.club.show_ladder(kind, queries.reader, from).await?,
            Command::History(kind) => queries.public_boards(kind, true).await?,
            _ => return self.change(order, target, proved).await,
        }
        Ok(Effect::Idle)
    }

    async fn change(&mut self, order: &Order, target: Target, proved: bool) -> Refusable<Effect> {
        match &order.command {
            Command::AtBoard { act, ply, .. } => {
                self.at_board(act, *ply, target).await.map_err(|not_done| not_done.showing(target.board))
            }
            Command::Challenge { kind, who, options } => {
                self.challenge(kind, who, options, proved).await.map_err(|not_done| not_done.showing(None))
            }
            Command::Seek { kind, options } => {
                self.seek(kind, options).await.map_err(|not_done| not_done.showing(None))
            }
            Command::Ladder(kind, change) => {
                self.change_ladder(kind, change).await.map_err(|not_done| not_done.showing(None))
            }
            Command::OpenTournament { kind, name, who, options } => {
                self.open_tournament(kind, name, who, options).await.map_err(|not_done| not_done.showing(None))
            }
            Command::Tournament { name, act } => {
                self.at_tournament(name, act).await.map_err(|not_done| not_done.showing(None))
            }
            Command::Unseek(kind) => {
                let (me, title) = (self.actor().await?.player, kind.about.title);
                let dropped = self.club.unseek(&me, kind).await?;
                self.tell(say!(title_seek, title), say!(seeks_dropped, title, dropped));
                Ok(Effect::Housekeeping)
            }
            Command::Policy { kind, most } => {
                let mut me = self.actor().await?.player;
                self.club.set_policy(&mut me, kind, *most).await?;
                Ok(self.account_changed(me, say!(policy, title = kind.about.title, game = kind.about.name, most)))
            }
            Command::Set(setting) => {
                let mut me = self.actor().await?.player;
                self.club.set(&mut me, setting.clone()).await?;
                let settings = &me.settings;
                let news = say!(
                    settings,
                    settings,
                    digest = settings.next_digest.is_some(),
                    time = settings.local_time(self.club.now)
                );
                Ok(self.account_changed(me, news))
            }
            Command::Vacation(days) => {
                let mut me = self.actor().await?.player;
                self.club.set_vacation(&mut me, *days).await?;
                let until = me.vacation.until.map(|until| me.settings.local_time(until));
                let news = say!(vacation, until, left = me.vacation.days_left(self.club.now));
                Ok(self.account_changed(me, news))
            }
            Command::Block { who, blocked } => {
                let me = self.actor().await?.player;
                for other in self.club.players_named(std::slice::from_ref(who), false).await? {
                    self.club.set_block(&me, &other, *blocked).await?;
                    self.tell(say!(title_account), say!(blocked, who = other.handle, blocked));
                }
                Ok(Effect::Housekeeping)
            }
            Command::Message(to) => {
                let (me, text) = (self.actor().await?.player, self.state.comment.take());
                let named = self.club.message(&me, to, text.as_deref()).await?;
                self.tell(
                    say!(title_sent),
                    say!(message_sent, to = named.iter().map(|player| &player.handle).collect::<Vec<_>>()),
                );
                Ok(Effect::Idle)
            }
            Command::Broadcast => {
                let (actor, text) = (self.actor().await?, self.state.comment.take());
                let readers = self.club.broadcast(&actor, text.as_deref()).await?;
                self.tell(say!(title_sent), say!(broadcast_sent, readers));
                Ok(Effect::Idle)
            }
            Command::Signup { handle, password, addresses } => self.sign_up(handle, password, addresses).await,
            Command::NewPassword { password, reset } => {
                self.new_password(password, *reset, order.login.is_some()).await
            }
            Command::ChangeAddress(addresses) => self.change_address(addresses).await,
            Command::Signoff => self.ask_to_sign_off().await,
            Command::Stop => self.stop(proved).await,
            // `multiple` is a command only as a mail's first line, and the queries are answered above.
            _ => refuse(say!(multiple_out_of_range, most = limits::COMMANDS_PER_MAIL)),
        }
    }

    /// Tells the sender of a change to their account.
    pub fn account_changed(&mut self, me: Player, news: Phrase) -> Effect {
        self.state.sender.player = Some(me);
        self.tell(say!(title_account), news);
        Effect::Housekeeping
    }

    async fn challenge(
        &mut self,
        kind: &'static Kind,
        who: &[String],
        options: &[String],
        proved: bool,
    ) -> Refusable<Effect> {
        let (actor, greeting) = (self.actor().await?, self.state.comment.take());
        let challenge = Challenge { kind, who, options, greeting: greeting.as_deref() };
        if proved {
            let (board, _) = self.club.challenge(&actor, challenge).await?;
            // The challenger has had no letter to confirm, which is where the rules would have been.
            let views = self.club.drafts.answer.sections.iter_mut().filter_map(|section| section.board.as_mut());
            for view in views.filter(|view| view.id == board.id) {
                view.with_rules = board.ending().is_none();
            }
            Ok(Effect::Advanced)
        } else {
            self.club.draft_challenge(&actor, challenge).await.map(|()| Effect::Idle)
        }
    }

    async fn seek(&mut self, kind: &'static Kind, options: &[String]) -> Refusable<Effect> {
        let (me, title) = (self.actor().await?.player, kind.about.title);
        if !self.club.seek(&me, kind, options).await?.is_empty() {
            return Ok(Effect::Advanced);
        }
        self.tell(
            say!(title_seek, title),
            say!(seeking, title, game = kind.about.name, days = limits::SEEK_LIFE.num_days()),
        );
        Ok(Effect::Housekeeping)
    }

    /// A proved command ends a `stop`.
    async fn resume_mail(&mut self) -> anyhow::Result<()> {
        let sender = &self.state.sender;
        if !sender.is_reachable_at(&sender.address) && self.club.db.muted(&sender.address).await? == Some(Mute::Stopped)
        {
            self.club.db.unmute(&sender.address).await?;
            self.loaded = None;
        }
        Ok(())
    }
}

//! A player's standing wishes: settings, vacations, blocks and policies on challenges.

use anyhow::Result;

use super::{Attempt, Desk, Visit, refuse};
use crate::{command::Setting, limits, phrase::say, player::PlayerId, rules::Kind};

impl Visit<'_> {
    pub(super) async fn set(&mut self, setting: &Setting) -> Attempt {
        let (mut me, now) = (self.me().await?, self.desk.now);
        let settings = &mut me.settings;
        let mut digest = settings.next_digest.is_some();
        match setting.clone() {
            Setting::Name(name) => settings.name = name,
            Setting::Timezone(zone) => settings.timezone = zone.name().into(),
            Setting::Receipts(on) => settings.receipts = on,
            Setting::Digest(on) => digest = on,
            Setting::Broadcasts(on) => settings.broadcasts = on,
            Setting::Style(style) => settings.style = style,
        }
        settings.next_digest = digest.then(|| settings.next_morning(now));
        self.done(say!(settings, settings, digest, time = settings.local_time(now)));
        Ok(self.save_me(me).await?)
    }

    /// A new vacation replaces the one in progress.
    pub(super) async fn vacation(&mut self, days: Option<u32>) -> Attempt {
        let (mut me, now) = (self.me().await?, self.desk.now);
        me.vacation.end(now);
        if let Some(days) = days {
            let left = me.vacation.days_left(now);
            if !(1..=left).contains(&days) {
                return refuse(say!(vacation_out_of_range, left, most = limits::VACATION_DAYS_PER_YEAR));
            }
            me.vacation.begin(days, now);
        }
        let until = me.vacation.until.map(|until| me.settings.local_time(until));
        self.done(say!(vacation, until, left = me.vacation.days_left(now)));
        self.save_me(me.clone()).await?;
        Ok(self.desk.adjust_clocks(me.id).await?)
    }

    pub(super) async fn block(&mut self, who: &String, blocked: bool) -> Attempt {
        let me = self.me().await?;
        for other in self.players_named(std::slice::from_ref(who), false).await? {
            if other.id == me.id {
                return refuse(say!(block_self));
            }
            self.desk.db.set_block(me.id, other.id, blocked).await?;
            self.done(say!(blocked, who = other.handle, blocked));
        }
        Ok(())
    }

    pub(super) async fn set_policy(&mut self, kind: &Kind, most: Option<usize>) -> Attempt {
        let mut me = self.me().await?;
        match most {
            Some(most) => me.settings.board_limits.insert(kind.about.name.into(), most),
            None => me.settings.board_limits.remove(kind.about.name),
        };
        self.done(say!(policy, title = kind.about.title, game = kind.about.name, most));
        Ok(self.save_me(me).await?)
    }
}

impl Desk<'_> {
    /// Pauses or resumes a player's clocks, after their vacation began or ended.
    pub(super) async fn adjust_clocks(&mut self, player: PlayerId) -> Result<()> {
        for id in self.db.open_boards(player, None, usize::from(u16::MAX)).await? {
            let Some(mut board) = self.db.board_if_sound(id).await? else { continue };
            board.run_clock(self.club_now());
            self.db.save_board(&mut board, self.now).await?;
        }
        Ok(())
    }
}

//! A player's standing wishes: settings, vacations, blocks and policies on challenges.

use anyhow::Result;

use super::{
    refusal::{Refusable, refuse},
    transaction::Club,
};
use crate::{
    domain::{
        limits,
        player::{Player, PlayerId, Setting},
    },
    rules::Kind,
    text::phrase::say,
};

impl Club<'_> {
    pub async fn set(&mut self, player: &mut Player, setting: Setting) -> Refusable {
        let settings = &mut player.settings;
        let mut digest = settings.next_digest.is_some();
        match setting {
            Setting::Name(name) => settings.name = name,
            Setting::Language(typed) => settings.language = Some(self.config.languages.named(&typed)?.code().into()),
            Setting::Timezone(zone) => settings.timezone = zone.name().into(),
            Setting::Receipts(on) => settings.receipts = on,
            Setting::Digest(on) => digest = on,
            Setting::Broadcasts(on) => settings.broadcasts = on,
            Setting::Autoroll(on) => settings.autoroll = on,
            Setting::Page(on) => settings.page = on,
            Setting::Style(style) => settings.style = style,
        }
        settings.next_digest = digest.then(|| settings.next_morning(self.now));
        Ok(self.db.save_player(player).await?)
    }

    /// A new vacation replaces the one in progress, and `None` ends it.
    pub async fn set_vacation(&mut self, player: &mut Player, days: Option<u32>) -> Refusable {
        player.vacation.end(self.now);
        if let Some(days) = days {
            let left = player.vacation.days_left(self.now);
            if !(1..=left).contains(&days) {
                return refuse(say!(vacation_out_of_range, left, most = limits::VACATION_DAYS_PER_YEAR));
            }
            player.vacation.begin(days, self.now);
        }
        self.db.save_player(player).await?;
        Ok(self.adjust_clocks(player.id).await?)
    }

    /// Pauses or resumes a player's clocks, after their vacation began or ended.
    pub(super) async fn adjust_clocks(&mut self, player: PlayerId) -> Result<()> {
        for id in self.db.open_boards(player, None, limits::EVERY_BOARD).await? {
            let Some(mut board) = self.db.board_if_sound(id).await? else { continue };
            board.run_clock(self.club_now());
            self.db.save_board(&mut board, self.now).await?;
        }
        Ok(())
    }

    pub async fn set_block(&mut self, player: &Player, other: &Player, blocked: bool) -> Refusable {
        if other.id == player.id {
            return refuse(say!(block_self));
        }
        Ok(self.db.set_block(player.id, other.id, blocked).await?)
    }

    /// `most` is the number of boards of a game at which further challenges are declined.
    pub async fn set_policy(&mut self, player: &mut Player, kind: &Kind, most: Option<usize>) -> Result<()> {
        match most {
            Some(most) => player.settings.board_limits.insert(kind.about.name.into(), most),
            None => player.settings.board_limits.remove(kind.about.name),
        };
        self.db.save_player(player).await
    }
}

//! Runs the timers of boards, players and tournaments, and forgets what has grown old.

use anyhow::Result;
use chrono::TimeDelta;
use tracing::Instrument;

use super::{Server, locked};
use crate::{
    domain::{delivery::COPY_LIFE, limits, period::Period, time::Heartbeat},
    store::Db,
};

const TIMERS_PER_STEP: u32 = 50;
/// How long a timer that makes us fail is put off.
const AFTER_A_FAULT: TimeDelta = TimeDelta::hours(1);

/// What a player gets on top when their clock starts again unasked.
const GRACE: Period = Period::days(1);

impl Server {
    /// Runs some timers that are due, and says whether there were any.
    /// Nothing is due until a fetch later than its time has succeeded, and all that it brought is handled.
    pub async fn run_timers(&self) -> Result<bool> {
        let (agenda, now) = (self.agenda().await?, self.now());
        let Heartbeat { club, wall: fetched_at, .. } = agenda.server.heartbeat();
        if agenda.has_pending_mail {
            return Ok(false);
        }
        // The calendar must look each time, or it would miss a jump.
        let is_date_trusted = locked(&self.calendar).is_trusted(now, club);
        // The agenda must know of every kind of timer below.
        if !agenda.has_timer_due {
            return Ok(false);
        }
        let mut db = self.store.read().await?;
        let boards = db.boards_due(club, TIMERS_PER_STEP).await?;
        let players = if is_date_trusted { db.players_due(now, TIMERS_PER_STEP).await? } else { Vec::new() };
        let mut tournaments = db.tournaments_due(now.min(fetched_at), TIMERS_PER_STEP).await?;
        tournaments.retain(|_| is_date_trusted);
        let schedules = if is_date_trusted { db.schedules_due(now).await? } else { Vec::new() };
        drop(db);
        if boards.is_empty() && players.is_empty() && tournaments.is_empty() && schedules.is_empty() {
            return Ok(false);
        }
        let mut db = self.store.write().await?;
        let heartbeat = db.heartbeat().await?;
        for board in boards {
            let rung = self.in_part(&mut db, heartbeat, async |club| club.ring(board).await);
            if let Err(fault) = rung.instrument(tracing::info_span!("timer", %board)).await? {
                tracing::error!(%board, "its timer failed; `turnpost verify` may say why: {fault:#}");
                db.snooze_board(board, club + AFTER_A_FAULT).await?;
            }
        }
        for player in players {
            let attended = self.in_part(&mut db, heartbeat, async |club| club.attend(player).await);
            if let Err(fault) = attended.instrument(tracing::info_span!("timer", %player)).await? {
                tracing::error!(%player, "their timer failed; `turnpost verify` may say why: {fault:#}");
                db.snooze_player(player, self.now() + AFTER_A_FAULT).await?;
            }
        }
        for tournament in tournaments {
            let attended =
                self.in_part(&mut db, heartbeat, async |club| Box::pin(club.attend_tournament(tournament)).await);
            if let Err(fault) = attended.instrument(tracing::info_span!("timer", %tournament)).await? {
                tracing::error!(%tournament, "its timer failed: {fault:#}");
                db.snooze_tournament(tournament, self.now() + AFTER_A_FAULT).await?;
            }
        }
        for schedule in schedules {
            let opened = self.in_part(&mut db, heartbeat, async |club| Box::pin(club.attend_schedule(&schedule)).await);
            if let Err(fault) = opened.instrument(tracing::info_span!("timer", schedule)).await? {
                tracing::error!(schedule, "its next edition could not be opened: {fault:#}");
                db.snooze_schedule(&schedule, self.now() + AFTER_A_FAULT).await?;
            }
        }
        db.commit().await?;
        self.signals.after_work(false);
        Ok(true)
    }

    /// Restarts the clocks that stopped for quarantined mail, if all of that is gone and has brought no move.
    async fn release_clocks(&self, db: &mut Db) -> Result<()> {
        let heartbeat = db.heartbeat().await?;
        for board in db.boards_held_in_vain().await? {
            if let Err(fault) = self.in_part(db, heartbeat, async |club| club.extend(board, GRACE).await).await? {
                tracing::error!(%board, "its clock could not be restarted: {fault:#}");
            }
        }
        Ok(())
    }

    /// Forgets some old mail, and says whether there is more to do.
    pub async fn prune(&self) -> Result<bool> {
        let (now, keep) = (self.now(), self.config.keep_mail.delta());
        let mut db = self.store.write().await?;
        db.prune_tallies(now).await?;
        self.release_clocks(&mut db).await?;
        let club = db.heartbeat().await?.club;
        let more = db.prune_sent_letters(club - COPY_LIFE).await?
            | db.prune_mail(now - keep).await?
            | db.prune_letters(now - keep.max(limits::KEY_LIFE)).await?;
        db.commit().await.map(|()| more)
    }
}

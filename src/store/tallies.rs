//! Counters behind the rate limits. Each starts with its first event and lapses after its window.

use anyhow::Result;
use chrono::TimeDelta;

use super::Db;
use crate::domain::time::WallTime;

#[derive(Clone, Copy, Debug)]
pub enum Tally {
    /// Mail that advanced nothing, by sender.
    IdleProved,
    IdleUnproved,
    /// Mail that changed only its sender's settings or plans.
    Housekeeping,
    /// Refusals and comments since the sender last advanced something, however slowly it comes.
    IdleStreak,
    /// Answers to unproved mail from strangers, server-wide.
    Strangers,
    /// Those of them whose mail held no command.
    Chatter,
    /// Mail that one of those two limits dropped, by limit.
    TurnedAway,
    InvitationsSent,
    InvitationsReceived,
    Challenges,
    Broadcasts,
    Tournaments,
    /// What an organiser writes to all the entrants.
    Circulars,
    Reviews,
    WrongPasswords,
}

impl Tally {
    fn name_and_window(self) -> (&'static str, TimeDelta) {
        let (hour, day) = (TimeDelta::hours(1), TimeDelta::days(1));
        match self {
            Self::IdleProved => ("idle_proved", hour),
            Self::IdleUnproved => ("idle_unproved", hour),
            Self::Housekeeping => ("housekeeping", hour),
            Self::IdleStreak => ("idle_streak", TimeDelta::days(365)),
            Self::Strangers => ("strangers", day),
            Self::Chatter => ("chatter", day),
            Self::TurnedAway => ("turned_away", day),
            Self::InvitationsSent => ("invitations_sent", day),
            Self::InvitationsReceived => ("invitations_received", day),
            Self::Challenges => ("challenges", day),
            Self::Broadcasts => ("broadcasts", day),
            Self::Tournaments => ("tournaments", day),
            Self::Circulars => ("circulars", day),
            Self::Reviews => ("reviews", day),
            Self::WrongPasswords => ("wrong_passwords", hour),
        }
    }
}

impl Db {
    /// Counts one more, and returns the count.
    pub async fn count(&mut self, tally: Tally, subject: &str, now: WallTime) -> Result<u32> {
        let (kind, window) = tally.name_and_window();
        // A tally that ends more than a window ahead was made before the system clock was set back.
        let sql = "INSERT INTO tallies VALUES ($1, $2, 1, $4) ON CONFLICT DO UPDATE SET
                   count = CASE WHEN expires <= $3 THEN 1 ELSE count + 1 END,
                   expires = CASE WHEN expires <= $3 OR expires > $4 THEN $4 ELSE expires END RETURNING count";
        Ok(values!(fetch_one, self, sql, kind, subject, now, now + window))
    }

    pub async fn counted(&mut self, tally: Tally, subject: &str, now: WallTime) -> Result<u32> {
        let (kind, window) = tally.name_and_window();
        let sql = "SELECT count FROM tallies WHERE kind = $1 AND subject = $2 AND expires > $3 AND expires <= $4";
        let count: Option<u32> = values!(fetch_optional, self, sql, kind, subject, now, now + window);
        Ok(count.unwrap_or(0))
    }

    pub async fn forget_count(&mut self, tally: Tally, subject: &str) -> Result<()> {
        run!(self, "DELETE FROM tallies WHERE kind = $1 AND subject = $2", tally.name_and_window().0, subject);
        Ok(())
    }

    pub async fn prune_tallies(&mut self, now: WallTime) -> Result<()> {
        run!(self, "DELETE FROM tallies WHERE expires <= $1", now);
        Ok(())
    }
}

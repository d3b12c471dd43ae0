//! The tournaments that recur.

use anyhow::{Context, Result};
use sqlx::types::Json;

use super::Db;
use crate::{
    domain::{schedule::Schedule, time::WallTime},
    games,
};

impl Db {
    pub async fn schedule(&mut self, name: &str) -> Result<Option<Schedule>> {
        let sql = "SELECT game, options, every, anchor, edition, due FROM schedules WHERE name = $1";
        type Row = (String, Json<Vec<String>>, String, WallTime, u32, WallTime);
        let row: Option<Row> = rows!(fetch_optional, self, sql, name);
        let Some((game, Json(options), every, anchor, edition, due)) = row else { return Ok(None) };
        let kind = games::find(&game).with_context(|| format!("the schedule {name} is of an unknown game"))?;
        Ok(Some(Schedule { name: name.into(), kind, options, every: every.parse()?, anchor, edition, due }))
    }

    /// Their names, the earliest first.
    pub async fn schedules_due(&mut self, by: WallTime) -> Result<Vec<String>> {
        Ok(values!(fetch_all, self, "SELECT name FROM schedules WHERE due <= $1 ORDER BY due, name", by))
    }

    pub async fn save_schedule(&mut self, schedule: &Schedule) -> Result<()> {
        let Schedule { name, kind, options, every, anchor, edition, due } = schedule;
        let sql = "REPLACE INTO schedules VALUES ($1, $2, $3, $4, $5, $6, $7)";
        run!(self, sql, name, kind.about.name, Json(options), every.to_string(), anchor, edition, due);
        Ok(())
    }

    pub async fn snooze_schedule(&mut self, name: &str, until: WallTime) -> Result<()> {
        run!(self, "UPDATE schedules SET due = $2 WHERE name = $1", name, until);
        Ok(())
    }

    /// Says whether there was one.
    pub async fn drop_schedule(&mut self, name: &str) -> Result<bool> {
        Ok(run!(self, "DELETE FROM schedules WHERE name = $1", name) > 0)
    }
}

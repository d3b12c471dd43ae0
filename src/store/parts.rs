//! Parts of a transaction, each of which can be undone by itself. They nest.
//!
//! A savepoint is named by its depth, and a new one hides any older one of its name, so inner ones need no releasing.
//! Savepoints wait for the next write, and share its call.

use anyhow::Result;
use futures_util::TryStreamExt;
use sqlx::{
    AssertSqlSafe, Execute, Executor, Sqlite, SqliteConnection,
    query::Query,
    sqlite::{SqliteArguments, SqliteQueryResult},
};

use super::Db;

impl Db {
    /// Starts a part, which must end in one of the three calls below.
    pub fn savepoint(&mut self) {
        self.deferred += &format!("SAVEPOINT part{};", self.depth);
        self.depth += 1;
    }

    pub fn release(&mut self) {
        self.depth -= 1;
        if self.depth == 0 {
            self.deferred += "RELEASE part0;";
        }
    }

    pub async fn roll_back(&mut self) -> Result<()> {
        self.server = None;
        run!(self, AssertSqlSafe(format!("ROLLBACK TO part{}", self.depth - 1)));
        self.release();
        Ok(())
    }

    /// Undoes the outermost part, however many inner ones a fault has left open.
    pub async fn roll_back_all(&mut self) -> Result<()> {
        self.depth = 1;
        self.roll_back().await
    }

    /// Runs statements inside the parts that are open.
    pub(super) async fn execute(&mut self, mut query: Query<'_, Sqlite, SqliteArguments>) -> Result<SqliteQueryResult> {
        if self.deferred.is_empty() {
            return Ok(query.execute(&mut *self.transaction).await?);
        }
        let arguments = query.take_arguments().map_err(sqlx::Error::Encode)?.unwrap_or_default();
        let together = sqlx::query_with(AssertSqlSafe(self.deferred.clone() + query.sql().as_str()), arguments);
        let (mut results, mut outcome) = (self.transaction.execute_many(together), SqliteQueryResult::default());
        while let Some(result) = results.try_next().await? {
            // Each statement has a result. A deferred one is kept until then, so no rollback can reach an earlier part.
            match self.deferred.find(';') {
                Some(end) => drop(self.deferred.drain(..=end)),
                None => outcome.extend([result]),
            }
        }
        Ok(outcome)
    }

    /// For statements that give rows. Only a lone `SELECT` can go ahead of the savepoints, since it changes nothing.
    pub(super) async fn connection_for(&mut self, sql: &str) -> Result<&mut SqliteConnection> {
        if !self.deferred.is_empty() && (!sql.starts_with("SELECT") || sql.contains(';')) {
            self.execute(sqlx::query("")).await?;
        }
        Ok(&mut *self.transaction)
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        domain::time::WallTime,
        store::{Store, Tally},
    };

    #[tokio::test]
    async fn undoing_a_part_spares_the_parts_kept_before_it_and_takes_those_kept_within() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("turnpost.db"), WallTime(0)).await.unwrap();
        let mut db = store.write().await.unwrap();
        // Brackets open and keep a part, `!` undoes one, `#` undoes all, and a letter is written.
        for step in "(a(b)(c(d)e!(f))(g(h)(i#(j(k!)(!((!)".chars() {
            match step {
                '(' => db.savepoint(),
                ')' => db.release(),
                '!' => db.roll_back().await.unwrap(),
                '#' => db.roll_back_all().await.unwrap(),
                letter => assert!(db.first_sight(&[letter as u8]).await.unwrap()),
            }
        }
        let mut kept = String::new();
        for letter in 'a'..='k' {
            kept.extend((!db.first_sight(&[letter as u8]).await.unwrap()).then_some(letter));
        }
        assert_eq!(kept, "abfj");
    }

    #[tokio::test]
    async fn savepoints_do_not_count_as_changes_and_cover_a_write_that_gives_rows() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("turnpost.db"), WallTime(0)).await.unwrap();
        let mut db = store.write().await.unwrap();
        assert!(db.first_sight(b"a").await.unwrap());
        db.savepoint();
        assert!(!db.first_sight(b"a").await.unwrap());
        db.savepoint();
        assert_eq!(db.count(Tally::Strangers, "", WallTime(0)).await.unwrap(), 1);
        db.roll_back().await.unwrap();
        assert_eq!(db.counted(Tally::Strangers, "", WallTime(0)).await.unwrap(), 0);
    }

    #[tokio::test]
    async fn a_write_that_fails_is_undone_with_its_own_part_alone() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("turnpost.db"), WallTime(0)).await.unwrap();
        let mut db = store.write().await.unwrap();
        db.savepoint();
        db.first_sight(b"a").await.unwrap();
        db.release();
        db.savepoint();
        let half_done = "INSERT INTO tallies VALUES ('strangers', '', 1, 1); INSERT INTO nowhere VALUES (1)";
        db.execute(sqlx::query(half_done)).await.unwrap_err();
        db.roll_back_all().await.unwrap();
        assert_eq!(db.counted(Tally::Strangers, "", WallTime(0)).await.unwrap(), 0);
        assert_eq!(db.have_seen(&[b"a", b"b"]).await.unwrap(), [true, false]);
    }

    #[tokio::test]
    async fn a_change_to_the_server_is_seen_at_once_and_undone_with_its_part() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("turnpost.db"), WallTime(0)).await.unwrap();
        let mut db = store.write().await.unwrap();
        assert_eq!(db.server().await.unwrap().restored_at, None);
        db.savepoint();
        db.mark_restored(WallTime(5)).await.unwrap();
        assert_eq!(db.server().await.unwrap().restored_at, Some(WallTime(5)));
        db.roll_back().await.unwrap();
        assert_eq!(db.server().await.unwrap().restored_at, None);
    }
}

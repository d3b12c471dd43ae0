//! Parts of a transaction, each of which can be undone by itself. They nest.
//!
//! A savepoint is named by its depth, and a new one hides any older one of its name, so inner ones need no releasing.
//! Savepoints wait for the next statement, so that several in a row share one call.

use anyhow::Result;
use sqlx::{AssertSqlSafe, SqliteConnection};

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

    /// Every statement goes through here, and so runs inside the parts that are open.
    pub(super) async fn connection(&mut self) -> Result<&mut SqliteConnection> {
        if !self.deferred.is_empty() {
            // They are kept if they fail, so that no later rollback can reach into an earlier part.
            sqlx::query(AssertSqlSafe(self.deferred.as_str())).execute(&mut *self.transaction).await?;
            self.deferred.clear();
        }
        Ok(&mut *self.transaction)
    }
}

#[cfg(test)]
mod tests {
    use crate::{domain::time::WallTime, store::Store};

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

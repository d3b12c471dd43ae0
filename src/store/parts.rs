//! Parts of a transaction, each of which can be undone by itself. They nest.
//!
//! A savepoint is named by its depth, and a new one hides any older one of its name. So inner ones need no releasing,
//! which saves a call each.

use anyhow::Result;
use sqlx::AssertSqlSafe;

use super::Db;

impl Db {
    /// Starts a part, which must end in one of the three calls below.
    pub async fn savepoint(&mut self) -> Result<()> {
        run!(self, AssertSqlSafe(format!("SAVEPOINT part{}", self.depth)));
        self.depth += 1;
        Ok(())
    }

    pub async fn release(&mut self) -> Result<()> {
        self.depth -= 1;
        if self.depth == 0 {
            run!(self, "RELEASE part0");
        }
        Ok(())
    }

    pub async fn roll_back(&mut self) -> Result<()> {
        run!(self, AssertSqlSafe(format!("ROLLBACK TO part{}", self.depth - 1)));
        self.release().await
    }

    /// Undoes the outermost part, however many inner ones a fault has left open.
    pub async fn roll_back_all(&mut self) -> Result<()> {
        self.depth = 1;
        self.roll_back().await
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
        for step in "(a(b)(c(d)e!(f))(g(h)(i#(j(k!)".chars() {
            match step {
                '(' => db.savepoint().await,
                ')' => db.release().await,
                '!' => db.roll_back().await,
                '#' => db.roll_back_all().await,
                letter => db.first_sight(&[letter as u8]).await.map(drop),
            }
            .unwrap();
        }
        let mut kept = String::new();
        for letter in 'a'..='k' {
            kept.extend((!db.first_sight(&[letter as u8]).await.unwrap()).then_some(letter));
        }
        assert_eq!(kept, "abfj");
    }
}

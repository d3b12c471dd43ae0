//! What `turnpost verify` asks of tournaments and ladders, beyond what SQLite can check.

use anyhow::Result;

use super::{Db, is_environmental};
use crate::domain::{
    competition::Next,
    tournament::{State, TournamentId},
};

impl Db {
    /// A sentence for each ladder that is out of order, and for each unfinished tournament that could not go on.
    pub async fn damaged_competitions(&mut self) -> Result<Vec<String>> {
        let mut problems = self.damaged_ladders().await?;
        let sql = "SELECT id, name FROM tournaments WHERE state IN ('open', 'playing') ORDER BY id";
        let unfinished: Vec<(TournamentId, String)> = rows!(fetch_all, self, sql);
        for (id, name) in unfinished {
            match self.flaw_of_tournament(id).await {
                Ok(flaw) => problems.extend(flaw.map(|flaw| {
                    format!(
                        "the tournament {name} {flaw}; failing a backup, `turnpost tournament cancel {name}` ends it"
                    )
                })),
                Err(fault) if is_environmental(&fault) => return Err(fault),
                Err(fault) => problems.push(format!("the tournament {name} does not load: {}", fault.root_cause())),
            }
        }
        Ok(problems)
    }

    async fn flaw_of_tournament(&mut self, id: TournamentId) -> Result<Option<String>> {
        let tournament = self.tournament(id).await?;
        let paired = tournament.games.iter().flat_map(|each| each.game.players);
        if paired.chain(tournament.byes.iter().map(|bye| bye.player)).any(|seed| seed >= tournament.seeds.len()) {
            return Ok(Some("has paired someone who is not in it".into()));
        }
        for each in tournament.games.iter().filter(|each| each.game.outcome.is_none()) {
            if !self.is_board_open(each.board).await? {
                return Ok(Some(format!("waits for {}, which is over", self.board_name(each.board).await?)));
            }
        }
        let is_stuck = tournament.state == State::Playing && tournament.competition().next() != Next::Wait;
        Ok(is_stuck.then(|| "has missed the start of a round, or its own end".into()))
    }

    /// Each section must begin where the one above it ends, and hold each step from 1 to its size once.
    async fn damaged_ladders(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT 'the ' || game || ' ladder has a place that is empty or taken twice'
                   FROM (SELECT *, sum(size) OVER (PARTITION BY game ORDER BY above, id) - size AS higher FROM ladder_sections)
                   WHERE above != higher OR (size, size, size) IS NOT
                       (SELECT count(*), count(DISTINCT step), max(step) FROM rungs WHERE section_id = id)";
        Ok(values!(fetch_all, self, sql))
    }
}

#[cfg(test)]
mod tests {
    use anyhow::Result;

    use crate::{domain::time::WallTime, games, store::Store};

    #[tokio::test]
    async fn a_ladder_with_a_gap_or_a_shared_place_is_damaged() -> Result<()> {
        let (folder, now, kind) = (tempfile::tempdir()?, WallTime(0), games::find("chess").unwrap());
        let store = Store::open(&folder.path().join("turnpost.db"), now).await?;
        for damage in [
            "DELETE FROM rungs WHERE step = 2",
            "UPDATE rungs SET step = 1 WHERE step = 2",
            "UPDATE ladder_sections SET above = above + 1 WHERE above > 0",
        ] {
            let mut db = store.write().await?;
            for number in 0..10 {
                let address = format!("p{number}@example.test").parse().unwrap();
                let player = db.add_player(&format!("p{number}"), &address, now).await?.unwrap();
                db.put_on_ladder(kind, player.id, 1).await?;
            }
            assert_eq!(db.damaged_competitions().await?, [""; 0]);
            run!(db, damage);
            assert_eq!(db.damaged_competitions().await?, ["the chess ladder has a place that is empty or taken twice"]);
        }
        Ok(())
    }
}

//! The order of each ladder. It is kept in sections, so reading a place is one look-up, and changing one rewrites a
//! number of rows that grows with the square root of the ladder's size.

use std::ops::RangeInclusive;

use anyhow::Result;
use sqlx::types::Json;

use super::Db;
use crate::{
    domain::{
        ladder::{Place, Rung},
        player::{PlayerId, Vacation},
    },
    rules::Kind,
};

/// A section is halved when it outgrows both this and the square root of the ladder's size.
const SECTION: u32 = if cfg!(test) { 6 } else { 128 };

#[derive(sqlx::FromRow)]
struct Section {
    id: i64,
    above: u32,
    size: u32,
}

impl Db {
    pub async fn ladder_size(&mut self, kind: &Kind) -> Result<u32> {
        let sql = "SELECT above + size FROM ladder_sections WHERE game = $1 ORDER BY above DESC LIMIT 1";
        Ok(values!(fetch_optional, self, sql, kind.about.name).unwrap_or(0))
    }

    pub async fn ladder_place(&mut self, kind: &Kind, player: PlayerId) -> Result<Option<Place>> {
        let sql = "SELECT above + step FROM rungs JOIN ladder_sections ON id = section_id
                   WHERE player_id = $1 AND rungs.game = $2";
        Ok(values!(fetch_optional, self, sql, player, kind.about.name))
    }

    /// The name of each game on whose ladder a player stands, and their place.
    pub async fn ladder_places(&mut self, player: PlayerId) -> Result<Vec<(String, Place)>> {
        let sql = "SELECT rungs.game, above + step FROM rungs JOIN ladder_sections ON id = section_id
                   WHERE player_id = $1 ORDER BY rungs.game";
        Ok(rows!(fetch_all, self, sql, player))
    }

    /// Those of these places that are taken, the highest first.
    pub async fn rungs(&mut self, kind: &Kind, places: RangeInclusive<Place>) -> Result<Vec<Rung>> {
        let sql = "SELECT above + step, players.id, handle, vacation,
                       (SELECT rating FROM standings WHERE player_id = players.id AND game = $1),
                       (SELECT count(*) FROM ladder_games WHERE defender = players.id AND game = $1 AND rests_until IS NULL)
                   FROM ladder_sections AS sections
                   CROSS JOIN rungs ON section_id = sections.id AND step BETWEEN $2 - above AND $3 - above
                   CROSS JOIN players ON players.id = player_id
                   WHERE sections.game = $1 AND above < $3
                   AND above >= (SELECT coalesce(max(above), 0) FROM ladder_sections WHERE game = $1 AND above < $2)
                   ORDER BY above, step";
        type Row = (Place, PlayerId, String, Option<Json<Vacation>>, Option<f64>, u32);
        let rows: Vec<Row> = rows!(fetch_all, self, sql, kind.about.name, places.start(), places.end());
        let rung = |(place, player, handle, vacation, rating, challengers): Row| {
            let away_until = vacation.and_then(|vacation| vacation.until);
            Rung { place, player, handle, rating, away_until, challengers: challengers as usize }
        };
        Ok(rows.into_iter().map(rung).collect())
    }

    /// Adds or moves a player, and returns their place. One past the end means the bottom.
    pub async fn put_on_ladder(&mut self, kind: &Kind, player: PlayerId, place: Place) -> Result<Place> {
        self.take_off_ladder(kind, player).await?;
        let (game, others) = (kind.about.name, self.ladder_size(kind).await?);
        let place = place.clamp(1, others + 1);
        if others == 0 {
            run!(self, "INSERT INTO ladder_sections (game, above, size) VALUES ($1, 0, 0)", game);
        }
        let Section { id, above, size } = self.section_at(kind, place).await?;
        let sql = "UPDATE rungs SET step = step + 1 WHERE section_id = $3 AND step >= $5 - $4;
                   INSERT INTO rungs VALUES ($1, $2, $3, $5 - $4);
                   UPDATE ladder_sections SET size = size + 1 WHERE id = $3;
                   UPDATE ladder_sections SET above = above + 1 WHERE game = $2 AND above > $4";
        run!(self, sql, player, game, id, above, place);
        if size >= SECTION.max(others.isqrt()) {
            self.split_section(id, size / 2).await?;
        }
        Ok(place)
    }

    /// Returns the place that they had, if any.
    pub async fn take_off_ladder(&mut self, kind: &Kind, player: PlayerId) -> Result<Option<Place>> {
        let Some(place) = self.ladder_place(kind, player).await? else { return Ok(None) };
        let section = self.section_at(kind, place).await?;
        let sql = "DELETE FROM rungs WHERE player_id = $1 AND game = $2;
                   UPDATE rungs SET step = step - 1 WHERE section_id = $3 AND step > $5 - $4;
                   UPDATE ladder_sections SET size = size - 1 WHERE id = $3;
                   DELETE FROM ladder_sections WHERE id = $3 AND size = 0;
                   UPDATE ladder_sections SET above = above - 1 WHERE game = $2 AND above > $4";
        run!(self, sql, player, kind.about.name, section.id, section.above, place);
        if (2..SECTION / 2).contains(&section.size) {
            self.absorb_next_section(kind, Section { size: section.size - 1, ..section }).await?;
        }
        Ok(Some(place))
    }

    /// The last section, for a place past the end.
    async fn section_at(&mut self, kind: &Kind, place: Place) -> Result<Section> {
        let sql =
            "SELECT id, above, size FROM ladder_sections WHERE game = $1 AND above < $2 ORDER BY above DESC LIMIT 1";
        Ok(rows!(fetch_one, self, sql, kind.about.name, place))
    }

    async fn split_section(&mut self, id: i64, kept: u32) -> Result<()> {
        let sql = "INSERT INTO ladder_sections (game, above, size) SELECT game, above + $2, size - $2 FROM ladder_sections WHERE id = $1;
                   UPDATE rungs SET section_id = last_insert_rowid(), step = step - $2 WHERE section_id = $1 AND step > $2;
                   UPDATE ladder_sections SET size = $2 WHERE id = $1";
        run!(self, sql, id, kept);
        Ok(())
    }

    /// Does nothing unless both are small. Without it, years of comings and goings would leave a section for each player.
    async fn absorb_next_section(&mut self, kind: &Kind, section: Section) -> Result<()> {
        let next = self.section_at(kind, section.above + section.size + 1).await?;
        if next.id != section.id && section.size + next.size < SECTION {
            let sql = "UPDATE rungs SET section_id = $1, step = step + $2 WHERE section_id = $3;
                       UPDATE ladder_sections SET size = size + $4 WHERE id = $1;
                       DELETE FROM ladder_sections WHERE id = $3";
            run!(self, sql, section.id, section.size, next.id, next.size);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::{domain::time::WallTime, games, store::Store};

    #[tokio::test]
    async fn a_ladder_keeps_the_order_that_a_list_would() {
        let (folder, now) = (tempfile::tempdir().unwrap(), WallTime(0));
        let store = Store::open(&folder.path().join("turnpost.db"), now).await.unwrap();
        let (mut db, mut dice) = (store.write().await.unwrap(), StdRng::seed_from_u64(1));
        let mut players = Vec::new();
        for number in 0..40 {
            let address = format!("p{number}@example.test").parse().unwrap();
            players.push(db.add_player(&format!("p{number}"), &address, now).await.unwrap().unwrap().id);
        }
        let mut ladders = ["ataxx", "chess"].map(|name| (games::find(name).unwrap(), Vec::new()));
        for step in 0..700 {
            let (kind, list) = &mut ladders[usize::from(step % 5 == 0)];
            let player = players[dice.random_range(0..players.len())];
            let old_place = list.iter().position(|&each| each == player).map(|index| index as Place + 1);
            list.retain(|&each| each != player);
            // The ladders fill, and then drain.
            if dice.random_bool(if step < 400 { 0.85 } else { 0.1 }) {
                let index = dice.random_range(0..=list.len());
                list.insert(index, player);
                assert_eq!(db.ladder_place(kind, player).await.unwrap(), old_place);
                db.put_on_ladder(kind, player, index as Place + 1).await.unwrap();
            } else {
                assert_eq!(db.take_off_ladder(kind, player).await.unwrap(), old_place);
            }
            let first = dice.random_range(1..=20);
            let page = db.rungs(kind, first..=first + 24).await.unwrap();
            let expected: Vec<_> = (1..).zip(list.iter().copied()).skip(first as usize - 1).take(25).collect();
            assert_eq!(page.iter().map(|rung| (rung.place, rung.player)).collect::<Vec<_>>(), expected);
            assert_eq!(db.ladder_size(kind).await.unwrap() as usize, list.len());
        }
    }
}

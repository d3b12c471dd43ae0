//! From a path to what it names.

use serde::Serialize;

use crate::{
    domain::board::Board,
    games,
    rules::Kind,
    store::Db,
    text::phrase::Phrase,
    web::failure::{Answer, Failure},
};

/// A game, as every page names it.
#[derive(Serialize)]
pub struct GameName {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: Phrase,
    /// Only then has it a ladder and tournaments.
    pub is_for_two: bool,
}

impl GameName {
    pub fn of(kind: &Kind) -> Self {
        let about = kind.about;
        Self { name: about.name, title: about.title, summary: (about.summary)(), is_for_two: about.sides.contains(&2) }
    }
}

/// Games of one sort, which are listed together.
#[derive(Serialize)]
pub struct GameGroup {
    title: Phrase,
    games: Vec<GameName>,
}

pub fn groups() -> Vec<GameGroup> {
    let named =
        |group: &games::Group| GameGroup { title: (group.title)(), games: group.games().map(GameName::of).collect() };
    games::groups().map(named).collect()
}

pub fn kind(name: &str) -> Answer<&'static Kind> {
    games::find(name).ok_or_else(Failure::not_found)
}

/// The title of a game that the database names.
pub fn title(game: &str) -> String {
    games::find(game).map_or(game, |kind| kind.about.title).into()
}

/// A board that the public may see.
pub async fn board(db: &mut Db, (game, number): &(String, String)) -> Answer<Board> {
    let number = number.parse().map_err(|_| Failure::not_found())?;
    let id = db.board_numbered(kind(game)?, number).await?.ok_or_else(Failure::not_found)?;
    Some(db.board(id).await?).filter(|board| board.is_visible_to(None)).ok_or_else(Failure::not_found)
}

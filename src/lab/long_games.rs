//! The time to load a long game from the database, which replays its whole log.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::{
    domain::{
        board::{Board, Origin, Proposal},
        period::Period,
        time::{ClubTime, WallTime},
    },
    games,
    rules::{Game, Kind},
    store::Store,
};

const PLIES: usize = 1_000;
const TRIES: usize = 20;
const LOADS: usize = 21;

pub async fn run() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let (store, mut dice) =
        (Store::open(&dir.path().join("turnpost.db"), WallTime(0)).await?, StdRng::seed_from_u64(1));
    for kind in games::all() {
        let board = store_one(&store, kind, PLIES, &mut dice).await?;
        let mut times: Vec<Duration> = Vec::new();
        for _ in 0..LOADS {
            let began = Instant::now();
            store.read().await?.board(board.id).await?;
            times.push(began.elapsed());
        }
        times.sort();
        println!("{:<12} {:>5} plies {:>9.2?}", kind.about.name, board.plies(), times[LOADS / 2]);
    }
    Ok(())
}

/// Stores a board with the longest of some random games.
pub async fn store_one(store: &Store, kind: &'static Kind, plies: usize, dice: &mut StdRng) -> Result<Board> {
    let game = (0..TRIES).map(|_| at_random(kind, plies, dice)).collect::<Result<Vec<_>>>()?;
    let game = game.into_iter().max_by_key(Game::plies).context("no game")?;
    let terms = Proposal::read(kind, &[], Period::days(0), dice).map_err(|why| anyhow!("{why:?}"))?.terms;
    let (mut db, mut players) = (store.write().await?, Vec::new());
    for level in 1..=game.seats() {
        players.extend(db.player_called(&format!("bot{level}")).await?);
    }
    let mut board = Board::new(game, players, terms, Origin::Pairing, ClubTime(0));
    db.add_board(&mut board, WallTime(0)).await?;
    db.commit().await.map(|()| board)
}

/// Random play for so many plies, or to the end if that comes first.
fn at_random(kind: &Kind, plies: usize, dice: &mut StdRng) -> Result<Game> {
    let mut game = games::sample(kind).context("no start")?.clone();
    game.advance_with_chance(dice);
    while game.plies() < plies
        && let Some(typed) = game.legal_moves().choose(dice)
    {
        game.play(typed)?;
        game.advance_with_chance(dice);
    }
    Ok(game)
}

//! A player with very many games, or very many tournaments.

use super::Office;
use crate::{
    club::{Actor, Challenge, Guests, NewTournament},
    games,
};

#[tokio::test]
async fn a_round_that_takes_a_player_past_a_hundred_games_hides_none_that_wait_for_them() {
    let mut office = Office::of("ann ben").await;
    for (who, line) in
        [("ann", "connect4 tournament cup -double"), ("ann", "tournament cup join"), ("ben", "tournament cup join")]
    {
        office.tell(who, line).await;
    }
    let filled = office.server.change(async |club| {
        let player = club.db.player_called("ann").await?.unwrap();
        let ann = Actor { address: player.address.clone().unwrap(), player };
        for game in ["reversi"].into_iter().chain(["connect4"; 98]) {
            let kind = games::find(game).unwrap();
            club.challenge(&ann, Challenge { kind, who: &["ben".into()], options: &[], greeting: None }).await?;
            club.drafts = Default::default();
        }
        Ok(())
    });
    Box::pin(filled).await.unwrap();
    office.tell("ann", "tournament cup start").await;
    office.order("ann", "games", "info").await.says("101 games").says("reversi").says("stops after 100 rows");
}

#[tokio::test]
async fn a_player_can_be_in_twenty_tournaments() {
    let mut office = Office::of("ann").await;
    let joined = office.server.change(async |club| {
        let (ann, kind) = (club.db.player_called("ann").await?.unwrap(), games::find("connect4").unwrap());
        for number in 1..=20 {
            let new = NewTournament { kind, name: &format!("cup{number}"), options: &[], guests: Guests::default() };
            let mut tournament = club.open_tournament(None, new).await?;
            club.join_tournament(&ann, &mut tournament).await?;
        }
        club.drafts = Default::default();
        Ok(())
    });
    Box::pin(joined).await.unwrap();
    office.tell("ann", "connect4 tournament plate").await;
    office.order("ann", "tournament plate join", "refusal").await.says("in 20 tournaments at once");
    office.tell("ann", "tournament cup7 leave").await;
    office.order("ann", "tournament plate join", "info").await.says("have joined");
}

//! A letter that would pass 60 kB loses its picture, so the games with the largest pictures must stay under that.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::harness::{TestClub, address};
use crate::{games::testing, rules::Game};

const PLAYERS: [&str; 6] = ["alice", "bob", "carol", "dave", "erin", "frank"];

/// Captures come first and drops last, so that the hands fill up.
fn crowded(setup: &str, plies: usize) -> Game {
    let (mut game, rng) = (testing::start(setup), &mut StdRng::seed_from_u64(3));
    game.advance_with_chance(rng);
    while game.plies() < plies {
        let moves: Vec<_> = game.legal_moves().into_iter().filter(|mv| !mv.contains(['*', '@', '#'])).collect();
        let captures: Vec<_> = moves.iter().filter(|mv| mv.contains('x')).cloned().collect();
        game.play(captures.choose(rng).or(moves.choose(rng)).unwrap()).unwrap();
        game.advance_with_chance(rng);
    }
    game
}

/// Japanese takes the most bytes.
#[tokio::test]
async fn the_fullest_boards_keep_their_pictures() {
    for (name, seats, plies) in [("shogi", 2, 50), ("chinesecheckers", 6, 120)] {
        let (game, mut club) = (crowded(&format!("{name} -players={seats}"), plies), TestClub::with_website().await);
        club.server.config.language = club.server.config.languages.tagged("ja").unwrap();
        let guests: Vec<_> = PLAYERS[1..seats].iter().map(|name| address(name)).collect();
        let confirm = club.ask("alice", &format!("{name} challenge {}", guests.join(" ")), "confirm").await;
        club.reply(&confirm, "yes").await;
        club.store_past(game.clone()).await;
        let mut letters = std::mem::take(&mut club.unread);
        for invitation in letters.iter().filter(|letter| letter.fact("Event") == "invitation") {
            club.reply(invitation, "accept").await;
        }
        letters.append(&mut club.unread);

        let mover = address(letters.last().unwrap().fact("To-Move"));
        club.reply(letters.iter().rfind(|letter| letter.to == mover).unwrap(), "show").await;
        let shown = club.unread.pop().unwrap();
        club.reply(
            &shown,
            &format!("{}\nThat took me all evening, and I still do not like it.", game.legal_moves()[0]),
        )
        .await;
        assert!(
            club.unread.iter().any(|letter| letter.fact("Event") == "turn" && letter.raw.contains("X-Turnpost-Play:"))
        );
        for letter in letters.iter().chain([&shown]).chain(&club.unread) {
            let (event, bytes) = (letter.fact("Event"), letter.raw.len());
            assert!(letter.raw.contains("image/png") && bytes < 60_000, "{name}: {event}");
        }
    }
}

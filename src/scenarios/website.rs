//! The public pages.

use scraper::{Html, Selector};
use serde_json::json;

use super::harness::TestClub;
use crate::{
    club::{Guests, NewTournament},
    domain::help,
    games,
};

/// An attribute of each element that fits, or with `""` its words.
fn found(page: &str, selector: &str, attribute: &str) -> Vec<String> {
    let words =
        |element: scraper::ElementRef| element.text().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    let (page, selector) = (Html::parse_document(page), Selector::parse(selector).unwrap());
    page.select(&selector).map(|element| element.attr(attribute).map_or_else(|| words(element), Into::into)).collect()
}

#[tokio::test]
async fn a_game_is_shown_and_replayed_without_its_comments_plans_or_addresses() {
    let mut club = TestClub::with_website().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "a6\nif g6 then a5\nLunch on Friday?", "receipt").await;

    let board = club.get("/api/ataxx/101").await.json();
    let expected = json!([["alice", "bob"], ["b6", "f6", "a6"], 3, "bob", null]);
    assert_eq!(json!(["players", "moves", "plies", "to_move", "result"].map(|fact| &board[fact])), expected);
    for path in ["", "/ataxx", "/ataxx/playing", "/ataxx/101", "/ataxx/101/position", "/players/bob"] {
        for page in
            [club.get(&format!("/{}", path.trim_start_matches('/'))).await, club.get(&format!("/api{path}")).await]
        {
            assert!(page.status == 200 && page.text.contains("bob"), "{path}: {page:?}");
            let secrets = ["alice@", "bob@", "Lunch", "then a5", turn.key()];
            assert!(!secrets.iter().any(|secret| page.text.contains(secret)), "{path}: {}", page.text);
        }
    }

    let page = club.get("/ataxx/101?ply=1").await.text;
    assert_eq!(found(&page, ".moves a", ""), ["1 b6", "f6", "2 a6"]);
    assert_eq!(found(&page, ".moves [aria-current]", ""), ["1 b6"]);
    assert_eq!(found(&page, ".controls a", "href"), ["?ply=0", "?ply=0", "?ply=2", "?ply=3"]);
    let words = found(&page, "#in-words", "").concat();
    assert!(words.contains("b6") && !words.contains("f6"), "{words}");
    let preview = found(&page, "[property='og:image']", "content").concat();
    assert_eq!(preview, "https://games.example.test/ataxx/101/board.png?ply=1");
    assert!(club.get("/ataxx/101/board.png?ply=1").await.text.contains("IHDR"));
    assert_eq!(club.get("/ataxx/101?ply=4").await.status, 404);

    let exported = club.answer(&turn, "export", "info").await;
    let (_, attached) = exported.files.iter().find(|(name, _)| name == "ataxx-101.pgn").unwrap();
    assert_eq!(club.get("/ataxx/101/record").await.text, String::from_utf8_lossy(attached).replace("\r\n", "\n"));
}

#[tokio::test]
async fn a_private_or_unproved_board_is_like_one_that_does_not_exist() {
    let mut club = TestClub::with_website().await;
    let (turn, _) = club.under_way("-private").await;
    club.answer(&turn, "resign", "game-over").await;
    club.ask("carol", "ataxx challenge bob", "confirm").await;
    for ending in ["", "/position", "/record", "/board.svg", "/board.png"] {
        let missing = club.get(&format!("/ataxx/999{ending}")).await;
        for number in [101, 102] {
            let hidden = club.get(&format!("/ataxx/{number}{ending}")).await;
            assert_eq!((hidden.status, &hidden.text, &hidden.headers), (404, &missing.text, &missing.headers));
        }
    }
    for path in ["/", "/ataxx", "/ataxx/finished", "/players/bob"] {
        assert_eq!(found(&club.get(path).await.text, ".tile", "href"), [""; 0], "{path}");
    }
    assert_eq!(club.get("/api/players/bob").await.json()["ratings"][0]["history"], json!([]));
    assert_eq!(club.get("/players/carol").await.status, 404);
}

#[tokio::test]
async fn a_player_has_results_and_a_chart_until_they_hide_their_page() {
    let mut club = TestClub::with_website().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "resign", "game-over").await;
    let page = club.get("/players/BOB").await.text;
    // Glicko-2 gives 162 points for a first win against another newcomer.
    assert_eq!(found(&page, ".tile .seat", ""), ["alice -162 0 lost", "bob +162 1 won"]);
    assert_eq!(found(&page, ".chart", "aria-label"), ["Over 1 game, the rating went from 1500 to 1662."]);

    let over = club.take("bob", "game-over");
    club.answer(&over, "set page off", "info").await.says("* autoroll: off * page: off");
    assert_eq!((club.get("/players/bob").await.status, club.get("/api/players/bob").await.status), (404, 404));
    for path in ["/ataxx/101", "/ataxx/ratings"] {
        let page = club.get(path).await.text;
        assert_eq!(
            (found(&page, "a.who", ""), found(&page, "span.who", "")),
            (vec!["alice".into()], vec!["bob".into()])
        );
    }
}

#[tokio::test]
async fn long_lists_have_pages_that_miss_and_repeat_nothing() {
    let club = TestClub::with_website().await;
    let (kind, mut db) = (games::find("ataxx").unwrap(), club.server.store.write().await.unwrap());
    let handles: Vec<_> = (0..101).map(|index| format!("player{index}")).collect();
    for (index, handle) in (0..).zip(&handles) {
        let address = format!("{handle}@example.test").parse().unwrap();
        let player = db.add_player(handle, &address, club.server.now()).await.unwrap().unwrap();
        // Seven at a time are level, so that some pages begin among equals.
        let standing =
            crate::domain::board::Standing { rating: 2000.0 - f64::from(index / 7) / 3.0, ..Default::default() };
        db.save_standing(kind, player.id, standing).await.unwrap();
        db.put_on_ladder(kind, player.id, u32::MAX).await.unwrap();
    }
    db.commit().await.unwrap();
    let ranked: Vec<_> = (1..).zip(&handles).map(|(rank, handle)| format!("{rank} {handle}")).collect();
    for list in ["/ataxx/ratings", "/ataxx/ladder"] {
        let cells = all_pages(&club, list, "tbody .rank, tbody .who", "").await;
        assert_eq!(cells.chunks(2).map(|row| row.join(" ")).collect::<Vec<_>>(), ranked, "{list}");
    }

    // These boards are all made in one instant.
    for name in ["one", "two"] {
        hold(&club, name, "-double", 5).await;
    }
    let boards: Vec<_> = (101..=140).rev().map(|number| format!("/connect4/{number}")).collect();
    assert_eq!(all_pages(&club, "/connect4/playing", ".tile", "href").await, boards);
    assert_eq!(all_pages(&club, "/tournaments/two", ".tile", "href").await, boards[..20]);
    assert_eq!(all_pages(&club, "/players/bot1", ".tile", "href").await.len(), 16);
}

async fn all_pages(club: &TestClub, path: &str, selector: &str, attribute: &str) -> Vec<String> {
    let (mut all, mut query) = (Vec::new(), Some(String::new()));
    while let Some(this) = query {
        let page = club.get(&format!("{path}{}", this.trim_end_matches("#boards"))).await.text;
        all.extend(found(&page, selector, attribute));
        query = found(&page, "[rel=next]", "href").pop();
    }
    all
}

/// Starts a tournament of Connect Four between the first few computer players, who have yet to move.
async fn hold(club: &TestClub, name: &str, option: &str, players: u8) {
    let who: Vec<_> = (1..=players).map(|level| format!("bot{level}")).collect();
    let (kind, guests) = (games::find("connect4").unwrap(), Guests { who: &who, greeting: None });
    let start = club.server.change(async |club| {
        let new = NewTournament { kind, name, options: &[option.into()], guests };
        let mut tournament = club.open_tournament(None, new).await?;
        club.start_tournament(None, &mut tournament).await
    });
    start.await.unwrap();
}

#[tokio::test]
async fn every_result_of_a_tournament_leads_to_its_board() {
    let club = TestClub::with_website().await;
    for (name, option) in [("all", "-double"), ("swiss", "-format=swiss"), ("cup", "-format=knockout")] {
        hold(&club, name, option, 3).await;
        let overview = club.get(&format!("/api/tournaments/{name}")).await.json();
        let page = club.get(&format!("/tournaments/{name}")).await.text;
        let shown = found(&page, ".crosstable tbody tr, .match", "");
        assert_eq!(shown.len(), 3, "{page}");
        for board in overview["boards"].as_array().unwrap() {
            let link = format!("[href='/connect4/{}']", board["number"]);
            let beside = found(&page, &format!("tr:has({link}) .who, .match:has({link}) .who"), "");
            let is_beside = |player: &serde_json::Value| beside.iter().any(|handle| player == handle);
            assert!(
                beside.len() == 2 && board["players"].as_array().unwrap().iter().all(is_beside),
                "{board}: {beside:?}"
            );
        }
    }
    hold(&club, "secret", "-private", 2).await;
    assert_eq!(club.get("/tournaments/secret").await.status, 404);
    assert_eq!(found(&club.get("/tournaments").await.text, ".event strong", ""), ["cup", "swiss", "all"]);
}

#[tokio::test]
async fn every_game_and_guide_has_its_page() {
    let club = TestClub::with_website().await;
    let front = club.get("/").await.text;
    assert_eq!(found(&front, "#write", "href"), ["mailto:games@example.test?subject=ataxx%20challenge%20bot1"]);
    let paths = found(&front, ".catalogue a", "href");
    assert_eq!(paths.len(), games::all().count());
    club.browse(async |browser| {
        for (path, kind) in paths.iter().zip(games::all()) {
            assert_eq!(found(&browser.get(path).await.text, "h1", ""), [kind.about.title]);
            assert!(browser.get(&format!("{path}/sample.svg")).await.text.starts_with("<svg"), "{path}");
        }
        for (topic, title) in help::guides() {
            assert_eq!(found(&browser.get(&format!("/help/{topic}")).await.text, "h1", ""), [title]);
        }
    })
    .await;
}

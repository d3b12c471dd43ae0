//! The link in a letter, and the board to tap behind it.

use axum::http::header::COOKIE;
use scraper::{Html, Selector};

use super::harness::{Letter, TestClub};
use crate::web::testing::Reply;

pub fn link(letter: &Letter) -> String {
    // A long header may be folded.
    let (_, rest) = letter.raw.split_once("X-Turnpost-Play:").expect("a link");
    rest.split_whitespace().next().unwrap().strip_prefix("https://games.example.test").unwrap().into()
}

/// An attribute of each element that a selector finds.
fn attributes(page: &Reply, selector: &str, name: &str) -> Vec<String> {
    let (document, selector) = (Html::parse_document(&page.text), Selector::parse(selector).unwrap());
    document.select(&selector).filter_map(|element| element.attr(name)).map(String::from).collect()
}

fn offered(page: &Reply) -> Vec<String> {
    attributes(page, ".overlay [role=button]", "aria-label")
}

fn to_send(page: &Reply) -> Vec<String> {
    attributes(page, "input[type=hidden][name=move]", "value")
}

/// Touches the places with these names, one after another, as the page's script does.
async fn touch(club: &TestClub, path: &str, mut page: Reply, names: &[&str]) -> Reply {
    for name in names {
        let id = attributes(&page, &format!("[aria-label^='{name}']"), "data-touch").pop().expect(name);
        page = club.get(&format!("{path}?{}&tap={id}", attributes(&page, ".play-head", "data-query")[0])).await;
    }
    page
}

/// The browser that was given this reply's cookie gets a page, or posts a form.
async fn again(club: &mut TestClub, first: &Reply, form: &[(&str, &str)]) -> Reply {
    let (cookie, path) = (first.header("set-cookie").split(';').next().unwrap(), first.header("location"));
    let reply = club
        .browse(async |browser| {
            browser.headers.insert(COOKIE, format!("other=1; {cookie}").parse().unwrap());
            if form.is_empty() { browser.get(path).await } else { browser.post(path, form).await }
        })
        .await;
    club.work().await;
    reply
}

#[tokio::test]
async fn a_link_makes_one_move_and_its_browser_plays_on() {
    let mut club = TestClub::with_website().await;
    let (turn, receipt) = club.under_way("").await;
    receipt.omits("/play/");
    let path = link(&turn);
    assert!(turn.has(&path) && turn.html.as_ref().unwrap().matches(&path).count() == 2);
    assert!(!club.get(&path).await.text.contains(turn.key()));

    let refused = club.post(&path, &[("move", "d1"), ("comment", "<i>Hm")]).await;
    assert!(refused.status == 422 && refused.text.contains("<code>d1</code> cannot be played"), "{}", refused.text);
    assert!(refused.text.contains("&lt;i&gt;Hm</textarea>"));
    for junk in ["", "resign", &"a".repeat(2000)] {
        assert_eq!(club.post(&path, &[("move", junk)]).await.status, 422);
    }
    club.is_quiet();

    let played = club.post(&path, &[("move", "a6"), ("comment", "<b>Your go</b>")]).await;
    assert!(played.status == 303 && played.header("set-cookie").ends_with("HttpOnly; SameSite=Lax; Secure"));
    club.take("alice", "receipt");
    let theirs = club.take("bob", "turn").shows("Last-Move", "a6").says("<b>Your go</b>").omits(&path);
    club.answer(&theirs, "g6", "receipt").await;
    club.take("alice", "turn");

    let elsewhere = club.get(&path).await;
    assert!(elsewhere.text.contains("bob played g6") && offered(&elsewhere).is_empty());
    let page = again(&mut club, &played, &[]).await;
    let at = attributes(&page, "[name=at]", "value").remove(0);
    assert_eq!(club.post(&path, &[("move", "a5"), ("at", &at)]).await.status, 409);
    // The first form, sent a second time, is for a position that has passed.
    assert_eq!(again(&mut club, &played, &[("move", "a5")]).await.status, 409);
    club.is_quiet();
    assert_eq!(again(&mut club, &played, &[("move", "a5"), ("at", &at)]).await.status, 303);
    club.take("bob", "turn").shows("Plies", "5");
}

#[tokio::test]
async fn a_link_lapses_with_its_position_and_with_a_reset() {
    let mut club = TestClub::with_website().await;
    let (turn, _) = club.under_way("-private").await;
    club.answer(&turn, "a6", "receipt").await;
    let (old, theirs) = (club.get(&link(&turn)).await, club.take("bob", "turn"));
    assert!(old.status == 200 && !old.text.contains("bob") && !old.text.contains("<svg"), "{}", old.text);
    assert_eq!(club.get(&format!("{}/stamp", link(&turn))).await.text, "");
    assert_eq!(club.post(&link(&turn), &[("action", "resign")]).await.status, 409);

    let played = club.post(&link(&theirs), &[("move", "g6")]).await;
    club.unread.clear();
    let confirm = club.ask("bob", "reset password sesame-street", "confirm").await;
    club.answer(&confirm, "sesame-street", "info").await;
    assert_eq!(again(&mut club, &played, &[]).await.status, 404);
    for path in ["/play/nonsense", "/play/tqaaaaaaaaaaaaaaaaaaaaaaaa", &format!("/play/{}", turn.key())] {
        assert_eq!((club.get(path).await.status, club.post(path, &[("move", "a5")]).await.status), (404, 404));
    }
}

#[tokio::test]
async fn no_comment_passes_on_a_token_or_a_key() {
    let mut club = TestClub::with_website().await;
    let (turn, _) = club.under_way("").await;
    let (path, key) = (link(&turn), turn.key());
    let comment = format!("Look\nhttps://games.example.test{path}\n{}\nat\u{202e} this", key.to_uppercase());
    club.post(&path, &[("move", "a6"), ("comment", &comment)]).await;
    let theirs = club.take("bob", "turn").says("| Look | at this");
    let wrapped = format!("g6\nSee https://safe.example.test/?url={}&id=1\nBye", link(&theirs).replace('/', "%2F"));
    club.unread.clear();
    club.reply(&theirs, &wrapped).await;
    club.take("alice", "turn").says("Bye").omits(link(&theirs).rsplit('/').next().unwrap());
}

#[tokio::test]
async fn a_whole_start_needs_no_reply() {
    let mut club = TestClub::with_website().await;
    let confirm = club.ask("alice", "backgammon challenge bob@example.test", "confirm").await;
    assert_eq!(club.post(&link(&confirm), &[("action", "accept")]).await.status, 303);
    club.take("alice", "receipt");
    let invitation = club.take("bob", "invitation");
    assert!(club.get(&link(&invitation)).await.text.contains("You are invited"));
    let accepted = club.post(&link(&invitation), &[("action", "accept")]).await;
    assert!(again(&mut club, &accepted, &[]).await.text.contains("Yes, resign"));
    assert!(club.unread.iter().any(|letter| letter.fact("Event") == "turn"));
}

#[tokio::test]
async fn an_offer_is_answered_only_from_a_page_that_showed_it() {
    let mut club = TestClub::with_website().await;
    let (turn, receipt) = club.under_way("").await;
    let (path, stamp) = (link(&turn), format!("{}/stamp", link(&turn)));
    let before = club.get(&stamp).await.text;
    club.reply(&receipt, "draw").await;
    club.unread.clear();
    assert_ne!(club.get(&stamp).await.text, before);
    assert!(club.get(&path).await.text.contains("bob offers a draw"));
    assert_eq!(club.post(&path, &[("action", "accept")]).await.status, 422);
    assert_eq!(club.post(&path, &[("action", "accept"), ("offer", "draw"), ("offered_by", "1")]).await.status, 303);
    club.take("bob", "game-over").shows("Result", "draw");
}

#[tokio::test]
async fn touches_build_a_move_and_lines_are_tried_with_nothing_played() {
    let mut club = TestClub::with_website().await;
    let (_, invitation) = club.invite("chess", "e4").await;
    let path = link(&invitation);
    let knight = touch(&club, &path, club.get(&path).await, &["g8, black knight"]).await;
    assert_eq!((offered(&knight), to_send(&knight).len()), (vec!["h6".into(), "f6".into()], 0));
    let moved = touch(&club, &path, knight, &["f6"]).await;
    assert_eq!(to_send(&moved), ["Nf6"]);
    // A touch of h6, then of the pawn on d7, changes the player's mind.
    let query = attributes(&moved, ".play-head", "data-query").remove(0);
    assert_eq!(to_send(&club.get(&format!("{path}?{query}&tap=7.2")).await), ["Nh6"]);
    assert_eq!(offered(&club.get(&format!("{path}?{query}&tap=3.1")).await).len(), 2);

    let trial = club.get(&format!("{path}?{}", attributes(&moved, "#trial", "data-go")[0])).await;
    let trial = touch(&club, &path, trial, &["e4, white pawn", "e5", "f6", "d5"]).await;
    assert!(trial.text.contains("Nf6, e5, Nd5") && to_send(&trial) == ["Nf6"]);
    for junk in ["at=x&try&move=%00", "at=1&try=1&move=Ke2&touch=9.9&tap=", "at=1&move=e5&move=d4&touch=&tap=0.0"] {
        let page = club.get(&format!("{path}?{junk}")).await;
        assert_eq!((page.status, to_send(&page).len()), (200, 0), "{junk}");
    }
    club.work().await;
    club.is_quiet();
    club.answer(&invitation, "e5", "receipt").await.shows("Plies", "2");
}

#[tokio::test]
async fn secrets_are_shown_to_the_seat_alone_and_never_tried_out() {
    let mut club = TestClub::with_website().await;
    let (_, invitation) = club.invite("sealedcards", "yes").await;
    let bobs = club.answer(&invitation, "accept", "turn").await;
    let path = link(&bobs);
    let page = club.get(&path).await;
    let cards = attributes(&page, ".choices button", "data-touch");
    assert_eq!((cards.len(), attributes(&page, "#trial", "id").len()), (2, 0));
    let card = cards[0].strip_prefix("button:").unwrap();
    let query = attributes(&page, ".play-head", "data-query").remove(0);
    assert!(!club.get(&format!("{path}?{query}&try=1&move={card}")).await.text.contains("trying out"));

    let played = club.post(&path, &[("move", card)]).await;
    // The round goes on, so the board's version is the same, but the link has made its move.
    assert_eq!(club.post(&path, &[("move", cards[1].strip_prefix("button:").unwrap())]).await.status, 409);
    let in_words = |page: Reply| page.text.split("in-words").last().unwrap().to_owned();
    let public = in_words(club.get(&path).await);
    assert!(!public.contains(&format!("{}2", char::from(b'a' + card.parse::<u8>().unwrap()))), "{public}");
    assert_ne!(in_words(again(&mut club, &played, &[]).await), public);
}

//! Who reads which language, by mail and on the website.

use super::{GERMAN, JAPANESE, LANGUAGES, club, written_in};

#[tokio::test]
async fn two_at_one_board_each_read_their_own() {
    let mut club = club().await;
    let (turn, receipt) = club.under_way("").await;
    club.answer(&receipt, "set language Österreichisch", "info").await.says("language: de-at");
    let receipt = club.answer(&turn, "a6", "receipt").await.says("It is bob's move");
    let turn = club.take("bob", "turn").says("Du bist am Zug.").says("4 Stücke").says("Mo., 11. Jän., 09:00 UTC");
    assert_eq!([receipt.header("Content-Language"), turn.header("Content-Language")], ["en", GERMAN]);
    assert_eq!(turn.subject, "Ataxx Board 101: alice vs bob");
    assert!(turn.html.as_ref().unwrap().contains(r#"<html lang="de-at">"#));

    let link = turn.text.split("https://games.example.test").nth(1).unwrap().lines().next().unwrap();
    assert!(club.get(link).await.text.contains("Du bist am Zug."));
    assert!(club.get(&format!("{link}?lang=en")).await.text.contains("It is your move."));
}

#[tokio::test]
async fn an_invitation_sets_the_language_of_newcomers_only() {
    let mut club = club().await;
    let welcome = club.sign_up("alice", "quince-jam").await;
    club.sign_up("carol", "rowan-berry").await;
    for (guest, code) in [("bob", GERMAN), ("carol", "en")] {
        club.reply(&welcome, &format!("chess challenge {guest}@example.test -language=de-AT")).await;
        let invitation = club.take(guest, "invitation");
        assert_eq!(invitation.header("Content-Language"), code);
        assert_eq!(invitation.has("zu einer Partie Schach") && invitation.has("König matt"), code == GERMAN);
    }
    club.reply(&welcome, "go tournament spring dave@example.test -language=ja-jp").await;
    assert_eq!(club.take("dave", "invitation").header("Content-Language"), JAPANESE);
    assert!(club.unread.iter().all(|letter| letter.header("Content-Language") == "en"));
}

#[tokio::test]
async fn a_stranger_is_answered_in_kind_and_goes_on_so() {
    let mut club = club().await;
    club.send(written_in("de-AT", "alice", "Servus!")).await;
    let welcome = club.take("alice", "info").says("Welcome!");
    let help = club.answer(&welcome, "Hilfe Schach", "info").await.says("König matt").says("nur auf Englisch");
    assert!(help.html.as_ref().unwrap().contains(r#"<div lang="en""#));
    club.answer(&help, "Schach gegen bot1", "turn").await.says("Du bist am Zug.");
    assert_eq!(club.ask("alice", "games", "info").await.header("Content-Language"), GERMAN);

    club.server.config.language = LANGUAGES.tagged(JAPANESE).unwrap();
    club.send(written_in("tlh", "bob", "ヘルプ")).await;
    assert_eq!(club.take("bob", "info").header("Content-Language"), JAPANESE);
}

#[tokio::test]
async fn an_unknown_code_gets_the_list() {
    let mut club = club().await;
    for subject in ["set language tlh", "chess challenge bot1 -language=tlh", "chess tournament cup -language=tlh"] {
        club.ask("alice", subject, "refusal").await.says("English (\"en\")").says("にほんご (\"ja-jp\")").omits("tlh ");
    }
}

#[tokio::test]
async fn the_website_follows_the_browser_and_then_the_switch() {
    let mut club = club().await;
    club.under_way("").await;
    club.browse(async |browser| {
        browser.headers.insert("accept-language", "tlh, en;q=0.5, de-AT;q=0.8".parse().unwrap());
        let page = browser.get("/chess").await;
        assert_eq!([page.header("content-language"), page.header("set-cookie")], [GERMAN, ""]);
        for words in ["<h1>Schach</h1>", "König matt", "nur auf Englisch", r#"href="?lang=ja-jp""#] {
            assert!(page.text.contains(words), "{words} in {}", page.text);
        }
        assert_eq!(browser.get("/api/chess").await.json()["game"]["title"], "Chess");

        let cookie = browser.get("/?lang=ja-jp").await.header("set-cookie").split(';').next().unwrap().to_owned();
        browser.headers.insert("cookie", cookie.parse().unwrap());
        let page = browser.get("/ataxx/101").await;
        assert!(
            page.header("vary").contains("Cookie") && page.text.contains("アタックス") && page.text.contains("3個")
        );
    })
    .await;
}

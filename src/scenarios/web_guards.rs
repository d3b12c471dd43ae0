//! What guards every request, and unsubscribing with one click.

use super::harness::{Letter, TestClub};

#[tokio::test]
async fn a_request_that_cannot_be_met_is_explained_and_kept_out_of_caches() {
    let mut club = TestClub::with_website().await;
    let page = club.get("/no/such/page/at/all").await;
    assert_eq!((page.status, page.header("content-type")), (404, "text/html; charset=utf-8"));
    assert!(page.text.contains("There is no such page."), "{}", page.text);
    assert_eq!((page.header("cache-control"), page.header("referrer-policy")), ("no-store", "no-referrer"));
    assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    assert_eq!(club.post("/", &[]).await.status, 405);
    for (path, status) in [
        ("/api/no/such/page/at/all", 404),
        ("/api/ataxx/99999999999999999999", 404),
        ("/api/ataxx/ratings?after=1_x", 404),
        ("/api/ataxx/ladder?after=-1", 400),
        ("/api/players/%ff", 400),
    ] {
        let failure = club.get(path).await.json();
        assert!(failure["status"] == status && failure["error"].is_string(), "{path}: {failure}");
    }
}

#[tokio::test]
async fn search_engines_stay_away_unless_they_are_invited() {
    let mut club = TestClub::with_website().await;
    assert_eq!(club.get("/robots.txt").await.text, "User-agent: *\nDisallow: /\n");
    assert_eq!(club.get("/help").await.header("x-robots-tag"), "noindex, nofollow");
    club.server.config.web.as_mut().unwrap().indexing = true;
    assert!(!club.get("/robots.txt").await.text.contains("Disallow: /\n"));
    assert_eq!(club.get("/help").await.header("x-robots-tag"), "all");
    assert_eq!(club.get("/play/nonsense").await.header("x-robots-tag"), "noindex, nofollow");
}

#[tokio::test]
async fn only_a_trusted_proxy_says_who_a_visitor_is() {
    let mut club = TestClub::with_website().await;
    for (behind_proxy, forwarded, is_limited) in
        [(false, "192.0.2.N", true), (true, "192.0.2.N", false), (true, "192.0.2.N, 192.0.2.1", true)]
    {
        let web = club.server.config.web.as_mut().unwrap();
        (web.behind_proxy, web.requests_per_minute) = (behind_proxy, 60);
        let statuses = club.browse(async |browser| {
            let mut statuses = Vec::new();
            for number in 0..60 {
                browser.headers.insert("x-forwarded-for", forwarded.replace('N', &number.to_string()).parse().unwrap());
                statuses.push(browser.get("/robots.txt").await.status);
            }
            statuses
        });
        assert_eq!(statuses.await.contains(&429), is_limited, "{forwarded}");
    }
}

fn stop_path(letter: &Letter) -> String {
    let rest = letter.raw.split_once("<https://games.example.test/stop/").unwrap().1;
    format!("/stop/{}", rest.split_once('>').unwrap().0)
}

const ONE_CLICK: [(&str, &str); 1] = [("List-Unsubscribe", "One-Click")];

#[tokio::test]
async fn one_click_stops_the_mail_and_resigns_nothing() {
    let mut club = TestClub::with_website().await;
    let (turn, receipt) = club.under_way("").await;
    assert_eq!(receipt.header("List-Unsubscribe-Post"), "List-Unsubscribe=One-Click");
    let path = stop_path(&receipt);
    assert!(!path.contains(receipt.key()));

    let from_elsewhere = club.browse(async |browser| {
        browser.headers.insert("sec-fetch-site", "cross-site".parse().unwrap());
        [browser.get(&path).await.status, browser.post(&path, &ONE_CLICK).await.status]
    });
    assert_eq!(from_elsewhere.await, [200, 403]);
    assert_eq!(club.post(&format!("{path}0"), &ONE_CLICK).await.status, 404);
    assert!(club.get(&path).await.text.contains("Stop all mail?"));

    for _ in 0..2 {
        assert!(club.post(&path, &ONE_CLICK).await.text.contains("Your mail is stopped"));
    }
    club.answer(&turn, "a6", "receipt").await.shows("To-Move", "bob").shows("Result", "");
    club.is_quiet();

    club.answer(&receipt, "games", "info").await;
    assert!(club.get(&path).await.text.contains("Stop all mail?"));
}

#[tokio::test]
async fn one_click_declines_an_invitation_and_needs_https() {
    let mut club = TestClub::with_website().await;
    let (_, invitation) = club.invite("ataxx", "b6").await;
    club.server.config.web.as_mut().unwrap().url = "http://games.example.test".into();
    club.post(&stop_path(&invitation), &ONE_CLICK).await;
    let over = club.take("alice", "game-over").shows("Result", "cancelled");
    assert!(over.header("List-Unsubscribe-Post").is_empty() && !over.raw.contains("/stop/"));
    club.is_quiet();
}

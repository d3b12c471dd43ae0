//! The public pages, and the guards around every request.

use super::harness::TestClub;

#[tokio::test]
async fn a_missing_page_is_explained_and_kept_out_of_caches() {
    let mut club = TestClub::with_website().await;
    let page = club.get("/no/such/page/at/all").await;
    assert_eq!((page.status, page.header("content-type")), (404, "text/html; charset=utf-8"));
    assert!(page.text.contains("There is no such page."), "{}", page.text);
    assert_eq!((page.header("cache-control"), page.header("referrer-policy")), ("no-store", "no-referrer"));
    assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    assert_eq!(club.get("/api/no/such/page").await.json()["status"], 404);
    assert_eq!(club.post("/assets/1/site.css", &[]).await.status, 405);
}

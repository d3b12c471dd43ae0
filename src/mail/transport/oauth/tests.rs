use super::*;
use crate::mail::transport::testing::{
    assert_says,
    provider::{self, Provider},
};

async fn token(provider: &Provider, refused: Option<u32>) -> Result<String, Fault> {
    let refused = refused.map(|number| Secret::new(provider::access_token(number)));
    access_token(&provider.settings, refused).await.map(|token| token.expose().into())
}

#[tokio::test]
async fn a_sign_in_is_saved_privately_and_used_while_it_lasts() {
    let dir = tempfile::tempdir().unwrap();
    let provider = Provider::start(dir.path()).await;
    assert_says(token(&provider, None).await.unwrap_err(), "run `turnpost login`");
    let provider = provider.signed_in().await;
    assert!(!disk::is_public(&provider.settings.token_file));
    assert_eq!(token(&provider, None).await, Ok(provider::access_token(1)));
}

#[tokio::test]
async fn an_expired_token_is_refreshed_whether_or_not_the_refresh_token_changes() {
    for keeps_refresh_token in [false, true] {
        let dir = tempfile::tempdir().unwrap();
        let provider = Provider::start(dir.path()).await;
        provider.books.lock().unwrap().lifetime = 0;
        provider.books.lock().unwrap().keeps_refresh_token = keeps_refresh_token;
        let provider = provider.signed_in().await;
        assert_eq!(token(&provider, None).await, Ok(provider::access_token(2)));
        assert_eq!(token(&provider, None).await, Ok(provider::access_token(3)));
    }
}

#[tokio::test]
async fn connections_that_are_refused_together_share_one_refresh() {
    let dir = tempfile::tempdir().unwrap();
    let provider = Provider::start(dir.path()).await.signed_in().await;
    let tokens = futures_util::future::join_all([1; 4].map(|refused| token(&provider, Some(refused)))).await;
    assert_eq!(tokens, vec![Ok(provider::access_token(2)); 4]);
}

#[tokio::test]
async fn each_failure_has_its_cure() {
    let dir = tempfile::tempdir().unwrap();
    let mut provider = Provider::start(dir.path()).await.signed_in().await;
    provider.books.lock().unwrap().refresh_token.clear();
    let revoked = token(&provider, Some(1)).await.unwrap_err();
    assert!(revoked.is_about_login_or_quota());
    assert_says(revoked, "was revoked; run `turnpost login`");

    provider.settings.client_id = "another".into();
    assert_says(token(&provider, Some(1)).await.unwrap_err(), "(invalid_client), so check the keys under [oauth]");
    provider.settings.token_url.set_path("nothing");
    assert_says(token(&provider, Some(1)).await.unwrap_err(), "oauth.token_url");
}

#[tokio::test]
async fn a_refusal_or_another_sign_ins_answer_saves_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let provider = Provider::start(dir.path()).await;
    let (_, stale) = provider.consent();
    let (sign_in, _) = provider.consent();
    assert!(sign_in.finish(&stale).await.is_err());

    let (sign_in, back) = provider.consent();
    let denied = back.as_str().replace("code=agreed", "error=access_denied").parse().unwrap();
    assert_says(sign_in.finish(&denied).await.unwrap_err(), "not granted (access_denied)");
    assert!(!provider.settings.token_file.exists());
}

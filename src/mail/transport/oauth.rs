//! OAuth 2 for XOAUTH2: one sign-in with PKCE (RFC 7636, RFC 8252), then refreshes for as long as the provider allows.

use std::{
    fs::{self, File},
    io,
    time::Duration,
};

use chrono::{DateTime, Utc};
use oauth2::{
    AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointNotSet, EndpointSet, HttpRequest,
    HttpResponse, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RefreshToken, RequestTokenError, Scope,
    TokenResponse, TokenUrl,
    basic::{BasicClient, BasicErrorResponse, BasicErrorResponseType, BasicTokenResponse},
    url::Url,
};
use serde::{Deserialize, Serialize};
use ureq::tls::{RootCerts, TlsConfig};

use super::{Fault, fault::FaultKind, tls};
use crate::{
    config::{OAuth, Secret, is_loopback},
    domain::delivery::tidy,
    store::disk,
};

const PATIENCE: Duration = Duration::from_secs(30);
/// Assumed where the provider does not say, and the most that is believed.
const LIFETIME: Duration = Duration::from_secs(3600);

type Client = BasicClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

/// What the token file holds.
#[derive(Serialize, Deserialize)]
struct Tokens {
    access: String,
    refresh: RefreshToken,
    renew_at: DateTime<Utc>,
}

/// A sign-in that is waiting for the operator's browser.
pub struct SignIn {
    /// The provider's page for the operator to open.
    pub page: Url,
    settings: OAuth,
    client: Client,
    state: CsrfToken,
    verifier: PkceCodeVerifier,
}

impl SignIn {
    pub fn begin(settings: &OAuth, username: &str, redirect: Url) -> Self {
        let client = client(settings).set_redirect_uri(RedirectUrl::from_url(redirect));
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let (page, state) = (client.authorize_url(CsrfToken::new_random))
            .add_scope(Scope::new(settings.scope.clone()))
            .add_extra_param("login_hint", username)
            .set_pkce_challenge(challenge)
            .url();
        Self { page, settings: settings.clone(), client, state, verifier }
    }

    /// Whether the browser came to `address` from this sign-in and no other.
    pub fn is_answered_by(&self, address: &Url) -> bool {
        parameter(address, "state").is_some_and(|state| state == *self.state.secret())
    }

    /// Trades the code in `address` for tokens, and saves them.
    pub async fn finish(self, address: &Url) -> Result<(), Fault> {
        let Some(code) = parameter(address, "code").filter(|_| self.is_answered_by(address)) else {
            let why = parameter(address, "error_description").or_else(|| parameter(address, "error"));
            return Err(sign_in_again(format!("the sign-in was not granted ({})", tidy(&why.unwrap_or_default()))));
        };
        locked(self.settings, move |settings| {
            let request = self.client.exchange_code(AuthorizationCode::new(code)).set_pkce_verifier(self.verifier);
            let granted = request.request(&post).map_err(|error| token_fault(settings, error))?;
            save(settings, &granted, None).map(drop)
        })
        .await
    }
}

/// A token that should be good now, and is not the `refused` one.
pub(super) async fn access_token(settings: &OAuth, refused: Option<Secret>) -> Result<Secret, Fault> {
    locked(settings.clone(), move |settings| {
        let file = &settings.token_file;
        let bytes = disk::unless_gone(fs::read(file)).map_err(|error| file_fault(settings, &error))?;
        let tokens: Tokens = serde_json::from_slice(&bytes.unwrap_or_default())
            .map_err(|_| sign_in_again(format!("there is no OAuth sign-in in {}", file.display())))?;
        let access = Secret::new(tokens.access);
        if Utc::now() < tokens.renew_at && refused.as_ref() != Some(&access) {
            return Ok(access);
        }
        // The scope is optional here, but Microsoft refuses some accounts without it.
        let scope = Scope::new(settings.scope.clone());
        let granted = client(settings).exchange_refresh_token(&tokens.refresh).add_scope(scope).request(&post);
        save(settings, &granted.map_err(|error| token_fault(settings, error))?, Some(tokens.refresh))
    })
    .await
}

/// One at a time, across connections and processes: a provider may honour each refresh token only once.
async fn locked<T: Send + 'static>(
    settings: OAuth,
    work: impl FnOnce(&OAuth) -> Result<T, Fault> + Send + 'static,
) -> Result<T, Fault> {
    let done = tokio::task::spawn_blocking(move || {
        let lock = File::create(settings.token_file.with_added_extension("lock"));
        let _held = lock.and_then(|file| file.lock().map(|()| file)).map_err(|error| file_fault(&settings, &error))?;
        work(&settings)
    });
    done.await.map_err(|_| Fault::new(FaultKind::Other, "the OAuth request was cut short; try again"))?
}

/// RFC 6749 §6: a new refresh token replaces the old one, which otherwise stays good.
fn save(settings: &OAuth, granted: &BasicTokenResponse, old: Option<RefreshToken>) -> Result<Secret, Fault> {
    let no_refresh = || sign_in_again("the provider gave no refresh token, so ask for offline access in `oauth.scope`");
    let tokens = Tokens {
        access: granted.access_token().secret().clone(),
        refresh: granted.refresh_token().cloned().or(old).ok_or_else(no_refresh)?,
        renew_at: Utc::now() + granted.expires_in().unwrap_or(LIFETIME).min(LIFETIME) * 9 / 10,
    };
    let draft = settings.token_file.with_added_extension("new");
    let write = || {
        disk::remove_if_there(&draft)?;
        disk::publish(&draft, &settings.token_file, &serde_json::to_vec(&tokens)?)
    };
    write().map_err(|error| file_fault(settings, &error))?;
    Ok(Secret::new(tokens.access))
}

fn client(settings: &OAuth) -> Client {
    // Google and Microsoft both document the client's credentials in the body.
    let client = BasicClient::new(ClientId::new(settings.client_id.clone()))
        .set_auth_type(AuthType::RequestBody)
        .set_auth_uri(AuthUrl::from_url(settings.auth_url.clone()))
        .set_token_uri(TokenUrl::from_url(settings.token_url.clone()));
    match &settings.client_secret {
        Some(secret) => client.set_client_secret(ClientSecret::new(secret.expose().into())),
        None => client,
    }
}

/// Follows no redirect, which could carry the secrets elsewhere.
fn post(request: HttpRequest) -> Result<HttpResponse, ureq::Error> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let mut agent = ureq::Agent::config_builder()
        .tls_config(tls.unversioned_rustls_crypto_provider(tls::crypto()).build())
        .timeout_global(Some(PATIENCE))
        .http_status_as_error(false)
        .max_redirects(0);
    if request.uri().host().is_some_and(is_loopback) {
        agent = agent.proxy(None);
    }
    let (head, mut body) = agent.build().new_agent().run(request)?.into_parts();
    Ok(HttpResponse::from_parts(head, body.read_to_vec()?))
}

fn parameter(address: &Url, name: &str) -> Option<String> {
    address.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

fn sign_in_again(cause: impl std::fmt::Display) -> Fault {
    Fault::new(FaultKind::Login, format!("{cause}; run `turnpost login`"))
}

fn file_fault(settings: &OAuth, error: &io::Error) -> Fault {
    let cure = "put `oauth.token_file` in a folder that the user who runs Turnpost can write";
    Fault::new(FaultKind::Other, format!("cannot use {}: {error}; {cure}", settings.token_file.display()))
}

fn token_fault(settings: &OAuth, error: RequestTokenError<ureq::Error, BasicErrorResponse>) -> Fault {
    let server = format!("the OAuth server {}", settings.token_url.authority());
    let cause = match error {
        RequestTokenError::ServerResponse(refusal) => {
            let said = tidy(refusal.error().as_ref());
            match refusal.error() {
                BasicErrorResponseType::InvalidGrant => {
                    return sign_in_again(format!("{server} says that the sign-in has expired or was revoked"));
                }
                _ if matches!(&*said, "temporarily_unavailable" | "server_error") => "is out of order".into(),
                _ if matches!(&*said, "interaction_required" | "consent_required") => {
                    return sign_in_again(format!("{server} wants you to sign in by hand"));
                }
                _ => {
                    let why = refusal.error_description().and_then(|text| text.lines().next());
                    let said = why.map_or(said.clone(), |why| format!("{said}: {}", tidy(why)));
                    return sign_in_again(format!("{server} refused us ({said}), so check the keys under [oauth]"));
                }
            }
        }
        RequestTokenError::Request(error) => format!("cannot be reached: {error}"),
        RequestTokenError::Parse(..) | RequestTokenError::Other(_) => "did not answer with a token".into(),
    };
    Fault::new(FaultKind::Connection, format!("{server} {cause}; if this lasts, check `oauth.token_url`"))
}

#[cfg(test)]
mod tests;
